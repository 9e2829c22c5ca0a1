"""What is stored on the device: fights, kept pieces and settings. See docs/file-formats.md."""

from collections.abc import Mapping
from secrets import token_hex
from typing import NamedTuple

from referee.fight_desk import FightDesk
from referee.host import Host, Write
from referee.log import Log
from sfcore.errors import BadInputError
from sfcore.files import saves
from sfcore.files.library import Kept, load_kept
from sfcore.files.saves import from_json, plain, to_json, typed
from sfcore.rulebook import Rulebook, standard_rulebook


class Header(NamedTuple):
    """What the Library lists of a fight. `stamp` is new at every write."""

    title: str
    turn: int = 1
    pieces: int = 0
    ended: bool = False
    updated: float = 0
    cursor: int = 0
    stamp: str = ""
    deleted: bool = False


def new_id() -> str:
    return token_hex(6)


def entry_key(fight: str, number: int) -> str:
    return f"entry/{fight}/{number:08}"


class Shelf:
    def __init__(self, host: Host) -> None:
        self._host = host
        self.headers: dict[str, Header] = {}
        self.kept: dict[str, str] = {}
        self.settings: dict[str, str] = {}
        self._books: dict[str, Rulebook] = {}
        self._stored_books: dict[str, str] = {}
        self._read: dict[str, tuple[str, Kept | None]] = {}

    async def load(self) -> None:
        self.settings = await self._under("setting/")
        self.kept = await self._under("kept/")
        self.headers = {key: _header(text) for key, text in (await self._under("fight/")).items()}

    async def _under(self, prefix: str) -> dict[str, str]:
        return {k.removeprefix(prefix): v for k, v in (await self._host.read(prefix)).items()}

    def kept_entries(self) -> dict[str, Kept | None]:
        """By key and in order of name. A damaged entry is None."""
        for key, text in self.kept.items():
            if self._read.get(key, ("",))[0] != text:
                try:
                    self._read[key] = text, load_kept(text)
                except BadInputError:
                    self._read[key] = text, None
        entries = ((key, self._read[key][1]) for key in self.kept)
        return dict(sorted(entries, key=lambda pair: pair[1].name.lower() if pair[1] else ""))

    async def set(self, kind: str, texts: Mapping[str, str | None]) -> None:
        """Store `setting`s or `kept` entries. A None removes one."""
        await self._host.write(Write({f"{kind}/{key}": text for key, text in texts.items()}))
        held = self.settings if kind == "setting" else self.kept
        for key, text in texts.items():
            if text is None:
                held.pop(key, None)
            else:
                held[key] = text

    async def swap(self, setting: str, old: str, new: str) -> bool:
        """Store a setting unless another tab has changed it from `old`. Empty is no setting."""
        key = f"setting/{setting}"
        written = await self._host.write(Write({key: new or None}, guard=(key, old)))
        self.settings = await self._under("setting/")
        return written

    def _book(self, digest: str) -> Rulebook:
        if digest == standard_rulebook().digest:
            return standard_rulebook()
        if digest not in self._books:
            if digest not in self._stored_books:
                raise BadInputError("the rulebook that it was played with is missing")
            book = self._books[digest] = saves.load_rulebook(self._stored_books[digest])
            # With tables that came later it has another digest, by which an undo may name it.
            self._books[book.digest] = book
        return self._books[digest]

    async def open(self, ident: str) -> FightDesk:
        self._stored_books = await self._under("rulebook/")
        parts = (f"fight/{ident}", f"state/{ident}", f"desk/{ident}", f"entry/{ident}/")
        headers, states, desks, entries = await self._host.read_together(*parts)
        with saves.readable():
            header = self.headers[ident] = typed(from_json(headers[0]), Header)
            if not 0 <= header.cursor <= len(entries):
                raise BadInputError("part of its log is missing")
            fight = saves.load_fight(states[0], self._book)
            desk = FightDesk(ident, fight, Log(entries, header.cursor, self._book))
            desk.header, desk.saved = headers[0], (fight, header.cursor)
            papers = from_json(desks[0]) if desks else {}
            if papers.get("stamp") == header.stamp:
                desk.take_up(papers)
        return desk

    async def is_stale(self, desk: FightDesk) -> bool:
        (headers,) = await self._host.read_together(f"fight/{desk.id}")
        return bool(desk.header and headers) and headers[0] != desk.header

    def _items(self, desk: FightDesk, first_entry: int) -> dict[str, str]:
        fight, log = desk.fight, desk.log
        pieces = sum(1 for _ in fight.pieces())
        header = Header(
            fight.title, fight.turn, pieces, fight.ended, self._host.now(), log.cursor, new_id()
        )
        items = {
            f"fight/{desk.id}": to_json(plain(header)),
            f"state/{desk.id}": saves.dump_fight(fight),
            f"desk/{desk.id}": to_json(desk.papers() | {"stamp": header.stamp}),
        }
        self._books[fight.rulebook.digest] = fight.rulebook
        return items | {entry_key(desk.id, n): log.text(n) for n in range(first_entry, len(log))}

    async def save(self, desk: FightDesk) -> bool:
        """Write what has changed, in one transaction. False if another tab wrote first."""
        log, guard = desk.log, (f"fight/{desk.id}", desk.header)
        now = desk.fight, log.cursor
        if desk.saved[0] is now[0] and desk.saved[1] == now[1] and log.unsaved == len(log):
            papers = to_json(desk.papers() | {"stamp": _header(desk.header).stamp})
            return await self._host.write(Write({f"desk/{desk.id}": papers}, guard=guard))
        first, items = log.unsaved, self._items(desk, log.unsaved)
        books = {
            d: saves.dump_rulebook(b) for d, b in self._books.items() if d not in self._stored_books
        }
        undone = (entry_key(desk.id, len(log)), f"entry/{desk.id}/")
        # Marked before the wait, so that an action made during it counts as unsaved.
        log.unsaved = len(log)
        written = False
        try:
            put = items | {f"rulebook/{digest}": text for digest, text in books.items()}
            written = await self._host.write(Write(dict(put), (undone,), guard))
        finally:
            if not written:
                log.unsaved = min(log.unsaved, first)
        if written:
            self._stored_books |= books
            desk.header, desk.saved = items[guard[0]], now
            self.headers[desk.id] = _header(desk.header)
        return written

    def as_file(self, desk: FightDesk) -> str:
        """The fight as a backup of its own, made from memory so that it needs no storage."""
        items = self._items(desk, 0)
        named = "".join(items.values())
        books: Mapping[str, Rulebook | str] = {**self._stored_books, **self._books}
        for digest, book in books.items():
            if digest in named:
                stored = self._stored_books.get(digest)
                text = stored or (book if isinstance(book, str) else saves.dump_rulebook(book))
                items[f"rulebook/{digest}"] = text
        return to_json({"app": "frontier-referee", "format": saves.FORMAT, "items": items})

    async def mark_deleted(self, ident: str, *, deleted: bool) -> None:
        """A deleted fight stays stored until it is erased."""
        stored = await self._host.read(f"fight/{ident}")
        header = _header(stored.get(f"fight/{ident}", ""))._replace(deleted=deleted)
        await self._host.write(Write({f"fight/{ident}": to_json(plain(header))}))
        self.headers[ident] = header

    async def erase(self, ident: str) -> None:
        parts = [f"{kind}/{ident}" for kind in ("fight", "state", "desk", "entry", "picture")]
        await self._host.write(Write({}, tuple((each, each) for each in parts)))
        del self.headers[ident]


def _header(text: str) -> Header:
    try:
        return typed(from_json(text), Header)
    except BadInputError:
        return Header("Damaged fight")
