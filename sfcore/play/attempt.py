"""An action on its way through the dice, one prompt at a time."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from sfcore.dice import Answer, DeclaredShot, Question, RecordedDice, UnansweredError
from sfcore.model.actions import Action
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.resolve import Outcome, events_of, resolve
from sfcore.rules.space.blast_areas import RINGS

_TO_HIT = "to-hit:"


class Spare(NamedTuple):
    """An answer that came after a corrected one, and the `shot` that it was part of."""

    shot: str
    answer: Answer


class Attempt(NamedTuple):
    """An action and its answers so far. That is all a half-finished action is, so it can be saved.

    With `hold` set, the next question is asked even if the app would have rolled it. A `spare`
    answer is used again if its question comes up.
    """

    action: Action
    answers: tuple[Answer, ...] = ()
    force: bool = False
    hold: bool = False
    spare: tuple[Spare, ...] = ()

    def answered(self, answer: Answer) -> "Attempt":
        return self._replace(answers=(*self.answers, answer), hold=False)

    def back_to(self, number: int) -> "Attempt":
        """Ask for this answer again. Those after it stand, wherever their questions do."""
        shots = _shots(each.question for each in self.answers)
        later = [*map(Spare, shots, self.answers)][number + 1 :]
        return self._replace(answers=self.answers[:number], hold=True, spare=(*later, *self.spare))


def _shots(questions: Iterable[str]) -> Iterator[str]:
    """The shot that each question is part of: whose it is, and which of theirs."""
    fired: dict[str, int] = {}
    shot = ""
    for question in questions:
        if question.startswith(_TO_HIT):
            fired[question] = fired.get(question, 0) + 1
            shot = f"{question}:{fired[question]}"
        yield shot


def _spare_for(question: Question, answers: list[Answer], spare: list[Spare]) -> Spare | None:
    """Its own shot's, or else one left over from an earlier shot, but never a later shot's."""
    fitting = [each for each in spare if _fits(each.answer, question)]
    if not fitting:
        return None
    shots = [*_shots([*(each.question for each in answers), question.id])]
    own = [each for each in fitting if each.shot == shots[-1]]
    return next(iter(own or (each for each in fitting if each.shot in shots)), None)


def _fits(answer: Answer, question: Question) -> bool:
    on_offer = question.options or question.results
    return answer.question == question.id and all(each in on_offer for each in answer.picked)


class Prompt(NamedTuple):
    """The question that an attempt is waiting on, and what has happened up to it."""

    question: Question
    events: tuple[Event, ...]


def rolled_by_app(fight: Fight) -> Callable[[Question], bool]:
    """The app rolls for each side without real dice. It cannot know who is in a blast."""
    return lambda asked: asked.ask not in RINGS and fight.side_of(asked.who) not in fight.real_dice


def rest_of(shot: DeclaredShot) -> Callable[[Question], bool]:
    """The rolls of this shot, and of the attacker's later ones that are wasted too."""
    return lambda asked: bool(asked.shot and asked.shot.by == shot.by and asked.shot.is_wasted)


def advance(
    fight: Fight, attempt: Attempt, app_rolls: Callable[[Question], bool], seed: int | None = None
) -> tuple[Attempt, Outcome | Prompt]:
    """Carry the attempt as far as its answers and the app's rolls go."""
    spare = [*attempt.spare]

    def held() -> bool:
        return attempt.hold and len(dice.answers) == len(attempt.answers)

    def recall(question: Question) -> Answer | None:
        if held() or (found := _spare_for(question, dice.answers, spare)) is None:
            return None
        spare.remove(found)
        return found.answer

    def rolls(question: Question) -> bool:
        return not held() and app_rolls(question)

    dice = RecordedDice(attempt.answers, app_rolls=rolls, seed=seed, recall=recall)
    result: Outcome | Prompt
    try:
        result = resolve(fight, attempt.action, dice, force=attempt.force)
        spare.clear()
    except UnansweredError as stop:
        dice.tell("so-far", "")
        result = Prompt(stop.question, events_of(dice.notes, fight))
    return attempt._replace(answers=tuple(dice.answers), spare=tuple(spare)), result
