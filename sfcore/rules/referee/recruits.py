"""Ready-made opponents, robots, creatures, vehicles and structures."""

from typing import Any

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of, unknown, within
from sfcore.model.actions import Recruit
from sfcore.model.character import ABILITIES, Character
from sfcore.model.fields import checked
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.sheet_fields import CHARACTER, FASTEST, HIGHEST
from sfcore.model.sheets import new_character
from sfcore.model.spares import takes_loads
from sfcore.model.weapons import loaded, ranged_row
from sfcore.rulebook import Row, Rulebook
from sfcore.rulebook.rows import ArmedVehicle, Creature, Opponent, Race, Robot, SetRoll, VehicleType
from sfcore.rulebook.squad_rows import SquadType
from sfcore.rules.activities.races import roll_scores
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.referee.names import group_names, piece_names
from sfcore.rules.referee.outfitting import (
    built_vehicle,
    manned,
    nature,
    type_of,
    vehicle_rows,
)
from sfcore.rules.referee.roster import check_links, check_room, id_for
from sfcore.rules.squads.muster import formed_up, new_squad
from sfcore.rules.vehicles.boarding import seated

# Where two have the same id, the later one stands.
SHELVES = (
    "armed_vehicles", "opponents", "robots", "creatures", "vehicles", "races", "structures",
    "squads",
)  # fmt: skip
LARGEST_GROUP = 50


def stock(book: Rulebook) -> dict[str, Row]:
    """Everything that can be recruited, by id."""
    rows = (row for shelf in SHELVES for row in book.table(shelf).values())
    return {row.id: row for row in rows if row.id != "parawing"}


def ready_rides(book: Rulebook) -> dict[str, VehicleType | ArmedVehicle]:
    """What newcomers can arrive in, by id."""
    rides = vehicle_rows(book)
    del rides["parawing"]
    return rides


def _trained(book: Rulebook, weapons: tuple[str, ...], level: int) -> dict[str, int]:
    skills = {w.skill if (w := ranged_row(book, each)) else "melee" for each in weapons}
    skills |= {"melee" for each in weapons if each in book.melee_weapons}
    return dict.fromkeys(sorted(skills), level)


