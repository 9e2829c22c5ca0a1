"""Planning a ranged attack."""

from functools import partial

from sfcore.dice import D10, Dice, Pool
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, Blast
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.model.obstacles import label_of
from sfcore.model.place import Point, ahead, bearing
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat import weapon_settings as checks
from sfcore.rules.combat.arsenal import Armament
from sfcore.rules.combat.blasts import (
    Explosion,
    check_blast,
    explode,
    explosion,
    left_behind,
    plan_blast,
    with_walls_in_reach,
)
from sfcore.rules.combat.ground_cover import cover_from_ground, obstructions
from sfcore.rules.combat.lasting_cover import against
from sfcore.rules.combat.modifiers import shooter_modifiers, target_modifiers
from sfcore.rules.combat.own_attacks import own_strike
from sfcore.rules.combat.volley import Shot, Volley
from sfcore.rules.combat.weapon_settings import Firing, set_weapon, strike_of
from sfcore.rules.core.plan import Objections, having_attacked, objections_to_acting
from sfcore.rules.core.scene import Aim, Hit, Scene, Strike, Target
from sfcore.rules.people.ammunition import spend, spend_fitted
from sfcore.rules.people.fittings import Fitting
from sfcore.rules.people.to_hit import band_of, modifier
from sfcore.rules.people.wounds import hurt
from sfcore.rules.space.blast_areas import (
    InAir,
    as_the_referee_says,
    on_stage,
    on_their_side,
    picked_up,
    point_in_air,
    rolled,
    with_burst,
)
from sfcore.rules.space.distance import height, position, range_between
from sfcore.rules.space.ranges import for_the_sides, remembering
from sfcore.rules.stage import Stage


class Lob(Shot):
    """A grenade, thrown or launched at a spot or the first target. Any others are in its blast."""

    bang: Explosion

    def landing(self, meters: int, direction: int) -> Point | None:
        """Where a bounce takes it, if the throw is on the map."""
        return self.bounced(meters, direction)[0]

    def bounced(
        self, meters: int, direction: int, passing: frozenset[str] = frozenset()
    ) -> tuple[Point | None, str]:
        """The `landing`, and the obstacle that stopped it short, if one did."""
        start, spot = position(self.aim.fight, self.aim.attacker), self.bang.blast.at
        if not (start and spot and meters):
            return None, ""
        end = ahead(spot, bearing(start, spot) + direction, meters)
        return rolled(self.aim.fight, spot, end, passing)

    def aloft(self, meters: int, direction: int) -> InAir | None:
        """Where a miss at something in the air goes off, if both are on the map."""
        fight, targets = self.aim.fight, self.bang.blast.targets
        start = position(fight, self.aim.attacker)
        there = point_in_air(fight, fight.piece(targets[0])) if targets else None
        if not (start and there and there[2] and meters):
            return None
        spot = there[:2]
        return (*ahead(spot, bearing(start, spot) + direction, meters), there[2])

    def stray(self, meters: int, direction: int) -> Blast:
        """The blast after this bounce, with nobody named in it."""
        at = self.landing(meters, direction)
        return self.bang.blast._replace(targets=(), near=(), far=(), at=at, stray=True)

    def landings(self) -> list[Point]:
        """Every place that a miss could take it."""
        book = self.aim.fight.rulebook
        meters = book.bounce[self.aim.band].value if self._bounces else 0
        ways = dict.fromkeys(each.value for each in book.directions.values())
        return [at for way in ways if (at := self.landing(meters, way))]

    @property
    def _bounces(self) -> bool:
        return isinstance(self.aim.arm, Weapon) and self.aim.arm.bounces

    @property
    def flies_wide(self) -> bool:
        """On the map, a miss with no bounce to bring it down nearby catches nobody."""
        fight, blast = self.aim.fight, self.bang.blast
        placed = blast.at or position(fight, fight.piece(blast.targets[0]))
        return bool(placed and position(fight, self.aim.attacker)) and not self._bounces

    def hit(self, dice: Dice, scene: Scene, hit: Hit) -> Scene:
        scene = scene._replace(bounce=None)
        return scene if self.bang.blast.timer else explode(dice, self.stage, self.bang, scene, hit)

    def miss(self, dice: Dice, scene: Scene) -> Scene:
        scene = scene._replace(bounce=(0, 0))
        return dice.aside(_bounced, scene, self) if self._bounces else scene


