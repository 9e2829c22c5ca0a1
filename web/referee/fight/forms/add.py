"""Bringing pieces into the fight."""

from referee.action.forms.weapon_picker import weapons_of_a_class
from referee.ui.form import Chip, Control, Form
from sfcore.errors import BadInputError
from sfcore.files.catalog import Catalog, search
from sfcore.files.library import opposition_to, usual_side
from sfcore.model.actions import Edit, Recruit
from sfcore.model.character import PRINTED
from sfcore.model.fields import checked, named
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.model.sheet_fields import CHARACTER, FASTEST, HIGHEST
from sfcore.model.weapons import weapon_names
from sfcore.rulebook import Row
from sfcore.rulebook.rows import ArmedVehicle, Creature
from sfcore.rules.referee.recruits import ready_rides, stock

_SHELVES = {
    "opponents": "Opponents",
    "races": "Your own",
    "printed": "As printed",
    "vehicles": "Vehicles",
    "robots": "Robots",
    "creatures": "Creatures",
    "structures": "Doors and walls",
}
_MOST_RIDES = 6
_MOST_KEPT = 6
_FIGHTING_SCORES = ("str", "sta", "dex", "rs")


def sides_on_offer(fight: Fight) -> list[str]:
    known = [side for side in fight.sides if side]
    usual = fight.players or "Party", opposition_to(fight.players)
    sides = known if len(known) > 1 else dict.fromkeys((*usual, *known))
    # The players stay first whoever joins first, so that no chip changes place.
    return sorted(sides, key=lambda side: side != usual[0])


def side_to_join(form: Form, *, ours: bool = False) -> str:
    sides = sides_on_offer(form.fight)
    own = players_side(form.fight) or "Party"
    usual = own if ours else next(side for side in (*sides[1:], *sides) if side != own)
    side = form.choice("side", "Side", {**{s: s for s in sides}, " ": "New side"}, usual)
    return form.text("new_side", "Side's name") if side == " " else side


def fill_add(form: Form, kept: Catalog, *, hiding: bool) -> None:
    fight = form.fight
    if fight.ended:
        form.note("This fight has ended, so nobody can join it.")
        carry_on = form.button("Carry on fighting", Edit((), {"ended": False}))
        form.chips("", [Chip("", "", "New fight", command="new-fight"), carry_on])
        return
    shelves = _SHELVES | ({"squads": "Squads"} if fight.is_on("house.squad") else {})
    battle = fight.squads or fight.options == ("house.squad",)
    at_home = fight.evening.role == "party"
    if at_home:
        shelves = {"races": shelves["races"]} | shelves | {"opponents": "Ready-made"}
        del shelves["structures"]
    shelf = form.choice("shelf", "What", shelves, "squads" if battle and not at_home else None)
    side = fight.players if at_home else ""
    if shelf != "structures" and not at_home:
        side = side_to_join(form, ours=shelf == "races" and fight.evening.role != "encounter")
        form.chips("", [Chip("", "", "Hidden from the players", hiding, command="hide-newcomers")])
    if shelf not in {"structures", "squads"}:
        form.chips("", [Chip("", side, "Paste stat blocks or a CSV", command="import")])
    form.verb = "Add"
    if shelf == "races":
        _own(form, Recruit("", side=side))
    elif shelf == "printed":
        _as_printed(form, Recruit("", side=side))
    else:
        _ready_made(form, shelf, shelves[shelf], Recruit("", side=side))
    if shelf != "structures":
        _from_library(form, kept, side if form.draft.text("side") in {side, " "} else "")


def _from_library(form: Form, kept: Catalog, chosen_side: str) -> None:
    """Each joins its usual side, unless the referee has chosen one."""
    query = form.text("find", "Find in the Library") if len(kept.usable) > _MOST_KEPT else ""
    found = search(kept.usable, query) if query else kept.latest(_MOST_KEPT)
    chips = []
    for entry in found[:_MOST_KEPT]:
        assert entry.kept is not None
        side = chosen_side or usual_side(form.fight, entry.kept)
        detail = "" if form.fight.evening.role == "party" else f"to {side}"
        chips.append(Chip(entry.key, side, entry.label, detail=detail, command="bring"))
    form.chips("Library", chips)
    if len(found) > _MOST_KEPT:
        form.note(f"And {len(found) - _MOST_KEPT} more. Type on to narrow it down.")
    elif query and not found:
        form.note("Nothing in the Library has that.")


