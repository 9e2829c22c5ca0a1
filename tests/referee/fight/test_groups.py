"""A group is its members: whatever is done to it or with it on the page, and with each in turn."""

from dataclasses import replace
from random import Random

import pytest

from sfcore import RecordedDice, objections, resolve
from sfcore.dice import Answer, Pool
from sfcore.model.actions import (
    Afflict,
    Attack,
    Blast,
    Damage,
    Edit,
    EndTurn,
    Initiative,
    Range,
    Recruit,
)
from sfcore.play.attempt import Attempt
from tests.support.table_top import TableTop

DOCK = """
title = "Dock"
[characters.ann]
side = "Party"
sta = 900
rs = 90
weapons = ["laser-pistol", "fragmentation-grenade"]
[vehicles.car]
type = "ground-car"
side = "Pirates"
"""
DOCK += "".join(
    f"""
[characters.p{n}]
name = "Pirate {n}"
side = "Pirates"
group = "Crew"
weapons = ["auto-pistol"]
ammo = {{ auto-pistol = {{ loaded = 15, spare = 1 }} }}
"""
    for n in (1, 2, 3)
)
CREW = ("p1", "p2", "p3")


@pytest.fixture
def top():
    top = TableTop().open_scenario(DOCK)
    return top.play(Range("ann", "Crew", 20))


def crew(top, *tabs):
    return top.send("start-over").send("tap", value="group:Crew").tap(*tabs, within="panel")


def stamina(top):
    return [top.fight.characters[each].stamina for each in CREW]


def mixed(top, random):
    """Members who differ in every way that an order touches, with one perhaps dead."""
    for ident in CREW:
        values = {
            "stamina": random.randint(24, 45),
            "dex": random.choice([40, 47, 60]),
            "beam": random.randint(0, 2),
            "prone": random.random() < 0.5,
            "suit": random.choice(["", "skeinsuit"]),
            "gear": random.sample(["gas-mask", "anti-shock"], random.randint(0, 2)),
            "weapons": ["auto-pistol", *random.sample(["knife", "laser-pistol"], 1)],
            "auto-pistol.loaded": random.choice([3, 15]),
            "auto-pistol.spare": random.randint(1, 2),
        }
        top.play(Edit((ident,), values))
    if random.random() < 0.7:
        top.play(Edit((random.choice(CREW),), {"stamina": random.choice([0, -12])}))
    return top


# The taps that follow the choice of who acts.
ORDERS = [
    ("Sheet", "Stamina", "More Stamina now"),
    ("Sheet", "Stamina", "Less Stamina now"),
    ("Sheet", "STA", "More STA"),
    ("Sheet", "DEX", "More DEX"),
    ("Sheet", "DEX", "Less DEX"),
    ("Sheet", "Skills", "Less Beam"),
    ("Sheet", "Automatic pistol", "More Automatic pistol"),
    ("Sheet", "Weapons", "Laser rifle"),
    ("Sheet", "Gear", "Parawing"),
    ("Sheet", "Defenses", "Albedo suit"),
    ("Sheet", "Car"),
    ("Damage", "go"),
    ("Damage", "Healing", "go"),
    ("Damage", "That many d10", "go"),
    ("State", "Entangled", "go"),
    ("Act", "Reload", "go"),
    ("Act", "Board", "go"),
    ("Act", "Defend", "go"),
    ("Act", "Do nothing", "go"),
    ("Act", "Ability check", "go"),
    ("Attack", "target", "go"),
]


def give(top, who, order, dice):
    """The big button's action takes its rolls from `dice`, so that both ways roll the same."""
    top.send("start-over").send("tap", value=who)
    for label in order:
        if label == "target":
            top.send("tap", value="ann")
        elif label == "go":
            after = resolve(top.fight, top.app.form.action, dice).fight
            top.app.put(replace(top.app.desk, fight=after))
        else:
            top.tap(label, within="panel")


@pytest.mark.parametrize("order", ORDERS, ids=" ".join)
def test_an_order_to_a_group_is_that_order_to_each_living_member(top, order):
    start = top.app.desk
    for number in range(2):
        seed = f"{order} {number}"
        top.app.put(start)
        desk = mixed(top, Random(seed)).app.desk
        together, in_turn = (RecordedDice.rolling(number) for _ in range(2))
        give(top, "group:Crew", order, together)
        by_group = top.fight
        top.app.put(desk)
        for ident in CREW:
            if not desk.fight.characters[ident].is_dead:
                give(top, ident, order, in_turn)
        assert by_group == top.fight
        assert together.answers == in_turn.answers
        assert by_group != desk.fight or together.answers or order[-1] == "Less Beam"


