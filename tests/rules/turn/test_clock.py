import pytest

from sfcore import EndTurn, RecordedDice, resolve
from sfcore.rules.turn import clock
from tests.support.table import conditions, outcome, play, set_up
from tests.support.vehicles import crewed, stamina


def busy_fight():
    others = {
        "ann": {"screen": "albedo-screen", "power": "beltpack", "side": "red"},
        "bob": {"stamina": -5},
        "cy": {"sta": 80},
        "wing": {"type": "glijet", "driver": "cy", "altitude": 90},
        "copter": {"type": "jetcopter", "speed": 40, "altitude": 60},
        "wind": 3,
    }
    fight = crewed(pat={"sta": 200}, others=others, speed=140)
    for action, fields in [
        ("mishap", {"vehicle": "car", "result": "burning"}),
        ("mishap", {"vehicle": "car", "result": "slowing"}),
        ("mishap", {"vehicle": "copter", "result": "forced-landing"}),
        ("afflict", {"targets": "ann", "condition": "unconscious", "turns": 77}),
        ("afflict", {"targets": "cy", "condition": "poisoned", "turns": 4, "amount": 5}),
        ("blast", {"load": "td-19", "targets": "ann", "timer": 130}),
        ("range", {"by": "copter", "target": "car", "meters": 900, "chases": True}),
    ]:
        fight = play(fight, action, **fields)
    return fight


def news(events):
    return [each._replace(rolls=()) for each in events if each.kind not in {"turn", "screen-idles"}]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("turns", [2, 21, 78, 101, 150])
def test_a_skip_is_the_same_as_ending_each_turn(turns, seed):
    fight = stepped = busy_fight()
    dice, events = RecordedDice.rolling(seed), []
    for _ in range(turns):
        stepped, told = resolve(stepped, EndTurn(), dice)
        events += told
    skipped = resolve(fight, EndTurn(turns), RecordedDice.rolling(seed))
    assert skipped.fight == stepped
    assert news(skipped.events) == news(events)


def test_hours_pass_without_playing_each_turn(monkeypatch):
    played, end_turn = [], clock.end_turn
    monkeypatch.setattr(clock, "end_turn", lambda d, f: played.append(f.turn) or end_turn(d, f))
    fight = resolve(busy_fight(), EndTurn(600_000), RecordedDice.rolling(1)).fight
    assert fight.turn == 600_001
    assert len(played) < 150


def test_many_countdowns_run_out_in_order_with_no_turn_played_for_each(monkeypatch):
    fight = set_up(**{f"c{n}": {"stamina": -5 if n == 3 else 40} for n in range(12)})
    for n, kind in enumerate(["unconscious", "coughing", "coma", "freezing"] * 3):
        fight = play(fight, "afflict", targets=f"c{n}", condition=kind, turns=5 + n * 7 % 10 * 3)
    stepped, events = fight, []
    for _ in range(40):
        stepped, told = resolve(stepped, EndTurn())
        events += told if told[1:] else ()
    played, end_turn = [], clock.end_turn
    monkeypatch.setattr(clock, "end_turn", lambda d, f: played.append(f.turn) or end_turn(d, f))
    skipped = resolve(fight, EndTurn(40))
    assert (skipped.fight, skipped.events[:-1]) == (stepped, tuple(events))
    assert played == [1, 40]


def test_a_turn_of_fire_that_does_nothing_does_not_end_the_fire():
    fight = play(set_up(ann={}), "afflict", targets="ann", condition="alight", turns=4, amount=1)
    assert stamina(play(fight, "end-turn", [1, 1, 10, 10], turns=30), "ann") == 35


def test_what_a_turn_starts_with_is_told_under_that_turn():
    fight = play(crewed(), "mishap", vehicle="car", result="burning")
    events = outcome(fight, "end-turn", [1, 2], turns=2).events
    assert [each.kind for each in events] == ["turn", "burnt", "turn", "burnt"]


def test_an_effect_covers_the_rest_of_its_turn_and_that_many_more():
    fight = play(set_up(ann={}), "afflict", targets="ann", condition="unconscious", turns=40)
    assert conditions(play(fight, "end-turn", turns=40), "ann") == {"unconscious": 41}
    assert conditions(play(fight, "end-turn", turns=41), "ann") == {}


@pytest.mark.parametrize(("turns", "seu"), [(9, 50), (10, 49), (255, 25), (6000, 0)])
def test_a_screen_drains_by_the_minute(turns, seu):
    fight = set_up(ann={"screen": "albedo-screen", "power": "beltpack"})
    assert play(fight, "end-turn", turns=turns).characters["ann"].body.seu == seu
