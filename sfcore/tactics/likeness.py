"""When two attacks are alike, so that the plan of one serves for the other.

Every field of a character or a squad counts unless it is named here, so a new one is safe.
"""

from collections.abc import Hashable, Mapping
from operator import itemgetter
from typing import get_origin

from sfcore.model.character import Body, Character
from sfcore.model.fight import Fight
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.combat.ground_cover import lie_of_the_ground
from sfcore.rules.combat.melee import opponents
from sfcore.rules.people.abilities import attacks_wounded
from sfcore.rules.people.defenses import works
from sfcore.rules.people.limbs import OUT
from sfcore.rules.space.blast_areas import behind_smoke
from sfcore.rules.space.distance import heading_straight
from sfcore.rules.space.grid import ground, squares_apart
from sfcore.rules.turn.progress import has_moved

Mover = Character | Vehicle

_NO_BEARING = {
    "id", "name", "side", "group", "note", "player", "identity", "hidden", "holstered",
    "equipment", "doses", "credits", "experience", "acted_on", "down_on", "died_on",
    "stance", "target", "ward", "last_target", "last_setting", "passed_move",
}  # fmt: skip
# Only what an attack reads is taken from these.
_READ_IN_PART = {"body", "weapons", "at", "heading", "hit_on", "advanced", "advanced_on"}
# These change a chance to hit, and never what a hit does.
_POSTURE = ("moving", "prone", "cover", "cover_percent", "cover_thickness")
_BUILD = [f for f in Character._fields if f not in {*_NO_BEARING, *_READ_IN_PART, *_POSTURE}]
_posture = itemgetter(*map(Character._fields.index, _POSTURE))
_build = itemgetter(*map(Character._fields.index, _BUILD))
_TYPES: dict[str, object] = Character.__annotations__
_TABLES = [place for place, name in enumerate(_BUILD) if get_origin(_TYPES[name]) is Mapping]

_NO_BEARING_ON_SALVOS = {*_NO_BEARING, "x", "y", "wounds", "moved_on", "lost_on"}
_unit = itemgetter(*(n for n, f in enumerate(Squad._fields) if f not in _NO_BEARING_ON_SALVOS))


class Builds:
    """Numbers the characters, so that those with the same scores, skills and defenses share one."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._last_seen: dict[str, tuple[object, int]] = {}

    def number(self, who: Character) -> int:
        build = _build(who)
        seen = self._last_seen.get(who.id)
        if seen is None or seen[0] != build:
            key = [*build]
            for place in _TABLES:
                key[place] = frozenset(key[place].items())
            seen = build, self._numbers.setdefault(tuple(key), len(self._numbers))
            self._last_seen[who.id] = seen
        return seen[1]


def can_steady(fight: Fight, who: Character) -> bool:
    """Whether what has happened to them this turn leaves room for careful aim."""
    return who.hit_on != fight.turn and not has_moved(fight, who)


def spent(book: Rulebook, who: Character) -> tuple[bool, bool]:
    """Whether the suit, and whether the screen, has stopped working."""
    suit, screen = who.suit, who.screen
    return (
        bool(suit) and not works(book.defenses[suit], who.body),
        bool(screen) and not works(book.defenses[screen], who.body),
    )


def _kinds(state: Body | Craft) -> Hashable:
    """Its conditions, but not how long they last. An amorphous body's limbs are numbered."""
    return frozenset(
        [c.kind + c.other if c.kind.endswith(OUT) else c.kind for c in state.conditions]
    )


def seat(fight: Fight, piece: Mover) -> Hashable:
    """What an attack reads of the vehicle that this is, or is aboard."""
    ride = piece if isinstance(piece, Vehicle) else fight.ride(piece)
    if ride is None:
        return None
    craft, kind = ride.craft, fight.type_of(ride)
    speed, fast = craft.speed, fight.rulebook.figure("fast-vehicle")
    motion = speed > 0, speed > fast, speed > kind.open_speed, craft.altitude > 0
    drives = ride.driver == piece.id
    return ride.type, drives, ride.open, motion, craft.conditions and _kinds(craft)


def as_attacker(builds: Builds, fight: Fight, who: Character) -> Hashable:
    """All about them that bears on the plan of an attack, but for its weapon and setting."""
    body = who.body
    state = attacks_wounded(fight, who), body.conditions and _kinds(body)
    return builds.number(who), _posture(who), state, body.aboard and seat(fight, who)


def as_target(builds: Builds, fight: Fight, foe: Mover) -> Hashable:
    if isinstance(foe, Vehicle):
        return seat(fight, foe)
    body = foe.body
    state = (
        body.conditions and _kinds(body),
        (foe.suit or foe.screen) and spent(fight.rulebook, foe),
    )
    return builds.number(foe), _posture(foe), state, body.aboard and seat(fight, foe)


def between(fight: Fight, who: Character, foe: Mover) -> Hashable:
    """What bears on the plan and belongs to neither alone, but for range. It is None if nothing."""
    crowd = len(brawlers(fight, who, foe)) if type(foe) is Character and foe.body.conditions else 0
    if not (crowd or fight.vehicles or fight.hazards or fight.obstacles):
        return None
    return (
        crowd and 1 + (crowd >= fight.rulebook.figure("melee-crowd")),
        who.aboard == (foe.aboard or foe.id),
        isinstance(foe, Vehicle) and heading_straight(fight, who, foe),
        behind_smoke(fight, who, foe.id),
        lie_of_the_ground(fight, who, foe) if fight.obstacles else None,
    )


def brawlers(fight: Fight, who: Character, foe: Mover) -> list[str]:
    """The others who are in melee with the foe."""
    if isinstance(foe, Character) and foe.body.conditions:
        return [each.id for each in opponents(fight, foe) if each.id != who.id]
    return []


def between_squads(fight: Fight, squad: Squad, foe: Squad) -> Hashable:
    """All that bears on the salvos of one unit at another."""
    view = lie_of_the_ground(fight, squad, foe) if fight.obstacles else None
    cover = ground(fight, foe.square), behind_smoke(fight, squad, foe.id), view
    return _unit(squad), squares_apart(squad.square, foe.square), foe.moving, cover
