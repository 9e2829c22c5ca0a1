"""`sfcore run`: its log, its messages and its exit codes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from sfcore.cli import main
from sfcore.files.scenario import examples

SOURCE = examples()["cycle-damage"]
DICE = "dice = [9, 16, 71]"
ROOT = Path(__file__).parent.parent


@pytest.fixture
def saved(tmp_path):
    def save(text, name="fight.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return str(tmp_path / name)

    return save


def test_a_good_file_prints_its_log(saved, capsys):
    assert main(["run", saved(SOURCE)]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Stolen hover cycle\n  1. Blicluet hits Hover cycle.")
    assert not err


@pytest.mark.parametrize(
    ("old", "new", "status", "message"),
    [
        ("chance = 15", "chance = 16", 1, "line 22, step 1: expected chance = 16, but it is 15"),
        (DICE, "dice = [9]", 1, "the dice ran short; the next roll is Vehicle damage table"),
        (DICE, "dice = [9, 16, 71, 4]", 1, "dice left over: 4"),
        ("range = 35", "range = 201", 1, "reaches 200 m, not 201. Add force = true"),
        ('weapon = "laser-', 'weapon = "lazer-', 2, "line 25, steps.1.weapon: unknown weapon"),
        ("[[steps]]", "[[steps]", 2, "line 22, column 8: not valid TOML"),
    ],
)
def test_a_problem_is_one_line_and_an_exit_code(saved, capsys, old, new, status, message):
    path = saved(SOURCE.replace(old, new))
    assert main(["run", path]) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith(f"{path}: ")
    assert message in line


def test_force_overrules(saved, capsys):
    forced = SOURCE.replace("seu = 7", "seu = 11\nforce = true").replace("16, 71", "12, 71")
    assert main(["run", saved(forced)]) == 0
    assert "Overruled: " in capsys.readouterr().out


def test_every_file_is_played_and_the_worst_code_wins(saved, tmp_path, capsys):
    assert main(["run", str(tmp_path / "missing.toml"), str(tmp_path), saved(SOURCE)]) == 2
    out, err = capsys.readouterr()
    assert ("Blicluet hits" in out, len(err.splitlines())) == (True, 2)


def test_a_seed_repeats_a_random_step(saved, capsys):
    path, logs = saved(SOURCE.partition(DICE)[0]), []
    for seed in ("1", "1", "2"):
        assert main(["run", path, "--seed", seed]) == 0
        logs.append(capsys.readouterr().out)
    assert logs[0] == logs[1] != logs[2]


def test_a_name_that_the_terminal_cannot_show_is_escaped(saved):
    command = [sys.executable, "-m", "sfcore", "run", saved(SOURCE.replace("Blicluet", "Zoë"))]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, capture_output=True, check=True, cwd=ROOT, env=env)
    assert rb"Zo\xeb hits" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe another way")
def test_a_closed_pipe_ends_quietly(saved):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "sfcore", "run", saved(SOURCE)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False, cwd=ROOT)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")
