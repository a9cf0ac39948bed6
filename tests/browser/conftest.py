import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import DEVICES
from tests.service.server import running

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


@pytest.fixture(scope="module")
def console():
    return []


@pytest.fixture
def complaints(console):
    """What the browser logged: script errors, failed loads and breaches of the security policy."""
    console.clear()
    yield console
    assert console == []


@pytest.fixture(scope="module")
def open_window(browser, console):
    def logged(message):
        if message.type in ("error", "warning"):
            console.append(message.text)

    def open_window(**options):
        window = browser.new_page(reduced_motion="reduce", **options)
        window.on("console", logged)
        window.on("pageerror", lambda error: console.append(error.stack))
        return window

    return open_window


@pytest.fixture(scope="module")
def window(open_window):
    return open_window()


@pytest.fixture
def page(window, complaints):
    """A blank page. Tests share its window, since a new one is slow to open."""
    window.goto("about:blank")
    window.set_viewport_size({"width": 1280, "height": 720})
    return window


@pytest.fixture(scope="module")
def devices(open_window):
    """Gives the module's window on a device."""

    @cache
    def device(name):
        width, height, theme = DEVICES[name]
        size = {"width": width, "height": height}
        return open_window(viewport=size, has_touch=True, is_mobile=True, color_scheme=theme)

    return device


@pytest.fixture
def touch(devices, device, room, complaints):
    """The Audit page on a touch screen, signed in, with nothing kept. Mark the test with `on`."""
    page = devices(device)
    if page.url.startswith(room.url):
        page.evaluate("sessionStorage.clear()")
    page.goto("about:blank")
    page.goto(room.link)
    return page


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    """A server that modules share. Each test keeps to hands and names of its own."""
    with running(tmp_path_factory.mktemp("room")) as server:
        yield server
