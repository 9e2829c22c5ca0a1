"""Cover belongs to the character until they move. Soft is -10 and hard -20 (`hit.cover`)."""

from fractions import Fraction

import pytest

from sfcore import Odds
from sfcore.analysis.map.hit_chances import chance_to_hit
from sfcore.tactics.armory import Armory
from tests.support.table import play, refusals, set_up, step, told
from tests.support.tactics import best

# Half of DEX 100, at point-blank range.
SHOT = {"by": "ann", "weapon": "laser-rifle", "targets": "bob", "range": 5, "shots": 1, "seu": 1}


def duel(options=(), **bob):
    ann = {"side": "A", "dex": 100, "weapons": ["laser-rifle"]}
    car = {"type": "hover-car"}
    return set_up(ann=ann, bob={"side": "B", **bob}, cy={"side": "B"}, car=car, options=[*options])


def chance(fight, **fields):
    return chance_to_hit(fight, step("attack", **SHOT | fields))


@pytest.mark.parametrize(
    ("lasting", "this_shot", "expected"),
    [("", "", 50), ("soft", "", 40), ("hard", "", 30), ("hard", "soft", 40), ("hard", "none", 50)],
)
def test_it_counts_unless_the_shot_names_its_own(lasting, this_shot, expected):
    fight = duel(cover=lasting)
    assert chance(fight, cover=this_shot) == expected
    assert Odds(fight, step("attack", **SHOT, cover=this_shot)).hit == Fraction(expected, 100)


def test_a_steps_own_cover_is_for_that_shot_alone():
    assert chance(play(duel(), "attack", [90], **SHOT, cover="hard")) == 50


def test_it_is_one_targets_and_not_for_melee():
    assert chance(duel(cover="hard"), targets="cy") == 50
    blow = step("attack", by="ann", targets="bob")
    assert chance_to_hit(duel(cover="hard"), blow) == chance_to_hit(duel(), blow)


@pytest.mark.parametrize(
    ("bob", "expected"),
    [
        ({"cover": "hard"}, 30),
        ({"cover": "hard", "cover_percent": 80}, 20),
        ({"cover": "soft", "cover_thickness": "unseen"}, 20),
    ],
)
def test_the_house_rules_details_last_too(bob, expected):
    assert chance(duel(["house.cover"], **bob)) == expected


def test_there_is_no_shot_at_someone_wholly_hidden():
    fight = duel(["house.cover"], cover="hard", cover_percent=100)
    assert refusals(fight, "attack", **SHOT) == ["no-shot"]
    assert not refusals(fight, "attack", **SHOT | {"targets": "cy"})


def test_moving_ends_it_and_staying_does_not():
    fight = play(duel(cover="hard", at=[0, 0]), "range", by="ann", target="bob", meters=8)

    def after(action, dice=(), **fields):
        return play(fight, action, dice, **fields).characters["bob"].cover

    assert "leaves-cover" in told(fight, "walk", by="bob", to=[3, 0])
    assert not after("walk", by="bob", to=[3, 0])
    assert not after("edit", targets="bob", values={"moving": "running"})
    assert not after("board", by="bob", target="car")
    assert not after("attack", [90], by="bob", targets="ann", shots=1, force=True)
    assert after("walk", by="bob", to=[0, 0])
    assert after("edit", targets="bob", values={"moving": "stationary"})
    assert after("end-turn")


def test_a_kept_plan_is_not_used_once_the_target_has_left_cover():
    fight = play(duel(cover="hard"), "range", by="ann", target="bob", meters=5)
    armory, bob = Armory(fight), fight.characters["bob"]
    assert best(fight, 5, armory).chance == 30
    assert best(fight.put(bob.out_of_cover()), 5, armory).chance == 50
