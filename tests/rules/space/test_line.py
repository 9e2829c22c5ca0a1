import random
from itertools import combinations

import pytest

from sfcore.errors import BadInputError
from sfcore.evening.encounters import as_encounter, begin
from sfcore.model.fight import Gap
from sfcore.rules.space.distance import range_between
from tests.support.table import play, refusals, set_up

RED, BLUE = {"side": "Red"}, {"side": "Blue"}
GANG = BLUE | {"group": "Gang"}


def apart(fight, *pairs):
    ends = (pair.split() for pair in pairs)
    return [range_between(fight, fight.piece(one), fight.piece(other)) for one, other in ends]


def lined_up(meters=40, **more):
    fight = set_up(ann=RED, bob=RED, boss=BLUE, g1=GANG, g2=GANG, **more)
    return play(fight, "range", by="red", target="blue", meters=meters)


def test_one_range_serves_two_sides_and_says_nothing_of_a_third():
    fight = lined_up(cat={"side": "Green"})
    assert apart(fight, "ann boss", "g2 bob", "ann bob", "cat ann") == [40, 40, 0, None]


def test_the_first_range_for_a_pair_holds_for_their_sides_and_the_next_is_an_exception():
    fight = set_up(ann=RED, bob=RED, boss=BLUE, g1=GANG, g2=GANG)
    fight = play(fight, "range", by="bob", target="g1", meters=25)
    fight = play(fight, "range", by="ann", target="boss", meters=90)
    assert apart(fight, "ann boss", "ann g2", "bob boss", "bob g2") == [90, 25, 25, 25]
    fight = play(fight, "range", by="blue", target="red", meters=10)
    assert apart(fight, "ann boss", "ann g2", "bob boss", "bob g2") == [90, 10, 10, 10]


def test_three_sides_keep_the_ranges_that_they_were_given():
    fight = play(lined_up(cat={"side": "Green"}), "range", by="cat", target="red", meters=30)
    fight = play(fight, "range", by="green", target="blue", meters=50)
    assert apart(fight, "ann boss", "cat bob", "cat g1") == [40, 30, 50]


def test_one_may_stand_off_from_a_whole_side():
    fight = play(lined_up(), "range", by="boss", target="red", meters=200)
    assert apart(fight, "boss ann", "boss bob", "g1 ann", "boss g1") == [200, 200, 40, 160]


def test_a_blow_says_nothing_of_where_the_sides_are():
    fight = play(set_up(ann=RED, bob=RED, boss=BLUE), "attack", [99], by="ann", targets="boss")
    assert apart(fight, "ann boss", "bob boss") == [2, None]


def test_newcomers_stand_where_most_of_their_side_does():
    fight = play(lined_up(), "advance", by=["g1", "g2"], meters=15)
    fight = play(fight, "recruit", type="thug", side="Blue")
    assert apart(fight, "thug ann", "boss ann", "g1 ann") == [25, 40, 25]


def test_a_side_that_is_renamed_keeps_its_range():
    fight = play(lined_up(), "edit", targets=["ann", "bob"], values={"side": "Heroes"})
    assert apart(fight, "ann boss", "bob g1") == [40, 40]


def test_a_turncoat_stays_where_they_stand():
    fight = play(lined_up(), "edit", targets="boss", values={"side": "Red"})
    assert apart(fight, "boss ann", "boss g1") == [40, 0]


def test_reinforcements_come_in_at_their_sides_range():
    fight = play(lined_up(late=BLUE), "add-cue", id="help", does="arrive", targets="late", turn=2)
    fight = play(play(fight, "advance", by="ann", meters=10), "heed", cue="help")
    assert apart(fight, "late ann", "late bob") == [30, 40]


def test_whoever_gets_out_stands_where_the_vehicle_has_got_to():
    fight = lined_up(100, car={"type": "ground-car", "driver": "ann"})
    fight = play(play(fight, "shift", targets="car", meters=70, toward="boss"), "leave", by="ann")
    assert apart(fight, "ann boss", "ann bob") == [30, 70]


def test_a_party_enters_an_encounter_at_its_sides_range():
    encounter = as_encounter(lined_up()._replace(players="Red"))
    fight = begin(encounter, set_up(eve=BLUE, fay=BLUE)._replace(players="Blue"))
    assert apart(fight, "eve boss", "fay g2") == [40, 40]


def test_laying_out_keeps_to_the_sides_range():
    fight = set_up(ann=RED, bob=RED, cy=RED, boss=BLUE, dee=BLUE, ed=BLUE)
    fight = play(play(fight, "range", by="red", target="blue", meters=60), "lay-out")
    pairs = [f"{one} {other}" for one in ("ann", "bob", "cy") for other in ("boss", "dee", "ed")]
    assert all(59 <= each <= 61 for each in apart(fight, *pairs))
    assert not fight.gaps


