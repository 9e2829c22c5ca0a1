"""A forecast in words, for the page and the command line alike."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from sfcore.analysis.forecast.evening import EveningResult
from sfcore.analysis.forecast.opening import MOST_TURNS
from sfcore.analysis.forecast.results import ForecastResult, Interval, SideResult
from sfcore.model.fields import listed, so_many
from sfcore.tactics.armory import FAIR_CHANCE
from sfcore.tactics.errands import CLOSE
from sfcore.tactics.escape import GETAWAY, HEAD_START

TACTICS = (
    "Everyone follows their stance, and goes for their chosen target if they have one.",
    (
        "They spread their fire over the nearest enemies, and keep to a target. They leave the "
        "fallen alone, and know nothing of the hidden."
    ),
    (
        "They use what you last chose for them, or else the weapon, setting and aim that should do "
        "most harm. A dial is set halfway, or to the top against a vehicle."
    ),
    (
        "A grenade is never thrown where it would catch a friend. Knives, axes and spears are kept "
        "for melee."
    ),
    (
        "They reload their main weapon, or one that would do far more, unless an enemy is within "
        "reach. With no spare they plug into a pack. Their last shots wait for a better chance."
    ),
    "A creature makes each of its attacks that reaches. Anyone aboard takes an unmanned mount.",
    (
        f"Anyone with no attack of {FAIR_CHANCE}% or better holds fire and runs in, as far as "
        f"melee. A vehicle closes to {CLOSE} m, where a crew with no shot gets out."
    ),
    (
        f"Those who flee go flat out, shooting back. They get away at {GETAWAY} m, or at "
        f"{HEAD_START} m if nobody can follow or shoot."
    ),
    (
        "A pursuer with no shot bumps, or else breaks off. A quarry that spins out is caught, and "
        "with no ammunition surrenders. Fliers make passes, or with no shot land."
    ),
    (
        "A passenger takes over from a fallen driver. A burning or failing vehicle stops or lands, "
        "and its crew gets out. Those with parawings bail out of a crash."
    ),
    f"A squad attacks the nearest unit, and closes in while its chance is under {FAIR_CHANCE}%.",
    "Those in cover have it until they move. With no map, only Take cover finds more.",
    "A medic sees to fallen friends nearby. Nobody on foot surrenders without a cue.",
    f"A fight that is undecided after {MOST_TURNS} turns is a stalemate.",
)
CARE_BETWEEN = (
    "Between encounters they are patched up, reload from their spares and rest an hour. "
    "They take no loot. A run that was lost earlier counts as lost."
)


class Statistic(NamedTuple):
    """A label, a value and its margin. A chance also has its `percent`."""

    label: str
    value: str
    margin: str
    percent: int = 0


class SideReport(NamedTuple):
    """`fates` is each member's name, with the chances to drop and to die."""

    name: str
    anyone_dies: Statistic
    fates: list[tuple[str, Statistic, Statistic]]
    ammunition: list[Statistic]


class Report(NamedTuple):
    fights: int
    seed: int
    line_up: str
    outcomes: list[Statistic]
    turns: Statistic
    sides: list[SideReport]
    assumptions: list[str]


class EveningReport(NamedTuple):
    """`encounters` has each title, with the chances to win it and that anyone has died by then,
    and then those of each getaway, which is neither a win nor a loss.

    `fates` has each member's name, with the chances to drop, to die and to stay dead.
    """

    fights: int
    seed: int
    outcomes: list[Statistic]
    encounters: list[tuple[str, Statistic, Statistic, list[Statistic]]]
    fates: list[tuple[str, Statistic, Statistic, Statistic]]
    assumptions: list[str]


def _margin(half: float) -> str:
    """Rounded up, so that it never claims too much."""
    return f"±{ceil(half)}" if half > 0.9 else f"±{ceil(round(half * 10, 6)) / 10:g}"


def _chance(label: str, chance: Interval) -> Statistic:
    value = chance.value * 100
    shown = f"{value:.0f}%" if 1 <= value <= 99 or value in {0, 100} else f"{value:.1f}%"
    half = max(chance.high - chance.value, chance.value - chance.low) * 100
    return Statistic(label, shown, _margin(half), round(value))


def _amount(label: str, mean: Interval) -> Statistic:
    places = 0 if mean.value >= 20 else 1
    shown = "under 0.1" if 0 < mean.value < 0.1 else f"{mean.value:.{places}f}"
    return Statistic(label, shown, _margin(mean.high - mean.value))


def _name(side: SideResult) -> str:
    return side.name or "No side"


