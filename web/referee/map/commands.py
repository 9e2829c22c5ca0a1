"""Taps, drags and pictures on the map."""

import json
from dataclasses import replace

from referee.action.state import new_id
from referee.app import App, Command, in_fight, on_fight
from referee.fight.forms.moving import plotted
from referee.fight.state import FightDesk
from referee.map import bringing, drawing
from referee.map.breaching import aimed_near, swing
from referee.map.picture import PICTURE_MB, is_picture, kept_back
from referee.ui.draft import Draft
from referee.ui.form import Form
from sfcore.analysis.map.hit_chances import mark_for
from sfcore.analysis.map.sketching import door_at
from sfcore.analysis.map.strokes import Stroke
from sfcore.errors import BadInputError
from sfcore.files.markdown import players_log_as_markdown
from sfcore.files.saves import from_json, typed
from sfcore.model.actions import Crash, LayOut, Move, Place, SquadMove, StraightOn, Walk
from sfcore.model.character import Character
from sfcore.model.fields import point
from sfcore.model.place import Point
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices.ground import whole_meters_near
from sfcore.play.resolve import objections
from sfcore.rules.combat.arsenal import fired_row
from sfcore.rules.space.distance import position
from sfcore.rules.space.grid import square_at
from sfcore.rules.space.placing import unplaced
from sfcore.rules.turn.initiative import sequence

# In meters, for a tap that no finger made.
_USUAL_REACH = 1.0


def _point(text: str) -> Point:
    return point(json.loads(text)) or (0, 0)


def _aims_a_grenade(form: Form) -> bool:
    weapon = form.aiming and fired_row(form.fight, form.aiming)
    return bool(weapon and weapon.grenades)


def tap_token(app: App, desk: FightDesk, ident: str) -> None:
    piece = desk.fight.with_waiting().piece(ident)
    # A drawing tool, or a grenade aimed at a squad, is meant for the ground under the token.
    lobbing = isinstance(piece, Squad) and _aims_a_grenade(app.form)
    if (desk.panel == drawing.PANEL or lobbing) and (at := position(desk.fight, piece)):
        app.put(_tapped_at(desk, app.form, at, _USUAL_REACH))
        return
    name = mark_for(desk.fight, piece) if desk.would_target(piece) else ident
    app.put(desk.tap(name, app.form.action))


def choose_member(desk: FightDesk, name: str) -> FightDesk:
    """Someone else of a chosen token takes its place, as the target or as the one who acts."""
    pieces = desk.pieces(name)
    if pieces and desk.would_target(pieces[0]):
        return desk.put("targets", [name])
    return desk.choosing(name) if pieces and name != desk.draft.actor else desk


def tap_ground(app: App, reach: str, text: str) -> None:
    """`reach` is the meters that half a fingertip covers."""
    if desk := app.state.open_fight:
        desk.check_no_roll()
        app.put(_tapped_at(desk, app.form, _point(text), float(reach or _USUAL_REACH)))


def stroke(app: App, grip: str, text: str) -> None:
    if (desk := app.state.open_fight) and desk.panel == drawing.PANEL:
        desk.check_no_roll()
        given = json.loads(text)
        points = tuple(filter(None, map(point, given["points"])))
        app.put(drawing.stroked(desk, grip, Stroke(points, given["reach"])))


def nudge(app: App, _key: str, text: str) -> None:
    if (desk := app.state.open_fight) and desk.panel == drawing.PANEL:
        desk.check_no_roll()
        app.put(drawing.nudged(desk, *_point(text)))


