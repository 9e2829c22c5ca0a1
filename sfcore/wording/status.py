"""How a piece stands now, in a few words each: its conditions, countdowns and damage."""

from collections.abc import Iterator
from typing import NamedTuple

from sfcore.model.character import Carried, Character
from sfcore.model.conditions import Conditions
from sfcore.model.fields import listed, so_many
from sfcore.model.fight import Fight, Hazard
from sfcore.model.sheets import repaired
from sfcore.model.spares import sharing
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import arm, weapon_name
from sfcore.rulebook.condition_kinds import WITH_TRAIT, ConditionKind
from sfcore.rules.activities.medicine import only_freezing_helps
from sfcore.rules.combat.wrestling import holds
from sfcore.rules.core.plan import strikes_back
from sfcore.rules.people.abilities import is_wounded
from sfcore.rules.people.ammunition import supply
from sfcore.rules.people.fittings import mount_name
from sfcore.rules.people.limbs import OUT, body_plan, disabled
from sfcore.rules.people.wounds import revival_turns
from sfcore.rules.space.blast_areas import smoke_radius
from sfcore.rules.variants.house.armor import layers, points_left
from sfcore.rules.vehicles.control import is_runaway
from sfcore.wording.lines import Marks, span

_SOON = 2
_COMING: dict[ConditionKind, str] = {
    "going-down": "crashes",
    "forced-landing": "must land",
    "stalled": "restarts",
    "unconscious": "comes round",
    "coma": "dies",
    "entangled": "gets loose",
}
_INJURED_AT: dict[ConditionKind, str] = {
    "coma": "head",
    "broken-arm": "left-arm",
    "broken-leg": "left-leg",
}


class Badge(NamedTuple):
    """`time` is what is left of a countdown."""

    label: str
    time: str = ""
    grave: bool = False
    note: str = ""

    def __str__(self) -> str:
        return f"{self.label} ({self.time})" if self.time else self.label


def time_left(turns: int) -> str:
    """For what lasts so many turns after this one. Ending as many turns as it says runs it out."""
    return span(turns + 1) if turns else "this turn"


def _conditions(fight: Fight, conditions: Conditions) -> Iterator[Badge]:
    for each in {each.kind: each for each in conditions}.values():
        row = fight.rulebook.conditions[each.kind]
        timed = each.until is not None and each.kind != "engaged"
        time = time_left(each.until - fight.turn) if timed and each.until is not None else ""
        yield Badge(row.name, time, each.kind in WITH_TRAIT["grave"], row.note)


def holding(fight: Fight) -> dict[str, str]:
    """The names of those whom each holder has pinned, by the holder's id."""
    return {by: listed(each.name for each in held) for by, held in holds(fight).items()}


def cover_name(fight: Fight, who: Character) -> str:
    name = f"{who.cover.capitalize()} cover"
    percent = who.cover_percent and f"{who.cover_percent}% hidden"
    detail = who.cover_thickness if who.cover == "soft" else percent
    return f"{name}, {detail}" if detail and fight.is_on("house.cover") else name


def character_badges(fight: Fight, who: Character) -> list[Badge]:
    badges = [Badge(who.gone.capitalize())] if who.gone else []
    if not who.gone and strikes_back(fight, who):
        note = "The initiative was tied, so they still have this turn's attack."
        badges.append(Badge("May strike back", time_left(0), note=note))
    if who.stamina <= 0:
        badges.append(Badge("Destroyed" if who.kind == "robot" else "Dead", grave=True))
        if (turns := revival_turns(fight, who)) is not None:
            label = "Only a freeze field helps" if only_freezing_helps(fight, who) else "Revivable"
            badges.append(Badge(label, time_left(turns)))
            last = (who.died_on or fight.turn) + fight.rulebook.treatments["staydose"].window
            if last >= fight.turn and not who.body.has("staydose"):
                badges.append(Badge("Staydose works", time_left(last - fight.turn)))
        held = tuple(c for c in who.body.conditions if c.kind in WITH_TRAIT["shown-on-dead"])
        return [*badges, *_conditions(fight, held)]
    flags = {"Wounded": is_wounded(who), "Prone": who.prone, "Hidden": who.hidden}
    badges += [Badge(label) for label, applies in flags.items() if applies]
    if who.cover and not who.aboard:
        badges.append(Badge(cover_name(fight, who)))
    if pinned := holding(fight).get(who.id):
        badges.append(Badge(f"Holding {pinned}"))
    for layer, wear in layers(fight.rulebook, who):
        if (left := points_left(layer, who.body, wear)) < layer.points:
            badges.append(
                Badge(f"{layer.name} {f'{left} of {layer.points}' if left else 'ruined'}")
            )
    shown = tuple(c for c in who.conditions if c.kind not in WITH_TRAIT["medical-record"])
    return [*badges, *_conditions(fight, shown)]


def medical_record(fight: Fight, who: Character) -> list[Badge]:
    """The treatments that they have had, and cannot have again yet."""
    had = tuple(c for c in who.conditions if c.kind in WITH_TRAIT["medical-record"])
    return [*_conditions(fight, had)]


def injuries(fight: Fight, who: Character) -> Marks:
    """Where the character's lasting injuries are. A fall does not say which side it broke."""
    hurt = [each.kind.removesuffix(OUT) for each in disabled(who)]
    hurt += [location for kind, location in _INJURED_AT.items() if who.body.has(kind)]
    return Marks(body_plan(fight.rulebook, who), injured=tuple(hurt))


