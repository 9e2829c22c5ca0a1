"""What is reloaded, what is saved, and why someone holds fire."""

import pytest

from sfcore.model.actions import Act, RunSide
from sfcore.play.up_next import plan_of
from sfcore.wording.up_next import line_words
from tests.support.table import play
from tests.support.tactics import attack, ending, facing

LASER = {"weapons": ["laser-pistol"], "dex": 80}
DRY = {"laser-pistol.loaded": 0}
COPTER = {"copter": {"type": "jetcopter", "altitude": 30}, "bob": {"aboard": "copter"}}
GUNNER = {
    "weapons": ["auto-pistol", "rocket-launcher"],
    "skills": {"projectile": 3, "gyrojet": 3},
    "dex": 80,
    "rocket-launcher.loaded": 0,
    "rocket-launcher.spare": 2,
}
RUNNER = {"bob": {"moving": "running"}}
# With DEX 30 and no skill, a shot at long range is left with the automatic hits.
POOR = {"weapons": ["laser-pistol"], "dex": 30}


def said(fight, *, moves=False):
    return line_words(fight, plan_of(fight, RunSide("A", moves=moves))[-1])


def test_a_powerclip_kept_with_a_knife_goes_in_the_gun():
    ann = LASER | {"weapons": ["laser-pistol", "vibroknife"], "vibroknife.spare": 1} | DRY
    assert attack(facing(20, {"ann": ann})) == Act("ann", "reload", item="laser-pistol")


def test_with_no_clip_they_plug_in_and_then_fire():
    fight = facing(20, {"ann": LASER | {"power": "beltpack"} | DRY})
    assert said(fight) == "Plug in the laser pistol"
    fight = play(play(fight, "run-side", side="A"), "end-turn")
    assert attack(fight).weapon == "laser-pistol"


def test_they_stay_put_while_a_backpacks_cord_goes_in():
    fight = facing(20, {"ann": LASER | {"power": "backpack"} | DRY})
    fight = play(play(fight, "run-side", side="A"), "end-turn")
    assert [line_words(fight, each) for each in plan_of(fight, RunSide("A"))] == [
        "Hold fire: the cord is not in yet"
    ]


def test_a_flat_pack_is_unplugged_from_a_gun_that_has_its_clip():
    ann = LASER | {"power": "beltpack", "seu": 0, "laser-pistol.on_pack": True}
    assert said(facing(20, {"ann": ann})) == "Unplug the laser pistol"


def test_the_launcher_is_reloaded_for_a_jetcopter_and_not_for_a_man_nearby():
    assert said(facing(30, {"ann": GUNNER}, COPTER)) == "Reload the rocket launcher"
    assert attack(facing(5, {"ann": GUNNER})).weapon == "auto-pistol"


def test_of_two_empty_guns_the_one_that_matters_is_reloaded():
    ann = GUNNER | {"auto-pistol.loaded": 0, "auto-pistol.spare": 2}
    assert said(facing(30, {"ann": ann}, COPTER)) == "Reload the rocket launcher"


def test_the_last_clip_is_saved_only_while_the_chance_may_improve():
    assert said(facing(90, {"ann": POOR}, RUNNER)) == "Hold fire: saving ammunition at 5%"
    for ann, theirs in [
        (POOR, None),
        (POOR | {"laser-pistol.spare": 9}, RUNNER),
        (POOR | {"stance": "hold"}, RUNNER),
    ]:
        assert said(facing(90, {"ann": ann}, theirs)).startswith("Laser pistol at Bob")


def test_grenades_are_kept_until_patience_runs_out():
    fight = facing(45, {"ann": {"weapons": ["fragmentation-grenade"] * 2, "dex": 30}})
    assert said(fight).startswith("Hold fire: saving ammunition")
    assert said(fight._replace(turn=21)) == "Fragmentation grenade at Bob"


def test_poor_shots_with_little_to_fire_still_end_their_fight():
    for seed in range(5):
        assert len(ending(facing(None, {"ann": POOR}, {"bob": POOR}), 90, seed).standing) < 2


@pytest.mark.parametrize(
    ("meters", "ann", "bob", "why"),
    [
        (20, LASER | DRY, {}, "no ammunition"),
        (300, LASER, {}, "out of range"),
        (20, {}, {}, "out of reach"),
        (20, LASER, {"immune": ["laser"]}, "cannot harm Bob"),
        (20, LASER, {"hidden": True}, "nobody to attack"),
        (4, {"weapons": ["doze-grenade"]}, {"kind": "robot"}, "cannot harm Bob"),
        (3, {"weapons": ["fragmentation-grenade"]}, {}, "the blast could catch a friend"),
    ],
)
def test_holding_fire_gives_its_reason(meters, ann, bob, why):
    assert said(facing(meters, {"ann": ann}, {"bob": bob})) == f"Hold fire: {why}"


def test_whoever_is_running_in_says_so():
    assert said(facing(150, {"ann": POOR}), moves=True) == "Hold fire: running in"


def test_a_wall_is_a_reason():
    fight = facing(None, {"ann": LASER | {"at": [0, 0]}}, {"bob": {"at": [20, 0]}})
    fight = play(fight, "draw", obstacles={"wall": {"kind": "wall", "points": [[10, -9], [10, 9]]}})
    assert said(fight) == "Hold fire: Bob is out of sight"
