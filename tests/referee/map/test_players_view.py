"""Nothing that the referee keeps back reaches the HTML that is sent to the players."""

import re
from itertools import groupby, permutations
from random import Random

import pytest

from referee.map.players import players_html
from referee.update import for_players
from sfcore import RecordedDice, RefereeError, actions, resolve
from sfcore.model.fight import Structure
from sfcore.play.agenda import agenda, passing
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for
from sfcore.play.public_log import PUBLIC
from sfcore.wording.lines import SENTENCES
from sfcore.wording.players_view import players_view
from tests.support.random_actions import action_in
from tests.support.random_fights import random_fight
from tests.support.table_top import Page, TableTop

AMBUSH = """
[characters.ann]
side = "Party"
at = [0, 0]
weapons = ["laser-pistol"]
[characters.guard]
name = '<img src="x">'
side = "Gang"
sta = 77
at = [20, 0]
"""
SNIPER = """
[characters.lurker]
name = "Sniper"
side = "Cult"
hidden = true
at = [500, 40]
weapons = ["laser-rifle"]
"""


def sent(top):
    return for_players(top.app)[0]


def html_of(fight, entries):
    return str(players_html(players_view(fight, reversed(entries))))


def evening(seed):
    """Each state of a random fight, with its log. Some start hidden, and all have a code name."""
    random = Random(seed)
    fight = resolve(random_fight(random), actions.LayOut()).fight._replace(players="red")
    for number, piece in enumerate(fight.pieces()):
        secret = {} if isinstance(piece, Structure) else {"hidden": random.random() < 0.4}
        fight = fight.put(piece._replace(name=f"Code{number}x", **secret))
    entries = []
    for _ in range(40):
        action, dice = action_in(fight, random), RecordedDice.rolling(random.getrandbits(32))
        if isinstance(action, actions.Add | actions.Muster):
            continue  # A copy would share its original's name.
        try:
            outcome = resolve(fight, action, dice, force=True)
        except RefereeError:
            continue
        entries.append(entry_for(fight, Attempt(action, tuple(dice.answers), force=True), outcome))
        fight = outcome.fight
        yield fight, entries


@pytest.mark.parametrize("seed", range(25))
def test_no_hidden_name_no_id_and_no_figure_in_the_log(seed):
    for fight, entries in evening(seed):
        html = html_of(fight, entries)
        for piece in fight.pieces():
            assert not (
                getattr(piece, "hidden", False) and piece.name in html and "Code" in piece.name
            )
            assert "-" not in piece.id or piece.id not in html
        lines = " ".join(each.text for each in players_view(fight, entries).log)
        for name in sorted({n for e in entries for v in e.events for n in v.names.values()})[::-1]:
            lines = lines.replace(name, "")
        assert not re.search(r"\d|picked|overruled", lines, re.IGNORECASE)


@pytest.mark.parametrize("seed", range(25))
def test_the_view_does_not_depend_on_any_secret(seed):
    """Change every secret, and the players are sent the very same HTML."""
    *_, (fight, entries) = evening(seed)
    other = fight
    for who in fight.characters.values():
        if who.hidden:
            other = other.put(who._replace(name="Other", side="green", at=(1.0, 2.0), heading=7))
        elif who.side != "red":
            scores = {k: v * 2 for k, v in who.scores.items()}
            body = who.body._replace(stamina=who.stamina * 2, seu=99)
            other = other.put(who._replace(scores=scores, body=body, weapons=(), note="Secret"))
    for ride in fight.vehicles.values():
        if fight.side_of(ride.id) != "red":
            craft = ride.craft._replace(speed=ride.craft.speed * 2, top_speed=1, fuel=77)
            other = other.put(ride._replace(craft=craft._replace(steering="jammed-left")))
    for unit in (each for each in fight.squads.values() if each.side != "red"):
        other = other.put(unit._replace(bodies=unit.bodies * 2, started=unit.started * 2, dex=1))
    fudged = [
        entry._replace(
            attempt=Attempt(actions.EndTurn()),
            events=tuple(
                e._replace(rolls=(), modifiers=()) for e in entry.events if e.kind != "overruled"
            ),
        )
        for entry in entries
    ]
    assert html_of(other, fudged) == html_of(fight, entries)


def test_a_sniper_leaves_no_trace_until_it_fires():
    without = sent(TableTop().open_scenario(AMBUSH))
    top = TableTop().open_scenario(AMBUSH + SNIPER).go("map")
    top.send("map-drop", "lurker", "[100, 0]")
    assert sent(top) == without
    top.tap("Sniper, 45 of 45 · hidden", "Ann, 45 of 45", "Type dice", "Miss")
    assert "Sniper misses Ann." in sent(top)
    assert "Cult" in sent(top)
    assert "picked" not in sent(top).lower()
    assert sent(top.tap("Undo")) == without


def test_revealing_shows_it_but_not_where_it_crept_from():
    top = TableTop().open_scenario(AMBUSH + SNIPER).go("map")
    top.play(actions.Walk(("lurker",), (490, 40)))
    top.play(actions.Edit(("lurker",), {"hidden": False}))
    assert "Sniper" in sent(top)
    assert "500" not in sent(top)
    assert "walks" not in sent(top)


def test_enemy_health_is_a_word_until_the_referee_makes_it_the_players_side():
    top = TableTop().open_scenario(AMBUSH).go("map")
    text = Page(sent(top)).root.text
    assert "Ann 45 of 45" in text
    assert '<img src="x"> Unhurt' in text
    assert '<img src="x">' not in sent(top) + top.html
    assert "77 of 77" in sent(top.tap("Players", "Gang"))
    assert "45 of 45" not in sent(top)


@pytest.mark.parametrize("order", [*permutations(("Party", "Gang", "Cult"))])
def test_the_turn_reads_as_it_would_with_no_hidden_side(order):
    def told(scenario, sides):
        top = TableTop().open_scenario(scenario).play(actions.Initiative(order=sides)).go("players")
        headings = [top.text("whose")]
        while lines := agenda(top.fight).lines:
            headings.append(top.play(passing(top.fight, lines)).text("whose"))
        assert headings[-1] == "End of the turn"
        return [each for each, _ in groupby(headings)]

    assert told(AMBUSH + SNIPER, order) == told(AMBUSH, tuple(s for s in order if s != "Cult"))


@pytest.mark.parametrize(
    "add",
    [
        lambda top: top.tap("Pirate"),
        lambda top: top.tap("In new vehicles", "Pirate"),
        lambda top: top.tap("Vehicles", "Explorer"),
        lambda top: top.tap("Your own").type("Name", "Zed").tap("Add Zed"),
        lambda top: top.tap("Your own").type("Name", "Zed").tap("Roll up the scores", "Add Zed"),
        lambda top: top.tap("Zed", within="Library"),
        lambda top: top.go("library").tap("Add Zed to Gang"),
        lambda top: (
            top.tap("Paste stat blocks or a CSV")
            .reloaded()
            .go("library/import")
            .tap("Add to the fight")
        ),
    ],
)
def test_newcomers_are_hidden_whichever_way_they_come(add):
    top = TableTop().open_scenario(AMBUSH).send("import-text", value="Zed: STR/STA 55/45")
    top.send("import-library").go("fight").tap("Add", "Hidden from the players")
    before, pieces = sent(top), len([*top.fight.pieces()])
    top = add(top)
    assert len([*top.fight.pieces()]) > pieces
    assert sent(top) == before


def test_every_public_sentence_is_for_an_event_that_exists():
    assert PUBLIC.keys() <= SENTENCES.keys()
