"""The one place where a wish to go toward or away from someone becomes an ordinary action."""

from math import ceil, dist

from sfcore.model.actions import Advance, Walk
from sfcore.model.character import Character
from sfcore.model.fields import FARTHEST
from sfcore.model.place import Point, ahead, bearing
from sfcore.rules.combat.melee import reach
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.distance import height, position, range_between
from sfcore.rules.space.sight import ground_decides
from sfcore.tactics.battle import Battle
from sfcore.tactics.ground import approach, escape, meters_by_foot
from sfcore.tactics.likeness import Mover

Step = Walk | Advance


def _go(battle: Battle, who: Character, other: Mover, meters: int) -> Step | None:
    """So many meters toward the other, or with fewer than 0, away."""
    there = position(battle.fight, other)
    if not meters:
        return None
    if not (who.at and there):
        return Advance((who.id,), meters, other.id)
    meters = min(meters, int(dist(who.at, there)))
    return Walk((who.id,), ahead(who.at, bearing(who.at, there), meters)) if meters else None


def walk_to(who: Character, at: Point | None) -> Walk | None:
    return Walk((who.id,), at) if at else None


def among_obstacles(battle: Battle, who: Character, other: Mover) -> bool:
    return ground_decides(battle.fight, who) and position(battle.fight, other) is not None


def toward(
    battle: Battle, who: Character, other: Mover, stop_at: int = 0, *, sight_within: int = 0
) -> Step | None:
    """At a run, until they are within reach or `stop_at` meters. None if they get no nearer.

    Among obstacles they also stop on coming in sight of the other from `sight_within` meters.
    """
    fight = battle.fight
    least = max(stop_at or reach(fight.rulebook, who), height(fight, other))
    if among_obstacles(battle, who, other):
        return walk_to(who, approach(fight, who, other, least, sight_within=sight_within))
    gap = (battle.meters(who, other) or 0) - least
    return _go(battle, who, other, min(gap, pace(fight, who, "running"))) if gap > 0 else None


def away_from(battle: Battle, who: Character, other: Mover) -> Step | None:
    if among_obstacles(battle, who, other):
        return walk_to(who, escape(battle.fight, who, other))
    return _go(battle, who, other, -pace(battle.fight, who, "running"))


def apart(battle: Battle, who: Character, friend: Mover, foe: Mover | None) -> int:
    """How far off a friend is. If nobody has said, their ranges to the same enemy tell."""
    if who.at and friend.at and battle.fight.obstacles:
        return ceil(min(meters_by_foot(battle.fight, who, friend.at), FARTHEST))
    meters = battle.meters(who, friend)
    return abs(_ahead_by(battle, who, friend, foe)) if meters is None else meters


def _ahead_by(battle: Battle, who: Character, friend: Mover, foe: Mover | None) -> int:
    mine, theirs = (foe and range_between(battle.fight, each, foe) for each in (who, friend))
    return mine - theirs if isinstance(mine, int) and isinstance(theirs, int) else 0


def beside(
    battle: Battle, who: Character, friend: Mover, foe: Mover | None, near: int
) -> Step | None:
    """To within so many meters of a friend."""
    if foe is None or range_between(battle.fight, who, friend) is not None:
        return toward(battle, who, friend, near)
    lead, run = _ahead_by(battle, who, friend, foe), pace(battle.fight, who, "running")
    return _go(battle, who, foe, max(-run, min(lead, run))) if abs(lead) > near else None
