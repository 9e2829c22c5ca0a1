"""Whom a grenade would catch, and whether a friend might be among them."""

from itertools import takewhile
from math import dist

from sfcore.geometry.margins import gap_to
from sfcore.model.actions import Blast
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.combat.weapon_settings import USUAL_LOAD
from sfcore.rules.people.to_hit import band_of
from sfcore.rules.space.blast_areas import blast_radius, picked_up
from sfcore.rules.space.distance import position
from sfcore.rules.space.sight import Spot, in_the_way
from sfcore.rules.space.walls import walls_of
from sfcore.tactics.armory import Option
from sfcore.tactics.battle import Battle
from sfcore.tactics.likeness import Mover


def _is_hemmed_in(fight: Fight, spot: Point, meters: int) -> bool:
    walls = walls_of(fight)
    near = (
        each for each in walls.index.near(spot, spot, meters) if each.owner in walls.stop_vehicles
    )
    return any(gap_to(spot, each) <= meters for each in near)


def enemies_caught(battle: Battle, who: Character, foe: Mover, meters: int, option: Option) -> int:
    """How many a hit would catch, or 0 if the thrower or a friend, up or down, would be at risk.

    On the map that takes in a miss too, whichever way it bounces.
    """
    fight, throw = battle.fight, option.pattern
    book, spot = fight.rulebook, position(fight, foe)
    load = throw.weapon if throw.weapon in book.grenades else throw.load or USUAL_LOAD
    radius = blast_radius(book, load, throw.grams)
    if meters <= radius or fight.side_of(foe.id) == who.side:
        return 0
    if not (spot and position(fight, who)):
        near = takewhile(lambda each: each[0] <= radius, battle.around(foe))
        others = (battle.mover(ident) for _, ident in near)
        return 0 if any(each.side == who.side and each.gone != "fled" for each in others) else 1
    row = armament(fight, who, throw.weapon).ranged
    bounce = book.bounce[band_of(row, meters) or "extreme"].value if row and row.bounces else 0
    # A wall may stop a bounce anywhere short of its length.
    shortest = 0 if fight.obstacles and _is_hemmed_in(fight, spot, bounce) else bounce
    caught = 0
    for other, at, away in _people_near(fight, spot, bounce + radius):
        if other.side == who.side:
            if away <= radius or away >= shortest - radius:
                return 0
        elif away <= radius and other.id in battle.up and not other.aboard:
            caught += battle.knows_of(other) and not in_the_way(fight, Spot(spot), Spot(at))
    units = (
        picked_up(fight, Blast(load, grams=throw.grams, at=spot)).targets if fight.squads else ()
    )
    if any(each in fight.squads and fight.side_of(each) == who.side for each in units):
        return 0
    return max(1, caught)


def _people_near(fight: Fight, spot: Point, meters: int) -> list[tuple[Character, Point, float]]:
    """Up or down, each with their place and how far that is from the spot."""
    return [
        (who, at, away)
        for who in fight.characters.values()
        if (at := position(fight, who) if who.body.aboard else who.at)
        and (away := dist(at, spot)) <= meters
        and who.gone != "fled"
    ]
