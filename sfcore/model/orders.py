"""What a combatant has been told to do, and what they last did. The tactics go by both."""

from collections.abc import Mapping
from typing import NamedTuple

# With none, they attack, or flee if they are being chased.
STANCES = {
    "": "Usual",
    "attack": "Attack",
    "hold": "Hold",
    "take-cover": "Take cover",
    "charge": "Charge",
    "capture": "Capture alive",
    "guard": "Guard",
    "flee": "Flee",
}
# The fields of a combatant that name another: whom to attack first, and whom to guard.
NAMING = ("target", "ward")


class Setting(NamedTuple):
    """The fields of an `Attack` that say how a weapon is used, whatever it is aimed at."""

    weapon: str
    mode: str = ""
    shots: int | None = None
    seu: int | None = None
    aimed: bool = False
    scope: bool = False
    wrong_hand: bool = False
    load: str = ""
    grams: int | None = None
    mounted: bool | None = None
    compensator: bool = False


def renamed_links(piece: object, ids: Mapping[str, str]) -> dict[str, str]:
    """The piece's orders under these new ids. One that names someone who has none is cut."""
    named = ((name, getattr(piece, name, "")) for name in (*NAMING, "last_target"))
    return {name: ids.get(other, "") for name, other in named if other}
