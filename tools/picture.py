"""Remakes the README's picture: the viewer, at the moment when the ring closes in the built-in arena."""

import io
import sys
import tempfile
from pathlib import Path
from typing import Literal

import box3mob
import numpy as np
from box3mob.replay.recording import table_of
from PIL import Image

from tools.browser import find_chromium, open_browser, settle

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "encirclement.png"
CONFIG = "monsters: {zombie: {mesh: mesh/僵尸.vb, melee: {reach: 1.5}, encircle: {spread: 180}}}"
FRAME = 215
DRAGS: dict[Literal["left", "right"], tuple[int, int]] = {"left": (-20, 14), "right": (-60, -50)}


def _far_monster(replay: box3mob.Preview) -> int:
    """One in a slot behind the player, whose label hides nothing."""
    poses = table_of(replay.outcomes[0], "poses")
    latest = {poses["actor"][row]: row for row in np.flatnonzero(poses["frame"] <= FRAME)}
    in_slots = [row for row in latest.values() if poses["hasSlot"][row]]
    return int(poses["actor"][min(in_slots, key=lambda row: poses["x"][row] + poses["z"][row])])


def main() -> None:
    if not find_chromium():
        sys.exit("The picture needs chromium on the PATH.")
    with tempfile.TemporaryDirectory() as folder, open_browser() as browser:
        config = Path(folder, "monsters.yaml")
        config.write_text(CONFIG, encoding="utf-8")
        replay = box3mob.preview(config, Path(folder, "replay.html"), language="en")
        page = browser.new_page(viewport={"width": 1280, "height": 690}, reduced_motion="reduce")
        page.goto(replay.path.as_uri())
        settle(page)
        page.fill("#time", str(FRAME))
        page.select_option("#follow", str(_far_monster(replay)))
        page.wait_for_timeout(1000)
        for button, (x, y) in DRAGS.items():
            page.mouse.move(800, 400)
            page.mouse.down(button=button)
            page.mouse.move(800 + x, 400 + y)
            page.mouse.up(button=button)
        page.click("#closer")
        page.mouse.move(100, 30)
        page.evaluate("document.activeElement.blur()")
        settle(page)
        shot = Image.open(io.BytesIO(page.screenshot()))
    # A palette makes the file a third of the size.
    shot.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=8).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
