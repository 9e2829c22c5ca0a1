"""Doing, changing and passing what is up next."""

from collections.abc import Callable, Sequence

from referee.app import App, Command, in_fight, on_fight
from referee.fight.forms.orders import ORDERS
from referee.fight.state import FightDesk
from referee.ui.draft import Draft
from referee.up_next.drafts import opened
from sfcore.play.agenda import doing, passing
from sfcore.play.pursuits import pursuits
from sfcore.play.up_next import Line


def lead(app: App, desk: FightDesk, _value: str) -> None:
    if (listed := app.up_next.listed) and app.up_next.in_use:
        app.put(desk.start(listed.agenda.lead))


def on_lines(change: Callable[[FightDesk, Sequence[Line]], FightDesk]) -> Command:
    def command(app: App, desk: FightDesk, key: str) -> None:
        if lines := app.up_next.lines(key):
            app.put(change(desk, lines))

    return in_fight(command)


def pass_over(desk: FightDesk, lines: Sequence[Line]) -> FightDesk:
    action = passing(desk.fight, lines)
    return desk.start(action) if action else desk


def get_away(desk: FightDesk, side: str) -> FightDesk:
    fight = desk.fight
    theirs = (each for each in pursuits(fight) if fight.side_of(each.quarry.id) == side)
    pursuit = next(theirs, None)
    return desk.start(pursuit.getaway) if pursuit else desk


def open_orders(desk: FightDesk, name: str) -> FightDesk:
    """A second tap shuts them."""
    return desk.drafting(Draft(boxes={} if desk.draft.text(ORDERS) == name else {ORDERS: name}))


COMMANDS: dict[str, Command] = {
    "next-lead": in_fight(lead),
    "next-do": on_lines(lambda desk, lines: desk.start(doing(desk.fight, lines))),
    "next-change": on_lines(opened),
    "next-pass": on_lines(pass_over),
    "next-getaway": on_fight(get_away),
    "next-orders": on_fight(open_orders),
}
