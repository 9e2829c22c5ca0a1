"""A stat card: all of a piece, or of a group, at a glance."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.sheet_fields import VEHICLE
from sfcore.model.sheets import read, repaired
from sfcore.model.squad import SQUAD, Squad, square_key
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices.chances import weapon_chances
from sfcore.play.choices.groups import living
from sfcore.rules.people.fittings import mounts_of
from sfcore.wording.armaments import mount_load
from sfcore.wording.card_parts import (
    VARIES,
    Block,
    Cell,
    entry_fields,
    figure,
    merged,
    note_block,
    shared,
)
from sfcore.wording.character_card import character_blocks, damage_of, described
from sfcore.wording.status import (
    Badge,
    character_badges,
    medical_record,
    squad_badges,
    vehicle_badges,
)

_DRIVING = {
    "top_speed": "Top",
    "turn_speed": "Turn at",
    "turns": "Turns",
    "acceleration": "Accel",
    "deceleration": "Decel",
    "fuel": "Fuel",
}
_SQUAD_FIGURES = {"sta": "STA", "dex": "DEX", "strength": "STR", "level": "Skill", "im": "IM"}


class StatCard(NamedTuple):
    """`about` is what it is and whose side it is on, in a few words."""

    name: str
    about: str
    badges: tuple[Badge, ...]
    blocks: tuple[Block, ...]


def stat_card(fight: Fight, pieces: Sequence[Piece]) -> StatCard:
    """Of one piece, or of several characters as one. They need not be in the fight."""
    first = pieces[0]
    if len(pieces) == 1:
        return _card(fight, first)
    cards: list[tuple[Character, StatCard]] = []
    for who in living(pieces) or pieces:
        if isinstance(who, Character):
            # Most of a group are alike, and their chances need working out only once.
            like = who._replace(
                id="", identity="", name="", at=None, heading=0, acted_on=None, hit_on=None
            )
            known = next((card for each, card in cards if each == like), None)
            cards.append((like, known or _card(fight, who)))
    about = shared(card.about for _, card in cards)
    return StatCard(
        first.group or first.name,
        _joined(f"{len(cards)} of them", "" if about == VARIES else about),
        (),
        merged([card.blocks for _, card in cards]),
    )


def _joined(*parts: str) -> str:
    return " \N{MIDDLE DOT} ".join(filter(None, parts))


def _card(fight: Fight, piece: Piece) -> StatCard:
    if isinstance(piece, Character):
        player = piece.player and f"played by {piece.player}"
        about = _joined(described(fight, piece), piece.side, player)
        badges = [*character_badges(fight, piece), *medical_record(fight, piece)]
        blocks = character_blocks(fight, piece)
    elif isinstance(piece, Vehicle):
        about = _joined(fight.type_of(piece).name, piece.side or fight.side_of(piece.driver))
        badges, blocks = vehicle_badges(fight, piece), _vehicle(fight, piece)
    elif isinstance(piece, Squad):
        about = _joined("Squad", piece.side)
        badges, blocks = squad_badges(piece), _squad(fight, piece)
    else:
        points = Cell("points", "Points", str(piece.points), f"of {piece.full}")
        about, badges = "Structure", []
        blocks = Block("points", "Points", "figures", (points,)), note_block(piece.note)
    return StatCard(piece.name, about, tuple(badges), blocks)


def _vehicle(fight: Fight, vehicle: Vehicle) -> tuple[Block, ...]:
    kind, craft = fight.type_of(vehicle), vehicle.craft
    new = repaired(fight.rulebook, vehicle.type)
    driving = [figure("speed", "Speed", craft.speed, "m a turn")]
    if kind.kind != "ground":
        driving.append(figure("altitude", "Height", craft.altitude, "m"))
    for name, label in _DRIVING.items():
        now, full = getattr(craft, name), getattr(new, name)
        if now or full:
            driving.append(figure(name, label, now, "" if now == full else f"of {full}"))
    state = [figure(name, VEHICLE[name].label, "") for name in ("open", "crashed")]
    state = [each for each in state if read(vehicle, each.id)] or [figure("open", "Closed", "")]
    if kind.kind == "ground":
        state.append(figure("steering", "Steering", craft.steering.replace("-", " ")))
    crew = [
        Cell(f"aboard.{each.id}", each.name, detail="drives" if each.id == vehicle.driver else "")
        for each in fight.occupants(vehicle)
    ]
    if not vehicle.driver:
        crew.append(Cell("driver", "Driver", "unlisted" if vehicle.has_unlisted_crew else "none"))
    crew.append(Cell("seats", "Seats", str(kind.seats)))
    return (
        Block("driving", "Figures", "figures", tuple(driving)),
        Block("state", "State", "items", tuple(state)),
        Block("mounts", "Mounts", "items", tuple(_mounts(fight, vehicle))),
        Block("crew", "Aboard", "items", tuple(crew)),
        note_block(vehicle.note),
    )


def _mounts(fight: Fight, vehicle: Vehicle) -> Iterator[Cell]:
    for fitted, mount in zip(mounts_of(fight.rulebook, vehicle), vehicle.mounts, strict=True):
        gunner = fight.characters.get(mount.gunner)
        fields, manned = entry_fields("mounts", fitted.place), gunner.name if gunner else "unmanned"
        yield Cell(fitted.id, fitted.name, mount_load(fitted), manned, fields)


def _squad(fight: Fight, squad: Squad) -> tuple[Block, ...]:
    bodies = str(squad.bodies), f"of {squad.started}", ("bodies", "started", "wounds")
    scores = [Cell("bodies", "Bodies", *bodies)]
    scores += [figure(name, label, read(squad, name)) for name, label in _SQUAD_FIGURES.items()]
    scores.append(figure("morale", "Morale", squad.morale))
    weapons = []
    for way in weapon_chances(fight, squad):
        cell = Cell(way.id, way.name, damage_of(way), chances=way.chances)
        if way.id == squad.heavy:
            cell = cell._replace(detail=f"{squad.carriers} carried", fields=("heavy", "carriers"))
        weapons.append(cell)
    state = [Cell("square", "Square", square_key(squad.square), fields=("x", "y"))]
    extras = (name for name in ("protection", "wounds", "rw", "m") if read(squad, name))
    state += [figure(name, SQUAD[name].label, read(squad, name)) for name in extras]
    return (
        Block("unit", "Figures", "figures", tuple(scores)),
        Block("weapons", "Weapons", "weapons", tuple(weapons)),
        Block("state", "State", "items", tuple(state)),
        note_block(squad.note),
    )
