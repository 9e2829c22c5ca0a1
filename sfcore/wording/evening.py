"""An encounter in a few words."""

import re
from collections import Counter

from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight

_MOST_KINDS = 4
_NUMBER = re.compile(r" \d+$")


def line_up(encounter: Fight) -> str:
    """Who is in it, with those of one name counted: `Pirate ×4, Hover cycle ×2`."""
    names = (each.name for each in encounter.with_waiting().pieces() if each.id != ENTRANCE)
    kinds = Counter(_NUMBER.sub("", name) for name in names)
    counted = [f"{name} ×{number}" if number > 1 else name for name, number in kinds.items()]
    if len(counted) > _MOST_KINDS:
        counted[_MOST_KINDS - 1 :] = [f"and {sum([*kinds.values()][_MOST_KINDS - 1 :])} more"]
    return ", ".join(counted) or "Nobody yet"
