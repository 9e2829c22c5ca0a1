"""robot.combat and creature.stats."""

import pytest

from sfcore.rules.people.abilities import initiative_modifier
from sfcore.rules.referee.recruits import stock
from tests.support.duel import attack, bob, chance, duel, later, stopped
from tests.support.table import play, reminders, set_up

ROBOT = {"kind": "robot", "level": 3, "sta": 100, "blow": "2d10"}


def recruit(kind, name="Ann", others=None, **fields):
    fight = play(set_up(**(others or {"bob": {}})), "recruit", type=kind, name=name, **fields)
    return fight, fight.characters[name.lower()]


@pytest.mark.parametrize(
    ("kind", "sta", "blow", "levels", "speed"),
    [
        ("combat-robot", 100, "2d10", (2, 4), 120),
        ("warbot", 500, "6d10", (5, 6), 120),
        ("security-robot", 100, "2d10", (2, 6), 90),
        ("maintenance-robot", 100, "2d10", (1, 4), 60),
        ("heavy-duty-robot", 500, "6d10", (1, 4), 30),
        ("service-robot", 100, "2d10", (3, 6), 30),
        ("cybot", 100, "2d10", (4, 6), 30),
        ("robot-brain", 500, "6d10", (6, 6), 30),
    ],
)
def test_each_robot(kind, sta, blow, levels, speed):
    for level in range(1, 7):
        fight, robot = recruit(kind, level=level)
        assert (robot.stamina, str(robot.blow), robot.speed) == (sta, blow, speed)
        assert chance(fight, weapon="unarmed") == 30 + 10 * level
        assert initiative_modifier(fight, robot) == level + 3
        usual = levels[0] <= level <= levels[1]
        assert reminders(fight, "recruit", type=kind, level=level) == ([] if usual else ["level"])


def test_a_robot_takes_modifiers_but_feels_no_wounds():
    assert chance(duel("laser-pistol", ROBOT | {"stamina": 1}), range=20) == 50


def test_a_robot_is_never_stunned_or_knocked_out_and_stops_at_zero():
    fight = duel("electrostunner", bob=ROBOT)
    assert bob(attack(fight, [1], mode="stun")).status == "active"
    assert bob(attack(fight, [1, 20])).status == "active"
    assert bob(play(fight, "damage", targets="bob", points=150)).stamina == 0


def test_a_robots_club_is_still_blunt():
    assert bob(attack(duel("club", ROBOT), [10, 4, 9])).status == "unconscious"


@pytest.mark.parametrize(
    ("kind", "size", "speed", "im", "sta", "to_hit", "blow"),
    [
        ("mordax", "small", 60, 7, 10, 45, "1d2"),
        ("queequeg", "large", 90, 6, 180, 50, "3d10"),
        ("sand-shark", "giant", 60, 5, 80, 50, "2d10"),
        ("funnel-worm", "giant", 30, 4, 200, 45, "3d10"),
    ],
)
def test_each_creature(kind, size, speed, im, sta, to_hit, blow):
    fight, beast = recruit(kind)
    assert (beast.size, beast.speed, beast.stamina, str(beast.blow)) == (size, speed, sta, blow)
    assert (initiative_modifier(fight, beast), chance(fight)) == (im, to_hit)


def test_a_mordax_bite_poisons_for_25():
    assert bob(later(attack(recruit("mordax")[0], [11, 2]), 10)).stamina == 45 - 2 - 25


def test_a_queequeg_reaches_five_meters():
    fight, _ = recruit("queequeg")
    assert [stopped(fight, range=meters) for meters in (5, 6)] == [[], ["reach"]]


@pytest.mark.parametrize(
    ("kind", "weapon", "dice", "left"),
    [("queequeg", "gyrojet-rifle", [5, 21], 170), ("sand-shark", "needler-rifle", [5], 80)],
)
def test_tough_hides(kind, weapon, dice, left):
    fight, _ = recruit(kind, "Bob", {"ann": {"weapons": [weapon]}})
    assert bob(attack(fight, dice)).stamina == left


@pytest.mark.parametrize("kind", duel().rulebook.opponents)
def test_every_ready_made_opponent_can_use_all_it_carries(kind):
    fight, who = recruit(kind)
    assert kind in stock(fight.rulebook)
    assert [stopped(fight, weapon=each.id) for each in who.weapons] == [[]] * len(who.weapons)
