"""The rulebook: every table, with a referee's edits laid over it."""

import json
import tomllib
from collections.abc import Mapping
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from typing import Any, Generic, TypeVar

from sfcore.dice import Pool
from sfcore.rulebook import rows, variant_rows
from sfcore.rulebook.obstacle_rows import ObstacleKind
from sfcore.rulebook.skill_rows import Subskill
from sfcore.rulebook.squad_rows import SquadType
from sfcore.rulebook.table import Row, Table

R = TypeVar("R", bound=Row)
# These came after the first release, so a referee's own creature may have the same id.
# One that is given whole stands as it is, and takes nothing from ours.
_LATER_CREATURES = frozenset(
    {"quickdeath", "air-whale", "volturnian-baboon", "volturnian-cave-bear"}
)
_WHOLE_CREATURE = frozenset({"name", "size", "pace", "rs", "sta", "attack", "damage"})


class _Shelf(Generic[R]):
    """A table that is built when first read."""

    def __init__(self, kind: type[R]) -> None:
        self.kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, book: "Rulebook", owner: type) -> Table[R]:
        table = vars(book)[self.name] = Table(self.name, self.kind, book.data[self.name])
        return table


class Rulebook:
    """Two rulebooks are equal when all their figures are."""

    modifiers = _Shelf(rows.Figure)
    figures = _Shelf(rows.Figure)
    rolls = _Shelf(rows.SetRoll)
    weapons = _Shelf(rows.Weapon)
    melee_weapons = _Shelf(rows.MeleeWeapon)
    grenades = _Shelf(rows.Grenade)
    bounce = _Shelf(rows.Figure)
    directions = _Shelf(rows.NumberSpan)
    defenses = _Shelf(rows.Defense)
    gear = _Shelf(Row)
    power = _Shelf(rows.PowerSource)
    parabatteries = _Shelf(rows.PowerSource)
    races = _Shelf(rows.Race)
    ability_scores = _Shelf(rows.NumberSpan)
    punch = _Shelf(rows.NumberSpan)
    conditions = _Shelf(rows.ConditionType)
    durations = _Shelf(rows.Duration)
    treatments = _Shelf(rows.Treatment)
    subskills = _Shelf(Subskill)
    fractures = _Shelf(rows.Result)
    glides = _Shelf(rows.Figure)
    structures = _Shelf(rows.SetRoll)
    robot_bodies = _Shelf(rows.RobotBody)
    robots = _Shelf(rows.Robot)
    creatures = _Shelf(rows.Creature)
    attacks = _Shelf(rows.AttackType)
    paces = _Shelf(rows.Figure)
    opponents = _Shelf(rows.Opponent)
    vehicles = _Shelf(rows.VehicleType)
    armed_vehicles = _Shelf(rows.ArmedVehicle)
    vehicle_damage = _Shelf(rows.Result)
    flier_damage = _Shelf(rows.Result)
    control = _Shelf(rows.Result)
    roll_ending = _Shelf(rows.Result)
    terrain = _Shelf(rows.Terrain)
    transport = _Shelf(rows.Transport)
    squads = _Shelf(SquadType)
    squad_heavies = _Shelf(rows.NumberSpan)
    options = _Shelf(variant_rows.OptionalRule)
    columns = _Shelf(variant_rows.ByColour)
    colours = _Shelf(variant_rows.Colour)
    dex_shifts = _Shelf(rows.NumberSpan)
    shifts = _Shelf(rows.Figure)
    hard_cover = _Shelf(rows.NumberSpan)
    soft_cover = _Shelf(rows.Figure)
    range_shifts = _Shelf(rows.Figure)
    breaches = _Shelf(variant_rows.Breach)
    ordnance = _Shelf(variant_rows.Ordnance)
    armor = _Shelf(variant_rows.Armor)
    armor_types = _Shelf(variant_rows.ArmorType)
    recoil = _Shelf(variant_rows.RecoilRating)
    burst_recoil = _Shelf(variant_rows.BurstRecoil)
    burst_spread = _Shelf(variant_rows.BurstSpread)
    body_biped = _Shelf(variant_rows.Location)
    body_tailed = _Shelf(variant_rows.Location)
    body_vrusk = _Shelf(variant_rows.Location)
    body_osakar = _Shelf(variant_rows.Location)
    body_worm = _Shelf(variant_rows.Location)
    body_quadruped = _Shelf(variant_rows.Location)
    body_amorphous = _Shelf(variant_rows.Location)
    criticals = _Shelf(variant_rows.Critical)
    obstacles = _Shelf(ObstacleKind)

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.data = data

    def figure(self, name: str) -> int:
        return self.figures[name].value

    def pool(self, name: str) -> Pool:
        return self.rolls[name].dice

    def damage_table(self, kind: rows.VehicleType) -> Table[rows.Result]:
        return self.vehicle_damage if kind.kind == "ground" else self.flier_damage

    def table(self, name: str) -> Table[Row]:
        table: Table[Row] = getattr(self, name)
        return table

    def edited(self, edits: Mapping[str, Any]) -> "Rulebook":
        """This rulebook with the edits, which have the shape of `data`, laid over it."""
        if not edits:
            return self
        book = Rulebook(_overlay(self.data, edits))
        # Building a table is slow, so those that are built already and have no edits are shared.
        vars(book).update(
            {k: v for k, v in vars(self).items() if k in self.data and k not in edits}
        )
        return book

    def with_rows_of(self, other: "Rulebook") -> "Rulebook":
        """This rulebook, with any rows of the other that it lacks, such as a home-made weapon."""
        lacking = {
            name: {"rows": rows}
            for name, table in other.data.items()
            if (
                rows := {k: v for k, v in table["rows"].items() if k not in self.data[name]["rows"]}
            )
        }
        return self.edited(lacking)

    @cached_property
    def thrown(self) -> frozenset[str]:
        """The weapons that are their own ammunition."""
        return frozenset(self.grenades) | {k for k, w in self.weapons.items() if w.unit == "left"}

    @cached_property
    def digest(self) -> str:
        return sha256(json.dumps(self.data, sort_keys=True).encode()).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rulebook) and self.digest == other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Rulebook {self.digest}>"


def _overlay(base: Mapping[str, Any], edits: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in edits.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        whole = not nested or (key in _LATER_CREATURES and value.keys() >= _WHOLE_CREATURE)
        merged[key] = value if whole else _overlay(base[key], value)
    return merged


@cache
def standard_rulebook() -> Rulebook:
    """The tables as shipped."""
    data: dict[str, Any] = {}
    for path in sorted((files(__package__) / "data").iterdir(), key=lambda path: path.name):
        # A topic's file may add rows to a table that another file begins.
        data = _overlay(data, tomllib.loads(path.read_text(encoding="utf-8")))
    return Rulebook(data)
