"""People, robots and creatures."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from sfcore.dice import Pool
from sfcore.model.armaments import OwnAttack
from sfcore.model.conditions import Condition, Conditions, adding, any_with, find, without
from sfcore.model.copying import copied_often
from sfcore.model.orders import Setting
from sfcore.model.place import Point
from sfcore.rulebook.condition_kinds import WITH_TRAIT, ConditionKind, Trait
from sfcore.rulebook.skill_rows import Trade

Status = Literal["active", "unconscious", "coma", "dead"]
Gait = Literal["stationary", "walking", "running", "dodging"]
CharacterKind = Literal["person", "robot", "creature"]

ABILITIES = ("str", "sta", "dex", "rs", "int", "log", "per", "ldr")
COMBAT_SKILLS = ("beam", "projectile", "gyrojet", "thrown", "melee", "martial-arts")
TRADES: tuple[str, ...] = get_args(Trade)
SKILLS = (*COMBAT_SKILLS, "medical", *TRADES)
# What a module prints: ranged chance, melee chance, punching score and initiative modifier.
PRINTED = ("rw", "m", "ps", "im")
# `RW --`, as `Character.printed` holds it and as it is written.
NO_GUN, NO_GUN_TEXT = 0, "--"
MOVES: tuple[Gait, ...] = get_args(Gait)
SIZES = ("tiny", "small", "medium", "large", "giant")
KINDS: tuple[CharacterKind, ...] = get_args(CharacterKind)
_OUT_COLD = WITH_TRAIT["out-cold"]


def wounded_at(full: int) -> int:
    """The most stamina that someone can have left and be wounded."""
    return full // 2


@copied_often
class Body(NamedTuple):
    """All that a roll can change about a character. It is kept small so that odds stay cheap."""

    stamina: int
    suit_wear: int = 0
    seu: int = 0
    burns: int = 0
    poison: int = 0
    aboard: str = ""
    conditions: Conditions = ()
    armor_wear: int = 0
    liner_wear: int = 0

    @property
    def status(self) -> Status:
        if self.stamina <= 0:
            return "dead"
        status: Status = "active"
        for condition in self.conditions:
            if condition.kind == "coma":
                return "coma"
            if condition.kind in _OUT_COLD:
                status = "unconscious"
        return status

    @property
    def active(self) -> bool:
        return self.status == "active" if self.conditions else self.stamina > 0

    def has(self, kind: ConditionKind) -> Condition | None:
        return find(self.conditions, kind) if self.conditions else None

    def has_any(self, trait: Trait) -> bool:
        return any_with(self.conditions, trait) if self.conditions else False

    def plus(
        self, kind: ConditionKind, until: int | None = None, amount: int = 0, other: str = ""
    ) -> "Body":
        new = Condition(kind, until, amount, other)
        return self._replace(conditions=adding(self.conditions, new))

    def minus(self, *kinds: ConditionKind) -> "Body":
        return self._replace(conditions=without(self.conditions, *kinds))


@copied_often
class Carried(NamedTuple):
    """A weapon with what is `loaded` in it, and how many `spare` loads are kept with it.

    Once one has been used, `usual` is the most spares that there were, or the most to throw.
    """

    id: str
    loaded: int = 0
    spare: int = 0
    on_pack: bool = False
    fired_on: int | None = None
    shots_fired: int = 0
    usual: int = 0


@copied_often
class Character(NamedTuple):
    """Fields that end in `_on` hold the turn on which that last happened."""

    id: str
    name: str
    scores: Mapping[str, int]
    body: Body
    side: str = ""
    group: str = ""
    kind: CharacterKind = "person"
    race: str = "human"
    size: str = "medium"
    skills: Mapping[str, int] = {}
    weapons: tuple[Carried, ...] = ()
    suit: str = ""
    screen: str = ""
    screen_on: bool = True
    power: str = ""
    gear: tuple[str, ...] = ()
    moving: Gait = "walking"
    prone: bool = False
    holstered: bool = False
    strapped: bool = True
    hidden: bool = False
    gone: str = ""
    note: str = ""
    rage: int = 0
    limbs: int = 4
    # Robots and creatures have a base chance, a blow and a speed of their own.
    attack: int = 0
    level: int = 0
    blow: Pool = Pool(0)
    reach: int = 0
    venom: tuple[int, int] = (0, 0)
    speed: int = 0
    at: Point | None = None
    heading: int = 0
    acted_on: int | None = None
    hit_on: int | None = None
    down_on: int | None = None
    died_on: int | None = None
    # Personal armor over a type A liner, leaving some locations bare, or made of mixed pieces.
    armor: str = ""
    liner: str = ""
    bare: tuple[str, ...] = ()
    mixed: bool = False
    # Empty is the usual plan for the race or kind. `vitals` opens anyone to every critical hit.
    body_plan: str = ""
    vitals: bool = False
    # Those of PRINTED that stand in for what the scores and skills would give.
    printed: Mapping[str, int] = {}
    player: str = ""
    # Whatever else they carry, as free text. `gear` is what the rules act on.
    equipment: str = ""
    doses: int = 0
    credits: int = 0
    experience: int = 0
    attacks: tuple[OwnAttack, ...] = ()
    # The kinds of harm that do nothing to them, and those that do half.
    immune: tuple[str, ...] = ()
    half: tuple[str, ...] = ()
    # The same in every fight and Library entry, from when it is first kept.
    identity: str = ""
    # The cover that they are in, soft or hard. Only `house.cover` reads how good it is.
    cover: str = ""
    cover_percent: int = 0
    cover_thickness: str = ""
    # Their orders: one of STANCES, whom to attack first, and whom to guard.
    stance: str = ""
    target: str = ""
    ward: str = ""
    # Whether the tactics keep them to one shot a turn, whatever their rate of fire.
    one_shot: bool = False
    # Whom they last attacked, and the weapon and setting that the referee last chose for them.
    last_target: str = ""
    last_setting: Setting | None = None
    # The meters covered on foot with no map, in that turn.
    advanced: int = 0
    advanced_on: int | None = None
    # The key of the proposed move that the referee last passed.
    passed_move: str = ""

    @property
    def stamina(self) -> int:
        return self.body.stamina

    @property
    def status(self) -> Status:
        return self.body.status

    @property
    def fighting(self) -> bool:
        """Up, and has neither fled nor surrendered."""
        return not self.gone and self.body.active

    @property
    def is_up(self) -> bool:
        return self.fighting

    @property
    def is_dead(self) -> bool:
        return self.body.stamina <= 0

    @property
    def gauge(self) -> tuple[int, int]:
        return self.body.stamina, self.scores["sta"]

    @property
    def aboard(self) -> str:
        return self.body.aboard

    @property
    def conditions(self) -> Conditions:
        return self.body.conditions

    def advanced_in(self, turn: int) -> int:
        return self.advanced if self.advanced_on == turn else 0

    def carried(self, weapon: str) -> Carried | None:
        for each in self.weapons:
            if each.id == weapon:
                return each
        return None

    def carrying(self, weapon: Carried) -> "Character":
        """This character with the weapon in place of the one of its id, or added."""
        return self._replace(weapons=self.weapons_with(weapon))

    def weapons_with(self, weapon: Carried) -> tuple[Carried, ...]:
        weapons = [*self.weapons]
        for place, each in enumerate(weapons):
            if each.id == weapon.id:
                weapons[place] = weapon
                return tuple(weapons)
        return *weapons, weapon

    def out_of_cover(self) -> "Character":
        return self._replace(cover="", cover_percent=0, cover_thickness="") if self.cover else self

    def covered_like(self, other: "Character") -> "Character":
        percent, thickness = other.cover_percent, other.cover_thickness
        return self._replace(cover=other.cover, cover_percent=percent, cover_thickness=thickness)

    def can_drive(self, vehicle: str) -> bool:
        return self.body.active and self.body.aboard == vehicle
