"""Each victim is worked out apart, a miss on the map is counted, and slices change no answer."""

from fractions import Fraction
from itertools import pairwise

import pytest

from sfcore import Budget, Estimate, Odds, TooLargeError
from sfcore.analysis.odds.endings import Endings
from sfcore.dice import budget as budgets
from tests.support.brute_force import every_ending, share_of
from tests.support.table import set_up, step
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

    endings = every_ending(fight, action, seen)
    for ident in Odds(fight, action).people:
        down = share_of(endings, lambda end, k=ident: not dict(end)[k][1])
        assert Odds(fight, action).of(ident).down == down, ident
        for lost, chance in Odds(fight, action).of(ident).damage.items():
            left = fight.characters[ident].stamina - lost
            assert chance == share_of(endings, lambda end, k=ident, v=left: dict(end)[k][0] == v)
    for ident in fight.vehicles:
        assert Odds(fight, action).of(ident).crash == share_of(
            endings, lambda e, k=ident: dict(e)[k]
        )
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


def paths_for_all(number, weapon, **fields):
    budget = Budget()
    odds = Odds(cyclists(number), at_cycles(number, weapon, **fields), budget)
    for n in range(number):
        assert 0 < odds.of(f"cycle{n}").effect < 1
        figures(odds, f"rider{n}")
    return budget.spent


@pytest.mark.parametrize(("weapon", "fields"), [("machine-gun", {"mode": "burst"}), (GRENADE, {})])
def test_five_cycles_cost_five_times_one(weapon, fields):
    assert paths_for_all(5, weapon, **fields) <= 6 * paths_for_all(1, weapon, **fields)


LARGE = {
    "summed": ({"suit": "albedo-suit"}, [], {"seu": 6, "shots": 2}),
    "placed": ({"sta": 60}, ["house.critical"], {"seu": 6, "shots": 2}),
    "replayed": ({"sta": 90}, [], {"weapon": "needler-rifle", "mode": "stun", "shots": 3}),
}


def large(name):
    bob, options, fields = LARGE[name]
    fight = set_up(ann={"weapons": ["laser-rifle", "needler-rifle"]}, bob=bob, options=options)
    return fight, step(
        "attack", by="ann", targets="bob", range=2, **{"weapon": "laser-rifle"} | fields
    )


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
