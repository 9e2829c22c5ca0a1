"""What comes next in the turn: the first step in which anyone has something to do, and its plan."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from sfcore.model.actions import (
    Act,
    Action,
    Attack,
    EndTurn,
    GroupAct,
    GroupAttack,
    Heed,
    Initiative,
    Pass,
    PutOff,
    RunSide,
)
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.play.up_next import Line, plan_of
from sfcore.rules.space.distance import position, up_to_date
from sfcore.rules.turn.initiative import Phase, sequence
from sfcore.rules.turn.progress import has_moved, open_steps, still_to_play
from sfcore.tactics.armory import Armory
from sfcore.tactics.turns import move_key


class Agenda(NamedTuple):
    """`lead` does it all. The `lines` can each be done now, and those for `later` follow.

    `waits_for` is the players' side, while they may move by hand before the lead passes them over.
    """

    lead: Initiative | RunSide | EndTurn
    lines: Sequence[Line] = ()
    later: Sequence[Line] = ()
    waits_for: str = ""

    @property
    def step(self) -> Phase:
        """The step that the turn is at. Whatever shows the step asks here."""
        if self.waits_for:
            return Phase("move", self.waits_for)
        if not isinstance(self.lead, RunSide):
            return Phase("initiative") if isinstance(self.lead, Initiative) else Phase("end")
        return Phase(self.lines[0].kind if self.lead.moves else "attack", self.lead.side)

    @property
    def lacks_a_range(self) -> bool:
        return any(each.no_range_to for each in (*self.lines, *self.later))


def agenda(
    fight: Fight, armory: Armory | None = None, among: Container[str] | None = None
) -> Agenda:
    """An `armory` that is kept from one call to the next saves weighing the same attacks again.

    With `among`, only the lines of those ids count.
    """
    if not fight.order:
        return Agenda(Initiative() if _anyone_left(fight) else EndTurn())
    for run in _runs(fight):
        plan = plan_of(fight, run, armory)
        if lines := [each for each in plan if among is None or each.who in among]:
            first = lines[0].kind
            now = [each for each in lines if each.kind == first]
            return Agenda(run, now, lines[len(now) :], _passed_over(fight, run))
    return Agenda(EndTurn())


def _players_yet_to_move(fight: Fight) -> str:
    """Their side, if its move has not gone by and one of them could make it on the map."""
    move = Phase("move", players_side(fight) or "")
    if not move.side or move not in sequence(fight)[fight.step :]:
        return ""
    free = (fight.piece(ident) for ident, step in still_to_play(fight) if step == move)
    return move.side if any(position(fight, each) for each in free) else ""


def _passed_over(fight: Fight, run: RunSide) -> str:
    """The players' side, if this run of another's would leave their move behind."""
    side, phases = _players_yet_to_move(fight), sequence(fight)
    step = Phase("move" if run.moves else "attack", run.side)
    follows = side and run.side != side and step in phases[phases.index(Phase("move", side)) :]
    return side if follows else ""


def players_move_first(fight: Fight) -> bool:
    """Whether they have lost the initiative, and have yet to make their move on the map."""
    return bool(fight.order) and _players_yet_to_move(fight) not in {"", fight.order[0]}


def _anyone_left(fight: Fight) -> bool:
    """Whether anyone still has this turn's action."""
    return any(each.kind == "attack" for each in open_steps(fight))


def moves_have_begun(fight: Fight) -> bool:
    """Whether the turn is at a side's move, and one of that side has moved."""
    kind, side = sequence(fight)[fight.step]
    own = (each for each in fight.pieces() if fight.side_of(each.id) == side)
    return kind == "move" and any(has_moved(fight, each) for each in own)


def _runs(fight: Fight) -> Iterator[RunSide]:
    """The steps from this one on, and then any attacks that were jumped over.

    The winner of the initiative moves last and attacks first, so does both in one run.
    """
    phases, sides = sequence(fight), fight.sides
    owed = (each for each in phases[: fight.step] if each.kind == "attack")
    steps = [each for each in (*phases[fight.step :], *owed) if each.side in sides]
    winner = Phase("move", fight.order[0])
    # A side with nobody listed aboard its vehicles rolls no initiative, and moves first.
    yield from (RunSide(each, attacks=False) for each in sides if each and each not in fight.order)
    for step in steps:
        if step.kind == "move":
            yield RunSide(step.side, attacks=step == winner)
        elif step.kind == "attack" and not (step.side == winner.side and winner in steps):
            yield RunSide(step.side, moves=False)


def doing(fight: Fight, lines: Sequence[Line]) -> Action:
    """One action for these lines of one kind. Where it can, it is made of just what they show."""
    actions = [each for line in lines for each in line.actions]
    if len(actions) == 1:
        return actions[0]
    attacks = tuple(each for each in actions if isinstance(each, Attack))
    deeds = tuple(each for each in actions if isinstance(each, Act))
    if len(attacks) == len(actions):
        return GroupAttack(attacks)
    if len(deeds) == len(actions):
        return GroupAct(deeds)
    moves, side = lines[0].kind == "move", fight.with_waiting().side_of(lines[0].who)
    return RunSide(side, tuple(each.who for each in lines), moves=moves, attacks=not moves)


def cue_of(line: Line) -> str:
    """The cue that the line heeds, if that is what it does."""
    return next((each.cue for each in line.actions if isinstance(each, Heed)), "")


def passing(fight: Fight, lines: Sequence[Line]) -> Pass | PutOff | None:
    """The action that takes these lines off the list undone, if there is one."""
    if cue := cue_of(lines[0]):
        return PutOff(cue)
    move = lines[0].kind == "move"
    ids = tuple(each.who for each in lines if move or each.who not in fight.vehicles)
    whole = up_to_date(fight).with_waiting()
    keys = tuple(move_key(whole, each.who, each.actions) for each in lines) if move else ()
    return Pass(ids, move, keys) if ids else None
