"""The controls behind each block of a card."""

import json
from collections.abc import Callable, Sequence

from referee.action.forms import house
from referee.action.forms.weapon_picker import weapons_of_a_class
from referee.card import armaments
from referee.card.state import EDITOR, HEADING, open_part
from referee.ui.form import Chip, Control, Form, list_chips, sheet_key
from sfcore.model.actions import Edit
from sfcore.model.character import ABILITIES, NO_GUN_TEXT, PRINTED, SKILLS, Character
from sfcore.model.fields import so_many
from sfcore.model.fight import Piece
from sfcore.model.listed import entry_path
from sfcore.model.sheets import read
from sfcore.model.spares import load_name, sharing, takes_loads
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import arm, weapon_name
from sfcore.play.choices import seats
from sfcore.play.choices.groups import living
from sfcore.play.choices.sheet import figures, score_shifts
from sfcore.rules.combat.arsenal import fire_modes

_POINTS_MOVED = 5
People = Sequence[Character]


def fill_card(form: Form, pieces: Sequence[Piece]) -> None:
    """Add the controls of the part of their card that is open, if one is."""
    block, _, fields = open_part(form.draft, pieces)
    if not block:
        return
    column = form.sections[-1].column if form.sections else 0
    form.section(column=EDITOR)
    editor = form.sections[-1]
    _entry(form, pieces, fields)
    if not editor.controls:
        _block(form, pieces, block)
    editor.controls = _only(editor.controls, fields) or editor.controls
    form.section(column=column)


def _only(every: Sequence[Control], fields: Sequence[str]) -> list[Control]:
    """The controls that edit these fields."""
    keys = tuple(f"sheet/{name}/" for name in fields)
    cut = (c._replace(chips=[p for p in c.chips if p.key.startswith(keys)]) for c in every)
    return [each for each in cut if each.chips or each.key.startswith(keys)]


def _entry(form: Form, pieces: Sequence[Piece], fields: Sequence[str]) -> None:
    """The controls of the attack or the mount that these fields are of, while it is there."""
    field, place, _ = next(filter(None, map(entry_path, fields)), ("", 0, ""))
    if field == "attacks":
        armaments.fill_attack(form, living([p for p in pieces if isinstance(p, Character)]), place)
    elif field and isinstance(vehicle := pieces[0], Vehicle) and place < len(vehicle.mounts):
        armaments.fill_mount(form, vehicle, place)


def _block(form: Form, pieces: Sequence[Piece], block: str) -> None:
    first = pieces[0]
    if block == HEADING and len(pieces) == 1:
        form.sheet(pieces, "name")
    if block == "note":
        form.sheet(living(pieces) or pieces, "note")
    elif isinstance(first, Character):
        people = [each for each in pieces if isinstance(each, Character)]
        if block == HEADING:
            # The dead stay with their group when it is renamed or changes sides.
            _fields(form, people, "side", "group")
        if (alive := living(people)) and block in _OF_CHARACTERS:
            _OF_CHARACTERS[block](form, alive)
    elif isinstance(first, Vehicle):
        _vehicle(form, first, block)
    elif isinstance(first, Squad):
        _squad(form, first, block)
    elif block != HEADING:
        _fields(form, pieces, "points", "full")


def _fields(form: Form, pieces: Sequence[Piece], *names: str, step: int = 1) -> None:
    for name in names:
        form.sheet(pieces, name, step=step)


def _who(form: Form, people: People) -> None:
    _fields(form, people, "player", "kind", "race", "size", "limbs", "rage")
    house.anatomy(form, people)


def _fighting(form: Form, people: People) -> None:
    _fields(form, people, "stamina", "burns")
    form.sheet(people, "sta", "Full STA", step=5)
    if robots := [each for each in people if each.kind == "robot"]:
        form.sheet(robots, "level")
    if others := [each for each in people if each.kind != "person" or each.attack]:
        _fields(form, others, "attack", "speed", step=5)
    for name in PRINTED:
        form.sheet(people, name, f"Printed {name.upper()}")
    no_gun = all(read(each, "rw") == NO_GUN_TEXT for each in people)
    value = json.dumps("" if no_gun else NO_GUN_TEXT)
    form.chips("", [Chip(sheet_key(people, "rw"), value, "No gun", no_gun)])
    if len(paces := {figures(form.fight, each) for each in people}) == 1:
        im, changes, walk, run, minutes = paces.pop()
        tires = "" if minutes is None else f", for {so_many(minutes, 'minutes')} at a stretch"
        why = "".join(f" ({each.label} {each.shown})" for each in changes)
        form.note(f"IM {im}{why}. Walks {walk} m a turn and runs {run} m{tires}.")
    form.note("A printed figure is used as it stands. Leave it empty to go by scores and skills.")


def _scores(form: Form, people: People) -> None:
    _fields(form, people, *ABILITIES, step=5)
    if len(people) == 1 and (shifts := score_shifts(form.fight, people[0], _POINTS_MOVED)):
        form.chips(
            f"When rolling up, move {_POINTS_MOVED} points of a pair",
            # One that has had its share stays, doing nothing, so that no chip moves.
            [form.button(f"To {k.upper()}", edit) for k, edit in shifts.items()],
        )


