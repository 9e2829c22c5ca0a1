"""A creature's attacks, a vehicle's mounts and everyone's notes, by taps."""

from referee.update import for_players
from sfcore import actions
from tests.support.table_top import TableTop

DEN = """
[characters.ann]
side = "Party"
sta = 200
weapons = ["laser-pistol"]
note = "Afraid of <b>cats</b>."
[structures.gate]
points = 40
note = "Opens from inside."
"""


def den():
    top = TableTop("fight").open_scenario(DEN)
    return top.play(actions.Recruit("quickdeath", side="Wild"))


def hunt(screen="fight"):
    return TableTop("fight").send("open-example", value="gunship-hunt").go(screen)


def chips(top, label):
    return [each.text for each in top.buttons(label)]


def notes(top):
    lists = [each for each in top.page.walk() if each.attrs.get("aria-label") == "Notes"]
    return " ".join(each.text for each in lists)


def test_its_attacks_are_weapon_chips():
    top = den().tap("Quickdeath")
    assert chips(top, "Weapon") == [
        "Bite 70% · 6d10",
        "Dart 60% · to 50 m · S10/T3 · 1 use left",
        "Maw 70% · 10 · holds",
    ]
    top.tap("Dart", "Ann", "10 m", "Type dice").type_roll(50)
    assert top.fight.characters["ann"].stamina == 190
    assert "0 uses left" in chips(top.reloaded().tap("Quickdeath"), "Weapon")[1]


def test_best_shot_can_set_another_of_its_attacks():
    top = den().tap("Quickdeath", "Dart", "Ann").type("Range", 2)
    top.play(actions.Edit(("ann",), {"stamina": 30})).send("best-shot").send("take-shot", value="0")
    assert top.app.form.action.weapon == "bite"


def test_a_note_shows_when_its_owner_acts_or_is_the_target():
    top = den().tap("Ann")
    assert notes(top) == "Ann: Afraid of <b>cats</b>."
    assert "Immune to needler. Half from laser, projectile. 70%" in notes(top.tap("Quickdeath"))
    assert "Gate: Opens from inside." in notes(den().tap("Ann", "Gate"))
    assert "want the cargo" in notes(hunt().tap("Pirate gunship"))
    assert "want the cargo" in notes(hunt().tap("Klikk", "Pirate gunship"))
    assert notes(hunt().tap("Klikk")) == ""


def test_a_vehicle_leads_to_its_gunners_attack():
    top = hunt().tap("Pirate gunship").tap("Rocket launcher (forward)", within="Fire")
    top.tap("Survey Explorer", "Type dice").type_roll(99)
    assert top.fight.vehicles["gunship"].mounts[1].loaded == 0
    assert "Driver · Rocket launcher (forward) 0 rockets +3" in top.text("roster")
    top.tap("Pirate pilot", "Act").tap("Reload", within="Action").send("go")
    assert top.fight.vehicles["gunship"].mounts[1][3:5] == (1, 2)


def test_a_mount_that_is_left_says_so_and_is_taken_by_another():
    top = hunt().play(actions.Remove(("klikk",)))
    assert "machine gun (turret) is unmanned" in top.text()
    assert "Machine gun (turret) unmanned" in top.text("roster")
    assert chips(top.tap("Survey Explorer"), "Fire") == ["Machine gun (turret) Gullo"]
    top.tap("Machine gun (turret)", within="Fire").tap("Pirate gunship", "Type dice").type_roll(99)
    assert top.fight.vehicles["explorer"].mounts[0].gunner == "gullo"
    top.tap("Undo", "Undo")
    assert top.fight.vehicles["explorer"].mounts[0][:4] == ("machine-gun", "klikk", "all", 200)


def test_the_map_draws_an_arc_and_says_who_is_outside_it():
    top = hunt("map").send("tap", value="gunship")
    assert top.html.count('class="arc"') == 1
    top.play(actions.Edit(("gunship",), {"heading": 270})).send("fire-mount", "pilot", "mount-2")
    assert top.html.count('class="arc"') == 4
    assert "Out of arc" in top.text()


