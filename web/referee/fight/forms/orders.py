"""The orders that the tactics go by, for one combatant, a group or a side."""

from collections.abc import Iterable, Sequence

from referee.action.forms.cover import lasting_cover
from referee.fight.state import named
from referee.ui.form import Form
from sfcore.model.character import Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight, Member, Piece, Structure
from sfcore.model.vehicle import Vehicle

SIDE = "side:"
# The draft's key for whose orders are open: an id, or a group's or a side's name with its prefix.
ORDERS = "orders"


def commanded(fight: Fight, pieces: Iterable[Piece]) -> list[Member]:
    """Those who take orders for these pieces. A vehicle's go to its driver, if it has one."""
    takers = (
        fight.characters.get(each.driver, each if each.has_unlisted_crew else None)
        if isinstance(each, Vehicle)
        else each
        for each in pieces
    )
    members = (each for each in takers if isinstance(each, Member))
    return list({m.id: m for m in members if m.id != ENTRANCE and not m.is_dead}.values())


def under_orders(fight: Fight, name: str) -> list[Member]:
    if not name.startswith(SIDE):
        return commanded(fight, named(fight, name))
    side = name.removeprefix(SIDE)
    return commanded(fight, [p for p in fight.pieces() if (p.side or fight.side_of(p.id)) == side])


def fill_orders(form: Form) -> None:
    """Those that are open in Up next, with cover, which is as often set for a whole side."""
    name = form.draft.text(ORDERS)
    if members := under_orders(form.fight.with_waiting(), name) if name else []:
        lasting_cover(form, members)
        orders(form, members)


def orders(form: Form, members: Sequence[Member]) -> None:
    fight, ids = form.fight.with_waiting(), {each.id for each in members}
    side = fight.side_of(members[0].id)
    others = [
        each
        for each in fight.pieces()
        if each.is_up and each.id not in {*ids, ENTRANCE} and not isinstance(each, Structure)
    ]
    friends = {each.id: each.name for each in others if fight.side_of(each.id) == side}
    enemies = {each.id: each.name for each in others if each.id not in friends}
    form.sheet(members, "stance")
    if friends and any(each.stance == "guard" for each in members):
        form.sheet_choice(members, "ward", "Guards", {"": "Nobody", **friends})
    if people := [each for each in members if isinstance(each, Character)]:
        form.sheet(people, "one_shot")
    if enemies:
        form.sheet_choice(members, "target", "Chosen target", {"": "Any", **enemies})