def _weapons(form: Form, people: People) -> None:
    """What only some of a group have is edited on those alone."""
    book = form.book
    if any(each.kind != "person" or each.attacks for each in people):
        armaments.offer_attack(form, people)
    carried = {w.id: weapon_name(book, w.id) for each in people for w in each.weapons}
    lists = [read(each, "weapons") for each in people]
    offered = weapons_of_a_class(form) | carried
    form.chips("Carried", list_chips(sheet_key(people, "weapons"), offered, lists))
    for weapon, name in carried.items():
        row, armed = arm(book, weapon), [each for each in people if each.carried(weapon)]
        if row.ammo:
            form.sheet(armed, f"{weapon}.loaded", name, unit=row.unit)
        if takes_loads(book, weapon):
            shared = any(sharing(book, each, weapon)[1:] for each in armed)
            label = f"{load_name(book, weapon)}s kept with the {name.lower()}" if shared else ""
            form.sheet(armed, f"{weapon}.spare", label)
        if row.pack and (powered := [each for each in armed if each.power]):
            form.sheet(powered, f"{weapon}.on_pack", f"{name} on the pack")
    if others := [each for each in people if each.kind != "person"]:
        _fields(form, others, "reach", "blow")
        form.sheet(others, "venom", "Venom, such as S5/T3")


def _defenses(form: Form, people: People) -> None:
    for item, state in (("suit", "suit_wear"), ("screen", "screen_on"), ("power", "seu")):
        form.sheet(people, item)
        if wearers := [each for each in people if read(each, item)]:
            form.sheet(wearers, state)
    house.armor(form, people)
    _fields(form, people, "immune", "half")


def _gear(form: Form, people: People) -> None:
    _fields(form, people, "gear", "equipment", "doses", "experience")
    form.sheet(people, "credits", step=10)


_OF_CHARACTERS: dict[str, Callable[[Form, People], None]] = {
    HEADING: _who,
    "fighting": _fighting,
    "scores": _scores,
    "weapons": _weapons,
    "defenses": _defenses,
    "skills": lambda form, people: _fields(form, people, *SKILLS),
    "gear": _gear,
}


def _vehicle(form: Form, vehicle: Vehicle, block: str) -> None:
    kind, pieces = form.fight.type_of(vehicle), [vehicle]
    on_ground = kind.kind == "ground"
    if block == HEADING:
        _fields(form, pieces, "side", "type")
    elif block == "driving":
        _fields(form, pieces, "speed", *(() if on_ground else ("altitude",)), step=10)
        _fields(form, pieces, "top_speed", "acceleration", "deceleration", step=5)
        form.sheet(pieces, "turn_speed" if on_ground else "turns")
        if kind.fuel:
            form.sheet(pieces, "fuel")
    elif block == "mounts":
        armaments.offer_mount(form, vehicle)
    elif block == "state":
        _fields(form, pieces, "open", "crashed", *(("steering",) if on_ground else ()))
    else:
        _crew(form, vehicle)


def _crew(form: Form, vehicle: Vehicle) -> None:
    fight = form.fight
    nobody = "Unlisted crew" if vehicle.has_unlisted_crew else "Nobody"
    drivers = {"": nobody} | {each.id: each.name for each in seats.drivers(fight, vehicle)}
    form.sheet_choice([vehicle], "driver", "Driver", drivers)

    def seat(who: Character) -> Chip:
        value = json.dumps("" if who.aboard else vehicle.id)
        return Chip(sheet_key([who], "aboard"), value, who.name, bool(who.aboard))

    others = (each for each in seats.riders(fight, vehicle) if each.id != vehicle.driver)
    form.chips("Passengers", [*map(seat, others)])
    edit, over = seats.everyone_aboard(fight, vehicle)
    # Once it is done it stays, doing nothing, so that no other chip moves under the finger.
    if edit or fight.occupants(vehicle):
        room = f"No room for {over}" if over else ""
        chip = form.button("Everyone aboard", edit or Edit(), room)
        form.chips("", [chip._replace(on=not (edit or over))])
    if not vehicle.has_unlisted_crew:
        crewed = Edit((vehicle.id,), {"driver": "", "abandoned": False})
        form.chips("", [form.button("Give it an unlisted crew", crewed)])


def _squad(form: Form, squad: Squad, block: str) -> None:
    names: tuple[str, ...] = ("side",)
    if block == "unit":
        names = ("bodies", "started", "wounds", "sta", "dex", "strength", "level", "im", "morale")
    elif block == "state":
        names = ("x", "y", "protection", "wounds", "rw", "m")
    elif block == "weapons":
        weapon = form.book.weapons.get(squad.weapon)
        names = ("weapon", "seu") if weapon else ("weapon", "blow")
        if weapon and "burst" in fire_modes(weapon):
            names += ("burst",)
        names += ("heavy", "carriers") if squad.heavy else ("heavy",)
    _fields(form, [squad], *names)
