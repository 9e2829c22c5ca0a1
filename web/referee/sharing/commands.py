"""Sending, opening what was sent, and copying a result."""

from collections.abc import Awaitable

from referee.app import App, Command, Notice, Task
from referee.fight.commands import file_name
from referee.sharing import accepting, reading
from referee.sharing.matching import matched, spare_ids
from referee.sharing.sending import to_send
from referee.sharing.state import OPEN, SEND, Arrival, Copy
from referee.storage import saving
from sfcore.errors import BadInputError
from sfcore.model.fields import listed
from sfcore.wording.chat import chat_text

_LONGEST_TITLE = 60


def send_file(app: App, how: str, what: str) -> None:
    if copies := to_send(app, what):
        name = file_name(copies[0].desk.fight.title, ".json")
        text = app.store.as_file(*(each.desk for each in copies), updated=copies[0].updated)
        (app.host.share if how == "share" else app.host.download)(name, text)


def _copy(app: App, text: str, said: Notice) -> Task:
    """It is begun here and now, since a browser allows it only during a tap."""
    return _copied(app, app.host.copy(text), text, said)


async def _copied(app: App, copying: Awaitable[bool], text: str, said: Notice) -> None:
    if await copying:
        app.state.notice = said._replace(text=f"Copied. {said.text}".strip())
    else:
        by_hand = f"This browser will not copy, so select the text and copy it. {said.text}"
        app.state.notice = said._replace(text=by_hand.strip(), to_copy=text)


def copy_result(app: App, _key: str, number: str) -> Task:
    """With no number it is the latest."""
    desk = app.desk
    entry = desk.log[int(number)] if number else desk.result
    if entry is None:
        return None
    chat, said = chat_text(desk.fight, entry), []

    def copy_all() -> None:
        if task := _copy(app, chat.whole, Notice(f"It includes {listed(chat.left_out)}.")):
            app.host.spawn(task)

    if chat.left_out:
        said.append(f"Left out as secret: {listed(chat.left_out)}.")
    if chat.of_opponents:
        said.append("It may give figures of the opposition that the players' view does not.")
    notice = Notice(
        " ".join(said), undo=copy_all if chat.left_out else None, undo_label="Copy it all"
    )
    if not chat.text:
        app.state.notice = notice._replace(text=f"Nothing was copied. {notice.text}")
        return None
    return _copy(app, chat.text, notice)


async def _compare(app: App, copies: tuple[Copy, ...]) -> Arrival:
    """Call with the store's turn held."""
    kept = app.store.headers.get(spare_ids(copies)[copies[0].desk.id])
    kept_as = kept.title if kept and not kept.deleted else ""
    return Arrival(copies, await matched(app, copies), kept_as=kept_as)


async def _preview(app: App, copies: tuple[Copy, ...]) -> None:
    await saving.save(app, look=True)
    async with app.store.turn:
        app.state.arrival = await _compare(app, copies)


async def follow_link(app: App, letters: str) -> None:
    """The page has come to a link's address."""
    try:
        await _preview(app, reading.from_link(letters))
    except BadInputError as error:
        app.state.arrival = Arrival(refusal=str(error))


async def open_sent(app: App, copies: tuple[Copy, ...]) -> None:
    await _preview(app, copies)
    app.show(OPEN)


async def open_pasted(app: App, _key: str, text: str) -> None:
    if not text.strip():
        return
    letters = reading.letters_in(text)
    try:
        if "card.html#" in text:
            raise BadInputError("it is a player's card, which opens in a browser")
        if letters is None:
            raise BadInputError(f"a link from this app has #{OPEN}/ in it, and that has not")
        await open_sent(app, reading.from_link(letters))
    except BadInputError as error:
        app.notify(f"The link was not opened: {error}.", bad=True)


def _shown(arrival: Arrival) -> list[object]:
    return [(each.standing, each.differences) for each in arrival.matches]


async def accept(app: App, _key: str, how: str) -> None:
    await saving.save(app, look=True)
    async with app.store.turn:
        if not (seen := app.state.arrival) or not seen.copies:
            return
        arrival = app.state.arrival = await _compare(app, seen.copies)
        if _shown(arrival) != _shown(seen):
            raise BadInputError("what is here has changed meanwhile, so look again")
        both, mine = how == "both", app.default_rules
        brought = None if accepting.has_chosen_rules(app) else accepting.other_rules(app, arrival)
        if brought:
            app.put(app.state.rules.switched_like(brought))
        steps = (
            accepting.keeping_both(app, arrival)
            if both
            else accepting.replacing(app, arrival.matches)
        )
        state = app.state
        was_open = state.party_id, state.open_fight.id if state.open_fight else ""
        taken = accepting.take(app, steps)
        state.arrival = None
    role = arrival.copies[0].desk.fight.evening.role
    stored = (step.after.desk for step in steps if step.after.desk.fight.evening.role == role)
    first = next(stored, arrival.matches[0].theirs.desk)
    if role == "fight":
        await saving.open_fight(app, first.id)
        app.show("fight")
    else:
        app.choose_party(first.fight.evening.party or first.id)
        await saving.save(app)
        app.show("party")

    def undo() -> None:
        if brought:
            app.put(app.state.rules.switched_like(mine))
        app.host.spawn(accepting.take_back(app, taken, *was_open))

    if taken:
        verb = "replaced" if arrival.matches[0].mine and not both else "added"
        app.notify(f"“{first.fight.title[:_LONGEST_TITLE]}” is {verb}.", undo=undo)


def decline(app: App, _key: str, _value: str) -> None:
    app.state.arrival = None
    app.show(app.state.home or "library")


COMMANDS: dict[str, Command] = {
    "send": lambda app, _key, what: app.show(SEND, what),
    "send-file": send_file,
    "copy-link": lambda app, _key, link: _copy(app, link, Notice("")),
    "copy-result": copy_result,
    "open-link": open_pasted,
    "accept": accept,
    "decline": decline,
}
