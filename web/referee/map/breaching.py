"""Aiming at a door or a wall, and opening a door."""

import json
from dataclasses import replace

from referee.app import App, Command, on_fight
from referee.fight.state import FightDesk
from sfcore.model.actions import OpenDoor, SingleOut
from sfcore.model.fields import point
from sfcore.model.place import Point
from sfcore.play.choices.ground import doors_beside, weak_point_at


def aimed_near(desk: FightDesk, at: Point | None) -> FightDesk:
    """What can be breached there becomes the target of the attack in hand."""
    if (weak := weak_point_at(desk.fight, at)) is None:
        return desk
    draft = desk.draft
    if weak.ident not in desk.fight.structures:
        desk = desk.start(SingleOut(weak.obstacle.id, weak.at))
    return desk.drafting(replace(draft, targets=(), spot=None)).tap(weak.ident, None)


def doors_at_hand(desk: FightDesk) -> list[tuple[str, str]]:
    """The id and button of each door beside the one who is chosen, whose token may cover it."""
    if desk.prompt or len(desk.actors) != 1:
        return []
    return [
        (door.id, f"{'Shut' if door.open else 'Open'} the {way} door")
        for door, way in doors_beside(desk.fight, desk.actors[0])
    ]


def swing(desk: FightDesk, ident: str) -> FightDesk:
    door = desk.fight.obstacles.get(ident)
    return desk.start(OpenDoor(ident, shut=bool(door and door.open)))


def aim_at_wall(app: App, _key: str, at: str) -> None:
    if desk := app.state.open_fight:
        app.put(aimed_near(desk, point(json.loads(at))))


COMMANDS: dict[str, Command] = {"aim-at-wall": aim_at_wall, "map-door": on_fight(swing)}
