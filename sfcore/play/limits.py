"""What a fight may hold. Play and opening a save share this check, so whatever is played opens."""

import re
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache

from sfcore.errors import BadInputError, one_of, quoted, within
from sfcore.model.character import ABILITIES, PRINTED, SKILLS, Character
from sfcore.model.conditions import Conditions
from sfcore.model.cues import MOST_CUES
from sfcore.model.fields import Field, checked
from sfcore.model.fight import Fight, Piece
from sfcore.model.listed import Listed, written
from sfcore.model.obstacles import check_obstacles
from sfcore.model.sheet_fields import fields_of
from sfcore.model.sheets import read
from sfcore.model.squad import GROUNDS
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.referee.cues import check_cue
from sfcore.rules.referee.roster import MOST_PIECES
from sfcore.rules.referee.waiting import held_back
from sfcore.rules.space.charts import check_seen
from sfcore.rules.turn.initiative import sequence

LARGEST_NUMBER = 10**15
LAST_TURN = 10**9
# Each of the most that can be added may yet open a parawing.
MOST_IN_PLAY = 2 * MOST_PIECES
LONGEST_TEXT = 10_000
# Play can carry these past what a referee may type.
_DRIFT = 1_000_000
_DRIFTING = {
    **dict.fromkeys(("stamina", "burns", "poison", "wounds", "altitude"), _DRIFT),
    **dict.fromkeys(("suit_wear", "armor_wear", "liner_wear"), _DRIFT),
    **dict.fromkeys(("x", "y"), 9999),
    "limbs": 1000,
}
_SQUARE = re.compile(r"-?\d{1,4},-?\d{1,4}", re.ASCII)
_ID = re.compile(r"[^\s/]+")
_SHELVES = frozenset({"characters", "vehicles", "structures", "squads"})
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def check_values(value: object) -> None:
    """Refuse a number or a text, anywhere within, that no fight could hold."""
    if isinstance(value, str):
        if len(value) > LONGEST_TEXT or (not value.isascii() and _HALF_CHARACTER.search(value)):
            raise BadInputError(f"the text {quoted(value)} is damaged or too long")
    elif isinstance(value, (int, float)):
        if not abs(value) <= LARGEST_NUMBER:
            raise BadInputError(f"a number is over {LARGEST_NUMBER:,}")
    elif isinstance(value, (tuple, list, dict)):
        for each in value.items() if isinstance(value, dict) else value:
            if each:
                check_values(each)


def check_shape(piece: Piece) -> None:
    """What can be told of a piece without its rulebook."""
    check_values(piece)
    _check_names(piece)


def _check_names(piece: Piece) -> None:
    if isinstance(piece, Character):
        if piece.scores.keys() != set(ABILITIES):
            raise BadInputError(f"its scores must be {', '.join(ABILITIES)}")
        for skill in piece.skills:
            one_of(skill, SKILLS, "", "skill")
        for figure in piece.printed:
            one_of(figure, PRINTED, "", "printed figure")


# Most figures of most pieces are the same. A refusal is never remembered.
@lru_cache(maxsize=2048, typed=True)
def _check_field(book: Rulebook, name: str, field: Field, value: Hashable) -> None:
    if field.kind == "number" and isinstance(value, int):
        high = _DRIFTING.get(name, field.high)
        within(value, -high if name in _DRIFTING and field.low < 0 else field.low, high, name)
    elif field.kind == "choice":
        one_of(str(value), field.choices(book), "", field.label.lower())
    elif field.kind == "choices" and isinstance(value, tuple):
        for each in value:
            one_of(each, field.choices(book), "", field.label.lower())
    elif field.kind in {"dice", "venom", "printed"}:
        checked(book, {name: field}, {name: str(value)})


def _check_entries(book: Rulebook, name: str, field: Field, entries: Sequence[Listed]) -> None:
    """Each must be just what its own figures, given afresh, would make."""
    given = written(entries)
    again = written(checked(book, {name: field}, {name: given})[name]) if given else given
    if again != given:
        raise BadInputError(f"its {name} are damaged")


def _changed(sheet: Piece | Fight, sound: Piece | Fight | None) -> dict[str, object]:
    """Its members by name, without those that it shares with a sound one of its kind."""
    if sound is None or type(sound) is not type(sheet):
        return sheet._asdict()
    members = zip(sheet._fields, sheet, sound, strict=True)
    return {name: new for name, new, old in members if new is not old}


def _news(value: object, sound: object) -> object:
    """A table, such as the trails, without the entries that it shares with a sound one."""
    if isinstance(value, dict) and isinstance(sound, dict):
        return {key: each for key, each in value.items() if each is not sound.get(key)}
    return value


