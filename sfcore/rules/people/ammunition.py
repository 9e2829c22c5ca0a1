"""What a weapon has to fire with: its own load, or the power pack it is plugged into."""

from sfcore.dice import Dice
from sfcore.errors import BadInputError, unknown
from sfcore.event_kinds import EventKind
from sfcore.model.actions import Act
from sfcore.model.character import Body, Carried, Character
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight
from sfcore.model.spares import spare_taken, spares_for
from sfcore.model.weapons import arm, weapon_name
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Arm
from sfcore.rules.core.plan import Objections, Plan, objections_to_acting
from sfcore.rules.people.fittings import Fitting, as_it_stands, capacity, fitting, restocked


def supply(who: Character, weapon: Carried) -> int:
    return who.body.seu if weapon.on_pack else weapon.loaded


def with_enough(book: Rulebook, who: Character, weapon: str, cost: int) -> Character:
    """The character with a fresh load or pack, if what is left will not pay the cost."""
    carried = who.carried(weapon)
    if carried is None or cost <= supply(who, carried):
        return who
    if carried.on_pack:
        seu = book.power[who.power].seu if who.power else 0
        return who._replace(body=who.body._replace(seu=seu))
    # What is thrown has no load, so they take out as many as are needed.
    full = cost if arm(book, weapon).unit == "left" else arm(book, weapon).ammo
    return _with_a_spare_in(book, who, carried._replace(loaded=full))


def _with_a_spare_in(book: Rulebook, who: Character, full: Carried) -> Character:
    return spare_taken(book, who.carrying(full), full)


def _has_a_free_port(book: Rulebook, who: Character) -> bool:
    ports = book.power[who.power].weapons if who.power else 0
    return sum(each.on_pack for each in who.weapons) < ports


def can_plug_in(book: Rulebook, who: Character, weapon: Carried) -> bool:
    """Whether it could run from their pack, and would then have more to draw on."""
    gains = not weapon.on_pack and who.body.seu > weapon.loaded
    return gains and arm(book, weapon.id).pack and _has_a_free_port(book, who)


def check_supply(
    fight: Fight, who: Character, weapon: str, cost: int, objections: Objections
) -> None:
    carried = who.carried(weapon)
    if carried is None and (fitted := fitting(fight, who, weapon)):
        if cost > (left := fitted.stock.loaded):
            needed, name = so_many(cost, fitted.row.unit), fitted.name.lower()
            text = f"That takes {needed}, and the {name} has {left}."
            objections.forbid("no-ammo", text, "hit.ammo")
    elif carried is None:
        name = weapon_name(fight.rulebook, weapon).lower()
        objections.forbid("not-carried", f"{who.name} carries no {name}.", "wpn.ranged")
    elif cost > (left := supply(who, carried)):
        unit = arm(fight.rulebook, weapon).unit
        name = weapon_name(fight.rulebook, weapon).lower()
        if left:
            needed = so_many(cost, f"{name}s" if unit == "left" else unit)
            text = f"That takes {needed}, and {who.name} has {left}."
        elif unit == "left":
            text = f"{who.name} has no {name}s left."
        else:
            text = f"{who.name}'s {name} is empty."
        objections.forbid("no-ammo", text, "hit.ammo")


def spend(
    dice: Dice, fight: Fight, who: Character, weapon: str, cost: int, shots: int
) -> tuple[tuple[Carried, ...], Body]:
    """The character's weapons, and the body that bears the power pack, after these shots."""
    carried, body, turn = who.carried(weapon), who.body, fight.turn
    if carried is None:
        return who.weapons, body
    loaded = left = max(0, supply(who, carried) - cost)
    if cost and dice.listens:
        _tell_spent(dice, who.id, cost, left, arm(fight.rulebook, weapon).unit)
    if cost and weapon in fight.rulebook.thrown:
        carried = carried._replace(usual=max(carried.usual, carried.loaded))
    if carried.on_pack:
        loaded, body = carried.loaded, body._replace(seu=left)
    if carried.fired_on == turn:
        shots += carried.shots_fired
    fired = carried._replace(loaded=loaded, fired_on=turn, shots_fired=shots)
    return who.weapons_with(fired), body


