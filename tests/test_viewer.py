"""The preview's page in headless Chromium. Every test also fails on a console message or a request."""

import io
import re
from contextlib import contextmanager
from itertools import combinations

import box3mob
import numpy as np
import pytest
from PIL import Image
from previews import HOSTILE, data_of, rows_of, write, write_bestiary, write_yard

from tools.browser import find_chromium, open_browser, settle

pytestmark = pytest.mark.skipif(not find_chromium(), reason="chromium is not on the PATH")

VIEW = {"x": 320, "y": 110, "width": 570, "height": 370}
"""The part of the window that no panel covers."""
PURPLE, RED = (1, 0, 2), (2, 0, 0)


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    """A chase on the yard, in which a red block appears under a roof after 2 s, and a scene that fails at once."""
    folder = tmp_path_factory.mktemp("viewer")
    config = write(folder, "monsters.yaml", {"monsters": {HOSTILE: {"mesh": "mesh/a.vb"}}})
    chase = {
        "name": HOSTILE,
        "monsters": [{"at": [1, 4, 5]}],
        "players": [{"at": [20, 4, 5], "name": HOSTILE}],
        "actions": [
            {"fill": {"min": [2, 7, 14], "max": [9, 7, 21]}},
            {"time": 2, "fill": {"min": [4, 4, 16], "max": [7, 4, 19], "block": "red"}},
            {"run": f"console.log({HOSTILE!r})"},
        ],
        "expect": [{"hit": {"within": 8}}],
    }
    (folder / "broken.js").write_text(f"throw new Error({HOSTILE!r});", encoding="utf-8")
    scenarios = [write(folder, "chase.yaml", chase), write(folder, "broken.yaml", {"script": "broken.js"})]
    return box3mob.preview([config, *scenarios], folder / "replay.html", map=write_yard(folder))


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture
def page(browser, replay):
    with opened_page(browser, replay) as opened:
        yield opened


@contextmanager
def opened_page(browser, replay):
    with browser.new_page(viewport={"width": 900, "height": 560}, reduced_motion="reduce") as opened:
        heard, requests = [], []
        opened.on("console", lambda message: heard.append(message.text))
        opened.on("pageerror", heard.append)
        opened.on("dialog", heard.append)
        opened.on("request", lambda request: requests.append(request.url))
        opened.goto(replay.path.as_uri())
        settle(opened)
        yield opened
        # Without a graphics card, Chromium itself reads each picture back, and remarks on that.
        assert [each for each in heard if "GPU stall due to ReadPixels" not in str(each)] == []
        assert requests == [replay.path.as_uri()]


def picture(page):
    settle(page)
    return glimpse(page)


def glimpse(page):
    return np.asarray(Image.open(io.BytesIO(page.screenshot(clip=VIEW))).convert("RGB")).astype(int)


def where(page, hue):
    """The pixels, as x and y in the window, whose channels clearly rank as in `hue`."""
    pixels = picture(page)
    ranks = [pixels[..., a] > pixels[..., b] + 35 for a in range(3) for b in range(3) if hue[a] > hue[b]]
    level = [abs(pixels[..., a] - pixels[..., b]) < 25 for a in range(3) for b in range(a) if hue[a] == hue[b]]
    return np.argwhere(np.all(ranks + level, axis=0))[:, ::-1] + np.array([VIEW["x"], VIEW["y"]])


def text(page, name):
    settle(page)
    return page.text_content(f"#{name}")


def test_step_scrub_play_pause_and_speed(page):
    for button in ("forward", "forward", "forward", "back"):
        page.click(f"#{button}")
    assert text(page, "clock").startswith("0.1 s /")
    assert page.input_value("#time") == "2"
    page.fill("#time", "50")
    assert text(page, "clock").startswith("3.2 s /")

    page.select_option("#speed", "0.1")
    page.click("#play")
    page.wait_for_function("() => document.getElementById('time').value > 50")
    page.click("#play")
    paused = text(page, "clock")
    assert int(page.input_value("#time")) < 70
    page.wait_for_timeout(200)
    assert (text(page, "clock"), page.get_attribute("#play", "aria-pressed")) == (paused, "false")

    page.select_option("#speed", "8")
    page.click("#play")
    page.wait_for_function("() => { const { value, max } = document.getElementById('time'); return value === max; }")
    page.mouse.click(600, 130)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    assert text(page, "clock").startswith("0.1 s /")


def test_clicking_a_monster_follows_it_and_says_why(page, replay):
    page.fill("#time", "30")
    page.mouse.click(*np.median(where(page, PURPLE), axis=0))
    assert text(page, "state") == "Chasing"
    data = data_of(replay.html)
    [scene, _broken] = data["scenes"]
    [pose] = [row for row in rows_of(scene["poses"]) if row["frame"] == 30 and row["doing"] >= 0]
    shown = [float(number) for number in text(page, "position").split(",")]
    assert shown == pytest.approx([pose[axis] / data["grain"] for axis in "xyz"], abs=0.051)
    assert text(page, "why") == scene["doings"][pose["doing"]]["why"]

    page.wait_for_timeout(500)
    followed = np.median(where(page, PURPLE), axis=0)
    page.fill("#time", "90")
    assert text(page, "state") == "Attacking"
    assert np.median(where(page, PURPLE), axis=0) == pytest.approx(followed, abs=15)
    page.keyboard.press("Escape")
    settle(page)
    assert page.is_hidden("#inspector")


