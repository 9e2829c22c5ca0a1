"""Adding up a volley's losses gives the odds of replaying it, whatever the victim and the rules."""

import os
from random import Random

import pytest

from sfcore import Budget, Odds
from sfcore.analysis.odds.endings import Endings
from sfcore.model.switches import switched
from tests.support.brute_force import every_ending, share_of
from tests.support.duel import bob, usual
from tests.support.house import house
from tests.support.table import play, step

RULES = ["house.armor", "house.concussion", "house.location", "house.critical", "house.burst"]
# Under Alpha Dawn, each has few enough totals to be replayed quickly.
ATTACKS = [
    ("laser-pistol", {"seu": 1, "shots": 2}),
    ("auto-pistol", {"shots": 2}),
    ("needler-rifle", {"mode": "stun", "shots": 2}),
    ("electrostunner", {"mode": "stun"}),
    ("stunstick", {"mode": "stun"}),
    ("incendiary-grenade", {}),
    (None, {"shots": 2}),
]
SPREAD = [("auto-rifle", {"mode": "burst"}), ("fragmentation-grenade", {"result_shift": -2})]


def victim(random):
    sta = random.choice([8, 20, 45, 130])
    return {
        "kind": random.choice(["person", "person", "person", "robot"]),
        "race": random.choice(["human", "vrusk", "dralasite"]),
        "vitals": random.random() < 0.5,
        "sta": sta,
        "stamina": random.choice([sta, sta, sta // 2, 1]),
        "armor": random.choice(["", "leather", "korane"]),
        "bare": random.choice([[], ["head"], ["chest", "abdomen"]]),
        "suit": random.choice(["", "", "skeinsuit", "albedo-suit"]),
        "suit_wear": 46,
        "screen": random.choice(["", "", "gauss-screen", "inertia-screen"]),
        "seu": 3,
    }


def random_attack(seed):
    random = Random(seed)
    system = random.choice(["alpha-dawn", "zebulon"])
    weapon, fields = random.choice(ATTACKS + SPREAD * 2 if system == "zebulon" else ATTACKS)
    fight = house(weapon, bob=victim(random), options=[], system=system)
    wanted = [each for each in RULES if random.random() < 0.7]
    fight = fight._replace(options=switched(fight.rulebook, (), wanted))
    if condition := random.choice(["", "", "", "coughing", "unconscious"]):
        fight = play(fight, "afflict", targets="bob", condition=condition)
    return fight, step("attack", **usual(fight, fields))


def figures(fight, action):
    """Each is asked alone, which lets it take its shortest way."""
    return [getattr(Odds(fight, action), name) for name in ("down", "kill", "damage")]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "80"))))
def test_random_attacks_add_up_to_the_odds_of_replaying_them(seed, monkeypatch):
    summed = figures(*random_attack(seed))
    monkeypatch.setattr(Endings, "_adds_up", lambda *_: False)
    assert summed == figures(*random_attack(seed))


@pytest.mark.parametrize(
    ("weapon", "system", "target", "fields"),
    [
        ("needler-rifle", "zebulon", {"sta": 30}, {"mode": "stun", "shots": 2}),
        ("electrostunner", "alpha-dawn", {"sta": 30}, {"mode": "stun"}),
        ("incendiary-grenade", "zebulon", {"sta": 60, "burns": 20, "stamina": 40}, {}),
        (
            "auto-rifle",
            "zebulon",
            {"sta": 90, "armor": "leather", "bare": ["head"]},
            {"mode": "burst"},
        ),
    ],
)
def test_stuns_burns_and_spread_wounds_agree_with_brute_force(weapon, system, target, fields):
    options = ["house.critical", "house.burst"] if weapon == "auto-rifle" else []
    fight = house(weapon, bob=target, options=options, system=system)
    action = step("attack", **usual(fight, fields))
    ends = every_ending(fight, action, lambda end: bob(end.fight).status)
    odds = Odds(fight, action)
    assert 0 < odds.down == share_of(ends, lambda status: status != "active")
    assert odds.kill == ends.get("dead", 0)


@pytest.mark.parametrize(
    ("weapon", "fields"),
    [
        ("auto-rifle", {"mode": "burst"}),
        ("fragmentation-grenade", {}),
        ("incendiary-grenade", {}),
        ("laser-rifle", {"seu": 10, "shots": 2}),
        ("needler-rifle", {"mode": "stun", "shots": 3}),
    ],
)
def test_common_attacks_under_every_house_rule_are_little_work(weapon, fields):
    fight, budget = house(weapon), Budget()
    assert Odds(fight, step("attack", **usual(fight, fields)), budget).kill >= 0
    assert 0 < budget.spent < 600
