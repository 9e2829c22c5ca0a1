"""Restoring a large backup: how long it takes, and what it does to Python's memory."""

import json
import time
from pathlib import Path

from tools.bench.harness import Bench, print_table
from tools.bench.tapping import crowded_fight, open_stored

MEGABYTES = 100
_WASM_MB = "startup.python.then((python) => python._module.HEAP8.length / 1e6)"


def measure(bench: Bench) -> None:
    file = _large_backup(bench)
    with bench.app("#library") as page:
        before, start = page.evaluate(_WASM_MB), time.perf_counter()
        page.locator("input[data-do=open-file]").first.set_input_files(file)
        page.get_by_text("Restored").first.wait_for(timeout=600_000)
        seconds = time.perf_counter() - start
        print_table(
            ["File", f"{file.stat().st_size / 1e6:.0f} MB"],
            ["Restored in", f"{seconds:.1f} s"],
            ["Python's memory", f"{before:.0f} MB, then {page.evaluate(_WASM_MB):.0f} MB"],
        )


def _large_backup(bench: Bench) -> Path:
    """Copies of one fight of 40 combatants and 500 actions."""
    with bench.app() as page:
        open_stored(page, crowded_fight(40, 500))
        page.click("nav [href='#library']")
        with page.expect_download() as download:
            page.click("[data-do=back-up]")
        text = download.value.path().read_text(encoding="utf-8")
    backup = json.loads(text)
    items = backup["items"]
    ident = max(key for key in items if key.startswith("fight/")).removeprefix("fight/")
    own = {key: each for key, each in items.items() if ident in key}
    for number in range(1, MEGABYTES * 1_000_000 // len(json.dumps(own)) + 1):
        items |= {key.replace(ident, f"{number:012x}"): each for key, each in own.items()}
    file = bench.scratch / "backup.json"
    file.write_text(json.dumps(backup), encoding="utf-8")
    return file
