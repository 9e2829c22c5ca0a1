"""Star Frontiers combat rules. docs/python-api.md describes everything exported here."""

from sfcore.analysis.odds import Odds
from sfcore.dice import Pool, RandomDice, RecordedDice, UnansweredError
from sfcore.errors import BadInputError, ForbiddenError, RefereeError
from sfcore.files.expectations import play_scenario
from sfcore.files.scenario import load_scenario
from sfcore.model import actions
from sfcore.model.actions import Attack, EndTurn
from sfcore.model.fight import Fight
from sfcore.play.resolve import Outcome, objections, resolve
from sfcore.wording import tell

__all__ = [
    "Attack",
    "BadInputError",
    "EndTurn",
    "Fight",
    "ForbiddenError",
    "Odds",
    "Outcome",
    "Pool",
    "RandomDice",
    "RecordedDice",
    "RefereeError",
    "UnansweredError",
    "actions",
    "load_scenario",
    "objections",
    "play_scenario",
    "resolve",
    "tell",
]
