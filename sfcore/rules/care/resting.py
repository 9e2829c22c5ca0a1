"""Turns, hours or days of rest, and the experience that a fight has earned."""

from collections import Counter

from sfcore.dice import Dice, RecordedDice
from sfcore.errors import BadInputError, within
from sfcore.model.action_limits import MOST_AWARD, MOST_DAYS, MOST_HOURS, MOST_TURNS
from sfcore.model.actions import Award, EndTurn, Ids, Rest, Treat
from sfcore.model.character import Character
from sfcore.model.fight import TURNS_AN_HOUR, Fight
from sfcore.model.sheet_fields import CHARACTER
from sfcore.rules.activities.medicine import plan_treat
from sfcore.rules.care.company import living_in, people_in, somebody, time_passing
from sfcore.rules.care.peril import Run, lost_to
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.turn.clock import plan_end_turn


def _a_day_of(treatment: str, ward: Dice, fight: Fight, ids: Ids) -> Fight:
    for ident in ids:
        planned = plan_treat(fight, Treat(ident, treatment))
        if not planned.objections:
            fight = planned.run(ward)
    return fight


def _tell_totals(dice: Dice, ward: Dice, fight: Fight, ids: Ids) -> None:
    """A line for each patient, where day by day there would be hundreds."""
    totals: Counter[tuple[str, str]] = Counter()
    for note in ward.notes:
        totals[note.kind, note.who] += note.facts.get("points", note.facts.get("cost", 1))
    for who in map(fight.character, ids):
        if points := totals["healed", who.id]:
            left, full = who.gauge
            dice.tell("healed", who.id, points=points, left=left, full=full, rule="heal.rest")
        if totals["revived", who.id]:
            dice.tell("revived", who.id)
        if cost := totals["hospital-bill", who.id]:
            dice.tell("hospital-bill", who.id, cost=cost)


def _uses_back(dice: Dice, fight: Fight, ids: Ids) -> Fight:
    for who in living_in(fight, ids):
        if spent := [each for each in who.attacks if each.used]:
            for each in spent:
                dice.tell("uses-back", who.id, attack=each.name)
            fight = fight.put(who._replace(attacks=tuple(a._replace(used=0) for a in who.attacks)))
    return fight


def _resting(fight: Fight, action: Rest) -> Run:
    day = fight.rulebook.figure("day")
    hours = within(action.days, 0, MOST_DAYS, "days") * day
    hours += within(action.hours, 0, MOST_HOURS, "hours")
    if not hours:
        raise BadInputError("say how many hours or days", "hours")
    days, odd_hours = divmod(hours, day)
    ids = tuple(each.id for each in people_in(fight, action.targets))

    def run(dice: Dice) -> Fight:
        place = " in hospital" if action.hospital else ""
        if odd_hours:
            dice.tell("rests", "", number=hours, unit="hours", place=place)
        else:
            dice.tell("rests", "", number=days, unit="days", place=place)
        after, ward = fight, RecordedDice()
        for _ in range(days):
            # A hospital sets to work at once, and rest tells only at the end of the day.
            if action.hospital:
                after = _a_day_of("hospital", ward, after, ids)
            after = time_passing(dice, after, ids, day * TURNS_AN_HOUR)
            if not action.hospital:
                after = _a_day_of("rest", ward, after, ids)
        if odd_hours:
            after = time_passing(dice, after, ids, odd_hours * TURNS_AN_HOUR)
        _tell_totals(dice, ward, after, ids)
        return _uses_back(dice, after, ids) if days else after

    return run


def _waiting(fight: Fight, action: EndTurn) -> Run:
    turns = within(action.turns, 1, MOST_TURNS, "turns")

    def run(dice: Dice) -> Fight:
        dice.tell("time-waited", "", turns=turns)
        return time_passing(dice, fight, tuple(fight.characters), turns)

    return run


def time_off(fight: Fight, action: Rest | EndTurn) -> Run:
    return _resting(fight, action) if isinstance(action, Rest) else _waiting(fight, action)


def plan_rest(fight: Fight, action: Rest | EndTurn) -> Plan:
    run, objections = time_off(fight, action), Objections()
    for who in lost_to(fight, run):
        objections.remind("too-long", f"{who.name} cannot wait that long.", "dmg.death")
    return Plan(run, objections)


def plan_waiting(fight: Fight, action: EndTurn) -> Plan:
    """Turns end as usual in a fight. Between fights they are a very short rest."""
    return (plan_rest if fight.evening.role == "party" else plan_end_turn)(fight, action)


def earners(fight: Fight, targets: Ids = ()) -> list[Character]:
    """Whoever is named, or else the living people, but no robot or creature."""
    if targets:
        return people_in(fight, targets)
    return [each for each in living_in(fight) if each.kind == "person"]


def plan_award(fight: Fight, action: Award) -> Plan:
    points = within(action.points, 1, MOST_AWARD, "points")
    people, most = somebody(earners(fight, action.targets)), CHARACTER["experience"].high

    def run(dice: Dice) -> Fight:
        dice.tell("awarded", "", targets=people, points=points)
        return fight.put(*(c._replace(experience=min(most, c.experience + points)) for c in people))

    return Plan(run)