def _bounced(dice: Dice, scene: Scene, throw: Lob) -> Scene:
    return scene._replace(bounce=bounce(dice, throw))


def bounce(dice: Dice, throw: Lob) -> tuple[int, int]:
    """The meters and the direction by which it misses."""
    book = throw.stage.fight.rulebook
    meters = book.bounce[throw.aim.band].value
    direction = dice.lookup("bounce", throw.by, D10, book.directions.bands)
    dice.tell("bounces", throw.by, meters=meters, direction=direction.name.lower())
    return meters, direction.value


def _blast_of(fight: Fight, attack: Attack, load: str, spot: Point | None) -> Blast:
    """A grenade has a place when the thrower has one, and so does a target on the ground."""
    if attack.targets and position(fight, fight.characters[attack.by]):
        target = fight.piece(attack.targets[0], "targets")
        spot = None if height(fight, target) else position(fight, target)
    fields = attack.targets, attack.near, attack.far, attack.grams, attack.timer
    return on_their_side(fight, Blast(load, *fields, by=attack.by, at=spot))


def plan_shots(held: Armament, attack: Attack, weapon: Weapon, spot: Point | None = None) -> Volley:
    fight, who = held.fight, held.who
    if held.mount:
        attack = attack._replace(mounted=True)
    firing = set_weapon(fight.rulebook, attack, weapon)
    objections = objections_to_acting(fight, who)
    reached, blast = [*attack.near, *attack.far], None
    if firing.load:
        blast = _blast_of(fight, attack, firing.load, spot)
        check_blast(fight.rulebook, blast, objections)
        fight = with_walls_in_reach(fight, blast)
        blast = picked_up(fight, blast)
        reached = on_stage(fight, blast)
    stage = Stage(fight, filter(None, (*attack.targets, attack.bystander, *reached)), "targets")
    checks.check_weapon(held, attack, firing, objections)
    checks.check_aiming(held, attack, firing, objections)
    if not held.fitted:
        checks.check_melee(fight, attack, weapon, objections)
    checks.check_ride(held, weapon, objections)
    checks.check_mount(held, attack, spot, objections)

    targets = tuple(map(stage.target, attack.targets))
    if firing.load:
        groups = [targets[:1]] * firing.shots
    elif firing.mode.name == "burst":
        groups = [targets] * firing.shots
    else:
        groups = [(targets[min(n, len(targets) - 1)],) for n in range(firing.shots)]
    distinct = dict.fromkeys(reversed(groups))
    planned = {g: _shot(stage, held, attack, firing, blast, g, objections) for g in distinct}
    shots = tuple(planned[group] for group in groups)
    if attack.behind:
        fight.character(attack.behind, "behind")
    checks.check_windows(held, attack, objections)
    commit = partial(_commit, shots[0], firing, held.fitted)
    return Volley(stage, shots, list(dict.fromkeys(objections)), commit)


def _shot(
    stage: Stage,
    held: Armament,
    attack: Attack,
    firing: Firing,
    blast: Blast | None,
    targets: tuple[Target, ...],
    objections: Objections,
) -> Shot:
    fight, weapon = stage.fight, firing.weapon
    who = held.attacker
    band = _band(fight, attack, weapon, targets, objections)
    aim = Aim(fight, attack, who, weapon, weapon.skill, band, firing.mode.name == "burst")
    for each in [against(aim, target) for target in targets] or [aim]:
        objections.extend(stage.steps.limits(each))
    own = list(shooter_modifiers(aim, stage.steps))
    if held.mount:
        own.append(modifier(fight.rulebook, "mounted"))
    for target in targets:
        objections.extend(obstructions(aim, target.id))
    if blast and blast.at and not targets:
        objections.extend(obstructions(aim, blast.at))
        named = stage.steps.cover(aim, attack.cover) if attack.cover in {"soft", "hard"} else None
        own += filter(None, [named, cover_from_ground(aim, stage.steps, blast.at)])

    def modifiers(scene: Scene) -> list[Modifier]:
        return [*own, *target_modifiers(aim, stage.steps, targets, scene)]

    shot: Shot
    if blast:
        bang = explosion(stage, blast)
        shot = Lob(stage, aim, bang.strike, targets, modifiers)
        shot.bang, shot.weapon = bang, fight.rulebook.grenades[firing.load].name
    else:
        strike = (
            own_strike(weapon, held.own, who.id)
            if held.own
            else strike_of(fight.rulebook, firing, band, len(targets))
        )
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
    rise = abs(height(fight, who) - height(fight, pieces[0])) if pieces else 0
    if rise > meters:
        text = f"Their heights alone differ by {rise} m, and range is the straight line."
        objections.remind("height", text, "odd.air-range")
    if band := band_of(weapon, meters):
        return band
    listed = list(weapon.bands)
    name = weapon.name.lower()
    if meters < weapon.minimum:
        text = f"The {name} cannot fire at less than {weapon.minimum} m."
        objections.forbid("too-close", text, "hit.band-gap")
        return listed[0]
    text = f"The {name} reaches {max(weapon.ranges)} m, not {meters}."
    objections.forbid("out-of-range", text, "hit.band-gap")
    return listed[-1]


