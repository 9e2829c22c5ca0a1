"""Obstacles as data: drawn, erased, stored and carried into a fight."""

import pytest

from sfcore import BadInputError, load_scenario, resolve
from sfcore.evening.encounters import as_encounter, begin
from sfcore.files.saves import dump_entry, dump_fight, load_entry, load_fight
from sfcore.files.scenario_writer import dump_scenario
from sfcore.model.actions import Draw, Erase, OpenDoor
from sfcore.model.obstacles import Obstacle
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for, undone
from sfcore.play.limits import check_fight

YARD = """
characters.ann = { side = "party" }
characters.bob = { side = "thieves" }
obstacles.depot = { kind = "building", points = [[0, 0], [20, 0], [20, 30], [0, 30]], height = 7.5 }
obstacles.gate = { kind = "door", points = [[4, 0], [6, 0]], name = "The gate", strength = 30 }
"""
FIGHT = load_scenario(YARD).fight


def fence(segments, ident=""):
    return Obstacle(ident, "wall", tuple((float(n), n % 2.0) for n in range(segments + 1)))


def test_a_save_a_scenario_and_an_encounter_keep_the_obstacles():
    assert load_fight(dump_fight(FIGHT), lambda _: FIGHT.rulebook) == FIGHT
    assert load_scenario(dump_scenario(FIGHT)).fight == FIGHT
    home = load_scenario("characters.cat = {}").fight
    assert begin(as_encounter(FIGHT), home).obstacles == FIGHT.obstacles


def test_drawing_gives_new_ids_and_replaces_by_id():
    after = resolve(FIGHT, Draw((fence(1), fence(2), fence(3, "gate")))).fight
    assert [*after.obstacles] == ["depot", "gate", "wall-1", "wall-2"]
    assert after.obstacles["gate"].kind == "wall"
    assert [*resolve(after, Erase(("depot", "wall-1"))).fight.obstacles] == ["gate", "wall-2"]
    assert [*resolve(after, Draw((fence(1),), afresh=True)).fight.obstacles] == ["wall-1"]


def test_the_log_keeps_only_the_door_that_opened():
    action = OpenDoor("gate")
    outcome = resolve(FIGHT, action)
    text = dump_entry(entry_for(FIGHT, Attempt(action), outcome))
    assert outcome.fight.obstacles["gate"].open
    assert "depot" not in text
    assert undone(outcome.fight, load_entry(text, lambda _: FIGHT.rulebook)) == FIGHT


def test_a_map_holds_five_thousand_segments():
    resolve(FIGHT, Draw((fence(4995),)))
    with pytest.raises(BadInputError, match="at most 5,000 segments of wall, and this makes 5,001"):
        resolve(FIGHT, Draw((fence(4996),)))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ('kind = "moat", points = [[0, 0], [1, 1]]', "unknown kind 'moat'"),
        ('kind = "wall"', "needs points"),
        ('kind = "wall", points = [[1, 1], [1, 1]]', "needs 2 different points"),
        ('kind = "brush", points = [[0, 0], [1, 1], [0, 0]]', "needs 3 different points"),
        ('kind = "wall", points = [[0, 0], [nan, 1]]', "must be .x, y. in meters"),
        ('kind = "wall", points = [[0, 0], [1, 1]], height = 0', "must be over 0"),
        ('kind = "wall", points = [[0, 0], [1, 1]], open = true', "a wall cannot be open"),
    ],
)
def test_a_bad_obstacle_is_refused_with_its_place(fields, cause):
    with pytest.raises(BadInputError, match=f"obstacles.odd.*{cause}"):
        load_scenario(f"{YARD}obstacles.odd = {{ {fields} }}")


def test_a_damaged_obstacle_is_found_on_opening():
    with pytest.raises(BadInputError, match="damaged"):
        check_fight(FIGHT._replace(obstacles={"one": fence(2, "other")}))
