"""Asking the tactics about one attacker, and playing one fight out."""

from sfcore import RandomDice
from sfcore.analysis.forecast.opening import opening
from sfcore.analysis.forecast.playout import play_out
from sfcore.dice.budget import at_once
from sfcore.model.actions import RunSide
from sfcore.play.up_next import plan_of
from sfcore.tactics.attack_choice import best_attack
from sfcore.tactics.battle import Battle
from tests.support.table import play, set_up


def facing(meters, ours, theirs=None, **fight):
    """Side A's sheets and side B's, by id."""
    sheets = {k: {"side": "A", **v} for k, v in ours.items()}
    sheets |= {k: {"side": "B", **v} for k, v in (theirs or {"bob": {}}).items()}
    fight = set_up(**sheets, **fight)
    return fight if meters is None else play(fight, "range", by="/A", target="/B", meters=meters)


def proposed(fight, kind, who="ann"):
    lines = plan_of(fight, RunSide("A"))
    return [a for line in lines if (line.who, line.kind) == (who, kind) for a in line.actions]


def attack(fight, who="ann"):
    (only,) = proposed(fight, "attack", who)
    return only


def best(fight, meters, armory=None, by="ann", at="bob"):
    """The option that one takes against the other, or None."""
    battle = Battle(fight, RandomDice(0), armory)
    choice = best_attack(battle, fight.piece(by), fight.piece(at), meters)
    return choice and choice.option


def played_out(start, dice, armory=None, battle=Battle):
    return at_once(play_out(start, battle(start.first_turn, dice, armory)))


def ending(fight, meters=40, seed=3):
    return played_out(opening(fight, meters), RandomDice(seed))
