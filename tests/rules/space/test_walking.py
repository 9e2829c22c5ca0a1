"""Going round obstacles on foot, and being put down among them."""

from math import dist, inf
from random import Random

import pytest
import shapely

from sfcore.rules.space.footing import in_solid
from sfcore.rules.space.grid import free_square, reachable
from sfcore.rules.space.trails import path_now
from sfcore.rules.space.ways import way_on_foot, way_to_drive
from tests.support.ground import among, building, crosses, line, points_of, random_ground, shape_of
from tests.support.table import play, refusals, set_up, told
from tests.support.vehicles import crewed

ROOM = {"hut": building(5, -5, 15, 5), "door": line((5, -1), (5, 1), kind="door")}


def ann_among(**obstacles):
    return among(set_up(ann={"at": [0, 0]}), **obstacles)


def where(fight, ident="ann"):
    return fight.characters[ident].at


def test_the_way_round_counts_against_the_pace():
    fight = ann_among(wall=line((4, -4), (4, 20)))
    after = play(fight, "walk", by="ann", to=[8, 0])
    assert points_of(path_now(after, "ann")) == [(0, 0), (3.75, -4.25), (4.25, -4.25), (8, 0)]
    assert after.characters["ann"].moving == "running"
    assert refusals(ann_among(wall=line((4, -15), (4, 20))), "walk", by="ann", to=[8, 0]) == [
        "too-far"
    ]


@pytest.mark.parametrize(
    ("kind", "bends"), [("low-wall", 0), ("window", 2), ("door", 2), ("wall", 2)]
)
def test_only_what_stops_people_is_gone_round(kind, bends):
    after = play(ann_among(it=line((4, -2), (4, 2), kind=kind)), "walk", by="ann", to=[8, 0])
    assert len(path_now(after, "ann")) == bends + 1


def test_a_door_is_opened_for_half_a_move():
    fight = ann_among(**ROOM)
    assert told(fight, "walk", by="ann", to=[8, 0]) == ["opens-on-the-way", "goes-running"]
    after = play(fight, "walk", by="ann", to=[8, 0])
    assert after.obstacles["door"].open
    # Half of a run of 30 m leaves 7 m more.
    assert refusals(after, "walk", by="ann", to=[1, 0]) == []
    assert refusals(after, "walk", by="ann", to=[0, 0]) == ["too-far"]
    assert told(play(after, "end-turn"), "walk", by="ann", to=[0, 0]) == ["goes-walking"]


def test_no_way_is_an_objection_that_can_be_overruled():
    fight = ann_among(hut=ROOM["hut"])
    assert refusals(fight, "walk", by="ann", to=[8, 0]) == ["no-way"]
    assert where(play(fight, "walk", by="ann", to=[8, 0], force=True)) == (8, 0)
    assert where(play(fight, "walk", by="ann", to=[8, 0], through=True)) == (8, 0)


def test_a_goal_on_a_wall_is_moved_off_it_to_the_near_side():
    x, _ = where(play(ann_among(hut=ROOM["hut"]), "walk", by="ann", to=[5, 0]))
    assert 4.5 < x <= 4.75


def test_someone_who_stands_on_the_edge_of_a_building_walks_round_it():
    fight = among(set_up(ann={"at": [5, 0]}), hut=ROOM["hut"])
    assert where(play(fight, "walk", by="ann", to=[16, 0])) == (16, 0)


def test_a_group_closes_up_where_a_wall_would_part_it():
    people = {"ann": {"at": [0, 0]}, "bob": {"at": [0, 6]}, "cat": {"at": [0, -3]}}
    fight = among(set_up(**people), hut=ROOM["hut"], door={**ROOM["door"], "open": True})
    after = play(fight, "walk", by=[*people], to=[10, 0])
    assert where(after, "cat") == (10, -3)
    assert dist(where(after, "bob"), (10, 0)) < 2


