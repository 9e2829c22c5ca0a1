import pytest

from sfcore.model.actions import Advance, Range
from sfcore.play.pursuits import pursuits, pursuits_in_sight
from sfcore.rules.space.distance import range_between
from tests.support.table_top import TableTop

DOCKS = """
[characters.ann]
side = "Party"
weapons = ["laser-pistol"]
[characters.bo]
side = "Party"
weapons = ["laser-rifle"]
[characters.boss]
side = "Pirates"
[characters.mate]
side = "Pirates"
"""


@pytest.fixture
def top():
    return TableTop().open_scenario(DOCKS)


def apart(top, *pairs):
    fight = top.fight
    return [range_between(fight, *map(fight.piece, each.split())) for each in pairs]


def marks(top):
    return [each for each in top.node("strip").walk() if each.attrs.get("role") == "slider"]


def test_a_range_is_asked_for_once_and_never_invented(top):
    assert "How far apart are Party and Pirates?" in top.text("asking")
    assert top.html.count("How far apart") == 1
    top.tap("Ann", "Boss")
    assert "disabled" in top.node("go").attrs
    assert top.node("field-range").attrs["value"] == ""
    top.tap("30 m", within="panel").tap("Type dice").type_roll(99)
    assert "How far apart" not in top.html
    assert top.tap("Bo", "Mate").node("field-range").attrs["value"] == "30"


@pytest.mark.parametrize(("scope", "others"), [("Both sides", 15), ("This pair", 30)])
def test_a_range_changed_while_aiming_is_for_the_sides_or_the_pair(top, scope, others):
    top.tap("30 m", "Ann", "Boss").type("Range", 15)
    assert "Party and Pirates" in top.text("panel")
    top.tap(scope, "Type dice").type_roll(99)
    assert apart(top, "ann boss", "ann mate", "bo boss") == [15, others, others]
    assert apart(top.tap("Undo"), "ann boss", "bo boss") == [30, 30]


def test_an_exception_is_listed_and_can_be_taken_away(top):
    top.tap("30 m").play(Range("ann", "boss", 90))
    assert top.text("range-2") == "Ann and Boss: 90 m For this pair only"
    top.press(top.node("range-2")).tap("As their sides", "Set the range")
    assert not top.node("range-2")


def test_a_drag_moves_everyone_on_the_mark_and_one_undo_takes_it_back(top):
    top.tap("30 m", "Cover of Ann: none", "Hard")
    assert [each.text for each in marks(top)] == [
        "Party 30 m from Pirates",
        "Pirates 30 m from Party",
    ]
    top.send("range-drop", marks(top)[0].attrs["data-order"], "-20")
    assert apart(top, "ann boss", "bo mate") == [50, 50]
    assert top.text("range-1").startswith("Party and Pirates: 50 m")
    assert top.text("cover-ann") == "Hard"
    assert apart(top.tap("Undo"), "ann boss", "bo mate") == [30, 30]


def test_the_move_tab_closes_in_with_no_map(top):
    top.tap("50 m", "Cover of Ann: none", "Soft", "Ann", "Move", "Run closer")
    assert [each.text for each in marks(top)] == [
        "Bo 50 m from Pirates",
        "Ann 20 m from Pirates",
        "Pirates 20 m from Ann",
    ]
    assert "Running" in top.text("row-ann")
    assert top.text("cover-ann") == ""


def test_a_chase_runs_to_the_right_and_says_who_is_gaining(top):
    top.play(Range("Pirates", "Party", 40, chases=True))
    top.send("set", "sheet/moving/boss/mate", '"running"')
    party, pirates = marks(top)
    assert (party.text, pirates.text) == (
        "Party 40 m ahead Losing 20",
        "Pirates 40 m behind Gaining 20",
    )
    assert (party.attrs["data-facing"], pirates.attrs["data-facing"]) == ("-1", "1")


