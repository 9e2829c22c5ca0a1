"""The chance to hit under Alpha Dawn: a base, labelled modifiers, and automatic results."""

from collections.abc import Sequence
from functools import lru_cache

from sfcore.dice import Band
from sfcore.model.events import Modifier
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import MeleeWeapon, Weapon
from sfcore.rules.abilities import half_up, score
from sfcore.rules.scene import Aim, Hit, ToHit

BANDS = ("point-blank", "short", "medium", "long", "extreme")


@lru_cache(maxsize=1024)
def modifier(book: Rulebook, name: str) -> Modifier:
    row = book.modifiers[name]
    return Modifier(row.name, row.value, row.rule, f"modifiers.{name}", row.tag_of("value"))


def band_of(weapon: Weapon, meters: int) -> str | None:
    """The range band, or None when the weapon has no shot at that range."""
    if meters >= weapon.minimum:
        for band, top in zip(BANDS, weapon.ranges, strict=True):
            if top and meters <= top:
                return band
    return None


def range_modifier(book: Rulebook, band: str) -> Modifier:
    return modifier(book, f"range-{band}")


def cover_modifier(aim: Aim, cover: str) -> Modifier | None:
    return modifier(aim.fight.rulebook, f"cover-{cover}") if cover else None


def percent_chance(aim: Aim, modifiers: Sequence[Modifier]) -> ToHit:
    book = aim.fight.rulebook
    lines = (*_base(aim), *modifiers)
    chance = sum([line.value for line in lines])
    knockout = book.figure("knocks-out")
    blunt = False
    if isinstance(aim.arm, MeleeWeapon):
        claws = aim.arm.id == "unarmed" and aim.attacker.blow.number
        blunt = aim.arm.blunt and not claws
        if aim.attack.mode == "wrestle":
            knockout, blunt = 0, False
        elif aim.arm.id == "unarmed" and _against_people(aim):
            knockout += aim.attacker.skills.get("martial-arts", 0)
    top = max(book.figure("always-hits"), min(chance, book.figure("always-misses") - 1))
    return ToHit(chance, lines, _bands(top, min(knockout, top), blunt=blunt))


def _against_people(aim: Aim) -> bool:
    targets = map(aim.fight.characters.get, aim.attack.targets)
    return all(each and each.kind == "person" and each.race != "sathar" for each in targets)


def _base(aim: Aim) -> list[Modifier]:
    book, who = aim.fight.rulebook, aim.attacker
    if who.attack:
        rule = "robot.combat" if who.kind == "robot" else "creature.stats"
        return [Modifier("Attack score", who.attack, rule)]
    ability, value = "DEX", score(book, who, "dex")
    if not aim.band and who.scores["str"] > value:
        ability, value = "STR", who.scores["str"]
    rule = "hit.formula" if aim.band else "melee.hit"
    lines = [Modifier(f"Half {ability} {value}", half_up(value), rule)]
    level, bonus = who.skills.get(aim.skill, 0), book.figure("skill-bonus")
    if level:
        name = aim.skill.replace("-", " ").capitalize()
        lines.append(Modifier(f"{name} skill {level}", level * bonus, rule))
    if isinstance(aim.arm, Weapon) and aim.arm.heavy:
        lost = -bonus * book.figure("heavy-levels")
        source = f"weapons.{aim.arm.id}"
        lines.append(Modifier("Heavy weapon", lost, "hit.heavy", source, aim.arm.tag_of("heavy")))
    return lines


@lru_cache(maxsize=1024)
def _bands(top: int, knockout: int, *, blunt: bool) -> tuple[Band[Hit | None], ...]:
    def out(face: int) -> Band[Hit | None]:
        return Band(face, Hit(knockout=True), "Knock-out")

    bands = [out(knockout)] if knockout else []
    for tenth in range(10, top + 1, 10) if blunt else ():
        if tenth > knockout:
            bands += [Band(tenth - 1, Hit(), "Hit"), out(tenth)]
    return (*bands, Band(top, Hit(), "Hit"), Band(100, None, "Miss"))


def hit_percent(to_hit: ToHit) -> int:
    """How many faces of d100 hit, automatic results included."""
    return max((band.top for band in to_hit.bands if band.outcome is not None), default=0)
