"""The referee's desk: a fight, its log, and the action being drafted or rolled.

A desk is a value. Each method gives the next desk, and leaves this one as it is.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple, Self

from referee.action.log import Log
from referee.ui.draft import Draft, Refusal
from sfcore.dice import Answer, Question, RandomDice
from sfcore.errors import BadInputError, RefereeError
from sfcore.files.saves import plain, typed
from sfcore.model.actions import Action, Attack, Edit
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.attempt import Attempt, Prompt, advance, rest_of, rolled_by_app
from sfcore.play.journal import Entry, entry_for, redone, undone
from sfcore.play.resolve import Outcome
from sfcore.wording.questions import question_words

# The app's dice. They are seeded at each tap, so that a fault report can roll the same again.
LUCK = Random(0)
_NO_EDIT = Edit()
# Whether the app answers a question itself.
Rolls = Callable[[Question], bool]


def new_id() -> str:
    return token_hex(6)


class RollWaitingError(BadInputError):
    """Something else was asked for in the middle of a roll."""


class Roll(NamedTuple):
    """An action that waits on its `prompt`. Nothing of it is in the fight or the log yet.

    It is played on `fight`. One that `corrects` the last result takes that result's place.
    `unprompted` is whether the roll before it was taken without Enter. `doubted` is a digit that
    came so soon that it was taken for a bounce.
    """

    attempt: Attempt
    prompt: Prompt
    fight: Fight
    corrects: bool = False
    digits: str = ""
    refusal: str = ""
    unprompted: bool = False
    doubted: str = ""


@dataclass(frozen=True)
class Desk:
    """With `by_hand`, every roll of the action is asked for, whatever the side's usual dice."""

    id: str
    fight: Fight
    log: Log = field(default_factory=Log)
    draft: Draft = field(default_factory=Draft)
    roll: Roll | None = None
    by_hand: bool = False
    result_shown: bool = False

    @property
    def prompt(self) -> Prompt | None:
        return self.roll.prompt if self.roll else None

    @property
    def result_number(self) -> int:
        """The place in the log of the result on show, or -1."""
        return self.log.cursor - 1

    @property
    def result(self) -> Entry | None:
        number = self.result_number
        return self.log[number] if number >= 0 else None

    @property
    def in_play(self) -> Fight:
        """The fight that the form shows."""
        return self.fight

    def ready_for(self, _action: Action) -> Fight:
        """The fight that the action would be played on."""
        return self.fight

    # Drafting.

    def check_no_roll(self) -> None:
        if self.roll:
            name = question_words(self.roll.fight, self.roll.prompt.question)
            raise RollWaitingError(f"“{name}” is waiting: finish it first, or cancel it")

    def drafting(self, draft: Draft) -> Self:
        """Turning to another action. Dice already given are never dropped by the way."""
        if self.roll and (self.roll.attempt.answers or self.roll.digits):
            self.check_no_roll()
        return replace(self, draft=draft, roll=None, result_shown=False)

    def put(self, key: str, value: object) -> Self:
        """Set a control. A key made by `sheet_key` edits its pieces at once."""
        if not key.startswith("sheet/"):
            return self.drafting(self.draft.refusing(key, None).setting({key: value}))
        _, name, *ids = key.split("/")
        desk = self.drafting(self.draft.refusing(key, None))
        try:
            return desk.start(desk.change_of(tuple(ids), name, value))
        except BadInputError as error:
            return desk.drafting(self.draft.refusing(key, Refusal(str(value), error.sentence())))

    def change_of(self, ids: tuple[str, ...], name: str, value: object) -> Action:
        """Where the pieces differ, a control sends what each is to have more or less of."""
        match value:
            case {"more": change}:
                return Edit(ids, more={name: change})
            case {"less": change}:
                return Edit(ids, less={name: change})
        return Edit(ids, {name: value})

    def aiming_like(self, attack: Attack) -> Self:
        """The draft set to this attack's weapon and settings."""
        settings: dict[str, object] = {
            "mode": attack.mode,
            "shots": str(attack.shots or 1),
            "aimed": attack.aimed,
        }
        given = {"seu": attack.seu, "range": attack.range, "load": attack.load}
        settings |= {key: value for key, value in given.items() if value not in {None, ""}}
        return self.drafting(self.draft.setting(settings))

    # Rolling.

    def start(self, action: Action, *, force: bool = False, by_hand: bool = False) -> Self:
        desk = replace(self.drafting(self.draft), by_hand=by_hand)
        return desk.run(Attempt(action, force=force))

    def run(self, attempt: Attempt, *, corrects: bool = False, also: Rolls | None = None) -> Self:
        """Carry it on until it needs an answer, or to its end. The app `also` makes these rolls."""
        before = self.taken_back() if corrects else self
        usual = rolled_by_app(before.fight)

        def rolls(asked: Question) -> bool:
            return (usual(asked) and not self.by_hand) or bool(also and also(asked))

        attempt, result = self.advanced(
            before.fight, attempt, rolls, self.result if corrects else None
        )
        if isinstance(result, Prompt):
            return replace(self, roll=Roll(attempt, result, before.fight, corrects))
        entry = entry_for(before.fight, attempt, result)
        if not entry.changes and not entry.events:
            return replace(before, roll=None)
        played = replace(before, fight=result.fight, log=before.log.adding(entry), roll=None)
        return played.finished(attempt.action)

    def advanced(
        self, fight: Fight, attempt: Attempt, rolls: Rolls, _corrected: Entry | None
    ) -> tuple[Attempt, Outcome | Prompt]:
        return advance(fight, attempt, rolls, LUCK.getrandbits(64))

    def finished(self, action: Action) -> Self:
        return replace(self, result_shown=not isinstance(action, Edit))

    def answer(self, answer: Answer) -> Self:
        if (roll := self.roll) is None:
            return self
        attempt = roll.attempt.answered(answer._replace(question=roll.prompt.question.id))
        return self.run(attempt, corrects=roll.corrects)

    def typing(self, digits: str) -> Self:
        return replace(self, roll=self.roll and self.roll._replace(digits=digits, refusal=""))

    def keying(self, digits: str) -> Self:
        """The digits so far. They are taken once they are complete, unless one is in doubt."""
        desk, pool = self.typing(digits), self.prompt and self.prompt.question.pool
        if not (pool and pool.is_complete(digits)) or (self.roll and self.roll.doubted):
            return desk
        desk = desk.enter()
        return replace(desk, roll=desk.roll and desk.roll._replace(unprompted=True))

    def doubting(self, digit: str) -> Self:
        return replace(self, roll=self.roll and self.roll._replace(doubted=digit))

    def enter(self) -> Self:
        """Take the typed digits as the roll."""
        if not self.roll or not (pool := self.roll.prompt.question.pool):
            return self
        if self.roll.unprompted and not self.roll.digits:
            return self  # It was meant for the roll before.
        try:
            return self.answer(Answer(shown=pool.read(self.roll.digits)))
        except BadInputError as error:
            return replace(self, roll=self.roll._replace(refusal=f"{error.cause}."))

    def roll_for_me(self) -> Self:
        if not self.prompt or not (pool := self.prompt.question.pool):
            return self
        faces = RandomDice(LUCK.getrandbits(64)).faces(pool)
        return self.answer(Answer(shown=sum(faces), faces=tuple(faces)))

    def roll_the_rest(self) -> Self:
        """The app rolls what is left of a volley whose target is down."""
        if not (roll := self.roll) or not (shot := roll.prompt.question.shot):
            return self
        attempt = roll.attempt._replace(hold=False)
        return self.run(attempt, corrects=roll.corrects, also=rest_of(shot))

    def ask_again(self, number: int) -> Self:
        """Go back to a roll of the action in hand, or else of the last result."""
        if self.roll:
            return self.run(self.roll.attempt.back_to(number), corrects=self.roll.corrects)
        return self.run(self.result.attempt.back_to(number), corrects=True) if self.result else self

    def cancel(self) -> Self:
        return replace(self, roll=None)

    # The log.

    def logging(self, fight: Fight, *events: Event, edit: Edit = _NO_EDIT) -> Self:
        """A change that is no action of the rules goes in the log all the same, to be undone."""
        entry = entry_for(self.fight, Attempt(edit, force=True), Outcome(fight, events))
        if not entry.changes and not events:
            return self
        return replace(self, fight=fight, log=self.log.adding(entry))

    def taken_back(self) -> Self:
        """The desk without its last result."""
        return self.wound_to(max(0, self.log.cursor - 1))

    def undo(self) -> Self:
        return self.cancel() if self.roll else self.taken_back()

    def redo(self) -> Self:
        return self if self.roll else self.wound_to(min(self.log.cursor + 1, len(self.log)))

    def wound_to(self, cursor: int) -> Self:
        """Undone or redone until so many entries are done."""
        fight, log = self.fight, self.log
        for number in reversed(range(cursor, log.cursor)):
            fight = undone(fight, log[number])
        for number in range(log.cursor, cursor):
            fight = redone(fight, log[number])
        return replace(self, fight=fight, log=log.at(cursor))

    # What is stored besides the fight and its log.

    def papers(self) -> dict[str, Any]:
        papers: dict[str, Any] = {"draft": self.draft.plain(), "by_hand": self.by_hand}
        if roll := self.roll:
            papers |= {"attempt": plain(roll.attempt), "corrects": roll.corrects}
            papers |= {"digits": roll.digits}
        return papers

    def with_papers(self, papers: Mapping[str, Any]) -> Self:
        draft = Draft().setting(papers.get("draft") or {})
        desk = replace(self, draft=draft, by_hand=bool(papers.get("by_hand")))
        if not papers.get("attempt"):
            return desk
        # A save that says `amending` has the corrected action undone.
        if papers.get("amending"):
            desk = desk.redo()
        corrects = bool(papers.get("corrects") or papers.get("amending"))
        try:
            attempt = typed(papers["attempt"], Attempt)._replace(hold=True)
            return desk.run(attempt, corrects=corrects).typing(str(papers.get("digits") or ""))
        except RefereeError:
            return desk  # The rules have changed under it, so the action is drafted again.
