"""Whom a grenade would catch, and whether a friend might be among them."""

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
from sfcore.rules.space.distance import position, range_between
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
    if meters <= radius:
        return 0
    friends = [c for c in fight.characters.values() if c.side == who.side and c.gone != "fled"]
    if not (spot and position(fight, who)):
        ranges = (range_between(fight, each, foe) for each in friends)
        return 0 if any(each is not None and each <= radius for each in ranges) else 1
    row = armament(fight, who, throw.weapon).ranged
    bounce = book.bounce[band_of(row, meters) or "extreme"].value if row and row.bounces else 0
    apart = (dist(at, spot) for each in friends if (at := position(fight, each)))
    # A wall may stop a bounce anywhere short of its length.
    shortest = 0 if fight.obstacles and _is_hemmed_in(fight, spot, bounce) else bounce
    if any(each <= radius or shortest - radius <= each <= bounce + radius for each in apart):
        return 0
    if fight.squads:
        caught = picked_up(fight, Blast(load, grams=throw.grams, at=spot)).targets
        if any(each in fight.squads and fight.side_of(each) == who.side for each in caught):
            return 0

    def is_caught(piece: Mover) -> bool:
        near = piece.at is not None and not piece.aboard and dist(piece.at, spot) <= radius
        return near and not (piece.at and in_the_way(fight, Spot(spot), Spot(piece.at)))

    return max(1, sum(map(is_caught, battle.enemies(who))))
