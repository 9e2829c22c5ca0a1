"""Groups: `our.group-fire`, `our.groups` and `our.melee-range`."""

from random import Random

import pytest

from sfcore import BadInputError, RecordedDice, RefereeError, objections, resolve
from sfcore.model.actions import Act, Attack, Edit, GroupAct, Range
from sfcore.rules.combat.group_attacks import group_attack
from sfcore.rules.space.distance import range_between
from tests.support.random_actions import STEPS
from tests.support.random_fights import Picker, random_fight
from tests.support.table import play, refusals, reminders, set_up, told

PIRATE = {"side": "pirates", "group": "crew", "weapons": ["auto-pistol"]}
CREW = ["p1", "p2", "p3"]
SHOT = {"by": CREW, "weapon": "auto-pistol", "range": 5}


def dock(**more):
    party = {"ann": {"side": "party", "stamina": 5, "rs": 90}, "bob": {"side": "party"}}
    return set_up(**{**party, **dict.fromkeys(CREW, PIRATE), **more})


def test_the_rest_hold_fire_when_the_target_drops():
    after = play(dock(), "attack", [10, 8], targets="ann", **SHOT)
    assert after.characters["ann"].stamina == -3
    assert [after.characters[each].weapons[0].loaded for each in CREW] == [19, 20, 20]
    assert [after.characters[each].acted_on for each in CREW] == [1, None, None]


def test_the_rest_take_the_next_target_named():
    fight = dock()
    told_to = Attack("p1", ("ann",), "auto-pistol", 5)
    action = group_attack(fight, told_to, [fight.characters[each] for each in CREW], ["ann", "bob"])
    after = resolve(fight, action, [10, 8, 10, 2, 10, 3]).fight
    assert (after.characters["ann"].stamina, after.characters["bob"].stamina) == (-3, 40)


def test_one_attackers_declared_shots_are_all_fired():
    after = play(dock(), "attack", [10, 8, 10, 4], targets="ann", shots=2, **SHOT)
    assert after.characters["ann"].stamina == -7


def test_on_tied_initiative_nobody_drops_until_both_sides_have_attacked():
    tied = play(dock(), "initiative", [1, 5])
    after = play(tied, "attack", [10, 8, 10, 1, 10, 1], targets="ann", **SHOT)
    assert after.characters["ann"].stamina == -5


def test_the_dead_draw_an_objection_that_can_be_overruled():
    fight = play(dock(), "damage", targets="ann", points=5)
    assert "corpse" in reminders(fight, "attack", **{**SHOT, "by": "p1"}, targets="ann")
    assert "corpse" in reminders(fight, "attack", by="p1", targets="ann")
    assert refusals(fight, "attack", targets="ann", **SHOT) == ["no-target"]
    assert told(fight, "attack", [99] * 3, targets="ann", force=True, **SHOT).count("miss") == 3


def test_seats_go_in_order_even_when_a_moving_vehicle_is_overruled():
    fight = dock(cycle={"type": "ground-cycle", "speed": 20})
    after = play(fight, "board", by=CREW, target="cycle", force=True)
    assert [after.characters[each].aboard for each in CREW] == ["cycle", "cycle", ""]
    assert after.vehicles["cycle"].driver == "p1"


def test_a_groups_deed_is_each_members_in_turn_in_any_fight():
    compared = 0
    for seed in range(300):
        random = Random(seed)
        fight = random_fight(random)
        act = STEPS[Act](Picker(random, fight))
        group = GroupAct(tuple(act._replace(by=each) for each in fight.characters))
        try:
            together = resolve(fight, group, RecordedDice.rolling(seed)).fight
        except RefereeError:
            continue
        dice, compared = RecordedDice.rolling(seed), compared + 1
        for each in group.acts:
            if not any(objection.binding for objection in objections(fight, each)):
                fight = resolve(fight, each, dice).fight
        assert together == fight, seed
    assert compared > 30


def test_more_and_less_start_from_what_each_has():
    fight = play(
        dock(), "edit", targets=["ann", "bob"], less={"stamina": 5}, more={"gear": ["gas-mask"]}
    )
    assert [fight.characters[each].gauge[0] for each in ("ann", "bob")] == [0, 40]
    assert fight.characters["bob"].gear == ("gas-mask",)


@pytest.mark.parametrize(
    "more", [{"name": 1}, {"dex": 0}, {"dex": "x"}, {"wits": 1}, {"knife.loaded": 1}, {"gear": 3}]
)
def test_a_bad_more_is_refused(more):
    with pytest.raises(BadInputError):
        resolve(dock(), Edit(("ann",), more=more))


def ranges(fight):
    return [range_between(fight, fight.piece("bob"), fight.piece(each)) for each in CREW]


def brawl():
    fight = resolve(dock(), Range("bob", "crew", 20)).fight
    return play(fight, "attack", [99], by="bob", targets="p2", shots=1)


def test_a_blow_brings_one_member_within_reach_and_they_stay_there():
    assert ranges(brawl()) == [20, 2, 20]
    assert ranges(play(brawl(), "end-turn", turns=5)) == [20, 2, 20]


def test_the_groups_new_range_takes_only_those_who_are_out_of_melee():
    assert ranges(resolve(brawl(), Range("bob", "crew", 30)).fight) == [30, 2, 30]
    later = play(brawl(), "end-turn", turns=5)
    assert ranges(resolve(later, Range("bob", "crew", 30)).fight) == [30, 30, 30]


def test_a_member_who_leaves_the_melee_is_back_with_the_group():
    assert ranges(play(brawl(), "disengage", [99], by="p2")) == [20, 20, 20]
