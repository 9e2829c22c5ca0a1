"""Everything a referee can ask for, as plain data. docs/scenarios.md describes each field."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from sfcore.dice import Pool
from sfcore.model.character import Character
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Point
from sfcore.model.squad import Squad, Square
from sfcore.model.vehicle import Vehicle

Ids = tuple[str, ...]


class Attack(NamedTuple):
    """A shot, throw or blow. Shots go to the targets in order, and any left over to the last.

    The fight remembers its weapon and setting as the referee's choice, unless it was `proposed`.
    """

    by: str
    targets: Ids
    weapon: str = "unarmed"
    range: int | None = None
    shots: int | None = None
    seu: int | None = None
    mode: str = ""
    cover: str = ""
    modifier: int = 0
    aimed: bool = False
    scope: bool = False
    wrong_hand: bool = False
    two_weapons: bool = False
    opportunity: bool = False
    head_on: bool = False
    from_behind: bool = False
    crowd: bool = False
    bystander: str = ""
    behind: str = ""
    load: str = ""
    grams: int | None = None
    timer: int = 0
    near: Ids = ()
    far: Ids = ()
    shift: int = 0
    result_shift: int = 0
    hidden: int | None = None
    obscured: str = ""
    mounted: bool | None = None
    compensator: bool = False
    proposed: bool = False
    # Whether a new `range` is for both sides, rather than for this pair alone.
    for_sides: bool = False


class GroupAttack(NamedTuple):
    """Several attacks as one action. Anyone whom the rules stop holds fire.

    One whose target has dropped takes the next of the `targets`, or of the others' targets.
    """

    attacks: tuple[Attack, ...]
    targets: Ids = ()


class Throw(NamedTuple):
    """A grenade, thrown or launched `at` a point on the map."""

    by: str
    weapon: str
    at: Point
    load: str = ""
    grams: int | None = None
    timer: int = 0
    modifier: int = 0
    shift: int = 0
    result_shift: int = 0
    cover: str = ""


class Blast(NamedTuple):
    """A grenade, charge or parabattery goes off where it is, now or after `timer` turns."""

    load: str
    targets: Ids = ()
    near: Ids = ()
    far: Ids = ()
    grams: int | None = None
    timer: int = 0
    placed: bool = False
    by: str = ""
    battery: int = 0
    at: Point | None = None
    stray: bool = False
    number: int = 1


class Act(NamedTuple):
    """A character spends the turn on a `deed`, such as reload, defend or take-over."""

    by: str
    deed: str
    target: str = ""
    item: str = ""
    meters: int = 0


class GroupAct(NamedTuple):
    """Several deeds as one action. Anyone whom the rules stop is left out."""

    acts: tuple[Act, ...]


class Treat(NamedTuple):
    target: str
    treatment: str
    by: str = ""
    hospital: bool = False
    alien: bool = False


class Check(NamedTuple):
    by: Ids
    ability: str
    modifier: int = 0


class Skill(NamedTuple):
    """A check of a `subskill`. With no `level` for the thing worked on, it is the `target`'s."""

    by: str
    subskill: str
    level: int | None = None
    target: str = ""
    alien: bool = False
    modifier: int = 0


class RollDice(NamedTuple):
    """Dice that only go in the log, such as 2d10-1d5."""

    notation: str


class Leg(NamedTuple):
    """Go `after` meters straight on, then make the `move`: left, right, slip-left or slip-right."""

    after: int
    move: str


class Move(NamedTuple):
    """A vehicle's move. `turns` and `slips` go right when positive; a `route` spells them out.

    With `through`, no obstacle stops it. With no map and no chase, `advance` is how many of its
    meters take it `toward` someone, or away if negative.
    """

    vehicle: str
    speed: int | None = None
    turns: int = 0
    slips: int = 0
    climb: int = 0
    maneuver: str = ""
    target: str = ""
    modifier: int = 0
    route: tuple[Leg, ...] = ()
    through: bool = False
    advance: int = 0
    toward: str = ""


