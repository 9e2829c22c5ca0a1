"""Drawing the ground: the tools, what a finger does with each, and what is shown meanwhile."""

import json
from collections.abc import Iterable
from dataclasses import replace

from markupsafe import Markup

from referee.fight.forms.squad import GROUND_NAMES
from referee.fight.state import FightDesk
from referee.map.obstacles import path_through
from referee.ui.draft import Choice, Draft, Number
from referee.ui.form import Chip, Control, Form, stepper
from sfcore.analysis.map import sketching
from sfcore.analysis.map.strokes import Stroke
from sfcore.model.actions import Draw, Edit, OpenDoor
from sfcore.model.fight import Fight
from sfcore.model.obstacles import MATERIALS, OBSTACLE, TALLEST, Obstacle, height_of
from sfcore.model.place import Point

PANEL = "paint"
_GRIDS = (5, 2)
_HINTS = {
    "select": "Tap anything, then drag it or its corners. Shift and an arrow key move it too.",
    "building": "Drag across it, or trace round it.",
    "outline": "Paint over it, or trace round it.",
    "line": "Trace it, or tap its corners.",
    "opening": "Tap a wall, or drag along it.",
    "squares": "Tap squares, or drag over them.",
}


def tools(fight: Fight, draft: Draft) -> Choice:
    names = {"select": "Select"} | {k.id: k.name for k in fight.rulebook.obstacles.values()}
    if fight.is_on("house.squad"):
        names["squares"] = "Squares"
    return draft.choice("tool", "", names, "squares" if fight.squads else "building")


def manner(fight: Fight, draft: Draft) -> str:
    """How the tool in hand follows a finger: one of the keys of `_HINTS`."""
    tool = tools(fight, draft).value
    if tool in _HINTS:
        return tool
    kind = fight.rulebook.obstacles[tool]
    return "opening" if kind.opening else "outline" if kind.outline else "line"


def _corners(fight: Fight, draft: Draft) -> list[Point]:
    """Those that have been tapped so far, for a tool that takes them."""
    taken = manner(fight, draft) in {"building", "outline", "line"}
    return draft.points if taken else []


def fill_drawing(form: Form) -> None:
    fight, draft = form.fight, form.draft
    form.show(tool := tools(fight, draft))
    grids = ((form.button(f"{m} m grid", Edit((), {"grid": m})), m) for m in _GRIDS)
    form.section("")
    form.chips("", [chip._replace(on=meters == fight.grid) for chip, meters in grids])
    form.note(f"{_HINTS[manner(fight, draft)]} Two fingers move the map.")
    form.hint = "Draw on the map."
    if tool.value == "squares":
        form.choice("ground", "Ground", GROUND_NAMES, "soft")
        form.flag("broad", "Nine squares at a time")
    elif corners := _corners(fight, draft):
        form.action, form.verb = sketching.by_corners(fight, tool.value, corners), "Draw it"
        form.hint = "Tap the next corner."
        form.chips("", [Chip("plot", json.dumps(corners[:-1]), "Take back a corner")])
    elif chosen := fight.obstacles.get(draft.in_hand):
        _fill_obstacle(form, chosen)


def _fill_obstacle(form: Form, chosen: Obstacle) -> None:
    kind, refused = form.book.obstacles[chosen.kind], form.draft.refused
    name, height, strength = (f"sheet/{e}/{chosen.id}" for e in ("name", "height", "strength"))
    form.section(kind.name)
    buttons = [form.button("Delete it", sketching.erasing(form.fight, chosen))]
    if kind.opening and kind.stops_people:
        toggle = form.button("Open", OpenDoor(chosen.id, shut=chosen.open))
        buttons.append(toggle._replace(on=chosen.open))
    form.chips("", buttons)
    typed, error = refused.get(name) or (chosen.name, "")
    form.add(Control("text", "Name", name, text=typed, error=error))
    tall = Number(height, "Height", 0, (1, TALLEST), 1, "m", refused.get(height))
    form.add(stepper(tall, height_of(form.book, chosen)))
    if kind.gives_cover:
        made_of = chosen.material or ("hard" if kind.hard else "soft")
        names = {each: each.capitalize() for each in MATERIALS if each}
        form.show(Choice(f"sheet/material/{chosen.id}", "Material", names, made_of))
    if kind.stops_vehicles:
        spec, why = OBSTACLE["strength"], refused.get(strength)
        form.show(Number(strength, spec.label, chosen.strength, (spec.low, spec.high), 25, "", why))
        if not chosen.strength:
            form.note("With no structural points it cannot be breached.")


