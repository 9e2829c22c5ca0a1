"""Cards to hand out, and results for a chat."""

import pytest

from sfcore.files.links import unpacked
from sfcore.model.actions import Edit
from tests.referee.sharing.test_devices import evening, hurt
from tests.support.table_top import Host, TableTop

DUEL = """
characters.ann = { side = "Party", weapons = ["laser-pistol"] }
characters.thug = { side = "Gang", weapons = ["auto-pistol"] }
"""
ARMED = """
[characters.dana]
side = "Party"
skills = { beam = 3, projectile = 2, gyrojet = 1, thrown = 1, melee = 2, medical = 2 }
weapons = ["laser-rifle", "auto-pistol", "gyrojet-rifle", "needler-pistol", "sonic-disruptor"]
suit = "skeinsuit"
screen = "albedo-screen"
power = "beltpack"
"""
# What a code of version 20, 97 squares across, holds in capitals, less room for the address.
EASY_TO_SCAN = 1100


def card_of(top, name):
    top.go("party").tap(name, "Card for the player", "Copy the link")
    address, _, letters = top.host.clipboard.partition("#")
    assert address == "https://example.org/referee/card.html"
    return letters


def test_a_card_has_wounds_ammunition_and_chances_but_not_the_note():
    top = hurt(evening(), "Dana", 25)
    top.app.put(top.app.desk.start(Edit(("dana",), {"note": "A Sathar agent"})))
    made, name, _, _, blocks = card = unpacked(card_of(top, "Dana"))
    cells = {cell[0]: cell[1:] for _, _, cells in blocks for cell in cells}
    assert (name, cells["Stamina"]) == ("Dana", ["35", "of 60"])
    assert 0 <= top.host.clock - made < 120
    _, ammunition, *chances = cells["Laser pistol"]
    assert "20 SEU" in ammunition
    # Half of DEX 45, less 10 at short range. From medium range on, only 01-05 hits.
    assert [(meters, percent) for _, meters, percent, _ in chances] == [
        (5, 23), (20, 13), (50, 5), (100, 5), (200, 5),
    ]  # fmt: skip
    assert "Sathar" not in str(card) + top.html + top.tap("Everyone").html


def test_cards_show_the_party_as_it_stands_in_its_fight():
    top = hurt(evening().tap("Start Docks"), "Dana", 25).go("send/cards")
    assert "Stamina 35 of 60" in top.text("handouts")
    assert "Vek" in top.text("handouts")
    assert "Thug" not in top.text("handouts")


def test_a_card_with_five_weapons_fits_a_code_that_is_easy_to_scan():
    top = (
        TableTop().open_scenario(ARMED).tap("This fight", "Make a party of Party", "End the fight")
    )
    assert len(card_of(top, "Dana")) <= EASY_TO_SCAN
    assert "<qr-code" in top.html


def shot(top, by="Ann", at="Thug"):
    if top.tap(by, at).node("asking"):
        top.tap("20 m")
    return top.tap("Type dice")


@pytest.mark.parametrize("screen", ["fight", "map"])
def test_the_latest_result_and_any_entry_are_copied(screen):
    top = shot(TableTop().open_scenario(DUEL)).type_roll(99).go(screen).tap("Copy the result")
    missed = top.host.clipboard
    assert "Ann misses Thug" in missed
    assert "99" in missed
    top.host.clipboard = ""
    assert top.go("fight").tap("End turn", "Copy this entry").host.clipboard == missed


def test_the_shot_and_party_screens_copy_too():
    top = TableTop().tap("Type dice").type_roll(99).tap("Copy the result")
    assert "misses" in top.host.clipboard
    assert "Dana" in hurt(evening(), "Dana", 25).tap("Copy the result").host.clipboard


def test_someone_hidden_is_copied_only_when_asked_for_again():
    top = TableTop().open_scenario(DUEL).play(Edit(("thug",), {"hidden": True}))
    hurt(top, "Thug", 5).tap("Copy the result")
    assert top.host.clipboard == ""
    assert "Nothing was copied. Left out as secret: what concerns someone" in top.text("notice")
    assert "Thug" in top.tap("Copy it all").host.clipboard
    assert "It includes what concerns someone hidden" in top.text("notice")


def test_a_picked_result_and_a_note_are_left_out():
    top = shot(TableTop().open_scenario(DUEL)).tap("Miss", "Copy the result")
    assert "misses" in top.host.clipboard
    assert "picked" not in top.host.clipboard
    assert "the rolls that you picked" in top.text("notice")
    top.play(Edit(("ann",), {"note": "A Sathar agent"})).tap("Copy the result")
    assert "Sathar" not in top.host.clipboard


def test_the_opposition_s_figures_are_not_copied_in_silence():
    top = hurt(TableTop().open_scenario(DUEL), "Thug", 5).tap("Copy the result")
    assert "figures of the opposition" in top.text("notice")
    assert hurt(top, "Ann", 5).tap("Copy the result").text("notice") == "Copied."


def test_with_no_clipboard_the_text_is_shown_to_copy_by_hand():
    class Refusing(Host):
        async def copy(self, _text):
            return False

    top = shot(TableTop(host=Refusing).open_scenario(DUEL)).type_roll(99).tap("Copy the result")
    assert "select the text" in top.text("notice")
    assert "Ann misses Thug" in top.text("notice")


def test_what_is_being_prepared_is_secret():
    top = hurt(evening().tap("Docks", "Edit"), "Thug", 5).tap("Copy the result")
    assert top.host.clipboard == ""
    assert "what you have prepared" in top.text("notice")
