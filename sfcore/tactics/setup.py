"""Making a fight ready to play itself: a range for each pair of enemies, and who is running."""

from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from sfcore.errors import BadInputError, one_of, within
from sfcore.model.character import Character
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight
from sfcore.model.place import bearing, off_heading
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.referee.waiting import held_back
from sfcore.rules.space.distance import carrier, party, position, range_between
from sfcore.rules.space.ranges import with_exception

USUAL_RANGE = 20
MOST_FIGHTERS = 100

Fighter = Character | Vehicle | Squad
Mover = Character | Vehicle


class Opening(NamedTuple):
    """`sides` and `everyone` hold the ids of those who are up.

    `assumed` is true if any range was a guess. `fight` has the reinforcements in it too, and
    `first_turn` has them waiting.
    """

    fight: Fight
    sides: dict[str, list[str]]
    everyone: frozenset[str]
    fleeing: set[str]
    chasing: set[str]
    assumed: bool
    first_turn: Fight


def still_counts(fight: Fight, piece: object) -> bool:
    """Whether it still counts for its side. A vehicle stands for a crew that is not listed."""
    if isinstance(piece, Character):
        body = piece.body
        if not body.conditions:
            return body.stamina > 0 and not piece.gone
        tangle = body.has("entangled")
        stuck = tangle and (tangle.until is None or tangle.until > fight.turn + 1)
        return piece.fighting and not stuck
    if isinstance(piece, Vehicle):
        return piece.is_up and piece.craft.under_way
    return isinstance(piece, Squad) and piece.fighting


def _fighters(fight: Fight) -> list[Fighter]:
    squads = list(fight.squads.values()) if fight.is_on("house.squad") else []
    # A character who has taken to the squad grid fights there, as a unit of one.
    units = {each.id for each in squads}
    people = [each for each in fight.characters.values() if f"{each.id}-unit" not in units]
    unlisted = [v for v in fight.vehicles.values() if v.side and not fight.occupants(v)]
    fighters: list[Fighter] = [
        *people,
        *(each for each in unlisted if each.has_unlisted_crew),
        *squads,
    ]
    fled = {each.id for each in people if (ride := fight.ride(each)) and ride.gone}
    return [each for each in fighters if still_counts(fight, each) and each.id not in fled]


def opening(
    fight: Fight, meters: int = USUAL_RANGE, fleeing: Collection[str] | None = None
) -> Opening:
    """Enemies whose range nobody has given start `meters` apart.

    The sides that are `fleeing` run from the rest. With None, those who are being chased do.
    """
    within(meters, 0, FARTHEST, "range")
    fight = fight.with_waiting()
    fighters = _fighters(fight)
    sides: dict[str, list[str]] = {}
    for each in fighters:
        sides.setdefault(each.side, []).append(each.id)
    if len(sides) < 2:
        raise BadInputError("a forecast needs two sides with someone up")
    if len(fighters) > MOST_FIGHTERS:
        raise BadInputError(f"a forecast takes {MOST_FIGHTERS} combatants, not {len(fighters)}")
    for side in fleeing or ():
        one_of(side, sides, "flees", "side")
    people = [each for each in fighters if not isinstance(each, Squad)]
    # Everyone moves alone, so each gets ranges of their own in place of their group's.
    alone = fight.put(*(each._replace(group="") for each in fight.characters.values()))
    # The ranges already count the moves that have been made.
    alone = alone.put(
        *(v._replace(craft=v.craft._replace(gained=0)) for v in fight.vehicles.values())
    )
    alone = alone._replace(gaps={}, places={}, trails={})
    assumed = False
    quarries, hunters = set[str](), set[str]()
    for one, other in combinations(people, 2):
        if one.side == other.side:
            continue
        known = range_between(fight, one, other)
        assumed = assumed or known is None
        pair = carrier(alone, alone.piece(one.id)), carrier(alone, alone.piece(other.id))
        if pair[0].id != pair[1].id and not all(position(alone, each) for each in pair):
            alone = with_exception(alone, *pair, meters if known is None else known)
        for quarry, hunter in ((one, other), (other, one)):
            ids = carrier(fight, quarry).id, carrier(fight, hunter).id
            chased = _chased(fight, quarry, hunter)
            if (chased or _tailed(fight, *ids)) if fleeing is None else quarry.side in fleeing:
                quarries.add(ids[0])
                hunters.add(ids[1])
    everyone = frozenset(each.id for each in fighters)
    return Opening(alone, sides, everyone, quarries, hunters - quarries, assumed, held_back(alone))


def _chased(fight: Fight, quarry: Mover, hunter: Mover) -> bool:
    ahead, behind = party(fight, quarry), party(fight, hunter)
    return any(gap.chaser == behind and ahead in gap.between for gap in fight.gaps.values())


def _tailed(fight: Fight, quarry: str, hunter: str) -> bool:
    """On the map, a chase is one ground vehicle heading away from another that heads after it."""
    pair = [fight.vehicles[each] for each in (quarry, hunter) if each in fight.vehicles]
    if [fight.type_of(each).kind for each in pair] != ["ground", "ground"]:
        return False
    ahead, behind = (position(fight, each) for each in pair)
    if not ahead or not behind or ahead == behind:
        return False
    way = bearing(behind, ahead)
    return all(v.craft.speed and abs(off_heading(v.craft.heading, way)) < 90 for v in pair)
