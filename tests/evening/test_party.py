"""The party goes into an encounter as it stands, and comes back as the fight left it."""

from contextlib import suppress
from random import Random

import pytest

from sfcore import RecordedDice, RefereeError, resolve
from sfcore.evening.carrying import members_of
from sfcore.evening.encounters import as_encounter, begin, brought_along, left_behind
from sfcore.evening.party import come_back, party_from, set_out
from sfcore.files.saves import dump_fight, load_fight
from sfcore.model.evening import ENTRANCE
from sfcore.play.limits import check_fight
from sfcore.rulebook.edits import cloned, rulebook_with
from sfcore.rules.space.distance import range_between
from tests.support.random_actions import action_in
from tests.support.random_fights import random_fight
from tests.support.table import conditions, play, set_up


def party(**more):
    dana = {"side": "Party", "sta": 60, "weapons": ["laser-pistol"], "group": "Crew"}
    vek = {"side": "Party", "group": "Crew", "aboard": "car"}
    car = {"type": "hover-car", "side": "Party", "driver": "vek"}
    return party_from(set_up(dana=dana, vek=vek, car=car, **more), "Party", "Crew")[0]


def ambush(meters=30, **more):
    fight = set_up(hero={"side": "party"}, thug={"side": "Gang", "weapons": ["knife"]}, **more)
    return as_encounter(play(fight, "range", by="thug", target="hero", meters=meters))


def home_from(home, fight):
    return come_back(set_out(home, "id"), fight)


def test_an_encounter_has_a_mark_in_place_of_the_players():
    assert [*ambush().characters] == ["thug", ENTRANCE]


def test_the_whole_party_starts_at_the_encounters_range():
    fight = begin(ambush(), party())
    assert [*fight.characters] == ["dana", "vek", "thug"]
    thug = fight.piece("thug")
    assert {range_between(fight, fight.piece(each), thug) for each in ("dana", "vek")} == {30}


def test_on_a_map_the_party_stands_at_the_mark():
    fight = set_up(hero={"side": "party", "at": [100, 50]}, thug={"side": "Gang", "at": [0, 0]})
    fight = begin(as_encounter(fight), party())
    assert fight.characters["dana"].at == (100, 50)
    assert fight.vehicles["car"].at == (104, 50)


def test_wounds_ammunition_and_countdowns_carry_through_two_fights():
    home = party()
    fight = play(begin(ambush(), home), "damage", targets="dana", points=25)
    fight = play(fight, "attack", [99], by="dana", targets="thug", weapon="laser-pistol", seu=7)
    fight = play(fight, "afflict", targets="vek", condition="unconscious", turns=10)
    home = home_from(home, play(fight, "end-turn", turns=3))
    fight = begin(ambush(), play(home, "end-turn", turns=2))
    dana = fight.characters["dana"]
    assert (dana.stamina, dana.weapons[0].loaded, dana.group) == (35, 13, "Crew")
    # It was to last through turn 11, and five turns have passed.
    assert conditions(fight, "vek") == {"unconscious": 6}
    assert (fight.vehicles["car"].driver, fight.characters["vek"].aboard) == ("vek", "car")


def test_a_member_is_known_whatever_their_name_or_whoever_shares_it():
    home = party()
    fight = begin(ambush(dana={"side": "Gang", "group": "Crew"}), home)
    (own,) = (here for here, each in fight.evening.members.items() if each == "dana")
    assert (fight.characters[own].name, fight.characters["dana"].name) == ("Dana", "Dana 2")
    assert fight.characters[own].group != fight.characters["dana"].group
    back = home_from(home, play(fight, "edit", targets=own, values={"name": "Captain"}))
    assert [(c.id, c.name, c.group) for c in back.characters.values()] == [
        ("dana", "Captain", "Crew"),
        ("vek", "Vek", "Crew"),
    ]


def test_someone_taken_out_of_the_fight_is_still_in_the_party():
    home = party()
    back = home_from(home, play(begin(ambush(), home), "remove", targets="dana"))
    assert back.characters["dana"] == home.characters["dana"]


def test_a_newcomer_comes_back_but_the_encounters_own_ally_does_not():
    home, encounter = party(), play(ambush(), "recruit", type="medic", side="party")
    fight = play(begin(encounter, home), "recruit", type="guard", side="Party")
    assert fight.characters["medic"].side == "Party"
    assert [*home_from(home, fight).characters] == ["dana", "vek", "guard"]


