"""The odds of a volley whose wounds only subtract, without replaying it for every total.

Such a volley leaves three things behind: the wear on the defenses, the stamina lost, and perhaps
a knock-out. Only the wear bears on what the next shot does, so the rules are asked what gets
through once for each state of wear and each total, and the losses are simply added up.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from sfcore.dice import D100, Budget, Dice, EveryAnswer, Spread
from sfcore.dice.budget import Work
from sfcore.dice.exact import outcomes, totals
from sfcore.model.character import Body, Status
from sfcore.rules.combat.blasts import after_saving, saves
from sfcore.rules.combat.melee import Blow
from sfcore.rules.combat.shooting import Lob
from sfcore.rules.combat.volley import Shot, portion
from sfcore.rules.core.scene import Hit, Share, Victim
from sfcore.rules.people.defenses import defend, ward_off
from sfcore.rules.people.wounds import after_effects, lose

# What asking the defenses, and adding one loss to another, cost beside a whole path of a shot.
_ASKING, _ADDING = 0.3, 0.01
_NO_DODGE = Spread([(False, 1)], 1)

# The weight of each number of points.
_Weights = dict[int, int]
# The losses that go with each state of wear, with a knock-out or without.
_States = dict[tuple[Body, bool], _Weights]


class Harm(NamedTuple):
    lost: int
    status: Status


class _Landings(NamedTuple):
    """The points that a shot delivers, lowest first, by whether it would knock out."""

    points: dict[bool, _Weights]
    missed: int
    out_of: int


class _Defenses:
    """What a victim's defenses, in one state of wear, make of one shot."""

    def __init__(self, dice: Dice, victim: Victim, worn: Body, shot: Shot) -> None:
        self._facing = dice, victim, worn, shot.strike
        self._warded = worn if shot.sheltered(victim) else ward_off(*self._facing)
        self.asked: dict[int, tuple[int, Body]] = {}

    def through(self, points: int) -> int:
        """How many of the points get through. The wear that is left is noted in `asked`."""
        if known := self.asked.get(points):
            return known[0]
        dice, victim, worn, strike = self._facing
        worn, left = (
            (self._warded, 0) if self._warded else defend(dice, victim, worn, points, strike)
        )
        if left:
            worn, left = victim.steps.armor(dice, victim, worn, Share(left), strike)
        self.asked[points] = left, worn
        return left

    def count_below(self, rising: list[int], wound: int) -> int:
        """How many of these rising totals let less than this wound through.

        More points never let fewer through, so halving finds the first that lets enough.
        """
        return bisect_left(rising, wound, key=self.through)


def adds_up(shots: Sequence[Shot], victim: Victim) -> bool:
    """Whether nothing but direct hits can reach the victim, and no roll depends on stamina."""
    for shot in shots:
        strike, bystander = shot.strike, shot.aim.attack.bystander
        if (
            type(shot) not in {Shot, Blow}
            or (strike.sleep or strike.burns or strike.venom[0] or strike.holder)
            or (bystander == victim.id or bystander in shot.stage.rides)
            or (victim.ride and victim.ride in shot.targets)
            # The others in one burst would change the chance of the next.
            or (len(shot.targets) > 1 and len(shots) > 1)
        ):
            return False
    return bool(shots)


def reaches(shot: Shot, victim: Victim) -> bool:
    return victim in (shot.bang.inside + shot.bang.near if isinstance(shot, Lob) else shot.targets)


