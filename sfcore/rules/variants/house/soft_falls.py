"""The concussion rule's option for falls: armor takes up to half."""

from sfcore.dice import Dice
from sfcore.model.character import Body
from sfcore.rules.core.scene import Victim
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.variants.house.armor import layers, wear_down


def _cushion(dice: Dice, victim: Victim, body: Body, points: int) -> tuple[Body, int]:
    most = points * victim.book.figure("fall-cushion") // 100
    for layer, wear in layers(victim.book, victim.character):
        body, taken = wear_down(dice, victim, body, layer, wear, most)
        points, most = points - taken, most - taken
    return body, points


def _apply(steps: Steps) -> Steps:
    return steps._replace(cushion=_cushion)


RULE = Rule(
    "house.concussion.fall",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
