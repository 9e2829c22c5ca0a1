"""The columns of each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from sfcore.dice import Pool
from sfcore.rulebook.condition_kinds import ConditionKind
from sfcore.rulebook.harms import Harm
from sfcore.rulebook.table import Row, Span

BANDS = ("point-blank", "short", "medium", "long", "extreme")
NO_DAMAGE = Pool(0)

# What can stop an attack. A defense lists the kinds it works against.
DamageKind = Literal["albedo", "inertia", "gauss", "sonic", "rafflur", "maser", "bolt", "none"]
Skill = Literal["beam", "projectile", "gyrojet", "thrown"]
Family = Literal[
    "", "bullet", "gyrojet", "needler", "ema", "lap",
    "laser", "ke", "pulse", "rafflur", "maser", "bolt", "sonic",
]  # fmt: skip
Recoil = Literal["", "chemical", "gyrojet", "launcher", "accelerator"]
BodyPlan = Literal["biped", "tailed", "vrusk", "osakar", "worm", "quadruped", "amorphous"]


def bands_rise(ranges: Sequence[int]) -> bool:
    """Whether there are range bands, each longer than the last, with 0 only before or after."""
    places = [place for place, top in enumerate(ranges) if top]
    tops = ranges[places[0] : places[-1] + 1] if places else ()
    return bool(tops) and all(near < far for near, far in pairwise(tops))


@dataclass(eq=False, repr=False, kw_only=True)
class Figure(Row):
    value: int
    unit: str = ""


@dataclass(eq=False, repr=False, kw_only=True)
class SetRoll(Row):
    dice: Pool


@dataclass(eq=False, repr=False, kw_only=True)
class NumberSpan(Span):
    """A span of totals that gives a number."""

    value: int


@dataclass(eq=False, repr=False, kw_only=True)
class Arm(Row):
    """What every weapon has. `ammo` is a full load, in `unit`s, and one use spends `use`."""

    defense: DamageKind = "inertia"
    ammo: int = 0
    unit: str = "SEU"
    use: int = 0
    stun: bool = False
    pack: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Weapon(Arm):
    """`ranges` are the tops of the five bands, 0 where it has none. A dial sets dice per SEU."""

    skill: Skill
    ranges: tuple[int, int, int, int, int]
    minimum: int = 0
    dice: int = 0
    sides: int = 10
    band_dice: tuple[int, ...] = ()
    dial: tuple[int, ...] = ()
    burst_dice: int = 0
    burst_use: int = 0
    stun_dice: int = 0
    rate: int = 1
    slow: bool = False
    spares: int = 0
    pistol: bool = False
    heavy: bool = False
    needles: bool = False
    gunfire: bool = True
    grenades: bool = False
    bounces: bool = False
    backblast: int = 0
    structure: int = 0
    structure_per_die: int = 0
    to_hit: int = 0
    # Zebulon's maximum damage, where it is not the most that the dice can roll.
    max_per_seu: int = 0
    # Whether it is usually on a mount, and the STR that it takes to fire it by hand.
    mounted: bool = False
    hand_str: int = 0
    family: Family = ""
    size: Literal["pistol", "large-pistol", "rifle", "heavy"] = "rifle"
    recoil: Recoil = ""

    @property
    def bands(self) -> dict[str, int]:
        """The last meter of each band that it has, the nearest first."""
        return {band: top for band, top in zip(BANDS, self.ranges, strict=True) if top}


@dataclass(eq=False, repr=False, kw_only=True)
class MeleeWeapon(Arm):
    damage: Pool
    to_hit: int = 0
    punch: bool = False
    blunt: bool = False
    shock: bool = False
    two_handed: bool = False


@dataclass(eq=False, repr=False, kw_only=True)
class Grenade(Row):
    """A passed `save` halves the damage, or else wards off the `condition`."""

    dice: int = 0
    defense: DamageKind = "none"
    save: Literal["sta", "rs", "none"] = "none"
    condition: str = ""
    turns: int = 0
    amount: int = 0
    gas: bool = False
    burns: bool = False
    charge: bool = False
    structure: int = 0
    structure_placed: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Defense(Row):
    """Stops `share` percent of the kinds in `stops`, within its `points` of wear or its power."""

    slot: Literal["suit", "screen"]
    stops: tuple[DamageKind, ...] = ()
    share: int = 100
    points: int = 0
    seu_per_hit: int = 0
    points_per_seu: int = 0
    seu_per_minute: int = 0
    # A suit with a limit for each turn is worn out only by bullets and rockets.
    per_turn: int = 0
    # The percent that it adds to electrical damage.
    gauss_extra: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class PowerSource(Row):
    seu: int
    weapons: int = 0
    cost: int = 0
    mass: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Race(Row):
    """`scores` adjusts the four pairs; walking and running are in meters a turn."""

    scores: tuple[int, int, int, int] = (0, 0, 0, 0)
    walk: int
    run: int
    kph: int
    slithers: bool = False
    traits: tuple[str, ...] = ()
    body_plan: BodyPlan = "biped"


@dataclass(eq=False, repr=False, kw_only=True)
class VehicleType(Row):
    """Speeds are meters a turn. `turns` is a flier's 45-degree turns in one game turn."""

    kind: Literal["ground", "flier", "glider"]
    top_speed: int
    turn_speed: int = 0
    acceleration: int = 0
    deceleration: int = 0
    turns: int = 0
    seats: int
    terrain: str
    cycle: bool = False
    pivots: bool = False
    skid_turns: bool = False
    damage_bonus: int = 0
    injury_per_die: int = 0
    open_speed: int = 0
    low_speed: int = 0
    fuel: int = 0
    battery: int = 0
    top_kph: int = 0
    cruise_kph: int = 0
    cargo_kg: int = 0
    cost: int = 0
    shape: Literal[
        "", "cycle", "car", "transport", "skimmer", "explorer", "copter", "aircar", "glider"
    ] = ""
    length: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Result(Span):
    """A row of a damage or control table: what happens, and by how much."""

    effect: str
    amount: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Terrain(Row):
    """Percent of top speed for each way of moving; 0 is impassable."""

    walking: int
    slithering: int
    flying: int
    hover: int
    wheeled: int
    tracked: int
    explorer: int


