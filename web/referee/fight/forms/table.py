"""What concerns the whole table: the turn, ranges, blasts, and the fight."""

import json

from referee.action.forms import attack as panel
from referee.action.forms import house
from referee.action.forms.cover import lasting_cover
from referee.action.forms.rules import fill_rules
from referee.fight.forms.squad import fill_paint
from referee.ui.form import Chip, Form
from sfcore.evening.seating import lent_by, standing_empty
from sfcore.model.action_limits import MOST_TURNS
from sfcore.model.actions import Blast, Edit, EndTurn, Initiative, Range, Surprise
from sfcore.model.evening import ENTRANCE
from sfcore.model.fields import FARTHEST, listed, named
from sfcore.model.fight import TURNS_A_MINUTE, TURNS_AN_HOUR
from sfcore.model.weapons import weapon_name
from sfcore.play.choices.ranges import (
    ends_of_a_range,
    name_on_the_line,
    range_of,
    shared_range,
    standing_for,
)
from sfcore.play.choices.targets import open_to_a_blast
from sfcore.rules.combat.arsenal import goes_by_weight
from sfcore.rules.space.distance import (
    gap_between,
    is_past,
    party,
)
from sfcore.wording.chases import party_is
from sfcore.wording.lines import span
from sfcore.wording.status import countdowns

_COUNTDOWNS_OFFERED = 6
_UNITS = {"turns": 1, "minutes": TURNS_A_MINUTE, "hours": TURNS_AN_HOUR}


def fill_turn(form: Form) -> None:
    fight = form.fight
    choices = {
        "initiative": "Initiative",
        "surprise": "Surprise",
        "skip": "Skip time",
        "range": "Range or chase",
        "blast": "Set off a blast",
    }
    if fight.is_on("house.squad"):
        choices["paint"] = "Mark a square"
    if fight.evening.role == "encounter":
        choices = {key: label for key, label in choices.items() if key in {"range", "paint"}}
    what = form.choice("turn", "What", choices)
    form.verb = choices[what]
    up = {each.id: each.name for each in fight.characters.values() if each.fighting}
    if what == "initiative":
        sides = {side: side or "No side" for side in fight.sides}
        order = form.several("order", "Or give the order, first side first", sides)
        leaders = () if order else form.several("leaders", "Leaders, in place of the best IM", up)
        form.action = Initiative(leaders, order)
    elif what == "surprise":
        checkers = form.several("checkers", "Who checks INT", up)
        whole = {side: [k for k in up if fight.side_of(k) == side] for side in fight.sides}
        form.chips(
            "Or a whole side",
            [
                Chip("checkers", json.dumps(ids), side or "No side", set(ids) == set(checkers))
                for side, ids in whole.items()
                if ids
            ],
        )
        modifier = panel.modifier(form)
        form.action, form.hint = Surprise(checkers, modifier) if checkers else None, "Choose who."
    else:
        {"skip": _skip, "range": _range, "blast": _blast, "paint": fill_paint}[what](form)


def _skip(form: Form) -> None:
    ahead = [(turns, what) for turns, what in countdowns(form.fight) if turns <= MOST_TURNS]
    soonest = {what: turns for turns, what in reversed(ahead[:_COUNTDOWNS_OFFERED])}
    offers = {what: f"{what} ({span(turns)})" for what, turns in reversed(soonest.items())}
    if until := form.choice("until", "Until", {"": "A time that I give", **offers}):
        form.action = EndTurn(soonest[until])
        return
    number = form.number("skip", "Skip", 1, (1, 1000))
    unit = form.choice("unit", "Unit", {each: each.title() for each in _UNITS}, "minutes")
    form.action = EndTurn(number * _UNITS[unit])


