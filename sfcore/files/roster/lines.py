"""Undoing what copying did to a page: markup, page numbers, columns, and one cell to a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

from sfcore.errors import BadInputError
from sfcore.files.roster.english import breaks_off
from sfcore.files.roster.labels import is_score, meaning, meanings
from sfcore.model.character import SKILLS

LONGEST_TEXT = 300_000
MOST_LINES = 30_000
LONGEST_LINE = 5000
FIGURE = re.compile(r"\+?\d++%?(?: ?/ ?\d++)*+|[-\u2013\u2014]++")
# Emphasis in Markdown, BBCode, HTML and wikis, and the marks that start a heading or a list.
_DRESSING = re.compile(
    r"\*\*|__|`|'{2,}|\[\[|\]\]|\[/?(?:b|i|u|code|quote)\]|</?(?:b|i|p|br|em|strong) ?/?>|==++"
    r"|^[ \t]*+[#>•·*-]++ |[\u00ad\u200b\ufeff]",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"^ *+\d{1,2}[.)] ++(?=[A-Z\d])")
_SPACES = re.compile(r"[^\S\t]")
_LETTERS = str.maketrans({"\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\u2019": "'"})
_PAGE_NUMBER = re.compile(r"[ \t-]*+(?:page |p\. ?)?\d{1,3}(?: of \d{1,3})?[ -]*+", re.IGNORECASE)
_GAP = re.compile(r"(?<=\S) {2,}(?=\S)")
_FEWEST_ROWS = 3
_MOST_ROWS = 60


class Line(NamedTuple):
    number: int
    text: str


def cleaned(text: str) -> list[Line]:
    """The lines in reading order. An empty one parts paragraphs."""
    if len(text) > LONGEST_TEXT:
        raise BadInputError(f"stat blocks are read up to {LONGEST_TEXT:,} characters at a time")
    printed = normalize("NFC", text).translate(_LETTERS).splitlines()
    if len(printed) > MOST_LINES:
        raise BadInputError(f"at most {MOST_LINES:,} lines can be read at once")
    lines: list[Line] = []
    for number, raw in enumerate(printed, 1):
        if len(raw) > LONGEST_LINE:
            raise BadInputError(f"it is over {LONGEST_LINE:,} characters long", f"line {number}")
        line = _DRESSING.sub("", _SPACES.sub(" ", raw)).rstrip()
        if (item := _NUMBERING.match(line)) and not (
            lines and _awaits(lines[-1].text, item[0].strip(" .)"))
        ):
            line = line[item.end() :]
        # A rule drawn across the page says nothing, but a dash or two is an empty cell.
        if len(line.strip()) < 3 or any(map(str.isalnum, line)):
            lines.append(Line(number, line))
    paragraphs = (list(run) for _, run in groupby(lines, lambda line: bool(line.text)))
    in_order = [line for each in paragraphs for line in _column_by_column(each)]
    return list(_without_page_numbers(_restacked(in_order)))


def leading_label(text: str) -> tuple[str, str]:
    """The label that a line starts with, if any, and the rest of the line."""
    text = text.strip(" ").removeprefix("|").lstrip(" ")
    for end in reversed([*re.finditer(r"(?<=[^\s:|])(?:[ :|\t]|$)", text[:32])][:3]):
        label = text[: end.start()]
        if meanings(label) and label[-1].isalpha() and not re.search(r"[|\t]|  ", label):
            return label, text[end.start() :].removeprefix(":")
    return "", text


def _column_by_column(lines: Sequence[Line]) -> Sequence[Line]:
    """Blocks printed side by side, each with its own labels, come one after the other."""
    if not _FEWEST_ROWS <= len(lines) <= _MOST_ROWS:
        return lines
    starts = {gap.end() for _, text in lines for gap in _GAP.finditer(text[:200])}
    for at in sorted(starts):
        if any(text[at - 2 : at].strip() for _, text in lines):
            continue
        left = [Line(n, text[:at].rstrip()) for n, text in lines if text[:at].strip()]
        right = [Line(n, text[at:]) for n, text in lines if text[at:]]
        shared = {leading_label(t)[0] for _, t in left} & {leading_label(t)[0] for _, t in right}
        if any(map(is_score, shared)):
            return [*left, Line(lines[-1].number, ""), *_column_by_column(right)]
    return lines


def _is_label(line: Line) -> bool:
    return bool(meanings(line.text)) and line.text.rstrip(": ")[-1].isalpha()


def _restacked(lines: Sequence[Line]) -> list[Line]:
    """A table that came one cell to a line is put back in rows, with tabs between its cells."""
    cells = [line for line in lines if line.text]
    rows: dict[int, list[Line]] = {}
    at = floor = 0
    while at < len(cells):
        found = _is_label(cells[at]) and (_headed(cells, at) or _sided(cells, at, floor))
        if not found:
            at += 1
            continue
        start, at, table = found
        rows |= {id(cell): [] for cell in cells[start:at]} | {id(cells[start]): table}
        floor = at
    return [row for line in lines for row in rows.get(id(line), [line])]


def _row(cells: Sequence[Line], lead: str = "") -> Line:
    return Line(cells[0].number, lead + "\t".join(cell.text.strip() for cell in cells))


def _headed(cells: Sequence[Line], at: int) -> tuple[int, int, list[Line]] | None:
    """All the labels, and then the values for each character in turn."""
    end = at
    while end < min(len(cells), at + _MOST_ROWS) and _is_label(cells[end]):
        end += 1
    labels = cells[at:end]
    scores = [label for label in labels if is_score(label.text)]
    if not scores or (len(labels) < _FEWEST_ROWS and len(scores) < 2):
        return None
    # Names may head the rows under no label of their own.
    for named in (0, 1):
        rows, start = [], end
        while found := _values(cells, start, [Line(0, "Name"), *labels] if named else labels):
            rows.append(found[0])
            start = found[1]
        if len(rows) == 1 and not named and meaning(labels[0].text) != "name":
            pairs = zip(labels, rows[0], strict=True)
            return at, start, [Line(b.number, f"{a.text.rstrip(':')}: {b.text}") for a, b in pairs]
        if rows:
            headings = [Line(n, text.rstrip(":")) for n, text in labels]
            return at, start, [_row(headings, "Name\t" if named else ""), *map(_row, rows)]
    return None


def _values(
    cells: Sequence[Line], at: int, labels: Sequence[Line]
) -> tuple[list[Line], int] | None:
    """A cell for each label, and where they end. One that is words may run over several lines."""
    row: list[Line] = []
    for label in labels:
        if at == len(cells) or (row and _is_label(cells[at])):
            return None
        (number, text), at = cells[at], at + 1
        if is_score(label.text) and not re.match(r"[\d+*\u2013\u2014-]", text.strip()):
            return None
        wordy = meaning(label.text) in {"damage", "special", "defense"}
        while wordy and at < len(cells) and (breaks_off(text) or cells[at].text[0].islower()):
            if len(text) > LONGEST_LINE or cells[at].text == "none":
                break
            text, at = f"{text} {cells[at].text}", at + 1
        row.append(Line(number, text))
    return row, at


def _sided(cells: Sequence[Line], at: int, floor: int) -> tuple[int, int, list[Line]] | None:
    """Each label, and then its value for every character. Their names come first."""
    ahead = range(at + 1, min(len(cells), at + 12))
    size = next((n - at for n in ahead if _is_label(cells[n])), 0)
    rows, end = [], at
    while size > 2 and len(row := cells[end : end + size]) == size and _is_label(row[0]):
        figures = all(FIGURE.fullmatch(cell.text.strip()) for cell in row[1:])
        if any(map(_is_label, row[1:])) or (is_score(row[0].text) and not figures):
            break
        rows.append(row)
        end += size
    if sum(is_score(row[0].text) for row in rows) < 2:
        return None
    start = at - size + 1
    if meaning(cells[at].text) == "name" or start < floor:
        return at, end, [*map(_row, rows)]
    return start, end, [_row(cells[start:at], "\t"), *map(_row, rows)]


def _without_page_numbers(lines: Sequence[Line]) -> Iterator[Line]:
    """A number alone on its line is a page's, unless the line above it is waiting for one."""
    above = ""
    for before, line in pairwise([Line(0, ""), *lines]):
        if _PAGE_NUMBER.fullmatch(line.text) and not _awaits(above, line.text.strip()):
            continue
        if line.text or before.text:
            yield line
        above = line.text or above


def _awaits(text: str, number: str) -> bool:
    """Whether a line ends with a label that this number could be for."""
    last = re.split(r"[ \t,;(]+", text[-40:])
    label = meaning(" ".join(last[-2:])) or meaning(last[-1])
    if label in SKILLS or (label and last[-1].islower() and len(last) > 1):
        return len(number) == 1 or (label == "melee" and not last[-1].islower())
    return text.endswith((":", "/")) or (bool(label) and text[-1].isalpha())
