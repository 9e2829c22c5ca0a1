"""The party lives in one place at a time: on its own desk, or in the fight that it has gone to."""

from dataclasses import replace

from referee.action.log import Log
from referee.app import App, State
from referee.fight.state import FightDesk
from sfcore.dice import RecordedDice
from sfcore.evening.party import come_back, set_out
from sfcore.model.actions import Edit
from sfcore.model.events import Event


def fight_of(state: State) -> FightDesk | None:
    """The fight that the party is in, if it is in one that can be read."""
    party = state.party
    desk = state.find(party.fight.evening.away) if party else None
    return desk if party and desk and desk.fight.evening.party == party.id else None


def gone_to(party: FightDesk, desk: FightDesk) -> FightDesk:
    said = Event("sets-out", "", {"title": desk.fight.title})
    return party.cancel().logging(set_out(party.fight, desk.id), said)


def back_from(party: FightDesk, desk: FightDesk) -> FightDesk:
    said = Event("comes-back", "", {"title": desk.fight.title})
    dice = RecordedDice()
    home = come_back(party.fight, desk.fight, dice)
    meanwhile = (Event(n.kind, n.who, n.facts, {n.who: home.piece(n.who).name}) for n in dice.notes)
    return party.cancel().logging(home, said, *meanwhile)


def keep_together(app: App, before: State) -> None:
    """Ending the party's fight brings it back, and undoing that on either desk undoes both."""
    party, desk = app.state.party, app.state.open_fight
    if party is None:
        return
    was = before.find(desk.id) if desk else None
    if (
        desk
        and was
        and desk.fight.evening.party == party.id
        and desk.fight.ended != was.fight.ended
    ):
        _after_the_fight_changed(app, party, desk)
    elif (desk := fight_of(app.state)) and desk.fight.ended and _was_home(before, party):
        app.put(_without_redo(party))
        app.put(_resumed(desk))
    elif (
        (left := fight_of(before)) and party.log.cursor < len(party.log) and not fight_of(app.state)
    ):
        app.notify(f"The party is as it was before “{left.fight.title}”. Redo sends it back there.")


def _was_home(before: State, party: FightDesk) -> bool:
    return (
        before.party is not None
        and before.party.id == party.id
        and not before.party.fight.evening.away
    )


def _after_the_fight_changed(app: App, party: FightDesk, desk: FightDesk) -> None:
    evening, last = party.fight.evening, party.result
    if desk.fight.ended and evening.away == desk.id:
        app.put(back_from(party, desk))
        app.show("party")
    elif not desk.fight.ended and evening.away != desk.id:
        just_back = (
            evening.came_from == desk.id and last and last.events[:1] and _is_return(last.events[0])
        )
        if just_back:
            app.put(_without_redo(party.cancel().undo()))
        else:
            app.notify("The party has moved on since this fight, so nothing here changes it now.")


def _is_return(event: Event) -> bool:
    return event.kind == "comes-back"


def _without_redo(party: FightDesk) -> FightDesk:
    """The fight may go on, and then that return would bring back the party as it no longer is."""
    return replace(party, log=Log(party.log.lines[: party.log.cursor], party.log.cursor))


def _resumed(desk: FightDesk) -> FightDesk:
    undone = desk.cancel().undo()
    return desk.cancel().start(Edit((), {"ended": False})) if undone.fight.ended else undone