def _range(form: Form) -> None:
    fight = form.fight.with_waiting()
    parties = ends_of_a_range(fight)
    # One who has strayed from their group, or is in a melee, has a range of their own.
    strays = filter(None, map(fight.find, (form.draft.text("one"), form.draft.text("other"))))
    parties |= {each.id: each.name for each in strays}
    one = form.choice("one", "Between", parties)
    other = form.choice("other", "And", {k: name for k, name in parties.items() if k != one})
    first, second = (standing_for(fight, each) if each else None for each in (one, other))
    if not first or not second:
        form.hint = "A range needs two who are apart."
        return
    known = range_of(fight, one, other)
    meters = form.number("meters", "Range", 50 if known is None else known, (0, FARTHEST), 10, "m")
    if (shared := shared_range(fight, first, second)) not in {None, known}:
        form.chips(
            "", [Chip("meters", str(shared), "As their sides", shared == meters, f"{shared} m")]
        )
    gap, ends, chases = gap_between(fight, first, second), False, False
    if gap and gap.chaser:
        form.note(f"{party_is(fight, gap.chaser)} chasing {name_on_the_line(fight, gap.quarry)}.")
        ends = form.flag("ends", "The chase is over")
    behind = gap and gap.chaser == party(fight, first) and not is_past(fight, gap)
    if not (ends or behind):
        again = " from behind" if gap and gap.chaser == party(fight, first) else ""
        chases = form.flag("chases", f"{party_is(fight, one)} chasing{again}")
    form.action = Range(one, other, meters, chases, ends)
    form.verb = "End the chase" if ends else "Set the range"


def _blast(form: Form) -> None:
    fight, book = form.fight, form.book
    loads = panel.short_names(named(book.grenades.values())) | house.ordnance(form)
    load = form.choice("load", "Load", loads)
    if load in book.ordnance:
        house.ordnance_blast(
            form,
            load,
            form.several("caught", "Against", {w.id: w.name for w in fight.structures.values()}),
        )
        return
    blast = Blast(load, grams=panel.grams(form) if goes_by_weight(book, load) else None)
    names = {each.id: each.name for each in open_to_a_blast(fight)}
    blast = blast._replace(targets=form.several("caught", "In the blast", names))
    if blast.grams:
        near, far = panel.blast_rings(
            form, {k: v for k, v in names.items() if k not in blast.targets}
        )
        blast = blast._replace(near=near, far=far)
    blast = blast._replace(
        timer=panel.timer(form), placed=form.flag("placed", "Placed, not thrown")
    )
    if form.fight.is_on("zebulon") and not (blast.placed or blast.timer):
        blast = blast._replace(stray=form.flag("stray", "It bounced here: yellow damage"))
    if blast.placed:
        carriers = {c.id: c.name for c in fight.characters.values() if c.carried(load)}
        blast = blast._replace(
            by=form.choice("setter", "From the kit of", {"": "Nobody", **carriers})
        )
    form.action, form.verb = blast, f"Set off the {weapon_name(book, load).lower()}"


def fill_fight(form: Form) -> None:
    fight = form.fight
    form.sheet([fight], "title")
    if fight.evening.role == "fight":
        verb = "Carry on fighting" if fight.ended else "End the fight"
        form.chips("", [form.button(verb, Edit((), {"ended": not fight.ended}))])
        _for_the_evening(form)
    form.chips("", [Chip("", "notes", "Notes and cues", command="panel", shows="panel")])
    form.sheet([fight], "terrain", "Terrain limits speed")
    form.sheet([fight], "wind", "Wind stretches glides", unit="times")
    if fight.evening.role == "encounter":
        form.note(
            "It will be played by the party's system and house rules. These are for setting it up."
        )
    fill_rules(form)
    form.chips(
        "Keep a copy",
        [
            Chip("", "", "Log as Markdown", command="export-log"),
            Chip("", "", "Fight as a file", command="export-fight"),
            Chip("", "", "Share the fight", command="share-fight"),
            Chip("", "", "Roster as CSV", command="export-roster"),
        ],
    )
    form.hint = "Changes here take effect at once."


def _for_the_evening(form: Form) -> None:
    chips = [Chip("", "", "Make an encounter of it", command="encounter-of-fight")]
    if not form.fight.evening.party:
        sides = filter(None, form.fight.sides)
        chips += [
            Chip("", side, f"Make a party of {side}", command="party-of-side") for side in sides
        ]
    form.chips("For another time", chips)


def fill_entrance(form: Form) -> None:
    form.note("The party starts here. Give this mark its ranges, or its place on the map.")
    lasting_cover(form, [form.fight.piece(ENTRANCE)], "Those on foot start in cover")
    if lent := lent_by(form.fight):
        names = listed(each.name for each in lent)
        form.note(f"They start aboard {names}, and leave any vehicles of their own behind.")
        form.sheet(lent, "speed", step=10, unit="m/turn")
    else:
        empty = standing_empty(form.fight)
        form.chips("They start in", [Chip("", v.id, v.name, command="start-aboard") for v in empty])
        form.sheet([form.fight], "on_foot")
        if not form.fight.evening.on_foot:
            form.sheet([form.fight], "party_speed", step=10, unit="m/turn")
    form.hint = "Changes here take effect at once."
