"""How a ranged weapon is set for an attack, and what the rules have against the shot."""

from typing import NamedTuple

from sfcore.dice import Pool
from sfcore.errors import BadInputError, one_of, within
from sfcore.model.action_limits import MOST_SEU, MOST_SHOTS
from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import BANDS, Weapon
from sfcore.rules.combat.arsenal import AT_HAND, Armament, Mode, fire_modes
from sfcore.rules.combat.blasts import charges
from sfcore.rules.combat.melee import opponents
from sfcore.rules.core.plan import Objections, check_alive, check_not_acted
from sfcore.rules.core.scene import Strike
from sfcore.rules.people.ammunition import check_supply
from sfcore.rules.people.fittings import Fitting
from sfcore.rules.people.limbs import check_arms, one_armed
from sfcore.rules.space.distance import position
from sfcore.rules.vehicles.mounts import check_bearing, check_gunner

USUAL_LOAD = "fragmentation-grenade"


class Firing(NamedTuple):
    """A weapon as set: its mode, the dial, how many shots, and the cost of each."""

    weapon: Weapon
    mode: Mode
    seu: int
    shots: int
    cost: int
    load: str


def set_weapon(book: Rulebook, attack: Attack, weapon: Weapon) -> Firing:
    modes = fire_modes(weapon)
    mode = modes.get(attack.mode or next(iter(modes)))
    if mode is None:
        has = " or ".join(modes)
        raise BadInputError(f"the {weapon.name.lower()} fires {has}, not {attack.mode}", "mode")
    shots = (1 if mode.one_roll else len(attack.targets)) if attack.shots is None else attack.shots
    within(shots, 1, MOST_SHOTS, "shots")
    if not mode.one_roll and shots < len(attack.targets):
        raise BadInputError(f"{len(attack.targets)} targets need a shot each", "shots")
    if mode.name == "burst" and len(set(attack.targets)) < len(attack.targets):
        raise BadInputError("name each target of a burst once", "targets")
    seu, load, cost = 0, "", mode.cost
    if mode.dial:
        cost = seu = within(cost if attack.seu is None else attack.seu, 1, MOST_SEU, "seu")
    elif attack.seu not in {None, cost}:
        raise BadInputError(f"the {weapon.name.lower()} has no dial", "seu")
    if weapon.grenades:
        load = attack.weapon if attack.weapon in book.grenades else attack.load or USUAL_LOAD
        cost *= charges(book, one_of(load, book.grenades, "load", "grenade"), attack.grams)
    return Firing(weapon, mode, seu, shots, cost, load)