def _tell_spent(dice: Dice, who: str, cost: int, left: int, unit: str) -> None:
    kind: EventKind = "thrown" if unit == "left" else "spent" if left else "emptied"
    dice.tell(kind, who, cost=cost, left=left, unit=unit)


def spend_fitted(
    dice: Dice, fight: Fight, by: str, fitted: Fitting, cost: int, shots: int
) -> Fight:
    """The fight after these shots from a mount, or these uses of an attack of one's own."""
    fitted = as_it_stands(fight, fitted)
    left = max(0, fitted.stock.loaded - cost)
    if fitted.mount and fitted.mount.gunner != by:
        dice.tell("takes-mount", by, weapon=fitted.name.lower())
    if cost and fitted.mount:
        _tell_spent(dice, by, cost, left, fitted.row.unit)
    elif cost:
        dice.tell("used", by, weapon=fitted.name.lower(), left=left, unit=fitted.row.unit)
    earlier = fitted.stock.shots_fired if fitted.stock.fired_on == fight.turn else 0
    fired = fitted.stock._replace(loaded=left, fired_on=fight.turn, shots_fired=earlier + shots)
    return restocked(fight, fitted, fired, by)


def _carried(who: Character, weapon: str) -> Carried:
    carried = who.carried(weapon)
    if carried is None:
        if not who.weapons:
            raise BadInputError(f"{who.name} carries no weapon", "item")
        raise unknown("carried weapon", weapon, (each.id for each in who.weapons), "item")
    return carried


def plan_reload(fight: Fight, action: Act) -> Plan:
    who, book = fight.character(action.by, "by"), fight.rulebook
    fitted = fitting(fight, who, action.item) if who.body.aboard else None
    mount = fitted.mount if fitted else None
    row: Arm
    if fitted and mount:
        carried, row, load = fitted.stock, fitted.row, capacity(book, fitted)
        spares = carried.spare
    else:
        carried = _carried(who, action.item)
        row = arm(book, carried.id)
        load, spares = row.ammo, spares_for(book, who, carried.id)
    objections = objections_to_acting(fight, who)
    if not spares:
        objections.forbid("no-spare", f"{who.name} has no spare load for it.", "hit.reload")
    if who.moving in {"running", "dodging"} and not who.body.aboard:
        objections.forbid("hurrying", f"{who.name} cannot reload while {who.moving}.", "hit.reload")
    if carried.loaded:
        text = f"{who.name} will throw away the {so_many(carried.loaded, row.unit)} still in it."
        objections.remind("wasteful", text, "hit.reload")

    def run(dice: Dice) -> Fight:
        spare = max(0, spares - 1)
        if dice.listens:
            name = (fitted.name if fitted else weapon_name(book, carried.id)).lower()
            dice.tell("reloads", who.id, weapon=name, loaded=load, unit=row.unit, spare=spare)
            if carried.loaded:
                dice.tell("discards", who.id, cost=carried.loaded, unit=row.unit)
        full = carried._replace(loaded=load, on_pack=False)
        if fitted and mount:
            # Anyone aboard can load it for its gunner.
            return restocked(fight, fitted, full._replace(spare=spare), mount.gunner)
        return fight.put(_with_a_spare_in(book, who, full))

    return Plan(run, objections)


def plan_plug(fight: Fight, action: Act) -> Plan:
    """Plug a weapon into the power pack, or unplug it."""
    who = fight.character(action.by, "by")
    carried = _carried(who, action.item)
    book, name = fight.rulebook, weapon_name(fight.rulebook, carried.id).lower()
    objections = objections_to_acting(fight, who)
    if not carried.on_pack:
        if not arm(book, carried.id).pack:
            objections.forbid("no-cord", f"A {name} cannot run from a pack.", "power.packs")
        elif not _has_a_free_port(book, who):
            objections.forbid("no-port", f"{who.name} has no free port on a pack.", "power.packs")

    def run(dice: Dice) -> Fight:
        dice.tell("unplugs" if carried.on_pack else "plugs-in", who.id, weapon=name)
        body = who.body
        if who.power == "backpack":
            body = body.plus("plugging-in", fight.turn + book.conditions["plugging-in"].turns - 1)
        return fight.put(
            who._replace(body=body).carrying(carried._replace(on_pack=not carried.on_pack))
        )

    return Plan(run, objections)
