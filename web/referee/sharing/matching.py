"""Finding where each desk that has come would go, and how it differs from any that is there.

A desk's identity is its stored id, which it keeps from device to device.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from referee.action.log import Log
from referee.app import App
from referee.fight.state import FightDesk
from referee.fight.titles import free_title
from referee.sharing.state import Copy, Match, when
from referee.storage import saving
from referee.storage.store import Store
from sfcore.files.parcels import names_in, needed_edits
from sfcore.model.evening import Evening, with_ids
from sfcore.model.fields import listed
from sfcore.model.fight import Fight
from sfcore.play.journal import Change
from sfcore.wording.differences import differences


def party_among(copies: Sequence[Copy]) -> FightDesk | None:
    first = copies[0].desk
    return first if first.fight.evening.role == "party" else None


def _derived(*seeds: object) -> str:
    """An id that comes out the same each time, so that what was stored under it is found again."""
    return sha256(repr(seeds).encode()).hexdigest()[:12]


def spare_ids(copies: Sequence[Copy]) -> dict[str, str]:
    """The ids under which this very copy is kept beside the one here."""
    when = [int(each.updated) for each in copies]
    return {each.desk.id: _derived(each.desk.id, when) for each in copies}


def with_fight(copy: Copy, fight: Fight) -> Copy:
    return copy._replace(desk=replace(copy.desk, fight=fight))


def _linking(copy: Copy, evening: Evening) -> Copy:
    return with_fight(copy, copy.desk.fight._replace(evening=evening))


def renamed(copy: Copy, ids: Mapping[str, str]) -> Copy:
    """Under other ids, in its log too, so that no undo brings an old link back."""

    def change(each: Change) -> Change:
        if each.field != "evening":
            return each
        return each._replace(before=with_ids(each.before, ids), after=with_ids(each.after, ids))

    desk = copy.desk
    entries = (desk.log[number] for number in range(len(desk.log)))
    log = Log().adding(
        *(each._replace(changes=tuple(map(change, each.changes))) for each in entries)
    )
    desk = replace(desk, id=ids.get(desk.id, desk.id), log=log.at(desk.log.cursor))
    return _linking(copy._replace(desk=desk), with_ids(desk.fight.evening, ids))


def in_party(copy: Copy, party: str) -> Copy:
    if old := copy.desk.fight.evening.party:
        return renamed(copy, {old: party})
    return _linking(copy, copy.desk.fight.evening._replace(party=party))


def titled(copy: Copy, taken: Container[str], *, dated: bool = False) -> Copy:
    """With a title that tells it from the others."""
    title = copy.desk.fight.title
    if dated:
        title = f"{title[:80]} (copy of {when(copy.updated)})"
    return with_fight(copy, copy.desk.fight._replace(title=free_title(title, taken)))


def _places(app: App, copies: Sequence[Copy]) -> dict[str, str]:
    """An evening never takes a desk from another party here: its own gets another id."""
    party, headers, ids = party_among(copies), app.store.headers, {}
    for desk, _ in copies:
        here, own = (
            headers.get(desk.id),
            _derived(party.id if party else app.state.party_id, desk.id),
        )
        foreign = party and here and desk is not party and here.party not in {"", party.id}
        if own in headers or foreign or (here and here.role != desk.fight.evening.role):
            ids[desk.id] = own
    return ids


async def matched(app: App, copies: Sequence[Copy]) -> tuple[Match, ...]:
    """Call with the store's turn held. Whatever it finds here is then held by the store."""
    ids = _places(app, copies)
    copies = [renamed(each, ids) if ids else each for each in copies]
    mine: dict[str, Copy] = {}
    for desk, _ in copies:
        if header := app.store.headers.get(desk.id):
            if here := await saving.read(app, desk.id):
                mine[desk.id] = Copy(here, header.updated)
            else:  # One that cannot be read is left alone, to be mended.
                spare = {desk.id: _derived(desk.id)}
                return await matched(app, [renamed(each, spare) for each in copies])
    names = names_in(each.desk.fight for each in (*copies, *mine.values()))
    matches = []
    for copy in copies:
        own = mine.get(copy.desk.id)
        theirs = _linked(app.store, copy, own, copies)
        matches.append(_compared(app, theirs, own, names, copies) if own else Match(theirs))
    return tuple(matches)


