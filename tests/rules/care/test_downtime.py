"""Reloading, recharging, repairs, experience and rest."""

import pytest

from sfcore import BadInputError
from tests.support.table import conditions, outcome, play, refusals, reminders, set_up, told

GUN = {"weapons": ["laser-pistol", "laser-pistol"]}


def with_loads(**loads):
    fight = set_up(**dict.fromkeys(loads, GUN))
    for name, left in loads.items():
        fight = play(fight, "edit", targets=name, values={"laser-pistol.loaded": left})
    return fight


def pistols(fight):
    return [(c.weapons[0].loaded, c.weapons[0].spare) for c in fight.characters.values()]


def test_a_clip_at_least_half_full_is_kept_unless_it_is_topped_up():
    fight = with_loads(ann=9, bob=10, cy=20)
    assert pistols(play(fight, "reload-all")) == [(20, 0), (10, 1), (20, 1)]
    assert pistols(play(fight, "reload-all", top_up=True)) == [(20, 0), (20, 0), (20, 1)]
    assert refusals(play(fight, "reload-all"), "reload-all") == ["needless"]


def test_a_mounted_weapon_is_reloaded_too():
    mounts = [{"weapon": "machine-gun", "loaded": 0, "spare": 2}]
    fight = play(set_up(car={"type": "hover-car", "mounts": mounts}), "reload-all")
    gun = fight.vehicles["car"].mounts[0]
    assert (gun.loaded, gun.spare) == (fight.rulebook.weapons["machine-gun"].ammo, 1)


def test_restocking_never_takes_spares_away():
    fight = set_up(ann={"weapons": ["laser-pistol"]}, bob={"weapons": ["laser-pistol"] * 9})
    usual = fight.rulebook.figure("spare-clips")
    assert pistols(play(fight, "restock")) == [(20, usual), (20, 8)]


def test_recharging_fills_packs_and_tanks_at_5_credits_an_seu():
    fight = set_up(ann={"power": "beltpack", "seu": 20}, jet={"type": "glijet", "fuel": 1})
    after, events = outcome(fight, "recharge")
    assert after.characters["ann"].body.seu == 50
    assert after.vehicles["jet"].craft.fuel == fight.rulebook.vehicles["glijet"].fuel
    assert events[0].facts["cost"] == 150


def test_repairs_take_the_best_skill_and_a_suit_takes_the_referees_say():
    fight = set_up(
        players="us",
        ann={"side": "us", "skills": {"technician": 1}, "suit": "skeinsuit", "suit_wear": 40},
        bob={"side": "us", "skills": {"technician": 3}},
        bot={"side": "us", "kind": "robot", "level": 2, "stamina": 10},
        car={"side": "us", "type": "hover-car", "steering": "jammed-left"},
        racer={"side": "us", "type": "hover-car", "top_speed": 900},
    )
    # 40, and 10 for each of three levels.
    assert play(fight, "repair-all", [70]).vehicles["car"].craft.steering == "free"
    assert play(fight, "repair-all", [71]).vehicles["car"].craft.steering == "jammed-left"
    assert refusals(fight, "repair-all", targets=["bot", "ann"]) == ["unskilled"]
    after = play(fight, "repair-all", outright=True)
    assert (after.characters["ann"].body.suit_wear, after.characters["bot"].stamina) == (0, 45)
    assert after.vehicles["racer"].craft.top_speed == 900
    assert refusals(after, "repair-all", outright=True) == ["needless"]


def test_experience_is_added_to_each_living_person():
    fight = set_up(ann={"experience": 4}, bob={}, cy={"stamina": 0}, bot={"kind": "robot"})
    after = play(fight, "award", points=3)
    assert [each.experience for each in after.characters.values()] == [7, 3, 0, 0]


def test_a_day_is_20_hours_and_heals_one_point():
    fight = set_up(ann={"stamina": 5}, bob={"stamina": 40})
    assert play(fight, "rest", hours=19).characters["ann"].stamina == 5
    after = play(fight, "rest", days=30)
    assert [each.stamina for each in after.characters.values()] == [35, 45]
    assert after.turn == 1 + 30 * 20 * 600
    assert told(fight, "rest", days=30) == ["rests", "healed", "healed"]


def test_a_hospital_heals_20_a_day_for_50_credits_and_1_a_point():
    after, events = outcome(set_up(ann={"stamina": 15}), "rest", days=5, hospital=True)
    assert after.characters["ann"].stamina == 45
    assert events[-1].facts["cost"] == 2 * 50 + 30


def test_countdowns_run_out_and_a_rest_that_would_cost_a_life_is_warned_of():
    fight = set_up(doc={"skills": {"medical": 1}}, ann={"stamina": -15}, bob={})
    fight = play(fight, "treat", by="doc", target="ann", treatment="staydose")
    fight = play(fight, "afflict", targets="bob", condition="unconscious", turns=100)
    assert not conditions(play(fight, "rest", hours=1), "bob")
    assert not reminders(fight, "rest", hours=8)
    assert reminders(fight, "rest", days=2) == ["too-long"]
    assert play(fight, "rest", days=1, hospital=True).characters["ann"].stamina == 5


def test_nobody_rests_in_a_burning_car():
    fight = set_up(ann={}, car={"type": "hover-car", "driver": "ann"})
    fight = play(fight, "afflict", targets="car", condition="burning")
    assert play(fight, "rest", hours=1).characters["ann"].stamina == 45


@pytest.mark.parametrize("fields", [{}, {"days": 366}, {"hours": -1}])
def test_a_rest_has_a_length_within_bounds(fields):
    with pytest.raises(BadInputError):
        play(set_up(ann={}), "rest", **fields)


def held(stamina, hours_ago=0):
    fight = set_up(doc={"skills": {"medical": 1}}, ann={"stamina": stamina})
    fight = play(fight, "treat", by="doc", target="ann", treatment="staydose")
    return play(fight, "rest", hours=hours_ago) if hours_ago else fight


def test_a_hospital_revives_on_the_first_day_however_little_staydose_is_left():
    fight = held(-29, hours_ago=19)
    assert not reminders(fight, "rest", days=1, hospital=True)
    after, events = outcome(fight, "rest", days=1, hospital=True)
    assert (after.characters["ann"].stamina, conditions(after, "ann")) == (1, {})
    assert events[-1].facts["cost"] == 50 + 30


def test_a_hospital_neither_heals_nor_bills_those_it_cannot_revive():
    late = play(set_up(ann={"stamina": -5}, bob={"stamina": -31}), "end-turn", turns=11)
    assert reminders(late, "rest", days=1, hospital=True) == ["too-long"]
    assert told(late, "rest", days=1, hospital=True) == ["rests", "too-late"]


def test_a_rest_in_which_poison_would_kill_is_warned_of():
    fight = set_up(ann={"stamina": 20}, bob={"stamina": 45})
    fight = play(fight, "afflict", targets=["ann", "bob"], condition="poisoned", turns=3, amount=9)
    assert reminders(fight, "rest", hours=1) == ["too-long"]


def test_however_the_dead_are_brought_back_nothing_holds_them_any_longer():
    assert not conditions(play(held(-20), "edit", targets="ann", values={"stamina": 45}), "ann")


def test_time_puts_out_every_fire_with_no_roll():
    fight = play(
        set_up(ann={}, car={"type": "hover-car"}), "afflict", targets="ann", condition="alight"
    )
    after = play(play(fight, "afflict", targets="car", condition="burning"), "rest", hours=1)
    assert conditions(after, "ann") == conditions(after, "car") == {}
