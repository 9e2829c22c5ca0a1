"""Whom a cue can be set for, and which cues are due."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.model.cues import Cue
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.rules.referee.cues import Subject, arriving, due_cues, live_cues, subjects, whom
from sfcore.rules.referee.waiting import held_back

__all__ = [
    "Band",
    "band_of",
    "bands",
    "due_cues",
    "held_back",
    "live_cues",
    "reinforcements",
    "whom",
]


class Band(NamedTuple):
    """A side, a group, a vehicle with its crew, or someone alone. Only a side has no `targets`."""

    name: str
    kind: str
    side: str
    targets: tuple[str, ...]
    members: list[Subject]


def reinforcements(fight: Fight) -> dict[str, list[Subject]]:
    """Those who wait, each under the first cue that would bring them in."""
    lots: dict[str, list[Subject]] = {}
    seen: set[str] = set()
    for key, cue in fight.cues.items():
        coming = arriving(fight, cue) if cue.does == "arrive" else ()
        if fresh := [each for each in coming if each.id not in seen]:
            lots[key] = fresh
            seen.update(each.id for each in fresh)
    return lots


def band_of(fight: Fight, cue: Cue) -> Band:
    whole = fight.with_waiting()
    side = cue.side or whole.side_of(cue.targets[0])
    return Band(whom(fight, cue), "", side, cue.targets, subjects(whole, cue))


def bands(fight: Fight) -> dict[str, Band]:
    """Side by side, with the players' last. Those who wait are among them."""
    whole, own = fight.with_waiting(), players_side(fight)
    sides = sorted(whole.sides, key=lambda side: side == own)
    return {key: band for side in sides for key, band in _bands_of(whole, side)}


def _bands_of(whole: Fight, side: str) -> Iterator[tuple[str, Band]]:
    lots: dict[str, tuple[str, list[str]]] = {}
    pieces: list[Subject] = [*whole.characters.values(), *whole.vehicles.values()]
    for piece in (*pieces, *whole.squads.values()):
        if whole.side_of(piece.id) != side or piece.id == ENTRANCE:
            continue
        if piece.group:
            lots.setdefault(f"group:{piece.group}", (piece.group, []))[1].append(piece.id)
        elif not piece.aboard:
            lots[piece.id] = piece.name, [piece.id]
    for key, (name, ids) in lots.items():
        members = subjects(whole, Cue("", tuple(ids)))
        kind = "with crew" if key in whole.vehicles and members[1:] else ""
        yield key, Band(name, f"all {len(ids)}" if ids[1:] else kind, side, tuple(ids), members)
    if side and len(lots) > 1:
        yield (
            f"side:{side}",
            Band(side, "whole side", side, (), subjects(whole, Cue("", side=side))),
        )
