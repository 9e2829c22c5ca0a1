"""The chances at a path's corners keep clear of each other. Node runs the page's own layout."""

import json
import shutil
import subprocess
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

MAP = Path(__file__).parents[3] / "web" / "boot" / "map"
# A label is a line of 15 px, with a pixel of padding and one of border above and below.
HEIGHT = 19


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_labels_at_close_corners_never_overlap_and_a_lone_one_stays(tmp_path):
    random = Random(1)
    crowd = [
        {"x": random.uniform(0, 90), "y": random.uniform(0, 40), "w": 40, "way": way}
        for way in random.choices((-1, 1), k=12)
    ]
    labels = [*crowd, {"x": 500, "y": 0, "w": 40, "way": -1}]
    shutil.copytree(MAP, tmp_path, dirs_exist_ok=True)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "run.js").write_text(
        'import { stacked } from "./labels.js";'
        f"console.log(JSON.stringify(stacked({json.dumps(labels)})));"
    )
    moves = json.loads(subprocess.check_output(["node", "run.js"], cwd=tmp_path))
    assert moves[0] == moves[-1] == 0
    spots = [(each["x"], each["y"] + dy) for each, dy in zip(labels, moves, strict=True)]
    for (x, y), (east, south) in combinations(spots, 2):
        assert abs(x - east) >= 40 or abs(y - south) >= HEIGHT
