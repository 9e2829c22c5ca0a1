"""The search for room, against looking at every spot and every piece each time."""

from math import dist
from random import Random

import pytest

from sfcore.rules.space.elbow_room import BESIDE, Spots, Taken
from tools.bench.line_ups import fight_of


@pytest.mark.parametrize("seed", range(10))
def test_each_gets_the_first_spot_with_room_or_else_the_one_with_most(seed):
    random, fight = Random(seed), fight_of({"characters": {"a": {}}})
    who = fight.characters["a"]
    ring, points = (
        [(random.randint(-2500, 2500) / 100, random.randint(-2500, 2500) / 100) for _ in range(n)]
        for n in (20, 12)
    )
    wanted, taken = random.uniform(2, BESIDE), Taken(fight)
    taken.add(fight, [who._replace(at=at) for at in points])
    spots = Spots(iter(ring), wanted)
    for _ in range(25):
        rooms = {at: min(wanted, *(dist(at, each) for each in points)) for at in ring}
        points.append(spots.clearest(taken))
        assert points[-1] == max(ring, key=rooms.get)
        taken.add(fight, [who._replace(at=points[-1])])
