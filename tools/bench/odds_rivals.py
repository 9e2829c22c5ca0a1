"""The odds questions answered with icepool, as quickly as we know how.

Each is written for its one question, with the rules' figures filled in. States are plain tuples.
The last shot of a volley is never applied: the defenses are inverted by hand, which leaves only a
comparison of two dice. A chance to hit of 45 is 2 for a knock-out, 43 for a hit and 55 for a miss.
"""

from collections.abc import Callable
from fractions import Fraction

import icepool
from icepool import Die

KNOCKOUT, HIT, MISS = Fraction(2, 100), Fraction(43, 100), Fraction(55, 100)
# Stamina, the screen's power and the points left in the suit.
State = tuple[int, int, int]
DOWN = (0, 0, 0)


def d10s(number: int) -> Die:
    """From a new die, because each one remembers its sums."""
    return number @ Die(range(1, 11))


def total(number: int) -> list[int]:
    return list(d10s(number).quantities())


def one_shot(number: int, stamina: int) -> Fraction:
    return Fraction(KNOCKOUT + HIT * d10s(number).probability(">=", stamina))


def two_shots(number: int, stamina: int) -> Fraction:
    shot = Die([0, d10s(number)], times=[55, 43])
    return Fraction(1 - (1 - KNOCKOUT) ** 2 * (shot < stamina - shot).probability(True))


def albedo(state: State, points: int) -> State:
    stamina, power, suit = state
    screened = min(points, 5 * power)
    stopped = min(points - screened, suit)
    return stamina - points + screened + stopped, power + -screened // 5, suit - stopped


def albedo_bears(state: State, through: int) -> int:
    return through + 5 * state[1] + state[2]


def inertia(state: State, points: int) -> State:
    stamina, power, suit = state
    if power >= 2:
        points, power = points // 2, power - 2
    stopped = min(points - points // 2, suit)
    return stamina - points + stopped, power, suit - stopped


def inertia_bears(state: State, through: int) -> int:
    points = min(2 * through + 1, through + state[2])
    return 2 * points + 1 if state[1] >= 2 else points


def defended(
    shots: int,
    number: int,
    start: State,
    strike: Callable[[State, int], State],
    bears: Callable[[State, int], int],
) -> Fraction:
    """`bears` gives the most points that let no more than so many through."""

    def shoot(state: State, points: int) -> State:
        if not points or state == DOWN:
            return state
        after = strike(state, abs(points))
        return DOWN if after[0] <= 0 or (points < 0 and after[0] < state[0]) else after

    damage = d10s(number)
    shot, state = Die([0, damage, -damage], times=[55, 43, 2]), Die([start])
    for _ in range(shots - 1):
        state = icepool.map(shoot, state, shot, star=False)
    felling = state.map(lambda s: bears(s, s[0] - 1) if s[0] else 0, star=False)
    piercing = state.map(lambda s: bears(s, 0) if s[0] else 0, star=False)
    return Fraction(
        MISS * state.probability(DOWN)
        + HIT * (damage > felling).probability(True)
        + KNOCKOUT * (damage > piercing).probability(True)
    )


def burst(staminas: tuple[int, ...]) -> list[Fraction]:
    """7d10 shared among three, at 20 more to hit."""
    damage, hit = d10s(7), HIT + Fraction(20, 100)
    return [
        KNOCKOUT + hit * damage.probability(">=", 3 * stamina - 2 + place)
        for place, stamina in enumerate(staminas)
    ]


def crash(fatal: tuple[int, ...]) -> list[Fraction]:
    """8d10 each, against the total that would kill them."""
    damage = d10s(8)
    return [damage.probability(">=", each) for each in fatal]


def zebulon(tops: tuple[int, ...], most: int, stamina: int) -> Fraction:
    faces = [top - below for below, top in zip((0, *tops), (*tops, 100), strict=True)]
    shot = Die([most * quarters // 4 for quarters in (4, 3, 2, 1, 0)], times=faces)
    return Fraction((shot >= stamina - shot).probability(True))


def grenade(stamina: int) -> Fraction:
    """8d10, halved by a dodge at 45 and again by a skeinsuit."""
    damage = d10s(8)
    kills = (45 * damage.probability(">=", 4 * stamina)) / 100
    return Fraction(KNOCKOUT + HIT * (kills + 55 * damage.probability(">=", 2 * stamina) / 100))


def needles(shots: int, stamina: int) -> Fraction:
    """1d10 each, and then a check against the stamina that is left."""

    def shoot(left: int, points: int) -> object:
        if not left or not points:
            return left
        left -= points
        return Die([left, 0], times=[left, 100 - left]) if points > 0 and left > 0 else 0

    shot, left = Die([0, d10s(1), -1], times=[55, 43, 2]), Die([stamina])
    for _ in range(shots):
        left = icepool.map(shoot, left, shot)
    return Fraction(left.probability(0))
