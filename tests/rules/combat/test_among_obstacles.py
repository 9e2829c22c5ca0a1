"""Shots, blows, grenades and charges among obstacles."""

from collections import Counter
from fractions import Fraction

import pytest

from sfcore import objections, resolve
from sfcore.analysis.map.hit_chances import chance_to_hit
from sfcore.analysis.odds.best_shot import best_shots
from sfcore.analysis.odds.exact import Odds
from sfcore.dice import RecordedDice
from sfcore.model.obstacles import Obstacle
from sfcore.play.resolve import plan
from sfcore.rules.space.drawing import drawn
from sfcore.rules.space.sight import sees
from sfcore.tactics.armory import Armory
from tests.support.table import outcome, play, refusals, set_up, step, told
from tests.support.tactics import best

GRENADE = "fragmentation-grenade"
SHOT = {"by": "ann", "weapon": "laser-pistol", "targets": "bob"}
BLOCK = ((10, -10), (30, -10), (30, 10), (10, 10))


def across(kind, east, south=-50, north=50, **more):
    return Obstacle(kind, kind, ((east, south), (east, north)), **more)


def street(*obstacles, bob=None, **more):
    ann = {"at": [0, 0], "side": "red", "weapons": ["laser-pistol", GRENADE]}
    return drawn(set_up(ann=ann, bob={"at": [20, 0], **(bob or {})}, **more), obstacles)


def cover(fight, action="attack", **fields):
    lines = plan(fight, step(action, **fields)).to_hit.modifiers
    return [(m.label, m.value) for m in lines if "cover" in m.label.lower() or "Lob" in m.label]


def test_a_blocked_shot_names_the_first_thing_in_the_way_and_can_be_forced():
    fight = street(across("wall", 15), across("door", 5, name="the hatch"))
    (objection,) = objections(fight, step("attack", **SHOT))
    assert objection.binding
    assert objection.text == "Ann cannot see Bob: the hatch is in the way."
    assert chance_to_hit(fight, step("attack", **SHOT)) is None
    assert told(fight, "attack", [99], force=True, **SHOT)[:2] == ["overruled", "miss"]


def test_a_blow_does_not_go_through_a_wall():
    fight = street(across("wall", 0.5), bob={"at": [1, 0]})
    assert refusals(fight, "attack", by="ann", targets="bob") == ["blocked"]


def test_best_shot_offers_only_what_goes_over_the_wall():
    options = best_shots(street(across("wall", 15)), step("attack", **SHOT))
    assert {each.attack.weapon for each in options} == {GRENADE}


def test_the_ground_decides_cover_unless_the_shot_names_it():
    fight = street(across("low-wall", 19), bob={"cover": "soft"})
    assert cover(fight, **SHOT) == [("Hard cover from the low wall", -20)]
    assert cover(fight, **SHOT, cover="soft") == [("Soft cover", -10)]
    assert cover(fight, **SHOT, cover="none") == []
    assert cover(street(across("low-wall", 5), bob={"cover": "hard"}), **SHOT) == []


def test_lasting_cover_ends_once_there_are_obstacles():
    wall = {"fence": {"kind": "wall", "points": [[5, 5], [9, 9]]}}
    after = play(street(bob={"cover": "hard"}), "draw", obstacles=wall)
    assert after.characters["bob"].cover == ""


@pytest.mark.parametrize(
    ("obstacle", "line"),
    [
        (across("low-wall", 19), ("Hard cover from the low wall, 56% hidden", -20)),
        (across("low-wall", 19, height=1.4), ("Hard cover from the low wall, 78% hidden", -30)),
        (across("low-wall", 19, height=0.8), None),
        (across("window", 19, material="soft"), ("Soft cover from the window, 56% hidden", -10)),
        (across("wall", 10, north=0.21), ("Hard cover from the wall, 92% hidden", -40)),
        (Obstacle("", "brush", BLOCK, material="dense"), ("Dense soft cover from the brush", -20)),
    ],
)
def test_advanced_cover_goes_by_share_and_material(obstacle, line):
    assert cover(street(obstacle, options=["house.cover"]), **SHOT) == ([line] if line else [])


def test_a_rider_gets_the_better_of_the_vehicle_and_the_corner():
    car = {"type": "ground-car", "at": [20, 0], "driver": "bob"}
    fight = street(across("wall", 10, north=0.21), car=car, options=["house.cover"])
    assert cover(fight, **SHOT, hidden=51) == [("Hard cover from the wall, 92% hidden", -40)]


def test_a_jetcopter_sees_over_a_roof_until_it_hugs_the_ground():
    copter = {"type": "jetcopter", "at": [40, 0], "altitude": 50}
    fight = street(Obstacle("", "building", BLOCK), copter=copter)
    assert sees(fight, fight.piece("ann"), fight.piece("copter"))
    fight = play(fight, "move", vehicle="copter", maneuver="low")
    assert not sees(fight, fight.piece("ann"), fight.piece("copter"))


def test_kept_plans_follow_the_ground():
    clear = street(across("door", 10, open=True), bob={"side": "blue"})
    armory, chances = Armory(clear), []
    for obstacle in (
        across("door", 10, open=True),
        across("low-wall", 19),
        across("door", 10, height=11),
    ):
        fight = drawn(clear, [obstacle])
        kept = best(fight, 20, armory)
        fresh = best(fight, 20, Armory(fight, reuse=False))
        chances.append(kept and kept.chance)
        assert (kept and kept[:3]) == (fresh and fresh[:3])
    assert len(set(chances)) == 3


