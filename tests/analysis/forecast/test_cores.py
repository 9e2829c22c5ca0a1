"""A seed gives the same result however its runs are shared out."""

from functools import partial
from importlib.resources import files

import pytest

from sfcore import Forecast, load_scenario
from sfcore.analysis.forecast import cores
from sfcore.analysis.forecast.evening import evening_result, in_a_row
from sfcore.analysis.forecast.results import result_of
from sfcore.analysis.forecast.tally import added
from sfcore.dice.budget import at_once
from tests.support.table import set_up

HERO = {"side": "Party", "weapons": ["laser-pistol"] * 4, "suit": "skeinsuit", "dex": 70}
BRAWL = set_up(ann=HERO, bob=HERO, thug={"side": "thugs", "weapons": ["auto-pistol"]})
EVENING = partial(in_a_row, [BRAWL, BRAWL], 5, 20, None)


def shared(make, runs, lanes):
    shares = [make() for _ in range(lanes)]
    for lane, each in enumerate(shares):
        at_once(each.playing_these(range(lane, runs, lanes)))
    return added([each.tally for each in reversed(shares)])


@pytest.mark.parametrize("name", ["street-gunfight", "skimmer-chase", "gunship-hunt"])
def test_shares_of_a_fight_add_up_to_the_whole(name):
    text = (files("sfcore") / "examples" / f"{name}.toml").read_text(encoding="utf-8")
    make = partial(Forecast, load_scenario(text).fight, 5)
    assert result_of(shared(make, 6, 3)) == make().play(6).result


def test_shares_of_an_evening_add_up_to_the_whole():
    assert evening_result(shared(EVENING, 20, 3)) == EVENING().play(20).result


def test_other_processes_play_all_but_the_first_run_to_the_same_result(monkeypatch):
    monkeypatch.setattr(cores, "ALONE_SECONDS", 0)
    forecast, here = EVENING(), []
    monkeypatch.setattr(forecast, "play", lambda n, play=forecast.play: here.append(play(n)))
    at_once(cores.play_on_cores(forecast, EVENING, 30, 2))
    assert (len(here), forecast.result) == (1, EVENING().play(30).result)


def test_where_there_are_no_processes_one_core_plays_it_all(monkeypatch):
    def refuse(*_):
        raise NotImplementedError("no semaphores")

    monkeypatch.setattr(cores, "ALONE_SECONDS", 0)
    monkeypatch.setattr("concurrent.futures.process.ProcessPoolExecutor", refuse)
    forecast = EVENING()
    at_once(cores.play_on_cores(forecast, EVENING, 4, 2))
    assert forecast.result == EVENING().play(4).result
