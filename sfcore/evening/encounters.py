"""An encounter is a fight with no party in it, only a mark where the party comes in."""

from collections.abc import Iterable, Sequence
from itertools import product, takewhile

from sfcore.dice import RandomDice
from sfcore.evening.carrying import carried_over, members_of
from sfcore.evening.party import USUAL_SIDE, side_of_party
from sfcore.evening.seating import at_the_controls, in_the_marks_seats, lent_by, setting_out
from sfcore.model import actions
from sfcore.model.actions import Action, Edit, Range, Remove
from sfcore.model.character import Character
from sfcore.model.cues import Cue
from sfcore.model.evening import ENTRANCE, Evening
from sfcore.model.fight import Fight, Member, Piece
from sfcore.model.players_side import players_side
from sfcore.model.seen import Seen
from sfcore.model.sheets import edited, new_character
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.in_turn import aftermath
from sfcore.rules.referee.change_rulebook import revised
from sfcore.rules.referee.cues import mended
from sfcore.rules.referee.names import piece_names
from sfcore.rules.referee.roster import check_room, free_ids, plan_remove, relinked
from sfcore.rules.space.distance import (
    BY_PARTY,
    carrier,
    member,
    party,
    place,
    position,
    range_between,
)
from sfcore.rules.space.grid import free_square
from sfcore.rules.space.line import pruned, side_gaps, sides_renamed
from sfcore.rules.space.placing import mustered_at, put_down
from sfcore.rules.space.range_action import plan_range
from sfcore.rules.vehicles.control import is_driven

MOST_ENCOUNTERS = 50
_SETTING_UP = (
    actions.Add, actions.Recruit, actions.Remove, actions.Place, actions.LayOut, actions.Range,
    actions.Paint, actions.Muster, actions.Revise, actions.HandOver, actions.Afflict, actions.Cure,
    actions.Shift, actions.AddCue, actions.Draw, actions.Erase, actions.OpenDoor, actions.SingleOut,
    actions.UseMap,
)  # fmt: skip
# None of these steps rolls anything.
_NO_DICE = RandomDice(0)


def new_encounter(rules: Fight, title: str = "", side: str = USUAL_SIDE) -> Fight:
    mark = new_character(rules.rulebook, ENTRANCE, {"name": "The party", "side": side})
    return rules._replace(title=title, players=side, evening=Evening("encounter")).put(mark)


def as_encounter(fight: Fight) -> Fight:
    """The fight as it stands, with a mark in place of the players' side, and its clock set back."""
    if fight.evening.role == "encounter":
        return fight
    side = players_side(fight) or USUAL_SIDE
    theirs = [each for each in members_of(fight) if fight.side_of(each.id) == side]
    theirs = [each for each in theirs if each.id not in fight.evening.locals]
    encounter = _with_mark(fight.with_waiting(), side, theirs)
    cues = {key: _from_the_start(cue, fight.turn) for key, cue in fight.cues.items()}
    return mended(_NO_DICE, fight, encounter._replace(cues=cues))


def _from_the_start(cue: Cue, turn: int) -> Cue:
    return cue._replace(turn=cue.turn and max(1, cue.turn + 1 - turn), put_off=0)


def _with_mark(fight: Fight, side: str, theirs: list[Member]) -> Fight:
    rest = _without(fight, [each.id for each in theirs])
    turns = 1 - fight.turn
    stay = (_in_place(each, carried_over(each, turns)) for each in members_of(rest))
    hazards = {
        k: v._replace(since=BY_PARTY, until=v.until + turns) for k, v in rest.hazards.items()
    }
    rest = rest.put(*stay)._replace(hazards=hazards, trails={}, bursts=(), ended=False, turn=1)
    encounter = new_encounter(
        rest._replace(step=0, order=(), tied=(), unwounded=(), seen=Seen(), glimpses={}),
        fight.title,
        side,
    )
    if not theirs:
        return encounter
    first = carrier(fight, theirs[0])
    if isinstance(first, Vehicle):
        evening = encounter.evening._replace(party_speed=first.craft.speed)
        encounter = encounter._replace(evening=evening)
    mark = encounter.characters[ENTRANCE]
    if isinstance(first, Character):
        mark = mark.covered_like(first)
    encounter = put_down(encounter, [mark], position(fight, first), first.heading)
    return _with_ranges(encounter, [ENTRANCE], fight, first)


