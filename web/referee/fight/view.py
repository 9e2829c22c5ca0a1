"""The Fight screen: the turn, the roster, the action panel and the log."""

from functools import partial

from markupsafe import Markup

from referee.action.view import latest, prompt, readout, story
from referee.app import App
from referee.card.state import ABOVE
from referee.card.view import card
from referee.fight.cues import briefing, with_cue_strip
from referee.fight.examples import example_fights
from referee.fight.panels import PANELS
from referee.fight.roster import roster
from referee.fight.state import GROUP, FightDesk
from referee.forecast.view import forecast_panel
from referee.odds.view import in_full
from referee.ui.controls import controls
from referee.ui.html import memo, render
from sfcore.errors import BadInputError
from sfcore.evening.seating import standing_empty
from sfcore.play.journal import Entry
from sfcore.rules.turn.initiative import sequence
from sfcore.rules.vehicles.coasting import tracked, yet_to_move
from sfcore.wording.gist import gist
from sfcore.wording.status import coming_up
from sfcore.wording.summary import summary


def fight(app: App, up_next: Markup) -> Markup:
    desk = app.state.open_fight
    if desk is None:
        return render("fight/no_fight.html", examples=example_fights())
    return render(
        "fight/screen.html",
        bar=turn_bar(app, desk),
        roster=roster(desk),
        preparing=desk.fight.evening.role == "encounter",
        # A phone holds these in sight. A stat card needs the whole screen.
        held=desk.fight.evening.role == "fight" and desk.panel in desk.tabs.keys() - {"sheet"},
        up_next=up_next,
        panel=panel(app, desk),
        **play(app, desk),
    )


def turn_bar(app: App, desk: FightDesk) -> Markup:
    now, log = desk.fight, desk.log
    bar = render(
        "fight/turn_bar.html",
        noted=bool(now.notes or now.read_aloud or now.cues or desk.had_cues),
        title=now.title,
        preparing=now.evening.role == "encounter" and desk.id,
        turn=now.turn,
        phases=sequence(now),
        lit=app.up_next.agenda_of(desk.id, now).step,
        panel=desk.panel,
        # The map has this button among its own.
        offers_players=app.state.screen == "fight",
        rolling=bool(desk.roll),
        coasting=len(yet_to_move(now)) if tracked(now) else None,
        can_undo=bool(log.cursor or desk.prompt),
        can_redo=log.cursor < len(log) and not desk.prompt,
    )
    if not now.evening.on_foot and (empty := standing_empty(now)):
        return render("fight/empty_ride.html", bar=bar, ride=empty[0])
    return with_cue_strip(bar, desk)


def panel(app: App, desk: FightDesk, body: Markup | None = None) -> Markup:
    """`body` stands in place of the form's controls."""
    if desk.panel == "forecast":
        body = forecast_panel(app, desk)
    now, actors, name = desk.fight, desk.actors, desk.draft.actor
    title = PANELS.get(desk.panel, "")
    if actors:
        title = name.removeprefix(GROUP) if name.startswith(GROUP) else actors[0].name
    elif desk.panel == "encounter":
        title = app.title_of(desk.draft.in_hand)
    idle, preparing = not desk.panel, now.evening.role == "encounter"
    return render(
        "fight/panel.html",
        title=title,
        # These go on with a tap on the map, so a phone keeps the ground in sight.
        on_the_ground={"attack", "move"} if app.state.screen == "map" else (),
        tabs=desk.tabs if len(desk.tabs) > 1 else {},
        preparing=preparing,
        linked=bool(now.evening.party),
        panel=desk.panel,
        switches=controls(app.form, (), ABOVE),
        card=card(desk.in_play, actors, app.form, named=False) if desk.panel == "sheet" else "",
        controls=body or controls(app.form, app.state.unfolded),
        briefing=briefing(now, in_full=preparing) if idle and (preparing or now.ended) else "",
        coming=list(coming_up(now)) if idle else [],
        summary=summary(now) if idle and now.ended else None,
        sides=now.sides if idle and now.ended else [],
        advise=idle and app.device.needs_advice and not app.store.setting("advised"),
        device=app.device,
    )


def play(app: App, desk: FightDesk) -> dict[str, object]:
    """What the column with the big button shows."""
    log = desk.log
    # The last result is unfolded above the log, unless another action is being rolled.
    newest = log.cursor - (0 if desk.roll and not desk.roll.corrects else 1)
    numbers = range(newest - 1, max(-1, newest - 1 - desk.log_shown), -1)
    # Where nobody is fighting, the big button shows only when it has something to do.
    docked = desk.fight.evening.role == "fight" or app.form.action is not None
    return {
        "readout": readout(app) if docked else "",
        "outlook": in_full(app),
        "prompt": prompt(desk),
        "latest": latest(desk, app.state.unfolded),
        "shown": desk.result_shown,
        "asked_for": app.up_next.in_use,
        "earlier": Markup("").join([_logged(app, desk, number) for number in numbers]),
        "more": newest > desk.log_shown,
    }


def _logged(app: App, desk: FightDesk, number: int) -> Markup:
    try:
        entry = desk.log[number]
    except BadInputError:
        return Markup('<p class="note">This entry of the log is damaged.</p>')
    unfolded = f"entry-{number}" in app.state.unfolded
    # A party's clock runs on through days of rest, so its turns mean nothing to read.
    timed = desk.fight.evening.role == "fight"
    make = partial(_folded, entry, number, unfolded=unfolded, timed=timed)
    return memo.get(("entry", number), (entry, unfolded, timed), make)


def _folded(entry: Entry, number: int, *, unfolded: bool, timed: bool) -> Markup:
    if not entry.events:
        return Markup("")
    return render(
        "fight/entry.html",
        number=number,
        turn=entry.turn if timed else None,
        phrases=gist(entry),
        story=story(entry.events) if unfolded else "",
        picked=any(roll.picked for event in entry.events for roll in event.rolls),
    )
