"""How obstacles are drawn."""

import re

from referee.map.obstacles import extent, shapes
from sfcore.model.obstacles import Obstacle
from sfcore.rulebook import standard_rulebook

BOX = ((0, 0), (20, 0), (20, 10), (0, 10))
LINE = ((4, 0), (6, 0))


def looks(*obstacles):
    return frozenset(re.findall(r'class="o-([\w-]+)"', shapes(obstacles)))


def test_no_two_kinds_look_alike_and_an_open_door_is_not_a_shut_one():
    kinds = standard_rulebook().obstacles.values()
    each = [Obstacle("it", kind.id, BOX if kind.outline else LINE) for kind in kinds]
    each.append(Obstacle("it", "door", LINE, open=True))
    assert len(set(map(looks, each))) == len(each)


def test_many_obstacles_take_no_more_elements_than_one():
    walls = [Obstacle(f"wall-{n}", "wall", ((n, 0), (n, 5))) for n in range(500)]
    assert shapes(walls).count("<") == shapes(walls[:1]).count("<")
    assert extent(walls) == ((0, 0), (499, 5))
    assert (shapes([]), extent([])) == ("", ())


def test_a_building_with_a_way_in_shows_its_floor():
    hall = Obstacle("hall", "building", BOX)
    assert "floor" in looks(hall, Obstacle("way", "door", LINE))
    assert "floor" not in looks(hall, Obstacle("way", "door", ((4, 5), (6, 5))))


def test_a_name_is_text_and_lies_inside_its_outline():
    horseshoe = ((0, 0), (30, 0), (30, 20), (25, 20), (25, 8), (5, 8), (5, 20), (0, 20))
    drawn = shapes([Obstacle("inn", "building", horseshoe, name="</text><a>")])
    assert "&lt;/text&gt;&lt;a&gt;</text>" in drawn
    assert "--x:15.00;--y:5.00" in drawn
