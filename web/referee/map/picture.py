"""What may lie under the map."""

import re
from collections.abc import Mapping

from sfcore.model.actions import Edit
from sfcore.model.fight import Fight

# Of what is stored. The browser shrinks any that is larger.
PICTURE_MB = 5
_START = re.compile(r"data:image/(?:png|jpeg|webp|gif);(?:id=(\w+);)?base64,")


def is_picture(text: str) -> bool:
    """A data URL of a picture within the limit. Base 64 takes four letters for three bytes."""
    start = _START.match(text)
    return start is not None and (len(text) - start.end()) * 3 // 4 <= PICTURE_MB * 1_000_000 + 2


def dump_pictures(shown: str, set_aside: Mapping[str, str]) -> str:
    """The one that is shown, and then a line for each that is set aside, after its key."""
    return "\n".join([shown, *(f"{key} {each}" for key, each in set_aside.items())])


def load_pictures(text: str) -> tuple[str, dict[str, str]]:
    shown, *lines = text.split("\n")
    pairs = (each.partition(" ")[::2] for each in lines)
    return shown if is_picture(shown) else "", {k: each for k, each in pairs if is_picture(each)}


def kept_back(picture: str, ident: str) -> str:
    """With an id of its own. No earlier state has that id, so no undo can show it."""
    return picture.replace(";base64,", f";id={ident};base64,", 1)


def _id_of(picture: str) -> str:
    start = _START.match(picture)
    return start[1] or "" if start else ""


def players_see(fight: Fight, picture: str) -> bool:
    return bool(picture) and fight.picture_shared and _id_of(picture) in {"", fight.picture_shown}


def showing(picture: str, *, shared: bool) -> Edit:
    return Edit((), {"picture_shared": shared, "picture_shown": _id_of(picture) if shared else ""})
