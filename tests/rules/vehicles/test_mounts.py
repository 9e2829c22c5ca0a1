"""Mounted weapons (`our.mounts`)."""

import pytest

from sfcore import BadInputError, Fight, Odds, actions, resolve
from sfcore.analysis.odds.best_shot import best_shots
from sfcore.files.library import bring, dump_kept, keep, load_kept
from sfcore.rulebook import standard_rulebook
from sfcore.rulebook.edits import rulebook_with
from sfcore.rules.combat.arsenal import arsenal
from sfcore.rules.referee.change_rulebook import revised
from tests.support.table import outcome, play, refusals, reminders, set_up, step, told

SHOT = {"by": "ann", "weapon": "machine-gun", "targets": "bob", "range": 50}


def gunship(mount=None, copter=None, bob=None, ann=None, **rules):
    gun = {"weapon": "machine-gun", "gunner": "ann", "spare": 1} | (mount or {})
    return set_up(
        ann={"side": "A", "dex": 60, "skills": {"projectile": 4}, "aboard": "copter"} | (ann or {}),
        cy={"side": "A", "aboard": "copter"},
        dan={"side": "A"},
        bob={"side": "B", "sta": 500} | (bob or {}),
        copter={"type": "jetcopter", "driver": "dan", "mounts": [gun]} | (copter or {}),
        **rules,
    )


def mount(fight):
    return fight.vehicles["copter"].mounts[0]


def chance(fight, **fields):
    return Odds(fight, step("attack", **SHOT | fields)).chance


@pytest.mark.parametrize("system", ["alpha-dawn", "zebulon"])
@pytest.mark.parametrize("moving", [{}, {"altitude": 20}, {"altitude": 20, "speed": 90}])
def test_the_gunner_has_the_chance_that_they_would_have_with_it_in_hand(moving, system):
    in_hand = gunship(copter=moving, ann={"weapons": ["machine-gun"]}, system=system)
    assert chance(gunship(copter=moving, system=system)) == chance(in_hand)


def test_it_fires_shut_from_its_own_ammunition():
    fight = gunship(ann={"weapons": ["machine-gun"]})
    assert refusals(fight, "attack", **SHOT) == ["closed"]
    after = play(fight, "attack", [5, 55], **SHOT | {"weapon": "mount-1"})
    assert (mount(after).loaded, after.characters["ann"].weapons[0].loaded) == (180, 200)
    assert after.characters["bob"].stamina == 445


def test_it_has_no_recoil():
    plain, kicking = gunship(ann={"str": 10}), gunship(ann={"str": 10}, options=["house.recoil"])
    assert chance(kicking, mounted=False) == chance(plain)


def test_anyone_aboard_reloads_it():
    fight = gunship({"loaded": 0})
    assert refusals(fight, "attack", **SHOT) == ["no-ammo"]
    after = play(fight, "reload", by="cy", item="mount-1")
    assert mount(after)[:5] == ("machine-gun", "ann", "all", 200, 0)
    assert "no-spare" in refusals(after, "reload", by="ann", item="machine-gun")


def test_a_slow_weapon_rests_on_a_mount_too():
    shot = SHOT | {"weapon": "rocket-launcher"}
    fight = play(gunship({"weapon": "rocket-launcher", "loaded": 3}), "attack", [99], **shot)
    assert reminders(play(fight, "end-turn"), "attack", **shot) == ["slow"]


@pytest.mark.parametrize(
    ("arc", "why"), [("forward", []), ("all", ["driving"]), ("rear", ["driving"])]
)
def test_a_driver_fires_only_forward(arc, why):
    fight = gunship({"gunner": "dan", "arc": arc}, {"altitude": 20})
    assert refusals(fight, "attack", **SHOT | {"by": "dan"}) == why


@pytest.mark.parametrize(
    ("at", "arcs"),
    [
        ([50, 0], {"forward"}),
        ([50, 50], {"forward", "left"}),
        ([49, 50], {"left"}),
        ([-50, 0], {"rear"}),
        ([0, -50], {"right"}),
        ([0, 0], {"forward", "rear", "left", "right"}),
    ],
)
@pytest.mark.parametrize("arc", ["all", "forward", "rear", "left", "right"])
def test_an_arc_counts_on_the_map_alone(arc, at, arcs):
    heading_east = {"at": [0, 0], "heading": 90, "altitude": 10}
    fight = gunship({"arc": arc}, heading_east, {"at": at})
    assert refusals(fight, "attack", **SHOT) == ([] if arc in {"all", *arcs} else ["out-of-arc"])
    assert refusals(gunship({"arc": arc}, heading_east), "attack", **SHOT) == []


