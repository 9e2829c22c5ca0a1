"""Bringing a fight up to another rulebook."""

from collections.abc import Iterator

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Revise
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.listed import mountable
from sfcore.model.sheet_fields import fields_of
from sfcore.model.sheets import edited, read, repaired
from sfcore.model.vehicle import Vehicle
from sfcore.nesting import shallow_json
from sfcore.rulebook import Rulebook
from sfcore.rulebook.edits import rulebook_with
from sfcore.rules.core.plan import Plan
from sfcore.rules.referee.waiting import held_back

_FIGURES = ("top_speed", "turn_speed", "acceleration", "deceleration", "turns", "fuel")


def _lacking(fight: Fight, book: Rulebook) -> Iterator[str]:
    """Whatever the pieces use that the book does not have, or has as another kind of thing."""
    old = fight.rulebook
    if book is old:
        return
    for piece in fight.pieces():
        for name, field in fields_of(piece).items():
            if field.kind in {"choice", "choices"}:
                has, was, now = read(piece, name), field.choices(old), field.choices(book)
                lost = (k for k in ([has] if isinstance(has, str) else has) if k not in now)
                yield from (f"{piece.name}'s {was[each]}" for each in lost if each in was)
    for vehicle in fight.vehicles.values():
        guns = (each.weapon for each in vehicle.mounts if each.weapon not in mountable(book))
        yield from (f"{vehicle.name}'s mounted {old.weapons[each].name}" for each in guns)
        row = fight.type_of(vehicle)
        if book.vehicles.get(row.id, row).kind != row.kind:
            yield f"{vehicle.name}'s {row.name} as a {row.kind} vehicle"
    for hazard in fight.hazards.values():
        if hazard.load in old.grenades and hazard.load not in book.grenades:
            yield f"a live {old.grenades[hazard.load].name}"


def _refitted(fight: Fight, book: Rulebook, vehicle: Vehicle) -> Vehicle:
    """Its figures move by as much as its type's did, so damage stays."""
    was, now = repaired(fight.rulebook, vehicle.type), repaired(book, vehicle.type)
    figures = {
        name: max(0, getattr(vehicle.craft, name) + getattr(now, name) - getattr(was, name))
        for name in _FIGURES
    }
    return vehicle._replace(craft=vehicle.craft._replace(**figures))  # type: ignore[arg-type]


def _reclothed(book: Rulebook, who: Character) -> Character:
    """Nothing worn can have taken more than it holds."""
    for worn, table in (("suit", book.defenses), ("armor", book.armor), ("liner", book.armor)):
        row = table.get(getattr(who, worn))
        if row and 0 < row.points < getattr(who.body, f"{worn}_wear"):
            who = edited(book, who, {f"{worn}_wear": row.points})
    return who


def revised(fight: Fight, book: Rulebook) -> Fight:
    fight = fight.with_waiting()
    if lacking := list(_lacking(fight, book)):
        more = f" and {len(lacking) - 5} more" if len(lacking) > 5 else ""
        raise BadInputError(
            f"the fight uses what today's rulebook no longer has: {'; '.join(lacking[:5])}{more}. "
            "Change or remove those first"
        )
    vehicles = (_refitted(fight, book, each) for each in fight.vehicles.values())
    people = (_reclothed(book, each) for each in fight.characters.values())
    return held_back(fight.put(*vehicles, *people)._replace(rulebook=book))


def plan_revise(fight: Fight, action: Revise) -> Plan:
    after = revised(fight, rulebook_with(shallow_json(action.edits)))

    def run(dice: Dice) -> Fight:
        dice.tell("revised", "")
        return after

    return Plan(run)
