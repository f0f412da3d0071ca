"""What the viewer says of the runtime's states, reasons and events, and its other changing texts."""

from collections.abc import Mapping
from typing import Any

from box3mob.i18n import N_, _
from box3mob.replay.colours import rgb

STATES = {
    "idle": (N_("Idle"), rgb("b8c2d4")),
    "walk": (N_("Walking"), rgb("8ee08a")),
    "chase": (N_("Chasing"), rgb("ffc53d")),
    "search": (N_("Searching"), rgb("ffe9a8")),
    "wait": (N_("Waiting"), rgb("8fa2ff")),
    "attack": (N_("Attacking"), rgb("ff5c54")),
    "break": (N_("Breaking"), rgb("d9925a")),
    "open": (N_("Opening"), rgb("c9b27c")),
    "retreat": (N_("Retreating"), rgb("f08ce0")),
    "return": (N_("Going home"), rgb("52d6c4")),
    "stunned": (N_("Stunned"), rgb("ffffff")),
    "dead": (N_("Dead"), rgb("8a8f9c")),
}

REASONS = {
    "spawned": N_("It has just appeared."),
    "no-target": N_("It has nobody to hunt. Its team and temper decide whom it hunts, and its senses whom it notices."),
    "route": N_("Something is in the way, so it follows a route to its target."),
    "straight": N_("The way is clear, so it heads straight for its target."),
    "nearest-place": N_("It cannot get to its target, so it goes as near as it can."),
    "no-route": N_("There is no way there that its hitbox and moves allow."),
    "to-slot": N_("It has claimed a slot in the ring around its target, and is going there."),
    "in-slot": N_("It stands in its slot of the ring, and strikes whenever it can."),
    "ring-full": N_("Every slot within its spread is taken, so it waits for one."),
    "stands-its-ground": N_("Its speed is 0, so it attacks only what comes within range."),
    "clear-shot": N_("It has a clear shot from here."),
    "to-shot": N_("It is going to a free place with a clear shot."),
    "too-near": N_("Its target is nearer than keep_away, so it backs off."),
    "swoop": N_("It comes in close to strike."),
    "climbing-away": N_("It has struck, and keeps off until it can strike again."),
    "circling": N_("It circles its target, and shoots whenever it can."),
    "to-water": N_("It is going to where it can dive or come up."),
    "lunge": N_("It dashes at its target."),
    "in-the-way": N_("A block that it can break is in its way."),
    "door": N_("A door that it can open is in its way."),
    "last-seen": N_("It has lost its target, so it goes to where it last saw or heard it."),
    "looking-round": N_("It looks round where it lost its target, and gives up once its memory runs out."),
    "frightened": N_("It does not fight, so it runs from whoever hurt it or its team."),
    "safe": N_("It has got away, and waits until it has forgotten its fright."),
    "going-home": N_("The danger has passed, so it walks home."),
    "to-owner": N_("It has nobody to fight, so it follows its owner."),
    "by-owner": N_("It waits beside its owner."),
    "outmatched": N_("It was hit by someone whom it cannot get at, so it takes cover."),
    "leash": N_("Its leash has called it back, so it goes home and cannot be hurt."),
    "bad-ground": N_("It stands on ground that it avoids, and is getting off it."),
    "patrol": N_("It has nobody to hunt, so it walks its patrol."),
    "lane": N_("It walks its wave's lane, and hunts nobody."),
    "shut-out": N_("Its lane is closed, so it goes as far as it can and waits."),
    "wander": N_("It has nobody to hunt, so it strolls near home."),
    "sent": N_("It was sent to a place by goTo, and hunts nobody until it is there."),
    "arrived": N_("It has got to where it was going."),
    "dead": N_("It was killed."),
}
_STUNNED = N_("An attack or the map's code has stunned it.")
_CASTING = {
    "blast": N_("It has marked the ground, and winds up a blast there."),
    "summon": N_("Its target is within range, so it calls up other monsters."),
    "heal": N_("It or one of its team is hurt, so it winds up a heal."),
}
_WINDING_UP = N_("Its target is within range, so it winds up an attack.")
_ATTACK_REASONS = ("in-slot", "stands-its-ground", "clear-shot", "lunge")

EVENTS = {
    "stuck": N_("It was stuck."),
    "unreachable": N_("It found no way to its goal."),
    "arrive": N_("It arrived where it was sent."),
    "reset": N_("It is home, and whole again."),
    "phase": N_("Phase {number} began."),
    "waveStart": N_("Wave {number} began."),
    "waveEnd": N_("Wave {number} was beaten."),
    "wavesDone": N_("The last wave is over."),
    "leak": N_("It reached the end of its lane. Lives left: {number}."),
    "spawn": N_("It was summoned by {other}."),
    "skill": N_("It began the skill {word}."),
    "heal": N_("It healed {other} by {number:g}."),
    "open": N_("It opened a door."),
    "shut": N_("A door shut again."),
    "pickup": N_("Picked up {word}: {number}."),
}
"""The script raises these."""
SIGHTS = {
    "slow": N_("A slow took hold."),
    "poison": N_("A poison took hold."),
    "stun": N_("A stun took hold."),
}
"""The recorder notices these by itself."""
EFFECTS = {
    "slow": (N_("Slowed"), rgb("7cc4ff")),
    "poison": (N_("Poisoned"), rgb("7be05a")),
    "stun": (N_("Stunned"), rgb("ffe14d")),
}
STUCK_REASONS = {
    "fell": N_("It fell off the map."),
    "buried": N_("It was buried in blocks."),
    "blocked": N_("It could not get past something."),
    "trapped": N_("It was trapped where it could not get out."),
    "straggler": N_("It was cut off from its targets, and held up its wave."),
    "lane-closed": N_("Its lane stayed closed, so it was put past the wall."),
    "behind": N_("It was left behind by its owner."),
}
BAD_EVENTS = ("stuck", "unreachable")

TEXTS = {
    "passed": N_("Passed"),
    "failed": N_("Failed"),
    "player": N_("Player"),
    "nobody": N_("Nobody"),
    "none": N_("None"),
    "team": N_("Team {name}"),
    "uncut": N_("off"),
    "notYet": N_("It has not appeared yet."),
    "gone": N_("It was removed from the map."),
    "seconds": N_("{seconds} s"),
    "pace": N_("{blocks} blocks a second"),
    "target": N_("{name}, {blocks} blocks away"),
    "place": N_("Feet at {place}, on {block}"),
}


def explain(state: str, reason: str, winding_up: str = "") -> dict[str, str]:
    """A stun or a wind-up changes the state for a moment, and leaves the reason of what it interrupted."""
    if state == "stunned":
        why = _STUNNED
    elif winding_up in _CASTING:
        why = _CASTING[winding_up]
    elif state == "attack" and reason not in _ATTACK_REASONS:
        why = _WINDING_UP
    else:
        why = REASONS.get(reason, reason)
    return {"state": state if state in STATES else "idle", "why": _(why)}


def is_bad(event: Mapping[str, Any]) -> bool:
    """A pet that catches up is no trouble."""
    return event["name"] in BAD_EVENTS and event.get("reason") != "behind"


def tell(event: Mapping[str, Any], other: str) -> str:
    """`other` names whom or what it was done to, or by."""
    if event.get("reason") in STUCK_REASONS:
        remedy = _("The script removed it.") if event["removed"] else _("The script moved it to a free place.")
        return f"{_(STUCK_REASONS[event['reason']])} {remedy}"
    text = _({**EVENTS, **SIGHTS}[event["name"]])
    return text.format(number=round(event.get("number") or 0, 1), word=event.get("word"), other=other)
