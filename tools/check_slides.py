"""Make the lessons' decks, page through them in Chromium, and report each slide with a fault.

It needs npm, and what ``tools/run.py test`` and ``tools/run.py book`` install.
"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from book_runtime import ROOT, bundle
from book_server import serve
from browser import open_browser

if TYPE_CHECKING:
    from playwright.sync_api import Page

SCREENS = [(1366, 768), (1920, 1080)]
#: Returns the faults of the slide that is shown. Lengths are for a screen that is 1920 wide.
FAULTS = """() => {
    const sheet = document.querySelector("section.present .sheet");
    const all = selector => [...sheet.querySelectorAll(selector)];
    const whole = sheet.getBoundingClientRect(), scale = whole.width / 1920;
    const beyond = (node, room) => {
        const box = node.getBoundingClientRect();
        const outside = Math.max(box.bottom - room.bottom, box.right - room.right);
        return Math.max(outside / scale, node.scrollWidth - node.clientWidth);
    };
    const columns = sheet.querySelector(".columns").getBoundingClientRect();
    const overflow = Math.max(
        beyond(sheet, {bottom: innerHeight, right: innerWidth}),
        ...all(".main, .main > *, .katex-display, .lsq-explorer > *").map(n => beyond(n, columns)),
    );
    const enlarged = image => Math.min(
        image.clientWidth / image.naturalWidth, image.clientHeight / image.naturalHeight);
    return [
        !sheet.querySelector("h1, h2")?.textContent.trim() && "has no heading",
        overflow > 4 && `overflows by ${Math.round(overflow)} pixels`,
        all("img").some(image => enlarged(image) < 1.15) && "leaves too little room for its figure",
        sheet.parentNode.querySelector(".math:not(:has(.katex))")
            && "has a formula that cannot be typeset",
        all(".main > [data-live]").length > 0 && "has no question beside its explorer",
    ].filter(Boolean);
}"""
#: Presses Space, and returns the number of the slide, or null if nothing changed.
NEXT = """() => {
    const shown = () => document.querySelectorAll("section.past, .fragment.visible").length;
    const before = shown();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {keyCode: 32, bubbles: true}));
    return shown() === before ? null : 1 + document.querySelectorAll("section.past").length;
}"""


def faults(page: "Page", url: str, pictures: Path | None = None) -> list[str]:
    """Return a line for each fault of the deck at ``url``, and of each step of a slide."""
    page.route(
        "**/worker.js*", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    page.goto("about:blank")
    page.goto(url)
    page.evaluate("async () => { await window.ready; }")
    name, number = url.rpartition("/")[2], 1
    lines: list[str] = []
    while number:
        lines += [f"{name}: slide {number} {fault}" for fault in page.evaluate(FAULTS)]
        if pictures and not (file := pictures / f"{name[:2]}_{number:02}.png").exists():
            page.screenshot(path=file)
        number = page.evaluate(NEXT)
    return list(dict.fromkeys(lines))


def main() -> None:
    """Check the lessons asked for, on both sizes of screen."""
    from book_decks import write_deck

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["[0-9][0-9]"], help="numbers such as 03")
    parser.add_argument("--pictures", type=Path, help="a new folder for a picture of each slide")
    options = parser.parse_args()
    paths = [p for n in options.lessons for p in ROOT.glob(f"notebooks/{n.zfill(2)}_*.ipynb")]
    if not paths:
        parser.error("there is no such lesson")
    if options.pictures and options.pictures.exists():
        parser.error(f"{options.pictures} exists already. Name a new folder")
    if not (npm := shutil.which("npm")):
        parser.error("npm was not found")
    lines = []
    with tempfile.TemporaryDirectory() as site, serve(Path(site)) as url, open_browser() as browser:
        bundle(npm, Path(site, "_static", "live"))
        page = browser.new_page()
        for path in sorted(paths):
            for width, height in SCREENS if write_deck(path, Path(site, "slides")) else []:
                page.set_viewport_size({"width": width, "height": height})
                lines += faults(page, f"{url}slides/{path.stem}.html", options.pictures)
    print("\n".join(dict.fromkeys(lines)) or "No slide has a fault.")
    sys.exit(bool(lines))


if __name__ == "__main__":
    main()
