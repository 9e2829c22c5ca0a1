"""Drawing a map, the referee's or the players'. Shapes are in meters, and CSS scales them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from referee.map.names import keeping_number
from referee.map.shapes import FLAMES, SHAPES, WRECK
from referee.ui.html import render
from sfcore.model.place import Burst, Point, Spreads, Stretch, bearing, box_round
from sfcore.model.squad import GROUNDS, Square
from sfcore.play.shots import Shot
from sfcore.play.tokens import Token

_SIGNS = {
    "down": "M10-16l6 6m0-6-6 6",
    "jammed": "M13-17v4.500m0 3v.1",
}
_SIDE_STYLES = 5
_LONGEST_NAME = 20
_MOST_HEIGHTS = 8
# The percent of the altitude gauge that its labels take. It is taller with each flier.
_LABELS_SHARE = 80


def side_style(side: int) -> str:
    """The players' side keeps its look, and the others share the rest."""
    return f"side-{(side - 1) % (_SIDE_STYLES - 1) + 1 if side > 0 else side}"


def _way(trail: Sequence[Stretch]) -> str:
    """The corners of the trail since its last gap, for the token to glide along."""
    corners: list[Point] = []
    for each in trail:
        corners = [*corners, each.end] if corners[-1:] == [each.start] else [each.start, each.end]
    return ",".join(f"{x} {y}" for x, y in corners)


