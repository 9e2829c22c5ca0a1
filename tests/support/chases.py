"""Random street chases, and playing one by the lead of Up next."""

from sfcore import EndTurn, RecordedDice, resolve
from sfcore.model.actions import Place, UseMap
from sfcore.play.agenda import agenda
from sfcore.tactics.armory import Armory
from sfcore.wording.summary import is_decided
from tests.support.table import play, set_up

GROUND = (
    "ground-cycle", "ground-car", "ground-transport", "hover-cycle", "hover-car",
    "hover-transport", "explorer",
)  # fmt: skip
_GUNS = ("", "laser-pistol", "laser-rifle", "auto-pistol", "gyrojet-rifle", "needler-pistol")


def _crew(random, side, vehicle):
    crew = {}
    for number in range(random.randint(1, 2)):
        gun = random.choice(_GUNS)
        who = {"side": side, "aboard": vehicle, "dex": random.randint(35, 70)}
        if gun:
            who |= {"weapons": [gun], "ammo": {gun: {"spare": random.randint(0, 3)}}}
        crew[f"{vehicle}{number}"] = who
    return crew


def random_chase(random, *, on_map):
    """`hunter` of the Law is after `quarry` of the Thieves. Nobody has orders."""
    pieces = _crew(random, "Law", "hunter") | _crew(random, "Thieves", "quarry")
    for name in ("hunter", "quarry"):
        speed = random.choice([30, 60])
        pieces[name] = {"type": random.choice(GROUND), "driver": f"{name}0", "speed": speed}
    fight = set_up(**pieces)._replace(players="Law")
    if random.random() < 0.5:
        fight = fight._replace(system="zebulon")
    meters = random.randint(20, 150)
    if not on_map:
        return play(fight, "range", by="hunter", target="quarry", meters=meters, chases=True)
    fight = resolve(fight, UseMap("city")).fight
    for name, east in (("hunter", 0.0), ("quarry", float(meters))):
        fight = resolve(fight, Place((name,), (east, 0.0), 90)).fight
    return fight


def turns_of(fight, seed=1):
    """The fight and the events of each turn, until its end is offered."""
    dice, armory, events = RecordedDice.rolling(seed), Armory(fight), []
    while not is_decided(fight):
        lead = agenda(fight, armory).lead
        fight, told = resolve(fight, lead, dice)
        events += told
        if isinstance(lead, EndTurn) or is_decided(fight):
            yield fight, events
            events = []
