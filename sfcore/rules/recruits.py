"""Ready-made opponents, robots, creatures, vehicles and structures."""

from typing import Any

from sfcore.dice import Dice
from sfcore.errors import unknown, within
from sfcore.model.actions import Recruit
from sfcore.model.character import ABILITIES, Character
from sfcore.model.fields import checked
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.sheets import CHARACTER, arm, new_character, new_vehicle
from sfcore.rulebook import Row, Rulebook
from sfcore.rulebook.rows import Creature, Opponent, Race, Robot, SetRoll, VehicleType
from sfcore.rulebook.squad_rows import SquadType
from sfcore.rules.firing import ranged_row
from sfcore.rules.plan import Objections, Plan
from sfcore.rules.races import roll_scores
from sfcore.rules.roster import check_room, id_for
from sfcore.rules.squads.muster import formed_up, new_squad

SHELVES = ("opponents", "robots", "creatures", "vehicles", "races", "structures", "squads")
LARGEST_GROUP = 50


def stock(book: Rulebook) -> dict[str, Row]:
    """Everything that can be recruited, by id."""
    rows = (row for shelf in SHELVES for row in book.table(shelf).values())
    return {row.id: row for row in rows if row.id != "parawing"}


def _opponent(book: Rulebook, row: Opponent) -> dict[str, Any]:
    skills = {w.skill if (w := ranged_row(book, each)) else "melee" for each in row.weapons}
    skills |= {"melee" for each in row.weapons if each in book.melee_weapons}
    values = {ability: row.scores[n // 2] for n, ability in enumerate(ABILITIES)}
    values |= dict.fromkeys(sorted(skills), row.level) | {"medical": row.medical}
    worn = {name: getattr(row, name) for name in ("race", "suit", "screen", "power", "gear")}
    return values | worn | _armed(book, row.weapons)


def _armed(book: Rulebook, weapons: tuple[str, ...]) -> dict[str, Any]:
    spares = book.figure("spare-clips")
    reloaded = (w for w in weapons if arm(book, w).ammo and arm(book, w).unit != "left")
    return {"weapons": weapons} | {f"{weapon}.spare": spares for weapon in reloaded}


def _robot(book: Rulebook, row: Robot, level: int | None) -> dict[str, Any]:
    body = book.robot_bodies[row.body]
    level = row.levels[0] if level is None else level
    values = {"kind": "robot", "level": level, "sta": body.sta, "blow": str(body.damage)}
    return values | {"speed": row.speed} | _armed(book, row.weapons)


def _creature(book: Rulebook, row: Creature) -> dict[str, Any]:
    same = ("size", "rs", "sta", "attack", "reach", "suit", "gear", "note", "body_plan")
    own = {"kind": "creature", "blow": str(row.damage), "speed": book.paces[row.pace].value}
    return own | {name: getattr(row, name) for name in same}


def _character(dice: Dice, book: Rulebook, row: Row, ident: str, action: Recruit) -> Character:
    values: dict[str, Any] = {}
    if isinstance(row, Opponent):
        values = _opponent(book, row)
    elif isinstance(row, Robot):
        values = _robot(book, row, action.level)
    elif isinstance(row, Creature):
        return new_character(book, ident, _creature(book, row))._replace(venom=row.poison)
    elif isinstance(row, Race):
        values = {
            "race": row.id,
            **(roll_scores(dice, book, ident, row.id) if action.rolled else {}),
        }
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

    def make(dice: Dice, now: Fight, ident: str, name: str, group: str) -> Piece:
        if isinstance(row, SetRoll):
            points = dice.total("structure", ident, row.dice)
            return Structure(ident, name, points, points)
        shared = {"name": name, "side": given["side"], "hidden": action.hidden}
        if isinstance(row, SquadType):
            return formed_up(now, new_squad(book, ident, {"type": row.id})._replace(**shared))
        if isinstance(row, VehicleType):
            return new_vehicle(book, ident, {"type": row.id})._replace(**shared)
        return _character(dice, book, row, ident, action)._replace(group=group, **shared)

    def run(dice: Dice) -> Fight:
        after, stem, number = fight, given["name"], 0
        names = {each.name for each in fight.pieces()}
        groups = {each.group for each in fight.characters.values()}
        group = _group_name(stem, groups | names) if action.number > 1 else ""
        for _ in range(action.number):
            name = "" if action.number > 1 else stem
            while not name or name in names:
                number += 1
                name = f"{stem} {number + (action.number == 1)}"
            names.add(name)
            piece = make(dice, after, id_for(after, name), name, group)
            after = after.put(piece)
            dice.tell("joins", piece.id)
        return after

    return Plan(run, objections)


def _group_name(stem: str, taken: set[str]) -> str:
    name, number = f"{stem}s", 1
    while name in taken:
        number += 1
        name = f"{stem}s {number}"
    return name