@dataclass(eq=False, repr=False, kw_only=True)
class ConditionType(Row):
    id: ConditionKind
    on: Literal["character", "vehicle"] = "character"
    turns: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Duration(Row):
    """Rolled, then multiplied by `turns`, for how long the `condition` lasts."""

    condition: ConditionKind
    dice: Pool
    turns: int = 1


@dataclass(eq=False, repr=False, kw_only=True)
class RobotBody(Row):
    sta: int
    damage: Pool


@dataclass(eq=False, repr=False, kw_only=True)
class AttackType(Row):
    """One attack of a creature or a robot. `poison` is damage a turn, then turns.

    Its `uses` come back `renews` hours after the last.
    """

    chance: int = 0
    damage: Pool = NO_DAMAGE
    reach: int = 0
    ranges: tuple[int, ...] = ()
    poison: tuple[int, int] = (0, 0)
    hold: bool = False
    rate: int = 1
    uses: int = 0
    renews: int = 0
    harm: Literal["", Harm] = ""


@dataclass(eq=False, repr=False, kw_only=True)
class ArmedVehicle(Row):
    """A vehicle `type`, and the weapons that it mounts in each arc."""

    type: str
    turret: tuple[str, ...] = ()
    forward: tuple[str, ...] = ()
    rear: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    spares: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Robot(Row):
    body: str
    levels: tuple[int, int]
    speed: int
    weapons: tuple[str, ...] = ()
    attacks: tuple[str, ...] = ()
    immune: tuple[Harm, ...] = ()
    half: tuple[Harm, ...] = ()


@dataclass(eq=False, repr=False, kw_only=True)
class Creature(Row):
    """`number` is the fewest and the most that are met together, if that is known."""

    size: str
    pace: str
    rs: int
    sta: int
    attack: int
    damage: Pool = NO_DAMAGE
    reach: int = 0
    poison: tuple[int, int] = (0, 0)
    body_plan: BodyPlan = "quadruped"
    suit: str = ""
    gear: tuple[str, ...] = ()
    attacks: tuple[str, ...] = ()
    immune: tuple[Harm, ...] = ()
    half: tuple[Harm, ...] = ()
    number: tuple[int, ...] = ()


@dataclass(eq=False, repr=False, kw_only=True)
class Opponent(Row):
    """`scores` are the four pairs, and `level` applies to the skill of every weapon carried."""

    race: str = "human"
    scores: tuple[int, int, int, int]
    level: int
    medical: int = 0
    weapons: tuple[str, ...]
    suit: str = ""
    screen: str = ""
    power: str = ""
    gear: tuple[str, ...] = ()


@dataclass(eq=False, repr=False, kw_only=True)
class Treatment(Row):
    """Works on d100 up to `chance` plus the medic's levels (always, if 0), healing `heals`."""

    medic: bool = True
    chance: int = 0
    heals: int = 0
    window: int = 0
    doses: int = 0


@dataclass(eq=False, repr=False, kw_only=True)
class Transport(Row):
    """`speeds`, `hours` and `fare` are empty where the rules give none."""

    speeds: tuple[int, ...] = ()
    hours: tuple[int, ...] = ()
    fare: tuple[int, ...] = ()
    further_km: int = 0
    daily: bool = False
    supersonic: bool = False
