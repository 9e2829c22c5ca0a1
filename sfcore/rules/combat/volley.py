"""An attack's rolls: each shot or blow from the to-hit roll to its last effect."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from sfcore.dice import D100, DeclaredShot, Dice, either
from sfcore.errors import Objection
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.model.squad import Squad
from sfcore.rules.combat.structures import damage_wall
from sfcore.rules.core.scene import Aim, Hit, Ride, Scene, Strike, Target, ToHit, Victim, glancing
from sfcore.rules.people.hide import is_immune_to
from sfcore.rules.people.to_hit import modifier
from sfcore.rules.people.wounds import suffer
from sfcore.rules.stage import Stage
from sfcore.rules.vehicles.damage import hit_vehicle


class Shot:
    """One to-hit roll. What a hit and a miss do is a bullet's, unless a subclass says otherwise."""

    def __init__(
        self,
        stage: Stage,
        aim: Aim,
        strike: Strike,
        targets: tuple[Target, ...],
        modifiers: Callable[[Scene], Sequence[Modifier]],
    ) -> None:
        self.stage = stage
        self.aim = aim
        self.strike = strike
        self.targets = targets
        self.by = aim.attacker.id
        self.weapon = aim.arm.name
        self._modifiers = modifiers
        self._people = [each.place for each in targets if isinstance(each, Victim)]
        self._chances: dict[Hashable, ToHit] = {}
        self._at_first: ToHit | None = None

    def to_hit(self, scene: Scene) -> ToHit:
        """Planned again only when an earlier shot has stopped or dropped the target."""
        if scene is self.stage.scene:
            if self._at_first is None:
                self._at_first = self._to_hit(scene)
            return self._at_first
        return self._to_hit(scene)

    def _to_hit(self, scene: Scene) -> ToHit:
        bodies = scene.bodies
        key = (
            *[(bodies[place].active, bodies[place].aboard) for place in self._people],
            *[(craft.speed > 0, craft.altitude > 0) for craft in scene.crafts],
        )
        chance = self._chances.get(key)
        if chance is None:
            chance = self._chances[key] = self.stage.steps.to_hit(self.aim, self._modifiers(scene))
        return chance

    def hit(self, dice: Dice, scene: Scene, hit: Hit) -> Scene:
        return self.land(dice, scene, hit, self.targets)

    def miss(self, dice: Dice, scene: Scene) -> Scene:
        attack = self.aim.attack
        if not attack.crowd or not self.aim.band:
            return scene
        chance = self.stage.fight.rulebook.figure("stray-shot")
        if not dice.lookup("stray", self.by, D100, either(chance, "Hits someone", "Hits nobody")):
            dice.tell("no-stray", self.by)
            return scene
        if not attack.bystander:
            dice.tell("stray-unknown", self.by, dice=str(self.strike.pool))
            return scene
        dice.tell("stray", self.by, target=attack.bystander)
        dice.aim(self.by, (attack.bystander,))
        hit = glancing(self.stage.fight.rulebook)
        return self.land(dice, scene, hit, (self.stage.target(attack.bystander),))

    def land(self, dice: Dice, scene: Scene, hit: Hit, targets: tuple[Target, ...]) -> Scene:
        strike, points, among = self.strike, 0, len(targets)
        exposed = [
            t
            for t in targets
            if isinstance(t, Victim) and dice.follows(t.id) and not self.sheltered(t)
        ]
        if not all(is_immune_to(each, strike) for each in exposed):
            points = self.stage.steps.damage(dice, self.by, strike, hit)
            if among > 1:
                dice.tell("shared", self.by, points=points, among=among, rule=self._burst_rule)
        for number, target in enumerate(targets):
            if not dice.follows(target.id):
                continue
            if isinstance(target, Victim):
                if target not in exposed:
                    dice.tell("needles-stopped", target.id)
                else:
                    body, share = scene.bodies[target.place], portion(points, among, number)
                    scene = scene.with_body(target, suffer(dice, target, body, share, strike, hit))
            elif isinstance(target, Ride):
                scene = hit_vehicle(dice, self.by, target, scene, strike.dice)
            else:
                scene = damage_wall(dice, target, scene, strike.structure, strike.structure_rule)
        return scene

    @property
    def _burst_rule(self) -> str:
        """The one that the system lists a burst's own modifier under."""
        book = self.stage.fight.rulebook
        return self.stage.steps.express(book, modifier(book, "burst")).rule

    def sheltered(self, victim: Victim) -> bool:
        ride = victim.ride
        if ride is None or not self.strike.needles:
            return False
        return not ride.exposed and self.aim.attacker.body.aboard != ride.id


