"""Who is yet to move or act, and what each would do. Up next, Run and the forecast all ask here.

A proposal uses no dice, and is made of ordinary actions.
"""

from collections.abc import Iterable
from zlib import crc32

from sfcore.model.actions import Action, Advance, Attack
from sfcore.model.fight import Fight
from sfcore.rules.core.plan import strikes_back
from sfcore.rules.space.distance import range_between
from sfcore.rules.turn.progress import has_moved
from sfcore.tactics.acting import action_of
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.escape import getting_away
from sfcore.tactics.giving_way import giving_way
from sfcore.tactics.on_foot import moves_on_foot
from sfcore.tactics.squads import squad_attack, squad_move
from sfcore.tactics.vehicles import vehicle_move


def movers(battle: Battle, side: str) -> list[str]:
    """The side's vehicles that have anyone up aboard, and then the rest of it."""
    fight, own = battle.fight, battle.sides.get(side, [])
    if not fight.vehicles:
        return own
    manned = {fight.piece(each).aboard or each for each in battle.up}
    vehicles = [k for k in fight.vehicles if k in manned and fight.side_of(k) == side]
    return vehicles + [each for each in own if each not in fight.vehicles]


def propose_move(battle: Battle, ident: str, *, gives_way: bool = False) -> Proposal | None:
    """None for anyone who stays as they are, has moved or acted, or has passed this same move."""
    move = _move(battle, ident)
    if not (move and move.actions):
        return None
    if gives_way:
        move = giving_way(battle, move)
    passed = getattr(battle.fight.piece(ident), "passed_move", "")
    return None if passed and passed == move_key(battle.fight, ident, move.actions) else move


def move_key(fight: Fight, ident: str, actions: Iterable[Action]) -> str:
    """It is the same for the same move at the same range, whichever of a side that is toward."""
    said: list[object] = []
    for each in actions:
        if isinstance(each, Advance) and (goal := fight.find(each.toward)):
            meters = range_between(fight, fight.piece(ident), goal)
            said.append((each.meters, fight.side_of(goal.id), meters))
        else:
            said.append(each)
    return f"{crc32(repr(said).encode()):x}"


def _move(battle: Battle, ident: str) -> Proposal | None:
    fight = battle.fight
    if who := fight.characters.get(ident):
        if ident not in battle.up or who.body.aboard or who.acted_on == fight.turn:
            return None
        actions = () if has_moved(fight, who) else moves_on_foot(battle, who)
    elif (vehicle := fight.vehicles.get(ident)) and not vehicle.gone:
        return vehicle_move(battle, vehicle)
    elif (squad := fight.squads.get(ident)) and squad.is_up and squad.moved_on != fight.turn:
        actions = squad_move(battle, squad)
    else:
        return None
    return Proposal(ident, actions)


def is_yet_to_act(battle: Battle, ident: str) -> bool:
    fight = battle.fight
    if who := fight.characters.get(ident):
        able = ident in battle.up or (not who.gone and strikes_back(fight, who))
        return able and who.acted_on != fight.turn
    squad = fight.squads.get(ident)
    return ident in battle.up and (squad is None or squad.acted_on != fight.turn)


def _striking_back(proposal: Proposal | None) -> Proposal | None:
    """All that is left to someone who dropped on tied initiative is an attack."""
    if proposal and any(isinstance(each, Attack) for each in proposal.actions):
        return proposal._replace(why="down, but strikes back on the tie")
    return None


def propose_action(battle: Battle, ident: str) -> Proposal | None:
    """None for anyone who has acted this turn, or cannot."""
    if not is_yet_to_act(battle, ident):
        return None
    fight = battle.fight
    if who := fight.characters.get(ident):
        proposal = action_of(battle, who)
        return proposal if who.body.active else _striking_back(proposal)
    if squad := fight.squads.get(ident):
        actions = squad_attack(battle, squad)
        return Proposal(ident, actions) if actions else None
    vehicle = fight.vehicles[ident]
    escape = getting_away(battle, vehicle) if battle.stance(vehicle) == "flee" else None
    return Proposal(ident, (escape,), gets_away=True) if escape else None
