"""The whole state of a fight."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from sfcore.errors import unknown
from sfcore.model.character import Character
from sfcore.model.conditions import Conditions
from sfcore.model.copying import copied_often
from sfcore.model.cues import Cue
from sfcore.model.evening import Evening
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Burst, Point, Stretch
from sfcore.model.seen import Glimpse, Seen
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import VehicleType

HazardKind = Literal["fuse", "smoke"]

TURNS_A_MINUTE = 10
TURNS_AN_HOUR = 600


class Structure(NamedTuple):
    """A door or a wall, breached when `points` reaches 0."""

    id: str
    name: str
    points: int
    full: int
    at: Point | None = None
    note: str = ""
    # The id of the obstacle on the map that it is a part of.
    obstacle: str = ""
    # It has been breached, and no longer stands for that part.
    gave_way: bool = False

    @property
    def is_up(self) -> bool:
        return self.points > 0

    @property
    def is_dead(self) -> bool:
        return not self.is_up

    @property
    def gauge(self) -> tuple[int, int]:
        return self.points, self.full

    @property
    def side(self) -> str:
        return ""

    @property
    def group(self) -> str:
        return ""

    @property
    def hidden(self) -> bool:
        return False

    @property
    def gone(self) -> str:
        return ""

    @property
    def aboard(self) -> str:
        return ""

    @property
    def heading(self) -> int:
        return 0

    @property
    def conditions(self) -> Conditions:
        return ()


class Hazard(NamedTuple):
    """A lit fuse, or a cloud of smoke, from turn `since` to the end of turn `until`."""

    id: str
    kind: HazardKind
    load: str
    since: int
    until: int
    by: str = ""
    targets: tuple[str, ...] = ()
    grams: int = 0
    placed: bool = False
    at: Point | None = None
    near: tuple[str, ...] = ()
    far: tuple[str, ...] = ()


@copied_often
class Gap(NamedTuple):
    """The remembered range between two pieces, parties or sides.

    In a chase, `meters` is along the ground, and negative once the chaser is past. `caught` is
    whether it was level or past as the last turn ended. Only an older save has a chase that is
    not `current`; see `rules/space/old_chases.py`. `way` is 1 if it runs up the line from its
    `first` end, -1 if down, and 0 if nobody has said.
    """

    between: tuple[str, str]
    meters: int
    chaser: str = ""
    current: bool = False
    caught: bool = False
    way: int = 0

    @property
    def first(self) -> str:
        return self.chaser or self.between[0]

    @property
    def quarry(self) -> str:
        return self.other(self.chaser)

    def other(self, one: str) -> str:
        first, second = self.between
        return second if first == one else first


class Waiting(NamedTuple):
    """Reinforcements that have yet to come in, and the ranges at which they will."""

    characters: Mapping[str, Character] = {}
    vehicles: Mapping[str, Vehicle] = {}
    squads: Mapping[str, Squad] = {}
    gaps: Mapping[str, Gap] = {}

    def pieces(self) -> list[Character | Vehicle | Squad]:
        return [*self.characters.values(), *self.vehicles.values(), *self.squads.values()]

    def holds(self, ident: str) -> bool:
        return ident in self.characters or ident in self.vehicles or ident in self.squads


# Every kind of piece answers to these, so that code need not ask which kind it has:
#   id, name, side, group, hidden, gone, heading, conditions
#   aboard   the id of the vehicle that it is in, if any
#   is_up    not down, crashed, wiped out, breached or gone
#   is_dead  killed, wrecked, wiped out or breached
#   gauge    what is left of it and what it began with; a vehicle has none
# All but a squad have `at`. `distance.position` places a squad too, and a rider with the vehicle.
Piece = Character | Vehicle | Structure | Squad
# A piece that can join a side or a party.
Member = Character | Vehicle | Squad
_SHELVES = {Character: "characters", Vehicle: "vehicles", Structure: "structures", Squad: "squads"}


@copied_often
class Fight(NamedTuple):
    """`order` is the sides by initiative, and `step` is how far the turn sequence has come."""

    rulebook: Rulebook
    title: str = ""
    system: str = "alpha-dawn"
    options: tuple[str, ...] = ()
    terrain: str = ""
    wind: int = 1
    real_dice: tuple[str, ...] = ()
    ended: bool = False
    turn: int = 1
    step: int = 0
    order: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    # Those of the tied sides who were not yet wounded when they tied.
    unwounded: tuple[str, ...] = ()
    characters: Mapping[str, Character] = {}
    vehicles: Mapping[str, Vehicle] = {}
    structures: Mapping[str, Structure] = {}
    hazards: Mapping[str, Hazard] = {}
    gaps: Mapping[str, Gap] = {}
    # Where each side stands on the line of a fight with no map, and any who stand apart from it.
    places: Mapping[str, int] = {}
    squads: Mapping[str, Squad] = {}
    # The squares of the squad grid that are not open ground, by "x,y".
    ground: Mapping[str, str] = {}
    trails: Mapping[str, tuple[Stretch, ...]] = {}
    bursts: tuple[Burst, ...] = ()
    # The side whose figures the players' view shows.
    players: str = ""
    # Where the referee's own picture lies: its width and its middle, in meters.
    picture_width: int = 100
    picture_east: int = 0
    picture_north: int = 0
    picture_shared: bool = True
    # A picture that has an id is shared only once its id is here.
    picture_shown: str = ""
    evening: Evening = Evening()
    # Of a party: the fallen of its last fight, with what they still carry.
    spoils: Mapping[str, Character] = {}
    # For the referee alone.
    notes: str = ""
    read_aloud: str = ""
    cues: Mapping[str, Cue] = {}
    waiting: Waiting = Waiting()
    obstacles: Mapping[str, Obstacle] = {}
    # Of the map that was last chosen or opened. A picture comes and goes with its map.
    map_id: str = ""
    # The meters to a square of the grid that drawing snaps to.
    grid: int = 5
    # Whether the players are shown only what their side can see, and what it has seen so far.
    fog: bool = False
    seen: Seen = Seen()
    glimpses: Mapping[str, Glimpse] = {}

    def is_on(self, switch: str) -> bool:
        """Whether the fight is played by this system or optional rule."""
        return switch == self.system or switch in self.options

    def character(self, who: str, place: str = "") -> Character:
        if who not in self.characters:
            raise unknown("character", who, self.characters, place)
        return self.characters[who]

    def vehicle(self, which: str, place: str = "") -> Vehicle:
        if which not in self.vehicles:
            raise unknown("vehicle", which, self.vehicles, place)
        return self.vehicles[which]

    def squad(self, which: str, place: str = "") -> Squad:
        if which not in self.squads:
            raise unknown("squad", which, self.squads, place)
        return self.squads[which]

    def find(self, which: str) -> Piece | None:
        usual = self.characters.get(which) or self.vehicles.get(which)
        return usual or self.structures.get(which) or self.squads.get(which)

    def piece(self, which: str, place: str = "") -> Piece:
        found = self.find(which)
        if found is None:
            raise unknown("id", which, (piece.id for piece in self.pieces()), place)
        return found

    def pieces(self) -> Iterator[Piece]:
        yield from self.characters.values()
        yield from self.vehicles.values()
        yield from self.structures.values()
        yield from self.squads.values()

    def type_of(self, vehicle: Vehicle) -> VehicleType:
        return self.rulebook.vehicles[vehicle.type]

    def ride(self, piece: Piece) -> Vehicle | None:
        if self.vehicles and type(piece) is Character:
            return self.vehicles.get(piece.body.aboard)
        return None

    def occupants(self, vehicle: Vehicle) -> list[Character]:
        """Those aboard, driver first."""
        ident = vehicle.id
        aboard = [each for each in self.characters.values() if each.body.aboard == ident]
        return sorted(aboard, key=lambda each: each.id != vehicle.driver) if aboard[1:] else aboard

    def side_of(self, which: str) -> str:
        """A vehicle with no side of its own is on its driver's."""
        piece = self.find(which)
        if isinstance(piece, Vehicle) and not piece.side:
            piece = self.characters.get(piece.driver)
        return piece.side if piece else ""

    @property
    def sides(self) -> list[str]:
        sides = [each.side for each in self.characters.values()]
        sides += [each.side or self.side_of(each.id) for each in self.vehicles.values()]
        sides += [each.side for each in self.squads.values()]
        return list(dict.fromkeys(sides))

    def put(self, *pieces: Piece) -> "Fight":
        """This fight with the pieces in place of those of the same ids, or added."""
        if len(pieces) == 1 and isinstance(who := pieces[0], Character):  # As most actions do.
            return self._replace(characters={**self.characters, who.id: who})
        if len(pieces) == 1 and isinstance(ride := pieces[0], Vehicle):
            return self._replace(vehicles={**self.vehicles, ride.id: ride})
        if not pieces:
            return self
        shelves: dict[str, Any] = {}
        for piece in pieces:
            shelf = _SHELVES[type(piece)]
            if shelf not in shelves:
                shelves[shelf] = dict(getattr(self, shelf))
            shelves[shelf][piece.id] = piece
        return self._replace(**shelves)

    def with_waiting(self) -> "Fight":
        """This fight with its reinforcements among the rest, for setting them up."""
        if not any(self.waiting):
            return self
        gaps = {**self.waiting.gaps, **self.gaps}
        return self.put(*self.waiting.pieces())._replace(gaps=gaps, waiting=Waiting())

    def free_id(self, stem: str) -> str:
        """The stem, or the stem with the first number that nothing here has taken."""
        groups = {each.group for each in self.characters.values()}
        name, number = stem, 1
        while self.find(name) or self.waiting.holds(name) or name in self.hazards or name in groups:
            number += 1
            name = f"{stem}-{number}"
        return name
