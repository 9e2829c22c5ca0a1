"""A vehicle and those aboard leave the fight together, by every route."""

import pytest

from sfcore.wording.chases import chase_lines
from sfcore.wording.summary import is_decided
from tests.support.table import play, set_up


def chase(van=None):
    fight = set_up(
        ann={"side": "A"},
        bob={"side": "B"},
        thug={"side": "B", "aboard": "van"},
        car={"type": "hover-car", "driver": "ann", "speed": 160},
        van={"type": "ground-car", "driver": "bob", "speed": 100, **(van or {})},
    )
    return play(fight, "range", by="car", target="van", meters=170, chases=True)


def marked(fight, who, how):
    return play(fight, "edit", targets=who, values={"gone": how})


def cued(fight, who, how):
    does = "flee" if how == "fled" else "surrender"
    return play(play(fight, "add-cue", id="cue", does=does, targets=who, turn=1), "heed", cue="cue")


def gone(fight):
    return {each.id: each.gone for each in fight.pieces() if each.gone}


@pytest.mark.parametrize("how", ["fled", "surrendered"])
def test_a_vehicle_takes_its_crew_by_sheet_cue_or_scenario_and_brings_them_back(how):
    for fight in (marked(chase(), "van", how), cued(chase(), "van", how), chase({"gone": how})):
        assert gone(fight) == dict.fromkeys(("bob", "thug", "van"), how)
        assert is_decided(fight)
        assert not gone(marked(fight, "van", ""))


@pytest.mark.parametrize("route", [marked, cued])
def test_a_driver_flees_with_the_vehicle_but_surrenders_alone(route):
    assert gone(route(chase(), "bob", "fled")).keys() == {"bob", "thug", "van"}
    assert gone(route(chase(), "bob", "surrendered")).keys() == {"bob"}
    assert gone(route(chase(), "thug", "fled")).keys() == {"thug"}


def test_anyone_aboard_who_comes_back_brings_the_vehicle():
    assert not gone(marked(marked(chase(), "van", "fled"), "thug", ""))
    assert gone(marked(marked(chase(), "van", "surrendered"), "thug", "")) == {"bob": "surrendered"}


def test_an_enemy_aboard_is_carried_off_but_does_not_surrender():
    fight = play(chase(), "edit", targets="thug", values={"side": "A"})
    assert gone(marked(fight, "van", "fled"))["thug"] == "fled"
    assert "thug" not in gone(marked(fight, "van", "surrendered"))


def test_nobody_closes_on_what_has_fled():
    fight = play(marked(chase(), "van", "fled"), "end-turn")
    assert not [*chase_lines(fight)]
    assert [each.text for each in chase_lines(marked(fight, "van", ""))] == [
        "Car is 170 m behind Van"
    ]
