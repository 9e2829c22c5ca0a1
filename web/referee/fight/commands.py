"""Running a fight."""

from dataclasses import replace

from referee.app import App, Command, in_fight, on_fight
from referee.fight.forms.cues import changing
from referee.fight.state import COVERING, FightDesk
from referee.ui.draft import Draft
from sfcore.evening.seating import lending
from sfcore.files.markdown import log_as_markdown
from sfcore.model.actions import DropCue, Edit, EndTurn, Heed, Initiative, NextStep, PutOff, Remove
from sfcore.model.fields import slug
from sfcore.play.choices.targets import can_take_cover

_MORE_LOG = 25


def tap(app: App, desk: FightDesk, name: str) -> None:
    app.put(desk.tap(name, app.form.action))


def fire_mount(app: App, gunner: str, mount: str) -> None:
    if desk := app.state.open_fight:
        app.put(desk.choosing(gunner).open_panel("attack").put("weapon", mount))


def steer(app: App, vehicle: str, _value: str) -> None:
    if desk := app.state.open_fight:
        app.put(desk.choosing(vehicle).open_panel("move"))
        app.show("map")


def real_dice(desk: FightDesk, side: str) -> FightDesk:
    return desk.start(Edit((), {"real_dice": sorted({*desk.fight.real_dice} ^ {side})}))


def step(desk: FightDesk, number: str) -> FightDesk:
    return desk.start(NextStep(int(number)) if number else Initiative())


def open_cover(desk: FightDesk, name: str) -> FightDesk:
    """A second tap shuts it."""
    return desk.put(COVERING, None if desk.draft.text(COVERING) == name else name)


def set_cover(app: App, name: str, cover: str) -> None:
    if desk := app.fight_desk:
        ids = tuple(each.id for each in can_take_cover(desk.fight, desk.pieces(name)))
        desk = desk.put(COVERING, None)
        app.put(desk.start(Edit(ids, {"cover": cover})) if ids else desk)


def change_cue(desk: FightDesk, key: str) -> FightDesk:
    """A second tap puts it down unchanged."""
    cue = None if desk.draft.in_hand == key else desk.fight.cues.get(key)
    return desk.drafting(changing(key, cue) if cue else Draft(panel="notes"))


def start_aboard(desk: FightDesk, vehicle: str) -> FightDesk:
    """With no vehicle, the party comes on foot."""
    if not vehicle:
        return desk.start(Edit((), {"on_foot": True}))
    return desk.start(lending(desk.fight, desk.fight.vehicle(vehicle, "vehicle")))


def file_name(title: str, ending: str) -> str:
    stem = slug("".join(each if each.isalnum() else " " for each in title))
    return f"{stem or 'fight'}{ending}"


def export_log(app: App, desk: FightDesk, _value: str) -> None:
    text = log_as_markdown(desk.fight, desk.log.done())
    app.host.download(file_name(desk.fight.title, ".md"), text)


def export_fight(app: App, desk: FightDesk, _value: str) -> None:
    app.host.download(file_name(desk.fight.title, ".json"), app.store.as_file(desk))


COMMANDS: dict[str, Command] = {
    "new-fight": lambda app, _key, _value: app.begin(app.default_rules),
    "hide-newcomers": on_fight(lambda desk, _: replace(desk, hiding=not desk.hiding)),
    "end-fight": on_fight(lambda desk, _: desk.start(Edit((), {"ended": True}))),
    "tap": in_fight(tap),
    "fire-mount": fire_mount,
    "steer": steer,
    "panel": on_fight(FightDesk.open_panel),
    "fold": on_fight(lambda desk, group: replace(desk, flipped=desk.flipped ^ {group})),
    "real-dice": on_fight(real_dice),
    "cover-open": on_fight(open_cover),
    "cover": set_cover,
    "step": on_fight(step),
    "end-turn": on_fight(lambda desk, _: desk.start(EndTurn())),
    "start-aboard": on_fight(start_aboard),
    "cue-change": on_fight(change_cue),
    "cue-heed": on_fight(lambda desk, cue: desk.start(Heed(cue))),
    "cue-put-off": on_fight(lambda desk, cue: desk.start(PutOff(cue))),
    "cue-drop": on_fight(lambda desk, cue: desk.start(DropCue(cue))),
    "clear-hazard": on_fight(lambda desk, hazard: desk.start(Remove((hazard,)))),
    "more-log": on_fight(lambda desk, _: replace(desk, log_shown=desk.log_shown + _MORE_LOG)),
    "export-log": in_fight(export_log),
    "export-fight": in_fight(export_fight),
}
