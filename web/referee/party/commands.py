"""Making parties and encounters, putting them in order, and starting one."""

from collections.abc import Callable
from dataclasses import replace

from referee.action.state import new_id
from referee.app import App, Command, Notice, in_fight
from referee.fight.examples import example
from referee.fight.state import FightDesk
from referee.fight.titles import free_title
from referee.importing.commands import begin as begin_import
from referee.party.moves import back_from, fight_of, gone_to
from referee.ui.draft import Draft
from sfcore.errors import BadInputError
from sfcore.evening.encounters import (
    MOST_ENCOUNTERS,
    as_encounter,
    begin,
    brought_along,
    left_behind,
    new_encounter,
    set_up_by,
)
from sfcore.evening.party import new_party, party_from, side_of_party
from sfcore.files.library import opposition_to
from sfcore.files.scenario import Scenario, load_scenario
from sfcore.files.scenario_runner import play_scenario
from sfcore.model.actions import Edit, ReloadAll
from sfcore.model.evening import ENTRANCE
from sfcore.model.events import Event
from sfcore.model.fields import listed
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.model.sheet_fields import LONGEST_NOTES
from sfcore.play.choices.care import run_dry, slipping
from sfcore.wording.after_a_fight import empty_weapons, time_to_save


def _with_party(command: Callable[[App, FightDesk, str], None]) -> Command:
    """With no party yet, an empty one is made."""
    return lambda app, _key, value: command(app, app.state.party or _new_party(app), value)


def _with_encounter(command: Callable[[App, FightDesk, FightDesk], None]) -> Command:
    def run(app: App, _key: str, ident: str) -> None:
        party, encounter = app.state.party, app.state.find(ident)
        if party is None or encounter is None:
            raise BadInputError("that encounter is not on this device, or cannot be read")
        command(app, party, encounter)

    return run


def _new_party(app: App) -> FightDesk:
    party = FightDesk(
        new_id(),
        new_party(app.default_rules, free_title("The party", app.store.titles("party").values())),
    )
    app.take_up(party)
    return party


def make_party(app: App, _key: str, _value: str) -> None:
    _new_party(app)
    app.show("party")


def party_of_side(app: App, desk: FightDesk, side: str) -> None:
    """The link is not a step of play, so no undo in the fight cuts it."""
    if desk.fight.evening.party and fight_of(app.state) is desk:
        raise BadInputError("the party is in this fight already")
    home, fight = party_from(
        desk.fight,
        side,
        free_title(
            side if side.lower() != "party" else "The party", app.store.titles("party").values()
        ),
    )
    party = FightDesk(new_id(), home)
    if (waiting := app.state.party) and not any(waiting.fight.pieces()):
        # One that has only encounters so far is who these are for.
        own = waiting.fight
        party = waiting.drafting(Draft()).logging(
            home._replace(title=own.title, evening=own.evening)
        )
    desk = replace(desk, fight=fight._replace(evening=fight.evening._replace(party=party.id)))
    party = gone_to(party, desk)
    app.take_up(back_from(party, desk) if fight.ended else party)
    app.sit_at(desk)
    app.show("party")


def delete_party(app: App, party: FightDesk, _value: str) -> None:
    def bring_back() -> None:
        app.store.mark_deleted(party.id, deleted=False)
        app.choose_party(party.id)

    app.store.mark_deleted(party.id, deleted=True)
    app.choose_party("")
    app.notify(f"“{party.fight.title}” is deleted. The Library can bring it back.", undo=bring_back)


def listing(party: FightDesk, encounters: list[str], said: str) -> FightDesk:
    evening = party.fight.evening._replace(encounters=tuple(encounters))
    if len(encounters) > MOST_ENCOUNTERS:
        raise BadInputError(f"a party has at most {MOST_ENCOUNTERS} encounters; remove some first")
    event = Event("fight-edited", "", {"changes": said})
    return party.drafting(party.draft).logging(party.fight._replace(evening=evening), event)


