"""Notes, cues and lasting cover, as the referee taps them."""

import pytest

from sfcore.model.actions import AddCue, Edit
from tests.support.table_top import TableTop

AMBUSH = """
title = "Ambush"
about = "They want the crate."
[characters.dana]
side = "Party"
dex = 100
weapons = ["laser-rifle"]
[characters.eli]
side = "Party"
dex = 100
weapons = ["laser-rifle"]
[characters.boss]
side = "Pirates"
[characters.lurker]
side = "Pirates"
at = [30, 0]
"""
BACKUP = '[cues.backup]\ndoes = "arrive"\ntargets = ["lurker"]\nturn = 2\n'


def ambush(more=""):
    return TableTop("fight").open_scenario(AMBUSH + more)


def test_notes_are_typed_kept_and_read_as_the_fight_starts():
    top = ambush().tap("This fight", "Notes and cues")
    top.type("Read aloud as it starts", "Dust <b>rises</b>.\nA shot!").type(
        "Your notes", "Bribable"
    )
    top = top.tap("Close the panel").reloaded()
    assert top.fight.read_aloud == "Dust <b>rises</b>.\nA shot!"
    assert "Dust <b>rises</b>." in top.text("read-aloud")
    top.tap("End turn")
    assert not top.node("read-aloud")
    assert "A shot!" in top.text("read-again")
    assert "Bribable" in top.text("notes-fold")
    top.go("players")
    assert "Bribable" not in top.text()
    assert "Dust" not in top.text()


def test_notes_that_are_too_long_stay_in_their_box():
    top = ambush().tap("This fight", "Notes and cues").type("Your notes", "x" * 10_001)
    assert "at most 10000 characters" in top.text("panel")
    assert "x" * 10_001 in top.text("panel")
    assert not top.fight.notes


def test_a_cue_is_added_prompts_and_is_heeded_in_one_undoable_tap():
    top = ambush().tap("This fight", "Notes and cues", "New cue").tap("Lurker", within="For")
    top.tap("Add the cue")
    assert "Lurker: to come in on turn 3" in top.text("cue-list")
    assert "Lurker" in top.text("waiting")
    top.tap("End turn")
    assert not top.buttons("cue-strip")
    top.tap("End turn").tap("Later", within="cue-strip")
    assert not top.buttons("cue-strip")
    top.tap("End turn").go("map").tap("Bring in", within="cue-strip")
    assert "lurker" in top.fight.characters
    assert top.node("cue-strip"), "the strip keeps its room"
    assert "Lurker to come in" in top.tap("Undo").text("cue-strip")


def test_a_side_is_cued_to_surrender_when_its_leader_falls():
    top = ambush().tap("This fight", "Notes and cues", "New cue").tap("Pirates", within="For")
    top.tap("Surrender", "Half are down", "The leader is down", "Add the cue")
    assert "Pirates: to surrender when Boss is down" in top.text("cue-list")
    top.tap("Boss", "Damage").type("Points", 45).tap("Take 45 off")
    top.tap("Surrender", within="cue-strip")
    assert top.fight.characters["lurker"].gone == "surrendered"


def test_a_leader_who_has_fled_is_not_said_to_be_down():
    top = ambush().play(AddCue("surrender", side="Pirates", leader="boss"))
    assert "Boss has fled" in top.play(Edit(("boss",), {"gone": "fled"})).text("cue-strip")


def test_one_who_waits_is_edited_and_placed_but_never_a_target():
    top = ambush(BACKUP).tap("Dana", "Lurker")
    assert not top.app.desk.targets
    top.tap("Hard", within="In cover").go("map").send("map-drop", "lurker", "[50, 5]")
    lurker = top.fight.waiting.characters["lurker"]
    assert (lurker.cover, lurker.at) == ("hard", (50, 5))
    assert "Lurker" not in top.go("players").text()


def test_cover_is_asked_once():
    top = ambush().tap("Dana", "Boss", "20 m").tap("Hard", within="Cover")
    assert top.text("cover-boss") == "Hard"
    top.tap("Close the panel", "Eli", "Boss")
    assert ("Hard cover", -20) in [(m.label, m.value) for m in top.app.foresight.to_hit.modifiers]
    top.tap("Close the panel", "Dana").tap("Soft", within="In cover")
    assert top.text("cover-dana") == "Soft"


def test_an_encounter_shows_its_notes_and_starts_the_party_in_cover():
    top = ambush().tap("This fight").send("party-of-side", "", "Party").tap("End the fight")
    top.go("party").send("encounter-file", "ambush.toml", AMBUSH + BACKUP)
    assert "They want the crate." in top.text("own-notes")
    assert "Lurker: to come in on turn 2" in top.text("cues-set")
    top.tap("Edit", "The party").tap("Soft", within="Those on foot start in cover").tap("Start")
    assert [each.cover for each in top.fight.characters.values()] == ["soft", "soft", ""]
    assert "Lurker" in top.text("waiting")


@pytest.mark.parametrize("screen", ["fight", "map"])
def test_nothing_that_can_be_tapped_for_one_who_waits_is_refused(screen):
    ride = '[vehicles.car]\ntype = "hover-car"\ndriver = "lurker"\nat = [30, 0]\n'
    top = ambush(ride + BACKUP).go(screen)
    for ident in ("lurker", "car"):
        top.send("start-over").send("tap", value=ident)
        for button in top.buttons("panel"):
            cursor = top.app.desk.log.cursor
            top.send("start-over").send("tap", value=ident).press(button)
            assert not (top.app.state.notice and top.app.state.notice.bad), button.text
            if top.app.desk.log.cursor > cursor:
                top.tap("Undo")


def test_one_who_waits_is_known_to_the_library_once_kept():
    top = ambush(BACKUP).tap("Lurker", "Keep in Library")
    assert top.fight.waiting.characters["lurker"].identity


def test_a_cue_is_changed_in_its_place_and_undone():
    flee = '[cues.run]\ndoes = "flee"\ntargets = ["boss"]\ndamage = 15\nleader = "dana"\n'
    top = ambush(BACKUP + flee).tap("This fight", "Notes and cues")
    before = top.fight
    top.tap("Lurker: to come in on turn 2").type("Turn", 5).reloaded().tap("Change the cue")
    top = top.reloaded()
    top.press(top.buttons("cue-list")[3]).tap("Surrender", "Change the cue")
    assert [*top.fight.cues.items()] == [
        ("backup", before.cues["backup"]._replace(turn=5)),
        ("run", before.cues["run"]._replace(does="surrender")),
    ]
    assert "lurker" not in top.fight.characters
    assert top.tap("Undo", "Undo").fight == before


def test_a_cue_leaves_the_strip_while_nobody_is_up_to_heed_it():
    top = ambush().play(AddCue("flee", ("lurker",), turn=9))
    assert "Lurker: to flee" in top.text("cue-strip")
    assert "Lurker" not in top.play(Edit(("lurker",), {"stamina": -40})).text("cue-strip")
    assert "Lurker: to flee" in top.tap("Undo").text("cue-strip")
