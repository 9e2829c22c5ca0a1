"""Whom the passing of time would cost the party."""

from collections.abc import Callable

from sfcore.dice import Dice, Rehearsal
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.rules.people.wounds import revival_turns

Run = Callable[[Dice], Fight]


def turns_to_live(fight: Fight, who: Character) -> int | None:
    """For someone in a coma, or dead and not yet past saving: how long help can wait."""
    coma = who.body.has("coma")
    if coma and coma.until is not None and not who.is_dead and not who.body.has_any("freeze-field"):
        return coma.until - fight.turn
    return revival_turns(fight, who)


def _in_peril(fight: Fight, who: Character) -> bool:
    if who.is_dead:
        return revival_turns(fight, who) is not None
    return bool(who.body.has("coma") or who.body.has("poisoned"))


def lost_to(fight: Fight, run: Run) -> list[Character]:
    """Those who would die, or go past reviving, if every check failed.

    It rehearses the very thing, so a warning cannot differ from what then happens.
    """
    people = [each for each in fight.characters.values() if _in_peril(fight, each)]
    if not people:
        return []
    after = run(Rehearsal(passing=False))

    def is_lost(was: Character) -> bool:
        now = after.characters[was.id]
        return now.is_dead and (not was.is_dead or revival_turns(after, now) is None)

    return [*filter(is_lost, people)]
