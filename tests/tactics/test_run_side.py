"""Running a side is one action, which does what Up next shows."""

import json
from contextlib import suppress
from random import Random

import pytest

from sfcore import BadInputError, Forecast, RecordedDice, RefereeError, resolve, tell
from sfcore.dice import Answer
from sfcore.files import saves
from sfcore.model.actions import Add, Attack, Edit, RunSide, Treat
from sfcore.model.events import Event
from sfcore.play.agenda import agenda
from sfcore.play.attempt import Attempt, Prompt, advance, rolled_by_app
from sfcore.play.journal import entry_for, undone
from sfcore.play.public_log import public_lines
from sfcore.play.up_next import plan_of
from sfcore.rules.space.distance import known_ranges, range_between
from sfcore.rules.space.ranges import with_ranges_assumed
from sfcore.tactics.armory import Armory
from sfcore.wording.account import account
from sfcore.wording.forecast import report
from sfcore.wording.gist import gist
from sfcore.wording.status import character_badges
from sfcore.wording.up_next import line_words, orders_words
from tests.support.missing import Missing
from tests.support.random_actions import action_in
from tests.support.random_fights import random_fight
from tests.support.table import outcome, play, refusals, set_up, told

PIRATE = {"side": "pirates", "group": "Crew", "weapons": ["sonic-disruptor"], "dex": 100}
RUN = RunSide("pirates")


def raid(meters=10, **more):
    """Each pirate has one shot a turn: 50 for DEX, less 10 at short range, and 15 for aim."""
    party = {"ann": {"side": "party"}, "bob": {"side": "party"}}
    fight = set_up(**{"p1": PIRATE, "p2": PIRATE, "p3": PIRATE, **party, **more})
    return play(fight, "range", by="pirates", target="party", meters=meters) if meters else fight


def entry(fight, dice):
    return entry_for(fight, Attempt(RUN), resolve(fight, RUN, dice))


def test_the_plan_lists_who_is_yet_to_move_or_act_with_their_chance_and_words():
    fight = raid()
    moves = plan_of(fight, RunSide("party", attacks=False))
    assert [line_words(fight, e) for e in moves] == ["Walk 8 m toward P1", "Walk 8 m toward P2"]
    fight = resolve(fight, plan_of(fight, RUN)[0].actions[0], [100]).fight
    assert [(e.who, e.chance, line_words(fight, e)) for e in plan_of(fight, RUN)] == [
        ("p2", 55, "Sonic disruptor at Bob, careful aim"),
        ("p3", 55, "Sonic disruptor at Ann, careful aim"),
    ]
    assert plan_of(resolve(fight, RUN, [100, 100]).fight, RUN) == []


def test_the_account_says_who_hit_whom_and_one_undo_takes_it_back():
    fight = raid()
    done = entry(fight, [21, 7, 100, 21, 9])
    assert [each.text for each in gist(done)] == [
        "P1 and P3 hit Ann.",
        "P2 misses.",
        "Damage: 16 to Ann.",
    ]
    assert undone(resolve(fight, RUN, [21, 7, 100, 21, 9]).fight, done) == fight


def test_a_target_who_drops_is_left_alone():
    events = resolve(raid(ann={"side": "party", "sta": 5, "rs": 90}), RUN, [21, 9, 100, 100]).events
    assert [e.facts["targets"] for e in events if e.kind in {"hit", "miss"}] == [
        "ann",
        "bob",
        "bob",
    ]


def test_nobody_moves_or_acts_twice():
    fight = play(raid(300), "advance", by="p1", meters=5)
    fight = play(fight, "wait", by="p2")
    after = play(fight, "run-side", side="pirates", attacks=False)
    ann = after.piece("ann")
    assert [range_between(after, after.piece(k), ann) for k in ("p1", "p2", "p3")] == [
        295,
        300,
        270,
    ]
    after = play(after, "run-side", side="pirates")
    assert play(after, "run-side", side="pirates") == after


