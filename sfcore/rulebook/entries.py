"""The rules in words. Play never needs them, so they are read only when first asked for."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from sfcore.rulebook.table import Tag

TAGS: dict[Tag, tuple[str, str]] = {
    "book": ("Book", "Seen in the rulebook, or in a faithful copy."),
    "second-hand": ("Second-hand", "Seen only in a fan's wiki, program or transcription."),
    "recalled": ("Recalled", "From memory, and not verified."),
    "ruling": ("Our ruling", "Our choice, where the book is silent, unclear or was not found."),
    "yours": ("Yours", "Entered or confirmed by you."),
}


class RuleEntry(NamedTuple):
    id: str
    topic: str
    tag: Tag
    title: str
    text: str


class Topic(NamedTuple):
    id: str
    title: str
    credit: str
    entries: tuple[RuleEntry, ...]


@cache
def topics() -> dict[str, Topic]:
    """One for each file of topics/, whose number gives its place."""
    found = {}
    for path in sorted((files(__package__) / "topics").iterdir(), key=lambda path: path.name):
        ident = path.name.removesuffix(".toml").partition("-")[2]
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        rules = tuple(RuleEntry(rule, ident, *said) for rule, said in data["rules"].items())
        found[ident] = Topic(ident, data["title"], data.get("credit", ""), rules)
    return found


@cache
def entries() -> dict[str, RuleEntry]:
    return {entry.id: entry for topic in topics().values() for entry in topic.entries}
