"""Pages as books, modules and wikis lay them out, and as copying leaves them."""

import random
import textwrap
from pathlib import Path

import pytest

from sfcore import BadInputError
from sfcore.dice import Pool
from sfcore.files.roster import read_roster
from sfcore.model.armaments import OwnAttack
from sfcore.model.character import NO_GUN, Carried
from tests.support.rosters import BOOK, cast, read_whole, said

LABELS = ["Type", "Number", "Move", "IM/RS", "Stamina", "Attack", "Damage", "Special Attack"]
LABELS += ["Special Defense", "Native World"]
HEN = [
    "Small Herbivore",
    "2-20",
    "Very Slow",
    "+4/35",
    "12",
    "30",
    "1d5 peck",
    "None",
    "None",
    "Oss",
]
CAT = ["Giant Carnivore", "1-2", "Fast", "+8/75", "150", "65", "5d10 bite"]
CAT += ["Tail spine S4/T6 (RW 55, 4/8/12/16/20)"]
CAT += ["Immune to sonic weapons, half damage from lasers and bullets", "Oss"]
BEASTS = {"Mud Hen": HEN, "Gorse Cat": CAT}


def each_in_turn(row, between="\n"):
    blocks = ([name, *map(row.format, LABELS, cells)] for name, cells in BEASTS.items())
    return between.join("\n".join(block) for block in blocks)


def side_by_side(row):
    return "\n".join(map(row.format, ["", *LABELS], ["Mud Hen", *HEN], ["Gorse Cat", *CAT]))


def wrapped(text, width):
    return "\n".join(
        textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n")
    )


CREATURE_PAGES = {
    "colons": each_in_turn("{}: {}", "\n\n").upper(),
    "no colons": each_in_turn("{} {}"),
    "page numbers": "88\n" + each_in_turn("{} {}", "\nDESCRIPTION: It nests in\n89\nreeds.\n"),
    "wrapped": wrapped(each_in_turn("{} {}"), 34),
    "double spaced": wrapped(each_in_turn("{} {}"), 40).replace("\n", "<br />\n\n"),
    "a cell to a line": each_in_turn("{}:\n{}").replace("\n", "\n\n"),
    "a cell to a line, no colons": each_in_turn("{}\n{}"),
    "labels, then values": "\n".join("\n".join([k, *LABELS, *v]) for k, v in BEASTS.items()),
    "labels, then wrapped values": wrapped(
        "\n".join("\n".join([k, *LABELS, *v]) for k, v in BEASTS.items()), 30
    ),
    "tabs": each_in_turn("{}\t{}", "\n\n"),
    "wiki": each_in_turn("| '''{}:''' | {} |", "\n\n"),
    "columns by tabs": side_by_side("{}\t{}\t{}"),
    "columns by spaces": side_by_side("{:18}{:20}{}"),
    "columns by bars": side_by_side("| {} | {} | {} |"),
    "columns from a PDF": side_by_side("{} {} {}"),
    "columns, a cell to a line": side_by_side("{}\n{}\n{}"),
    "columns with their own labels": side_by_side("{0} {1}\t{0} {2}"),
    "two columns of a page": "\n".join(
        map("{:40}{}".format, *(b.split("\n") for b in each_in_turn("{}: {}", "@").split("@")))
    ),
    "a module's lines": (
        "Mud Hen (small): MV Very Slow; IM 4; RS 35; STA 12; ATT 30; DM 1d5 peck; SA --; SD none\n"
        f"Gorse Cat (giant): MV Fast, IM 8, RS 75, STA 150, ATT 65, DM 5d10 bite, SA {CAT[7]}, "
        f"SD {CAT[8]}"
    ),
}


@pytest.mark.parametrize("layout", CREATURE_PAGES)
def test_two_creatures_however_they_are_laid_out(layout):
    hen, cat = cast(CREATURE_PAGES[layout])
    assert [(c.name.title(), c.kind, c.size, c.stamina, c.scores["rs"]) for c in (hen, cat)] == [
        ("Mud Hen", "creature", "small", 12, 35),
        ("Gorse Cat", "creature", "giant", 150, 75),
    ]
    assert (hen.speed, cat.speed) == (BOOK.paces["very-slow"].value, 90)
    assert (hen.attacks, hen.immune, hen.half) == ((OwnAttack("peck", 30, Pool(1, 5)),), (), ())
    spine = OwnAttack("tail spine", 55, ranges=(4, 8, 12, 16, 20), venom=(4, 6))
    assert cat.attacks == (OwnAttack("bite", 65, Pool(5)), spine)
    assert (cat.immune, cat.half) == (("sonic",), ("laser", "projectile"))
    assert "89" not in hen.note