def test_only_those_named_take_part():
    fight = raid(boss={**PIRATE, "group": ""})
    for only, acted in ((["crew"], {"p1", "p2", "p3"}), (["boss", "p2"], {"boss", "p2"})):
        after = play(fight, "run-side", [100] * len(acted), side="pirates", only=only)
        assert {k for k, who in after.characters.items() if who.acted_on} == acted


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"side": "pirate"}, "did you mean 'pirates'"),
        ({"side": "pirates", "only": "ann"}, "Ann is on another side"),
        ({"side": "pirates", "only": "zed"}, "unknown id 'zed'"),
        ({"side": "pirates", "moves": False, "attacks": False}, "either move or attack"),
    ],
)
def test_bad_orders_are_refused(fields, cause):
    with pytest.raises(BadInputError, match=cause):
        play(raid(), "run-side", **fields)


def test_a_missing_range_is_asked_for_and_never_invented():
    fight = raid(None)
    assert {line_words(fight, each) for each in plan_of(fight, RUN)} == {"Needs the range to Ann"}
    assert refusals(fight, "run-side", side="pirates") == ["no-range"]
    forced = outcome(fight, "run-side", side="pirates", force=True)
    assert (forced.fight, [e.kind for e in forced.events].count("left-out")) == (fight, 3)


def test_it_stops_for_a_players_save_and_goes_on_after_a_reload():
    gas = {**PIRATE, "weapons": ["doze-grenade"], "dex": 200, "rs": 90}
    fight = raid(p1=gas, real_dice=["party"])
    attempt, prompt = advance(fight, Attempt(RUN), rolled_by_app(fight), seed=1)
    assert isinstance(prompt, Prompt)
    assert prompt.question.who == "ann"
    stored = saves.typed(json.loads(json.dumps(saves.plain(attempt))), Attempt)
    again = saves.load_fight(saves.dump_fight(fight), lambda _: fight.rulebook)
    assert advance(again, stored, rolled_by_app(again), seed=2)[1].question == prompt.question
    _, done = advance(again, stored.answered(Answer(shown=100)), lambda _: True, seed=2)
    assert done.fight.piece("ann").status == "unconscious"


def test_the_players_hear_nothing_of_someone_who_stays_hidden():
    fight = raid(lurker={"side": "pirates", "hidden": True})
    fight = play(fight, "range", by="lurker", target="party", meters=100)
    done = entry(fight, [100] * 3)
    after = resolve(fight, RUN, [100] * 3).fight
    assert "Lurker runs 30 m." in [each.text for each in gist(done)]
    assert [line.text for line in public_lines(after, [done])] == [
        "P1 misses Ann. P2 misses Bob. P3 misses Ann."
    ]


def test_a_side_heeds_its_own_cues_unless_they_are_put_off():
    fight = play(raid(late=PIRATE), "add-cue", does="arrive", targets="late", turn=1)
    fight = play(fight, "add-cue", does="surrender", targets="p1", turn=1)
    fight = play(fight, "add-cue", does="flee", side="party", turn=1)
    after = play(fight, "run-side", [100] * 3, side="pirates")
    assert (after.piece("late").acted_on, after.piece("p1").gone) == (1, "surrendered")
    assert not after.piece("ann").gone
    waiting = play(fight, "put-off", cue="cue-1")
    assert "arrives" not in told(waiting, "run-side", [100] * 2, side="pirates")


def test_orders_follow_new_ids_and_end_with_whom_they_name():
    orders = {"stance": "guard", "ward": "p2", "target": "ann"}
    fight = play(raid(), "edit", targets=["p1", "p3"], values=orders)
    assert orders_words(fight, "p3") == "Guard P2, after Ann"
    copied = resolve(fight, Add((fight.piece("p1"), fight.piece("p2")))).fight.piece("p1-2")
    assert (copied.stance, copied.ward, copied.target) == ("guard", "p2-2", "")
    assert orders_words(play(fight, "remove", targets=["p2", "ann"]), "p1") == "Guard"
    for values, cause in (({"ward": "p1"}, "their own ward"), ({"target": "zed"}, "unknown id")):
        with pytest.raises(BadInputError, match=cause):
            play(fight, "edit", targets="p1", values=values)


def test_someone_out_for_a_turn_comes_back_into_a_forecast_and_the_rest_are_named():
    ann = {"side": "A", "weapons": ["laser-rifle"], "dex": 200}
    fight = set_up(ann=ann, cy={"side": "A"}, bob={"side": "B", "sta": 1, "stance": "hold"})
    fight = play(fight, "afflict", targets="ann", condition="unconscious", turns=1)
    fight = play(fight, "afflict", targets="cy", condition="unconscious")
    result = Forecast(fight, seed=1).play(10).result
    assert (result.sides[0].wins.value, result.sides[0].members[0].drops.value) == (1, 0)
    assert "Left out, since they will not get up unaided: Cy." in report(result).assumptions


