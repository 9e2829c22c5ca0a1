"""The source that replays given answers and stops at the first question it cannot answer."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from sfcore.dice.notation import MOST_DICE, Pool
from sfcore.dice.questions import Answer, Band, DeclaredShot, Note, Question, Rolled, band_at
from sfcore.dice.source import Dice, RandomDice
from sfcore.errors import BadInputError, RefereeError
from sfcore.event_kinds import EventKind

T = TypeVar("T")
# The rolls that an attacker makes against a target.
_AIMED = {"to-hit", "damage", "damage-table", "stray", "bounce"}


class UnansweredError(RefereeError):
    """The action needs one more roll or choice. Answer `question` and resolve it again."""

    def __init__(self, question: Question) -> None:
        super().__init__(f"no answer for {question.ask} ({question.pool or 'a choice'})")
        self.question = question


def only_choices(question: Question) -> bool:
    return question.pool is None


class RecordedDice(Dice):
    """Answers from a list, and keeps a record of every roll and event.

    Plain numbers answer rolls in order. When the answers run out, `recall` may know one. If not, a
    question for which `app_rolls` is true is rolled at random (a choice takes its default), and
    any other raises UnansweredError.
    """

    listens = True

    def __init__(
        self,
        answers: Iterable[int | Answer] = (),
        *,
        app_rolls: Callable[[Question], bool] = only_choices,
        seed: int | None = None,
        recall: Callable[[Question], Answer | None] = lambda _: None,
    ) -> None:
        self.waiting = [a if isinstance(a, Answer) else Answer(shown=a) for a in answers][::-1]
        self.answers: list[Answer] = []
        self.notes: list[Note] = []
        self._rolls: list[Rolled] = []
        self._aims: dict[str, tuple[str, ...]] = {}
        self._shot: DeclaredShot | None = None
        self._app_rolls = app_rolls
        self._recall = recall
        self._random = RandomDice(seed)

    @classmethod
    def rolling(cls, seed: int | None = None) -> "RecordedDice":
        """Rolls everything at random."""
        return cls(app_rolls=lambda _: True, seed=seed)

    def total(self, ask: str, who: str, pool: Pool) -> int:
        if not pool.number:
            return pool.bonus
        answer = self._roll(Question(ask, who, pool), pool)
        self._record(Question(ask, who, pool), pool, answer, "")
        return answer.shown + pool.bonus

    def lookup(self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]]) -> T:
        question = Question(ask, who, pool, bands)
        answer = self._roll(question, pool)
        if answer.picked:
            band = next(band for band in bands if band.label == answer.picked[0])
        else:
            band = band_at(bands, answer.shown + pool.bonus)
        self._record(question, pool, answer, band.label, printed=band.printed)
        return band.outcome

    def choose(
        self,
        ask: str,
        who: str,
        options: tuple[str, ...],
        default: tuple[str, ...],
        about: str = "",
    ) -> tuple[str, ...]:
        question = Question(ask, who, options=options, default=default, about=about)
        # A plain number is meant for the next roll, so it stays in line.
        answer = None if self.waiting and not self.waiting[-1].question else self._next(question)
        if answer is None and not self._app_rolls(question):
            raise UnansweredError(question)
        picked = tuple(each for each in options if each in (answer.picked if answer else default))
        facts = {"ask": ask, "chosen": " ".join(picked), "answer": len(self.answers)}
        if not options[1:]:
            facts |= {"target": options[0], "about": about}
        self.notes.append(Note("chosen", who, facts, ()))
        self.answers.append(Answer(question.id, picked=picked))
        return picked

    def tell(self, kind: EventKind, who: str, /, **facts: object) -> None:
        self.notes.append(Note(kind, who, facts, tuple(self._rolls)))
        self._rolls.clear()

    def aim(self, who: str, targets: tuple[str, ...]) -> None:
        self._aims = {who: targets}

    def firing(self, shot: DeclaredShot | None) -> None:
        self._shot = shot

    def _next(self, question: Question) -> Answer | None:
        if self.waiting and self.waiting[-1].question not in {"", question.id}:
            self.waiting.clear()  # They answered another run of questions, so ask again.
        return self.waiting.pop() if self.waiting else self._recall(question)

    def _roll(self, question: Question, pool: Pool) -> Answer:
        if pool.number > MOST_DICE:
            raise BadInputError(f"a roll has at most {MOST_DICE} dice, not {pool.number}")
        answer = self._next(question)
        if answer and answer.picked:
            if answer.picked[0] not in question.results:
                raise BadInputError(f"{question.ask} has no result {answer.picked[0]!r}")
            return answer
        if answer:
            try:
                return answer._replace(shown=pool.read(str(answer.shown)))
            except BadInputError as error:
                raise error.within("dice") from None
        question = question._replace(shot=self._shot)
        if not self._app_rolls(question):
            targets = self._aims.get(question.who, ()) if question.ask in _AIMED else ()
            raise UnansweredError(question._replace(targets=targets))
        faces = self._random.faces(pool)
        return Answer(shown=sum(faces), faces=tuple(faces))

    def _record(
        self, question: Question, pool: Pool, answer: Answer, result: str, *, printed: bool = False
    ) -> None:
        number, picked = len(self.answers), bool(answer.picked) and not printed
        self._rolls.append(
            Rolled(
                number, question.ask, question.who, pool, answer.shown, answer.faces, result, picked
            )
        )
        self.answers.append(answer._replace(question=question.id))
