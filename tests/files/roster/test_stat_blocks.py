import pytest

from sfcore import BadInputError
from sfcore.dice import Pool
from sfcore.files.roster import read_roster
from sfcore.model.character import Carried
from tests.support.rosters import BOOK, cast, said


@pytest.mark.parametrize(
    "text",
    [
        "Vek: STR/STA 55/45, DEX/RS 60/50, IM 5; Beam Weapons 2; laser pistol, skeinsuit",
        "vek str/sta 55/45 dex/rs 60/50 beam weapons 2 laser pistol skeinsuit",
        (
            "VEK\r\nSTR/STA 55/45  PS 3\r\nDEX/RS 60/50  IM 5\r\nRW 30 M 30\r\n"
            "SKILLS: BEAM WEAPONS (2)\r\nEQUIPMENT: LASER PISTOL, SKEIN-SUIT"
        ),
        (
            "**Vek** (Human male, Military PSA)\n\n- STR/STA: 55 / 45\n- DEX/RS: 60 / 50\n"
            "- Level 2 Beam Weapons\n\nHe carries a laser pistol and wears a military skeinsuit."
        ),
        (
            "[b]Name:[/b] Vek\nStrength: 55\nStamina: 45\nDexterity: 60\nReaction Speed: 50\n"
            "PSA: Military\nSkills: Beam Weapons - 2\nWeapons: laser pistol\nDefense: skeinsuit"
        ),
        "Vek\nSTR/STA\n55/45\nDEX/RS\xa060/50\nBeam LVL 2. Laser pistol. Skeinsuit.",
        "Vek\nSTR/STA DEX/RS IM\n55/45 60/50 5\nBeam 2, laser pistol, skeinsuit",
        (
            "| Name | STR/STA | DEX/RS |\n|---|---|---|\n| Vek | 55/45 | 60/50 |\n"
            "Beam 2, laser pistol, skeinsuit"
        ),
        "Vek\nSTR\t55\tSTA\t45\nDEX\t60\tRS\t50\nBeam\t2\nlaser pistol\tskeinsuit",
        "Vek, STR 55, STA 45, DEX 60, RS 50, Beam 2, laser pistol, skeinsuit",
    ],
    ids=range(10),
)
def test_one_character_however_it_is_printed(text):
    (vek,) = cast(text)
    assert vek.name.lower() == "vek"
    assert [vek.scores[each] for each in ("str", "sta", "dex", "rs")] == [55, 45, 60, 50]
    assert (vek.skills, vek.suit) == ({"beam": 2}, "skeinsuit")
    assert vek.weapons == (Carried("laser-pistol", 20),)


@pytest.mark.parametrize(
    "text",
    [
        "Ana Roo (Vrusk) DEX/RS 50/55, knife\nTolo DEX/RS 60/65, whip",
        "Ana Roo\nVrusk female\nDEX/RS 50/55\nknife\n\nTolo\nDEX/RS 60/65\nwhip",
        "Ana Roo\nRace: Vrusk\nDEX/RS 50/55\nknife\nTolo\nRace: Human\nDEX/RS 60/65\nwhip",
        (
            "         Ana Roo  Tolo\nRace     Vrusk    Human\nDEX/RS   50/55    60/65\n"
            "Weapons  knife    whip"
        ),
        "\tAna Roo\tTolo\nRace\tVrusk\tHuman\nDEX/RS\t50/55\t60/65\nWeapons\tknife\twhip",
        "Name Race DEX/RS Weapon\nAna Roo Vrusk 50/55 knife\nTolo Human 60/65 whip",
    ],
    ids=range(6),
)
def test_several_keep_their_own_figures(text):
    assert [(c.name, c.race, c.scores["rs"], c.weapons[0].id) for c in cast(text)] == [
        ("Ana Roo", "vrusk", 55, "knife"),
        ("Tolo", "human", 65, "whip"),
    ]


@pytest.mark.parametrize("heading", ["3 Pirates", "Pirates (3)", "Pirates x3"])
def test_a_count_makes_a_group(heading):
    pirates = cast(f"{heading}\nSTR/STA 50/50")
    assert [(c.name, c.group) for c in pirates] == [(f"Pirate {n}", "Pirates") for n in (1, 2, 3)]


def test_ammunition_goes_to_the_weapon_that_takes_it():
    (who,) = cast(
        "Ann: DEX 50; auto rifle (3 clips), laser pistol, doze grenades (2), "
        "two 20-SEU powerclips, power beltpack (35 SEU)"
    )
    assert who.weapons == (
        Carried("auto-rifle", 20, 3),
        Carried("laser-pistol", 20, 2),
        Carried("doze-grenade", 2),
    )
    assert (who.power, who.body.seu) == ("beltpack", 35)


