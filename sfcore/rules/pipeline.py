"""The steps of an attack under a system, with the optional rules laid over them."""

from collections.abc import Callable
from functools import cache

from sfcore.dice import Dice
from sfcore.rules import abilities, albedo_halves, defenses, to_hit, wounds
from sfcore.rules.scene import Hit, Steps, Strike


def _roll_damage(dice: Dice, by: str, strike: Strike, hit: Hit) -> int:
    del hit
    return dice.total("damage", by, strike.pool)


ALPHA_DAWN = Steps(
    range=to_hit.range_modifier,
    cover=to_hit.cover_modifier,
    to_hit=to_hit.percent_chance,
    damage=_roll_damage,
    defenses=defenses.worn,
    wound=wounds.wound,
    initiative=abilities.initiative_modifier,
)

# Each entry replaces or wraps steps. They are applied in this order, whatever the fight's.
CHANGES: dict[str, Callable[[Steps], Steps]] = {
    "def.albedo-conflict": albedo_halves.apply,
}


@cache
def steps_for(system: str, options: tuple[str, ...]) -> Steps:
    steps = ALPHA_DAWN
    for name, change in CHANGES.items():
        if name == system or name in options:
            steps = change(steps)
    return steps
