"""Expanded Structural Points: damage to doors and walls by a weapon's kind and size."""

from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rulebook.variant_rows import Breach
from sfcore.rules.core.scene import Strike
from sfcore.rules.core.steps import Rule, ShortCut, Steps


def _row(book: Rulebook, strike: Strike) -> Breach | None:
    arm = strike.arm
    if arm is None or strike.sleep or arm.id == "unarmed":
        return None
    if not isinstance(arm, Weapon):
        return book.breaches["melee"]
    return book.breaches.get(f"{arm.family}-{arm.size}") or book.breaches.get(arm.family)


def _apply(steps: Steps) -> Steps:
    def strike(book: Rulebook, plain: Strike) -> Strike:
        plain = steps.strike(book, plain)
        if (row := _row(book, plain)) is None:
            return plain
        most = plain.pool.top
        if plain.rounds and isinstance(plain.arm, Weapon):
            most = plain.arm.burst_dice * plain.arm.sides
        number = {"point of maximum": most, "hit": 1, "charge": plain.charges}[row.per]
        points = number * row.points // max(1, row.over)
        return plain._replace(structure=points, structure_rule=row.rule)

    return steps._replace(strike=strike)


RULE = Rule(
    "house.structure",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
