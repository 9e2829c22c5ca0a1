"""The Map screen: the fight's tokens and paths, with the action panel beside them."""

from collections.abc import Iterator, Mapping
from functools import partial

from markupsafe import Markup

from referee.action.view import toll
from referee.app import App
from referee.fight.cues import briefing
from referee.fight.state import GROUP, FightDesk
from referee.fight.view import fight as fight_screen
from referee.fight.view import panel, play, turn_bar
from referee.map import board, drawing, obstacles
from referee.map.action_overlay import sketch
from referee.map.breaching import doors_at_hand
from referee.map.names import initials
from referee.map.players import newest
from referee.ui.html import memo, render
from sfcore.analysis.map.move_preview import preview
from sfcore.analysis.map.scenery import scenery
from sfcore.files.saves import plain, to_json
from sfcore.model.actions import Crash
from sfcore.model.character import Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight, Piece
from sfcore.model.place import Point, Stretch
from sfcore.model.players_side import players_side
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.players import side_numbers
from sfcore.play.shots import recent_fire, shots_of
from sfcore.play.tokens import Token, token_of
from sfcore.rules.space.distance import carrier
from sfcore.rules.space.placing import unplaced
from sfcore.rules.vehicles.coasting import held_course, yet_to_move
from sfcore.wording.status import coming_up, hazard_badge

_MOST_OFFERS = 3
Choice = tuple[str, str, bool]


def _detail(piece: Piece) -> str:
    if isinstance(piece, Vehicle):
        craft = piece.craft
        states = [f"{craft.speed} m/turn", craft.steering.replace("-", " ").removeprefix("free")]
        if craft.has("low-flying"):
            states.append("nap of the earth")
        if craft.has("going-down"):
            states.append("going down")
    else:
        states = ["come in here" if piece.id == ENTRANCE else "{} of {}".format(*piece.gauge)]
    if isinstance(piece, Character):
        states += [piece.status.removeprefix("active"), piece.cover and f"{piece.cover} cover"]
    elif isinstance(piece, Squad) and piece.broken:
        states.append("broken")
    return " · ".join(filter(None, (*states, piece.gone, "hidden" if piece.hidden else "")))


def _tokens(
    fight: Fight, sides: Mapping[str, int], roles: Mapping[str, str]
) -> dict[str, tuple[Token, Markup]]:
    riders: dict[str, tuple[str, ...]] = {}
    pieces: list[Piece] = [each for each in fight.vehicles.values() if each.craft.at]
    for who in fight.characters.values():
        if who.aboard:
            riders[who.aboard] = (*riders.get(who.aboard, ()), who.name)
        elif who.at:
            pieces.append(who)
    pieces += [each for each in fight.squads.values() if each.is_up]
    pieces += [each for each in fight.structures.values() if each.at and not each.obstacle]
    # Riders count too, so that nobody's initials change when one steps out.
    marks = initials(tuple([each.name for each in fight.pieces()]))
    made = {}
    for piece in pieces:
        ident = piece.id
        side = sides.get(piece.side or fight.side_of(ident), -1)
        inputs = (
            piece,
            side,
            marks[piece.name],
            riders.get(ident, ()),
            roles.get(ident, ""),
            fight.trails.get(ident, ()),
        )
        make = partial(_token, fight, *inputs)
        made[ident] = memo.get(("token", ident), (inputs, fight.rulebook), make)
    return made


def _token(
    fight: Fight,
    piece: Piece,
    side: int,
    letters: str,
    aboard: tuple[str, ...],
    role: str,
    trail: tuple[Stretch, ...],
) -> tuple[Token, Markup]:
    jammed = isinstance(piece, Vehicle) and piece.craft.steering != "free"
    token = token_of(fight, piece, side)
    token = token._replace(
        mark=token.mark or ("jammed" if jammed else ""),
        detail="waiting" if "waiting" in role else _detail(piece),
        aboard=aboard,
        trail=trail,
    )
    if piece.hidden or "waiting" in role or "fogged" in role:
        role += " unseen-by-players"
    return token, board.token(token, piece.id, letters, piece.id, role)


