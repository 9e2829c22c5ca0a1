"""One playing of a fight: where it stands, how far apart its enemies are, and its dice."""

from collections.abc import Iterable, Iterator

from sfcore.dice import Dice, Pool
from sfcore.errors import ForbiddenError
from sfcore.model.actions import Action, Heed
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rules.plans import carry_out, plan
from sfcore.rules.referee.cues import due_cues
from sfcore.rules.space.distance import carrier, range_between
from sfcore.tactics.setup import Mover, Opening, still_counts

# An enemy's range and id, and a list of them with the nearest first.
Foe = tuple[int, str]
Foes = list[Foe]
_NOBODY: tuple[Foe, Foes] = (0, ""), []


class Battle:
    def __init__(self, start: Opening, dice: Dice, ranges: dict[str, Foes] | None = None) -> None:
        """`ranges` are those of an earlier battle at the same start."""
        self.start = start
        self.fight = start.first_turn
        self.dice = dice
        self.ranges = dict(ranges or {})
        # Those of the starting sides who are up.
        self.up = set(start.everyone)
        if self.fight.cues:
            self.up -= {each.id for each in self.fight.waiting.pieces()}
        self.escaped: set[str] = set()
        # Whom each is attacking, and the ranges as they were when that was decided.
        self._targets: dict[str, tuple[Foe, Foes]] = {}
        # The target against whom each last had something worth doing.
        self.busy_with: dict[str, Foe] = {}

    def attempt(self, *actions: Action) -> bool:
        """Carry out the first of these that the rules allow."""
        for action in actions:
            try:
                self.go_on(carry_out(self.fight, action, self.dice))
            except ForbiddenError:
                continue
            return True
        return False

    def routine(self, action: Action) -> None:
        """Attempt an action that drops, frees and moves nobody, so that nothing follows it."""
        planned = plan(self.fight, action)
        for objection in planned.objections:
            if objection.binding:
                return
        self.fight = planned.run(self.dice)

    def go_on(self, after: Fight, reached: Iterable[str] | None = None) -> None:
        """Take this as the fight, in which anyone, or only those `reached`, may be up or down."""
        before, self.fight = self.fight, after
        people, everyone = after.characters, self.start.everyone
        for ident in everyone if reached is None else reached:
            if not still_counts(after, people.get(ident) or after.find(ident)):
                self.up.discard(ident)
            elif ident in everyone:
                self.up.add(ident)
        if before.vehicles or (after.gaps is not before.gaps and after.gaps != before.gaps):
            self.ranges = {}

    def heed_cues(self) -> None:
        """Say yes to each cue as it falls due. One may bring on another."""
        while due := next(due_cues(self.fight), None):
            self.go_on(carry_out(self.fight, Heed(due.cue), self.dice))
            self.ranges = {}

    def mover(self, ident: str) -> Mover:
        return self.fight.characters.get(ident) or self.fight.vehicles[ident]

    def foes(self, ident: str) -> Foes:
        """All who began on another side, up or not."""
        foes = self.ranges.get(ident)
        if foes is None:
            side = self.fight.side_of(ident)
            others = (
                each for name, ids in self.start.sides.items() if name != side for each in ids
            )
            foes = self.ranges[ident] = self._measured(ident, [], others)
        return foes

    def _measured(self, ident: str, known: Foes, others: Iterator[str]) -> Foes:
        fight, one = self.fight, self.mover(ident)
        ranges = (
            (range_between(fight, one, self.mover(each)), each)
            for each in others
            if each in fight.characters or each in fight.vehicles
        )
        return sorted([*known, *[(m, each) for m, each in ranges if m is not None]])

    def moved(self, ident: str, after: Fight) -> None:
        """Take this as the fight, in which only one character on foot has moved."""
        self.fight, old = after, self.ranges
        self.ranges = {}
        if not after.vehicles:
            for meters, foe in self.foes(ident):
                if foe in old:
                    rest = [each for each in old[foe] if each[1] != ident]
                    self.ranges[foe] = sorted([*rest, (meters, ident)])
            self.ranges = {**old, **self.ranges}

    def nearest(self, ident: str) -> Foes:
        """The enemies who are up and least far away."""
        nearest: Foes = []
        for foe in self.foes(ident):
            if foe[1] in self.up:
                if nearest and foe[0] > nearest[0][0]:
                    break
                nearest.append(foe)
        return nearest

    def pick(self, ident: str) -> Foe | None:
        """The nearest enemy. Among equals it is the last target, or else a die decides."""
        foe, then = self._targets.get(ident, _NOBODY)
        if foe[1] in self.up and then is self.ranges.get(ident):
            return foe
        nearest = self.nearest(ident)
        if not nearest:
            return None
        if foe[1] in self.up:
            nearest = [each for each in nearest if each[1] == foe[1]] or nearest
        roll = self.dice.total("target", ident, Pool(1, len(nearest))) if nearest[1:] else 1
        foe = nearest[roll - 1]
        self._targets[ident] = foe, self.ranges[ident]
        return foe

    def shift(self, mover: Mover, meters: int) -> Fight:
        """The fight with a mover this much farther from each enemy whom the map does not place.

        Off the map a fight is a line, on which nobody ends nearer than arm's length.
        """
        fight = self.fight
        gaps, least = dict(fight.gaps), fight.rulebook.figure("reach")
        for key, gap in fight.gaps.items():
            if mover.id in gap.between:
                gaps[key] = gap._replace(meters=max(least, abs(gap.meters + meters)))
        return fight._replace(gaps=gaps)

    def get_away(self, mover: Mover) -> None:
        """It leaves the fight, with everyone aboard."""
        fight = self.fight
        party: list[Mover] = [mover]
        party += () if isinstance(mover, Character) else fight.occupants(mover)
        self.escaped.update(fight.side_of(each.id) for each in party if still_counts(fight, each))
        self.go_on(fight.put(*(each._replace(gone="fled") for each in party)))

    def is_fleeing(self, piece: Mover) -> bool:
        return carrier(self.fight, piece).id in self.start.fleeing