def vehicle_badges(fight: Fight, vehicle: Vehicle) -> list[Badge]:
    craft, new = vehicle.craft, repaired(fight.rulebook, vehicle.type)
    badges = [Badge(vehicle.gone.capitalize())] if vehicle.gone else []
    badges += _conditions(fight, craft.conditions)
    if craft.steering != "free":
        badges.append(Badge(craft.steering.replace("-", " ").capitalize()))
    for figure in ("top_speed", "turn_speed", "acceleration", "turns"):
        if getattr(craft, figure) < getattr(new, figure):
            label = figure.replace("_", " ").capitalize()
            badges.append(Badge(f"{label} {getattr(craft, figure)} of {getattr(new, figure)}"))
    unmanned = (each for each in vehicle.mounts if not each.gunner and vehicle.is_up)
    badges += [Badge(f"{mount_name(fight.rulebook, each)} unmanned") for each in unmanned]
    return [*badges, Badge("Hidden")] if vehicle.hidden else badges


def squad_badges(squad: Squad) -> list[Badge]:
    if not squad.is_up:
        return [Badge(squad.gone.capitalize() or "Wiped out", grave=True)]
    badges = [Badge("Broken", grave=True)] if squad.broken else []
    if squad.hidden:
        badges.append(Badge("Hidden"))
    if squad.wounds:
        badges.append(Badge(f"Wounds {squad.wounds} of {squad.sta}"))
    return badges


def motion(fight: Fight, vehicle: Vehicle) -> str:
    craft, kind = vehicle.craft, fight.type_of(vehicle)
    if not craft.under_way:
        return "Crashed" if craft.crashed else "Stopped" if kind.kind == "ground" else "Landed"
    parts = [f"{craft.speed} m/turn" if craft.speed or kind.kind != "flier" else "Hovering"]
    if kind.kind != "ground":
        parts.append(f"{craft.altitude} m up")
    if kind.fuel:
        parts.append(f"fuel {craft.fuel}")
    return ", ".join(parts)


def ammunition(fight: Fight, who: Character, weapon: Carried) -> str:
    """What the weapon has left, or nothing for one that needs none."""
    row = arm(fight.rulebook, weapon.id)
    if not row.ammo and not row.use:
        return ""
    left = so_many(supply(who, weapon), row.unit)
    if weapon.on_pack:
        return f"{left} in pack"
    fitting = sharing(fight.rulebook, who, weapon.id)
    if not (spares := sum(each.spare for each in fitting)):
        return left
    return f"{left} +{spares} shared" if fitting[1:] else f"{left} +{spares}"


def stores(fight: Fight, who: Character) -> list[tuple[str, str]]:
    """The name of each weapon that can run out, and of the power pack, with what it has left."""
    book = fight.rulebook
    left = [(weapon_name(book, each.id), ammunition(fight, who, each)) for each in who.weapons]
    if who.power:
        left.append((book.power[who.power].name, f"{who.body.seu} SEU"))
    return [(name, amount) for name, amount in left if amount]


def hazard_badge(fight: Fight, hazard: Hazard) -> Badge:
    time = time_left(hazard.until - fight.turn)
    if hazard.kind == "smoke":
        return Badge(f"Smoke, {2 * smoke_radius(fight, hazard)} m across", time)
    return Badge(f"{weapon_name(fight.rulebook, hazard.load)} on a timer", time, grave=True)


def countdowns(fight: Fight) -> list[tuple[int, str]]:
    """How many turns must end to run each countdown out, and what happens then. Soonest first."""
    ends = [
        (hazard.until, f"{weapon_name(fight.rulebook, hazard.load)} goes off")
        for hazard in fight.hazards.values()
        if hazard.kind == "fuse"
    ]
    ends += [(h.until, "the smoke clears") for h in fight.hazards.values() if h.kind == "smoke"]
    for piece in fight.pieces():
        for each in piece.conditions:
            shown = not piece.is_dead or each.kind in WITH_TRAIT["shown-on-dead"]
            if shown and each.until is not None and each.kind not in WITH_TRAIT["ends-quietly"]:
                name = fight.rulebook.conditions[each.kind].name
                what = f" {_COMING[each.kind]}" if each.kind in _COMING else f": “{name}” ends"
                ends.append((each.until, piece.name + what))
    return sorted({(max(1, until - fight.turn + 1), what) for until, what in ends})


def _coming_to(fight: Fight, vehicle: Vehicle) -> Iterator[str]:
    if is_runaway(fight, vehicle):
        yield f"{vehicle.name} has nobody at the controls, and will lose control."
    if vehicle.craft.burning and any(each.stamina > 0 for each in fight.occupants(vehicle)):
        yield f"Everyone in {vehicle.name} burns next turn."


def coming_up(fight: Fight) -> Iterator[str]:
    """What is about to happen unless someone acts."""

    def when(until: int) -> str:
        return f"in {time_left(until - fight.turn)}" if until > fight.turn else "as this turn ends"

    owners: list[tuple[str, Conditions]] = [
        (each.name, each.craft.conditions) for each in fight.vehicles.values()
    ]
    owners += [(c.name, c.body.conditions) for c in fight.characters.values() if c.stamina > 0]
    for name, conditions in owners:
        for each in conditions:
            if each.kind in _COMING and each.until is not None and each.until <= fight.turn + _SOON:
                yield f"{name} {_COMING[each.kind]} {when(each.until)}."
            elif each.kind in {"alight", "poisoned"} and each.until != fight.turn:
                harm = "fire" if each.kind == "alight" else "poison"
                yield f"{name} takes {harm} damage next turn."
    for vehicle in fight.vehicles.values():
        yield from _coming_to(fight, vehicle)
    for who in fight.characters.values():
        if (turns := revival_turns(fight, who)) is not None and turns <= _SOON:
            yield f"{who.name} is past reviving {when(fight.turn + turns)}."
    for hazard in fight.hazards.values():
        if hazard.kind == "fuse":
            yield f"{weapon_name(fight.rulebook, hazard.load)} goes off {when(hazard.until)}."
