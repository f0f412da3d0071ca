"""Times `box3mob preview` and its page, from the arena up to 200 monsters on a 256x64x256 map.

Chromium draws in software here, so frames a second are a floor. The page's own work per frame is what a computer
with a graphics card is left with.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from bench.worlds import town, write_terrain
from tools.browser import find_chromium, open_browser, settle

FOLDER = Path(__file__).resolve().parent.parent / "build" / "bench" / "viewer"
CONFIG = {"monsters": {"zombie": {"mesh": "mesh/bench.vb", "follow_range": 256}}}
COUNT_FRAMES = """{
  const blit = WebGL2RenderingContext.prototype.blitFramebuffer;
  window.shown = 0;
  WebGL2RenderingContext.prototype.blitFramebuffer = function (...rest) {
    if (rest[8] === this.COLOR_BUFFER_BIT) shown++;
    blit.apply(this, rest);
  };
}"""
PLAY_SECONDS = 3
REPLAYS = {
    "arena": [],
    "town-64": ["--map", "town-64.gz"],
    "town-256": ["--map", "town-256.gz"],
    "200-monsters": ["crowd.yaml", "--map", "town-256.gz"],
}


def crowd() -> dict[str, object]:
    """For a minute, 200 monsters chase four players who each run round a lot of the town."""
    lots = [(64, 64), (160, 64), (64, 160), (160, 160)]
    laps = [[[x + 32, 1, z], [x + 32, 1, z + 32], [x, 1, z + 32], [x, 1, z]] for x, z in lots]
    return {
        "monsters": [{"at": [x, 1, z], "count": 8} for x in range(32, 225, 48) for z in range(32, 161, 32)],
        "players": [{"at": lap[-1], "walk": lap, "loop": True} for lap in laps],
        "expect": [{"stays_true": {"code": "true", "until": 60}}],
    }


def play(browser: Browser, page: Page) -> str:
    """Work is counted in processor time, which other programs do not add to."""
    processes = browser.new_browser_cdp_session()
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read() -> tuple[float, float, int, float]:
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        total = sum(each["cpuTime"] for each in processes.send("SystemInfo.getProcessInfo")["processInfo"])
        return metrics["ScriptDuration"], total, page.evaluate("shown"), time.perf_counter()

    page.fill("#time", "20")
    page.click("#play")
    page.wait_for_timeout(1000 * PLAY_SECONDS)
    before = read()
    page.wait_for_timeout(1000 * PLAY_SECONDS)
    script, total, frames, seconds = np.subtract(read(), before)
    work = f"{1000 * script / frames:.1f} ms of script and {1000 * total / frames:.0f} ms in all"
    return f"{frames / seconds:.0f} frames a second, each {work}"


def measure(browser: Browser, name: str, *arguments: str) -> bool:
    path = FOLDER / f"{name}.html"
    start = time.perf_counter()
    command = [sys.executable, "-m", "box3mob", "preview", "config.yaml", *arguments, "-o", str(path), "--no-open"]
    subprocess.run(command, cwd=FOLDER, check=True, stdout=subprocess.DEVNULL)
    written = time.perf_counter()
    with browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as page:
        page.add_init_script(COUNT_FRAMES)
        opening = time.perf_counter()
        page.goto(path.as_uri())
        settle(page)
        opened = time.perf_counter()
        if page.get_attribute("#verdict", "class") == "failed":
            print(f"WRONG   {name} ended early: {page.text_content('#notes')}")
            return False
        still = play(browser, page)
        page.select_option("#follow", index=1)
        following = play(browser, page)
    size = path.stat().st_size / 1e6
    print(f"{name}: command {written - start:.1f} s, {size:.2f} MB, opens in {opened - opening:.1f} s")
    print(f"  camera still: {still}\n  following:    {following}")
    return True


def run_viewer() -> bool:
    """Returns whether every replay ran to its end."""
    if not find_chromium():
        print("Skipped: no chromium on the PATH")
        return True
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, content in {"config": CONFIG, "crowd": crowd()}.items():
        (FOLDER / f"{name}.yaml").write_text(json.dumps(content), encoding="utf-8")
    for size in (64, 256):
        write_terrain(FOLDER / f"town-{size}.gz", town(1, size))
    with open_browser() as browser:
        results = [measure(browser, name, *arguments) for name, arguments in REPLAYS.items()]
    return all(results)
