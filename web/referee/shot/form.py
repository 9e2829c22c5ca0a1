"""The Shot screen's form."""

from collections.abc import Sequence

from referee.action.forms import attack as panel
from referee.action.forms import house
from referee.action.forms.ranges import range_to
from referee.action.forms.rules import fill_rules
from referee.shot.bench import target_ids
from referee.shot.setup import SHOOTER, WALL, Setup, opening
from referee.ui.form import Form
from sfcore.model.actions import Attack, Crash, Fall
from sfcore.model.character import Character
from sfcore.model.fight import Piece
from sfcore.model.sheet_fields import HIGHEST
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import ranged_row
from sfcore.play.choices.targets import LineOfFire
from sfcore.wording.status import ammunition


def fill_shot(form: Form, setup: Setup) -> None:
    fight, ids = form.fight, target_ids(form.fight, setup)
    people = [fight.characters[each] for each in ids if each in fight.characters]
    vehicle = fight.vehicles.get(ids[0])
    if vehicle and setup.what == "crash":
        form.section("Crash", column=0)
        form.show(*setup.questions["target"])
        _motion(form, vehicle)
        form.section("Those aboard", column=1)
        _crew(form, setup, vehicle, people)
        form.action, form.verb = Crash(vehicle.id), "Crash"
    elif setup.what == "fall":
        _fall(form, people[0])
    else:
        _shot(form, setup, vehicle, people)
    form.section("Rules", folded=True, column=0)
    fill_rules(form)


def _fall(form: Form, victim: Character) -> None:
    form.section("Fall", column=0)
    meters = form.number("height", "Height", 10, (1, HIGHEST), unit="m")
    jump = form.flag("jump", "Jumps on purpose")
    form.section("Who falls", column=1)
    form.sheet([victim], "sta", step=5)
    form.sheet([victim], "martial-arts")
    form.sheet([victim], "race")
    if form.fight.is_on("house.concussion.fall"):
        house.armor(form, [victim])
    form.action, form.verb = Fall(victim.id, meters, jump), "Fall"


def _shot(form: Form, setup: Setup, vehicle: Vehicle | None, people: list[Character]) -> None:
    fight, shooter = form.fight, form.fight.characters[SHOOTER]
    weapon = ranged_row(form.book, setup.weapon) or form.book.weapons[setup.weapon]
    form.section("Weapon", column=0)
    form.show(*setup.questions["weapon"])
    attack = panel.weapon_settings(form, Attack(SHOOTER, (), setup.weapon), weapon)
    if weapon.skill != "thrown" and (left := ammunition(fight, shooter, shooter.weapons[0])):
        form.note(f"Ammunition: {left}. It reloads by itself.")
    form.section("Shooter")
    form.show(*setup.questions["shooter"])
    form.section("Target", column=1)
    form.show(*setup.questions["target"])
    targets = _targets(form, setup, vehicle, people)
    attack = attack._replace(targets=tuple(each.id for each in targets))
    form.section("Range and situation")
    line = LineOfFire(form.fight, shooter, targets[0], weapon)
    form.action = panel.situation(form, line, range_to(form, line, attack), ())
    if vehicle:
        form.section("Those aboard", folded=True)
        _crew(form, setup, vehicle, people)
    elif people:
        form.section("Target's stamina and defenses", folded=True)
        form.sheet(people, "prone")
        form.sheet(people, "size")
        _protection(form, people)
    else:
        form.section("Or use ordnance", folded=True)
        if load := form.choice("ordnance", "Ordnance", {"": "None", **house.ordnance(form)}):
            house.ordnance_blast(form, load, (WALL,))


def _targets(
    form: Form, setup: Setup, vehicle: Vehicle | None, people: list[Character]
) -> Sequence[Piece]:
    if setup.target == WALL:
        wall = form.fight.structures[WALL]
        form.sheet([wall], "points", step=5)
        return [wall]
    if vehicle is None:
        form.sheet(people, "moving", "Moving")
        house.body(form, people[0])
        return people
    _motion(form, vehicle)
    row = form.fight.type_of(vehicle)
    if row.kind == "glider":
        return people[:1]
    if not row.cycle:
        form.sheet(
            [vehicle], "open", "Windows open" if row.kind == "ground" else opening(row.open_speed)
        )
    if setup.target != "passenger":
        return [vehicle]
    passenger = form.fight.characters[form.choice("seat", "Who", {c.id: c.name for c in people})]
    house.body(form, passenger)
    return [passenger]


def _motion(form: Form, vehicle: Vehicle) -> None:
    form.sheet([vehicle], "speed", step=10, unit="m/turn")
    if form.fight.type_of(vehicle).kind != "ground":
        form.sheet([vehicle], "altitude", step=10, unit="m")


def _crew(form: Form, setup: Setup, vehicle: Vehicle, crew: list[Character]) -> None:
    form.show(*setup.questions["crew"])
    who = form.fight.characters[form.choice("crew", "Set up", {c.id: c.name for c in crew})]
    if who is crew[0]:
        form.sheet([who], "rs", step=5)
    _protection(form, [who])
    if form.fight.type_of(vehicle).kind == "flier":
        form.sheet([who], "strapped")


def _protection(form: Form, people: list[Character]) -> None:
    form.sheet(people, "sta", step=5)
    for name in ("suit", "screen", "gear"):
        form.sheet(people, name)
    if people[0].screen:
        form.sheet(people, "seu", "Screen's power", 5, "SEU")
    house.armor(form, people)
    if form.fight.is_on("house.location"):
        form.sheet(people, "race")
    house.anatomy(form, people)
