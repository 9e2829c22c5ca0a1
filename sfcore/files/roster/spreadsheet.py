"""A roster as CSV: one character a row, under headings."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from io import StringIO
from itertools import islice, zip_longest

from sfcore.errors import BadInputError
from sfcore.files.roster.conditions import condition_text
from sfcore.files.roster.kit import weapon_text
from sfcore.files.roster.labels import FIELDS, LABELS, meanings, squashed
from sfcore.files.roster.reading import Reader
from sfcore.model.character import ABILITIES, SKILLS, Character
from sfcore.model.sheets import read
from sfcore.rulebook import Rulebook

Row = tuple[int, Sequence[str]]
MOST_COLUMNS = 200
_MOST_TITLE_ROWS = 20
# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*+[=+\-@\t\r\uff1d\uff0b\uff0d\uff20]")
_SUMS = frozenset({"total", "totals", "sum", "average"})
_FIRST = ("name", "side", "group", "kind", "race", *ABILITIES, "stamina", *SKILLS, "weapons")
_COLUMNS = list(dict.fromkeys((*_FIRST, "suit", "screen", "power", "gear", "conditions", *FIELDS)))
_HEADINGS = {name: field.label for name, field in FIELDS.items()}
_HEADINGS |= {"weapons": "Weapons", "conditions": "Conditions"}


def _cell(book: Rulebook, who: Character, name: str) -> str | int:
    if name == "weapons":
        return "; ".join(weapon_text(book, each) for each in who.weapons)
    if name == "conditions":
        return "; ".join(map(condition_text, who.body.conditions))
    value = read(who, name)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return value
    return "; ".join(value) if FIELDS[name].kind == "choices" else str(value)


def roster_as_csv(book: Rulebook, characters: Iterable[Character]) -> str:
    """Their countdowns must be as of turn 1. The mark at the start tells Excel that it is UTF-8."""
    out = StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADINGS[name] for name in _COLUMNS)
    for who in characters:
        cells = (_cell(book, who, name) for name in _COLUMNS)
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in cells)
    return f"\ufeff{out.getvalue()}"


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    lines = StringIO(text, newline="")
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in rows:
            if any(map(str.strip, cells)):
                yield line, [_unguarded(each.strip()) for each in cells]
            line = rows.line_num + 1
    except csv.Error:
        cause = 'a quote is not closed at the end of its cell; write one within a cell as ""'
        raise BadInputError(cause, f"line {line}") from None


def _unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def are_headings(cells: Sequence[str]) -> bool:
    """A row of a stat block, such as `STR | 55 | STA | 45`, has figures among its labels."""
    filled = [each for each in cells[:MOST_COLUMNS] if each]
    known = sum(bool(meanings(each)) for each in filled)
    figures = any(each[0].isdigit() for each in filled)
    return known >= max(2, len(filled) / 4) and not figures and ":" not in "".join(filled)[:-1]


def read_spreadsheet(reader: Reader, text: str) -> bool:
    """False if no row near the top is headings, with a name among them."""
    for delimiter in ",;\t":
        top = list(islice(_rows(text[:100_000], delimiter, strict=False), _MOST_TITLE_ROWS))
        for at, (_, cells) in enumerate(top):
            if are_headings(cells) and (at == 0 or ("name",) in map(meanings, cells)):
                for line, title in top[:at]:
                    if not title[0].startswith("sep="):
                        reader.miss(line, " ".join(title), "it is above the headings")
                read_table(reader, islice(_rows(text, delimiter), at, None))
                return True
        down = [cells[0] for _, cells in top]
        wide = delimiter != "\t" and all(len(cells) > 1 for _, cells in top)
        if wide and are_headings(down) and meanings(down[0]) == ("name",):
            rows = list(islice(_rows(text, delimiter), MOST_COLUMNS + 1))
            read_table(reader, ((1, c) for c in zip_longest(*(r for _, r in rows), fillvalue="")))
            return True
    return False


def _is_aside(headings: Sequence[str], cells: Sequence[str]) -> bool:
    """A footnote, a row of totals, or a row of units."""
    first, *rest = filter(None, cells)
    if not rest or (squashed(first) in _SUMS and not any(map(str.isalpha, "".join(rest)))):
        return True
    named = any(c and meanings(h) == ("name",) for h, c in zip(headings, cells, strict=False))
    return not named and not any(map(str.isdigit, "".join(cells)))


def read_table(reader: Reader, table: Iterable[Row]) -> None:
    """The first row is the headings. With no column of names, an unknown first one is taken."""
    rows = iter(table)
    first, printed = next(rows)
    if any(printed[MOST_COLUMNS:]):
        raise BadInputError(f"a table has at most {MOST_COLUMNS} columns", f"line {first}")
    headings = list(printed[:MOST_COLUMNS])
    if ("name",) not in map(meanings, headings) and not meanings(headings[0]):
        headings[0] = "Name"
    for heading in headings:
        if heading and not meanings(heading):
            close = get_close_matches(squashed(heading[:60]), LABELS, n=1, cutoff=0.7)
            advice = f"; did you mean {close[0]!r}?" if close else ""
            reader.miss(first, heading, f"this column is not read{advice}")
    for line, cells in rows:
        filled = [each for each in cells if each]
        if not filled or cells == printed:
            continue
        if _is_aside(headings, cells):
            reader.miss(line, " ".join(filled), "this row is not a character")
            continue
        jot = reader.begin(line)
        for heading, cell in zip(headings, cells, strict=False):
            if meanings(heading):
                jot.labelled(line, heading, cell)
        unheaded = (c for h, c in zip_longest(headings, cells) if c and not h)
        if stray := " ".join(unheaded):
            reader.miss(line, stray, "it is under no heading")
