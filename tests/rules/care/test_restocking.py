"""Powerclips that fit several weapons, and restocking to what each carried."""

from random import Random

from sfcore.play.choices.deeds import items_for
from sfcore.wording.status import stores
from tests.support.table import outcome, play, refusals, set_up

KARA = {"weapons": ["laser-rifle", "vibroknife", *["doze-grenade"] * 2]}


def kara(**more):
    fight = set_up(kara=KARA | more, bob={"sta": 900})
    return play(fight, "range", by="kara", target="bob", meters=20)


def loads(fight):
    return [(each.loaded, each.spare) for each in fight.characters["kara"].weapons]


def fired(fight):
    shot = {"weapon": "laser-rifle", "seu": 20, "shots": 1}
    return play(fight, "attack", [99], by="kara", targets=["bob"], **shot)


def test_a_powerclip_fits_any_weapon_that_takes_one_and_is_shown_with_each():
    fight = kara(**{"laser-rifle.loaded": 0, "vibroknife.spare": 2})
    shown = dict(stores(fight, fight.characters["kara"]))
    assert (shown["Laser rifle"], shown["Vibroknife"]) == ("0 SEU +2 shared", "20 SEU +2 shared")
    assert loads(play(fight, "reload", by="kara", item="laser-rifle"))[:2] == [(20, 0), (20, 1)]


def test_other_loads_fit_only_their_own_weapon():
    guns = {
        "weapons": ["auto-pistol", "auto-rifle"],
        "auto-pistol.loaded": 0,
        "auto-rifle.spare": 2,
    }
    assert refusals(set_up(ann=guns), "reload", by="ann", item="auto-pistol") == ["no-spare"]


def test_one_clip_goes_to_the_emptier_of_two_weapons():
    fight = kara(**{"laser-rifle.loaded": 5, "laser-rifle.spare": 1, "vibroknife.loaded": 2})
    assert loads(play(fight, "reload-all"))[:2] == [(5, 0), (20, 0)]


def test_reload_offers_first_the_emptiest_that_has_a_load():
    ann = {"weapons": ["auto-pistol", "gyrojet-rifle", "rocket-launcher"], "auto-pistol.loaded": 0}
    ann |= {"gyrojet-rifle.loaded": 4, "gyrojet-rifle.spare": 1}
    fight = set_up(ann=ann | {"rocket-launcher.loaded": 0, "rocket-launcher.spare": 1})
    offered = items_for(fight, fight.characters["ann"], "reload")
    assert [*offered] == ["rocket-launcher", "gyrojet-rifle", "auto-pistol"]


def test_one_restock_brings_back_what_was_carried_whatever_was_used():
    for seed in range(10):
        luck = Random(seed)
        clips = {"laser-rifle.spare": luck.randint(0, 3), "vibroknife.spare": luck.randint(2, 4)}
        start = fight = kara(**clips)
        for _ in range(luck.randint(0, 2)):
            fight = play(fired(fight), "reload", by="kara", item="laser-rifle")
        fight = play(fight, "attack", [99, 1], by="kara", targets=["bob"], weapon="doze-grenade")
        fight = play(fired(fight), "restock", targets=["kara"])
        assert loads(fight) == loads(start)
        assert refusals(fight, "reload-all") == refusals(fight, "restock") == ["needless"]


def test_restocking_names_what_each_gets():
    fight = play(fired(kara(**{"laser-rifle.spare": 3})), "reload-all")
    _, events = outcome(fired(fight), "restock")
    assert [(e.who, e.facts["things"]) for e in events[1:]] == [("kara", "Powerclip ×2")]


def test_a_count_that_the_referee_sets_is_what_they_carry():
    fight = play(fired(kara(**{"laser-rifle.spare": 30})), "reload-all")
    fight = play(fight, "edit", targets="kara", values={"laser-rifle.spare": 3})
    assert refusals(fight, "restock") == ["needless"]


def test_a_mount_is_restocked_too():
    car = {"type": "hover-car", "mounts": [{"weapon": "machine-gun", "loaded": 0}]}
    (gun,) = play(set_up(car=car), "restock").vehicles["car"].mounts
    assert (gun.loaded, gun.spare) == (200, 2)
