"""Fights in which each side is the mirror image of the other, for the bench and the tests."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from sfcore import Fight, load_scenario

Sheet = Mapping[str, object]
SIDES = "a", "b"
APART = 60


class Kind(NamedTuple):
    """A side has `number` units. Each is these people, in this vehicle if there is one."""

    people: tuple[Sheet, ...]
    vehicle: Sheet | None = None
    number: int = 1


def _armed(weapon: str, skill: str, spare: int = 2) -> Sheet:
    return {"weapons": [weapon], "skills": {skill: 2}, "ammo": {weapon: {"spare": spare}}}


_PISTOL, _RIFLE = _armed("laser-pistol", "beam"), _armed("auto-rifle", "projectile")
_BITE = {"name": "bite", "chance": 60, "damage": "3d10"}
_DART = {"name": "dart", "chance": 50, "damage": "1d10", "ranges": [5, 10, 15, 20, 25]}
_GUN = {"weapon": "machine-gun", "spare": 1}
_CAR = {"type": "ground-car", "speed": 40}
_COPTER = {"type": "jetcopter", "speed": 50, "altitude": 60}
KINDS = {
    "on foot": Kind((_PISTOL, _RIFLE)),
    "melee": Kind(({"weapons": ["sword"], "skills": {"melee": 2}},), number=2),
    "creatures": Kind(({"kind": "creature", "sta": 60, "attacks": [_BITE, _DART]},), number=2),
    "cars": Kind((_PISTOL, _RIFLE), _CAR),
    "open skimmers": Kind((_PISTOL, _RIFLE), {"type": "hover-car", "speed": 100, "open": True}),
    "unarmed cars": Kind(({}, {}), _CAR),
    "cycles": Kind((_PISTOL,), {"type": "hover-cycle", "speed": 60}, number=2),
    "jetcopters": Kind((_PISTOL, _RIFLE), _COPTER),
    "aircars": Kind((_PISTOL, _RIFLE), {"type": "aircar", "speed": 200, "altitude": 100}),
    "gliders": Kind((_RIFLE,), {"type": "glijet", "speed": 50, "altitude": 80}),
    "mounts": Kind((_PISTOL, _RIFLE), {"type": "explorer", "speed": 40, "mounts": [_GUN]}),
    "gunships": Kind((_RIFLE,), _COPTER | {"mounts": [_GUN | {"arc": "forward"}]}),
}
SQUADS = {"rifle squads": "rifle-squad", "packs": "evolved-pack"}


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{json.dumps(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def fight_of(scenario: Sheet) -> Fight:
    return load_scenario("\n".join(f"{k} = {_toml(v)}" for k, v in scenario.items())).fight


def _place(side: str, row: int, rows: int) -> Sheet:
    """Two lines face each other, and one is the other turned half round."""
    way = -1 if side == SIDES[0] else 1
    return {"at": [way * APART // 2, way * (row * 10 - rows * 5 + 7)], "heading": 180 + way * 90}


def mirrored(kind: Kind, *, on_map: bool, order: tuple[str, ...] = SIDES) -> Fight:
    """Every id is its side's name, and then the same as its twin's."""
    people: dict[str, Sheet] = {}
    vehicles: dict[str, Sheet] = {}
    size = len(kind.people)
    for side in order:
        for unit in range(kind.number):
            ride = f"{side}-ride{unit}"
            for seat, sheet in enumerate(kind.people):
                spot = _place(side, unit * size + seat, kind.number * size) if on_map else {}
                where = {"aboard": ride} if kind.vehicle else spot
                people[f"{side}-{unit}-{seat}"] = {**sheet, "side": side, **where}
            if kind.vehicle:
                spot = _place(side, unit, kind.number) if on_map else {}
                vehicles[ride] = {**kind.vehicle, "driver": f"{side}-{unit}-0", **spot}
    return fight_of({"characters": people, "vehicles": vehicles})


def mirrored_squads(kind: str, order: tuple[str, ...] = SIDES) -> Fight:
    ways = dict(zip(SIDES, (-1, 1), strict=True))
    squads = {
        f"{side}-{row}": {"type": kind, "side": side, "square": [ways[side] * 6, ways[side] * row]}
        for side in order
        for row in (1, 3)
    }
    return fight_of({"options": ["house.squad"], "squads": squads})


def line_ups() -> Iterator[tuple[str, Callable[..., Fight]]]:
    """Each by name. It is called with the `order` in which the sides are listed."""
    for name, kind in KINDS.items():
        yield name, partial(mirrored, kind, on_map=False)
        yield f"{name}, on the map", partial(mirrored, kind, on_map=True)
    for name, squad in SQUADS.items():
        yield name, partial(mirrored_squads, squad)
