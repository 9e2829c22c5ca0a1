"""Four fights built in an empty browser and played to the end, with every die typed."""

import pytest

from sfcore.wording.lines import tell
from tests.support.table_top import TableTop

CLOCK = "Surprise, time, range and blasts"


@pytest.fixture
def top():
    return TableTop("fight").tap("Start a fight")


def typed(top, *rolls):
    """Take the action with these dice, and give what the log then says."""
    top.tap("Type dice").type_roll(*rolls)
    return last(top)


def last(top):
    assert not top.app.desk.prompt, top.text("prompt")
    return " ".join(tell(top.app.desk.log.last.events))


def own(top, name, *taps):
    return top.type("Name", name).tap(*taps).tap(f"Add {name}")


def finish(top):
    return top.tap("This fight", "End the fight").text("summary")


def ambush(top):
    top.tap("Your own", "In new vehicles", "Explorer").type("Speed", 60)
    own(top, "Dana", "Laser pistol")
    own(top, "Gorlo", "Dralasite", "Laser pistol", "Thrown", "Fragmentation")
    own(top, "Yalua", "Yazirian", "Projectile", "Automatic rifle")
    own(top, "Tik", "Vrusk", "Beam", "Laser rifle")
    top.tap("Opponents", "6", "In new vehicles", "Hover cycle").type("Speed", 80)
    return top.tap("Hidden from the players", "Pirate")


def test_an_explorer_is_ambushed_by_pirates_on_hover_cycles(top):
    ambush(top)
    assert [each.name for each in top.fight.occupants(top.fight.vehicles["explorer"])] == [
        "Dana", "Gorlo", "Yalua", "Tik",
    ]  # fmt: skip
    top.tap(CLOCK, "Surprise").tap("Party", within="Or a whole side")
    assert "Gorlo is surprised" in typed(top, 10, 90, 10, 10)
    assert "Opposition has the initiative" in typed(top.tap(CLOCK), 2, 9)

    top.tap("Pirates", "Explorer").type("Range", 20)
    assert "Explorer: No Effect" in typed(top, 5, 10, 80, 80, 80, 80, 80)
    assert not any(each.hidden for each in top.fight.pieces())

    top.tap("Tik", "Hover cycle 1").type("Dial", 7)
    assert "16 + 9 = 25" in typed(top, 4, 16)
    assert "So low a roll always hits" in last(top)
    top.tap("End turn", "Hover cycle 1")
    assert "180 degrees right" in top.text("preview")
    assert "Type dice" not in top.text("dock")
    top.tap("Drive", within="dock")

    # 19 + 8 dice + 2 for a cycle is a Roll, and 80 m/turn is four dice of injury at +2 each.
    top.tap("Gorlo", "Fragmentation grenade", "Hover cycle 3").type("Range", 10)
    story = typed(top, 5, 44, 19, 20, 8, 50)
    for told in ("Hover cycle 3: Roll", "does 28 damage", "halves it to 22", "Pirate 3 is dead"):
        assert told in story

    typed(top.tap("Yalua", "Hover cycle 2"), 99)
    assert "Yalua uses 1 bullet, and has 19 left" in last(top)
    top.tap("Yalua", "Act").tap("Reload the automatic rifle", within="dock")
    assert "20 bullets, 1 spare" in last(top)

    top.tap("Pirates", "Sheet", "Fled")
    assert "Pirate 6 has fled" in last(top)
    reckoning = finish(top)
    assert "Pirate 3: 0 of 50, Dead" in reckoning
    assert (
        "Hover cycle 1: Fled, Jammed right Hover cycle 2: Fled Hover cycle 3: Overturned"
        in reckoning
    )


def test_one_range_serves_for_all_the_cycles(top):
    def ranges():
        found = []
        for number in (1, 6):
            top.tap("Tik", f"Hover cycle {number}")
            found.append(top.node("field-range").attrs["value"])
            top.tap("Close the panel")
        return found

    typed(ambush(top).tap("Tik", "Hover cycle 1").type("Range", 33), 99)
    assert ranges() == ["33", "33"]
    typed(top.tap("Tik", "Hover cycle 6").type("Range", 12).tap("This pair"), 99)
    assert ranges() == ["33", "12"]
    top.tap(CLOCK, "Range or chase").type("Range", 70).tap("Set the range")
    assert ranges() == ["70", "12"]
    assert not top.tap("Members of Pirates").node("row-hover-cycle-1")


