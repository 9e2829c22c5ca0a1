"""The chances at a path's corners keep clear of each other. Node runs the page's own layout."""

import json
from itertools import combinations
from random import Random

from tests.support.map_scripts import evaluated, needs_node

# A label is a line of 15 px, with a pixel of padding and one of border above and below.
HEIGHT = 19


@needs_node
def test_labels_at_close_corners_never_overlap_and_a_lone_one_stays(tmp_path):
    random = Random(1)
    crowd = [
        {"x": random.uniform(0, 90), "y": random.uniform(0, 40), "w": 40, "way": way}
        for way in random.choices((-1, 1), k=12)
    ]
    labels = [*crowd, {"x": 500, "y": 0, "w": 40, "way": -1}]
    moves = evaluated(tmp_path, "labels.js", f"stacked({json.dumps(labels)})")
    assert moves[0] == moves[-1] == 0
    spots = [(each["x"], each["y"] + dy) for each, dy in zip(labels, moves, strict=True)]
    for (x, y), (east, south) in combinations(spots, 2):
        assert abs(x - east) >= 40 or abs(y - south) >= HEIGHT
