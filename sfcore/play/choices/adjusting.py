"""A remembered attack that is no longer legal takes its own remedies, and says so."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sfcore.errors import Objection
from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.weapons import weapon_names
from sfcore.play.choices.candidates import Remedy, at_another, candidates
from sfcore.play.choices.remedies import amended, codes_of
from sfcore.rules.combat.arsenal import arsenal, in_hand
from sfcore.rules.combat.weapon_settings import objections_to_weapon


class Adjusted(NamedTuple):
    """The attack, the `settings` of it that were changed, and a sentence for each change."""

    attack: Attack
    settings: dict[str, Any]
    notes: list[str]


def _note(why: str, who: Piece, taken: Remedy) -> str:
    return f"{why} So {who.name} will {taken.label[0].lower()}{taken.label[1:]}."


def adjusted(fight: Fight, attack: Attack, fixed: Collection[str] = ()) -> Adjusted:
    """A remembered attack, with its weapon and settings made legal as far as they can be.

    The `fixed` fields were chosen just now, and stay. It may have no target yet.
    """
    settings: dict[str, Any] = {}
    notes, tried = list[str](), {attack.weapon}
    while mend := _next_mend(fight, attack, fixed, tried):
        objection, found = mend
        attack = amended(attack, found.settings)
        if objection.code == "no-ammo" and "weapon" not in found.settings:
            # Making do with the end of a load is not the referee's choice for the next.
            attack = attack._replace(proposed=True)
        settings |= found.settings
        notes.append(_note(objection.text, fight.piece(attack.by), found))
        tried.add(attack.weapon)
    return Adjusted(attack, settings, notes)


def _next_mend(
    fight: Fight, attack: Attack, fixed: Collection[str], tried: set[str]
) -> tuple[Objection, Remedy] | None:
    raised = objections_to_weapon(in_hand(fight, attack), attack)
    for objection in raised:
        for each in candidates(fight, attack, objection.code):
            changed = amended(attack, each.settings)
            if each.first or any(getattr(changed, k) != getattr(attack, k) for k in fixed):
                continue
            if changed.weapon in tried - {attack.weapon}:
                continue
            left = codes_of(objections_to_weapon(in_hand(fight, changed), changed))
            if left <= codes_of(raised) - {objection.code}:
                return objection, each
    return None


def again(fight: Fight, attack: Attack) -> Adjusted:
    """The last attack as it can be made now, at somebody else if its targets are down."""
    pieces = [fight.find(each) for each in (attack.by, *attack.targets)]
    who = fight.characters.get(attack.by)
    if not (who and all(pieces)):
        return Adjusted(attack, {}, [])
    if attack.weapon not in {*arsenal(fight, who), *weapon_names(fight.rulebook)}:
        return Adjusted(attack, {}, [])  # It was a mount of a vehicle that they have left.
    notes = []
    fallen = [each for each in pieces[1:] if isinstance(each, Character) and not each.is_up]
    if fallen and (other := next(at_another(in_hand(fight, attack), attack), None)):
        attack = amended(attack, other.settings)
        notes.append(_note(f"{fallen[0].name} is out of the fight.", who, other))
    mended = adjusted(fight, attack)
    return mended._replace(notes=[*notes, *mended.notes])
