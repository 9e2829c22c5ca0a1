"""The turns and slips of a move, in order."""

from collections.abc import Callable

from sfcore.errors import one_of, within
from sfcore.model.action_limits import MOST_LEGS
from sfcore.model.actions import Leg, Move
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import FASTEST
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rulebook import Rulebook

TURNS = {"left": -45, "right": 45}
SLIPS = {"slip-left": -1, "slip-right": 1}
_LEG_MOVES = TURNS | SLIPS
# Takes a craft so many meters ahead and aside. `Craft.travel` itself heeds no obstacle.
Travel = Callable[[Craft, int, int], Craft]


def route_of(book: Rulebook, move: Move) -> tuple[Leg, ...]:
    """The route as given, or else the slips and then the turns, as early as they can be made."""
    within(len(move.route), 0, MOST_LEGS, "route")
    for leg in move.route:
        within(leg.after, 0, FASTEST, "route")
        one_of(leg.move, _LEG_MOVES, "route", "move")
    if not (move.slips or move.turns):
        return move.route
    slips = abs(within(move.slips, -MOST_LEGS, MOST_LEGS, "slips"))
    turns = abs(within(move.turns, -MOST_LEGS, MOST_LEGS, "turns"))
    slip = Leg(0, "slip-right" if move.slips > 0 else "slip-left")
    turn = Leg(book.figure("turn-spacing"), "right" if move.turns > 0 else "left")
    return move.route or (slip,) * slips + (turn,) * turns


def jammed_route(book: Rulebook, craft: Craft) -> tuple[Leg, ...]:
    """The turns that jammed steering forces. The count starts afresh each move."""
    way, spacing = craft.steering.removeprefix("jammed-"), book.figure("jam-spacing")
    return (Leg(spacing, way),) * (craft.speed // spacing) if way in TURNS else ()


def length(book: Rulebook, route: tuple[Leg, ...]) -> int:
    return sum(leg.after + (book.figure("slip-ahead") if leg.move in SLIPS else 0) for leg in route)


def turns_in(route: tuple[Leg, ...]) -> int:
    return sum(leg.move in TURNS for leg in route)


def most_turns(fight: Fight, vehicle: Vehicle, maneuver: str) -> int | None:
    """None on the ground, where only the distance limits them."""
    kind = fight.type_of(vehicle).kind
    if kind == "ground":
        return None if vehicle.craft.steering == "free" else 0
    unpowered = kind == "glider" and not maneuver
    return fight.rulebook.figure("glide-turns") if unpowered else vehicle.craft.turns


def too_many_turns(name: str, most: int) -> str:
    if not most:
        return f"{name} cannot turn."
    return f"{name} can turn at most {45 * most} degrees in one move."


def follow(
    book: Rulebook,
    craft: Craft,
    route: tuple[Leg, ...],
    corner: Callable[[], bool] = lambda: True,
    travel: Travel = Craft.travel,
) -> tuple[Craft, bool]:
    """Cover the craft's speed along the route. It stops short at a `corner` that is not made."""
    craft = craft.setting_off()
    for leg in route:
        if leg.after:
            craft = travel(craft, min(leg.after, meters_left(craft)), 0)
        if leg.move in SLIPS:
            aside = SLIPS[leg.move] * book.figure("slip-aside")
            craft = travel(craft, book.figure("slip-ahead"), aside)
        elif corner():
            craft = craft.swing(TURNS[leg.move])
        else:
            return craft, False
    return travel(craft, meters_left(craft), 0), True


def meters_left(craft: Craft) -> int:
    return max(0, craft.speed - (craft.moved or 0))


def carried_on(book: Rulebook, craft: Craft, travel: Travel = Craft.travel) -> Craft:
    """After a move at the same speed, with no turns but those that a jam forces."""
    return follow(book, craft, jammed_route(book, craft), travel=travel)[0].back_on_line()
