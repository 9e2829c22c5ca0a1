"""Making a fight ready to play itself: who is in it, at what range, and who is running."""

from collections.abc import Collection
from itertools import product
from typing import NamedTuple

from sfcore.errors import BadInputError, one_of, within
from sfcore.model.character import Character
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Fight, Member, Piece
from sfcore.model.squad import Squad
from sfcore.rules.referee.waiting import held_back
from sfcore.rules.space.distance import range_between, up_to_date
from sfcore.rules.space.ranges import remembering, with_ranges_assumed
from sfcore.tactics.line_up import combatants, still_counts
from sfcore.tactics.stances import being_chased, orders_of

USUAL_RANGE = 20
MOST_FIGHTERS = 100
MOST_TURNS = 100


class Opening(NamedTuple):
    """`sides` and `everyone` hold the ids of those who are up or will come round.

    `left_out` names the others who are alive and still there. `assumed` is true if any range was a
    guess. `fight` has the reinforcements in it too, and `first_turn` has them waiting.
    """

    fight: Fight
    sides: dict[str, list[str]]
    everyone: frozenset[str]
    fleeing: set[str]
    assumed: bool
    first_turn: Fight
    left_out: tuple[str, ...]


def is_back_by(fight: Fight, piece: Piece | None, turn: int) -> bool:
    """Whether someone who is down will be up once this turn has ended, with nobody's help."""
    if not isinstance(piece, Character):
        return False
    body = piece.body
    lasting = (c for c in body.conditions if c.kind == "coma" or c.until is None or c.until > turn)
    later = piece._replace(body=body._replace(conditions=tuple(lasting)))
    return still_counts(fight._replace(turn=turn - 1), later)


def opening(
    fight: Fight, meters: int = USUAL_RANGE, fleeing: Collection[str] | None = None
) -> Opening:
    """Enemies whose range nobody has given start `meters` apart.

    The sides that are `fleeing` run from the rest. With None, those who are being chased do.
    """
    within(meters, 0, FARTHEST, "range")
    fight = up_to_date(fight).with_waiting()
    everyone, last = combatants(fight), fight.turn + MOST_TURNS - 1
    fighters = [p for p in everyone if still_counts(fight, p) or is_back_by(fight, p, last)]
    sides: dict[str, list[str]] = {}
    for each in fighters:
        sides.setdefault(each.side, []).append(each.id)
    if len(sides) < 2:
        raise BadInputError("a forecast needs two sides with someone up")
    if len(fighters) > MOST_FIGHTERS:
        raise BadInputError(f"a forecast takes {MOST_FIGHTERS} combatants, not {len(fighters)}")
    for side in fleeing or ():
        one_of(side, sides, "flees", "side")
    ids = frozenset(each.id for each in fighters)
    left_out = tuple(p.name for p in everyone if not (p.id in ids or p.is_dead or p.gone))
    ordered = _with_stances(fight, everyone, fleeing)
    ready = _with_ranges(ordered, fighters, meters)
    runners = {each for each in ids if orders_of(ready, ready.piece(each), "stance") == "flee"}
    return Opening(ready, sides, ids, runners, ready is not ordered, held_back(ready), left_out)


def _with_stances(fight: Fight, everyone: list[Member], fleeing: Collection[str] | None) -> Fight:
    """Who runs is settled at the start, so that nobody takes fright at being followed."""
    chased = being_chased(fight) if fleeing is None else set()

    def stance(piece: Member) -> str:
        if piece.side in (fleeing or ()):
            return "flee"
        usual = "flee" if (piece.aboard or piece.id) in chased else "attack"
        return orders_of(fight, piece, "stance") or usual

    return fight.put(*(each._replace(stance=stance(each)) for each in everyone))


def _with_ranges(fight: Fight, fighters: list[Member], meters: int) -> Fight:
    fight = with_ranges_assumed(fight, meters)
    # Those of no side, or who are down for now, may still have none.
    movers = [each for each in fighters if not isinstance(each, Squad)]
    for one, other in product([each for each in movers if not (each.side and each.is_up)], movers):
        if one.side != other.side and range_between(fight, one, other) is None:
            fight = remembering(fight, one, other, meters)
    return fight
