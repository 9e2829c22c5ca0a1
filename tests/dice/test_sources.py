import pytest

from sfcore import BadInputError, Pool, RandomDice, RecordedDice, UnansweredError
from sfcore.dice import D10, D100, Answer, Rehearsal, either


def test_random_dice_show_every_face_and_no_other():
    assert set(RandomDice(1).faces(Pool(500))) == set(range(1, 11))


def test_a_seed_repeats_the_rolls():
    one, same, other = (RandomDice(seed).faces(Pool(20)) for seed in (1, 1, 2))
    assert one == same != other


def test_recorded_numbers_answer_in_order_and_get_the_bonus():
    dice = RecordedDice([12, 45, 46])
    assert dice.total("damage", "ann", Pool(2, 10, 3)) == 15
    assert [dice.check("dex", "ann", 45) for _ in range(2)] == [True, False]


def test_a_flat_number_asks_for_nothing():
    assert RecordedDice().total("damage", "ann", Pool(0, 10, 4)) == 4


def test_the_first_unanswered_question_is_named():
    with pytest.raises(UnansweredError) as stop:
        RecordedDice().total("damage", "ann", Pool(2))
    assert stop.value.question.id == "damage:ann:2d10"


def test_an_impossible_answer_is_refused():
    with pytest.raises(BadInputError, match="dice: 1d10 shows 1-10, not '11'"):
        RecordedDice([11]).total("fire", "ann", D10)


def test_a_result_can_be_picked_against_any_odds():
    assert RecordedDice([Answer(picked=("Pass",))]).check("dex", "ann", 0)
    with pytest.raises(BadInputError, match="no result"):
        RecordedDice([Answer(picked=("Maybe",))]).check("dex", "ann", 50)


def test_answers_to_other_questions_are_dropped():
    dice = RecordedDice([Answer("fire:bob:1d10", 4), Answer("fire:ann:1d10", 5)])
    with pytest.raises(UnansweredError):
        dice.total("fire", "ann", D10)
    assert not dice.waiting


def test_a_choice_takes_its_default_and_leaves_numbers_for_rolls():
    dice = RecordedDice([7])
    assert dice.choose("bail-out", "car", ("ann", "bob"), ("bob",)) == ("bob",)
    assert dice.total("fire", "ann", D10) == 7


def test_what_the_app_rolled_can_be_replayed():
    dice = RecordedDice.rolling(3)
    total = dice.total("damage", "ann", Pool(5))
    assert sum(dice.answers[0].faces) == total
    assert RecordedDice(dice.answers).total("damage", "ann", Pool(5)) == total


@pytest.mark.parametrize("passing", [True, False])
def test_a_rehearsal_has_no_luck_in_it(passing):
    dice = Rehearsal(passing=passing)
    assert dice.total("damage", "ann", Pool(4, 10, 3)) == 25
    assert {dice.check("dex", "ann", score) for score in (1, 99)} == {passing}
    assert dice.lookup("stray", "ann", D100, either(99))
    assert not dice.lookup("to-hit", "ann", D100, either(99))
