"""Each example fight can be played to an end, within the rules and with what it provides."""

import pytest

from sfcore import (
    Odds,
    RecordedDice,
    actions,
    load_scenario,
    objections,
    play_scenario,
    resolve,
    tell,
)
from sfcore.files.scenario import examples
from sfcore.rules.space.distance import position, range_between
from sfcore.rules.vehicles.plotting import course_for, within_reach
from sfcore.rules.vehicles.speed import speed_limits
from tests.support.open_ground import on_open_ground

NAMES = ["street-gunfight", "skimmer-chase", "copter-and-glijets", "zebulon-brawl"]


def opened(name):
    """The play here is too simple to steer round anything, so it is on open ground."""
    text = examples()[name]
    played = play_scenario(load_scenario(on_open_ground(name) if "\nmap = " in text else text))
    assert not played.failures
    return played.fight


def standing(fight):
    return [each for each in fight.characters.values() if each.fighting]


def is_over(fight):
    """One side is down, or one of the vehicles in a chase is."""
    racing = [v for v in fight.vehicles.values() if fight.type_of(v).kind == "ground"]
    halted = any(not each.craft.speed for each in racing)
    return halted or len({each.side for each in standing(fight)}) < 2


def pursuit(fight):
    """The players' vehicle goes for the nearest foe, and the rest go straight on."""
    for ride in (v for v in fight.vehicles.values() if fight.side_of(v.id) == fight.players):
        foes = (each for each in standing(fight) if each.side != fight.players)
        if foe := min(foes, key=lambda each: range_between(fight, ride, each), default=None):
            course = course_for(fight, ride, [position(fight, foe)])
            slowest, fastest = speed_limits(fight, ride)
            theirs = fight.ride(foe).craft.speed if fight.ride(foe) else 0
            speed = max(slowest, min(course.meters + theirs - 20, fastest))
            climb = -10 if ride.craft.altitude > 20 else 0
            yield actions.Move(
                ride.id, speed, climb=climb, route=within_reach(fight, course, speed)
            )
    yield actions.StraightOn()


def choices(fight, who):
    """Take any shot worth its ammunition, or else reload."""
    weapon = who.weapons[0]
    dial = fight.rulebook.weapons[weapon.id].dial
    for quarry in fight.vehicles.values() if dial else ():
        foes = fight.side_of(quarry.id) != who.side
        if foes and range_between(fight, who, quarry) <= 40:
            yield actions.Attack(who.id, (quarry.id,), weapon.id, seu=dial[-1])
    for foe in standing(fight):
        meters = range_between(fight, who, foe)
        if foe.side != who.side and meters is not None:
            shot = actions.Attack(who.id, (foe.id,), weapon.id, seu=5 if dial else None)
            if Odds(fight, shot).chance > 0:
                yield shot
            if meters <= 2:
                yield actions.Attack(who.id, (foe.id,))
    if weapon.loaded < (5 if dial else 1):
        yield actions.Act(who.id, "reload", item=weapon.id)


@pytest.mark.parametrize("name", NAMES)
def test_every_pair_of_foes_has_a_range(name):
    fight = opened(name)
    people = standing(fight)
    assert all(range_between(fight, a, b) for a in people for b in people if a.side != b.side)
    assert fight.title
    assert len(fight.sides) == 2


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", NAMES)
def test_it_comes_to_an_end(name, seed):
    fight, dice = opened(name), RecordedDice.rolling(seed)
    while not is_over(fight) and fight.turn < 200:
        fight = resolve(fight, actions.Initiative(), dice).fight
        for action in pursuit(fight):
            if not objections(fight, action):
                fight = resolve(fight, action, dice).fight
        for who in standing(fight):
            for action in choices(fight, who):
                if not objections(fight, action):
                    fight, events = resolve(fight, action, dice)
                    assert all(tell(events))
        for gap in fight.gaps.values():
            closer = actions.Range(*gap.between, max(2, gap.meters - 5))
            fight = resolve(fight, closer, dice).fight
        fight = resolve(fight, actions.EndTurn(), dice).fight
    assert is_over(fight)