def tapped(desk: FightDesk, at: Point, reach: float) -> FightDesk:
    fight, draft = desk.fight, desk.draft
    match manner(fight, draft):
        case "select":
            found = sketching.picked(fight, at, reach)
            return _holding(desk, found.id if found else "")
        case "opening" | "squares":
            return stroked(desk, "", Stroke((at,), reach))
    corner = sketching.corner_at(fight, tools(fight, draft).value, at, reach)
    return desk.drafting(replace(draft, plot=(*draft.plot, corner), in_hand="", refused={}))


def stroked(desk: FightDesk, grip: str, stroke: Stroke) -> FightDesk:
    """`grip` is what the finger held of the selected obstacle: a `corner`, or the `whole`."""
    fight, draft = desk.fight, desk.draft
    tool = tools(fight, draft).value
    if tool == "squares":
        ground = draft.text("ground", "soft")
        return desk.start(sketching.painting(fight, stroke, ground, broad=draft.is_on("broad")))
    if tool != "select":
        drawing = sketching.traced(fight, tool, stroke)
        after = desk.start(drawing)
        return _holding(after, drawing.obstacles[0].id or [*after.fight.obstacles][-1])
    if chosen := fight.obstacles.get(draft.in_hand):
        change = sketching.reshaped if grip == "corner" else sketching.moved
        return _changed(desk, change(fight, chosen, stroke))
    return desk


def nudged(desk: FightDesk, east: float, north: float) -> FightDesk:
    """The selected obstacle, moved by so many squares of the grid."""
    fight = desk.fight
    if (chosen := fight.obstacles.get(desk.draft.in_hand)) is None:
        return desk
    stroke = Stroke(((0, 0), (east * fight.grid, north * fight.grid)), 0)
    return _changed(desk, sketching.moved(fight, chosen, stroke))


def _changed(desk: FightDesk, drawing: Draw) -> FightDesk:
    """A drag that ends where it began is nothing to undo."""
    same = all(each == desk.fight.obstacles[each.id] for each in drawing.obstacles[:1])
    return desk if same else desk.start(drawing)


def _holding(desk: FightDesk, ident: str) -> FightDesk:
    return desk.drafting(replace(desk.draft, in_hand=ident, plot=(), refused={}))


def overlay(fight: Fight, draft: Draft) -> Markup:
    """The corners tapped so far, or else the selected obstacle, with its grips for Select."""
    if corners := _corners(fight, draft):
        drawing = sketching.by_corners(fight, tools(fight, draft).value, corners)
        outline = _outlined(fight, drawing.obstacles[0], "") if drawing else Markup("")
        return outline + _dots(corners)
    chosen = fight.obstacles.get(draft.in_hand)
    if chosen is None:
        return Markup("")
    if manner(fight, draft) != "select":
        return _outlined(fight, chosen, "")
    grip = "grip box" if sketching.is_box(fight, chosen) else "grip"
    return _outlined(fight, chosen, grip) + _dots(chosen.points)


def _outlined(fight: Fight, obstacle: Obstacle, grip: str) -> Markup:
    tag = "polygon" if fight.rulebook.obstacles[obstacle.kind].outline else "polyline"
    points = " ".join(f"{x},{y}" for x, y in obstacle.points)
    shape = Markup('<{} class="{}" points="{}"/>')
    return Markup("").join(shape.format(tag, style, points) for style in ("chosen", grip) if style)


def _dots(points: Iterable[Point]) -> Markup:
    dots = "".join(f"{path_through([each])}h0" for each in points)
    return Markup('<path class="corners" d="{0}"/><path class="corners within" d="{0}"/>').format(
        dots
    )