@pytest.mark.parametrize(
    ("lines", "attacks"),
    [
        (
            "Attack 55 (tail), 40 (horn)\nDamage 3d10 horn,\nor 2-20 tail",
            [OwnAttack("horn", 40, Pool(3)), OwnAttack("tail", 55, Pool(2))],
        ),
        (
            "Attack 50/35\nDamage 1d10 bite, 2d10+2 kick",
            [OwnAttack("bite", 50, Pool(1)), OwnAttack("kick", 35, Pool(2, 10, 2))],
        ),
        (
            "Attack 45\nDamage 1d2 sting\nSpecial Attack S3/T2 Poison",
            [OwnAttack("sting", 45, Pool(1, 2), venom=(3, 2))],
        ),
        (
            "Attack 40\nDamage 1d10 nip\nSpecial Attack: Charge: attack score 65, 4d10 damage",
            [OwnAttack("nip", 40, Pool(1)), OwnAttack("charge", 65, Pool(4))],
        ),
        (
            "Attack 45\nDamage 2d10 tongue\nSpecial Attack Tongue strikes those 4m away",
            [OwnAttack("tongue", 45, Pool(2), reach=4)],
        ),
    ],
)
def test_each_attack_has_its_own_figures(lines, attacks):
    (it,) = cast(f"Newt\nStamina 30\n{lines}")
    assert list(it.attacks) == attacks


@pytest.mark.parametrize(
    ("line", "immune", "half"),
    [
        ("Needlers have no effect; lasers do half damage", ("needler",), ("laser",)),
        ("Immune to gas but double damage from fire", ("gas",), ()),
        ("Half damage from explosives when it is buried", (), ()),
    ],
)
def test_special_defenses(line, immune, half):
    (it,) = cast(f"Newt\nSTA 9; ATT 40; DM 1d10; SD {line}")
    assert (it.immune, it.half) == (immune, half)


def test_a_beast_does_not_carry_what_its_description_names():
    (it,) = cast(
        "Newt\nSTA 9; ATT 40; DM 1d10\nIts skin is sold for albedo suits, and shrugs off a knife."
    )
    assert (it.suit, it.weapons) == ("", ())


MODULE = """4) Rigger A
Rigger A (RW --, M 41, PS 3, IM 4, RS 40, STA 55.) swings his chain at the first one through, \
and runs when he is down to 20 points.
5) Rigger B
Rigger B (RW 63, M27, PS2, IM7, RS 65, STA 35) lies on the gantry with her needler rifle. \
She wears an albedo suit."""


@pytest.mark.parametrize("width", range(22, 130, 3))
def test_scores_inside_sentences_wherever_the_lines_break(width):
    a, b = cast(wrapped(MODULE, width))
    assert (a.name, a.printed) == ("Rigger A", {"rw": NO_GUN, "m": 41, "ps": 3, "im": 4})
    assert (b.name, b.printed) == ("Rigger B", {"rw": 63, "m": 27, "ps": 2, "im": 7})
    assert a.scores == dict.fromkeys(a.scores, 45) | {"rs": 40, "sta": 55}
    assert ([w.id for w in a.weapons], a.suit) == (["chain"], "")
    assert ([w.id for w in b.weapons], b.suit) == (["needler-rifle"], "albedo-suit")
    assert b.note == "Rigger B lies on the gantry with her needler rifle. She wears an albedo suit."


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("In the hold wait two raiders (RW 40, M 30) with axes.", ["Raider 1", "Raider 2"]),
        ("The boss, a Vrusk named Zik-Tal (RW 40, M 30), has an axe.", ["Zik-Tal"]),
        (
            "Dr. Omm (RW 40, M 30) has an axe. Bo Lind (RW 40, M 9) has one axe.",
            ["Dr. Omm", "Bo Lind"],
        ),
        ("Mates B and C (RW 40, M 30 each) rush the party with axes.", ["Mate 1", "Mate 2"]),
        ("The sentry has RW 40, M 30 and an axe.", ["Sentry"]),
        ("Ila Renn is a smuggler with an axe. Her scores are RW 40, M 30.", ["Ila Renn"]),
        ("Three riggers (RW 40, M 30) attack with axes.", ["rigger 1", "rigger 2", "rigger 3"]),
    ],
)
def test_a_name_is_found_in_its_sentence(text, names):
    found = cast(text)
    assert [who.name.lower() for who in found] == [name.lower() for name in names]
    assert all(who.printed["rw"] == 40 and who.weapons[0].id == "axe" for who in found)


