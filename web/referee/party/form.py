"""The panels of the Party screen."""

from collections.abc import Mapping

from markupsafe import Markup

from referee.action.forms.rules import fill_rules
from referee.app import App
from referee.card.forms import fill_card
from referee.fight.cues import briefing
from referee.fight.examples import example_fights
from referee.fight.forms.panel import fill_panel
from referee.fight.state import FightDesk
from referee.forecast.form import fill_forecast
from referee.party.care import fill_care
from referee.ui.form import Chip, Control, Form
from referee.ui.html import render
from sfcore.evening.carrying import members_of
from sfcore.evening.party import side_of_party
from sfcore.files.saves import to_json
from sfcore.model.actions import Edit, Revise
from sfcore.wording.evening import line_up

# The place on the Party screen that shows every card at once.
CARDS = "cards"


def fill_party(form: Form, app: App, desk: FightDesk) -> None:
    if app.state.place == CARDS:
        for member in () if desk.fight.evening.away else members_of(desk.fight):
            fill_card(form, [member])
    elif desk.panel == "party":
        _settings(form, app, desk)
    elif desk.panel == "encounter":
        _encounter(form, app, desk)
    elif desk.panel == "new-encounter":
        _new_encounter(form, app, desk)
    elif desk.panel == "evening":
        fill_forecast(form)
    elif desk.fight.evening.away:
        return
    elif desk.panel:
        fill_panel(form, desk, app.store.catalog)
        if desk.panel == "sheet" and len(desk.actors) == 1:
            form.chips("", [_command("Card for the player", "send", f"cards/{desk.actors[0].id}")])
    else:
        last = app.state.find(desk.fight.evening.came_from)
        fill_care(form, desk.log, last.fight if last else None)


def _command(label: str, command: str, value: str = "", key: str = "", detail: str = "") -> Chip:
    return Chip(key, value, label, detail=detail, command=command)


def _settings(form: Form, app: App, desk: FightDesk) -> None:
    home, side = form.fight, side_of_party(form.fight)
    form.sheet([home], "title", "Name")
    if home.evening.away:
        form.note("Its dice and rules can be changed here once it is back from the fight.")
    else:
        real = side in home.real_dice
        dice = form.button(
            "The players roll real dice", Edit((), {"real_dice": [] if real else [side]})
        )
        form.chips("", [dice._replace(on=real)])
        if home.rulebook != app.default_rules.rulebook:
            form.note(
                "It keeps the figures that it was played with, which differ from today's rulebook."
            )
            form.chips(
                "", [form.button("Bring it up to date", Revise(to_json(app.state.rules.edits)))]
            )
    form.section("Hand it over")
    form.chips(
        "",
        [
            _command("Send the evening", "send", "evening"),
            _command("Send the party", "send", "party"),
            _command("Players' cards", "send", "cards"),
        ],
    )
    form.section("Parties")
    parties = app.store.titles("party")
    chips = [
        Chip("", k, title, k == desk.id, command="party-choose") for k, title in parties.items()
    ]
    form.chips(
        "",
        [*chips, _command("New party", "party-new"), _command("Delete this one", "party-delete")],
    )
    form.section("Keep a copy")
    form.chips(
        "", [_command("Roster as CSV", "export-roster"), _command("Log as Markdown", "export-log")]
    )
    if not home.evening.away:
        form.section("Rules", folded=True)
        fill_rules(form)


def _encounter(form: Form, app: App, desk: FightDesk) -> None:
    ident, order = desk.draft.in_hand, desk.fight.evening.encounters
    if ident not in order:
        return
    encounter = app.state.find(ident)
    form.note(
        line_up(encounter.fight) if encounter else "It is not on this device, or cannot be read."
    )
    chips = (
        [
            _command("Edit", "encounter-edit", ident),
            _command("Forecast it", "forecast-evening", ident)._replace(shows="panel"),
            _command("Copy", "encounter-copy", ident),
            _command("Send this one", "send", ident),
        ]
        if encounter
        else []
    )
    if ident != order[0]:
        chips.append(_command("Move up", "encounter-move", ident, "up"))
    if ident != order[-1]:
        chips.append(_command("Move down", "encounter-move", ident, "down"))
    form.chips("", [*chips, _command("Remove", "encounter-remove", ident)])
    if encounter and (notes := briefing(encounter.fight, in_full=True)):
        form.section()
        form.add(
            Control(
                "part", "Notes", text=Markup('<div class="control text">{}</div>').format(notes)
            )
        )


def _new_encounter(form: Form, app: App, desk: FightDesk) -> None:
    form.chips(
        "",
        [
            _command("Paste a module's text", "encounter-text"),
            _command("Build one from nothing", "encounter-new"),
        ],
    )
    form.add(Control("part", "", text=render("party/encounter_file.html")))
    examples = example_fights().items()
    form.chips(
        "From an example",
        [_command(title, "encounter-example", name) for name, (title, _) in examples],
    )
    form.note(
        "Any fight can become one too: in the fight, tap This fight, then Make an encounter of it."
    )
    form.chips(
        "Removed", [_command(v, "encounter-back", k) for k, v in _removed(app, desk).items()]
    )


def _removed(app: App, desk: FightDesk) -> Mapping[str, str]:
    listed = desk.fight.evening.encounters
    return {k: v for k, v in app.store.titles("encounter", desk.id).items() if k not in listed}
