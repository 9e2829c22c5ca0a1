"""Who is in the fight: bringing pieces in, changing them, and taking them out."""

import re
from collections.abc import Mapping

from sfcore.dice import Dice
from sfcore.errors import BadInputError, unknown
from sfcore.model.actions import Add, Edit, HandOver, Remove
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.sheets import CARRIED, arm, edited, fields_of, read, weapon_names
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.aboard import seated
from sfcore.rules.firing import check_canopy
from sfcore.rules.flying import safely_down
from sfcore.rules.plan import Objections, Plan
from sfcore.rules.ranging import member, position
from sfcore.rules.squads.grid import check_square
from sfcore.rules.stage import Stage, with_body
from sfcore.rules.trails import without_trails

MOST_PIECES = 1000
RESERVED_IDS = frozenset({"chance", "column", "odds"})


def id_for(fight: Fight, name: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "unnamed"
    return fight.free_id(f"the-{stem}" if stem in RESERVED_IDS else stem)


def check_room(fight: Fight, number: int, place: str = "") -> None:
    if sum(1 for _ in fight.pieces()) + number > MOST_PIECES:
        raise BadInputError(f"a fight holds at most {MOST_PIECES} pieces", place)


def check_links(fight: Fight, piece: Piece) -> None:
    """Raise BadInputError if the piece names something that is not there, or cannot be so."""
    if isinstance(piece, Character) and piece.body.aboard:
        fight.vehicle(piece.body.aboard, "aboard")
    if isinstance(piece, Squad):
        check_square(fight, piece, "square")
    if isinstance(piece, Vehicle):
        if piece.driver:
            fight.character(piece.driver, "driver")
        if piece.craft.altitude and fight.type_of(piece).kind == "ground":
            raise BadInputError(f"a {fight.type_of(piece).name.lower()} cannot fly", "altitude")


def plan_add(fight: Fight, action: Add) -> Plan:
    newcomers: tuple[Character | Vehicle, ...] = (*action.vehicles, *action.characters)
    check_room(fight, len(newcomers))
    if len({each.id for each in newcomers}) < len(newcomers):
        raise BadInputError("two of these have the same id; add them one at a time")

    def run(dice: Dice) -> Fight:
        after, ids = fight, {}
        for piece in newcomers:
            ids[piece.id] = after.free_id(piece.id)
            after = after.put(piece._replace(id=ids[piece.id]))
        groups = {c.group: after.free_id(c.group) for c in action.characters if c.group}
        taken = {each.group for each in fight.characters.values()}
        for who in action.characters:
            body = who.body._replace(aboard=ids.get(who.body.aboard, ""))
            group = groups[who.group] if who.group in taken and who.group else who.group
            after = after.put(who._replace(id=ids[who.id], body=body, group=group))
        for vehicle in action.vehicles:
            after = after.put(
                vehicle._replace(id=ids[vehicle.id], driver=ids.get(vehicle.driver, ""))
            )
        for ident in ids.values():
            dice.tell("joins", ident)
        return after

    return Plan(run)


def plan_remove(fight: Fight, action: Remove) -> Plan:
    gone = {
        each if each in fight.hazards else fight.piece(each, "targets").id
        for each in action.targets
    }

    def run(dice: Dice) -> Fight:
        for ident in action.targets:
            dice.tell("cleared" if ident in fight.hazards else "removed", ident)
        stranded = [
            each._replace(body=each.body._replace(aboard=""), at=position(fight, each))
            for each in fight.characters.values()
            if each.body.aboard in gone
        ]
        driverless = [v._replace(driver="") for v in fight.vehicles.values() if v.driver in gone]
        after = fight.put(*stranded, *driverless)
        after = after._replace(
            characters={k: v for k, v in after.characters.items() if k not in gone},
            vehicles={k: v for k, v in after.vehicles.items() if k not in gone},
            structures={k: v for k, v in after.structures.items() if k not in gone},
            squads={k: v for k, v in after.squads.items() if k not in gone},
            hazards={k: v for k, v in after.hazards.items() if k not in gone},
        )
        # A group's ranges go with its last member, or the next group of that name would get them.
        gaps = {k: v for k, v in after.gaps.items() if all(member(after, e) for e in v.between)}
        return without_trails(after._replace(gaps=gaps), gone)

    return Plan(run)


def _edit_piece(fight: Fight, old: Piece, values: Mapping[str, object]) -> Fight:
    book = fight.rulebook
    if isinstance(old, Character):
        new = edited(book, old, values)
        check_links(fight, new)
        new = with_body(fight, new._replace(body=old.body), new.body)
        ride = fight.ride(new)
        return seated(fight, new, ride) if ride and ride.id != old.body.aboard else fight.put(new)
    if isinstance(old, Vehicle):
        vehicle = edited(book, old, values)
        check_links(fight, vehicle)
        if "speed" in values:
            vehicle = vehicle._replace(craft=vehicle.craft._replace(braked=0))
        if vehicle.driver and "driver" in values:
            driver = fight.characters[vehicle.driver]
            fight = fight.put(driver._replace(body=driver.body._replace(aboard=vehicle.id)))
        return fight.put(vehicle)
    if isinstance(old, Squad):
        squad = edited(book, old, values)
        check_links(fight, squad)
        return fight.put(squad._replace(lost_on=fight.turn) if squad.bodies < old.bodies else squad)
    return fight.put(edited(book, old, values))


def _changes(old: Piece | Fight, new: Piece | Fight, values: Mapping[str, object]) -> str:
    def said(name: str) -> str:
        field = fields_of(new).get(name) or CARRIED[name.rpartition(".")[2]]
        value = read(new, name)
        if isinstance(value, bool):
            return f"{field.label}: {'yes' if value else 'no'}"
        text = ", ".join(map(str, value)) if field.kind in {"choices", "words"} else str(value)
        return f"{field.label}: {text or 'none'}"

    return "; ".join(said(n) for n in values if "." in n or read(old, n) != read(new, n))


def plan_edit(fight: Fight, action: Edit) -> Plan:
    after = fight if action.targets else edited(fight.rulebook, fight, action.values)
    objections = Objections()
    for ident in action.targets:
        after = _edit_piece(after, after.piece(ident, "targets"), action.values)
        if ident in after.vehicles and {"open", "speed"} & action.values.keys():
            check_canopy(after, after.vehicles[ident], objections)

    def run(dice: Dice) -> Fight:
        if not action.targets:
            if changes := _changes(fight, after, action.values):
                dice.tell("fight-edited", "", changes=changes)
            return after
        for ident in action.targets:
            if changes := _changes(fight.piece(ident), after.piece(ident), action.values):
                dice.tell("edited", ident, changes=changes)
        rides = [after.vehicles[each] for each in action.targets if each in after.vehicles]
        landed = after.put(*(v._replace(craft=safely_down(dice, v.id, v.craft)) for v in rides))
        # A glider comes down when its wearer is taken off it.
        left = [fight.characters[t].body.aboard for t in action.targets if t in fight.characters]
        staged = (each for each in (*action.targets, *left) if each and each not in fight.squads)
        return Stage(landed, staged).play(dice, lambda scene: scene)

    return Plan(run, objections)


def belongings(fight: Fight, who: Character) -> dict[str, str]:
    """Everything that the character could hand over, with its name."""
    book = fight.rulebook
    names = weapon_names(book)
    things = {each.id: names[each.id] for each in who.weapons}
    things |= {each: book.defenses[each].name for each in (who.suit, who.screen) if each}
    things |= {who.power: book.power[who.power].name} if who.power else {}
    things |= {each: book.armor[each].name for each in (who.armor, who.liner) if each}
    return things | {each: book.gear[each].name for each in who.gear}


def plan_hand_over(fight: Fight, action: HandOver) -> Plan:
    giver, taker = fight.character(action.by, "by"), fight.character(action.target, "target")
    things = belongings(fight, giver)
    if action.item not in things:
        raise unknown("item", action.item, things, "item")
    if giver is taker:
        raise BadInputError("choose someone else to take it", "target")

    def run(dice: Dice) -> Fight:
        dice.tell("hands-over", giver.id, target=taker.id, item=things[action.item].lower())
        return fight.put(*_handed(fight, giver, taker, action.item))

    return Plan(run)


def _handed(fight: Fight, giver: Character, taker: Character, item: str) -> list[Character]:
    """Worn things are swapped, so that nothing is lost. Ammunition is pooled."""
    if weapon := giver.carried(item):
        weapon = weapon._replace(on_pack=False)
        if own := taker.carried(item):
            if arm(fight.rulebook, item).unit == "left":
                weapon = own._replace(loaded=own.loaded + weapon.loaded)
            else:
                weapon = own._replace(spare=own.spare + weapon.spare + (weapon.loaded > 0))
        kept = tuple(each for each in giver.weapons if each.id != item)
        return [giver._replace(weapons=kept), taker.carrying(weapon)]
    if item in giver.gear:
        kept_gear = tuple(each for each in giver.gear if each != item)
        gear = tuple(dict.fromkeys((*taker.gear, item)))
        return [giver._replace(gear=kept_gear), taker._replace(gear=gear)]
    slots: dict[str, tuple[str, ...]] = {
        giver.suit: ("suit", "suit_wear"),
        giver.power: ("power", "seu"),
    }
    armor = ("armor", "armor_wear", "liner", "liner_wear", "bare", "mixed")
    slot = (slots | {giver.armor: armor, giver.liner: armor}).get(item, ("screen",))
    return [
        edited(fight.rulebook, one, {name: read(other, name) for name in slot})
        for one, other in ((giver, taker), (taker, giver))
    ]
