"""The Forecast panel."""

import pytest

from referee import jobs
from referee.forecast import state
from tests.support.table_top import Host, TableTop

DUEL = """
[characters.ann]
name = "Ann <b>"
side = "Party"
dex = 200
rs = 200
weapons = ["laser-rifle"]
[characters.bob]
side = "Pirates"
sta = 1
"""


def opened():
    return TableTop().open_scenario(DUEL).tap("Forecast", "200")


def test_a_run_shows_its_figures_and_the_one_before():
    top = opened().type("Seed, to repeat a run", 7)
    before = top.fight
    top.tap("Run the forecast")
    first = top.text("forecast-outcomes")
    assert "1 against 1 Party: win 100% ±2 Pirates: win 0% ±2" in first
    assert "no range given start 20 m apart" in first
    assert top.text("forecast-count") == "200 fights, seed 7"
    assert "Ann <b> 0% ±2 0% ±2" in top.text("forecast")
    assert top.fight == before
    assert top.tap("Run again").text("forecast-outcomes") == first

    top.tap("Add", "Pirate", "Forecast")
    assert "The fight has changed since this run" in top.text("forecast-outcomes")
    top.tap("Run again")
    assert top.text("forecast-outcomes").startswith("1 against 2 Party: win")
    assert "1 against 1 Party: win 100%" in top.text("forecast-previous")
    assert top.text("forecast-count") == "200 fights, seed 7"

    top.open_scenario(DUEL).tap("Forecast")
    assert not top.node("forecast-outcomes")
    assert not top.node("forecast-previous")


def test_stopping_keeps_what_was_played():
    top = opened().tap("10,000")
    top.host.work = lambda job, heard, _failed, _lane: heard(next(filter(None, jobs.run(job))))
    top.tap("Run the forecast", "Stop")
    assert " of 10,000 fights" in top.text("forecast-count")
    assert top.buttons("forecast")[0].text == "Run again"


def test_bad_settings_and_one_sided_fights_are_explained():
    top = opened().type("Seed, to repeat a run", "x").tap("Run the forecast")
    assert "Mend “Seed, to repeat a run” first" in top.text()
    assert not top.node("forecast-count")
    top = TableTop().open_scenario("[characters.ann]").tap("Forecast", "Run the forecast")
    assert "needs two sides with someone up" in top.text("forecast")


def test_the_referee_chooses_who_flees():
    top = opened().tap("Pirates", within="Who flees").tap("Run the forecast")
    assert "Pirates: get away" in top.text("forecast-outcomes")


def test_the_last_result_outlasts_a_reload_and_says_when_the_fight_has_changed():
    top = opened().tap("Run the forecast", "Run again")
    shown = top.text("forecast-outcomes"), top.text("forecast-count"), top.text("forecast-previous")
    top = top.go("fight").reloaded()
    assert shown == tuple(
        top.text(f"forecast-{each}") for each in ("outcomes", "count", "previous")
    )
    top = top.tap("Add", "Pirate", "Forecast").reloaded()
    assert "The fight has changed since this run" in top.text("forecast-outcomes")
    assert "has changed" not in top.tap("Undo").text("forecast-outcomes")


@pytest.mark.parametrize("damage", ["[", "[1,2,3]", '[{},{"fights":1},null]', "null"])
def test_a_damaged_result_is_left_out(damage):
    top = opened()
    top.host.items["setting/forecast"] = damage
    assert "Will this encounter kill the party?" in top.reloaded().text("forecast")


class ManyCores(Host):
    """Those of its workers that are `broken` do not load."""

    broken = ()

    def workers(self):
        self.used = []
        return 3

    def work(self, job, heard, failed, lane):
        if lane in self.broken:
            failed("The worker did not load.")
        else:
            self.used.append(lane)
            super().work(job, heard, failed, lane)


@pytest.mark.parametrize(("broken", "used"), [((), {0, 1, 2}), ((1,), {0, 2})])
def test_three_workers_give_what_one_does_even_if_one_fails(broken, used, monkeypatch):
    monkeypatch.setattr(state, "_LEAST_SHARE", 50)
    monkeypatch.setattr(ManyCores, "broken", broken)
    shown = []
    for host in (Host, ManyCores):
        top = TableTop(host=host).open_scenario(DUEL.replace("200", "40"))
        top.tap("Forecast", "200").type("Seed, to repeat a run", 7).tap("Run the forecast")
        shown.append(top.text("forecast"))
    assert "Run again 200 fights" in shown[0]
    assert (shown[1], {*top.host.used}) == (shown[0], used)
