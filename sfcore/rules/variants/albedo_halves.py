"""The book's other reading of albedo gear: it halves laser damage (`def.albedo-conflict`)."""

from collections.abc import Iterator
from dataclasses import replace

from sfcore.rulebook.rows import Defense
from sfcore.rules.core.scene import Victim
from sfcore.rules.core.steps import Rule, ShortCut, Steps


def _halved(defense: Defense) -> Defense:
    return replace(defense, share=defense.share // 2) if defense.stops == ("albedo",) else defense


def _apply(steps: Steps) -> Steps:
    def defenses(victim: Victim) -> Iterator[Defense]:
        return map(_halved, steps.defenses(victim))

    return steps._replace(defenses=defenses)


RULE = Rule(
    "def.albedo-conflict",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