def portion(points: int, among: int, number: int) -> int:
    """Damage is shared out evenly, and what is left over goes to the first targets."""
    return points // among + (number < points % among)


def roll_to_hit(
    dice: Dice, by: str, targets: Sequence[Target | Squad], weapon: str, chance: ToHit
) -> Hit | None:
    """Roll one attack, a character's or a squad's, and tell whether it hit."""
    if dice.listens:
        dice.aim(by, tuple(each.id for each in targets))
    hit = dice.lookup("to-hit", by, D100, chance.bands)
    if dice.listens:
        kind: EventKind = "miss" if hit is None else "hit"
        dice.tell(kind, by, targets=targets, weapon=weapon, **chance.facts(hit))
    return hit


def fire(dice: Dice, scene: Scene, shot: Shot) -> Scene:
    hit = roll_to_hit(dice, shot.by, shot.targets, shot.weapon, shot.to_hit(scene))
    scene = shot.miss(dice, scene) if hit is None else shot.hit(dice, scene, hit)
    return shot.stage.settle(dice, scene)


def _plight(scene: Scene, target: Target) -> str:
    if isinstance(target, Ride):
        return "out of action" if scene.crafts[target.place].crashed else ""
    if not isinstance(target, Victim):
        return "" if scene.walls[target.place] > 0 else "breached"
    body = scene.bodies[target.place]
    if body.active:
        return ""
    if target.character.kind == "robot":
        return "out of action"
    return "dead" if body.status == "dead" else "unconscious"


def _already(scene: Scene, targets: Sequence[Target]) -> str:
    """How the targets are out of the fight, or nothing while any is up."""
    plights = {_plight(scene, each) for each in targets}
    if not plights or "" in plights:
        return ""
    return "down" if len(plights) > 1 else plights.pop()


class Volley(NamedTuple):
    """A planned attack. `commit` writes a rolled scene, and what it cost, back to the fight."""

    stage: Stage
    shots: tuple[Shot, ...]
    objections: list[Objection]
    commit: Callable[[Dice, Scene], Fight]

    @property
    def to_hit(self) -> ToHit:
        """The first shot's chance."""
        return self.shots[0].to_hit(self.stage.scene)

    def recast(self, fight: Fight, attack: Attack, attacker: Character | None) -> "Volley | None":
        """This plan of an attack on one target, used again by and on others who are just alike.

        The old one is spoilt. It gives None if the target has another seat in their vehicle.
        """
        shot, ids = self.shots[0], attack.targets
        stage = self.stage.recast(fight, (*ids, attack.bystander) if attack.bystander else ids)
        target = stage.target(ids[0])
        if target.place != shot.targets[0].place:
            return None
        shot.stage, shot.by, shot.targets = stage, attack.by, (target,)
        shot.aim = Aim(fight, attack, attacker or shot.aim.attacker, *shot.aim[3:])
        return self if stage is self.stage else self._replace(stage=stage)

    def roll(self, dice: Dice) -> Scene:
        scene = self.stage.scene
        if not (dice.listens and self.shots[1:]):
            return dice.chain(fire, scene, self.shots)
        for number, shot in enumerate(self.shots, 1):
            ids, down = tuple(each.id for each in shot.targets), _already(scene, shot.targets)
            blows = not shot.aim.band
            dice.firing(DeclaredShot(shot.by, number, len(self.shots), ids, down, blows))
            scene = fire(dice, scene, shot)
        dice.firing(None)
        return scene

    def run(self, dice: Dice) -> Fight:
        return self.commit(dice, self.roll(dice))
