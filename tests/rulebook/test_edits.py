"""What a referee may change, and that whatever is accepted still plays."""

import os
import re

import pytest
from hypothesis import HealthCheck, given, settings

from sfcore import BadInputError, RecordedDice, RefereeError, actions, objections, resolve, tell
from sfcore.files.packs import dump_pack, load_pack
from sfcore.files.saves import dump_rulebook, load_rulebook, to_json
from sfcore.rulebook import limits, standard_rulebook
from sfcore.rulebook.columns import columns
from sfcore.rulebook.edits import (
    OPEN_TABLES,
    Cell,
    cloned,
    differences,
    merged,
    rulebook_with,
    with_cells,
)
from sfcore.rules.referee.change_rulebook import revised
from sfcore.rules.referee.recruits import stock
from tests.support.random_actions import action_in
from tests.support.random_fights import fights, randoms
from tests.support.table import set_up
from tools.paths import ROOT

BOOK = standard_rulebook()


def edit(place, **cells):
    table, _, row = place.partition(".")
    return {table: {row: cells}}


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        (edit("figures.speed-per-die", value=0), "speed-per-die.value: must be from 5"),
        (edit("figures.biocort-points", value=0), "must be from 1"),
        (edit("breaches.bullet-rifle", over=0), "must be from 1"),
        (edit("figures.always-hits", value=96), "must be less than"),
        (edit("vehicles.explorer", seats=True), "must be a whole number"),
        (edit("vehicles.explorer", topspeed=1), "did you mean 'top_speed'"),
        (edit("vehicles.explorer", tag="book"), "unknown column"),
        (edit("vehicles.explorar", seats=1), "did you mean 'explorer'"),
        (edit("vehicle.explorer", seats=1), "did you mean 'vehicles'"),
        (edit("vehicles.sled", name="Sled"), "needs kind, top_speed, seats, terrain"),
        (edit("vehicles.thug", name="Thug"), "taken in opponents"),
        (edit("vehicles.My Sled", name="Sled"), "small letters"),
        (edit("control.skid", effect="explode"), "unknown effect"),
        (edit("control.skid", effect="going-down"), "unknown effect"),
        (edit("control.skid", high=190), "gap between “Skid” (140-190) and “Spin” (200-259)"),
        (edit("control.skid", high=200), "“Skid” (140-200) and “Spin” (200-259) overlap"),
        (edit("body_biped.head", low=2), "gap at one end"),
        (edit("columns.minus-1", blue=9), "colours overlap (2, 9, 4, 8)"),
        (edit("weapons.bow", ranges=[7, 25, 20, 100, 175]), "ranges must rise"),
        (edit("weapons.bow", ranges=[7, 0, 20, 100, 175]), "ranges must rise"),
        (edit("weapons.bow", ranges=[7, 25]), "must be 5 numbers"),
        (edit("weapons.bow", dice=0), "needs damage dice"),
        (edit("creatures.mordax", suit="albedo-screen"), "unknown suit"),
        (edit("rolls.initiative", dice="4"), "must have a die"),
        (edit("grenades.incendiary-grenade", dice=0), "needs either damage dice"),
        (edit("weapons.machine-gun", heavy=False), "“Heavy squad” needs “Machine gun”"),
        ({"vehicles": 3}, "must be a table of rows"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(edits, cause):
    with pytest.raises(BadInputError, match=re.escape(cause)):
        rulebook_with(edits)


@pytest.mark.parametrize("table", BOOK.data)
def test_every_standard_figure_can_be_confirmed(table):
    rows = BOOK.table(table)
    edits = {key: {k: c.of(row) for k, c in columns(table).items()} for key, row in rows.items()}
    confirmed = rulebook_with(load_pack(dump_pack({table: edits}))).table(table)
    assert {
        k: {c: each.of(row) for c, each in columns(table).items()} for k, row in confirmed.items()
    } == edits


def test_only_the_edited_figure_becomes_the_referees():
    book = rulebook_with(edit("vehicle_damage.turn-speed", amount=25))
    row = book.vehicle_damage["turn-speed"]
    assert (row.name, row.tag_of("amount"), row.tag_of("low")) == (
        "Turn Speed -25",
        "yours",
        "book",
    )
    assert load_rulebook(dump_rulebook(book)) == book


def test_a_pack_shows_what_it_would_replace():
    mine = edit("vehicles.explorer", seats=7, cost=1)
    theirs = edit("vehicles.explorer", seats=8, cost=1, top_speed=160)
    assert [(d.cell.column, d.now, d.then, d.clashes) for d in differences(mine, theirs)] == [
        ("seats", 7, 8, True),
        ("top_speed", 150, 160, False),
    ]
    assert merged(theirs, mine) == edit("vehicles.explorer", seats=7, cost=1, top_speed=160)


def test_the_documented_pack_opens_and_a_bad_one_names_its_line():
    page = (ROOT / "docs/rule-packs.md").read_text(encoding="utf-8")
    (pack,) = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert rulebook_with(load_pack(pack)).vehicles["sand-sled"].top_speed == 120
    with pytest.raises(BadInputError, match=r"line 4, vehicles\.hover-cycle\.top_speed"):
        load_pack(pack.replace("= 200", '= "fast"'))
    with pytest.raises(BadInputError, match="newer version"):
        load_pack("pack = 2")
    with pytest.raises(BadInputError, match="not a rule pack"):
        load_pack('title = "A scenario"')


def test_a_revised_vehicle_keeps_its_damage():
    fight = set_up(cycle={"type": "hover-cycle", "top_speed": 175 - 30})
    revise = actions.Revise(to_json(edit("vehicles.hover-cycle", top_speed=200)))
    assert resolve(fight, revise).fight.vehicles["cycle"].craft.top_speed == 200 - 30


def _any_value(random, book, row, column):
    if column.kind in {"number", "numbers"}:
        low, high = limits.of(column.table, row, column.id)
        size = column.size or random.randrange(4)
        numbers = [random.choice([low, high, random.randint(low, high)]) for _ in range(size + 1)]
        return numbers[0] if column.kind == "number" else sorted(numbers[1:])
    words = [*column.choices(book)]
    return random.choice(
        {
            "flag": [True, False],
            "dice": ["0", "1", "1d2", "50d10+1000", "1d10-1"],
            "text": ['{who} "<b>\\ é😀'],
            "choice": words,
            "choices": [[], words, words[:1]],
        }[column.kind]
    )


def _any_edits(random):
    """Many edits at once, pushed to their limits. Only those that are accepted are kept."""
    edits, _ = cloned({}, table := random.choice(OPEN_TABLES), [*BOOK.table(table)][-1], "Mine")
    book = rulebook_with(edits)
    for table in random.sample([*BOOK.data, *OPEN_TABLES, *["figures"] * 8], 8):
        for _ in range(8):
            row = random.choice([*book.table(table)])
            column = random.choice([*columns(table).values()])
            changes = {Cell(table, row, column.id): _any_value(random, book, row, column)}
            tried = with_cells(edits, changes)
            try:
                rulebook_with(tried)
            except BadInputError:
                continue
            edits = tried
    return edits


@given(fight=fights, random=randoms)
@settings(
    max_examples=int(os.environ.get("FIGHTS", "20")),
    derandomize="FIGHTS" not in os.environ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
def test_whatever_is_accepted_still_plays(fight, random):
    edits = _any_edits(random)
    assert load_pack(dump_pack(edits)) == edits
    book = rulebook_with(edits)
    try:
        fight = revised(fight, book)
    except BadInputError:
        return  # A piece is of a kind that the edits did away with.
    dice = RecordedDice.rolling(random.getrandbits(32))
    for ident in stock(book).keys() & {row for rows in edits.values() for row in rows}:
        fight = resolve(fight, actions.Recruit(ident, rolled=True), dice).fight
    for _ in range(80):
        action = action_in(fight, random)
        if isinstance(action, actions.Revise):
            continue
        try:
            objections(fight, action)
        except RefereeError:
            continue
        fight, events = resolve(fight, action, dice, force=True)
        assert all(tell(events))
