"""The obvious way round an objection, by its code."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sfcore.errors import BadInputError, Objection
from sfcore.model import actions
from sfcore.model.actions import Act, Action, Attack, Edit, GroupAct, GroupAttack, Move
from sfcore.model.character import Character
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight
from sfcore.play.choices.ranges import strides_left
from sfcore.rules.combat.arsenal import Armament, arsenal, in_hand
from sfcore.rules.plans import plan
from sfcore.rules.space.distance import position, range_between
from sfcore.rules.vehicles.speed import speed_limits

A = TypeVar("A", bound=Action)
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


def amended(action: A, settings: Mapping[str, Any]) -> A:
    changed: Any = action._replace(**settings)
    if isinstance(changed, Attack) and "shots" in settings and changed.mode != "burst":
        changed = changed._replace(targets=changed.targets[: changed.shots])
    mended: A = changed
    return mended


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
    if held.stock and held.stock.spare:
        yield Remedy("Reload", first=Act(attack.by, "reload", item=held.id), instead=True)
    else:
        yield from _other_weapons(held, attack)


def _setting(label: str, **settings: object) -> Callable[[object, object], Remedies]:
    return lambda _held, _action: iter([Remedy(label, settings)])


def _opened(fight: Fight, aboard: str) -> Remedies:
    if vehicle := fight.vehicles.get(aboard):
        kind = fight.type_of(vehicle)
        what = "windows" if kind.kind == "ground" else "canopy" if kind.open_speed else "doors"
        yield Remedy(f"Open the {what}", first=Edit((vehicle.id,), {"open": True}))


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
    if not (who.aboard or (who.at and position(fight, target))):
        meters = (range_between(fight, who, target) or 0) - held.reach
        yield Remedy("Close in", first=actions.Advance((who.id,), meters, target.id))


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
    "closed": lambda held, _: _opened(held.fight, held.who.aboard),
    "canopy": _shut,
    "enclosed": _at_the_vehicle,
    "corpse": at_another,
    "far": _close_in,
    **dict.fromkeys(("not-carried", "two-handed"), _other_weapons),
    **dict.fromkeys(("driving", "manned", "wrecked", "out-of-arc", "plugging-in"), _other_guns),
    **dict.fromkeys(("out-of-range", "too-close", "engaged", "slow"), _other_guns),
}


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
    elif isinstance(action, actions.Advance) and code == "too-far":
        _, most = strides_left(fight, [fight.characters[each] for each in action.by])
        if most > 0:
            yield Remedy(f"Go {most} m", {"meters": most if action.meters > 0 else -most})


def codes_of(objections: Sequence[Objection], *, binding: bool = False) -> set[str]:
    return {each.code for each in objections if each.binding or not binding}


def _works(fight: Fight, action: Action, code: str, remedy: Remedy, known: set[str]) -> bool:
    """It must bring on no binding objection of its own. New settings must also end this one."""
    try:
        left = plan(fight, remedy.first or amended(action, remedy.settings)).objections
    except BadInputError:
        return False
    if remedy.first:
        return not codes_of(left, binding=True)
    return code not in codes_of(left) and codes_of(left, binding=True) <= known


def _of_a_group(fight: Fight, action: GroupAttack, code: str) -> Remedy | None:
    """All who need to reload, or to open up, do so. Other remedies are for members one by one."""
    raised = ((each, plan(fight, each).objections) for each in action.attacks)
    own = (remedy(fight, each, code, found) for each, found in raised if code in codes_of(found))
    firsts = [each for each in own if each and each.first]
    acts = tuple(each.first for each in firsts if isinstance(each.first, Act))
    edits = [each.first for each in firsts if isinstance(each.first, Edit)]
    if acts:
        return firsts[0]._replace(first=GroupAct(acts))
    if edits:
        targets = tuple(dict.fromkeys(ident for each in edits for ident in each.targets))
        return firsts[0]._replace(first=edits[0]._replace(targets=targets))
    return None


def remedy(fight: Fight, action: Action, code: str, raised: Sequence[Objection]) -> Remedy | None:
    """The least change that gets round the one of this code, among the objections `raised`."""
    if isinstance(action, GroupAttack):
        return _of_a_group(fight, action, code) if code in {"no-ammo", "closed"} else None
    tries = candidates(fight, action, code)
    return next(
        (each for each in tries if _works(fight, action, code, each, codes_of(raised))), None
    )