def test_the_cutaway_shows_what_is_built_under_a_roof_and_scrubbing_back_undoes_it(page):
    page.click("#top")
    page.click("#whole")
    page.uncheck("[name=traps]")

    def red_under_roof():
        """A monster's marks are red too, and it keeps to the upper half."""
        red = where(page, RED)
        return red[red[:, 1] > 280]

    page.fill("#time", "40")
    assert len(red_under_roof()) == 0
    page.fill("#cut", "6")
    red = red_under_roof()
    assert len(red) > 1000
    page.mouse.move(*(np.percentile(red, 10, axis=0)))
    assert text(page, "place") == "Feet at 4, 5, 16, on red"
    page.fill("#time", "20")
    assert len(red_under_roof()) == 0


def test_orbit_zoom_and_each_switch_change_the_picture(page, replay):
    def drag():
        page.mouse.move(600, 300)
        page.mouse.down()
        page.mouse.move(660, 320)
        page.mouse.up()

    def switch(name):
        return lambda: page.uncheck(f"[name={name}]")

    hit = rows_of(data_of(replay.html)["scenes"][0]["hits"])[0]
    page.click("#whole")
    for time, changes in {
        "6": [drag, lambda: page.mouse.wheel(0, -100), *map(switch, ("routes", "proxies", "health", "safe", "traps"))],
        str(hit["frame"] + 1): [switch("slots"), switch("hits"), lambda: page.click("#top")],
    }.items():
        page.fill("#time", time)
        before = picture(page)
        assert np.array_equal(before, picture(page))
        for number, change in enumerate(changes):
            change()
            before, earlier = picture(page), before
            assert not np.array_equal(before, earlier), (time, number)


def test_a_slow_computer_gets_drafts_while_it_plays_and_the_fine_picture_at_rest(page):
    page.fill("#time", "1")
    fine = picture(page)
    page.evaluate("() => { window.requestAnimationFrame = (draw) => setTimeout(draw, 50); }")
    # So slow that nothing moves.
    page.evaluate("() => document.getElementById('speed').add(new Option('', '0', true, true))")
    page.click("#play")
    page.evaluate("async () => { for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame); }")
    assert 0 < abs(glimpse(page) - fine).mean() < 3
    page.click("#play")
    assert np.array_equal(picture(page), fine)


def test_names_stay_text_and_a_failure_is_told(page):
    page.fill("#time", "30")
    page.select_option("#follow", index=1)
    for name in ("scene", "follow", "kinds", "target", "overlay", "console"):
        assert HOSTILE in text(page, name), name
    assert text(page, "verdict") == "Passed"
    page.select_option("#scene", index=1)
    assert text(page, "verdict") == "Failed"
    assert re.search(f"the script failed: .*{re.escape(HOSTILE)}", text(page, "notes"))
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_names_teams_effects_blasts_and_drops_are_drawn_and_told(browser, tmp_path):
    replay = box3mob.preview(write_bestiary(tmp_path), tmp_path / "replay.html")
    [scene] = data_of(replay.html)["scenes"]
    [ring] = scene["rings"]
    mark, drop = scene["actors"][ring["mark"]], next(each for each in scene["actors"] if each["role"] == "drop")
    with opened_page(browser, replay) as page:

        def pixels_of(layer, frame):
            """How many a switch changes."""
            page.fill("#time", str(frame))
            before = picture(page)
            page.uncheck(f"[name={layer}]")
            changed = (picture(page) != before).any(axis=2).sum()
            page.check(f"[name={layer}]")
            return changed

        assert pixels_of("hits", mark["last"]) > 1000
        assert pixels_of("names", drop["last"]) > pixels_of("names", drop["last"] + 1) + 100 > 300
        page.fill("#time", str(mark["first"] + 1))
        page.select_option("#follow", label="mage")
        assert [text(page, name) for name in ("team", "level", "effects")] == [HOSTILE, "4", "None"]
        assert "marked the ground" in text(page, "why")
        assert f"Team {HOSTILE}" in text(page, "kinds")
        page.fill("#time", "70")
        assert text(page, "effects") == "Poisoned"
        page.click("#events-folder summary")
        page.get_by_text("Picked up coin: 2.").click()
        settle(page)
        assert int(page.input_value("#time")) == drop["last"]


def test_the_names_of_a_crowd_do_not_cover_each_other(browser, tmp_path):
    config = {"monsters": {"boar": {"mesh": "m", "name": "A boar of the field"}}}
    scenario = {
        "monsters": [{"at": [13, 1, 15], "count": 6}],
        "players": [{"at": [16, 1, 15]}],
        "expect": [{"survives": {"until": 3}}],
    }
    files = [write(tmp_path, "boars.yaml", config), write(tmp_path, "crowd.yaml", scenario)]
    with opened_page(browser, box3mob.preview(files, tmp_path / "replay.html")) as page:
        page.evaluate("""() => {
          const pen = CanvasRenderingContext2D.prototype, { clearRect } = pen;
          pen.clearRect = function (...area) { globalThis.names = []; clearRect.apply(this, area); };
          pen.fillText = function (text, x, y) {
            if (/boar|player/.test(text)) names.push([x, y, this.measureText(text).width / 2]);
          };
        }""")
        page.fill("#time", "40")
        settle(page)
        names = page.evaluate("names")
    assert len(names) >= 3
    assert all(abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= 12 for a, b in combinations(names, 2))
