"""What a module's sentences say of cues, seats, speeds and dials."""

import random
from unicodedata import normalize

import pytest

from sfcore import RandomDice, actions, load_scenario, resolve
from sfcore.files.roster import read_roster
from sfcore.files.roster.export import roster_as_csv
from sfcore.files.roster.follow_ups import follow_ups
from sfcore.files.roster.preview import scenario_text
from sfcore.model.cues import Cue
from sfcore.model.evening import ENTRANCE
from sfcore.rules.space.distance import gap_between, range_between
from sfcore.tactics.battle import Battle
from sfcore.tactics.turns import propose_action
from tests.support.rosters import BOOK, cast, read_whole, said
from tests.support.table_top import TableTop

FIGURES = "(RW 50, M 35, PS 3, IM 5, RS 45, STA 41)"
GUARDS = ("guards-1", "guards-2", "guards-3", "guards-4")


def about(*blocks):
    return "\n\n".join(block.replace("#", FIGURES) for block in blocks)


def cues_of(text):
    return [*load_scenario(scenario_text([read_roster(text, BOOK)])).fight.cues.values()]


@pytest.mark.parametrize(
    ("sentence", "does", "reason"),
    [
        ("They surrender if they lose 20 points.", "surrender", {"damage": 20}),
        ("Each gives up once he has taken more than ten points.", "surrender", {"damage": 11}),
        ("They run away when reduced to 15 Stamina.", "flee", {"damage": 26}),
        ("They flee if they lose half their Stamina.", "flee", {"damage": 21}),
        ("They fight hard, but retreat if wounded.", "flee", {"damage": 1}),
        ("When half of them are down, the rest flee.", "flee", {"half": True}),
        ("They guard Voss and surrender if he falls or Voss is killed.", "surrender", None),
        ("They surrender as soon as the captain is killed.", "surrender", None),
        ("They withdraw after three turns.", "flee", {"turn": 4}),
        ("They arrive on turn 3.", "arrive", {"turn": 3}),
        ("They burst in on the second turn.", "arrive", {"turn": 2}),
        ("They join the fight on the 12th turn.", "arrive", {"turn": 12}),
    ],
)
def test_a_sentence_gives_its_cue(sentence, does, reason):
    text = about("Captain Voss # has a knife.", f"Four guards # have clubs. {sentence}")
    assert cues_of(text) == [Cue(does, GUARDS, **(reason or {"leader": "captain-voss"}))]
    assert "Cue: to " in said(text)


def test_a_cue_is_for_whoever_is_said_to_do_it():
    boss = "Captain Voss # has a knife. If Voss falls, the guards surrender."
    expected = Cue("surrender", GUARDS, leader="captain-voss")
    assert cues_of(about(boss, "Four guards # have clubs.")) == [expected]


@pytest.mark.parametrize(
    "sentence",
    [
        "He never surrenders, even if he loses 20 points.",
        "He will not flee if wounded.",
        "If the characters surrender, he takes 20 points of their gear.",
        "He laughs if the party flees after 3 turns.",
        "He flees.",
    ],
)
def test_other_sentences_give_none(sentence):
    text = about(f"Voss # has a knife. {sentence}")
    assert not cues_of(text)
    assert "cue" not in said(text).lower()


def test_a_cue_that_cannot_be_made_is_owned_up_to():
    text = about("Voss # has a knife. He surrenders if he is offered a bribe.")
    assert not cues_of(text)
    assert "No cue could be made of" in said(text)


def test_pasting_twice_gives_each_lot_its_own_cue_from_that_turn():
    text = about(
        "Voss # has a knife.", "Four guards # flee if Voss falls.", "Ida # arrives on turn 2."
    )
    top = TableTop("library/import").send("import-text", "", text).tap("Add to a new fight")
    top.tap("End turn").go("library/import").send("import-text", "", text + " ")
    cues = [*top.tap("Add to the fight").fight.cues.values()]
    assert [(each.leader, each.turn) for each in cues] == [
        ("voss", 0),
        ("", 2),
        ("voss-2", 0),
        ("", 3),
    ]
    assert not set(cues[0].targets) & set(cues[2].targets)
    assert len(top.fight.waiting.characters) == 2