class StraightOn(NamedTuple):
    """Every vehicle on the map or in a chase that has yet to move goes on as it was."""


class Walk(NamedTuple):
    """The first goes `to` the point on foot, and the others keep their places beside them.

    Each goes round what is in their way, or with `through` straight there.
    """

    by: Ids
    to: Point
    through: bool = False


class Place(NamedTuple):
    """Put pieces on the map, whatever the rules of movement. With no `at`, take them off it."""

    targets: Ids
    at: Point | None = None
    heading: int | None = None


class LayOut(NamedTuple):
    """Put everyone who has no place on the map, by the ranges that the fight remembers."""


class Draw(NamedTuple):
    """Add obstacles, or replace those of the same ids. `afresh` first erases all that there are.

    One whose id is empty is given a new one.
    """

    obstacles: tuple[Obstacle, ...]
    afresh: bool = False


class UseMap(NamedTuple):
    """Put the fight on one of the maps that ship, with each side at one of its starts."""

    map: str


class Erase(NamedTuple):
    ids: Ids


class OpenDoor(NamedTuple):
    door: str
    shut: bool = False


class SingleOut(NamedTuple):
    """Make a door, or the part of a wall nearest a point, a structure that can be attacked."""

    obstacle: str
    at: Point | None = None


class Reveal(NamedTuple):
    """Show the players these pieces despite the fog, or with none named, all the ground."""

    targets: Ids = ()


class ResetFog(NamedTuple):
    """Leave these pieces to the fog again, or with none named, forget all that was seen."""

    targets: Ids = ()


class Crash(NamedTuple):
    """A vehicle hits something solid, the ground, another vehicle or someone on foot.

    With `at`, it happened at that point of this turn's path.
    """

    vehicle: str
    into: str = ""
    angle: str = "side"
    at: Point | None = None


class Mishap(NamedTuple):
    """A row of the vehicle's damage table takes effect. With no `result`, it loses control."""

    vehicle: str
    result: str = ""


class Repair(NamedTuple):
    vehicle: str


class Fall(NamedTuple):
    by: str
    meters: int
    jump: bool = False


class Damage(NamedTuple):
    """Damage from outside the rules. With a `defense`, the suits and screens against it count."""

    targets: Ids
    points: Pool
    defense: str = "none"
    burns: bool = False


class Heal(NamedTuple):
    targets: Ids
    points: Pool


class Afflict(NamedTuple):
    """Give a condition for `turns`, or until it is cured."""

    targets: Ids
    condition: str
    turns: int | None = None
    amount: int = 0


class Cure(NamedTuple):
    targets: Ids
    condition: str


