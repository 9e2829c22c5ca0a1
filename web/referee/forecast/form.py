"""The settings of a forecast."""

from referee.forecast.state import Settings
from referee.ui.form import Form, optional_number
from sfcore.analysis.forecast.opening import USUAL_RANGE
from sfcore.analysis.forecast.results import LARGEST_SEED, USUAL_FIGHTS
from sfcore.model.fields import FARTHEST

_FIGHTS = (200, USUAL_FIGHTS, 10_000)


def fill_forecast(form: Form) -> Settings:
    form.hint = "A forecast changes nothing in the fight."
    form.section("Settings", folded=True)
    fights = form.choice("fights", "Fights", {str(n): f"{n:,}" for n in _FIGHTS}, str(USUAL_FIGHTS))
    sides = {f"side:{side}": side or "No side" for side in form.fight.with_waiting().sides}
    flees = form.choice(
        "flees", "Who flees", {"chased": "Whoever is chased", "": "Nobody", **sides}
    )
    fleeing = None if flees == "chased" else (flees.removeprefix("side:"),) if flees else ()
    meters = form.number("assumed", "Unknown range", USUAL_RANGE, (0, FARTHEST), 10, "m")
    limits = 0, LARGEST_SEED
    seed, box = optional_number(form.draft, "seed", "Seed, to repeat a run", limits, "A seed")
    form.add(box)
    return Settings(int(fights), seed, meters, fleeing)
