"""The tactics on foot, among obstacles."""

from math import dist
from random import Random

import pytest
import shapely

from sfcore import RandomDice, actions, resolve
from sfcore.analysis.forecast.opening import MOST_TURNS, opening
from sfcore.dice import RecordedDice
from sfcore.rules.space.footing import has_room
from sfcore.rules.space.sight import sees, view_of
from sfcore.rules.space.trails import path_now
from sfcore.rules.space.ways import way_on_foot
from sfcore.tactics.battle import Battle
from tests.support.ground import among, building, crosses, line, points_of, random_ground, shape_of
from tests.support.table import play, set_up
from tests.support.tactics import played_out

GUN = {"dex": 70, "weapons": ["laser-pistol"], "ammo": {"laser-pistol": {"spare": 5}}}
KNIFE = {"dex": 70, "weapons": ["knife"]}


def duel(ann, bob_at, **obstacles):
    bob = {"side": "them", "at": bob_at, "stance": "hold"}
    return among(set_up(ann={"side": "us", "at": [0, 0], **ann}, bob=bob), **obstacles)


def moved(fight, turns=1):
    for turn in range(turns):
        fight = play(fight, "end-turn") if turn else fight
        fight = play(fight, "run-side", side="us", attacks=False)
    return fight


def both(fight):
    return fight.characters["ann"], fight.characters["bob"]


def test_a_gunner_goes_only_as_far_as_the_first_view():
    fight = moved(duel(GUN, [20, 0], hut=building(2, -3, 4, 20)))
    ann, bob = both(fight)
    assert sees(fight, ann, bob)
    assert (ann.moving, ann.at[0] < 5) == ("walking", True)


def test_arms_length_through_a_wall_is_not_near_enough():
    fight = moved(duel(KNIFE, [1.5, 0], wall=line((1, -20), (1, 25))), turns=2)
    ann, bob = both(fight)
    assert ann.at[0] > 1
    assert dist(ann.at, bob.at) <= 2


def test_they_open_one_door_a_turn():
    doors = {f"door{x}": line((x, -1), (x, 1), kind="door") for x in (4, 8)}
    walls = {"hull": building(-2, -1, 30, 1), **doors}
    first, second = (moved(duel(KNIFE, [12, 0], **walls), turns) for turns in (1, 2))
    assert [first.obstacles[each].open for each in doors] == [True, False]
    assert dist(*(each.at for each in both(second))) <= 2


def test_someone_who_is_shut_in_is_looked_for_at_a_window():
    window = line((20, -1), (20, 1), kind="window")
    fight = moved(duel(GUN, [15, 0], hut=building(10, -5, 20, 5), window=window), turns=2)
    assert sees(fight, *both(fight))


def test_they_pass_over_someone_whom_nobody_can_get_at():
    fight = duel(KNIFE, [5, 0], vault=building(3, -2, 7, 2), wall=line((-9, -3), (-9, 3)))
    fight = fight.put(fight.characters["bob"]._replace(id="cat", name="Cat", at=(-15.0, 0.0)))
    assert dist(moved(fight).characters["ann"].at, (-15, 0)) <= 2


@pytest.mark.parametrize(
    "cover",
    [
        line((3, 3), (3, 8), kind="low-wall"),
        line((2, 3), (6, 3), (6, 7), (2, 7), kind="brush"),
        building(3, 3, 6, 30),
    ],
)
@pytest.mark.parametrize("stance", ["attack", "take-cover"])
def test_they_step_into_cover_and_stay_there(cover, stance):
    fight = moved(duel({**GUN, "stance": stance}, [15, 0], cover=cover))
    ann, bob = both(fight)
    assert view_of(fight, bob, ann).covers
    assert both(moved(fight, turns=2))[0].at == ann.at


def test_those_who_hold_do_not_look_for_cover():
    fight = duel({**GUN, "stance": "hold"}, [15, 0], it=line((3, 3), (3, 8), kind="low-wall"))
    assert both(moved(fight))[0].at == (0, 0)


def test_those_who_flee_go_round_what_is_behind_them():
    ann, bob = both(moved(duel({"stance": "flee"}, [5, 0], wall=line((-2, -6), (-2, 6)))))
    assert dist(ann.at, bob.at) > 25


def test_someone_who_flees_into_a_dead_end_is_followed():
    fight = duel(KNIFE, [59.5, 0], corridor=building(-1, -1, 60, 1))
    fight = play(fight, "edit", targets="bob", values={"stance": "flee"})
    assert both(moved(fight))[0].at == (30, 0)


@pytest.mark.parametrize(("kind", "stamina"), [("wall", 3), ("low-wall", 13)])
def test_a_medic_treats_over_a_low_wall_but_not_through_a_wall(kind, stamina):
    medic = {"skills": {"medical": 3}, "stance": "hold"}
    fight = duel(medic, [90, 0], wall=line((1, -20), (1, 20), kind=kind))
    friend = fight.characters["bob"]._replace(id="cat", name="Cat", side="us", at=(1.5, 0.0))
    fight = fight.put(friend._replace(body=friend.body._replace(stamina=3)))
    after = resolve(fight, actions.RunSide("us", only=("ann",)), RecordedDice.rolling(1)).fight
    assert after.characters["cat"].stamina == stamina


def random_fight(seed):
    """Three a side, with a way between any two of them."""
    rng, people = Random(seed), {}
    ground = random_ground(rng)
    empty = among(set_up(ann={}), **ground)
    while len(people) < 6:
        at = round(rng.uniform(0, 60), 1), round(rng.uniform(0, 60), 1)
        if has_room(empty, at) and way_on_foot(empty, (-5, -5), at, 0):
            side, kit = ("us", "them")[len(people) % 2], rng.choice([GUN, GUN, KNIFE])
            people[f"p{len(people)}"] = {"side": side, "at": at, **kit}
    return among(set_up(**people), **ground)


class Watched(Battle):
    """Checks each walk and each attack against Shapely."""

    def do(self, proposal):
        who, walls = self.fight.characters[proposal.who], {"building", "wall", "door"}
        for attack in (each for each in proposal.actions if isinstance(each, actions.Attack)):
            # Either may lean half a meter out, so some line between those two spaces is clear.
            both = [shapely.Point(each.at) for each in (who, self.mover(attack.targets[0]))]
            lane = shapely.union_all(both).buffer(0.6).convex_hull
            parts = shapely.get_parts(lane - shape_of(self.fight, walls).buffer(1e-6))
            assert any(all(part.intersects(end) for end in both) for part in parts)
        super().do(proposal)
        if any(isinstance(each, actions.Walk) for each in proposal.actions):
            path = points_of(path_now(self.fight, who.id))
            assert path, "the rules refused a walk that the tactics proposed"
            assert not crosses(shape_of(self.fight, walls), path)


@pytest.mark.parametrize("seed", range(12))
def test_no_shot_or_path_crosses_a_wall_and_the_fight_ends(seed):
    ending = played_out(opening(random_fight(seed)), RandomDice(seed), battle=Watched)
    assert ending.turns < MOST_TURNS