def _in_play(seed):
    random = Random(seed)
    fight = with_ranges_assumed(random_fight(random), random.choice([2, 15, 60]))
    for _ in range(8):
        with suppress(RefereeError):
            dice = RecordedDice.rolling(random.getrandbits(32))
            fight = resolve(fight, action_in(fight, random), dice, force=True).fight
    return fight


@pytest.mark.parametrize("seed", range(25))
def test_whatever_the_fight_a_run_is_its_lines_resolved_one_by_one(seed):
    """With every shot missing nobody drops, so nothing can change the plan on the way."""
    fight = _in_play(seed)
    for side in fight.sides:
        run = RunSide(side, moves=False)
        lines, stepped = plan_of(fight, run), fight
        for line in [*lines, *plan_of(fight, RunSide(side))]:
            assert line_words(fight, line)
        if any(isinstance(a, Attack) and "grenade" in a.weapon for e in lines for a in e.actions):
            continue
        with suppress(RefereeError):
            for action in (each for line in lines for each in line.actions):
                stepped = resolve(stepped, action, Missing.rolling(1)).fight
            ran = resolve(fight, run, Missing.rolling(1), force=True).fight
            assert ran.characters == stepped.characters


@pytest.mark.parametrize("seed", range(25))
def test_ranges_measured_together_are_those_measured_alone(seed):
    fight = _in_play(seed)
    movers = [*fight.characters.values(), *fight.vehicles.values()]
    for one in movers:
        alone = [(range_between(fight, one, each), each.id) for each in movers]
        assert known_ranges(fight, one, movers) == [each for each in alone if each[0] is not None]


@pytest.mark.parametrize("seed", range(12))
def test_what_an_armory_keeps_never_changes_a_plan_whatever_is_done_to_the_fight(seed):
    random, armories = Random(seed), {}
    fight = with_ranges_assumed(random_fight(random), random.choice([2, 15, 60]))
    for _ in range(8):
        rules = fight.rulebook, fight.system, fight.options
        kept = armories.setdefault(rules, Armory(fight))
        for run in (RunSide(side, moves=False) for side in fight.sides):
            assert plan_of(fight, run, kept) == plan_of(fight, run, Armory(fight, reuse=False))
        with suppress(RefereeError):
            dice = RecordedDice.rolling(random.getrandbits(32))
            fight = resolve(fight, action_in(fight, random), dice, force=True).fight


def test_the_account_tells_of_a_failed_grab_for_the_controls():
    crew = {"p1": PIRATE, "p2": PIRATE | {"aboard": "van"}, "ann": {"side": "party"}}
    fight = set_up(**crew, van={"type": "ground-car", "driver": "p1", "speed": 60})
    fight = play(fight, "range", by="pirates", target="party", meters=50)
    fight = play(fight, "edit", targets="p1", values={"stamina": 0})
    run = RunSide("pirates", moves=False)
    done = entry_for(fight, Attempt(run), resolve(fight, run, [100]))
    assert [each.text for each in gist(done)] == ["P2 cannot get to the controls of Van."]
    assert [each.text for each in public_lines(fight, [done])] == [
        "P2 fails to take the controls of Van."
    ]


def test_the_account_says_when_a_hit_did_no_harm():
    lasers = PIRATE | {"weapons": ["sonic-stunner"]}
    fight = set_up(p1=lasers, ann={"side": "party"})
    fight = play(fight, "range", by="pirates", target="party", meters=10)
    assert [each.text for each in gist(entry(fight, [21, 10]))] == [
        "P1 hits Ann.",
        "No harm to Ann.",
    ]


def test_the_players_are_told_of_a_surrender():
    fight = raid()
    give_up = Edit(("p1",), {"gone": "surrendered"})
    done = entry_for(fight, Attempt(give_up), resolve(fight, give_up))
    assert [each.text for each in public_lines(fight, [done])] == ["P1 has surrendered."]


