"""Small helpers for the tests in a browser."""

import os
from pathlib import Path

DESK, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 700}


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def saved(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path()


def settled(page):
    page.wait_for_selector("#studio:not(.waiting)")


def on_screen(page, svg, points):
    to_screen = f"new DOMPoint(...it).matrixTransform({svg}.getScreenCTM())"
    return page.evaluate(f"all => all.map(it => {to_screen}).map(it => [it.x, it.y])", points)


def keep_a_look(page, name):
    """Save a screenshot in the folder that SCREENSHOTS names, if any."""
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}-{page.viewport_size['width']}.png"))
