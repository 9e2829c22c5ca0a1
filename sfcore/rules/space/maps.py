"""The maps that ship with the rules, and putting a fight on one."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import cycle, islice
from math import dist
from typing import Any, NamedTuple

from sfcore.dice import Dice
from sfcore.errors import one_of
from sfcore.model.actions import UseMap
from sfcore.model.character import Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fields import point
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.obstacles import Obstacle, new_obstacle
from sfcore.model.place import Point, bearing
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import standard_rulebook
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.distance import member, party
from sfcore.rules.space.drawing import erased
from sfcore.rules.space.line import measured
from sfcore.rules.space.placing import mustered_at, put_down
from sfcore.rules.space.standing import spots_round

MAPS = ("city", "deck", "canyon")
# In meters: just short of a blow's reach, since a range is rounded up.
_REACH = 1.9
_SPOTS_TRIED = 20


class Spot(NamedTuple):
    at: Point
    heading: int


class Start(NamedTuple):
    """Where a side begins: `on_foot`, or on the `road` if it has a vehicle."""

    on_foot: Spot
    road: Spot


class Map(NamedTuple):
    title: str
    about: str
    grid: int
    starts: tuple[Start, ...]
    obstacles: Mapping[str, Obstacle]
    indoors: bool = False


def _spot(given: Mapping[str, Any]) -> Spot:
    return Spot(point(given["at"]) or (0, 0), given["heading"])


@cache
def shipped_map(name: str) -> Map:
    path = files("sfcore") / "maps" / f"{one_of(name, MAPS, 'map')}.toml"
    data, book = tomllib.loads(path.read_text(encoding="utf-8")), standard_rulebook()
    starts = tuple(Start(_spot(each["on_foot"]), _spot(each["road"])) for each in data["starts"])
    obstacles = {key: new_obstacle(book, key, each) for key, each in data["obstacles"].items()}
    return Map(
        data["title"], data["about"], data["grid"], starts, obstacles, data.get("indoors", False)
    )


def with_ground_of(fight: Fight, chosen: Map) -> Fight:
    return erased(fight, fight.obstacles)._replace(obstacles=chosen.obstacles, grid=chosen.grid)


def _sides_in_order(fight: Fight) -> list[str]:
    """The first start is behind the second, so it is a chaser's, or else the players'."""
    chasers = (member(fight, gap.chaser) for gap in fight.gaps.values() if gap.chaser)
    first = [*(fight.side_of(each.id) for each in chasers if each), fight.players or "Party"]
    return sorted(fight.sides, key=[*first, *fight.sides].index)


def _drives(fight: Fight, pieces: list[Piece]) -> bool:
    """An encounter's party may bring vehicles that are not in it yet."""
    if any(each.id == ENTRANCE for each in pieces):
        return bool(fight.vehicles) and not fight.evening.on_foot
    return any(isinstance(each, Vehicle) for each in pieces)


def at_their_starts(fight: Fight, chosen: Map, pieces: Iterable[Piece]) -> Fight:
    """Each side goes to a start of its own. Any sides that are left over share them."""
    movers = [each for each in pieces if not each.aboard and not isinstance(each, Structure)]
    lots: dict[Start, list[Piece]] = {}
    starts = [*chosen.starts[:1], *islice(cycle(chosen.starts[1:]), len(fight.sides))]
    for side, start in zip(_sides_in_order(fight), starts, strict=False):
        lots.setdefault(start, []).extend(p for p in movers if fight.side_of(p.id) == side)
    for start, lot in lots.items():
        at, heading = start.road if _drives(fight, lot) else start.on_foot
        others = [each for each in lot if not isinstance(each, Squad)]
        others.sort(key=lambda each: not isinstance(each, Vehicle))
        fight = put_down(fight, [*others], at, heading)
        fight = mustered_at(fight, [each for each in lot if isinstance(each, Squad)], at)
    return measured(_melees_rejoined(fight, [each.id for each in movers]))


def _toe_to_toe(fight: Fight, at: Point, heading: int) -> Point:
    """The least crowded spot that is within a blow's reach, with no wall between."""
    spots = islice(spots_round(fight, at, heading, _REACH / 2), _SPOTS_TRIED)
    taken = [each.at for each in fight.characters.values() if each.at]
    near = (each for each in spots if dist(each, at) <= _REACH)
    return max(near, key=lambda spot: min(dist(spot, each) for each in taken))


def _melees_rejoined(fight: Fight, moved: list[str]) -> Fight:
    """Those in melee stay within reach: each goes to a foe whose side has an earlier start."""
    order, free = _sides_in_order(fight), {each for each in moved if each in fight.characters}
    queue = [each for each in moved if each in free]
    queue.sort(key=lambda ident: order.index(fight.side_of(ident)), reverse=True)
    while queue:
        who = fight.characters[queue.pop()]
        free.discard(who.id)
        for foe in (each.other for each in who.conditions if each.kind == "engaged"):
            if who.at and foe in free:
                at = _toe_to_toe(fight, who.at, who.heading)
                fight = put_down(fight, [fight.characters[foe]], at, round(bearing(at, who.at)))
                free.remove(foe)
                queue.append(foe)
    return fight


def _parked_outside(fight: Fight, chosen: Map) -> Fight:
    """An encounter's party leaves its vehicles behind while the map is an indoor one."""
    was_indoors = fight.map_id in MAPS and shipped_map(fight.map_id).indoors
    if fight.evening.role != "encounter" or not (chosen.indoors or was_indoors):
        return fight
    on_foot = chosen.indoors and (fight.evening.on_foot or not fight.vehicles)
    return fight._replace(evening=fight.evening._replace(on_foot=on_foot))


def _under_way(fight: Fight) -> Fight:
    """The map has no remembered ranges, so a chase goes on as orders for its quarry to flee.

    An encounter's party that has been given no speed comes in at that of the traffic.
    """
    quarries = {gap.quarry for gap in fight.gaps.values() if gap.chaser}
    movers: list[Character | Vehicle] = [*fight.characters.values(), *fight.vehicles.values()]
    chased = (p for p in movers if not (p.aboard or p.stance) and party(fight, p) in quarries)
    fight = fight.put(*(each._replace(stance="flee") for each in chased if each.id != ENTRANCE))
    if fight.evening.role != "encounter" or fight.evening.party_speed:
        return fight
    speeds = (v.craft.speed for v in fight.vehicles.values() if fight.type_of(v).kind == "ground")
    return fight._replace(evening=fight.evening._replace(party_speed=max(speeds, default=0)))


def plan_use_map(fight: Fight, action: UseMap) -> Plan:
    chosen = shipped_map(action.map)

    def run(dice: Dice) -> Fight:
        dice.tell("map-chosen", "", what=chosen.title)
        ready = _under_way(_parked_outside(fight, chosen))
        after = with_ground_of(ready, chosen)._replace(map_id=action.map)
        return at_their_starts(after, chosen, ready.pieces())

    return Plan(run)
