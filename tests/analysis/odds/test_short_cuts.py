"""A short cut is taken only under rules that are safe for it, and then changes no answer."""

import os
from contextlib import suppress

import pytest

from sfcore import Odds
from sfcore.dice import Budget, TooLargeError
from sfcore.rules.core.steps import Rule, ShortCut
from sfcore.rules.variants.pipeline import RULES, steps_for
from tests.support import trial_rules as trial
from tests.support.brute_force import every_ending
from tests.support.duel import usual
from tests.support.house import house
from tests.support.table import play, step
from tests.support.trial_rules import listed, under
from tests.support.vehicles import crewed
from tools.bench.random_actions import cases

SILENT = Rule("house.silent", lambda steps: steps)
ARMORED = {"sta": 16, "str": 4, "armor": "leather", "bare": ["left-arm"]}


def shots(weapon, bob, options=(), system="alpha-dawn", **fields):
    fight = house(weapon, bob=bob, options=list(options), system=system)
    return fight, step("attack", **usual(fight, fields))


def crash(sheet):
    fight = crewed(dan=None, others={"bob": {"aboard": "car", **sheet}}, speed=40)
    return fight, step("crash", vehicle="car")


def figures(fight, action):
    """Each is asked alone, which lets it take its shortest way."""
    return [getattr(Odds(fight, action).of("bob"), name) for name in ("down", "kill", "damage")]


CASES = {
    "two shots": shots("laser-pistol", {"sta": 12}, seu=1, shots=2),
    "a failing suit": shots(
        "laser-pistol", {"sta": 9, "suit": "albedo-suit", "suit_wear": 95}, seu=1, shots=2
    ),
    "armor": shots("auto-pistol", ARMORED | {"stamina": 3}, ["house.armor"], shots=2),
    "colours": shots("gyrojet-pistol", ARMORED, ["house.armor"], "zebulon", shots=2),
    "a burst": shots("submachine-gun", {"sta": 30}, (), "zebulon", mode="burst", result_shift=-1),
    "a grenade": shots("fragmentation-grenade", {"sta": 40}, (), "zebulon", result_shift=-3),
    "blows": shots(None, {"sta": 6}, shots=2),
    "a crash": crash(ARMORED | {"sta": 8}),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_rule_is_safe_for_the_short_cuts_that_it_claims(rule, case):
    fight, action = CASES[case]
    fight = under(rule, fight)
    with listed(SILENT):
        assert figures(fight, action) == figures(under(SILENT, fight), action)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "3"))))
def test_random_attacks_under_house_rules_have_the_odds_of_the_slow_way(seed):
    def answers(fight, action):
        odds = Odds(fight, action, Budget(4000))
        return [(odds.of(who).damage, odds.of(who).down, odds.of(who).kill) for who in odds.people]

    compared = 0
    for _, fight, action in cases(8, seed, house=True):
        with suppress(TooLargeError), listed(SILENT):
            assert answers(under(SILENT, fight), action) == answers(fight, action)
            compared += 1
    assert compared


@pytest.mark.parametrize("weapon", ["fragmentation-grenade", "laser-pistol"])
def test_placed_wounds_add_to_a_crash_and_to_each_other(weapon):
    """With armor's wear, bare places, coughing and a second shot at someone down."""
    options = ["house.critical", "house.concussion"]
    fight = house(weapon, bob=ARMORED | {"sta": 24}, options=options, system="zebulon")
    fight = play(fight, "afflict", targets="bob", condition="coughing")
    fight = play(fight, "recruit", type="hover-cycle", speed=20)
    fight = play(fight, "edit", targets="hover-cycle", values={"driver": "bob"})
    more = {"seu": 1, "shots": 2} if weapon == "laser-pistol" else {"result_shift": -3}
    action = step("attack", **usual(fight, more))
    with listed(SILENT):
        assert figures(fight, action) == figures(under(SILENT, fight), action)


def test_one_rule_that_says_nothing_rules_out_every_short_cut():
    with listed(SILENT):
        assert steps_for("zebulon", ("house.armor", SILENT.id)).short_cuts == ShortCut.NONE


@pytest.mark.parametrize(
    ("rule", "unsafe_for", "case"),
    [
        (trial.LAST_STAND, ShortCut.SUMMED_DAMAGE, CASES["two shots"]),
        (trial.LAST_STAND, ShortCut.PLACED_WOUNDS | ShortCut.ROUGH_ODDS, CASES["two shots"]),
        (trial.RUDE_AWAKENING, ShortCut.ROUGH_ODDS, CASES["two shots"]),
        (trial.LUCKY_LANDING, ShortCut.ROUGH_ODDS, crash({"sta": 8})),
        (
            trial.TOUGH_LEGS,
            ShortCut.ROUGH_ODDS,
            shots("laser-pistol", {"sta": 6}, ["house.location"], seu=1),
        ),
        (
            trial.KICKED_WHEN_DOWN,
            ShortCut.ROUGH_ODDS,
            shots("auto-pistol", ARMORED | {"sta": 7}, ["house.concussion"], "zebulon", shots=2),
        ),
    ],
    ids=lambda each: getattr(each, "id", ""),
)
def test_a_rule_that_says_nothing_gets_the_odds_of_brute_force(rule, unsafe_for, case):
    fight, action = under(rule, case[0]), case[1]
    with listed(rule):
        down = every_ending(fight, action, lambda end: end.fight.characters["bob"].body.active)[
            False
        ]
        assert Odds(fight, action).of("bob").down == down
    with listed(rule._replace(safe_for=unsafe_for)):
        assert Odds(fight, action).of("bob").down != down, "this case would not catch a false claim"