@lru_cache(maxsize=512)
def token(piece: Token, ident: str, initials: str, key: str = "", role: str = "") -> Markup:
    """With a `key` it can be tapped and dragged."""
    height = f"{piece.altitude} m up" if piece.altitude else ""
    aboard = f"{len(piece.aboard)} aboard" if piece.aboard and piece.shape != "glider" else ""
    detail = " · ".join(filter(None, (piece.detail, height, aboard)))
    spoken = (
        piece.name,
        detail,
        piece.mark,
        "in the fog" if "fogged" in role else "",
        *piece.aboard,
    )
    # A capital is about a quarter wider than a small letter.
    width = len(piece.name) + sum(each.isupper() for each in piece.name) // 4
    body, fittings = SHAPES[piece.shape]
    return render(
        "map/token.html",
        token=piece,
        ident=ident,
        key=key,
        role=role,
        detail=detail,
        letters=max(min(width, _LONGEST_NAME), len(detail) * 4 // 5),
        spoken=", ".join(filter(None, spoken)),
        initials=initials,
        name=keeping_number(piece.name),
        side=side_style(piece.side),
        body=body,
        fittings=WRECK if piece.wrecked else fittings,
        flames=FLAMES if piece.mark == "burning" else "",
        way=_way(piece.trail),
        sign=_SIGNS.get(piece.mark),
    )


def line(path: Iterable[Stretch], style: str) -> Markup:
    """Forced stretches are dashed."""
    parts = {False: "", True: ""}
    for (x, y), (to_x, to_y), _, forced, *_ in path:
        parts[forced] += f"M{x} {y}L{to_x} {to_y}"
    drawn = Markup('<path class="{}{}" d="{}"/>')
    lines = (
        drawn.format(style, " forced" if forced else "", d) for forced, d in parts.items() if d
    )
    return Markup("").join(lines)


@lru_cache(maxsize=1024)
def trail(path: tuple[Stretch, ...], side: int, turn: int) -> Markup:
    """It fades with each turn."""
    style = f"trail {side_style(side)} age-"
    turns = dict.fromkeys(each.turn for each in path)
    return Markup("").join(
        line((each for each in path if each.turn == then), f"{style}{turn - then}")
        for then in turns
    )


def circle(at: Point, radius: float, style: str) -> Markup:
    return Markup('<circle class="{}" cx="{}" cy="{}" r="{}"/>').format(style, *at, radius)


def outline(points: Iterable[Point], style: str) -> Markup:
    corners = " ".join(f"{x},{y}" for x, y in points)
    return Markup('<polygon class="{}" points="{}"/>').format(style, corners)


def mark(at: Point, text: str, style: str, token: str = "", radius: float = 0) -> Markup:
    """Words at a point, the same size at any zoom. Those of a `token` step aside with it."""
    ident = Markup(' id="on-token-{}"').format(token) if token else ""
    pin = Markup('<span{} class="pin {}" style="--x:{};--y:{}{}">{}</span>')
    return pin.format(ident, style, *at, f";--radius:{radius}" if radius else "", text)


def squares(where: Iterable[Square], size: int, style: str) -> Markup:
    boxes = (f"M{(x - 0.5) * size} {(y - 0.5) * size}h{size}v{size}h-{size}z" for x, y in where)
    path = "".join(boxes)
    return Markup('<path class="{}" d="{}"/>').format(style, path) if path else Markup("")


def ground(painted: Mapping[str, str], size: int) -> Markup:
    kinds: dict[str, list[Square]] = {kind: [] for kind in GROUNDS}
    for key, kind in painted.items():
        x, y = key.split(",")
        kinds[kind].append((int(x), int(y)))
    patterns = render("map/patterns.html", size=size) if painted and size else Markup("")
    return patterns + Markup("").join(squares(v, size, f"ground-{k}") for k, v in kinds.items())


def area(at: Point, radius: int, style: str, spreads: Spreads) -> Markup:
    """A circle, unless walls cut it short."""
    points = spreads.get((at, radius))
    return outline(points, style) if points else circle(at, radius, style)


def aftermath(
    smoke: Iterable[tuple[Point, int]], bursts: Iterable[Burst], turn: int, spreads: Spreads
) -> Markup:
    shapes = [area(at, radius, "smoke", spreads) for at, radius in smoke]
    for burst in bursts:
        age = f"age-{turn - burst.turn}"
        if burst.aimed:
            shapes.append(line([Stretch(burst.aimed, burst.at, forced=True)], f"bounce {age}"))
        shapes.append(area(burst.at, burst.radius, f"blast {age}", spreads))
    return Markup("").join(shapes)


def shot_lines(shots: Iterable[Shot]) -> Markup:
    """A hit is a solid line, and a miss a dotted one."""
    kinds: dict[str, list[Stretch]] = {}
    for start, end, hit, age in shots:
        style = f"shot {'shot-hit' if hit else 'shot-miss'} age-{age}"
        kinds.setdefault(style, []).append(Stretch(start, end))
    return Markup("").join(line(paths, style) for style, paths in kinds.items())


def shot_ends(shots: Iterable[Shot]) -> Markup:
    """A star for a hit and a ring for a miss, just short of the target's token."""
    pin = Markup('<span class="pin {} age-{}" style="--x:{};--y:{};--from:{}deg"></span>')
    return Markup("").join(
        pin.format("shot-hit" if hit else "shot-miss", age, *end, round(bearing(end, start)))
        for start, end, hit, age in shots
    )


def _heights(tokens: Iterable[Token]) -> list[tuple[int, Markup, str, int]]:
    """The highest fliers, to scale as far as their labels allow. A lone one needs no gauge."""
    aloft = sorted((t for t in tokens if t.altitude), key=lambda t: t.altitude)[-_MOST_HEIGHTS:]
    if not aloft[1:]:
        return []
    rows, least, label = [], 0, _LABELS_SHARE // len(aloft)
    for number, each in enumerate(aloft):
        most = 100 - label * (len(aloft) - 1 - number)
        share = max(least, min(each.altitude * 100 // aloft[-1].altitude, most))
        rows.append((each.altitude, keeping_number(each.name), side_style(each.side), share))
        least = share + label
    return rows


def board(
    tokens: Sequence[Token],
    also_in_sight: Iterable[Point],
    picture: tuple[int, Point] | None,
    extent: Sequence[Point] = (),
    *,
    preparing: bool = False,
    **parts: object,
) -> Markup:
    """`parts` are the template's own: `ident`, `turn`, `square`, `layers`, `pieces` and `marks`.

    It opens on the action, or on the whole `extent` if there is none yet.
    """
    points = [*(each.at for each in tokens if each.at), *also_in_sight]
    if picture and not points:
        half, (x, y) = picture[0] / 2, picture[1]
        points = [(x - half, y - half), (x + half, y + half)]
    bounds = " ".join(str(round(each)) for each in box_round(points or [(-40, -40), (40, 40)]))
    return render(
        "map/board.html",
        bounds=bounds,
        extent=extent,
        whole=preparing or not tokens,
        heights=_heights(tokens),
        picture=picture,
        **parts,
    )
