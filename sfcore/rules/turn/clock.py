"""Moving the clock on, by a turn or by hours. Turns in which nothing happens pass all at once."""

from sfcore.dice import Dice
from sfcore.errors import within
from sfcore.model.action_limits import MOST_TURNS
from sfcore.model.actions import EndTurn
from sfcore.model.character import Character
from sfcore.model.fight import TURNS_A_MINUTE, Fight
from sfcore.rules.combat.wrestling import loosen_holds
from sfcore.rules.core.plan import Plan
from sfcore.rules.people.defenses import screen_is_on
from sfcore.rules.space.chases import catches_told, in_a_chase
from sfcore.rules.space.distance import party
from sfcore.rules.space.trails import TRAIL_TURNS, path_now
from sfcore.rules.turn.end import end_turn, next_deadline
from sfcore.rules.turn.start import eventful, start_turn
from sfcore.rules.turn.timers import worn_off
from sfcore.rules.vehicles.coasting import (
    LAP,
    is_coasting,
    lapped,
    objections_to_coasting,
    off_the_edge,
    quiet_laps,
)
from sfcore.rules.vehicles.gliding import shed_parawings


def plan_end_turn(fight: Fight, action: EndTurn) -> Plan:
    last = fight.turn + within(action.turns, 1, MOST_TURNS, "turns")
    return Plan(lambda dice: moved_on(dice, fight, last), objections_to_coasting(fight))


def moved_on(dice: Dice, now: Fight, last: int, *, counted: bool = True) -> Fight:
    """The fight at the start of turn `last`. The log names the turns only if they are `counted`."""
    while now.turn < last:
        noted = len(dice.notes)
        now = _pass(dice, _runs_over(end_turn(dice, now)), 1)
        busy = eventful(now)
        if counted and (busy or now.turn == last or len(dice.notes) > noted):
            dice.tell("turn", "", turn=now.turn)
        # What follows every action follows every turn, so that a skip changes no outcome.
        now = shed_parawings(loosen_holds(dice, start_turn(dice, now) if busy else now))
        if not busy and now.turn < last - 1:
            now = _skip(dice, now, last, counted=counted)
    return off_the_edge(dice, now)


def _runs_over(fight: Fight) -> Fight:
    """A run lasts for its own turn, except in flight or a chase (`our.on-foot`)."""
    running = (c for c in fight.characters.values() if c.moving == "running" and c.stance != "flee")
    ran = [c for c in running if c.advanced_in(fight.turn) or any(path_now(fight, c.id))]
    if not ran:
        return fight
    chasing = in_a_chase(fight)
    return fight.put(*(c._replace(moving="walking") for c in ran if party(fight, c) not in chasing))


def _skip(dice: Dice, fight: Fight, last: int, *, counted: bool) -> Fight:
    """Pass over the quiet turns from here. The last few are played, to leave their trails."""
    coasting = is_coasting(fight)
    # Who is up bears on a chase, and a screen on its drain. Other countdowns need no stop.
    people = (c for c in fight.characters.values() if coasting or c.body.has("changing-screen"))
    stops = (last - TRAIL_TURNS if coasting else last - 1, next_deadline(fight, people))
    turns = min(each for each in stops if each is not None) - fight.turn
    if not coasting:
        return _pass(dice, worn_off(dice, fight, fight.turn + turns, counted=counted), turns)
    if turns < LAP or not (laps := quiet_laps(fight, turns // LAP)):
        return fight
    return _pass(dice, catches_told(dice, lapped(fight, laps)), laps * LAP)


def _pass(dice: Dice, fight: Fight, turns: int) -> Fight:
    """Move the clock on, with screens' idle drain."""
    if turns <= 0:
        return fight
    minutes = (fight.turn + turns - 1) // TURNS_A_MINUTE - (fight.turn - 1) // TURNS_A_MINUTE
    drained = _drained(dice, fight, minutes) if minutes else []
    vehicles = [
        each._replace(craft=each.craft.at_turn_start())
        for each in fight.vehicles.values()
        if each.craft.moved is not None or each.craft.braked or each.craft.gained
    ]
    fight = fight.put(*drained, *vehicles)
    return fight._replace(turn=fight.turn + turns, step=0, order=(), tied=(), unwounded=())


def _drained(dice: Dice, fight: Fight, minutes: int) -> list[Character]:
    drained = []
    for who in fight.characters.values():
        if screen_is_on(who) and who.body.seu:
            screen = fight.rulebook.defenses[who.screen]
            if cost := min(who.body.seu, minutes * screen.seu_per_minute):
                left = who.body.seu - cost
                dice.tell("screen-idles", who.id, defense=screen.name, seu=cost, left=left)
                drained.append(who._replace(body=who.body._replace(seu=left)))
    return drained
