"""What obstacles do to an attack: they stop it, or give cover that the modifier names."""

from collections.abc import Hashable, Iterator

from sfcore.errors import Objection
from sfcore.model.action_limits import WHOLLY
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.obstacles import label_of
from sfcore.model.place import Point
from sfcore.rulebook.rows import Weapon
from sfcore.rules.core.scene import Aim
from sfcore.rules.core.steps import Steps
from sfcore.rules.space.sight import (
    CLEAR,
    Cover,
    Spot,
    View,
    in_the_way,
    over_a_lob,
    spot_of,
    view_from,
    view_of,
)

# What an attack is aimed at: a piece's id, or a point on the ground.
Mark = str | Point


def _ends(fight: Fight, by: str, mark: Mark) -> tuple[Spot, Spot] | None:
    eye = spot_of(fight, fight.piece(by))
    target = spot_of(fight, fight.piece(mark)) if isinstance(mark, str) else Spot(mark)
    return (eye, target) if eye and target else None


def _view(fight: Fight, by: str, mark: Mark) -> View:
    """A point or a structure may be out of sight, but never has cover."""
    if isinstance(mark, str) and not isinstance(target := fight.piece(mark), Structure):
        return view_of(fight, fight.piece(by), target)
    ends = _ends(fight, by, mark)
    return View(view_from(fight, *ends).blocked_by) if ends else CLEAR


def _is_lobbed(aim: Aim) -> bool:
    return isinstance(aim.arm, Weapon) and aim.arm.grenades


def _label(fight: Fight, ident: str) -> str:
    return label_of(fight.rulebook, fight.obstacles[ident])


def blocked(fight: Fight, by: str, mark: Mark, *, lobbed: bool = False) -> Iterator[Objection]:
    """The objection, if an obstacle leaves the attack no way through."""
    ends = _ends(fight, by, mark) if fight.obstacles else None
    if ends is None or not (blocker := view_from(fight, *ends).blocked_by):
        return
    name = fight.piece(mark).name if isinstance(mark, str) else "that spot"
    if not lobbed:
        what = _label(fight, in_the_way(fight, *ends) or blocker)
        text = f"{fight.piece(by).name} cannot see {name}: {what} is in the way."
        yield Objection("blocked", text, "our.sight")
    elif over := over_a_lob(fight, *ends):
        text = f"A grenade cannot be lobbed to {name}: {_label(fight, over)} is in the way."
        yield Objection("blocked", text, "our.map-blast")


def obstructions(aim: Aim, mark: Mark) -> Iterator[Objection]:
    return blocked(aim.fight, aim.attack.by, mark, lobbed=_is_lobbed(aim))


def cover_from_ground(aim: Aim, steps: Steps, mark: Mark) -> Modifier | None:
    """The best that the ground gives, unless the referee has named the cover for this attack."""
    fight, attack = aim.fight, aim.attack
    if not fight.obstacles or attack.cover:
        return None
    # For someone aboard, the percent hidden is of their vehicle's cover. The ground still counts.
    if attack.hidden is not None and not (isinstance(mark, str) and fight.piece(mark).aboard):
        return None
    view = _view(fight, attack.by, mark)
    if view.blocked_by and _is_lobbed(aim):
        ends = _ends(fight, attack.by, mark)
        what = _label(fight, (ends and in_the_way(fight, *ends)) or view.blocked_by)
        line = steps.cover(aim._replace(attack=attack._replace(cover="hard", hidden=None)), "hard")
        return line and line._replace(label=f"Lobbed over {what}", rule="our.map-blast")
    lines = (_line(aim, steps, each) for each in view.covers)
    return min(filter(None, lines), key=lambda line: line.value, default=None)


def _line(aim: Aim, steps: Steps, cover: Cover) -> Modifier | None:
    fight, obstacle = aim.fight, aim.fight.obstacles[cover.by]
    advanced = fight.is_on("house.cover")
    material = (advanced and obstacle.material) or ("hard" if cover.hard else "soft")
    kind = "hard" if material == "hard" else "soft"
    thickness = "dense" if material == "dense" else ""
    attack = aim.attack._replace(cover=kind, hidden=cover.hidden, obscured=thickness)
    line = steps.cover(aim._replace(attack=attack), kind)
    if line is None:
        return None
    label = (
        f"{'Dense soft' if thickness else kind.capitalize()} cover from {_label(fight, cover.by)}"
    )
    if advanced and cover.hidden < WHOLLY - 1:
        label += f", {cover.hidden}% hidden"
    return line._replace(label=label, rule="our.map-cover")


def lie_of_the_ground(fight: Fight, who: Piece, target: Piece) -> Hashable:
    """Attacks between the same two are planned alike for as long as this is the same."""
    view = view_of(fight, who, target)
    if view.blocked_by and (ends := _ends(fight, who.id, target.id)):
        return "under a roof" if over_a_lob(fight, *ends) else "behind a wall"
    return view.covers
