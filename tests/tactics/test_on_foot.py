"""What people on foot propose, by their stance, their weapons and what they can see."""

from collections import Counter

import pytest

from sfcore import actions, resolve
from sfcore.model.actions import Act, Advance, Edit, RunSide, Treat
from sfcore.play.agenda import passing
from sfcore.play.up_next import plan_of
from tests.support.table import play
from tests.support.tactics import attack, facing, proposed

PISTOL = {"weapons": ["laser-pistol"], "dex": 80}
RIFLE = {"weapons": ["auto-rifle"], "dex": 80}
FRAG = {"weapons": ["fragmentation-grenade"], "dex": 100}
MEDIC = {"skills": {"medical": 2}, **PISTOL}


def targets(fight):
    lines = plan_of(fight, RunSide("A", moves=False))
    return [line.actions[0].targets[0] for line in lines]


@pytest.mark.parametrize(
    ("stance", "meters", "moves"),
    [
        ("", 20, []),
        ("attack", 150, [Advance(("ann",), 30, "bob")]),
        ("hold", 150, []),
        ("take-cover", 150, [Edit(("ann",), {"cover": "soft"})]),
        ("charge", 20, [Advance(("ann",), 18, "bob")]),
        ("flee", 20, [Advance(("ann",), -30, "bob")]),
    ],
)
def test_each_stance_moves_in_its_own_way(stance, meters, moves):
    # A human runs 30 m and reaches 2. The pistol hits on 45 at 20 m, and only on 5 at 150.
    assert proposed(facing(meters, {"ann": {**PISTOL, "stance": stance}}), "move") == moves


def test_those_who_hold_fire_at_any_chance_and_those_who_run_in_do_not():
    assert attack(facing(150, {"ann": {**PISTOL, "stance": "hold"}})).targets == ("bob",)
    assert attack(facing(150, {"ann": PISTOL})) == Act("ann", "wait")


def test_cover_is_hard_where_a_friend_has_found_that_and_is_not_left_lightly():
    fight = facing(20, {"ann": {**PISTOL, "stance": "take-cover"}, "cy": {"cover": "hard"}})
    assert proposed(fight, "move") == [Edit(("ann",), {"cover": "hard"})]
    # Half of DEX 40, less 20 for medium range, and 15 for aim, is 15.
    poor = {**PISTOL, "dex": 40}
    assert proposed(facing(40, {"ann": poor}), "move")
    assert not proposed(facing(40, {"ann": {**poor, "cover": "hard"}}), "move")


def test_a_charge_ends_in_blows():
    sheet = {"weapons": ["laser-rifle", "knife"], "dex": 80}
    assert attack(facing(2, {"ann": sheet})).weapon == "laser-rifle"
    assert attack(facing(20, {"ann": {**sheet, "stance": "charge"}})).mode == "melee"


def test_someone_who_flees_breaks_off_and_at_last_gets_away():
    fight = facing(2, {"ann": {"stance": "flee"}})
    fight = play(fight, "attack", [100], by="bob", targets="ann")
    assert proposed(fight, "move")[0] == Act("ann", "disengage")
    assert attack(facing(271, {"ann": {"stance": "flee"}})) == Edit(("ann",), {"gone": "fled"})
    assert attack(facing(270, {"ann": {"stance": "flee"}})) == Act("ann", "wait")


@pytest.mark.parametrize(
    ("weapons", "weapon", "mode"),
    [
        (["laser-rifle", "electrostunner"], "electrostunner", "stun"),
        (["laser-rifle", "tangler-grenade"], "tangler-grenade", "single"),
        (["needler-pistol"], "needler-pistol", "stun"),
    ],
)
def test_a_captor_uses_nothing_that_kills(weapons, weapon, mode):
    shot = attack(facing(5, {"ann": {"weapons": weapons, "dex": 80, "stance": "capture"}}))
    assert (shot.weapon, shot.mode) == (weapon, mode)


def test_a_captor_with_only_a_gun_closes_and_wrestles_someone_whom_a_punch_could_kill():
    fight = facing(20, {"ann": {**PISTOL, "stance": "capture"}}, {"bob": {"stamina": 4}})
    assert attack(fight).mode == "wrestle"


