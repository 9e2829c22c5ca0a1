"""Drivers and pilots, as Run them plays them."""

from math import dist
from random import Random

import pytest

from sfcore import EndTurn, Forecast, RecordedDice, load_scenario, play_scenario, resolve
from sfcore.files.scenario import examples
from sfcore.model.actions import Place, RunSide, UseMap
from sfcore.play.up_next import plan_of
from sfcore.rules.space.distance import range_between
from sfcore.rules.space.ways import roof_over
from sfcore.tactics.steering import clear_run, speed_to_cover, stopping
from sfcore.wording.up_next import line_words
from tests.support.table import play, refusals, set_up
from tests.support.vehicles import craft

GUN = {"weapons": ["laser-pistol"], "ammo": {"laser-pistol": {"spare": 9}}}
POST = {"side": "B", "stance": "hold"}


def run(fight, turns, *sides, attacks=False):
    """The fight after each turn, with the kinds of its events."""
    dice = RecordedDice.rolling(1)
    for _ in range(turns):
        kinds = []
        for action in (*(RunSide(side, attacks=attacks) for side in sides), EndTurn()):
            fight, events = resolve(fight, action, dice)
            kinds += (each.kind for each in events)
        yield fight, kinds


def after(fight, turns, *sides, attacks=False):
    return [*run(fight, turns, *sides, attacks=attacks)][-1][0]


def apart(fight, one="car", other="bob"):
    return range_between(fight, fight.piece(one), fight.piece(other))


def against_bob(meters, *, on_map, ann=None, **car):
    car = {"type": "ground-car", "driver": "ann", **car}
    ann = {"side": "A", **(ann or {})}
    if on_map:
        return set_up(ann=ann, bob=POST | {"at": [meters, 0]}, car=car | {"at": [0, 0]})
    return play(set_up(ann=ann, bob=POST, car=car), "range", by="A", target="B", meters=meters)


def chase(*, on_map, ann=GUN, quarry="ground-car", hunter="hover-car"):
    places = ({"at": [0, 30], "heading": 90}, {"at": [200, 0], "heading": 90})
    behind, ahead = places if on_map else ({}, {})
    fight = set_up(
        ann={"side": "A", **ann},
        bob={"side": "B", "stance": "flee"},
        car={"type": hunter, "driver": "ann", "speed": 100, **behind},
        van={"type": quarry, "driver": "bob", "speed": 100, **ahead},
    )
    return fight if on_map else play(fight, "range", by="A", target="B", meters=200)


both_ways = pytest.mark.parametrize("on_map", [False, True])


def test_a_move_with_no_map_says_how_far_it_closes():
    fight = against_bob(100, on_map=False, speed=40)
    assert apart(play(fight, "move", vehicle="car", advance=30, toward="bob")) == 70
    assert apart(play(fight, "move", vehicle="car", advance=-40, toward="bob")) == 140
    assert refusals(fight, "move", vehicle="car", advance=41, toward="bob") == ["too-far"]


@pytest.mark.parametrize("meters", [0, 39, 41, 120, 500])
def test_the_speed_to_cover_a_distance_is_the_most_that_stops_within_it(meters):
    car = craft(against_bob(9, on_map=False))
    speed = speed_to_cover(car, meters)
    assert stopping(car, speed) <= meters < stopping(car, speed + 1)


@both_ways
@pytest.mark.parametrize("kind", ["ground-car", "hover-cycle", "jetcopter", "aircar"])
def test_an_unarmed_crew_comes_up_stops_and_gets_out(kind, on_map):
    height = {"altitude": 50} if kind in {"jetcopter", "aircar"} else {}
    fight = after(against_bob(300, on_map=on_map, type=kind, speed=60, **height), 9, "A")
    assert not craft(fight).under_way
    assert (fight.characters["ann"].aboard, apart(fight) <= 15) == ("", True)


@both_ways
def test_a_driver_with_a_fair_shot_stops_to_take_it_and_one_who_holds_never_closes(on_map):
    shot = against_bob(20, on_map=on_map, speed=30, ann=GUN | {"dex": 100})
    holds = against_bob(300, on_map=on_map, speed=30, stance="hold")
    for fight in (shot, holds):
        later = after(fight, 2, "A")
        assert (craft(later).speed, apart(later)) == (0, apart(fight))
        assert later.characters["ann"].aboard == "car"


