"""What might get round an objection, by its code. `remedies` picks one that does."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from sfcore.model.actions import (
    Act,
    Action,
    Advance,
    Attack,
    Edit,
    Move,
    Walk,
)
from sfcore.model.character import Character
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight
from sfcore.play.choices.ranges import strides_left
from sfcore.rules.combat.arsenal import Armament, arsenal, in_hand
from sfcore.rules.combat.weapon_settings import left_out_of_the_blast
from sfcore.rules.people.ammunition import can_plug_in
from sfcore.rules.space.distance import position, range_between
from sfcore.rules.space.sight import sees
from sfcore.rules.space.walking import allowance, trips_of, walked
from sfcore.rules.vehicles.speed import speed_limits
from sfcore.tactics.ground import approach

# Another weapon starts from its own usual settings.
_AFRESH = {"mode": "", "shots": None, "seu": None, "load": "", "grams": None, "mounted": None}


class Remedy(NamedTuple):
    """Either new `settings` for the action, by its fields, or another action to take `first`.

    If that one is `instead`, it is what the turn is spent on.
    """

    label: str
    settings: Mapping[str, Any] = {}
    first: Action | None = None
    instead: bool = False


Remedies = Iterator[Remedy]


# For attacks. Each gives its remedies with the least change first.


def _fewer(held: Armament, attack: Attack) -> Remedies:
    kind = "shot" if held.ranged and attack.mode not in held.blows else "attack"
    for shots in range((attack.shots or len(attack.targets)) - 1, 0, -1):
        yield Remedy(f"Take {f'{shots} {kind}s' if shots > 1 else f'one {kind}'}", {"shots": shots})


def _dial(held: Armament, attack: Attack) -> Remedies:
    dial = next((mode.dial for mode in held.shots.values() if mode.dial), range(0))
    for seu in sorted(dial, key=lambda each: abs(each - (attack.seu or 0))):
        yield Remedy(f"Set the dial to {seu}", {"seu": seu})


def _other_weapons(held: Armament, _attack: Attack) -> Remedies:
    """Those that shoot come first for one who meant to shoot. Nobody is handed a grenade."""
    others = arsenal(held.fight, held.who, improvised=False).values()
    for other in sorted(others, key=lambda each: bool(each.melee) != bool(held.melee)):
        if other.id != held.id and not (other.ranged and other.ranged.grenades):
            yield Remedy(f"Use {_called(other)}", {"weapon": other.id, **_AFRESH})


def _other_guns(held: Armament, attack: Attack) -> Remedies:
    guns = {each.id for each in arsenal(held.fight, held.who).values() if not each.melee}
    return (each for each in _other_weapons(held, attack) if each.settings["weapon"] in guns)


def _called(held: Armament) -> str:
    return held.name.lower() if held.id == "unarmed" else f"the {held.name.lower()}"


def _within_supply(held: Armament, attack: Attack) -> Remedies:
    yield from _fewer(held, attack)
    yield from _dial(held, attack)
    for each in _dial(held, attack):
        label = f"Take one shot at {each.settings['seu']} SEU"
        yield Remedy(label, {**each.settings, "shots": 1})
    if attack.mode == "burst" and "single" in held.shots:
        yield Remedy("Fire a single shot", {"mode": "single", "shots": 1})
    one = held.fight.rulebook.figure("charge-grams")
    if attack.grams and held.left:
        yield Remedy(f"Use {held.left * one} g", {"grams": held.left * one})
    if held.spares:
        yield Remedy("Reload", first=Act(attack.by, "reload", item=held.id), instead=True)
    else:
        if (
            held.stock
            and not held.fitted
            and can_plug_in(held.fight.rulebook, held.who, held.stock)
        ):
            yield Remedy("Plug it in", first=Act(attack.by, "plug", item=held.id), instead=True)
        yield from _other_weapons(held, attack)


def _setting(label: str, **settings: object) -> Callable[[object, object], Remedies]:
    return lambda _held, _action: iter([Remedy(label, settings)])


def _opened(fight: Fight, aboard: str) -> Remedies:
    if vehicle := fight.vehicles.get(aboard):
        kind = fight.type_of(vehicle)
        what = "windows" if kind.kind == "ground" else "canopy" if kind.open_speed else "doors"
        yield Remedy(f"Open the {what}", first=Edit((vehicle.id,), {"open": True}))


def _theirs_opened(held: Armament, attack: Attack) -> Remedies:
    for each in attack.targets:
        yield from _opened(held.fight, held.fight.piece(each).aboard)


def _at_the_vehicle(held: Armament, attack: Attack) -> Remedies:
    if ride := held.fight.ride(held.fight.piece(attack.targets[0])):
        yield Remedy(f"Aim at {ride.name}", {"targets": (ride.id,)})


def at_another(held: Armament, attack: Attack) -> Remedies:
    """The next of that side who is up, from the same group if it has any."""
    fight, was = held.fight, held.fight.piece(attack.targets[0])
    if standing := tuple(each for each in attack.targets if fight.piece(each).is_up):
        yield Remedy("Leave the fallen", {"targets": standing})
    fellows = (p for p in fight.characters.values() if p.side == was.side and not p.hidden)
    for other in sorted(fellows, key=lambda each: each.group != was.group):
        if other.is_up and other.id != attack.by:
            yield Remedy(f"Aim at {other.name}", {"targets": (other.id,), "range": None})


def _close_in(held: Armament, attack: Attack) -> Remedies:
    fight, who, target = held.fight, held.who, held.fight.piece(attack.targets[0])
    if who.aboard:
        return
    if not (who.at and position(fight, target)):
        meters = (range_between(fight, who, target) or 0) - held.reach
        yield Remedy("Close in", first=Advance((who.id,), meters, target.id))
    elif at := approach(fight, who, target, held.reach):
        there = who._replace(at=at)
        if (range_between(fight.put(there), there, target) or 0) <= held.reach:
            yield Remedy("Close in", first=Walk((who.id,), at))


def _clear_shot(held: Armament, attack: Attack) -> Remedies:
    """A place with a view within this turn's move, or else the nearest of that side in sight."""
    fight, who, target = held.fight, held.who, held.fight.piece(attack.targets[0])
    farthest = max(held.ranged.ranges) if held.ranged else held.reach
    if not who.aboard and (at := approach(fight, who, target, held.reach, sight_within=farthest)):
        there = who._replace(at=at)
        if sees(fight.put(there), there, target):
            yield Remedy("Move into view", first=Walk((who.id,), at))
    fellows = (p for p in fight.characters.values() if p.side == target.side and not p.hidden)
    seen = (p for p in fellows if p.is_up and p.id != who.id and sees(fight, who, p))
    for other in sorted(seen, key=lambda each: range_between(fight, who, each) or 0):
        yield Remedy(f"Aim at {other.name}", {"targets": (other.id,), "range": None})


