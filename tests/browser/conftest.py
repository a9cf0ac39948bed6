import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    """One for each module, since Playwright's event loop would get in other tests' way."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("Chromium is not on the PATH")

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def complaints():
    """What the browser logged: script errors, failed loads and breaches of the security policy."""
    logged = []
    yield logged
    assert logged == []


@pytest.fixture
def new_page(browser, complaints):
    def logged(message):
        if message.type in ("error", "warning"):
            complaints.append(message.text)

    def new_page(**options):
        page = browser.new_page(reduced_motion="reduce", **options)
        page.on("console", logged)
        page.on("pageerror", lambda error: complaints.append(error.stack))
        return page

    yield new_page
    for context in browser.contexts:
        context.close()
