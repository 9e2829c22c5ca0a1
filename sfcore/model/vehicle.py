"""Ground vehicles, fliers and gliders."""

from collections.abc import Mapping
from math import cos, radians
from typing import Literal, NamedTuple, get_args

from sfcore.model.armaments import Mount
from sfcore.model.conditions import Condition, Conditions, adding, any_with, find, without
from sfcore.model.copying import copied_often
from sfcore.model.place import Point, Stretch, ahead
from sfcore.rulebook.condition_kinds import ConditionKind, Trait

Steering = Literal["free", "jammed-straight", "jammed-left", "jammed-right"]
STEERING: tuple[Steering, ...] = get_args(Steering)


@copied_often
class Craft(NamedTuple):
    """All that a roll can change about a vehicle. The figures are its present, damaged ones.

    `moved` is the meters it has gone this turn, None before its move, and `gained` is how many of
    them were along the line of a chase. `astray` is its heading from that line. `braked` is the
    speed that it has shed since the turn began. `track` is its path during one action's rolls.
    """

    top_speed: int
    turn_speed: int
    acceleration: int
    deceleration: int
    turns: int
    fuel: int = 0
    speed: int = 0
    altitude: int = 0
    steering: Steering = "free"
    crashed: bool = False
    conditions: Conditions = ()
    moved: int | None = None
    braked: int = 0
    at: Point | None = None
    heading: int = 0
    track: tuple[Stretch, ...] = ()
    gained: float = 0
    astray: int = 0

    @property
    def burning(self) -> bool:
        return self.has("burning") is not None

    @property
    def under_way(self) -> bool:
        """Moving, or hovering."""
        return self.speed > 0 or self.altitude > 0

    @property
    def starting_speed(self) -> int:
        """Its speed as the turn began, which all of the turn's changes are measured from."""
        return self.speed + self.braked

    def has(self, kind: ConditionKind) -> Condition | None:
        return find(self.conditions, kind)

    def has_any(self, trait: Trait) -> bool:
        return any_with(self.conditions, trait) if self.conditions else False

    def plus(
        self, kind: ConditionKind, until: int | None = None, amount: int = 0, other: str = ""
    ) -> "Craft":
        new = Condition(kind, until, amount, other)
        return self._replace(conditions=adding(self.conditions, new))

    def minus(self, *kinds: ConditionKind) -> "Craft":
        return (
            self._replace(conditions=without(self.conditions, *kinds)) if self.conditions else self
        )

    def at_turn_start(self) -> "Craft":
        return self._replace(moved=None, braked=0, gained=0)

    def at_speed(self, speed: int) -> "Craft":
        if speed == self.speed:
            return self
        return self._replace(speed=speed, braked=self.starting_speed - speed)

    def setting_off(self) -> "Craft":
        """As a move begins. A second one in the turn adds to the ground that the first gained."""
        return self._replace(moved=0, gained=0 if self.moved is None else self.gained)

    def travel(self, meters: int, aside: int = 0, *, sliding: bool = False) -> "Craft":
        """Go straight on, and `aside` meters to the right. Every move is made of these."""
        along: float = meters
        if self.astray:
            along = meters * cos(radians(self.astray)) + aside * cos(radians(self.astray + 90))
        moved = (self.moved or 0) + meters
        gained = round(along if self.moved is None else self.gained + along, 2)
        if not self.at or not (meters or aside):
            return self._replace(moved=moved, gained=gained)
        at = ahead(self.at, self.heading, meters)
        at = ahead(at, self.heading + 90, aside) if aside else at
        stretch = Stretch(self.at, at, self.speed, sliding or not self.steers)
        return self._replace(moved=moved, gained=gained, at=at, track=(*self.track, stretch))

    def swing(self, degrees: int) -> "Craft":
        return self._replace(
            heading=(self.heading + degrees) % 360, astray=(self.astray + degrees) % 360
        )

    @property
    def steers(self) -> bool:
        return self.steering == "free" and not self.has("going-down")

    def back_on_line(self) -> "Craft":
        """After a move that was steered freely. One that faces straight back is on the line."""
        if self.astray % 180 and self.steers and not self.has("recovering"):
            return self._replace(astray=0)
        return self


@copied_often
class Vehicle(NamedTuple):
    """With no `driver` named, an unlisted crew is at the controls, unless it is `abandoned`."""

    id: str
    name: str
    type: str
    craft: Craft
    side: str = ""
    driver: str = ""
    open: bool = False
    hidden: bool = False
    gone: str = ""
    note: str = ""
    mounts: tuple[Mount, ...] = ()
    abandoned: bool = False
    # The same in every fight and Library entry, from when it is first kept.
    identity: str = ""
    # Unless its driver has orders: one of STANCES, whom to attack first, and whom to guard.
    stance: str = ""
    target: str = ""
    ward: str = ""
    # The key of the proposed move that the referee last passed.
    passed_move: str = ""

    @property
    def has_unlisted_crew(self) -> bool:
        return not (self.driver or self.abandoned)

    def with_gunner(self, place: int, gunner: str) -> "Vehicle":
        mounts = [*self.mounts]
        mounts[place] = mounts[place]._replace(gunner=gunner)
        return self._replace(mounts=tuple(mounts))

    def recrewed(self, ids: Mapping[str, str]) -> "Vehicle":
        """With its driver and gunners under their new ids. A post with none is left empty."""
        mounts = tuple(each._replace(gunner=ids.get(each.gunner, "")) for each in self.mounts)
        return self._replace(driver=ids.get(self.driver, ""), mounts=mounts)

    @property
    def is_up(self) -> bool:
        return not (self.gone or self.craft.crashed)

    @property
    def is_dead(self) -> bool:
        return self.craft.has("wrecked") is not None

    @property
    def gauge(self) -> None:
        return None

    @property
    def group(self) -> str:
        return ""

    @property
    def aboard(self) -> str:
        return ""

    @property
    def at(self) -> Point | None:
        return self.craft.at

    @property
    def heading(self) -> int:
        return self.craft.heading

    @property
    def conditions(self) -> Conditions:
        return self.craft.conditions


def is_a_stopped_vehicle(piece: object) -> bool:
    """One that hovers has stopped too."""
    return isinstance(piece, Vehicle) and not piece.craft.speed
