"""Each victim is worked out apart, a miss on the map is counted, and slices change no answer."""

from fractions import Fraction
from itertools import pairwise

import pytest

from sfcore import Budget, Estimate, Odds, TooLargeError
from sfcore.analysis.odds import endings
from sfcore.analysis.odds.endings import Endings
from sfcore.dice import budget as budgets
from sfcore.model.obstacles import Obstacle
from tests.support.brute_force import every_ending, share_of
from tests.support.table import play, set_up, step
from tests.support.vehicles import cyclists

GRENADE = "fragmentation-grenade"


def at_cycles(number, weapon, **fields):
    targets = [f"cycle{n}" for n in range(number)]
    return step("attack", by="ann", weapon=weapon, targets=targets, range=5, **fields)


def figures(odds, ident):
    one = odds.of(ident)
    return one.down, one.kill, one.damage


def assert_like_brute_force(fight, action):
    """Everyone's fate and every vehicle's, from one playing of each roll."""

    def seen(end):
        bodies = {k: (who.stamina, who.body.active) for k, who in end.fight.characters.items()}
        crashed = {k: ride.craft.crashed for k, ride in end.fight.vehicles.items()}
        return tuple((bodies | crashed).items())

    ends = every_ending(fight, action, seen)
    for ident in Odds(fight, action).people:
        down = share_of(ends, lambda end, k=ident: not dict(end)[k][1])
        assert Odds(fight, action).of(ident).down == down, ident
        for lost, chance in Odds(fight, action).of(ident).damage.items():
            left = fight.characters[ident].stamina - lost
            assert chance == share_of(ends, lambda end, k=ident, v=left: dict(end)[k][0] == v)
    for ident in fight.vehicles:
        assert Odds(fight, action).of(ident).crash == share_of(ends, lambda e, k=ident: dict(e)[k])
    return Odds(fight, action)


def test_a_burst_at_a_cycle_and_a_rider_agrees_with_brute_force():
    fight = cyclists(2, speed=20, rider={"sta": 6}, system="zebulon")
    action = at_cycles(1, "machine-gun", mode="burst")._replace(targets=("cycle0", "rider1"))
    assert assert_like_brute_force(fight, action).of("rider0").down


def test_a_stray_shot_depends_on_what_became_of_the_target():
    fight = set_up(ann={"weapons": ["auto-pistol"], "dex": 90}, bob={"sta": 4}, cy={"sta": 5})
    action = step(
        "attack", by="ann", weapon="auto-pistol", targets="bob", range=2, shots=2, crowd=True,
        bystander="cy",
    )  # fmt: skip
    assert assert_like_brute_force(fight, action).of("cy").down


def on_the_map(load, system="alpha-dawn", **others):
    """A miss at short range bounces 5 m, so one that goes long lands on Cy."""
    people = {"ann": {"weapons": [load], "at": [0, 0]}, "bob": {"at": [0, 8], "sta": 30}}
    fight = set_up(**people, cy={"at": [0, 13], "sta": 30}, system=system, **others)
    return fight, step("attack", by="ann", weapon=load, targets="bob")


@pytest.mark.parametrize("system", ["alpha-dawn", "zebulon"])
@pytest.mark.parametrize("load", [GRENADE, "doze-grenade", "incendiary-grenade"])
def test_a_miss_that_lands_on_someone_agrees_with_brute_force(load, system):
    fight, throw = on_the_map(load, system)
    odds = assert_like_brute_force(fight, throw)
    assert odds.misses_land
    assert "cy" in odds.people
    sampled = Estimate(fight, throw)
    assert float(sampled.of("cy").down) == pytest.approx(odds.of("cy").down, abs=sampled.margin)


def test_a_miss_that_lands_on_someone_by_hand():
    fight, throw = on_the_map("doze-grenade")
    long = sum(
        row.high - row.low + 1 for row in fight.rulebook.directions.values() if not row.value
    )
    # 23 less 10 for short range hits, and Cy resists on 30 or less.
    assert Odds(fight, throw).of("cy").down == Fraction(87, 100) * Fraction(long, 10) * Fraction(
        70, 100
    )


def test_a_grenade_at_a_rider_agrees_with_brute_force():
    fight = cyclists(
        1, speed=20, rider={"sta": 30, "suit": "skeinsuit", "suit_wear": 47}, system="zebulon"
    )
    assert assert_like_brute_force(fight, at_cycles(1, GRENADE)).crash


@pytest.mark.parametrize("kind", ["hover-cycle", "hover-car", "jetcopter"])
@pytest.mark.parametrize("at", [[0, 8], [0, 13]], ids=["hit", "missed"])
def test_summing_a_crash_and_a_blast_agrees_with_replaying_them(kind, at, monkeypatch):
    ride = {"type": kind, "driver": "dan", "speed": 20, "at": at, "open": kind == "jetcopter"}
    dan = {"sta": 7, "screen": "inertia-screen", "seu": 2}
    fight, throw = on_the_map(GRENADE, car=ride, dan=dan)
    summed = figures(Odds(fight, throw), "dan")
    monkeypatch.setattr(Endings, "_adds_up", lambda *_: False)
    assert summed == figures(Odds(fight, throw), "dan")


