"""What the queries offer can be done, and their figures are the rules'."""

from random import Random

import pytest

from sfcore import objections, resolve
from sfcore.dice import RecordedDice
from sfcore.model.actions import Act, Attack, GroupAttack, HandOver, Mishap, Move, Treat
from sfcore.play.choices import deeds, moves, sheet
from sfcore.play.choices.prospect import prospect
from sfcore.play.choices.targets import LineOfFire
from tests.support.random_fights import BOOK, random_fight
from tests.support.table import set_up


def codes(fight, action):
    return {each.code for each in objections(fight, action) if each.binding}


@pytest.mark.parametrize("seed", range(30))
def test_a_vehicle_can_make_each_maneuver_at_each_speed_and_suffer_each_result(seed):
    fight = random_fight(Random(seed))
    for vehicle in fight.vehicles.values():
        speeds = moves.speeds(fight, vehicle)
        for name, takes in moves.maneuvers(fight, vehicle).items():
            if takes.speed and not name:
                for speed in (speeds.slowest, speeds.held, speeds.fastest):
                    assert "speed" not in codes(fight, Move(vehicle.id, speed))
                assert "speed" in codes(fight, Move(vehicle.id, speeds.fastest + 1))
            if name in {"skid-turn", "pivot", "reverse"}:
                assert name not in codes(fight, Move(vehicle.id, maneuver=name))
        if "result" in moves.mishaps(fight, vehicle):
            for row in moves.mishap_results(fight, vehicle):
                assert resolve(fight, Mishap(vehicle.id, row.id), RecordedDice.rolling(seed)).events


@pytest.mark.parametrize("seed", range(10))
def test_each_item_and_treatment_on_offer_is_one_that_its_action_takes(seed):
    fight = random_fight(Random(seed))
    ann, bob = fight.characters["ann"], fight.characters["bob"]
    fight = fight.put(bob._replace(body=bob.body._replace(stamina=3)))
    for deed in {"reload", "plug", "change-screen"} & {*deeds.deeds_open_to(fight, ann)}:
        for item in deeds.items_for(fight, ann, deed):
            assert "no-cord" not in codes(fight, Act("ann", deed, item=item))
    for item in deeds.items_for(fight, ann, "hand-over"):
        assert resolve(fight, HandOver("ann", "bob", item), force=True).events
    patients = deeds.patients(fight, ann)
    assert list(patients) == ["bob"]
    for row in patients["bob"].treatments:
        assert resolve(
            fight, Treat("bob", row.id, "ann"), RecordedDice.rolling(seed), force=True
        ).events


def test_a_line_of_fire_starts_at_short_range_and_never_under_the_height():
    copter = {"type": "jetcopter", "altitude": 75}
    fight = set_up(ann={}, bob={}, copter=copter)
    ann, pistol = fight.characters["ann"], BOOK.weapons["laser-pistol"]
    assert LineOfFire(fight, ann, fight.piece("bob"), pistol).usual == 20
    line = LineOfFire(fight, ann, fight.piece("copter"), pistol)
    assert (line.known, line.usual, line.band(75)) == (None, 75, "long")
    assert (line.with_height(40), line.with_height(75)) == (85, None)


def test_a_groups_prospect_is_its_first_members_chance():
    gunner = {"weapons": ["laser-pistol"]}
    fight = set_up(ann={"dex": 60, **gunner}, bob={"dex": 90, **gunner}, foe={})
    shots = tuple(Attack(by, ("foe",), "laser-pistol", 5) for by in ("ann", "bob"))
    assert prospect(fight, GroupAttack(shots)).hits == 30


def test_a_sheets_figures_follow_the_scores_and_only_people_tire():
    fight = set_up(ann={"rs": 51, "sta": 45}, beast={"kind": "creature"})
    assert sheet.figures(fight, fight.characters["ann"]) == (6, (), 10, 30, 5)
    assert sheet.figures(fight, fight.characters["beast"]).minutes is None
