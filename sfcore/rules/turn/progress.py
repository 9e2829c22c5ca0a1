"""The steps of the turn follow what is played (`our.steps-follow`). They never stop anything."""

from collections.abc import Iterator

from sfcore.model.actions import Action, Attack, NextStep, RunSide
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import can_still_act, objections_to_acting
from sfcore.rules.space.trails import path_now
from sfcore.rules.turn.initiative import Phase, sequence
from sfcore.rules.vehicles.coasting import has_yet_to_move
from sfcore.rules.vehicles.control import is_driven


def _has_acted(fight: Fight, piece: Piece) -> bool:
    return isinstance(piece, (Character, Squad)) and piece.acted_on == fight.turn


def _has_an_action(fight: Fight, who: Character | Squad) -> bool:
    if _has_acted(fight, who):
        return False
    if isinstance(who, Squad):
        return who.fighting
    body = who.body
    helpless = body.conditions and not body.has("pinned") and objections_to_acting(fight, who)
    return can_still_act(fight, who) and not helpless


def has_moved(fight: Fight, piece: Piece) -> bool:
    """Whether it has moved in this turn. Being carried does not count."""
    if isinstance(piece, Character):
        on_the_map = piece.id in fight.trails and any(path_now(fight, piece.id))
        return on_the_map or piece.advanced_on == fight.turn
    if isinstance(piece, Vehicle):
        return piece.craft.moved is not None
    return isinstance(piece, Squad) and piece.moved_on == fight.turn


def still_to_play(fight: Fight) -> Iterator[tuple[str, Phase]]:
    """The id of each who has yet to move or act, with the step for it."""
    for each in fight.vehicles.values():
        may_start = (
            each.driver and is_driven(fight, each) and each.is_up and each.craft.moved is None
        )
        if may_start or has_yet_to_move(fight, each):
            yield each.id, Phase("move", fight.side_of(each.id))
    for who in fight.characters.values():
        if _has_an_action(fight, who):
            yield who.id, Phase("attack", who.side)
            if not (who.aboard or has_moved(fight, who)):
                yield who.id, Phase("move", who.side)
    for squad in fight.squads.values():
        if _has_an_action(fight, squad):
            yield squad.id, Phase("attack", squad.side)
            if not has_moved(fight, squad):
                yield squad.id, Phase("move", squad.side)


def open_steps(fight: Fight) -> set[Phase]:
    """The steps in which someone has yet to move or act."""
    return {step for _, step in still_to_play(fight)}


def _played(before: Fight, after: Fight) -> Iterator[Phase]:
    """The step that each move or attack between the two belongs to."""
    for piece in after.pieces():
        was = before.find(piece.id)
        if was is None or was is piece:
            continue
        if _has_acted(after, piece) and not _has_acted(before, was):
            yield Phase("attack", piece.side)
        elif has_moved(after, piece) and not has_moved(before, was):
            yield Phase("move", after.side_of(piece.id))


def _seen_through(action: Action) -> set[Phase]:
    """Running a whole side plays its step, even if all of it stay where they are."""
    if not isinstance(action, RunSide) or action.only:
        return set()
    kinds = {"move": action.moves, "attack": action.attacks}
    return {Phase(kind, action.side) for kind, is_run in kinds.items() if is_run}


def following(before: Fight, action: Action, after: Fight) -> Fight:
    """The fight after the action, at the step that play has come to."""
    if not after.order or after.turn != before.turn or after.order != before.order:
        return after
    if isinstance(action, NextStep):
        return after
    phases = sequence(after)
    out_of_turn = isinstance(action, Attack) and action.opportunity
    played = set() if out_of_turn else set(_played(before, after))
    seen_through = _seen_through(action)
    played |= seen_through
    step = max([after.step, *(phases.index(each) for each in played if each in phases)])
    # Whoever a run has left to think again still acts before the next side does.
    still_open = open_steps(after) - {each for each in seen_through if each.kind == "move"}
    if phases[step] not in still_open and (played or phases[step] in open_steps(before)):
        # A side whose attacks were jumped over still has them. A move that was is gone.
        later = [n for n, each in enumerate(phases) if each in still_open and n > step]
        owed = [n for n, each in enumerate(phases) if each in still_open and each.kind == "attack"]
        step = next(iter(later or owed), len(phases) - 1)
    return after if step == after.step else after._replace(step=step)
