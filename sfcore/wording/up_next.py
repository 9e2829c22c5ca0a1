"""What someone is about to do, in a few words."""

from sfcore.model import actions
from sfcore.model.actions import Act, Action, Advance, Attack, Edit, Move, Treat, Walk
from sfcore.model.fields import listed, so_many
from sfcore.model.fight import Fight
from sfcore.model.orders import STANCES
from sfcore.play.up_next import Line
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.combat.attacks import in_melee
from sfcore.rules.space.distance import position
from sfcore.rules.space.walking import allowance, trips_of
from sfcore.rules.vehicles.routes import TURNS
from sfcore.wording.cues import cue_line

_DEEDS = {
    "wait": "hold fire",
    "break-free": "try to break free",
    "squeeze": "tighten the hold",
    "take-over": "take the controls",
    "leave": "get out",
    "disengage": "break off",
}
_EDITS: dict[tuple[str, object], str] = {
    ("moving", "walking"): "slow to a walk",
    ("cover", "soft"): "take soft cover",
    ("cover", "hard"): "take hard cover",
    ("gone", "fled"): "get away",
    ("gone", "surrendered"): "surrender",
    ("stance", "hold"): "hold position",
    ("stance", "flee"): "run for it",
    ("stance", "attack"): "go on the attack",
    ("open", True): "open up",
    ("open", False): "close up",
}


def line_words(fight: Fight, line: Line) -> str:
    """Such as `Laser pistol at Ann, 2 shots at 5 SEU`. It leaves out whose line it is."""
    fight = fight.with_waiting()
    if line.no_range_to:
        return f"Needs the range to {fight.piece(line.no_range_to).name}"
    words = _several_attacks(fight, line.actions) or ", then ".join(
        dict.fromkeys(_words(fight, each) for each in line.actions)
    )
    if line.why:
        words = f"{line.why}: {words}" if line.kind == "move" else f"{words}: {line.why}"
    return words[:1].upper() + words[1:]


def orders_words(fight: Fight, ident: str) -> str:
    """Such as `Guard Ann, after Bob`, or nothing for someone with no orders."""
    fight = fight.with_waiting()
    piece = fight.piece(ident)
    stance = getattr(piece, "stance", "")
    target, ward = (fight.find(getattr(piece, each, "")) for each in ("target", "ward"))
    parts = [STANCES[stance]] if stance else []
    if ward and stance == "guard":
        parts[0] += f" {ward.name}"
    if target:
        parts.append(f"{'after' if parts else 'After'} {target.name}")
    if getattr(piece, "one_shot", False):
        parts.append("one shot" if parts else "One shot")
    return ", ".join(parts)


def _words(fight: Fight, action: Action) -> str:
    match action:
        case Attack():
            return _attack(fight, action)
        case Act():
            return _deed(fight, action)
        case Walk() | Advance():
            return _on_foot(fight, action)
        case Move():
            return _move(fight, action)
        case Edit():
            return listed(_EDITS.get(each, f"set {each[0]}") for each in action.values.items())
        case _:
            return _other(fight, action)


def _other(fight: Fight, action: Action) -> str:
    match action:
        case Treat(target, treatment):
            name = fight.rulebook.treatments[treatment].name.lower()
            return f"{name} for {fight.piece(target).name}"
        case actions.SquadAttack(_, target):
            return f"attack {fight.piece(target).name}"
        case actions.SquadMove(_, (x, y)):
            return f"go to square {x}, {y}"
        case actions.Range(by, target):
            return f"{fight.piece(by).name} gives chase to {fight.piece(target).name}"
        case actions.Heed(cue):
            return cue_line(fight, fight.cues[cue])
        case _:
            return actions.name_of(type(action)).replace("-", " ")


def _attack(fight: Fight, attack: Attack) -> str:
    targets = listed(fight.piece(each).name for each in attack.targets)
    if attack.mode == "wrestle":
        return f"wrestle {targets}"
    held, shots = armament(fight, fight.characters[attack.by], attack.weapon), attack.shots or 1
    settings = [attack.mode] if attack.mode in {"burst", "stun"} else []
    if attack.aimed:
        settings.append("careful aim")
    if shots > 1:
        settings.append(so_many(shots, "blows" if in_melee(fight, attack) else "shots"))
    if attack.seu:
        settings.append(f"{attack.seu} SEU")
    return ", ".join([f"{held.name.lower()} at {targets}", *settings])


def _several_attacks(fight: Fight, steps: tuple[Action, ...]) -> str:
    """Such as `bite and claws at Ann`, if they are all attacks at one target."""
    attacks = [each for each in steps if isinstance(each, Attack)]
    if not steps[1:] or len(attacks) < len(steps) or len({a.targets for a in attacks}) > 1:
        return ""
    who = fight.characters[attacks[0].by]
    weapons = dict.fromkeys(armament(fight, who, each.weapon).name.lower() for each in attacks)
    return f"{listed(weapons)} at {listed(fight.piece(k).name for k in attacks[0].targets)}"


def _deed(fight: Fight, act: Act) -> str:
    if act.deed in {"reload", "plug"}:
        gun = armament(fight, fight.characters[act.by], act.item)
        plug = "unplug" if gun.stock and gun.stock.on_pack else "plug in"
        return f"{'reload' if act.deed == 'reload' else plug} the {gun.name.lower()}"
    return _DEEDS.get(act.deed, act.deed.replace("-", " "))


def _on_foot(fight: Fight, step: Walk | Advance) -> str:
    who = fight.characters[step.by[0]]
    if isinstance(step, Walk):
        # An earlier line may have let them out of a vehicle.
        out = who._replace(at=position(fight, who), body=who.body._replace(aboard=""))
        path = trips_of(fight.put(out), step)[0].way
        meters, doors = round(path.meters), len(path.gates)
        way = " through a door" if doors else ""
    else:
        other = fight.find(step.toward)
        meters, doors = abs(step.meters), 0
        way = f" {'toward' if step.meters > 0 else 'from'} {other.name}" if other else ""
    if not meters:
        return "stand still"
    runs = meters > allowance(fight, who, "walking", doors)
    return f"{'run' if runs else 'walk'} {meters} m{way}"


def _move(fight: Fight, move: Move) -> str:
    craft = fight.vehicles[move.vehicle].craft
    if move.maneuver == "bump":
        return f"bump {fight.piece(move.target).name}"
    if move.maneuver:
        return "fire the rocket" if move.maneuver == "powered" else move.maneuver.replace("-", " ")
    if fight.type_of(fight.vehicles[move.vehicle]).kind == "glider":
        return "glide"
    speed = craft.speed if move.speed is None else move.speed
    if not speed:
        parts = ["hover" if craft.altitude else "stop" if craft.speed else "stay put"]
    elif speed == craft.speed:
        parts = [f"keep to {speed} m/turn"]
    else:
        parts = [f"{'speed up' if speed > craft.speed else 'slow'} to {speed} m/turn"]
    if degrees := 45 * move.turns + sum(TURNS.get(leg.move, 0) for leg in move.route):
        parts.append(f"turn {abs(degrees)}° {'right' if degrees > 0 else 'left'}")
    elif move.route or move.slips:
        parts.append("swerve")
    if move.advance:
        way = "close" if move.advance > 0 else "draw off"
        parts.append(f"{way} {abs(move.advance)} m")
    if move.climb:
        parts.append(f"{'climb' if move.climb > 0 else 'drop'} {abs(move.climb)} m")
    return listed(parts)