def _in_place(old: Member, new: Member) -> Member:
    if isinstance(new, Squad):
        return new
    assert not isinstance(old, Squad)
    if isinstance(new, Vehicle):
        return new._replace(craft=new.craft._replace(at=old.at))
    assert isinstance(old, Character)
    return new.covered_like(old)._replace(at=old.at)


def _without(fight: Fight, ids: Iterable[str]) -> Fight:
    return aftermath(_NO_DICE, plan_remove(fight, Remove(tuple(ids))).run(_NO_DICE))


def _with_ranges(fight: Fight, names: Iterable[str], old: Fight, like: Piece) -> Fight:
    """Each of the named takes the ranges, and the place in any chase, that `like` had before."""
    own, names = party(old, like), list(names)
    if shared := side_gaps(old.gaps.values()):
        places = {**old.places, **fight.places, **dict.fromkeys(names, place(old, like))}
        fight = pruned(fight._replace(gaps={**shared, **fight.gaps}, places=places))
    for name, gap in product(names, [each for each in old.gaps.values() if own in each.between]):
        other = gap.between[gap.between[0] == own]
        there, here = member(fight, other), member(fight, name)
        if not there or not here or (position(fight, there) and position(fight, here)):
            continue
        meters = range_between(old, like, member(old, other) or like) or 0
        pair = (other, name) if gap.chaser == other else (name, other)
        fight = plan_range(fight, Range(*pair, meters, bool(gap.chaser))).run(_NO_DICE)
    return fight


def begin(encounter: Fight, home: Fight, *, with_the_fallen: bool = False) -> Fight:
    """The fight that the encounter and the party make, as they stand. Neither is changed.

    It is played by the party's rules, with whatever more the encounter's own pieces need. The dead
    and wrecks stay behind, unless it is `with_the_fallen`.
    """
    book = home.rulebook.with_rows_of(encounter.rulebook)
    ground, side = revised(as_encounter(encounter), book).with_waiting(), side_of_party(home)
    mark = ground.characters.get(ENTRANCE)
    # Allies join the party's side, and opponents who happen to share its name do not.
    sides = {side: f"Other {side[:50]}", ground.players: side}
    renamed = (p._replace(side=sides[p.side]) for p in members_of(ground) if p.side in sides)
    met = sides_renamed(ground, sides).put(*renamed)
    fight = _without(met, [ENTRANCE] if mark else [])
    coming = setting_out(ground, home, with_the_fallen=with_the_fallen)
    coming = [carried_over(at_the_controls(p, coming), fight.turn - home.turn) for p in coming]
    check_room(fight, len(coming))
    evening = Evening(locals=tuple(each.id for each in members_of(fight)))
    fight, ids = _joined(fight, coming, ground.evening.party_speed)
    if mark:
        fight = in_the_marks_seats(fight._replace(players=side), [*ids.values()], lent_by(met))
        fight = _arrived(fight, [*ids.values()], met, met.characters[ENTRANCE])
    real_dice = tuple(dict.fromkeys((*home.real_dice, *fight.real_dice)))
    evening = evening._replace(members={new: old for old, new in ids.items()})
    fight = fight._replace(players=side, real_dice=real_dice, evening=evening)
    fight = edited(book, fight, {"system": home.system, "options": _options(fight, home)})
    cues = {k: c._replace(side=c.side and sides.get(c.side, c.side)) for k, c in fight.cues.items()}
    return mended(_NO_DICE, ground, fight._replace(cues=cues))


def _options(fight: Fight, home: Fight) -> list[str]:
    armored = any(each.armor or each.liner for each in fight.characters.values())
    needed = {"house.squad": bool(fight.squads), "house.armor": armored}
    return [*home.options, *(each for each in fight.options if needed.get(each))]


