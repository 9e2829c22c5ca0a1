"""Armor & Initiative: heavy armor lowers the Initiative Modifier."""

from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.variants.house.armor import layers


def _penalty(fight: Fight, who: Character) -> int:
    book = fight.rulebook
    types = [book.armor_types[layer.type.lower()] for layer, _ in layers(book, who)]
    if who.mixed and "chest" in who.bare:
        return 0
    return min((each.mixed if who.mixed else each.full for each in types), default=0)


def _apply(steps: Steps) -> Steps:
    def initiative(fight: Fight, who: Character) -> int:
        plain = steps.initiative(fight, who)
        return max(min(0, plain), plain + _penalty(fight, who))

    return steps._replace(initiative=initiative)


RULE = Rule(
    "house.armor-init",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
