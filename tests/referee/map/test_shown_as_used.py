"""What the Map screen says agrees with what the rules use."""

from tests.referee.map.test_bringing import yard
from tests.referee.map.test_drawing_screen import stroke
from tests.referee.map.test_map_screen import example, ground, token


def test_a_flier_at_nap_of_the_earth_says_so_beside_its_height():
    top = example("gunship-hunt")
    flier = next(each.id for each in top.fight.vehicles.values() if each.craft.altitude)
    token(top, flier).tap("Nap of the earth").tap("Nap of the earth", within="dock")
    assert "nap of the earth" in top.text(f"token-{flier}")


def test_a_squad_behind_a_wall_is_not_said_to_be_in_the_open():
    top = stroke(example("squad-battle").tap("Draw", "Wall"), (45, -50), (45, 100)).tap("Draw")
    first, *_, last = top.fight.squads
    assert "squares away." in token(top, first, last).text("panel")
    assert "the wall is in the way" in top.text("readout")


def test_a_slim_chance_to_keep_control_is_not_shown_as_none():
    # Two corners at 3 in 100 each.
    top = example("skimmer-chase")
    x, y = top.fight.vehicles["getaway"].at
    token(top, "getaway").type("Speed", 122)
    assert ground(ground(top, x + 70, y), x + 82, y + 50).text("chance") == "<1 %"


def test_the_log_tells_of_a_shared_picture_in_words():
    top = yard().tap("Players see the picture")
    assert "Players see the picture: yes." in top.text()
    assert top.fight.picture_shown not in top.text()
