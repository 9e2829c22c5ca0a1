"""What would change if one copy of a fight, a party or an encounter took another's place."""

from collections.abc import Iterator

from sfcore.model.fields import listed
from sfcore.model.fight import Fight, Piece
from sfcore.wording.stat_card import stat_card

_MOST_NAMED = 8
_MOST_FIGURES = 4
_TO = "\N{RIGHTWARDS ARROW}"
_PIECES = {"characters", "vehicles", "structures", "squads"}
# Any field that is not named here or told in full comes under "other details".
_ASPECTS = {
    "rulebook": "the rulebook's figures",
    "system": "the system",
    "options": "the house rules",
    "gaps": "the ranges",
    "places": "the ranges",
    "ground": "the ground",
    "terrain": "the ground",
    "grid": "the ground",
    "obstacles": "the ground",
    "real_dice": "who rolls real dice",
    "spoils": "the loot",
    "notes": "the notes",
    "read_aloud": "the text to read aloud",
    "cues": "the cues",
}


def differences(here: Fight, other: Fight) -> list[str]:
    """A line for each, from `here` to `other`. There is none only if the two are equal."""
    lines = []
    if here.title != other.title:
        lines.append(f"Name: {here.title} {_TO} {other.title}")
    if here.ended != other.ended:
        lines.append("The fight has ended" if other.ended else "The fight has not ended")
    told = {"title", "ended", *_PIECES}
    if here.turn != other.turn and here.evening.role == "fight":
        lines.append(f"Turn {here.turn} {_TO} {other.turn}")
        told.add("turn")
    lines += _of_pieces(here.with_waiting(), other.with_waiting())
    fields = (name for name in Fight._fields if getattr(here, name) != getattr(other, name))
    aspects = {_ASPECTS.get(name, "") for name in fields if name not in told}
    if named := sorted(aspects - {""}):
        lines.append(f"Changed: {listed(named)}")
    if "" in aspects and not lines:
        lines.append("Small details differ")
    return lines


def _some(pieces: list[Piece]) -> str:
    more = [f"{len(pieces) - _MOST_NAMED} more"] if len(pieces) > _MOST_NAMED else []
    return listed([*(each.name for each in pieces[:_MOST_NAMED]), *more])


def _of_pieces(here: Fight, other: Fight) -> Iterator[str]:
    if added := [each for each in other.pieces() if not here.find(each.id)]:
        yield f"Added: {_some(added)}"
    if removed := [each for each in here.pieces() if not other.find(each.id)]:
        yield f"Removed: {_some(removed)}"
    changed = [each for each in other.pieces() if (here.find(each.id) or each) != each]
    for piece in changed[:_MOST_NAMED]:
        before, after = _figures(here, here.piece(piece.id)), _figures(other, piece)
        figures = [
            _change(label, before.get(label), after.get(label))
            for label in before | after
            if before.get(label) != after.get(label)
        ]
        if len(figures) > _MOST_FIGURES:
            figures[_MOST_FIGURES:] = [f"and {len(figures) - _MOST_FIGURES} more"]
        yield f"{piece.name}: {'; '.join(figures) or 'place or other details'}"
    if rest := changed[_MOST_NAMED:]:
        yield f"Also changed: {_some(rest)}"


def _figures(fight: Fight, piece: Piece) -> dict[str, str]:
    """All that its card shows, by label."""
    card = stat_card(fight, [piece])
    figures = {"Name": card.name}
    for block in card.blocks:
        for cell in block.cells:
            shown = (cell.detail,) if cell.chances else (cell.value, cell.detail)
            figures[f"“{cell.label[:40]}”" if block.id == "note" else cell.label] = " ".join(
                filter(None, shown)
            )
    return figures | {each.label: each.time for each in card.badges} | {"Is": card.about}


def _change(label: str, before: str | None, after: str | None) -> str:
    if before is None:
        return f"now {label} {after}".strip()
    if after is None:
        return f"no longer {label}"
    return f"{label} {before or 'none'} {_TO} {after or 'none'}"
