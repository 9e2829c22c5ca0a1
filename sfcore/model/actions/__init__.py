"""Everything a referee can ask for, as plain data. docs/scenarios.md describes each field."""

import re
from typing import get_args

from sfcore.model.actions.care import (
    Award,
    Loot,
    PatchUp,
    Recharge,
    ReloadAll,
    RepairAll,
    Rest,
    Restock,
)
from sfcore.model.actions.combat import Attack, Blast, GroupAttack, Throw
from sfcore.model.actions.ground import Draw, Erase, OpenDoor, ResetFog, Reveal, SingleOut, UseMap
from sfcore.model.actions.ids import Ids as Ids
from sfcore.model.actions.people import Act, Check, Fall, GroupAct, Skill, Treat
from sfcore.model.actions.referee import (
    Add,
    AddCue,
    Afflict,
    Cure,
    Damage,
    DropCue,
    Edit,
    HandOver,
    Heal,
    Heed,
    PutOff,
    Recruit,
    Remove,
    Revise,
    RollDice,
)
from sfcore.model.actions.space import Advance, LayOut, Place, Range, Shift, Walk
from sfcore.model.actions.squads import Muster, Paint, SquadAttack, SquadMove
from sfcore.model.actions.turn import EndTurn, Initiative, NextStep, Pass, RunSide, Surprise
from sfcore.model.actions.vehicles import Crash, Mishap, Move, Repair, StraightOn
from sfcore.model.actions.vehicles import Leg as Leg

Action = (
    Attack
    | GroupAttack
    | Throw
    | Blast
    | Act
    | GroupAct
    | Treat
    | Check
    | Skill
    | RollDice
    | Move
    | StraightOn
    | Walk
    | Advance
    | Shift
    | Place
    | LayOut
    | Draw
    | UseMap
    | Erase
    | OpenDoor
    | SingleOut
    | Reveal
    | ResetFog
    | Crash
    | Mishap
    | Repair
    | Fall
    | Damage
    | Heal
    | Afflict
    | Cure
    | Add
    | Recruit
    | Remove
    | Edit
    | Revise
    | HandOver
    | PatchUp
    | Loot
    | ReloadAll
    | Recharge
    | Restock
    | RepairAll
    | Award
    | Rest
    | Range
    | SquadAttack
    | SquadMove
    | Paint
    | Muster
    | Surprise
    | Initiative
    | AddCue
    | Heed
    | PutOff
    | DropCue
    | NextStep
    | Pass
    | RunSide
    | EndTurn
)


def name_of(kind: type) -> str:
    """An action's name in files: EndTurn is end-turn."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "-", kind.__name__).lower()


ACTIONS: dict[str, type[Action]] = {name_of(kind): kind for kind in get_args(Action)}