def paths_for_all(fight, action):
    budget = Budget()
    odds = Odds(fight, action, budget)
    for n in range(len(fight.vehicles)):
        assert 0 < odds.of(f"cycle{n}").effect < 1
        figures(odds, f"rider{n}")
    return budget.spent


def changed(fight, ident, **values):
    return play(fight, "edit", targets=ident, values=values)


@pytest.mark.parametrize(("weapon", "fields"), [("machine-gun", {"mode": "burst"}), (GRENADE, {})])
def test_five_cycles_cost_five_times_one_or_no_more_if_they_are_alike(weapon, fields):
    one = paths_for_all(cyclists(1), at_cycles(1, weapon, **fields))
    five, action = cyclists(5), at_cycles(5, weapon, **fields)
    assert paths_for_all(five, action) <= 1.2 * one
    for n in range(5):
        five = changed(five, f"rider{n}", stamina=45 - n)
    assert 4 * one < paths_for_all(five, action) <= 6 * one


BURST = at_cycles(3, "machine-gun", mode="burst")


def placed(*spots):
    fight = changed(cyclists(3, speed=40), "ann", at=[0, 0])
    for n, spot in enumerate(spots):
        fight = changed(fight, f"cycle{n}", at=spot)
    return fight


def walled(fight):
    pen = Obstacle("pen", "wall", ((25, 3), (35, 3), (35, 13), (25, 13), (25, 3)))
    return fight._replace(obstacles={"pen": pen})


UNLIKE = {
    "speed": lambda: (changed(cyclists(3), "cycle1", speed=20), BURST),
    "a suit": lambda: (changed(cyclists(3), "rider1", suit="skeinsuit"), BURST),
    "a rider shot": lambda: (
        cyclists(3, speed=20, system="zebulon"), BURST._replace(targets=(*BURST.targets, "rider1"))
    ),
    "what is left over": lambda: (
        cyclists(3), BURST._replace(targets=("rider0", "rider1", "rider2"))
    ),
    "a bystander": lambda: (cyclists(3), BURST._replace(crowd=True, bystander="rider1")),
    "a knock-out": lambda: (
        cyclists(3, speed=20),
        at_cycles(3, GRENADE)._replace(targets=("rider1", "cycle0", "cycle2")),
    ),
    "where a miss lands": lambda: (
        placed([0, 8], [0, 13], [4, 8]), at_cycles(1, GRENADE)._replace(range=None)
    ),
    "a wall": lambda: (walled(placed([0, 8], [30, 8], [-9, 8])), BURST._replace(range=None)),
}  # fmt: skip


@pytest.mark.parametrize("case", UNLIKE)
def test_one_vehicle_stands_in_only_for_those_that_fare_alike(case, monkeypatch):
    def answers():
        odds = Odds(*UNLIKE[case]())
        return [(odds.of(f"cycle{n}").crash, *figures(odds, f"rider{n}")) for n in range(3)]

    shared = answers()
    assert any(each != shared[0] for each in shared)
    monkeypatch.setattr(endings, "stand_ins", lambda *_: {})
    assert shared == answers()


LARGE = {
    "summed": ({"suit": "albedo-suit"}, [], {"seu": 6, "shots": 2}),
    "placed": ({"sta": 80, "suit": "albedo-suit"}, ["house.critical"], {"seu": 6, "shots": 2}),
    "replayed": ({"sta": 90}, [], {"seu": 3, "shots": 2, "crowd": True, "bystander": "bob"}),
}


def large(name):
    bob, options, fields = LARGE[name]
    fight = set_up(ann={"weapons": ["laser-rifle"]}, bob=bob, options=options)
    return fight, step("attack", by="ann", weapon="laser-rifle", targets="bob", range=2, **fields)


@pytest.mark.parametrize("kind", [Odds, Estimate])
@pytest.mark.parametrize("name", LARGE)
def test_slices_give_the_same_answers(name, kind, monkeypatch):
    monkeypatch.setattr(budgets, "SLICE_SECONDS", 0)
    whole, budget = Budget(), Budget()
    wanted, odds = (
        figures(kind(*large(name), budget=whole), "bob"),
        kind(*large(name), budget=budget),
    )
    answers = []
    slices = budget.in_slices(lambda: answers.append(figures(odds, "bob")))
    spent = [0, *(budget.spent for _ in slices)]
    assert answers == [wanted]
    assert len(spent) > 3
    assert max(b - a for a, b in pairwise(spent)) < 400
    assert budget.spent < 1.1 * whole.spent, "no slice starts again"


@pytest.mark.parametrize("name", LARGE)
def test_a_budget_limits_memory(name):
    with pytest.raises(TooLargeError, match="memory"):
        _ = Odds(*large(name), Budget(outcomes=100)).damage


@pytest.mark.parametrize("name", ["summed", "placed"])
def test_work_that_is_sure_to_pass_the_budget_is_not_begun(name):
    budget = Budget(300)
    with pytest.raises(TooLargeError, match="work"):
        _ = Odds(*large(name), budget).damage
    assert budget.spent < 150
