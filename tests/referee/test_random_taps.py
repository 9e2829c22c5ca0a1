"""Whatever is tapped or typed, in any order, the app answers and what it stores opens again."""

import os
from random import Random

import pytest

from referee.fight.examples import example_fights
from referee.snapshot_warmup import rehearse
from referee.update import SCREENS
from tests.referee.fight.test_notes_cues_and_cover import BACKUP, ambush
from tests.referee.party.test_party_screen import evening
from tests.support.table_top import TableTop

TAPS = int(os.environ.get("TAPS", "120"))
STARTS = ["shot", "library", "party", "cues", *example_fights()]
FAVOURED = ("set", "tap", "go", "panel", "next-lead")
TYPED = ["0", "1", "7", "45", "300", "-5", "", "99999999999", "x/y", '<img src="x">']


def tap_anything(top, random):
    """Choose a kind of control first, or the many chips would crowd out the rest."""
    controls = {}
    for node in top.page.walk():
        usable = "data-do" in node.attrs and "disabled" not in node.attrs
        # The stand-in worker would play thousands of fights before the next tap.
        usable = usable and not node.attrs["data-do"].startswith("forecast")
        if usable and node.attrs.get("type") != "file":
            controls.setdefault(node.attrs["data-do"], []).append(node)
    if not controls:
        return top.go("fight")
    kinds = [*controls, *[kind for kind in FAVOURED if kind in controls] * 3]
    node = random.choice(controls[random.choice(kinds)])
    if node.tag == "button":
        return top.press(node)
    return top.send(node.attrs["data-do"], node.attrs.get("data-key", ""), random.choice(TYPED))


def started(start):
    if start == "party":
        return evening()
    if start == "cues":
        return ambush(BACKUP).tap("Notes and cues", "New cue")
    return TableTop(start) if start in SCREENS else TableTop().send("open-example", value=start)


@pytest.mark.parametrize("start", STARTS)
def test_random_taps(start):
    random = Random(f"{start} {os.environ.get('TAPS')}")
    top = started(start)
    for _ in range(TAPS):
        if random.random() < (0.15 if start == "party" else 0.01):
            top.go(random.choice(list(SCREENS)))
        tap_anything(top, random)
        assert '<img src="x">' not in top.html
    assert top.reloaded().app.state.shot.in_play == top.app.state.shot.in_play
    if top.app.state.open_fight:
        assert top.reloaded().app.state.open_fight.fight == top.app.state.open_fight.fight


def test_the_rehearsal_for_a_snapshot_meets_no_fault():
    assert rehearse() is None
