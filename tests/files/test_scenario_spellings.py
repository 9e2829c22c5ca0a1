"""A scenario means the same however it was typed or saved."""

import pytest

from sfcore import load_scenario, play_scenario
from sfcore.files.scenario import examples
from sfcore.files.text import decoded

SOURCE = examples()["cycle-damage"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("title", "\ufefftitle"),
        ("laser-pistol", "Laser Pistol"),
        ("hover-cycle", "hover_cycle"),
        ("dex = 50", 'DEX = "50"'),
        ("seu = 7", "SEU = 7.0"),
        ('"attack"', '"Attack"'),
        ('["vehicle"]', '"Vehicle"'),
        ("jammed-right", "Jammed Right"),
        ("skills = { beam = 2 }", "beam = 2"),
    ],
)
def test_another_spelling_plays_the_same(old, new):
    assert old in SOURCE
    played = play_scenario(load_scenario(decoded(SOURCE.replace(old, new).encode())))
    assert played == play_scenario(load_scenario(SOURCE))


def test_conditions_are_expected_in_any_order():
    steps = "".join(
        f'[[steps]]\naction = "afflict"\ntargets = "ann"\ncondition = "{each}"\n'
        for each in ("sprained", "dazzled", "pinned")
    )
    expect = 'expect.ann.conditions = ["pinned", "Sprained", "dazzled"]'
    assert play_scenario(load_scenario(f"[characters.ann]\n{steps}{expect}")).failures == ()
