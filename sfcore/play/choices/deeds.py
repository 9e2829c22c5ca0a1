"""What a character can do with a turn, other than attack or move."""

from collections.abc import Mapping
from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.fields import named
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import CHARACTER
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import weapon_name
from sfcore.rulebook.rows import Treatment
from sfcore.rules.activities.deeds import DEEDS, pluggable, reloadable
from sfcore.rules.activities.medicine import treatments_for
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.people.hand_over import belongings
from sfcore.rules.space.distance import range_between
from sfcore.rules.vehicles.boarding import free_seats


class Patient(NamedTuple):
    who: Character
    treatments: list[Treatment]


def deeds_open_to(fight: Fight, who: Character) -> list[str]:
    """The deeds of an `Act` that are worth offering, and then other actions by name."""
    deeds = [name for name, deed in DEEDS.items() if deed.applies(fight, who)]
    deeds += ["skill", "check", "treat", "fall"]
    if belongings(fight, who) and len(fight.characters) > 1:
        deeds.append("hand-over")
    if fight.is_on("house.squad"):
        deeds.append("muster")
    if "board" in deeds and not any(_is_free(fight, who, v) for v in fight.vehicles.values()):
        # The first is the one proposed.
        deeds.append(deeds.pop(deeds.index("board")))
    return deeds


def items_for(fight: Fight, who: Character, deed: str) -> Mapping[str, str]:
    """The names of what the deed's `item` can be, by id."""
    book = fight.rulebook
    match deed:
        case "reload":
            return {each: armament(fight, who, each).name for each in reloadable(fight, who)}
        case "plug":
            return {each: weapon_name(book, each) for each in pluggable(fight, who)}
        case "change-screen":
            return CHARACTER["screen"].choices(book)
        case "glide":
            return named(book.glides.values())
        case "hand-over":
            return belongings(fight, who)
    return {}


def vehicles_for(fight: Fight, who: Character, deed: str) -> list[Vehicle]:
    """What the deed's `target` can be, with the likeliest first."""
    if deed == "fight-fire":
        burning = (each for each in fight.vehicles.values() if each.craft.burning)
        return sorted(burning, key=lambda each: each.id != who.aboard)
    if deed != "board":
        return []

    def drawbacks(ride: Vehicle) -> tuple[bool, bool, bool, int]:
        theirs = fight.side_of(ride.id) not in {who.side, ""}
        meters = range_between(fight, who, ride) or 0
        return not _is_free(fight, who, ride), _has_foes(fight, who, ride), theirs, meters

    return sorted(fight.vehicles.values(), key=drawbacks)


def _has_foes(fight: Fight, who: Character, ride: Vehicle) -> bool:
    return any(each.fighting and each.side != who.side for each in fight.occupants(ride))


def _is_free(fight: Fight, who: Character, ride: Vehicle) -> bool:
    """Whether they could simply get in."""
    parked = ride.is_up and not ride.craft.under_way and ride.id != who.aboard
    return parked and free_seats(fight, ride) > 0 and not _has_foes(fight, who, ride)


def patients(fight: Fight, medic: Character) -> dict[str, Patient]:
    """Those whom some treatment would help, by id, with the medic's own side first."""
    people = sorted(fight.characters.values(), key=lambda each: each.side != medic.side)
    every = (Patient(each, treatments_for(fight, each)) for each in people)
    return {each.who.id: each for each in every if each.treatments}
