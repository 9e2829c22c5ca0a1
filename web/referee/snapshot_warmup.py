"""Playing a little before a snapshot is taken, so that no tap of a later visit is a first time."""

import gc
from types import SimpleNamespace
from typing import cast

from referee.app import App
from referee.browser.host import Host
from referee.fight.examples import example
from referee.forecast.state import Played
from referee.update import SCREENS, handle, navigate, paint, think
from sfcore.analysis.forecast.tally import Tally
from sfcore.files import saves
from sfcore.files.scenario import examples
from sfcore.model.actions import ACTIONS
from sfcore.wording.forecast import EveningReport, Report

# Those that are slowest to make the first time.
_RULES_PAGES = (
    "check",
    "print",
    "travel",
    "weapons",
    "melee_weapons",
    "figures",
    "weapons.grenade",
)

# One of each kind, so that the importer's patterns are compiled.
_STAT_BLOCKS = """Vek (Vrusk)
STR/STA 55/45 (30), IM 5
Equipment: laser pistol, 40 SEU, lazer rifle
12
Here wait two thugs (RW 40, M 30) with clubs.

Tick
Type Tiny Carnivore
Move Slow
Stamina 8
Attack 35
Damage 1d5 bite
Special Attack Dart S2/T4 (RW 50, 1/2/3/4/5)
Special Defense Immune to gas, half damage from fire

Warbot, level 5

Aircar, with a machine gun"""


def _among_obstacles(app: App) -> None:
    handle(app, "open-example", value="deck-boarding")
    navigate(app, "map")
    for _ in range(3):
        handle(app, "next-lead")
        paint(app)
    handle(app, "map-tap", value="harrow")
    think(app)
    paint(app)
    navigate(app, "fight")


def rehearse() -> None:
    nobody = SimpleNamespace(now=float, show=str, work=lambda *_: None, cancel_work=tuple)
    nobody.jot = lambda *_: True
    app = App(cast("Host", nobody))
    handle(app, "shot-example", value="copter-crash")
    paint(app)
    think(app)
    app.state.shot.papers()
    _among_obstacles(app)
    handle(app, "open-example", value="skimmer-chase")
    handle(app, "step")
    paint(app)
    handle(app, "next-lead")
    paint(app)
    handle(app, "straight-on")
    handle(app, "map-tap", value="patrol")
    handle(app, "map-lay-out")
    handle(app, "party-of-side", value="Patrol")
    handle(app, "party-end-fight")
    handle(app, "encounter-example", value="street-gunfight")
    handle(app, "tap", value="yalua")
    paint(app)
    handle(app, "encounter-start", value=app.state.encounters[0].id)
    handle(app, "open-example", value="skimmer-chase")
    for screen in SCREENS:
        navigate(app, screen)
        paint(app)
    for page in _RULES_PAGES:
        navigate(app, f"rules/{page}")
        paint(app)
        handle(app, "rules-typing")
        paint(app)
    handle(app, "import-file", value=_STAT_BLOCKS)
    paint(app)
    desk = app.state.open_fight
    if desk is None or app.report:
        raise RuntimeError(f"the rehearsal went wrong: {app.report}")
    book = desk.fight.rulebook
    for name in examples():
        example(name, book)
    app.store.as_file(desk)
    saves.load_fight(saves.dump_fight(desk.fight), lambda _: book)
    saves.load_entry(app.state.shot.log.text(app.state.shot.result_number), lambda _: book)
    saves.prepare(*ACTIONS.values(), Played, Tally, Report, EveningReport)
    for name in book.data:
        book.table(name)
    # What is alive by now is there for good, so the collector need never walk it again.
    gc.collect()
    gc.freeze()
