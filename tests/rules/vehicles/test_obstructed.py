"""Paths that end in an obstacle."""

from random import Random

import pytest

from sfcore import Odds, actions, resolve
from sfcore.dice import Answer, RecordedDice
from sfcore.play.attempt import Attempt, advance
from sfcore.rules.space.footing import in_solid
from sfcore.rules.space.trails import trail
from sfcore.rules.vehicles.collisions import collisions
from tests.support.brute_force import every_ending, share_of
from tests.support.ground import among, building, crosses, line, points_of, random_ground, shape_of
from tests.support.table import play, reminders, step, told
from tests.support.vehicles import craft, crewed, stamina

WALL = line((30, -100), (30, 100))


def heading_east(kind="hover-car", speed=60, obstacle=WALL, **more):
    return among(crewed(kind, at=[0, 0], heading=90, speed=speed, **more), it=obstacle)


def rolled(fight, action, **fields):
    return resolve(fight, step(action, **fields), RecordedDice.rolling(1), force=True).fight


@pytest.mark.parametrize(
    ("action", "fields"), [("move", {"vehicle": "car"}), ("straight-on", {}), ("end-turn", {})]
)
def test_every_way_of_going_on_warns_and_ends_in_a_collision(action, fields):
    fight = heading_east()
    assert reminders(fight, action, **fields) == ["will-hit"]
    # 3d10 at 60 m/turn, and then the turns until it restarts.
    after = play(fight, action, [12, 5], **fields)
    assert (craft(after).at, craft(after).speed, craft(after).crashed) == ((29.5, 0), 0, True)
    assert stamina(after) == 45 - 12
    assert reminders(heading_east(speed=20), action, **fields) == []


@pytest.mark.parametrize(
    ("kind", "more", "stops"),
    [
        ("low-wall", {}, True),
        ("window", {}, True),
        ("door", {}, True),
        ("door", {"open": True}, False),
    ],
)
def test_what_stops_a_car(kind, more, stops):
    fight = heading_east(obstacle={**WALL, "kind": kind, **more})
    assert craft(rolled(fight, "straight-on")).crashed == stops


@pytest.mark.parametrize("result", ["skid", "spin", "slowed", "roll"])
def test_a_vehicle_that_is_out_of_control_ends_at_the_wall(result):
    after = rolled(heading_east(speed=80), "mishap", vehicle="car", result=result)
    assert (craft(after).at, craft(after).crashed) == ((29.5, 0), True)


def test_a_roll_into_a_wall_injures_once():
    kinds = told(heading_east(speed=80), "mishap", [9, 10], vehicle="car", result="roll")
    assert (kinds.count("runs-into"), kinds.count("crash-injury")) == (1, 1)


def test_no_corner_is_checked_beyond_the_wall():
    kinds = told(heading_east(speed=100), "move", [9, 5], vehicle="car", route=[[50, "left"]])
    assert "collides" in kinds
    assert not {"keeps-control", "fails-control"} & {*kinds}


def test_backing_into_a_wall_leaves_it_facing_the_same_way():
    fight = heading_east(speed=0, obstacle=line((-5, -9), (-5, 9)))
    after = craft(rolled(fight, "move", vehicle="car", maneuver="reverse"))
    assert (after.at, after.heading) == ((-4.5, 0), 90)


@pytest.mark.parametrize(
    ("altitude", "climb", "crashes"),
    [(9, 0, True), (10, 0, False), (5, 10, False), (25, -20, False), (15, -15, True)],
)
def test_a_flier_hits_only_what_is_higher(altitude, climb, crashes):
    fight = heading_east("jetcopter", obstacle=building(30, -9, 35, 9), altitude=altitude)
    assert craft(rolled(fight, "move", vehicle="car", climb=climb)).crashed == crashes


def test_a_flier_comes_no_lower_than_a_roof_and_can_leave_it():
    fight = heading_east("jetcopter", 0, building(-9, -9, 9, 9), altitude=20)
    fight = play(play(fight, "move", vehicle="car", maneuver="land"), "end-turn")
    assert craft(fight).altitude == 10
    after = craft(play(fight, "move", vehicle="car", speed=30, climb=-10))
    assert (after.at, after.altitude, after.crashed) == ((30, 0), 0, False)


def test_a_flier_that_drops_on_a_roof_crashes_beside_the_building():
    fight = heading_east("jetcopter", 0, building(-3, -9, 9, 9, height=50), altitude=55)
    after = rolled(fight, "mishap", vehicle="car")
    assert (craft(after).crashed, craft(after).at) == (True, (-4, 0))


