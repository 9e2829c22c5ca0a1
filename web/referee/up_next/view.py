"""Up next: the one tap that carries the turn on, and the plan that it follows, line by line."""

import json
from collections.abc import Iterator, Sequence
from functools import partial

from markupsafe import Markup

from referee.app import App
from referee.fight.cues import briefing
from referee.fight.forms.orders import ORDERS, SIDE, commanded, under_orders
from referee.fight.state import GROUP, FightDesk
from referee.ui.controls import controls
from referee.ui.html import memo, render
from referee.up_next.state import Listed, Lot, lot_of, lots_of
from sfcore.model.actions import Initiative
from sfcore.model.fight import Fight
from sfcore.play.agenda import cue_of, passing
from sfcore.play.choices.ranges import (
    QUICK_RANGES,
    first_unknown,
    unknown_between,
)
from sfcore.play.pursuits import pursuits
from sfcore.play.up_next import Line
from sfcore.wording.agenda import chances, lead_words, lines_words, shared_orders
from sfcore.wording.chases import pursuit_words
from sfcore.wording.ranges import how_far

# Past so many lines the rest wait for a tap, under this name among the desk's folds.
_MOST_LINES = 8
_THE_REST = "next/rest"


def up_next(app: App) -> Markup:
    """An encounter that is being prepared has only its orders here."""
    desk = app.state.open_fight
    if desk is None:
        return Markup("")
    preparing = desk.fight.evening.role == "encounter"
    editing = "" if desk.panel else desk.draft.text(ORDERS)
    editor = controls(app.form, ()) if editing else Markup("")
    body = Markup("")
    if listed := app.up_next.listed:
        make = partial(_listed, desk, listed, editing, editor)
        body = memo.get("up-next", (listed, desk.flipped, editing, editor), make)
    elif preparing and not desk.panel:
        body = _preparing(desk.fight.with_waiting(), editing, editor)
    # Beside the map, a prompt needs the room.
    behind = bool(desk.panel or (desk.roll and app.state.screen == "map"))
    return render("up_next/card.html", body=body, preparing=preparing, behind=behind)


def _listed(desk: FightDesk, listed: Listed, editing: str, editor: Markup) -> Markup:
    _, fight, agenda = listed
    whole, every = fight.with_waiting(), [*agenda.lines, *agenda.later]
    now = list(_rows(whole, agenda.lines, desk.flipped, live=True))
    rows = [*now, *_rows(whole, agenda.later, desk.flipped, live=False)]
    shown = rows if _THE_REST in desk.flipped else rows[:_MOST_LINES]
    under = next((row for row in shown if editing and row["orders_key"] == editing), None)
    lines = []
    for number, row in enumerate(shown):
        view = row | {"editing": row is under, "then": number == len(now)}
        make = partial(render, "up_next/line.html", **view)
        lines.append(memo.get(("line", row["key"]), view, make))
        if row is under:
            lines.append(render("up_next/orders.html", editor=editor))
    sides = [SIDE + each for each in whole.sides if each]
    return render(
        "up_next/list.html",
        lead=lead_words(fight, agenda),
        waits_for=agenda.waits_for,
        rolls=isinstance(agenda.lead, Initiative),
        stuck=agenda.lacks_a_range,
        decided=listed.decided,
        chases=[(fight.side_of(p.quarry.id), *pursuit_words(fight, p)) for p in pursuits(fight)],
        asking=_asking(whole, fight, every),
        ranges=QUICK_RANGES,
        briefing=briefing(fight),
        lines=Markup("").join(lines),
        rest=len(rows) - _MOST_LINES if len(rows) > _MOST_LINES else 0,
        rest_key=_THE_REST,
        all_shown=shown is rows,
        orders=_orders(whole, sides, editing, "" if under else editor),
    )


def _asking(whole: Fight, fight: Fight, lines: Sequence[Line]) -> tuple[str, str] | None:
    """The key of a range that nobody has given, and the question."""
    lacking = ((whole.piece(e.who), whole.piece(e.no_range_to)) for e in lines if e.no_range_to)
    pair = next(lacking, None)
    unknown = unknown_between(whole, *pair) if pair else first_unknown(fight)
    return unknown and (json.dumps(unknown), how_far(whole, *unknown))


def _rows(
    fight: Fight, lines: Sequence[Line], flipped: frozenset[str], *, live: bool
) -> Iterator[dict[str, object]]:
    for lot in lots_of(fight, lines):
        unfolded = lot.key in flipped
        yield _row(fight, lot, live=live) | {"unfolded": unfolded, "member": False}
        for line in lot.lines if lot.group and unfolded else ():
            yield _row(fight, lot_of(line), live=live) | {"unfolded": False, "member": True}


def _row(fight: Fight, lot: Lot, *, live: bool) -> dict[str, object]:
    first = lot.lines[0]
    members = commanded(fight, (fight.piece(each.who) for each in lot.lines))
    is_cue, whose = bool(cue_of(first)), GROUP + lot.group if lot.group else first.who
    return {
        "key": lot.key,
        "name": "Cue" if is_cue else lot.group or fight.piece(first.who).name,
        "number": len(lot.lines),
        "words": lines_words(fight, lot.lines),
        "chance": chances(lot.lines),
        "orders": shared_orders(fight, members),
        "orders_key": whose if members and not is_cue else "",
        "live": live,
        "ready": all(each.actions for each in lot.lines),
        "opens": not is_cue,
        "passes": passing(fight, lot.lines) is not None,
    }


def _orders(fight: Fight, names: Sequence[str], editing: str, editor: str) -> Markup:
    """A chip for each of these names that opens their orders, with the open ones beneath."""
    chips = [
        (name, _called(fight, name), shared_orders(fight, members))
        for name in names
        if (members := under_orders(fight, name))
    ]
    return render("up_next/order_chips.html", chips=chips, editing=editing, editor=editor)


def _called(fight: Fight, name: str) -> str:
    if name.startswith(SIDE):
        return f"All of {name.removeprefix(SIDE)}"
    return name.removeprefix(GROUP) if name.startswith(GROUP) else fight.piece(name).name


def _preparing(fight: Fight, editing: str, editor: Markup) -> Markup:
    names = []
    for side in fight.sides:
        own = under_orders(fight, SIDE + side)
        lots = [*dict.fromkeys(GROUP + each.group if each.group else each.id for each in own)]
        names += [SIDE + side, *lots] if side and lots[1:] else lots
    return _orders(fight, names, editing, editor)
