"""How a planned action can end for one piece, by the quickest way that gives the exact answer."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from sfcore.analysis.odds.alike import stand_ins
from sfcore.analysis.odds.following import AnyHit, exposed, followed, hits_alike
from sfcore.analysis.odds.grenades import Grenade
from sfcore.analysis.odds.summed_damage import Harm, Toll, adds_up
from sfcore.dice import D100, Budget, Dice, EveryAnswer, RoughAnswers, Spread
from sfcore.dice.source import State
from sfcore.model.character import Body
from sfcore.rules.combat.shooting import Lob
from sfcore.rules.combat.volley import Shot, Volley, fire
from sfcore.rules.core.scene import Ride, Scene, Target, Victim
from sfcore.rules.core.steps import ShortCut
from sfcore.rules.vehicles.moving import Motion

T = TypeVar("T")
# A calculation that is called again, and carries on, after a slice of its budget has ended.
Begun = Callable[[], T]
_ADDING_UP = ShortCut.SUMMED_DAMAGE | ShortCut.PLACED_WOUNDS


class RideEnd(NamedTuple):
    worst: int
    crashed: bool


class Question(NamedTuple, Generic[State]):
    """What is to be `seen` of how an action ends for these pieces.

    One that is `lasting` stays true once it is, and asks of a body only whether it is active.
    """

    name: str
    about: tuple[Target, ...]
    seen: Callable[[Scene], State]
    lasting: bool = False


class Endings:
    """Each answer is worked out once. `moving` is a move, in which one crash may follow another."""

    def __init__(self, plan: Volley | Motion, budget: Budget, *, moving: bool) -> None:
        self._plan, self._stage, self._budget, self._moving = plan, plan.stage, budget, moving
        self._shots: tuple[Shot, ...] = ()
        self.grenade = None
        if isinstance(plan, Volley):
            self._shots = plan.shots
            if isinstance(last := plan.shots[-1], Lob):
                self.grenade = Grenade(plan, last)
        self.stand_ins: dict[str, str] = {}
        if len(self._shots) == 1:
            self.stand_ins = stand_ins(self._shots[0], self.grenade.bangs if self.grenade else ())
        self._known: dict[Hashable, Any] = {}
        self._begun: dict[Hashable, Begun[Any]] = {}

    def hit(self, target: Target) -> Fraction:
        """That any shot aimed at the target hits."""
        shots = self._shots
        while shots and target not in shots[-1].targets:
            shots = shots[:-1]

        def until_hit(dice: Dice, scene: Scene | None, shot: Shot) -> Scene | None:
            if scene is None:
                return None
            if target in shot.targets:
                hit = dice.lookup("to-hit", shot.by, D100, shot.to_hit(scene).bands)
                return scene if hit is None else None
            return fire(dice, scene, shot)

        def roll(dice: Dice) -> bool:
            start: Scene | None = self._stage.scene
            return dice.chain(until_hit, start, shots) is None

        return self._once(("hit", target.id), lambda: self._begin_hit(target, roll)).chance(bool)

    def fates(self, victim: Victim) -> Spread[Harm]:
        if self._adds_up(victim):
            return self._once(("fates", victim.id), lambda: self._begin_sum(victim))

        def fate(scene: Scene) -> Harm:
            body = scene.bodies[victim.place]
            return Harm(victim.character.stamina - body.stamina, not body.active, body.stamina <= 0)

        return self._ask(Question("fates", (victim,), fate))

    def down(self, victim: Victim) -> Fraction:
        """Quicker than `fates`, unless those are known already."""
        summed = self._adds_up(victim)
        if ("fates", victim.id) in self._known or (summed and self._roundabout(victim)):
            return self.fates(victim).chance(lambda fate: fate.down)
        if summed:
            return self._once(("down", victim.id), lambda: self._begin_down(victim))
        if self._known_to_be_safe(victim):
            return Fraction(not victim.character.body.active)
        return self.ever("down", lambda scene: not scene.bodies[victim.place].active, victim)

    def of_ride(self, ride: Ride) -> Spread[RideEnd]:
        def end(scene: Scene) -> RideEnd:
            return RideEnd(scene.worst[ride.place], scene.crafts[ride.place].crashed)

        return self._ask(Question("ride", (ride,), end))

    def effect(self, ride: Ride) -> Fraction:
        """Quicker than `of_ride`, unless that is known already."""
        if ("ride", ride.id) in self._known:
            return self.of_ride(ride).chance(lambda end: end.worst > 0)
        return self.ever("effect", lambda scene: scene.worst[ride.place] > 0, ride)

    def ever(self, name: str, happened: Callable[[Scene], bool], *about: Target) -> Fraction:
        """The chance of something that, once it has happened, stays so."""
        return self._ask(Question(name, about, happened, lasting=True)).chance(bool)

    def _once(self, key: Hashable, begin: Callable[[], Begun[T]]) -> T:
        if key not in self._known:
            if key not in self._begun:
                self._begun[key] = begin()
            self._known[key] = self._begun[key]()
            del self._begun[key]
        answer: T = self._known[key]
        return answer

    def _known_to_be_safe(self, victim: Victim) -> bool:
        """Whether only a crash could harm them, and it is known that there is none."""
        ride = victim.ride
        if ride is None or ("ride", ride.id) not in self._known or not self._shots:
            return False
        crash = self.of_ride(ride).chance(lambda end: end.crashed)
        return not crash and not exposed(self._shots, victim.id)

    def _adds_up(self, victim: Victim) -> bool:
        stage = self._stage
        if victim.ride in stage.gliders or not stage.steps.short_cuts & _ADDING_UP:
            return False
        return self.grenade.only_wounds(victim) if self.grenade else adds_up(self._shots, victim)

    def _roundabout(self, victim: Victim) -> bool:
        """Whether there is no quicker way to `down` than by `fates`."""
        return self.grenade is not None and not self.grenade.is_like_a_shot(victim)

    def _begin_sum(self, victim: Victim) -> Begun[Spread[Harm]]:
        budget, grenade, toll = self._budget, self.grenade, Toll(victim, self._budget)
        if grenade is None or grenade.is_like_a_shot(victim):
            return partial(budget.finish, toll.fates(self._shots))
        crash = partial(self._source(budget, victim).spread, grenade.after_crash, victim)
        crashed = self._once(("crash", victim.id), lambda: crash)
        return partial(budget.finish, grenade.fates(victim, crashed, toll))

    def _begin_down(self, victim: Victim) -> Begun[Fraction]:
        return partial(self._budget.finish, Toll(victim, self._budget).down(self._shots))

    def _begin_hit(self, target: Target, roll: Callable[[Dice], bool]) -> Begun[Spread[bool]]:
        return partial(self._source(self._budget, target).spread, roll)

    def _ask(self, question: Question[State]) -> Spread[State]:
        return self._once((question.name, question.about[0].id), lambda: self._begin(question))

    def _begin(self, question: Question[State]) -> Begun[Spread[State]]:
        source = self._source(self._budget, *question.about, until=question)
        return partial(source.spread, lambda dice: question.seen(self._roll(dice)))

    def _source(
        self, budget: Budget, *about: Target, until: Question[Any] | None = None
    ) -> EveryAnswer:
        ids = followed(self._shots, *about)
        if ShortCut.ROUGH_ODDS not in self._stage.steps.short_cuts:
            return EveryAnswer(ids, budget=budget)
        source = AnyHit if hits_alike(self._shots, self._stage, ids) else RoughAnswers
        if not (until and until.lasting):
            return source(ids, budget=budget)
        seen, grade = until.seen, _is_active if self._crash_is_final(until, ids) else None
        return source(ids, lambda at: isinstance(at, Scene) and seen(at), budget, grade)

    def _crash_is_final(self, question: Question[Any], ids: set[str]) -> bool:
        """Whether the exact wounds of a crash can bear on nothing more."""
        if self._moving:
            return False
        if question.name == "stop" and len(ids & self._stage.rides.keys()) == 1:
            return True
        return not any(exposed(self._shots, each) for each in ids if each in self._stage.victims)

    def _roll(self, dice: Dice) -> Scene:
        scene = (self.grenade or self._plan).roll(dice)
        return self._stage.settle(dice, scene) if isinstance(self._plan, Motion) else scene


def _is_active(body: Body) -> bool:
    return body.active
