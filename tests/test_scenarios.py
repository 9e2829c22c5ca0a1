"""Plays every worked case, and every example that ships."""

from pathlib import Path

import pytest

from sfcore import load_scenario, play_scenario, tell

ROOT = Path(__file__).parent.parent
FILES = sorted([*ROOT.glob("tests/scenarios/*.toml"), *ROOT.glob("sfcore/examples/*.toml")])


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_scenario_plays_as_it_expects(path):
    scenario = load_scenario(path.read_text(encoding="utf-8"))
    played = play_scenario(scenario, seed=1)
    assert played.failures == ()
    assert len([tell(entry.events) for entry in played.entries]) == len(scenario.steps)
