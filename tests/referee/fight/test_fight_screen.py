import pytest

from referee.update import handle, paint
from sfcore.model.actions import Afflict
from tests.support.table_top import TableTop

STREET = """
title = "Street"
[characters.ann]
side = "Party"
dex = 60
skills = { beam = 3, medical = 1 }
weapons = ["laser-pistol"]
ammo = { laser-pistol = { spare = 1 } }
[characters.guard]
side = "Guards"
screen = "albedo-screen"
power = "beltpack"
seu = 2
weapons = ["auto-pistol"]
[characters.dan]
side = "Guards"
[vehicles.car]
type = "ground-car"
speed = 100
driver = "dan"
"""


@pytest.fixture
def top():
    return TableTop().open_scenario(STREET).tap("20 m")


def test_an_attack_is_three_taps_and_one_more_repeats_it(top):
    top.tap("Ann", "Guard", "Roll")
    assert "15 SEU" in top.text("row-ann")
    assert "10 SEU" in top.tap("Again").text("row-ann")


def test_range_and_settings_are_remembered(top):
    top.tap("Ann", "Guard").type("Range", 37).type("Dial", 2).tap("Roll", "Ann", "Guard")
    assert top.node("field-range").attrs["value"] == "37"
    assert top.node("field-seu").attrs["value"] == "2"


def test_what_the_fight_knows_fills_itself_in(top):
    top.tap("Ann", "Damage").type("Points", 23).tap("Take 23 off", "Ann", "Dan")
    for modifier in ("Attacker wounded −10", "Target vehicle moving −10", "Hard cover −20"):
        assert modifier in top.text("workings")


def test_undo_leaves_nothing_behind_and_redo_brings_back_the_dice(top):
    before = top.fight
    top.tap("Ann", "Guard").type("Dial", 10).tap("Type dice").type_roll(20, 60)
    after, told = top.fight, top.text("result")
    assert (after.characters["guard"].stamina, after.characters["guard"].body.seu) == (-5, 0)
    top = top.tap("Undo").reloaded()
    assert top.fight == before
    assert top.tap("Redo").fight == after
    assert top.text("result") == told


def test_the_referee_can_turn_a_kill_into_a_miss(top):
    top.tap("Ann", "Guard").type("Dial", 10).tap("Type dice").type_roll(20, 90)
    assert "Dead" in top.text("row-guard")
    top.tap("Change To hit, d100: 20", "Miss")
    assert "picked Miss" in top.text("result")
    assert top.fight.characters["guard"].stamina == 45
    assert "10 SEU" in top.text("row-ann")


def test_cancelling_a_change_leaves_the_result_standing(top):
    after = top.tap("Ann", "Guard", "Type dice").type_roll(20, 30).fight
    assert top.tap("Change Damage, 5d10: 30", "Cancel the action").fight == after


def test_each_side_has_its_own_dice(top):
    top.tap("App dice for Party", "Initiative")
    assert "Ann rolls 1d10" in top.text("prompt")
    assert "1d10 10 + 5 = 15" in top.type_roll(0).text("play")
    top.send("cancel").tap("Guard", "Ann", "Roll")
    assert "Guard" in top.text("play")
    assert not top.node("prompt") or "Ann rolls" in top.text("prompt")


def test_a_group_is_added_in_one_step_folds_and_fires_as_one(top):
    top.tap("Add", "8", "Thug", "Close the panel")
    assert "Thugs 8 of 8 up" in top.text("roster")
    assert not top.node("row-thug-1")
    entries = len(top.app.state.open_fight.log)
    # All miss, because the rest would hold fire if Ann dropped.
    top.tap("Thugs", "Ann", "Type dice").type_roll(*[99] * 8).tap("Members of Thugs")
    assert len(top.app.state.open_fight.log) == entries + 1
    assert all("19 bullets" in top.text(f"row-thug-{n}") for n in range(1, 9))


def test_members_of_a_group_use_their_own_weapons():
    top = TableTop("library").tap("Gunfight on Dock Street", "Travelers", "Gang", "Roll")
    assert "holds fire" not in top.text("result")


