import pytest

from sfcore.dice import Pool
from tests.support.table_top import TableTop
from tests.support.whole_turns import shoot_out


@pytest.mark.parametrize(
    ("dice", "complete", "waiting"),
    [
        ("d100", "07 00 44 11 99 100", "0 7 10"),
        ("1d10", "0 2 9 10", "1"),
        ("2d10", "3 11 20 07", "1 2"),
        ("5d10", "6 45 50", "4 5 0"),
        ("20d10", "21 199 200", "9 19 20"),
    ],
)
def test_digits_are_complete_when_no_more_could_follow(dice, complete, waiting):
    pool = Pool.parse(dice)
    assert all(map(pool.is_complete, complete.split()))
    assert not any(map(pool.is_complete, [*waiting.split(), "", "4x", "²"]))


@pytest.mark.parametrize("dice", ["1d5", "1d10", "1d20", "d100", "2d10", "5d10", "15d10", "3d5"])
def test_no_total_is_cut_short(dice):
    pool = Pool.parse(dice)
    totals = [str(each) for each in range(pool.number, pool.top + 1)]
    for total in totals:
        longer = any(each != total and each.startswith(total) for each in totals)
        assert not (longer and pool.is_complete(total))
        assert not any(pool.is_complete(total[:end]) for end in range(len(total)))


@pytest.fixture
def top():
    top = TableTop().open_scenario(shoot_out(real_dice=True))
    return (
        top.tap("Members of Pirates")
        .tap("Ann", "Pirate 1", within="roster")
        .type("Range", 20)
        .send("go")
    )


def test_each_roll_is_taken_at_its_last_digit_and_names_the_target(top):
    assert (top.text("prompt-name"), top.text("prompt-target")) == ("To hit", "Ann at Pirate 1")
    top.tap("1", "1", within="prompt")
    assert (top.text("prompt-name"), top.text("prompt-target")) == ("Damage", "Ann at Pirate 1")
    top.tap("4", "4", within="prompt")
    assert top.fight.characters["pirate-1"].stamina == 400 - 44


def test_a_habitual_enter_does_nothing_to_the_next_roll(top):
    top.send("digits", value="07").send("enter")
    assert top.text("prompt-name") == "Damage"
    assert not top.node("roll-error")
    assert "OK" not in [each.text for each in top.buttons("prompt")]


def test_a_total_that_could_go_on_waits_for_enter(top):
    assert top.tap("7", within="prompt").text("prompt-name") == "To hit"
    assert top.tap("OK", "5", within="prompt").text("prompt-name") == "Damage"
    assert top.tap("OK").fight.characters["pirate-1"].stamina == 400 - 5


def test_an_impossible_total_is_refused_at_once_and_typing_starts_afresh(top):
    assert "1-100" in top.send("digits", value="101").text("roll-error")
    assert top.send("digits", value="1010").node("roll").attrs["value"] == "0"
