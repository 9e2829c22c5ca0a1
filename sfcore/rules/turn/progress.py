"""The steps of the turn follow what is played (`our.steps-follow`). They never stop anything."""

from collections.abc import Iterator

from sfcore.model.actions import Action, Attack, NextStep
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.squad import Squad
from sfcore.rules.core.plan import can_still_act
from sfcore.rules.space.trails import path_now
from sfcore.rules.turn.initiative import Phase, sequence
from sfcore.rules.vehicles.coasting import yet_to_move


def _has_an_action(fight: Fight, who: Character | Squad) -> bool:
    if who.acted_on == fight.turn:
        return False
    return who.fighting if isinstance(who, Squad) else can_still_act(fight, who)


def still_to_play(fight: Fight) -> Iterator[tuple[str, Phase]]:
    """The id of each who has yet to move or act, with the step for it."""
    for each in yet_to_move(fight):
        yield each.id, Phase("move", fight.side_of(each.id))
    for who in fight.characters.values():
        if _has_an_action(fight, who):
            yield who.id, Phase("attack", who.side)
            if who.at and not who.aboard and not path_now(fight, who.id):
                yield who.id, Phase("move", who.side)
    for squad in fight.squads.values():
        if _has_an_action(fight, squad):
            yield squad.id, Phase("attack", squad.side)
            if squad.moved_on != fight.turn:
                yield squad.id, Phase("move", squad.side)


def open_steps(fight: Fight) -> set[Phase]:
    """The steps in which someone has yet to move or act."""
    return {step for _, step in still_to_play(fight)}


def _played(before: Fight, after: Fight) -> Iterator[Phase]:
    """The step that each move or attack between the two belongs to."""
    turn = after.turn
    for ident, who in after.characters.items():
        if (was := before.characters.get(ident, who)) is not who:
            if was.acted_on != who.acted_on == turn:
                yield Phase("attack", who.side)
            elif len(path_now(after, ident)) > len(path_now(before, ident)):
                yield Phase("move", who.side)
    for ident, squad in after.squads.items():
        old = before.squads.get(ident, squad)
        if old.acted_on != squad.acted_on == turn:
            yield Phase("attack", squad.side)
        elif old.moved_on != squad.moved_on == turn:
            yield Phase("move", squad.side)
    for ident, vehicle in after.vehicles.items():
        had_moved = before.vehicles.get(ident, vehicle).craft.moved is not None
        if vehicle.craft.moved is not None and not had_moved:
            yield Phase("move", after.side_of(ident))


def following(before: Fight, action: Action, after: Fight) -> Fight:
    """The fight after the action, at the step that play has come to."""
    if not after.order or after.turn != before.turn or after.order != before.order:
        return after
    if isinstance(action, NextStep):
        return after
    phases = sequence(after)
    out_of_turn = isinstance(action, Attack) and action.opportunity
    played = set() if out_of_turn else set(_played(before, after))
    step = max([after.step, *(phases.index(each) for each in played if each in phases)])
    still_open = open_steps(after)
    if phases[step] not in still_open and (played or phases[step] in open_steps(before)):
        # A side whose attacks were jumped over still has them. A move that was is gone.
        later = [n for n, each in enumerate(phases) if each in still_open and n > step]
        owed = [n for n, each in enumerate(phases) if each in still_open and each.kind == "attack"]
        step = next(iter(later or owed), len(phases) - 1)
    return after if step == after.step else after._replace(step=step)