def test_forty_who_are_scattered_make_four_marks_a_side_that_never_overlap():
    people = (f'[characters.p{n}]\nside = "{"AB"[n % 2]}"\n' for n in range(40))
    top = TableTop().open_scenario("".join(people)).tap("100 m")
    desk = top.app.desk
    for n in range(40):
        desk = desk.start(Advance((f"p{n}",), n * n % 31))
    top.app.put(desk)
    places = [float(each.attrs["style"][5:].partition("%")[0]) for each in marks(top.go("fight"))]
    assert len(places) == 8
    for lane in (places[:4], places[4:]):
        assert lane == [12.5, 37.5, 62.5, 87.5]


def test_a_groups_cover_is_two_taps_from_its_row(top):
    top.tap("Add", "8", "Thug", "Close the panel", "Cover of Thugs: none", "Soft")
    assert {each.cover for each in top.fight.characters.values() if each.group} == {"soft"}
    assert top.reloaded().tap("End turn").text("cover-group%3AThugs") == "Soft"


def test_range_and_cover_can_be_changed_beside_roll(top):
    top.tap("Ann", "Boss", "They are 20 m apart", "Farther", "Hard cover for them")
    assert "25 m both sides" in top.text("beside")
    assert "Hard cover" in top.text("workings")
    top.tap("25 m, for both sides. Switch", "Type dice").type_roll(99)
    assert apart(top, "ann boss", "bo boss") == [25, 20]


def test_the_players_lane_is_first_whoever_joined_first():
    people = '[characters.boss]\nside = "Pirates"\n[characters.ann]\nside = "Party"\n'
    top = TableTop().open_scenario(people).tap("30 m")
    assert [each.text for each in marks(top)] == ["Ann 30 m from Boss", "Boss 30 m from Ann"]


def test_the_strip_asks_for_the_range_of_an_encounter(top):
    top.tap("This fight")
    top.tap("Make a party of Party", "New encounter", "Build one from nothing", "Pirate")
    assert top.html.count("How far apart") == 1
    top.tap("30 m", within="ask-range")
    assert "30 m" in top.text("strip")
    assert not top.node("ask-range")


def test_a_group_is_counted_only_when_it_is_split(top):
    top.tap("30 m", "Add", "3", "Thug", "Close the panel")
    thugs = tuple(each.id for each in top.fight.characters.values() if each.group)
    assert any(each.text.startswith("Thugs 20 m") for each in marks(top.play(Advance(thugs, 10))))
    top.play(Advance(thugs[:1], 10))
    assert any(each.text.startswith("2 Thugs 20 m") for each in marks(top))


def two_pursuers(car, cycle, skimmer):
    rides = [("car", "Party", car), ("cycle", "Thugs", cycle), ("skimmer", "Thugs", skimmer)]
    text = "".join(
        f'[characters.in-{name}]\nside = "{side}"\n'
        f'[vehicles.{name}]\ntype = "ground-car"\ndriver = "in-{name}"\nspeed = {speed}\n'
        for name, side, speed in rides
    )
    top = TableTop().open_scenario(text).play(Range("cycle", "car", 30, chases=True))
    return top.play(Range("skimmer", "car", 90, chases=True))


def test_a_stopped_vehicle_neither_gains_nor_keeps_pace():
    said = [each.text for each in marks(two_pursuers(0, 0, 40))]
    assert [each.endswith("Stopped") for each in said] == [True, False, True]
    assert said[1].endswith("Gaining 40")


@pytest.mark.parametrize(
    ("cycle", "skimmer", "told"), [(0, 60, "skimmer"), (50, 60, "cycle"), (30, 30, "cycle")]
)
def test_the_pursuer_told_of_is_closing_and_then_the_nearest(cycle, skimmer, told):
    fight = two_pursuers(40, cycle, skimmer).fight
    for chases in (pursuits(fight), pursuits_in_sight(fight)):
        assert [each.chaser.id for each in chases] == [told]