def _check_fields(book: Rulebook, sheet: Piece | Fight, changed: Mapping[str, object]) -> None:
    unchanged = {*sheet._fields} - changed.keys()
    for name, field in fields_of(sheet).items():
        if (field.part or name) in unchanged:
            continue
        if field.kind == "entries":
            _check_entries(book, name, field, getattr(sheet, name))
        else:
            _check_field(book, name, field, read(sheet, name))


def _check_conditions(book: Rulebook, conditions: Conditions, on: str) -> None:
    for each in conditions:
        one_of(each.kind, [k for k, c in book.conditions.items() if c.on == on], "", "condition")
        within(each.amount, -_DRIFT, _DRIFT, each.kind)


def check_piece(book: Rulebook, piece: Piece, sound: Piece | None = None) -> None:
    """Raise BadInputError, naming the piece, unless it can be played under this rulebook."""
    try:
        changed = _changed(piece, sound)
        check_values(list(changed.values()))
        _check_names(piece)
        _check_fields(book, piece, changed)
        if isinstance(piece, Character):
            _check_conditions(book, piece.body.conditions, "character")
            for weapon in piece.weapons:
                within(min(weapon.loaded, weapon.spare, weapon.usual), 0, _DRIFT, weapon.id)
        elif isinstance(piece, Vehicle):
            _check_conditions(book, piece.craft.conditions, "vehicle")
    except BadInputError as error:
        raise BadInputError(str(error), piece.name[:60] or "someone unnamed") from None


def _check_links(fight: Fight) -> None:
    shelves: tuple[Mapping[str, Piece], ...] = (
        fight.characters,
        fight.vehicles,
        fight.structures,
        fight.squads,
    )
    for shelf in shelves:
        for key, piece in shelf.items():
            if key != piece.id or fight.find(key) is not piece or not _ID.fullmatch(key):
                raise BadInputError(f"{quoted(key)} cannot be its id", piece.name[:60])
    for who in fight.characters.values():
        if who.body.aboard:
            fight.vehicle(who.body.aboard, f"{who.name[:60]}, aboard")
    for vehicle in fight.vehicles.values():
        if vehicle.driver:
            fight.character(vehicle.driver, f"{vehicle.name[:60]}, driver")
        for gunner in filter(None, (mount.gunner for mount in vehicle.mounts)):
            fight.character(gunner, f"{vehicle.name[:60]}, gunner")


def _check_cues(fight: Fight, whole: Fight) -> None:
    within(len(fight.cues), 0, MOST_CUES, "cues")
    for cue in fight.cues.values():
        check_cue(whole, cue)
    waiting = fight.waiting.pieces()
    if any(fight.find(each.id) for each in waiting) or held_back(whole).waiting.pieces() != waiting:
        raise BadInputError("its reinforcements do not match its cues")


def check_fight(fight: Fight, sound: Fight | None = None) -> None:
    """Whatever it shares with a fight known to be `sound` is not checked again."""
    whole = fight.with_waiting()
    _check_whole(whole, sound and sound.with_waiting())
    if fight.cues or whole is not fight:
        _check_cues(fight, whole)


def _check_whole(fight: Fight, sound: Fight | None) -> None:
    book = fight.rulebook
    if sum(1 for _ in fight.pieces()) > MOST_IN_PLAY:
        raise BadInputError(f"a fight holds at most {MOST_IN_PLAY} pieces")
    known = sound if sound and sound.rulebook is book else None
    changed = _changed(fight, known)
    if changed.keys() & _SHELVES:
        # A new piece shares most of its members, such as the defaults, with the one before it.
        last = None
        for piece in fight.pieces():
            if (before := known.find(piece.id) if known else None) is not piece:
                check_piece(book, piece, before or last)
            last = piece
        _check_links(fight)
    if changed.pop("obstacles", None):
        check_obstacles(book, fight.obstacles, known.obstacles if known else {})
    others = [name for name in changed if name not in _SHELVES]
    check_values([_news(changed[name], known and getattr(known, name)) for name in others])
    _check_fields(book, fight, changed)
    within(fight.turn, 1, LAST_TURN, "turn")
    within(fight.step, 0, len(sequence(fight)) - 1, "step")
    if "seen" in changed:
        check_seen(fight.seen)
    for hazard in fight.hazards.values():
        one_of(hazard.load, book.grenades, hazard.id, "load")
        within(hazard.grams, 0, _DRIFT, hazard.id)
    for square, ground in fight.ground.items() if "ground" in changed else ():
        one_of(ground, GROUNDS, square, "ground")
        if not _SQUARE.fullmatch(square):
            raise BadInputError(f"{quoted(square)} is not a square")
