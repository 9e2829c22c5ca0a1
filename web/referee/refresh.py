"""What follows from the state: the form, its foresight, and the background work that is wanted."""

from dataclasses import replace
from functools import partial

from referee.action.foresight import Foresight, foresee
from referee.action.forms.rules import fill_rules
from referee.app import App
from referee.card.forms import fill_card
from referee.fight.forms.panel import fill_panel
from referee.fight.state import FightDesk
from referee.importing.state import PreviewDesk
from referee.library.form import fill_entry, follow_the_entry
from referee.library.state import EntryDesk
from referee.map.form import map_panel
from referee.map.hit_chances import attacks_to_weigh
from referee.party.form import CARDS, fill_party
from referee.shot.form import fill_shot
from referee.shot.state import ShotDesk
from referee.ui.form import Form
from sfcore.analysis.unverified_figures import unverified
from sfcore.evening.carrying import members_of


def follow_the_state(app: App) -> None:
    follow_the_entry(app)
    state, desk = app.state, app.desk
    app.form = _filled(app)
    app.foresight = foresee(desk, app.form) if app.form.sections or app.form.hint else Foresight()
    app.odds.ask(app.foresight.asked)
    state.ranking = state.ranking and state.ranking.while_asking(app.foresight.asked)
    app.best_shot.follow(state.ranking)
    app.forecast.follow(state.forecast)
    app.evening.follow(state.evening)
    on_map = state.open_fight if state.screen == "map" else None
    app.hit_chances.follow(desk.fight, attacks_to_weigh(on_map, app.form) if on_map else {})
    app.sightlines.follow(state.open_fight, on_map=on_map is not None)
    if on_map:
        state.offers = state.offers.after(on_map.fight, on_map.result)
    _follow_the_turn(app)
    _follow_the_cards(app)
    _follow_rules_screen(app)


def _filled(app: App) -> Form:
    desk, screen = app.desk, app.state.screen
    form = Form(desk.in_play, desk.draft)
    if screen == "rules":
        fill_rules(form)
    elif isinstance(desk, PreviewDesk):
        if piece := desk.editing:
            fill_card(form, [piece])
    elif isinstance(desk, EntryDesk):
        fill_entry(form, desk)
    elif isinstance(desk, ShotDesk) and screen == "shot":
        fill_shot(form, desk.setup)
    elif isinstance(desk, FightDesk) and screen == "party":
        fill_party(form, app, desk)
    elif isinstance(desk, FightDesk) and screen in {"fight", "map"}:
        fill = map_panel(desk) or partial(fill_panel, desk=desk, kept=app.store.catalog)
        fill(form)
    return form


def _follow_the_turn(app: App) -> None:
    desk = app.state.on_show if app.state.screen in {"fight", "map"} else None
    if desk and not desk.fight.ended and (desk.fight.sides or desk.fight.cues):
        app.up_next.follow(desk.id, desk.fight, in_use=not desk.panel)
    else:
        app.up_next.put_away()


def _follow_the_cards(app: App) -> None:
    state = app.state
    home = state.party_now if (state.screen, state.place) == ("party", CARDS) else None
    app.dealer.follow(len(members_of(home)) if home else 0)


def _follow_rules_screen(app: App) -> None:
    state = app.state
    app.usage.follow(state.desks, wanted=state.screen == "rules")
    if (state.screen, state.place) == ("rules", "check") and state.rules.to_check is None:
        figures = unverified(app.default_rules, app.usage.counted())
        app.put(replace(state.rules, to_check=tuple(figures)))
