import random

import pytest

from sfcore.model.actions import Act, Advance, Attack, GroupAct, GroupAttack, Move, Walk
from sfcore.play.choices.adjusting import adjusted
from sfcore.play.choices.remedies import amended, remedy
from sfcore.play.resolve import objections, resolve
from sfcore.rules.combat.arsenal import armament
from tests.support.ground import among, building
from tests.support.table import play, set_up

GUNS = [
    "laser-pistol",
    "laser-rifle",
    "auto-pistol",
    "auto-rifle",
    "gyrojet-pistol",
    "needler-rifle",
]


def facing(weapons=("laser-pistol",), meters=20, values=None, **more):
    fight = set_up(ann={"side": "A", "weapons": [*weapons]}, bob={"side": "B"}, **more)
    fight = play(fight, "range", by="ann", target="bob", meters=meters)
    return play(fight, "edit", targets="ann", values=values) if values else fight


def shot(weapon="laser-pistol", **more):
    return Attack("ann", ("bob",), weapon, **more)


def car(kind="ground-car", **more):
    return facing(dan={"side": "A"}, van={"type": kind, "driver": "dan", **more})


def plotted(bob_at, hut=None, **more):
    ann = {"side": "A", "weapons": ["laser-pistol"], "at": [0, 0]}
    fight = set_up(ann=ann, bob={"side": "B", "at": bob_at}, **more)
    return among(fight, hut=hut) if hut else fight


CASES = [
    ("blocked", lambda: plotted([20, 0], building(2, -3, 4, 20)), shot(), "Move into view"),
    (
        "blocked",
        lambda: plotted([20, 0], building(2, -90, 4, 180), cy={"side": "B", "at": [-9, 0]}),
        shot(),
        "Aim at Cy",
    ),
    ("far", lambda: plotted([20, 0]), shot("unarmed"), "Close in"),
    (
        "no-ammo",
        lambda: facing(values={"laser-pistol.loaded": 7}),
        shot(seu=5, shots=2),
        "Take one shot",
    ),
    (
        "no-ammo",
        lambda: facing(values={"laser-pistol.loaded": 3}),
        shot(seu=5),
        "Set the dial to 3",
    ),
    (
        "no-ammo",
        lambda: facing(["auto-pistol"], values={"auto-pistol.loaded": 9}),
        shot("auto-pistol", mode="burst"),
        "Fire a single shot",
    ),
    (
        "no-ammo",
        lambda: facing(values={"laser-pistol.loaded": 0, "laser-pistol.spare": 1}),
        shot(),
        "Reload",
    ),
    ("rate", facing, shot(shots=3), "Take 2 shots"),
    ("dial", facing, shot(seu=15), "Set the dial to 10"),
    ("aim", lambda: facing(values={"moving": "running"}), shot(aimed=True), "Do without aiming"),
    ("not-carried", facing, shot("laser-rifle"), "Use the laser pistol"),
    ("out-of-range", lambda: facing(GUNS[:2], 300), shot(), "Use the laser rifle"),
    ("far", facing, shot("unarmed"), "Close in"),
    ("too-far", lambda: facing(meters=99), Advance(("ann",), 50), "Go 30 m"),
    (
        "hurrying",
        lambda: facing(values={"moving": "running", "laser-pistol.spare": 1}),
        Act("ann", "reload", item="laser-pistol"),
        "Slow to a walk",
    ),
    ("speed", car, Move("van", 200), "Go at 60"),
    ("climb", lambda: car("jetcopter"), Move("van", 0, climb=50), "Climb 20 m"),
]


@pytest.mark.parametrize(("code", "make", "action", "label"), CASES)
def test_a_remedy_ends_its_objection(code, make, action, label):
    fight = make()
    raised = objections(fight, action)
    assert code in [each.code for each in raised]
    found = remedy(fight, action, code, raised)
    assert found.label == label
    after = resolve(fight, found.first).fight if found.first else fight
    assert code not in [each.code for each in objections(after, amended(action, found.settings))]


