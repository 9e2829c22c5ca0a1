"""An action on its way through the dice, one prompt at a time."""

from collections.abc import Callable
from typing import NamedTuple

from sfcore.dice import Answer, Question, RecordedDice, UnansweredError
from sfcore.model.actions import Action
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.resolve import Outcome, events_of, resolve


class Attempt(NamedTuple):
    """An action and its answers so far. That is all a half-finished action is, so it can be saved.

    With `hold` set, the next question is asked even if the app would have rolled it.
    """

    action: Action
    answers: tuple[Answer, ...] = ()
    force: bool = False
    hold: bool = False

    def answered(self, answer: Answer) -> "Attempt":
        return self._replace(answers=(*self.answers, answer), hold=False)

    def back_to(self, number: int) -> "Attempt":
        """Forget this answer and all after it, and ask for it again."""
        return self._replace(answers=self.answers[:number], hold=True)


class Prompt(NamedTuple):
    """The question that an attempt is waiting on, and what has happened up to it."""

    question: Question
    events: tuple[Event, ...]


def rolled_by_app(fight: Fight) -> Callable[[Question], bool]:
    """The app rolls for every side that has not chosen real dice."""
    return lambda question: fight.side_of(question.who) not in fight.real_dice


def advance(
    fight: Fight, attempt: Attempt, app_rolls: Callable[[Question], bool], seed: int | None = None
) -> tuple[Attempt, Outcome | Prompt]:
    """Carry the attempt as far as its answers and the app's rolls go."""

    def rolls(question: Question) -> bool:
        held = attempt.hold and len(dice.answers) == len(attempt.answers)
        return not held and app_rolls(question)

    dice = RecordedDice(attempt.answers, app_rolls=rolls, seed=seed)
    result: Outcome | Prompt
    try:
        result = resolve(fight, attempt.action, dice, force=attempt.force)
    except UnansweredError as stop:
        dice.tell("so-far", "")
        result = Prompt(stop.question, events_of(dice.notes, fight))
    return attempt._replace(answers=tuple(dice.answers)), result