@pytest.mark.parametrize(
    "sentence",
    [
        "He has no laser pistol.",
        "He lost his laser pistol.",
        "He gives up if a character shows a laser pistol.",
        "He is third in the chain of command, and sits in a chair.",
        "He hates the Sathar.",
    ],
)
def test_what_is_not_theirs_is_not_taken(sentence):
    (who,) = cast(f"Ann: DEX 50\n{sentence}")
    assert (who.weapons, who.race, who.note) == ((), "human", sentence)


SHEET = """Ket Amsel (Dralasite)
STR/STA 60/55 DEX/RS 40/45
Skills: Projectile Weapons 3, Martial Arts 2, Technician 1
Equipment: automatic rifle, albedo screen, power beltpack, sonic sword, 2 doze grenades, 250 Cr"""


@pytest.mark.parametrize("width", range(22, 70))
def test_a_sheet_wherever_the_lines_break(width):
    (who,) = cast(wrapped(SHEET, width))
    assert who.skills == {"projectile": 3, "martial-arts": 2, "technician": 1}
    assert [each[:2] for each in who.weapons] == [
        ("auto-rifle", 20),
        ("sonic-sword", 20),
        ("doze-grenade", 2),
    ]
    assert (who.screen, who.power, who.credits) == ("albedo-screen", "beltpack", 250)
    assert (who.note, who.equipment) == ("", "")


SCORES_LAST = """Medic
Skills: Medical 2
Equipment: laser pistol, 60 SEU, medkit, lucky coin
STR/STA 35/50 (20), DEX/RS 55/55

Odo Finch
An old Yazirian courier who talks too much and has never once been on time.
Skills: Gyrojet Weapons 1
Equipment: gyrojet pistol, 25 rockets, skeinsuit
STR/STA 45/40, DEX/RS 50/50

Level 3 security robot: STA 100, sonic stunner, inertia screen

2 hover cycles, each with a forward-mounted laser rifle

Old Faithful (Explorer)
Top speed: 200
Weapons: turret machine gun (400 rounds), rear grenade mortar
Driver: Odo Finch"""


def test_scores_last_then_a_robot_and_vehicles():
    fight = read_whole(SCORES_LAST)
    medic, odo, robot = fight.characters.values()
    assert (medic.name, medic.gauge, medic.skills) == ("Medic", (20, 50), {"medical": 2})
    assert medic.weapons == (Carried("laser-pistol", 20, 2),)
    assert medic.equipment == "medkit, lucky coin"
    assert (odo.race, odo.skills, odo.suit) == ("yazirian", {"gyrojet": 1}, "skeinsuit")
    assert odo.weapons == (Carried("gyrojet-pistol", 5, 2),)
    assert (robot.kind, robot.level, robot.screen) == ("robot", 3, "inertia-screen")
    assert robot.body.seu > 0
    one, two, old = fight.vehicles.values()
    assert (one.name, two.name, two.type) == ("Hover cycle 1", "Hover cycle 2", "hover-cycle")
    assert [each[:3] for each in two.mounts] == [("laser-rifle", "", "forward")]
    assert (old.name, old.craft.top_speed, old.driver) == ("Old Faithful", 200, odo.id)
    assert (odo.aboard, old.craft.speed) == (old.id, 0)
    assert [each[:3] for each in old.mounts] == [
        ("machine-gun", "", "all"),
        ("grenade-mortar", "", "rear"),
    ]
    assert (old.mounts[0].loaded, old.mounts[0].spare) == (200, 1)


def test_what_a_crew_carries_is_not_a_mount():
    text = "Ground car, with a machine gun. Its crew have laser rifles and a needler pistol."
    (car,) = read_whole(text).vehicles.values()
    assert [each.weapon for each in car.mounts] == ["machine-gun"]
    assert "Laser rifle is named, but is not mounted" in said(text)


