import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sfcore import BadInputError, load_scenario, play_scenario
from sfcore.cli import main
from sfcore.dice import Pool
from sfcore.files.library import keep
from sfcore.files.roster import read_roster
from sfcore.files.roster.export import roster_as_csv
from sfcore.files.roster.labels import LABELS
from sfcore.files.roster.preview import preview_lines
from sfcore.files.scenario import examples
from sfcore.model.character import Carried
from sfcore.model.sheets import new_character
from sfcore.model.weapons import weapon_names
from sfcore.play.limits import check_fight
from tests.support.rosters import ARMED, BOOK, cast, read_whole, said

quick = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def sheet(who):
    """All but its place in one fight."""
    skills = {name: level for name, level in who.skills.items() if level}
    body = who.body._replace(aboard="")
    return who._replace(id="", heading=0, died_on=None, last_setting=None, skills=skills, body=body)


def comes_back(*characters):
    return [*map(sheet, cast(roster_as_csv(BOOK, characters)))] == [*map(sheet, characters)]


@pytest.mark.parametrize("name", examples())
def test_the_survivors_of_a_fight_come_back_whole(name):
    fight = play_scenario(load_scenario(examples()[name]), 1).fight
    people = keep(fight, "", fight.characters).characters
    assert not people or comes_back(*people)


def test_every_new_figure_comes_back_and_so_do_vehicles_and_their_crews():
    fight = load_scenario(ARMED).fight
    again = read_whole(roster_as_csv(BOOK, [*fight.pieces()]))
    assert (again.characters, again.vehicles) == (fight.characters, fight.vehicles)


def test_an_export_of_the_first_release_comes_in():
    text = (Path(__file__).parent / "first-release.csv").read_text(encoding="utf-8")
    vek, tick, guard = cast(text)
    assert (vek.name, vek.race, vek.gauge, vek.printed) == ("Vek", "yazirian", (31, 45), {})
    assert (vek.skills, vek.screen, vek.body.seu) == ({"beam": 2, "melee": 1}, "albedo-screen", 35)
    assert (vek.weapons, vek.note) == ((Carried("laser-pistol", 12, 2),), "Owes a rifle to Bo")
    assert (tick.kind, tick.attack, tick.blow, tick.venom) == ("creature", 35, Pool(1, 5), (2, 4))
    assert (guard.kind, guard.level, guard.attack, guard.power) == ("robot", 3, 60, "")


def test_copied_cells_with_a_nickname_and_numbered_columns():
    text = "Name\tSTR/STA\tArmor\tScreen\tWeapon 1\tWeapon 2\n"
    text += '"Slim" Odo\t65/60\tSkeinsuit\tInertia\tGyrojet rifle\tAxe\n'
    odo, ula = cast(text + "Ula, the Third\t40/35\t\t\tWhip\t")
    assert (odo.name, odo.suit, odo.screen) == ('"Slim" Odo', "skeinsuit", "inertia-screen")
    assert [each.id for each in odo.weapons] == ["gyrojet-rifle", "axe"]
    assert (ula.name, ula.stamina, ula.weapons[0].id) == ("Ula, the Third", 35, "whip")
    assert "The screen has no power" in said(text)


@pytest.mark.parametrize("weapon", weapon_names(BOOK))
def test_wounds_and_ammunition_come_back(weapon):
    values = {"weapons": [weapon], f"{weapon}.loaded": 0, f"{weapon}.spare": 3, "stamina": -4}
    values |= {"power": "backpack", "seu": 0, f"{weapon}.on_pack": True, "venom": "S2/T9"}
    values |= {"gear": ["gas-mask", "anti-shock"], "armor": "torex", "bare": ["head"]}
    who = new_character(BOOK, "ann", values | {"note": 'Says "no",\ntwice; é'})
    assert comes_back(who._replace(body=who.body.plus("poisoned", 4, 5).plus("sprained")))


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "'=1", "'Tis", "-", "None", "Total", "007", "Name"]
)
def test_a_name_stays_text(name):
    who = new_character(BOOK, "ann", dict.fromkeys(("name", "side", "group", "note"), name))
    _, row = csv.reader(io.StringIO(roster_as_csv(BOOK, [who])))
    assert not [cell for cell in row if cell.startswith(tuple("=+-@"))]
    assert comes_back(who)


