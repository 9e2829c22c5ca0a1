"""Giving up a move or an action, so that the turn goes on without it."""

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Pass
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.core.plan import Plan
from sfcore.rules.vehicles.coasting import has_yet_to_move, kept_going


def plan_pass(fight: Fight, action: Pass) -> Plan:
    pieces = [fight.piece(each, "by") for each in dict.fromkeys(action.by)]
    if not pieces:
        raise BadInputError("name who passes", "by")
    for piece in pieces:
        if not (
            isinstance(piece, Character | Squad) or (action.move and piece.id in fight.vehicles)
        ):
            what = "move" if action.move else "action"
            raise BadInputError(f"{piece.name} has no {what} to pass", "by")

    def run(dice: Dice) -> Fight:
        after = fight
        for piece in pieces:
            after = _passed(dice, after, after.piece(piece.id), move=action.move)
        for ident, key in zip(action.by, action.declined, strict=False):
            after = _remembering(after, after.piece(ident), key)
        return after

    return Plan(run)


def _remembering(fight: Fight, piece: Piece, key: str) -> Fight:
    """A vehicle that is under way is somewhere else each turn, so it is asked each turn."""
    if isinstance(piece, Structure) or (isinstance(piece, Vehicle) and piece.craft.under_way):
        return fight
    return fight.put(piece._replace(passed_move=key))


def _passed(dice: Dice, fight: Fight, piece: Piece, *, move: bool) -> Fight:
    """A vehicle that is under way cannot stay where it is, so it goes on as it was."""
    if isinstance(piece, Vehicle) and has_yet_to_move(fight, piece):
        return kept_going(dice, fight, piece)
    turn = fight.turn
    dice.tell("stays-put" if move else "waits", piece.id)
    if isinstance(piece, Vehicle):
        piece = piece._replace(craft=piece.craft._replace(moved=piece.craft.moved or 0))
    elif isinstance(piece, Character) and move:
        piece = piece._replace(advanced=piece.advanced_in(turn), advanced_on=turn)
    elif isinstance(piece, Squad) and move:
        piece = piece._replace(moved_on=turn)
    elif isinstance(piece, Character | Squad):
        piece = piece._replace(acted_on=turn)
    return fight.put(piece)
