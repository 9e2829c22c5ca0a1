"""What an attacker may use: the query and the objections must give one answer."""

from itertools import product
from random import Random

import pytest

from sfcore import BadInputError, objections
from sfcore.model.action_limits import MODES
from sfcore.model.actions import Attack
from sfcore.model.character import MOVES
from sfcore.model.sheets import edited
from sfcore.model.weapons import weapon_names
from sfcore.rules.combat.arsenal import armament, arsenal
from tests.support.random_fights import BOOK, random_fight
from tests.support.table import set_up

OF_SETTINGS = {"not-carried", "no-ammo", "rate", "wounded", "dial", "aim", "scope"}


def worn_fighter(random):
    """Someone of a random fight, who may be hurt, hurried, or short of ammunition."""
    fight = random_fight(random)
    who = random.choice(list(fight.characters.values()))
    values = {
        "stamina": random.choice([1, who.scores["sta"]]),
        "moving": random.choice(MOVES),
        "kind": random.choice(["person", "person", "robot", "creature"]),
    }
    who = edited(BOOK, who, values)
    weapons = [w._replace(loaded=random.choice([0, 1, 3, w.loaded])) for w in who.weapons]
    who = who._replace(weapons=tuple(weapons), hit_on=random.choice([None, None, fight.turn]))
    return fight.put(who), who


def settings_pass(fight, attack):
    try:
        return not any(o.binding and o.code in OF_SETTINGS for o in objections(fight, attack))
    except BadInputError as error:
        if error.place not in {"mode", "seu", "shots"}:
            raise
        return False


@pytest.mark.parametrize("seed", range(60))
def test_the_rules_object_to_just_the_settings_that_are_not_offered(seed):
    random = Random(seed)
    fight, who = worn_fighter(random)
    target = "bob" if who.id == "ann" else "ann"
    base = Attack(who.id, (target,), range=2, opportunity=random.random() < 0.2)
    for weapon in {*arsenal(fight, who), random.choice(list(weapon_names(BOOK)))}:
        held = armament(fight, who, weapon)
        modes = [*held.shots.values(), *held.blows.values()]
        offered = {each for mode in modes for each in held.attacks(base, mode)}
        assert all(settings_pass(fight, each) for each in offered)
        dials = (1, 2, 4, 10, 11, 20, 21) if held.ranged and held.ranged.dial else (None,)
        for mode, seu, shots, aimed in product(MODES[1:], dials, range(1, 5), (False, True)):
            if aimed and mode in held.blows:
                continue  # Nobody aims a blow, and the rules pass over the word.
            attack = base._replace(weapon=held.id, mode=mode, seu=seu, shots=shots, aimed=aimed)
            assert (attack in offered) == settings_pass(fight, attack), attack


def holding(weapon, options=(), **values):
    fight = set_up(options=list(options), ann={"weapons": [weapon], **values}, bob={})
    return armament(fight, fight.characters["ann"], weapon)


def test_an_arsenal_is_what_is_carried_then_the_body_then_what_a_person_finds_at_hand():
    fight = set_up(ann={"weapons": ["knife", "bottle"]}, beast={"kind": "creature"})
    ann, beast = (arsenal(fight, who) for who in fight.characters.values())
    assert [k for k, held in ann.items() if not held.improvised] == ["knife", "bottle", "unarmed"]
    assert {k for k, held in ann.items() if held.improvised} == {
        "chair",
        "pistol-butt",
        "rifle-butt",
    }
    assert [*ann["knife"].shots, *ann["knife"].blows] == ["single", "melee"]
    assert [held.name for held in beast.values()] == ["Natural"]


def test_wounds_lower_what_is_allowed_and_leave_the_weapon_its_own_rate():
    held = holding("laser-pistol", sta=45, stamina=22)
    assert (held.shots["single"].rate, held.most(held.shots["single"])) == (2, 1)
    held = holding("laser-pistol", sta=45, stamina=23)
    assert held.most(held.shots["single"]) == 2


def test_careful_aim_stays_on_offer_where_a_referee_might_overlook_the_rule():
    shot = Attack("ann", ("bob",), "auto-rifle", mode="single", shots=1)
    running = holding("auto-rifle", moving="running")
    assert running.hindrances(shot)
    assert running.extras(shot, 20).aim
    assert not running.extras(shot._replace(mode="burst"), 20).aim
    assert not running.extras(shot._replace(shots=2), 20).aim


def test_a_mount_and_a_compensator_apply_only_where_recoil_counts():
    burst = Attack("ann", ("bob",), "auto-rifle", mode="burst")
    plain = holding("auto-rifle").extras(burst, 20)
    kicking = holding("auto-rifle", ["house.recoil"]).extras(burst, 20)
    assert (plain.mount, plain.compensator) == (False, False)
    assert (kicking.mount, kicking.compensator) == (True, True)
