"""Storing what has come, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.action.log import Log
from referee.action.state import new_id
from referee.app import App
from referee.fight.state import FightDesk
from referee.fight.titles import free_title
from referee.party.commands import listing
from referee.sharing.matching import in_party, party_among, renamed, spare_ids, titled, with_fight
from referee.sharing.state import Arrival, Copy, Match
from referee.storage import saving
from referee.ui.draft import Draft
from sfcore.evening.party import new_party
from sfcore.model.evening import Evening
from sfcore.model.events import Event
from sfcore.model.fight import Fight


class Step(NamedTuple):
    """One desk to store, and the one that it takes the place of. It may be stored as `deleted`."""

    after: Copy
    before: Copy | None = None
    deleted: bool = False


def other_rules(app: App, arrival: Arrival) -> Fight | None:
    """The party or encounter that would bring switches other than this device's."""
    if all(each.standing == "same" for each in arrival.matches):
        return None
    theirs, mine = arrival.copies[0].desk.fight, app.default_rules
    # An encounter that joins a party is played by that party's rules.
    leads = theirs.evening.role == "party" or (
        theirs.evening.role == "encounter" and not app.state.party
    )
    differ = (theirs.system, {*theirs.options}) != (mine.system, {*mine.options})
    return theirs if leads and differ else None


def has_chosen_rules(app: App) -> bool:
    mine = app.default_rules
    fresh = Fight(mine.rulebook)
    changed = (mine.system, mine.options) != (fresh.system, fresh.options)
    return changed or bool(app.store.setting("switches"))


def replacing(app: App, matches: Sequence[Match]) -> list[Step]:
    """What is new is added, and what differs takes the place of the one here."""
    steps = []
    for match in matches:
        if match.mine is None:
            steps.append(Step(match.theirs))
        elif match.differences:
            steps += _in_place_of(match.theirs, match.mine)
    alone = [] if party_among([each.theirs for each in matches]) else matches
    return _settled(app, steps, {m.theirs.desk.id for m in alone if not m.mine or m.set_aside})


def keeping_both(app: App, arrival: Arrival) -> list[Step]:
    """All of it comes in under other ids, linked to each other and to nothing that is here."""
    spare = spare_ids(arrival.copies)
    if spare.values() & app.store.headers.keys():
        spare = {ident: new_id() for ident in spare}
    copies = [renamed(each, spare) for each in arrival.copies]
    party, steps = party_among(copies), []
    for copy in copies:
        fight = copy.desk.fight
        evening = _cut_loose(fight.evening, party, {*spare.values()})
        loose = with_fight(copy, fight._replace(evening=evening))
        # A party's own list tells its encounters apart.
        listed = party and evening.role == "encounter"
        steps.append(Step(loose if listed else titled(loose, (), dated=True)))
    return _settled(app, steps, set() if party else {*spare.values()})


def _cut_loose(evening: Evening, party: FightDesk | None, came: set[str]) -> Evening:
    if evening.role == "party":
        return evening._replace(
            encounters=tuple(each for each in evening.encounters if each in came),
            away=evening.away if evening.away in came else "",
            came_from="",
        )
    if party:
        return evening._replace(party=party.id)
    return evening if evening.role == "encounter" else Evening()


def _in_place_of(theirs: Copy, mine: Copy) -> list[Step]:
    """It is one step in the log of the one here. But a fight that has a log brings that.

    The fight that it replaces then waits among the deleted.
    """
    new, old = theirs.desk, mine.desk
    if new.fight.evening.role == "fight" and len(new.log):
        fight = old.fight._replace(title=f"{old.fight.title[:100]} (replaced)")
        return [
            Step(theirs, mine),
            Step(mine._replace(desk=replace(old, id=new_id(), fight=fight)), deleted=True),
        ]
    said = Event("fight-edited", "", {"changes": "Replaced by a copy from another device"})
    desk = replace(old.cancel().drafting(Draft()).logging(new.fight, said), picture=new.picture)
    return [Step(theirs._replace(desk=desk), mine)]


def _settled(app: App, steps: list[Step], alone: set[str]) -> list[Step]:
    """Newcomers get titles of their own, and an encounter that came `alone` joins the party."""
    home, settled = app.state.party, []
    party = home
    for step in steps:
        copy, role = step.after, step.after.desk.fight.evening.role
        if role == "encounter" and copy.desk.id in alone:
            party = party or _empty_party(app)
            copy = in_party(copy, party.id)
            copy = titled(copy, {each.fight.title for each in app.state.encounters})
            order = [*dict.fromkeys((*party.fight.evening.encounters, copy.desk.id))]
            party = listing(party, order, f"“{copy.desk.fight.title}” is added")
        elif role != "encounter" and not step.before:
            copy = titled(copy, app.store.titles(role).values())
        settled.append(step._replace(after=copy))
    if party and party is not home:
        before = Copy(home, app.store.headers[home.id].updated) if home else None
        settled.insert(0, Step(Copy(party, app.host.now()), before))
    return settled


def _empty_party(app: App) -> FightDesk:
    title = free_title("The party", app.store.titles("party").values())
    return FightDesk(new_id(), new_party(app.default_rules, title))


def _meet_books(app: App, log: Log) -> None:
    """An undo may lead back to a rulebook that only the log names."""
    for entry in map(log.__getitem__, range(len(log))):
        for change in entry.changes:
            if change.field == "rulebook":
                app.store.ledger.books.meet(change.before)
                app.store.ledger.books.meet(change.after)


def _store(app: App, copy: Copy, *, deleted: bool) -> None:
    """It keeps the time of its last change, by which the next copy is judged."""
    desk = copy.desk
    app.store.keep(desk, copy.updated)
    app.store.mark_deleted(desk.id, deleted=deleted)
    if app.state.find(desk.id):
        app.put(desk)


def take(app: App, steps: Sequence[Step]) -> list[Step]:
    """Gives the steps with each `deleted` as it was before, for `take_back`."""
    headers = app.store.headers
    for step in steps:
        if step.before is None or step.after.desk.fight.evening.role == "fight":
            _meet_books(app, step.after.desk.log)
        _store(app, step.after, deleted=step.deleted)
    return [
        step._replace(deleted=headers[step.before.desk.id].deleted) if step.before else step
        for step in steps
    ]


async def take_back(app: App, taken: Sequence[Step], party_id: str, open_id: str) -> None:
    """The party and the fight that were open before are opened again."""
    added = {step.after.desk.id for step in taken if step.before is None}
    async with app.store.turn:
        for step in taken:
            # Once it is held, whatever only the newer one had is cleared away.
            if step.before and await saving.read(app, step.before.desk.id):
                _store(app, step.before, deleted=step.deleted)
    app.choose_party(party_id)
    state = app.state
    state.at_hand = tuple(each for each in state.at_hand if each.id not in added)
    if state.open_fight and state.open_fight.id != open_id:
        state.open_fight = None
    for ident in added:
        await app.store.erase(ident)
    if open_id:
        await saving.open_fight(app, open_id)
