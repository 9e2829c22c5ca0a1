"""The small values that roll steps work on, and the fixed facts they may look at."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from sfcore.dice import Band, Dice, Pool
from sfcore.model.actions import Attack
from sfcore.model.character import Body, Character
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Arm, Defense, Grenade


class Scene(NamedTuple):
    """The changing state of those an action can reach, each at its place on the stage.

    `worst` is the highest damage table row that each vehicle has suffered. `paid_hits` counts hits
    that cost power, and `bounce` is the meters and direction by which a grenade missed.
    """

    bodies: tuple[Body, ...]
    crafts: tuple[Craft, ...]
    walls: tuple[int, ...]
    worst: tuple[int, ...]
    paid_hits: int = 0
    bounce: tuple[int, int] | None = None

    def with_body(self, victim: "Victim", body: Body) -> "Scene":
        bodies, at = self.bodies, victim.place
        return Scene((*bodies[:at], body, *bodies[at + 1 :]), *self[1:])

    def with_craft(self, ride: "Ride", craft: Craft) -> "Scene":
        crafts, at = self.crafts, ride.place
        return Scene(self.bodies, (*crafts[:at], craft, *crafts[at + 1 :]), *self[2:])


class Victim:
    """A character on the stage."""

    __slots__ = ("book", "character", "fight", "id", "place", "ride", "steps")

    def __init__(self, fight: Fight, steps: "Steps", character: Character, place: int) -> None:
        self.fight = fight
        self.book = fight.rulebook
        self.steps = steps
        self.character = character
        self.id = character.id
        self.place = place
        self.ride: Ride | None = None


class Ride:
    """A vehicle on the stage, with those aboard, driver first."""

    __slots__ = ("book", "fight", "id", "place", "riders", "type", "vehicle")

    def __init__(self, fight: Fight, vehicle: Vehicle, place: int) -> None:
        self.fight = fight
        self.book = fight.rulebook
        self.vehicle = vehicle
        self.type = fight.type_of(vehicle)
        self.id = vehicle.id
        self.place = place
        self.riders: list[Victim] = []

    def aboard(self, scene: Scene) -> list[Victim]:
        return [each for each in self.riders if scene.bodies[each.place].aboard == self.id]

    @property
    def exposed(self) -> bool:
        """Whether needles, gas and blasts reach those aboard."""
        return self.vehicle.open or self.type.cycle or self.type.kind == "glider"


class Wall(NamedTuple):
    id: str
    place: int


Target = Victim | Ride | Wall


class Hit(NamedTuple):
    """How well an attack landed."""

    knockout: bool = False


class Strike(NamedTuple):
    """What a hit delivers.

    `source` is shot, melee, blast or crash. `dice` is what a vehicle's damage table adds, None if
    it cannot harm one. `sleep` names the duration that a failed Stamina check brings.
    """

    source: str
    defense: str
    pool: Pool = Pool(0)
    dice: int | None = None
    structure: int = 0
    sleep: str = ""
    needles: bool = False
    shock: bool = False
    burns: bool = False
    venom: tuple[int, int] = (0, 0)
    arm: Arm | None = None
    grenade: Grenade | None = None


class ToHit(NamedTuple):
    """The chance before automatic results, the lines that add up to it, and how d100 reads."""

    chance: int
    modifiers: tuple[Modifier, ...]
    bands: tuple[Band[Hit | None], ...]


class Aim(NamedTuple):
    """An attack as the to-hit step sees it. `band` is empty in melee."""

    fight: Fight
    attack: Attack
    attacker: Character
    arm: Arm
    skill: str
    band: str = ""
    burst: bool = False


class Steps(NamedTuple):
    """The steps of an attack that a system or an optional rule may replace."""

    range: Callable[[Rulebook, str], Modifier]
    cover: Callable[[Aim, str], Modifier | None]
    to_hit: Callable[[Aim, Sequence[Modifier]], ToHit]
    damage: Callable[[Dice, str, Strike, Hit], int]
    defenses: Callable[[Victim], Iterable[Defense]]
    wound: Callable[[Dice, Victim, Body, int, Strike, Hit], Body]
    initiative: Callable[[Fight, Character], int]