def _outcomes(result: ForecastResult) -> Iterator[Statistic]:
    for side in result.sides:
        yield _chance(f"{_name(side)}: win", side.wins)
        if side.flees or side.gets_away.value:
            yield _chance(f"{_name(side)}: get away", side.gets_away)
    if result.all_down.value:
        yield _chance("Everyone down", result.all_down)
    if result.stalemate.value:
        yield _chance(f"Stalemate at {so_many(result.turn_limit, 'turns')}", result.stalemate)


def _side(side: SideResult) -> SideReport:
    return SideReport(
        _name(side),
        _chance("Anyone dies", side.anyone_dies),
        [(m.name, _chance("Drops", m.drops), _chance("Dies", m.dies)) for m in side.members],
        [_amount(unit, spent) for unit, spent in side.ammunition.items()],
    )


def report(result: ForecastResult) -> Report:
    assumptions = [f"{_name(side)}: assumed to flee." for side in result.sides if side.flees]
    if result.assumed_range is not None:
        assumptions.append(f"Enemies with no range given start {result.assumed_range} m apart.")
    if result.left_out:
        assumptions.append(
            f"Left out, since they will not get up unaided: {listed(result.left_out)}."
        )
    if result.cues:
        assumptions.append(
            "Each cue is heeded as it falls due. A side that leaves on cue has lost."
        )
    return Report(
        result.fights,
        result.seed,
        " against ".join(str(len(side.members)) for side in result.sides),
        list(_outcomes(result)),
        _amount("Turns", result.turns),
        [_side(side) for side in result.sides],
        assumptions,
    )


def _encounter(
    title: str, result: ForecastResult
) -> tuple[str, Statistic, Statistic, list[Statistic]]:
    own, runners = result.sides[0], (each for each in result.sides if each.gets_away.value)
    getaways = [_chance(f"{_name(each)}: get away", each.gets_away) for each in runners]
    return title, _chance("Win", own.wins), _chance("Anyone has died", own.anyone_dies), getaways


def evening_report(result: EveningResult) -> EveningReport:
    own = [each.sides[0] for each in result.encounters]
    assumptions = (line for each in result.encounters for line in report(each).assumptions)
    outcomes = [_chance("They come through unbeaten", result.survives)]
    if result.undecided.value:
        outcomes.append(_chance("None lost, but a stalemate", result.undecided))
    return EveningReport(
        result.encounters[0].fights,
        result.encounters[0].seed,
        outcomes,
        [*map(_encounter, result.titles, result.encounters)],
        [
            (m.name, _chance("Drops", m.drops), _chance("Dies", m.dies), _chance("Stays dead", end))
            for m in own[-1].members
            if (end := result.stays_dead.get(m.id))
        ],
        list(dict.fromkeys(assumptions)),
    )


def evening_lines(result: EveningResult) -> Iterator[str]:
    """Each encounter's report, and then how the evening ends."""
    for number, (title, each) in enumerate(zip(result.titles, result.encounters, strict=True), 1):
        yield f"{number}. {title}"
        yield from report_lines(report(each))
        yield ""
    told = evening_report(result)
    yield f"{CARE_BETWEEN} The players' drops and deaths are those so far."
    yield from (f"{each.label}: {each.value} {each.margin}" for each in told.outcomes)
    ends = (f"{name} {end.value} {end.margin}" for name, *_, end in told.fates)
    yield f"Stays dead: {', '.join(ends)}"


def report_lines(told: Report) -> Iterator[str]:
    """The report as plain text."""
    names = [name for side in told.sides for name, *_ in side.fates]
    width = max(map(len, [*names, *(each.label for each in told.outcomes), "Anyone dies"])) + 2

    def row(label: str, *figures: Statistic) -> str:
        cells = "".join(f"{each.value:>7} {each.margin:<5}" for each in figures)
        return f"  {label:<{width}}{cells}".rstrip()

    fights = "1 fight" if told.fights == 1 else f"{told.fights:,} fights"
    yield f"{told.line_up}, {fights}, seed {told.seed}. Margins are 95%."
    yield from told.assumptions
    yield ""
    yield from (row(each.label, each) for each in (*told.outcomes, told.turns))
    for side in told.sides:
        yield ""
        yield f"{side.name:<{width + 2}}{'Drops':>7}{'Dies':>13}"
        yield from (row(*fate) for fate in side.fates)
        yield row(side.anyone_dies.label, Statistic("", "", ""), side.anyone_dies)
        if side.ammunition:
            yield "  Spends " + ", ".join(
                f"{e.value} {e.margin} {e.label}" for e in side.ammunition
            )
