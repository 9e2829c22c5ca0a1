"""Who is in the fight: sides, groups, vehicles with those aboard, and what is ticking."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from markupsafe import Markup

from referee.fight.state import COVERING, GROUP, FightDesk
from referee.strip.view import strip
from referee.ui.html import memo, render
from sfcore.model.character import Carried, Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.squad import Squad, square_key
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import weapon_name
from sfcore.play.choices.cues import reinforcements, whom
from sfcore.play.choices.groups import yet_to_act
from sfcore.play.choices.targets import can_take_cover
from sfcore.rulebook import Rulebook
from sfcore.wording.armaments import mount_manned
from sfcore.wording.cues import when
from sfcore.wording.status import (
    ammunition,
    character_badges,
    hazard_badge,
    holding,
    motion,
    squad_badges,
    vehicle_badges,
)

# A group of up to this many starts unfolded.
_SMALL_GROUP = 3


def row(
    fight: Fight, piece: Piece, role: str = "", *, tappable: bool = True, shield: bool = False
) -> Markup:
    """One piece. Its `role` is actor, target or nothing. A `shield` beside it shows its cover."""
    ride = fight.ride(piece)
    drives = ride is not None and ride.driver == piece.id and fight.type_of(ride).seats > 1
    # Only a countdown, or having acted, makes a row depend on the turn.
    timed = bool(piece.conditions) or piece.is_dead
    acted = isinstance(piece, (Character, Squad)) and piece.acted_on == fight.turn
    held = memo.get("holds", (fight.characters,), partial(holding, fight)).get(piece.id)
    post = mount_manned(fight, ride, piece.id) if ride and ride.mounts else ""
    inputs = piece, role, drives, post, acted, held, timed and fight.turn, fight.rulebook
    make = partial(
        _row,
        fight,
        piece,
        post,
        role=role,
        drives=drives,
        acted=acted,
        shield=shield,
        tappable=tappable,
    )
    return memo.get(("row", piece.id), (inputs, tappable, shield), make)


def _row(
    fight: Fight,
    piece: Piece,
    post: str,
    *,
    drives: bool,
    acted: bool,
    shield: bool,
    **more: object,
) -> Markup:
    """`post` is the mount that they man, which is shown in place of what they carry."""
    view: dict[str, object] = {"key": piece.id, "name": piece.name, "badges": ()}
    view |= {"gauge": piece.gauge, "out": not piece.is_up}
    if piece.id == ENTRANCE:
        view |= {"kind": "group", "detail": _entrance(fight), "gauge": None, "out": False}
    elif isinstance(piece, Character):
        weapon = max(piece.weapons, key=partial(_last_used, fight.rulebook), default=None)
        arms = post or (
            weapon
            and f"{weapon_name(fight.rulebook, weapon.id)} {ammunition(fight, piece, weapon)}"
        )
        moving = piece.moving if piece.moving != "walking" and not piece.aboard else ""
        on_shield = f"{piece.cover.capitalize()} cover" if shield else ""
        view |= {
            "kind": piece.kind,
            "detail": " · ".join(filter(None, ("Driver" if drives else "", moving.title(), arms))),
            "badges": tuple(b for b in character_badges(fight, piece) if b.label != on_shield),
        }
    elif isinstance(piece, Vehicle):
        acted = piece.craft.moved is not None
        view |= {
            "kind": "vehicle" if fight.type_of(piece).kind == "ground" else "flier",
            "detail": motion(fight, piece) + (", open" if piece.open else ""),
            "badges": tuple(vehicle_badges(fight, piece)),
        }
    elif isinstance(piece, Squad):
        view |= {
            "kind": "group",
            "detail": f"Square {square_key(piece.square)} · {piece.moving.title()}",
            "gauge": (piece.bodies, max(piece.bodies, piece.started)),
            "badges": tuple(squad_badges(piece)),
        }
    else:
        view |= {"kind": "wall", "detail": ""}
    return _drawn(acted=acted, **view, **more)


def _entrance(fight: Fight) -> str:
    if fight.characters[ENTRANCE].aboard:
        return "They start aboard"
    if fight.evening.on_foot:
        return "Where they come in, on foot"
    speed = fight.evening.party_speed
    return f"Where they come in, at {speed} m/turn" if speed else "Where they come in"


@lru_cache(maxsize=512)
def _drawn(**view: object) -> Markup:
    """Much can change about a piece, such as its place on the map, and leave its row the same."""
    return render("action/row.html", **view)


def _last_used(book: Rulebook, weapon: Carried) -> tuple[int, bool]:
    """A row shows the weapon last fired, unless it was the last of those thrown.

    Until then it shows the first that is not for throwing, as the attack panel does.
    """
    stays_in_hand = weapon.id not in book.thrown
    return weapon.fired_on or 0 if weapon.loaded or stays_in_hand else 0, stays_in_hand


def _group_row(fight: Fight, members: Sequence[Character], role: str, *, unfolded: bool) -> Markup:
    up = [each for each in members if each.fighting]
    waiting = yet_to_act(fight, members)
    hidden = all(each.hidden for each in members)
    pips = [(each.fighting, max(0, each.stamina) * 100 // each.scores["sta"]) for each in members]
    name = members[0].group
    view = {"name": name, "key": GROUP + name, "up": len(up), "waiting": waiting, "pips": pips}
    view |= {"role": role, "unfolded": unfolded, "hidden": hidden, "cover": _group_cover(up)}
    return render("fight/group.html", **view)


def _group_cover(members: Sequence[Character]) -> str:
    kinds = [each.cover for each in members if each.cover]
    if len(kinds) == len(members) and len(set(kinds)) == 1:
        return f"in {kinds[0]} cover"
    return f"{len(kinds)} in cover" if kinds else ""


def _shield(desk: FightDesk, key: str, name: str, pieces: Sequence[Piece]) -> Markup:
    """The badge that shows their cover and sets it."""
    kinds = {each.cover for each in can_take_cover(desk.fight, pieces) if each.fighting}
    if not kinds:
        return Markup("")
    label = kinds.pop().capitalize() if len(kinds) == 1 else "Some"
    return _drawn_shield(key=key, name=name, label=label, open=desk.draft.text(COVERING) == key)


@lru_cache(maxsize=512)
def _drawn_shield(**view: object) -> Markup:
    return render("fight/cover.html", **view)


def _with_shield(desk: FightDesk, piece: Piece, roles: dict[str, str]) -> Markup:
    shield = _shield(desk, piece.id, piece.name, [piece])
    return row(desk.fight, piece, roles.get(piece.id, ""), shield=bool(shield)) + shield


def _side_rows(desk: FightDesk, pieces: Sequence[Piece], roles: dict[str, str]) -> Iterator[Markup]:
    fight = desk.fight
    groups: dict[str, list[Character]] = {}
    for piece in pieces:
        if isinstance(piece, Character) and piece.group:
            groups.setdefault(piece.group, []).append(piece)
    folded = set()
    for piece in pieces:
        if isinstance(piece, Character) and piece.group:
            members = groups[piece.group]
            if piece is members[0]:
                usual = len(members) <= _SMALL_GROUP or any(m.aboard for m in members)
                unfolded = usual != (piece.group in desk.flipped)
                folded |= set() if unfolded else {piece.group}
                role = roles.get(GROUP + piece.group, "")
                yield _group_row(fight, members, role, unfolded=unfolded)
                yield _shield(desk, GROUP + piece.group, piece.group, members)
                on_foot = [each for each in members if unfolded and not each.aboard]
                yield _nested(desk, on_foot, roles)
        elif isinstance(piece, Vehicle) and folded and _folded_away(fight, piece, folded):
            continue
        elif not piece.aboard:
            yield _with_shield(desk, piece, roles)
            if isinstance(piece, Vehicle):
                yield _nested(desk, fight.occupants(piece), roles)


def _folded_away(fight: Fight, vehicle: Vehicle, groups: set[str]) -> bool:
    """A vehicle folds with the group that fills it."""
    aboard = fight.occupants(vehicle)
    return bool(aboard) and all(each.group in groups for each in aboard)


def _nested(desk: FightDesk, people: Sequence[Character], roles: dict[str, str]) -> Markup:
    rows = Markup("").join([_with_shield(desk, each, roles) for each in people])
    return Markup('<div class="nested">{}</div>').format(rows) if people else Markup("")


def roster(desk: FightDesk) -> Markup:
    fight = desk.fight
    roles = dict.fromkeys(desk.draft.targets, "target") if desk.panel == "attack" else {}
    roles[desk.draft.actor] = "actor"
    sides: dict[str | None, list[Piece]] = {}
    for piece in fight.pieces():
        side = None if isinstance(piece, Structure) else piece.side or fight.side_of(piece.id)
        sides.setdefault(side, []).append(piece)
    playing = fight.evening.role == "fight"
    views = [
        (
            side,
            yet_to_act(fight, pieces) if playing else 0,
            Markup("".join(_side_rows(desk, pieces, roles))),
        )
        for side, pieces in sides.items()
    ]
    hazards = {key: hazard_badge(fight, each) for key, each in fight.hazards.items()}
    rows = render("fight/roster.html", sides=views, real=fight.real_dice, hazards=hazards)
    return strip(fight) + rows + _waiting(desk, roles)


def _waiting(desk: FightDesk, roles: dict[str, str]) -> Markup:
    """Reinforcements, under the cue that brings them. A group that is split shows its members."""
    fight, lots = desk.fight, []
    if not any(fight.waiting):
        return Markup("")
    whole = replace(desk, fight=fight.with_waiting())
    split = {each.group for each in fight.characters.values()}
    for key, coming in reinforcements(fight).items():
        pieces: list[Piece] = [
            p._replace(group="") if isinstance(p, Character) and p.group in split else p
            for p in coming
        ]
        cue, rows = fight.cues[key], Markup("").join(_side_rows(whole, pieces, roles))
        heading = when(fight, cue)
        lots.append((key, heading[0].upper() + heading[1:], whom(fight, cue), rows))
    return render("fight/waiting.html", lots=lots, playing=fight.evening.role == "fight")
