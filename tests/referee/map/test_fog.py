"""In fog, the players' window is sent only what the party has seen."""

import json
from random import Random

import pytest

from referee.map.players import players_html
from referee.update import for_players
from sfcore import RecordedDice, RefereeError, actions, resolve
from sfcore.evening.encounters import as_encounter
from sfcore.files.saves import dump_fight, load_fight
from sfcore.model.obstacles import Obstacle
from sfcore.model.seen import Seen
from sfcore.model.vehicle import Vehicle
from sfcore.play.attempt import Attempt
from sfcore.play.fog.ground import chart_of
from sfcore.play.journal import entry_for
from sfcore.play.limits import check_fight
from sfcore.rules.plans import follow_through, plan
from sfcore.rules.space.distance import position
from sfcore.rules.space.sight import sees
from sfcore.wording.chat import chat_text
from sfcore.wording.players_view import players_view
from tests.support.random_actions import action_in
from tests.support.random_fights import random_fight
from tests.support.table import set_up
from tests.support.table_top import TableTop
from tests.support.towns import town

# Ann is south of the depot. Its door is on the east side, and the vault is within it.
DEPOT = """
fog = true
[characters.ann]
side = "Party"
at = [10, -5]
weapons = ["laser-pistol"]
[characters.guard]
side = "Gang"
at = [10, 10]
weapons = ["auto-pistol", "fragmentation-grenade", "smoke-grenade"]
[obstacles.depot]
kind = "building"
points = [[0, 0], [20, 0], [20, 20], [0, 20]]
name = "Depot"
[obstacles.gate]
kind = "door"
points = [[20, 9], [20, 11]]
[obstacles.vault]
kind = "wall"
points = [[3.33, 14], [3.33, 18]]
name = "Vault"
"""


def sent(top):
    return for_players(top.app)[0]


def depot(*played):
    top = TableTop().open_scenario(DEPOT).go("map")
    for each in played:
        top.play(each)
    return top


def put(who, x, y):
    return actions.Place((who,), (x, y))


def knows(top, point):
    grid, ground, _ = chart_of(top.fight)
    return grid.holds(ground, point)


def gate(top):
    return [each.open for each in players_view(top.fight).obstacles if each.kind == "door"]


def test_only_the_wall_that_faces_the_party_is_sent():
    top = depot()
    assert [each.points for each in players_view(top.fight).obstacles] == [((0, 0), (20, 0))]
    for secret in ("Guard", "Gang", "Depot", "Vault", "3.33", "o-door"):
        assert secret not in sent(top)
        assert secret in top.html
    assert "in the fog" in top.node("token-guard").attrs["aria-label"]
    assert 'class="fog"' in top.html
    assert "Vault" in sent(top.tap("Fog on", "Off"))


def test_what_happens_in_the_fog_leaves_no_trace():
    top = depot()
    before = sent(top)
    for action in (
        actions.Walk(("guard",), (12, 12)),
        actions.OpenDoor("gate"),
        actions.Throw("guard", "smoke-grenade", (14, 16)),
        actions.Blast(load="fragmentation-grenade", at=(4, 4)),
        actions.Afflict(("guard",), "unconscious"),
    ):
        assert sent(top.play(action)) == before
        assert "Guard" not in chat_text(top.fight, top.app.desk.log.last).text


def test_an_enemy_who_comes_into_sight_brings_no_trail_from_the_fog():
    top = depot(put("guard", 22, 5), actions.Walk(("guard",), (24, -3)))
    assert "Guard walks." in sent(top)
    assert "22.0" not in sent(top)
    top.play(actions.EndTurn()).play(actions.Walk(("guard",), (21, 5)))
    assert [each.token.name for each in players_view(top.fight).listed] == ["Ann"]
    assert "21.0" not in sent(top)


def test_a_door_stays_as_it_was_last_seen():
    top = depot(put("ann", 30, 10))
    assert gate(top) == [False]
    assert "Guard" in sent(top.play(actions.OpenDoor("gate")))
    top.play(put("ann", 10, -5)).play(actions.OpenDoor("gate", shut=True))
    assert gate(top) == [True]
    assert gate(top.play(put("ann", 30, 10))) == [False]


def test_ground_seen_on_the_way_is_kept_through_undo_and_a_reload():
    top = depot(actions.OpenDoor("gate"), put("ann", 23, 5))
    assert not knows(top, (8, 10))
    top.play(actions.Walk(("ann",), (23, 15))).play(put("ann", 10, -5))
    assert knows(top, (8, 10))
    assert sent(top.reloaded()) == sent(top)
    assert knows(top.tap("Undo"), (8, 10))
    assert not knows(top.tap("Undo"), (8, 10))


def test_a_wall_that_is_moved_is_unseen_again_and_the_ground_outlives_a_larger_map():
    top = depot(put("ann", 30, 10), put("ann", 10, -5))
    far = Obstacle("depot", "building", ((0, 0), (20, 0), (19, 300), (0, 300)))
    top.play(actions.Draw((far,)))
    assert "300" not in str(players_view(top.fight).obstacles)
    assert knows(top, (24, 18))


def test_new_ground_starts_unseen():
    top = depot()
    shed = Obstacle("shed", "building", ((0, -20), (9, -20), (9, -12), (0, -12)))
    assert knows(top, (4, -14))
    assert not knows(top.play(actions.Draw((shed,))), (4, -14))
    top.play(put("ann", 30, 10)).play(put("ann", 10, -5))
    assert knows(top, (24, 18))
    other = Obstacle("depot", "building", ((0, 0), (30, 0), (30, 30), (0, 30)))
    assert not knows(top.play(actions.Draw((other,), afresh=True)), (24, 18))


