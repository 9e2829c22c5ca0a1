"""Time, seats and what is left behind, from one fight to the next."""

from random import Random

import pytest

from sfcore.dice import Pool
from sfcore.model.actions import Afflict, Damage, EndTurn, Recruit, Treat
from sfcore.model.evening import ENTRANCE
from sfcore.rules.people.wounds import revival_turns
from tests.support.table_top import TableTop

CREW = """
characters.mara = { side = "Party", rs = 70 }
characters.doc = { side = "Party", skills = { medical = 1 } }
characters.kit = { side = "Party", skills = { technician = 2 } }
characters.pirate = { side = "Gang", stamina = 0, credits = 10 }
"""


def after(*actions, fight=CREW):
    top = TableTop().open_scenario(fight)
    for action in actions:
        top.play(action)
    return top.tap("This fight", "Make a party of Party", "End the fight")


def hit(who, points):
    return Damage((who,), Pool(0, 10, points))


def can_be_saved(fight):
    people = fight.characters.values()
    return {c.name for c in people if not c.is_dead or revival_turns(fight, c) is not None}


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_time_button_warns_of_is_what_it_does(seed):
    luck = Random(seed)
    actions = [hit("mara", 45 + luck.choice([0, 19, 20, 30])), hit("kit", luck.choice([5, 30]))]
    if held := ["", "staydose", "freeze-field"][seed % 3]:
        actions.append(Treat("mara", held, "doc"))
    actions.append(EndTurn(luck.choice([1, 12, 11_900 if held else 19])))
    actions.append(Afflict(("kit",), ["poisoned", "coma", "alight", "dazzled"][seed % 4], 4, 9))
    actions.append(Afflict(("doc",), "unconscious", luck.choice([2, 8, 30])))
    top = after(*actions)
    if luck.random() < 0.5:
        top.tap("In a hospital")
    before = top.fight
    for start in ("Wait", "An hour", "8 hours", "A day", "A week", "Rest 30 days"):
        (button,) = (each for each in top.buttons("panel") if each.text.startswith(start))
        now = top.press(button).fight
        pairs = [(c, now.characters[c.id]) for c in before.characters.values()]
        lost = can_be_saved(before) - can_be_saved(now)
        lost |= {was.name for was, who in pairs if who.is_dead and not was.is_dead}
        warning = button.text.partition("Too long for")[2]
        assert {was.name for was, _ in pairs if was.name in warning} == lost
        assert all(who.stamina <= was.stamina for was, who in pairs if who.is_dead)
        top.tap("Undo")


def test_they_can_wait_just_long_enough_for_the_medic():
    top = after(hit("mara", 74), EndTurn(8), Afflict(("doc", "kit"), "unconscious", 7))
    assert "Cr" not in top.text("panel"), "nobody is up to search the fallen"
    top.tap("Wait 8 turns for Doc")
    assert "They wait for 8 turns" in top.text("result")
    assert "10 Cr" in top.text("panel")
    top.tap("Patch up")
    assert "It will take a hospital for Mara" in top.text("panel")
    assert top.tap("In a hospital", "A day").fight.characters["mara"].stamina == 1


def test_a_round_that_would_cost_a_life_says_so():
    top = after(hit("mara", 74), hit("kit", 30)).tap("Mara: staydose")
    assert "Too long for Mara, if" not in top.text("panel")
    assert "Too long for Mara, if no surgery works" in top.tap("Mara: freeze field").text("panel")


def test_past_treatment_is_on_the_card_and_not_in_the_rows():
    top = after(hit("mara", 5)).tap("Patch up")
    assert "Had first aid" not in top.text("roster")
    assert "Had first aid" in top.press(top.node("row-mara")).text("panel")


def crew_editor(top):
    top.press(top.node("row-skimmer"))
    if top.app.desk.panel != "sheet":
        top.tap("Sheet")
    return top.tap("Seats")


def with_a_skimmer(top):
    top.send("encounter-file", "a.toml", 'title = "Chase"\ncharacters.thug = { side = "Gang" }')
    return top.tap("Edit").play(Recruit("hover-car", side="Party"))


def riding(top):
    return [each.id for each in top.fight.occupants(top.fight.vehicles["skimmer"])]


def test_the_party_drives_a_lent_vehicle_and_keeps_it_only_if_asked():
    top = crew_editor(with_a_skimmer(after())).tap("The party", within="Driver")
    top.go("party").tap("Start Chase")
    assert riding(top) == ["kit", "mara", "doc"]
    top.play(Afflict(("skimmer",), "burning")).tap("This fight", "End the fight")
    assert not top.fight.vehicles
    top = top.reloaded().tap("Keep Skimmer")
    assert not top.fight.vehicles["skimmer"].craft.burning
    assert "Keep Skimmer" not in top.text("panel")


def test_everyone_boards_in_one_tap_and_one_undo():
    top = crew_editor(with_a_skimmer(after()).go("party").tap("Start Chase"))
    assert riding(top.tap("Everyone aboard", "Everyone aboard")) == ["kit", "mara", "doc"]
    assert riding(top.tap("Doc", within="Passengers")) == ["kit", "mara"]
    assert riding(top.tap("Undo", "Undo")) == []


def test_a_creature_is_offered_neither_the_controls_nor_a_gun():
    top = TableTop().open_scenario(
        CREW
        + 'characters.pet = { side = "Party", kind = "creature" }\n'
        + 'vehicles.skimmer = { type = "hover-car", mounts = [{ weapon = "machine-gun" }] }'
    )
    assert "Pet" not in [each.text for each in crew_editor(top).buttons("Driver")]
    top.tap("Machine gun (turret)", within="panel")
    assert [each.text for each in top.buttons("Gunner")] == ["Unmanned", "Mara", "Doc", "Kit"]


def test_the_dead_are_left_behind_until_the_referee_brings_them():
    top = with_a_skimmer(after(hit("mara", 99))).go("party").tap("Start Chase")
    assert "Left behind: Mara" in top.app.state.notice.text
    assert "mara" not in top.fight.characters
    top = top.go("party").tap("Bring Mara along").reloaded().tap("Go to the fight")
    assert "mara" in top.fight.characters
    assert "mara" not in top.tap("Undo").fight.characters


def test_a_party_that_sets_out_whole_gets_no_notice():
    top = with_a_skimmer(after()).go("party").tap("Start Chase")
    assert top.app.state.notice is None


def test_the_mark_offers_coming_on_foot_unless_a_vehicle_is_lent():
    def mark_of(top):
        return top.press(top.node(f"row-{ENTRANCE}")).text("panel")

    alone = mark_of(with_a_skimmer(after()))
    assert "The party comes on foot" in alone
    assert "They start aboard" not in alone
    lent = mark_of(crew_editor(with_a_skimmer(after())).tap("The party", within="Driver"))
    assert "They start aboard Skimmer" in lent
    assert "The party comes on foot" not in lent


def test_the_log_says_that_a_fire_is_out():
    assert "The fire on Kit is put out" in after(Afflict(("kit",), "alight")).text("play")


def test_an_empty_profile_leads_to_an_encounter_and_on_to_sending_the_evening():
    top = TableTop("party").tap("New encounter", "Build one from nothing").go("party")
    assert "A new encounter is added" in top.text("play")
    assert top.tap("Send the whole evening").app.state.place == "evening"


def test_the_log_says_who_went_past_reviving_while_the_party_was_away():
    top = with_a_skimmer(after(hit("mara", 50))).go("party").tap("Start Chase")
    top.play(EndTurn(30)).tap("This fight", "End the fight")
    assert "too late to revive Mara" in top.reloaded().text("play")
