"""One party through an evening of encounters."""

from random import Random

import pytest

from referee import update as taps
from referee.fight.examples import example_fights
from referee.update import for_players
from tests.support.table_top import TableTop

CREW = """
title = "Before"
characters.dana = { side = "Party", sta = 60, weapons = ["laser-pistol"] }
characters.vek = { side = "Party", skills = { medical = 2 } }
characters.rat = { side = "Vermin" }
"""


def encounter(title, meters=20):
    return f"""
title = "{title}"
characters.hero = {{ side = "Party" }}
characters.thug = {{ side = "Gang", weapons = ["auto-pistol"] }}
[[steps]]
action = "range"
by = "thug"
target = "hero"
meters = {meters}
"""


def evening():
    top = TableTop().open_scenario(CREW).tap("This fight", "Make a party of Party", "End the fight")
    for title, meters in (("Docks", 20), ("Alley", 35)):
        top.send("encounter-file", "a.toml", encounter(title, meters))
    return top.tap("Close the panel")


@pytest.fixture
def top():
    return evening()


def hurt(top, name, points):
    return top.tap(name, "Damage").type("Points", points).send("go")


def titles(top):
    return [each.fight.title for each in top.app.state.encounters]


def dana(top):
    return top.app.state.party.fight.characters["dana"]


def test_the_party_takes_its_wounds_and_ammunition_from_one_encounter_to_the_next(top):
    top.tap("Next: Docks", "Dana", "Thug", "Type dice").type_roll(99)
    top = hurt(top, "Dana", 25).tap("This fight").reloaded()
    top.tap("End the fight", "Next: Alley", "Initiative")
    assert "15 SEU 35 /60" in top.text("row-dana")
    assert top.tap("Dana", "Thug").node("field-range").attrs["value"] == "35"


def test_play_never_changes_an_encounter(top):
    before = top.app.state.encounters[0].fight
    hurt(top.tap("Start Docks"), "Thug", 50).tap("Hide the result")
    top.tap("End the fight")
    assert "Played" in top.text("encounters")
    assert top.reloaded().app.state.encounters[0].fight == before
    assert "45 /45" in top.tap("Start Docks").text("row-thug")
    assert "Docks (2)" in top.text("turn-bar")


def test_while_the_party_is_away_its_screen_shows_it_as_it_stands_there(top):
    hurt(top.tap("Start Docks"), "Dana", 25).go("library").tap("New fight")
    top = top.go("party").reloaded()
    assert "in “Docks”" in top.text("away")
    assert "35" in top.text("roster")
    assert "still in “Docks”" in top.send(
        "encounter-start", value=top.app.state.encounters[1].id
    ).text("notice")
    assert dana(top.tap("End the fight")).stamina == 35


@pytest.mark.parametrize("screen", ["party", "fight"])
def test_the_end_of_a_fight_is_undone_on_both_desks_from_either(top, screen):
    hurt(top.tap("Start Docks"), "Dana", 25).tap("This fight", "End the fight")
    top = top.reloaded().go(screen).tap("Undo")
    state = top.app.state
    assert state.party.fight.evening.away == state.open_fight.id
    assert not state.open_fight.fight.ended
    hurt(top.go("fight").send("panel"), "Dana", 5).go("party").send("redo")
    assert dana(top.tap("End the fight")).stamina == 30


def test_an_old_fight_that_is_taken_up_again_leaves_the_party_alone(top):
    top.tap("Start Docks", "This fight", "End the fight")
    hurt(top, "Dana", 7).go("fight").tap("This fight", "Carry on fighting")
    assert "moved on" in top.text("notice")
    assert dana(hurt(top, "Dana", 25).tap("This fight", "End the fight")).stamina == 53


def test_calling_a_fight_off_brings_the_party_back_as_it_was(top):
    hurt(top.tap("Start Docks"), "Dana", 25).go("party").tap("Call it off")
    assert dana(top).stamina == 60
    assert top.tap("Undo", within="notices").node("away")


def test_encounters_are_copied_ordered_removed_and_brought_back(top):
    top.tap("Docks", "Copy", "Move down")
    assert titles(top) == ["Docks", "Alley", "Docks (2)"]
    top = top.tap("Alley", "Remove").reloaded()
    assert titles(top) == ["Docks", "Docks (2)"]
    assert titles(top.tap("New encounter").tap("Alley", within="Removed"))[-1] == "Alley"


def test_an_encounter_is_built_with_the_fights_own_tools_and_never_shown_to_the_players(top):
    top.tap("New encounter", "Build one from nothing", "Pirate", "Pirate", "Ranges").type(
        "Range", 60
    )
    top.send("go")
    assert for_players(top.app) == ("", "")
    assert "Pirate" not in top.go("players").text()
    top = top.go("fight").reloaded().tap("Start", "Dana")
    assert top.tap("Pirate").node("field-range").attrs["value"] == "60"


def test_an_encounter_made_from_a_fight_is_that_fight_before_its_first_blow():
    top = hurt(TableTop().open_scenario(CREW), "Rat", 10).tap(
        "This fight", "Make an encounter of it"
    )
    (made,) = top.reloaded().app.state.encounters
    assert [(c.name, c.stamina) for c in made.fight.characters.values()][:1] == [("Rat", 45)]
    assert "dana" not in made.fight.characters


