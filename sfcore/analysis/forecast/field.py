"""One playing of a fight: where it stands, how far apart its enemies are, and its dice."""

from collections.abc import Iterator

from sfcore.analysis.forecast.opening import Mover, Opening, is_up
from sfcore.dice import Dice, Pool
from sfcore.errors import ForbiddenError
from sfcore.model.actions import Action
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.play.resolve import resolve
from sfcore.rules.ranging import carrier, range_between

# An enemy's range and id, and a list of them with the nearest first.
Foe = tuple[int, str]
Foes = list[Foe]
_NOBODY: tuple[Foe, Foes] = (0, ""), []


class Field:
    def __init__(self, start: Opening, dice: Dice, ranges: dict[str, Foes] | None = None) -> None:
        """`ranges` are those of an earlier field at the same start."""
        self.start = start
        self.fight = start.fight
        self.dice = dice
        self.ranges = dict(ranges or {})
        self.escaped: set[str] = set()
        # Whom each is attacking, and the ranges as they were when that was decided.
        self._targets: dict[str, tuple[Foe, Foes]] = {}
        # The target against whom each last had something worth doing.
        self.busy_with: dict[str, Foe] = {}

    def attempt(self, *actions: Action) -> bool:
        """Carry out the first of these that the rules allow."""
        for action in actions:
            try:
                self.go_on(resolve(self.fight, action, self.dice).fight)
            except ForbiddenError:
                continue
            return True
        return False

    def go_on(self, after: Fight) -> None:
        """Take this as the fight. Ranges are measured again if they may have changed."""
        before, self.fight = self.fight, after
        if before.vehicles or (after.gaps is not before.gaps and after.gaps != before.gaps):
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
            if each not in fight.squads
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
        fight, nearest = self.fight, Foes()
        people = fight.characters
        for foe in self.foes(ident):
            if nearest and foe[0] > nearest[0][0]:
                break
            if is_up(fight, people.get(foe[1]) or fight.vehicles[foe[1]]):
                nearest.append(foe)
        return nearest

    def pick(self, ident: str) -> Foe | None:
        """The nearest enemy. Among equals it is the last target, or else a die decides."""
        fight, (foe, then) = self.fight, self._targets.get(ident, _NOBODY)
        if then is self.ranges.get(ident) and is_up(fight, self.mover(foe[1])):
            return foe
        nearest = self.nearest(ident)
        if not nearest:
            return None
        nearest = [each for each in nearest if each[1] == foe[1]] or nearest
        roll = self.dice.total("target", ident, Pool(1, len(nearest))) if nearest[1:] else 1
        self._targets[ident] = nearest[roll - 1], self.foes(ident)
        return nearest[roll - 1]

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
        self.escaped.update(fight.side_of(each.id) for each in party if is_up(fight, each))
        self.go_on(fight.put(*(each._replace(gone="fled") for each in party)))

    def is_fleeing(self, piece: Mover) -> bool:
        return bool(self.start.fleeing) and carrier(self.fight, piece).id in self.start.fleeing
