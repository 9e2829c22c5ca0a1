"""Reading a scenario file: a fight, and the steps played in it. See docs/scenarios.md."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from typing import Any, NamedTuple

from sfcore.errors import BadInputError, one_of, quoted, unknown
from sfcore.files.steps import action_from, array, flag, obstacles_from, square, table, text
from sfcore.files.text import parsed, with_line
from sfcore.model.actions import Action, AddCue
from sfcore.model.character import PRINTED, SKILLS, Character
from sfcore.model.fields import slug, whole_number
from sfcore.model.fight import Fight, Piece
from sfcore.model.orders import NAMING
from sfcore.model.sheet_fields import FIGHT, field_name
from sfcore.model.sheets import edited, new_character, new_structure
from sfcore.rulebook import Rulebook, standard_rulebook
from sfcore.rules.combat.lasting_cover import left_to_the_ground
from sfcore.rules.referee.cues import cued
from sfcore.rules.referee.leaving import going_along
from sfcore.rules.referee.outfitting import built_vehicle
from sfcore.rules.referee.roster import RESERVED_IDS, check_links, check_room
from sfcore.rules.space.drawing import drawn
from sfcore.rules.space.maps import at_their_starts, shipped_map, with_ground_of
from sfcore.rules.space.placing import unplaced
from sfcore.rules.squads.muster import new_squad

MOST_STEPS = 10_000
_MAKERS: dict[str, Callable[[Rulebook, str, Mapping[str, object]], Piece]] = {
    "characters": new_character,
    "vehicles": built_vehicle,
    "structures": new_structure,
    "squads": new_squad,
}
_ID = re.compile(r"[\w-]{1,60}")


class Step(NamedTuple):
    """With `dice` as None the step is rolled at random."""

    action: Action
    dice: tuple[int, ...] | None = None
    expect: Mapping[str, object] = {}
    force: bool = False


class Scenario(NamedTuple):
    fight: Fight
    steps: tuple[Step, ...]
    about: str
    source: str


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise error.within(place) from None


def load_scenario(source: str, rulebook: Rulebook | None = None) -> Scenario:
    """Read a scenario from its text. Raises BadInputError naming the line and the cause."""
    data = parsed(source)
    with with_line(source):
        data = _fields(data)
        valid = (*FIGHT, *_MAKERS, "map", "obstacles", "about", "cues", "steps")
        for key in data:
            one_of(key, valid, key, "key")
        fight = Fight(rulebook or standard_rulebook())
        fight = edited(fight.rulebook, fight, {k: v for k, v in data.items() if k in FIGHT})
        fight = _with_pieces(fight, data)
        fight = _with_ground(fight, data)
        fight = fight.put(*left_to_the_ground(fight))
        if any(each.armor or each.liner for each in fight.characters.values()):
            fight = edited(fight.rulebook, fight, {"options": [*fight.options, "house.armor"]})
        if not any(fight.pieces()):
            raise BadInputError("there is nobody in this scenario; add [characters.NAME]")
        with at("cues"):
            for key, cue in table(data.get("cues", {})).items():
                with at(key):
                    fight = _with_cue(fight, slug(key), cue)
        with at("about"):
            about = text(data.get("about", ""))
        with at("steps"):
            steps = array(data.get("steps", []))
            if len(steps) > MOST_STEPS:
                raise BadInputError(f"a scenario has at most {MOST_STEPS:,} steps")
        return Scenario(fight, tuple(map(_step, steps, range(1, MOST_STEPS + 1))), about, source)


def _fields(value: object) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, each in table(value).items():
        if field_name(key) in fields:
            raise BadInputError("is given twice", key)
        fields[field_name(key)] = each
    return fields


def _with_pieces(fight: Fight, data: Mapping[str, Any]) -> Fight:
    pieces: dict[str, Piece] = {}
    places = {}
    for shelf, make in _MAKERS.items():
        with at(shelf):
            sheets = table(data.get(shelf, {}))
            check_room(fight, len(pieces) + len(sheets))
        for key, sheet in sheets.items():
            ident = slug(key)
            places[ident] = f"{shelf}.{key}"
            with at(places[ident]):
                if not _ID.fullmatch(ident) or ident in RESERVED_IDS or ident in pieces:
                    raise BadInputError(
                        f"{quoted(key)} cannot be an id: it is taken, or not a word"
                    )
                pieces[ident] = make(fight.rulebook, ident, _sheet(sheet))
    fight = fight.put(*pieces.values())
    for piece in pieces.values():
        with at(places[piece.id]):
            check_links(fight, piece)
    for vehicle in fight.vehicles.values():
        crew = [("driver", vehicle.driver), *(("mounts", each.gunner) for each in vehicle.mounts)]
        for field, ident in crew:
            if who := fight.characters.get(ident):
                if who.body.aboard not in {"", vehicle.id}:
                    cause = f"{who.name} is already aboard {who.body.aboard}"
                    raise BadInputError(cause, f"{places[vehicle.id]}.{field}")
                fight = fight.put(who._replace(body=who.body._replace(aboard=vehicle.id)))
    for glider in fight.vehicles.values():
        if not glider.driver and fight.type_of(glider).seats == 1 and fight.occupants(glider):
            fight = fight.put(glider._replace(driver=fight.occupants(glider)[0].id))
    fight = fight.put(*going_along(fight, {each.id: "" for each in fight.pieces() if each.gone}))
    return fight.put(*map(_dead_since_the_start, fight.characters.values()))


def _with_ground(fight: Fight, data: Mapping[str, Any]) -> Fight:
    """Its own obstacles are added to those of a `map`, where anyone with no place is given one."""
    with at("map"):
        name = slug(text(data.get("map", "")))
    chosen = shipped_map(name) if name else None
    if chosen:
        grid = fight.grid if "grid" in data else chosen.grid
        fight = with_ground_of(fight, chosen)._replace(grid=grid)
    with at("obstacles"):
        fight = drawn(fight, obstacles_from(fight.rulebook, data.get("obstacles", {})))
    return at_their_starts(fight, chosen, unplaced(fight)) if chosen else fight


def _with_cue(fight: Fight, key: str, value: object) -> Fight:
    action = action_from("add-cue", {**_fields(value), "id": key})
    assert isinstance(action, AddCue)
    return cued(fight, action)[0]


def _dead_since_the_start(who: Character) -> Character:
    return who._replace(died_on=1) if who.stamina <= 0 else who


def _sheet(value: object) -> dict[str, Any]:
    """A piece's fields, with its `skills`, `printed` and `ammo` tables spread out among them."""
    sheet = _fields(value)
    for part, what, valid in (("skills", "skill", SKILLS), ("printed", "printed figure", PRINTED)):
        with at(part):
            for name, figure in _fields(sheet.pop(part, {})).items():
                if name not in valid:
                    raise unknown(what, name, valid, name)
                sheet[name] = figure
    with at("ammo"):
        for weapon, load in table(sheet.pop("ammo", {})).items():
            sheet |= {f"{slug(weapon)}.{name}": each for name, each in _fields(load).items()}
    if "square" in sheet:
        with at("square"):
            sheet["x"], sheet["y"] = square(sheet.pop("square"))
    if isinstance(sheet.get("mounts"), list):
        sheet["mounts"] = [
            _linked(_fields(m)) if isinstance(m, dict) else m for m in sheet["mounts"]
        ]
    return _linked(sheet)