def add_encounter(
    app: App, party: FightDesk, fight: Fight, picture: str = "", after: str = ""
) -> FightDesk:
    """It goes at the end of the list, or `after` another."""
    encounter = as_encounter(fight)
    if len([*filter(None, fight.sides)]) > 1 and not players_side(fight):
        app.notify("No side was marked as the players', so all of them stay in the encounter.")
    taken = {each.fight.title for each in app.state.encounters}
    title = free_title(encounter.title or "Encounter", taken)
    evening = encounter.evening._replace(party=party.id)
    desk = FightDesk(new_id(), encounter._replace(title=title, evening=evening), picture=picture)
    order = [*party.fight.evening.encounters]
    order.insert(order.index(after) + 1 if after in order else len(order), desk.id)
    # An empty one has only a stand-in for a title so far.
    empty = all(each.id == ENTRANCE for each in encounter.with_waiting().pieces())
    app.put(listing(party, order, "A new encounter is added" if empty else f"“{title}” is added"))
    app.state.at_hand = (*app.state.at_hand, desk)
    return desk


def first_encounter(app: App, party: FightDesk, _value: str) -> None:
    """The ways to make one, for someone who has no party yet."""
    app.put(party.drafting(Draft(panel="new-encounter")))
    app.show("party")


def blank_encounter(app: App, party: FightDesk, _value: str) -> None:
    home = party.fight
    rules = app.default_rules._replace(system=home.system, options=home.options)
    title = f"Encounter {len(home.evening.encounters) + 1}"
    encounter = add_encounter(app, party, new_encounter(rules, title, side_of_party(home)))
    _show(app, encounter)  # where the referee finds it on coming back
    edit(app, party, encounter)


def from_text(app: App, party: FightDesk, _value: str) -> None:
    blank_encounter(app, party, "")
    begin_import(app, "", opposition_to(side_of_party(party.fight)))


def _from_scenario(app: App, party: FightDesk, scenario: Scenario) -> None:
    """Its steps count as far as they only set it up."""
    played = play_scenario(
        scenario._replace(steps=scenario.steps[: set_up_by(s.action for s in scenario.steps)])
    )
    if played.failures:
        raise BadInputError(f"the scenario went wrong at {played.failures[0]}")
    notes = played.fight.notes or scenario.about.strip()[:LONGEST_NOTES]
    _show(app, add_encounter(app, party, played.fight._replace(notes=notes)))


def from_file(app: App, name: str, text: str) -> None:
    try:
        scenario = load_scenario(text, app.default_rules.rulebook)
    except BadInputError as error:
        raise BadInputError(f"“{name}” was not opened: {error}") from None
    _from_scenario(app, app.state.party or _new_party(app), scenario)


def from_example(app: App, party: FightDesk, name: str) -> None:
    _from_scenario(app, party, example(name, app.default_rules.rulebook))


def from_fight(app: App, desk: FightDesk, _value: str) -> None:
    """As the fight stood before its first blow."""
    start = desk.cancel().wound_to(set_up_by(each.attempt.action for each in desk.log.done()))
    fight = start.fight._replace(title=desk.fight.title)
    _show(app, add_encounter(app, app.state.party or _new_party(app), fight, start.picture))


def _show(app: App, encounter: FightDesk) -> None:
    assert app.state.party is not None
    app.put(app.state.party.drafting(Draft(panel="encounter", in_hand=encounter.id)))
    app.show("party")


def choose(app: App, party: FightDesk, ident: str) -> None:
    shut = party.draft.in_hand == ident
    app.put(party.drafting(Draft() if shut else Draft(panel="encounter", in_hand=ident)))


def edit(app: App, _party: FightDesk, encounter: FightDesk) -> None:
    app.open(encounter)


def copy(app: App, party: FightDesk, encounter: FightDesk) -> None:
    _show(app, add_encounter(app, party, encounter.fight, encounter.picture, encounter.id))


def move(app: App, way: str, ident: str) -> None:
    if (party := app.state.party) and ident in (order := [*party.fight.evening.encounters]):
        place = order.index(ident)
        order.insert(max(0, place + (1 if way == "down" else -1)), order.pop(place))
        app.put(listing(party, order, f"“{app.title_of(ident)}” is moved {way}"))


def remove(app: App, party: FightDesk, ident: str) -> None:
    order = [each for each in party.fight.evening.encounters if each != ident]
    said = f"“{app.title_of(ident)}” is removed"
    app.put(listing(party, order, said).drafting(Draft()))
    if app.state.open_fight and app.state.open_fight.id == ident:
        app.state.open_fight = None
    app.notify(f"{said}.", undo=app.undo_in_fight)