def _commit(shot: Shot, firing: Firing, fitted: Fitting | None, dice: Dice, scene: Scene) -> Fight:
    attack, fight = shot.aim.attack, shot.stage.commit(scene)
    who = fight.characters[attack.by]
    if who.body.aboard and attack.proposed and (car := checks.shut_in_a_car(fight, attack, fitted)):
        dice.tell("windows-open", car.id)
        fight = fight.put(car._replace(open=True))
    if attack.range is not None and attack.for_sides and attack.targets:
        pieces = map(fight.piece, attack.targets)
        farthest = max(pieces, key=lambda each: range_between(fight, who, each) or 0)
        fight = for_the_sides(fight, who, farthest, attack.range)
    elif attack.range is not None:
        for target in attack.targets:
            fight = remembering(fight, who, fight.piece(target), attack.range)
    if isinstance(shot, Lob):
        fight = _come_down(dice, fight, shot, scene)
        who = fight.characters[who.id]
    if fitted:
        fight = spend_fitted(dice, fight, who.id, fitted, firing.cost * firing.shots, firing.shots)
        who = fight.characters[who.id]
    if attack.aimed:
        who = who._replace(moving="stationary")
    weapons, body = spend(dice, fight, who, attack.weapon, firing.cost * firing.shots, firing.shots)
    fight = having_attacked(fight, who, attack, weapons, body)
    if attack.behind and firing.weapon.backblast:
        fight = _backblast(dice, fight, attack.behind, Pool(firing.weapon.backblast))
    return fight


def _come_down(dice: Dice, fight: Fight, lob: Lob, scene: Scene) -> Fight:
    """On the map a miss goes off where it lands. Off it, the referee says who is there."""
    blast = lob.bang.blast
    if not scene.bounce:
        return left_behind(dice, fight, blast)
    stray = lob.stray(*scene.bounce)
    if at := _comes_to_rest(dice, lob, *scene.bounce):
        return with_burst(plan_blast(fight, stray._replace(at=at)).run(dice), at, 0, blast.at)
    if not (stray.timer or lob.flies_wide):
        if aloft := lob.aloft(*scene.bounce):
            dice.tell("bursts-aloft", "", height=round(aloft[2]))
        stray = as_the_referee_says(dice, fight, stray, aloft)
    return plan_blast(fight, stray).run(dice)


def _comes_to_rest(dice: Dice, lob: Lob, meters: int, direction: int) -> Point | None:
    """Each wall's stopping it is a choice, so that the referee can change it afterwards."""
    fight, passed = lob.aim.fight, frozenset[str]()
    while True:
        at, wall = lob.bounced(meters, direction, passed)
        if not wall:
            return at
        what = label_of(fight.rulebook, fight.obstacles[wall])
        if dice.confirm("bounce-stops", lob.by, what):
            dice.tell("bounce-stopped", "", what=what)
            return at
        passed |= {wall}


def _backblast(dice: Dice, fight: Fight, who: str, pool: Pool) -> Fight:
    points = dice.total("backblast", who, pool)
    dice.tell("backblast", who)
    strike = Strike("blast", "none", pool)
    return Stage(fight, [who]).change(dice, who, lambda v, b: hurt(dice, v, b, points, strike))
