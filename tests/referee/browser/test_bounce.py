import pytest

from referee.browser.bounce import Touch

ROLL = Touch(1000, (100, 100), "go")
KEY = Touch(1000, (100, 100), "keypad 1", run="keypad")


@pytest.mark.parametrize(
    ("first", "second", "bounces"),
    [
        (ROLL, Touch(1120, (103, 98), "go"), True),
        (ROLL, Touch(1120, (190, 100), "go"), True),
        (ROLL, Touch(1120, (100, 100), "cancel"), True),
        (ROLL, KEY._replace(time=1120), True),
        (KEY, Touch(1120, (100, 100), "set seu", run="set"), True),
        (KEY, KEY._replace(time=1120), False),
        (ROLL, Touch(1120, (144, 100), "go by-hand"), False),
        (ROLL, ROLL._replace(time=1400), False),
        (Touch(1000, (0, 0)), Touch(1120, (60, 0)), False),
        (None, ROLL, False),
    ],
)
def test_a_bounce_is_quick_and_in_one_place_and_no_part_of_a_run(first, second, bounces):
    assert second.bounces_from(first) == bounces


@pytest.mark.parametrize(
    ("second", "dropped"),
    [
        (Touch(1500, (220, 40), "ask-again 0"), True),
        (Touch(1500, (220, 40), "enter"), False),
        (Touch(1900, (220, 40), "ask-again 0"), False),
        (Touch(1500, (220, 140), "ask-again 0"), False),
    ],
)
def test_a_habitual_ok_does_not_fall_on_what_took_the_keypads_place(second, dropped):
    assert second.bounces_from(KEY._replace(ok=(200, 20, 260, 68))) == dropped


@pytest.mark.parametrize(
    ("time", "at", "dropped"),
    [(1120, (100, 100), True), (1180, (100, 100), False), (1300, (220, 40), False)],
)
def test_the_next_roll_may_begin_at_once_with_any_key(time, at, dropped):
    last = KEY._replace(ok=(200, 20, 260, 68))
    assert last._replace(time=time, at=at, run="keypad 2").bounces_from(last) == dropped
