"""Opening files of any kind, and making backups."""

import re
from dataclasses import replace

from referee.app import App, Command
from referee.browser.host import StorageError
from referee.importing.commands import take_file
from referee.library.fights import begin_scenario
from referee.rulebook.state import Offer
from referee.sharing import reading
from referee.sharing.commands import open_sent
from referee.storage import saving
from sfcore.errors import BadInputError
from sfcore.files.packs import dump_pack, load_pack
from sfcore.files.scenario import load_scenario

# Python's memory never shrinks, so a larger file is left to the browser.
LARGEST_READ = 10_000_000
_PACK = re.compile(r"^pack *+= *+\d", re.MULTILINE)
_SCENARIO = re.compile(r"^\[?(?:characters|vehicles|structures|squads)[.\]]", re.MULTILINE)


async def open_file(app: App, name: str, text: str) -> None:
    """A shared file has gained the ending .txt, so the ending before that says what it is."""
    kind = name.lower().removesuffix(".txt").rpartition(".")[2]
    try:
        if text.lstrip().startswith("{") or kind == "json":
            if reading.is_export(text):
                await open_sent(app, reading.from_file(text))
            else:
                await _restore(app, text)
        elif kind != "toml" and (letters := reading.letters_in(text)):
            await open_sent(app, reading.from_link(letters))
        elif _PACK.search(text):
            app.put(replace(app.state.rules, offer=Offer(name, load_pack(text))))
            app.show("rules", "edits")
        elif kind in {"csv", "tsv"} or (kind != "toml" and not _SCENARIO.search(text)):
            take_file(app, name, text)
        else:
            begin_scenario(app, load_scenario(text, app.default_rules.rulebook))
    except (BadInputError, StorageError) as error:
        app.notify(f"{name} was not opened: {error}", bad=True)


async def open_large(app: App, name: str, file: object) -> None:
    """Only a backup or an export can be so large, and either is restored with no preview."""
    try:
        await _restore(app, file)
    except (BadInputError, StorageError) as error:
        app.notify(f"{name} was not opened: {error}", bad=True)


async def _restore(app: App, backup: object) -> None:
    """Its system and house rules come into use, which the notice can take back."""
    await saving.save(app)
    before = app.default_rules
    app.notify(await app.host.restore(backup))
    await saving.save(app, look=True)
    app.show("library")
    now, notice = app.default_rules, app.state.notice

    def switch_back() -> None:
        app.put(app.state.rules.switched_like(before))

    if notice and (before.system, before.options) != (now.system, now.options):
        app.state.notice = notice._replace(undo=switch_back, undo_label="Keep my switches")


def share_pack(app: App, _key: str, _value: str) -> None:
    app.host.share("frontier-referee-rules.toml", dump_pack(app.state.rules.edits))


async def back_up(app: App, _key: str, _value: str) -> None:
    await saving.back_up(app)


def advised(app: App, _key: str, advice: str) -> None:
    app.store.set("setting", {advice or "advised": "yes"})


COMMANDS: dict[str, Command] = {
    "open-file": open_file,
    "share-pack": share_pack,
    "back-up": back_up,
    "advised": advised,
}
