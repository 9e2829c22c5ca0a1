"""The odds of a volley whose wounds only subtract, without replaying it for every total.

Such a volley leaves three things behind: the wear on the defenses, the stamina lost, and whether
the victim is still up. What a shot takes off, and what it risks, do not depend on the stamina. So
the rules are asked once for each state of wear and each total, and the losses are simply added up.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from sfcore.analysis.odds.getting_through import Defenses, PlacedDefenses
from sfcore.analysis.odds.risks import (
    FATAL,
    KNOCKOUT,
    NO_RISK,
    Anatomy,
    Weights,
    add_sums,
    both,
    risk_of_hit,
)
from sfcore.dice import D100, Budget, EveryAnswer, Spread
from sfcore.dice.budget import Work
from sfcore.dice.exact import outcomes, totals
from sfcore.model.character import Body
from sfcore.rules.combat.blasts import after_saving, saves
from sfcore.rules.combat.melee import Blow
from sfcore.rules.combat.shooting import Lob
from sfcore.rules.combat.volley import Shot, portion
from sfcore.rules.core.scene import Hit, Victim
from sfcore.rules.core.steps import ShortCut
from sfcore.rules.people.abilities import check_score
from sfcore.rules.people.wounds import lose

# What asking the defenses, and adding one loss to another, cost beside a whole path of a shot.
_ASKING, _ADDING = 0.3, 0.01
_NO_DODGE = Spread([(False, 1)], 1)

# The losses that go with each state of wear, for one who is still up and for one who is not.
_States = dict[tuple[Body, bool], Weights]
# The same by the risk that is still to be faced.
_AtRisk = dict[tuple[Body, int], Weights]


class Harm(NamedTuple):
    lost: int
    down: bool
    dead: bool


class _Landing(NamedTuple):
    """The points that a shot delivers, lowest first, by the hit's risk and number of places."""

    points: dict[tuple[int, int], Weights]
    missed: int
    out_of: int

    @property
    def totals(self) -> int:
        """The least that the defenses will be asked about."""
        return max(map(len, self.points.values()), default=0)


def adds_up(shots: Sequence[Shot], victim: Victim) -> bool:
    """Whether nothing but direct hits can reach the victim, and none poisons or holds."""
    for shot in shots:
        strike, bystander = shot.strike, shot.aim.attack.bystander
        if (
            type(shot) not in {Shot, Blow}
            or (strike.venom[0] or strike.holder)
            or (bystander == victim.id or bystander in shot.stage.rides)
            or (victim.ride and victim.ride in shot.targets)
            # The others in one burst would change the chance of the next.
            or (len(shot.targets) > 1 and len(shots) > 1)
        ):
            return False
    return bool(shots)


def _reaches(shot: Shot, victim: Victim) -> bool:
    return victim in (shot.bang.inside + shot.bang.near if isinstance(shot, Lob) else shot.targets)


