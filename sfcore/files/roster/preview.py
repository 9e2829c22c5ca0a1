"""What was read, for the command line: in words, or as a scenario."""

from collections.abc import Iterator, Sequence
from typing import Any

from sfcore.files.roster.arsenal import weapon_text
from sfcore.files.roster.conditions import condition_text
from sfcore.files.roster.follow_ups import follow_ups
from sfcore.files.roster.reading import Reading
from sfcore.files.scenario_writer import differences, dump_scenario
from sfcore.model.actions import Action, Add
from sfcore.model.character import ABILITIES, PRINTED, Character
from sfcore.model.fight import Fight
from sfcore.model.listed import ENTRY_FIELDS
from sfcore.model.sheet_fields import fields_of
from sfcore.model.sheets import read
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import weapon_name
from sfcore.play.resolve import resolve
from sfcore.rulebook import Rulebook

_SAID_APART = frozenset({"name", "kind", "race", "type", "weapons", "note", *ABILITIES, *PRINTED})


def what_it_is(book: Rulebook, piece: Character | Vehicle) -> str:
    if isinstance(piece, Vehicle):
        return book.vehicles[piece.type].name
    return book.races[piece.race].name if piece.kind == "person" else piece.kind.capitalize()


def _scores(who: Character) -> str:
    said = [f"{each} {who.scores[each]}" for each in ("sta", "rs")]
    if who.kind == "person":
        pairs = zip(ABILITIES[::2], ABILITIES[1::2], strict=True)
        said = [f"{a}/{b} {who.scores[a]}/{who.scores[b]}" for a, b in pairs]
    printed = (f"{each} {read(who, each)}" for each in PRINTED if each in who.printed)
    return ", ".join((*said, *printed)).upper()


def _entry(book: Rulebook, entry: dict[str, Any]) -> str:
    (first, name), *rest = entry.items()
    figures = (f"{k} {'/'.join(map(str, v)) if k == 'ranges' else v}" for k, v in rest)
    return f"{weapon_name(book, name) if first == 'weapon' else name} ({', '.join(figures)})"


def _others(book: Rulebook, piece: Character | Vehicle) -> Iterator[str]:
    for name, value in differences(book, piece).items():
        if name in _SAID_APART or "." in name:
            continue
        field = fields_of(piece)[name]
        if name in ENTRY_FIELDS:
            yield f"{field.label}: {', '.join(_entry(book, each) for each in value)}"
        elif field.kind == "choices":
            yield f"{field.label}: {', '.join(map(field.choices(book).__getitem__, value))}"
        elif name in {"suit", "screen", "power", "armor"}:
            yield field.choices(book)[value]
        elif field.kind == "flag":
            yield f"{field.label}: {'yes' if value else 'no'}"
        else:
            yield f"{field.label} {value}"
    yield from map(condition_text, piece.conditions)


def preview_lines(reading: Reading) -> Iterator[str]:
    book = reading.book
    for found in reading.found:
        piece, several = found.piece, f", {found.number} of them" if found.number > 1 else ""
        yield f"{piece.name} ({what_it_is(book, piece)}{several})"
        lines = ["; ".join(_others(book, piece))]
        if isinstance(piece, Character):
            lines = [_scores(piece), *lines, "; ".join(weapon_text(book, w) for w in piece.weapons)]
        lines.append(piece.note and f"Note: {piece.note}")
        lines += (f"Check: {text}" if grave else text for _, text, grave in reading.doubts(found))
        yield from (f"  {each}" for each in lines if each)
    yield from (f"Left out: {each}" for each in reading.misses)


def warnings(reading: Reading) -> Iterator[str]:
    """What needs a look, or cannot be said, in the scenario of this reading."""
    for found in reading.found:
        name = found.piece.name
        yield from (f"{name}: {text}" for _, text, grave in reading.doubts(found) if grave)
        if conditions := ", ".join(map(condition_text, found.piece.conditions)):
            yield f"{name}: a scenario's pieces start with no conditions, such as {conditions}."
        if isinstance(found.piece, Character) and (setting := found.piece.last_setting):
            yield f"{name}: a scenario keeps no dial, so give `seu = {setting.seu}` in its steps."
    yield from (f"Left out: {each}" for each in reading.misses)


def scenario_text(readings: Sequence[Reading]) -> str:
    first, *others = readings
    fight = first.fight()
    for action in follow_ups(first, Fight(first.book)):
        fight = resolve(fight, action, ()).fight
    for reading in others:
        more = reading.fight()
        add = Add(tuple(more.characters.values()), tuple(more.vehicles.values()))
        actions: list[Action] = [add, *follow_ups(reading, fight)]
        for action in actions:
            fight = resolve(fight, action, ()).fight
    return dump_scenario(fight)
