"""What lies between an attacker and one target: range, cover, and who else is there."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from sfcore.model.action_limits import WHOLLY
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices.ground import ground_decides
from sfcore.play.choices.groups import living
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.melee import opponents, reach
from sfcore.rules.people.to_hit import band_of
from sfcore.rules.space.blast_areas import can_be_caught
from sfcore.rules.space.distance import heading_straight, height, position, range_between, slant


class LineOfFire(NamedTuple):
    fight: Fight
    who: Character
    target: Piece
    weapon: Weapon

    @property
    def known(self) -> int | None:
        """The range, if the map or the fight's memory gives it."""
        return range_between(self.fight, self.who, self.target)

    @property
    def on_the_map(self) -> bool:
        return bool(position(self.fight, self.who) and position(self.fight, self.target))

    @property
    def usual(self) -> int:
        """The known range. The Shot screen, which has no fight to ask, starts at short range."""
        if (known := self.known) is not None:
            return known
        bands = self.weapon.bands
        return max(self._rise, bands.get("short") or next(iter(bands.values())))

    def band(self, meters: int) -> str | None:
        return band_of(self.weapon, meters)

    def with_height(self, meters: int) -> int | None:
        """The straight line, when these meters are so few that they must be along the ground."""
        return slant(self.fight, self.who, self.target, meters) if self._rise > meters else None

    @property
    def covered_by_vehicle(self) -> bool:
        ride = self.fight.ride(self.target)
        return ride is not None and not self.fight.type_of(ride).cycle

    @property
    def head_on(self) -> bool | None:
        """Whether the map shows it heading straight toward or away. None if it cannot matter."""
        fight, target = self.fight, self.target
        if not isinstance(target, Vehicle) or fight.type_of(target).kind != "ground":
            return None
        return heading_straight(fight, self.who, target) if target.craft.speed else None

    @property
    def brawlers(self) -> list[Character]:
        """Those in a melee with the target, when the shot comes into it from outside."""
        foes = opponents(self.fight, self.target) if isinstance(self.target, Character) else []
        return [] if any(each.id == self.who.id for each in foes) else foes

    @property
    def _rise(self) -> int:
        return abs(height(self.fight, self.who) - height(self.fight, self.target))


class Hiding(NamedTuple):
    """A span of how much of a target is hidden, in percent, and whether it `counts` as cover."""

    low: int
    high: int
    counts: bool


def degrees_of_hiding(book: Rulebook) -> list[Hiding]:
    """Short of being wholly hidden, which leaves no shot."""
    rows = book.hard_cover.values()
    return [Hiding(row.low, min(row.high, WHOLLY - 1), bool(row.value)) for row in rows]


def can_take_cover(fight: Fight, pieces: Sequence[Piece]) -> list[Character]:
    """Those of them who are alive, on foot and not among obstacles."""
    people = living([each for each in pieces if isinstance(each, Character) and not each.aboard])
    return [each for each in people if not ground_decides(fight, each)]


def known_out_of_reach(fight: Fight, who: Character, target: Piece) -> bool:
    meters = range_between(fight, who, target)
    return meters is not None and meters > reach(fight.rulebook, who)


def deciding_lines(
    first: LineOfFire, attackers: Sequence[Character], targets: Sequence[Piece]
) -> list[LineOfFire]:
    """Those that set the range: to one attacker's farthest target, or to each member's own."""
    if len(attackers) > 1:
        pairs = zip(attackers, cycle(targets))
        return [first._replace(who=who, target=target) for who, target in pairs]
    lines = [first._replace(target=each) for each in targets]
    return [max(lines, key=lambda line: -1 if line.known is None else line.known)]


def open_to_a_blast(fight: Fight) -> list[Piece]:
    return [each for each in fight.pieces() if can_be_caught(each)]
