"""What a wound risks besides the stamina that it takes, such as a critical hit or a knock-out.

A risk is the number of Stamina checks that it takes to stay up, or `KNOCKOUT`, or `FATAL`. The
rules are asked which it is, by rehearsing them with every check passed or every check failed.
"""

from collections import defaultdict
from typing import NamedTuple

from sfcore.dice import Rehearsal, RoughAnswers
from sfcore.model.character import Body
from sfcore.rulebook.variant_rows import Location
from sfcore.rules.core.scene import Hit, Share, Strike, Victim
from sfcore.rules.people.wounds import after_effects
from sfcore.rules.variants.house.location import VITAL

NO_RISK, ONE_CHECK, KNOCKOUT, FATAL = 0, 1, 100, 101
_LUCKY, _UNLUCKY = Rehearsal(), Rehearsal(passing=False)

# The weight of each number, such as of points.
Weights = dict[int, int]
# The points of each share that has got through, with the number of the zone that it landed in.
Shares = tuple[tuple[int, int], ...]


def both(risk: int, other: int) -> int:
    return risk + other if risk + other < KNOCKOUT else max(risk, other)


def add_sums(sums: Weights, first: Weights, second: Weights) -> None:
    """Count into `sums`, which starts each number at 0, one of the first plus one of the second."""
    fewer, more = (first, second) if len(first) < len(second) else (second, first)
    for one, weight in fewer.items():
        for other, ways in more.items():
            sums[one + other] += weight * ways


def risk_of_hit(victim: Victim, strike: Strike, hit: Hit) -> int:
    """That of a lucky roll or a stun, wherever it lands."""
    body = victim.character.body
    if after_effects(_UNLUCKY, victim, body, strike, hit).active:
        return NO_RISK
    return ONE_CHECK if after_effects(_LUCKY, victim, body, strike, hit).active else KNOCKOUT


class Zone(NamedTuple):
    """Locations that armor treats alike, for which `location` stands. `ways` are by vital part."""

    location: Location | None
    ways: dict[str, int]


class Anatomy:
    """Where a share of damage can land on the victim, and what it risks there."""

    def __init__(self, victim: Victim) -> None:
        self._victim, self._body = victim, victim.character.body
        places, self.out_of = RoughAnswers().spread(victim.steps.locate, victim, 0)
        zones: dict[bool, Zone] = {}
        self._vitals: dict[str, Location] = {}
        for (_, location, _), weight in places:
            bare = location is not None and location.id in victim.character.bare
            ways, part = zones.setdefault(bare, Zone(location, defaultdict(int))).ways, ""
            if location and location.part in VITAL:
                self._vitals[part := location.part] = location
            ways[part] += weight
        self.zones = list(zones.values())
        # The points in all the vital parts are kept as one number, with a digit for each part.
        self._base = max(1, self._body.stamina)
        self._units = {part: self._base**digit for digit, part in enumerate(self._vitals)}
        self._landed: dict[Shares, Weights] = {(): {0: 1}}
        self._risks: dict[int, int] = {0: NO_RISK}

    def risks(self, shares: Shares) -> Weights:
        """The weight of each risk, if the shares land in those zones."""
        if sum([points for points, _ in shares]) >= self._body.stamina:
            # They kill wherever they land.
            shares = tuple([(0, zone) for _, zone in shares])
        risks: Weights = defaultdict(int)
        for points, weight in self._in_vitals(shares).items():
            risks[self._risk(points)] += weight
        return risks

    def _in_vitals(self, shares: Shares) -> Weights:
        """Damage is shared evenly, so many totals begin with the same shares."""
        if (sums := self._landed.get(shares)) is None:
            (points, zone), before = shares[-1], self._in_vitals(shares[:-1])
            last: Weights = defaultdict(int)
            for part, ways in self.zones[zone].ways.items():
                last[points * self._units.get(part, 0)] += ways
            sums = self._landed[shares] = defaultdict(int)
            add_sums(sums, before, last)
        return sums

    def _risk(self, points: int) -> int:
        if (risk := self._risks.get(points)) is None:
            part = next(part for part, unit in self._units.items() if points // unit % self._base)
            here = points // self._units[part] % self._base
            if elsewhere := points - here * self._units[part]:
                risk = both(self._risk(points - elsewhere), self._risk(elsewhere))
            else:
                risk = _shown_by(self._aftermath(Share(here, self._vitals[part])))
            self._risks[points] = risk
        return risk

    def _aftermath(self, share: Share) -> Body:
        return self._victim.steps.aftermath(_UNLUCKY, self._victim, self._body, [share])


def _shown_by(body: Body) -> int:
    """The risk that has left this body, with every check failed."""
    if body.stamina <= 0:
        return FATAL
    return NO_RISK if body.active else ONE_CHECK
