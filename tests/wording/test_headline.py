"""A long result is summed up for the players."""

from sfcore.play.public_log import DOWN, HITS, HURT, MISSES, PUBLIC, Told
from sfcore.wording.headline import headline


def told(form, *names):
    return [Told(form, who, form.format(who=who, targets="Ann")) for who in names]


def test_a_short_result_is_told_whole():
    assert headline(told(HITS, "Bo") + told(HURT, "Ann")) == ("Bo hits Ann.", "Ann is hurt.")


def test_a_whole_side_is_counted_and_the_fallen_are_named():
    side = told(PUBLIC["goes-running"], *"ABC") + told(HITS, *"ABC") + told(MISSES, *"DE")
    assert headline(side + told(HURT, "Ann", "Bo", "Cy") + told(DOWN, "Bo")) == (
        "3 of 5 attacks hit.",
        "Ann and Cy are hurt.",
        "Bo is down.",
    )


def test_a_crowd_that_only_moves_is_one_sentence():
    assert headline(told(PUBLIC["goes-walking"], *"ABCDEFG")) == (
        "A, B, C and 4 more are on the move.",
    )
