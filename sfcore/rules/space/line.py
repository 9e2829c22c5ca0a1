"""The line on which a fight with no map is fought (`our.line`): moving along it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight, Gap, Piece
from sfcore.rules.space.distance import (
    BY_PARTY,
    is_side,
    member,
    names_of,
    pair_key,
    place,
    position,
    side_key,
    side_key_of,
    way_of,
)


def on_the_line(fight: Fight) -> list[Piece]:
    """Those who have a place of their own, rather than a seat or a square."""
    return [each for each in fight.pieces() if not each.aboard and each.id not in fight.squads]


def with_length(gap: Gap, way: int, meters: int) -> Gap:
    """The gap with its second end so far from its first in that direction, or behind it."""
    meters = max(-FARTHEST, min(meters, FARTHEST))
    if meters < 0 and not gap.chaser:
        way, meters = -way, -meters
    return gap._replace(meters=meters, way=way)


def _gaps_after(fight: Fight, steps: Mapping[str, int]) -> Mapping[str, Gap]:
    changed = {}
    for key, gap in fight.gaps.items():
        if gap.between[0] in steps or gap.between[1] in steps:
            way, first = way_of(fight, gap), gap.first
            wider = way * (steps.get(gap.other(first), 0) - steps.get(first, 0))
            changed[key] = with_length(gap, way, gap.meters + wider)
    return {**fight.gaps, **changed} if changed else fight.gaps


def moved(fight: Fight, steps: Mapping[str, int]) -> Fight:
    """The fight with these pieces so many meters up the line, and all their ranges changed."""
    places = {ident: place(fight, fight.piece(ident)) + step for ident, step in steps.items()}
    return fight._replace(places={**fight.places, **places}, gaps=_gaps_after(fight, steps))


def carried(fight: Fight, name: str, step: int) -> Fight:
    """A party or a side goes up the line in formation. The gaps that name it are left alone."""
    places = {name: fight.places.get(name, 0) + step} if is_side(name) else {}
    for piece in [found] if (found := fight.find(name)) else on_the_line(fight):
        names = names_of(fight, piece)
        if name in names:
            level = names.index(name)
            places[name] = place(fight, piece, level) + step
            places |= {n: fight.places[n] + step for n in names[:level] if n in fight.places}
    return fight._replace(places={**fight.places, **places})


def mustered(fight: Fight) -> Fight:
    """The same ranges, with each side's own place, where newcomers stand, where most of it is."""
    for side in [*filter(is_side, fight.places)]:
        pieces = [each for each in on_the_line(fight) if side_key_of(fight, each) == side]
        was = fight.places[side]
        count = Counter(place(fight, each) - was for each in pieces if each.is_up)
        if step := max(count, key=lambda by: (count[by], -abs(by), by), default=0):
            stay = {
                names_of(fight, each)[BY_PARTY]: place(fight, each, BY_PARTY) for each in pieces
            }
            places = {**fight.places, **stay, side: was + step}
            fight = fight._replace(places=places, gaps=_gaps_after(fight, {side: step}))
    return fight


def pruned(fight: Fight) -> Fight:
    """Ranges go with the last member of a group or a side, or the next of that name has them."""
    gaps = {k: gap for k, gap in fight.gaps.items() if all(member(fight, n) for n in gap.between)}
    places = {name: at for name, at in fight.places.items() if gaps and member(fight, name)}
    return fight._replace(gaps=gaps, places=places)


def measured(fight: Fight) -> Fight:
    """The fight without the remembered ranges that the map now gives."""
    off_map = {side_key_of(fight, p) for p in fight.pieces() if not position(fight, p)}

    def placed(name: str) -> bool:
        if is_side(name):
            return name not in off_map
        piece = member(fight, name)
        return piece is not None and position(fight, piece) is not None

    gaps = {key: gap for key, gap in fight.gaps.items() if not all(map(placed, gap.between))}
    return fight._replace(gaps=gaps, places=fight.places if gaps else {})


def side_gaps(gaps: Iterable[Gap]) -> dict[str, Gap]:
    return {pair_key(*gap.between): gap for gap in gaps if is_side(gap.first)}


def sides_renamed(fight: Fight, sides: Mapping[str, str]) -> Fight:
    """The sides' ranges and places under their new names. The pieces are for the caller."""
    new = {side_key(old): side_key(name) for old, name in sides.items()}
    gaps = {}
    for gap in fight.gaps.values():
        one, other = (new.get(each, each) for each in gap.between)
        gaps[pair_key(one, other)] = gap._replace(between=(one, other), way=way_of(fight, gap))
    places = {new.get(name, name): at for name, at in fight.places.items()}
    return fight._replace(gaps=gaps, places=places)


def with_sides_changed(before: Fight, after: Fight, ids: Iterable[str]) -> Fight:
    """Whoever changes sides stays where they stand, and a side that is renamed keeps its ranges."""
    for ident in ids if before.places else ():
        was, now = before.piece(ident), after.piece(ident)
        old, new = before.side_of(ident), after.side_of(ident)
        if old == new or side_key(old) not in before.places:
            continue
        if new and side_key(new) not in after.places and old not in after.sides:
            after = sides_renamed(after, {old: new})
        elif side_key(new) in after.places and not now.aboard:
            after = after._replace(places={**after.places, ident: place(before, was)})
    return after
