"""A desk as stored items, and back again. docs/file-formats.md lists the keys."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeVar

from referee.action.log import Log
from referee.action.state import Desk, new_id
from referee.browser.host import Host, Items
from referee.fight.state import FightDesk
from referee.map.picture import dump_pictures, load_pictures
from referee.ui.draft import Draft
from sfcore.errors import BadInputError
from sfcore.files import saves
from sfcore.files.saves import from_json, plain, to_json, typed
from sfcore.files.validation import check_log
from sfcore.model.evening import Role
from sfcore.play.limits import check_fight, check_values

D = TypeVar("D", bound=Desk)
HEAD = "fight/"
_PARTS = ("fight", "state", "desk", "picture", "entry")
_ROLL_IN_HAND = ("attempt", "by_hand", "amending", "corrects", "digits")


class Header(NamedTuple):
    """What the Library lists of a desk. `stamp` is new whenever its play changes."""

    title: str
    turn: int = 1
    pieces: int = 0
    ended: bool = False
    updated: float = 0
    cursor: int = 0
    stamp: str = ""
    deleted: bool = False
    role: Role = "fight"
    party: str = ""

    @property
    def text(self) -> str:
        return to_json(plain(self))


def new_header(desk: Desk, now: float) -> Header:
    fight = desk.fight
    pieces = sum(1 for _ in fight.pieces())
    header = Header(fight.title, fight.turn, pieces, fight.ended, now, desk.log.cursor, new_id())
    return header._replace(role=fight.evening.role, party=fight.evening.party)


def _checked_header(text: str) -> Header:
    header = typed(from_json(text), Header)
    check_values(header)
    return header


@lru_cache(maxsize=1024)
def header_in(text: str) -> Header:
    try:
        return _checked_header(text)
    except BadInputError:
        return Header("Damaged fight")


def _entry_key(ident: str, number: int) -> str:
    return f"entry/{ident}/{number:08}"


def _entries_in(items: Items) -> dict[int, str | None]:
    return {int(key[-8:]): items[key] for key in sorted(items) if key.startswith("entry/")}


def _picture(desk: Desk | None) -> tuple[str, Mapping[str, str]]:
    return (desk.picture, desk.set_aside) if isinstance(desk, FightDesk) else ("", {})


def same_play(desk: Desk, other: Desk) -> bool:
    """Whether they differ at most in their papers: the draft, and the roll in hand."""
    return desk.fight is other.fight and desk.log is other.log and _picture(desk) == _picture(other)


def play_items(desk: Desk, header: str, since: Desk | None = None) -> dict[str, str | None]:
    """The items that hold its play, or those that differ from an earlier desk's."""
    ident, log, old = desk.id, desk.log, since.log if since else Log()
    items: dict[str, str | None] = {HEAD + ident: header}
    items[f"state/{ident}"] = saves.dump_fight(desk.fight)
    for number in range(log.shared_with(old), max(len(log), len(old))):
        items[_entry_key(ident, number)] = log.text(number) if number < len(log) else None
    if _picture(desk) != _picture(since):
        items[f"picture/{ident}"] = dump_pictures(*_picture(desk)) or None
    return items


def papers_item(desk: Desk, header: str) -> dict[str, str]:
    """They name the stamp, so that they are never taken up with other play than their own."""
    return {f"desk/{desk.id}": to_json(desk.papers() | {"stamp": header_in(header).stamp})}


def all_items(desk: Desk, header: str) -> Items:
    return play_items(desk, header) | papers_item(desk, header)


def holds_play(ident: str, items: Items) -> bool:
    """Whether dropping this change to a desk would lose more than a draft."""
    if not items.get(f"state/{ident}"):
        return False
    return bool(header_in(items[HEAD + ident] or "").pieces or any(_entries_in(items).values()))


def moved(items: Items, ident: str, title: str) -> Items:
    """One desk's items under another id and title. Its log may be only the end of one."""
    parts = {key.partition("/")[0]: text for key, text in items.items() if text}
    entries = {number: text for number, text in _entries_in(items).items() if text}
    header = header_in(parts.get("fight", ""))
    cursor = header.cursor - min(entries, default=header.cursor)
    if cursor < 0:  # What would have to be redone before them is not here.
        cursor, entries = 0, {}
    parts["fight"] = header._replace(title=title, cursor=cursor, deleted=False).text
    with suppress(BadInputError), saves.readable():
        parts["state"] = to_json(from_json(parts["state"]) | {"title": title})
    log = {_entry_key(ident, number): text for number, text in enumerate(entries.values())}
    return {f"{kind}/{ident}": text for kind, text in parts.items() if kind != "entry"} | log


class Texts(NamedTuple):
    """One desk as it is stored, unread. A part that is not there is empty."""

    header: str
    state: str
    papers: str
    picture: str
    entries: Sequence[str]

    def items(self, ident: str) -> dict[str, str]:
        parts = zip(_PARTS, (self.header, self.state, self.papers, self.picture), strict=False)
        log = {_entry_key(ident, number): text for number, text in enumerate(self.entries)}
        return {f"{kind}/{ident}": text for kind, text in parts if text} | log

    def changed(self, ident: str, items: Items) -> "Texts":
        if not items:
            return self
        now = {**self.items(ident), **items}
        header, state, papers, picture, _ = (now.get(f"{kind}/{ident}") or "" for kind in _PARTS)
        return Texts(header, state, papers, picture, [*filter(None, _entries_in(now).values())])


def prefixes(ident: str) -> list[str]:
    return [f"{kind}/{ident}" for kind in _PARTS]


async def read_texts(host: Host, ident: str) -> Texts:
    *parts, entries = await host.read_together(*prefixes(ident))
    header, state, papers, picture = (each[0] if each else "" for each in parts)
    return Texts(header, state, papers, picture, entries)


def with_play(like: D, texts: Texts, books: saves.Books, *, foreign: bool) -> D:
    """A desk of this one's kind, with no papers yet. All the log of a `foreign` one is checked."""
    with saves.readable():
        header = _checked_header(texts.header)
        if not 0 <= header.cursor <= len(texts.entries):
            raise BadInputError("part of its log is missing")
        fight = saves.load_fight(texts.state, books)
        log = Log.stored(texts.entries, header.cursor, books)
        check_fight(fight)
        if foreign:
            done, to_redo = reversed(range(log.cursor)), range(log.cursor, len(log))
            check_log(fight, (log[n] for n in done), (log[n] for n in to_redo))
    desk = replace(like, fight=fight, log=log, draft=Draft(), roll=None, result_shown=False)
    if isinstance(desk, FightDesk):
        picture, set_aside = load_pictures(texts.picture)
        return replace(desk, picture=picture, set_aside=set_aside)
    return desk


def with_papers(desk: D, texts: Texts, *, foreign: bool) -> D:
    """A damaged draft never keeps a desk shut. Of a `foreign` one, only the roll is taken up."""
    with suppress(BadInputError), saves.readable():
        papers: Mapping[str, object] = from_json(texts.papers)
        if papers["stamp"] == header_in(texts.header).stamp:
            return desk.with_papers(
                {k: papers.get(k) for k in _ROLL_IN_HAND} if foreign else papers
            )
    return desk.with_papers({})