def _linked(store: Store, copy: Copy, mine: Copy | None, copies: Sequence[Copy]) -> Copy:
    """Its links lead to what came with it. For the rest, it has those of the one here."""
    party, evening = party_among(copies), copy.desk.fight.evening
    own = mine.desk.fight.evening if mine else Evening(evening.role)
    if party and evening.role == "party":
        came = {each.desk.id: each.desk.fight.evening.role for each in copies}
        encounters = tuple(
            dict.fromkeys(e for e in evening.encounters if came.get(e) == "encounter")
        )
        return _linking(
            copy,
            evening._replace(
                encounters=encounters or own.encounters,
                played=evening.played if encounters else own.played,
                away=evening.away if came.get(evening.away) == "fight" else "",
                came_from=own.came_from,
            ),
        )
    if party or evening.role == "encounter":
        return in_party(copy, party.id if party else own.party or evening.party)
    if mine:
        return _linking(copy, own)
    return copy if evening.party in store.titles("party") else _linking(copy, Evening())


def _compared(app: App, theirs: Copy, mine: Copy, names: set[str], copies: Sequence[Copy]) -> Match:
    here, fight = mine.desk.fight, theirs.desk.fight
    # A link has only the rows that it needs, and a title may have been told apart as it came.
    if needed_edits(fight.rulebook, names) == needed_edits(here.rulebook, names):
        fight = fight._replace(rulebook=here.rulebook.with_rows_of(fight.rulebook))
        here = here._replace(rulebook=fight.rulebook)
    else:
        fight = fight._replace(rulebook=fight.rulebook.with_rows_of(here.rulebook))
    if here.title.rpartition(" (")[0] == fight.title and here.title[-2:-1].isdigit():
        fight = fight._replace(title=here.title)
    titles = {each.desk.id: each.desk.fight.title for each in copies}
    lines = _of_the_evening(app, here.evening, fight.evening, titles)
    lines = [*differences(here._replace(evening=fight.evening) if lines else here, fight), *lines]
    picture = theirs.desk.picture or mine.desk.picture
    if picture != mine.desk.picture:
        lines.append("Another picture under the map")
    set_aside = app.store.headers[mine.desk.id].deleted or (
        here.evening.party == app.state.party_id
        and here.evening.role == "encounter"
        and mine.desk.id not in app.state.wanted
    )
    if set_aside:
        lines.append("The one here has been removed, and would come back")
    theirs = theirs._replace(desk=replace(theirs.desk, fight=fight, picture=picture))
    return Match(theirs, mine, tuple(lines), set_aside)


def _of_the_evening(
    app: App, here: Evening, other: Evening, titles: Mapping[str, str]
) -> list[str]:
    def named(idents: list[str]) -> str:
        return listed(titles.get(each) or app.title_of(each) for each in idents)

    lines = []
    if added := [each for each in other.encounters if each not in here.encounters]:
        lines.append(f"Encounters added: {named(added)}")
    if dropped := [each for each in here.encounters if each not in other.encounters]:
        lines.append(f"Encounters removed: {named(dropped)}")
    if not lines and here.encounters != other.encounters:
        lines.append("The encounters are in another order")
    if played := [each for each in other.played if each not in here.played]:
        lines.append(f"Played: {named(played)}")
    if here.away != other.away:
        lines.append(
            f"It is in the fight {named([other.away])}"
            if other.away
            else f"It is no longer in the fight {named([here.away])}"
        )
    return lines
