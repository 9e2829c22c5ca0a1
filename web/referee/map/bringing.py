"""Bringing a map from a Universal VTT file, and scaling a picture by two points."""

from dataclasses import replace
from math import dist

from referee.action.state import new_id
from referee.app import App, Command, on_fight
from referee.fight.state import FightDesk, MapFile
from referee.map.picture import is_picture, kept_back
from referee.ui.draft import Draft
from referee.ui.form import Chip, Form
from sfcore.errors import BadInputError, within
from sfcore.model.actions import Draw, Edit, Place
from sfcore.model.character import Character
from sfcore.model.events import Event
from sfcore.model.fields import listed, so_many
from sfcore.model.fight import Fight
from sfcore.model.place import Point, between
from sfcore.model.vehicle import Vehicle
from sfcore.play.resolve import resolve

PANEL = "picture"
_SQUARES = {5: "A city map", 2: "A deck plan"}
_SQUARE_LIMITS = 1, 100
_LONGEST_SPAN = 100_000


def offer(app: App, file: MapFile) -> None:
    if file.picture and not is_picture(file.picture):
        raise BadInputError("its picture is damaged")
    if app.state.open_fight is None or app.state.open_fight.fight.ended:
        app.begin(app.default_rules)
    assert app.state.open_fight is not None
    desk = app.state.open_fight.drafting(Draft(panel=PANEL))
    app.put(replace(desk, map_file=file))
    app.show("map")


def fill_question(form: Form, file: MapFile) -> None:
    usual = [
        Chip("", str(meters), f"{meters} m", None, what, "map-file-square")
        for meters, what in _SQUARES.items()
    ]
    form.chips("A square is", usual)
    plan = file.plan
    things = [so_many(n, f"{k}s") for k in ("wall", "door", "window") if (n := plan.count(k))]
    size = "{:g} by {:g} squares".format(*plan.size)
    form.note(f"{file.name} is {size}, with {listed(things) if things else 'no walls'}.")
    if form.fight.obstacles:
        form.note(f"It takes the place of the ground in {form.fight.title}.")
    other = form.number("square", "Another size", 10, _SQUARE_LIMITS, unit="m")
    form.chips("", [Chip("", str(other), f"Use {other} m", command="map-file-square")])
    form.chips("", [Chip("", "", "Cancel", command="map-file-cancel")])
    form.hint = "How many meters is a square?"


def _changed(desk: FightDesk, fight: Fight, said: str, *actions: Draw | Edit | Place) -> FightDesk:
    """They make one entry of the log, so that one Undo takes them all back."""
    for action in actions:
        fight = resolve(fight, action).fight
    event = Event("fight-edited", "", {"changes": said})
    return desk.drafting(Draft(panel=PANEL)).logging(fight, event)


def _placing(width: float, middle: Point) -> dict[str, int]:
    east, north = map(round, middle)
    return {"picture_width": round(width), "picture_east": east, "picture_north": north}


def take(desk: FightDesk, meters: str) -> FightDesk:
    if desk.map_file is None:
        return desk
    (name, plan, picture), square = desk.map_file, within(int(meters), *_SQUARE_LIMITS, "square")
    walls = plan.obstacles(square)
    fog = desk.fight.fog or (bool(walls) and desk.first_map_brings_fog)
    after = _changed(
        desk,
        desk.fight._replace(map_id=new_id(), fog=fog),
        f"The map is {name[:60]}, at {square} m a square",
        Draw(walls, afresh=True),
        Edit((), _placing(plan.width(square), plan.middle(square)) | {"grid": square}),
    )
    after = after.with_picture_of_its_map(desk)
    return replace(after, picture=kept_back(picture, new_id()), map_file=None, draft=Draft())


# Scaling.


def marked(desk: FightDesk, at: Point) -> FightDesk:
    """A third tap starts again."""
    points = desk.draft.points
    if not desk.picture or desk.map_file or at in points:
        return desk
    plot = (*points, at) if len(points) == 1 else (at,)
    return desk.drafting(replace(desk.draft.without("span"), plot=plot))


def fill_scale(form: Form) -> None:
    points = form.draft.points
    if len(points) < 2:
        form.hint = "Now tap the other." if points else "To scale it, tap two points on it."
        return
    now = dist(*points)
    span = form.number("span", "The two points are", max(1, round(now)), (1, _LONGEST_SPAN), 1, "m")
    too = form.fight.obstacles and form.flag("walls", "Walls too", usual=bool(form.fight.map_id))
    form.chips("", [Chip("walls" if too else "", str(span), "Scale it", command="picture-scale")])
    form.hint = f"They are {now:.1f} m apart now. Give the true distance."


def scale(app: App, walls_too: str, span: str) -> None:
    """The first point stays where it is, as near as whole meters allow."""
    desk = app.state.open_fight
    if desk is None or len(points := desk.draft.points) < 2 or app.form.to_mend:
        return
    fight = desk.fight
    width = max(1, round(fight.picture_width * int(span) / dist(*points)))
    old, factor = (fight.picture_east, fight.picture_north), width / fight.picture_width
    east, north = map(round, between(points[0], old, factor))

    def moved(x: float, y: float) -> Point:
        return round(east + (x - old[0]) * factor, 3), round(north + (y - old[1]) * factor, 3)

    standing = fight.obstacles.values() if walls_too else ()
    scaled = (each._replace(points=tuple(moved(*p) for p in each.points)) for each in standing)
    edit = Edit((), _placing(width, (east, north)))
    # Everyone stays in the room that they were in. A squad keeps to its square.
    pieces = (p for p in fight.pieces() if walls_too and isinstance(p, Character | Vehicle))
    places = [Place((p.id,), moved(*p.at)) for p in pieces if p.at and not p.aboard]
    said = f"The picture is {width:,} m wide"
    app.put(_changed(desk, fight, said, edit, Draw(tuple(scaled)), *places))


COMMANDS: dict[str, Command] = {
    "map-file-square": on_fight(take),
    "map-file-cancel": on_fight(lambda desk, _: replace(desk, map_file=None)),
    "picture-scale": scale,
}