def test_each_party_has_its_own_members_and_encounters(top):
    top.tap("This party", "New party").type("Name", "Zed").tap("Add Zed")
    assert (titles(top), [*top.fight.characters]) == ([], ["zed"])
    assert top.fight.characters["zed"].side == "Party"
    top = top.tap("This party").tap("The party", within="panel").reloaded()
    assert titles(top) == ["Docks", "Alley"]


def test_the_party_keeps_its_rules_and_its_real_dice(top):
    top.tap("This party", "The players roll real dice", "Zebulon", "Next: Docks")
    assert (top.fight.system, top.fight.real_dice) == ("zebulon", ("Party",))


def test_a_newcomer_is_offered_three_ways_in_and_later_lands_where_they_left_off():
    top = TableTop("")
    assert all(
        each in top.text("welcome") for each in ("Settle one shot", "Try a fight", "Add your party")
    )
    top.tap("Try a fight").send("step").send("real-dice", value="Party").go("map").send("step")
    assert top.node("prompt")
    again = TableTop("", top.go("rules").host.items)
    assert again.node("map-screen")
    assert again.text("prompt-name") == "Initiative"


def test_every_member_has_a_card_that_edits_them(top):
    top.go("party/cards").tap("STA", within="card-1").type("STA", 70)
    assert (dana(top).scores["sta"], top.reloaded().app.state.party.fight.piece("vek").stamina) == (
        70,
        45,
    )


def test_a_large_party_s_cards_are_dealt_after_the_paint_each_time():
    top = TableTop().open_scenario("\n".join(f'characters.c{n}.side = "Red"' for n in range(6)))
    top.send("party-of-side", value="Red").send("party-end-fight")
    for _ in range(2):
        taps.navigate(top.go("party").app, "party/cards")
        counts = [taps.paint(top.app).count('class="stat-card"')]
        while taps.has_thinking(top.app):
            assert taps.think(top.app) is None
            counts.append(taps.paint(top.app).count('class="stat-card"'))
        assert counts == [3, 4, 5, 6]


def test_a_party_made_after_its_encounters_keeps_them():
    top = TableTop().open_scenario(CREW).tap("This fight", "Make an encounter of it")
    top.go("fight").tap("Make a party of Party")
    assert (titles(top), len(top.app.store.titles("party"))) == (["Before"], 1)


STEPS = ["start", "hurt", "hurt", "end", "undo", "undo", "redo", "reload", "leave"]


@pytest.mark.parametrize("seed", range(8))
def test_the_party_is_in_one_place_with_the_wounds_that_it_has_there(seed):
    """Whatever is done and undone, no wound is shown on one screen and not on the other."""
    random, top = Random(seed), evening()
    for step in random.choices(STEPS, k=25):
        top.go(random.choice(["party", "fight"]))
        party = top.app.state.party
        if step == "start" and (ready := party.fight.evening.encounters):
            top.send("encounter-start", value=random.choice(ready))
        elif step == "hurt":
            top.send("panel").send("type", "sheet/stamina/dana", str(random.randrange(1, 60)))
        elif step == "reload":
            top = top.reloaded()
            assert top.app.state.party.fight == party.fight
        elif step == "leave":
            top.send("new-fight")
        elif step != "start":
            top.send({"end": "party-end-fight"}.get(step, step))
        home = top.app.state.party.fight
        there = top.app.state.find(home.evening.away)
        assert [*home.characters] == ["dana", "vek"]
        assert not (there and there.fight.ended)
        stamina = (there.fight if there else home).characters["dana"].stamina
        assert f"{stamina} /60" in top.go("party").text("row-dana")


def test_undoing_the_start_says_what_it_leaves_behind(top):
    hurt(top.tap("Start Docks"), "Dana", 25).go("party").tap("Undo")
    assert "as it was before “Docks”" in top.text("notice")
    assert "35 /60" in top.tap("Redo").text("row-dana")


def test_an_encounters_map_gives_the_mark_no_stamina_and_asks_for_no_shot(top):
    top.tap("Docks", "Edit").go("map").tap("Lay all out")
    assert "The party, come in here" in top.html
    assert "Tap a shooter" not in top.text()


def test_a_party_made_of_the_opposition_has_enemies_of_another_name():
    top = TableTop().open_scenario(CREW.replace("Vermin", "Opposition"))
    top.tap("This fight", "Make a party of Opposition", "End the fight", "Add")
    top.tap("New encounter", "Build one from nothing", "Thug", "Start")
    assert top.fight.sides == ["Opposition", "Enemies"]


@pytest.mark.parametrize("name", example_fights())
def test_the_party_takes_the_place_of_each_examples_heroes(top, name):
    top.send("encounter-example", value=name).tap("Edit", "Start")
    assert len(top.fight.sides) == 2


def test_an_encounter_that_keeps_every_side_says_so(top):
    top.send("encounter-file", "a.toml", CREW.replace("Party", "Rangers"))
    assert "all of them stay" in top.app.state.notice.text


def test_a_copy_of_a_copy_takes_the_next_number(top):
    assert titles(top.tap("Docks", "Copy", "Copy")) == ["Docks", "Docks (2)", "Docks (3)", "Alley"]


def test_between_fights_nobody_is_offered_hiding_or_flight(top):
    offered = {each.text for each in top.tap("Dana").buttons("panel")}
    assert offered & {"Hidden", "Prone", "Fled", "Surrendered", "Remove"} == {"Remove"}


def test_starting_warns_of_a_member_who_could_still_be_saved(top):
    hurt(top.tap("Start Docks"), "Dana", 65).tap("This fight", "End the fight")
    assert "Dana can be saved for" in top.tap("Next: Alley").text("notice")
