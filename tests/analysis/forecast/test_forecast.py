"""Forecasts of fights whose outcome can be worked out by hand from the rules."""

from collections import Counter

import pytest

from sfcore import BadInputError, Forecast
from sfcore.analysis.forecast.results import mean, share
from sfcore.tactics.armory import Armory
from tests.support.table import play, set_up
from tests.support.tactics import best

# Half DEX 200 is past the automatic miss, so 95 rolls in 100 hit.
DEAD_SHOT = {"dex": 200}
FRAIL = {"sta": 1}


def armed(side, weapon, loaded, spare=0, **sheet):
    ammo = {weapon: {"loaded": loaded, "spare": spare}}
    return {"side": side, "weapons": [weapon], "ammo": ammo, **sheet}


def rooted(fight, *ids):
    return play(fight, "afflict", targets=list(ids), condition="broken-leg")


def near(interval, exact):
    """Within twice the margin, which an honest forecast misses once in 10,000."""
    return abs(interval.value - exact) <= interval.high - interval.low


@pytest.mark.parametrize(
    ("system", "hits", "spared"), [("alpha-dawn", 0.37, 0.05), ("zebulon", 0.4, 0.03)]
)
def test_printed_figures_decide_a_forecast(system, hits, spared):
    # Ann's printed IM always has the initiative, and Bob's Attack hits on 95 or on column +X.
    fight = set_up(
        system=system,
        ann={"side": "A", "printed": {"m": 37, "im": 20}, "rs": 1, **FRAIL},
        bob={"side": "B", "kind": "creature", "attack": 200, "blow": "1d10", **FRAIL},
    )
    fight = play(fight, "range", by="ann", target="bob", meters=1)
    ann, _ = Forecast(fight, seed=1).play(1000).result.sides
    misses = (1 - hits) ** 2  # She has two blows a turn.
    assert near(ann.wins, (1 - misses) / (1 - misses * spared))


def test_a_duel_goes_to_whoever_hits_first():
    # One sonic disruptor shot a turn, and any hit kills. With aim, Ann hits on 45 and Bob on 25.
    fight = set_up(
        ann=armed("A", "sonic-disruptor", 9999, dex=60, **FRAIL),
        bob=armed("B", "sonic-disruptor", 9999, dex=20, rs=200, **FRAIL),
    )
    fight = rooted(fight, "ann", "bob")  # Each is then a stationary target, at +10.
    fight = play(fight, "range", by="ann", target="bob", meters=10)  # Short range is -10.
    result = Forecast(fight, seed=1).play(1500).result
    # Bob's IM of 20 against 5 always has the initiative.
    either = 1 - 0.75 * 0.55
    ann, bob = result.sides
    assert near(bob.wins, 0.25 / either)
    assert near(ann.wins, 0.75 * 0.45 / either)
    assert ann.members[0].dies == ann.members[0].drops == ann.anyone_dies == bob.wins
    assert near(result.turns, 1 / either)
    assert near(bob.ammunition["SEU"], 4 / either)
    assert result.assumed_range is None


def test_tied_initiative_lets_both_fall():
    # Equal RS rolls again, so RS 45 against 44 ties one turn in ten, and then damage is held.
    gun = DEAD_SHOT | FRAIL
    fight = set_up(
        ann=armed("A", "sonic-disruptor", 9999, rs=45, **gun),
        bob=armed("B", "sonic-disruptor", 9999, rs=44, **gun),
    )
    result = Forecast(fight, seed=2, assumed_range=10).play(1500).result
    assert near(result.all_down, 0.1 * 0.95**2 / (1 - 0.05**2))
    assert result.assumed_range == 10


def test_a_wound_on_tied_initiative_does_not_cut_this_turns_rate_of_fire():
    fight = set_up(ann=armed("A", "laser-pistol", 20, sta=40), bob={"side": "B"})
    fight = play(fight, "range", by="ann", target="bob", meters=10)
    wounded = play(fight, "damage", targets=["ann"], points=25)
    tied = wounded._replace(tied=("A", "B"), unwounded=("ann", "bob"))
    armory = Armory(fight)
    for state, shots in ((tied, 2), (wounded, 1)):
        assert best(state, 10, armory).pattern.shots == shots