def _sides(fight: Fight) -> dict[str, int]:
    """As the players see them, and then those that are hidden."""
    sides = side_numbers(fight)
    for side in filter(None, fight.with_waiting().sides):
        if side not in sides:
            last = max(sides.values(), default=0)
            sides[side] = 0 if side == players_side(fight) else last + 1
    return sides


def _roles(desk: FightDesk, fogged: frozenset[str]) -> dict[str, str]:
    targets = desk.targets if desk.panel == "attack" else []
    roles = {carrier(desk.fight, each).id: "target" for each in targets}
    roles |= {carrier(desk.in_play, each).id: "actor" for each in desk.actors}
    waiting = (each.id for each in desk.fight.waiting.pieces())
    roles |= {ident: f"{roles.get(ident, '')} fogged" for ident in fogged}
    return roles | {ident: f"{roles.get(ident, '')} waiting" for ident in waiting}


def _ahead(fight: Fight, but: str) -> Iterator[tuple[list[Point], Markup]]:
    """Where each vehicle that has yet to move will go if it is left alone."""

    def course(vehicle: Vehicle) -> tuple[list[Point], Markup]:
        craft, _, impact = preview(fight, held_course(fight, vehicle))
        style = "ahead doomed" if impact else "ahead"
        return [each.end for each in craft.track], board.line(craft.track, style)

    for vehicle in yet_to_move(fight):
        inputs = vehicle, fight.rulebook, fight.terrain, fight.obstacles
        drawn = memo.get(("ahead", vehicle.id), inputs, partial(course, vehicle))
        if vehicle.at and vehicle.id != but:
            yield drawn


def _offers(app: App, desk: FightDesk) -> list[Crash]:
    busy = desk.prompt or desk.actors
    return [] if busy else list(app.state.offers.open[:_MOST_OFFERS])


def _parties(desk: FightDesk) -> Iterator[tuple[str, list[Choice]]]:
    """Those who share a chosen token, or its group, so that any of them can be chosen instead."""
    fight = desk.fight
    targets = desk.targets if desk.panel == "attack" else []
    chosen = {desk.draft.actor, *desk.draft.targets}
    for piece in {
        p.id: p for p in (carrier(fight, e) for e in desk.actors[:1] + targets[:1])
    }.values():
        if isinstance(piece, Vehicle) and (riders := fight.occupants(piece)):
            members: list[Piece] = [piece, *riders]
            yield f"Aboard {piece.name}", [(m.id, m.name, m.id in chosen) for m in members]
        elif piece.group:
            names = {piece.id: piece.name, GROUP + piece.group: f"All of {piece.group}"}
            yield piece.group, [(key, name, key in chosen) for key, name in names.items()]


def _tray(desk: FightDesk) -> list[Choice]:
    names = {}
    for piece in unplaced(desk.fight.with_waiting()):
        names[GROUP + piece.group if piece.group else piece.id] = piece.group or piece.name
    return [(key, name, key == desk.draft.in_hand) for key, name in names.items()]


def _panel(app: App, desk: FightDesk) -> Markup:
    if desk.panel or desk.fight.ended:
        return panel(app, desk)
    coming = list(coming_up(desk.fight))
    first = desk.fight.turn == 1 and not (desk.fight.trails or desk.fight.order)
    view = {"coming": coming, "first": first, "playing": desk.fight.evening.role == "fight"}
    hints = render("map/idle.html", **view) if coming or first else Markup("")
    return hints if view["playing"] else briefing(desk.fight) + hints


def _shots(desk: FightDesk) -> tuple[Markup, Markup]:
    shots = shots_of(recent_fire(desk.fight, newest(desk)))
    return board.shot_lines(shots), board.shot_ends(shots)


def _damage(fight: Fight) -> list[Markup]:
    """A part of an obstacle has no token, which would hide it, but shows its points once hit."""
    return [
        board.mark(each.at, _detail(each), "risk")
        for each in fight.structures.values()
        if each.at and each.obstacle and 0 < each.points < each.full
    ]


