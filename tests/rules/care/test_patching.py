"""Patch up. First aid heals 10, minor surgery 20, and a staydose must come within 10 turns."""

import random

import pytest

from sfcore import BadInputError, resolve
from sfcore.dice import RandomDice
from sfcore.evening.carrying import carried_over
from sfcore.model.actions import EndTurn, PatchUp
from sfcore.rules.care.patching import proposal
from sfcore.rules.plans import carry_out
from tests.support.table import conditions, play, refusals, set_up, step

DOC = {"skills": {"medical": 2}}


def lines(fight, **fields):
    every = proposal(fight, step("patch-up", **fields))
    return [each.key for each in every if not each.skipped]


def killed(fight, who, stamina, turns_ago=0):
    fight = play(fight, "damage", targets=who, points=fight.characters[who].stamina - stamina)
    return play(fight, "end-turn", turns=turns_ago) if turns_ago else fight


def test_first_aid_comes_first_and_surgery_only_for_what_is_left():
    fight = set_up(doc={**DOC, "doses": 5}, ann={"stamina": 38}, bob={"stamina": 5})
    assert lines(fight) == [
        "bob.first-aid",
        "ann.first-aid",
        "bob.major-surgery",
        "bob.minor-surgery",
    ]
    # Level 2: a diagnosis at 80, and then major surgery at 40 or minor at 60.
    assert [each.chance for each in proposal(fight, PatchUp())] == [100, 100, 32, 48]
    mended = play(fight, "patch-up", [80, 40])
    assert [each.stamina for each in mended.characters.values()] == [45, 45, 45]
    assert (mended.turn, mended.characters["doc"].doses) == (1 + 2 + 600, 3)
    second_best = play(fight, "patch-up", [80, 41, 80, 60])
    assert (second_best.characters["bob"].stamina, second_best.turn) == (35, 1 + 2 + 600 + 100)


def test_nothing_is_tried_twice_in_a_day():
    fight = play(set_up(doc=DOC, bob={"stamina": 5}), "patch-up", [80, 100, 80, 100])
    assert refusals(fight, "patch-up") == ["needless"]
    assert lines(play(fight, "rest", days=1, hours=1))[0] == "bob.first-aid"
    after_another_fight = fight.put(carried_over(fight.characters["bob"], 0))
    assert lines(after_another_fight) == []


def test_a_failed_diagnosis_takes_the_time_and_may_be_tried_again():
    fight = play(set_up(doc=DOC, bob={"stamina": 5}), "patch-up", [81, 81])
    assert (fight.turn, lines(fight)) == (702, ["bob.major-surgery", "bob.minor-surgery"])


def test_a_coma_that_surgery_does_not_end_is_frozen():
    fight = play(set_up(doc=DOC, bob={}), "afflict", targets="bob", condition="coma", turns=6000)
    assert "frozen" in conditions(play(fight, "patch-up", [81, 81]), "bob")
    assert play(fight, "patch-up", [1, 1]).characters["bob"].status == "active"


def test_the_dead_come_first_by_who_has_least_time():
    fight = set_up(doc=DOC, ann={}, bob={}, cy={}, di={}, ed={"stamina": 40})
    fight = killed(killed(fight, "ann", -20, 3), "bob", -20, 10)
    fight = killed(killed(fight, "cy", -9), "di", -31)
    # Bob is on the last turn for a staydose, Ann is past it, and Di is past all help.
    assert lines(fight)[:3] == ["bob.staydose", "ann.freeze-field", "cy.first-aid"]
    assert not [each for each in lines(fight) if each.startswith("di.")]
    after = resolve(fight, PatchUp(), RandomDice(1)).fight
    assert "frozen" in conditions(after, "ann")
    assert after.characters["cy"].stamina >= 1


def test_with_the_staydose_left_out_a_freeze_field_takes_its_place():
    fight = killed(set_up(doc=DOC, bob={}), "bob", -20)
    assert lines(fight, skip=["bob.staydose"]) == ["bob.freeze-field"]
    with pytest.raises(BadInputError, match="staydoze"):
        play(fight, "patch-up", skip=["bob.staydoze"])


def test_a_better_medic_is_woken_and_takes_over_but_never_operates_on_themselves():
    fight = set_up(doc={"skills": {"medical": 5}, "stamina": 20}, aide=DOC, bob={"stamina": 20})
    fight = play(fight, "afflict", targets="doc", condition="unconscious", turns=50)
    by = {each.key: each.treat.by for each in proposal(fight, PatchUp())}
    assert by["doc.stimdose"] == by["doc.minor-surgery"] == "aide"
    assert by["bob.minor-surgery"] == "doc"


def test_poison_is_stopped_before_anything_else_for_the_living():
    fight = set_up(doc=DOC, ann={"stamina": 10}, bob={})
    fight = play(fight, "afflict", targets="bob", condition="poisoned", turns=5, amount=10)
    assert lines(fight)[0] == "bob.antitox"


def test_with_no_medic_only_a_splint_can_be_set():
    fight = set_up(ann={}, bob={"stamina": 5})
    assert refusals(fight, "patch-up") == ["no-medic"]
    assert lines(play(fight, "afflict", targets="bob", condition="broken-leg")) == ["bob.splint"]


def test_only_the_players_side_is_treated_and_screens_draw_nothing_meanwhile():
    screened = {"screen": "albedo-screen", "power": "beltpack", "side": "us", "stamina": 20}
    fight = set_up(players="us", doc={**DOC, "side": "us"}, ann=screened, foe={"stamina": 5})
    after = play(fight, "patch-up", [1, 1])
    ann = after.characters["ann"]
    assert (ann.stamina, ann.body.seu, ann.screen_on) == (45, 50, True)
    assert after.characters["foe"].stamina == 5


@pytest.mark.parametrize("seed", range(20))
def test_a_round_without_surgery_is_its_treatments_in_turn(seed):
    luck = random.Random(seed)
    fight = set_up(doc=DOC, **{name: {} for name in "abcd"})
    for name in "abcd":
        fight = killed(fight, name, luck.choice([44, 30, 0, -12, -40]), luck.choice([0, 4]))
    skip = tuple(f"{name}.{kind}-surgery" for name in "abcd" for kind in ("minor", "major"))
    action, by_hand, dice = PatchUp(skip=skip), fight, RandomDice(0)
    for line in proposal(fight, action):
        if not line.skipped:
            by_hand = carry_out(carry_out(by_hand, line.treat, dice), EndTurn(line.turns), dice)
    assert carry_out(fight, action, dice, force=True) == by_hand