def strike_of(book: Rulebook, firing: Firing, band: str, targets: int) -> Strike:
    weapon = firing.weapon
    number = weapon.dice * (firing.seu or 1)
    if firing.mode.name == "stun":
        number = weapon.stun_dice
    elif firing.mode.name == "burst":
        number = weapon.burst_dice + (targets - 1) * book.figure("burst-extra-dice")
    elif weapon.band_dice:
        number = weapon.band_dice[min(BANDS.index(band), len(weapon.band_dice) - 1)]
    stuns = firing.mode.name == "stun"
    harms_vehicles = weapon.gunfire and not weapon.needles and not stuns
    return Strike(
        "shot",
        weapon.defense,
        Pool(number, weapon.sides),
        dice=-(-number * weapon.sides // 10) if harms_vehicles else None,
        structure=0 if stuns else weapon.structure + weapon.structure_per_die * number,
        sleep=("sleep" if weapon.needles else "stun") if stuns else "",
        needles=weapon.needles,
        arm=weapon,
        rounds=weapon.burst_use if firing.mode.name == "burst" else 0,
        charges=firing.cost,
    )


def check_weapon(held: Armament, attack: Attack, firing: Firing, objections: Objections) -> None:
    fight, who, weapon, mode = held.fight, held.who, firing.weapon, firing.mode
    book, name = fight.rulebook, weapon.name.lower()
    check_supply(fight, who, attack.weapon, firing.cost * firing.shots, objections)
    check_arms(book, who, weapon, objections)
    if attack.mounted is False and who.scores["str"] < weapon.hand_str:
        text = f"It takes STR {weapon.hand_str} to fire the {name} by hand."
        objections.forbid("too-heavy", text, weapon.rule)
    if firing.shots > mode.rate:
        what = "one burst" if mode.name == "burst" else f"at most {mode.rate}"
        objections.forbid("rate", f"The {name} fires {what} a turn.", "hit.rate")
    elif firing.shots > held.rate(mode):
        text = f"{who.name} is wounded, and gets one shot a turn."
        objections.forbid("wounded", text, "dmg.wounded.more")
    if mode.dial and firing.seu not in mode.dial:
        text = f"The {name}'s dial runs from {mode.dial[0]} to {mode.dial[-1]} SEU."
        objections.forbid("dial", text, "hit.laser-dial")
    if mode.name == "burst" and len(attack.targets) > (most := book.figure("burst-targets")):
        objections.forbid("burst-targets", f"A burst covers {most} targets at most.", "hit.burst")
    if weapon.skill == "thrown" and (attack.grams or 0) > (most := book.figure("charge-thrown")):
        objections.forbid("heavy-charge", f"At most {most} g can be thrown.", "expl.td19")
    carried = held.stock
    if carried and carried.on_pack and who.body.has("plugging-in"):
        objections.forbid("plugging-in", "The power cord is not in yet.", "power.packs")
    # What was done earlier is only a reminder, because the turn sequence never blocks.
    if carried and carried.fired_on == fight.turn:
        if carried.shots_fired + firing.shots > mode.rate:
            text = f"{who.name} has used up this turn's rate of fire."
            objections.remind("fired", text, "hit.rate")
    elif held.resting:
        objections.remind("slow", f"The {name} fires only every other turn.", "hit.rate")
    elif not attack.two_weapons:
        check_not_acted(fight, who, objections)


def objections_to_weapon(held: Armament, attack: Attack) -> Objections:
    """The binding ones that the weapon and its settings raise, whoever the target is."""
    found, fight, who = Objections(), held.fight, held.who
    blow = held.blows.get(attack.mode or ("" if held.ranged else "melee"))
    if blow and held.melee:
        check_arms(fight.rulebook, who, held.melee, found)
        if held.fitted or held.id not in AT_HAND:
            check_supply(fight, who, held.id, blow.cost, found)
        if (attack.shots or 1) > blow.rate:
            found.forbid("rate", f"{who.name} gets {blow.rate} of these a turn.", "melee.attacks")
    elif held.ranged:
        attack = attack._replace(shots=attack.shots or 1, targets=attack.targets[:1])
        firing = set_weapon(fight.rulebook, attack, held.ranged)
        check_weapon(held, attack, firing, found)
        check_aiming(held, attack, firing, found)
        check_ride(held, held.ranged, found)
    return Objections(each for each in found if each.binding)


def left_out_of_the_blast(fight: Fight, attack: Attack) -> list[Character]:
    """With no map a grenade catches only those who are named, whoever is at their side."""
    target = fight.characters.get(attack.targets[0]) if attack.targets else None
    if target is None or position(fight, target):
        return []
    return [each for each in opponents(fight, target) if each.id not in attack.targets]


def check_melee(fight: Fight, attack: Attack, weapon: Weapon, objections: Objections) -> None:
    """Shooting out of a melee, or into one."""
    who = fight.characters[attack.by]
    target = fight.characters.get(attack.targets[0]) if attack.targets else None
    foes = {c.other for c in target.body.conditions if c.kind == "engaged"} if target else set()
    if target and foes - {who.id} and not (attack.crowd or weapon.grenades):
        text = f"{target.name} is in melee, which counts as being in a crowd."
        objections.remind("crowd", text, "hit.crowd")
    if weapon.grenades and (near := left_out_of_the_blast(fight, attack)):
        text = f"{near[0].name} is in melee with the target, and so would be in the blast."
        objections.remind("in-blast", text, "our.blast-off-map")
    if who.body.has("engaged") and (attack.aimed or not weapon.pistol):
        text = f"{who.name} is in melee, where only a pistol can be fired, unaimed."
        objections.remind("engaged", text, "melee.other")


def check_aiming(held: Armament, attack: Attack, firing: Firing, objections: Objections) -> None:
    fight, who = held.fight, held.who
    if attack.two_weapons and one_armed(fight.rulebook, who):
        objections.forbid("arm", f"{who.name} has an arm out of use.", "fall.damage")
    if attack.two_weapons:
        others = sum(w.fired_on == fight.turn and w.id != attack.weapon for w in who.weapons)
        if others > 1:
            text = f"{who.name} has fired two weapons this turn, and more limbs allow no more."
            objections.forbid("third-weapon", text, "race.dral.limbs")
    if attack.scope and not attack.aimed:
        objections.forbid("scope", "A scope needs careful aim.", "hit.scope")
    if not attack.aimed:
        return
    for each in held.hindrances(attack._replace(mode=firing.mode.name, shots=firing.shots)):
        objections.forbid("aim", f"There is no careful aim {each.text}.", "hit.aim")


def check_mount(held: Armament, attack: Attack, spot: Point | None, objections: Objections) -> None:
    fight, mount = held.fight, held.mount
    if mount is None:
        return
    # A grenade's other targets are only in its blast.
    aimed_at = attack.targets[:1] if held.ranged and held.ranged.grenades else attack.targets
    marks = {each.name: position(fight, each) for each in map(fight.piece, aimed_at)}
    check_gunner(fight, held.who, mount, objections)
    check_bearing(fight, held.who, mount, marks or {"The spot": spot}, objections)


def check_ride(held: Armament, weapon: Weapon, objections: Objections) -> None:
    fight, who = held.fight, held.who
    vehicle = fight.ride(who)
    if vehicle is None:
        return
    kind = fight.type_of(vehicle).kind
    if kind == "flier" and not (vehicle.open or held.mount):
        text = f"Nobody can shoot from {vehicle.name} until its doors or canopy are open."
        objections.forbid("closed", text, "air.open")
    check_canopy(fight, vehicle, objections)
    if vehicle.craft.has("shaken"):
        text = f"Nobody aboard {vehicle.name} can shoot for the rest of this turn."
        objections.forbid("shaken", text, "veh.control-results")
    driving = vehicle.driver == who.id and vehicle.craft.under_way and kind != "glider"
    if driving and not (weapon.pistol or held.mount):
        text = f"{who.name} is driving, and can fire only a pistol."
        objections.forbid("driving", text, "odd.driver-fire")


def shut_in_a_car(fight: Fight, attack: Attack, fitted: Fitting | None) -> Vehicle | None:
    """The closed ground vehicle that this shot must get out of. A mount needs no window."""
    car = fight.ride(fight.characters[attack.by])
    if car is None or car.open or (fitted and fitted.mount):
        return None
    kind = fight.type_of(car)
    within_it = attack.targets and all(fight.piece(k).aboard == car.id for k in attack.targets)
    return None if kind.kind != "ground" or kind.cycle or within_it else car


def check_windows(held: Armament, attack: Attack, objections: Objections) -> None:
    """Only a reminder, since the book has no such rule. A proposed shot opens them itself."""
    if not attack.proposed and (car := shut_in_a_car(held.fight, attack, held.fitted)):
        text = (
            f"{car.name} is closed. Shooting out takes a window, which lets needles and blasts in."
        )
        objections.remind("windows", text, "odd.windows")


def check_canopy(fight: Fight, vehicle: Vehicle, objections: Objections) -> None:
    limit = fight.type_of(vehicle).open_speed
    if vehicle.open and limit and vehicle.craft.speed > limit:
        text = f"{vehicle.name} cannot have its canopy open above {limit} m/turn."
        objections.forbid("canopy", text, "odd.canopy-speed")


def check_target(
    fight: Fight, who: Character, target: Piece, strike: Strike, objections: Objections
) -> None:
    check_alive(target, objections)
    if isinstance(target, Vehicle):
        if fight.type_of(target).kind == "glider":
            objections.remind("wings", "Hits on the wings do nothing.", "air.glijet")
        elif strike.dice is None:
            objections.remind("immune", "This cannot harm a vehicle.", "veh.immune")
    elif ride := fight.ride(target):
        kind = fight.type_of(ride)
        closed = not (ride.open or kind.cycle or kind.kind == "glider" or ride == fight.ride(who))
        check_canopy(fight, ride, objections)
        if closed and kind.kind == "flier":
            text = f"{ride.name} is closed, so only the craft itself can be shot at."
            objections.forbid("enclosed", text, "odd.exposed")
        elif closed and (strike.needles or strike.grenade):
            text = f"This does not reach those inside while {ride.name} is closed."
            objections.remind("sheltered", text, "veh.immune")