def test_a_guard_keeps_by_the_ward_and_goes_for_whoever_is_after_them():
    guard = {**PISTOL, "dex": 120, "stance": "guard", "ward": "vip", "at": [20, 0]}
    foes = {"bob": {"at": [20, 10]}, "dee": {**PISTOL, "at": [0, 30]}}
    fight = facing(None, {"ann": guard, "vip": {"at": [0, 0]}}, foes)
    fight = play(fight, "attack", [100], by="dee", targets="vip", weapon="laser-pistol")
    assert proposed(fight, "move") == [actions.Walk(("ann",), (5, 0))]
    assert attack(fight).targets == ("dee",)


def test_a_chosen_target_comes_first_until_they_drop():
    foes = {"bob": {"at": [0, 5]}, "dee": {"at": [0, 40]}}
    fight = facing(None, {"ann": {**PISTOL, "target": "dee", "at": [0, 0]}}, foes)
    assert targets(fight) == ["dee"]
    assert targets(play(fight, "damage", targets="dee", points=99)) == ["bob"]


def test_fire_is_spread_evenly_over_those_who_are_up_and_in_sight():
    foes = {"b0": {}, "b1": {}, "b2": {}, "down": {"stamina": 0}, "sniper": {"hidden": True}}
    fight = facing(20, {f"a{n}": PISTOL for n in range(6)}, foes)
    assert Counter(targets(fight)) == {"b0": 2, "b1": 2, "b2": 2}


def test_who_goes_for_whom_does_not_depend_on_the_listing():
    ours = {"ann": {**PISTOL, "rs": 60}, "cy": RIFLE}
    theirs = {"bob": {"sta": 70}, "dee": {}, "ed": {"sta": 30}}
    turned = [dict(reversed(each.items())) for each in (ours, theirs)]
    assert plan_of(facing(20, ours, theirs), RunSide("A")) == plan_of(
        facing(20, *turned), RunSide("A")
    )


def test_nothing_is_done_about_an_enemy_who_is_hidden():
    fight = facing(150, {"ann": PISTOL}, {"bob": {"hidden": True}})
    assert (proposed(fight, "move"), attack(fight)) == ([], Act("ann", "wait"))


@pytest.mark.parametrize(("other", "target"), [(45, "dee"), (800, "bob")])
def test_someone_whom_they_would_barely_harm_is_left_for_a_far_better_target(other, target):
    # Two shots of 5d10 at 30% take 16 points a turn, which is under 2% of Bob's.
    foes = {"bob": {"sta": 900, "rs": 90}, "dee": {"sta": other}}
    assert targets(facing(20, {"ann": PISTOL}, foes)) == [target]


def test_someone_immune_is_passed_over():
    fight = facing(20, {"ann": PISTOL}, {"bob": {"immune": ["laser"], "rs": 90}, "dee": {}})
    assert targets(fight) == ["dee"]


def test_aim_is_taken_when_one_shot_is_worth_more_and_nothing_spoils_it():
    # DEX 50 gives two shots at 5 or one at 20 at medium range, and two at 25 or one at 40 at 5 m.
    sheet = {**PISTOL, "dex": 50, "stance": "hold"}
    far, near = (facing(meters, {"ann": sheet}) for meters in (40, 5))
    assert (attack(far).aimed, attack(far).shots) == (True, 1)
    assert (attack(near).aimed, attack(near).shots) == (False, 2)
    assert not attack(play(far, "damage", targets="ann", points=1)).aimed
    assert not attack(play(far, "advance", by="ann", meters=1)).aimed


@pytest.mark.parametrize(("stamina", "covered"), [(45, 1), (16, 2), (5, 5)])
def test_a_burst_takes_in_as_many_as_it_should_drop(stamina, covered):
    # 5d10 and a die for each more is 16.5 each among two, 12.8 among three and 9.9 among five.
    foes = {f"b{n}": {"group": "Rats", "sta": stamina} for n in range(6)}
    shot = attack(facing(40, {"ann": {**RIFLE, "dex": 50}}, foes))
    assert (shot.mode, len(shot.targets)) == ("burst", covered)