def _linked(fields: dict[str, Any]) -> dict[str, Any]:
    """With the ids of other pieces spelt as they are here."""
    names = "aboard", "driver", "gunner", *NAMING
    links = (name for name in names if isinstance(fields.get(name), str))
    return fields | {name: slug(fields[name]) for name in links}


def _step(value: object, number: int) -> Step:
    with at(f"steps.{number}"):
        fields = _fields(value)
        dice, expect = fields.pop("dice", None), fields.pop("expect", {})
        with at("force"):
            force = flag(fields.pop("force", False))
        with at("dice"):
            dice = None if dice is None else tuple(map(whole_number, array(dice)))
        with at("expect"):
            expect = dict(_flattened(table(expect)))
        with at("action"):
            if "action" not in fields:
                raise BadInputError('a step needs an action, such as "attack"')
            name = slug(text(fields.pop("action")))
        return Step(action_from(name, fields), dice, expect, force)


def _flattened(values: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from ((field_name(f"{key}.{inner}"), each) for inner, each in _flattened(value))
        else:
            yield field_name(key), value


def examples() -> dict[str, str]:
    """The text of each scenario that ships, by name."""
    folder = (files("sfcore") / "examples").iterdir()
    paths = sorted((each for each in folder if each.name.endswith(".toml")), key=str)
    return {path.name.removesuffix(".toml"): path.read_text(encoding="utf-8") for path in paths}
