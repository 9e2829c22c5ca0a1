"""Running a side: its cues, its moves and then its attacks, as one action (`our.run-side`)."""

from collections.abc import Iterable

from sfcore.dice import Dice, Rehearsal
from sfcore.errors import BadInputError, one_of
from sfcore.model.actions import Act, Action, Attack, Edit, Heed, Move, RunSide, SquadAttack, Treat
from sfcore.model.fields import slug
from sfcore.model.fight import Fight
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.referee.cues import due_cues
from sfcore.rules.vehicles.collisions import collisions
from sfcore.tactics.armory import Armory
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.fitted import with_mount_taken
from sfcore.tactics.holding_fire import explained
from sfcore.tactics.targets import no_range_to, worth_attacking
from sfcore.tactics.turns import is_yet_to_act, movers, propose_action, propose_move


def _taking_part(fight: Fight, order: RunSide) -> set[str]:
    """A group stands for its members. A vehicle goes with its driver, and brings its crew."""
    whole = fight.with_waiting()
    one_of(order.side, whole.sides, "side")
    if not (order.moves or order.attacks):
        raise BadInputError("a side must either move or attack", "moves")
    side = [each for each in whole.pieces() if whole.side_of(each.id) == order.side]
    ids = set() if order.only else {each.id for each in side}
    for name in order.only:
        named = {p.id for p in side if name in {p.id, p.aboard}}
        named = named or {p.id for p in side if p.group and slug(p.group) == slug(name)}
        if not named:
            raise BadInputError(f"{whole.piece(name, 'only').name} is on another side", "only")
        ids |= named
    return ids | {each.id for each in whole.vehicles.values() if each.driver in ids}


def _cue_to_heed(fight: Fight, ids: set[str], heeded: list[Proposal]) -> Proposal | None:
    for due in due_cues(fight):
        proposal = Proposal(due.who[0].id, (Heed(due.cue),)) if due.who else None
        if proposal and proposal not in heeded and all(each.id in ids for each in due.who):
            return proposal
    return None


def _opening_moves(battle: Battle, order: RunSide, ids: set[str]) -> list[Proposal]:
    """Heed the cues that are due, and move. It gives what was done."""
    done: list[Proposal] = []
    while cue := _cue_to_heed(battle.fight, ids, done):
        battle.do(cue)
        done.append(cue)
    if not order.moves:
        return done
    for ident in movers(battle, order.side):
        if ident in ids and (move := propose_move(battle, ident, gives_way=True)):
            battle.do(move)
            done.append(move)
    return done


def _moves_and_plans(
    battle: Battle, order: RunSide, ids: set[str], *, explain: bool = False
) -> tuple[list[Proposal], list[Proposal]]:
    """The moves are made, and the actions are only planned."""
    moves = _opening_moves(battle, order, ids)
    if not order.attacks:
        return moves, []
    acting = (each for each in battle.sides.get(order.side, ()) if each in ids)
    return moves, _plans(battle, acting, explain=explain)


def _plans(battle: Battle, ids: Iterable[str], *, explain: bool) -> list[Proposal]:
    """Nobody counts on a mount that an earlier plan uses, or a vehicle that it takes away."""
    fight, plans, gone = battle.fight, [], set[str]()
    for ident in ids:
        if (who := fight.characters.get(ident)) and who.aboard in gone:
            continue
        if proposal := propose_action(battle, ident):
            plans.append(explained(battle, proposal) if explain else proposal)
            for action in proposal.actions:
                battle.fight = with_mount_taken(battle.fight, action)
                if isinstance(action, Edit) and action.values.get("gone"):
                    gone.update(action.targets)
    battle.fight = fight
    return plans


def rehearse(
    fight: Fight, order: RunSide, armory: Armory | None = None
) -> tuple[list[Proposal], list[Proposal]]:
    """The cues and moves, and then the actions, that running the side would bring."""
    battle = Battle(fight, Rehearsal(), armory)
    return _moves_and_plans(battle, order, _taking_part(fight, order), explain=True)


