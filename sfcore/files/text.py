"""Turning a user's file into text and TOML, within limits."""

import re
import tomllib
from typing import Any

from sfcore.errors import BadInputError

LARGEST_FILE = 2_000_000
DEEPEST = 20
# Strings and comments, whose brackets and dots are not structure.
_NOT_STRUCTURE = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|\'[^\'\n]*+\'?|#[^\n]*+')
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST}}}")


def decoded(data: bytes, largest: int = LARGEST_FILE) -> str:
    if len(data) > largest:
        raise BadInputError(f"the file is over the limit of {largest // 1_000_000} MB")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInputError("this is not UTF-8 text; save it as UTF-8", f"line {line}") from None


def parsed(text: str) -> dict[str, Any]:
    if len(text) > LARGEST_FILE:
        raise BadInputError(f"the file is over the limit of {LARGEST_FILE // 1_000_000} MB")
    too_deep = BadInputError(f"the file nests more than {DEEPEST} deep")
    # The parser's time grows with the square of a key's depth, so that is checked first.
    if _DEEP_KEY.search(_NOT_STRUCTURE.sub("", text)):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        raise BadInputError(f"not valid TOML: {cause}", place.removesuffix(")")) from None


def line_of(text: str, place: str) -> int | None:
    """The line of a place such as `characters.punk.dex` or `steps.2.weapon`, or the nearest found."""
    parts = _plain(place).split(".")
    found, table, steps = None, [""], 0
    for number, line in enumerate(text.split("\n"), 1):
        plain = _plain(line.strip())
        if plain.startswith("["):
            table = plain.lstrip("[").partition("]")[0].split(".")
            steps += plain.startswith("[[steps]")
            table = ["steps", str(steps), *table[1:]] if table[0] == "steps" else table
            if table == parts[: len(table)]:
                found = number
            continue
        path = [*filter(None, table), *plain.partition("=")[0].split(".")]
        if "=" in plain and path == parts[: len(path)]:
            return number
    return found


def _plain(text: str) -> str:
    return re.sub(r"""[\s"'_-]""", "", text.lower())
