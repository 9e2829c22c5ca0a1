"""What a screen reader is told after a tap: each result, undo and notice, whole and once."""

from referee.action.state import Desk
from referee.app import App, Notice
from sfcore.play.journal import Entry
from sfcore.wording import line_for
from sfcore.wording.questions import question_words


class Announcer:
    def __init__(self) -> None:
        self._desk: Desk | None = None
        self._notice: Notice | None = None

    def news(self, app: App) -> str:
        """What has happened since the last call."""
        desk, notice = app.desk, app.state.notice
        said = _played(self._desk, desk) if self._desk and self._desk.id == desk.id else []
        # A bad notice is an alert, which announces itself.
        if notice and notice is not self._notice and not notice.bad:
            said.append(notice.text)
        self._desk, self._notice = desk, notice
        return " ".join(said)


def _played(before: Desk, desk: Desk) -> list[str]:
    if roll := desk.roll:
        prompt = roll.prompt
        # The first roll is read out as its field takes the focus, which the next ones keep.
        if prompt is before.prompt or (prompt.question.pool and not before.prompt):
            return []
        pool = prompt.question.pool
        name = question_words(roll.fight, prompt.question)
        return [f"{name}, {pool.dice}." if pool else name]
    if desk.result is before.result:
        return []
    if desk.result_number < before.result_number:
        return ["Undone.", *_sentences(before.result)[:1]]
    return _sentences(desk.result)


def _sentences(entry: Entry | None) -> list[str]:
    return [text for event in (entry.events if entry else ()) if (text := line_for(event).text)]