@pytest.mark.parametrize("seed", range(25))
def test_nobody_crosses_a_wall_or_is_put_down_through_one(seed):
    rng, ids = Random(seed), ["a", "b", "c", "d"]
    fight = set_up(**{each: {"side": "us", "group": "us"} for each in ids}, foe={"side": "them"})
    fight = among(fight, **random_ground(rng))
    spots = ([rng.randrange(60) + 0.5, rng.randrange(60) + 0.5] for _ in range(99))
    start = next(at for at in spots if not in_solid(fight, tuple(at)))
    fight = play(play(fight, "place", targets=ids, at=start), "lay-out")
    assert all(way_on_foot(fight, tuple(start), where(fight, each), inf) for each in ids[1:])
    assert not any(in_solid(fight, each.at) for each in fight.characters.values())
    for _ in range(4):
        goal = [rng.randrange(60), rng.randrange(60)]
        if "no-way" not in refusals(fight, "walk", by=ids, to=goal):
            after = play(fight, "walk", by=ids, to=goal, force=True)
            walls = shape_of(after, {"building", "wall"})
            assert not any(crosses(walls, points_of(path_now(after, each))) for each in ids)
            fight = play(after, "end-turn")


def test_lay_all_out_keeps_a_range_and_stays_on_the_deck():
    fight = set_up(ann={"side": "us", "at": [2, 2]}, bob={"side": "them"}, cat={"side": "others"})
    fight = among(fight, hull=line((0, 0), (4, 0), (4, 30), (0, 30), (0, 0)))
    fight = play(play(fight, "range", by="ann", target="bob", meters=20), "lay-out")
    assert dist(where(fight), where(fight, "bob")) == pytest.approx(20, abs=0.1)
    deck = shapely.box(0, 0, 4, 30)
    assert all(deck.contains(shapely.Point(each.at)) for each in fight.characters.values())


def test_nobody_steps_out_into_a_solid_building():
    fight = among(crewed(at=[6, 0]), hut=ROOM["hut"])
    assert where(play(fight, "leave", by="dan"), "dan") == (4, 0)


def test_a_vehicles_way_keeps_its_clearance_and_opens_no_door():
    fight = ann_among(**ROOM, kerb=line((0, 7), (30, 7), kind="low-wall"))
    way = way_to_drive(fight, (0, 1), (20, 1))
    assert way.points == ((0, 1), (3, -7), (17, -7), (20, 1))
    assert way_to_drive(fight, (0, 0), (10, 0)) is None


def squad_among(**obstacles):
    fight = set_up(
        options=["house.squad"], unit={"type": "rifle-squad", "square": [0, 0], "side": "us"}
    )
    return among(fight, **obstacles)


def test_a_squad_goes_round_and_through_doors():
    fight = squad_among(wall=line((5, -14), (5, 40)), hut=building(-25, -5, -15, 5))
    moves = reachable(fight, fight.squads["unit"])
    assert (moves[0, 1], moves[1, -1], moves[1, 0]) == (1, 2, 3)
    assert not {(1, 2), (-2, 0)} & moves.keys()
    assert refusals(fight, "squad-move", by="unit", to=[1, 2]) == ["too-far"]
    assert len(path_now(play(fight, "squad-move", by="unit", to=[1, 0]), "unit")) == 3
    fight = squad_among(wall=line((5, -40), (5, 40)), door=line((5, -1), (5, 1), kind="door"))
    assert [to for to in reachable(fight, fight.squads["unit"]) if to[0] > 0 and not to[1]] == [
        (1, 0)
    ]
    assert play(fight, "squad-move", by="unit", to=[1, 0]).obstacles["door"].open


def test_a_squad_is_not_mustered_beyond_a_wall():
    fight = squad_among(wall=line((-50, 5), (50, 5)))
    assert free_square(fight, (0, 0))[1] <= 0


def test_only_the_first_of_a_group_pays_for_the_door():
    fight = among(set_up(ann={"at": [0, 0]}, bob={"at": [-1, 0]}), **ROOM)
    kinds = told(fight, "walk", by=["ann", "bob"], to=[8, 0])
    assert kinds == ["opens-on-the-way", "goes-running", "goes-walking"]
