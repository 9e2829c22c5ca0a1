"""Characters from stat blocks and spreadsheets, and back to CSV. See docs/importing.md."""

from sfcore.errors import BadInputError
from sfcore.files.roster.reading import Reader, Reading
from sfcore.files.roster.spreadsheet import read_spreadsheet
from sfcore.files.roster.stat_blocks import read_stat_blocks
from sfcore.files.text import check_size
from sfcore.rulebook import Rulebook


def read_roster(text: str, book: Rulebook) -> Reading:
    """What a CSV or a text of stat blocks is read as. Raises BadInputError if it holds nobody."""
    check_size(len(text))
    if "\0" in text:
        raise BadInputError("this is not plain text; save it as CSV UTF-8, or paste its text")
    reader, text = Reader(book), text.removeprefix("\ufeff")
    if not read_spreadsheet(reader, text):
        read_stat_blocks(reader, text)
    return reader.finish()
