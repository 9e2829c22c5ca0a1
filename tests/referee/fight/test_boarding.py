"""Act, Board."""

from tests.support.table_top import TableTop

STREET = """
[characters.ann]
side = "Party"
at = [0, 0]
[characters.vik]
side = "Gang"
[vehicles.theirs]
type = "hover-car"
driver = "vik"
speed = 60
at = [2, 0]
[vehicles.far]
type = "ground-car"
side = "Party"
at = [90, 0]
[vehicles.near]
type = "ground-car"
side = "Party"
at = [0, 5]
"""


def test_the_nearest_friendly_vehicle_is_proposed_and_an_enemys_moving_one_comes_last():
    top = TableTop().open_scenario(STREET).go("fight").tap("Ann", "Act", "Board")
    assert top.app.form.action.target == "near"
    assert [each.text for each in top.buttons("Vehicle")] == ["Near", "Far", "Theirs"]


def test_with_only_an_enemys_vehicle_boarding_is_not_what_the_panel_opens_on():
    top = TableTop().open_scenario(STREET.partition("[vehicles.far]")[0]).go("fight")
    assert top.tap("Ann", "Act").app.form.action.deed != "board"
    assert top.tap("Board").app.form.action.target == "theirs"
