"""The screens that send something, show the players' cards, and preview what has come."""

from functools import partial
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from referee.app import App
from referee.card.view import card
from referee.party.moves import fight_of
from referee.sharing.accepting import has_chosen_rules, other_rules
from referee.sharing.sending import EVENING, PARTY, link_to, to_send
from referee.sharing.state import Copy, Match, when
from referee.ui.html import memo, render
from sfcore.errors import BadInputError
from sfcore.evening.carrying import members_of
from sfcore.evening.party import as_they_stand
from sfcore.files.links import LONGEST_SCANNED
from sfcore.files.player_cards import dump_card, for_player
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight, Member
from sfcore.model.switches import SYSTEMS
from sfcore.wording.evening import line_up

_CARDS = "cards"
_MINUTE = 60


class Handout(NamedTuple):
    """A member's card, and the link that holds it."""

    id: str
    name: str
    html: Markup
    link: str


def sending(app: App) -> Markup:
    what, _, whose = app.state.place.partition("/")
    if what == _CARDS and app.state.party:
        return _cards(app, app.state.party.fight, whose)
    copies, address = to_send(app, what), app.device.address
    sent = [(desk.id, desk.fight, updated) for desk, updated in copies]
    return render(
        "sharing/send.html",
        what=what,
        choices={PARTY: "The party", EVENING: "The whole evening"},
        desks=[(desk.fight, line_up(desk.fight)) for desk, _ in copies],
        pictured=[desk.fight.title for desk, _ in copies if desk.picture],
        link=memo.get("link", (address, sent), partial(_link, address, copies)),
        longest_scanned=LONGEST_SCANNED,
    )


def _link(address: str, copies: list[Copy]) -> str:
    """Empty if it is too large."""
    try:
        return link_to(address, copies)
    except BadInputError:
        return ""


def _cards(app: App, party: Fight, whose: str) -> Markup:
    fight = fight_of(app.state)
    home = as_they_stand(party, fight.fight) if fight else party
    members, made = members_of(home), app.host.now() // _MINUTE * _MINUTE
    chosen = [each for each in members if each.id == unquote(whose)]
    make = partial(_handout, app.device.address, home, made)
    return render(
        "sharing/cards.html",
        title=home.title,
        members=members,
        chosen=chosen[0].id if chosen else "",
        handouts=[
            memo.get(("handout", each.id), (home, made), partial(make, each))
            for each in chosen or members
        ],
        made=when(made),
        longest_scanned=LONGEST_SCANNED,
    )


def _handout(address: str, home: Fight, made: float, member: Member) -> Handout:
    link = f"{address}card.html#{dump_card(home, member, made)}"
    return Handout(member.id, member.name, card(home, [for_player(member)]), link)


def _age(match: Match) -> str:
    if match.mine is None or match.standing == "same":
        return ""
    theirs, mine = match.theirs.updated, match.mine.updated
    if int(theirs) == int(mine):
        return f"Both were last changed {when(mine)}."
    age = "newer" if theirs > mine else "older"
    if when(theirs) == when(mine):
        return f"This copy is {age}, by less than a minute."
    return f"This copy is {age}: it was changed {when(theirs)}, and the one here {when(mine)}."


def _switches(fight: Fight) -> str:
    system, number = SYSTEMS[fight.system], len(fight.options)
    return f"{system} with {so_many(number, 'optional rules')}" if number else system


def arriving(app: App) -> Markup:
    arrival, party = app.state.arrival, app.state.party
    matches = arrival.matches if arrival else ()
    first = matches[0] if matches else None
    lone = first is not None and first.theirs.desk.fight.evening.role == "encounter"
    owner = first.mine.desk.fight.evening.party if lone and first and first.mine else ""
    other = other_rules(app, arrival) if arrival else None
    return render(
        "sharing/open.html",
        their_rules=_switches(other) if other else "",
        my_rules=_switches(app.default_rules) if has_chosen_rules(app) else "",
        arrival=arrival,
        reading=bool(app.state.place),
        rows=[(each, line_up(each.theirs.desk.fight), _age(each)) for each in matches],
        standings={each.standing for each in matches},
        older=any(
            m.differences and m.mine and int(m.theirs.updated) < int(m.mine.updated)
            for m in matches
        ),
        joins=(party.fight.title if party else "a new party") if lone else "",
        elsewhere=app.title_of(owner) if owner not in {"", app.state.party_id} else "",
    )
