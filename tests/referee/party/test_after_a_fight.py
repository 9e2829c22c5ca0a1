"""The Party screen's care after a fight, and its forecast of the evening."""

import re

import pytest

from referee.update import for_players
from tests.support.library import entries, kept
from tests.support.table_top import TableTop

PIRATE = '{ side = "Gang", stamina = 0, weapons = ["laser-pistol", "laser-pistol"], credits = 10 }'
FIGHT = f"""
characters.dana = {{ side = "Party", name = "Dana <b>", stamina = 5, weapons = ["laser-rifle"] }}
characters.vek = {{ side = "Party", skills = {{ medical = 2 }}, doses = 4 }}
characters.one = {PIRATE}
characters.two = {PIRATE}
"""
HEALTHY = """
characters.dana = { side = "Party", dex = 200, rs = 200, sta = 500, weapons = ["laser-rifle"] }
characters.rat = { side = "Vermin" }
"""


def after(fight):
    return (
        TableTop().open_scenario(fight).tap("This fight", "Make a party of Party", "End the fight")
    )


@pytest.fixture
def top():
    return after(FIGHT)


def headings(top):
    return [each.text for each in top.node("panel").walk() if each.tag == "h2"]


def test_only_what_applies_is_shown(top):
    assert headings(top) == ["Patch up", "Loot", "Supplies", "Rest", "Experience for each"]
    assert headings(after(HEALTHY).tap("Restock")) == ["Rest", "Experience for each"]


def test_the_round_is_done_in_one_step_with_real_dice_and_undone_in_one(top):
    before = top.fight
    assert "Vek, Medical 2, takes up to 71 minutes and 1 of 4 doses" in top.text("panel")
    assert "Dana <b>: first aid 5 to 15" in top.text("panel")
    top = top.tap("Dana <b>: major surgery", "Type dice").type_roll(80).reloaded().type_roll(60)
    top = top.reloaded()
    assert top.fight.characters["dana"].stamina == 35
    assert "Vek can do no more today for Dana <b>" in top.text("panel")
    assert top.tap("Undo").fight == before


def test_with_no_medic_it_says_so():
    top = after(FIGHT.replace("medical", "beam"))
    assert "Nobody has Medical skill, so nothing can be done here for Dana" in top.text("panel")
    assert top.app.form.action is None


def test_each_line_of_loot_says_where_it_goes_and_the_taker_stays_chosen(top):
    assert "Powerclip ×2 to Dana <b>" in top.text("panel")
    top.tap("Powerclip ×2").tap("Vek", within="Who takes it").tap("20 Cr", "Laser pistol ×2")
    dana, vek = top.reloaded().fight.characters.values()
    assert (dana.weapons[0].spare, vek.credits, vek.weapons[0].id) == (2, 20, "laser-pistol")
    assert "Loot" not in headings(top.tap("Laser pistol"))


def test_rest_and_experience_are_a_tap_each(top):
    top.tap("A week", "+3").type("How many", 3).tap("Rest 3 days")
    dana = top.fight.characters["dana"]
    assert (dana.stamina, dana.experience) == (15, 3)


def test_a_rest_that_would_cost_a_life_says_so():
    top = after(FIGHT.replace("stamina = 5", "stamina = -20"))
    assert "An hour Too long for Dana" in top.text("panel")


def with_encounters(top, *titles):
    for title in titles:
        text = f'title = "{title}"\ncharacters.rat = {{ side = "Vermin", sta = 1, speed = 1 }}'
        top.send("encounter-file", "a.toml", text)
    return top


@pytest.fixture
def few_runs(monkeypatch):
    monkeypatch.setattr("referee.forecast.form.USUAL_FIGHTS", 200)


def test_the_rest_of_the_list_or_one_encounter_is_forecast_in_one_tap(few_runs):
    top = with_encounters(after(HEALTHY), "Docks", "Alley")
    before = top.fight
    assert "Docks" not in top.tap("Forecast it").text("evening-encounters")
    top.tap("Close the panel", "Will they survive the evening?")
    # Only a knock-out could stop her.
    wins = re.findall(r"(Docks|Alley) ([\d.]+)%", top.text("evening-encounters"))
    assert [title for title, percent in wins if float(percent) > 95] == ["Docks", "Alley"]
    assert "They come through unbeaten 100%" in top.text("evening-outcome")
    assert top.fight == before
    assert top.go("party").reloaded().text("evening") == top.text("evening")
    top.tap("Start Docks").go("party").tap("Will they survive the evening?")
    assert "Docks" not in top.text("evening-encounters")


def test_an_encounter_being_edited_is_forecast_against_the_party(few_runs):
    top = with_encounters(after(HEALTHY), "Docks").tap("Edit", "Forecast", "Run the forecast")
    assert "Dana 0% ±2" in top.text("forecast")
    assert "The party 0%" not in top.text("forecast")
    assert "has changed" not in top.text("forecast")


