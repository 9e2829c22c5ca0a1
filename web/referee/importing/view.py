"""The screen that shows what pasted stat blocks or a spreadsheet are read as, a card for each."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from referee.app import App
from referee.card.view import card
from referee.fight.forms.add import sides_on_offer
from referee.ui.html import memo, render
from sfcore.files.roster.corrections import holding
from sfcore.files.roster.follow_ups import start_of
from sfcore.files.roster.reading import Reading
from sfcore.files.roster.record import Doubt, Found, Opening
from sfcore.rules.referee.recruits import LARGEST_GROUP


def _marks(doubts: Sequence[Doubt]) -> dict[str, str]:
    """A field is marked once, and each doubt about it is still said."""
    marks: dict[str, str] = {}
    for place, (field, text, grave) in enumerate(doubts):
        if grave:
            marks[f"{field} {place}" if field in marks else field] = text
    return marks


def _card(app: App, reading: Reading, as_read: Found, found: Found) -> Markup:
    piece, doubts = found.piece, reading.doubts(found)
    view = {
        "id": piece.id,
        "name": piece.name,
        "number": found.number,
        "card": card(app.form.fight, [piece], app.form, doubts=_marks(doubts))
        if found.number
        else "",
        "remarks": [each.text for each in doubts if not each.grave],
        "corrected": bool(holding(as_read, app.state.intake.corrections)),
    }
    make = partial(render, "importing/found.html", most=LARGEST_GROUP, **view)
    return memo.get(("found", piece.id), view, make)


def _is_doubtful(reading: Reading, found: Found) -> bool:
    return found.number > 0 and any(each.grave for each in reading.doubts(found))


def _preview(app: App, as_read: Reading, reading: Reading) -> dict[str, object]:
    shown = app.state.intake.shown
    pairs = list(zip(as_read.found, reading.found, strict=True))
    if len(pairs) > shown:
        # What needs a look comes first. That goes by the text, so no card moves as it is corrected.
        pairs.sort(key=lambda pair: not _is_doubtful(as_read, pair[0]))
    scene = app.state.intake.scene(app.joining)
    taken = Opening(**scene)
    return {
        "scene": scene,
        "start": start_of(reading, app.joining),
        "cards": [_card(app, reading, *pair) for pair in pairs[:shown]],
        "strays": [each for each in reading.misses[:shown] if each.opening != taken],
        "more": max(len(pairs), len(reading.misses)) - shown,
        "number": sum(each.number for each in reading.found),
        "doubtful": sum(_is_doubtful(reading, each) for each in reading.found),
    }


def intake_screen(app: App) -> Markup:
    intake, fight = app.state.intake, app.joining
    as_read, reading = intake.reading(fight), intake.corrected(fight)
    preview = {"cards": (), "number": 0, "refusal": reading}
    if isinstance(as_read, Reading) and isinstance(reading, Reading):
        preview = _preview(app, as_read, reading) | {"refusal": ""}
    side, sides = intake.side_in(fight), sides_on_offer(fight)
    return render(
        "importing/screen.html",
        intake=intake,
        own_sides=intake.lists_sides(fight),
        side=side,
        sides=dict.fromkeys((*sides, side) if side and not intake.new_side else sides),
        fight=fight.title,
        role=fight.evening.role,
        hiding=app.hiding,
        **preview,
    )