def test_a_glider_that_is_left_alone_hits_a_tower_and_clears_a_low_wall():
    fight = heading_east("glijet", 0, building(30, -9, 35, 9, height=50), altitude=40)
    assert reminders(fight, "end-turn") == ["will-hit"]
    assert craft(rolled(fight, "end-turn")).at == (29.5, 0)
    fight = heading_east("glijet", 0, {**WALL, "kind": "low-wall"}, altitude=10)
    assert not craft(rolled(fight, "end-turn")).crashed


def test_skipped_time_does_not_jump_a_wall():
    fight = heading_east(obstacle=line((5000, -9), (5000, 9)))
    assert craft(rolled(fight, "end-turn", turns=600)).at == (4999.5, 0)
    fight = heading_east(obstacle=line((-5, -9), (-5, 9)))
    assert craft(rolled(fight, "end-turn", turns=600)).at == (36000, 0)


def test_the_referee_can_let_it_through_beforehand_or_afterwards():
    fight = heading_east()
    assert craft(play(fight, "move", vehicle="car", through=True)).at == (60, 0)
    attempt, _ = advance(fight, Attempt(actions.EndTurn()), lambda _: True)
    attempt, prompt = advance(fight, attempt.back_to(0), lambda _: True)
    _, outcome = advance(fight, attempt.answered(Answer(prompt.question.id)), lambda _: True)
    assert (craft(outcome.fight).at, stamina(outcome.fight)) == ((60, 0), 45)


def test_exact_odds_count_a_skid_into_a_wall():
    fight = heading_east(speed=80, obstacle=line((30, -2), (30, 2)), dan={"sta": 15}, turn_speed=70)
    move = step("move", vehicle="car", route=[[20, "left"]])
    endings = every_ending(
        fight, move, lambda o: (craft(o.fight).crashed, not o.fight.characters["dan"].body.active)
    )
    odds = Odds(fight, move)
    assert odds.crash == share_of(endings, lambda end: end[0])
    assert odds.down == share_of(endings, lambda end: end[1])
    assert odds.crash > Odds(fight._replace(obstacles={}), move).crash


def test_exact_odds_count_a_shot_that_spins_it_into_a_wall():
    gunner = {"ann": {"at": [0, 9], "dex": 90, "weapons": ["laser-rifle"]}}
    fight = heading_east("hover-cycle", 20, line((5, -9), (5, 2)), dan={"sta": 8}, others=gunner)
    attack = step("attack", by="ann", weapon="laser-rifle", targets="car", seu=12, shots=1)
    endings = every_ending(
        fight, attack, lambda o: (craft(o.fight).crashed, not o.fight.characters["dan"].body.active)
    )
    odds = Odds(fight, attack)
    assert odds.crash == share_of(endings, lambda end: end[0])
    assert odds.down == share_of(endings, lambda end: end[1])
    assert odds.crash > Odds(fight._replace(obstacles={}), attack).crash


@pytest.mark.parametrize("seed", range(40))
def test_no_path_crosses_what_stops_it(seed):
    rng = Random(seed)
    steering = rng.choice(["free", "free", "jammed-left"])
    start = [rng.randrange(60) + 0.5, -5]
    fight = crewed("hover-cycle", at=start, heading=rng.randrange(360), speed=90, steering=steering)
    fight = among(fight, **random_ground(rng, doors=False))
    route = [[rng.randrange(5, 20), rng.choice(["left", "right", "slip-left"])] for _ in range(3)]
    for action in (step("move", vehicle="car", route=route), actions.EndTurn(2)):
        fight = resolve(fight, action, RecordedDice.rolling(seed), force=True).fight
    walls = shape_of(fight, {"building", "wall", "low-wall"})
    assert not crosses(walls, points_of(trail(fight, "car")))
    assert not in_solid(fight, fight.characters["dan"].at or craft(fight).at)


@pytest.mark.parametrize("other", [{}, {"type": "hover-car", "heading": 270, "speed": 60}])
@pytest.mark.parametrize(("kind", "offers"), [("wall", 0), ("brush", 1)])
def test_no_collision_is_offered_with_what_is_behind_a_wall(other, kind, offers):
    between = line((-9, 0.5), (99, 0.5), (99, 0.6), kind=kind)
    fight = heading_east(obstacle=between, others={"other": {"at": [50, 1], **other}})
    assert len([*collisions(play(fight, "straight-on"), ["car"])]) == offers
