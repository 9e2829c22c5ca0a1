"""Cues prompt and never act, and reinforcements are no part of the fight until they are let in."""

from random import Random

import pytest

from sfcore import (
    BadInputError,
    Forecast,
    RecordedDice,
    RefereeError,
    actions,
    load_scenario,
    play_scenario,
    resolve,
)
from sfcore.evening.encounters import as_encounter, begin
from sfcore.evening.party import come_back, party_from
from sfcore.files.saves import dump_fight, load_fight
from sfcore.play.limits import check_fight
from sfcore.rules.referee.cues import due_cues
from sfcore.rules.space.distance import range_between
from sfcore.wording.cues import cue_line
from sfcore.wording.forecast import report
from sfcore.wording.players_view import players_view
from sfcore.wording.summary import is_decided
from tests.support.random_actions import STEPS, action_in
from tests.support.random_fights import Picker, random_fight
from tests.support.table import outcome, play, set_up, told

PIRATE = {"side": "Pirates", "group": "Deck Hands", "weapons": ["laser-pistol"]}
HANDS = ["p1", "p2", "p3", "p4"]


def ambush(**more):
    return set_up(
        ann={"side": "Party", "weapons": ["laser-rifle"]},
        boss={"side": "Pirates"},
        **dict.fromkeys(HANDS, PIRATE),
        rider={"side": "Pirates"},
        cycle={"type": "hover-cycle", "driver": "rider", "speed": 40},
        **more,
    )


def cued(fight, does, **fields):
    return play(fight, "add-cue", does=does, id="it", **fields)


def due(fight):
    return [(each.reason, [who.id for who in each.who]) for each in due_cues(fight)]


def hurt(fight, targets, points=45):
    return play(fight, "damage", targets=targets, points=points)


def ids(fight):
    return {each.id for each in fight.pieces()}


def test_reinforcements_fall_due_on_their_turn_and_come_only_when_let_in():
    fight = play(ambush(), "range", by="ann", target="cycle", meters=120)
    fight = play(cued(fight, "arrive", targets="cycle", turn=3), "end-turn")
    assert not due(fight)
    fight = play(fight, "end-turn", turns=2)
    assert due(fight) == [("turn", ["rider", "cycle"])]
    assert not {"rider", "cycle"} & ids(fight)
    fight = play(fight, "heed", cue="it")
    assert range_between(fight, fight.piece("ann"), fight.piece("rider")) == 120
    assert not fight.cues
    assert not any(fight.waiting)


def test_those_who_wait_are_in_nothing():
    fight = set_up(ann={"side": "Party", "at": [0, 0]}, bob={"side": "Foes", "at": [5, 0]})
    alone = players_view(fight)
    fight = play(fight, "recruit", type="thug", side="Lurkers", name="Sniper")
    fight = play(cued(fight, "arrive", side="Lurkers", turn=5), "lay-out")
    assert fight.waiting.characters["sniper"].at is None
    fight = play(fight, "place", targets="sniper", at=[1, 0])
    assert players_view(fight) == alone
    assert set(play(fight, "initiative", [5, 3]).order) == {"Party", "Foes"}
    caught = resolve(fight, actions.Blast("doze-grenade", at=(1, 0))).events
    assert {each.who for each in caught} - {""} == {"ann"}
    assert is_decided(hurt(fight, "bob"))
    with pytest.raises(BadInputError, match="sniper"):
        play(fight, "attack", by="ann", targets="sniper")
    assert play(fight, "heed", cue="it").characters["sniper"].at == (1, 0)


def test_a_newcomer_takes_neither_the_id_nor_the_name_of_one_who_waits():
    fight = cued(play(ambush(), "recruit", type="thug"), "arrive", targets="thug")
    fight = play(play(fight, "recruit", type="thug"), "heed", cue="it")
    assert [fight.piece(each).name for each in ("thug", "thug-2")] == ["Thug", "Thug 2"]


def test_half_is_two_of_four_and_the_fallen_stay():
    fight = hurt(cued(ambush(), "surrender", targets="deck-hands", half=True), "p1")
    assert not due(fight)
    fight = hurt(fight, "p2")
    assert due(fight) == [("half", ["p3", "p4"])]
    fight = play(fight, "heed", cue="it")
    assert [fight.piece(each).gone for each in HANDS] == ["", "", "surrendered", "surrendered"]


def test_damage_counts_for_each_and_the_cue_stays_for_the_rest():
    fight = hurt(cued(ambush(), "flee", targets=HANDS, damage=20), ["p1", "p2"], 19)
    assert not due(fight)
    fight = play(hurt(fight, "p2", 1), "heed", cue="it")
    assert [each for each in HANDS if fight.piece(each).gone] == ["p2"]
    assert cue_line(fight, fight.cues["it"]) == "Deck Hands: to flee after 20 damage each"
    assert not due(fight)


def test_a_side_flees_with_its_vehicles_when_its_leader_is_down():
    fight = play(
        hurt(cued(ambush(), "flee", side="Pirates", leader="boss"), "boss"), "heed", cue="it"
    )
    assert {each.id for each in fight.pieces() if each.gone == "fled"} == {*HANDS, "rider", "cycle"}


def test_a_squad_counts_by_its_bodies():
    unit = {"type": "rifle-squad", "side": "Foes", "square": [0, 0], "bodies": 8, "started": 8}
    fight = cued(set_up(options=["house.squad"], unit=unit), "flee", targets="unit", half=True)
    assert not due(play(fight, "edit", targets="unit", values={"bodies": 5}))
    assert due(play(fight, "edit", targets="unit", values={"bodies": 4})) == [("half", ["unit"])]