def _ready_made(form: Form, shelf: str, title: str, recruit: Recruit) -> None:
    book = form.book
    recruit = recruit._replace(number=_how_many(form))
    if shelf == "robots":
        levels = {str(n): str(n) for n in range(1, book.figure("top-level") + 1)}
        level = form.choice("robot_level", "Level", {"": "Lowest", **levels})
        recruit = recruit._replace(level=int(level) if level else None)
    if shelf == "vehicles":
        recruit = _under_way(form, recruit, flies=True)
    elif shelf in {"opponents", "robots"}:
        recruit = _arriving(form, recruit)
    rows = stock(book)
    ready = [row for row in book.table(shelf).values() if row.id in rows]
    form.chips(title, [form.button(r.name, recruit._replace(type=r.id), _met(r)) for r in ready])
    if shelf == "vehicles":
        armed = [row for row in rows.values() if isinstance(row, ArmedVehicle)]
        chips = [form.button(row.name, recruit._replace(type=row.id)) for row in armed]
        form.chips("Armed, by our ruling", chips, "modifiers.mounted")
    form.hint = f"Tap any of the {title.lower()} to add it."


def _how_many(form: Form) -> int:
    return form.counted("number", "How many", (1, 2, 3, 4, 5, 6, 8))


def _weapons(form: Form) -> tuple[str, ...]:
    # Those chosen from other classes stay on show.
    chosen = {k: v for k, v in weapon_names(form.book).items() if k in form.draft.words("arms")}
    return form.several("arms", "Weapons", weapons_of_a_class(form) | chosen)


def _as_printed(form: Form, recruit: Recruit) -> None:
    """The six numbers of a module's line, in its order. Any of them may be left empty."""
    name = form.text("name", "Name")
    values: dict[str, object] = {}
    for each in (*PRINTED, "rs", "sta"):
        key, label, error = f"printed_{each}", CHARACTER[each].label, ""
        if (typed := form.draft.text(key)).strip():
            try:
                values |= checked(form.book, CHARACTER, {each: typed})
            except BadInputError as bad:
                error = bad.sentence(label)
        form.add(Control("figure", label, key, text=typed, error=error, keys="numeric"))
    recruit = recruit._replace(weapons=_weapons(form), values=values, number=_how_many(form))
    _name_them(form, recruit, name)


def _met(row: Row) -> str:
    """How many of a creature are usually met."""
    if not isinstance(row, Creature) or not row.number:
        return ""
    fewest, most = row.number
    return f"{fewest} to {most} met" if most > fewest else f"{most} met"


def _own(form: Form, recruit: Recruit) -> None:
    book, name = form.book, form.text("name", "Name")
    carried = _weapons(form)
    level = form.number("level", "Skill with them", 1, (0, CHARACTER["beam"].high))
    rolled, scores = form.flag("rolled", "Roll up the scores"), {}
    for each in () if rolled else _FIGHTING_SCORES:
        spec = CHARACTER[each]
        usual = book.figure("usual-score")
        scores[each] = form.number(each, spec.label, usual, (spec.low, spec.high), 5)
    recruit = recruit._replace(rolled=rolled, weapons=carried, level=level, values=scores)
    _name_them(form, recruit, name)


def _name_them(form: Form, recruit: Recruit, name: str) -> None:
    race = form.choice("race", "Race", named(form.book.races.values()))
    recruit = _arriving(form, recruit)
    form.hint = "Give the character a name."
    if name:
        form.verb = f"Add {name}"
        form.action = recruit._replace(type=race, name=name)


def _arriving(form: Form, recruit: Recruit) -> Recruit:
    """On foot, in a vehicle of their side's, or with new vehicles of their own."""
    fight, book = form.fight, form.book
    own = {v.id: v.name for v in fight.vehicles.values() if fight.side_of(v.id) == recruit.side}
    ways = {"": "On foot", " ": "In new vehicles"} | dict(list(own.items())[:_MOST_RIDES])
    aboard = form.choice("arrive", "They come", ways)
    if aboard != " ":
        return recruit._replace(aboard=aboard)
    rides = ready_rides(book)
    row = rides[form.choice("riding", "Riding", named(rides.values()))]
    kind = book.vehicles[row.type if isinstance(row, ArmedVehicle) else row.id].kind
    return _under_way(form, recruit._replace(riding=row.id), flies=kind != "ground")


def _under_way(form: Form, recruit: Recruit, *, flies: bool) -> Recruit:
    speed = form.number("speed", "Speed", 0, (0, FASTEST), 10, "m/turn")
    altitude = form.number("altitude", "Altitude", 0, (0, HIGHEST), 10, "m") if flies else 0
    return recruit._replace(speed=speed, altitude=altitude)
