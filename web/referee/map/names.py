"""Names where there is little room: on a token, and under it."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from markupsafe import Markup

# A name of no more letters than this is never cut.
_SHORT = 12


def _usual(name: str) -> tuple[str, str]:
    """The letters of its initials, and its number if it has one."""
    first, *rest = name.split() or ["?"]
    if number := re.search(r"\d{1,2}$", name[1:]):
        return first[0], number[0]
    return (first[0] + rest[-1][0].upper() if rest and first[-2:] != "'s" else first[:2]), ""


def _others(name: str, rival: str) -> Iterator[str]:
    """Its first letter with each later one, starting with those that tell it from the rival."""
    letters, number = _usual(name)
    later = [(n, each) for n, each in enumerate(name) if n and each.isalpha()]
    for _, each in sorted(later, key=lambda at: rival[at[0] :].lower().startswith(at[1].lower())):
        yield letters[0] + each + number


@lru_cache(maxsize=4)
def initials(names: tuple[str, ...]) -> Mapping[str, str]:
    """By name. Of those who would share them, the first keeps them and the rest get others."""
    usual = {name: "".join(_usual(name)) for name in names}
    owners = {mark.lower(): name for name, mark in reversed(usual.items())}
    marks = {}
    for name, mark in usual.items():
        rival = owners[mark.lower()]
        others = _others(name, rival) if rival != name else ()
        marks[name] = next((each for each in others if each.lower() not in owners), mark)
        owners.setdefault(marks[name].lower(), name)
    return marks


def keeping_number(name: str) -> Markup:
    """The styles cut a long name before its number, which is what tells it from its fellows."""
    words, _, number = name.rpartition(" ")
    if len(name) <= _SHORT or not (words and number.isdigit()):
        return Markup.escape(name)
    return Markup('<span class="numbered"><span>{}</span> {}</span>').format(words, number)
