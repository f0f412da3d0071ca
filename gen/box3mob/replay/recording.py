"""Plays scenes with the recorder watching, and turns what it saw into the viewer's data."""

from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from box3mob.i18n import _
from box3mob.plan.units import TICK_SECONDS
from box3mob.replay import colours, words
from box3mob.replay.packing import Column, Table, pack_table
from box3mob.replay.scenes import Scene
from box3mob.settings.monster import PLAYERS_TEAM
from box3mob.sim.scenario import Observer, Outcome, run_trials

GRAIN = 64
"""Lengths and health are kept to one part in this many."""
MOST_ROWS = 1_200_000
"""Of all the scenes of a page. It holds the page's size, and the browser's memory."""
FOCUS_MARGIN = 4


def record(script: str, scenes: Sequence[Scene], on_recorded: Callable[[], None]) -> list[Outcome]:
    options = {"grain": GRAIN, "mostRows": MOST_ROWS // len(scenes), "events": list(words.EVENTS)}
    observer = Observer(Path(__file__).with_name("recorder.mjs"), options, max(scene.least_seconds for scene in scenes))
    trials = [scene.trial for scene in scenes]
    return run_trials(script, trials, on_outcome=lambda _outcome: on_recorded(), observer=observer)


def table_of(outcome: Outcome, name: str) -> Table:
    table = outcome.recording["tables"][name]
    rows = np.frombuffer(b64decode(table["values"]), dtype=np.int32).reshape(-1, len(table["columns"]))
    return dict(zip(table["columns"], rows.T, strict=True))


def points_of(table: Table) -> Column:
    return np.stack([table[axis] for axis in "xyz"], axis=1)


def scene_data(scene: Scene, outcome: Outcome, kinds: Sequence[str]) -> dict[str, Any]:
    """A `SceneData` of templates/viewer/data.d.ts, but for its terrain."""
    recording = outcome.recording
    poses = table_of(outcome, "poses")
    order = np.argsort(poses["actor"], kind="stable")
    actors = list(_actors(recording["actors"], kinds))
    notes = [scene.note, *(failure.message for failure in outcome.failures)]
    if recording["isCutShort"]:
        note = _("Only the first {shown:.0f} s of {seconds:.0f} s fit into this page.")
        notes.append(note.format(shown=recording["frames"] * TICK_SECONDS, seconds=outcome.seconds))
    return {
        "title": scene.title,
        "verdict": "failed" if not outcome.passed else "passed" if scene.is_judged else None,
        "notes": list(filter(None, notes)),
        "console": outcome.console,
        "kind": scene.kind,
        "frames": recording["frames"],
        "focus": _focus(outcome, poses),
        "actors": actors,
        "teams": _teams(actors),
        "looks": recording["looks"],
        "rings": recording["rings"],
        "doings": [words.explain(*doing) for doing in recording["doings"]],
        "happenings": sorted(_happenings(outcome, actors), key=lambda happening: happening["frame"]),
        "poses": pack_table({name: column[order] for name, column in poses.items()}),
        **{name: pack_table(table_of(outcome, name)) for name in ("routes", "hits", "edits")},
    }


def _focus(outcome: Outcome, poses: Table) -> dict[str, Any] | None:
    """The box in which monsters and players moved."""
    is_being = np.array([actor["role"] in ("monster", "player") for actor in outcome.recording["actors"]], np.bool_)
    # One that falls off the map must not draw the camera after it.
    points = np.clip(points_of(poses)[is_being[poses["actor"]]] / GRAIN, 0, outcome.trial.terrain.shape)
    if not len(points):
        return None
    low, high = points.min(axis=0) - (FOCUS_MARGIN, 0, FOCUS_MARGIN), points.max(axis=0) + FOCUS_MARGIN
    return {"low": low.tolist(), "high": high.tolist()}


def _actors(recorded: Sequence[Mapping[str, Any]], kinds: Sequence[str]) -> Iterator[dict[str, Any]]:
    totals = Counter(actor["name"] for actor in recorded if actor["role"] == "monster")
    seen: Counter[str] = Counter()
    for actor in recorded:
        name = actor["name"]
        colour = (
            colours.PLAYER if actor["role"] == "player" else colours.MARKS.get(actor["role"], colours.MARKS["prop"])
        )
        if actor["role"] == "monster":
            colour = colours.KINDS[kinds.index(actor["kind"]) % len(colours.KINDS)]
            seen[name] += 1
            name = f"{name} {seen[name]}" if totals[name] > 1 else name
        elif actor["tint"]:
            red, green, blue = (round(255 * share) for share in actor["tint"])
            colour = red, green, blue
        yield {**{key: value for key, value in actor.items() if key != "tint"}, "name": name, "colour": colour}


def _teams(actors: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Only those that the config names: every kind has a colour of its own already."""
    names = dict.fromkeys(actor["team"] for actor in actors if actor["team"] != actor["kind"])
    others = cycle(colours.TEAMS)
    return [{"name": name, "colour": colours.PLAYER if name == PLAYERS_TEAM else next(others)} for name in names]


def _happenings(outcome: Outcome, actors: Sequence[Mapping[str, Any]]) -> Iterator[dict[str, Any]]:
    recording, hits = outcome.recording, table_of(outcome, "hits")
    for event in recording["events"]:
        text = words.tell(event, actors[event["other"]]["name"] if event["other"] >= 0 else "?")
        yield {"frame": event["frame"], "actor": event["actor"], "text": text, "bad": words.is_bad(event)}
    hurts = hits["damage"] >= 0
    for frame, attacker in zip(hits["frame"][hurts].tolist(), hits["attacker"][hurts].tolist(), strict=True):
        if attacker >= 0 and recording["actors"][attacker]["role"] == "monster":
            yield {"frame": frame, "actor": attacker, "text": _("It landed the first hit."), "bad": False}
            break
