"""Headless Chromium, for the viewer's tests, its benchmark and the README's picture."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

# WebGL in software, which every machine has.
_FLAGS = ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic"]
_SETTLE = """async () => {
  do await new Promise(requestAnimationFrame);
  while (document.body.getAttribute("aria-busy") === "true");
}"""


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def open_browser() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS) as browser,
    ):
        yield browser


def settle(page: Page) -> None:
    """Waits until the page has drawn what it was last asked to."""
    page.evaluate(_SETTLE)
