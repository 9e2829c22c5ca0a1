"""Personal and powered armor: it stops so much of each hit, and wears out."""

from collections.abc import Iterator

from sfcore.dice import Dice
from sfcore.event_kinds import EventKind
from sfcore.model.character import Body, Character
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rulebook.variant_rows import Armor
from sfcore.rules.core.scene import Share, Strike, Victim
from sfcore.rules.core.steps import Rule, ShortCut, Steps

_IMPACTS = frozenset({"inertia", "none"})


def layers(book: Rulebook, who: Character) -> Iterator[tuple[Armor, str]]:
    """What is worn, outermost first, each with the field of the body that holds its wear."""
    if who.armor:
        yield book.armor[who.armor], "armor_wear"
    if who.liner:
        yield book.armor[who.liner], "liner_wear"


def points_left(layer: Armor, body: Body, wear: str) -> int:
    return max(0, layer.points - int(getattr(body, wear)))


def protection_against(strike: Strike) -> str:
    """Which of armor's three figures counts: energy, high or low."""
    if strike.defense not in _IMPACTS:
        return "energy"
    thrown = isinstance(strike.arm, Weapon) and strike.arm.skill == "thrown"
    return "low" if strike.source == "melee" or thrown else "high"


def wear_down(
    dice: Dice, victim: Victim, body: Body, layer: Armor, wear: str, most: int
) -> tuple[Body, int]:
    """The body after the layer has stopped what it can of `most`, and how much that was."""
    left = points_left(layer, body, wear)
    if not (taken := min(most, left)):
        return body, 0
    kind: EventKind = "armor-stops" if taken < left else "armor-ruined"
    source = f"armor.{layer.id}"
    dice.tell(kind, victim.id, armor=layer.name, points=taken, left=left - taken, source=source)
    return body._replace(**{wear: layer.points - left + taken}), taken  # type: ignore[arg-type]


def _armor(
    dice: Dice, victim: Victim, body: Body, share: Share, strike: Strike
) -> tuple[Body, int]:
    who, points = victim.character, share.points
    if not (who.armor or who.liner) or (share.location and share.location.id in who.bare):
        return body, points
    figure = protection_against(strike)
    for layer, wear in layers(victim.book, who):
        most = min(points, getattr(layer, figure))
        body, taken = wear_down(dice, victim, body, layer, wear, most)
        points -= taken
    return body, points


def _apply(steps: Steps) -> Steps:
    return steps._replace(armor=_armor)


RULE = Rule(
    "house.armor",
    _apply,
    safe_for=ShortCut.SUMMED_DAMAGE
    | ShortCut.PLACED_WOUNDS
    | ShortCut.ROUGH_ODDS
    | ShortCut.KEPT_PLANS,
)