def _joined(fight: Fight, coming: list[Member], speed: int) -> tuple[Fight, dict[str, str]]:
    """The fight with the party listed first, and each member's id in it."""
    ids, taken = free_ids(fight, coming)
    groups = {each.group for each in fight.characters.values()} | {p.id for p in fight.pieces()}
    joined = fight._replace(characters={}, vehicles={})
    for piece in (relinked(each, ids) for each in coming):
        joined = joined.put(_coming_in(joined, piece, speed, groups))
    # The party keeps its names, and a namesake in the encounter gets a number.
    own, names = {each.name for each in coming}, piece_names(taken)
    others: list[Member] = [*fight.characters.values(), *fight.vehicles.values()]
    others = [p._replace(name=names.one(p.name)) if p.name in own else p for p in others]
    return joined.put(*others), ids


def _coming_in(fight: Fight, piece: Member, speed: int, groups: set[str]) -> Member:
    if isinstance(piece, Squad):
        x, y = free_square(fight, piece.square)
        return piece._replace(x=x, y=y)
    if isinstance(piece, Vehicle):
        driven = piece.driver and is_driven(fight, piece) and piece.is_up
        driven = driven and fight.type_of(piece).kind == "ground"
        pace = min(speed, piece.craft.top_speed) if driven else 0
        return piece._replace(craft=piece.craft._replace(speed=pace))
    clashes = piece.group and piece.group in groups
    return piece._replace(group=f"{piece.group[:50]} (party)") if clashes else piece


def _arrived(fight: Fight, ids: list[str], ground: Fight, mark: Character) -> Fight:
    """The party stands where the mark stood, in its cover and at the ranges that it had."""
    people = (fight.characters[each] for each in ids if each in fight.characters)
    fight = fight.put(*(each.covered_like(mark) for each in people if not each.aboard))
    lots = {each.id: each for each in (carrier(fight, fight.piece(ident)) for ident in ids)}
    units = [each for each in lots.values() if isinstance(each, Squad)]
    others: list[Piece] = [p for p in lots.values() if p.id in ids and not isinstance(p, Squad)]
    if at := position(ground, mark):
        ride = ground.ride(mark)
        fight = (
            _beside(fight, others, [fight.piece(ride.id)])
            if ride
            else put_down(fight, others, at, mark.heading)
        )
        fight = mustered_at(fight, units, at)
    return _with_ranges(fight, dict.fromkeys(party(fight, each) for each in others), ground, mark)


def _beside(fight: Fight, pieces: list[Piece], others: Sequence[Piece]) -> Fight:
    """They take the places that come after those of the others, who stay where they are."""
    first = others[0]
    lined_up = put_down(fight, [*others, *pieces], position(fight, first), first.heading)
    return fight.put(*(lined_up.piece(each.id) for each in pieces))


def left_behind(home: Fight, fight: Fight) -> list[Member]:
    """The party's people and vehicles that did not come to this fight."""
    came = set(fight.evening.members.values())
    return [p for p in members_of(home) if p.id not in came and not isinstance(p, Squad)]


def brought_along(fight: Fight, home: Fight, piece: Member) -> Fight:
    """One who was left behind is in the fight after all, with the rest of the party."""
    check_room(fight, 1)
    members, ident = fight.evening.members, fight.free_id(piece.id)
    new = relinked(carried_over(piece, 1 - home.turn), {piece.id: ident})
    if isinstance(piece, Vehicle) and isinstance(new, Vehicle):
        new = new._replace(abandoned=not piece.has_unlisted_crew)
    namesakes = (p for p in members_of(fight) if p.name == new.name and p.id not in members)
    names = piece_names(fight)
    after = fight.put(new, *(each._replace(name=names.one(each.name)) for each in namesakes))
    after = after._replace(evening=fight.evening._replace(members={**members, ident: piece.id}))
    there = (carrier(fight, each) for each in map(fight.find, members) if each)
    lots = [*{each.id: each for each in there if not isinstance(each, Squad)}.values()]
    return _with_ranges(_beside(after, [new], lots), [ident], fight, lots[0]) if lots else after


def set_up_by(played: Iterable[Action]) -> int:
    """How many of these actions, from the first, only set the fight up."""
    return sum(1 for _ in takewhile(_sets_up, played))


def _sets_up(action: Action) -> bool:
    if isinstance(action, Edit):
        return "ended" not in action.values
    return isinstance(action, _SETTING_UP)
