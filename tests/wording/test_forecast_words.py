"""A forecast in words."""

from sfcore.analysis.forecast.evening import in_a_row
from sfcore.wording.forecast import evening_report
from tests.support.table import set_up


def test_an_encounter_that_is_neither_won_nor_lost_says_who_gets_away():
    fight = set_up(ann={"side": "Party"}, bob={"side": "Thieves", "stance": "flee"})
    told = evening_report(in_a_row([fight], 1, 80, None).play(2).result)
    ((_, wins, _, (getaway,)),) = told.encounters
    assert told.outcomes[0][:2] == ("They come through unbeaten", "100%")
    assert (wins.value, *getaway[:2]) == ("0%", "Thieves: get away", "100%")
