"""What the action being drafted adds to the map: its path, rings, blast or legal squares."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise, starmap

from markupsafe import Markup

from referee.action.forms.ranges import band_name
from referee.fight.state import FightDesk
from referee.map import board, bringing
from referee.odds.view import percent
from referee.ui.form import Form
from sfcore.analysis.map.arcs import arc_of
from sfcore.analysis.map.footpaths import footpaths, squad_path
from sfcore.analysis.map.move_preview import hits, preview
from sfcore.analysis.map.reach import landing, meters_left, spreads_of, squares_in_reach
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, Blast, Move, SquadMove, Throw, Walk
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point, Stretch, ahead, between
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import ranged_row
from sfcore.play.choices.ground import sees
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.arsenal import Armament, in_hand
from sfcore.rules.space.distance import position, range_between
from sfcore.rules.space.grid import middle_of

_MOST_HITS = 4


@dataclass
class Sketch:
    """`to_fit` are points that a fit should take in."""

    shapes: list[Markup] = field(default_factory=list)
    marks: list[Markup] = field(default_factory=list)
    to_fit: list[Point] = field(default_factory=list)

    def ring(self, at: Point, radius: float, words: str) -> None:
        self.shapes.append(board.circle(at, radius, "ring"))
        self.marks.append(board.mark((at[0], at[1] + radius), words, "ring", radius=radius))


def sketch(desk: FightDesk, form: Form, chances: Mapping[str, int | None]) -> Sketch:
    """`chances` are those to hit each enemy, by id."""
    drawn = Sketch()
    try:
        _draw(drawn, desk, form)
    except BadInputError:
        return Sketch()  # The readout says what is wrong with the action.
    held = in_hand(desk.fight, form.aiming) if form.aiming else None
    for ident, chance in chances.items():
        if at := position(desk.fight, desk.fight.piece(ident)):
            beyond = "Out of range" if not held or held.bears_on(at) else "Out of arc"
            if chance is None and not sees(desk.fight, desk.actors[0], desk.fight.piece(ident)):
                beyond = "Unseen"
            words = beyond if chance is None else f"{chance}%"
            drawn.marks.append(board.mark(at, words, "chance", token=ident))
    return drawn


def _draw(drawn: Sketch, desk: FightDesk, form: Form) -> None:
    fight, action, actors = desk.fight, form.action, desk.actors
    if isinstance(action, Blast):
        _blast(drawn, fight, action)
    if desk.panel == bringing.PANEL:
        points = desk.draft.points
        drawn.shapes.append(board.line(starmap(Stretch, pairwise(points)), "plotted"))
        drawn.marks += [board.mark(at, "✕", "risk meeting") for at in points]
    here = position(fight, actors[0]) if actors else None
    if here is None:
        return
    if desk.panel == "attack":
        _attack(drawn, desk, form, actors[0], here)
    elif isinstance(action, Move):
        _move(drawn, fight, action)
    elif isinstance(actors[0], Vehicle):
        _arcs(drawn, fight, actors[0])
    elif isinstance(action, SquadMove):
        _squad_move(drawn, fight, action)
    elif desk.panel == "move" and isinstance(who := actors[0], Character):
        for gait, left in meters_left(fight, who).items():
            drawn.ring(here, left, f"{gait.capitalize()} {left} m")
        if isinstance(action, Walk):
            _walk(drawn, fight, action)


def _walk(drawn: Sketch, fight: Fight, walk: Walk) -> None:
    walkers = footpaths(fight, walk)
    for path, end, _, _, found in walkers:
        drawn.shapes.append(board.line((s._replace(forced=not found) for s in path), "plotted"))
        drawn.marks.append(
            board.mark(end, "", "end") if found else board.mark(end, "No way", "risk")
        )
        drawn.to_fit += [each.start for each in path[1:]]
    doors = next((each.doors for each in walkers if each.doors), [])
    drawn.marks += [board.mark(at, "Opens the door", "risk") for at in doors]


def _hits(drawn: Sketch, fight: Fight, move: Move) -> None:
    """A slide that only a failed check leads to is dashed."""
    found = hits(fight, move)
    slides = [each.lead for each in found if each.lead and each.lead.forced]
    drawn.shapes.append(board.line(slides, "plotted"))
    for at, what, chance, _ in found[:_MOST_HITS]:
        words = f"Hits {what}" if chance == 1 else f"{percent(chance)} hits {what}"
        drawn.marks += [board.mark(at, "✕", "impact"), board.mark(at, words, "risk hits")]


def _move(drawn: Sketch, fight: Fight, move: Move) -> None:
    craft, risks, impact = preview(fight, move)
    drawn.shapes.append(board.line(craft.track, "plotted"))
    drawn.marks += [board.mark(at, percent(chance), "risk") for at, chance in risks]
    drawn.to_fit += [each.end for each in craft.track]
    _arcs(drawn, fight, fight.vehicles[move.vehicle]._replace(craft=craft))
    _hits(drawn, fight, move)
    if craft.at and not impact:
        ghost = Markup('<i style="rotate:{}deg"></i>').format(craft.heading)
        drawn.marks.append(board.mark(craft.at, ghost, "ghost"))


def _arcs(drawn: Sketch, fight: Fight, vehicle: Vehicle) -> None:
    arcs = filter(None, (arc_of(fight, vehicle, each) for each in vehicle.mounts))
    drawn.shapes += [board.outline(each.outline, "arc") for each in arcs]


def _bands(drawn: Sketch, here: Point, weapon: Weapon, held: Armament | None) -> None:
    """They are rings, or for a mount only what lies within its arc."""
    ride = held and held.fight.ride(held.who)
    for band, top in weapon.bands.items():
        words = f"{band_name(band)} {top} m"
        if held and ride and held.mount and (arc := arc_of(held.fight, ride, held.mount, top)):
            drawn.shapes.append(board.outline(arc.outline, "arc"))
            drawn.marks.append(board.mark(ahead(here, arc.middle, top), words, "ring", radius=top))
        else:
            drawn.ring(here, top, words)


def _squad_move(drawn: Sketch, fight: Fight, move: SquadMove) -> None:
    squad, size = fight.squads[move.by], fight.rulebook.figure("square")
    gaits = squares_in_reach(fight, squad)
    for gait, style in (("walking", "legal walk"), ("running", "legal")):
        drawn.shapes.append(board.squares((to for to in gaits if gaits[to] == gait), size, style))
    drawn.shapes.append(board.squares([move.to], size, "plotted"))
    drawn.shapes.append(board.line(squad_path(fight, move), "plotted"))
    if move.to != squad.square:
        gait = {"walking": "Walk", "running": "Run", None: "Too far"}[gaits.get(move.to)]
        drawn.marks.append(board.mark(middle_of(fight, move.to), gait, "range"))


def _attack(drawn: Sketch, desk: FightDesk, form: Form, actor: Piece, here: Point) -> None:
    fight, action, aiming = desk.fight, form.action, form.aiming
    held = in_hand(fight, aiming) if aiming else None
    weapon = held.ranged if held else None
    if isinstance(actor, Squad):
        weapon = ranged_row(fight.rulebook, actor.weapon)
    if weapon:
        _bands(drawn, here, weapon, held)
    for target in desk.targets:
        if there := position(fight, target):
            drawn.shapes.append(board.line([Stretch(here, there)], "fire"))
            words = f"{range_between(fight, actor, target)} m"
            drawn.marks.append(board.mark(between(here, there, 0.5), words, "range"))
    if isinstance(action, Throw):
        drawn.shapes.append(board.line([Stretch(here, action.at)], "fire"))
    if isinstance(action, Throw | Attack) and weapon and weapon.grenades:
        _blast(drawn, fight, action)


def _blast(drawn: Sketch, fight: Fight, action: Attack | Throw | Blast) -> None:
    if lands := landing(fight, action):
        spreads = spreads_of(fight, lands)
        drawn.shapes += [board.area(at, lands.radius, "miss", spreads) for at in lands.misses]
        drawn.shapes.append(board.area(lands.at, lands.radius, "blast planned", spreads))
