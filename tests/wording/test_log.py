"""The log says what happened, to whom, by which rule and for how long."""

import re
from random import Random

import pytest

from sfcore import RecordedDice, RefereeError, actions, resolve
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for
from sfcore.wording import line_for
from sfcore.wording.gist import gist
from sfcore.wording.status import character_badges, coming_up
from tests.support.duel import afflicted, bob, duel, later, usual
from tests.support.random_actions import action_in
from tests.support.random_fights import random_fight
from tests.support.table import outcome, step

DONE_TO_SEVERAL = actions.Edit, actions.Remove, actions.Add, actions.Surprise, actions.Place
SAVES = {"resist", "dodge", "brace", "critical-save", "knock-down", "get-clear"}


def folded(fight, action, dice):
    entry = entry_for(fight, Attempt(action), resolve(fight, action, dice, force=True))
    return " ".join(each.text for each in gist(entry))


def played(seed):
    random = Random(seed)
    fight = random_fight(random)
    for number in range(15):
        try:
            action = action_in(fight, random)
            result = resolve(fight, action, RecordedDice.rolling(100 * seed + number), force=True)
        except RefereeError:
            continue
        yield fight, result.fight, entry_for(fight, Attempt(action), result)
        fight = result.fight


def test_a_miss_and_then_a_kill_reads_as_a_kill():
    fight = duel("laser-pistol")
    shots = step("attack", **usual(fight, {"shots": 2, "seu": 10}))
    assert folded(fight, shots, [99, 10, 50]) == (
        "Ann hits Bob with 1 of 2. Damage: 50 to Bob. Bob is dead."
    )
    assert folded(fight, shots, [99, 99]) == "Ann misses Bob 2 times."


def test_everyone_that_a_blast_kills_is_named():
    fight = duel(cy={}, di={"sta": 200})
    blast = actions.Blast("fragmentation-grenade", ("bob", "cy", "di"))
    assert folded(fight, blast, [60, 99, 99, 99]) == (
        "Fragmentation grenade explodes for 60. Damage: 60 to Bob, 60 to Cy, 60 to Di. "
        "Bob and Cy are dead."
    )


def test_what_is_done_to_several_names_them_all():
    fight, three = duel(cy={}, di={}), ("bob", "cy", "di")
    assert folded(fight, actions.Edit(three, {"prone": True}), []) == (
        "Bob: Prone: yes. Likewise Cy and Di."
    )
    assert folded(fight, actions.Surprise(three), [99, 1, 99]) == (
        "Bob is surprised. Likewise Di. Cy is not surprised."
    )


def test_skipped_time_says_where_it_ends_and_what_ran_out():
    fight = afflicted(duel(), "bob", "unconscious", turns=2)
    assert folded(fight, actions.EndTurn(10), []).startswith("Turn 11 begins. Bob ")


def test_in_any_play_the_line_is_of_the_action_and_names_all_it_was_done_to():
    for _, _, entry in (each for seed in range(60) for each in played(seed)):
        line = " ".join(each.text for each in gist(entry))
        if any(each.kind != "overruled" for each in entry.events):
            assert line.strip(), entry
            assert not line.startswith("Overruled"), entry
        if isinstance(entry.attempt.action, DONE_TO_SEVERAL):
            for each in entry.events:
                if each.kind in {"edited", "removed", "joins", "surprised", "alert", "placed"}:
                    assert each.names[each.who] in line, entry


@pytest.mark.parametrize("seeds", [range(n, n + 25) for n in range(0, 100, 25)])
def test_in_any_play_the_fallen_are_named_and_a_save_is_on_its_own_line(seeds):
    for before, after, entry in (each for seed in seeds for each in played(seed)):
        grave = " ".join(each.text for each in gist(entry) if each.tone == "grave")
        for who in after.characters.values():
            was = before.characters.get(who.id)
            if was and was.status == "active" and who.status != "active":
                assert who.name in grave, entry
        for event in entry.events:
            assert {each.who for each in event.rolls if each.ask in SAVES} <= {event.who}, event


@pytest.mark.parametrize("turns", [1, 2, 10, 99, 100, 101, 300, 599, 1799, 1800, 14_400])
def test_skipping_the_time_on_a_badge_runs_it_out(turns):
    fight = afflicted(duel(), "bob", "unconscious", turns=turns)
    (badge,) = character_badges(fight, bob(fight))
    units = {"t": 1, "m": 10, "h": 600}
    stated = sum(int(n) * units[unit] for n, unit in re.findall(r"(\d+) (\w)", badge.time))
    assert bob(later(fight, stated)).status == "active"
    # A long time is given to the minute.
    assert bob(later(fight, stated - (1 if stated <= 100 else 10))).status == "unconscious"


def test_what_comes_up_in_two_turns_takes_two_end_turns():
    fight = afflicted(duel(), "bob", "unconscious", turns=1)
    assert [*coming_up(fight)] == ["Bob comes round in 2 turns."]
    assert [*coming_up(later(fight, 1))] == ["Bob comes round as this turn ends."]
    assert bob(later(fight, 2)).status == "active"


def test_initiative_shows_what_armor_takes_off():
    fight = duel(
        ann={"side": "a", "armor": "torex"}, bob={"side": "b"}, options=["house.armor-init"]
    )
    cut = fight.rulebook.armor_types[fight.rulebook.armor["torex"].type.lower()].full
    rolled = outcome(fight, "initiative", [9, 1]).events[0]
    assert cut < 0
    assert [(each.value, each.rule) for each in rolled.modifiers] == [(cut, "house.armor-init")]


@pytest.mark.parametrize(
    ("options", "rule"), [([], "struct.damage"), (["house.structure"], "house.structure")]
)
def test_damage_to_a_wall_opens_the_rule_that_gave_it(options, rule):
    fight = duel("laser-pistol", door={"points": 500}, options=options)
    events = outcome(fight, "attack", [5], **usual(fight, {"targets": "door"})).events
    (line,) = [line_for(each) for each in events if each.kind == "wall-damaged"]
    assert line.rule.startswith(rule)


def test_a_burst_opens_the_rules_that_it_was_settled_by():
    fight = duel("auto-rifle", cy={}, system="zebulon", options=["house.burst"])
    burst = step("attack", **usual(fight, {"targets": ["bob", "cy"], "mode": "burst"}))
    dice = RecordedDice([1], app_rolls=lambda _: True, seed=1)
    rules = {each.kind: line_for(each).rule for each in resolve(fight, burst, dice).events}
    assert (rules["shared"], rules["spread"]) == ("zeb.burst", "house.burst")
