"""The Party screen, and the first screen that a newcomer sees."""

from typing import NamedTuple

from markupsafe import Markup

from referee.app import App
from referee.card.view import card
from referee.fight.roster import row
from referee.fight.state import FightDesk
from referee.fight.view import panel, play
from referee.party.forecast import evening_panel
from referee.party.form import CARDS
from referee.party.moves import fight_of
from referee.ui.controls import controls
from referee.ui.html import render
from sfcore.evening.carrying import members_of
from sfcore.evening.encounters import left_behind
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.vehicle import Vehicle
from sfcore.wording.evening import line_up


class Listed(NamedTuple):
    """An encounter in the list. One that cannot be read has no `line_up`."""

    id: str
    title: str
    line_up: str
    played: bool


def _listed(app: App, desk: FightDesk) -> list[Listed]:
    evening, rows = desk.fight.evening, []
    for ident in evening.encounters:
        encounter = app.state.find(ident)
        words = line_up(encounter.fight) if encounter else ""
        rows.append(Listed(ident, app.title_of(ident), words, ident in evening.played))
    return rows


def _row(desk: FightDesk, home: Fight, member: Piece) -> Markup:
    """With the name of whoever plays them, or the rows of those aboard."""
    role = "actor" if desk.draft.actor == member.id else ""
    player = member.player if isinstance(member, Character) else ""
    aboard = home.occupants(member) if isinstance(member, Vehicle) else ()
    return render(
        "party/member.html",
        player=player,
        row=row(home, member, role, tappable=not desk.fight.evening.away),
        aboard=[_row(desk, home, each) for each in aboard],
    )


def _cards(app: App, desk: FightDesk, home: Fight) -> Markup:
    """While the party is away, its cards are only to be read."""
    form = None if desk.fight.evening.away else app.form
    members, dealt = members_of(home), app.dealer.dealt
    return render(
        "party/cards.html",
        title=home.title,
        cards=[card(home, [each], form) if n < dealt else "" for n, each in enumerate(members)],
        can_undo=bool(desk.log.cursor),
    )


def _panel(app: App, desk: FightDesk) -> Markup:
    if desk.panel == "evening":
        return panel(app, desk, evening_panel(app, desk))
    return panel(app, desk) if desk.panel else controls(app.form, app.state.unfolded)


def welcome(_app: App) -> Markup:
    return render("party/welcome.html")


def party(app: App) -> Markup:
    desk = app.state.party
    if desk is None:
        return render("party/none.html", parties=app.store.titles("party"))
    home = app.state.party_now or desk.fight
    if app.state.place == CARDS:
        return _cards(app, desk, home)
    encounters, away = _listed(app, desk), desk.fight.evening.away
    fight = fight_of(app.state)
    return render(
        "party/screen.html",
        title=desk.fight.title,
        open=desk.panel,
        can_undo=bool(desk.log.cursor or desk.roll),
        can_redo=desk.log.cursor < len(desk.log) and not desk.roll,
        away=away and app.title_of(away),
        fight=fight and fight.fight,
        left_behind=left_behind(desk.fight, fight.fight) if fight else (),
        members=[_row(desk, home, each) for each in members_of(home) if not each.aboard],
        panel=_panel(app, desk),
        encounters=encounters,
        chosen=desk.draft.in_hand,
        next=next((each for each in encounters if each.line_up and not each.played), None),
        **play(app, desk),
    )