def test_a_gunship_is_crewed_in_any_order():
    blocks = [
        "Jetcopter, armed with a machine gun",
        "Ola # flies the jetcopter 40 meters up at 80 meters/turn. She has a laser pistol.",
        "Pim # fires the machine gun.",
        "Rex # rides in the jetcopter.",
        "Sal # flies into a rage, and rides a loper at 60 meters/turn.",
    ]
    for seed in range(12):
        fight = read_whole(about(*random.Random(seed).sample(blocks, len(blocks))))
        copter = fight.vehicles["jetcopter"]
        assert (copter.driver, copter.mounts[0].gunner) == ("ola", "pim")
        assert {each.id for each in fight.occupants(copter)} == {"ola", "pim", "rex"}
        assert (copter.craft.speed, copter.craft.altitude) == (80, 40)
        assert not fight.characters["pim"].weapons


def test_the_scene_sets_a_car_going_and_a_title_seats_its_driver():
    scene = "A ground car roars away at 60 meters/turn."
    people = "Two thugs # lean from the windows.", "Getaway Driver # has a knife."
    fight = read_roster(about(scene, *people, "Ground car", "Hover cycle"), BOOK).fight()
    car, cycle = fight.vehicles.values()
    assert (car.driver, car.craft.speed, len(fight.occupants(car))) == ("getaway-driver", 60, 3)
    assert (cycle.craft.speed, fight.occupants(cycle)) == (0, [])


def test_as_many_cycles_as_riders_go_one_to_each():
    text = about("Three punks # ride hover cycles.", "3 Hover cycles")
    fight = read_whole(text)
    assert [v.driver for v in fight.vehicles.values()] == ["punks-1", "punks-2", "punks-3"]
    assert [each.aboard for each in fight.characters.values()] == [*fight.vehicles]
    assert "It seats" not in said(text)


def test_a_spreadsheet_is_taken_at_its_word():
    fight = read_whole(about("Pilot # flies the jetcopter. He flees if wounded.", "Jetcopter"))
    fight = resolve(fight, actions.Act("pilot", "leave"), force=True).fight
    again = read_roster(roster_as_csv(BOOK, [*fight.pieces()]), BOOK)
    assert not again.fight().characters["pilot"].aboard
    assert not follow_ups(again, fight)


def test_a_dial_is_used_as_it_is_set():
    text = about("Voss # has a laser pistol (20 SEU clip) set on 3.")
    top = TableTop("library/import").send("import-text", "", text).tap("Add to a new fight")
    fight = resolve(top.fight, actions.Recruit("thug", 1, "Law")).fight
    fight = resolve(fight, actions.Range("voss", [*fight.characters][-1], 10)).fight
    (attack,) = propose_action(Battle(fight, RandomDice(1)), "voss").actions
    assert (attack.seu, attack.shots) == (3, 2)
    assert fight.characters["voss"].weapons[0].spare == 0


def test_a_dial_that_the_gun_lacks_is_marked():
    text = about("Voss # has a laser pistol set on 15.")
    assert cast(text)[0].last_setting is None
    assert "Check: The laser pistol cannot be set on 15 SEU." in said(text)


def test_a_heading_that_repeats_a_name_is_not_read_aloud():
    text = about(
        "PLANNED ENCOUNTER 5: THE HOLD\nIt is dark.\n1) Pirate Captain Voss\nCaptain Voss # waits."
    )
    assert read_roster(text, BOOK).opening == ("The Hold", "It is dark.")


def test_capitals_and_composed_accents_change_nothing():
    text = about("A ground car roars off at 60 meters/turn.", "Zoë # drives the car.", "Ground car")
    fight = read_roster(text, BOOK).fight()
    assert read_roster(normalize("NFD", text), BOOK).fight() == fight
    shouted = read_roster(text.replace("60 meters/turn", "60 METERS/TURN"), BOOK).fight()
    assert shouted.vehicles["ground-car"].craft.speed == 60


CHASE = """THE GETAWAY
The characters are in a rented ground car, traveling at 40 meters/turn, when a skimmer pulls out
60 meters behind them, moving at 70 meters/turn. A hover cycle follows it."""
CHASERS = ["Vik # has a knife.", "Two thugs # have clubs.", "Gorp # has a laser pistol."]
SEATS = "Vik drives the skimmer, and the thugs ride in the back seat. Gorp rides the hover cycle."


def encounter_of(text):
    top = TableTop("party").tap("New encounter", "Paste a module's text")
    return top.send("import-text", "", text)


