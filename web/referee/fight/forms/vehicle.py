"""Driving, flying and crashing."""

from referee.action.forms.attack import modifier
from referee.fight.forms.moving import on_the_map, plotted, steer
from referee.ui.form import Chip, Form
from sfcore.model.action_limits import ANGLES, MOST_LEGS
from sfcore.model.actions import Blast, Crash, Mishap, Move, Repair
from sfcore.model.fields import named
from sfcore.model.sheet_fields import FASTEST, HIGHEST
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices import moves
from sfcore.play.choices.mounts import posts

_PLAIN = {"ground": "Drive", "flier": "Fly", "glider": "Glide"}
_NAMES = {"low": "Nap of the earth", "powered": "Powered glide"}
_MISHAPS = {
    "crash": "Crash",
    "control": "Lose control",
    "result": "Pick a result",
    "battery": "Battery explodes",
    "repair": "Repair",
}


def _fire_chips(form: Form, vehicle: Vehicle) -> None:
    """One tap from the vehicle to its gunner's attack."""
    chips = [
        Chip(post.who.id, post.weapon, post.name, detail=post.who.name, command="fire-mount")
        for post in posts(form.fight, vehicle)
        if post.who
    ]
    form.chips("Fire", chips, "modifiers.mounted")


def fill_move(form: Form, vehicle: Vehicle) -> None:
    fight, craft = form.fight, vehicle.craft
    kind = fight.type_of(vehicle).kind
    _fire_chips(form, vehicle)
    maneuvers = moves.maneuvers(fight, vehicle)
    names = {
        each: _NAMES.get(each, each.replace("-", " ").capitalize()) or _PLAIN[kind]
        for each in maneuvers
    }
    move = Move(vehicle.id, maneuver=form.choice("maneuver", "Maneuver", names))
    form.verb, takes = names[move.maneuver], maneuvers[move.maneuver]
    if takes.speed:
        move = move._replace(speed=_speed(form, vehicle, move))
    if takes.climb:
        climb = form.number("climb", "Climb", 0, (-HIGHEST, HIGHEST), 10, "m")
        move = move._replace(climb=climb)
    if takes.plots:
        move = steer(form, vehicle, move)
    if takes.turns:
        limits = -MOST_LEGS, MOST_LEGS
        turns = form.number("turns", "Turns, + is right", 0, limits, unit="× 45°")
        slips = form.number("slips", "Slips, + is right", 0, limits) if move.speed else 0
        move = move._replace(turns=turns, slips=slips)
    if takes.target:
        others = {each.id: each.name for each in moves.bumpable(fight, vehicle)}
        move = move._replace(target=form.choice("other", "Against", others))
    if craft.at and fight.obstacles:
        move = move._replace(through=form.flag("through", "Ignore obstacles"))
    if takes.modifier:
        move = move._replace(modifier=modifier(form))
        form.note(f"Turns are safe up to {craft.turn_speed} m/turn.")
    if not fight.type_of(vehicle).cycle and kind != "glider":
        form.sheet([vehicle], "open", "Windows, doors or canopy open")
    if craft.at:
        on_the_map(form, [vehicle])
    form.action = move


def _speed(form: Form, vehicle: Vehicle, move: Move) -> int:
    speeds = moves.speeds(form.fight, vehicle)
    usual = speeds.held
    if plot := form.draft.plot:
        # A move ends on the last point tapped, if it can.
        least = speeds.held if isinstance(plot[-1], str) else 0
        usual = speeds.nearest(max(plotted(form, move).meters, least))
    speed = form.number("speed", "Speed", usual, (0, FASTEST), 10, "m/turn")
    picks = {"Brake": speeds.slowest, "Flat out": speeds.fastest, "Hold": speeds.held}
    if speeds.cornering:
        picks["Turn speed"] = speeds.cornering
    by_speed = {value: label for label, value in picks.items()}
    form.chips(
        "This turn",
        [Chip("speed", str(v), by_speed[v], v == speed, str(v)) for v in sorted(by_speed)],
    )
    return speed


def fill_mishap(form: Form, vehicle: Vehicle) -> None:
    fight = form.fight
    choices = {each: _MISHAPS[each] for each in moves.mishaps(fight, vehicle)}
    what = form.choice("mishap", "What happens", choices)
    form.verb = choices[what]
    if what == "crash":
        form.action = _crash(form, vehicle)
    elif what == "result":
        results = named(moves.mishap_results(fight, vehicle))
        form.action = Mishap(vehicle.id, form.choice("result", "Result", results))
        form.verb = results[form.action.result]
    elif what == "battery":
        people = {each.id: each.name for each in fight.characters.values()}
        touching = form.several("caught", "Also in contact with it", people)
        battery = fight.type_of(vehicle).battery
        form.action = Blast("parabattery", (vehicle.id, *touching), battery=battery)
    else:
        form.action = Mishap(vehicle.id) if what == "control" else Repair(vehicle.id)


def _crash(form: Form, vehicle: Vehicle) -> Crash:
    fight = form.fight
    things = {"": "The ground" if vehicle.craft.altitude else "Something solid"}
    things |= {each.id: each.name for each in fight.vehicles.values() if each is not vehicle}
    things |= {each.id: each.name for each in fight.characters.values() if not each.aboard}
    crash = Crash(vehicle.id, form.choice("into", "Into", things))
    if crash.into not in fight.vehicles:
        return crash
    angles = {each: each.capitalize() for each in ANGLES}
    return crash._replace(angle=form.choice("angle", "From", angles))
