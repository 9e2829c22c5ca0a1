"""Reading a Universal VTT file's walls."""

import pytest

from sfcore import BadInputError
from sfcore.files.universal_vtt import read_plan
from tests.support.map_files import line, vault


def zigzag(segments, east=10):
    return line(*((east + n / 2000, 20 + n % 2) for n in range(segments + 1)))


def test_points_are_from_the_middle_of_the_picture_with_north_up():
    plan = read_plan(vault())
    assert plan.width(5) == 20
    assert [(each.kind, each.points) for each in plan.obstacles(5)] == [
        ("wall", ((0, 5), (0, 2.5))),
        ("door", ((0, 2.5), (0, -2.5))),
        ("window", ((0, -2.5), (0, -5))),
    ]


def test_an_odd_number_of_squares_still_lies_on_the_grid():
    odd = {"map_size": {"x": 3, "y": 3}}
    plan = read_plan(vault(resolution=odd, line_of_sight=[line((0, 0), (3, 3))], portals=None))
    assert plan.obstacles(2)[0].points == ((-2, 4), (4, -2))


def test_a_wall_that_leaves_the_picture_is_cut_at_its_edge():
    loop = line((11, 21), (11, 5), (13, 5), (13, 21))
    plan = read_plan(vault(line_of_sight=[], objects_line_of_sight=[loop], portals=[]))
    assert [each.points for each in plan.obstacles(2)] == [((-2, 0), (-2, 2.1)), ((2, 2.1), (2, 0))]


def test_only_the_segments_on_the_picture_are_counted():
    assert read_plan(vault(line_of_sight=[zigzag(4998), zigzag(6000, east=90)])).count("wall") == 1
    with pytest.raises(BadInputError, match="more than 5,000 segments"):
        read_plan(vault(line_of_sight=[zigzag(4999)]))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged or cut short"),
        (vault()[:-20], "damaged or cut short"),
        ("[" * 100_000, "nests more than"),
        (" " * 5_000_001, "over 5 MB besides its picture"),
        ("[1]", "not a Universal VTT map"),
        ("9" * 9000, "too many digits"),
        (vault(resolution=[]), "resolution is missing or damaged"),
        (vault(resolution={}), "map_size needs the numbers x and y, and has nothing"),
        (vault(resolution={"map_size": {"x": 0, "y": 2}}), "from 1 to 1,000 squares"),
        (vault(line_of_sight=7), "line_of_sight is not a list"),
        (vault(line_of_sight=[line((1, 1), ("2", 2))]), "needs the numbers x and y"),
        (vault(line_of_sight=[line((1, 1), (float("nan"), 2))]), "needs the numbers x and y"),
        (vault(portals=[{"bounds": line((1, 1))}]), "needs two bounds"),
    ],
    ids=lambda each: each[:30],
)
def test_a_broken_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read_plan(text)
