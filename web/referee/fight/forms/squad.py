"""Ordering a unit of squad combat."""

from referee.action.forms.attack import BY_THE_GROUND, modifier
from referee.ui.form import Form
from sfcore.model.actions import Paint, SquadAttack, SquadMove
from sfcore.model.fields import so_many
from sfcore.model.squad import FARTHEST_SQUARE, GROUNDS, Squad, Square, square_key
from sfcore.rules.space.grid import ground, squares_apart

GROUND_NAMES = dict(zip(GROUNDS, ("Open", "Soft cover", "Hard cover", "Blocked"), strict=True))


def fill_squad_attack(form: Form, squad: Squad, target: Squad | None) -> None:
    if target is None:
        form.hint = "Now tap an enemy unit."
        return
    apart = squares_apart(squad.square, target.square)
    painted = GROUND_NAMES[ground(form.fight, target.square)].lower()
    # Among obstacles the square alone does not decide the cover, and the modifiers say what does.
    cover = "" if form.fight.obstacles else f": {painted}"
    form.note(f"{target.name} is {so_many(apart, 'squares')} away{cover}.")
    form.sheet([squad], "moving")
    form.sheet([target], "moving", "Target moving")
    named = form.choice("cover", "Cover", BY_THE_GROUND) if form.fight.obstacles else ""
    form.action = SquadAttack(squad.id, target.id, modifier(form), named)


def typed_square(form: Form, usual: Square) -> Square:
    limits = -FARTHEST_SQUARE, FARTHEST_SQUARE
    return form.number("x", "East", usual[0], limits), form.number("y", "North", usual[1], limits)


def fill_squad_move(form: Form, squad: Squad) -> None:
    square = typed_square(form, squad.square)
    there = GROUND_NAMES[ground(form.fight, square)].lower()
    form.note(f"It stands on {square_key(squad.square)}. Square {square_key(square)} is {there}.")
    form.action = SquadMove(squad.id, square)
    form.verb = "Stay" if square == squad.square else "Move"


def fill_paint(form: Form) -> None:
    square = typed_square(form, (0, 0))
    kind = form.choice("ground", "Ground", GROUND_NAMES, ground(form.fight, square))
    form.action, form.verb = Paint((square,), kind), f"Mark {square_key(square)}"
