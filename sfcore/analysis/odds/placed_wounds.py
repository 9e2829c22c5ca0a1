"""The odds of a volley whose wounds land in places, without replaying it for every stamina.

What a shot takes off, and where, depends only on the wear on the defenses. What follows from that,
such as a critical hit, depends only on the places and the stamina that is left. So the rules are
asked each once, and the answers are combined.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sfcore.analysis.odds.summed_damage import Harm, reaches
from sfcore.dice import Budget, Dice, RoughAnswers, Spread
from sfcore.dice.budget import Work
from sfcore.dice.exact import Tally, join
from sfcore.model.character import Body, Status
from sfcore.rules.combat.volley import Shot, fire
from sfcore.rules.core.scene import Hit, Share, Victim
from sfcore.rules.people.wounds import lose
from sfcore.rules.variants.house.location import VITAL

T = TypeVar("T")
# Enough stamina that no shot ends the matter before its places are known.
_PLENTY = 10**9
# What combining two outcomes costs beside a whole path.
_COMBINING = 0.04
_WORST_LAST: tuple[Status, ...] = ("active", "unconscious", "coma", "dead")


class _Wound(NamedTuple):
    """`vital` are the shares that could put someone down."""

    worn: Body
    lost: int
    vital: tuple[Share, ...]
    status: Status


class _Postponing(RoughAnswers):
    """Notes where a wound has landed, and leaves what follows from it for later."""

    shares: Sequence[Share]

    def postponable(self, step: Callable[[Dice, T, Any], T], state: T, plan: Any) -> T:  # noqa: ANN401
        del step
        _, self.shares = plan
        return state


class PlacedToll:
    """What the shots do to one victim, for whom they add up. Each lands with `hit`, if given."""

    def __init__(
        self, shots: Sequence[Shot], victim: Victim, budget: Budget, hit: Hit | None = None
    ) -> None:
        self._victim, self._budget, self._hit = victim, budget, hit
        self._shots = [shot for shot in shots if reaches(shot, victim)]
        self._body = victim.character.body
        self._paths = Budget()
        self._dice = _Postponing({victim.id}, budget=self._paths)
        self._wounds: dict[tuple[Shot, Body, bool, bool], Spread[_Wound]] = {}
        self._aftermaths: dict[tuple[int, tuple[Share, ...]], Spread[Harm]] = {}

    def fates(self, before: Spread[Body] | None = None) -> Work[Spread[Harm]]:
        """`before` is what a crash may have made of the victim by the time of the first shot."""
        bodies, out_of = before or Spread([(self._body, 1)], 1)
        start = [
            ((body._replace(stamina=_PLENTY), self._body.stamina - body.stamina, body.status), n)
            for body, n in bodies
        ]
        states = Spread(start, out_of)
        for number, shot in enumerate(self._shots, 1):
            states = yield from self._fire(shot, states, last=number == len(self._shots))
        fates: dict[Harm, int] = defaultdict(int)
        for (_, lost, status), weight in states.weights:
            # A robot cannot lose more than it has.
            left = lose(self._dice, self._victim, self._body, lost).stamina
            fates[Harm(self._body.stamina - left, status)] += weight
        return Spread(list(fates.items()), states.out_of)

    def _fire(
        self, shot: Shot, states: Spread[tuple[Body, int, Status]], *, last: bool
    ) -> Work[Spread[tuple[Body, int, Status]]]:
        tally: Tally = defaultdict(lambda: defaultdict(int))
        for (worn, lost, status), weight in states.weights:
            key = shot, worn, status == "active", last
            if (wounds := self._wounds.get(key)) is None:
                work = self._paths.in_parts(partial(self._wounds_of, *key))
                wounds = self._wounds[key] = yield from work
            out_of, had = states.out_of * wounds.out_of, sum(map(len, tally.values()))
            for wound, ways in wounds.weights:
                total = lost + wound.lost
                if total >= self._body.stamina:
                    tally[out_of][wound.worn, total, "dead"] += weight * ways
                    continue
                if (ends := self._aftermaths.get((total, wound.vital))) is None:
                    ends = self._aftermath(total, wound.vital)
                    self._aftermaths[total, wound.vital] = ends
                    yield len(ends.weights)
                sums = tally[out_of * ends.out_of]
                for end, share in ends.weights:
                    worst = max(status, wound.status, end.status, key=_WORST_LAST.index)
                    sums[wound.worn, end.lost, worst] += weight * ways * share
            self._budget.kept += sum(map(len, tally.values())) - had
            yield len(wounds.weights) * _COMBINING
        return join(tally)

    def _wounds_of(self, shot: Shot, worn: Body, standing: bool, last: bool) -> Spread[_Wound]:
        """After the last shot the wear no longer matters, so its states are merged."""
        victim, dice = self._victim, self._dice
        facing = worn if standing or not worn.active else worn.plus("unconscious")
        scene = shot.stage.scene.with_body(victim, facing)

        def wound(_: Dice) -> _Wound:
            dice.shares = []
            after = shot.hit(dice, scene, self._hit) if self._hit else fire(dice, scene, shot)
            body = after.bodies[victim.place]
            vital = tuple([s for s in dice.shares if s.location and s.location.part in VITAL])
            left = self._body if last else body._replace(stamina=_PLENTY)
            return _Wound(left, _PLENTY - body.stamina, vital, body.status)

        return dice.spread(wound)

    def _aftermath(self, lost: int, vital: tuple[Share, ...]) -> Spread[Harm]:
        victim, full = self._victim, self._body.stamina

        def aftermath(dice: Dice) -> Harm:
            body = victim.steps.aftermath(
                dice, victim, self._body._replace(stamina=full - lost), vital
            )
            return Harm(full - body.stamina, body.status)

        return RoughAnswers().spread(aftermath)
