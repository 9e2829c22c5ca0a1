"""Zebulon's Guide: one d100, read on a shifted column, settles both the hit and its damage."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from sfcore.dice import Band, Dice, Pool, band_at
from sfcore.errors import Objection
from sfcore.event_kinds import EventKind
from sfcore.model.events import Modifier
from sfcore.model.sheets import robot_attack
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rulebook.variant_rows import ByColour
from sfcore.rules.core.scene import COLOURS, Aim, Hit, Strike, ToHit, coloured
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.to_hit import (
    ability_used,
    glare,
    heavy_weapon,
    last_hit,
    printed_chance,
    row_modifier,
    skill_label,
)

# Zebulon has three range bands.
_FOLDED = {"point-blank": "short", "extreme": "long"}
_UNSKILLED_BEST = COLOURS.index("blue")


def in_columns(book: Rulebook, line: Modifier) -> Modifier:
    """A line's own row of the shifts table, or else its points converted."""
    if line.unit or line.column:
        return line
    table, _, name = line.source.partition(".")
    if table == "modifiers" and name in book.shifts:
        return row_modifier(book.shifts, name, "CS")
    step = max(1, book.figure("column-points"))
    columns = (2 * abs(line.value) + step) // (2 * step)
    return line._replace(value=columns if line.value > 0 else -columns, unit="CS")


def _range(book: Rulebook, band: str) -> Modifier:
    return row_modifier(book.shifts, f"range-{_FOLDED.get(band, band)}", "CS")


def _unskilled(aim: Aim) -> bool:
    who = aim.attacker
    trained = who.attack or who.skills.get(aim.skill) or printed_chance(aim)
    return not (trained or aim.arm.id == "unarmed")


def _base(aim: Aim, columns: list[ByColour]) -> tuple[int, list[Modifier]]:
    """The base column's place, and the lines that the attacker and the weapon bring."""
    book, who = aim.fight.rulebook, aim.attacker
    zero = columns.index(book.columns["zero"])

    def of_level(level: int) -> int:
        return min(zero + 1 + level, len(columns) - 1) if level else zero

    if who.printed and (printed := printed_chance(aim)):
        misfits = [abs(_tops(book, column)[-1] - printed.value) for column in columns]
        place, label = misfits.index(min(misfits)), f"{printed.label} {printed.value}"
        return place, [Modifier(label, 0, printed.rule, column=columns[place].name), *glare(aim)]
    if who.attack:
        label, place = f"Robot level {who.level}", of_level(who.level)
        if who.kind != "robot" or not who.level or who.attack != robot_attack(book, who.level):
            fitting = (n for n, column in enumerate(columns) if column.yellow <= who.attack)
            label, place = f"Attack score {who.attack}", max(fitting, default=0)
        return place, [Modifier(label, 0, "zeb.npc-column", column=columns[place].name)]
    level = who.skills.get(aim.skill, 0)
    place, (ability, value) = of_level(level), ability_used(aim)
    label = skill_label(aim.skill, level) if level else "No skill"
    dex = row_modifier(book.dex_shifts, band_at(book.dex_shifts.bands, value).outcome.id, "CS")
    lines = [
        Modifier(label, 0, "zeb.base-column", column=columns[place].name),
        dex._replace(label=f"{ability} {value}"),
        *heavy_weapon(aim),
    ]
    if _unskilled(aim):
        penalty = row_modifier(book.figures, "unskilled", "RS")
        lines.append(penalty._replace(label="Unskilled: /0 and blue at best"))
    return place, lines


def _to_hit(aim: Aim, modifiers: Sequence[Modifier]) -> ToHit:
    book = aim.fight.rulebook
    columns, unskilled = list(book.columns.values()), _unskilled(aim)
    base, own = _base(aim, columns)
    lines = tuple([in_columns(book, line) for line in (*own, *modifiers)])
    shift, result = (sum([e.value for e in lines if e.unit == unit]) for unit in ("CS", "RS"))
    last = columns.index(book.columns["slash-zero"]) if unskilled else len(columns) - 1
    column = columns[max(0, min(base + shift, last))]
    tops = _tops(book, column)
    best = _UNSKILLED_BEST if unskilled else 0
    bands = _bands(book, tops, result, best)
    stand_in = "ruling" in map(column.tag_of, COLOURS)
    return ToHit(last_hit(bands), lines, bands, column.name, tops, stand_in)


def _tops(book: Rulebook, column: ByColour) -> tuple[int, ...]:
    """The highest roll of each colour. The automatic results outrank what a referee typed in."""
    tops = [book.figure("always-cobalt")]
    for cell in column.cells:
        tops.append(max(tops[-1], min(cell, book.figure("always-white") - 1)))
    return tuple(tops[1:])


@lru_cache(maxsize=512)
def _bands(
    book: Rulebook, tops: tuple[int, ...], shift: int, best: int
) -> tuple[Band[Hit | None], ...]:
    """A band is named for the colour on the table, and gives the colour after result shifts.

    A colour that the column lacks still gets a band, so that it can be read off a book.
    """

    def result(place: int) -> Hit | None:
        place = max(best, place)
        return coloured(book, COLOURS[place]) if place < len(COLOURS) else None

    bands = [Band(top, result(n - shift), COLOURS[n].title(), True) for n, top in enumerate(tops)]
    if (sure := book.figure("always-cobalt")) and bands[0].outcome != result(0):
        bands.insert(0, Band(sure, result(0), f"01-{sure:02}", True))
    return (*bands, Band(100, None, "White", True))


def maximum(strike: Strike) -> int:
    if isinstance(strike.arm, Weapon) and strike.arm.max_per_seu and strike.arm.dial:
        return strike.arm.max_per_seu * strike.charges
    return max(0, strike.pool.top + strike.pool.bonus - strike.punch)


def _apply(steps: Steps) -> Steps:
    def strike(book: Rulebook, plain: Strike) -> Strike:
        plain = steps.strike(book, plain)
        dice = None if plain.dice is None else -(-maximum(plain) // 10)
        return plain._replace(dice=dice)

    def damage_dice(dice: Dice, by: str, strike: Strike, hit: Hit) -> Pool:
        # What goes off with no roll to hit has no colour, and keeps its dice.
        if not hit.colour:
            return steps.damage_dice(dice, by, strike, hit)
        if not (most := maximum(strike)):
            return Pool(0, bonus=strike.punch)
        share = max(1, most * hit.share // 100)
        kind: EventKind = "colour-and-punch" if strike.punch else "colour-damage"
        dice.tell(kind, by, colour=hit.colour.title(), points=share, most=most, punch=strike.punch)
        return Pool(0, bonus=share + strike.punch)

    def limits(aim: Aim) -> Iterator[Objection]:
        yield from steps.limits(aim)
        load = aim.fight.rulebook.grenades.get(aim.attack.load or aim.attack.weapon)
        if load and load.charge and _unskilled(aim):
            text = f"{aim.attacker.name} has no skill, so cannot use explosives."
            yield Objection("unskilled", text, "zeb.unskilled")

    return steps._replace(
        express=in_columns,
        range=_range,
        closer=lambda band: steps.closer(_FOLDED.get(band, band)),
        limits=limits,
        to_hit=_to_hit,
        strike=strike,
        damage_dice=damage_dice,
    )


RULE = Rule(
    "zebulon",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
