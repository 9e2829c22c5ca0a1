"""Automatic Fire: the better a burst hits, the more locations share its damage."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from sfcore.dice import Band, band_at
from sfcore.model.events import Modifier
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rules.core.scene import COLOURS, Aim, Hit, Strike, ToHit
from sfcore.rules.core.steps import Rule, ShortCut, Steps

Bands = tuple[Band[Hit | None], ...]


@lru_cache(maxsize=256)
def _with_colours(book: Rulebook, bands: Bands, chance: int) -> Bands:
    """Alpha Dawn's bands, split by how far under the chance the roll is (`house.ad`)."""

    def read(roll: int) -> tuple[Hit | None, str]:
        band = band_at(bands, roll)
        if band.outcome is None:
            return None, band.label
        reached = (c for c in COLOURS if 100 * roll <= book.colours[c].of_chance * chance)
        colour = next(reached, COLOURS[-1])
        return band.outcome._replace(colour=colour), f"{band.label}, {colour}"

    return tuple(Band(max(rolls), *result) for result, rolls in groupby(range(1, 101), read))


def _apply(steps: Steps) -> Steps:
    def to_hit(aim: Aim, modifiers: Sequence[Modifier]) -> ToHit:
        plain = steps.to_hit(aim, modifiers)
        if plain.column or not aim.burst:
            return plain
        bands = _with_colours(aim.fight.rulebook, plain.bands, min(plain.chance, 100))
        return plain._replace(bands=bands)

    def places(book: Rulebook, strike: Strike, hit: Hit) -> int:
        pulse = isinstance(strike.arm, Weapon) and strike.arm.family == "pulse"
        rows = book.burst_spread.values() if strike.rounds and hit.colour else ()
        reached = [row for row in rows if row.pulse == pulse and row.rounds <= strike.rounds]
        if not reached:
            return steps.places(book, strike, hit)
        return max(1, max(reached, key=lambda row: row.rounds).cells[COLOURS.index(hit.colour)])

    return steps._replace(to_hit=to_hit, places=places)


RULE = Rule(
    "house.burst",
    _apply,
    safe_for=ShortCut.PLACED_WOUNDS | ShortCut.ROUGH_ODDS | ShortCut.KEPT_PLANS,
)
