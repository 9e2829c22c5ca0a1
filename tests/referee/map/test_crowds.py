"""Crowded tokens never mislead about who stands where. Node runs the page's own layout."""

import json
from itertools import combinations
from math import dist
from random import Random

from tests.support.map_scripts import evaluated, needs_node

pytestmark = needs_node
# The width of a shrunken token, and the sides of a corridor, in pixels.
SMALL = 22
NORTH, SOUTH = 0, 30


def drawn(folder, crowds, walls=()):
    """For each crowd, where each is drawn, whether it is small, and how many are in its stack."""
    tokens = json.dumps([[{"x": x, "y": y} for x, y in crowd] for crowd in crowds])
    told = "({ x, y, step, small, stack }) => [[x + step.dx, y + step.dy], small, stack.length]"
    every = f"{tokens}.map((crowd) => arranged(crowd, {json.dumps(walls)}).map({told}))"
    return evaluated(folder, "crowds.js", every)


def test_nobody_is_drawn_far_off_through_a_wall_or_out_of_order(tmp_path):
    random = Random(1)
    crowds = [
        [(random.uniform(0, wide), random.uniform(-20, 50)) for _ in range(random.randint(2, 12))]
        for wide in random.choices((10, 60, 200), k=200)
    ]
    walls = [[-999, y, 999, y] for y in (NORTH, SOUTH)]
    stacks = 0
    for crowd, shown in zip(crowds, drawn(tmp_path, crowds, walls), strict=True):
        for true, (at, _, stack) in zip(crowd, shown, strict=True):
            assert dist(true, at) <= SMALL + 2
            assert all((true[1] < wall) == (at[1] < wall) for wall in (NORTH, SOUTH))
            assert stack == sum(dist(at, other) < 0.001 for other, *_ in shown)
            stacks += stack > 1
        alone = [(true, at) for true, (at, _, n) in zip(crowd, shown, strict=True) if n == 1]
        for (a, drawn_a), (b, drawn_b) in combinations(alone, 2):
            for axis in (0, 1):
                truly, seems = a[axis] - b[axis], drawn_a[axis] - drawn_b[axis]
                assert dist(a, b) > 3 * SMALL or abs(truly) <= 1 or truly * seems >= 0
    assert stacks


def test_tokens_shrink_before_they_move_and_move_before_they_stack(tmp_path):
    crowds = [(0, 0), (40, 0)], [(0, 0), (24, 0)], [(0, 0), (12, 0)], [(0, 0)] * 12
    roomy, close, touching, pile = drawn(tmp_path, crowds)
    assert roomy == [[[0, 0], False, 1], [[40, 0], False, 1]]
    assert close == [[[0, 0], True, 1], [[24, 0], True, 1]]
    assert touching == [[[0, 0], True, 1], [[23, 0], True, 1]]
    assert pile[0][2] > 1


def test_the_fallen_never_move_or_stack_the_living(tmp_path):
    random = Random(2)
    crowds = [
        [
            {
                "x": random.uniform(0, 30),
                "y": random.uniform(0, 30),
                "fallen": random.random() < 0.6,
            }
            for _ in range(random.randint(2, 10))
        ]
        for _ in range(100)
    ]
    told = "(each) => [each.fallen, each.step, each.stack.map((o) => o.fallen), each.covered]"
    both = f"[crowd, crowd.filter((t) => !t.fallen)].map((some) => arranged(some, []).map({told}))"
    shown = evaluated(tmp_path, "crowds.js", f"{json.dumps(crowds)}.map((crowd) => {both})")
    for everyone, living in shown:
        assert [each for each in everyone if not each[0]] == living
        assert all(set(stack) == {fallen} for fallen, _, stack, _ in everyone)
    assert any(covered for everyone, _ in shown for *_, covered in everyone)