def _tapped_at(desk: FightDesk, form: Form, exactly: Point, reach: float) -> FightDesk:
    if desk.panel == drawing.PANEL:
        return drawing.tapped(desk, exactly, reach)
    if desk.panel == bringing.PANEL:
        return bringing.marked(desk, exactly)
    fight, draft, actor = desk.fight, desk.draft, next(iter(desk.actors), None)
    at = whole_meters_near(fight, exactly)
    if desk.panel == "place":
        waiting = unplaced(fight.with_waiting())
        held = (each.id for each in desk.pieces(draft.in_hand) if each in waiting)
        return desk.start(Place(tuple(held), at))
    if desk.panel == "move" and isinstance(actor, Vehicle):
        return desk.drafting(replace(draft, plot=_plot(form, at)))
    if desk.panel == "move" and isinstance(actor, Squad):
        x, y = square_at(fight, at)
        return desk.drafting(draft.setting({"x": x, "y": y}))
    if desk.panel in {"move", "turn"} or _aims_a_grenade(form):
        return desk.drafting(replace(draft, targets=(), spot=at))
    if door := door_at(fight, exactly, reach):
        return swing(desk, door.id)
    return aimed_near(desk, exactly) if form.aiming else desk


def _plot(form: Form, at: Point) -> tuple[str | Point, ...]:
    """A point joins the plot. Once the whole move is used up, it takes the last point's place."""
    plot, move = form.draft.plot, form.action
    if isinstance(move, Move) and (course := plotted(form, move)).meters >= course.farthest:
        plot = plot[:-1]
    return *plot, at


def drop_token(app: App, ident: str, text: str) -> None:
    if desk := app.state.open_fight:
        desk.check_no_roll()
        app.put(_dropped(desk, ident, whole_meters_near(desk.fight, _point(text))))


def _dropped(desk: FightDesk, ident: str, at: Point) -> FightDesk:
    """A drag is a move by the rules when it is time to move and it can be one."""
    if desk.fight.waiting.holds(ident):
        return desk.start(Place((ident,), at))
    fight, piece = desk.fight, desk.fight.piece(ident)
    chosen = desk.panel == "move" and desk.draft.actor == ident
    move: SquadMove | Walk | None = None
    if isinstance(piece, Vehicle) and chosen:
        return desk.drafting(replace(desk.draft, plot=(at,)))
    if chosen or sequence(fight)[fight.step].kind in {"declare", "move"}:
        if isinstance(piece, Squad):
            move = SquadMove(ident, square_at(fight, at))
        elif isinstance(piece, Character):
            move = Walk((ident,), at)
    legal = move is not None and not any(each.binding for each in objections(fight, move))
    return desk.start(move if move is not None and legal else Place((ident,), at))


def pick_up(desk: FightDesk, name: str) -> FightDesk:
    return desk.drafting(
        Draft() if desk.draft.in_hand == name else Draft(panel="place", in_hand=name)
    )


def collide(app: App, answer: str, offer: str) -> None:
    if desk := app.state.open_fight:
        crash = typed(from_json(offer), Crash)
        if answer == "yes":
            app.put(desk.start(crash))
        else:
            app.state.offers = app.state.offers.without(crash)


def set_picture(app: App, desk: FightDesk, picture: str) -> None:
    """`picture` is a data URL, or empty to have none."""
    if picture and not is_picture(picture):
        raise BadInputError(f"that is not a PNG, JPEG, WebP or GIF of up to {PICTURE_MB} MB")
    _put_picture(app, desk.id, kept_back(picture, new_id()))
    if desk.picture:
        app.notify(
            "The picture is changed." if picture else "The picture is removed.",
            undo=lambda: _put_picture(app, desk.id, desk.picture),
        )


def _put_picture(app: App, ident: str, picture: str) -> None:
    if (desk := app.state.open_fight) and desk.id == ident:
        app.put(replace(desk, picture=picture))


def export_players_log(app: App, desk: FightDesk, _value: str) -> None:
    app.host.download("players-log.md", players_log_as_markdown(desk.fight, desk.log.done()))


COMMANDS: dict[str, Command] = {
    "map-tap": in_fight(tap_token),
    "map-choose": on_fight(choose_member),
    "map-point": tap_ground,
    "map-stroke": stroke,
    "map-nudge": nudge,
    "map-drop": drop_token,
    "map-pick-up": on_fight(pick_up),
    "map-lay-out": on_fight(lambda desk, _: desk.start(LayOut())),
    "straight-on": on_fight(lambda desk, _: desk.start(StraightOn())),
    "map-collide": collide,
    "map-picture": in_fight(set_picture),
    "export-players-log": in_fight(export_players_log),
    "show-players": lambda app, _key, _value: app.show("players"),
}
