"""The steps of an attack under a system, with the optional rules laid over them."""

from functools import cache

from sfcore.model.fight import Fight
from sfcore.rules.core.scene import Share
from sfcore.rules.core.steps import ShortCut, Steps
from sfcore.rules.people import abilities, defenses, to_hit, wounds
from sfcore.rules.variants import albedo_halves, zebulon
from sfcore.rules.variants.house import (
    armor,
    armor_initiative,
    burst,
    concussion,
    cover,
    critical,
    location,
    ranges,
    recoil,
    soft_falls,
    structure,
)

ALPHA_DAWN = Steps(
    express=to_hit.in_points,
    range=to_hit.range_modifier,
    closer=to_hit.closer_band,
    cover=to_hit.cover_modifier,
    recoil=lambda _aim: (),
    limits=lambda _aim: (),
    to_hit=to_hit.percent_chance,
    strike=lambda _book, strike: strike,
    damage_dice=lambda _dice, _by, strike, _hit: strike.pool,
    defenses=defenses.worn,
    places=lambda _book, _strike, _hit: 1,
    locate=lambda _dice, _victim, points: Share(points),
    armor=lambda _dice, _victim, body, share, _strike: (body, share.points),
    stopped=lambda dice, victim, body, _points, _strike: wounds.unharmed(dice, victim, body),
    aftermath=lambda _dice, _victim, body, _shares: body,
    cushion=lambda _dice, _victim, body, points: (body, points),
    initiative=abilities.initiative_modifier,
    short_cuts=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)

# They are applied in this order, whatever the fight's.
RULES = [
    zebulon.RULE,
    albedo_halves.RULE,
    cover.RULE,
    ranges.RULE,
    structure.RULE,
    armor.RULE,
    armor_initiative.RULE,
    concussion.RULE,
    soft_falls.RULE,
    recoil.RULE,
    location.RULE,
    critical.RULE,
    burst.RULE,
]


@cache
def steps_for(system: str, options: tuple[str, ...]) -> Steps:
    steps, short_cuts = ALPHA_DAWN, ALPHA_DAWN.short_cuts
    for rule in RULES:
        if rule.id == system or rule.id in options:
            steps, short_cuts = rule.apply(steps), short_cuts & rule.safe_for
    return steps._replace(short_cuts=short_cuts)


def worth(fight: Fight, name: str) -> str:
    """A row of the modifiers table, as the fight's system would say it."""
    express, book = steps_for(fight.system, fight.options).express, fight.rulebook
    return express(book, to_hit.modifier(book, name)).shown
