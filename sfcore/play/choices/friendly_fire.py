"""Warning of a grenade that would catch its thrower or a friend.

The tactics never throw one, so this is no part of planning an attack.
"""

from collections.abc import Iterable

from sfcore.errors import Objection
from sfcore.model.actions import Blast
from sfcore.model.fields import listed
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.shooting import Lob
from sfcore.rules.space.blast_areas import blast_radius, picked_up
from sfcore.rules.space.distance import range_between


def _friends(fight: Fight, side: str, blasts: Iterable[Blast]) -> list[str]:
    """The ids of those caught who are of this side, or are carrying anyone who is."""
    caught = dict.fromkeys(k for each in blasts for k in (*each.targets, *each.near, *each.far))
    friends = []
    for piece in map(fight.piece, caught):
        riders = fight.occupants(piece) if isinstance(piece, Vehicle) else ()
        if side and any(fight.side_of(each.id) == side for each in (piece, *riders)):
            friends.append(piece.id)
    return friends


def _too_near(lob: Lob) -> bool:
    """Off the map the range is all there is to go by."""
    fight, blast, who = lob.aim.fight, lob.bang.blast, lob.aim.attacker
    if blast.at:
        mine = who.aboard or who.id
        return mine in (*blast.targets, *blast.near, *blast.far)
    meters = lob.aim.attack.range
    if meters is None:
        meters = range_between(fight, who, fight.piece(blast.targets[0]))
    return meters is not None and meters <= blast_radius(fight.rulebook, blast.load, blast.grams)


def friendly_fire(lob: Lob) -> list[Objection]:
    """Reminders of whom a hit would catch, and on the map of whom else a miss might."""
    fight, blast, who = lob.aim.fight, lob.bang.blast, lob.aim.attacker
    hit = _friends(fight, who.side, [blast])
    if _too_near(lob):
        hit = [*dict.fromkeys((who.aboard or who.id, *hit))]
    strays = (
        picked_up(fight, Blast(blast.load, grams=blast.grams, at=at)) for at in lob.landings()
    )
    missed = [each for each in _friends(fight, who.side, strays) if each not in hit]
    said = {
        "own-blast": ("The blast would catch", hit),
        "own-bounce": ("A miss could catch", missed),
    }
    return [
        Objection(
            code,
            f"{words} {listed(fight.piece(k).name for k in ids)}.",
            "gren.basics",
            binding=False,
        )
        for code, (words, ids) in said.items()
        if ids
    ]
