"""Those aboard: their windows and their mounts."""

import pytest

from sfcore.play.pursuits import pursuits
from sfcore.wording.chases import chase_lines
from tests.support.table import play, reminders, set_up
from tests.tactics.test_drivers import GUN, POST, after, against_bob, both_ways, chase

SHOT = {"by": "ann", "weapon": "laser-pistol", "targets": "bob", "seu": 1}


@both_ways
def test_a_proposed_shot_out_of_a_car_opens_its_windows(on_map):
    fight = against_bob(15, on_map=on_map, ann=GUN)
    assert not after(fight, 1, "A").vehicles["car"].open
    assert after(fight, 1, "A", attacks=True).vehicles["car"].open


def test_a_shot_set_by_hand_is_reminded_and_leaves_them_shut():
    fight = against_bob(15, on_map=False, ann=GUN)
    assert reminders(fight, "attack", **SHOT) == ["windows"]
    assert not play(fight, "attack", [99], **SHOT).vehicles["car"].open


@pytest.mark.parametrize("car", [{"open": True}, {"type": "hover-cycle"}])
def test_an_open_car_and_a_cycle_need_no_reminder(car):
    assert not reminders(against_bob(15, on_map=False, ann=GUN, **car), "attack", **SHOT)


def test_a_mount_fires_with_the_windows_shut():
    mounts = [{"weapon": "machine-gun", "gunner": "ann", "arc": "forward"}]
    fight = after(against_bob(15, on_map=False, mounts=mounts), 1, "A", attacks=True)
    assert fight.characters["ann"].last_target == "bob"
    assert not fight.vehicles["car"].open


def grounded(arc="all", meters=22, trouble="grounded"):
    mounts = [{"weapon": "machine-gun", "gunner": "gus", "arc": arc}]
    fight = set_up(
        ann={"side": "A", **GUN},
        gus={"side": "A", "aboard": "copter"},
        bob=POST | {"at": [0, meters], "sta": 100},
        copter={"type": "jetcopter", "driver": "ann", "at": [0, 0], "mounts": mounts},
    )
    copter = fight.vehicles["copter"]
    return fight.put(copter._replace(craft=copter.craft.plus(trouble)))


@pytest.mark.parametrize("meters", [22, 200])
def test_a_gunner_stays_at_the_mount_of_a_grounded_flier(meters):
    fight = after(grounded(meters=meters), 2, "A", attacks=True)
    gus, ann = fight.characters["gus"], fight.characters["ann"]
    assert (gus.aboard, gus.last_target, ann.aboard) == ("copter", "bob", "")


@pytest.mark.parametrize("why", [{"arc": "rear"}, {"meters": 5000}, {"trouble": "burning"}])
def test_they_leave_one_that_is_no_use_or_on_fire(why):
    assert not after(grounded(**why), 1, "A").characters["gus"].aboard


@both_ways
def test_there_is_no_chase_once_everyone_has_stopped(on_map):
    fight = play(chase(on_map=on_map), "edit", targets="van", values={"speed": 0})
    assert pursuits(fight)
    assert not pursuits(play(fight, "edit", targets="car", values={"speed": 0}))
    assert not pursuits(play(fight, "edit", targets="ann", values={"aboard": ""}))


def test_two_that_have_stopped_are_not_said_to_keep_pace():
    fight = play(chase(on_map=False), "range", by="car", target="van", meters=9, chases=True)
    fight = play(fight, "edit", targets=["car", "van"], values={"speed": 0})
    assert [each.notes for each in chase_lines(fight)] == [["Both have stopped"]]


@pytest.mark.parametrize(("altitude", "target"), [(0, "pilot"), (10, "copter")])
def test_a_hull_on_the_ground_is_passed_over_for_an_enemy_who_can_be_harmed(altitude, target):
    copter = {"type": "jetcopter", "driver": "gus", "at": [0, 15], "altitude": altitude}
    fight = set_up(
        ann={"side": "A", "at": [0, 0], "dex": 90, "weapons": ["laser-rifle"]},
        gus={"side": "B"},
        pilot={"side": "B", "at": [30, 0], "stance": "hold"},
        copter=copter | {"stance": "hold"},
    )
    fight = play(fight, "edit", targets="ann", values={"stance": "hold"})
    assert after(fight, 1, "A", attacks=True).characters["ann"].last_target == target
