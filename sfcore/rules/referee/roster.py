"""Who is in the fight: bringing pieces in, and taking them out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Add, Remove
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Member, Piece, Structure
from sfcore.model.home_made import with_rows
from sfcore.model.orders import NAMING, renamed_links
from sfcore.model.sheets import edited
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Plan
from sfcore.rules.referee.names import group_names, piece_names, stem_of
from sfcore.rules.space.distance import position
from sfcore.rules.space.grid import check_square
from sfcore.rules.space.line import pruned
from sfcore.rules.space.ranges import stepping_off
from sfcore.rules.space.trails import without_trails
from sfcore.rules.squads.muster import formed_up

MOST_PIECES = 1000
RESERVED_IDS = frozenset({"chance", "column", "odds"})


def id_for(fight: Fight, name: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "unnamed"
    return fight.free_id(f"the-{stem}" if stem in RESERVED_IDS else stem)


def check_room(fight: Fight, number: int, place: str = "") -> None:
    if sum(1 for _ in fight.pieces()) + number > MOST_PIECES:
        raise BadInputError(f"a fight holds at most {MOST_PIECES} pieces", place)


def check_links(fight: Fight, piece: Piece) -> None:
    """Raise BadInputError if the piece names something that is not there, or cannot be so."""
    if piece.aboard:
        fight.vehicle(piece.aboard, "aboard")
    for name in NAMING:
        if (other := getattr(piece, name, "")) and fight.piece(other, name).id == piece.id:
            raise BadInputError(f"{piece.name} cannot be their own {name}", name)
    if isinstance(piece, Squad):
        check_square(fight, piece, "square")
    if isinstance(piece, Vehicle):
        if piece.driver:
            fight.character(piece.driver, "driver")
        for number, mount in enumerate(piece.mounts, 1):
            if mount.gunner:
                fight.character(mount.gunner, f"mounts.{number}.gunner")
        if piece.craft.altitude and fight.type_of(piece).kind == "ground":
            raise BadInputError(f"a {fight.type_of(piece).name.lower()} cannot fly", "altitude")


def _groups_for(fight: Fight, people: Sequence[Character]) -> dict[str, str]:
    """The name in the fight of each group that comes in.

    One member alone, or a vehicle's crew, joins the rest on its side. A whole group is a new one.
    """
    lots, names = group_names(fight), {each.name for each in fight.pieces()}
    here = {each.group: each.side for each in fight.characters.values()}
    groups = {"": ""}
    for group in dict.fromkeys(each.group for each in people if each.group):
        first, *others = coming = [each for each in people if each.group == group]
        part = not others or all(each.aboard and each.name not in names for each in coming)
        same = [k for k, side in here.items() if side == first.side and group in {k, stem_of(k)}]
        groups[group] = min(same) if part and same else lots.one(group)
    return groups


def free_ids(fight: Fight, newcomers: Iterable[Member]) -> tuple[dict[str, str], Fight]:
    """A free id for each by its own, and the fight with all of those ids taken."""
    ids: dict[str, str] = {}
    for each in newcomers:
        ids[each.id] = fight.free_id(each.id)
        fight = fight.put(each._replace(id=ids[each.id]))
    return ids, fight


def _reordered(piece: Member, ids: Mapping[str, str]) -> Member:
    links: dict[str, Any] = renamed_links(piece, ids)
    changed = any(getattr(piece, name) != other for name, other in links.items())
    return piece._replace(**links) if changed else piece


def relinked(piece: Member, ids: Mapping[str, str]) -> Member:
    """Under the new ids. A link to anything that has none is cut."""
    piece = _reordered(piece, ids)
    if isinstance(piece, Character):
        body = piece.body._replace(aboard=ids.get(piece.aboard, ""))
        return piece._replace(id=ids[piece.id], body=body)
    if isinstance(piece, Vehicle):
        return piece.recrewed(ids)._replace(id=ids[piece.id])
    return piece._replace(id=ids[piece.id])


def plan_add(fight: Fight, action: Add) -> Plan:
    newcomers: tuple[Member, ...] = *action.vehicles, *action.characters, *action.squads
    check_room(fight, len(newcomers))
    if len({each.id for each in newcomers}) < len(newcomers):
        raise BadInputError("two of these have the same id; add them one at a time")
    book = with_rows(fight.rulebook, action.rows)
    ready = fight._replace(rulebook=book)
    if action.squads and not fight.is_on("house.squad"):
        ready = edited(book, ready, {"options": [*fight.options, "house.squad"]})

    def run(dice: Dice) -> Fight:
        ids, _ = free_ids(fight, newcomers)
        names, groups = piece_names(fight), _groups_for(fight, action.characters)
        known = {each.identity for each in fight.pieces() if not isinstance(each, Structure)}
        after = ready
        for piece in newcomers:
            # A second copy is somebody else.
            identity = "" if piece.identity in known else piece.identity
            new = relinked(piece, ids)._replace(name=names.one(piece.name), identity=identity)
            if isinstance(new, Character):
                new = new._replace(group=groups[new.group])
            elif isinstance(new, Squad):
                new = formed_up(after, new)
            after = after.put(new)
            dice.tell("joins", new.id)
        return after

    return Plan(run)


def plan_remove(fight: Fight, action: Remove) -> Plan:
    gone = {
        each if each in fight.hazards else fight.piece(each, "targets").id
        for each in action.targets
    }

    def run(dice: Dice) -> Fight:
        for ident in action.targets:
            dice.tell("cleared" if ident in fight.hazards else "removed", ident)
        stranded = [
            each._replace(body=each.body._replace(aboard=""), at=position(fight, each))
            for each in fight.characters.values()
            if each.body.aboard in gone
        ]
        driverless = [
            each._replace(driver="", abandoned=True)
            for each in fight.vehicles.values()
            if each.driver in gone
        ]
        after = fight.put(*stranded, *driverless)
        for who in stranded:
            after = stepping_off(after, fight.characters[who.id].aboard, who)
        after = after._replace(
            characters={k: v for k, v in after.characters.items() if k not in gone},
            vehicles={k: v for k, v in after.vehicles.items() if k not in gone},
            structures={k: v for k, v in after.structures.items() if k not in gone},
            squads={k: v for k, v in after.squads.items() if k not in gone},
            hazards={k: v for k, v in after.hazards.items() if k not in gone},
        )
        left = {each.id: each.id for each in after.pieces()}
        members = (each for each in after.pieces() if not isinstance(each, Structure))
        after = after.put(*(_reordered(each, left) for each in members))
        return without_trails(pruned(after), gone)

    return Plan(run)
