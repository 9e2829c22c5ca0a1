"""A unit of Ron McClung's squad combat, standing on one square of the grid."""

from typing import NamedTuple

from sfcore.dice import Pool
from sfcore.model.character import MOVES, Gait
from sfcore.model.conditions import Conditions
from sfcore.model.copying import copied_often
from sfcore.model.fields import COMBATANT, Field, named, words
from sfcore.rulebook import Rulebook

Square = tuple[int, int]
GROUNDS = ("open", "soft", "hard", "blocked")
FARTHEST_SQUARE = 1000


@copied_often
class Squad(NamedTuple):
    """`wounds` is damage that has not yet cost a body. `carriers` have the `heavy` weapon.

    With no `weapon` it fights hand to hand, for its `blow`.
    """

    id: str
    name: str
    bodies: int
    started: int
    sta: int
    dex: int
    strength: int
    level: int
    im: int
    morale: int
    side: str = ""
    weapon: str = ""
    seu: int = 0
    burst: bool = False
    blow: Pool = Pool(0)
    heavy: str = ""
    carriers: int = 0
    protection: int = 0
    wounds: int = 0
    broken: bool = False
    x: int = 0
    y: int = 0
    moving: Gait = "stationary"
    hidden: bool = False
    gone: str = ""
    note: str = ""
    moved_on: int | None = None
    acted_on: int | None = None
    lost_on: int | None = None
    # A printed ranged or melee chance, which stands in for score and skill. 0 is none.
    rw: int = 0
    m: int = 0
    # The same in every fight and Library entry, from when it is first kept.
    identity: str = ""
    # Its orders: one of STANCES, whom to attack first, and whom to guard.
    stance: str = ""
    target: str = ""
    ward: str = ""
    # The key of the proposed move that the referee last passed.
    passed_move: str = ""

    @property
    def square(self) -> Square:
        return self.x, self.y

    @property
    def is_up(self) -> bool:
        """Still on the map."""
        return self.bodies > 0 and not self.gone

    @property
    def fighting(self) -> bool:
        return self.is_up and not self.broken

    @property
    def is_dead(self) -> bool:
        return not self.bodies

    @property
    def gauge(self) -> tuple[int, int]:
        return self.bodies, self.started

    @property
    def group(self) -> str:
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

    def hurt(self, points: int) -> "Squad":
        """Each body's worth of damage removes one, and the rest carries over."""
        lost, wounds = divmod(self.wounds + points, self.sta)
        left = max(0, self.bodies - lost)
        return self._replace(bodies=left, wounds=wounds if left else 0)


def square_key(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def _weapons(book: Rulebook) -> dict[str, str]:
    """Grenades and stunners have no damage for one body to deal."""
    guns = (w for w in book.weapons.values() if w.dice or w.band_dice or w.burst_dice)
    return {"": "Hand to hand"} | named(guns)


def _heavy_weapons(book: Rulebook) -> dict[str, str]:
    return named((w for w in book.weapons.values() if w.heavy and not w.grenades), none=True)


SQUAD = {
    **COMBATANT,
    "x": Field("Square east", "number", -FARTHEST_SQUARE, FARTHEST_SQUARE),
    "y": Field("Square north", "number", -FARTHEST_SQUARE, FARTHEST_SQUARE),
    "bodies": Field("Bodies", "number", 0, 8),
    "started": Field("Starting size", "number", 1, 8),
    "sta": Field("STA a body", "number", 1, 9999),
    "dex": Field("DEX", "number", 1, 200),
    "strength": Field("STR", "number", 1, 200),
    "level": Field("Skill level", "number", 0, 8),
    "rw": Field("Printed RW", "number", 0, 200),
    "m": Field("Printed M", "number", 0, 200),
    "im": Field("IM", "number", 0, 20),
    "morale": Field("Morale", "number", 1, 100),
    "weapon": Field("Main weapon", "choice", choices=_weapons),
    "seu": Field("Dial", "number", 0, 100),
    "burst": Field("Fires bursts", "flag"),
    "blow": Field("Hand-to-hand damage", "dice"),
    "heavy": Field("Heavy weapon", "choice", choices=_heavy_weapons),
    "carriers": Field("Heavy weapons", "number", 0, 8),
    "protection": Field("Protection", "number", 0, 999),
    "wounds": Field("Wounds carried", "number", 0, 9999),
    "broken": Field("Broken", "flag"),
    "moving": Field("Moving", "choice", choices=words(*MOVES[:3])),
}
