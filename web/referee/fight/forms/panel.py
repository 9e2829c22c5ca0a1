"""Which form the open panel of a fight shows."""

from collections.abc import Callable

from referee.action.forms.cover import lasting_cover
from referee.fight.forms import add, character, moving, sheet, skills, squad, table, vehicle
from referee.fight.forms.cues import fill_notes_and_cues
from referee.fight.forms.in_the_way import fill_in_the_way
from referee.fight.forms.notes import show_notes
from referee.fight.forms.orders import fill_orders
from referee.fight.state import FightDesk
from referee.forecast.form import fill_forecast
from referee.ui.form import Form
from sfcore.files.catalog import Catalog
from sfcore.model.actions import Attack, Blast, GroupAttack, SquadAttack
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Structure
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.choices.adjusting import Adjusted, again
from sfcore.play.choices.ground import weak_point_at
from sfcore.play.choices.groups import able, living
from sfcore.rules.space.distance import position, range_between


def fill_panel(form: Form, desk: FightDesk, kept: Callable[[], Catalog]) -> None:
    """`kept` gives the Library's entries, which only the Add panel needs."""
    _fill(form, desk, kept)
    show_notes(form, desk)


def _fill(form: Form, desk: FightDesk, kept: Callable[[], Catalog]) -> None:
    actors = desk.actors
    if actors and isinstance(actors[0], Squad):
        _order(form, desk, actors[0])
        return
    people = [each for each in actors if isinstance(each, Character)]
    rides = [each for each in actors if isinstance(each, Vehicle)]
    walls = [each for each in actors if isinstance(each, Structure)]
    alive = living(people)
    if people and not alive and desk.panel in {"damage", "condition"}:
        form.hint = "They are all dead. Tap a member to change that one."
        return
    fills: dict[str, Callable[[], object]] = {
        "attack": lambda: character.fill_attack(form, able(form.fight, people), desk.targets),
        "act": lambda: character.fill_deed(form, able(form.fight, people)),
        "damage": lambda: sheet.fill_damage(form, alive or walls),
        "condition": lambda: sheet.fill_condition(form, alive or rides),
        "sheet": lambda: sheet.fill_sheet(form, actors),
        "move": lambda: vehicle.fill_move(form, rides[0]) if rides else _walk(form, people),
        "mishap": lambda: vehicle.fill_mishap(form, rides[0]),
        "add": lambda: add.fill_add(form, kept(), hiding=desk.hiding),
        "dice": lambda: skills.fill_dice(form),
        "entrance": lambda: table.fill_entrance(form),
        "turn": lambda: _turn(form),
        "in-the-way": lambda: fill_in_the_way(form),
        "fight": lambda: table.fill_fight(form),
        "notes": lambda: fill_notes_and_cues(form),
        "forecast": lambda: fill_forecast(form),
    }
    fills.get(desk.panel, lambda: _again(form, desk))()


def _walk(form: Form, people: list[Character]) -> None:
    on_the_map = any(each.at and not each.aboard for each in people)
    (moving.fill_walk if on_the_map else moving.fill_advance)(form, people)
    lasting_cover(form, people)


def _turn(form: Form) -> None:
    table.fill_turn(form)
    if isinstance(form.action, Blast) and form.draft.spot:
        form.note("It also catches everyone near the spot tapped on the map.")
        form.action = form.action._replace(at=form.draft.spot)
        if form.action.grams and (weak := weak_point_at(form.fight, form.draft.spot)):
            form.note(f"It lies against {weak.name}, which can take {weak.points} points.")
            form.action = form.action._replace(at=weak.beside)


def _order(form: Form, desk: FightDesk, unit: Squad) -> None:
    if desk.panel == "attack":
        target = next((each for each in desk.targets if isinstance(each, Squad)), None)
        squad.fill_squad_attack(form, unit, target)
    elif desk.panel == "move":
        squad.fill_squad_move(form, unit)
    else:
        sheet.fill_sheet(form, [unit])


def _again(form: Form, desk: FightDesk) -> None:
    """With nobody chosen, the big button repeats the last attack, if its weapon still can."""
    fill_orders(form)
    on_the_map = (position(form.fight, each) for each in form.fight.pieces())
    if any(on_the_map) and desk.is_time_to_move():
        form.hint = "Tap whoever moves, then where to go."
    else:
        form.hint = "Tap an attacker, then a target."
    action = desk.result.attempt.action if desk.result else None
    if isinstance(action, Attack):
        mended = _repeated(form.fight, action)
        if mended.attack.weapon == action.weapon:
            form.action, form.verb, form.adjustments = mended.attack, "Again", mended.notes
    elif isinstance(action, SquadAttack):
        form.action, form.verb = action, "Again"
    elif isinstance(action, GroupAttack):
        every = [(each, _repeated(form.fight, each)) for each in action.attacks]
        if same := [new for old, new in every if new.attack.weapon == old.weapon]:
            form.action = character.each_as_able(form, action, same)
            form.verb = "Again"


def _repeated(fight: Fight, attack: Attack) -> Adjusted:
    return again(fight, _at_todays_range(fight, attack))


def _at_todays_range(fight: Fight, attack: Attack) -> Attack:
    """The range that was given stands only if the fight knows none."""
    who, targets = fight.find(attack.by), filter(None, map(fight.find, attack.targets))
    known = who and any(range_between(fight, who, each) is not None for each in targets)
    return attack._replace(range=None) if known else attack
