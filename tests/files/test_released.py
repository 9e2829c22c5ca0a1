"""What a released version stored must open whole. The files in released/ are never rewritten."""

import json
from pathlib import Path

import pytest

from sfcore import tell
from sfcore.dice import Answer, Rolled
from sfcore.files.saves import plain
from sfcore.model import (
    armaments,
    character,
    conditions,
    cues,
    evening,
    events,
    fight,
    obstacles,
    orders,
    place,
    seen,
    squad,
    vehicle,
)
from sfcore.model.actions import ACTIONS
from sfcore.model.fields import Field
from sfcore.play.attempt import Attempt
from tests.support.table_top import TableTop

RELEASED = Path(__file__).with_name("released")


def defaults():
    """A save leaves out a field that is at its default."""
    modules = [armaments, character, conditions, cues, evening, events, fight, squad, vehicle]
    modules += [obstacles, orders, place, seen]
    kinds = [each for module in modules for each in vars(module).values() if each is not Field]
    return {
        f"{kind.__name__}.{name}": json.loads(json.dumps(plain(value)))
        for kind in (*kinds, *ACTIONS.values(), Answer, Rolled, Attempt)
        for name, value in getattr(kind, "_field_defaults", {}).items()
    }


def read(name):
    return json.loads((RELEASED / name).read_text(encoding="utf-8"))


@pytest.fixture
def top():
    return TableTop("library", read("format-1.json")["items"])


@pytest.fixture
def with_party():
    return TableTop("fight", read("format-2.json")["items"])


def test_no_default_has_changed():
    files = sorted(RELEASED.glob("*-defaults.json"))
    released = {name: value for each in files for name, value in read(each.name).items()}
    assert {name: defaults().get(name, "gone") for name in released} == released


@pytest.mark.parametrize("title", ["Skimmer chase", "Holding the ridge", "Brawl in the cargo bay"])
def test_a_fight_opens_and_all_of_it_undoes_and_redoes(top, title):
    desk = top.tap(title).go("map").app.state.open_fight
    ended, length = desk.fight, desk.log.cursor
    assert ended.turn == 3
    assert all(all(tell(entry.events)) for entry in desk.log.done())
    desk = desk.wound_to(0)
    assert desk.fight.turn == 1
    assert desk.wound_to(length).fight == ended


def test_a_half_rolled_action_and_the_library_are_there(top):
    assert "Sergeant Okoro" in top.text("kept")
    assert top.tap("Skimmer chase").text("prompt-name") == "Vehicle damage table"


def test_a_fight_keeps_the_figures_that_have_been_corrected_since(top):
    book = top.tap("Skimmer chase").fight.rulebook
    assert (book.vehicles["hover-car"].top_kph, book.races["osakar"].run) == (160, 30)
    assert book.races["osakar"].tag == "ruling"
    assert book.subskills["open-lock"].base == 50


def test_a_format_1_fight_plays_on_and_still_undoes_to_its_start(top):
    top.tap("Holding the ridge", "End turn")
    desk = top.reloaded().app.state.open_fight
    assert (desk.fight.turn, desk.wound_to(0).fight.turn) == (4, 1)


def test_an_evening_opens_at_its_waiting_roll_and_goes_on(with_party):
    fight = with_party.fight
    assert (fight.title, fight.turn, fight.read_aloud) == (
        "The docks",
        2,
        "Crates tower over the quay.",
    )
    assert fight.characters["boss"].printed == {"rw": 69, "m": 47, "ps": 4, "im": 7}
    with_party.type_roll(99).tap("End turn")
    assert "Lookout" in with_party.text()
    with_party.tap("This fight", "End the fight", "Next: The nest")
    assert with_party.fight.characters["dana"].credits == 150
    assert with_party.fight.vehicles["explorer"].mounts[0].weapon == "machine-gun"


def test_every_log_of_an_evening_undoes_and_redoes(with_party):
    assert "Pirate gunship" in with_party.go("library").text("kept")
    state = with_party.app.state
    desks = [state.shot, state.party, state.open_fight]
    desks.append(with_party.tap("Gunship hunting an Explorer").app.state.open_fight)
    for desk in (each.cancel() for each in desks):
        assert desk.log.cursor
        assert desk.wound_to(0).wound_to(desk.log.cursor).fight == desk.fight


def test_a_fight_among_obstacles_opens_with_its_fog_and_orders():
    top = TableTop("fight", read("format-3.json")["items"])
    fight = top.fight
    assert (fight.title, fight.turn, fight.fog) == ("Boarders on the freighter", 2, True)
    assert fight.characters["harrow"].stance == "hold"
    assert fight.obstacles["crate"].points == ((0, 20), (4, 20))
    assert fight.seen
    desks = [top.app.state.open_fight]
    desks.append(top.go("library").tap("Gunfight on Dock Street").app.state.open_fight)
    assert desks[1].fight.places
    for desk in desks:
        assert all(all(tell(entry.events)) for entry in desk.log.done())
        assert desk.wound_to(0).wound_to(desk.log.cursor).fight == desk.fight


def test_a_fight_remembers_the_spares_that_were_carried_and_a_dial():
    top = TableTop("fight", read("format-4.json")["items"])
    desk = top.app.state.open_fight
    ann, voss = desk.fight.characters.values()
    assert (sum(w.spare for w in ann.weapons), sum(w.usual for w in ann.weapons)) == (2, 3)
    assert (voss.last_setting.seu, [each.damage for each in desk.fight.cues.values()]) == (3, [20])
    assert desk.wound_to(0).wound_to(desk.log.cursor).fight == desk.fight
