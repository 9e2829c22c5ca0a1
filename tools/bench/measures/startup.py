"""From navigation until Python answers taps, beside stock PyScript with the app and without."""

from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from tools import visits
from tools.bench.harness import Bench, print_table, spread, wait_installed
from tools.server import Server, download_size


def measure(bench: Bench) -> None:
    folders = bench.shipped, bench.stock, bench.empty
    # Taking turns spreads the machine's noise over all three.
    runs = [[_two_visits(bench, folder) for folder in folders] for _ in range(bench.runs)]
    rows = [["", "Shipped", "Stock PyScript", "Speed-up", "Empty stock page", "Speed-up"]]
    for visit, label in enumerate(("First visit", "Repeat visit")):
        shipped, *others = ([each[visit] for each in site] for site in zip(*runs, strict=True))
        rows.append([label, spread(shipped)])
        for times in others:
            rows[-1] += [spread(times), f"{median(times) / median(shipped):.1f}x"]
    ours, stock, empty = (f"{download_size(folder) / 1e6:.2f} MB" for folder in folders)
    print_table(*rows, ["Download", ours, stock, "", empty, ""])


def _two_visits(bench: Bench, folder: Path) -> tuple[float, float]:
    """A new profile; then the same one, in a restarted browser with the server stopped."""
    profile = bench.new_profile()
    with Server({"/": folder}) as server, bench.visit(server.url, profile) as page:
        first = _time_to_ready(page)
        wait_installed(page)
        if folder == bench.shipped:
            visits.wait_snapshot(page)
    with bench.visit(server.url, profile) as page:
        return first, _time_to_ready(page)


def _time_to_ready(page: Page) -> float:
    return float(page.evaluate("performance.getEntriesByName('ready')[0].startTime"))