def _opponent(book: Rulebook, row: Opponent) -> dict[str, Any]:
    values = {ability: row.scores[n // 2] for n, ability in enumerate(ABILITIES)}
    values |= _trained(book, row.weapons, row.level) | {"medical": row.medical}
    worn = {name: getattr(row, name) for name in ("race", "suit", "screen", "power", "gear")}
    return values | worn | _armed(book, row.weapons)


def _armed(book: Rulebook, weapons: tuple[str, ...]) -> dict[str, Any]:
    return {"weapons": weapons} | spare_loads(book, weapons)


def usual_spares(book: Rulebook, weapon: str) -> int:
    """The spare loads that come with a weapon."""
    return max(book.figure("spare-clips"), loaded(book, weapon).spare)


def spare_loads(book: Rulebook, weapons: tuple[str, ...]) -> dict[str, int]:
    """The fields that give each of these weapons something to reload with."""
    return {f"{w}.spare": usual_spares(book, w) for w in weapons if takes_loads(book, w)}


def _robot(book: Rulebook, row: Robot, level: int | None) -> dict[str, Any]:
    body = book.robot_bodies[row.body]
    level = row.levels[0] if level is None else level
    values = {"kind": "robot", "level": level, "sta": body.sta, "blow": str(body.damage)}
    return values | {"speed": row.speed} | _armed(book, row.weapons) | nature(book, row)


def _creature(book: Rulebook, row: Creature) -> dict[str, Any]:
    same = ("size", "rs", "sta", "attack", "reach", "suit", "gear", "note", "body_plan")
    own = {"kind": "creature", "blow": str(row.damage), "speed": book.paces[row.pace].value}
    return own | {name: getattr(row, name) for name in same} | nature(book, row)


def _own(book: Rulebook, action: Recruit) -> dict[str, Any]:
    weapons = tuple(checked(book, CHARACTER, {"weapons": list(action.weapons)})["weapons"])
    skills = _trained(book, weapons, action.level or 0)
    return {"race": action.type, **skills, **_armed(book, weapons), **action.values}


def _character(dice: Dice, book: Rulebook, row: Row, ident: str, action: Recruit) -> Character:
    values: dict[str, Any] = {}
    if isinstance(row, Opponent):
        values = _opponent(book, row)
    elif isinstance(row, Robot):
        values = _robot(book, row, action.level)
    elif isinstance(row, Creature):
        return new_character(book, ident, _creature(book, row))._replace(venom=row.poison)
    elif isinstance(row, Race):
        values = _own(book, action)
        values |= roll_scores(dice, book, ident, row.id) if action.rolled else {}
    return new_character(book, ident, values)


def plan_recruit(fight: Fight, action: Recruit) -> Plan:
    book, rows = fight.rulebook, stock(fight.rulebook)
    if action.type not in rows:
        raise unknown("type", action.type, rows, "type")
    row = rows[action.type]
    check_room(fight, within(action.number, 1, LARGEST_GROUP, "number"), "number")
    given = checked(book, CHARACTER, {"name": action.name or row.name, "side": action.side})
    objections = Objections()
    if isinstance(row, Robot) and action.level is not None:
        low, high = row.levels
        if not low <= within(action.level, 1, book.figure("top-level"), "level") <= high:
            text = f"A {row.name.lower()} is built at levels {low} to {high}."
            objections.remind("level", text, "robot.combat")

    if isinstance(row, Race):
        check_links(fight, new_character(book, row.id, _own(book, action)))
    elif action.weapons or action.values:
        raise BadInputError("only one of a race is given weapons or values", "type")

    people = not isinstance(row, SetRoll | SquadType | VehicleType | ArmedVehicle)
    mounted = people and bool(action.aboard or action.riding)
    if mounted:
        _check_seats(fight, action, objections)
    within(action.speed, 0, FASTEST, "speed")
    within(action.altitude, 0, HIGHEST, "altitude")
    ride = ready_rides(book).get(action.riding if mounted else row.id)
    if ride and action.speed > (top := type_of(book, ride).top_speed):
        text = f"{ride.name} has a top speed of {top} m/turn."
        objections.forbid("speed", text, "veh.top-speed")

    def run(dice: Dice) -> Fight:
        after, ids, stem = fight, [], given["name"]
        group = group_names(fight).one(f"{stem[:59]}s") if action.number > 1 else ""
        for name in piece_names(fight).several(stem, action.number):
            ids.append(id_for(after, name))
            named = action._replace(name=name, side=given["side"])
            piece = _piece(dice, after, row, ids[-1], named)
            after = after.put(
                piece._replace(group=group) if isinstance(piece, Character) else piece
            )
        _announce(dice, [after.piece(each) for each in ids])
        return _mounted(dice, after, ids, action._replace(side=given["side"])) if mounted else after

    return Plan(run, objections)


def _announce(dice: Dice, pieces: list[Piece]) -> None:
    if len(pieces) == 1:
        dice.tell("joins", pieces[0].id)
    else:
        dice.tell("join", "", targets=pieces)


def _piece(dice: Dice, fight: Fight, row: Row, ident: str, action: Recruit) -> Piece:
    book = fight.rulebook
    if isinstance(row, SetRoll):
        points = dice.total("structure", ident, row.dice)
        return Structure(ident, action.name, points, points)
    shared: dict[str, Any] = {"name": action.name, "side": action.side, "hidden": action.hidden}
    if isinstance(row, SquadType):
        return formed_up(fight, new_squad(book, ident, {"type": row.id})._replace(**shared))
    if isinstance(row, VehicleType | ArmedVehicle):
        kind = type_of(book, row)
        moving = {
            "speed": action.speed,
            "altitude": 0 if kind.kind == "ground" else action.altitude,
        }
        return built_vehicle(book, ident, {"type": row.id, **moving})._replace(**shared)
    return _character(dice, book, row, ident, action)._replace(**shared)


def _check_seats(fight: Fight, action: Recruit, objections: Objections) -> None:
    if action.riding:
        one_of(action.riding, ready_rides(fight.rulebook), "riding", "vehicle type")
        check_room(fight, 2 * action.number, "number")
        return
    vehicle = fight.vehicle(action.aboard, "aboard")
    free = fight.type_of(vehicle).seats - len(fight.occupants(vehicle))
    if action.number > free:
        objections.forbid("full", f"{vehicle.name} has seats for {max(0, free)} more.", "veh.data")


def _mounted(dice: Dice, fight: Fight, ids: list[str], action: Recruit) -> Fight:
    """Seat them `aboard` a vehicle, or in as many new ones as they fill: a cycle each."""
    rides = [action.aboard] * len(ids)
    if action.riding:
        row = ready_rides(fight.rulebook)[action.riding]
        kind = type_of(fight.rulebook, row)
        seats, rides = 1 if kind.cycle else kind.seats, []
        for name in piece_names(fight).several(row.name, -(-len(ids) // seats)):
            ident = id_for(fight, name)
            fight = fight.put(_piece(dice, fight, row, ident, action._replace(name=name)))
            rides += [ident] * seats
        _announce(dice, [fight.piece(each) for each in dict.fromkeys(rides)])
    for who, ride in zip(ids, rides, strict=False):
        fight = seated(fight, fight.characters[who], fight.vehicles[ride])
    new = dict.fromkeys(rides) if action.riding else ()
    return fight.put(*(manned(fight, fight.vehicles[each]) for each in new))
