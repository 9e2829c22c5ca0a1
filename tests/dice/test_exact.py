from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sfcore import Pool
from sfcore.dice import Budget, EveryAnswer, TooLargeError

D2, D4 = Pool(1, 2), Pool(1, 4)


def roll_on(dice):
    """Paths of different lengths: a 4 earns a second die."""
    first = dice.total("", "", D4)
    return first + dice.total("", "", D2) if first == 4 else first


def add(dice, total, weight):
    return total + weight * dice.step(roll_on)


def test_paths_of_different_lengths_are_weighed():
    quarter, eighth = Fraction(1, 4), Fraction(1, 8)
    wanted = {1: quarter, 2: quarter, 3: quarter, 5: eighth, 6: eighth}
    assert EveryAnswer().spread(roll_on).by(int) == wanted


def test_a_chain_agrees_with_counting():
    faces = [1, 1, 2, 2, 3, 3, 5, 6]
    totals = Counter(a + 2 * b + c for a, b, c in product(faces, repeat=3))
    spread = EveryAnswer().spread(lambda dice: dice.chain(add, 0, (1, 2, 1)))
    assert spread.by(int) == {total: Fraction(n, 8**3) for total, n in totals.items()}


def test_a_settled_state_skips_the_rest_of_a_chain():
    spread = EveryAnswer(settled=bool).spread(lambda dice: dice.chain(add, 0, (1, 100)))
    assert max(spread.by(int)) == 6


@pytest.mark.parametrize(("score", "percent"), [(-5, 0), (0, 0), (37, 37), (100, 100), (130, 100)])
def test_a_check_has_its_percent(score, percent):
    spread = EveryAnswer().spread(lambda dice: dice.check("", "", score))
    assert spread.chance(bool) == Fraction(percent, 100)


def test_a_budget_stops_the_work():
    with pytest.raises(TooLargeError):
        EveryAnswer(budget=Budget(4)).spread(roll_on)