class Toll:
    """What shots that add up do to one victim."""

    def __init__(self, victim: Victim, budget: Budget) -> None:
        self._victim, self._budget, self._body = victim, budget, victim.character.body
        self._dice = EveryAnswer()
        self._lethal = max(0, self._body.stamina)
        placed = ShortCut.SUMMED_DAMAGE not in victim.steps.short_cuts
        self._anatomy = Anatomy(victim) if placed else None

    def down(self, shots: Sequence[Shot]) -> Work[Fraction]:
        """Quicker than `fates`, because it follows nobody who is already down."""
        shots = [shot for shot in shots if _reaches(shot, self._victim)]
        states: _States = {(self._body, True): {0: 1}} if self._body.active else {}
        out_of = 1
        for number, shot in enumerate(shots, 1):
            last = number == len(shots)
            if last and not (self._anatomy or shot.strike.sleep or shot.strike.burns):
                return 1 - (yield from self._survive(shot, states)) / out_of
            states, ways = yield from self._fire(shot, None, states, last=last)
            states = {(worn, up): losses for (worn, up), losses in states.items() if up}
            out_of *= ways
        return 1 - Fraction(sum(sum(losses.values()) for losses in states.values()), out_of)

    def fates(
        self, shots: Sequence[Shot], hit: Hit | None = None, before: Spread[Body] | None = None
    ) -> Work[Spread[Harm]]:
        """Each lands with `hit`, if given. `before` is what a crash has made of the victim."""
        shots = [shot for shot in shots if _reaches(shot, self._victim)]
        bodies, out_of = before or Spread([(self._body, 1)], 1)
        states: _States = defaultdict(lambda: defaultdict(int))
        for body, weight in bodies:
            worn = body._replace(stamina=self._body.stamina)
            states[worn, body.active][self._body.stamina - body.stamina] += weight
        for number, shot in enumerate(shots, 1):
            states, ways = yield from self._fire(shot, hit, states, last=number == len(shots))
            out_of *= ways
        fates: dict[Harm, int] = defaultdict(int)
        for (_, up), losses in states.items():
            # A robot cannot lose more than it has.
            most = self._body.stamina - self._after(max(losses)).stamina
            for lost, weight in losses.items():
                fates[Harm(min(lost, most), not up, lost >= self._lethal)] += weight
        return Spread(list(fates.items()), out_of)

    def _after(self, lost: int) -> Body:
        return lose(self._dice, self._victim, self._body, lost)

    def _fire(
        self, shot: Shot, hit: Hit | None, states: _States, *, last: bool
    ) -> Work[tuple[_States, int]]:
        """The states after the shot, and how many times more their weights are out of."""
        landings = {up: self._landing(shot, hit, up=up) for up in {up for _, up in states}}
        out_of = lcm(*(each.out_of for each in landings.values()))
        at_risk: _AtRisk = defaultdict(lambda: defaultdict(int))
        facing = {worn: self._facing(shot, worn) for worn in {worn for worn, _ in states}}
        fewest = min((each.totals for each in landings.values()), default=0)
        self._budget.expect(len(facing) * fewest * _ASKING)
        for (worn, up), losses in states.items():
            landing, least = landings[up], NO_RISK if up else KNOCKOUT
            effects = yield from self._effects(shot, landing, facing[worn], least, last=last)
            scaled = {lost: n * (out_of // landing.out_of) for lost, n in losses.items()}
            for key, wounds in effects.items():
                had = len(at_risk[key])
                add_sums(at_risk[key], scaled, wounds)
                self._budget.kept += len(at_risk[key]) - had
                yield len(losses) * len(wounds) * _ADDING
        states, checks = self._after_checks(at_risk)
        return states, out_of * checks

    def _effects(
        self, shot: Shot, landing: _Landing, defenses: Defenses, least: int, *, last: bool
    ) -> Work[_AtRisk]:
        """After the last shot the wear no longer matters, so its states are merged."""
        effects: _AtRisk = defaultdict(lambda: defaultdict(int))
        if landing.missed:
            effects[self._body if last else defenses.worn, least][0] = landing.missed
        # A stun that does no damage has nothing to get through.
        stuns = shot.strike.sleep and not defenses.warded
        for (of_hit, places), delivered in landing.points.items():
            asked, felt = defenses.asked, both(least, of_hit)
            for points, weight in delivered.items():
                for worn, lost, of_wound, ways in defenses.wounds(points, places):
                    if of_wound is None:
                        risk = felt if stuns and not points else least
                    else:
                        risk = both(felt, of_wound) if of_wound else felt
                    effects[self._body if last else worn, risk][lost] += weight * ways
            yield self._cost_of_asking(defenses.asked - asked)
        return effects

    def _after_checks(self, at_risk: _AtRisk) -> tuple[_States, int]:
        """Who is still up, and how many times more the weights are out of."""
        most = max((risk for _, risk in at_risk if risk < KNOCKOUT), default=0)
        sides, lethal = D100.sides, self._lethal
        out_of, victim = sides**most, self._victim
        score = check_score(victim.book, victim.character, self._body, "sta")
        states: _States = defaultdict(lambda: defaultdict(int))
        for (worn, risk), losses in at_risk.items():
            up, down = states[worn, True], states[worn, False]
            unchecked = sides ** (most - risk) if risk < KNOCKOUT else 0
            for lost, weight in losses.items():
                passing = unchecked if lost < lethal else 0
                if passing and risk:
                    passing *= max(0, min(score - lost, sides)) ** risk
                if passing:
                    up[lost] += weight * passing
                if passing < out_of:
                    in_all = max(lost, lethal) if risk == FATAL else lost
                    down[in_all] += weight * (out_of - passing)
        return {key: losses for key, losses in states.items() if losses}, out_of

    def _survive(self, shot: Shot, states: _States) -> Work[Fraction]:
        """The weight of those still up after one more shot, which neither stuns nor burns."""
        landing, up = self._landing(shot, None, up=True), 0
        rising = [
            (risk, list(delivered), [0, *accumulate(delivered.values())])
            for (risk, _), delivered in landing.points.items()
        ]
        for (worn, _), losses in states.items():
            defenses, all_losses = self._facing(shot, worn), sum(losses.values())
            up += landing.missed * all_losses
            for risk, points, below in rising:
                if risk:  # Any wound is enough, whatever was lost before.
                    up += all_losses * below[defenses.count_below(points, 1)]
                    continue
                for lost, weight in losses.items():
                    up += weight * below[defenses.count_below(points, self._lethal - lost)]
            yield self._cost_of_asking(defenses.asked)
        return Fraction(up, landing.out_of)

    def _cost_of_asking(self, questions: int) -> float:
        self._budget.kept += questions
        return questions * _ASKING

    def _facing(self, shot: Shot, worn: Body) -> Defenses:
        if self._anatomy:
            return PlacedDefenses(self._victim, worn, shot, self._anatomy)
        return Defenses(self._victim, worn, shot)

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

    def _landing(self, shot: Shot, certain: Hit | None, *, up: bool) -> _Landing:
        victim, strike, scene = self._victim, shot.strike, shot.stage.scene
        if not up:
            scene = scene.with_body(victim, self._after(self._lethal))
        dodges = self._dodges(shot, scene.bodies[victim.place])
        given: Spread[Hit | None] = Spread([(certain, 1)], 1)
        hits = given if certain else outcomes(D100, shot.to_hit(scene).bands)
        spots, missed, parts = self._anatomy.out_of if self._anatomy else 1, 0, []
        for hit, chance in hits.weights:
            if hit is None:
                missed = chance
                continue
            felt = shot.bang.hit_on(victim, hit) if isinstance(shot, Lob) else hit
            places = victim.steps.places(victim.book, strike, felt)
            pool = victim.steps.damage_dice(self._dice, shot.by, strike, hit)
            rolls, ways = self._shares(shot, totals(pool), dodges)
            kind = risk_of_hit(victim, strike, felt), places
            parts.append((kind, rolls, chance, ways * spots**places))
        out_of = lcm(*(ways for *_, ways in parts))
        points: dict[tuple[int, int], Weights] = defaultdict(lambda: defaultdict(int))
        for kind, rolls, chance, ways in parts:
            delivered, scale = points[kind], chance * out_of // ways
            for share, weight in rolls:
                delivered[share] += weight * scale
        rising = {kind: dict(sorted(each.items())) for kind, each in points.items()}
        return _Landing(rising, missed * out_of, hits.out_of * out_of)
