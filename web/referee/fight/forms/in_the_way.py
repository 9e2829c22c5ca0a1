"""The warning that comes before End turn or Straight on would run someone into an obstacle."""

from referee.ui.form import Chip, Form
from sfcore.model.actions import EndTurn, StraightOn
from sfcore.rules.vehicles.coasting import bound_to_hit, held_course


def fill_in_the_way(form: Form) -> None:
    form.action = EndTurn() if form.draft.is_on("ends") else StraightOn()
    crashes = bound_to_hit(form.fight)
    form.verb = "Let them crash" if crashes[1:] else "Let it crash" if crashes else "Go on"
    for vehicle, impact in crashes:
        past = held_course(form.fight, vehicle)._replace(through=True)
        steer = Chip(vehicle.id, "", "Steer it", command="steer")
        words = impact.warning(vehicle.name)
        form.chips(words, [steer, form.button("Let it through", past)], "our.map-crash")
