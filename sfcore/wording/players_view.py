"""What the players may see. Each thing is copied in by name, so nothing new can leak by default."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple
from zlib import crc32

from sfcore.evening.party import as_at_home
from sfcore.model.character import Character, wounded_at
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.obstacles import Obstacle
from sfcore.model.place import Burst, Point, Spreads, Stretch
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.agenda import Agenda, agenda
from sfcore.play.fog.ground import Fogged, fogged_ground, known_obstacles, known_squares
from sfcore.play.fog.lookouts import Watch, veiled
from sfcore.play.journal import Entry
from sfcore.play.players import side_numbers, side_seen
from sfcore.play.public_log import PublicLine, is_public, public_lines
from sfcore.play.pursuits import pursuits_in_sight
from sfcore.play.shots import Shot, recent_fire, shots_of
from sfcore.play.tokens import Token, token_of
from sfcore.play.up_next import attacks_are_owed
from sfcore.rules.space.blast_areas import bursts_now, circles_of, clouds, spreads
from sfcore.rules.space.grid import square_size
from sfcore.rules.space.trails import concealed, trail
from sfcore.rules.turn.initiative import Phase, sequence
from sfcore.rules.turn.progress import has_moved, still_to_play
from sfcore.wording.chases import pursuit_words
from sfcore.wording.headline import headline
from sfcore.wording.lines import is_plural
from sfcore.wording.own_figures import Figures, figures

_PHASES = frozenset({"declare", "move", "attack"})
_MOST_LINES = 30


class Listed(NamedTuple):
    """Someone in sight. Only the players' own have `figures`."""

    token: Token
    figures: Figures | None
    up_next: bool


class PlayersView(NamedTuple):
    """`key` tells one fight from the next. `picture` is its width and middle, if they see it."""

    key: int
    turn: int
    whose: str
    winner: str
    headline: tuple[str, ...]
    sides: Mapping[int, str]
    listed: tuple[Listed, ...]
    ground: Mapping[str, str]
    square: int
    grid: int
    obstacles: tuple[Obstacle, ...]
    fog: Fogged | None
    smoke: tuple[tuple[Point, int], ...]
    bursts: tuple[Burst, ...]
    spreads: Spreads
    shots: tuple[Shot, ...]
    picture: tuple[int, Point] | None
    log: tuple[PublicLine, ...]
    chases: tuple[tuple[str, str], ...]


def _health(left: int, full: int, *, exact: bool) -> str:
    if exact:
        return f"{left} of {full}"
    return "Unhurt" if left >= full else "Hurt" if left > wounded_at(full) else "Badly hurt"


def _detail(piece: Piece, *, own: bool) -> str:
    if isinstance(piece, Structure):
        return "" if piece.is_up else "Breached"
    if piece.gone:
        return piece.gone.capitalize()
    if isinstance(piece, Vehicle):
        craft = piece.craft
        if craft.crashed or not craft.speed:
            return "Crashed" if craft.crashed else "Hovering" if craft.altitude else "Stopped"
        return f"{craft.speed} m/turn" if own else "Moving"
    if isinstance(piece, Squad) and not piece.fighting:
        return "Broken" if piece.is_up else "Wiped out"
    return _health(*piece.gauge, exact=own) if piece.is_up else "Down"


def _listed(fight: Fight, sides: Mapping[str, int], up: set[str]) -> Iterator[Listed]:
    # A part of an obstacle is drawn as that obstacle.
    parts = {each.id for each in fight.structures.values() if each.obstacle}
    in_sight = [p for p in fight.pieces() if p.id not in parts and not concealed(fight, p)]
    # A badge may name someone, such as whoever is being held.
    known = fight._replace(characters={p.id: p for p in in_sight if isinstance(p, Character)})
    for piece in in_sight:
        side = sides.get(side_seen(fight, piece) or "", -1)
        riders = known.occupants(piece) if isinstance(piece, Vehicle) else ()
        paths = (each for each in trail(fight, piece.id) if not each.secret)
        token = token_of(fight, piece, side)._replace(
            detail=_detail(piece, own=side == 0),
            aboard=tuple(each.name for each in riders),
            trail=tuple(Stretch(s.start, s.end, forced=s.forced, turn=s.turn) for s in paths),
        )
        own = figures(known, piece, said=token.detail) if side == 0 else None
        yield Listed(token, own, piece.id in up)


def _phase(fight: Fight, sides: Mapping[str, int]) -> Phase:
    """The step that it would be with no hidden side in the turn."""
    phases = sequence(fight)
    if phases[fight.step].kind not in _PHASES:
        return phases[fight.step]
    seen = sequence(fight._replace(order=tuple(each for each in fight.order if each in sides)))
    if phases[fight.step].kind == "declare":
        return seen[min(1, len(seen) - 1)]
    return next((each for each in phases[fight.step :] if each in seen), seen[-1])


def _only_the_unseen_moved(fight: Fight, seen: set[str]) -> bool:
    """Whether it was their move that brought the turn to this one, past those in sight."""
    phases = sequence(fight)
    last, now = phases[fight.step - 1], phases[fight.step]
    return last.kind == now.kind == "move" and not any(
        fight.side_of(each) == last.side or has_moved(fight, fight.piece(each)) for each in seen
    )