def test_on_foot_the_vehicle_waits_with_its_seats():
    home = party()
    fight = begin(play(ambush(), "edit", values={"on_foot": True}), home)
    assert not fight.vehicles
    back = home_from(home, fight)
    assert (back.vehicles["car"].driver, back.characters["vek"].aboard) == ("vek", "car")


def test_only_the_fallen_and_those_who_gave_up_can_be_searched():
    home = party()
    fight = begin(ambush(boss={"side": "Gang"}, aide={"side": "Gang"}, cook={"side": "Gang"}), home)
    fight = play(fight, "damage", targets="thug", points=50)
    fight = play(
        play(fight, "edit", targets="boss", values={"gone": "fled"}),
        "edit",
        targets="aide",
        values={"gone": "surrendered"},
    )
    assert [*home_from(home, fight).spoils] == ["thug", "aide"]


@pytest.mark.parametrize(
    ("own", "boss", "found"),
    [
        ({"gone": "fled"}, {}, []),
        ({"gone": "fled"}, {"stamina": 0}, []),
        ({"gone": "surrendered"}, {}, []),
        ({"stamina": 0}, {}, []),
        ({"stamina": 0}, {"stamina": 0}, ["thug", "boss"]),
        ({"stamina": 5}, {}, ["thug"]),
    ],
)
def test_a_party_that_fled_or_lost_takes_no_loot(own, boss, found):
    home = party()
    fight = play(begin(ambush(boss={"side": "Gang"}), home), "damage", targets="thug", points=50)
    fight = play(fight, "edit", targets=["dana", "vek"], values=own)
    fight = play(fight, "edit", targets="boss", values=boss) if boss else fight
    assert [*home_from(home, fight).spoils] == found


def test_nobody_is_searched_inside_a_vehicle_that_a_foe_still_holds():
    home, gang = party(), {"side": "Gang", "aboard": "van"}
    van = {"type": "ground-car", "side": "Gang", "driver": "boss"}
    fight = begin(ambush(boss=gang, aide=gang, van=van), home)
    fight = play(fight, "damage", targets="aide", points=50)
    assert not home_from(home, fight).spoils
    fight = play(fight, "edit", targets="boss", values={"gone": "surrendered"})
    assert [*home_from(home, fight).spoils] == ["boss", "aide"]


def test_the_party_brings_its_rules_and_the_encounter_its_home_made_weapon():
    edits, gun = cloned({}, "weapons", "laser-rifle", "Big gun")
    encounter = ambush()._replace(rulebook=rulebook_with(edits))
    encounter = play(encounter, "edit", targets="thug", values={"weapons": [gun]})
    fight = begin(encounter, party(system="zebulon", real_dice=["Party"]))
    assert (fight.system, fight.real_dice) == ("zebulon", ("Party",))
    check_fight(fight)


@pytest.mark.parametrize("seed", range(60))
def test_any_party_can_go_through_any_encounter_and_be_stored(seed):
    random = Random(seed)

    def played(fight):
        for _ in range(6):
            with suppress(RefereeError):
                dice = RecordedDice.rolling(random.getrandbits(32))
                fight = resolve(fight, action_in(fight, random), dice, force=True).fight
        return fight

    first, second = played(random_fight(random)), played(random_fight(random))
    home, _ = party_from(first, next(iter(first.sides), ""), "Crew")
    encounter = as_encounter(second._replace(players=next(iter(second.sides), "")))
    if encounter.vehicles and seed % 2:
        lent = random.choice([*encounter.vehicles])
        encounter = play(encounter, "edit", targets=lent, values={"driver": ENTRANCE})
    fight = begin(encounter, home)
    check_fight(fight)
    for each in left_behind(home, fight):
        fight = brought_along(fight, home, each)
    assert len(fight.evening.members) == len(members_of(home))
    back = home_from(home, played(fight))
    assert {each.id for each in members_of(home)} <= {each.id for each in members_of(back)}
    for each in (home, encounter, fight, back):
        check_fight(each)
        assert load_fight(dump_fight(each), lambda _, book=each.rulebook: book) == each


def test_opponents_named_like_the_partys_side_stay_opponents():
    home = party_from(set_up(dana={"side": "Gang"}), "Gang", "Crew")[0]
    fight = begin(ambush(), home)
    assert [each.side for each in fight.characters.values()] == ["Gang", "Other Gang"]


