"""The panels that work with taps on the map."""

from collections.abc import Callable
from functools import partial

from referee.fight.state import FightDesk
from referee.map.bringing import fill_question, fill_scale
from referee.map.choosing import fill_maps
from referee.map.drawing import fill_drawing
from referee.map.fog_form import fill_fog
from referee.map.picture import players_see, showing
from referee.ui.form import Control, Form
from referee.ui.html import render
from sfcore.files.universal_vtt import LARGEST_FILE
from sfcore.model.actions import Edit
from sfcore.model.players_side import players_side


def map_panel(desk: FightDesk) -> Callable[[Form], None] | None:
    """What fills the open panel, if it is one of the map's."""
    fills: dict[str, Callable[[Form], None]] = {
        "place": fill_place,
        "paint": fill_drawing,
        "maps": fill_maps,
        "players": fill_players,
        "picture": partial(fill_picture, desk=desk),
        "fog": fill_fog,
    }
    return fills.get(desk.panel)


def fill_place(form: Form) -> None:
    form.hint = "Tap the place on the map."
    form.note("Once it is there, drag it to move it.")


def fill_players(form: Form) -> None:
    own = players_side(form.fight)
    sides = [side for side in form.fight.sides if side]
    buttons = (form.button(side, Edit((), {"players": side})) for side in sides)
    form.chips("The players' side", [each._replace(on=each.label == own) for each in buttons])
    form.note("They see their own side's figures. Anyone else's health is a word.")
    form.add(Control("part", "", text=render("map/show_players.html")))
    form.hint = "Hide anyone from their sheet."


def fill_picture(form: Form, desk: FightDesk) -> None:
    if desk.map_file:
        fill_question(form, desk.map_file)
        return
    fight, picture = form.fight, desk.picture
    form.hint = f"A picture, or a Universal VTT map, of up to {LARGEST_FILE // 1_000_000} MB."
    if picture:
        fill_scale(form)
    form.add(Control("part", "", text=render("map/picture.html", has_one=bool(picture))))
    if picture:
        form.sheet([fight], "picture_width", "Width", 10, "m")
        form.sheet([fight], "picture_east", "East", 5, "m")
        form.sheet([fight], "picture_north", "North", 5, "m")
        if fight.obstacles:
            form.note("These three leave the walls where they are. To scale both, tap two points.")
        seen = players_see(fight, picture)
        switch = form.button("Players see the picture", showing(picture, shared=not seen))
        form.chips("", [switch._replace(on=seen)])
