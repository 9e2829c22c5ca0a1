"""Aiming at a door or a wall."""

import json
from dataclasses import replace

from referee.app import App, Command
from referee.fight.state import FightDesk
from sfcore.model.actions import SingleOut
from sfcore.model.fields import point
from sfcore.model.place import Point
from sfcore.play.choices.ground import tapped


def aimed_near(desk: FightDesk, at: Point | None) -> FightDesk:
    """What can be breached there becomes the target of the attack in hand."""
    if (weak := tapped(desk.fight, at)) is None:
        return desk
    draft = desk.draft
    if weak.ident not in desk.fight.structures:
        desk = desk.start(SingleOut(weak.obstacle.id, weak.at))
    return desk.drafting(replace(draft, targets=(), spot=None)).tap(weak.ident, None)


def aim_at_wall(app: App, _key: str, at: str) -> None:
    if desk := app.state.open_fight:
        app.put(aimed_near(desk, point(json.loads(at))))


COMMANDS: dict[str, Command] = {"aim-at-wall": aim_at_wall}
