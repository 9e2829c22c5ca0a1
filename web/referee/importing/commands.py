"""Bringing pieces in from text or a spreadsheet, and taking them out as one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.action.state import new_id
from referee.app import App, Command, in_fight
from referee.fight.commands import file_name
from referee.fight.state import FightDesk
from referee.fight.titles import free_title
from referee.importing.state import PAGE, Intake
from referee.ui.draft import Draft
from sfcore.errors import BadInputError
from sfcore.files.library import Kept, book_for, bring, dump_kept, keep
from sfcore.files.roster.export import roster_as_csv
from sfcore.files.roster.follow_ups import follow_ups
from sfcore.files.roster.reading import Reading
from sfcore.files.text import check_size
from sfcore.model.actions import Action, Edit
from sfcore.model.character import Character
from sfcore.model.fields import checked, so_many
from sfcore.model.fight import Fight, Piece
from sfcore.model.sheet_fields import CHARACTER
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook


def _change(app: App, intake: Intake) -> None:
    app.state.intake = intake


def begin(app: App, _key: str, side: str) -> None:
    """From the Add panel it comes with the side that was chosen there."""
    if app.state.intake.used:
        clear(app, "", "")
    if side:
        app.state.intake = replace(app.state.intake, side=side, new_side=False)
    app.show("library", "import")


def take_file(app: App, _name: str, text: str) -> None:
    check_size(len(text))
    before = app.state.intake
    app.state.intake = before.taking(text)
    app.show("library", "import")
    if before.text.strip() and before.text != text:
        app.notify("The file replaced your text.", undo=lambda: _change(app, before))


def take_text(app: App, _key: str, text: str) -> None:
    app.state.intake = app.state.intake.taking(text, typed=True)


def clear(app: App, _key: str, _value: str) -> None:
    before = app.state.intake
    app.state.intake = replace(before.taking(""), corrections=())
    app.notify("The text is cleared.", undo=lambda: _change(app, before))


def read_now(app: App, _key: str, _value: str) -> None:
    app.state.intake = replace(app.state.intake, waiting=False)


def show_more(app: App, _key: str, _value: str) -> None:
    app.state.intake = replace(app.state.intake, shown=app.state.intake.shown + 4 * PAGE)


def choose_side(app: App, how: str, side: str) -> None:
    chosen = None if how == "own" else checked(app.rulebook, CHARACTER, {"side": side})["side"]
    app.state.intake = replace(app.state.intake, side=chosen, new_side=how == "new")


def count(app: App, ident: str, number: str) -> None:
    app.state.intake = app.state.intake.counting(ident, int(number), app.joining)


def uncorrect(app: App, ident: str, _value: str) -> None:
    before = app.state.intake
    others = tuple(each for each in before.corrections if each.piece != ident)
    app.state.intake = replace(before, corrections=others)
    app.notify("The card is as it was read.", undo=lambda: _change(app, before))


def _reading(app: App) -> Reading:
    if app.form.to_mend:
        raise BadInputError(f"mend “{app.form.to_mend}” first")
    reading = app.state.intake.corrected(app.joining)
    if isinstance(reading, str):
        raise BadInputError(reading)
    return reading


def _counted(fight: Fight) -> str:
    first, *others = fight.pieces()
    numbers = {"characters": len(fight.characters), "vehicles": len(fight.vehicles)}
    said = " and ".join(so_many(number, unit) for unit, number in numbers.items() if number)
    return said if others else first.name


def into_the_fight(app: App, _key: str, _value: str) -> None:
    reading = _reading(app)
    newcomers, desk = reading.fight(), app.fight_to_join()
    intake, before = app.state.intake, desk.log.cursor
    if scene := intake.scene(desk.fight):
        if "title" in scene:
            taken = {each.fight.title for each in app.state.encounters}
            scene["title"] = free_title(scene["title"], taken)
        desk = desk.start(Edit((), scene))
    everyone = keep(newcomers, "", (each.id for each in newcomers.pieces()))
    actions: list[Action] = [bring(desk.fight, everyone), *follow_ups(reading, desk.fight)]
    for action in actions:
        desk = desk.start(action)
    desk = desk.drafting(Draft())

    def take_back() -> None:
        app.put((app.state.find(desk.id) or desk).wound_to(before))
        _change(app, intake)

    app.put(desk)
    _change(app, replace(intake, used=True))
    app.show_desk(desk)
    app.notify(f"Added to “{desk.fight.title}”: {_counted(newcomers)}.", undo=take_back)


def _entries(fight: Fight) -> Iterator[Kept]:
    """A group is one entry, and so is a vehicle with those aboard."""
    lots: dict[tuple[str, str], list[Piece]] = {}
    pieces: list[Piece] = [*fight.vehicles.values(), *fight.characters.values()]
    for each in pieces:
        group = "" if each.aboard else each.group
        lots.setdefault((group, "" if group else each.aboard or each.id), []).append(each)
    for (group, _), lot in lots.items():
        yield keep(fight, group or lot[0].name, (each.id for each in lot))


def into_the_library(app: App, _key: str, _value: str) -> None:
    """No entry is replaced, and one that is already here is skipped."""
    newcomers, here = _reading(app).fight(), set(app.store.kept.values())
    new = {new_id(): text for text in map(dump_kept, _entries(newcomers)) if text not in here}
    app.store.set("kept", new)
    app.show("library")
    app.notify(
        f"Kept in the Library: {_counted(newcomers)}." if new else "They are all here already.",
        undo=(lambda: app.store.set("kept", dict.fromkeys(new))) if new else None,
    )


def _export(app: App, name: str, book: Rulebook, entries: Iterable[Kept]) -> None:
    lots: list[list[Character | Vehicle]] = [[*each.characters, *each.vehicles] for each in entries]
    app.host.download(file_name(name, ".csv"), roster_as_csv(book, *lots))


def export_roster(app: App, desk: FightDesk, _value: str) -> None:
    fight = desk.fight
    everyone = keep(fight, "", (*fight.characters, *fight.vehicles))
    _export(app, fight.title, fight.rulebook, [everyone])


def export_kept(app: App, _key: str, _value: str) -> None:
    """One that cannot be written does not hold up the rest."""
    book, entries, left_out = app.default_rules.rulebook, [], []
    for kept in (each.kept for each in app.store.catalog().usable if each.kept):
        try:
            book = book_for(kept, book)
            entries.append(kept)
        except BadInputError as error:
            left_out.append(str(error))
        left_out += [f"{each.name}: a roster has no squads" for each in kept.squads]
    _export(app, "library", book, entries)
    if left_out:
        more = f", and {len(left_out) - 1} more" if left_out[1:] else ""
        app.notify(f"Left out of the file: {left_out[0].removesuffix('.')}{more}.")


COMMANDS: dict[str, Command] = {
    "import": begin,
    "import-file": take_file,
    "import-text": take_text,
    "import-clear": clear,
    "import-read": read_now,
    "import-more": show_more,
    "import-side": choose_side,
    "import-count": count,
    "import-uncorrect": uncorrect,
    "import-fight": into_the_fight,
    "import-library": into_the_library,
    "export-roster": in_fight(export_roster),
    "export-kept": export_kept,
}
