"""Taps that are cut short, by a kill or by an error in the app."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from referee import update as taps
from tests.referee.fight.test_fight_screen import STREET
from tests.support.replay import replayed
from tests.support.table_top import TableTop, finish


@pytest.fixture
def top():
    return TableTop().open_scenario(STREET)


def played(desk):
    return desk.fight, desk.log.cursor, [desk.log[n] for n in range(len(desk.log))]


@pytest.mark.parametrize("seed", range(4))
def test_a_kill_at_any_point_of_a_write_loses_nothing(top, seed):
    chance, host = Random(seed), top.host
    write = host.write

    def tap_and_kill():
        taps.handle(top.app, chance.choice(["end-turn", "step", "undo", "undo", "redo"]))
        assert played(TableTop("fight", dict(host.items)).app.state.open_fight) == played(
            top.app.state.open_fight
        )

    async def slow_write(request):
        tap_and_kill()
        written = await write(request)
        tap_and_kill()
        return written

    host.write = slow_write
    for _ in range(8):
        tap_and_kill()
        finish(taps.save(top.app))
        assert not top.app.store.failure


def test_a_stale_tab_that_is_killed_does_not_undo_newer_work(top):
    top.reloaded().tap("End turn", "End turn")
    taps.handle(top.app, "step")
    top = top.reloaded()
    assert top.fight.turn == 3
    assert top.go("library").tap("Street (copy)").fight.order


@pytest.mark.parametrize("spoil", [lambda _: "{", lambda text: text.replace("items", "x")])
def test_a_damaged_jotting_is_passed_over(top, spoil):
    top.tap("End turn")
    for command in ("undo", "step"):
        taps.handle(top.app, command)
    ((name, note),) = top.host.jotted().items()
    top.host.jot(name, spoil(note))
    assert top.reloaded().fight.turn == 2


def test_an_error_after_the_dice_leaves_the_fight_and_what_could_be_redone(top, monkeypatch):
    top.tap("20 m", "End turn", "Undo", "Ann", "Guard")
    before = played(top.app.state.open_fight), top.app.state.open_fight.draft
    monkeypatch.setattr("referee.fight.state.FightDesk.finished", lambda *_: 1 / 0)
    taps.handle(top.app, "go")
    assert (played(top.app.state.open_fight), top.app.state.open_fight.draft) == before
    assert "ZeroDivisionError" in replayed(top.app.report)
    monkeypatch.undo()
    assert replayed(top.app.report) == ""


@pytest.mark.parametrize("broken", ["action.view.line_for", "storage.desks.saves.dump_fight"])
def test_an_error_in_painting_or_saving_is_reported(top, monkeypatch, broken):
    monkeypatch.setattr(f"referee.{broken}", lambda *_: 1 / 0)
    taps.handle(top.app, "step")
    finish(taps.save(top.app))
    assert "Save a report" in taps.paint(top.app)
    assert "ZeroDivisionError" in json.loads(top.app.report)["fault"]["traceback"]


@pytest.mark.skipif("FAULT" not in os.environ, reason="FAULT names a report to play again")
def test_a_report_that_a_referee_sent():
    traceback = replayed(Path(os.environ["FAULT"]).read_text(encoding="utf-8"))
    assert not traceback, traceback
