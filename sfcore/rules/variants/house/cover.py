"""Advanced Cover: by its kind, and by how much of the target is hidden."""

from collections.abc import Iterator

from sfcore.dice import band_at
from sfcore.errors import Objection
from sfcore.model.action_limits import WHOLLY
from sfcore.model.events import Modifier
from sfcore.rulebook.rows import Weapon
from sfcore.rules.core.scene import Aim
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.to_hit import row_modifier


def _cover(aim: Aim, kind: str) -> Modifier | None:
    book, attack = aim.fight.rulebook, aim.attack
    # The percent is of the cover that the referee named, and hard if none was.
    named = attack.cover or "hard"
    if attack.hidden is None or (kind or "hard") != named:
        row = next((each for each in book.hard_cover.values() if each.value), None)
    else:
        kind, row = named, band_at(book.hard_cover.bands, attack.hidden).outcome
    if not kind or not row or not row.value:
        return None
    if kind == "hard":
        return row_modifier(book.hard_cover, row.id, "CS")
    return row_modifier(book.soft_cover, attack.obscured or "ordinary", "CS")


def _apply(steps: Steps) -> Steps:
    def limits(aim: Aim) -> Iterator[Objection]:
        yield from steps.limits(aim)
        lobbed = isinstance(aim.arm, Weapon) and aim.arm.grenades
        if aim.attack.hidden == WHOLLY and aim.attack.cover in {"", "hard"} and not lobbed:
            text = "There is no direct shot at a target wholly behind hard cover."
            yield Objection("no-shot", text, "house.cover")

    return steps._replace(cover=_cover, limits=limits)


RULE = Rule(
    "house.cover",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
