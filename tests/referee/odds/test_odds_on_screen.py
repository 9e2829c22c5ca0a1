"""The odds and the best shot as a referee reads them, and the worker that they share."""

import pytest

from referee import jobs
from referee import update as taps
from referee.browser.patches import Patches
from referee.browser.worker import Worker
from referee.odds import state as odds_board
from referee.odds.figures import exact
from sfcore import load_scenario, play_scenario
from sfcore.analysis.odds.best_shot import weigh
from sfcore.dice import Budget
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack
from tests.support.table import play
from tests.support.table_top import TableTop

STREET = """
[characters.ann]
side = "party"
weapons = ["knife", "auto-rifle", "laser-pistol"]
at = [0, 0]
[characters.bob]
side = "thugs"
[vehicles.cycle]
type = "hover-cycle"
speed = 100
driver = "bob"
at = [0, 10]
"""
THROW = """
characters.ann = { side = "party", weapons = ["doze-grenade"], at = [0, 0] }
characters.bob = { side = "thugs", at = [0, 8] }
characters.cy = { side = "party", at = [0, 13] }
"""


@pytest.fixture
def top():
    return TableTop()


def on_foot(top):
    return top.tap("On foot", within="column-2")


def test_a_person_has_four_chances_and_a_chart(top):
    # 23 to hit, of which 2 knock out. 5d10 reaches 45 in 252 ways of 100,000.
    assert on_foot(top).text("odds") == (
        "Hit 23% Wound 23% Drop 2.1% Kill <0.1% Damage 5–50, mean 27.5 · 45 left"
    )


def test_a_vehicle_has_every_table_result(top):
    # 13 to hit, and 15 on 2d10 comes up 6 times in 100.
    assert "Turn Speed -15 0.8%" in top.text("odds-in-full")
    assert "Roll and Burn 0% And after it Crash 0%" in top.text("odds-in-full")


def test_a_crash_and_a_fall_have_odds(top):
    # 4d10 cannot reach 45.
    assert "Wound 100% Drop 0% Kill 0% Damage 4–40" in top.tap("A crash").text("odds")
    assert "Damage 11–15" in top.tap("A fall").text("odds")


def test_a_cycle_whose_rider_is_thrown_clear_still_has_odds(top):
    top.tap("Hover cycle", "A crash", "Crash", "A shot")
    assert top.app.state.notice is None
    assert "Any effect" in top.text("odds")
    assert "Crash" not in top.text("odds")  # It has crashed already.


def test_a_burst_lists_each_target(top):
    on_foot(top).tap("Projectile", "Automatic rifle", "Burst").tap("3", within="column-2")
    assert "Down afterwards Target 2.0% Target 2 2.0% Target 3 2.0%" in top.text("odds-in-full")


@pytest.mark.parametrize("limit", ["WORKER_SECONDS", "WORKER_OUTCOMES"])
def test_past_the_workers_budget_odds_are_sampled_and_marked(top, monkeypatch, limit):
    monkeypatch.setattr(odds_board, "PAGE_PATHS", 1)
    assert "Exact." in on_foot(top).text("odds-in-full")
    monkeypatch.setattr(odds_board, limit, -1)
    top.send("set", "sheet/options", '["house.critical"]')
    assert "Hit ~23% Wound ~2" in top.text("odds")
    assert "Estimate, ±1.5 points" in top.text("odds")


def test_a_grenade_on_the_map_lists_those_whom_a_miss_could_reach():
    top = TableTop("library").open_scenario(THROW)
    top.press(top.node("row-ann")).press(top.node("row-bob"))
    # A miss is 87 in 100, it goes long 2 times in 10, and Cy fails to resist 55 times in 100.
    assert "Cy 10%" in top.text("odds-in-full")
    assert "harmless" not in top.text("odds-in-full")


