"""Playing one fight to its end, turn by turn in the rules' own sequence."""

from typing import NamedTuple

from sfcore.analysis.forecast.opening import MOST_TURNS, Opening, is_back_by
from sfcore.dice.budget import Sliced
from sfcore.model.actions import EndTurn, Heed, Initiative
from sfcore.model.fight import Fight
from sfcore.rules.referee.cues import due_cues
from sfcore.rules.turn.initiative import sequence
from sfcore.tactics.battle import Battle
from sfcore.tactics.turns import movers, propose_action, propose_move

# So many combatants move or attack between yields. Yielding after each one costs 4%.
_AT_A_TIME = 10
_ROLL_INITIATIVE, _END_TURN = Initiative(), EndTurn()


class Ending(NamedTuple):
    """The sides that are `standing` or have `escaped`, and all who were ever `dropped`."""

    fight: Fight
    turns: int
    standing: list[str]
    escaped: set[str]
    dropped: set[str]


def play_out(start: Opening, battle: Battle) -> Sliced[Ending]:
    """It yields within each side's moves and attacks, since one large fight can take seconds."""
    return _Playing(start, battle).to_the_end()


class _Playing:
    def __init__(self, start: Opening, battle: Battle) -> None:
        self.start, self.battle = start, battle
        self.dropped: set[str] = set()
        self.escaped: set[str] = set()
        # Those who begin it down have not dropped, and their side waits for them to come round.
        self.coming_round = {each for each in start.everyone - battle.up if battle.fight.find(each)}

    def to_the_end(self) -> Sliced[Ending]:
        battle, turns = self.battle, 0
        last = battle.fight.turn + MOST_TURNS - 1
        self._heed_cues()
        standing = self._count_heads()
        while turns < MOST_TURNS and (standing[1:] or _more_to_come(battle.fight, standing, last)):
            if len(standing) > 1:
                yield from self._play_turn()
            battle.attempt(_END_TURN)
            self._heed_cues()
            turns, standing = turns + 1, self._count_heads()
        return Ending(battle.fight.with_waiting(), turns, standing, self.escaped, self.dropped)

    def _heed_cues(self) -> None:
        """Say yes to each cue as it falls due. One may bring on another."""
        battle = self.battle
        while battle.fight.cues and (due := next(due_cues(battle.fight), None)):
            # The fallen are counted first, since a vehicle that flees takes them along.
            self._count_heads()
            battle.attempt(Heed(due.cue))

    def _count_heads(self) -> list[str]:
        """The sides with anyone up, or about to be."""
        fight, up = self.battle.fight, self.battle.up
        self.coming_round -= up
        if self.coming_round:
            self.coming_round -= {k for k in self.coming_round if fight.piece(k).is_dead}
            up = up | {
                k for k in self.coming_round if is_back_by(fight, fight.find(k), fight.turn + 1)
            }
        for ident in self.start.everyone - up - self.dropped - self.coming_round:
            if (piece := fight.find(ident)) and not piece.gone:
                self.dropped.add(ident)
        return [side for side in self.start.sides if not up.isdisjoint(self.battle.sides[side])]

    def _play_turn(self) -> Sliced[None]:
        battle, sides = self.battle, self.start.sides
        fight = battle.fight
        if not fight.order:
            anyone = fight.squads or any(each.fighting for each in fight.characters.values())
            battle.attempt(_ROLL_INITIATIVE if anyone else Initiative(order=tuple(sides)))
        phases = sequence(battle.fight)[battle.fight.step :]
        # A side whose crews are not listed rolls no initiative. It moves first and acts last.
        unlisted = [side for side in sides if side not in battle.fight.order]
        yield from self._move(unlisted + [each.side for each in phases if each.kind == "move"])
        for side in [each.side for each in phases if each.kind == "attack"] + unlisted:
            yield from self._act(side)
            self._heed_cues()

    def _move(self, sides: list[str]) -> Sliced[None]:
        battle = self.battle
        for number, ident in enumerate(each for side in sides for each in movers(battle, side)):
            if proposal := propose_move(battle, ident):
                battle.do(proposal)
            if not number % _AT_A_TIME:
                yield

    def _act(self, side: str) -> Sliced[None]:
        battle = self.battle
        for number, ident in enumerate(battle.sides.get(side, ())):
            if proposal := propose_action(battle, ident):
                if proposal.gets_away:
                    self._count_heads()
                    self.escaped.add(side)
                battle.do(proposal)
            if not number % _AT_A_TIME:
                yield


def _more_to_come(fight: Fight, standing: list[str], last: int) -> bool:
    """Whether reinforcements that are due by the `last` turn would have someone to fight."""
    due = (c for c in fight.cues.values() if c.does == "arrive" and 0 < c.turn <= last)
    whole = fight.with_waiting()
    return len({*standing, *(whole.side_of(ident) for cue in due for ident in cue.targets)}) > 1