def test_their_log_is_saved_with_only_what_they_saw():
    top = depot(actions.Walk(("guard",), (12, 12)), actions.Walk(("ann",), (11, -5)))
    top.tap("Players", "Save their log")
    (text,) = top.host.downloads.values()
    assert text.splitlines()[2:] == ["## Turn 1", "", "- Ann walks."]


def test_the_referee_reveals_an_enemy_or_the_ground_and_resets_both():
    top = depot().tap("Fog on")
    before = sent(top)
    assert "Guard" in sent(top.tap("Guard", within="panel"))
    assert sent(top.tap("Guard", within="panel")) == before
    top.tap("Reveal all the ground")
    assert "Vault" in sent(top)
    assert 'class="fog"' not in sent(top)
    assert "Guard" not in sent(top)
    assert sent(top.tap("Guard", "Reset the fog", within="panel")) == before


def test_an_encounter_keeps_the_switch_and_nothing_that_was_seen():
    encounter = as_encounter(depot(put("ann", 30, 10), actions.Reveal(("guard",))).fight)
    assert (encounter.fog, encounter.seen, encounter.glimpses) == (True, Seen(), {})


def test_what_a_forecast_plays_never_looks_round():
    fight = depot().fight
    after = follow_through(plan(fight, put("ann", 30, 10)), RecordedDice.rolling(1))
    assert after.seen is fight.seen


def test_choosing_a_shooter_shades_the_map():
    top = depot()
    assert 'class="shade"' not in top.html
    assert 'class="shade"' in top.send("map-tap", value="ann").html
    assert 'class="shade"' not in top.send("map-tap", value="ann").html + sent(top)


@pytest.mark.parametrize("damage", [{"cells": "?"}, {"cells": "eJwDAAAAAAE="}, {"grid": [0, 0, 0]}])
def test_a_damaged_memory_is_refused(damage):
    fight = depot().fight
    text = json.dumps(json.loads(dump_fight(fight)) | {"seen": damage})
    with pytest.raises(RefereeError, match="party has seen is damaged"):
        check_fight(load_fight(text, lambda _: fight.rulebook))


def test_the_memory_stays_small_however_long_they_walk():
    random = Random(1)
    fight = set_up(ann={"side": "party", "at": [0, -3]})._replace(obstacles=town(random), fog=True)
    for _ in range(40):
        fight = resolve(fight, put("ann", random.randint(-5, 60), random.randint(-5, 60))).fight
    assert len(dump_fight(fight)) - len(dump_fight(fight._replace(seen=Seen(), glimpses={}))) < 4000


def in_sight(fight):
    """By `sees` alone. Those of the party who have just been dropped are counted as well."""
    own = [each for each in fight.pieces() if each.side == "red"]
    eyes = [each for each in own if position(fight, each)]
    rides = {each.aboard for each in own}
    return {
        each.id
        for each in fight.pieces()
        if each.side == "red"
        or each.id in rides
        or (position(fight, each) and any(sees(fight, eye, each) for eye in eyes))
    }


@pytest.mark.parametrize("seed", [*range(10), 40])
def test_nothing_is_sent_of_an_enemy_who_was_never_seen(seed):
    random = Random(seed)
    fight = random_fight(random)._replace(players="red", obstacles=town(random), fog=True)
    shed = Obstacle("shed", "building", ((100, 100), (160, 100), (160, 160), (100, 160)))
    fight = resolve(fight, actions.Draw((shed,))).fight
    for number, piece in enumerate(fight.pieces()):
        fight = fight.put(piece._replace(name=f"Code{number}x"))
    for piece in (each for each in fight.pieces() if not each.aboard):
        corner = 100 if fight.side_of(piece.id) != "red" and random.random() < 0.6 else 0
        where = corner + random.randint(5, 55), corner + random.randint(5, 55)
        fight = resolve(fight, put(piece.id, *where), force=True).fight
    seen, entries = in_sight(fight), []
    for _ in range(30):
        action, dice = action_in(fight, random), RecordedDice.rolling(random.getrandbits(32))
        skipped = actions.Add | actions.Muster | actions.Reveal | actions.Draw | actions.Erase
        try:
            outcome = resolve(fight, action, dice, force=True)
        except RefereeError:
            continue
        if isinstance(action, skipped) or (outcome.fight.fog, outcome.fight.players) != (
            True,
            "red",
        ):
            continue
        entries.insert(0, entry_for(fight, Attempt(action), outcome))
        fight = outcome.fight
        seen |= in_sight(fight)
        never = [each for each in fight.pieces() if each.id not in seen]
        html = str(players_html(players_view(fight, entries)))
        told = html + chat_text(fight, entries[0]).text
        assert not [each.name for each in never if "Code" in each.name and each.name in told]
        # It makes no difference where they have been, or whether they are there at all.
        ids = {each.id for each in never if not isinstance(each, Vehicle) and not each.aboard}
        without = fight._replace(
            characters={k: v for k, v in fight.characters.items() if k not in ids},
            squads={k: v for k, v in fight.squads.items() if k not in ids},
            trails={k: v for k, v in fight.trails.items() if k in seen},
        )
        blind = [
            entry._replace(events=tuple(e for e in entry.events if e.names.keys() <= seen))
            for entry in entries
        ]
        assert fight.ended or str(players_html(players_view(without, blind))) == html