def test_only_a_name_is_needed_for_a_character(top):
    top.tap("Add", "Your own").type("Name", "<b>Zed</b>").tap("Add <b>Zed</b>")
    top.tap("<b>Zed</b>", "Sheet", "STA").type("STA", 60)
    assert top.text("row-b-zed-b") == "<b>Zed</b> 60 /60"


def test_a_corner_shows_its_chance_and_follows_the_control_table(top):
    # 20 m/turn over its turn speed, with RS 45.
    top.tap("Car").tap("More Turns, + is right")
    assert top.text("chance") == "25 %"
    top.tap("Type dice").type_roll(26, 100, 3)
    assert "Stopped" in top.text("row-car")


def test_a_chase_gap_follows_the_speeds(top):
    top.tap("Surprise, time, range and blasts", "Range or chase").tap("Ann", within="Between")
    top.tap("Car", within="And").type("Range", 50).tap(
        "Ann is chasing", "Set the range", "End turn"
    )
    assert "Ann is 140 m behind Car" in top.text("roster")


def test_ending_a_turn_says_what_is_coming(top):
    top.tap("Car", "Mishap", "Pick a result", "Vehicle Burning").send("go")
    assert "Everyone in Car burns next turn." in top.text("coming")
    assert "from fire" in top.tap("End turn").text("result")


def test_hours_pass_at_once(top):
    top.tap("Surprise, time, range and blasts", "Skip time", "Hours").type("Skip", 2).send("go")
    assert top.text("turn") == "Turn 1201"


def test_wounds_and_ammunition_go_into_the_next_fight(top):
    top.tap("Ann", "Guard", "Type dice").type_roll(99).tap("Ann", "Damage", "Take 5 off")
    top.tap("This fight", "End the fight")
    assert "Ann: laser pistol 15 SEU +1" in top.text("summary")
    top.tap("Make a party of Party", "New encounter", "Build one from nothing", "Start")
    assert top.text("row-ann") == "Ann Laser pistol 15 SEU +1 40 /45"


def test_the_log_exports_with_names_as_text(top):
    top.tap("Ann", "Sheet", "Name and side").type("Name", "<i>*Ann*</i>").tap(
        "Attack", "Guard", "Type dice"
    )
    top.type_roll(99).tap("This fight", "Log as Markdown")
    log = top.host.downloads["street.md"]
    assert r"- \<i\>\*Ann\*\</i\> misses Guard." in log
    assert "To hit, d100: 99" in log


def test_six_pirates_arrive_on_a_cycle_each(top):
    top.tap("Add", "6", "In new vehicles").tap("Hover cycle", within="Riding")
    top.type("Speed", 60).tap("Pirate")
    for n in range(1, 7):
        cycle = top.fight.vehicles[f"hover-cycle-{n}"]
        assert (cycle.driver, cycle.craft.speed) == (f"pirate-{n}", 60)


def test_reinforcements_take_the_free_seats_of_a_vehicle(top):
    top.tap("Add", "6").tap("Car", within="They come").tap("Thug")
    assert top.text("notice") == "Car has seats for 5 more."
    top.tap("5", "Thug", within="panel")
    assert len(top.fight.occupants(top.fight.vehicles["car"])) == 6


def test_a_saved_fight_says_that_it_is_opening():
    top = TableTop("library").send("open-example", value="street-gunfight")
    first = top.app.state.open_fight.id
    top.send("new-fight").go("library")
    handle(top.app, "open-fight", value=first)
    assert "Opening…" in paint(top.app)
    assert "Opening…" not in top.send("notice").go("library").text()
    assert top.app.state.open_fight.id == first


def test_time_can_be_skipped_until_a_countdown_ends():
    top = TableTop("library").tap("Gunfight on Dock Street")
    who = next(iter(top.fight.characters.values()))
    top.play(Afflict((who.id,), "unconscious", turns=37)).send("panel", value="turn")
    top.tap("Skip time", f"{who.name} comes round (38 turns)").send("go")
    assert (top.fight.turn, top.fight.characters[who.id].status) == (39, "active")
