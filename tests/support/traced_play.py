"""Plays scenarios and asks queries, then prints as JSON what they read from the rulebook.

It runs as a program of its own, since a cache that an earlier test had filled would hide a read.
"""

import json
import sys

from sfcore import load_scenario, play_scenario
from sfcore.rulebook import Row, standard_rulebook
from sfcore.rules import travel
from sfcore.rules.activities.races import point_moves
from sfcore.rules.people.abilities import minutes_of_running
from sfcore.rules.space.sight import Spot, view_from
from sfcore.rules.vehicles.collisions import collisions
from tools.paths import ROOT

SCENARIOS = ("sfcore/examples/*.toml", "tests/scenarios/*.toml", "tests/rulebook/tours/*.toml")
# A tour gives no dice, so each is played until its misses, saves and mishaps have all come up.
SEEDS = range(0, 1200, 100)
# These list, check or describe what a table holds, whether or not it plays any part.
NOT_RULES = ("sfcore.files", "sfcore.wording", __name__)


def play_scenarios():
    for path in sorted(path for pattern in SCENARIOS for path in ROOT.glob(pattern)):
        scenario = load_scenario(path.read_text(encoding="utf-8"))
        for seed in SEEDS if path.parent.name == "tours" else [1]:
            failures = play_scenario(scenario, seed).failures
            assert not failures, f"{path.name}, seed {seed}: {failures}"


def ask_queries():
    """What the page asks of the rules outside any action."""
    fight = load_scenario("characters.ann = {}").fight
    book, ann = fight.rulebook, fight.characters["ann"]
    list(collisions(fight, ["ann"]))
    point_moves(book, ann, 5)
    minutes_of_running(book, ann)
    travel.drive(book, book.vehicles["ground-car"], 100, "clear", high=False)
    for way in book.transport.values():
        travel.ride(book, way, 100)
    travel.sound_kph(book)
    travel.skimmer_can_cross(book, 30)
    window = "obstacles.pane = { kind = 'window', points = [[9, -1], [9, 1]] }"
    view_from(load_scenario(f"characters.ann = {{}}\n{window}").fight, Spot((0, 0)), Spot((10, 0)))


def is_a_rule(frame):
    """Whether the code that is asking the rulebook is a rule's."""
    while frame.f_globals["__name__"].startswith(("sfcore.rulebook", "functools")):
        frame = frame.f_back
    return not frame.f_globals["__name__"].startswith(NOT_RULES)


def trace(read):
    """From now on, add `(table, row, field)` to `read` whenever a rule looks at a row."""
    book = standard_rulebook()
    places = {row: (name, row.id) for name in book.data for row in book.table(name).values()}

    def look_at(row, field):
        if row in places and is_a_rule(sys._getframe(1)):
            read.add((*places[row], field))
        return object.__getattribute__(row, field)

    Row.__getattribute__ = look_at


if __name__ == "__main__":
    read = set()
    trace(read)
    play_scenarios()
    ask_queries()
    print(json.dumps(sorted(read)))
