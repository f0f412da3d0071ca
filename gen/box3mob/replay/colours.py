"""The viewer's colours. Box3's textures are not public, so a block's colour is guessed from its name."""

import re
from collections.abc import Iterable
from typing import Any

from box3mob.terrain import block_ids, fluid_names

Colour = tuple[int, int, int]


def rgb(digits: str) -> Colour:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue


MARKS = {
    "route": rgb("fff27a"),
    "slot": rgb("5ef0ff"),
    "hit": rgb("ffb347"),
    "health": rgb("7be58a"),
    "drop": rgb("ffd23d"),
    "blast": rgb("ff3030"),
    "prop": rgb("e8c9a8"),
    "safe": rgb("19c8ff"),
    "traps": rgb("ff3d6e"),
}
PLAYER = rgb("2f8cff")
TEAMS = tuple(map(rgb, ["d92bff", "00c2a0", "1c1c28", "ff8a00", "8a0f2b", "c6ff00"]))
KINDS = tuple(map(rgb, ["b273f5", "ff9a4d", "74e85c", "f0ead8", "ff7fb0", "3fd6c5", "e0c83c", "e85a5a"]))

# The first pattern that is found in a name decides.
_BLOCKS = {
    r"^red_brick|brick_red|^brick": "b5624e",
    r"dark_red|maroon": "8c3038",
    r"orange_red|lava": "f2622a",
    r"violet_red": "c8408e",
    r"dark_slate_blue|dark_blue|indigo|blueberry": "47529c",
    r"dark_purple|dark_orchid|grape": "7a44a0",
    r"purple|orchid": "a27cd0",
    r"pink|peach|macaroon|candy": "f2a9c0",
    r"sky_blue|powder_blue|light_blue|(^|_)ice|^glass|^window|_window": "b4dcf0",
    r"cadet_blue|turquoise|mint|spring_green": "62c4b4",
    r"water": "3a9be0",
    r"blue": "4a84d8",
    r"(^|_)red($|_)|strawberry|firecracker|^fu$|carpet_0[1-4]|palace_(window|lamp)": "cf4a42",
    r"orange|pumpkin|salmon": "ee9440",
    r"yellow_green|pale_green|lime|bamboo": "a2cc62",
    r"dark_yellow|withered|biscuit|honeycomb|peru": "c29c54",
    r"yellow|lemon|gold|lantern|lamp|palace_(roof|eaves)": "f0cd58",
    r"snow|white|milk|polar|winter|cloud|quartz|spiderweb": "eeece6",
    r"dark_grass|olive|leaf|palm": "57914f",
    r"grass|green": "82b262",
    r"dark_sand": "c2a672",
    r"sand": "dcc894",
    r"light_dirt|special_land": "b08c62",
    r"dirt|sienna|coffee": "916a48",
    r"soy|black|television|screen": "38363e",
    r"acacia|^wood$|bookshelf": "80593a",
    r"plank|board|wood|box|chest|bear": "c49a62",
    r"dark_|volcanic|roof": "666a76",
    r"light_gr[ae]y|steel|lab_|palace|pillar|duct|fan": "cac8c4",
    r"stone|rock|gr[ae]y|conveyor|button": "a3a2a4",
    r"carpet|stripe|rainbow|color|stained|led|bounce": "c88a9a",
}
_SIGNS = "dcd8cc"
"""What is left: letters, digits and punctuation."""
_TURF = r"^(dark_|snow_)?grass$|_grass_?$|_land$"
_EARTH = rgb("916a48")


def block_looks(ids: Iterable[int]) -> dict[int, dict[str, Any]]:
    """By id. The viewer has a grey for ids that no known block has."""
    wanted, fluids = set(ids) - {0}, fluid_names()
    return {number: _look(name, name in fluids) for name, number in block_ids().items() if number in wanted}


def _look(name: str, is_fluid: bool) -> dict[str, Any]:
    top = rgb(next((colour for pattern, colour in _BLOCKS.items() if re.search(pattern, name)), _SIGNS))
    opacity = 0.08 if name == "barrier" else 0.72 if is_fluid else 0.4 if re.search("glass|^window", name) else 1
    side = _EARTH if re.search(_TURF, name) else top
    return {"name": name, "top": top, "side": side, "opacity": opacity, "fluid": is_fluid}