@pytest.mark.parametrize(
    "text",
    [
        'Name,STR/STA,Weapons\nZoë,55/40,"laser pistol, knife"\n',
        "\ufeffsep=;\r\nNAME;Strength;Stamina;Weapons;;\r\n;;;\r\nZoë;55,0;40;laser pistol,knife;",
        "Name\tSTR\tSTA\tWeapon\tWeapon\nZoë\t55.0\t 40 \tLaser Pistol\tKnife",
        'Name, STR, STA, Beam, Gear\rZoë, 55, 40, n/a, "laser pistol; knife"\r',
        "Name,Zoë\nSTR,55\nSTA,40\nWeapons,laser pistol and knife",
    ],
    ids=range(5),
)
def test_as_spreadsheets_save_it(text):
    (zoe,) = cast(text)
    assert (zoe.name, zoe.scores["str"], zoe.stamina) == ("Zoë", 55, 40)
    assert [each.id for each in zoe.weapons] == ["laser-pistol", "knife"]


def test_what_is_not_a_character_is_named():
    text = said("Our crew,,\nName,DEX,Dexterty,RS\nAnn,1.234,5,40,extra\nTotal,50,\nIn May,,")
    assert "Line 1, 'Our crew': it is above the headings" in text
    assert "'Dexterty': this column is not read; did you mean 'dexterity'?" in text
    assert "'DEX 1.234' is left out: must be a whole number" in text
    assert "Line 3, 'extra': it is under no heading" in text
    assert text.count("this row is not a character") == 2


def test_units_thousands_and_sides_as_people_type_them():
    text = 'Name,Side,STA\n,,(points),\n,(team),pts\nAnn,Law,"1,200"\nBo,law.,\uff15\uff10'
    found = read_roster(text, BOOK).characters()
    assert [(each.side, each.stamina) for each in found] == [("Law", 1200), ("Law", 50)]


def test_an_open_quote_does_not_swallow_the_rows_after_it():
    with pytest.raises(BadInputError, match=r"line 2.*quote"):
        read_roster('Name,DEX,Note\nAnn,50,"tall\nBob,40,short\n', BOOK)


def test_the_command(tmp_path, capsys):
    path = tmp_path / "crew.csv"
    path.write_text("Name,DEX\nZoë,60\n", encoding="utf-8")
    assert main(["roster", str(path)]) == 0
    assert "DEX/RS 60/45" in capsys.readouterr().out
    path.write_text("Name,DEX\nZoë,60\n", encoding="cp1252")
    assert main(["roster", str(path)]) == 2
    assert "line 2: this is not UTF-8 text; save it as" in capsys.readouterr().err


WORDS = ["STR/STA", "IM/RS", "Name", "DEX", "55/45", "0", "2", "-7", "999999", "2d10", "S5/T3"]
WORDS += ["robot", "warbot", "knife", "laser pistol", "clips", "spare", "loaded", "beltpack", "٣"]
WORDS += ["leather", "torex", "on pack", "Poisoned (turns 2)", "fast", "Vrusk", "x", "²", ""]
GAPS = [" ", " ", "  ", ", ", ",", ";", ": ", "\n", "\n", "\n\n", "\t", "|", '"', " (", ")", "/"]
words = st.sampled_from(WORDS) | st.sampled_from(sorted(LABELS)) | st.text(max_size=4)
prose = st.lists(st.tuples(words, st.sampled_from(GAPS)).map("".join), max_size=30).map("".join)
rows = st.lists(st.lists(words, min_size=1, max_size=5), max_size=4)
tables = st.builds(lambda r, gap: "\n".join(map(gap.join, r)), rows, st.sampled_from(GAPS))
starts = st.sampled_from(
    [
        "",
        "Ann DEX 50 ",
        "Name,DEX,",
        "A B\nSTR/STA 1/2 3/4\n",
        "Name STR DEX\n",
        "Aircar, ",
        "Tick\nSTA 9 ATT 40 DM ",
        "Tick\nSTA 9 ATT 40, SA ",
        "Ann (RW 40, M 30) ",
    ]
)


@quick
@given(starts, prose | tables)
def test_any_text_is_read_or_refused(start, text):
    try:
        reading = read_roster(start + text, BOOK)
    except BadInputError:
        return
    assert list(preview_lines(reading))
    fight = reading.fight()
    check_fight(fight)
    assert len([*fight.pieces()]) == sum(each.number for each in reading.found)
    assert not fight.characters or comes_back(*fight.characters.values())