def test_a_plan_of_another_kind_is_left_to_be_proposed_before_the_other_side_acts():
    """The medic was shown punching Ann, and with her down would give first aid."""
    medic = {"side": "pirates", "skills": {"medical": 1}, "rs": 10, "at": [1, 0]}
    fight = set_up(
        p1=PIRATE | {"at": [0, 5], "sta": 100, "rs": 90, "stance": "hold", "target": "ann"},
        medic=medic,
        hurt={"side": "pirates", "sta": 100, "at": [2, 0], "rs": 5, "stance": "hold"},
        ann={"side": "party", "sta": 1, "at": [0, 0]},
        bob={"side": "party", "at": [0, 400]},
    )
    fight = play(fight, "edit", targets="hurt", values={"stamina": 40})
    fight = play(fight, "initiative", order=["pirates", "party"])
    run = RunSide("pirates", moves=False)
    shown = {each.who: line_words(fight, each) for each in plan_of(fight, run)}
    assert shown["medic"].startswith("Bare hands at Ann")
    _, (after, events) = advance(fight, Attempt(run, (Answer(shown=21),)), lambda _: True, seed=1)
    assert "treats" not in [each.kind for each in events]
    assert "Medic has yet to act, since the plan no longer stands." in tell(events)
    assert agenda(after).step == ("attack", "pirates")
    assert line_words(after, agenda(after).lines[0]) == "First aid for Hurt"


@pytest.mark.parametrize("seed", range(25))
def test_whatever_the_dice_nobody_uses_a_weapon_or_a_treatment_that_was_not_shown(seed):
    fight = _in_play(seed)
    for side in fight.sides:
        run = RunSide(side)
        shown = [each for line in plan_of(fight, run) for each in line.actions]
        after, events = resolve(fight, run, RecordedDice.rolling(seed), force=True)
        medics = {each.by for each in shown if isinstance(each, Treat)}
        assert {each.facts["by"] for each in events if each.kind == "treats"} <= medics
        armed = {(each.by, each.weapon) for each in shown if isinstance(each, Attack)}
        for who in (each for each in fight.characters.values() if each.side == side):
            now = after.characters[who.id].weapons
            fired = (e for e in now if e.fired_on == fight.turn and e not in who.weapons)
            reloads = any(each.kind == "reloads" and each.who == who.id for each in events)
            assert reloads or {(who.id, each.id) for each in fired} <= armed


@pytest.mark.parametrize(
    ("meters", "lines"), [(1, ["down, but strikes back on the tie"]), (50, [])]
)
def test_someone_who_drops_on_a_tie_is_listed_only_with_a_blow_to_strike(meters, lines):
    fight = set_up(ann={"side": "party", "at": [0, 0]}, p1={"side": "pirates", "at": [meters, 0]})
    fight = fight._replace(order=("party", "pirates"), tied=("party", "pirates"))
    fight = play(fight, "damage", targets="p1", points=50)
    assert [line_words(fight, each).split(": ")[1] for each in plan_of(fight, RUN)] == lines
    assert "May strike back (this turn)" in map(str, character_badges(fight, fight.piece("p1")))


def test_the_account_gives_each_outcome_at_a_vehicle_in_its_order():
    rifle = {"side": "pirates", "weapons": ["heavy-laser"], "dex": 200}
    copter = {"type": "jetcopter", "altitude": 100, "speed": 40, "driver": "ann"}
    fight = set_up(p1=rifle, ann={"side": "party"}, copter=copter)

    def told_of(*rolls):
        shot = Attack("p1", ("copter",), "heavy-laser", range=100, seu=12)
        return resolve(fight, shot, rolls, force=True).events

    assert [each.text for each in account(told_of(21, 2) + told_of(21, 20, 99, 10))] == [
        "P1 hits Copter, to no effect.",
        "P1 hits Copter.",
        "Copter: Loss of Control.",
        "Copter drops 10 m, and pulls out at 90 m.",
    ]


def test_the_account_gives_every_move_after_the_getting_out():
    names = {each: each.capitalize() for each in ("ann", "bob", "cy", "di")}
    out = [Event("gets-out", each, names=names) for each in names]
    walks = [Event("goes-walking", k, {"meters": n}, names) for n, k in enumerate(names, 1)]
    assert [each.text for each in account(out + walks)] == [
        "Ann gets out. Likewise Bob, Cy and Di.",
        "Ann walks 1 m. Bob walks 2 m. Cy walks 3 m. Di walks 4 m.",
    ]
