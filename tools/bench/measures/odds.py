"""Exact odds against icepool, taking turns inside the page's own Pyodide."""

import json
from statistics import geometric_mean, median

from tools import vendor
from tools.archives import unpack
from tools.bench import inside
from tools.bench.harness import Bench, print_table
from tools.environment import pyproject


def measure(bench: Bench) -> None:
    pins = (str(pin) for group in pyproject()["dependency-groups"].values() for pin in group)
    icepool = next(pin for pin in pins if pin.startswith("icepool")).partition(";")[0]
    with bench.app() as page:
        libraries = unpack(vendor.wheel("icepool", icepool))
        inside.install(page, "odds_questions", "odds_rivals", libraries=libraries)
        groups = json.loads(inside.call(page, "odds_questions", "race", bench.runs))
    for title, group in zip(("The ten questions", "Others"), groups, strict=True):
        times = {name: (median(ours), median(theirs)) for name, ours, theirs in group}
        mean = geometric_mean(theirs / ours for ours, theirs in times.values())
        print_table(
            [title, "sfcore", "icepool", "Speed-up"],
            *(
                [name, f"{a:.2f} ms", f"{b:.2f} ms", f"{b / a:.2f}x"]
                for name, (a, b) in times.items()
            ),
            ["Geometric mean", "", "", f"{mean:.2f}x"],
        )
