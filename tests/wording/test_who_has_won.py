import pytest

from sfcore.dice import RecordedDice
from sfcore.model.actions import Pass, RunSide
from sfcore.play.resolve import resolve
from sfcore.wording.players_view import players_view
from sfcore.wording.summary import is_decided
from tests.support.table import play, set_up


def dropped_on_a_tie(meters):
    """The pirate has only his fists."""
    fight = set_up(ann={"side": "party", "at": [0, 0]}, p1={"side": "pirates", "at": [meters, 0]})
    sides = "party", "pirates"
    fight = fight._replace(order=sides, tied=sides, players="party")
    return play(fight, "damage", targets="p1", points=50)


@pytest.mark.parametrize("settling", [RunSide("pirates", moves=False), Pass(("p1",))])
def test_nobody_has_won_until_the_attacks_owed_on_a_tie_are_made_or_passed(settling):
    fight = dropped_on_a_tie(1)
    assert (is_decided(fight), players_view(fight).winner) == (False, "")
    assert players_view(fight._replace(ended=True)).winner == "party wins"
    fight = resolve(fight, settling, RecordedDice.rolling(1)).fight
    assert (is_decided(fight), players_view(fight).winner) == (True, "party wins")


def test_nobody_waits_for_a_blow_that_cannot_reach():
    fight = dropped_on_a_tie(50)
    assert (is_decided(fight), players_view(fight).winner) == (True, "party wins")


@pytest.mark.parametrize("how", ["fled", "surrendered"])
def test_the_players_are_told_once_how_one_of_their_own_left(how):
    fight = dropped_on_a_tie(50)
    ann, _ = players_view(fight.put(fight.characters["ann"]._replace(gone=how))).listed
    assert [ann.token.detail, *ann.figures.badges] == [how.capitalize()]
