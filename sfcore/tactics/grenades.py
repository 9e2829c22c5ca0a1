"""Whom a grenade would catch, and whether a friend might be among them."""

from collections.abc import Iterable
from itertools import takewhile
from math import dist

from sfcore.geometry.margins import gap_to
from sfcore.model.actions import Attack, Blast
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.rulebook import Rulebook
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.combat.weapon_settings import USUAL_LOAD
from sfcore.rules.people.to_hit import band_of
from sfcore.rules.space.blast_areas import blast_radius, picked_up
from sfcore.rules.space.distance import position
from sfcore.rules.space.sight import Spot, in_the_way
from sfcore.rules.space.walls import walls_of
from sfcore.tactics.battle import Battle
from sfcore.tactics.likeness import Mover


def _is_hemmed_in(fight: Fight, spot: Point, meters: int) -> bool:
    walls = walls_of(fight)
    near = (
        each for each in walls.index.near(spot, spot, meters) if each.owner in walls.stop_vehicles
    )
    return any(gap_to(spot, each) <= meters for each in near)


def _radius(book: Rulebook, throw: Attack) -> int:
    return blast_radius(book, _load(book, throw), throw.grams)


def _load(book: Rulebook, throw: Attack) -> str:
    return throw.weapon if throw.weapon in book.grenades else throw.load or USUAL_LOAD


def enemies_caught(battle: Battle, who: Character, spot: Point, throw: Attack) -> int:
    """How many who are up and on foot a hit on this spot would catch."""
    fight = battle.fight
    return sum(
        not (other.aboard or in_the_way(fight, Spot(spot), Spot(at)))
        for other, at, _ in _near(fight, battle.enemies(who), spot, _radius(fight.rulebook, throw))
    )


def is_safe(battle: Battle, who: Character, foe: Mover, meters: int, throw: Attack) -> bool:
    """Whether it would spare the thrower and every friend, up or down.

    On the map that takes in a miss too, whichever way it bounces.
    """
    fight = battle.fight
    book, spot = fight.rulebook, position(fight, foe)
    radius = _radius(book, throw)
    if meters <= radius or fight.side_of(foe.id) == who.side:
        return False
    friends = battle.sides[who.side]
    if not (spot and position(fight, who)):
        here = [k for k in friends if k in fight.characters or k in fight.vehicles]
        near = takewhile(lambda each: each[0] <= radius, battle.ranges(foe, here))
        return all(battle.mover(ident).gone == "fled" for _, ident in near)
    row = armament(fight, who, throw.weapon).ranged
    bounce = book.bounce[band_of(row, meters) or "extreme"].value if row and row.bounces else 0
    # A wall may stop a bounce anywhere short of its length.
    shortest = 0 if fight.obstacles and _is_hemmed_in(fight, spot, bounce) else bounce
    for _, _, away in _near(fight, friends, spot, bounce + radius):
        if not radius < away < shortest - radius:
            return False
    blast = Blast(_load(book, throw), grams=throw.grams, at=spot)
    units = picked_up(fight, blast).targets if fight.squads else ()
    return not any(each in fight.squads and fight.side_of(each) == who.side for each in units)


def _near(
    fight: Fight, ids: Iterable[str], spot: Point, meters: int
) -> list[tuple[Character, Point, float]]:
    """The people among these, each with their place and how far that is from the spot."""
    return [
        (who, at, away)
        for who in filter(None, map(fight.characters.get, ids))
        if (at := position(fight, who) if who.body.aboard else who.at)
        and (away := dist(at, spot)) <= meters
        and who.gone != "fled"
    ]