@pytest.mark.parametrize("seed", range(4))
def test_a_closing_paragraph_goes_to_those_whom_it_names(seed):
    blocks = random.Random(seed).sample(CHASERS, 3)
    top = encounter_of(about(CHASE, *blocks, f"{SEATS} If Gorp falls, Vik will flee."))
    assert "They start 60 m behind the party." in top.text("scene")
    fight = top.tap("Add to the encounter").app.desk.fight
    crews = {k: {c.id for c in fight.occupants(v)} for k, v in fight.vehicles.items()}
    assert crews == {
        "ground-car": {ENTRANCE},
        "skimmer": {"vik", "thugs-1", "thugs-2"},
        "hover-cycle": {"gorp"},
    }
    car, skimmer = fight.vehicles["ground-car"], fight.vehicles["skimmer"]
    assert (car.side, car.craft.speed, skimmer.craft.speed) == (fight.players, 40, 70)
    assert (range_between(fight, skimmer, car), gap_between(fight, skimmer, car).chaser) == (
        60,
        "skimmer",
    )
    assert fight.vehicles["hover-cycle"].craft.speed == 70
    assert [*fight.cues.values()] == [Cue("flee", ("vik",), leader="gorp")]


def test_more_of_them_come_besides_those_who_are_here():
    text = about("Four guards # have clubs.", "At the start of turn 3, two more guards arrive.")
    fight = load_scenario(scenario_text([read_roster(text, BOOK)])).fight
    assert (len(fight.characters), len(fight.waiting.characters)) == (4, 2)
    assert [each.turn for each in fight.cues.values()] == [3]


def test_a_cue_has_each_reason_that_is_given():
    last = "If Voss is killed or half of the guards fall, the rest will surrender."
    text = about("Four guards # have clubs.", "Voss # is hidden.", last)
    assert cues_of(text) == [Cue("surrender", GUARDS, leader="voss", half=True)]
    assert [each.hidden for each in cast(text)] == [False] * 4 + [True]


@pytest.mark.parametrize("sentence", ["The police arrive after 8 turns.", "He fires on turn 2."])
def test_what_strangers_do_is_nobodys_cue(sentence):
    text = about(f"Voss # has a knife. {sentence}")
    assert not cues_of(text)
    assert "No cue could be made of" in said(text)


def test_a_vehicle_that_is_only_spoken_of_is_added_if_it_is_used():
    scene = "A jetcopter comes at an altitude of 30 meters. It is armed with a machine gun."
    people = "Pilot # has a knife.", "Gunner # once owned a ground car."
    text = about(
        scene, *people, "The pilot flies the jetcopter and the gunner fires the machine gun."
    )
    (copter,) = read_roster(text, BOOK).fight().vehicles.values()
    assert (copter.driver, copter.mounts[0].gunner, copter.craft.altitude) == (
        "pilot",
        "gunner",
        30,
    )
    assert "not taken to be theirs" not in said(text)


@pytest.mark.parametrize("seed", range(20))
def test_any_mix_of_sentences_can_be_added_to_an_encounter(seed):
    pick = random.Random(seed).choice
    subjects = ["Vik", "The thugs", "He", "They", "Two more thugs", "The skimmer", "The characters"]
    deeds = [
        "flee",
        "arrives",
        "surrenders",
        "drives the skimmer",
        "rides a hover cycle",
        "is hidden",
    ]
    whens = ["", " if Vik falls", " on turn 2", " if Gorp is down or half fall", " 30 meters ahead"]

    def told():
        return " ".join(f"{pick(subjects)} {pick(deeds)}{pick(whens)}." for _ in range(4))

    top = encounter_of(about(told(), *(f"{each} {told()}" for each in CHASERS)))
    fight = top.tap("Add to the encounter").app.desk.fight.with_waiting()
    assert {"vik", "gorp", "thugs-1", "thugs-2"} <= fight.characters.keys()


def test_a_sentence_after_a_list_keeps_its_weapons_in_order():
    sentence = "Each carries an automatic pistol with 2 bulletclips and a knife."
    (who,) = cast(f"Bo: STA 40. Skills: Projectile Weapons 1. {sentence}")
    assert [(w.id, w.spare) for w in who.weapons] == [("auto-pistol", 2), ("knife", 0)]
    assert who.note == sentence