def test_a_worker_that_fails_does_not_leave_the_odds_spinning(top, monkeypatch):
    monkeypatch.setattr(odds_board, "PAGE_PATHS", 1)
    top.host.work = lambda _job, _heard, failed, _lane: failed("The worker did not load.")
    assert on_foot(top).text("odds") == "No odds for this one. The worker did not load."
    assert top.node("odds").attrs["aria-busy"] == "false"
    assert "could not be ranked" in top.tap("Best shot").text("best")


def test_the_second_paint_patches_only_the_odds(top):
    patches = Patches()
    taps.handle(top.app, "set", "seu", "9")
    patches.to_show(taps.paint(top.app))
    assert [ident for ident, _ in patches.insets(taps.think(top.app))] == ["odds", "outlook"]
    assert patches.to_show(taps.paint(top.app)) == []


def take_each_option(top):
    advice = list(top.tap("Best shot").app.best_shot.advice)
    assert len(advice) > 3
    for number, each in enumerate(advice):
        top.press(top.buttons("best")[number])
        form = top.app.form
        assert weigh(form.fight, form.action)[1:3] == (pytest.approx(each.stop), each.cost)
        assert top.buttons("best")[number].attrs["aria-pressed"] == "true"
    return {(each.attack.weapon, *each.attack.targets) for each in advice}


def test_one_tap_takes_an_option_on_the_shot_screen(top):
    assert take_each_option(top) == {("laser-pistol", "vehicle"), ("laser-pistol", "driver")}
    assert top.tap("Soft").node("best") is None


def test_one_tap_takes_an_option_in_a_fight():
    top = TableTop("library").open_scenario(STREET)
    top.press(top.node("row-ann")).press(top.node("row-cycle"))
    assert {("auto-rifle", "bob"), ("laser-pistol", "cycle")} <= take_each_option(top)


def test_a_maneuver_shows_the_chance_of_a_crash():
    top = TableTop("library").open_scenario(STREET)
    top.press(top.node("row-cycle")).tap("Emergency stop")
    assert "To keep control Crash" in top.text("dock")


class SlowHost:
    """Runs the worker a few yields at a time."""

    def work(self, job, heard, _failed, _lane):
        self.texts, self.heard = jobs.run(job), heard

    def cancel_work(self, _lane):
        self.texts = iter(())

    def run(self, yields):
        for _ in range(yields):
            if text := next(self.texts, ""):
                self.heard(text)


def test_jobs_share_the_worker(monkeypatch):
    def refuse(_):
        raise BadInputError("no such fight")
        yield

    monkeypatch.setattr(
        jobs, "JOBS", {"long": lambda n: iter(range(n)), "short": iter, "bad": refuse}
    )
    host, long, short, failures = SlowHost(), [], [], []
    worker = Worker(host)
    worker.start("long", 50, long.append, failures.append)
    host.run(10)
    worker.start("short", ["old"], short.append, failures.append)
    worker.start("short", ["new"], short.append, failures.append)
    worker.start("bad", None, short.append, failures.append)
    host.run(5)
    assert (short, failures) == (["new"], ["no such fight"])
    assert long[-1] < 20
    host.run(100)
    assert long == sorted(long), "the long job never starts again"
    assert set(long) == set(range(50))


@pytest.mark.parametrize(
    ("target", "shown", "moot"), [("cycle", "Any effect", "Driver down"), ("bob", "Hit", "Drop")]
)
def test_someone_who_is_already_down_has_no_chance_to_drop(target, shown, moot):
    fight = play_scenario(load_scenario(STREET)).fight
    shot = Attack("ann", (target,), "laser-pistol")
    assert {shown, moot} <= dict(exact(fight, shot, Budget()).figures).keys()
    fight = play(fight, "afflict", targets="bob", condition="unconscious")
    outlook = exact(fight, shot, Budget())
    assert shown in dict(outlook.figures)
    assert moot not in dict(outlook.figures)
    assert not outlook.others
