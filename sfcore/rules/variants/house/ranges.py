"""Expanded Range Modifiers: five bands, under either system."""

from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.to_hit import closer_band, row_modifier


def _apply(steps: Steps) -> Steps:
    return steps._replace(
        range=lambda book, band: row_modifier(book.range_shifts, band, "CS"), closer=closer_band
    )


RULE = Rule(
    "house.range",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
