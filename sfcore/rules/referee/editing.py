"""Setting any field of a piece, or of the fight."""

from collections.abc import Mapping
from typing import Any

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of
from sfcore.model.actions import Edit
from sfcore.model.character import Character
from sfcore.model.fields import Field, checked
from sfcore.model.fight import Fight, Piece
from sfcore.model.listed import entry_names, mountable
from sfcore.model.orders import NAMING
from sfcore.model.sheet_fields import CARRIED, MOST_STAMINA, field_of, fields_of
from sfcore.model.sheets import edited, read, stepped
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.combat.weapon_settings import check_canopy
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.referee.leaving import going_along
from sfcore.rules.referee.recruits import spare_loads
from sfcore.rules.referee.roster import check_links
from sfcore.rules.space.line import with_sides_changed
from sfcore.rules.space.walking import tell_if_exposed
from sfcore.rules.stage import Stage, with_body
from sfcore.rules.vehicles.boarding import seated
from sfcore.rules.vehicles.flying import safely_down

_STEP = Field("Step", "number", 1, MOST_STAMINA)


def _own_fields(sheet: Piece | Fight) -> list[str]:
    weapons = sheet.weapons if isinstance(sheet, Character) else ()
    carried = (f"{each.id}.{name}" for each in weapons for name in CARRIED)
    return [*fields_of(sheet), *carried, *entry_names(sheet)]


def _own_values(book: Rulebook, sheet: Piece | Fight, action: Edit) -> dict[str, Any]:
    """What the edit sets on this sheet, once `more` and `less` are taken from what it has."""
    values: dict[str, Any] = {}
    for sign, changes in ((1, action.more), (-1, action.less)):
        for name, change in changes.items():
            one_of(name, _own_fields(sheet), name, "field")
            field = field_of(sheet, name)
            had = values.get(name, read(sheet, name))
            if field.kind == "number":
                step = checked(book, {name: _STEP}, {name: change})[name]
                values[name] = stepped(had, sign * step, field.low, field.high)
            elif field.kind == "choices":
                items = checked(book, {name: field}, {name: change})[name]
                given = tuple(each for each in items if sign > 0 and each not in had)
                values[name] = (*(each for each in had if sign > 0 or each not in items), *given)
                if name == "weapons":
                    values |= spare_loads(book, given)
            else:
                raise BadInputError("only a number or a list can have more or less", name)
    return values | dict(action.values)


def _with_gunners_aboard(fight: Fight, old: Vehicle, new: Vehicle) -> Fight:
    named = {each.gunner for each in new.mounts} - {"", *(each.gunner for each in old.mounts)}
    for gunner in map(fight.characters.__getitem__, sorted(named)):
        if gunner.aboard != new.id:
            fight = seated(fight, gunner, fight.vehicles[new.id])
    return fight


def _slows(old: Piece, new: Piece) -> bool:
    return (read(old, "moving"), read(new, "moving")) == ("running", "walking")


def _edit_piece(fight: Fight, old: Piece, values: Mapping[str, object]) -> Fight:
    book = fight.rulebook
    if isinstance(old, Character):
        new = edited(book, old, values)
        check_links(fight, new)
        new = with_body(fight, new._replace(body=old.body), new.body)
        if new.stance != old.stance:
            # New orders outrank what they were doing.
            new = new._replace(last_target="", last_setting=None, passed_move="")
        ride = fight.ride(new)
        return seated(fight, new, ride) if ride and ride.id != old.body.aboard else fight.put(new)
    if isinstance(old, Vehicle):
        vehicle = edited(book, old, values)
        if old.driver != vehicle.driver and "abandoned" not in values:
            vehicle = vehicle._replace(abandoned=not vehicle.driver)
        check_links(fight, vehicle)
        if "speed" in values:
            vehicle = vehicle._replace(craft=vehicle.craft._replace(braked=0))
        if vehicle.driver and "driver" in values:
            driver = fight.characters[vehicle.driver]
            fight = fight.put(driver._replace(body=driver.body._replace(aboard=vehicle.id)))
        return _with_gunners_aboard(fight.put(vehicle), old, vehicle)
    if isinstance(old, Squad):
        squad = edited(book, old, values)
        check_links(fight, squad)
        return fight.put(squad._replace(lost_on=fight.turn) if squad.bodies < old.bodies else squad)
    return fight.put(edited(book, old, values))


