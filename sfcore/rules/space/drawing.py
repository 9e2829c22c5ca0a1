"""Drawing and erasing obstacles, and opening doors."""

from collections.abc import Iterable
from itertools import count

from sfcore.dice import Dice
from sfcore.errors import BadInputError, unknown
from sfcore.model.actions import Draw, Erase, OpenDoor
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight
from sfcore.model.obstacles import Obstacle, check_room_for, given_fields, label_of, new_obstacle
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.standing import on_a_wall, whole_meters_near


def obstacle(fight: Fight, ident: str, place: str = "") -> Obstacle:
    if ident not in fight.obstacles:
        raise unknown("obstacle", ident, fight.obstacles, place)
    return fight.obstacles[ident]


def _with_obstacles(fight: Fight, obstacles: dict[str, Obstacle]) -> Fight:
    """The parts that were singled out go with an obstacle that is erased, moved or rebuilt."""

    def stands(ident: str) -> bool:
        old, new = fight.obstacles.get(ident), obstacles.get(ident)
        return not old or (new is not None and new._replace(open=old.open, name=old.name) == old)

    structures = {k: each for k, each in fight.structures.items() if stands(each.obstacle)}
    if len(structures) < len(fight.structures):
        fight = fight._replace(structures=structures)
    return fight._replace(obstacles=obstacles)


def drawn(fight: Fight, obstacles: Iterable[Obstacle]) -> Fight:
    """The fight with these in place of those of the same ids. One with no id is given one."""
    book, given = fight.rulebook, list(obstacles)
    taken, numbers = {*fight.obstacles, *(each.id for each in given)}, count(1)
    check_room_for(book, given)
    after = dict(fight.obstacles)
    for each in given:
        free = (name for number in numbers if (name := f"{each.kind}-{number}") not in taken)
        ident = each.id or next(free)
        after[ident] = new_obstacle(book, ident, given_fields(each))
    check_room_for(book, after.values())
    return _with_obstacles(fight, after)


def erased(fight: Fight, ids: Iterable[str]) -> Fight:
    gone = set(ids)
    return _with_obstacles(fight, {k: v for k, v in fight.obstacles.items() if k not in gone})


def _stepping_clear(fight: Fight) -> Fight:
    """Anyone through whom a wall has been drawn steps to one side of it."""
    caught = (who for who in fight.characters.values() if not who.aboard)
    return fight.put(
        *(
            who._replace(at=whole_meters_near(fight, who.at))
            for who in caught
            if who.at and on_a_wall(fight, who.at)
        )
    )


def _what(fight: Fight, obstacles: list[Obstacle]) -> str:
    if len(obstacles) == 1:
        return label_of(fight.rulebook, obstacles[0])
    return so_many(len(obstacles), "obstacles")


def plan_draw(fight: Fight, action: Draw) -> Plan:
    after = drawn(erased(fight, fight.obstacles) if action.afresh else fight, action.obstacles)
    after = _stepping_clear(after)
    made = [each for key, each in after.obstacles.items() if each is not fight.obstacles.get(key)]
    new = action.afresh or len(after.obstacles) > len(fight.obstacles)

    def run(dice: Dice) -> Fight:
        dice.tell("drawn" if new else "redrawn", "", what=_what(fight, made))
        return after

    return Plan(run)


def plan_erase(fight: Fight, action: Erase) -> Plan:
    gone = [obstacle(fight, each, "ids") for each in dict.fromkeys(action.ids)]

    def run(dice: Dice) -> Fight:
        dice.tell("erased", "", what=_what(fight, gone))
        return erased(fight, action.ids)

    return Plan(run)


def plan_open_door(fight: Fight, action: OpenDoor) -> Plan:
    door = obstacle(fight, action.door, "door")
    what = label_of(fight.rulebook, door)
    if not fight.rulebook.obstacles[door.kind].opening:
        raise BadInputError(f"{what} is not a door or a window", "door")

    def run(dice: Dice) -> Fight:
        dice.tell("door-shuts" if action.shut else "door-opens", "", what=what)
        return fight._replace(
            obstacles={**fight.obstacles, door.id: door._replace(open=not action.shut)}
        )

    return Plan(run)