@pytest.mark.parametrize(
    "text",
    [
        (
            "Dune Stalker\nTYPE: Large carnivore\nNUMBER: 1-4\nMOVE: Fast\nIM/RS: 6/55\n"
            "STAMINA: 120\n"
            "ATTACK: 60\nDAMAGE: 3d10 bite\nSPECIAL ATTACK: Poison S5/T3\nSPECIAL DEFENSE: None"
        ),
        "Dune Stalker (large): MV 90 m; IM/RS 6/55; STA 120; ATT 60; DM 3d10; SA S5/T3; SD none",
        "dune stalker, large, move fast, im/rs 6/55, sta 120, att 60, dm 3d10, sa poison s5/t3",
    ],
    ids=range(3),
)
def test_a_creature(text):
    (it,) = cast(text)
    assert (it.kind, it.size, it.speed, it.scores["rs"]) == ("creature", "large", 90, 55)
    blow = next(((a.damage, a.venom) for a in it.attacks), (it.blow, it.venom))
    assert (it.stamina, it.attack, blow) == (120, 60, (Pool(3), (5, 3)))


def test_a_robot_takes_its_figures_from_its_level_and_type():
    (it,) = cast("Warbot, level 5: heavy laser")
    assert (it.kind, it.attack, it.scores["rs"], it.stamina) == ("robot", 80, 80, 500)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ann: DEX 50", "Not given, so 45: STR, STA, RS, INT, LOG, PER, LDR."),
        ("Ann: DEX 50", "Taken to be Human, as no race is given"),
        ("Ann: DEX 50\nlazer pistol", "'lazer pistol' is not in the rulebook; did you mean 'Las"),
        ("Ann: DEX 50; Weapons: plasma gun", "'plasma gun' is not in the rulebook"),
        ("Ann: DEX 50, no skeinsuit", "Named, but not taken to be theirs: skeinsuit"),
        ("Ann: DEX 500, RS 50", "must be from 1 to 200"),
        ("Ann: DEX 50, Beam Weapons", "Beam is left out: it needs a level"),
        ("Ann: DEX 50, knife, 2 powerclips", "no weapon here takes them"),
        ("Ann: DEX 50, skeinsuit, albedo suit", "Suit is already given"),
        ("Ann: DEX 50, inertia screen", "Check: The screen has no power"),
        ("Ann: RW 50, M 30", "Check: There is an RW, but no weapon was found"),
        ("Ann\nRace: Ul-Tak\nDEX 50", "the rulebook has no such race"),
        ("Vrusk guard: DEX 50", "Taken to be Vrusk, going by the words"),
        ("Tick\nATTACK: 50\nSTAMINA: 2d10+5", "STA 16"),
        ("Tick\nATTACK: 50\nSTAMINA: 2d10+5", "Check: STA is to be rolled, 2d10+5"),
        ("The docks at night\n\nVek\nDEX 50", "'The docks at night': the text from here is in no"),
        ("Dock Nine\nVek\nDEX 50", "Check: The name could also be 'Vek'"),
        ("Ann: DEX 50\n\nDEX 60", "Left out: Line 3, 'DEX 60': these figures have no name"),
        ("Ann: DEX 50\nHer hound (STA 20) bites.", "a figure that is not used: 'STA 20'"),
    ],
)
def test_nothing_is_guessed_or_dropped_silently(text, words):
    assert words in said(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Once upon a time", "nobody was found"),
        ("x" * 2_000_001, "2 MB"),
        ("x" * 300_001, "300,000 characters"),
        ("Ann: DEX 50\n" * 1001, "at most 1,000 characters"),
        ("50 Thugs: DEX 50\n" * 21, "at most 1,000 characters"),
        ("\n" * 30_001, "30,000 lines"),
        ("DEX 50 " * 1000, "5,000 characters"),
        ("D\0E\0X\0", "not plain text"),
        ("STR/STA 50/50", "these figures have no name"),
        ("NUMBER:\n1-2\nIM/RS:\n5/50\nATTACK:\n40", "these figures have no name"),
        ("Goblin\nSTR 8 DEX 14 CON 10 INT 10 WIS 8", "too low for this game"),
        ("Mud Hen Great Blue Sloth\nIM/RS 5/50 4/40", "does not hold 2 names"),
        ("Name,Age,Team\nAnn,34,Sales", "no score could be read"),
        ("Level 2\nThe stairs go down.", "nobody was found"),
        ("Wolf\nHP 37\nAttack 5\nDamage 2d6", "an attack here, but no stamina"),
        ("Drawn by Ann Lee\n\nSTA 20, ATT 40", "these figures have no name"),
        ("So I threw the dice and I now have STR/STA 50/50.", "these figures have no name"),
    ],
    ids=range(17),
)
def test_refusals(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read_roster(text, BOOK)
