"""The reckoning at the end of a fight."""

from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.squad import Squad
from sfcore.play.up_next import attacks_are_owed
from sfcore.wording.status import (
    Badge,
    character_badges,
    squad_badges,
    stores,
    time_left,
    vehicle_badges,
)


def _lasting(badges: list[Badge]) -> list[str]:
    return [str(each) for each in badges if each.time != time_left(0)]


def _state(fight: Fight, who: Character) -> str:
    figures = f"{who.stamina} of {who.scores['sta']}"
    return f"{who.name}: {', '.join([figures, *_lasting(character_badges(fight, who))])}"


def _stores(fight: Fight, who: Character) -> str:
    left = [f"{name.lower()} {amount}" for name, amount in stores(fight, who)]
    return f"{who.name}: {', '.join(left)}" if left else ""


def summary(fight: Fight) -> dict[str, list[str]]:
    """Lines under headings. A heading with nothing to say is left out."""
    people = fight.characters.values()
    hurt = [each for each in people if each.stamina < each.scores["sta"] or not each.fighting]
    present = [each for each in people if each.gone != "fled"]
    damaged = [(each, _lasting(vehicle_badges(fight, each))) for each in fight.vehicles.values()]
    parts = {
        "Dead": [_state(fight, each) for each in hurt if each.stamina <= 0],
        "Hurt or out of the fight": [_state(fight, each) for each in hurt if each.stamina > 0],
        "Squads": [
            ", ".join([f"{s.name}: {s.bodies} of {s.started}", *map(str, squad_badges(s))])
            for s in fight.squads.values()
        ],
        "Wrecks and damage": [f"{v.name}: {', '.join(b)}" for v, b in damaged if b],
        "Ammunition left": [line for each in present if (line := _stores(fight, each))],
    }
    return {heading: lines for heading, lines in parts.items() if lines}


def is_decided(fight: Fight) -> bool:
    """Whether of several sides at most one has anyone left to fight, or to strike back."""
    fighters: list[Character | Squad] = [*fight.characters.values(), *fight.squads.values()]
    sides, standing = {each.side for each in fighters}, {e.side for e in fighters if e.fighting}
    return len(standing) < 2 <= len(sides) and not attacks_are_owed(fight)
