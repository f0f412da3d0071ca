"""Puts recordings, terrain and the viewer into one page that needs nothing else."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

import numpy as np

from box3mob.generate import TEMPLATES, render
from box3mob.i18n import _, current_language
from box3mob.link import Entry, link
from box3mob.plan.units import TICK_SECONDS
from box3mob.replay import colours, words
from box3mob.replay.packing import pack_cells, pack_terrain
from box3mob.replay.recording import GRAIN, points_of, scene_data, table_of
from box3mob.replay.scenes import Scene
from box3mob.sim.scenario import Outcome
from box3mob.survey import MonsterSurvey, Region

VIEWER = TEMPLATES / "viewer"
LISTED_REGIONS = 3
_MAIN = Entry("main.mjs", "startViewer")


def page_data(
    played: Sequence[tuple[Scene, Outcome]], kinds: Sequence[str], surveys: Mapping[str, MonsterSurvey]
) -> dict[str, Any]:
    """The `PreviewData` of templates/viewer/data.d.ts."""
    terrains = list(dict.fromkeys(scene.trial.terrain for scene, _outcome in played))
    packed, ids = [], set[int]()
    for terrain in terrains:
        edits = [table_of(outcome, "edits") for scene, outcome in played if scene.trial.terrain is terrain]
        data, present = pack_terrain(terrain, np.concatenate([points_of(table) for table in edits]))
        packed.append(data)
        ids.update(present, *(table["block"].tolist() for table in edits))
    return {
        "tickSeconds": TICK_SECONDS,
        "grain": GRAIN,
        "texts": {key: _(text) for key, text in words.TEXTS.items()},
        "states": {
            state: {"label": _(label), "colour": colour, "rank": rank}
            for rank, (state, (label, colour)) in enumerate(words.STATES.items())
        },
        "effects": {name: {"label": _(label), "colour": colour} for name, (label, colour) in words.EFFECTS.items()},
        "colours": colours.MARKS,
        "blocks": colours.block_looks(ids),
        "terrains": packed,
        "scenes": [
            {**scene_data(scene, outcome, kinds), "terrain": terrains.index(scene.trial.terrain)}
            for scene, outcome in played
        ],
        "overlays": [
            {"kind": kind, "safe": _places(survey.safe_places), "traps": _places(survey.traps)}
            for kind, survey in surveys.items()
        ],
    }


def _places(regions: Sequence[Region]) -> dict[str, Any]:
    cells = np.concatenate([np.empty((0, 3), dtype=np.intp), *(region.cells for region in regions)])
    label = _("{size:,} around {at}")
    largest = [
        {"label": label.format(size=len(region.cells), at=list(region.middle)), "at": region.middle}
        for region in regions[:LISTED_REGIONS]
    ]
    return {"strips": pack_cells(cells), "count": len(cells), "largest": largest}


def render_page(title: str, data: Mapping[str, Any]) -> str:
    modules = "\n\n".join(module.code for module in link(VIEWER, [_MAIN]))
    script = f'(() => {{\n"use strict";\n{modules}\n\n{_MAIN.name}();\n}})();'
    return render(
        "preview.html.j2",
        title=title,
        language=current_language(),
        data=data,
        style="\n".join((VIEWER / name).read_text(encoding="utf-8") for name in ("page.css", "parts.css")),
        script=script,
        # The page's policy lets no other script run, and nothing be fetched.
        script_hash=b64encode(sha256(script.encode()).digest()).decode("ascii"),
    )