def _changes(
    fight: Fight, old: Piece | Fight, new: Piece | Fight, values: Mapping[str, object]
) -> str:
    def said(name: str) -> str:
        field = field_of(new, name)
        value = read(new, name)
        if field.kind == "prose":
            return f"{field.label}: {'changed' if value else 'none'}"
        if isinstance(value, bool):
            return f"{field.label}: {'yes' if value else 'no'}"
        names = field.choices(fight.rulebook)
        if field.kind == "entries":
            guns = mountable(fight.rulebook)
            value = ", ".join(each.get("name") or guns[each["weapon"]] for each in value)
        elif field.kind == "bands":
            value = "/".join(map(str, value))
        if name.endswith(("aboard", "driver", "gunner", *NAMING)) and value:
            names = {value: fight.piece(value).name}
        listed = value if field.kind in {"choices", "words"} else [value]
        return (
            f"{field.label}: {', '.join(names.get(each, str(each)) for each in listed) or 'none'}"
        )

    changed = (n for n in values if "." in n or read(old, n) != read(new, n))
    # The id of the picture that is shown means nothing to a reader.
    told = ("picture_shared" if n == "picture_shown" else n for n in changed)
    return "; ".join(map(said, dict.fromkeys(told)))


def plan_edit(fight: Fight, action: Edit) -> Plan:
    book = fight.rulebook
    sheets: Mapping[str, Piece | Fight]
    sheets = {each: fight.piece(each, "targets") for each in action.targets} or {"": fight}
    values = {ident: _own_values(book, sheet, action) for ident, sheet in sheets.items()}
    after = fight if action.targets else edited(book, fight, values[""])
    objections = Objections()
    for ident in action.targets:
        after = _edit_piece(after, after.piece(ident), values[ident])
        if ident in after.vehicles and {"open", "speed"} & values[ident].keys():
            check_canopy(after, after.vehicles[ident], objections)
    after = with_sides_changed(fight, after, action.targets)
    named = (fight.piece(each) for each in action.targets)
    were = {each.id: each.gone for each in named if each.gone != after.piece(each.id).gone}
    others = going_along(after, were) if were else []
    after = after.put(*others)
    values |= {each.id: {"gone": each.gone} for each in others}

    def run(dice: Dice) -> Fight:
        if not action.targets:
            if after.ended != fight.ended:
                dice.tell("fight-ends" if after.ended else "fight-resumes", "")
            elif changes := _changes(fight, fight, after, values[""]):
                dice.tell("fight-edited", "", changes=changes)
            return after
        for ident in (*action.targets, *(each.id for each in others if not each.is_dead)):
            old, new = fight.piece(ident), after.piece(ident)
            changes = _changes(after, old, new, values[ident])
            if changes and values[ident].keys() == {"gone"} and read(new, "gone"):
                dice.tell("gone", ident, how=read(new, "gone"))
            elif changes and values[ident].keys() == {"moving"} and _slows(old, new):
                dice.tell("slows-to-a-walk", ident)
            elif changes:
                dice.tell("edited", ident, changes=changes)
            if ident in fight.characters and "cover" not in values[ident]:
                tell_if_exposed(dice, fight.characters[ident], after.characters[ident])
        rides = [after.vehicles[each] for each in action.targets if each in after.vehicles]
        landed = after.put(*(v._replace(craft=safely_down(dice, v.id, v.craft)) for v in rides))
        # A glider comes down when its wearer is taken off it.
        left = [fight.characters[t].body.aboard for t in action.targets if t in fight.characters]
        staged = (each for each in (*action.targets, *left) if each and each not in fight.squads)
        return Stage(landed, staged).play(dice, lambda scene: scene)

    return Plan(run, objections)