@both_ways
@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_faster_pursuer_catches_up_and_stays_behind_whoever_moves_first(on_map, order):
    for fight, _ in [*run(chase(on_map=on_map), 10, *order)][-3:]:
        assert (craft(fight, "van").speed, apart(fight) <= 15) == (175, True)


@both_ways
def test_a_pursuer_with_no_gun_bumps_or_if_too_slow_breaks_off(on_map):
    assert any("bump" in kinds for _, kinds in run(chase(on_map=on_map, ann={}), 9, "B", "A"))
    slow = chase(on_map=on_map, ann={}, hunter="ground-transport")
    assert craft(after(slow, 1, "B", "A")).speed == 100 - craft(slow).deceleration
    assert after(slow, 4, "B", "A", attacks=True).vehicles["van"].gone == "fled"


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_whoever_is_chased_on_the_map_goes_on_fleeing_whoever_moves_first(order):
    fight = play(chase(on_map=True), "edit", targets="bob", values={"stance": ""})
    fight = after(play(fight, "place", targets="van", at=[40, 30]), 1, *order)
    assert [each.stance for each in fight.vehicles.values()] == ["attack", "flee"]


def test_a_pursuer_out_of_range_keeps_on_while_the_quarry_has_yet_to_match_its_speed():
    fight = chase(on_map=False, ann={"weapons": ["auto-pistol"]}, hunter="hover-cycle")
    assert craft(after(fight, 1, "A")).speed > 100


@pytest.mark.parametrize("order", [("Couriers", "Outriders"), ("Outriders", "Couriers")])
def test_a_pursuer_out_of_range_keeps_on_only_while_a_friend_has_a_shot(order):
    """All have a top speed of 175. Stroud's laser reaches the car, and Nix's pistol does not."""
    text = examples()["highway-chase"].replace("ground-transport", "ground-car")
    fight = play_scenario(load_scenario(text.replace("speed = 110", "speed = 130"))).fight
    fight = play(fight, "range", by="stroud-cycle", target="courier", meters=150)
    fight = play(fight, "range", by="nix-cycle", target="courier", meters=250)
    assert craft(after(fight, 2, *order), "nix-cycle").speed == 175
    alone = play(fight, "remove", targets=["stroud", "stroud-cycle"])
    assert craft(after(alone, 2, *order), "nix-cycle").speed < 175
    flat_out = after(alone, 1, *order)
    (line,) = plan_of(flat_out, RunSide("Outriders", attacks=False))
    assert line_words(flat_out, line).startswith(
        "Give up on catching Courier's truck (cannot gain): "
    )


def test_the_outriders_close_and_both_sides_get_a_fair_shot():
    fight = play_scenario(load_scenario(examples()["highway-chase"])).fight
    fight = after(fight, 3, "Couriers", "Outriders")
    assert max(apart(fight, each, "courier") for each in ("stroud-cycle", "nix-cycle")) <= 15
    for side in fight.sides:
        assert max(each.chance or 0 for each in plan_of(fight, RunSide(side, moves=False))) >= 20


@pytest.mark.parametrize("order", [("Patrol", "Smugglers"), ("Smugglers", "Patrol")])
def test_a_driver_who_flees_in_sight_turns_off_the_avenue_and_is_followed(order):
    fight = play_scenario(load_scenario(examples()["skimmer-chase"])).fight
    fight = after(fight, 3, *order)
    for each in fight.vehicles.values():
        assert not each.craft.crashed
        assert abs(each.at[1]) > 15, "the avenue's buildings stand 15 m from its middle"


def test_a_guard_keeps_up_with_its_ward():
    fight = chase(on_map=True)
    fight = play(fight, "edit", targets="car", values={"stance": "guard", "ward": "van"})
    assert apart(after(fight, 10, "B", "A")) <= 15


def test_a_gunship_makes_passes_and_ends_each_with_its_gun_bearing():
    mounts = [{"weapon": "machine-gun", "arc": "forward"}]
    ann = {"dex": 100, "skills": {"projectile": 6}}
    fight = against_bob(90, on_map=True, ann=ann, type="jetcopter", altitude=20, mounts=mounts)
    easts = []
    for now, _ in run(fight, 6, "A"):
        easts.append(craft(now).at[0])
        assert craft(now).speed
        assert not refusals(now, "attack", by="ann", weapon="machine-gun", targets="bob")
    assert min(easts[2:]) < 90 < max(easts[2:])


