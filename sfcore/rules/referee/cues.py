"""Setting cues, telling when they are due, and heeding them (`our.cues`)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Literal, NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of, within
from sfcore.model.action_limits import MOST_TURNS
from sfcore.model.actions import AddCue, DropCue, Heed, PutOff
from sfcore.model.character import Character
from sfcore.model.conditions import Conditions
from sfcore.model.cues import CUE_DEEDS, MOST_CUES, Cue
from sfcore.model.evening import ENTRANCE
from sfcore.model.fields import slug
from sfcore.model.fight import Fight, Structure
from sfcore.model.sheet_fields import MOST_STAMINA
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Plan
from sfcore.rules.referee.leaving import going_along
from sfcore.rules.referee.waiting import held_back, with_crews
from sfcore.rules.space.grid import free_square
from sfcore.rules.space.line import measured

Subject = Character | Vehicle | Squad
Reason = Literal["turn", "leader", "half", "damage"]


class Due(NamedTuple):
    """A cue's id, why it is due, and whom it would move."""

    cue: str
    reason: Reason
    who: tuple[Subject, ...]


def subjects(fight: Fight, cue: Cue) -> list[Subject]:
    """Those in this fight whom the cue is for. A vehicle brings those aboard."""
    named = set(cue.targets)

    def is_for(piece: Subject) -> bool:
        if cue.side:
            return fight.side_of(piece.id) == cue.side and piece.id != ENTRANCE
        return piece.id in named or piece.aboard in named

    return [each for each in fight.pieces() if not isinstance(each, Structure) and is_for(each)]


