"""The maps that ship, and where they put people."""

from itertools import combinations
from math import dist

import pytest

from sfcore import load_scenario, play_scenario, resolve
from sfcore.errors import BadInputError
from sfcore.evening.encounters import as_encounter, begin
from sfcore.files.scenario import examples
from sfcore.model.actions import UseMap
from sfcore.model.place import ahead
from sfcore.rules.space.distance import position
from sfcore.rules.space.maps import MAPS, shipped_map
from sfcore.rules.space.walls import walls_of
from tests.support.table import play


def opened(name):
    return play_scenario(load_scenario(examples()[name])).fight


def crowd(name, number):
    people = (f'[characters.p{n}]\nside = "Side {n % 3}"' for n in range(number))
    return load_scenario("\n".join([f'map = "{name}"', *people])).fight


def in_something_solid(fight, at):
    """A building is solid unless one of the map's doors is in it."""
    walls = walls_of(fight)
    doors = [e.points[0] for e in fight.obstacles.values() if e.kind == "door"]
    rooms = {
        each.owner
        for door in doors
        for each in walls.index.near(door, door, 0.1)
        if fight.obstacles[each.owner].kind == "building"
    }
    return any(roof.holds(at) and roof.owner not in rooms for roof in walls.roofs)


@pytest.mark.parametrize("name", MAPS)
def test_each_side_stands_together_in_the_open_with_a_place_each(name):
    fight = crowd(name, 30)
    spots = [each.at for each in fight.characters.values()]
    assert min(dist(*pair) for pair in combinations(spots, 2)) > 1.9
    assert not any(in_something_solid(fight, at) for at in spots)
    for number, at in enumerate(spots):
        start = shipped_map(name).starts[number % 3].on_foot.at
        rooms = (roof for roof in walls_of(fight).roofs if roof.holds(start))
        assert all(room.holds(at) for room in rooms)


def test_a_crowd_too_big_for_its_room_stays_in_it():
    corridor = [each.at for each in crowd("deck", 300).characters.values()][::3]
    assert all(-4 < x < 20 and -2 < y < 2 for x, y in corridor)


@pytest.mark.parametrize("name", ["city", "canyon"])
def test_a_vehicle_has_a_clear_run_from_each_start(name):
    walls = walls_of(crowd(name, 1))
    for start in shipped_map(name).starts:
        at, heading = start.road
        assert not walls.index.first_crossing(at, ahead(at, heading, 60), walls.stop_vehicles)


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("example", ["highway-chase", "squad-battle", "zebulon-brawl"])
def test_any_fight_can_be_put_on_any_map(example, name):
    fight = resolve(opened(example), UseMap(name)).fight
    assert (fight.obstacles, fight.grid) == (shipped_map(name).obstacles, shipped_map(name).grid)
    assert all(position(fight, each) for each in fight.pieces() if each.id not in fight.structures)
    assert len({each.square for each in fight.squads.values()}) == len(fight.squads)


def test_a_chaser_starts_behind_on_the_same_road():
    fight = resolve(opened("highway-chase"), UseMap("city")).fight
    assert fight.vehicles["stroud-cycle"].at[0] < fight.vehicles["courier"].at[0]
    assert {each.heading for each in fight.vehicles.values()} == {90}


def test_a_chase_that_is_put_on_a_map_is_still_a_chase():
    fight = load_scenario("""
        characters.cop = { side = "Party" }
        characters.thief = { side = "Gang" }
    """).fight
    fight = play(fight, "range", by="cop", target="thief", meters=30, chases=True)
    people = resolve(fight, UseMap("city")).fight.characters
    assert (people["cop"].stance, people["thief"].stance) == ("", "flee")


def test_a_party_that_was_given_no_speed_comes_in_at_that_of_the_traffic():
    getaway = 'vehicles.car = { type = "ground-car", side = "Gang", speed = 40 }'
    encounter = as_encounter(load_scenario(getaway).fight)
    assert resolve(encounter, UseMap("city")).fight.evening.party_speed == 40
    slow = play(encounter, "edit", values={"party_speed": 10})
    assert resolve(slow, UseMap("city")).fight.evening.party_speed == 10


def test_a_party_comes_into_an_encounter_on_its_side_of_the_walls():
    encounter = resolve(as_encounter(opened("street-gunfight")), UseMap("deck")).fight
    party = load_scenario("\n".join(f'[characters.p{n}]\nside = "Party"' for n in range(6))).fight
    fight = begin(encounter, party)
    assert fight.grid == 2
    assert all(-2 < fight.characters[f"p{n}"].at[1] < 2 for n in range(6))


@pytest.mark.parametrize("name", examples())
def test_nobody_in_an_example_starts_inside_a_wall(name):
    fight = load_scenario(examples()[name]).fight
    spots = filter(None, (position(fight, each) for each in fight.pieces()))
    assert not any(in_something_solid(fight, at) for at in spots)


def test_a_scenario_adds_to_its_map_and_is_told_of_one_that_is_unknown():
    text = 'map = "{}"\n[characters.a]\nat = [1, 1]\n[obstacles.bar]\nkind = "wall"\npoints = {}'
    fight = load_scenario(text.format("deck", [[0, -2], [0, 2]])).fight
    assert fight.obstacles.keys() == {"bar", *shipped_map("deck").obstacles}
    assert fight.characters["a"].at == (1, 1)
    with pytest.raises(BadInputError, match=r"map.*cityy"):
        load_scenario(text.format("cityy", []))


@pytest.mark.parametrize("name", MAPS)
def test_those_in_melee_stay_within_reach_on_a_new_map(name):
    fight = crowd("city", 9)
    # A chain of three sides, and a second attacker on the first.
    pairs = ("p1", "p0"), ("p2", "p1"), ("p4", "p0")
    for by, target in pairs:
        fight = play(fight, "attack", [99], by=by, targets=target, force=True)
    after = resolve(fight, UseMap(name)).fight
    for pair in pairs:
        one, other = (after.characters[each].at for each in pair)
        assert 0.5 < dist(one, other) <= 2
        assert not walls_of(after).index.crossings(one, other)