def missing_ranges(fight: Fight, order: RunSide) -> list[Proposal]:
    """Those who would take part, and have no range to go by."""
    battle, ids = Battle(fight, Rehearsal()), _taking_part(fight, order)
    ready = (each for each in battle.sides.get(order.side, ()) if is_yet_to_act(battle, each))
    people = (fight.characters[each] for each in ready if each in ids and each in fight.characters)
    lacking = (Proposal(who.id, no_range_to=no_range_to(battle, who)) for who in people)
    return [each for each in lacking if each.no_range_to]


def _give_the_range(fight: Fight, lacking: Proposal) -> str:
    one, other = fight.piece(lacking.who), fight.piece(lacking.no_range_to)
    return f"Give the range from {one.name} to {other.name}."


def plan_run_side(fight: Fight, order: RunSide) -> Plan:
    ids, objections = _taking_part(fight, order), Objections()
    for lacking in missing_ranges(fight, order)[:1]:
        objections.forbid("no-range", _give_the_range(fight, lacking), "our.run-side")

    def run(dice: Dice) -> Fight:
        battle = Battle(fight, dice)
        dice.tell("runs-side", "", side=order.side or "No side")
        moves, plans = _moves_and_plans(battle, order, ids)
        _tell_of_meetings(dice, battle.fight, moves)
        as_shown = plans
        if plans and _may_have_rolled(dice):
            _, as_shown = _moves_and_plans(Battle(fight, Rehearsal()), order, ids)
        shown = {each.who: each for each in as_shown}
        for planned in plans:
            if planned.no_range_to:
                dice.tell("left-out", planned.who, why=_give_the_range(battle.fight, planned))
            elif proposal := _as_it_stands(battle, planned):
                if planned.who in shown and _kinds(proposal) <= _kinds(shown[planned.who]):
                    battle.do(proposal)
                else:
                    dice.tell("thinks-again", planned.who)
        return battle.fight

    return Plan(run, objections)


def _tell_of_meetings(dice: Dice, fight: Fight, moves: list[Proposal]) -> None:
    """The referee did not draw these paths, so might not notice. A bump is meant to meet."""
    made = [each for move in moves for each in move.actions if isinstance(each, Move)]
    bumps = [{each.vehicle, each.target} for each in made]
    for crash in collisions(fight, (each.vehicle for each in made)):
        if crash.into in fight.vehicles and {crash.vehicle, crash.into} not in bumps:
            dice.tell("paths-meet", crash.vehicle, target=crash.into)


def _may_have_rolled(dice: Dice) -> bool:
    """Moves with no roll or choice in them have gone just as they were rehearsed."""
    return not dice.listens or any(each.rolls or each.kind == "chosen" for each in dice.notes)


def _kinds(proposal: Proposal) -> set[object]:
    """What it would use or do, whatever the target."""
    return {
        (each.weapon, each.mode, each.load) if isinstance(each, Attack) else _deed(each)
        for each in proposal.actions
    }


def _deed(action: Action) -> object:
    if isinstance(action, Act):
        return action.deed, action.item
    return action.treatment if isinstance(action, Treat) else type(action)


def _as_it_stands(battle: Battle, planned: Proposal) -> Proposal | None:
    if _still_stands(battle, planned):
        return planned._replace(option=None)
    return propose_action(battle, planned.who)


def _still_stands(battle: Battle, planned: Proposal) -> bool:
    """The plan that was shown is kept, unless its target has dropped or a friend is in the way."""
    first = planned.actions[0]
    warnings = battle.warnings(first) if is_yet_to_act(battle, planned.who) else None
    if warnings is None or warnings & {"crowd", "crowded"}:
        return False
    if isinstance(first, Attack):
        return all(worth_attacking(battle, each) for each in first.targets)
    return not isinstance(first, SquadAttack) or first.target in battle.up
