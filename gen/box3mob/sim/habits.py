"""What a monster can be counted on to do, whatever its team, temper and skills."""

from box3mob.settings import Monster
from box3mob.settings.attacks import Attack, Blast, Melee, Ranged
from box3mob.settings.monster import PLAYERS_TEAM, SHORT_ATTACKS


def is_ally(monster: Monster) -> bool:
    return monster.team == PLAYERS_TEAM


def takes_prey(monster: Monster) -> bool:
    """Whether it goes for its `targets` unprovoked."""
    return monster.temper == "hostile" and not is_ally(monster)


def goes_for_players(monster: Monster) -> bool:
    return takes_prey(monster) and "player" in monster.targets.split(",") and monster.against != "air"


def blows_of(monster: Monster) -> list[Melee | Ranged | Blast]:
    return [attack for attack in monster.attacks().values() if isinstance(attack, Melee | Ranged | Blast)]


def is_sure(attack: Attack) -> bool:
    """Whether a monster in full health uses it on someone who stands beside it."""
    return attack.below == 100 and not attack.min_range and not (isinstance(attack, Blast) and attack.at == "target")


def plain_form(monster: Monster) -> Monster:
    """The monster with no `skills`, and the first sure attack of each type as its short form."""
    sure = [attack for attack in monster.attacks().values() if is_sure(attack) and monster.temper != "timid"]
    short = {name: next((attack for attack in sure if attack.type == name), None) for name in SHORT_ATTACKS}
    return monster.model_copy(update={**short, "skills": {}})


def is_plain(monster: Monster) -> bool:
    """Whether its plain form says all about how it fights."""
    attacks = monster.attacks().values()
    return len(plain_form(monster).attacks()) == len(attacks) and not any(attack.above for attack in attacks)