def _catch_them_too(held: Armament, attack: Attack) -> Remedies:
    near = left_out_of_the_blast(held.fight, attack)
    label = f"Catch {near[0].name if len(near) == 1 else 'them all'} too"
    yield Remedy(label, {"targets": (*attack.targets, *(each.id for each in near))})


def _slow_down(who: Character) -> Remedies:
    yield Remedy("Slow to a walk", first=Edit((who.id,), {"moving": "walking"}))


def _shut(held: Armament, attack: Attack) -> Remedies:
    for piece in (held.who, *map(held.fight.piece, attack.targets)):
        if (ride := held.fight.ride(piece)) and ride.open:
            yield Remedy(f"Shut {ride.name}", first=Edit((ride.id,), {"open": False}))


def _fewer_targets(held: Armament, attack: Attack) -> Remedies:
    most = held.fight.rulebook.figure("burst-targets")
    yield Remedy(f"Keep the first {most}", {"targets": attack.targets[:most]})


def _lighter(held: Armament, _attack: Attack) -> Remedies:
    most = held.fight.rulebook.figure("charge-thrown")
    yield Remedy(f"Throw {most} g", {"grams": most})


def _shorter_timer(held: Armament, attack: Attack) -> Remedies:
    for turns in range(min(attack.timer, held.fight.rulebook.figure("longest-fuse")), 0, -1):
        yield Remedy(f"Set {so_many(turns, 'turns')}", {"timer": turns})


