from contextlib import suppress
from random import Random

import pytest

from sfcore import Attack, Outcome, RefereeError
from sfcore.dice import Answer
from sfcore.play.attempt import Attempt, Prompt, advance, rolled_by_app
from tests.support.duel import duel
from tests.support.random_actions import action_in
from tests.support.random_fights import random_fight
from tests.support.table import step
from tests.support.vehicles import craft, crewed, stamina

FIGHT = crewed("jetcopter", dan={"side": "crew"}, speed=30, altitude=75)
START = Attempt(step("mishap", vehicle="car", result="loss-of-control"))


def never(question):
    return False


def test_real_dice_are_asked_for_one_at_a_time():
    attempt, asked = START, []
    for shown in (67, 83, 0, 41):
        attempt, prompt = advance(FIGHT, attempt, never)
        asked.append(prompt.question.ask)
        attempt = attempt.answered(Answer(prompt.question.id, shown))
    assert asked == ["keep-control", "drop", "bail-out", "crash-injury"]
    assert stamina(advance(FIGHT, attempt, never)[1].fight) == 4


def test_a_result_can_be_picked():
    question = advance(FIGHT, START, never)[1].question
    _, outcome = advance(FIGHT, START.answered(Answer(question.id, picked=("Pass",))), never)
    assert craft(outcome.fight).altitude == 75


def test_the_app_rolls_only_for_sides_without_real_dice():
    assert isinstance(advance(FIGHT, START, rolled_by_app(FIGHT))[1], Outcome)
    fight = FIGHT._replace(real_dice=("crew",))
    assert isinstance(advance(fight, START, rolled_by_app(fight))[1], Prompt)


def test_going_back_asks_again_even_for_a_roll_the_app_made():
    attempt, _ = advance(FIGHT, START, rolled_by_app(FIGHT))
    _, prompt = advance(FIGHT, attempt.back_to(0), rolled_by_app(FIGHT))
    assert prompt.question.ask == "keep-control"


def test_answers_to_other_questions_are_dropped():
    attempt, prompt = advance(FIGHT, START.answered(Answer("to-hit:ann:d100", 5)), never)
    assert (attempt.answers, prompt.question.ask) == ((), "keep-control")


def corrected(fight, action, dice, number, shown):
    """The answers after one die is changed, and whatever is then asked for."""
    attempt = Attempt(action, tuple(Answer(shown=each) for each in dice), force=True)
    attempt, _ = advance(fight, attempt, lambda _: False)
    attempt, prompt = advance(fight, attempt.back_to(number), lambda _: False)
    attempt, result = advance(
        fight, attempt.answered(Answer(prompt.question.id, shown)), lambda _: False
    )
    return [each.shown for each in attempt.answers], result


TWO_SHOTS = Attack("ann", ("bob",), "laser-pistol", range=2, shots=2, seu=2)


def test_a_shot_changed_to_a_miss_leaves_the_next_shot_its_own_dice():
    answers, result = corrected(duel("laser-pistol"), TWO_SHOTS, [10, 7, 11, 13], 0, 99)
    assert answers == [99, 11, 13]
    assert result.fight.characters["bob"].stamina == 45 - 13


def test_a_shot_changed_to_a_hit_asks_for_its_own_damage():
    answers, result = corrected(duel("laser-pistol"), TWO_SHOTS, [99, 11, 13], 0, 10)
    assert (answers, result.question.ask) == ([10], "damage")


@pytest.mark.parametrize("seed", range(40))
def test_giving_a_die_its_old_value_changes_nothing(seed):
    random = Random(seed)
    fight = random_fight(random)
    for _ in range(10):
        with suppress(RefereeError):
            attempt = Attempt(action_in(fight, random), force=True)
            attempt, result = advance(fight, attempt, lambda _: True, seed)
            if attempt.answers and not isinstance(result, Prompt):
                number = random.randrange(len(attempt.answers))
                again = attempt.back_to(number).answered(attempt.answers[number])
                assert advance(fight, again, lambda _: False) == (attempt, result)
                fight = result.fight
