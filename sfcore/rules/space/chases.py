"""Chases with no map. Each move counts for its progress along the line of the chase."""

from collections.abc import Iterator, Mapping

from sfcore.dice import Dice
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight, Gap
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.distance import lead, member, party, way_of
from sfcore.rules.space.line import carried

# The meters that each party goes along the line.
Progress = Mapping[str, int]


def chases(fight: Fight) -> Iterator[Gap]:
    """A chase stands still while either end of it is out of the fight."""
    return (gap for gap in fight.gaps.values() if gap.chaser and not _is_off(fight, gap))


def _is_off(fight: Fight, gap: Gap) -> bool:
    for name in gap.between:
        piece = fight.vehicles.get(name) or member(fight, name)
        if piece and piece.gone:
            return True
    return False


def in_a_chase(fight: Fight) -> set[str]:
    return {name for gap in chases(fight) for name in gap.between}


def widening(gap: Gap, progress: Progress) -> int:
    return progress.get(gap.quarry, 0) - progress.get(gap.chaser, 0)


def advanced(fight: Fight, progress: Progress) -> Fight:
    """The fight with each chase's gap, and the places of those in it, changed by these moves."""
    changed = {
        key: gap._replace(meters=max(-FARTHEST, min(gap.meters + change, FARTHEST)))
        for key, gap in fight.gaps.items()
        if gap.chaser and (change := widening(gap, progress)) and not _is_off(fight, gap)
    }
    if fight.places:
        ways = {name: way_of(fight, gap) for gap in chases(fight) for name in gap.between}
        for name in sorted(ways.keys() & progress.keys()):
            fight = carried(fight, name, ways[name] * progress[name])
    return fight._replace(gaps={**fight.gaps, **changed}) if changed else fight


def progress_on_foot(fight: Fight, *, still_to_make: bool = False) -> dict[str, int]:
    """A turn's going for each party on foot in a chase. A group keeps to its first who is up.

    Whoever has advanced this turn has none of it `still_to_make`.
    """
    names, progress = in_a_chase(fight), dict[str, int]()
    for who in fight.characters.values() if names else ():
        if who.fighting and not who.aboard and (name := party(fight, who)) in names:
            made = still_to_make and who.advanced_on == fight.turn
            progress.setdefault(name, 0 if made else pace(fight, who))
    return progress


def catches_told(dice: Dice, fight: Fight) -> Fight:
    """Catching up is judged once all have moved, since either may move first."""
    changed = {
        key: gap._replace(caught=not gap.caught)
        for key, gap in fight.gaps.items()
        if gap.chaser and gap.caught != (lead(fight, gap) <= 0)
    }
    for gap in changed.values():
        chaser, quarry = member(fight, gap.chaser), member(fight, gap.quarry)
        if gap.caught and chaser and quarry:
            dice.tell("draws-level", chaser.id, target=quarry.id)
    return fight._replace(gaps={**fight.gaps, **changed}) if changed else fight
