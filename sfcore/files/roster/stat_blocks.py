"""Stat blocks as books, modules and forums print them: in running text, or as tables."""

import re
from collections.abc import Iterator, Sequence
from string import capwords

from sfcore.errors import BadInputError
from sfcore.files.roster.blocks import blocks
from sfcore.files.roster.english import one_line
from sfcore.files.roster.lines import MOST_LINES, Line, cleaned
from sfcore.files.roster.record import Doubt, Entry, Miss, Opening, Record
from sfcore.files.roster.text_tables import table_at
from sfcore.files.roster.tokens import tokens
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.sheet_fields import LONGEST_NOTES

_LONGEST_TITLE = 60
_PLACE_IN_THE_BOOK = re.compile(
    r"^(?:planned |random )?(?:encounter|area|room|scene) \w{1,4} ?[.:-] (?=\w)", re.IGNORECASE
)


def stat_blocks(words: Vocabulary, text: str) -> Iterator[Record | Miss]:
    lines, floor, at = cleaned(text), 0, 0
    above: Sequence[Record] = ()
    while at < len(lines):
        if table := table_at(lines, floor, at):
            yield from _running_text(words, lines[floor : table.top], above)
            yield from table.misses
            above, floor, at = table.records, table.end, table.end
        else:
            at += 1
    yield from _running_text(words, lines[floor:], above)


def _running_text(
    words: Vocabulary, lines: Sequence[Line], table: Sequence[Record]
) -> Iterator[Record | Miss]:
    """The table above these lines, whose characters share what follows it, and then the blocks."""
    before, records = blocks(words, tokens(lines))
    if sum(len(each.text) for each in before) * len(table) > 20 * MOST_LINES:
        raise BadInputError("too much text follows this table", f"line {before[0].line}")
    doubts = []
    if before and len(table) > 1:
        said = f"What follows the table, from line {before[0].line}, is shared by all in it."
        doubts.append(Doubt("note", said, grave=False))
    for each in table:
        yield each._replace(entries=[*each.entries, *before], doubts=[*each.doubts, *doubts])
    if before and not table:
        said = one_line(f"{before[0].label} {before[0].text[:100]}")
        yield Miss(before[0].line, said, "the text from here is in no stat block", _opening(before))
    yield from records


def _opening(entries: Sequence[Entry]) -> Opening:
    text = "\n\n".join(f"{label}: {said}" if label else said for _, label, said in entries)
    title, _, rest = text.partition("\n")
    if len(title) > _LONGEST_TITLE or title.endswith((".", "!", "?", ",")) or rest[:1].islower():
        title, rest = "", text
    title = _PLACE_IN_THE_BOOK.sub("", one_line(title))
    paragraphs = filter(None, map(one_line, rest.split("\n\n")))
    return Opening(
        capwords(title) if title.isupper() else title, "\n\n".join(paragraphs)[:LONGEST_NOTES]
    )
