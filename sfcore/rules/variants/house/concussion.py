"""Concussion Damage: an impact that armor stops altogether still bruises."""

from sfcore.dice import Dice
from sfcore.model.character import Body
from sfcore.rules.core.scene import Strike, Victim
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.abilities import passes
from sfcore.rules.people.wounds import lose
from sfcore.rules.variants.house.armor import protection_against


def _stagger(dice: Dice, body: Body, victim: Victim) -> Body:
    if passes(dice, "knock-down", victim, body, "str"):
        dice.tell("keeps-footing", victim.id)
        return body
    dice.tell("knocked-down", victim.id)
    return body.plus("floored")


def _apply(steps: Steps) -> Steps:
    def stopped(dice: Dice, victim: Victim, body: Body, points: int, strike: Strike) -> Body:
        if protection_against(strike) == "energy":
            return steps.stopped(dice, victim, body, points, strike)
        book = victim.book
        bruise = -(-points // max(1, book.figure("concussion-per")))
        body = lose(dice, victim, body, bruise, "concussed")
        heavy = 100 * points > book.figure("knock-down") * victim.character.scores["str"]
        standing = body.stamina > 0 and not body.aboard
        return dice.aside_roughly(_stagger, body, victim) if heavy and standing else body

    return steps._replace(stopped=stopped)


RULE = Rule(
    "house.concussion",
    _apply,
    safe_for=ShortCut.PLACED_WOUNDS | ShortCut.ROUGH_ODDS | ShortCut.KEPT_PLANS,
)
