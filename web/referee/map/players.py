"""The players' view. It is drawn only from what `players_view` lets out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from zlib import crc32

from markupsafe import Markup

from referee.app import App
from referee.fight.examples import example_fights
from referee.fight.state import FightDesk
from referee.map import board, obstacles
from referee.map.names import initials
from referee.map.picture import players_see
from referee.map.sightlines import fog_shape
from referee.ui.html import memo, render
from sfcore.errors import BadInputError
from sfcore.play.journal import Entry
from sfcore.play.tokens import Token
from sfcore.wording.players_view import PlayersView, players_view

# How far back a map looks for shots, and the players' log for something to tell.
_ENTRIES = 60
_MOST_UP = 6


def newest(desk: FightDesk) -> Iterator[Entry]:
    for number in range(desk.log.cursor - 1, max(-1, desk.log.cursor - 1 - _ENTRIES), -1):
        with suppress(BadInputError):
            yield desk.log[number]


def view_of(app: App, desk: FightDesk) -> PlayersView:
    up_next = app.up_next.agenda_of(desk.id, desk.fight)
    view = players_view(desk.fight, newest(desk), up_next, app.state.back_home)
    return view if players_see(desk.fight, desk.picture) else view._replace(picture=None)


def _pieces(tokens: Iterable[Token], marks: Mapping[str, str]) -> Iterator[Markup]:
    """To glide, a token must keep its id. That is made from its name, and so tells nothing more."""
    namesakes: Counter[str] = Counter()
    for each in tokens:
        namesakes[each.name] += 1
        ident = f"{crc32(each.name.encode()):x}-{namesakes[each.name]}"
        yield board.token(each, ident, marks[each.name])


def _board(view: PlayersView) -> Markup:
    placed = [each.token for each in view.listed if each.token.at]
    if not (placed or view.picture or view.obstacles):
        return Markup("")
    built = memo.keep(
        "players' obstacles", view.obstacles, lambda: obstacles.shapes(view.obstacles)
    )
    starts = (s.start for each in placed for s in each.trail if s.turn == view.turn)
    layers = {
        "ground": board.ground(view.ground, view.square),
        "fog": fog_shape(view.fog),
        "obstacles": built,
        "areas": board.aftermath(view.smoke, view.bursts, view.turn, view.spreads),
        "trails": Markup("").join(board.trail(t.trail, t.side, view.turn) for t in placed),
        "shots": board.shot_lines(view.shots),
    }
    marks = initials(tuple(each.token.name for each in view.listed))
    return board.board(
        placed,
        starts if placed else obstacles.extent(view.obstacles),
        view.picture,
        ident=f"players-{view.key}",
        turn=view.turn,
        grid=view.grid,
        square=view.square,
        layers=layers,
        pieces=Markup("").join(_pieces(placed, marks)),
        marks="",
        ends=board.shot_ends(view.shots),
    )


def players_html(view: PlayersView, *, turned_round: bool = False) -> Markup:
    sides = [
        (name, board.side_style(side), members)
        for side, name in {**view.sides, -1: "Also here"}.items()
        if (members := [each for each in view.listed if each.token.side == side])
    ]
    up = [each.token.name for each in view.listed if each.up_next]
    return render(
        "map/players.html",
        view=view,
        board=_board(view),
        sides=sides,
        up=up[:_MOST_UP],
        more_up=len(up[_MOST_UP:]),
        turned_round=turned_round,
    )


def players(app: App) -> Markup:
    """The same view on the referee's own screen."""
    desk = app.state.on_show
    if desk is None:
        return render("fight/no_fight.html", examples=example_fights())
    shown = desk.fight, desk.log.last, desk.picture, app.state.back_home
    return memo.get("players", shown, lambda: players_html(view_of(app, desk), turned_round=True))