class Add(NamedTuple):
    """Bring in ready-made pieces. They get new ids where theirs are taken.

    `rows` are the home-made rows that they use. The fight's rulebook gains those that it lacks.
    """

    characters: tuple[Character, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()
    squads: tuple[Squad, ...] = ()
    rows: Mapping[str, Any] = {}


class Recruit(NamedTuple):
    """Bring in `number` of a stock opponent, robot, creature, vehicle or structure, or a race.

    One of a race has the `weapons`, skill `level` with them, and any other `values` of the sheet.
    """

    type: str
    number: int = 1
    side: str = ""
    name: str = ""
    level: int | None = None
    hidden: bool = False
    rolled: bool = False
    aboard: str = ""
    riding: str = ""
    speed: int = 0
    altitude: int = 0
    weapons: Ids = ()
    values: Mapping[str, Any] = {}


class Remove(NamedTuple):
    targets: Ids


class Edit(NamedTuple):
    """Set any fields of the targets, or of the fight itself when there are none.

    `more` and `less` start from what each target has: a step of a number, or items of a list.
    """

    targets: Ids = ()
    values: Mapping[str, Any] = {}
    more: Mapping[str, Any] = {}
    less: Mapping[str, Any] = {}


class HandOver(NamedTuple):
    by: str
    target: str
    item: str


class PatchUp(NamedTuple):
    """A whole round of treatment, by the best medic unless one is named.

    Like the actions below, with no `targets` it is for the players' side. `skip` names treatments
    to leave out, such as `dana.major-surgery`.
    """

    targets: Ids = ()
    by: str = ""
    skip: Ids = ()
    hospital: bool = False


class Loot(NamedTuple):
    """Take these `items` from the fallen, or everything. Unless `by` one, they are shared out."""

    items: Ids = ()
    by: str = ""


class ReloadAll(NamedTuple):
    """Reload each weapon that is under half full, or to `top_up`, each that is not full."""

    targets: Ids = ()
    top_up: bool = False


class Recharge(NamedTuple):
    targets: Ids = ()


class Restock(NamedTuple):
    targets: Ids = ()


class RepairAll(NamedTuple):
    """The most skilled has a try at each vehicle and robot, unless all is mended `outright`."""

    targets: Ids = ()
    outright: bool = False


class Award(NamedTuple):
    """So many `points` of experience to each."""

    points: int
    targets: Ids = ()


class Rest(NamedTuple):
    hours: int = 0
    days: int = 0
    targets: Ids = ()
    hospital: bool = False


class Advance(NamedTuple):
    """Go on foot along the line of a fight with no map, or with negative `meters`, back off.

    Each goes `toward` that piece, group or side, or else their nearest enemy, as far as arm's
    length.
    """

    by: Ids
    meters: int
    toward: str = ""


class Shift(NamedTuple):
    """Correct where these stand on the line, by so many `meters` toward a piece. It is no move."""

    targets: Ids
    meters: int
    toward: str


class Range(NamedTuple):
    """Remember the range between two parties or sides. If the first `chases`, it follows moves.

    A chase that they are already in goes on from this range, unless this `ends` it.
    """

    by: str
    target: str
    meters: int
    chases: bool = False
    ends: bool = False


class SquadAttack(NamedTuple):
    by: str
    target: str
    modifier: int = 0
    cover: str = ""


class SquadMove(NamedTuple):
    """A unit stays, walks or runs, as the way `to` the square requires."""

    by: str
    to: Square


class Paint(NamedTuple):
    """Make squares of the squad grid open, soft, hard or blocked."""

    squares: tuple[Square, ...]
    ground: str


class Muster(NamedTuple):
    """A lone character takes to the squad grid as a unit of one."""

    by: str


class Surprise(NamedTuple):
    targets: Ids
    modifier: int = 0


class Initiative(NamedTuple):
    """A side uses its best IM, unless it has one of the `leaders`. An `order` skips the roll."""

    leaders: Ids = ()
    order: Ids = ()


class Revise(NamedTuple):
    """Play on with the standard rulebook and these `edits`, which are JSON."""

    edits: str = "{}"


class AddCue(NamedTuple):
    """Set a `Cue`. A target may be a group. Those who are to arrive wait outside from now.

    With the `id` of a cue for the same targets, it changes when that one is due.
    """

    does: str
    targets: Ids = ()
    side: str = ""
    turn: int = 0
    damage: int = 0
    leader: str = ""
    half: bool = False
    id: str = ""


class Heed(NamedTuple):
    """Do what the cue says."""

    cue: str


class PutOff(NamedTuple):
    """The cue is silent until the next turn."""

    cue: str


class DropCue(NamedTuple):
    cue: str


class NextStep(NamedTuple):
    """Move on in the turn sequence, or go straight `to` a step."""

    to: int | None = None


class Pass(NamedTuple):
    """They give up this turn's action, or only its `move`. A vehicle goes on as it was."""

    by: Ids
    move: bool = False


class RunSide(NamedTuple):
    """A side heeds its cues, moves and acts by its tactics, or `only` these pieces and groups do.

    Whoever has moved or acted this turn does not do so again.
    """

    side: str
    only: Ids = ()
    moves: bool = True
    attacks: bool = True


class EndTurn(NamedTuple):
    """End this turn and start the next, `turns` times over."""

    turns: int = 1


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