def _step_in_sight(fight: Fight, in_sight: Fight, up_next: Agenda) -> Phase:
    """A step in which only the unseen have anything to do is passed over."""
    seen = {each.id for each in in_sight.pieces() if not concealed(in_sight, each)}
    if _only_the_unseen_moved(fight, seen):
        return agenda(fight._replace(step=1), among=seen).step
    if up_next.lines and not any(each.who in seen for each in up_next.lines):
        return agenda(fight, among=seen).step
    return up_next.step


def _up(fight: Fight, phase: Phase) -> set[str]:
    """Those who declare are those who have yet to act."""
    wanted = phase._replace(kind="attack") if phase.kind == "declare" else phase
    return {ident for ident, step in still_to_play(fight) if step == wanted and not fight.ended}


def _whose(phase: Phase, *, over: bool) -> str:
    if over:
        return "The fight is over"
    if phase.kind == "end":
        return "End of the turn"
    return f"{phase.side} to {phase.kind}" if phase.side else "Roll for initiative"


def _got_away(fighters: list[Character | Squad], in_sight: Container[str]) -> str:
    """The one side of which all who can still stand have fled."""
    able = [each for each in fighters if each._replace(gone="").fighting]
    sides = {each.side for each in able} - {each.side for each in able if each.gone != "fled"}
    return next((each for each in sides if each in in_sight), "") if len(sides) == 1 else ""


def _winner(fight: Fight, in_sight: Container[str]) -> str:
    """In fog there may always be more to come, so nobody has won until the fight is ended."""
    if fight.fog and not fight.ended:
        return ""
    fighters: list[Character | Squad] = [*fight.characters.values(), *fight.squads.values()]
    fighters = [each for each in fighters if not concealed(fight, each)]
    sides, standing = {each.side for each in fighters}, {e.side for e in fighters if e.fighting}
    crewed = [v for v in fight.vehicles.values() if v.side and v.has_unlisted_crew and v.is_up]
    standing |= {each.side for each in crewed if each.craft.under_way and not each.hidden}
    if len(standing) > 1 or len(sides) < 2 or (not fight.ended and attacks_are_owed(fight)):
        return ""
    if runners := _got_away(fighters, in_sight):
        return f"{runners} {'get' if is_plural(runners) else 'gets'} away"
    if not standing:
        return "Nobody is left standing"
    side = standing.pop()
    if not side or side not in in_sight:
        return "The other side wins"
    return f"{side} {'win' if is_plural(side) else 'wins'}"


def _aftermath(fight: Fight) -> tuple[tuple[tuple[Point, int], ...], tuple[Burst, ...]]:
    """The smoke and the bursts that are in sight."""
    smoke, bursts = tuple(clouds(fight)), bursts_now(fight)
    if not fight.fog:
        return smoke, bursts
    covers = Watch(fight).covers
    bursts = tuple(b if b.aimed and covers(b.aimed) else b._replace(aimed=None) for b in bursts)
    return tuple(s for s in smoke if covers(s[0])), tuple(b for b in bursts if covers(b.at))


def _shots(fight: Fight, entries: Iterable[Entry]) -> tuple[Shot, ...]:
    return shots_of(each for each in recent_fire(fight, entries) if is_public(fight, each[0]))


def _chases(in_sight: Fight) -> tuple[tuple[str, str], ...]:
    return tuple(pursuit_words(in_sight, each, exact=False) for each in pursuits_in_sight(in_sight))


def players_view(
    fight: Fight,
    entries: Iterable[Entry] = (),
    up_next: Agenda | None = None,
    home: Fight | None = None,
) -> PlayersView:
    """`entries` are those of the log to tell, newest first.

    The step is that of `up_next`, or with none the one that play has come to. If the party
    has come `home` from this fight, its members are listed as they are there.
    """
    entries, in_sight = list(entries), veiled(fight)
    sides = side_numbers(in_sight)
    phase = _step_in_sight(fight, in_sight, up_next) if up_next else _phase(in_sight, sides)
    log = tuple(public_lines(fight, entries))[:_MOST_LINES]
    middle = float(fight.picture_east), float(fight.picture_north)
    smoke, bursts = _aftermath(fight)
    winner = _winner(fight, sides)
    today = as_at_home(in_sight, home) if home else in_sight
    return PlayersView(
        crc32(fight.title.encode()),
        fight.turn,
        _whose(phase, over=fight.ended or bool(winner)),
        winner,
        headline(log[0].told) if log else (),
        {number: side for side, number in sides.items()},
        tuple(_listed(today, sides, set() if winner else _up(fight, phase))),
        known_squares(fight),
        square_size(fight),
        fight.grid,
        tuple(each._replace(strength=0) for each in known_obstacles(fight)),
        fogged_ground(fight),
        smoke,
        bursts,
        spreads(fight, circles_of(smoke, bursts)),
        _shots(fight, entries),
        (fight.picture_width, middle) if fight.picture_shared else None,
        log,
        () if winner or fight.ended else _chases(in_sight),
    )
