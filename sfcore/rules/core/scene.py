"""The small values that roll steps work on, and the fixed facts they may look at."""

from typing import TYPE_CHECKING, NamedTuple

from sfcore.dice import Band, Pool
from sfcore.model.actions import Attack
from sfcore.model.character import Body, Character
from sfcore.model.copying import copied_often
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.model.place import Point
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Arm, Grenade
from sfcore.rulebook.variant_rows import Location

if TYPE_CHECKING:
    from sfcore.rules.core.steps import Steps

COLOURS = ("cobalt", "blue", "green", "yellow")


class Impact(NamedTuple):
    """A vehicle has run into an obstacle, and come to rest `at` this point."""

    vehicle: str
    what: str
    at: Point
    speed: int

    def warning(self, name: str) -> str:
        """For the vehicle of this name, while it is still to come."""
        return f"{name} will hit {self.what} at {self.speed} m/turn"


@copied_often
class Scene(NamedTuple):
    """The changing state of those an action can reach, each at its place on the stage.

    `worst` is the highest damage table row that each vehicle has suffered. `paid_hits` counts hits
    that cost power, and `bounce` is the meters and direction by which a grenade missed.
    `squads` are those that a blast has reached, as it left them.
    """

    bodies: tuple[Body, ...]
    crafts: tuple[Craft, ...]
    walls: tuple[int, ...]
    worst: tuple[int, ...]
    paid_hits: int = 0
    bounce: tuple[int, int] | None = None
    squads: tuple[Squad, ...] = ()
    impacts: tuple[Impact, ...] = ()

    def with_body(self, victim: "Victim", body: Body) -> "Scene":
        bodies = [*self.bodies]
        bodies[victim.place] = body
        return Scene(tuple(bodies), *self[1:])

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

    __slots__ = ("book", "fight", "id", "obstructed", "place", "riders", "type", "vehicle")

    def __init__(self, fight: Fight, vehicle: Vehicle, place: int) -> None:
        self.fight = fight
        self.book = fight.rulebook
        self.vehicle = vehicle
        self.type = fight.type_of(vehicle)
        self.id = vehicle.id
        self.place = place
        self.riders: list[Victim] = []
        # Whether obstacles can stop it.
        self.obstructed = bool(fight.obstacles)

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
    """How well an attack landed. A `colour` does `share` percent of maximum damage."""

    knockout: bool = False
    colour: str = ""
    share: int = 0


def coloured(book: Rulebook, colour: str) -> Hit:
    return Hit(colour=colour, share=book.colours[colour].share)


def glancing(book: Rulebook) -> Hit:
    """A hit by accident: a stray shot, or a grenade that has bounced."""
    return coloured(book, COLOURS[-1])


class Share(NamedTuple):
    """Damage that lands in one place. `limb` numbers one of an amorphous body's."""

    points: int
    location: Location | None = None
    limb: int = 0


class Strike(NamedTuple):
    """What a hit delivers.

    `source` is shot, melee, blast or crash. `dice` is what a vehicle's damage table adds, None if
    it cannot harm one. `sleep` names the duration that a failed Stamina check brings. `punch`
    is the Punching Score within the pool's bonus, `rounds` is the size of a burst, and `charges`
    is the power that one shot spends.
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
    punch: int = 0
    rounds: int = 0
    charges: int = 0
    # The rule that gave its figure against structures.
    structure_rule: str = "struct.damage"
    # Who takes hold of the victim, if anyone does.
    holder: str = ""
    gas: bool = False


class ToHit(NamedTuple):
    """The chance before automatic results, the lines that add up to it, and how d100 reads.

    Under Zebulon it has a strike `column`, with the highest roll of each colour in `tops`. Those
    are a `stand_in` until the referee gives the book's.
    """

    chance: int
    modifiers: tuple[Modifier, ...]
    bands: tuple[Band[Hit | None], ...]
    column: str = ""
    tops: tuple[int, ...] = ()
    stand_in: bool = False

    def facts(self, hit: Hit | None) -> dict[str, object]:
        """What an event tells of the roll."""
        facts: dict[str, object] = {"chance": self.chance, "modifiers": self.modifiers}
        if self.column:
            facts |= {"column": self.column, "tops": " ".join(map(str, self.tops))}
            facts |= {"colour": hit.colour if hit else "white", "stand_in": int(self.stand_in)}
        return facts


class Aim(NamedTuple):
    """An attack as the to-hit step sees it. `band` is empty in melee."""

    fight: Fight
    attack: Attack
    attacker: Character
    arm: Arm
    skill: str
    band: str = ""
    burst: bool = False
