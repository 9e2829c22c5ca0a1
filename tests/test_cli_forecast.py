"""`sfcore forecast`."""

import json
import sys

import pytest

from sfcore import Forecast
from sfcore.cli import main

DUEL = """title = "Duel"
[characters.ann]
side = "Party"
weapons = ["laser-pistol"]
[characters.bob]
side = "Pirates"
weapons = ["auto-pistol"]
"""


@pytest.fixture
def forecast(tmp_path, capsys):
    def run(*options, text=DUEL):
        (tmp_path / "duel.toml").write_text(text, encoding="utf-8")
        status = main(["forecast", str(tmp_path / "duel.toml"), "--fights", "20", *options])
        return status, *capsys.readouterr()

    return run


def test_the_seed_that_is_printed_repeats_the_run(forecast):
    status, out, err = forecast("--json")
    result = json.loads(out)
    assert (status, err, result["fights"], result["assumed_range"]) == (0, "", 20, 20)
    assert set(result["sides"][0]["members"][0]["dies"]) == {"value", "low", "high"}
    assert forecast("--json", "--seed", str(result["seed"]))[1] == out


def test_a_terminal_gets_a_progress_bar(forecast, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, out, err = forecast("--seed", "1", "--range", "8", "--flees", "Party")
    assert out.startswith("Duel\n1 against 1, 20 fights, seed 1.")
    assert "start 8 m apart" in out
    assert "Party: get away" in out
    assert "] 0 of 20" in err


def test_an_interrupt_keeps_the_fights_played(forecast, monkeypatch):
    play = Forecast.play

    def interrupted(self, fights):
        if self.fights == 5:
            raise KeyboardInterrupt
        return play(self, fights)

    monkeypatch.setattr(Forecast, "play", interrupted)
    status, out, _ = forecast("--json")
    assert (status, json.loads(out)["fights"]) == (130, 5)


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        (["--fights", "0"], DUEL, "fights: must be from 1"),
        (["--cores", "0"], DUEL, "cores: must be from 1"),
        (["--flees", "Pirate"], DUEL, "did you mean 'Pirates'?"),
        ([], "[characters.ann]", "needs two sides"),
        ([], "[characters", "not valid TOML"),
    ],
)
def test_bad_input_gets_one_line(forecast, options, text, cause):
    status, out, err = forecast(*options, text=text)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.fixture
def in_a_row(tmp_path, capsys):
    def run(*texts, options=()):
        paths = [tmp_path / f"{number}.toml" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, encoding="utf-8")
        status = main(["forecast", *map(str, paths), "--fights", "10", *options])
        return status, *capsys.readouterr()

    return run


def test_several_files_carry_the_players_side_through_each(in_a_row, forecast):
    guards = '[characters.guard]\nside = "Guards"\n'
    texts = 'players = "Pirates"\n' + DUEL, guards
    status, out, _ = in_a_row(*texts, options=["--json"])
    (key, results), *others = json.loads(out).items()
    assert (status, key, others) == (0, "encounters", [])
    sides = [[side["name"] for side in each["sides"]] for each in results]
    assert sides == [["Pirates", "Party"], ["Pirates", "Guards"]]
    assert results[1].keys() == json.loads(forecast("--json")[1]).keys()
    assert "\n2. 1\n1 against 1, 10 fights" in in_a_row(*texts)[1]


def test_a_bad_one_of_several_is_named(in_a_row):
    status, out, err = in_a_row(DUEL, 'characters.friend = { side = "Party" }')
    assert (status, out) == (2, "")
    assert "1.toml: a forecast needs two sides" in err
    assert "0.toml: players: say whose side" in in_a_row(DUEL.replace("Party", "Crew"), DUEL)[2]
