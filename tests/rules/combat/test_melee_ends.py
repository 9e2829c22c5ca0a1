"""Nobody stays in melee with a foe who is down, gone or out of reach."""

import pytest

from tests.support.table import conditions, play, set_up


def brawl(*, on_map=True, **more):
    ann, bob = ({"at": at} if on_map else {} for at in ([0, 0], [1, 0]))
    fight = set_up(ann={"side": "a", **ann}, bob={"side": "b", **bob}, **more)
    fight = play(fight, "attack", [99], by="ann", weapon="unarmed", targets="bob")
    assert engaged(fight) == ["ann", "bob"]
    return fight


def engaged(fight):
    return [each for each in fight.characters if "engaged" in conditions(fight, each)]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("edit", {"targets": "bob", "values": {"stamina": 0}}),
        ("edit", {"targets": "bob", "values": {"gone": "surrendered"}}),
        ("afflict", {"targets": "bob", "condition": "unconscious"}),
        ("remove", {"targets": "bob"}),
        ("walk", {"by": "ann", "to": [-6, 0]}),
        ("place", {"targets": "bob", "at": [9, 0]}),
    ],
)
def test_it_ends_for_both(action, fields):
    assert engaged(play(brawl(), action, **fields)) == []


def test_it_ends_with_a_step_back_along_the_line():
    assert engaged(play(brawl(on_map=False), "advance", by="bob", meters=-6)) == []


def test_it_lasts_within_reach_and_with_another_foe():
    assert engaged(play(brawl(), "walk", by="ann", to=[1, 1])) == ["ann", "bob"]
    fight = brawl(cy={"side": "b", "at": [0, 1]})
    fight = play(fight, "attack", [99], by="cy", weapon="unarmed", targets="ann")
    assert engaged(play(fight, "edit", targets="bob", values={"stamina": 0})) == ["ann", "cy"]


def test_a_blow_across_a_gap_on_the_map_holds_until_the_gap_grows():
    fight = set_up(ann={"side": "a", "at": [0, 0]}, bob={"side": "b", "at": [5, 0]})
    fight = play(fight, "attack", [99], by="ann", weapon="unarmed", targets="bob")
    assert engaged(fight) == ["ann", "bob"]
    assert engaged(play(fight, "walk", by="ann", to=[-2, 0])) == []
