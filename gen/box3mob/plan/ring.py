"""Where the slots of a ring lie: as many as `slot_width` asks for and the square proxies allow."""

import math

from box3mob.plan.body import Body
from box3mob.plan.units import PLAYER_HALF_WIDTH
from box3mob.settings import Monster

ELBOW_ROOM = 0.06
PINWHEEL_SLOTS = 4
PINWHEEL_ROOM = 0.3
# Standing this far inside its reach, a monster keeps its place when the target takes a small step.
REACH_TOLERANCE = 0.3

Offset = tuple[float, float]


def standoff(monster: Monster) -> float:
    """The gap that it keeps between its body and its target's."""
    reach = melee.reach if (melee := monster.closest_melee()) else 1
    return round(max(reach * 0.6, reach - REACH_TOLERANCE), 4)


def slot_offsets(monster: Monster, body: Body) -> list[Offset]:
    """From a player's centre to each slot, at even bearings that start from +x and turn towards +z."""
    contact = (body.half[0] + PLAYER_HALF_WIDTH, body.half[2] + PLAYER_HALF_WIDTH)
    gap = standoff(monster)
    room = 2 * math.pi * (max(contact) * math.sqrt(2) + gap) / (2 * min(body.half[0], body.half[2]))
    count = min(math.floor(360 / monster.encircle.slot_width + 1e-9), math.ceil(room))
    while True:
        offsets = [point_at_gap(2 * math.pi * slot / count, contact, gap) for slot in range(count)]
        if count == 1 or spare_room(offsets, body) >= 0:
            return offsets
        if count == PINWHEEL_SLOTS:
            return pinwheel(body, gap)
        count -= 1


def pinwheel(body: Body, gap: float) -> list[Offset]:
    """Four bodies of any size fit round a player if each stands to one side, clear of the next one's way in."""
    inner = PLAYER_HALF_WIDTH + gap
    half_x, _, half_z = body.half
    out_x, out_z = round(inner + half_x, 3), round(inner + half_z, 3)
    aside_x, aside_z = (round(max(0, half - inner + PINWHEEL_ROOM), 3) for half in (half_x, half_z))
    return [(out_x, aside_z), (-aside_x, out_z), (-out_x, -aside_z), (aside_x, -out_z)]


def spare_room(offsets: list[Offset], body: Body) -> float:
    """The least gap between neighbouring proxies, beyond their elbow room."""
    return min(
        max(abs(a[0] - b[0]) - 2 * body.half[0], abs(a[1] - b[1]) - 2 * body.half[2]) - ELBOW_ROOM
        for a, b in zip(offsets, [*offsets[1:], offsets[0]], strict=True)
    )


def point_at_gap(bearing: float, contact: Offset, gap: float) -> Offset:
    """The point on a bearing that lies `gap` outside the rectangle with half-extents `contact`."""
    x, z = math.cos(bearing), math.sin(bearing)
    for across, along, (half_across, half_along) in ((abs(x), abs(z), contact), (abs(z), abs(x), contact[::-1])):
        if (half_across + gap) * along <= half_along * across:
            distance = (half_across + gap) / across
            break
    else:
        # Beside a corner, where the points at one gap form an arc.
        nearest = contact[0] * abs(x) + contact[1] * abs(z)
        distance = nearest + math.sqrt(max(0, gap**2 - (contact[0] ** 2 + contact[1] ** 2 - nearest**2)))
    return round(distance * x, 3) + 0.0, round(distance * z, 3) + 0.0