def test_a_crew_with_no_gun_runs_from_a_gunship():
    gunship = {"type": "jetcopter", "driver": "bob", "altitude": 50}
    fight = set_up(
        ann={"side": "A"},
        bob=POST,
        car={"type": "ground-car", "driver": "ann"},
        gunship=gunship | {"mounts": [{"weapon": "machine-gun", "arc": "forward"}]},
    )
    fight = after(play(fight, "range", by="A", target="B", meters=100), 4, "A", attacks=True)
    assert fight.vehicles["car"].gone == "fled"


def test_a_flier_clears_a_tower_and_lands_beside_the_building_that_its_enemy_is_in():
    fight = against_bob(200, on_map=True, type="jetcopter", altitude=10, heading=90)
    for name, x, height in (("tower", 60, 70), ("hall", 170, 8)):
        points = [[x, -30], [x + 60, -30], [x + 60, 30], [x, 30]]
        building = {"kind": "building", "points": points, "height": height}
        fight = play(fight, "draw", obstacles={name: building})
    turns = [*run(fight, 16, "A")]
    landed = craft(turns[-1][0])
    assert max(craft(each).altitude for each, _ in turns) >= 70
    assert (landed.crashed, landed.under_way, turns[-1][0].characters["ann"].aboard) == (0, 0, "")
    assert dist(landed.at, (200, 0)) < 60


@pytest.mark.parametrize("car", [{}, {"type": "jetcopter", "altitude": 5}])
def test_a_driver_who_knows_of_no_enemy_goes_on_until_a_wall_is_near(car):
    fight = against_bob(-50, on_map=True, speed=60, heading=90, **car)
    fight = play(fight, "edit", targets="bob", values={"hidden": True})
    wall = {"kind": "wall", "points": [[300, -500], [300, 500]], "height": 200}
    fight = play(fight, "draw", obstacles={"cliff": wall})
    assert craft(after(fight, 2, "A")).at == (120, 0)
    assert not craft(after(fight, 9, "A")).crashed


def test_a_flier_that_cannot_turn_goes_on_past_a_roof_and_lands():
    fight = against_bob(-90, on_map=True, type="jetcopter", altitude=30, heading=90, turns=0)
    mesa = {
        "kind": "building",
        "points": [[-50, -50], [50, -50], [50, 50], [-50, 50]],
        "height": 30,
    }
    fight = after(play(fight, "draw", obstacles={"mesa": mesa}), 8, "A")
    assert (craft(fight).crashed, craft(fight).under_way) == (False, False)


def street_spot(fight, random):
    points = [point for each in fight.obstacles.values() for point in each.points]
    while True:
        at = tuple(
            float(random.randint(int(min(v)), int(max(v)))) for v in zip(*points, strict=True)
        )
        if not roof_over(fight, at) and all(
            clear_run(fight, at, way, 3) > 3 for way in range(0, 360, 45)
        ):
            return at


@pytest.mark.parametrize("seed", range(6))
def test_in_the_city_drivers_get_there_with_no_crash_and_no_roll_for_a_corner(seed):
    random = Random(seed)
    kind = random.choice(["ground-car", "hover-car", "ground-cycle", "hover-transport"])
    fight = resolve(against_bob(9, on_map=True, type=kind), UseMap("city")).fight
    for ident in ("car", "bob"):
        fight = resolve(
            fight, Place((ident,), street_spot(fight, random), random.randrange(360))
        ).fight
    flees = play(fight, "edit", targets="car", values={"stance": "flee"})
    for start, there in ((fight, lambda f: apart(f) <= 20), (flees, lambda f: apart(f) > 500)):
        for now, kinds in run(start, 25, "A"):
            assert not {"collides", "keeps-control", "fails-control"} & {*kinds}
            if there(now):
                break
        assert there(now)


def test_runners_who_cannot_be_caught_get_away():
    fight = set_up(ann={"side": "A"}, bob={"side": "B", "stance": "flee"})
    assert Forecast(fight, 1, 80).play(2).result.sides[1].gets_away.value == 1
