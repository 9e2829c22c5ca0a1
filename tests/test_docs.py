"""The docs' examples run, and their references leave nothing out."""

import doctest
import re
from pathlib import Path

import pytest

import sfcore
from sfcore.files.steps import STEP_NAMES
from sfcore.model.actions import ACTIONS
from sfcore.model.sheets import CHARACTER, FIGHT, STRUCTURE, VEHICLE

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["README.md", "docs/python-api.md"])
def test_the_python_examples_run(name):
    if not (ROOT / name).exists():
        pytest.skip(f"there is no {name}")
    # A closing fence would otherwise be read as expected output.
    text = re.sub(r"^```.*", "", page(name), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_the_example_scenario_plays():
    (source,) = re.findall(r"```toml\n(.*?)```", page("docs/scenarios.md"), re.DOTALL)
    assert sfcore.play_scenario(sfcore.load_scenario(source)).failures == ()


def test_every_action_and_field_is_described():
    names = {*STEP_NAMES, *FIGHT, *CHARACTER, *VEHICLE, *STRUCTURE}
    names |= {field for name in STEP_NAMES if name in ACTIONS for field in ACTIONS[name]._fields}
    assert names - set(re.findall(r"`([\w-]+)", page("docs/scenarios.md"))) == set()


def test_every_export_is_described():
    assert set(sfcore.__all__) - set(re.findall(r"`(\w+)", page("docs/python-api.md"))) == set()
