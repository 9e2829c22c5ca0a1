"""Moving on foot on the map (`our.on-foot`, `our.ways`)."""

from collections.abc import Iterable
from math import dist, inf
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.event_kinds import EventKind
from sfcore.geometry.ways import Way
from sfcore.model.actions import Walk
from sfcore.model.character import Character, Gait
from sfcore.model.fields import point, so_many
from sfcore.model.fight import Fight
from sfcore.model.place import Point, ahead, bearing
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.footing import beside
from sfcore.rules.space.trails import path_now, with_trail
from sfcore.rules.space.ways import doors_opened, stretches_of, way_on_foot, with_doors_open

GOES: dict[Gait, EventKind] = {
    "stationary": "goes-stationary",
    "walking": "goes-walking",
    "running": "goes-running",
    "dodging": "goes-dodging",
}


class Trip(NamedTuple):
    """One person's part in a walk. When no way is `found`, it is the straight line."""

    who: Character
    way: Way
    found: bool = True


def walked(fight: Fight, who: Character) -> float:
    """The meters covered on foot so far this turn."""
    on_the_map = sum(dist(each.start, each.end) for each in path_now(fight, who.id))
    return on_the_map + who.advanced_in(fight.turn)


def allowance(fight: Fight, who: Character, gait: Gait, doors: int = 0) -> int:
    """The meters of this turn's whole move, if they open so many more doors."""
    doors += sum(each.doors for each in path_now(fight, who.id))
    return max(0, pace(fight, who, gait) * (2 - doors) // 2)


def way_for(fight: Fight, who: Character, goal: Point, longest: float = inf) -> Way | None:
    door = pace(fight, who, "running") / 2
    return way_on_foot(fight, who.at, goal, door, longest) if who.at else None


def check_pace(
    fight: Fight, who: Character, total: int, objections: Objections, doors: int = 0
) -> None:
    if total > (most := allowance(fight, who, "running", doors)):
        opens = f" after opening {so_many(doors, 'doors')}" if doors else " a turn"
        text = f"{who.name} can cover {most} m{opens}, and this makes {total} m."
        objections.forbid("too-far", text, "map.scale" if doors else "our.on-foot")


def gait_for(fight: Fight, who: Character, meters: int, doors: int = 0) -> Gait:
    if who.moving == "dodging" and meters <= allowance(fight, who, "dodging", doors):
        return "dodging"
    if meters > allowance(fight, who, "walking", doors):
        return "running"
    return "walking" if meters else "stationary"


def _starts(walkers: Iterable[Character]) -> list[Point]:
    starts = []
    for who in walkers:
        if who.body.aboard or who.at is None:
            raise BadInputError(f"{who.name} is not on foot on the map", "by")
        starts.append(who.at)
    if not starts:
        raise BadInputError("name who moves", "by")
    return starts


def trips_of(fight: Fight, action: Walk) -> list[Trip]:
    """The others keep their places beside the first, or close up where a wall would part them."""
    walkers = [fight.character(each, "by") for each in dict.fromkeys(action.by)]
    starts, trips = _starts(walkers), list[Trip]()
    goal = point(action.to) or starts[0]
    meters, heading = dist(starts[0], goal), bearing(starts[0], goal)
    for who, start in zip(walkers, starts, strict=True):
        end = ahead(start, heading, meters)
        if trips and meters:
            ends = [each.way.points[-1] for each in trips]
            end = beside(fight, ends[0], end, ends)
        straight = Way((start, end))
        way = straight if action.through or not meters else way_for(fight, who, end)
        trips.append(Trip(who, way or straight, way is not None))
        # Those who follow find the door open.
        fight = with_doors_open(fight, way or straight)
    return trips


def tell_if_exposed(dice: Dice, before: Character, after: Character) -> None:
    if before.cover and not after.cover:
        dice.tell("leaves-cover", before.id)


def _go(dice: Dice, fight: Fight, who: Character, way: Way) -> Fight:
    meters, path = way.meters, stretches_of(way)
    gait = gait_for(fight, who, round(walked(fight, who) + meters), len(way.gates))
    fight = doors_opened(dice, fight, who.id, way)
    dice.tell(GOES[gait if path else "stationary"], who.id, meters=round(meters))
    if not path:
        return fight.put(who._replace(moving=gait))
    moved, facing = who.out_of_cover(), round(bearing(*way.points[-2:])) % 360
    tell_if_exposed(dice, who, moved)
    fight = fight.put(moved._replace(at=path[-1].end, heading=facing, moving=gait))
    return with_trail(fight, who, path)


def plan_walk(fight: Fight, action: Walk) -> Plan:
    trips, objections = trips_of(fight, action), Objections()
    for who, way, found in trips:
        if found:
            total = round(walked(fight, who) + way.meters)
            check_pace(fight, who, total, objections, len(way.gates))
        else:
            objections.forbid("no-way", f"{who.name} has no way to get there.", "our.ways")

    def run(dice: Dice) -> Fight:
        after = fight
        for who, way, _ in trips:
            after = _go(dice, after, who, way)
        return after

    return Plan(run, objections)