@pytest.mark.parametrize(
    ("friend", "thrown"),
    [
        ({"at": [30, 30]}, True),
        ({"at": [2, 10]}, False),
        ({"at": [2, 10], "stamina": 0}, False),
        ({"at": [6, 10]}, False),  # A miss at short range bounces 5 m.
    ],
)
def test_a_grenade_never_risks_a_friend(friend, thrown):
    ann = {**FRAG, "at": [0, 0], "stance": "hold"}
    fight = facing(None, {"ann": ann, "cy": {"stance": "hold", **friend}}, {"bob": {"at": [0, 10]}})
    assert isinstance(attack(fight), actions.Attack) == thrown


def test_with_no_map_a_grenade_is_not_thrown_at_someone_beside_a_friend():
    fight = facing(10, {"ann": {**FRAG, "stance": "hold"}, "cy": {"stance": "hold"}})
    assert attack(fight).weapon == "fragmentation-grenade"
    assert attack(play(fight, "advance", by="cy", meters=8)) == Act("ann", "wait")


def test_a_grenade_is_preferred_for_a_bunch():
    ann = {"weapons": ["laser-pistol", "fragmentation-grenade"], "dex": 100, "at": [0, 0]}
    for spacing, weapon in ((1, "fragmentation-grenade"), (9, "laser-pistol")):
        foes = {f"b{n}": {"at": [n * spacing, 10], "sta": 200} for n in range(4)}
        assert attack(facing(None, {"ann": ann}, foes)).weapon == weapon


def test_a_creature_makes_each_attack_that_reaches():
    bite = {"name": "bite", "chance": 70, "damage": "6d10"}
    lash = {"name": "lash", "chance": 50, "damage": "1d10", "reach": 10}
    beast = {"kind": "creature", "attacks": [lash, bite], "stance": "hold"}
    for meters, weapons in ((2, ["bite", "lash"]), (8, ["lash"])):
        assert [a.weapon for a in proposed(facing(meters, {"ann": beast}), "attack")] == weapons


def test_a_creature_keeps_its_other_attacks_after_the_referee_has_picked_one():
    attacks = [{"name": name, "chance": 70, "damage": "2d10"} for name in ("bite", "claw")]
    fight = facing(2, {"ann": {"kind": "creature", "attacks": attacks}})
    fight = play(play(fight, "attack", [100], by="ann", targets="bob", weapon="claw"), "end-turn")
    assert [each.weapon for each in proposed(fight, "attack")] == ["claw", "bite"]


def test_the_referees_choice_is_made_again_and_cut_down_to_what_is_left():
    ann = {"weapons": ["auto-rifle", "laser-pistol"], "dex": 80}
    fight = facing(20, {"ann": ann}, {"bob": {"rs": 90}, "dee": {}})
    fight = play(fight, "edit", targets="ann", values={"laser-pistol.spare": 1})
    shots = {"by": "ann", "targets": "dee", "weapon": "laser-pistol", "seu": 4, "shots": 2}
    fight, seen = play(play(fight, "attack", [100, 100], **shots), "end-turn"), []
    for dice in ([100, 100], [100], [], [100, 100]):
        shot = attack(fight)
        seen.append((shot.targets, shot.seu, shot.shots) if dice else shot)
        fight = play(play(fight, "run-side", dice, side="A"), "end-turn")
    both, reload = (("dee",), 4, 2), Act("ann", "reload", item="laser-pistol")
    assert seen == [both, (("dee",), 4, 1), reload, both]
    assert attack(play(fight, "edit", targets="ann", values={"stance": "hold"})).seu != 4


def test_a_choice_that_no_longer_makes_sense_gives_way():
    fight = facing(2, {"ann": {"weapons": ["laser-pistol", "knife"], "dex": 80}})
    fight = play(fight, "attack", [100], by="ann", targets="bob", weapon="knife")
    fight = play(fight, "end-turn")
    assert attack(fight).weapon == "knife"
    fight = play(play(fight, "end-turn", turns=3), "range", by="ann", target="bob", meters=9)
    assert attack(fight).weapon == "laser-pistol"