def test_a_jetcopter_is_shot_down_with_one_parawing_aboard(top):
    top.tap("Party", "2", "In new vehicles", "Jetcopter").type("Speed", 40).type("Altitude", 90)
    top.tap("Guard", "Opposition", "1", "Gunner", "Guard 2", "Sheet", "Gear", "Parawing")
    top.tap("Gunner", "Attack", "Jetcopter", "100 m", "Type dice")
    top.type_roll(3, 18, 90, 95).go_on()
    assert "11d10" in top.text("prompt")  # 9 for the height and 2 for the speed.
    story = last(top.type_roll(60))
    assert "Guard 2 gets away by parawing at 90 m" in story
    assert "Guard 1 takes 30 damage" in story  # The skeinsuit takes half.

    top.tap(CLOCK, "Skip time")
    assert "DEX check to land on target: Guard 2" in top.text("preview")
    assert "Guard 2 lands on target" in typed(top, 20)
    assert "Jetcopter: Wrecked" in finish(top)


def test_a_brawl_turns_into_a_gunfight_under_zebulon_with_every_house_rule(top):
    top.tap("This fight", "Zebulon with house rules", "Add", "3", "Thug", "Your own")
    own(top.type("Skill with them", 3), "Rook", "Laser pistol")
    own(top, "Yalua", "Yazirian", "Projectile", "Automatic pistol")
    top.tap("Rook", "Sheet", "Defenses", "Kelvax", "Close the panel")

    assert "3 to the chest" in typed(top.tap("Rook", "Bare hands", "Thug 1"), 5, 4, 50)
    # Unskilled, so the best is blue: 15 of 20, and 3 for the punch, which is over 25% of 50.
    top.tap("Yalua", "Improvised", "Chair", "Thug 2")
    assert "Thug 2 loses the use of the right arm" in typed(top, 1, 12)
    story = typed(top.tap("Thug 1", "Knife", "Rook"), 5, 4)
    assert "Kelvax stops 10" in story
    assert "takes 1 from concussion" in story

    assert "Yellow does 12" in typed(top.tap("End turn", "Thug 3", "Burst", "Rook", "20 m"), 8, 4)
    story = typed(top.tap("Rook", "Laser pistol", "Thug 1"), 10, 1)
    assert "37 to the head is fatal. Thug 1 is dead beyond reviving" in story
    assert "Revivable" not in top.text("row-thug-1")
    reckoning = finish(top.tap("Thugs", "Sheet", "Surrendered"))
    assert "Thug 1: 0 of 50, Dead" in reckoning
    assert "Thug 3: 50 of 50, Surrendered" in reckoning


def test_a_squad_battle(top):
    top.tap("This fight", "Squad combat", "Add", "Party", "2", "Rifle squad")
    top.tap("Opposition", "1", "Evolved pack")
    assert "Party has the initiative" in typed(top.tap(CLOCK), 10, 2)
    top.tap("Evolved pack", within="roster").tap("Move", within="What to do").type("East", 5)
    assert "runs to square 5,0" in last(top.tap("Move", within="dock"))
    # (20 - 5 protection) x 8 rifles is two bodies of 60.
    assert "loses 2: 4 left" in typed(top.tap("Rifle squad 1", "Evolved pack"), 5, 20)
    assert "loses 2: 2 left" in typed(top.tap("Rifle squad 2", "Evolved pack"), 5, 20)
    top.tap("App dice for Opposition", "End turn").type_roll(95)
    assert "Party has won the battle" in last(top)
    assert "Evolved pack: 2 of 6, Broken" in finish(top)


def test_a_robot_is_added_at_a_level(top):
    robot = top.tap("Robots").tap("4", within="Level").tap("Combat robot").fight.characters
    assert robot["combat-robot"].attack == 70


def test_rolling_up_opens_the_sheet_where_ten_points_of_a_pair_can_move(top):
    top.tap("Your own", "Roll up the scores").type("Name", "Zed")
    typed(top, 40, 40, 40, 40)
    scores = top.tap("To DEX", "To DEX", "To DEX").fight.characters["zed"].scores
    assert (scores["dex"], scores["rs"]) == (55, 35)
    assert "for 5 minutes at a stretch" in top.tap("Move", within="Zed's card").text("panel")


def test_a_weapon_from_the_sheet_comes_with_spare_loads(top):
    top.tap("Medic", "Medic", "Sheet", "Weapons", "Gyrojet", "Gyrojet rifle")
    assert top.fight.characters["medic"].carried("gyrojet-rifle").spare == 2
    assert not top.tap("Gyrojet rifle").fight.characters["medic"].carried("gyrojet-rifle")


@pytest.mark.parametrize(("roll", "told"), [(80, "is fooled"), (81, "sees through")])
def test_an_onlooker_may_see_through_a_holo_screen(top, roll, told):
    top.tap("Medic", "Party", "Thug", "Medic", "Sheet", "Defenses", "Holo screen", "Beltpack")
    top.tap("Thug", "Act")
    assert told in typed(top.tap("See through a holo screen"), roll)
