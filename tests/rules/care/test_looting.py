"""Loot: like things are merged, each goes to whoever can use it, and nothing is lost."""

import random
from collections import Counter

import pytest

from sfcore import BadInputError, resolve
from sfcore.evening.party import come_back, party_from
from sfcore.model.actions import Loot
from sfcore.rules.care.baggage import baggage
from sfcore.rules.care.spoils import carried_by, finds
from tests.support.random_fights import random_fight
from tests.support.table import play, refusals, set_up

PIRATE = {
    "side": "pirates",
    "stamina": 0,
    "weapons": ["laser-pistol", "laser-pistol", "laser-pistol"],
    "suit": "skeinsuit",
    "credits": 25,
    "equipment": "Rope (20 m, frayed), rations x2",
}


def after_a_fight(number=3, pirate=PIRATE, **party):
    party = party or {
        "ann": {"weapons": ["laser-rifle"], "skills": {"beam": 2}},
        "bob": {
            "weapons": ["auto-pistol"],
            "suit": "albedo-suit",
            "str": 60,
            "equipment": "Rations",
        },
    }
    own = {name: {**sheet, "side": "us"} for name, sheet in party.items()}
    fight = set_up(players="us", **own, **{f"pirate-{n}": pirate for n in range(number)})
    return come_back(*party_from(fight, "us", "Crew"))


def listed(home):
    return {key: each.number for key, each in finds(home, "us").items()}


def test_eight_pirates_make_six_lines():
    assert listed(after_a_fight(8)) == {
        "credits": 200,
        "laser-pistol": 8,
        "clips.powerclip": 16,
        "skeinsuit": 8,
        "other.rope-(20-m,-frayed)": 8,
        "other.rations": 16,
    }


def test_clips_go_to_whoever_uses_them_and_credits_are_shared():
    home = play(after_a_fight(), "loot", items=["clips.powerclip", "credits"])
    ann, bob = home.characters.values()
    assert (ann.carried("laser-rifle").spare, bob.carried("auto-pistol").spare) == (6, 0)
    assert (ann.credits, bob.credits) == (38, 37)
    assert not {"credits", "clips.powerclip"} & listed(home).keys()


def test_what_nobody_can_use_is_packed_by_the_strongest():
    home = play(after_a_fight(), "loot")
    ann, bob = home.characters.values()
    assert (ann.suit, bob.suit) == ("skeinsuit", "albedo-suit")
    # Six spares, and the full clips of the two pistols that are packed.
    assert [each.id for each in ann.weapons] == ["laser-rifle", "laser-pistol"]
    assert sum(each.spare for each in ann.weapons) == 8
    assert bob.equipment == "Rations ×7, Laser pistol ×2, Skeinsuit ×2, Rope (20 m, frayed) ×3"
    assert refusals(home, "loot") == ["needless"]


def test_a_chosen_taker_swaps_and_the_old_suit_joins_the_list_with_its_wear():
    home = play(after_a_fight(), "edit", targets="bob", values={"suit_wear": 30})
    home = play(home, "loot", items="skeinsuit", by="bob")
    assert (listed(home)["skeinsuit"], listed(home)["albedo-suit"]) == (2, 1)
    ann = play(home, "loot", items="albedo-suit", by="ann").characters["ann"]
    assert (ann.suit, ann.body.suit_wear) == ("albedo-suit", 30)


def test_taking_everything_swaps_nothing_unasked_and_leaves_nothing():
    home = after_a_fight(ann={"suit": "skeinsuit", "suit_wear": 30}, bob={"suit": "albedo-suit"})
    assert play(home, "loot", by="bob").characters["bob"].suit == "albedo-suit"
    home = play(home, "loot")
    ann = home.characters["ann"]
    assert (ann.body.suit_wear, listed(home)) == (0, {})
    assert ("Skeinsuit", 3) in baggage(ann)


def test_in_a_fight_only_the_fallen_of_other_sides_are_searched():
    rich = {"side": "them", "credits": 10}
    fight = set_up(
        ann={"side": "us"},
        friend={"side": "us", "stamina": 0, "credits": 10},
        up=rich,
        fled={**rich, "gone": "fled"},
        yielded={**rich, "gone": "surrendered"},
        dead={**rich, "stamina": 0},
    )
    after = play(fight, "loot", by="ann")
    assert [each.credits for each in after.characters.values()] == [20, 10, 10, 10, 0, 0]


def test_an_unknown_item_or_a_full_list_is_refused():
    with pytest.raises(BadInputError, match="skeinsuit"):
        play(after_a_fight(), "loot", items="skinsuit")
    with pytest.raises(BadInputError, match="is full"):
        play(after_a_fight(ann={"equipment": "x" * 1995}), "loot", items="other.rations")


@pytest.mark.parametrize("seed", range(40))
def test_nothing_is_lost_but_a_load_that_becomes_a_spare(seed):
    def count(fight):
        things = Counter()
        for who in fight.characters.values():
            for each in carried_by(fight, who):
                things[each.name] += each.number
        return things

    luck = random.Random(seed)
    fight = random_fight(luck)._replace(players="red")
    blue = [each for each in fight.characters.values() if each.side == "blue"]
    fight = fight.put(*(each._replace(gone="surrendered") for each in blue))
    after = resolve(fight, Loot(by=luck.choice(["", "ann"]))).fight
    assert not count(fight) - count(after)
    gained = count(after) - count(fight)
    assert all(name == "Powerclip" or name.endswith(" load") for name in gained)
    assert not any(baggage(after.characters[each.id]) for each in blue)