def test_a_launcher_is_aimed_at_a_spot_within_its_arc():
    fight = gunship({"weapon": "grenade-rifle", "arc": "forward"}, {"at": [0, 0]})
    spots = ([0, 40], [0, -40])
    whys = [refusals(fight, "throw", by="ann", weapon="mount-1", at=each) for each in spots]
    assert whys == [[], ["out-of-arc"]]


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("remove", {"targets": "ann"}),
        ("damage", {"targets": "ann", "points": 50}),
        ("afflict", {"targets": "ann", "condition": "unconscious"}),
        ("leave", {"by": "ann"}),
        ("edit", {"targets": "ann", "values": {"aboard": ""}}),
    ],
)
def test_a_gunner_who_goes_leaves_it_unmanned_for_another_to_take(action, fields):
    fight, shot = gunship(), SHOT | {"by": "cy"}
    assert refusals(fight, "attack", **shot) == ["manned"]
    assert "mount-1" not in arsenal(fight, fight.characters["cy"])
    fight, events = outcome(fight, action, **fields)
    assert (mount(fight).gunner, events[-1].kind) == ("", "unmanned")
    assert "mount-1" in arsenal(fight, fight.characters["cy"])
    assert "takes-mount" in told(fight, "attack", [99], **shot)
    assert mount(play(fight, "attack", [99], **shot)).gunner == "cy"


def test_a_gunner_who_is_removed_while_waiting_to_come_in_leaves_the_mount_too():
    fight = play(gunship(), "add-cue", does="arrive", targets="copter", turn=3)
    assert mount(play(fight, "remove", targets="ann").with_waiting()).gunner == ""


def test_one_who_is_made_gunner_gets_aboard():
    fight = play(gunship(), "edit", targets="copter", values={"mounts.1.gunner": "bob"})
    assert (mount(fight).gunner, fight.characters["bob"].aboard) == ("bob", "copter")


def test_the_library_brings_it_back_under_new_ids():
    fight = play(gunship(), "attack", [99], **SHOT)
    for ids, gunner in ((["copter", "ann"], "ann-2"), (["copter"], "")):
        kept = load_kept(dump_kept(keep(fight, "Gunship", ids)))
        after = resolve(fight, bring(fight, kept)).fight
        assert after.vehicles["copter-2"].mounts[0] == (
            "machine-gun",
            gunner,
            "all",
            180,
            1,
            None,
            0,
        )
        assert mount(after) == mount(fight)


def test_a_rulebook_that_lacks_its_weapon_is_refused():
    gun = {"name": "Zapper", "skill": "beam", "ranges": [5, 10, 20, 40, 80], "dice": 2}
    book = rulebook_with({"weapons": {"zapper": gun}})
    fight = revised(gunship(), book)
    assert mount(fight) == mount(gunship())
    fight = play(fight, "edit", targets="copter", values={"mounts.1.weapon": "zapper"})
    assert refusals(fight, "attack", **SHOT | {"weapon": "zapper"}) == []
    with pytest.raises(BadInputError, match="Copter's mounted Zapper"):
        revised(fight, standard_rulebook())


def test_best_shot_sets_it_beside_what_is_carried():
    fight = gunship(copter={"open": True}, ann={"weapons": ["auto-rifle"]}, bob={"sta": 20})
    found = best_shots(fight, step("attack", **SHOT))
    assert {each.attack.weapon for each in found} == {"mount-1", "auto-rifle"}


@pytest.mark.parametrize("row", standard_rulebook().armed_vehicles.values(), ids=lambda row: row.id)
def test_a_crew_that_arrives_in_an_armed_vehicle_mans_it(row):
    fight = resolve(Fight(standard_rulebook()), actions.Recruit("pirate", 3, riding=row.id)).fight
    (vehicle,) = fight.vehicles.values()
    assert (vehicle.type, vehicle.name) == (row.type, row.name)
    assert vehicle.mounts
    for each in vehicle.mounts:
        assert each.gunner
        assert (each.gunner == vehicle.driver) == (each.arc == "forward")


def test_a_scenario_can_name_an_armed_variant_as_a_type():
    fight = set_up(copter={"type": "Gunship"}, bare={"type": "gunship", "mounts": []})
    copter = fight.vehicles["copter"]
    assert (copter.type, fight.vehicles["bare"].mounts) == ("jetcopter", ())
    arms = [(each.weapon, each.arc) for each in copter.mounts]
    assert arms == [("heavy-laser", "all"), ("rocket-launcher", "forward")]