def test_the_last_shot_missing_is_a_stalemate():
    fight = set_up(ann=armed("A", "sonic-disruptor", 4, **DEAD_SHOT), bob={"side": "B", **FRAIL})
    result = Forecast(rooted(fight, "ann", "bob"), seed=3).play(300).result
    assert near(result.stalemate, 0.05)
    assert result.stalemate.value + result.sides[0].wins.value == pytest.approx(1)
    assert result.longest == result.turn_limit == 100
    assert result.sides[0].ammunition["SEU"] == (4, 4, 4)


def test_reloading_takes_a_turn():
    fight = set_up(ann=armed("A", "laser-pistol", 0, 9, **DEAD_SHOT), bob={"side": "B", **FRAIL})
    result = Forecast(rooted(fight, "bob"), seed=4).play(100).result
    assert result.sides[0].wins.value == 1
    assert 2 <= result.turns.value < 2.05


def test_fists_run_in_at_thirty_meters_a_turn():
    fight = set_up(ann={"side": "A", "rs": 200, **DEAD_SHOT}, bob={"side": "B", **FRAIL})
    off_map = play(rooted(fight, "bob"), "range", by="ann", target="bob", meters=100)
    on_map = play(off_map, "lay-out")
    for each in (off_map, on_map):
        # 98 m takes four turns, and one of two blows at 95 nearly always lands.
        assert 4 <= Forecast(each, seed=5).play(50).result.turns.value < 4.05


def test_a_weapon_that_cannot_harm_is_left_for_one_that_can():
    weapons = ["needler-pistol", "gyrojet-pistol"]
    fight = set_up(
        ann={"side": "A", "weapons": weapons, **DEAD_SHOT},
        bob={"side": "B", "suit": "skeinsuit", "sta": 10},
    )
    result = Forecast(rooted(fight, "bob"), seed=6).play(30).result
    assert list(result.sides[0].ammunition) == ["rockets"]


def test_a_tangled_enemy_is_out_of_the_fight_but_alive():
    fight = set_up(ann=armed("A", "tangler-grenade", 50, **DEAD_SHOT), bob={"side": "B", "rs": 40})
    ann, bob = Forecast(rooted(fight, "bob"), seed=7, assumed_range=5).play(400).result.sides
    assert (bob.members[0].drops.value, bob.members[0].dies.value) == (1, 0)
    assert near(ann.ammunition["tangler grenades"], 1 / (0.95 * 0.6))


def test_a_grenade_is_not_thrown_among_friends():
    fight = set_up(
        ann=armed("A", "fragmentation-grenade", 5, at=[0, 0], **DEAD_SHOT),
        cat={"side": "A", "at": [10, 2.5]},
        bob={"side": "B", "at": [10, 0]},
    )
    result = Forecast(rooted(fight, "ann", "bob", "cat"), seed=8).play(2).result
    assert (result.sides[0].ammunition, result.stalemate.value) == ({}, 1)


def chase(**hunter):
    fight = set_up(
        ann={"side": "A"},
        bob={"side": "B"},
        cop={"type": "hover-car", "speed": 100, "driver": "ann", **hunter},
        car={"type": "hover-car", "speed": 100, "driver": "bob"},
    )
    return play(fight, "range", by="cop", target="car", meters=90, chases=True)


def test_a_quarry_outruns_a_slower_pursuer():
    fight = chase(top_speed=100)
    craft = fight.vehicles["car"].craft
    # The pursuer has no gun and cannot gain, so brakes.
    meters, speed, turns = 90, 100, 0
    while meters <= 300:
        speed, turns = min(craft.top_speed, speed + craft.acceleration), turns + 1
        meters += speed - max(0, 100 - turns * craft.deceleration)
    result = Forecast(fight, seed=9).play(3).result
    assert [(s.flees, s.gets_away.value, s.wins.value) for s in result.sides] == [
        (False, 0, 0),
        (True, 1, 0),
    ]
    assert result.turns.value == turns


