from playwright.sync_api import expect

from sfcore import Forecast, load_scenario
from sfcore.wording.forecast import report
from tests.support.taps import open_scenario, row, tap
from tests.test_cli_forecast import DUEL
from tools import visits


def test_a_forecast_runs_in_the_worker_beside_play_and_can_be_stopped(app, axe):
    open_scenario(app, DUEL)
    tap(app, "Forecast this fight")
    app.locator("#forecast summary", has_text="Settings").tap()
    tap(app, "200")
    app.get_by_label("Seed, to repeat a run").fill("7")
    tap(app, "Run the forecast")
    expect(app.locator("#forecast-count")).to_have_text("200 fights, seed 7", timeout=60_000)
    # The browser's Python and this one play the same fights from a seed.
    wins = report(Forecast(load_scenario(DUEL).fight, 7).play(200).result).outcomes[0]
    expect(app.locator("#forecast-outcomes dd").first).to_have_text(f"{wins.value} {wins.margin}")

    visits.wait_until(app, "document.documentElement.dataset.saved === 'yes'")
    app.add_init_script("Object.defineProperty(navigator, 'hardwareConcurrency', { value: 8 })")
    app.reload()
    expect(app.locator("#forecast-count")).to_have_text("200 fights, seed 7", timeout=60_000)

    # Three workers give what one did.
    tap(app, "Run again")
    expect(app.locator("#forecast-previous")).to_contain_text(wins.value)
    expect(app.locator("#forecast-count")).to_have_text("200 fights, seed 7", timeout=60_000)
    expect(app.locator("#forecast-outcomes dd").first).to_have_text(f"{wins.value} {wins.margin}")

    app.locator("#forecast summary", has_text="Settings").tap()
    tap(app, "10,000", "Run again")
    expect(app.locator("#forecast-count")).to_contain_text("of 10,000", timeout=60_000)
    visits.wait_until(app, "document.querySelector('#forecast progress').value > 0")
    assert len(app.workers) == 3
    row(app, "ann")
    app.keyboard.press("f")
    tap(app, "Stop")
    stopped_at = app.locator("#forecast-count").inner_text()
    expect(app.locator("#forecast-previous")).to_contain_text(wins.value)
    assert axe(app) == []
    expect(app.locator("#forecast-count")).to_have_text(stopped_at)