class Toll:
    """What the shots do to one victim, for whom they add up. Each lands with `hit`, if given."""

    def __init__(
        self, shots: Sequence[Shot], victim: Victim, budget: Budget, hit: Hit | None = None
    ) -> None:
        self._victim, self._budget, self._hit = victim, budget, hit
        self._shots = [shot for shot in shots if reaches(shot, victim)]
        self._dice = EveryAnswer()
        self._body = self._out_cold = victim.character.body
        self._lethal = max(0, self._body.stamina)
        self._landings: dict[tuple[Shot, bool], _Landings] = {}
        self._defenses: dict[tuple[Shot, Body], _Defenses] = {}

    def down(self) -> Work[Fraction]:
        """Quicker than `fates`, because it follows nobody who is already down."""
        if not self._body.active or not self._shots:
            return Fraction(not self._body.active)
        states: _States = {(self._body, False): {0: 1}}
        out_of, standing = 1, 0
        for shot in self._shots:
            out_of *= self._landing(shot, standing=True).out_of
        for shot in self._shots[:-1]:
            after = (yield from self._fire(shot, states, last=False)).items()
            states = {key: self._split(losses, out=key[1])[True] for key, losses in after}
        for (worn, _), losses in states.items():
            if losses:
                standing += yield from self._survive(self._shots[-1], worn, losses)
        return Fraction(out_of - standing, out_of)

    def fates(self, before: Spread[Body] | None = None) -> Work[Spread[Harm]]:
        """`before` is what a crash may have made of the victim by the time of the first shot."""
        bodies, out_of = before or Spread([(self._body, 1)], 1)
        states: _States = defaultdict(dict)
        for body, weight in bodies:
            worn = body._replace(stamina=self._body.stamina)
            states[worn, False][self._body.stamina - body.stamina] = weight
        for number, shot in enumerate(self._shots, 1):
            states = yield from self._fire(shot, states, last=number == len(self._shots))
            out_of *= self._landing(shot, standing=True).out_of
        fates: dict[Harm, int] = defaultdict(int)
        for (_, out), losses in states.items():
            alive = (self._out_cold if out else self._body).status
            # A robot cannot lose more than it has.
            most = self._body.stamina - self._after(max(losses, default=0)).stamina
            for lost, weight in losses.items():
                fates[Harm(min(lost, most), "dead" if lost >= self._lethal else alive)] += weight
        return Spread(list(fates.items()), out_of)

    def _after(self, lost: int) -> Body:
        return lose(self._dice, self._victim, self._body, lost)

    def _split(self, losses: _Weights, *, out: bool) -> dict[bool, _Weights]:
        """The losses, by whether they leave the victim standing."""
        enough = 0 if out or not self._body.active else self._lethal
        return {
            True: {lost: weight for lost, weight in losses.items() if lost < enough},
            False: {lost: weight for lost, weight in losses.items() if lost >= enough},
        }

    def _fire(self, shot: Shot, states: _States, *, last: bool) -> Work[_States]:
        """After the last shot the wear no longer matters, so its states are merged."""
        after: _States = defaultdict(lambda: defaultdict(int))
        for (worn, out), every_loss in states.items():
            for standing, losses in self._split(every_loss, out=out).items():
                if not losses:
                    continue
                effects = yield from self._effects(shot, worn, standing=standing, last=last)
                for (worn_after, stunned), wounds in effects.items():
                    sums = after[worn_after, out or stunned]
                    had = len(sums)
                    for lost, weight in losses.items():
                        for through, ways in wounds.items():
                            sums[lost + through] += weight * ways
                    self._budget.kept += len(sums) - had
                yield len(losses) * sum(map(len, effects.values())) * _ADDING
        return after

    def _effects(self, shot: Shot, worn: Body, *, standing: bool, last: bool) -> Work[_States]:
        """What one shot does to someone with this wear."""
        landing, defenses = self._landing(shot, standing=standing), self._facing(shot, worn)
        effects: _States = defaultdict(lambda: defaultdict(int))
        if landing.missed:
            effects[self._body if last else worn, False][0] = landing.missed
        asked = len(defenses.asked)
        for stuns, delivered in landing.points.items():
            for points, weight in delivered.items():
                through = defenses.through(points)
                left = self._body if last else defenses.asked[points][1]
                effects[left, stuns and through > 0][through] += weight
        yield self._cost_of_asking(len(defenses.asked) - asked)
        return effects

    def _survive(self, shot: Shot, worn: Body, losses: _Weights) -> Work[int]:
        """The weight of those still standing after one more shot."""
        landing, defenses = self._landing(shot, standing=True), self._facing(shot, worn)
        standing, asked = landing.missed * sum(losses.values()), len(defenses.asked)
        for stuns, delivered in landing.points.items():
            points, below = list(delivered), [0, *accumulate(delivered.values())]
            if stuns:  # Any wound is enough, whatever was lost before.
                standing += sum(losses.values()) * below[defenses.count_below(points, 1)]
                continue
            for lost, weight in losses.items():
                standing += weight * below[defenses.count_below(points, self._lethal - lost)]
        yield self._cost_of_asking(len(defenses.asked) - asked)
        return standing

    def _cost_of_asking(self, questions: int) -> float:
        self._budget.kept += questions
        return questions * _ASKING

    def _facing(self, shot: Shot, worn: Body) -> _Defenses:
        if (known := self._defenses.get((shot, worn))) is None:
            known = self._defenses[shot, worn] = _Defenses(self._dice, self._victim, worn, shot)
        return known

    def _dodges(self, shot: Shot, body: Body) -> Spread[bool]:
        if row := shot.strike.grenade:
            return self._dice.spread(saves, self._victim, body, row)
        return _NO_DODGE

    def _shares(self, shot: Shot, rolls: Spread[int], dodges: Spread[bool]) -> Spread[int]:
        """How much of each total comes the victim's way."""
        victim, among = self._victim, len(shot.targets)
        if isinstance(shot, Lob):
            reaching = [(shot.bang.share(victim, total), ways) for total, ways in rolls.weights]
            shares = [
                (after_saving(points, saved=saved), ways * chance)
                for saved, chance in dodges.weights
                for points, ways in reaching
            ]
            return Spread(shares, rolls.out_of * dodges.out_of)
        if among == 1:
            return rolls
        number = shot.targets.index(victim)
        return Spread([(portion(t, among, number), n) for t, n in rolls.weights], rolls.out_of)

    def _landing(self, shot: Shot, *, standing: bool) -> _Landings:
        if known := self._landings.get((shot, standing)):
            return known
        dice, victim, strike = self._dice, self._victim, shot.strike
        scene = shot.stage.scene
        if not standing:
            scene = scene.with_body(victim, self._after(self._lethal))
        dodges = self._dodges(shot, scene.bodies[victim.place])
        # The same whether or not there is a dodge to roll, so that both landings can be added.
        dodging = D100.sides if strike.grenade else 1
        faces, missed = strike.pool.sides**strike.pool.number * dodging, 0
        points: dict[bool, _Weights] = defaultdict(lambda: defaultdict(int))
        certain: Spread[Hit | None] = Spread([(self._hit, 1)], 1)
        hits = certain if self._hit else outcomes(D100, shot.to_hit(scene).bands)
        for hit, chance in hits.weights:
            if hit is None:
                missed = chance * faces
                continue
            felt = shot.bang.hit_on(victim, hit) if isinstance(shot, Lob) else hit
            struck = after_effects(dice, victim, self._body, strike, felt)
            if stuns := struck.status != self._body.status:
                self._out_cold = struck
            pool = victim.steps.damage_dice(dice, shot.by, strike, hit)
            rolls = self._shares(shot, totals(pool), dodges)
            delivered, scale = points[stuns], chance * faces // rolls.out_of
            for share, ways in rolls.weights:
                delivered[share] += ways * scale
        rising = {stuns: dict(sorted(each.items())) for stuns, each in points.items()}
        known = self._landings[shot, standing] = _Landings(rising, missed, hits.out_of * faces)
        return known
