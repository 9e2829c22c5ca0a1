"""Walking and steering to points tapped on the map, and going on foot with no map."""

import json
from collections.abc import Sequence
from math import dist

from referee.action.forms.ranges import ask_range
from referee.ui.form import Chip, Form
from sfcore.analysis.map.footpaths import footpaths
from sfcore.model.actions import Advance, Move, Place, Walk
from sfcore.model.character import Character
from sfcore.model.fields import FARTHEST, so_many
from sfcore.model.fight import Piece
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices.groups import able
from sfcore.play.choices.moves import Plot, plot
from sfcore.play.choices.ranges import foe_of, goals_on_foot, name_on_the_line, strides_left

_ORDERS = {
    "left": "Left 45°",
    "right": "Right 45°",
    "slip-left": "Slip left",
    "slip-right": "Slip right",
}


def plotted(form: Form, move: Move) -> Plot:
    return plot(form.fight, move, form.draft.plot, speed_is_set="speed" in form.draft.boxes)


def steer(form: Form, vehicle: Vehicle, move: Move) -> Move:
    orders, course = form.draft.plot, plotted(form, move)
    chips = [Chip("plot", json.dumps([*orders, key]), name) for key, name in _ORDERS.items()]
    chips = chips if vehicle.craft.steering == "free" else []
    form.chips("Tap the map, or steer", [*chips, Chip("plot", json.dumps(orders[:-1]), "Back")])
    left = f"{max(0, course.farthest - course.meters)} m"
    if course.turns_left is not None:
        left += f" and {so_many(course.turns_left, 'turns')}"
    short = " The move ends before the last point." if course.meters > course.covers else ""
    form.note(f"{min(course.meters, course.covers)} m plotted; {left} left.{short}")
    return move._replace(route=course.route)


def on_the_map(form: Form, pieces: Sequence[Piece]) -> None:
    form.section("Heading and place", folded=True)
    form.sheet(pieces, "heading", step=45, unit="degrees")
    form.chips("", [form.button("Take off the map", Place(tuple(each.id for each in pieces)))])


def fill_walk(form: Form, people: Sequence[Character]) -> None:
    walkers = [each for each in people if each.at and not each.aboard]
    start, goal = walkers[0].at, form.draft.spot
    form.sheet(walkers, "moving", "Moving")
    form.verb, form.hint = "Move", "On the map, tap where to go."
    through = bool(form.fight.obstacles) and form.flag("through", "Ignore obstacles")
    if start and goal:
        walk = Walk(tuple(each.id for each in walkers), goal, through)
        meters, way = round(dist(start, goal)), footpaths(form.fight, walk)[0].meters
        round_about = f", and {way} m by the shortest way" if way > meters else ""
        form.note(f"That is {meters} m away{round_about}.")
        form.action = walk
    on_the_map(form, walkers)


def fill_advance(form: Form, people: Sequence[Character]) -> None:
    """With no map. A walk or a run is one tap, and any other distance goes in the box."""
    fight, walkers = form.fight, able(form.fight, (each for each in people if not each.aboard))
    who, ids = walkers[0], tuple(each.id for each in walkers)
    form.verb, form.hint = "Move", "There is nobody to go toward."
    if goals := goals_on_foot(fight, who):
        names = {k: (name_on_the_line(fight, k), f"{meters} m") for k, meters in goals.items()}
        nearest = {"": ("The nearest enemy", f"{next(iter(goals.values()))} m")}
        toward = form.choice("toward", "Toward", nearest | names if len(names) > 1 else nearest)
        walk, run = strides_left(fight, walkers)
        strides = {meters: gait for meters, gait in ((run, "Run"), (walk, "Walk")) if meters}
        for label, way, word in (("Close in", 1, "closer"), ("Back off", -1, "back")):
            chips = [
                form.button(f"{gait} {word}", Advance(ids, way * meters, toward), f"{meters} m")
                for meters, gait in sorted(strides.items())
            ]
            form.chips(label, chips)
        meters = form.number("meters", "Or go, + is closer", walk, (-FARTHEST, FARTHEST), 5, "m")
        form.action = Advance(ids, meters, toward)
    elif foe := foe_of(fight, who):
        ask_range(form, who, foe)
    form.sheet(walkers, "moving", "Moving")
