"""Going on foot along the line of a fight with no map, or being moved along it."""

from collections.abc import Iterable

from sfcore.dice import Dice
from sfcore.errors import BadInputError, within
from sfcore.model.actions import Advance, Shift
from sfcore.model.character import Character
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight, Piece
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.space.distance import Along, along, carrier, height, position
from sfcore.rules.space.line import moved
from sfcore.rules.space.parties import named, pieces_of
from sfcore.rules.space.trails import concealed
from sfcore.rules.space.walking import GOES, check_pace, gait_for, tell_if_exposed, walked


def enemies(fight: Fight, who: Character) -> list[Piece]:
    crewed = (each for each in fight.vehicles.values() if each.side and each.has_unlisted_crew)
    everyone: list[Piece] = [*fight.characters.values(), *crewed]
    return [each for each in everyone if each.side != who.side]


def nearest(fight: Fight, who: Character, pieces: Iterable[Piece]) -> tuple[Piece, Along] | None:
    """The nearest of these along the line, going by those who are up and in sight if any are."""
    known = [
        (not each.is_up, concealed(fight, each), abs(line.meters), each.id, each, line)
        for each in pieces
        if each.id != who.id
        and not (who.at and position(fight, each))
        and (line := along(fight, who, carrier(fight, each)))
    ]
    return min(known)[-2:] if known else None


def stride(fight: Fight, who: Character, meters: int, toward: str = "") -> int:
    """How far up the line this takes them. Going toward someone, they stop at arm's length."""
    pieces = pieces_of(fight, named(fight, toward, "toward")) if toward else enemies(fight, who)
    found = nearest(fight, who, pieces)
    if found is None:
        why = "is on the map, so walks to a point" if who.at else "has no range to go by"
        raise BadInputError(f"{who.name} {why}", "toward" if toward else "by")
    foe, line = found
    arm = fight.rulebook.figure("reach")
    # A range to a flier is never less than its height, unless it is measured along the ground.
    least = max(min(arm, who.reach or arm), 0 if line.on_ground else height(fight, foe))
    return line.way * min(meters, max(0, abs(line.meters) - least))


def plan_advance(fight: Fight, action: Advance) -> Plan:
    within(action.meters, -FARTHEST, FARTHEST, "meters")
    walkers = [fight.character(each, "by") for each in dict.fromkeys(action.by)]
    if not walkers:
        raise BadInputError("name who moves", "by")
    steps, objections = dict[str, int](), Objections()
    for who in walkers:
        if who.aboard:
            raise BadInputError(f"{who.name} is not on foot", "by")
        steps[who.id] = action.meters and stride(fight, who, action.meters, action.toward)
        check_pace(fight, who, round(walked(fight, who)) + abs(steps[who.id]), objections)

    def run(dice: Dice) -> Fight:
        gone = []
        for who in walkers:
            meters = abs(steps[who.id])
            total = round(walked(fight, who)) + meters
            gait = gait_for(fight, who, total)
            dice.tell(GOES[gait if meters else "stationary"], who.id, meters=meters)
            after = who.out_of_cover() if meters else who
            tell_if_exposed(dice, who, after)
            covered = who.advanced_in(fight.turn) + meters
            gone.append(after._replace(moving=gait, advanced=covered, advanced_on=fight.turn))
        return moved(fight, {ident: step for ident, step in steps.items() if step}).put(*gone)

    return Plan(run, objections)


def plan_shift(fight: Fight, action: Shift) -> Plan:
    within(action.meters, -FARTHEST, FARTHEST, "meters")
    goal = carrier(fight, fight.piece(action.toward, "toward"))
    pieces = {
        p.id: p for each in action.targets for p in pieces_of(fight, named(fight, each, "targets"))
    }
    lines = [along(fight, each, goal) for each in pieces.values() if each.id != goal.id]
    known = [each for each in lines if each]
    if not known or len(known) < len(pieces):
        raise BadInputError(f"each must have a range to {goal.name}, with no map", "targets")
    # They keep their formation, so the nearest says which way that is.
    step = min(known, key=lambda each: abs(each.meters)).way * action.meters

    def run(dice: Dice) -> Fight:
        for ident in pieces:
            dice.tell("slid", ident, meters=abs(step))
        return moved(fight, dict.fromkeys(pieces, step))

    return Plan(run)
