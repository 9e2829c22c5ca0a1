"""Which odds the page shows for an action. They are plain data, so the worker can send them."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from sfcore.analysis.odds.estimate import USUAL_TRIALS, Estimate, exact_or_sampled
from sfcore.analysis.odds.exact import Odds, Risky
from sfcore.analysis.odds.squads import SquadEstimate, SquadOdds
from sfcore.dice import Budget
from sfcore.dice.budget import Sliced
from sfcore.model.actions import Attack, Crash, Move, SquadAttack
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.arsenal import fired_row

Foreseeable = Risky | SquadAttack
Chances = tuple[tuple[str, float], ...]


class Outlook(NamedTuple):
    """`amounts` are the chances of each loss, and a loss of `limit` leaves nothing.

    `others` are the chances that each of several people is down. `margin` is 0 if all is exact.
    """

    figures: Chances = ()
    amounts: tuple[tuple[int, float], ...] = ()
    counting: str = "Damage"
    limit: int = 0
    results: Chances = ()
    crash: float = 0
    others: Chances = ()
    margin: float = 0
    note: str = ""


def as_float(chance: Fraction) -> float:
    """Rounding must not make a certainty of something that is not one."""
    return min(float(chance), 1 - 1e-9) if chance < 1 else 1.0


def _listed(chances: dict[str, Fraction]) -> Chances:
    return tuple((label, as_float(chance)) for label, chance in chances.items())


def _amounts(chances: dict[int, Fraction]) -> tuple[tuple[int, float], ...]:
    return tuple((amount, float(chance)) for amount, chance in chances.items() if amount > 0)


def exact(fight: Fight, action: Foreseeable, budget: Budget) -> Outlook:
    if isinstance(action, SquadAttack):
        return _of_squad(fight, action, SquadOdds(fight, action, budget))
    return _outlook(fight, action, Odds(fight, action, budget))


def working_out(fight: Fight, action: Foreseeable, budget: Budget) -> Sliced[Outlook]:
    """In short slices. Past the budget the odds are sampled, and have a margin."""
    if isinstance(action, SquadAttack):
        return exact_or_sampled(
            partial(_of_squad, fight, action),
            partial(SquadOdds, fight, action),
            partial(SquadEstimate, fight, action),
            budget,
        )
    return exact_or_sampled(
        partial(_outlook, fight, action),
        partial(Odds, fight, action),
        partial(Estimate, fight, action, USUAL_TRIALS, 0),
        budget,
    )


def _of_squad(fight: Fight, action: SquadAttack, odds: SquadOdds) -> Outlook:
    figures = {"Hit": odds.hit, "Any loss": Fraction(1) - odds.losses.get(0, 0)}
    figures["Wiped out"] = odds.destroyed
    bodies = fight.squads[action.target].bodies
    shown = Outlook(_listed(figures), _amounts(odds.losses), "Bodies lost", bodies)
    return shown._replace(margin=odds.margin)


def _outlook(fight: Fight, action: Risky, odds: Odds) -> Outlook:
    piece = fight.piece(odds.about)
    if isinstance(piece, Character):
        shown = _of_person(odds, piece)
    elif not isinstance(piece, Vehicle):
        shown = Outlook(_listed({"Breach": odds.stop}))
    elif isinstance(action, Crash) and (driver := driver_of(fight, piece)):
        shown = _of_person(odds, driver)
    else:
        shown = _of_vehicle(fight, action, odds, piece)
    people = [fight.characters.get(each) for each in getattr(action, "targets", ())]
    weapon = fired_row(fight, action) if isinstance(action, Attack) else None
    lobbed = bool(weapon and weapon.grenades)
    if lobbed:
        people += map(fight.characters.get, odds.people)
    elif isinstance(piece, Vehicle) and (shown.crash or isinstance(action, Crash)):
        people += fight.occupants(piece)
    named = {each.id: each.name for each in people if each and each.body.active}
    if named.keys() - {odds.about}:
        others = tuple((name, as_float(odds.of(each).down)) for each, name in named.items())
        shown = shown._replace(others=others)
    if isinstance(action, Attack) and not isinstance(piece, Vehicle):
        shown = shown._replace(figures=(("Hit", as_float(odds.hit)), *shown.figures))
    if lobbed and not odds.misses_land:
        shown = shown._replace(note="A miss is counted as harmless.")
    return shown._replace(margin=odds.margin)


def driver_of(fight: Fight, vehicle: Vehicle) -> Character | None:
    """Not one who has been thrown clear."""
    return next((each for each in fight.occupants(vehicle) if each.id == vehicle.driver), None)


def _of_person(odds: Odds, who: Character) -> Outlook:
    figures = {"Wound": odds.wound, "Drop": odds.down, "Kill": odds.kill}
    # What has happened already is no chance of this action's.
    if not who.body.active:
        del figures["Drop"]
    if who.is_dead:
        del figures["Kill"]
    return Outlook(_listed(figures), _amounts(odds.damage), limit=who.stamina)


def _of_vehicle(fight: Fight, action: Risky, odds: Odds, vehicle: Vehicle) -> Outlook:
    # A wreck has crashed already, so this shot cannot be what brings it down.
    wreck = isinstance(action, Attack) and vehicle.craft.crashed
    figures, results = {} if wreck else {"Crash": odds.crash}, {}
    if isinstance(action, Attack):
        table = fight.rulebook.damage_table(fight.type_of(vehicle))
        results = {table[row].name: chance for row, chance in odds.results.items()}
        figures = {"Any effect": odds.effect} | figures
    driver = driver_of(fight, vehicle)
    if driver and driver.body.active and not isinstance(action, Move):
        figures["Driver down"] = odds.down
    crash = 0 if wreck else as_float(odds.crash)
    return Outlook(_listed(figures), results=_listed(results), crash=crash)