def test_an_advance_changes_every_range_of_the_mover():
    fight = play(lined_up(), "range", by="ann", target="boss", meters=90)
    fight = play(fight, "advance", by="ann", meters=10)
    assert apart(fight, "ann g1", "ann boss", "ann bob", "bob g1") == [30, 80, 10, 40]
    fight = play(fight, "advance", by="g1", meters=-5)
    assert apart(fight, "ann g1", "ann g2", "g1 g2", "bob g1") == [35, 30, 5, 45]


def test_an_advance_sets_the_gait_ends_cover_and_counts_against_pace():
    fight = play(lined_up(100), "edit", targets="ann", values={"cover": "hard"})
    fight = play(fight, "advance", by="ann", meters=10)
    assert (fight.characters["ann"].moving, fight.characters["ann"].cover) == ("walking", "")
    assert play(fight, "advance", by="ann", meters=-20).characters["ann"].moving == "running"
    assert refusals(fight, "advance", by="ann", meters=21) == ["too-far"]
    assert not refusals(play(fight, "end-turn"), "advance", by="ann", meters=30)


def test_an_advance_stops_at_arms_length_from_the_one_it_makes_for():
    fight = play(lined_up(12), "range", by="boss", target="red", meters=25)
    assert apart(play(fight, "advance", by="ann", meters=99), "ann g1") == [2]
    past = play(fight, "advance", by="ann", meters=30, toward="boss")
    assert apart(past, "ann boss", "ann g1") == [2, 11]


def test_an_advance_needs_a_range():
    with pytest.raises(BadInputError, match="no range"):
        play(set_up(ann=RED, boss=BLUE), "advance", by="ann", meters=5)


def test_the_ranges_of_an_older_save_follow_an_advance():
    gaps = {"ann|boss": Gap(("ann", "boss"), 20), "bob|boss": Gap(("boss", "bob"), 30)}
    fight = set_up(ann=RED, bob=RED, boss=BLUE)._replace(gaps=gaps)
    assert apart(play(fight, "advance", by="boss", meters=10), "ann boss", "bob boss") == [10, 20]


def test_two_chasers_have_a_range_between_them():
    fight = play(
        set_up(ann=RED, bob=RED, boss=BLUE), "edit", targets="ann", values={"moving": "running"}
    )
    fight = play(fight, "range", by="ann", target="boss", meters=50, chases=True)
    fight = play(fight, "range", by="bob", target="boss", meters=80, chases=True)
    assert apart(fight, "ann bob") == [30]
    assert apart(play(fight, "end-turn"), "ann bob", "ann boss", "bob boss") == [50, 30, 80]


def test_an_advance_in_a_chase_is_that_turns_going():
    fight = play(
        set_up(ann=RED, boss=BLUE), "range", by="ann", target="boss", meters=50, chases=True
    )
    fight = play(play(fight, "advance", by="ann", meters=25), "end-turn")
    assert apart(fight, "ann boss") == [35]


@pytest.mark.parametrize("seed", range(20))
def test_ranges_are_those_of_points_on_a_line(seed):
    pick, fight = random.Random(seed), lined_up(30)
    at = {"ann": 0, "bob": 0, "boss": 30, "g1": 30, "g2": 30}
    for _ in range(12):
        who, toward = pick.sample(sorted(at), 2)
        meters, off = pick.randint(-30, 30), at[toward] - at[who]
        if off:
            fight = play(fight, "advance", by=who, meters=meters, toward=toward)
            at[who] += min(meters, max(0, abs(off) - 2)) * (1 if off > 0 else -1)
            fight = play(fight, "end-turn")
        for one, other in combinations(at, 2):
            assert apart(fight, f"{one} {other}") == [abs(at[one] - at[other])]


@pytest.mark.parametrize("seed", range(40))
def test_whatever_came_before_a_range_is_as_given_and_upsets_no_other_enemies(seed):
    pick = random.Random(seed)
    ride = {"type": "hover-car", "speed": 30}
    cars = {"car": ride | {"driver": "bob"}, "van": ride | {"driver": "vi"}}
    fight = lined_up(vi=BLUE, cat={"side": "Green"}, **cars)
    sides = [["ann", "car"], ["boss", "g1", "g2", "van"], ["cat"]]
    enemies = [f"{a} {b}" for ours, theirs in combinations(sides, 2) for a in ours for b in theirs]
    for _ in range(12):
        pair, meters, chases = pick.choice(enemies), pick.randint(0, 90), pick.random() < 0.25
        one, other = pick.sample(pair.split(), 2)
        others = [each for each in enemies if each.replace("g2", "g1") != pair.replace("g2", "g1")]
        before = dict(zip(others, apart(fight, *others), strict=True))
        chased = any(gap.chaser for gap in fight.gaps.values())
        fight = play(fight, "range", by=one, target=other, meters=meters, chases=chases)
        assert apart(fight, pair) == [meters]
        known = {each: was for each, was in before.items() if was is not None}
        if not (chases or chased):
            assert apart(fight, *known) == [*known.values()]
        fight = play(fight, "shift", targets=one, meters=pick.randint(-20, 60), toward=other)
        fight = play(fight, "end-turn")
