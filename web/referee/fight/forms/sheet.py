"""Changing a piece directly: its damage and conditions, and its place in the fight."""

from collections.abc import Sequence

from referee.action.forms import house
from referee.action.forms.cover import lasting_cover
from referee.card.forms import fill_card
from referee.card.state import ABOVE
from referee.fight.forms.orders import commanded, orders
from referee.ui.form import Chip, Form
from sfcore.dice import Pool
from sfcore.errors import BadInputError
from sfcore.model.action_limits import MOST_TURNS
from sfcore.model.actions import Afflict, Cure, Damage, Heal, Remove
from sfcore.model.character import Character
from sfcore.model.fields import named
from sfcore.model.fight import Piece, Structure
from sfcore.model.sheet_fields import MOST_STAMINA
from sfcore.model.squad import Squad
from sfcore.model.switches import is_switched_on
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices.groups import living

_DEFENSES = {
    "none": "Nothing",
    "inertia": "Inertia",
    "albedo": "Albedo",
    "gauss": "Gauss",
    "sonic": "Sonic",
}
_VARIANT_DEFENSES = {"rafflur": "Rafflur gear", "maser": "Maser mesh", "bolt": "Gridsuit"}


def fill_damage(form: Form, pieces: Sequence[Character | Structure]) -> None:
    ids = tuple(each.id for each in pieces)
    person = isinstance(pieces[0], Character)
    what = form.choice(
        "harm", "What", {"damage": "Damage", **({"heal": "Healing"} if person else {})}
    )
    number = form.number("points", "Points", 5, (0, MOST_STAMINA))
    points = Pool(0, 10, number)
    if form.flag("rolled", "That many d10"):
        try:
            points = Pool.parse(f"{number}d10")
        except BadInputError as error:
            form.hint = error.sentence()
            return
    if what == "heal":
        form.action, form.verb = Heal(ids, points), f"Heal {points}"
        return
    form.action, form.verb = Damage(ids, points), f"Take {points} off"
    if person:
        burns = form.flag("burns", "Burns")
        later = _VARIANT_DEFENSES if form.fight.is_on("zebulon") else {}
        defense = form.choice("defense", "Stopped by", _DEFENSES | later)
        form.action = form.action._replace(defense=defense, burns=burns)


def fill_condition(form: Form, pieces: Sequence[Character | Vehicle]) -> None:
    book, first, ids = form.book, pieces[0], tuple(each.id for each in pieces)
    kinds = dict.fromkeys(each.kind for piece in pieces for each in piece.conditions)
    cures = []
    for kind in kinds:
        having = tuple(p.id for p in pieces if any(each.kind == kind for each in p.conditions))
        some = f"{len(having)} of {len(ids)}" if having != ids else ""
        cures.append(form.button(book.conditions[kind].name, Cure(having, kind), some))
    form.chips("Tap to end", cures)
    on = "character" if isinstance(first, Character) else "vehicle"
    rows = named(
        row
        for row in book.conditions.values()
        if row.on == on and is_switched_on(form.fight, row.rule)
    )
    row = book.conditions[form.choice("condition", "Give", rows)]
    form.note(row.note)
    turns = form.number(
        "lasts", "Lasts (0 is until ended)", row.turns, (0, MOST_TURNS), unit="turns"
    )
    amount = 0
    if row.id == "poisoned":
        amount = form.number("strength", "Damage a turn", 5, (1, MOST_STAMINA))
    form.action, form.verb = Afflict(ids, row.id, turns or None, amount), row.name


def fill_sheet(form: Form, pieces: Sequence[Piece]) -> None:
    """The stat card's controls. The commonest switches go above it, since a card can be long."""
    first, people = pieces[0], living([each for each in pieces if isinstance(each, Character)])
    form.section(column=ABOVE)
    if form.fight.evening.role != "party":
        _switches(form, pieces, people)
    form.chips("", [form.button("Remove", Remove(tuple(each.id for each in pieces)))])
    form.section(column=0)
    fill_card(form, pieces)
    if people:
        _stance(form, people)
    if isinstance(first, Squad):
        form.sheet(pieces, "broken")
    if form.fight.evening.role != "party" and (members := commanded(form.fight, pieces)):
        form.section("Orders", folded=True)
        orders(form, members)
    form.section()
    if not isinstance(first, Structure):
        form.chips("", [Chip("", "", "Keep in Library", command="keep")])
    if any(each.identity for each in pieces if not isinstance(each, Structure)):
        form.chips("", [Chip("", "anew", "Keep as a new entry", command="keep")])
    form.hint = "Tap any figure to change it. Changes are made as you go, and can be undone."


def _switches(form: Form, pieces: Sequence[Piece], people: Sequence[Character]) -> None:
    if not isinstance(pieces[0], Structure):
        form.sheet(pieces, "hidden")
    if people:
        form.sheet(people, "prone")
        # When a group flees or gives up, those who are down stay where they lie.
        form.sheet_switches([each for each in people if each.body.active] or people, "gone")
    elif isinstance(pieces[0], Squad | Vehicle):
        form.sheet_switches(pieces, "gone")


def _stance(form: Form, people: Sequence[Character]) -> None:
    fight = form.fight
    form.sheet(people, "holstered")
    if fight.evening.role != "party":
        lasting_cover(form, people)
    if flying := [p for p in people if (v := fight.ride(p)) and fight.type_of(v).kind == "flier"]:
        form.sheet(flying, "strapped")
    if fight.vehicles:
        rides = {"": "On foot"} | {each.id: each.name for each in fight.vehicles.values()}
        form.sheet_choice(people, "aboard", "Aboard", rides)
    if len(people) == 1:
        house.body(form, people[0])