def test_a_vehicle_in_a_sentence_keeps_its_own_gun():
    fight = read_whole("Ann: STA 40\nShe flies a jetcopter armed with a heavy laser.")
    assert fight.characters["ann"].weapons == ()
    assert [each.weapon for each in fight.vehicles["jetcopter"].mounts] == ["heavy-laser"]


def test_a_robot_in_the_creatures_layout():
    text = "GATE ROBOT\nLevel: 3\nType: Security\nIM/RS: 6/60\nStamina: 90\nAttack: 60"
    (it,) = cast(f"{text}\nWeapons: stunstick")
    assert (it.kind, it.level, it.stamina, it.weapons[0].id) == ("robot", 3, 90, "stunstick")


def test_a_beast_with_no_attack_is_still_a_beast():
    (it,) = cast("Moth\nType Tiny Herbivore\nIM/RS +3/30\nStamina 2\nAttack None\nDamage None")
    assert (it.kind, it.attacks) == ("creature", ())


def test_a_modules_table_with_narrow_columns():
    one, two = cast(
        "   RW  M PS STA Weapon\nThug 1  45 30 3  50 laser pistol\nThug 2 -- 40 4 65 club"
    )
    assert (one.name, one.printed["rw"], one.weapons[0].id) == ("Thug 1", 45, "laser-pistol")
    assert (two.name, two.printed["rw"], two.stamina) == ("Thug 2", NO_GUN, 65)


def test_a_page_number_counts_nothing():
    (who,) = cast("Bo\nSTR 50\n12\nSTA\n35\nWeapons: laser pistol,\n13\nknife")
    assert (who.stamina, who.weapons) == (35, (Carried("laser-pistol", 20), Carried("knife", 1)))


def test_a_sheets_half_scores_leave_skill_to_be_added():
    (sheet,) = cast("Ann: STR/STA 50/50, DEX/RS 60/60, RW 30, M 30; Beam 2")
    (module,) = cast(text := "Ann: STR/STA 50/50, DEX/RS 60/60, RW 50, M 30; Beam 2")
    assert (sheet.printed, module.printed) == ({}, {"rw": 50})
    assert "RW 50 is used as printed" in said(text)


SUBJECTS = ["The door", "Anyone", "A Vrusk", "Each player", "Level 2", "The Explorer", "Damage"]
PREDICATES = [
    "with STR 60 or more can lift it",
    "must pass an RS check at -20",
    "(STA 200) is locked",
    "takes 2d10 damage per 3 turns",
    "is 10 m away, at level 3",
    "may attack 2 times with a laser pistol",
    "has a speed of 40 and a number of uses",
    "needs DEX 50 to climb the rope",
]
TITLES = ["Chapter 4", "1-2", "Frontier Explorer", "Notes:", "Type", "Move", "17", "Name: Dock", ""]


def test_a_page_with_no_stat_block_gives_nobody():
    luck = random.Random(1)

    def paragraph():
        said = (f"{luck.choice(SUBJECTS)} {luck.choice(PREDICATES)}." for _ in range(3))
        noise = "".join(luck.choices("abcxyz 0123/,;:()-\t", k=luck.randrange(30)))
        return f"{luck.choice(TITLES)}\n{wrapped(' '.join(said), luck.randrange(25, 200))}\n{noise}"

    for _ in range(300):
        with pytest.raises(BadInputError, match="nobody was found"):
            pytest.fail(said(page := "\n".join(paragraph() for _ in range(3))) + f"\nfrom\n{page}")


@pytest.mark.parametrize(("kind", "characters"), [("text", 6), ("csv", 7)])
def test_the_manuals_examples(kind, characters):
    manual = (Path(__file__).parents[3] / "docs" / "importing.md").read_text(encoding="utf-8")
    fight = read_whole(manual.partition(f"```{kind}\n")[2].partition("```")[0])
    (vehicle,) = fight.vehicles.values()
    assert (len(fight.characters), vehicle.driver) == (characters, "vek-tarn")
    assert vehicle.mounts[0].weapon == "machine-gun"


PRINTED = "RW 55, M 40, PS 3, IM 5, RS 50 and STA 48"