def name_for(fight: Fight, who: Sequence[Subject]) -> str:
    """The name of the vehicle, group or side that they make up, or else their own names."""
    ids = {each.id for each in who}
    apart = [each for each in who if each.aboard not in ids]
    if len(apart) > 1:
        people = {each.id for each in who if isinstance(each, Character)}
        group = next((each.group for each in who if each.group), "")
        if group and people == {k for k, c in fight.characters.items() if c.group == group}:
            return group
        side = fight.side_of(who[0].id)
        if side and ids == {each.id for each in subjects(fight, Cue("", side=side))}:
            return side
    names = [each.name for each in apart]
    if len(names) > 3:
        names[2:] = [f"{len(names) - 2} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def whom(fight: Fight, cue: Cue) -> str:
    whole = fight.with_waiting()
    return cue.side or name_for(whole, subjects(whole, cue))


def _half_are_down(fight: Fight, who: Sequence[Subject]) -> bool:
    """A squad counts by its bodies, and a vehicle only if it stands for its crew."""
    up = full = 0
    for each in who:
        if isinstance(each, Squad):
            up += each.bodies if each.is_up else 0
            full += max(each.bodies, each.started)
        elif isinstance(each, Character) or (each.has_unlisted_crew and not fight.occupants(each)):
            up, full = up + each.is_up, full + 1
    return up * 2 <= full > 0


def _damage_to(piece: Subject) -> int:
    if isinstance(piece, Squad):
        return (piece.started - piece.bodies) * piece.sta + piece.wounds
    return piece.scores["sta"] - piece.stamina if isinstance(piece, Character) else 0


def _shared_reason(fight: Fight, cue: Cue, who: Sequence[Subject]) -> Reason | None:
    if cue.turn and fight.turn >= cue.turn:
        return "turn"
    if (leader := fight.find(cue.leader)) and not leader.is_up:
        return "leader"
    return "half" if cue.half and _half_are_down(fight, who) else None


def _able(fight: Fight, cue: Cue, who: Sequence[Subject]) -> tuple[Subject, ...]:
    """Those who are up. A vehicle goes only with its driver, who may surrender without it."""
    up = {each.id for each in who if each.is_up}
    rides = (fight.vehicles.get(each.aboard) for each in who if each.id in up)
    driven = {v.id: v for v in rides if v and v.is_up and v.driver in up}
    if cue.does == "surrender":
        driven = {
            k: v for k, v in driven.items() if {c.id for c in fight.occupants(v) if c.is_up} <= up
        }
    going = (p for p in who if p.id in up and (not isinstance(p, Vehicle) or p.has_unlisted_crew))
    return *driven.values(), *going


def arriving(fight: Fight, cue: Cue) -> tuple[Subject, ...]:
    whole = fight.with_waiting()
    return tuple(subjects(whole, cue._replace(targets=tuple(with_crews(whole, cue.targets)))))


def _due(fight: Fight, key: str) -> Due | None:
    cue = fight.cues[key]
    if cue.does == "arrive":
        reason = _shared_reason(fight, cue, ())
        return reason and Due(key, reason, arriving(fight, cue))
    who = subjects(fight, cue)
    reason = _shared_reason(fight, cue, who)
    if reason is None and cue.damage:
        hurt = {p.aboard or p.id for p in who if _damage_to(p) >= cue.damage}
        reason, who = "damage", [each for each in who if (each.aboard or each.id) in hurt]
    return Due(key, reason, able) if reason and (able := _able(fight, cue, who)) else None


def due_cues(fight: Fight) -> Iterator[Due]:
    for key, cue in fight.cues.items():
        if cue.put_off <= fight.turn and (due := _due(fight, key)):
            yield due


def live_cues(fight: Fight) -> list[Cue]:
    """Those that someone is still up to heed."""
    whole = fight.with_waiting()
    every = fight.cues.values()
    return [c for c in every if c.does == "arrive" or _able(whole, c, subjects(whole, c))]


def check_cue(whole: Fight, cue: Cue) -> None:
    """`whole` is the fight with those who wait."""
    one_of(cue.does, CUE_DEEDS, "does", "thing to do")
    within(cue.turn, 0, whole.turn + MOST_TURNS, "turn")
    within(cue.damage, 0, MOST_STAMINA, "damage")
    if bool(cue.side) == bool(cue.targets):
        raise BadInputError("a cue is for either its targets or a side", "targets")
    if cue.side:
        one_of(cue.side, whole.sides, "side")
    for ident in cue.targets:
        if isinstance(piece := whole.piece(ident, "targets"), Structure) or ident == ENTRANCE:
            raise BadInputError(f"{piece.name} cannot have a cue", "targets")
    if cue.leader:
        whole.piece(cue.leader, "leader")
    if cue.does == "arrive" and (cue.damage or cue.half or cue.side):
        raise BadInputError("reinforcements come on a turn, or when someone is down", "does")
    if cue.does != "arrive" and not cue.has_reason:
        raise BadInputError("say when: give a turn, damage, a leader or half", "does")


def _with_cue(fight: Fight, key: str, cue: Cue | None) -> Fight:
    cues = {**fight.cues, key: cue}
    return fight._replace(cues={k: each for k, each in cues.items() if each})


def _not_awaited(fight: Fight, ids: set[str]) -> Fight:
    for key, cue in fight.cues.items():
        if cue.does == "arrive":
            left = tuple(each for each in cue.targets if each not in ids)
            fight = _with_cue(fight, key, cue._replace(targets=left) if left else None)
    return fight


def _ids_named(whole: Fight, name: str) -> list[str]:
    """A piece's id, or the members of a group. A scenario spells a group's name as an id."""
    group = [k for k, c in whole.characters.items() if c.group and slug(c.group) == slug(name)]
    return [name] if whole.find(name) or not group else group


def _purpose(cue: Cue) -> tuple[bool, str, set[str]]:
    """What stays the same when a cue is changed, so that nobody comes in by it unasked."""
    return cue.does == "arrive", cue.side, set(cue.targets)


def cued(fight: Fight, action: AddCue) -> tuple[Fight, Cue]:
    whole, key = fight.with_waiting(), action.id
    old = fight.cues.get(key)
    if old is None and len(fight.cues) >= MOST_CUES:
        raise BadInputError(f"a fight holds at most {MOST_CUES} cues")
    key = key or next(k for n in count(1) if (k := f"cue-{n}") not in fight.cues)
    ids = dict.fromkeys(ident for name in action.targets for ident in _ids_named(whole, name))
    reasons = action.turn, action.damage, action.leader, action.half
    cue = Cue(action.does, tuple(ids), action.side, *reasons)
    if cue.does == "arrive" and cue.side and not cue.targets:
        # Whoever joins that side later is not made to wait.
        one_of(cue.side, whole.sides, "side")
        cue = cue._replace(side="", targets=tuple(each.id for each in subjects(whole, cue)))
    check_cue(whole, cue)
    if old and _purpose(old) != _purpose(cue):
        raise BadInputError("another cue has that id", "id")
    if cue.does == "arrive":
        coming = with_crews(whole, cue.targets)
        if cue.leader in coming:
            raise BadInputError("they cannot wait for one of their own to fall", "leader")
        # A new time for those who already wait takes the place of the old one.
        whole = whole if old else _not_awaited(whole, coming)
    return held_back(_with_cue(whole, key, cue)), cue


def _told(after: Fight, tell: Callable[[Dice], None]) -> Plan:
    def run(dice: Dice) -> Fight:
        tell(dice)
        return after

    return Plan(run)


def plan_add_cue(fight: Fight, action: AddCue) -> Plan:
    after, cue = cued(fight, action)
    return _told(after, lambda dice: dice.tell("cue-set", "", whom=whom(after, cue), to=cue.does))


def _cue(fight: Fight, key: str) -> Cue:
    return fight.cues[one_of(key, fight.cues, "cue")]


def plan_put_off(fight: Fight, action: PutOff) -> Plan:
    cue = _cue(fight, action.cue)
    after = _with_cue(fight, action.cue, cue._replace(put_off=fight.turn + 1))
    return _told(after, lambda dice: dice.tell("cue-put-off", "", whom=whom(fight, cue)))


def plan_drop_cue(fight: Fight, action: DropCue) -> Plan:
    """Reinforcements wait on until they are called. In an encounter they are there at the start."""
    cue = _cue(fight, action.cue)
    waits = cue.does == "arrive" and fight.evening.role != "encounter"
    after = held_back(_with_cue(fight, action.cue, Cue("arrive", cue.targets) if waits else None))
    return _told(after, lambda dice: dice.tell("cue-dropped", "", whom=whom(fight, cue)))


def plan_heed(fight: Fight, action: Heed) -> Plan:
    """One that is not yet due is heeded by all whom it is for."""
    key, cue = action.cue, _cue(fight, action.cue)
    if cue.does == "arrive":
        name = whom(fight, cue)
        return _told(_let_in(fight, key), lambda dice: dice.tell("arrives", "", whom=name))
    due, everyone = _due(fight, key), subjects(fight, cue)
    who = due.who if due else _able(fight, cue, everyone)
    if not who:
        raise BadInputError(f"nobody is left to {cue.does}", "cue")
    how = "fled" if cue.does == "flee" else "surrendered"
    after = fight.put(*(each._replace(gone=how) for each in who))
    others = going_along(after, {each.id: each.gone for each in who})
    after = after.put(*others)
    if not _able(after, cue, subjects(after, cue)):
        after = _with_cue(after, key, None)

    def tell(dice: Dice) -> None:
        for each in (*who, *(each for each in others if not each.is_dead)):
            dice.tell("gone", each.id, how=how)

    return _told(after, tell)


def _let_in(fight: Fight, key: str) -> Fight:
    coming = arriving(fight, fight.cues[key])
    after = held_back(_not_awaited(fight, {each.id for each in coming}))
    for piece in coming:
        after = after.put(_entering(after, piece))
    return measured(after)


def _entering(fight: Fight, piece: Subject) -> Subject:
    """What ran out while they waited ends with this turn, and a taken square is given up."""

    def current(conditions: Conditions) -> Conditions:
        return tuple(c._replace(until=c.until and max(c.until, fight.turn)) for c in conditions)

    if isinstance(piece, Character):
        return piece._replace(body=piece.body._replace(conditions=current(piece.conditions)))
    if isinstance(piece, Vehicle):
        craft = piece.craft.at_turn_start()._replace(conditions=current(piece.conditions))
        return piece._replace(craft=craft)
    others = fight._replace(squads={k: v for k, v in fight.squads.items() if k != piece.id})
    x, y = free_square(others, piece.square)
    return piece._replace(x=x, y=y)


def mended(dice: Dice, before: Fight, whole: Fight) -> Fight:
    """After a change to who is there, each cue is for those who are left, and the waiting wait."""
    for key, cue in whole.cues.items():
        left = cue._replace(targets=tuple(filter(whole.find, cue.targets)))
        if not (left.targets or (cue.side and cue.side in whole.sides)):
            dice.tell("cue-dropped", "", whom=whom(before, cue))
            whole = _with_cue(whole, key, None)
            continue
        if cue.leader and not whole.find(cue.leader):
            left = _leaderless(before, left)
            dice.tell("cue-leaderless", "", whom=whom(whole, left))
        if left != cue:
            whole = _with_cue(whole, key, left)
    return held_back(whole)


def _leaderless(before: Fight, cue: Cue) -> Cue:
    """If the leader had fallen it stays due. Otherwise, with no other reason, it goes by half."""
    leader, cue = before.find(cue.leader), cue._replace(leader="")
    if leader and not leader.is_up:
        return cue._replace(turn=before.turn)
    return cue if cue.has_reason or cue.does == "arrive" else cue._replace(half=True)
