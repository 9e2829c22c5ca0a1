"""Several encounters in a row."""

import pytest

from sfcore import BadInputError, Forecast
from sfcore.analysis.forecast.evening import EveningForecast, in_a_row
from sfcore.evening.party import new_party, party_from
from sfcore.model.actions import AddCue
from sfcore.rules.referee.cues import cued
from sfcore.tactics.armory import Armory
from sfcore.wording.forecast import evening_lines
from tests.support.table import play, set_up

HERO = {"side": "Party", "weapons": ["laser-pistol"] * 4, "dex": 60, "skills": {"beam": 2}}
THUG = {"side": "thugs", "weapons": ["auto-pistol"]}
KILLER = {"side": "thugs", "weapons": ["laser-rifle"] * 9, "sta": 9000, "printed": {"rw": 200}}
HARMLESS = {"side": "thugs", "sta": 1, "printed": {"m": 1}, "speed": 1}


def evening(*fights, runs=60, seed=3):
    return in_a_row(fights, seed, 20, None).play(runs).result


def test_the_first_run_of_the_first_encounter_is_that_fights_own_forecast():
    first = set_up(ann=HERO, thug=THUG)
    for seed in range(5):
        row = evening(first, first, runs=1, seed=seed)
        assert row.encounters[0] == Forecast(first, seed).play(1).result


def test_a_run_lost_earlier_counts_as_lost_and_the_dead_stay_counted():
    result = evening(set_up(killer=KILLER, ann=HERO), set_up(rat=HARMLESS), runs=10)
    party, rats = result.encounters[1].sides
    assert (party.name, party.wins.value, rats.wins.value) == ("Party", 0, 1)
    assert party.anyone_dies.value == result.encounters[0].sides[0].anyone_dies.value > 0.5
    assert (result.survives.value, result.encounters[1].fights) == (0, 10)


def test_a_stalemate_is_told_apart_from_coming_through():
    stuck = play(
        set_up(ann={"side": "Party"}, rat=HARMLESS),
        "afflict",
        targets=["ann", "rat"],
        condition="broken-leg",
    )
    result = evening(stuck, stuck, runs=2)
    assert (result.survives.value, result.undecided.value) == (0, 1)
    assert "None lost, but a stalemate: 100%" in "\n".join(evening_lines(result))


def test_the_party_takes_the_place_of_a_later_files_own():
    result = evening(set_up(ann=HERO, rat=HARMLESS), set_up(zed=HERO, ann=HARMLESS), runs=5)
    party, thugs = result.encounters[1].sides
    assert [each.name for each in (*party.members, *thugs.members)] == ["Ann", "Ann 2"]
    assert (party.wins.value, party.anyone_dies.value, thugs.anyone_dies.value) == (1, 0, 1)


def test_the_medic_revives_between_encounters():
    doc = {**HERO, "skills": {"medical": 6, "beam": 6}}
    first = set_up(doc=doc, bob={**HERO, "stamina": 0}, rat=HARMLESS)
    result = evening(first, set_up(rat=HARMLESS), runs=10)
    assert result.encounters[1].sides[0].members[1].dies.value == 1
    assert result.stays_dead["bob"].value == 0


def test_wounds_carry_over_so_the_same_fight_gets_harder():
    fight = set_up(ann=HERO, thug=THUG)
    first, second = (each.sides[0] for each in evening(fight, fight, runs=300).encounters)
    assert second.wins.value < first.wins.value**2
    assert second.anyone_dies.value > first.anyone_dies.value


def test_a_seed_gives_the_same_runs_in_any_batches_and_with_no_plan_kept(monkeypatch):
    doc = {**HERO, "skills": {"medical": 2}, "suit": "skeinsuit"}
    fight = set_up(ann=HERO, doc=doc, thug=THUG, tough=THUG)
    whole = evening(fight, fight, runs=12)
    assert in_a_row([fight, fight], 3, 20, None).play(5).play(7).result == whole
    monkeypatch.setattr(
        "sfcore.analysis.forecast.evening.Armory", lambda start: Armory(start, reuse=False)
    )
    assert evening(fight, fight, runs=12) == whole


def test_a_party_with_nobody_to_fight_is_told_so():
    encounter = set_up(thug=THUG)
    with pytest.raises(BadInputError, match="nobody is in the party"):
        EveningForecast(new_party(encounter, "Crew"), [encounter])
    home, _ = party_from(set_up(ann={**HERO, "stamina": 0}), "Party", "Crew")
    with pytest.raises(BadInputError, match="nobody in the party is up"):
        EveningForecast(home, [encounter])


@pytest.mark.parametrize(("turn", "survives"), [(3, 0), (0, 1)])
def test_reinforcements_of_a_later_encounter_come_on_their_turn_but_never_uncalled(turn, survives):
    later, _ = cued(set_up(rat=HARMLESS, killer=KILLER), AddCue("arrive", ("killer",), turn=turn))
    result = evening(set_up(ann=HERO, rat=HARMLESS), later, runs=8)
    assert result.survives.value == survives


def test_a_cue_to_surrender_is_heeded_in_every_run_of_a_later_encounter():
    later, _ = cued(set_up(killer=KILLER), AddCue("surrender", ("killer",), turn=1))
    assert evening(set_up(ann=HERO, rat=HARMLESS), later, runs=8).survives.value == 1
