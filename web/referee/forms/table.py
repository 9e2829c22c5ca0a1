"""What concerns the whole table: bringing pieces in, the turn, ranges, blasts, and the fight."""

from collections.abc import Mapping

from referee.form import Chip, Form
from referee.forms import attack as panel
from referee.forms import house
from referee.forms.rules import fill_rules
from referee.forms.squad import fill_paint
from sfcore.model.actions import Blast, Edit, EndTurn, Initiative, Range, Recruit, Surprise
from sfcore.model.fields import FARTHEST, named
from sfcore.model.fight import TURNS_A_MINUTE, TURNS_AN_HOUR, Fight
from sfcore.model.sheets import FASTEST, HIGHEST, weapon_name
from sfcore.rules.ranging import member, party, range_between
from sfcore.rules.recruits import stock

_USUAL_SIDES = ("Party", "Opposition")
_SHELVES = {
    "opponents": "Opponents",
    "vehicles": "Vehicles",
    "robots": "Robots",
    "creatures": "Creatures",
    "structures": "Doors and walls",
}
_MOST_RIDES = 6
_UNITS = {"turns": 1, "minutes": TURNS_A_MINUTE, "hours": TURNS_AN_HOUR}


def sides_on_offer(fight: Fight) -> list[str]:
    known = [side for side in fight.sides if side]
    return known if len(known) > 1 else list(dict.fromkeys((*_USUAL_SIDES, *known)))


def side_to_join(form: Form) -> str:
    sides = sides_on_offer(form.fight)
    side = form.choice("side", "Side", {**{s: s for s in sides}, " ": "New side"}, sides[1])
    return form.text("new_side", "Side's name") if side == " " else side


def fill_add(form: Form, kept: Mapping[str, str]) -> None:
    """`kept` is the names of the Library's entries, by key."""
    book = form.book
    side = side_to_join(form)
    number = form.counted("number", "How many", (1, 2, 3, 4, 5, 6, 8))
    recruit = Recruit("", number, side, hidden=form.flag("hidden", "Hidden from the players"))
    recruit = _arriving(form, recruit)
    form.chips("Your own", [Chip("", side, "Paste stat blocks or a CSV", command="import")])
    form.chips("Library", [Chip(k, side, name, command="bring") for k, name in kept.items()])
    rows = stock(book)
    squads = {"squads": "Squads"} if "house.squad" in form.fight.options else {}
    for shelf, title in (squads | _SHELVES).items():
        ready = [row for row in book.table(shelf).values() if row.id in rows]
        form.chips(title, [form.button(r.name, recruit._replace(type=r.id)) for r in ready])
    form.section("A character of your own")
    name = form.text("name", "Name")
    race = form.choice("race", "Race", named(book.races.values()))
    rolled = form.flag("rolled", "Roll up the scores")
    form.verb, form.hint = "Add", "Tap one to add it, or name a character of your own."
    if name:
        form.action = recruit._replace(type=race, name=name, rolled=rolled)
        form.verb = f"Add {name}"


def _arriving(form: Form, recruit: Recruit) -> Recruit:
    """On foot, in a vehicle of their side's, or with new vehicles of their own."""
    fight, book = form.fight, form.book
    own = {v.id: v.name for v in fight.vehicles.values() if fight.side_of(v.id) == recruit.side}
    ways = {"": "On foot", " ": "In new vehicles"} | dict(list(own.items())[:_MOST_RIDES])
    aboard = form.choice("arrive", "They come", ways)
    if aboard != " ":
        return recruit._replace(aboard=aboard)
    types = named(row for row in book.vehicles.values() if row.id != "parawing")
    row = book.vehicles[form.choice("riding", "Riding", types)]
    speed = form.number("speed", "Speed", 0, (0, FASTEST), 10, "m/turn")
    flies = row.kind != "ground"
    altitude = form.number("altitude", "Altitude", 0, (0, HIGHEST), 10, "m") if flies else 0
    return recruit._replace(riding=row.id, speed=speed, altitude=altitude)


def fill_turn(form: Form) -> None:
    fight = form.fight
    choices = {
        "initiative": "Initiative",
        "surprise": "Surprise",
        "skip": "Skip time",
        "range": "Range or chase",
        "blast": "Set off a blast",
    }
    if "house.squad" in fight.options:
        choices["paint"] = "Mark a square"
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
        modifier = panel.modifier(form)
        form.action, form.hint = Surprise(checkers, modifier) if checkers else None, "Choose who."
    elif what == "skip":
        number = form.number("skip", "Skip", 1, (1, 1000))
        unit = form.choice("unit", "Unit", {each: each.title() for each in _UNITS}, "minutes")
        form.action = EndTurn(number * _UNITS[unit])
    else:
        {"range": _range, "blast": _blast, "paint": fill_paint}[what](form)


def party_name(fight: Fight, name: str) -> str:
    piece = fight.find(name)
    return piece.name if piece else name


def _range(form: Form) -> None:
    fight = form.fight
    parties = {p: party_name(fight, p) for p in (party(fight, each) for each in fight.pieces())}
    one = form.choice("one", "Between", parties)
    other = form.choice("other", "And", {k: name for k, name in parties.items() if k != one})
    first, second = member(fight, one), member(fight, other)
    if not first or not second:
        form.hint = "A range needs two who are apart."
        return
    meters = form.number(
        "meters", "Range", range_between(fight, first, second) or 50, (0, FARTHEST), 10, "m"
    )
    chases = form.flag("chases", f"{parties[one]} is chasing")
    form.action, form.verb = Range(first.id, second.id, meters, chases), "Set the range"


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
    blast = Blast(load, grams=panel.grams(form) if book.grenades[load].charge else None)
    names = {each.id: each.name for each in fight.pieces() if each.id not in fight.squads}
    blast = blast._replace(targets=form.several("caught", "In the blast", names))
    if blast.grams:
        near, far = panel.blast_rings(
            form, {k: v for k, v in names.items() if k not in blast.targets}
        )
        blast = blast._replace(near=near, far=far)
    blast = blast._replace(
        timer=panel.timer(form), placed=form.flag("placed", "Placed, not thrown")
    )
    if house.is_on(form, "zebulon") and not (blast.placed or blast.timer):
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
    form.sheet([fight], "terrain", "Terrain limits speed")
    form.sheet([fight], "wind", "Wind stretches glides", unit="times")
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
    form.action = Edit((), {"ended": not fight.ended})
    form.verb = "Carry on fighting" if fight.ended else "End the fight"
