"""What the tactics make of a creature's attacks and of mounts."""

import pytest

from sfcore import Forecast
from sfcore.tactics.armory import Armory
from tests.support.table import play, set_up
from tests.support.tactics import best, ending

BITE = {"name": "bite", "chance": 70, "damage": "6d10"}
DART = {"name": "dart", "chance": 60, "ranges": [10, 20, 30, 40, 50], "venom": "S10/T3", "uses": 1}
LASH = {"name": "lash", "chance": 50, "damage": "1d10", "reach": 10}
GUN = {"weapon": "machine-gun", "gunner": "ann"}


def chosen(fight, meters, armory=None):
    fight = play(fight, "range", by="ann", target="bob", meters=meters)
    option = best(fight, meters, armory)
    return option and option.pattern.weapon


def beast(bob=None):
    ann = {"side": "A", "kind": "creature", "speed": 60, "sta": 500, "attacks": [LASH, DART, BITE]}
    return set_up(ann=ann, bob={"side": "B", "sta": 100} | (bob or {}))


def armed(mount, car=None, bob=None):
    return set_up(
        ann={"side": "A", "dex": 80, "skills": {"projectile": 6}, "aboard": "car"},
        cy={"side": "A"},
        car={"type": "jetcopter", "driver": "cy", "altitude": 20, "mounts": [mount]} | (car or {}),
        bob={"side": "B", "sta": 900} | (bob or {}),
    )


def test_it_takes_the_worst_that_reaches_and_has_uses_left():
    fight = beast()
    armory = Armory(fight)
    assert [chosen(fight, m, armory) for m in (2, 10, 30, 60)] == ["bite", "dart", "dart", None]
    spent = play(fight, "edit", targets="ann", values={"attacks.2.used": 1})
    assert [chosen(spent, m, armory) for m in (2, 10, 30)] == ["bite", "lash", None]


def test_nobody_uses_what_the_foe_is_immune_to():
    assert chosen(beast({"immune": ["melee"]}), 2) == "dart"
    ann = {"side": "A", "weapons": ["laser-rifle", "auto-pistol"]}
    assert chosen(set_up(ann=ann, bob={"side": "B", "immune": ["laser"]}), 5) == "auto-pistol"


def test_a_biter_closes_in_and_wins():
    # Only a lucky punch can knock it out first.
    assert Forecast(beast(), seed=3, assumed_range=40).play(40).result.sides[0].wins.value > 0.8


@pytest.mark.parametrize("gunner", ["ann", ""])
def test_a_mount_is_taken_fired_shut_and_reloaded(gunner):
    fight = armed(GUN | {"gunner": gunner, "loaded": 20, "spare": 3})
    car = ending(fight).fight.vehicles["car"]
    assert (car.open, car.mounts[0].gunner) == (False, "ann")
    assert car.mounts[0].spare < 3


def test_a_kept_plan_minds_the_arc():
    fight = armed(GUN | {"arc": "forward"}, {"at": [0, 0]}, {"at": [0, 40]})
    armory, behind = Armory(fight), play(fight, "edit", targets="bob", values={"at": [0, -40]})
    bests = [best(f, 45, armory) for f in (fight, behind, fight)]
    assert [each and each.pattern.weapon for each in bests] == ["mount-1", None, "mount-1"]


def test_a_flier_turns_to_bring_a_forward_mount_to_bear():
    fight = armed(GUN | {"arc": "forward"}, {"at": [0, 0]}, {"at": [0, -60], "sta": 60})
    assert list(ending(fight).standing) == ["A"]


def test_its_ammunition_is_counted():
    result = Forecast(armed(GUN, bob={"sta": 60}), seed=1).play(5).result
    assert "bullets" in str(result.sides[0].ammunition)