def test_an_encounter_made_from_a_fight_keeps_no_gunner_who_has_left_it():
    car = {
        "type": "hover-car",
        "side": "Gang",
        "mounts": [{"weapon": "machine-gun", "gunner": "dana"}],
    }
    fight = set_up(players="Party", dana={"side": "Party"}, rat={"side": "Gang"}, car=car)
    check_fight(as_encounter(fight))


def test_surgery_stays_on_the_record_from_fight_to_party_to_fight():
    home = play(party(), "afflict", targets="dana", condition="had-surgery", turns=100)
    home = home_from(home, play(begin(ambush(), home), "end-turn", turns=4))
    assert conditions(begin(ambush(), home), "dana") == {"had-surgery": 97}


def test_a_fire_does_not_outlast_the_fight():
    home = party()
    fight = play(begin(ambush(), home), "afflict", targets="car", condition="burning")
    assert conditions(home_from(home, fight), "car") == {}


def test_the_dead_and_wrecks_stay_behind_until_they_are_brought_along():
    home = play(party(), "damage", targets="dana", points=99)
    home = play(home, "afflict", targets="car", condition="wrecked")
    fight = begin(ambush(), home)
    assert [each.id for each in fight.pieces()] == ["vek", "thug"]
    assert [each.id for each in left_behind(home, fight)] == ["dana", "car"]
    for each in left_behind(home, fight):
        fight = brought_along(fight, home, each)
        assert range_between(fight, fight.piece(each.id), fight.piece("thug")) == 30
    check_fight(fight)
    assert [each.id for each in members_of(home_from(home, fight))] == ["dana", "vek", "car"]


def test_a_dead_drivers_place_is_taken_by_someone_aboard_or_by_nobody():
    home = play(party(), "damage", targets="vek", points=99)
    assert not begin(ambush(), home).vehicles["car"].has_unlisted_crew
    home = play(home, "edit", targets="dana", values={"aboard": "car"})
    assert begin(ambush(), home).vehicles["car"].driver == "dana"


def lending(**vehicles):
    encounter = ambush(**vehicles)
    for each in vehicles:
        encounter = play(encounter, "edit", targets=each, values={"driver": ENTRANCE})
    return encounter


def seats(fight):
    return {v.id: [each.id for each in fight.occupants(v)] for v in fight.vehicles.values()}


def test_a_lent_vehicle_is_driven_by_the_best_technician_and_stays_with_its_encounter():
    home = party(kit={"side": "Party", "skills": {"technician": 1}, "rs": 30})
    fight = begin(lending(van={"type": "ground-car", "speed": 60}), home)
    assert seats(fight) == {"van": ["kit", "dana", "vek"]}
    assert (fight.vehicles["van"].driver, fight.vehicles["van"].craft.speed) == ("kit", 60)
    back = home_from(home, fight)
    assert seats(back) == {"car": ["vek"]}


def test_each_lent_vehicle_gets_a_driver_and_whoever_finds_no_seat_walks():
    home = party(**{name: {"side": "Party", "rs": 40 - n} for n, name in enumerate("abc")})
    cycle = {"type": "hover-cycle"}
    fight = begin(lending(one=cycle, two=cycle), home)
    assert seats(fight) == {"one": ["dana", "a"], "two": ["vek", "b"]}
    assert not fight.characters["c"].aboard


def test_the_marks_gun_goes_to_the_best_shot_who_is_not_driving():
    home = party(kit={"side": "Party", "skills": {"projectile": 2}})
    encounter = lending(van={"type": "explorer", "mounts": [{"weapon": "machine-gun"}]})
    encounter = play(encounter, "edit", targets="van", values={"mounts.1.gunner": ENTRANCE})
    van = begin(encounter, home).vehicles["van"]
    assert (van.driver, van.mounts[0].gunner) == ("dana", "kit")


def test_a_vehicle_taken_from_the_enemy_comes_home():
    home = party()
    fight = begin(ambush(van={"type": "ground-car", "side": "Gang"}), home)
    fight = play(fight, "edit", targets="van", values={"driver": "dana"})
    assert [*home_from(home, fight).vehicles] == ["car", "van"]


def test_countdowns_run_for_the_dead_who_stay_behind():
    home = play(
        party(doc={"side": "Party", "skills": {"medical": 1}}), "damage", targets="dana", points=65
    )
    home = play(home, "treat", by="doc", target="dana", treatment="freeze-field")
    back = home_from(home, play(begin(ambush(), home), "end-turn", turns=30))
    assert conditions(back, "dana") == {"frozen": 6 + 200 * 600}
