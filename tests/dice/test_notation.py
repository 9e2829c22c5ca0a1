from collections import Counter
from itertools import product

import pytest

from sfcore import BadInputError, Pool
from sfcore.dice.notation import ways


@pytest.mark.parametrize(
    ("text", "pool", "printed"),
    [
        ("2d10", Pool(2), "2d10"),
        (" 1D5 + 3", Pool(1, 5, 3), "1d5+3"),
        ("d100", Pool(1, 100), "d100"),
        ("3d10-2", Pool(3, 10, -2), "3d10-2"),
        ("14", Pool(0, 10, 14), "14"),
        ("0", Pool(0), "0"),
        ("2000d2", Pool(2000, 2), "2000d2"),
    ],
)
def test_dice_are_read_and_printed(text, pool, printed):
    assert Pool.parse(text) == pool
    assert str(pool) == printed


@pytest.mark.parametrize("text", ["", "d", "2d", "2x10", "-3", "1d1", "1d101", "2001d10", "²d10"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(BadInputError):
        Pool.parse(text)


@pytest.mark.parametrize(
    ("pool", "typed", "total"),
    [("d100", "00", 100), ("d100", " 07", 7), ("1d10", "0", 10), ("3d10+5", "3", 3)],
)
def test_real_dice_are_read_as_they_lie(pool, typed, total):
    assert Pool.parse(pool).read(typed) == total


@pytest.mark.parametrize("typed", ["", "0", "2", "31", "-4", "4.5", "ten"])
def test_an_impossible_total_is_told_the_span(typed):
    with pytest.raises(BadInputError, match="3d10 shows 3-30"):
        Pool(3).read(typed)


@pytest.mark.parametrize(("number", "sides"), [(0, 10), (1, 100), (3, 10), (4, 5), (6, 2)])
def test_ways_agree_with_counting(number, sides):
    totals = Counter(map(sum, product(range(1, sides + 1), repeat=number)))
    assert ways(number, sides) == tuple(totals[total] for total in sorted(totals))
