"""Immunity and half damage by kind (`creature.hide`)."""

import pytest

from sfcore.rulebook.harms import HARMS
from tests.support.duel import afflicted, attack, bob, duel, later
from tests.support.table import conditions, play

# A weapon, the rolls of a hit, the points that it does, and the kinds that it is of.
HITS = [
    ("laser-pistol", {"seu": 2}, [5, 15], 15, {"laser"}),
    ("auto-pistol", {}, [5, 9], 9, {"projectile"}),
    ("gyrojet-pistol", {"range": 10}, [5, 15], 15, {"projectile"}),
    ("bow", {}, [5, 9], 9, set()),
    ("needler-pistol", {}, [5, 15], 15, {"needler"}),
    ("sonic-disruptor", {}, [5, 31], 31, {"sonic"}),
    ("electrostunner", {}, [5, 31], 31, {"electric"}),
    ("sword", {}, [5, 15], 18, {"melee"}),
    ("sonic-sword", {}, [5, 31], 31, {"melee", "sonic"}),
    ("fragmentation-grenade", {"range": 5}, [5, 41, 99], 41, {"blast"}),
    ("incendiary-grenade", {"range": 5}, [5, 21, 99], 21, {"fire"}),
]


@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize(("weapon", "fields", "dice", "points", "kinds"), HITS)
def test_each_kind_counts_against_its_own_weapons_alone(weapon, fields, dice, points, kinds, harm):
    def lost(sheet, rolls):
        return 100 - bob(attack(duel(weapon, bob={"sta": 100, **sheet}), rolls, **fields)).stamina

    applies = harm in kinds
    assert lost({"half": [harm]}, dice) == (points // 2 if applies else points)
    # Whoever is immune has no need of a save. Only a blast has its damage rolled.
    needed = dice[: 2 if "grenade" in weapon else 1]
    assert lost({"immune": [harm]}, needed if applies else dice) == (0 if applies else points)


def test_it_is_halved_once_whatever_its_kinds():
    fight = duel("sonic-sword", bob={"half": ["melee", "sonic"]})
    assert bob(attack(fight, [5, 31])).stamina == 45 - 15


def test_it_comes_after_the_save_and_before_the_suit():
    fight = duel("fragmentation-grenade", bob={"half": ["blast"], "suit": "skeinsuit"})
    # 43 is saved to 21 and halved to 10, of which the suit takes 5.
    after = bob(attack(fight, [5, 43, 1], range=5))
    assert (after.stamina, after.body.suit_wear) == (40, 5)


def test_immunity_stops_what_comes_with_the_hit():
    stunned = attack(duel("electrostunner", bob={"immune": ["stun"]}), [1], mode="stun")
    gassed = attack(duel("doze-grenade", bob={"immune": ["gas"]}), [1], range=5)
    needled = attack(duel("needler-pistol", bob={"immune": ["needler"]}), [1], mode="stun")
    assert [conditions(each, "bob") for each in (stunned, gassed, needled)] == [{}] * 3


def test_half_from_gas_halves_its_poison():
    fight = attack(duel("poison-grenade", bob={"half": ["gas"]}), [5, 99], range=5)
    assert bob(later(fight, 12)).stamina == 45 - 10 * 2


def test_a_fire_and_declared_damage_count_too():
    def burning(**sheet):
        return afflicted(duel(bob=sheet), "bob", "alight", turns=3)

    assert bob(later(burning(half=["fire"]), 1, [9])).stamina == 41
    assert bob(later(burning(immune=["fire"]), 1)).stamina == 45
    fight = duel(bob={"half": ["laser"]})
    assert bob(play(fight, "damage", targets="bob", points=15, defense="albedo")).stamina == 38
    assert bob(play(fight, "damage", targets="bob", points=15)).stamina == 30
