"""Which entries of the Library change when pieces are kept.

A piece has an `identity` from when it is first kept, and takes it into every fight. Names decide
nothing, so a namesake is never replaced, and no entry is left with an older self of the piece.
"""

from collections.abc import Iterable, Mapping

from sfcore.files.library import Kept, keep
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Member
from sfcore.model.home_made import with_rows
from sfcore.model.players_side import players_side
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import standard_rulebook
from sfcore.rules.referee.names import stem_of
from sfcore.rules.referee.roster import relinked


def identified(kept: Kept, key: str) -> Kept:
    """Each piece that has no identity takes one from the entry's key."""
    return kept.holding(p._replace(identity=p.identity or f"{key}/{p.id}") for p in kept.pieces)


def anonymous(kept: Kept) -> Kept:
    """As pieces that were never kept before."""
    return kept.holding(each._replace(identity="") for each in kept.pieces)


def lot_of(fight: Fight, name: str, ids: Iterable[str]) -> Kept:
    """The pieces, the vehicles that they are in, and all of their side who are aboard those."""
    chosen = [fight.piece(each) for each in ids]
    side = fight.side_of(chosen[0].id)
    rides = [fight.vehicles[each.aboard] for each in chosen if each.aboard]
    rides = [each for each in rides if each.type != "parawing"]
    rides += [each for each in chosen if isinstance(each, Vehicle)]
    crew = [who for each in rides for who in fight.occupants(each) if side in {"", who.side}]
    kept = keep(fight, name, dict.fromkeys(each.id for each in (*chosen, *rides, *crew)))
    # An encounter and the party can each bring the same one. Only the first is taken for it.
    first = {each.identity: each.id for each in reversed(kept.pieces)}
    kept = kept.holding(
        each if first[each.identity] == each.id else each._replace(identity="")
        for each in kept.pieces
    )
    return kept._replace(ours=side == players_side(fight), source=fight.title)


def _identities(kept: Kept) -> set[str]:
    return {each.identity for each in kept.pieces}


def _unless_numbered(new: str, old: str) -> str:
    """A number that a fight gave to tell two apart is not a new name."""
    return old if stem_of(new) == stem_of(old) else new


def _as_called_before(piece: Member, old: Member) -> Member:
    piece = piece._replace(name=_unless_numbered(piece.name, old.name))
    if isinstance(piece, Character):
        return piece._replace(group=_unless_numbered(piece.group, old.group))
    return piece


def _stands_for(lot: Kept, entry: Kept) -> bool:
    """Whether the lot is what the entry is named for: its group, or its driver or vehicle."""
    if lot.group and entry.group:
        whole = {each.identity for each in entry.group} <= _identities(lot)
        return whole or stem_of(lot.name) == stem_of(entry.name)
    if lot.group or entry.group:
        return False
    return bool(lot.vehicles) and entry.head.identity in _identities(lot)


def _replaced(entry: Kept, lot: Kept) -> Kept:
    """Whoever has joined or left them does so in the entry too."""
    old = {each.identity: each for each in entry.pieces}
    if lot.group:
        name = _unless_numbered(lot.name, entry.name)
        members = {each.id: each._replace(group=name) for each in lot.group}
        lot = lot.holding(members.get(each.id, each) for each in lot.pieces)
    # With a newcomer among them, the old numbers might be taken.
    if _identities(lot) <= old.keys():
        lot = lot.holding(_as_called_before(each, old[each.identity]) for each in lot.pieces)
    if not entry.group:
        name = next(each.name for each in lot.pieces if each.identity == entry.head.identity)
    return lot._replace(name=name, made=entry.made, removed=entry.removed)


def _refreshed(entry: Kept, lot: Kept) -> Kept:
    """Those of the lot who are in the entry as they are now, each in their old place there."""
    now = {each.identity: each for each in lot.pieces}
    ids = {now[each.identity].id: each.id for each in entry.pieces if each.identity in now}

    def fresh(old: Member) -> Member:
        if old.identity not in now:
            return old
        new = _as_called_before(relinked(now[old.identity], ids), old)
        if isinstance(new, Character):
            group = old.group if entry.group else new.group
            return new._replace(group=group, body=new.body._replace(aboard=old.aboard))
        return new

    after = entry.holding(map(fresh, entry.pieces))
    if not entry.group and entry.head.identity in now:
        after = after._replace(name=fresh(entry.head).name, ours=lot.ours, source=lot.source)
    return after.carrying_rows_of(with_rows(standard_rulebook(), lot.rows))


def put_away(entries: Mapping[str, Kept], lot: Kept, key: str) -> dict[str, Kept]:
    """The entries that change, by key. The lot's own comes first: under `key`, if it is new.

    Every piece must be `identified`. If its own entry was removed, that comes back.
    """
    wanted = _identities(lot)
    holders = {k: each for k, each in entries.items() if wanted & _identities(each)}
    same = [k for k, each in holders.items() if _stands_for(lot, each)]
    changed = {k: (_replaced if k in same else _refreshed)(v, lot) for k, v in holders.items()}
    homes = same or [k for k, v in holders.items() if not lot.group and wanted <= _identities(v)]
    if not homes:
        return {key: lot} | changed
    home = min(homes, key=lambda k: (holders[k].removed, len(holders[k].pieces)))
    own = changed.pop(home)._replace(removed=False)
    return {home: own} | changed
