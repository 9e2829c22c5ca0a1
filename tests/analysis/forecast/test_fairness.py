"""Neither a side's name nor its place in the list helps it, and mirrored fights come to an end."""

import os
from zlib import crc32

import pytest

from sfcore import Forecast, RandomDice
from sfcore.analysis.forecast.opening import opening
from sfcore.analysis.forecast.playout import play_out
from sfcore.dice import Dice
from sfcore.dice.budget import at_once
from sfcore.tactics.battle import Battle
from tools.bench.line_ups import APART, SIDES, line_ups

LINE_UPS = dict(line_ups())
# Set it for a longer search.
SEEDS = int(os.environ.get("MIRRORS", "1"))


def twin(ident):
    return dict(zip(SIDES, reversed(SIDES), strict=True)).get(ident[:1], "") + ident[1:]


class OwnDice(Dice):
    """Each roller has a run of luck of their own, or if `swapped` their twin's."""

    def __init__(self, seed, *, swapped=False):
        self.seed, self.swapped, self.lucks = seed, swapped, {}

    def total(self, ask, who, pool):
        key = f"{self.seed} {ask} {twin(who) if self.swapped else who}"
        if key not in self.lucks:
            self.lucks[key] = RandomDice(crc32(key.encode()))
        return self.lucks[key].total(ask, who, pool)


def played(fight, dice):
    """How long it took, and how each piece ended."""
    start = opening(fight, APART)
    ending = at_once(play_out(start, Battle(start.first_turn, dice)))
    return ending.turns, {p.id: (p.gauge, p.is_up, p.gone) for p in ending.fight.pieces()}


@pytest.mark.parametrize("name", LINE_UPS)
def test_the_other_side_with_the_same_luck_fares_the_same_whichever_is_listed_first(name):
    make = LINE_UPS[name]
    for seed in range(SEEDS):
        turns, fates = played(make(), OwnDice(seed))
        assert played(make(order=SIDES[::-1]), OwnDice(seed)) == (turns, fates), seed
        mirrored = {twin(ident): fate for ident, fate in fates.items()}
        assert played(make(), OwnDice(seed, swapped=True)) == (turns, mirrored), seed
        assert turns < 100


@pytest.mark.parametrize("name", ["cars", "jetcopters, on the map"])
def test_a_forecast_of_mirrored_crews_is_even_and_ends(name):
    result = Forecast(LINE_UPS[name](), 1, APART).play(150).result
    first, second = (side.wins for side in result.sides)
    # Within twice the margin of even, which a fair forecast misses once in 10,000. That is 16%.
    assert abs(first.value - second.value) / 2 <= first.high - first.low
    assert result.stalemate.value < 0.1