def test_a_cue_that_is_put_off_asks_again_next_turn():
    fight = play(cued(ambush(), "flee", targets="boss", turn=1), "put-off", cue="it")
    assert not due(fight)
    assert due(play(fight, "end-turn"))


def test_reinforcements_whose_cue_is_dropped_wait_until_they_are_called():
    fight = play(cued(ambush(), "arrive", targets="boss", turn=1), "drop-cue", cue="it")
    assert not due(fight)
    assert "boss" not in ids(fight)
    assert "boss" in ids(play(fight, "heed", cue="it"))


def test_removing_someone_whom_a_cue_names():
    fight = cued(ambush(), "flee", targets=["p1", "p2"], leader="boss")
    after, events = outcome(fight, "remove", targets="boss")
    assert [each.kind for each in events] == ["removed", "cue-leaderless"]
    assert cue_line(after, after.cues["it"]) == "P1 and P2: to flee when half are down"
    assert due(play(hurt(fight, "boss"), "remove", targets="boss"))
    assert play(fight, "remove", targets="p1").cues["it"].targets == ("p2",)
    assert told(fight, "remove", targets=["p1", "p2"])[-1] == "cue-dropped"
    assert not play(cued(ambush(), "arrive", targets="boss"), "remove", targets="boss").cues


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"does": "dance", "targets": "boss"}, "dance"),
        ({"does": "flee", "targets": "boss"}, "say when"),
        ({"does": "flee", "turn": 2}, "targets or a side"),
        ({"does": "flee", "side": "Ghosts", "turn": 2}, "Ghosts"),
        ({"does": "flee", "targets": "door", "turn": 2}, "cannot have a cue"),
        ({"does": "arrive", "targets": "boss", "damage": 5}, "reinforcements come"),
        ({"does": "arrive", "targets": "cycle", "leader": "rider"}, "one of their own"),
    ],
)
def test_a_bad_cue_is_refused_with_its_cause(fields, cause):
    with pytest.raises(BadInputError, match=cause):
        play(ambush(door={"points": 10}), "add-cue", **fields)


def test_a_save_whose_cues_and_reinforcements_disagree_is_refused():
    fight = cued(ambush(), "arrive", targets="boss")
    twice = fight.put(fight.waiting.characters["boss"])
    for damaged in (fight._replace(cues={}), twice, ambush()._replace(waiting=fight.waiting)):
        with pytest.raises(BadInputError, match="reinforcements"):
            check_fight(damaged)


def test_cues_notes_and_cover_go_into_an_encounter_and_each_fight_from_it():
    fight = play(ambush(notes="Bribable"), "range", by="ann", target="cycle", meters=120)
    fight = play(fight, "edit", targets=["ann", "boss"], values={"cover": "hard"})
    fight = play(cued(fight, "arrive", targets="cycle", turn=4), "end-turn")
    home = party_from(set_up(boss={"side": "Crew"}), "Crew", "Crew")[0]
    fight = begin(as_encounter(fight), home)
    check_fight(fight)
    assert (fight.notes, fight.cues["it"].turn) == ("Bribable", 3)
    assert [fight.piece(each).cover for each in ("boss", "boss-2")] == ["hard", "hard"]
    back = come_back(home, fight)
    assert (back.piece("boss").cover, back.notes, back.cues, back.spoils) == ("", "", {}, {})
    fight = play(fight, "heed", cue="it")
    assert range_between(fight, fight.piece("boss-2"), fight.piece("rider")) == 120


def test_a_scenario_holds_cues_and_a_step_heeds_one():
    text = """
    read_aloud = "Dust rises."
    [characters.ann]
    [characters.bob]
    [cues.backup]
    does = "arrive"
    targets = ["bob"]
    turn = 2
    [[steps]]
    action = "heed"
    cue = "backup"
    """
    assert ids(load_scenario(text).fight) == {"ann"}
    assert ids(play_scenario(load_scenario(text)).fight) == {"ann", "bob"}
    with pytest.raises(BadInputError, match=r"cues\.backup\.targets"):
        load_scenario(text.replace('["bob"]', '["rob"]'))


def test_the_forecast_heeds_cues_and_says_so():
    gun = {"weapons": ["laser-rifle"], "dex": 100}
    fight = set_up(ann={"side": "Party", **gun}, bob={"side": "Foes", **gun})
    result = Forecast(cued(fight, "surrender", targets="bob", turn=1), seed=1).play(5).result
    assert [side.wins.value for side in result.sides] == [1, 0]
    assert [side.members[0].drops.value for side in result.sides] == [0, 0]
    assert any("cue" in each for each in report(result).assumptions)
    result = Forecast(cued(fight, "arrive", targets="bob", turn=30), seed=1).play(20).result
    assert result.turns.value >= 29
    assert all(side.wins.value for side in result.sides)
    result = Forecast(cued(fight, "arrive", targets="bob"), seed=1).play(5).result
    assert result.sides[0].wins.value == 1


@pytest.mark.parametrize("seed", range(25))
def test_random_play_with_cues_stays_sound(seed):
    random = Random(seed)
    fight = random_fight(random)
    for number in range(40):
        kind = actions.AddCue if number < 4 else random.choice([actions.Heed, *[None] * 5])
        action = STEPS[kind](Picker(random, fight)) if kind else action_in(fight, random)
        try:
            fight = resolve(fight, action, RecordedDice.rolling(number), force=True).fight
        except RefereeError as error:
            assert "past its limits" not in str(error)  # noqa: PT017 - most actions raise nothing
        if number == 4 and len({c.side for c in fight.characters.values() if c.fighting}) > 1:
            Forecast(fight, seed=seed).play(1)
    check_fight(fight)
    check_fight(as_encounter(fight))
    assert load_fight(dump_fight(fight), lambda _: fight.rulebook) == fight
