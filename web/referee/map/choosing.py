"""Choosing one of the maps that ship, each with a small picture of it."""

from functools import cache

from markupsafe import Markup

from referee.map import obstacles
from referee.ui.form import Control, Form
from referee.ui.html import render
from sfcore.model.actions import Erase, UseMap
from sfcore.play.choices.maps import maps_on_offer


@cache
def _preview(name: str) -> tuple[str, Markup]:
    """Its view box, and its shapes."""
    unnamed = [each._replace(name="") for each in maps_on_offer()[name].obstacles.values()]
    (west, south), (east, north) = obstacles.extent(unnamed)
    edge = (east - west) / 25
    box = west - edge, south - edge, east - west + 2 * edge, north - south + 2 * edge
    return " ".join(f"{each:.0f}" for each in box), obstacles.shapes(unnamed)


def fill_maps(form: Form) -> None:
    maps = [
        (form.button(each.title, UseMap(name)), each.about, *_preview(name))
        for name, each in maps_on_offer().items()
    ]
    form.add(Control("part", "", text=render("map/maps.html", maps=maps)))
    if drawn := tuple(form.fight.obstacles):
        form.chips("", [form.button("Clear the ground", Erase(drawn))])
    form.note("A map replaces what is drawn, and moves each side to its start. Undo takes it back.")
    form.hint = "Tap a map."
