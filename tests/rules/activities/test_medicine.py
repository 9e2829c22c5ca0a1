"""The heal.* rules. Ann is a medic of level 2, and Bob has 100 stamina when whole."""

import pytest

from tests.support.duel import afflicted, attack, bob, duel, later
from tests.support.table import conditions, outcome, play, refusals, set_up


def hurt(stamina, weapon=None, **sheet):
    return duel(weapon, {"medical": 2}, {"sta": 100, "stamina": stamina, **sheet})


def treat(fight, treatment, dice=(), **fields):
    return play(fight, "treat", dice, by="ann", target="bob", treatment=treatment, **fields)


def against(fight, treatment):
    return refusals(fight, "treat", by="ann", target="bob", treatment=treatment)


@pytest.mark.parametrize(("before", "after"), [(50, 60), (95, 100)])
def test_first_aid_heals_ten(before, after):
    assert bob(treat(hurt(before), "first-aid")).stamina == after


def test_first_aid_needs_a_medic_and_works_once_a_day():
    assert against(duel(bob={"stamina": 9}), "first-aid") == ["no-medic"]
    fight = treat(hurt(50), "first-aid")
    assert [against(later(fight, n), "first-aid") for n in (12_000, 12_001)] == [["again"], []]


@pytest.mark.parametrize(
    ("treatment", "fields", "sheet", "bonus", "base", "healed"),
    [
        ("minor-surgery", {}, {}, 20, 40, 30),
        ("major-surgery", {}, {}, 20, 20, 100),
        ("major-surgery", {"hospital": True}, {}, 40, 20, 100),
        ("major-surgery", {"alien": True}, {}, 0, 20, 100),
        ("major-surgery", {}, {"kind": "creature"}, 0, 20, 100),
    ],
)
def test_surgery_after_a_diagnosis(treatment, fields, sheet, bonus, base, healed):
    fight = hurt(10, **sheet)
    assert bob(treat(fight, treatment, [60 + bonus, base + bonus], **fields)).stamina == healed
    assert bob(treat(fight, treatment, [1, base + bonus + 1], **fields)).stamina == 10


def test_no_surgery_without_a_diagnosis():
    assert bob(treat(hurt(10), "major-surgery", [81])).stamina == 10


def test_surgery_uses_a_biocort_for_each_ten_points_or_part():
    fields = {"by": "ann", "target": "bob", "treatment": "major-surgery"}
    assert outcome(hurt(69), "treat", [1, 1], **fields).events[1].facts == {"biocort": 4}


def test_poison_yields_to_antitox_and_then_a_stimdose():
    fight = later(attack(hurt(90, "poison-grenade", sta=90), [5, 99]), 2)
    assert against(fight, "stimdose") == against(fight, "first-aid") == ["needless"]
    fight = later(treat(fight, "antitox"), 5)
    assert (bob(fight).stamina, bob(treat(fight, "stimdose")).stamina) == (75, 85)


def test_a_stimdose_wakes_once_a_day_and_not_the_dead():
    fight = treat(afflicted(hurt(100), "bob", "unconscious"), "stimdose")
    assert bob(fight).status == "active"
    assert against(afflicted(fight, "bob", "unconscious"), "stimdose") == ["again"]
    assert against(afflicted(hurt(0), "bob", "unconscious"), "stimdose") == ["needless"]


@pytest.mark.parametrize(("treatment", "turns"), [("staydose", 10), ("freeze-field", 20)])
def test_each_window_after_death(treatment, turns):
    assert [against(later(hurt(-30), n), treatment) for n in (turns, turns + 1)] == [
        [],
        ["too-late"],
    ]
    assert against(hurt(-31), treatment) == ["too-late"]


def test_staydose_holds_for_twenty_hours():
    fight = later(treat(hurt(-5), "staydose"), 12_000)
    assert bob(treat(fight, "first-aid")).status == "active"
    assert against(later(fight, 1), "first-aid") == ["too-late"]


def test_a_freeze_field_holds_until_a_hospital_takes_it_off():
    fight = later(treat(hurt(-5), "freeze-field"), 6)
    assert conditions(fight, "bob") == {"frozen": 6 + 200 * 600}
    after, events = outcome(later(fight, 100_000), "treat", target="bob", treatment="hospital")
    assert (bob(after).stamina, conditions(after, "bob")) == (15, {})
    assert events[-1].facts == {"cost": 50 + 20 + 200}


def test_only_a_hospital_mends_bad_burns():
    fight = play(hurt(100), "damage", targets="bob", points=51, burns=True)
    assert bob(treat(fight, "major-surgery", [1, 1])).status == "unconscious"
    assert bob(treat(fight, "hospital")).status == "active"


def test_someone_burned_to_death_is_revived_still_burned():
    fight = play(hurt(100), "damage", targets="bob", points=101, burns=True)
    assert bob(treat(fight, "first-aid")).status == "unconscious"


def test_a_hospital_sets_bones_at_full_stamina():
    fight = afflicted(hurt(100), "bob", "broken-arm")
    assert conditions(treat(fight, "hospital"), "bob") == {}


def test_rest_heals_a_point_a_day():
    assert bob(treat(hurt(50), "rest")).stamina == 51


def test_solvaway_frees_and_a_splint_keeps_a_dralasites_timer():
    assert conditions(treat(afflicted(hurt(100), "bob", "entangled"), "solvaway"), "bob") == {}
    fight = play(hurt(100, race="dralasite"), "fall", [5, 1], by="bob", meters=20)
    assert conditions(treat(fight, "splint"), "bob") == {"splinted": 101}


def test_a_medic_cannot_mend_a_robot():
    assert against(hurt(50, kind="robot"), "first-aid") == ["robot"]


def test_past_the_staydose_window_only_a_freeze_field_helps():
    dead = play(set_up(doc={"skills": {"medical": 1}}, bob={}), "damage", targets="bob", points=48)
    aid = {"by": "doc", "target": "bob"}
    in_time, late = (play(dead, "end-turn", turns=turns) for turns in (10, 11))
    assert play(in_time, "treat", treatment="first-aid", **aid).characters["bob"].stamina == 7
    for treatment in ("first-aid", "minor-surgery", "hospital", "staydose"):
        assert refusals(late, "treat", treatment=treatment, **aid) == ["too-late"]
    assert refusals(late, "treat", treatment="freeze-field", **aid) == []
    held = play(play(in_time, "treat", treatment="staydose", **aid), "end-turn", turns=5)
    assert refusals(held, "treat", treatment="first-aid", **aid) == []


def test_only_surgery_that_was_begun_is_on_the_record():
    assert conditions(treat(hurt(50), "major-surgery", [100]), "bob") == {}
    assert "had-surgery" in conditions(treat(hurt(50), "major-surgery", [1, 100]), "bob")


def test_surgery_says_when_poison_keeps_it_short():
    fight = play(hurt(50), "afflict", targets="bob", condition="poisoned", turns=1, amount=5)
    fight = later(fight, 1)
    after, events = outcome(
        fight, "treat", [1, 1], by="ann", target="bob", treatment="major-surgery"
    )
    assert bob(after).stamina == 95
    assert [each.facts for each in events if each.kind == "poison-remains"] == [{"points": 5}]
