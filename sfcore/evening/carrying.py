"""Taking pieces out of one fight and into another, with their wounds, ammunition and countdowns."""

from typing import TypeVar

from sfcore.model.character import Character
from sfcore.model.conditions import Conditions
from sfcore.model.fight import Fight, Member
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook.condition_kinds import WITH_TRAIT

M = TypeVar("M", bound=Member)


def members_of(fight: Fight) -> list[Member]:
    """Every piece that could belong to a party."""
    return [*fight.characters.values(), *fight.vehicles.values(), *fight.squads.values()]


def _later(conditions: Conditions, turns: int) -> Conditions:
    return tuple(
        each if each.until is None else each._replace(until=each.until + turns)
        for each in conditions
        if each.kind not in WITH_TRAIT["passing"]
    )


def carried_over(piece: M, turns: int) -> M:
    """For a fight whose clock is so many turns ahead. What belonged to the moment is left."""
    moved: Member
    if isinstance(piece, Character):
        setting = piece.last_setting  # A dial stays where it was set.
        moved = piece.out_of_cover()._replace(
            body=piece.body._replace(conditions=_later(piece.conditions, turns)),
            weapons=tuple(each._replace(fired_on=None, shots_fired=0) for each in piece.weapons),
            died_on=None if piece.died_on is None else piece.died_on + turns,
            acted_on=None,
            advanced=0,
            advanced_on=None,
            hit_on=None,
            down_on=None,
            gone="",
            at=None,
            last_target="",
            last_setting=setting if setting and setting.seu else None,
        )
    elif isinstance(piece, Vehicle):
        conditions = _later(piece.conditions, turns)
        craft = piece.craft.at_turn_start()._replace(conditions=conditions, at=None, astray=0)
        mounts = tuple(each._replace(fired_on=None, shots_fired=0) for each in piece.mounts)
        moved = piece._replace(gone="", craft=craft, mounts=mounts)
    else:
        moved = piece._replace(gone="", moved_on=None, acted_on=None, lost_on=None)
    assert isinstance(moved, type(piece))
    return moved._replace(passed_move="")


def at_ease(piece: Member) -> Member:
    """As they are between fights: on their feet and in plain sight, or parked."""
    piece = piece._replace(stance="", target="", ward="")
    if isinstance(piece, Character):
        return piece._replace(prone=False, hidden=False, moving="walking", heading=0)
    if isinstance(piece, Vehicle):
        ending = (*WITH_TRAIT["ends-in-crash"], "slowing", "reversing")
        craft = piece.craft._replace(speed=0, altitude=0, heading=0)
        if any(map(craft.has, WITH_TRAIT["ends-in-crash"])):
            craft = craft.plus("grounded")
        return piece._replace(hidden=False, craft=craft.minus(*ending))
    return piece._replace(hidden=False, broken=False, moving="stationary")
