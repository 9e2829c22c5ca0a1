"""A chase that is left to the tactics comes to an end."""

from itertools import islice
from random import Random

import pytest

from sfcore import RecordedDice, resolve
from sfcore.model.actions import Place, RunSide, UseMap
from sfcore.play.pursuits import pursuits
from sfcore.play.up_next import plan_of
from sfcore.wording.players_view import players_view
from sfcore.wording.summary import is_decided
from sfcore.wording.up_next import line_words
from tests.support.chases import random_chase, turns_of
from tests.support.table import play, set_up
from tests.support.vehicles import craft
from tests.tactics.test_drivers import GUN, after, apart, both_ways, chase, run


def said(fight, side, **steps):
    return [line_words(fight, each) for each in plan_of(fight, RunSide(side, **steps))]


@both_ways
def test_any_two_vehicles_and_crews_come_to_a_catch_a_crash_a_surrender_or_a_getaway(on_map):
    lengths = []
    for seed in range(30):
        start = random_chase(Random(seed), on_map=on_map)
        assert pursuits(start)
        turns = enumerate(islice(turns_of(start, seed), 30), 1)
        number, fight = next(((n, now) for n, (now, _) in turns if not pursuits(now)), (0, start))
        assert number, f"seed {seed} is still a chase"
        lengths.append(number)
        if is_decided(fight):
            assert players_view(fight).winner
        else:
            assert not fight.vehicles["quarry"].craft.speed, f"seed {seed} drives on"
    assert sum(lengths) <= 10 * len(lengths)


def test_a_faster_pursuer_outside_the_city_goes_flat_out_and_slips_onto_the_line():
    fight = resolve(chase(on_map=True), UseMap("city")).fight
    for ident, at, speed in (("car", (177.0, 644.0), 190), ("van", (57.0, 1074.0), 175)):
        fight = resolve(fight, Place((ident,), at, 0)).fight
        fight = play(fight, "edit", targets=ident, values={"speed": speed})
    assert craft(after(fight, 1, "B", "A")).speed == 250
    assert apart(after(fight, 9, "B", "A"), "car", "van") <= 15


def test_a_pursuer_that_would_take_too_long_gives_up_and_the_quarry_is_clear_at_300_m():
    fight = chase(on_map=False, ann={}, hunter="ground-cycle")
    fight = play(fight, "edit", targets="van", values={"speed": 175})
    fight = play(fight, "range", by="car", target="van", meters=301, chases=True)
    assert said(fight, "A", attacks=False)[0].startswith("Give up on")
    assert said(fight, "B", moves=False) == ["Get away"]


@pytest.mark.parametrize(("meters", "line"), [(500, "Hold fire"), (501, "Get away")])
def test_from_a_pursuer_that_gains_the_quarry_needs_500_m(meters, line):
    fight = play(chase(on_map=False), "range", by="car", target="van", meters=meters, chases=True)
    assert said(fight, "B", moves=False)[0].startswith(line)


@both_ways
def test_a_pursuer_whose_gun_can_do_nothing_bumps(on_map):
    fight = chase(on_map=on_map, ann={"weapons": ["needler-pistol"]}, quarry="ground-transport")
    fight = play(fight, "edit", targets="bob", values={"suit": "skeinsuit"})
    assert any("bump" in kinds for _, kinds in run(fight, 7, "B", "A"))


@both_ways
def test_a_cycle_that_can_neither_harm_nor_bump_gives_up_for_good(on_map):
    needler = {"weapons": ["needler-pistol"]}
    fight = chase(on_map=on_map, ann=needler, hunter="hover-cycle", quarry="ground-transport")
    fight = play(fight, "edit", targets="bob", values={"suit": "skeinsuit"})
    assert is_decided(after(fight, 14, "B", "A", attacks=True))


@pytest.mark.parametrize("seed", [161, 176])
def test_a_quarry_on_the_map_flees_on_though_its_pursuer_stops_before_it_has_moved(seed):
    fight, _ = next(turns_of(random_chase(Random(seed), on_map=True), seed))
    assert (craft(fight, "hunter").speed, fight.vehicles["quarry"].stance) == (0, "flee")


def spun(vehicle, **values):
    fight = play(chase(on_map=False), "range", by="car", target="van", meters=20, chases=True)
    fight = play(fight, "edit", targets="bob", values=values) if values else fight
    return play(fight, "mishap", [1], vehicle=vehicle, result="spin", force=True)


def acted(fight, side):
    return resolve(fight, RunSide(side, moves=False), RecordedDice.rolling(1)).fight


def test_a_quarry_that_spins_out_is_caught_and_surrenders_if_it_cannot_shoot():
    assert said(spun("van"), "B", moves=False) == ["Surrender: caught by Car"]
    assert acted(spun("van"), "B").characters["bob"].gone == "surrendered"
    for fight in (spun("van", weapons=["auto-pistol"]), spun("van")._replace(players="B")):
        bob = acted(fight, "B").characters["bob"]
        assert (bob.gone, bob.stance) == ("", "attack")


def test_a_pursuer_that_spins_out_gives_up():
    assert is_decided(after(acted(spun("car"), "A"), 4, "B", "A", attacks=True))


def getaway(**others):
    fight = set_up(
        ann={"side": "A", **GUN},
        bob={"side": "B", "stance": "flee"},
        van={"type": "ground-car", "driver": "bob", "speed": 175},
        **others,
    )
    fight = play(fight, "range", by="A", target="B", meters=50)
    return play(fight, "edit", targets="bob", values={"gone": "surrendered"})


def test_a_driver_who_has_surrendered_brakes_though_nobody_runs_them():
    assert [craft(now, "van").speed for now, _ in run(getaway(), 5)] == [135, 95, 55, 15, 0]


def test_a_passenger_takes_the_wheel_from_a_driver_who_has_surrendered():
    fight = getaway(thug={"side": "B", "aboard": "van", "stance": "flee"})
    assert said(fight, "B") == [
        "The driver has surrendered: slow to 135 m/turn",
        "Take the controls",
    ]


def test_a_driver_goes_after_a_parawing_that_is_about_to_land():
    car = {"type": "ground-car", "driver": "ann", "at": [0, 0]}
    wing = {"type": "parawing", "driver": "bob", "at": [0, 10], "speed": 20, "altitude": 2}
    fight = set_up(
        ann={"side": "Law", "weapons": ["laser-pistol"]},
        bob={"side": "Gang"},
        car=car,
        wing=wing | {"stance": "flee"},
    )
    assert "speed up" in said(fight, "Law")[0]
