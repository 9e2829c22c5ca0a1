"""Exact odds against icepool, taking turns inside the page's own Pyodide."""

import base64
import json
from statistics import geometric_mean, median

from tools import vendor
from tools.archives import pack, unpack
from tools.bench.harness import Bench, print_table
from tools.environment import pyproject
from tools.paths import ROOT

_SOURCES = ("__init__", "bench/__init__", "bench/odds_questions", "bench/odds_rivals")
_RACE = """async ([archive, runs]) => {
  const pyodide = await startup.python;
  pyodide.FS.writeFile("/tmp/race.zip", Uint8Array.fromBase64(archive));
  pyodide.runPython("import sys; sys.path.append('/tmp/race.zip')");
  return pyodide.pyimport("tools.bench.odds_questions").race(runs);
}"""


def measure(bench: Bench) -> None:
    pins = (str(pin) for group in pyproject()["dependency-groups"].values() for pin in group)
    icepool = next(pin for pin in pins if pin.startswith("icepool")).partition(";")[0]
    files = {f"tools/{name}.py": (ROOT / f"tools/{name}.py").read_bytes() for name in _SOURCES}
    archive = base64.b64encode(pack(files | unpack(vendor.wheel("icepool", icepool)))).decode()
    with bench.app() as page:
        groups = json.loads(page.evaluate(_RACE, [archive, bench.runs]))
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
