"""Each place where a grenade can go off, so that its odds count a miss that lands on someone."""

from collections.abc import Iterator
from copy import copy

from sfcore.analysis.odds.summed_damage import Harm, Toll
from sfcore.dice import D100, Dice, EveryAnswer, Spread
from sfcore.dice.budget import Work
from sfcore.dice.exact import mixed, outcomes
from sfcore.model.character import Body
from sfcore.rules.combat.blasts import Explosion, explode, explosion, only_wounds
from sfcore.rules.combat.shooting import Lob, bounce
from sfcore.rules.combat.volley import Volley
from sfcore.rules.core.scene import Hit, Scene, Victim, glancing
from sfcore.rules.space.blast_areas import on_stage, picked_up
from sfcore.rules.vehicles.damage import hit_vehicle


class Grenade:
    """A planned throw. All whom a miss could reach are brought on to its stage.

    Play sets a stage for a miss only once it has landed, but odds need every landing at once.
    """

    def __init__(self, volley: Volley, lob: Lob) -> None:
        self._volley, self._lob, self._stage = volley, lob, volley.stage
        self._glancing = glancing(self._stage.fight.rulebook)
        # What goes off after each bounce. It is empty off the map, and for a lit fuse.
        self.strays: dict[tuple[int, int], Explosion] = {}
        if lob.bang.blast.timer or not (lob.bang.blast.at and lob.landings()):
            return
        self._bounces = EveryAnswer().spread(bounce, lob)
        for way, _ in self._bounces.weights:
            blast = picked_up(self._stage.fight, lob.stray(*way))
            self._stage.bring(on_stage(self._stage.fight, blast))
            self.strays[way] = explosion(self._stage, blast)

    @property
    def bangs(self) -> list[Explosion]:
        return [self._lob.bang, *self.strays.values()]

    def roll(self, dice: Dice) -> Scene:
        scene, stage = self._volley.roll(dice), self._stage
        if not (scene.bounce and self.strays):
            return scene
        bang = self.strays[bounce(dice, self._lob)]
        return stage.settle(dice, explode(dice, stage, bang, scene, self._glancing))

    def only_wounds(self, victim: Victim) -> bool:
        """Whether it can do the victim no harm but damage, wherever it goes off."""
        lob, row = self._lob, self._lob.strike.grenade
        if row is None or not only_wounds(row) or lob.bang.blast.timer or self._volley.shots[1:]:
            return False
        if row.save == "sta":  # A crash may have lowered it.
            return False
        return all(victim not in bang.far for bang in self.bangs)

    def is_like_a_shot(self, victim: Victim) -> bool:
        """Whether only a hit reaches the victim, and no crash comes before it."""
        reached = (victim in bang.inside + bang.near for bang in self.strays.values())
        return victim.ride is None and not any(reached)

    def after_crash(self, dice: Dice, victim: Victim) -> Body:
        """The victim once the blast has struck their vehicle, which it does first."""
        lob, scene = self._lob, self._stage.scene
        if victim.ride:
            scene = hit_vehicle(dice, lob.by, victim.ride, scene, lob.strike.dice)
        return scene.bodies[victim.place]

    def fates(self, victim: Victim, crashed: Spread[Body], toll: Toll) -> Work[Spread[Harm]]:
        """For one whom it `only_wounds`: each blast's damage, added to that of `after_crash`."""
        parts = []
        for bang, hit, weight in self._blasts():
            lob = copy(self._lob)
            lob.bang = bang
            shaken = hit and victim.ride in bang.inside + bang.near
            fates = yield from toll.fates([lob] if hit else [], hit, crashed if shaken else None)
            parts.append((fates, weight))
        return mixed(parts)

    def _blasts(self) -> Iterator[tuple[Explosion, Hit | None, int]]:
        """Each way that it can go off, with its weight. With no hit it harms nobody."""
        scale = self._bounces.out_of if self.strays else 1
        for hit, weight in outcomes(D100, self._volley.to_hit.bands).weights:
            if hit or not self.strays:
                yield self._lob.bang, hit, weight * scale
            else:
                for way, ways in self._bounces.weights:
                    yield self.strays[way], self._glancing, weight * ways
