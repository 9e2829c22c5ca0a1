"""From a module's text to an encounter that is ready to play."""

from sfcore.model.actions import Edit, Place, Recruit
from sfcore.model.evening import ENTRANCE
from tests.support.evening_texts import CHASE, DECK, PARTY
from tests.support.table_top import TableTop

BOX = "Stat blocks or a spreadsheet"


def with_party():
    top = TableTop("party").send("party-new").tap("Paste stat blocks or a CSV")
    return top.type(BOX, PARTY).tap("Add to the party")


def pasted(top, text):
    return top.go("party").tap("New encounter", "Paste a module's text").type(BOX, text)


def test_the_text_names_the_encounter_and_gives_it_words_to_read_aloud():
    top = pasted(with_party(), DECK)
    assert "name The Cargo Hold Read aloud The hatch grinds" in top.text("scene")
    assert "Left out" not in top.text("preview")
    fight = top.tap("Add to the encounter").fight
    assert fight.title == "The Cargo Hold"
    assert fight.read_aloud.endswith("crates. Something clicks in the dark.")
    assert fight.side_of("bosun-harrak") == "Opposition"
    fight = top.tap("Undo", within="notice").fight
    assert (fight.title, fight.read_aloud, len(fight.characters)) == ("Encounter 1", "", 1)


def test_a_second_paste_leaves_the_name_and_the_words_alone():
    top = pasted(with_party(), DECK).tap("Add to the encounter")
    first = top.fight
    top.tap("Add", "Paste stat blocks or a CSV").type(BOX, CHASE)
    assert "THE GETAWAY" in top.text("left-out")
    fight = top.tap("Add to the encounter").fight
    assert (fight.title, fight.read_aloud) == (first.title, first.read_aloud)


def test_a_text_that_was_added_makes_way_for_the_next():
    top = with_party().reloaded().go("party").tap("New encounter", "Paste a module's text")
    assert top.app.state.intake.text == ""
    assert top.tap("Undo", within="notice").app.state.intake.text == PARTY


def test_the_party_screen_lists_those_aboard_under_their_vehicle():
    rows = with_party().text("roster")
    assert rows.index("Explorer") < rows.index("Mara Quill")


def test_vehicles_stay_off_the_deck_and_a_fight_with_a_map_starts_on_it():
    top = pasted(with_party(), DECK).tap("Add to the encounter")
    top.go("map").tap("Maps", "Starship deck", "Start")
    assert (top.app.state.screen, top.fight.vehicles) == ("map", {})
    top.go("party").tap("Call it off", "The Cargo Hold", "Edit", "Maps", "Canyon", "Start")
    assert len(top.fight.occupants(top.fight.vehicles["explorer"])) == 3


def test_the_button_at_the_foot_of_a_phone_ends_a_fight_that_is_decided():
    top = pasted(with_party(), "Rat: STA 5").tap("Add to the encounter", "Start")
    top.play(Edit(("rat",), {"stamina": 0})).tap("End the fight", within="readout")
    assert top.app.state.screen == "party"


def with_an_empty_car():
    top = pasted(with_party(), CHASE).tap("Add to the encounter")
    return top.play(Recruit("ground-car", side="Party", name="Taxi"))


def test_an_empty_vehicle_on_their_side_is_offered_and_takes_the_speed_they_come_in_at():
    top = with_an_empty_car().play(Edit((), {"party_speed": 40}))
    assert top.tap("Aboard", within="empty-ride").node("empty-ride") is None
    fight = top.tap("Start").fight
    taxi = fight.vehicles["taxi"]
    assert {each.aboard for each in fight.characters.values() if each.side == "Party"} == {"taxi"}
    assert (taxi.craft.speed, fight.side_of(taxi.driver)) == (40, "Party")


def test_one_that_is_not_on_the_map_takes_the_marks_place():
    top = with_an_empty_car().play(Place((ENTRANCE,), (30, 40))).tap("Aboard", "Start")
    assert top.fight.vehicles["taxi"].at == (30, 40)


def test_the_offer_can_be_turned_down_and_taken_up_at_the_mark():
    top = with_an_empty_car().tap("On foot", within="empty-ride")
    assert top.node("empty-ride") is None
    top.tap("The party").tap("Taxi", within="They start in").tap("Start")
    assert top.fight.occupants(top.fight.vehicles["taxi"])
