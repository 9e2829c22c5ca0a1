"""Planning a ranged attack."""

from functools import partial

from sfcore.dice import D10, Dice, Pool
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, Blast
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.rulebook.rows import Weapon
from sfcore.rules import firing as checks
from sfcore.rules.ammunition import spend
from sfcore.rules.blasts import Explosion, check_blast, explode, explosion, left_behind
from sfcore.rules.firing import Firing, set_weapon, strike_of
from sfcore.rules.plan import Objections, objections_to_acting
from sfcore.rules.ranging import height, range_between, remembering
from sfcore.rules.scene import Aim, Hit, Scene, Strike, Target
from sfcore.rules.situation import shooter_modifiers, target_modifiers
from sfcore.rules.stage import Stage
from sfcore.rules.to_hit import BANDS, band_of
from sfcore.rules.volley import Shot, Volley
from sfcore.rules.wounds import hurt


class Throw(Shot):
    """A grenade, thrown or launched at the first target. The others are in its blast."""

    bang: Explosion

    def hit(self, dice: Dice, scene: Scene, hit: Hit) -> Scene:
        scene = scene._replace(bounce=None)
        return scene if self.bang.blast.timer else explode(dice, self.stage, self.bang, scene, hit)

    def miss(self, dice: Dice, scene: Scene) -> Scene:
        scene = scene._replace(bounce=(0, 0))
        bounces = isinstance(self.aim.arm, Weapon) and self.aim.arm.bounces
        return dice.aside(_bounce, scene, self) if bounces else scene


def _bounce(dice: Dice, scene: Scene, throw: Throw) -> Scene:
    book = throw.stage.fight.rulebook
    meters = book.bounce[throw.aim.band].value
    direction = dice.lookup("bounce", throw.by, D10, book.directions.bands)
    dice.tell("bounces", throw.by, meters=meters, direction=direction.name.lower())
    return scene._replace(bounce=(meters, direction.value))


def plan_shots(fight: Fight, attack: Attack, weapon: Weapon) -> Volley:
    who = fight.characters[attack.by]
    firing = set_weapon(fight.rulebook, attack, weapon)
    others = filter(None, (attack.bystander, *attack.near, *attack.far))
    stage = Stage(fight, (*attack.targets, *others), "targets")
    objections = objections_to_acting(fight, who)
    checks.check_weapon(fight, attack, firing, objections)
    checks.check_aiming(fight, attack, firing, objections)
    checks.check_melee(fight, attack, weapon, objections)
    checks.check_ride(fight, who, weapon, objections)

    targets = tuple(map(stage.target, attack.targets))
    if firing.load:
        groups = [targets[:1]] * firing.shots
    elif firing.mode == "burst":
        groups = [targets] * firing.shots
    else:
        groups = [(targets[min(n, len(targets) - 1)],) for n in range(firing.shots)]
    planned = {group: _shot(stage, attack, firing, group, objections) for group in groups[::-1]}
    shots = tuple(planned[group] for group in groups)
    if attack.behind:
        fight.character(attack.behind, "behind")
    commit = partial(_commit, shots[0], firing)
    return Volley(stage, shots, list(dict.fromkeys(objections)), commit)


def _shot(
    stage: Stage,
    attack: Attack,
    firing: Firing,
    targets: tuple[Target, ...],
    objections: Objections,
) -> Shot:
    fight, weapon = stage.fight, firing.weapon
    who = fight.characters[attack.by]
    band = _band(fight, attack, weapon, targets, objections)
    aim = Aim(fight, attack, who, weapon, weapon.skill, band, firing.mode == "burst")
    objections.extend(stage.steps.limits(aim))
    own = list(shooter_modifiers(aim, stage.steps))

    def modifiers(scene: Scene) -> list[Modifier]:
        return [*own, *target_modifiers(aim, stage.steps, targets, scene)]

    shot: Shot
    if firing.load:
        blast = Blast(
            firing.load, attack.targets, attack.near, attack.far, attack.grams, attack.timer,
            by=attack.by,
        )  # fmt: skip
        check_blast(fight.rulebook, blast, objections)
        bang = explosion(stage, blast)
        shot = Throw(stage, aim, bang.strike, targets, modifiers)
        shot.bang, shot.weapon = bang, fight.rulebook.grenades[firing.load].name
    else:
        strike = strike_of(fight.rulebook, firing, band, len(targets))
        shot = Shot(stage, aim, stage.steps.strike(fight.rulebook, strike), targets, modifiers)
    for target in targets:
        checks.check_target(fight, who, fight.piece(target.id), shot.strike, objections)
    return shot


def _band(
    fight: Fight,
    attack: Attack,
    weapon: Weapon,
    targets: tuple[Target, ...],
    objections: Objections,
) -> str:
    who, pieces = fight.characters[attack.by], [fight.piece(each.id) for each in targets]
    if attack.range is None:
        known = [m for each in pieces if (m := range_between(fight, who, each)) is not None]
        if not known:
            raise BadInputError(f"give the range to {pieces[0].name}, in meters", "range")
        meters = max(known)
    else:
        meters = attack.range
    rise = abs(height(fight, who) - height(fight, pieces[0]))
    if rise > meters:
        text = f"Their heights alone differ by {rise} m, and range is the straight line."
        objections.remind("height", text, "odd.air-range")
    if band := band_of(weapon, meters):
        return band
    listed = [band for band, top in zip(BANDS, weapon.ranges, strict=True) if top]
    name = weapon.name.lower()
    if meters < weapon.minimum:
        text = f"The {name} cannot fire at less than {weapon.minimum} m."
        objections.forbid("too-close", text, "hit.band-gap")
        return listed[0]
    text = f"The {name} reaches {max(weapon.ranges)} m, not {meters}."
    objections.forbid("out-of-range", text, "hit.band-gap")
    return listed[-1]


def _commit(shot: Shot, firing: Firing, dice: Dice, scene: Scene) -> Fight:
    attack, fight = shot.aim.attack, shot.stage.commit(scene)
    who = fight.characters[attack.by]
    if attack.range is not None:
        for target in attack.targets:
            fight = remembering(fight, who, fight.piece(target), attack.range)
    if isinstance(shot, Throw):
        blast = shot.bang.blast
        fight = left_behind(dice, fight, blast._replace(targets=()) if scene.bounce else blast)
    who = spend(dice, fight, who, attack.weapon, firing.cost * firing.shots, firing.shots)
    moving = "stationary" if attack.aimed else who.moving
    fight = fight.put(
        who._replace(acted_on=fight.turn, hidden=False, holstered=False, moving=moving)
    )
    if attack.behind and firing.weapon.backblast:
        fight = _backblast(dice, fight, attack.behind, Pool(firing.weapon.backblast))
    return fight


def _backblast(dice: Dice, fight: Fight, who: str, pool: Pool) -> Fight:
    points = dice.total("backblast", who, pool)
    dice.tell("backblast", who)
    strike = Strike("blast", "none", pool)
    return Stage(fight, [who]).change(dice, who, lambda v, b: hurt(dice, v, b, points, strike))
