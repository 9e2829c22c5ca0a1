"""How far an edit may go and still play. A column that is not named here gets limits by example."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from sfcore.errors import BadInputError
from sfcore.rulebook import rows, variant_rows
from sfcore.rulebook.book import Rulebook, standard_rulebook
from sfcore.rulebook.squad_rows import SquadType
from sfcore.rulebook.table import Row, Span, Table

MOST_DICE = 50
MOST_BONUS = 1000
LONGEST_LIST = 12
_SPEED, _DICE, _SCORE, _POINTS = (0, 3000), (0, MOST_DICE), (1, 200), (0, 9999)
_COLOURS = ("cobalt", "blue", "green", "yellow")

# By `table.row`, then `table.column`, then column.
_LIMITS = {
    **dict.fromkeys(("top_speed", "turn_speed", "acceleration", "deceleration"), _SPEED),
    **dict.fromkeys(("open_speed", "low_speed", "robots.speed", "paces.value"), _SPEED),
    **dict.fromkeys(("dice", "band_dice", "burst_dice", "stun_dice", "backblast"), _DICE),
    **dict.fromkeys(("rs", "attack", "opponents.scores", "figures.usual-score"), _SCORE),
    **dict.fromkeys(("ammo", "seu", "points", "low", "high"), _POINTS),
    **dict.fromkeys(("share", "chance", "reach"), (0, 100)),
    **dict.fromkeys(("level", "medical"), (0, 8)),
    **dict.fromkeys(("ranges", "minimum"), (0, 100_000)),
    **dict.fromkeys(("walk", "run", "kph"), (1, 1000)),
    **{f"columns.{each}": (0, 100) for each in _COLOURS},
    **{f"burst_spread.{each}": (1, 10) for each in _COLOURS},
    **dict.fromkeys(("over", "rounds", "percent", "of_chance"), (1, 100)),
    **dict.fromkeys(("dex", "strength"), _SCORE),
    "subskills.base": (0, 200),
    "obstacles.height": (1, 1000),
    "doses": (0, 10),
    "attacks.chance": (0, 200),
    "attacks.poison": (0, 999),
    "uses": (0, 999),
    "renews": (0, 999),
    "creatures.number": (1, 1000),
    "bodies": (1, 8),
    "carriers": (0, 8),
    "im": (0, 20),
    "morale": (1, 100),
    "squads.seu": (0, 20),
    "squad_heavies.value": (0, 8),
    "armor.points": (1, 9999),
    "figures.blast-locations": (1, 10),
    "figures.always-white": (1, 101),
    "figures.fall-cushion": (0, 100),
    "sta": (1, 9999),
    "sides": (2, 100),
    "dial": (1, 40),
    "rate": (1, 10),
    "seats": (1, 100),
    "levels": (1, 6),
    "spares": (0, 900),
    "fuel": (0, 999),
    "battery": (0, 4),
    "cost": (0, 100_000_000),
    "vehicles.turns": (0, 24),
    "vehicles.length": (0, 200),
    "grenades.turns": (0, 3000),
    "durations.turns": (1, 600),
    "directions.value": (0, 359),
    "races.scores": (-25, 50),
    "ability_scores.value": (26, 100),
    "parabatteries.seu": (1, 100_000),
    "figures.top-level": (1, 8),
    "figures.skill-bonus": (0, 20),
    "figures.robot-attack": (0, 80),
    "figures.robot-initiative": (0, 14),
    "figures.always-misses": (1, 101),
    "figures.battery-dice": (1, 10),
    "figures.speed-per-die": (5, 200),
    "figures.height-per-die": (10, 100),
    "figures.burst-extra-dice": (0, 10),
    "figures.charge-grams": (10, 500),
    "figures.sathar-lead": (0, 25),
    "figures.rage-score": (0, 100),
}
# Any other figure that is above 0 must stay so, as it may be a divisor.
_MAY_BE_ZERO = frozenset({
    "always-hits", "knocks-out", "heavy-levels", "stray-shot", "holstered", "glare", "human-bonus",
    "spare-clips", "restart-loss", "safe-jump", "hospital-bonus", "hospital-day", "field-removal",
    "charge-extra", "turn-spacing", "head-on-arc", "recharge", "always-cobalt",
})  # fmt: skip
_ARCS = ("turret", "forward", "rear", "left", "right")
# The tables whose rows a column names.
_REFERS = {
    "race": ("races",),
    "suit": ("defenses",),
    "screen": ("defenses",),
    "power": ("power",),
    "gear": ("gear",),
    "pace": ("paces",),
    "squads.weapon": ("weapons",),
    "squads.heavy": ("weapons",),
    "attacks": ("attacks",),
    "armed_vehicles.type": ("vehicles",),
    **dict.fromkeys(_ARCS, ("weapons",)),
    "robots.body": ("robot_bodies",),
    "weapons": ("weapons", "grenades", "melee_weapons"),
}
_WORDS = {
    "creatures.size": ("tiny", "small", "medium", "large", "giant"),
    "vehicles.terrain": ("hover", "wheeled", "tracked", "explorer", "flying", "walking"),
}
# The rules count on these as they are.
_FIXED = frozenset({
    "conditions.on", "durations.condition", "options.needs", "criticals.effect", "part", "counted",
    "burst_recoil.recoil", "burst_spread.pulse", "transport.supersonic",
    "obstacles.outline", "obstacles.opening",
})  # fmt: skip
LABELS = {
    "armor.low": "Low impact",
    "armor.high": "High impact",
    "hand_str": "STR to fire by hand",
    "max_per_seu": "Maximum for each SEU",
    "ema": "EMA",
    "lap": "LAP",
    "seu": "SEU",
    "sta": "STA",
    "rs": "RS",
    "dex": "DEX",
    "im": "IM",
    "attacks.rate": "Times a turn",
    "creatures.number": "Number met",
    "immune": "Immune to",
    "half": "Half damage from",
    "harm": "Kind of harm",
    "hold": "Holds",
    "kph": "Km an hour",
    "use": "Used a shot",
    "cost": "Cost in Cr",
    "mass": "Mass in kg",
    "low": "From",
    "high": "To",
    "unit": "Ammo unit",
    "pack": "Runs from a pack",
    "gunfire": "Harms vehicles",
    "structure": "Structural damage",
    "band_dice": "Dice by band",
    "seu_per_hit": "SEU a hit",
    "seu_per_minute": "SEU a minute",
    "points_per_seu": "Points for 1 SEU",
}


def is_fixed(table: str, column: str) -> bool:
    is_figure = standard_rulebook().table(table).kind is rows.Figure
    return bool({f"{table}.{column}", column} & _FIXED) or (is_figure and column == "unit")


@cache
def of(table: str, row: str, column: str) -> tuple[int, int]:
    """The lowest and highest number that the cell may hold."""
    for key in (f"{table}.{row}" if table == "figures" else "", f"{table}.{column}", column):
        if key in _LIMITS:
            return _LIMITS[key]
    standard = standard_rulebook().table(table)
    examples = list(_numbers([standard[row]] if table == "figures" else standard.values(), column))
    most = max(100, 10 * max(map(abs, examples), default=0))
    if min(examples, default=0) < 0:
        return -most, most
    return int(table == "figures" and min(examples) > 0 and row not in _MAY_BE_ZERO), most


def _numbers(some: Iterable[Row], column: str) -> Iterator[int]:
    for row in some:
        cell = getattr(row, column)
        yield from cell if isinstance(cell, tuple) else (cell,)


def referred(book: Rulebook, table: str, column: str) -> dict[str, str]:
    """What the column may name, by id. This reads the bare data, which may not be checked yet."""
    if words := _WORDS.get(f"{table}.{column}"):
        return {word: word.capitalize() for word in words}
    return {
        key: str(cells.get("name", key))
        for name in _REFERS.get(f"{table}.{column}") or _REFERS.get(column, ())
        for key, cells in book.data[name]["rows"].items()
        if cells.get("slot", column) == column and key not in {"unarmed", "grenade"}
        if not (column in _ARCS and cells.get("skill") == "thrown")
    }


def _weapon_faults(row: rows.Weapon) -> Iterator[str]:
    tops = [top for top in row.ranges if top]
    if not rows.bands_rise(row.ranges):
        yield "its ranges must rise from band to band, with 0 only before or after them"
    elif row.minimum > tops[0]:
        yield "its minimum must be within its first range band"
    if row.dial and (len(row.dial) != 2 or row.dial[0] > row.dial[1]):
        yield "its dial must be two numbers, the lowest setting and then the highest"
    if not (row.dice or row.band_dice or row.burst_dice or row.stun or row.grenades):
        yield "it needs damage dice, a burst, a stun or grenades"
    if row.dial and row.dice * row.dial[-1] > 4 * MOST_DICE:
        yield f"its highest setting must roll at most {4 * MOST_DICE} dice"
    if row.id == "grenade" and not row.grenades:
        yield "it must throw grenades"


def _creature_faults(row: Row) -> Iterator[str]:
    ranges = row.ranges if isinstance(row, rows.AttackType) else ()
    if any(ranges) and (len(ranges) > len(rows.BANDS) or not rows.bands_rise(ranges)):
        yield "its ranges must be up to five numbers that rise from band to band"
    number = row.number if isinstance(row, rows.Creature) else ()
    if number and (len(number) != 2 or number[0] > number[1]):
        yield "its number met must be two numbers, the fewest and then the most"


def row_faults(row: Row) -> Iterator[str]:
    """What is wrong between the cells of one row."""
    if isinstance(row, rows.Weapon):
        yield from _weapon_faults(row)
    yield from _creature_faults(row)
    if isinstance(row, Span) and row.low > row.high:
        yield f"it cannot run from {row.low} down to {row.high}"
    if type(row) is variant_rows.ByColour and list(row.cells) != sorted(row.cells):
        said = ", ".join(map(str, row.cells))
        yield f"its colours overlap ({said}); for a colour that it lacks, repeat the cell before"
    if isinstance(row, rows.Robot) and row.levels[0] > row.levels[1]:
        yield "its lowest level must come first"
    if isinstance(row, SquadType) and row.carriers > (row.bodies if row.heavy else 0):
        yield "each of its carriers needs a body and a heavy weapon"
    if isinstance(row, rows.Grenade) and bool(row.dice) != (row.condition in {"", "alight"}):
        yield "it needs either damage dice, which may set alight, or another condition and no dice"
    if isinstance(row, rows.VehicleType) and row.cruise_kph > row.top_kph:
        yield "its cruise kph must not be above its top kph"


def _spans(table: Table[Row]) -> list[Span]:
    return sorted((row for row in table.values() if isinstance(row, Span)), key=lambda r: r.low)


def check_spans(table: Table[Row]) -> None:
    """Each total must be read by exactly one row."""
    spans, usual = _spans(table), _spans(standard_rulebook().table(table.id))
    for one, other in pairwise(spans):
        both = f"“{one.name}” ({one.low}-{one.high}) and “{other.name}” ({other.low}-{other.high})"
        if other.low <= one.high:
            raise BadInputError(f"{both} overlap", table.id)
        if other.low > one.high + 1:
            raise BadInputError(f"there is a gap between {both}", table.id)
    if spans and (spans[0].low > usual[0].low or spans[-1].high < usual[-1].high):
        ends = f"from “{spans[0].name}” to “{spans[-1].name}”"
        cause = f"there is a gap at one end; {ends} must cover {usual[0].low}-{usual[-1].high}"
        raise BadInputError(cause, table.id)


def check_figures(book: Rulebook) -> None:
    """Figures that must not pass one another."""
    for pair in (
        ("knocks-out", "always-misses"),
        ("always-hits", "always-misses"),
        ("always-cobalt", "always-white"),
        ("skid-turn-slowest", "skid-turn-fastest"),
    ):
        lower, higher = (book.figures[each] for each in pair)
        if lower.value >= higher.value:
            raise BadInputError(f"“{lower.name}” must be less than “{higher.name}”", "figures")


def check_squads(book: Rulebook) -> None:
    """An edit to either a squad or its weapons could leave it unable to fire them."""
    for row in book.squads.values():
        main, heavy = book.weapons.get(row.weapon), book.weapons.get(row.heavy)
        if main and not (main.dice or main.band_dice or main.burst_dice):
            raise BadInputError(f"“{row.name}” needs “{main.name}” to do damage", "squads")
        if heavy and (heavy.grenades or not heavy.heavy):
            raise BadInputError(f"“{row.name}” needs “{heavy.name}” to be a heavy gun", "squads")