_FOR_ATTACKS: dict[str, Callable[[Armament, Attack], Remedies]] = {
    "no-ammo": _within_supply,
    "rate": _fewer,
    "wounded": _fewer,
    "fired": _fewer,
    "dial": _dial,
    "burst-targets": _fewer_targets,
    "heavy-charge": _lighter,
    "long-timer": _shorter_timer,
    "no-fringe": _setting("Leave them out", near=(), far=()),
    "too-heavy": _setting("Fire it from a mount", mounted=True),
    "arm": _setting("Use one weapon", two_weapons=False),
    "aim": _setting("Do without aiming", aimed=False, scope=False),
    "scope": _setting("Do without the scope", scope=False),
    "crowd": _setting("Shoot into the crowd", crowd=True),
    "too-big": _setting("Strike instead", mode="melee"),
    **dict.fromkeys(("closed", "windows"), lambda held, _: _opened(held.fight, held.who.aboard)),
    "sheltered": _theirs_opened,
    "canopy": _shut,
    "enclosed": _at_the_vehicle,
    "corpse": at_another,
    "far": _close_in,
    "blocked": _clear_shot,
    "in-blast": _catch_them_too,
    **dict.fromkeys(("not-carried", "two-handed"), _other_weapons),
    **dict.fromkeys(("driving", "manned", "wrecked", "out-of-arc", "plugging-in"), _other_guns),
    **dict.fromkeys(("out-of-range", "too-close", "engaged", "slow"), _other_guns),
}
# A group shares out its targets, so would throw at anyone who was named as being in a blast.
FOR_GROUPS = {*_FOR_ATTACKS, "pinned", "hurrying"} - {"in-blast"}


# For a vehicle's move.


def _speed(fight: Fight, move: Move) -> Remedies:
    vehicle = fight.vehicles[move.vehicle]
    slowest, fastest = speed_limits(fight, vehicle)
    wanted = vehicle.craft.speed if move.speed is None else move.speed
    tops = fastest, fight.type_of(vehicle).low_speed, fight.rulebook.figure("reverse-speed")
    for speed in (max(slowest, min(wanted, top)) for top in tops):
        yield Remedy(f"Go at {speed}", {"speed": speed})


def _climb(fight: Fight, move: Move) -> Remedies:
    most = fight.rulebook.figure("climb")
    word, climb = ("Climb", most) if move.climb > 0 else ("Descend", -most)
    yield Remedy(f"{word} {most} m", {"maneuver": "", "climb": climb})


def _fewer_turns(_fight: Fight, move: Move) -> Remedies:
    way = 1 if move.turns > 0 else -1
    for turns in range(abs(move.turns) - 1, 0, -1):
        yield Remedy(f"Make {so_many(turns, 'turns')}", {"turns": way * turns})
    if not move.route:
        yield Remedy("Go straight", {"turns": 0, "slips": 0})


def _take_the_controls(fight: Fight, move: Move) -> Remedies:
    aboard = fight.occupants(fight.vehicles[move.vehicle])
    for who in sorted(aboard, key=lambda each: -each.scores["rs"]):
        yield Remedy(f"{who.name} takes the controls", first=Act(who.id, "take-over"))


_FOR_MOVES: dict[str, Callable[[Fight, Move], Remedies]] = {
    **dict.fromkeys(("speed", "low-speed", "reverse"), _speed),
    **dict.fromkeys(("climb", "too-high"), _climb),
    **dict.fromkeys(("turns", "jammed", "short-move"), _fewer_turns),
    "no-driver": _take_the_controls,
    "no-fuel": _setting("Glide", maneuver=""),
    "on-ground": _setting("Climb", maneuver="climb"),
}


def _part_of_the_way(fight: Fight, walk: Walk) -> Remedies:
    """As far as the slowest can run, with each door that they open or stop short of."""
    trips = trips_of(fight, walk)
    way = trips[0].way
    stops = {int(to_door - 1) for _, to_door in way.gates}
    for doors in range(len(way.gates) + 1):
        left = (allowance(fight, t.who, "running", doors) - walked(fight, t.who) for t in trips)
        stops.add(int(min(left)))
    for meters in sorted((each for each in stops if 0 < each < way.meters), reverse=True):
        part = walk._replace(to=way.cut_to(meters).points[-1])
        yield Remedy(f"Go the first {meters} m", first=part, instead=True)


def candidates(fight: Fight, action: Action, code: str) -> Remedies:
    """What might get round an objection, with the least change first."""
    by = getattr(action, "by", "")
    who = fight.characters.get(by) if isinstance(by, str) else None
    if who and code == "pinned":
        yield Remedy("Break free", first=Act(who.id, "break-free"), instead=True)
    elif who and code == "hurrying":
        yield from _slow_down(who)
    elif isinstance(action, Attack) and code in _FOR_ATTACKS:
        yield from _FOR_ATTACKS[code](in_hand(fight, action), action)
    elif isinstance(action, Move) and code in _FOR_MOVES:
        yield from _FOR_MOVES[code](fight, action)
    elif isinstance(action, Walk) and code == "too-far":
        yield from _part_of_the_way(fight, action)
    elif isinstance(action, Advance) and code == "too-far":
        _, most = strides_left(fight, [fight.characters[each] for each in action.by])
        if most > 0:
            yield Remedy(f"Go {most} m", {"meters": most if action.meters > 0 else -most})
