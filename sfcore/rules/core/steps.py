"""The steps that a system or an optional rule may replace, and what each one must keep to."""

from collections.abc import Callable, Iterable, Sequence
from enum import Flag, auto
from typing import NamedTuple

from sfcore.dice import Dice, Pool
from sfcore.errors import Objection
from sfcore.model.character import Body, Character
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Defense
from sfcore.rules.core.scene import Aim, Hit, Share, Strike, ToHit, Victim


class ShortCut(Flag):
    """A quicker way to an answer. It is taken only if every rule in play is safe for it."""

    NONE = 0

    # Odds add up a volley's losses, though they land in places. Safe if only `aftermath` reads
    # stamina, and it takes the head and the chest each by itself: by the points there alone it
    # does nothing, kills, or calls for one Stamina check to stay up. Also, no other step but
    # `locate` may ask dice, `armor` may tell locations apart only as bare or covered, `stopped`
    # may only take stamina, and none may take notice of a disabled limb or a knock-down.
    PLACED_WOUNDS = auto()

    # The same, and quicker, where it does not matter where they land. Safe if the rule leaves
    # `places`, `locate`, `stopped` and `aftermath` alone, its `damage_dice` and `armor` ask no
    # dice, its `armor` reads only a body's wear and never lets less through of more points, and
    # neither that nor its `cushion` changes more of a body than its wear.
    SUMMED_DAMAGE = auto()

    # Odds follow one outcome for all that act alike. Safe if the rule never brings anyone round,
    # tells locations apart only as head, chest, bare or covered, takes no notice of a disabled
    # limb or a knock-down, and its `cushion` asks no dice and never leaves less of more points.
    ROUGH_ODDS = auto()

    # The forecast uses the plan of an attack again. Safe if, of all that changes during a fight,
    # the rule reads only what `tactics/likeness.py` does, and a `Body` it is handed.
    KEPT_PLANS = auto()


class Steps(NamedTuple):
    """The steps of an attack.

    Every step is pure: it keeps nothing between calls, and gets each roll from its `dice`. The
    fight that it can see is as it was before the action, so a victim's state now is the `Body`
    that it is handed. It may ask whether a body has a condition, but not for how long.
    """

    # Planning. These see no dice, and none sees what an earlier shot of the same attack did.

    # A modifier in the system's own units. One that is in those units comes back unchanged.
    express: Callable[[Rulebook, Modifier], Modifier]
    # The modifier for a range band.
    range: Callable[[Rulebook, str], Modifier]
    # The band that a scope brings a shot in to.
    closer: Callable[[str], str]
    # The modifier for "soft", "hard" or no ("") cover. The worst that applies is used.
    cover: Callable[[Aim, str], Modifier | None]
    # More modifiers for the shooter of a ranged attack.
    recoil: Callable[[Aim], Iterable[Modifier]]
    # More objections to a ranged attack.
    limits: Callable[[Aim], Iterable[Objection]]
    # The chance, from modifiers in any unit. Its bands rise to 100, with the hits first.
    to_hit: Callable[[Aim, Sequence[Modifier]], ToHit]
    # What a hit delivers, adjusted, such as for vehicles and structures.
    strike: Callable[[Rulebook, Strike], Strike]

    # Rolling, in the order that damage meets them. Points are whole and never negative.

    # The dice of a hit's damage, rolled once for all its victims. A fixed amount has no dice.
    damage_dice: Callable[[Dice, str, Strike, Hit], Pool]
    # The screens and suits that are worn, outermost first. The caller wears them down.
    defenses: Callable[[Victim], Iterable[Defense]]
    # How many places share what got past those: 1 or more.
    places: Callable[[Rulebook, Strike, Hit], int]
    # Where one share lands, with its points unchanged.
    locate: Callable[[Dice, Victim, int], Share]
    # The body with its armor worn, and the points that get through. The caller takes them off.
    armor: Callable[[Dice, Victim, Body, Share, Strike], tuple[Body, int]]
    # The body after armor has stopped all these points.
    stopped: Callable[[Dice, Victim, Body, int, Strike], Body]
    # The body after these shares have come off its stamina and left it alive.
    aftermath: Callable[[Dice, Victim, Body, Sequence[Share]], Body]
    # Like `armor`, for a fall or a crash, which has no location and no aftermath.
    cushion: Callable[[Dice, Victim, Body, int], tuple[Body, int]]

    # What a character adds to their side's initiative roll.
    initiative: Callable[[Fight, Character], int]

    # What all the rules in play are safe for. The pipeline sets it, and no rule does.
    short_cuts: ShortCut = ShortCut.NONE

    def damage(self, dice: Dice, by: str, strike: Strike, hit: Hit) -> int:
        return dice.total("damage", by, self.damage_dice(dice, by, strike, hit))


class Rule(NamedTuple):
    """A system or an optional rule. `apply` gives the steps with some replaced or wrapped.

    One that does not say what it is `safe_for` gets slower odds and forecasts, and right ones.
    """

    id: str
    apply: Callable[[Steps], Steps]
    safe_for: ShortCut = ShortCut.NONE