def test_a_box_shows_no_figure_that_they_do_not_share(top):
    top.play(Damage(("p1",), Pool(0, 10, 60))).play(Damage(("p2",), Pool(0, 10, 15)))
    crew(top, "Sheet", "Stamina")
    box = top.node("field-sheet/stamina/p2/p3")
    assert box.attrs["value"] == ""
    assert "Stamina now varies, 30 to 45" in top.text("panel")
    assert stamina(top.tap("More Stamina now")) == [-15, 31, 46]
    assert stamina(top.type("Stamina now", 20)) == [-15, 20, 20]
    assert top.node("field-sheet/stamina/p2/p3").attrs["value"] == "20"


def test_a_weapon_that_one_has_is_given_to_the_rest_and_then_taken_from_all(top):
    top.play(Edit(("p2",), {"weapons": ["auto-pistol", "knife"]}))
    assert "Knife 1 of 3" in crew(top, "Sheet", "Weapons").text("panel")
    top.tap("Knife", within="Carried")
    assert all(top.fight.characters[each].carried("knife") for each in CREW)
    top.tap("Knife", within="Carried")
    assert [len(top.fight.characters[each].weapons) for each in CREW] == [1, 1, 1]


def test_a_condition_of_any_member_can_be_ended(top):
    crew(top.play(Afflict(("p3",), "entangled")), "State").tap("Entangled", within="Tap to end")
    assert not top.fight.characters["p3"].conditions


def test_a_dead_group_is_not_healed(top):
    crew(top.play(Damage(CREW, Pool(0, 10, 45))), "Damage")
    assert top.app.form.action is None
    assert "all dead" in top.text()
    assert "Remove" in top.tap("Sheet").text("panel")


def test_a_member_dropped_on_tied_initiative_still_attacks(top):
    tied = resolve(top.fight, Initiative(), [1, 5]).fight
    assert tied.tied
    top.app.put(replace(top.app.desk, fight=tied))
    crew(top.play(Damage(("p1",), Pool(0, 10, 50)))).send("tap", value="ann")
    assert [each.by for each in top.app.form.action.attacks] == list(CREW)


def test_again_does_not_send_the_group_at_the_fallen(top):
    top.play(Edit(("ann",), {"stamina": 1}))
    crew(top).send("tap", value="ann").tap("Type dice").type_roll(5, 5)
    assert top.fight.characters["ann"].stamina == -4
    assert [each.code for each in objections(top.fight, top.app.form.action) if each.binding] == [
        "no-target"
    ]


def test_a_hold_shows_on_the_holder_until_it_ends(top):
    pinned = resolve(top.fight, Attack("ann", ("p1",), mode="wrestle", shots=1), [11]).fight
    top.app.put(replace(top.app.desk, fight=pinned))
    assert "Holding Pirate 1" in top.send("start-over").text("row-ann")
    assert "Holding" not in top.play(Damage(("p1",), Pool(0, 10, 50))).text("row-ann")


def test_with_app_dice_a_timed_grenade_asks_who_is_there(top):
    top.play(Blast("tangler-grenade", ("p1",), timer=1)).play(EndTurn(2))
    assert top.text("prompt-name") == "Who is in the blast?"
    ticked = [b.text for b in top.buttons("prompt") if b.attrs.get("aria-pressed") == "true"]
    assert ticked == ["Pirate 1"]
    top.tap("Pirate 1", "Pirate 3", "Go on", within="prompt")
    rolls = [roll.who for event in top.app.desk.result.events for roll in event.rolls]
    assert rolls == ["p3"]


def test_with_app_dice_a_missed_grenade_asks_who_is_there(top):
    throw = Attack("ann", ("p1",), "fragmentation-grenade")
    top.app.put(top.app.desk.run(Attempt(throw, (Answer(shown=99),))))
    top.go("fight").tap("Pirate 2", "Go on", within="prompt")
    assert [each < 45 for each in stamina(top)] == [False, True, False]


def test_newcomers_from_the_library_carry_on_the_numbering(top):
    crew(top, "Sheet", "Keep in Library").play(Recruit("human", name="Pirate"))
    top.send("start-over").tap("Add").tap("Crew", within="Library")
    people = list(top.fight.characters.values())[1:]
    assert [each.name for each in people] == [f"Pirate {n}" for n in range(1, 8)]
    assert people[-1].group == "Crew 2"


@pytest.mark.parametrize(
    ("weapons", "main"), [('"knife", "auto-pistol"', "Automatic pistol"), ('"knife"', "Knife")]
)
def test_the_row_and_the_panel_start_with_the_weapon_that_is_not_for_throwing(weapons, main):
    top = TableTop().open_scenario(f"[characters.pirate]\nweapons = [{weapons}]")
    assert main in top.text("roster")
    chips = top.tap("Pirate").buttons("Weapon")
    assert next(each for each in chips if each.attrs["aria-pressed"] == "true").is_called(main)
