"""Where a move would go: the real rule, run with dice that pass every check."""

from fractions import Fraction
from typing import NamedTuple

from sfcore.analysis.odds.control import CleanRun
from sfcore.dice import Dice, EveryAnswer
from sfcore.model.actions import Move
from sfcore.model.fight import Fight
from sfcore.model.place import Point, Stretch
from sfcore.model.vehicle import Craft
from sfcore.rules.core.scene import Impact
from sfcore.rules.vehicles.moving import plan_move
from sfcore.rules.vehicles.routes import TURNS, follow, length, route_of


class Preview(NamedTuple):
    """`craft` is as the move leaves it, with its `track`. Each risk is a check and its chance.

    `impact` is what cuts the move short, if anything does.
    """

    craft: Craft
    risks: tuple[tuple[Point, Fraction], ...]
    impact: Impact | None = None


class Hit(NamedTuple):
    """A place where the move may end in an obstacle, and the last stretch that leads there."""

    at: Point
    what: str
    chance: Fraction
    lead: Stretch | None


def preview(fight: Fight, move: Move) -> Preview:
    book, vehicle = fight.rulebook, fight.vehicle(move.vehicle, "vehicle")
    dice = CleanRun(vehicle)
    scene = plan_move(fight, move).roll(dice)
    after, route = scene.crafts[0], route_of(book, move)
    corners = (route[: n + 1] for n, leg in enumerate(route) if leg.move in TURNS)
    risks = []
    for ask, chance in dice.checks:
        there = after
        if ask == "short-corner":
            so_far = next(corners)
            there, _ = follow(book, vehicle.craft._replace(speed=length(book, so_far)), so_far)
        if there.at:
            risks.append((there.at, chance))
    return Preview(after, tuple(risks), next(iter(scene.impacts), None))


def hits(fight: Fight, move: Move) -> list[Hit]:
    """Every obstacle that the move can end in, on any roll of the dice, the likeliest first."""
    if not fight.obstacles:
        return []
    roll = plan_move(fight, move).roll
    leads: dict[Point, Stretch | None] = {}

    def ending(dice: Dice) -> tuple[Point, str] | None:
        scene = roll(dice)
        for ident, what, at, _ in scene.impacts:
            if ident == move.vehicle:
                leads[at] = next((s for s in scene.crafts[0].track if s.end == at), None)
                return at, what
        return None

    # It follows nobody aboard, since their injuries do not move the vehicle.
    chances = EveryAnswer({move.vehicle}).spread(ending).by(lambda end: end)
    found = [Hit(*end, chance, leads[end[0]]) for end, chance in chances.items() if end]
    return sorted(found, key=lambda each: -each.chance)