def test_squads_use_the_same_ground_and_their_painted_squares():
    units = {
        name: {"type": "rifle-squad", "side": name, "square": [x, 0]}
        for name, x in (("red", 0), ("blue", 3))
    }
    fight, attack = set_up(options=["house.squad"], **units), {"by": "red", "target": "blue"}
    fight = play(fight, "paint", squares=[[3, 0]], ground="soft")
    assert refusals(drawn(fight, [across("wall", 15)]), "squad-attack", **attack) == ["blocked"]
    assert cover(drawn(fight, [across("low-wall", 15)]), "squad-attack", **attack) == [
        ("Soft cover", -10)
    ]
    fight = drawn(fight, [across("low-wall", 25)])
    assert cover(fight, "squad-attack", **attack) == [("Hard cover from the low wall", -20)]
    assert cover(fight, "squad-attack", **attack, cover="none") == []


@pytest.mark.parametrize(("kind", "left"), [("wall", 45), ("window", 25), ("low-wall", 25)])
def test_a_blast_stops_at_what_blocks_sight(kind, left):
    fight = street(across(kind, 19))
    after = play(fight, "blast", [] if kind == "wall" else [20, 99], load=GRENADE, at=[18, 0])
    assert after.characters["bob"].stamina == left


@pytest.mark.parametrize(("north", "lines"), [(4, []), (1, [("Soft cover from smoke", -10)])])
def test_smoke_stops_at_a_wall(north, lines):
    fight = street(Obstacle("", "wall", ((-9, 2), (40, 2))))
    assert cover(play(fight, "blast", load="smoke-grenade", at=[10, north]), **SHOT) == lines


def test_a_grenade_is_lobbed_over_a_wall_but_not_through_a_roof():
    throw = {"by": "ann", "weapon": GRENADE, "at": [20, 0]}
    fight = street(across("wall", 10))
    assert refusals(fight, "throw", **throw) == []
    assert cover(fight, "throw", **throw) == [("Lobbed over the wall", -20)]
    assert cover(fight, **SHOT | {"weapon": GRENADE}) == [("Lobbed over the wall", -20)]
    assert cover(fight, "throw", **throw, cover="none") == []
    for obstacle in (Obstacle("", "building", BLOCK), across("wall", 10, height=11)):
        assert refusals(street(obstacle), "throw", **throw) == ["blocked"]


def test_a_bounce_stops_at_a_wall_and_the_exact_odds_know_it():
    pen = Obstacle("", "wall", ((19, -1), (21, -1), (21, 1), (19, 1), (19, -1)))
    fight, attack = street(pen, bob={"sta": 20}), step("attack", **SHOT | {"weapon": GRENADE})
    for direction in range(1, 11):
        dice = RecordedDice([99, direction], app_rolls=lambda _: True, seed=1)
        after, events = resolve(fight, attack, dice)
        assert max(abs(after.bursts[-1].at[0] - 20), abs(after.bursts[-1].at[1])) < 1
        assert "bounce-stopped" in [each.kind for each in events]
    # So every miss catches him. He dodges half of it 45 times in 100, and 01 or 02 knocks him out.
    totals = Counter([0])
    for _ in range(8):
        totals = sum(
            (Counter({n + d: w for n, w in totals.items()}) for d in range(1, 11)), Counter()
        )
    ways = sum(w * (55 * (n >= 20) + 45 * (n >= 40)) for n, w in totals.items())
    assert Odds(fight, attack).down == Fraction(2, 100) + Fraction(98 * ways, 10**12)


def test_the_referee_can_let_a_bounce_through_a_wall():
    pen = Obstacle("", "wall", ((19, -1), (21, -1), (21, 1), (19, 1), (19, -1)))
    attack = step("attack", **SHOT | {"weapon": GRENADE})
    dice = RecordedDice([99, 1], app_rolls=lambda _: True, seed=1)
    resolve(street(pen), attack, dice)
    changed = [*dice.answers[:2], dice.answers[2]._replace(picked=())]
    after, events = resolve(street(pen), attack, RecordedDice(changed, app_rolls=lambda _: True))
    assert "bounce-stopped" not in [each.kind for each in events]
    assert (
        after.bursts[-1].at
        == outcome(street(), "attack", [99, 1], **SHOT | {"weapon": GRENADE})[0].bursts[-1].at
    )


def test_a_door_that_is_shot_to_pieces_stands_open():
    fight = play(street(across("door", 10, -1, 1, strength=5)), "single-out", obstacle="door")
    fight = play(fight, "attack", [1], **SHOT | {"targets": "door"}, seu=5)
    assert fight.obstacles["door"].open
    assert refusals(fight, "attack", **SHOT) == []


def test_a_charge_blows_two_meters_of_wall_and_spares_those_behind_it():
    fight = street(across("wall", 19.5, strength=20))
    after, events = outcome(fight, "blast", [30], load="td-19", at=[19.4, 0], placed=True)
    assert [each.kind for each in events][-2:] == ["wall-breached", "holed"]
    assert after.obstacles["breach-1"].points == ((19.5, -1), (19.5, 1))
    assert after.characters["bob"].stamina == 45
    assert refusals(after, "attack", **SHOT) == []


def test_a_thrown_charge_strikes_the_wall_that_it_lands_by():
    fight = street(across("wall", 10, strength=10), cat={"at": [5, 0], "weapons": ["td-19"]})
    after = play(fight, "throw", [1, 30], by="cat", weapon="td-19", at=[9.5, 0])
    assert after.obstacles["breach-1"].points == ((10, -1), (10, 1))


def test_each_part_of_a_wall_has_its_own_points_and_goes_with_the_wall():
    fight = street(across("wall", 10, strength=20))
    for north in (0, 0.9, 5):
        fight = play(fight, "single-out", obstacle="wall", at=[9, north])
    assert [each.at[1] for each in fight.structures.values()] == pytest.approx([0, 5])
    assert play(fight, "erase", ids="wall").structures == {}
