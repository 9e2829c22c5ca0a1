"""What the chosen shooter cannot see, and what the party has not. It follows the tap."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from referee.fight.state import FightDesk
from sfcore.analysis.map.shading import Spot, eye_of, out_of_sight
from sfcore.geometry.viewshed import Shape
from sfcore.model.fight import Fight
from sfcore.play.fog.ground import Fogged, charting, fogged_ground
from sfcore.play.fog.lookouts import unseen

_NOTHING = Markup("")
# A dark map cannot be shaded much darker, so it is lit first.
_LIGHT = '<path class="light" d="M-9000-9000H9000V9000H-9000z"/>'


def fog_shape(fogged: Fogged | None) -> Markup:
    """web/boot/map/masked.js cuts the same shape out of the players' picture."""
    if fogged is None:
        return _NOTHING
    boxes = (fogged.within, *fogged.clear)
    path = "".join([f"M{w:.9g} {s:.9g}H{e:.9g}V{n:.9g}H{w:.9g}z" for w, s, e, n in boxes])
    return Markup(f'<path class="fog" d="{path}"/>')


def _path(shapes: Iterable[Shape]) -> str:
    outlines = (" ".join([f"{x:.2f} {y:.2f}" for x, y in each]) for each in shapes)
    return "".join([f"M{each}z" for each in outlines])


def shade_shape(looks: list[list[Shape]]) -> Markup:
    """Where all the looks are hidden: the first one's shadows, cut to each of the others'."""
    first, *others = map(_path, looks)
    shape = f'<path class="shade" d="{first}"/>'
    for number, path in enumerate(others):
        clip = f'<clipPath id="shade-{number}"><path d="{path}"/></clipPath>'
        shape = f'{clip}<g clip-path="url(#shade-{number})">{shape}</g>'
    return Markup(_LIGHT + shape) if first else _NOTHING


class Sightlines:
    """`shade` and `fog` are for layers of the map, and `unseen` holds the ids of those in the fog.

    Old shading is dropped at once. Old fog stays until the new is ready, so that it never blinks.
    """

    def __init__(self) -> None:
        self.shade = self.fog = _NOTHING
        self.unseen: frozenset[str] = frozenset()
        self._desk = ""
        self._shaded: object = None
        self._fogged: Fight | None = None
        self._to_shade: tuple[Fight, Spot] | None = None
        self._looks: Iterator[object] | None = None
        self._on_map = False

    @property
    def waiting(self) -> bool:
        return bool(self._to_shade or self._looks)

    def follow(self, desk: FightDesk | None, *, on_map: bool) -> None:
        """The fog is worked out on any screen, or the next move's tap would have to do it."""
        self._on_map = on_map
        shooters = desk.actors if desk and on_map and desk.panel == "attack" else []
        eye = eye_of(desk.fight, shooters[0]) if desk and shooters else None
        shaded = (eye, desk.fight.obstacles, desk.fight.rulebook) if desk and eye else None
        if shaded != self._shaded:
            self._shaded, self.shade = shaded, _NOTHING
            self._to_shade = (desk.fight, eye) if desk and eye else None
        fogged = desk.fight if desk and desk.fight.fog else None
        if fogged is None or (desk and desk.id != self._desk):
            self.fog, self.unseen = _NOTHING, frozenset()
        if fogged is not self._fogged:
            self._fogged, self._looks = fogged, fogged and charting(fogged)
        self._desk = desk.id if desk else ""

    def work(self) -> bool:
        """A short piece of what is waiting. True if the map has something new to show."""
        before = self.shade, self.fog, self.unseen
        to_shade, looks, fight = self._to_shade, self._looks, self._fogged
        self._to_shade = self._looks = None
        if to_shade:
            self.shade, self._looks = shade_shape(out_of_sight(*to_shade)), looks
        elif looks and next(looks, None):
            self._looks = looks
        elif looks and fight:
            self.fog, self.unseen = fog_shape(fogged_ground(fight)), unseen(fight)
        return self._on_map and before != (self.shade, self.fog, self.unseen)
