"""Checks a page as it stands: with axe-core, and for small text and sideways scrolling."""

from axe_playwright_python.base import AXE_SCRIPT

SMALL_TEXT = """() => [...document.querySelectorAll("body *")].filter((node) =>
  [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim())
  && node.checkVisibility() && parseFloat(getComputedStyle(node).fontSize) < 12
).map((node) => node.outerHTML)"""
FAULTS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""


def check(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(FAULTS) + [f"under 12 px: {each}" for each in page.evaluate(SMALL_TEXT)]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        faults.append("the page scrolls sideways")
    assert not faults, "\n".join(faults)
