"""One way through the page: a command changes the state, `refresh` follows it, a view shows it.

Nothing here touches the browser, so all of it fits in a snapshot.
"""

from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import replace
from secrets import randbits

from markupsafe import Markup

from referee import faults, notices
from referee.action import commands as action_commands
from referee.action.state import LUCK, RollWaitingError
from referee.announcer import Announcer
from referee.app import PLAY_SCREENS, App, Command
from referee.browser.host import StorageError
from referee.fight import commands as fight_commands
from referee.fight.state import LOG_PAGE
from referee.fight.view import fight as fight_screen
from referee.forecast import commands as forecast_commands
from referee.importing import commands as importing_commands
from referee.library import commands as library_commands
from referee.library.view import library as library_screen
from referee.map import breaching, bringing
from referee.map import commands as map_commands
from referee.map.players import players, players_html, view_of
from referee.map.view import map_screen
from referee.odds import commands as odds_commands
from referee.odds.view import insets as odds_insets
from referee.party import commands as party_commands
from referee.party import forecast as party_forecast
from referee.party.moves import keep_together
from referee.party.view import party as party_screen
from referee.party.view import welcome
from referee.refresh import follow_the_state
from referee.rulebook import commands as rulebook_commands
from referee.rulebook.view import rules as rules_screen
from referee.sharing import commands as sharing_commands
from referee.sharing.state import OPEN, SEND
from referee.sharing.view import arriving, sending
from referee.shot import commands as shot_commands
from referee.shot.view import shot as shot_screen
from referee.storage import saving
from referee.strip import commands as strip_commands
from referee.ui.draft import Draft
from referee.ui.html import memo, render
from referee.ui.templating import load_templates
from referee.up_next import commands as up_next_commands
from referee.up_next.view import up_next
from sfcore.errors import RefereeError, as_sentence

COMMANDS: dict[str, Command] = {
    **action_commands.COMMANDS,
    **fight_commands.COMMANDS,
    **forecast_commands.COMMANDS,
    **party_forecast.COMMANDS,
    **importing_commands.COMMANDS,
    **library_commands.COMMANDS,
    **map_commands.COMMANDS,
    **breaching.COMMANDS,
    **bringing.COMMANDS,
    **notices.COMMANDS,
    **odds_commands.COMMANDS,
    **party_commands.COMMANDS,
    **rulebook_commands.COMMANDS,
    **sharing_commands.COMMANDS,
    **shot_commands.COMMANDS,
    **strip_commands.COMMANDS,
    **up_next_commands.COMMANDS,
}
SCREENS: dict[str, Callable[[App], Markup]] = {
    "welcome": welcome,
    "party": party_screen,
    "shot": shot_screen,
    "fight": lambda app: fight_screen(app, up_next(app)),
    "map": lambda app: map_screen(app, up_next(app)),
    "players": players,
    "library": library_screen,
    "rules": rules_screen,
    SEND: sending,
    OPEN: arriving,
}


def warm_up() -> None:
    """Do now what the first paint would otherwise wait for."""
    load_templates()


def navigate(app: App, fragment: str) -> None:
    state = app.state
    screen, _, place = fragment.removeprefix("#").partition("/")
    if screen in SCREENS:
        app.arrive(screen, place)
    else:
        app.arrive(_landing(app))
    if screen == OPEN and place:
        state.arrival = state.notice = None
        app.host.spawn(task_of(app, sharing_commands.follow_link(app, place), ("link",)))
    app.put(state.rules.on_arrival())
    if state.open_fight:
        app.put(replace(state.open_fight, log_shown=LOG_PAGE))
    refresh(app)


def _landing(app: App) -> str:
    """Where the referee left off. A newcomer is shown the ways in."""
    state, store = app.state, app.store
    if state.home:
        return state.home
    if state.open_fight:
        return "fight"
    if not store.has_read or store.headers or store.kept:
        return "party" if state.party else "library" if store.fights else "shot"
    return "welcome"


def handle(app: App, name: str, key: str = "", value: str = "", seed: int | None = None) -> None:
    """Carry out a tap. Whatever goes wrong, the state stays as it was."""
    if name != "notice":
        app.state.notice = None
    app.seed = randbits(53) if seed is None else seed
    LUCK.seed(app.seed)
    before = replace(app.state)
    with _guarded(app, (name, key, value)):
        try:
            task = COMMANDS[name](app, key, value)
            keep_together(app, before)
        except Exception as error:
            app.state = before
            if isinstance(error, RollWaitingError) and not _shows_a_roll(app):
                app.show("fight")
            raise
        if task is not None:
            app.host.spawn(task_of(app, task, (name, key, value)))
    with _guarded(app, ("save",)):
        saving.jot(app)
    refresh(app)


def _shows_a_roll(app: App) -> bool:
    return app.desk.roll is not None and app.state.screen in PLAY_SCREENS


async def task_of(app: App, task: Coroutine[object, object, None], tap: tuple[str, ...]) -> None:
    with _guarded(app, tap):
        await task
    with _guarded(app, ("save",)):
        saving.jot(app)


def refresh(app: App) -> None:
    """Call after anything that may have changed the state, and before the next paint."""
    with _guarded(app, ("refresh",)):
        try:
            follow_the_state(app)
        except Exception:
            # The draft is the only thing that can be dropped without losing anything played.
            app.put(replace(app.desk, draft=Draft()))
            follow_the_state(app)
            raise


@contextmanager
def _guarded(app: App, tap: tuple[str, ...]) -> Iterator[None]:
    try:
        yield
    except (RefereeError, StorageError) as error:
        app.notify(as_sentence(str(error)), bad=True)
    except Exception:  # noqa: BLE001 - the referee gets a report in place of a dead page
        app.report = faults.report(app, tap)


async def save(app: App, *, look: bool = False) -> None:
    await task_of(app, saving.save(app, look=look), ("save",))


def has_thinking(app: App) -> bool:
    later = app.sightlines, app.dealer, app.usage, app.hit_chances
    return bool(app.odds.working) or any(each.waiting for each in later)


def think(app: App) -> dict[str, str] | None:
    """Work that waits until the tap is painted. Gives the insets to patch, or None to paint all."""
    with _guarded(app, ("odds",)):
        if app.sightlines.work() or app.dealer.work():
            return None
        news = app.odds.work()
        if app.usage.waiting:
            app.usage.count_some()
        elif not app.hit_chances.work():
            return odds_insets(app) if news else {}
    return None


def news(app: App, announcer: Announcer) -> str:
    with _guarded(app, ("news",)):
        return announcer.news(app)
    return ""


def for_players(app: App) -> tuple[str, str]:
    """The HTML of the players' window, and the picture if they may see it."""
    with _guarded(app, ("players",)):
        if desk := app.state.on_show:
            view = view_of(app, desk)
            return str(players_html(view)), desk.picture if view.picture else ""
    return "", ""


def paint(app: App) -> str:
    memo.turn_over(app.state.screen)
    screen = None
    with _guarded(app, ("paint",)):
        screen = SCREENS[app.state.screen](app)
    return str((screen or render("ui/cannot_show.html")) + notices.notices(app))