def test_the_players_see_none_of_its_figures():
    top = den().play(actions.Recruit("gunship", side="Wild")).play(actions.LayOut())
    top.tap("Ann", "Quickdeath", "Type dice").type_roll(3, 21)
    seen = for_players(top.app)[0].lower()
    assert "quickdeath is hurt" in seen
    assert not [each for each in ("half", "dart", "immune", "rocket", "unseen") if each in seen]


def test_a_crew_comes_in_a_gunship():
    top = TableTop("fight").tap("Start a fight").tap("2", within="How many")
    top.tap("In new vehicles").tap("Gunship", within="Riding").tap("Pirate")
    assert [each.gunner for each in top.fight.vehicles["gunship"].mounts] == [
        "pirate-2",
        "pirate-1",
    ]


def test_an_attack_is_added_edited_and_removed_on_the_card():
    top = den().tap("Quickdeath", "Sheet")
    assert "Bite 70% 6d10" in top.text()
    assert "Dart S10/T3, 1 use left 60% 10 m 50% 20 m" in top.text()
    top.tap("Weapons", "Add an attack", "Attack 4").type("Name", "Spit").type("Chance", 40)
    top.type("Ranges of a shot, such as 10/20/30/40/50", "9/5")
    assert "rising ranges" in top.text()
    top.type("Ranges of a shot, such as 10/20/30/40/50", "5, 9").tap("Fire", within="Kind of harm")
    spit = top.fight.characters["quickdeath"].attacks[3]
    assert (spit.name, spit.chance, spit.ranges, spit.harm) == ("Spit", 40, (5, 9, 0, 0, 0), "fire")
    top.tap("Remove this attack").tap("Immune to").tap("Gas", within="Immune to")
    beast = top.fight.characters["quickdeath"]
    assert (len(beast.attacks), beast.immune) == (3, ("needler", "gas"))


def test_any_vehicle_is_armed_on_its_card():
    top = den().play(actions.Recruit("hover-cycle", side="Party")).tap("Hover cycle", "Sheet")
    top.tap("Mounts").tap("Machine gun", within="Add a mount").tap("Machine gun (turret)")
    top.tap("Ann", within="Gunner").tap("Forward").tap("Laser rifle", within="Weapon")
    assert top.fight.vehicles["hover-cycle"].mounts[0][:4] == ("laser-rifle", "ann", "forward", 20)
    assert top.fight.characters["ann"].aboard == "hover-cycle"
    assert top.tap("Remove this mount").fight.vehicles["hover-cycle"].mounts == ()


def test_a_creature_with_several_attacks_is_made_in_the_rules_tables():
    top = TableTop("rules/attacks.quickdeath-bite")
    top.type("Name of a new attack", "Claw (cat)").tap("Add as a copy of Bite (quickdeath)")
    top.type("Damage", "1d5").go("rules/creatures.mordax")
    top.type("Name of a new creature", "Cat").tap("Add as a copy of Mordax")
    top.tap("Claw (cat)", "Maw (quickdeath)").go("fight").tap("Start a fight", "Creatures", "Cat")
    assert chips(top.send("tap", value="cat"), "Weapon") == [
        "Maw 45% · 10 · holds",
        "Claw 70% · 1d5",
        "Natural 45% · 1d2 · S5/T5",
    ]


def test_a_pack_of_them_attacks_and_is_edited_as_its_members():
    top = TableTop("fight").open_scenario(DEN).play(actions.Recruit("quickdeath", 2, "Wild"))
    pack = ("quickdeath-1", "quickdeath-2")
    top.play(actions.Edit(pack[:1], {"attacks.2.uses": 2})).send("tap", value="group:Quickdeaths")
    top.tap("Dart", "Ann", "10 m", "Type dice").type_roll(99, 99)
    top.send("tap", value="group:Quickdeaths").tap("Sheet", "Dart", "More Uses")
    darts = [top.fight.characters[each].attacks[1] for each in pack]
    assert [(each.uses, each.used) for each in darts] == [(3, 1), (2, 1)]


def test_a_vehicles_note_shows_when_its_mount_is_fired():
    top = hunt().tap("Pirate gunner", "Survey Explorer", "Heavy laser (turret)")
    assert "want the cargo whole" in top.text("panel")
    assert "want the cargo whole" not in top.tap("Laser pistol").text("panel")
