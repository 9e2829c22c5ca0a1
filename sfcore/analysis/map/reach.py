"""How far a piece can still go this turn, and where a drafted blast would land."""

from typing import NamedTuple

from sfcore.model.actions import Attack, Blast, Throw
from sfcore.model.character import Character, Gait
from sfcore.model.fight import Fight
from sfcore.model.place import Point, Spreads
from sfcore.model.squad import Squad, Square
from sfcore.play.resolve import plan
from sfcore.rules.combat.shooting import Lob
from sfcore.rules.combat.volley import Volley
from sfcore.rules.space.blast_areas import blast_radius, spreads
from sfcore.rules.space.grid import legal_moves
from sfcore.rules.space.walking import allowance, walked

_GAITS: tuple[Gait, ...] = ("walking", "running")


class Landing(NamedTuple):
    """`misses` are the places that a throw could bounce to."""

    at: Point
    radius: int
    misses: list[Point]


def meters_left(fight: Fight, who: Character) -> dict[Gait, int]:
    """At each gait that can take them any farther."""
    gone = round(walked(fight, who))
    return {gait: left for gait in _GAITS if (left := allowance(fight, who, gait) - gone) > 0}


def squares_in_reach(fight: Fight, squad: Squad) -> dict[Square, Gait]:
    walk, moves = fight.rulebook.figure("squad-walk"), legal_moves(fight, squad)
    return {to: "walking" if steps <= walk else "running" for to, steps in moves.items()}


def landing(fight: Fight, action: Attack | Throw | Blast) -> Landing | None:
    """None unless it is a grenade or a charge, with a place on the map."""
    misses: list[Point] = []
    if isinstance(action, Blast):
        blast = action
    else:
        planned = plan(fight, action)
        lob = planned.shots[0] if isinstance(planned, Volley) else None
        if not isinstance(lob, Lob):
            return None
        blast, misses = lob.bang.blast, lob.landings()
    if blast.at is None or blast.load not in fight.rulebook.grenades:
        return None
    return Landing(blast.at, blast_radius(fight.rulebook, blast.load, blast.grams), misses)


def spreads_of(fight: Fight, lands: Landing) -> Spreads:
    return spreads(fight, ((at, lands.radius) for at in (lands.at, *lands.misses)))