def _board(app: App, desk: FightDesk, sides: Mapping[str, int], offers: list[Crash]) -> Markup:
    fight, drawn = desk.fight, sketch(desk, app.form, app.hit_chances.shown)
    made = _tokens(fight.with_waiting(), sides, _roles(desk, app.sightlines.unseen))
    courses = list(_ahead(fight, desk.draft.actor if desk.panel == "move" else ""))
    square, smoke, bursts, fuses, paths, spreads = scenery(fight)
    for hazard, at, radius in fuses:
        drawn.shapes.append(board.area(at, radius, "blast planned", spreads))
        drawn.marks.append(board.mark(at, str(hazard_badge(fight, hazard)), "risk"))
    drawn.marks += _damage(fight)
    drawn.marks += [board.mark(each.at, "✕", "risk meeting") for each in offers if each.at]
    trails = [board.trail(paths[k], made[k][0].side, fight.turn) for k in paths if k in made]
    if desk.panel == drawing.PANEL:
        drawn.shapes.append(drawing.overlay(fight, desk.draft))
    standing = fight.obstacles.values()
    built, extent = memo.get(
        "obstacles",
        fight.obstacles,
        lambda: (obstacles.shapes(standing), obstacles.extent(standing)),
    )
    lines, ends = memo.get("shots", (desk.log.last, fight.turn), partial(_shots, desk))
    layers = {
        "obstacles": built,
        "ground": memo.get(
            "ground", (fight.ground, square), partial(board.ground, fight.ground, square)
        ),
        "fog": render("map/fog_hatch.html") + fog if (fog := app.sightlines.fog) else fog,
        "shade": app.sightlines.shade,
        "areas": board.aftermath(smoke, bursts, fight.turn, spreads),
        "trails": Markup("".join(trails)),
        "shots": lines,
        "ahead": Markup("".join([html for _, html in courses])),
        "sketch": Markup("".join(drawn.shapes)),
    }
    middle = float(fight.picture_east), float(fight.picture_north)
    return board.board(
        [token for token, _ in made.values()],
        [*drawn.to_fit, *(corner for corners, _ in courses for corner in corners)],
        (fight.picture_width, middle) if desk.picture else None,
        ident=desk.id,
        turn=fight.turn,
        square=square,
        grid=fight.grid,
        extent=extent,
        preparing=fight.evening.role != "fight",
        layers=layers,
        pieces=Markup("".join([html for _, html in made.values()])),
        marks=Markup("".join(drawn.marks)),
        ends=ends,
    )


def _play(app: App, desk: FightDesk) -> dict[str, object]:
    """While the ground is being made, the big button gives its room up unless it has a job."""
    spare = desk.panel in {drawing.PANEL, "maps"} and not (desk.draft.plot or desk.prompt)
    return play(app, desk) | {"toll": toll(desk)} | ({"readout": ""} if spare else {})


def map_screen(app: App, up_next: Markup) -> Markup:
    desk = app.state.open_fight
    if desk is None:
        return fight_screen(app, up_next)
    fight = desk.fight
    sides, offers = _sides(fight), _offers(app, desk)
    return render(
        "map/screen.html",
        bar=turn_bar(app, desk),
        board=_board(app, desk, sides, offers),
        open=desk.panel,
        fog=fight.fog,
        rolling=bool(desk.roll),
        manner=drawing.manner(fight, desk.draft) if desk.panel == drawing.PANEL else "",
        legend=[(name, board.side_style(side)) for name, side in sides.items()],
        crashes=[
            (
                to_json(plain(each)),
                f"{fight.piece(each.vehicle).name} meets {fight.piece(each.into).name}",
            )
            for each in offers
        ],
        parties=list(_parties(desk)),
        doors=doors_at_hand(desk),
        tray=_tray(desk),
        lay_out=bool(unplaced(fight)),
        up_next=up_next,
        panel=_panel(app, desk),
        **_play(app, desk),
    )
