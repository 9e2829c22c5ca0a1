"""Asking the tactics about one attacker, and playing one fight out."""

from sfcore import RandomDice
from sfcore.analysis.forecast.opening import opening
from sfcore.analysis.forecast.playout import play_out
from sfcore.dice.budget import at_once
from sfcore.tactics.attack_choice import best_attack
from sfcore.tactics.battle import Battle


def best(fight, meters, armory=None, by="ann", at="bob"):
    """The option that one takes against the other, or None."""
    battle = Battle(fight, RandomDice(0), armory)
    choice = best_attack(battle, fight.piece(by), fight.piece(at), meters)
    return choice and choice.option


def played_out(start, dice, armory=None, battle=Battle):
    return at_once(play_out(start, battle(start.first_turn, dice, armory)))


def ending(fight, meters=40, seed=3):
    return played_out(opening(fight, meters), RandomDice(seed))