def test_with_nobody_in_the_party_it_says_so():
    top = with_encounters(TableTop("party"), "Docks").tap("Forecast it")
    assert "obody is in the party yet" in top.app.state.notice.text
    top.app.state.notice = None
    top.tap("Edit", "Forecast", "Run the forecast")
    assert "obody is in the party yet" in top.app.state.notice.text


def test_the_time_left_to_save_someone_is_the_same_on_their_row_and_under_rest():
    top = after(FIGHT.replace("stamina = 5", "stamina = -20"))
    assert "Revivable 21 turns" in top.text("row-dana")
    assert "can be saved for 21 turns" in top.text("panel")


def test_a_days_rest_gives_back_the_uses_of_an_attack():
    dart = '{ name = "dart", damage = "1d10", uses = 3, used = 2 }'
    top = after(
        HEALTHY + f'characters.pet = {{ side = "Party", kind = "creature", attacks = [{dart}] }}'
    )
    assert top.tap("8 hours").fight.characters["pet"].attacks[0].used == 2
    assert top.tap("A day").fight.characters["pet"].attacks[0].used == 0
    assert "Pet has every use of dart again" in top.text("result")


def test_the_partys_log_has_no_turn_numbers_and_no_news_of_old_treatment(top):
    assert "no longer" not in top.tap("Patch up", "A day").text("result")
    assert not [each for each in top.node("log").walk() if each.attrs.get("class") == "when"]


def test_a_repair_that_failed_is_set_apart_until_they_rest():
    top = after(
        HEALTHY
        + 'characters.tech = { side = "Party", skills = { robotics = 1 } }\n'
        + 'characters.bot = { side = "Party", kind = "robot", stamina = 5 }'
    )
    top.tap("This party", "The players roll real dice", "Close the panel")
    top = top.tap("Bot", within="By skill").type_roll(95).tap("+1").reloaded()
    assert not top.buttons("By skill")
    assert top.buttons("Failed. A second try, by your say")
    assert top.tap("An hour").buttons("By skill")


RAID = """
title = "Raid"
characters.rat = { side = "Vermin", sta = 1, printed = { m = 1 }, speed = 1 }
characters.boss = { side = "Vermin", weapons = ["laser-rifle"], sta = 500, printed = { rw = 200 } }
cues.backup = { does = "arrive", targets = ["boss"], turn = 3 }
"""


def test_reinforcements_wait_in_a_copy_and_in_every_run():
    top = after(HEALTHY).send("encounter-file", "a.toml", RAID).tap("Copy")
    for title in ("Raid", "Raid (2)", "Raid"):
        top.tap(f"Start {title}")
        assert [*top.fight.waiting.characters] == ["boss"]
        top.tap("End turn", "End turn").tap("Bring in", within="cue-strip")
        assert "boss" in top.fight.characters
        top.tap("This fight", "End the fight")
        assert [*top.fight.characters] == ["dana"]


def test_an_opponent_kept_from_two_runs_of_an_encounter_is_one_entry():
    top = after(HEALTHY).send("encounter-file", "a.toml", RAID)
    kept(top.tap("Start Raid"), "rat", "boss").tap("This fight", "End the fight")
    top = top.reloaded().tap("Start Raid")
    kept(top, "rat", "boss")
    assert sorted(entries(top)) == ["Boss", "Rat"]


def test_an_import_says_that_it_is_for_the_party_and_offers_no_side():
    top = TableTop("party").tap("Add your party", "Paste stat blocks or a CSV")
    top.send("import-text", value="Dana. STR/STA 40/50")
    assert not top.buttons("Side")
    assert "the fight" not in top.tap("Add to the party").text("result")


def test_setting_out_with_an_empty_weapon_warns_and_one_tap_reloads_it():
    ammo = "ammo.laser-rifle = { loaded = 0, spare = 1 }, weapons"
    top = after(HEALTHY.replace("weapons", ammo))
    top.tap("New encounter").tap("Build one from nothing", "Thug").go("party").tap(
        "Next: Encounter 1"
    )
    assert "Dana's laser rifle is empty." in top.text()
    dana = top.tap("Reload everyone").fight.characters["dana"]
    assert (dana.weapons[0].loaded, dana.acted_on) == (20, None)


def test_major_surgery_for_a_scratch_starts_unticked():
    top = after(FIGHT.replace("stamina = 5", "stamina = 31"))
    assert top.app.form.action.skip == ("dana.major-surgery",)
    assert top.tap("Dana <b>: major surgery").app.form.action.skip == ()


def test_the_players_window_follows_the_patching_up(top):
    assert "5 of 45" in for_players(top.app)[0]
    top.tap("Dana <b>: major surgery", "Type dice").type_roll(80, 60)
    assert "35 of 45" in for_players(top.app)[0]
    assert "35 of 45" not in for_players(top.tap("Undo").app)[0]
