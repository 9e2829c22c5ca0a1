"""The parts of the state that are stored as settings, each with its way out and its way in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from referee.action.state import new_id
from referee.app import PLAY_SCREENS, App
from referee.rulebook.state import SET_ASIDE
from referee.shot.state import SHOT_ID
from referee.storage.desks import HEAD
from sfcore.errors import BadInputError
from sfcore.files.saves import from_json, readable, to_json
from sfcore.rulebook.edits import Edits, cells_of


class Mirror(NamedTuple):
    part: Callable[[App], object]
    text: Callable[[Any], str]
    take: Callable[[App, str], None]


def _edits_text(edits: Edits) -> str:
    return to_json(edits) if any(cells_of(edits)) else ""


def _take_edits(app: App, text: str) -> None:
    try:
        with readable():
            app.put(app.state.rules.using(from_json(text or "{}")))
    except BadInputError as error:
        said = f"Your rule edits cannot be used ({error}). They are kept in Rules, My edits."
        app.notify(said, bad=True)
        own = _edits_text(app.state.rules.edits)
        app.store.set("setting", {SET_ASIDE + new_id(): text, "rules": own})


def _take_switches(app: App, text: str) -> None:
    with suppress(BadInputError), readable():
        app.put(app.state.rules.with_papers(from_json(text)))


def _take_import(app: App, text: str) -> None:
    if not app.state.intake.text:
        app.state.intake = app.state.intake.taking(text)


def _take_corrections(app: App, text: str) -> None:
    if not app.state.intake.corrections:
        with suppress(BadInputError), readable():
            app.state.intake = app.state.intake.with_papers(from_json(text))


def _take_fight(app: App, ident: str) -> None:
    header = app.store.headers.get(ident)
    if header and not header.deleted and not app.state.open_fight:
        app.store.to_open = ident


def _take_party(app: App, ident: str) -> None:
    if not app.state.party_id:
        app.state.party_id = ident


def _take_screen(app: App, screen: str) -> None:
    if not app.state.home and screen in PLAY_SCREENS:
        app.state.home = screen


_MIRRORS = {
    "party": Mirror(lambda app: app.state.party_id, str, _take_party),
    "screen": Mirror(lambda app: app.state.home, str, _take_screen),
    "rules": Mirror(lambda app: app.state.rules.edits, _edits_text, _take_edits),
    "switches": Mirror(lambda app: app.state.rules.papers(), to_json, _take_switches),
    "import": Mirror(lambda app: app.state.intake.text, str, _take_import),
    "import-corrections": Mirror(lambda app: app.state.intake.papers(), to_json, _take_corrections),
    "fight": Mirror(
        lambda app: app.state.open_fight.id if app.state.open_fight else "", str, _take_fight
    ),
    "forecast": Mirror(
        lambda app: app.forecast.papers, str, lambda app, text: app.forecast.take_up(text)
    ),
    "evening": Mirror(
        lambda app: app.evening.papers, str, lambda app, text: app.evening.take_up(text)
    ),
}
# A tab must notice at its next tap that another has changed these.
WATCHED = ("setting/rules", "setting/switches")


def keep(app: App) -> None:
    """What another tab has set stays, until this one changes its own."""
    store = app.store
    for name, mirror in _MIRRORS.items():
        part = mirror.part(app)
        if part != store.mirrored.setdefault(name, (part, ""))[0]:
            store.set("setting", {name: mirror.text(part)})
            store.mirrored[name] = part, store.setting(name)
    # The next start goes to the fight that was played last, in whichever tab.
    if (desk := app.state.open_fight) and HEAD + desk.id in store.ledger.waiting:
        store.set("setting", {"fight": desk.id})


def take(app: App) -> None:
    """Take up those that the last visit, a backup or another tab has stored."""
    store = app.store
    for name, mirror in _MIRRORS.items():
        if (text := store.setting(name)) != store.mirrored[name][1]:
            mirror.take(app, text)
            store.mirrored[name] = mirror.part(app), store.setting(name)


def take_shot(app: App) -> None:
    """The first release kept the Shot screen in a setting. It goes when the desk is written."""
    store = app.store
    if (text := store.setting("shot")) and SHOT_ID not in store.headers:
        with suppress(BadInputError), readable():
            app.put(app.state.shot.from_setting(from_json(text)))
            store.set("setting", {"shot": None})
