"""A button that scrolls to a part names one that its tap puts on the page."""

import pytest

from tests.referee.fight.test_fight_screen import STREET
from tests.support.table_top import TableTop


def asked(button):
    """As the page reads it: from the button, or the nearest element around it."""
    node = button
    while node:
        if wanted := node.attrs.get("data-shows") or node.attrs.get("data-reveals"):
            return wanted
        node = node.parent
    return None


def at(screen, *taps):
    top = TableTop().open_scenario(STREET)
    if screen == "party":
        top.send("party-of-side", value=top.fight.sides[0]).send("party-end-fight")
    return top.go(screen).tap(*taps)


@pytest.mark.parametrize(
    ("way", "command", "part"),
    [
        (("fight",), "panel", "panel"),
        (("fight",), "next-orders", "orders"),
        (("fight", "Ann", "Sheet"), "set", "card-editor"),
        (("map", "Maps"), "press", "board"),
        (("party",), "tap", "panel"),
    ],
)
def test_the_part_is_there_after_the_tap(way, command, part):
    top = at(*way)
    buttons = (each for each in top.page.walk() if each.attrs.get("data-do") == command)
    button = next(filter(asked, buttons))
    top.send(command, button.attrs.get("data-key", ""), button.attrs.get("value", ""))
    assert asked(button) == part
    assert top.node(part) is not None
