"""What the Shot screen's draft says of the shooter and the target, before any piece is made."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from referee.action.forms.weapon_picker import weapon_classes, weapons_in
from referee.ui.draft import Draft, Question
from sfcore.model.character import MOVES, wounded_at
from sfcore.model.fields import named
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import CHARACTER, FASTEST, HIGHEST
from sfcore.model.weapons import ranged_row
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.arsenal import fire_modes, takes_strength

Q = TypeVar("Q", bound=Question)
Values = dict[str, object]
SHOOTER, RIDE, VEHICLE, DRIVER, WALL = "shooter", "ride", "vehicle", "driver", "wall"
SIDES = "Party", "Opposition"
# Where a new vehicle starts: under way, so that the first shot at it is a typical one.
SPEED, ALTITUDE = 80, 50
_RIDES = {"": "On foot", "hover-car": "Vehicle", "jetcopter": "Jetcopter", "aircar": "Aircar"}
_TARGETS = {"foot": "On foot", "passenger": "Passenger", "ground": "Vehicle", "flier": "Flier"}
_KINDS = {"ground": ("ground",), "flier": ("flier", "glider"), "passenger": ("ground", "flier")}


class Setup(NamedTuple):
    """`what` is shot, crash or fall. `questions` are those that were read, by the form's section.

    `shooter` and `ride` are values of their sheets. `vehicle` is the target's type, if it has one,
    and `number` is how many are aboard it, or on foot.
    """

    what: str
    questions: Mapping[str, list[Question]]
    weapon: str = ""
    shooter: Mapping[str, object] = {}
    ride: Mapping[str, object] = {}
    target: str = ""
    vehicle: str = ""
    number: int = 1


class _Section:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.questions: list[Question] = []

    def ask(self, question: Q) -> Q:
        self.questions.append(question)
        return question


def read_setup(bench: Fight, draft: Draft) -> Setup:
    """`bench` has the rules, and every target that has been set up or shot at."""
    book, what = bench.rulebook, draft.text("what", "shot")
    arms, shooter, target, crew = (_Section(draft) for _ in range(4))
    sections = {"weapon": arms, "shooter": shooter, "target": target, "crew": crew}
    setup = Setup(what, {name: each.questions for name, each in sections.items()})
    if what == "fall":
        return setup
    if what == "crash":
        return _with_vehicle(setup, bench, target, crew, ("ground", "flier"))
    skill = arms.ask(draft.choice("skill", "Class", weapon_classes(book, melee=False))).value
    chosen = arms.ask(draft.choice("weapon", "Weapon", weapons_in(book, skill))).value
    weapon = ranged_row(book, chosen) or book.weapons[chosen]
    values, ride = _shooter(bench, shooter, chosen, weapon)
    walls = {WALL: "Door or wall"} if bench.is_on("house.structure") else {}
    kind = target.ask(draft.choice("target", "Shooting at", _TARGETS | walls, "ground")).value
    setup = setup._replace(what="shot", weapon=chosen, shooter=values, ride=ride, target=kind)
    if kind in _KINDS:
        return _with_vehicle(setup, bench, target, crew, _KINDS[kind])
    modes = fire_modes(weapon)
    mode = draft.choice("mode", "", {each: each for each in modes}).value
    if kind == "foot" and modes[mode].one_roll:
        numbers = range(1, book.figure("burst-targets") + 1)
        many = target.ask(draft.counted("crowd_of", "How many", numbers))
        return setup._replace(number=int(many.value))
    return setup


def _shooter(bench: Fight, section: _Section, chosen: str, weapon: Weapon) -> tuple[Values, Values]:
    ask, draft, usual = section.ask, section.draft, bench.rulebook.figure("usual-score")
    scores, levels = (CHARACTER["dex"].low, CHARACTER["dex"].high), (0, CHARACTER["beam"].high)
    values: Values = {
        "side": SIDES[0],
        "weapons": [chosen],
        "dex": ask(draft.number("dex", "DEX", usual, scores, 5)).value,
        weapon.skill: ask(draft.number("level", "Skill level", 1, levels)).value,
    }
    if takes_strength(bench, weapon):
        values["str"] = ask(draft.number("str", "STR", usual, scores, 5)).value
    ride: Values = {}
    if kind := ask(draft.choice("ride", "Riding", _RIDES | {"glijet": "Glijet"})).value:
        ride, values["aboard"] = _ride(bench, section, kind), RIDE
    else:
        moves: dict[str, str] = {each: each.title() for each in MOVES}
        values["moving"] = ask(draft.choice("moving", "Moving", moves, "walking")).value
    if ask(draft.flag("wounded", "Wounded")).value:
        values["stamina"] = wounded_at(usual)
    if weapon.pack and ask(draft.flag("pack", "Power backpack")).value:
        values |= {"power": "backpack", f"{chosen}.on_pack": True}
    return values, ride


def _ride(bench: Fight, section: _Section, kind: str) -> Values:
    ask, draft, row = section.ask, section.draft, bench.rulebook.vehicles[kind]
    values: Values = {"type": kind, "name": f"Shooter's {_RIDES.get(kind, kind).lower()}"}
    if row.kind != "glider":
        speed = draft.number("ride_speed", "Its speed", SPEED, (0, FASTEST), 10, "m/turn")
        values["speed"] = ask(speed).value
    if row.kind != "ground":
        height = draft.number("ride_height", "Its altitude", ALTITUDE, (0, HIGHEST), 10, "m")
        values["altitude"] = ask(height).value
    if row.kind == "flier":
        values["open"] = ask(draft.flag("ride_open", opening(row.open_speed), usual=True)).value
    elif row.kind == "ground":
        values["open"] = True  # Nobody shoots back here, so the windows need no asking.
    return values | ({"driver": SHOOTER} if row.kind == "glider" else {"side": SIDES[0]})


def opening(canopy_limit: int) -> str:
    return "Canopy open" if canopy_limit else "Doors open"


def _with_vehicle(
    setup: Setup, bench: Fight, target: _Section, crew: _Section, kinds: tuple[str, ...]
) -> Setup:
    book, draft = bench.rulebook, target.draft
    types = named(r for r in book.vehicles.values() if r.kind in kinds and r.id != "parawing")
    benched = [
        v.type for v in bench.vehicles.values() if v.id.endswith(VEHICLE) and v.type in types
    ]
    usual = benched[-1] if benched else "hover-car"
    row = book.vehicles[target.ask(draft.choice("type", "Type", types, usual)).value]
    slot = slot_for(bench, row.id)
    seated = sum(each.startswith(f"{slot}passenger-") for each in bench.characters)
    aboard = draft.counted("aboard", "How many aboard", range(1, row.seats + 1), 1 + seated)
    return setup._replace(vehicle=row.id, number=int(crew.ask(aboard).value or 1))


def slot_for(bench: Fight, kind: str) -> str:
    """What the ids of this type's vehicle and crew start with. Each type has a slot of its own."""
    slots = {
        v.id.removesuffix(VEHICLE): v for v in bench.vehicles.values() if v.id.endswith(VEHICLE)
    }
    own = [slot for slot, vehicle in slots.items() if vehicle.type == kind]
    free = (
        slot for slot in ("", *(f"{n}-" for n in range(2, len(slots) + 2))) if slot not in slots
    )
    return own[0] if own else next(free)
