"""Surprise, initiative for any number of sides, and the turn sequence."""

from itertools import groupby
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of, within
from sfcore.model.actions import Initiative, NextStep, Surprise
from sfcore.model.fight import Fight
from sfcore.rules.abilities import MOST_MODIFIER, check_score, is_wounded, score
from sfcore.rules.pipeline import steps_for
from sfcore.rules.plan import Plan


class Phase(NamedTuple):
    """A step of the turn: initiative, declare, move or attack, and whose it is."""

    kind: str
    side: str = ""


def sequence(fight: Fight) -> list[Phase]:
    """Those who lost the initiative declare and move first, and attack last."""
    if not fight.order:
        return [Phase("initiative")]
    moves = [Phase("move", side) for side in reversed(fight.order)]
    attacks = [Phase("attack", side) for side in fight.order]
    return [Phase("initiative"), Phase("declare", fight.order[-1]), *moves, *attacks]


def plan_next_step(fight: Fight, action: NextStep) -> Plan:
    last = len(sequence(fight)) - 1
    step = min(fight.step + 1, last) if action.to is None else within(action.to, 0, last, "to")
    return Plan(lambda _: fight._replace(step=step))


def plan_surprise(fight: Fight, action: Surprise) -> Plan:
    within(action.modifier, -MOST_MODIFIER, MOST_MODIFIER, "modifier")
    checkers = [fight.character(each, "targets") for each in action.targets]

    def run(dice: Dice) -> Fight:
        surprised = []
        for who in checkers:
            needed = check_score(fight.rulebook, who, who.body, "int") + action.modifier
            alert = dice.check("surprise", who.id, needed)
            dice.tell("alert" if alert else "surprised", who.id)
            if not alert:
                surprised.append(who._replace(body=who.body.plus("surprised", fight.turn)))
        return fight.put(*surprised)

    return Plan(run)


class _Contender(NamedTuple):
    """A squad has no RS, so sides of squads that tie simply roll again."""

    id: str
    modifier: int
    rs: int = 0


def _contenders(fight: Fight) -> dict[str, list[_Contender]]:
    """Each side that is still up, with those of it who are not surprised."""
    modifier = steps_for(fight.system, fight.options).initiative
    sides: dict[str, list[_Contender]] = {}
    for who in fight.characters.values():
        if who.fighting:
            ready = sides.setdefault(who.side, [])
            if not who.body.has("surprised"):
                rs = score(fight.rulebook, who, "rs")
                ready.append(_Contender(who.id, modifier(fight, who), rs))
    for squad in fight.squads.values():
        if squad.standing:
            sides.setdefault(squad.side, []).append(_Contender(squad.id, squad.im))
    return sides


def plan_initiative(fight: Fight, action: Initiative) -> Plan:
    for leader in action.leaders:
        fight.character(leader, "leaders")
    for side in action.order:
        one_of(side, fight.sides, "order", "side")
    members = _contenders(fight)
    if not members and not action.order:
        raise BadInputError("nobody is up to take the initiative")
    alert = {side: ready for side, ready in members.items() if ready}

    def roll(dice: Dice, side: str) -> tuple[int, int]:
        chosen = [each for each in alert[side] if each.id in action.leaders] or alert[side]
        leader = max(chosen, key=lambda each: each.modifier)
        pool = fight.rulebook.pool("initiative")
        total = dice.total(
            "initiative", leader.id, pool._replace(bonus=pool.bonus + leader.modifier)
        )
        dice.tell("initiative", leader.id, side=side, total=total)
        return total, max(each.rs for each in alert[side])

    def rank(dice: Dice, sides: list[str], tied: list[str]) -> list[str]:
        """The higher total goes first, then the best RS. Sides level on both roll again."""
        if len(sides) < 2:
            return sides
        rolls = {side: roll(dice, side) for side in sides}
        order = []
        best_first = sorted(sides, key=rolls.__getitem__, reverse=True)
        for _, same_total in groupby(best_first, key=lambda side: rolls[side][0]):
            levels = [list(level) for _, level in groupby(same_total, key=rolls.__getitem__)]
            for level in levels:
                tied += level if len(levels) > 1 else ()
                order += rank(dice, level, tied)
        return order

    def run(dice: Dice) -> Fight:
        tied: list[str] = []
        first = list(dict.fromkeys(action.order)) or rank(dice, list(alert), tied)
        order = (*first, *(side for side in members if side not in first))
        kind = "order-tied" if tied else "order"
        dice.tell(
            kind, "", side=order[0], order=", then ".join(each or "no side" for each in order)
        )
        people = fight.characters.values() if tied else ()
        unwounded = tuple(c.id for c in people if c.side in tied and not is_wounded(c))
        return fight._replace(
            order=order, tied=tuple(dict.fromkeys(tied)), unwounded=unwounded, step=1
        )

    return Plan(run)
