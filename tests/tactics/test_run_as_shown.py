"""Among vehicles too, a Run does what Up next showed, whichever side moves first."""

from random import Random

import pytest

from sfcore import RecordedDice, resolve
from sfcore.model.actions import Attack, RunSide
from sfcore.play.agenda import agenda
from sfcore.play.up_next import plan_of
from tests.support.chases import GROUND
from tests.support.missing import Missing
from tests.support.random_fights import Picker, random_mounts
from tests.support.table import play, set_up
from tests.tactics.test_drivers import apart, both_ways, chase

GUNS = ("laser-pistol", "auto-rifle", "gyrojet-pistol", "knife")


def _vehicle_fight(random):
    pick, pieces, on_map = Picker(random), {}, random.random() < 0.5
    meters = pick.one([20, 60, 150, 320])
    for side, north in (("A", 0), ("B", meters)):
        ride, kind = f"{side.lower()}-ride", pick.one([*GROUND, "jetcopter", "aircar"])
        crew = [f"{ride}-{number}" for number in range(2 if "cycle" in kind else pick.one([2, 3]))]
        for each in crew:
            pieces[each] = {"side": side, "aboard": ride, "weapons": [pick.one(GUNS)]}
            pieces[each] |= {"dex": pick.one([50, 120]), "rs": pick.one([30, 45, 60])}
        mounts = random_mounts(pick, [pick.rarely(crew)])
        pieces[ride] = {
            "type": kind,
            "driver": crew[0],
            "speed": pick.one([0, 40]),
            "altitude": 0 if kind in GROUND else 30,
            "mounts": [each | pick.rarely([{"loaded": 0}], {}) for each in mounts],
            **({"at": [0, north]} if on_map else {}),
        }
    fight = set_up(system=pick.one(["alpha-dawn", "zebulon"]), **pieces)
    if not on_map:
        fight = play(
            fight, "range", by="a-ride", target="b-ride", meters=meters, chases=pick.flag()
        )
    return play(fight, "edit", targets="b-ride-0", values={"stamina": pick.rarely([0], 45)})


@pytest.mark.parametrize("seed", range(40))
def test_with_dice_that_miss_a_run_does_all_that_was_shown(seed):
    fight, dice = _vehicle_fight(Random(seed)), RecordedDice.rolling(seed)
    for _ in range(14):
        lead, lines, later, *_ = agenda(fight)
        if not isinstance(lead, RunSide):
            fight = resolve(fight, lead, dice).fight
            continue
        ran, events = resolve(fight, lead, Missing.rolling(seed))
        assert "thinks-again" not in [each.kind for each in events]
        for action in (each for line in (*lines, *later) for each in line.actions):
            fight = resolve(fight, action, Missing.rolling(seed)).fight
        assert (ran.characters, ran.vehicles) == (fight.characters, fight.vehicles)
        fight = ran


def test_one_unmanned_mount_is_offered_to_one_of_the_crew():
    crew = {"side": "A", "aboard": "car", "dex": 100}
    mounts = [{"weapon": "heavy-laser", "arc": "forward"}]
    car = {"type": "ground-car", "driver": "ann", "mounts": mounts}
    fight = set_up(ann=crew, cy=crew, car=car, bob={"side": "B"})
    fight = play(fight, "range", by="A", target="B", meters=50)
    first, second = plan_of(fight, RunSide("A", moves=False))
    assert isinstance(first.actions[0], Attack)
    assert second.why == "another has the mount"


def _both_stopped(on_map):
    """Ann has a fair shot from where she is."""
    fight = chase(on_map=on_map, ann={"weapons": ["laser-rifle"], "dex": 150})
    return play(fight, "edit", targets=["car", "van"], values={"speed": 0})


@both_ways
def test_a_stopped_pursuer_who_moves_first_sets_off_and_does_not_overshoot(on_map):
    fight = _both_stopped(on_map)
    after = play(fight, "run-side", side="A", attacks=False)
    assert after.vehicles["car"].craft.speed
    assert 10 <= apart(after, "car", "van") < apart(fight, "car", "van")


@both_ways
def test_but_stays_for_a_fair_shot_at_a_quarry_that_cannot_set_off(on_map):
    fight = play(_both_stopped(on_map), "edit", targets="van", values={"acceleration": 0})
    assert not play(fight, "run-side", side="A", attacks=False).vehicles["car"].craft.speed