def bring_back(app: App, party: FightDesk, ident: str) -> None:
    order = [*dict.fromkeys((*party.fight.evening.encounters, ident))]
    app.put(listing(party, order, f"“{app.title_of(ident)}” is back"))


def start(app: App, party: FightDesk, encounter: FightDesk) -> None:
    if party.fight.evening.away:
        raise BadInputError(
            f"the party is still in “{app.title_of(party.fight.evening.away)}”; end that first"
        )
    if not any(party.fight.pieces()):
        raise BadInputError("nobody is in the party yet; add them on the Party screen")
    fight = begin(encounter.fight, party.fight)
    evening = fight.evening._replace(party=party.id, encounter=encounter.id)
    title = free_title(fight.title, app.store.titles("fight").values())
    desk = FightDesk(
        new_id(), fight._replace(title=title, evening=evening), picture=encounter.picture
    )
    app.put(gone_to(party.drafting(Draft()), desk))
    app.open(desk)
    app.state.notice = _on_setting_out(app, party.fight, desk)


def _on_setting_out(app: App, home: Fight, desk: FightDesk) -> Notice | None:
    """Who is dying, who stays behind, and whose weapons are empty."""
    dying, dry = slipping(home), run_dry(desk.fight)
    said = [time_to_save(*each) for each in dying]
    if stayed := [each.name for each in left_behind(home, desk.fight)]:
        said.append(f"Left behind: {listed(stayed)}. The Party screen can bring them along.")
    if not dry:
        return Notice(" ".join(said), bad=bool(dying)) if said else None

    def reload() -> None:
        """They would have reloaded on the way, so doing it now costs nobody their turn."""
        if (now := app.state.find(desk.id)) and now.fight == desk.fight:
            app.put(now.start(ReloadAll()))

    said.append(empty_weapons(desk.fight, dry))
    return Notice(" ".join(said), bad=True, undo=reload, undo_label="Reload everyone")


def bring_along(app: App, party: FightDesk, ident: str) -> None:
    desk = fight_of(app.state)
    waiting = {each.id: each for each in left_behind(party.fight, desk.fight)} if desk else {}
    if desk is None or ident not in waiting:
        raise BadInputError("that one is not waiting to be brought along")
    said = Event("fight-edited", "", {"changes": f"{waiting[ident].name} is brought along"})
    app.put(desk.cancel().logging(brought_along(desk.fight, party.fight, waiting[ident]), said))


def go_to_fight(app: App, _key: str, _value: str) -> None:
    if desk := fight_of(app.state):
        app.open(desk)


def end_fight(app: App, party: FightDesk, _value: str) -> None:
    if desk := fight_of(app.state):
        app.put(desk if desk.fight.ended else desk.start(Edit((), {"ended": True})))
        app.put(back_from(party, desk))


def call_off(app: App, party: FightDesk, _value: str) -> None:
    """The party comes back as it set out, and the fight stays in the Library without it."""
    home = party.fight._replace(evening=party.fight.evening._replace(away=""))
    said = f"“{app.title_of(party.fight.evening.away)}” is called off"
    app.put(party.logging(home, Event("fight-edited", "", {"changes": said})))
    app.notify(f"{said}. The party is as it was before.", undo=app.undo_in_fight)


COMMANDS: dict[str, Command] = {
    "party-new": make_party,
    "party-choose": lambda app, _key, ident: app.choose_party(ident),
    "party-of-side": in_fight(party_of_side),
    "party-delete": _with_party(delete_party),
    "party-fight": go_to_fight,
    "party-bring": _with_party(bring_along),
    "party-end-fight": _with_party(end_fight),
    "party-call-off": _with_party(call_off),
    "encounter": _with_party(choose),
    "encounter-first": _with_party(first_encounter),
    "encounter-new": _with_party(blank_encounter),
    "encounter-text": _with_party(from_text),
    "encounter-example": _with_party(from_example),
    "encounter-file": from_file,
    "encounter-of-fight": in_fight(from_fight),
    "encounter-edit": _with_encounter(edit),
    "encounter-copy": _with_encounter(copy),
    "encounter-start": _with_encounter(start),
    "encounter-move": move,
    "encounter-remove": _with_party(remove),
    "encounter-back": _with_party(bring_back),
}
