"""Naming a fight, a party or an encounter."""

import re
from collections.abc import Container
from itertools import count


def free_title(title: str, taken: Container[str]) -> str:
    """Numbered if need be, so that no two can be mistaken for each other."""
    stem = re.sub(r" \(\d{1,2}\)$", "", title)[:110]
    numbered = (f"{stem} ({n})" for n in count(2))
    return title if title not in taken else next(each for each in numbered if each not in taken)