def test_the_referee_may_say_who_flees():
    fight = set_up(ann={"side": "A"}, bob={"side": "B"})
    result = Forecast(rooted(fight, "bob"), seed=10, fleeing=["A"]).play(3).result
    # From 20 m at 30 m a turn, 10 turns pass 300 m, and nobody can follow.
    assert (result.sides[0].gets_away.value, result.turns.value) == (1, 10)


def test_a_passenger_takes_over_and_gets_away():
    fight = set_up(
        ann={"side": "A"},
        bob={"side": "B", "stamina": 0},
        cat={"side": "B", "rs": 200, "aboard": "car"},
        car={"type": "hover-car", "speed": 20, "driver": "bob"},
    )
    result = Forecast(rooted(fight, "ann"), seed=11, fleeing=["B"]).play(5).result
    assert result.sides[1].gets_away.value == 1


def test_a_crew_gets_out_of_a_burning_car_and_a_flier_lands():
    for vehicle, result in (
        ({"type": "ground-car", "speed": 20}, "burning"),
        ({"type": "jetcopter", "speed": 20, "altitude": 20}, "forced-landing"),
    ):
        fight = set_up(
            ann={"side": "A", "sta": 30, "rs": 200, **DEAD_SHOT},
            bob={"side": "B", **FRAIL},
            ride={**vehicle, "driver": "ann"},
        )
        fight = play(rooted(fight, "bob"), "afflict", targets="ride", condition=result, turns=3)
        assert Forecast(fight, seed=12).play(20).result.sides[0].wins.value == 1


def test_a_vehicle_with_no_listed_crew_can_get_away():
    car = {"type": "hover-car", "speed": 100, "side": "B"}
    for hunter in ({"side": "A"}, {"type": "explorer", "speed": 10, "side": "A"}):
        result = Forecast(set_up(hunter=hunter, car=car), seed=14, fleeing=["B"]).play(2).result
        assert [side.gets_away.value for side in result.sides if side.name == "B"] == [1]


def test_a_forecast_takes_up_a_turn_that_is_half_played():
    gun = armed("A", "laser-pistol", 20, **DEAD_SHOT)
    fight = play(set_up(ann=gun, bob={"side": "B", **FRAIL}), "initiative", order=["A", "B"])
    shots = {"by": "ann", "targets": "bob", "weapon": "laser-pistol", "shots": 2, "range": 20}
    missed = play(fight, "attack", [100, 100], **shots)
    assert Forecast(rooted(fight, "bob"), seed=15).play(20).result.turns.value < 1.1
    assert 2 <= Forecast(rooted(missed, "bob"), seed=15).play(20).result.turns.value < 2.2


def test_squads_close_and_fight():
    fight = set_up(
        options=["house.squad"],
        a={"type": "evolved-pack", "side": "A", "square": [0, 0], "sta": 9999},
        b={"type": "rifle-squad", "side": "B", "square": [30, 0], "bodies": 1, "sta": 1},
    )
    pack, rifles = Forecast(fight, seed=13).play(10).result.sides
    assert (pack.wins.value, rifles.members[0].dies.value) == (1, 1)


def test_margins_are_wilson_and_normal_intervals():
    # Worked from the formula; 0 of 20 is z^2 / (20 + z^2).
    assert share(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert share(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)
    assert mean(Counter({1: 50, 3: 50})) == pytest.approx((2, 1.803, 2.197), abs=5e-4)


@pytest.mark.parametrize(
    ("others", "settings", "cause"),
    [
        ({"bob": {"side": "A"}}, {}, "two sides with someone up"),
        ({"bob": {"side": "B", "stamina": 0}}, {}, "two sides with someone up"),
        ({f"c{n}": {"side": "B"} for n in range(100)}, {}, "100 combatants, not 101"),
        ({"bob": {"side": "B"}}, {"seed": -1}, "seed: must be from 0"),
        ({"bob": {"side": "B"}}, {"assumed_range": -1}, "range: must be from 0"),
        ({"bob": {"side": "B"}}, {"fleeing": ["C"]}, "unknown side 'C'"),
    ],
)
def test_what_cannot_be_forecast_is_refused(others, settings, cause):
    with pytest.raises(BadInputError, match=cause):
        Forecast(set_up(ann={"side": "A"}, **others), **settings)