def test_someone_too_far_to_reach_is_not_told_to_close_in():
    fight, blow = facing(meters=99), shot("unarmed")
    assert remedy(fight, blow, "far", objections(fight, blow)) is None


def test_all_of_a_group_who_are_empty_reload():
    armed = {"side": "A", "weapons": ["laser-pistol"]}
    empty = {"laser-pistol.loaded": 0, "laser-pistol.spare": 1}
    fight = play(facing(cy=armed, di=armed), "edit", targets=["ann", "di"], values=empty)
    volley = GroupAttack(tuple(shot()._replace(by=each) for each in ("ann", "cy", "di")))
    found = remedy(fight, volley, "no-ammo", objections(fight, volley))
    assert [(each.by, each.deed) for each in found.first.acts] == [
        ("ann", "reload"),
        ("di", "reload"),
    ]


@pytest.mark.parametrize("seed", range(150))
def test_any_remembered_setting_ends_legal_or_in_need_of_a_reload_and_says_so(seed):
    pick = random.Random(seed)
    carried = pick.sample(GUNS, 2)
    values = {"stamina": pick.choice([45, 10]), "moving": pick.choice(["walking", "running"])}
    for gun in carried:
        values |= {f"{gun}.loaded": pick.choice([0, 1, 3, 9]), f"{gun}.spare": pick.choice([0, 1])}
    fight = facing(carried, 10, values)
    held = armament(fight, fight.characters["ann"], pick.choice([*carried, pick.choice(GUNS)]))
    mode = pick.choice([*held.shots.values()])
    seu = pick.randint(1, 25) if mode.dial else None
    wish = shot(
        held.id, mode=mode.name, seu=seu, shots=pick.randint(1, 4), aimed=pick.random() < 0.3
    )
    attack, settings, notes = adjusted(fight, wish)

    def forbidden(each):
        return [objection.code for objection in objections(fight, each) if objection.binding]

    if forbidden(attack):
        gun = armament(fight, fight.characters["ann"], attack.weapon)
        assert (forbidden(attack), gun.left, gun.spares > 0) == (["no-ammo"], 0, True)
    assert bool(notes) == bool(settings) == (attack != wish)
    assert forbidden(wish) or attack == wish
    assert adjusted(fight, wish, Attack._fields).attack == wish


def test_a_walk_that_is_too_far_goes_as_far_as_a_run():
    fight, walk = plotted([0, 99]), Walk(("ann",), (50, 0))
    found = remedy(fight, walk, "too-far", objections(fight, walk))
    assert found.label == "Go the first 30 m"
    assert resolve(fight, found.first).fight.characters["ann"].at == pytest.approx((30, 0))


@pytest.mark.parametrize(
    ("code", "values", "action", "label"),
    [
        ("far", {}, shot("unarmed"), "Close in"),
        ("rate", {}, shot(shots=3), "Take 2 shots"),
        ("aim", {"moving": "running"}, shot(aimed=True), "Do without aiming"),
        (
            "hurrying",
            {"moving": "running", "laser-pistol.spare": 1},
            Act("ann", "reload", item="laser-pistol"),
            "Slow to a walk",
        ),
    ],
)
def test_a_group_has_the_remedy_that_each_member_would(code, values, action, label):
    fight = facing(cy={"side": "A", "weapons": ["laser-pistol"]})
    fight = play(fight, "edit", targets=["ann", "cy"], values=values) if values else fight
    together = GroupAttack if isinstance(action, Attack) else GroupAct
    members = action, action._replace(by="cy")
    found = remedy(fight, together(members), code, objections(fight, together(members)))
    assert found.label == label
    after = resolve(fight, found.first).fight if found.first else fight
    for each in members:
        assert code not in [o.code for o in objections(after, amended(each, found.settings))]
