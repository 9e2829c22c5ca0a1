"""A card's figures are the ones that play uses."""

from random import Random

import pytest

from sfcore.model.weapons import weapon_names
from sfcore.play.choices.chances import weapon_chances
from sfcore.play.choices.prospect import prospect
from sfcore.wording.stat_card import stat_card
from tests.support.duel import ann, duel
from tests.support.random_fights import BOOK, random_fight
from tests.support.table import set_up, step


def cells(fight, *ids):
    card = stat_card(fight, [fight.piece(each) for each in ids])
    return {c.label: (c.value, c.detail) for block in card.blocks for c in block.cells}


@pytest.mark.parametrize("system", ["alpha-dawn", "zebulon"])
@pytest.mark.parametrize("printed", [{}, {"rw": 69, "m": 47}])
@pytest.mark.parametrize("options", [[], ["house.range", "house.recoil"]])
def test_each_chance_is_that_of_the_plain_attack(system, printed, options):
    sheet = {"weapons": [*weapon_names(BOOK)], "skills": {"beam": 3, "melee": 2}, "dex": 70}
    sheet |= {"printed": printed, "moving": "stationary"}
    fight = duel(ann=sheet, system=system, options=options)
    for way in weapon_chances(fight, ann(fight)):
        for band, meters, percent, column in way.chances:
            fields = {"range": meters} if band else {}
            seen = prospect(fight, step("attack", by="ann", targets="bob", weapon=way.id, **fields))
            assert (percent, column) == (seen.hits, seen.to_hit.column), (way.name, band)


def test_printed_figures_are_shown_as_printed():
    fight = duel(ann={"printed": {"rw": "--", "m": 47, "ps": 4, "im": 7}, "holstered": True})
    shown = cells(fight, "ann")
    assert [shown[each] for each in ("RW", "M", "PS", "IM")] == [
        ("--", "printed"),
        ("47", "printed"),
        ("4", "printed"),
        ("4", "of 7"),
    ]
    assert shown["Bare hands"] == ("4 points", "")


def test_a_groups_card_spans_its_living_members():
    fight = set_up(a={"dex": 40, "suit": "skeinsuit"}, b={"dex": 100}, c={"dex": 5, "stamina": 0})
    shown = cells(fight, "a", "b", "c")
    assert (shown["DEX"], shown["STR"]) == (("40–100", ""), ("45", ""))
    assert shown["Skeinsuit"] == ("50", "of 50, 1 of 2")


@pytest.mark.parametrize("seed", range(10))
def test_any_piece_has_a_card_even_outside_the_fight(seed):
    fight = random_fight(Random(seed))
    empty = fight._replace(characters={}, vehicles={}, squads={}, structures={})
    for piece in fight.pieces():
        assert stat_card(empty, [piece]).name == piece.name