@pytest.mark.parametrize(
    ("above", "lead", "names"),
    [
        ("AREA 7: THE PUMPS", "Two pirates stand watch. Each has", ["Pirate 1", "Pirate 2"]),
        ("", "There are two old guards here. They have", ["Old guard 1", "Old guard 2"]),
        ("12. GUARD ROOM", "A Vrusk technician works here. He has", ["Vrusk technician"]),
        ("Sergeant Boyle", "A tired man sits here. He has", ["Sergeant Boyle"]),
        ("Sergeant Boyle", "Two dogs follow him. He has", ["Sergeant Boyle"]),
    ],
)
def test_scores_after_a_pronoun_are_for_whoever_it_stands_for(above, lead, names):
    for rest, told in (("and a club.", "{} a club."), ("and carries a club.", "carries a club.")):
        people = read_roster(f"{above}\n\n{lead} {PRINTED}, {rest}", BOOK).fight().characters
        assert [each.name for each in people.values()] == names
        for who in people.values():
            assert (who.printed["rw"], who.stamina, who.weapons[0].id) == (55, 48, "club")
            assert who.note.endswith(told.format(lead))


def test_a_name_that_seems_to_be_a_places_is_doubted():
    assert "seems to be that of a place" in said(f"ROOM 4\n{PRINTED}")


@pytest.mark.parametrize("mark", ",;:")
def test_a_race_may_open_the_brackets_in_a_sentence(mark):
    (who,) = cast(f"Their leader, Vex Harrow (Yazirian{mark} {PRINTED}), has a club.")
    assert (who.name, who.race) == ("Vex Harrow", "yazirian")


@pytest.mark.parametrize(
    ("words", "uses", "hours"),
    [("once in 4 hours", 1, 4), ("twice a day", 2, 20), ("3 times per hour", 3, 1)],
)
def test_a_special_attack_may_say_how_often(words, uses, hours):
    (beast,) = cast(f"Hound: STA 60; ATT 55; DM 2d10 bite; SA spit ATT 40, 1d10, {words}")
    assert [(each.uses, each.renews) for each in beast.attacks] == [(0, 0), (uses, hours)]


CREW = "Silk: STA 40\n\nTwo thugs (RW 40, STA 35) have auto pistols.\n\n"


@pytest.mark.parametrize("stop", [". ", ", ", "\n", "; "])
def test_a_vehicle_is_found_and_seats_its_crew_however_its_line_goes_on(stop):
    fight = read_whole(f"{CREW}Hover car{stop}Driver: Silk{stop}Passengers: the two thugs")
    (car,) = fight.vehicles.values()
    assert (car.name, car.driver) == ("Hover car", "silk")
    assert [each.name for each in fight.occupants(car)] == ["Silk", "Thug 1", "Thug 2"]


def test_passengers_who_are_missing_or_too_many_are_marked_and_a_count_is_not():
    assert "'Zed' is not here" in said(f"{CREW}Hover car. Passengers: Silk and Zed")
    assert "It seats 2, and 3 are aboard" in said(f"{CREW}Hover cycle. Riders: Silk, thugs")
    assert "not here" not in said(f"{CREW}Hover car. Passengers: 6. Crew: none")


@pytest.mark.parametrize(
    ("several", "one"),
    [
        ("Crewmen", "Crewman"),
        ("Mercenaries", "Mercenary"),
        ("Zombies", "Zombie"),
        ("Thieves", "Thief"),
        ("Bosses", "Boss"),
        ("Sathar", "Sathar"),
        ("Guards of the Queens", "Guard of the Queens"),
        ("RIGGERS", "RIGGER"),
    ],
)
def test_each_of_a_group_is_named_in_the_singular(several, one):
    first, _ = read_whole(f"2 {several}: STA 40").characters.values()
    assert (first.name, first.group) == (f"{one} 1", several)


@pytest.mark.parametrize(
    ("above", "opening"),
    [
        (
            "AREA 4. THE HOLD\n\nIt is dark\nin here.\n\nIt drips.",
            ("The Hold", "It is dark in here.\n\nIt drips."),
        ),
        (
            "The door is open, and the\nlights are out.",
            ("", "The door is open, and the lights are out."),
        ),
        ("", ("", "")),
    ],
)
def test_what_comes_before_the_first_block_sets_the_scene(above, opening):
    assert read_roster(f"{above}\n\nSilk: STA 40", BOOK).opening == opening
