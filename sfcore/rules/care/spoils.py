"""What the fallen carry, with like things merged (`our.loot`)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from sfcore.model.character import Character
from sfcore.model.fields import slug
from sfcore.model.fight import Fight
from sfcore.model.spares import clip_for, load_name
from sfcore.model.squad import Squad
from sfcore.model.weapons import arm
from sfcore.rulebook import Rulebook
from sfcore.rules.care.baggage import baggage
from sfcore.rules.people.hand_over import belongings

# In the order of the list. A pack comes before what it powers.
Kind = Literal[
    "credits", "power", "weapon", "thrown", "clips", "suit", "screen", "armor", "gear", "doses",
    "other",
]  # fmt: skip
_CREDITS = "Cr"


class Find(NamedTuple):
    """So many of one thing. `id` is its row's, or for clips what `clip_for` gives."""

    kind: Kind
    id: str
    name: str
    number: int = 1

    @property
    def key(self) -> str:
        """What an action calls it."""
        return f"{self.kind}.{self.id}" if self.kind in {"clips", "other"} else self.id


def counted(name: str, number: int) -> str:
    if name == _CREDITS:
        return f"{number:,} {name}"
    return name if number == 1 else f"{name} ×{number:,}"


def can_be_searched(fight: Fight, who: Character, side: str) -> bool:
    """By this side: another's, down or surrendered, and in no vehicle that a foe still holds."""
    beaten = who.gone == "surrendered" or not (who.gone or who.body.active)
    aboard = fight.occupants(ride) if (ride := fight.ride(who)) else ()
    return beaten and who.side != side and not any(e.fighting and e.side != side for e in aboard)


def has_lost_the_field(fight: Fight, side: str) -> bool:
    """None of the side fights on, and it has fled or someone else does."""
    everyone: list[Character | Squad] = [*fight.characters.values(), *fight.squads.values()]
    standing = {each.side for each in everyone if each.fighting}
    fled = any(each.side == side and each.gone == "fled" for each in everyone)
    return side not in standing and (fled or bool(standing))


def fallen(fight: Fight, side: str) -> list[Character]:
    """A party's spoils, or in a fight those of the other sides who can be searched."""
    if fight.evening.role == "party":
        return list(fight.spoils.values())
    return [each for each in fight.characters.values() if can_be_searched(fight, each, side)]


def clips_of(book: Rulebook, weapon: str, number: int) -> Find:
    return Find("clips", clip_for(book, weapon), load_name(book, weapon), number)


def _kind(who: Character, item: str) -> Kind:
    slots: dict[str, Kind] = {who.suit: "suit", who.screen: "screen", who.power: "power"}
    slots |= {who.armor: "armor", who.liner: "armor"}
    return "weapon" if who.carried(item) else slots.get(item, "gear")


def carried_by(fight: Fight, who: Character) -> Iterator[Find]:
    book = fight.rulebook
    for item, name in belongings(fight, who).items():
        weapon = who.carried(item)
        if weapon and arm(book, item).unit == "left":
            if weapon.loaded:
                yield Find("thrown", item, name, weapon.loaded)
        # A creature's hide does not come off.
        elif who.kind != "creature" or item != who.suit:
            yield Find(_kind(who, item), item, name)
            if weapon and weapon.spare:
                yield clips_of(book, item, weapon.spare)
    if who.doses:
        yield Find("doses", "doses", "Medkit dose", who.doses)
    if who.credits:
        yield Find("credits", "credits", _CREDITS, who.credits)
    yield from (Find("other", slug(name), name, number) for name, number in baggage(who))


def finds(fight: Fight, side: str) -> dict[str, Find]:
    """By key."""
    merged: dict[str, Find] = {}
    for find in (each for who in fallen(fight, side) for each in carried_by(fight, who)):
        first = merged.get(find.key)
        merged[find.key] = first._replace(number=first.number + find.number) if first else find
    return dict(sorted(merged.items(), key=lambda pair: get_args(Kind).index(pair[1].kind)))
