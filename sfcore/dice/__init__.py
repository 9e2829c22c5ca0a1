"""Dice notation, and the sources that answer a rule's questions."""

from sfcore.dice.budget import Budget, TooLargeError
from sfcore.dice.exact import EveryAnswer, Spread
from sfcore.dice.notation import D10, D100, Pool
from sfcore.dice.questions import (
    Answer,
    Band,
    DeclaredShot,
    Note,
    Question,
    Rolled,
    band_at,
    either,
)
from sfcore.dice.recorded import RecordedDice, UnansweredError
from sfcore.dice.rehearsal import Rehearsal
from sfcore.dice.rough import RoughAnswers
from sfcore.dice.source import Dice, RandomDice

__all__ = [
    "D10",
    "D100",
    "Answer",
    "Band",
    "Budget",
    "DeclaredShot",
    "Dice",
    "EveryAnswer",
    "Note",
    "Pool",
    "Question",
    "RandomDice",
    "RecordedDice",
    "Rehearsal",
    "Rolled",
    "RoughAnswers",
    "Spread",
    "TooLargeError",
    "UnansweredError",
    "band_at",
    "either",
]
