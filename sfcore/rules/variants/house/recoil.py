"""Weapons Recoil: a kick that is too much for the firer, and the climb of a burst."""

from collections.abc import Iterator

from sfcore.model.events import Modifier
from sfcore.rulebook.rows import Weapon
from sfcore.rules.core.scene import Aim
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.to_hit import is_mounted, row_modifier


def _recoil(aim: Aim) -> Iterator[Modifier]:
    book, weapon = aim.fight.rulebook, aim.arm
    if not isinstance(weapon, Weapon) or not weapon.recoil or is_mounted(aim):
        return
    if aim.burst and not aim.attack.compensator:
        rows = (row for row in book.burst_recoil.values() if row.recoil == weapon.recoil)
        reached = [row for row in rows if row.rounds <= weapon.burst_use]
        if reached:
            yield row_modifier(book.burst_recoil, max(reached, key=lambda r: r.rounds).id, "CS")
    row, strength = book.recoil[weapon.recoil], aim.attacker.scores["str"]
    most = (weapon.burst_dice if aim.burst else weapon.dice) * weapon.sides
    # In hundredths, because a halved rating is not rounded.
    rating = 100 * row.flat + most * row.share
    if rating > 100 * strength:
        label = f"Recoil {rating / 100:g} over STR {strength}"
        yield row_modifier(book.figures, "recoil", "RS")._replace(label=label)


def _apply(steps: Steps) -> Steps:
    return steps._replace(recoil=_recoil)


RULE = Rule(
    "house.recoil",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
