"""The panels of the Fight screen: an actor's tabs, and those that belong to nobody."""

from collections.abc import Sequence

from sfcore.model.character import Character
from sfcore.model.fight import Piece, Structure
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle

_TABS: dict[type, dict[str, str]] = {
    Character: {
        "attack": "Attack",
        "move": "Move",
        "act": "Act",
        "damage": "Damage",
        "condition": "State",
        "sheet": "Sheet",
    },
    Vehicle: {"move": "Move", "mishap": "Mishap", "condition": "State", "sheet": "Sheet"},
    Squad: {"attack": "Attack", "move": "Move", "sheet": "Sheet"},
    Structure: {"damage": "Damage", "sheet": "Sheet"},
}
# The panels that belong to nobody, with their titles.
PANELS = {
    "add": "Add",
    "turn": "The turn",
    "in-the-way": "Something is in the way",
    "dice": "Roll any dice",
    "fight": "This fight",
    "notes": "Notes and cues",
    "forecast": "Forecast",
    "place": "Put on the map",
    "paint": "Draw the ground",
    "maps": "Choose a map",
    "players": "Players' view",
    "fog": "Fog",
    "picture": "Your own map",
    "party": "This party",
    "encounter": "Encounter",
    "new-encounter": "New encounter",
    "evening": "Will they survive?",
}
# What makes no sense where nobody is fighting.
_NOT_ON = {"party": {"attack", "move"}, "encounter": {"attack", "move", "act", "mishap"}}


def tabs_for(actors: Sequence[Piece], role: str) -> dict[str, str]:
    """With their titles, on a desk that is a fight, an encounter or a party."""
    tabs = _TABS[type(actors[0])] if actors else {}
    if unwanted := _NOT_ON.get(role):
        tabs = {"sheet": tabs["sheet"]} | tabs if tabs else {}
        return {key: label for key, label in tabs.items() if key not in unwanted}
    if all(isinstance(a, Character) and a.aboard for a in actors):
        return {key: label for key, label in tabs.items() if key != "move"}
    return tabs