@pytest.mark.parametrize(
    ("stamina", "treatment"), [(-9, "first-aid"), (10, "first-aid"), (11, ""), (-10, "")]
)
def test_a_medic_stops_shooting_for_a_friend_whom_it_would_save(stamina, treatment):
    fight = facing(20, {"ann": MEDIC, "cy": {"stamina": stamina, "stance": "hold"}})
    assert getattr(attack(fight), "treatment", "") == treatment


def test_a_staydose_is_given_in_time():
    fight = facing(20, {"ann": MEDIC, "cy": {"stamina": -15}})
    assert attack(play(fight, "end-turn", turns=7)) == Treat("cy", "staydose", "ann")


def test_one_medic_goes_to_someone_unconscious_and_the_other_fights_on():
    ours = {"ann": {**MEDIC, "at": [0, 0]}, "al": {**MEDIC, "at": [1, 0]}, "cy": {"at": [0, -12]}}
    fight = facing(None, ours, {"bob": {"at": [0, 20]}})
    fight = play(fight, "afflict", targets="cy", condition="unconscious")
    assert proposed(fight, "move") == [actions.Walk(("ann",), (0, -10))]
    assert attack(fight) == Treat("cy", "stimdose", "ann")
    assert attack(fight, "al").targets == ("bob",)


@pytest.mark.parametrize(
    ("sheet", "players", "closes"),
    [
        ({}, "A", True),
        ({"stamina": 1, **MEDIC}, "", False),
        ({"stamina": 1, "stance": "attack"}, "", True),
        ({"cover": "soft"}, "A", False),
        ({"cover": "soft"}, "B", True),
        ({"cover": "soft", "stance": "attack"}, "A", True),
    ],
)
def test_the_wounded_and_players_in_cover_close_in_only_when_told(sheet, players, closes):
    fight = facing(190, {"ann": {**PISTOL, "dex": 40, **sheet}})._replace(players=players)
    assert bool(proposed(fight, "move")) == closes


def test_when_only_the_wounded_are_left_the_stronger_ends_it():
    assert proposed(facing(50, {"ann": {"stamina": 9}}, {"bob": {"stamina": 5}}), "move")
    assert not proposed(facing(50, {"ann": {"stamina": 5}}, {"bob": {"stamina": 9}}), "move")


@pytest.mark.parametrize("on_map", [False, True])
def test_a_move_that_is_passed_is_not_proposed_again_until_something_changes(on_map):
    here, there = ({"at": [0, 0]}, {"at": [150, 0]}) if on_map else ({}, {})
    fight = facing(None if on_map else 150, {"ann": PISTOL | here}, {"bob": there})
    fight = resolve(fight, passing(fight, plan_of(fight, RunSide("A", attacks=False)))).fight
    for _ in range(2):
        fight = play(fight, "end-turn")
        assert not proposed(fight, "move")
    assert proposed(play(fight, "edit", targets="ann", values={"stance": "charge"}), "move")
    if on_map:
        assert proposed(play(fight, "place", targets="bob", at=[0, 150]), "move")
    else:
        assert proposed(play(fight, "range", by="/A", target="/B", meters=180), "move")


def test_a_run_ends_with_its_turn_so_slowing_down_is_no_move():
    fight = resolve(facing(50, {"ann": PISTOL}), Advance(("ann",), 30, "bob")).fight
    assert fight.characters["ann"].moving == "running"
    fight = play(fight, "end-turn")
    assert fight.characters["ann"].moving == "walking"
    assert not proposed(fight, "move")


def test_a_run_that_was_set_by_hand_lasts_and_its_end_is_told_plainly():
    fight = play(facing(20, {"ann": {**PISTOL, "moving": "running"}}), "end-turn")
    (slowing,) = proposed(fight, "move")
    assert [each.kind for each in resolve(fight, slowing).events] == ["slows-to-a-walk"]
