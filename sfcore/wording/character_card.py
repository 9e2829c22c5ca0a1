"""The blocks of a character's stat card."""

from collections.abc import Iterator

from sfcore.model.character import ABILITIES, SKILLS, Character
from sfcore.model.fields import so_many
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import CARRIED, CHARACTER, skill_name
from sfcore.model.sheets import read
from sfcore.model.spares import sharing
from sfcore.play.choices.chances import WeaponChances, weapon_chances
from sfcore.play.choices.sheet import armoring, figures
from sfcore.rules.combat.melee import punching_score
from sfcore.rules.people.abilities import half_up
from sfcore.rules.people.defenses import screen_is_on, works
from sfcore.rules.people.fittings import own_attacks
from sfcore.wording.armaments import attack_extras
from sfcore.wording.card_parts import Block, Cell, entry_fields, figure, note_block
from sfcore.wording.status import ammunition

_COUNTS = ("doses", "credits", "experience")


def described(fight: Fight, who: Character) -> str:
    """Such as `Vrusk`, `Level 3 robot` or `Large creature`."""
    what = fight.rulebook.races[who.race].name if who.kind == "person" else who.kind
    size = "" if who.size == "medium" else who.size
    level = f"level {who.level}" if who.kind == "robot" and who.level else ""
    text = " ".join(filter(None, (size, level, what)))
    return text[:1].upper() + text[1:]


def character_blocks(fight: Fight, who: Character) -> tuple[Block, ...]:
    scores = (figure(each, each.upper(), who.scores[each]) for each in ABILITIES)
    skills = (figure(s, skill_name(s), who.skills[s]) for s in SKILLS if who.skills.get(s))
    return (
        Block("fighting", "Fighting figures", "figures", tuple(_fighting(fight, who))),
        Block("scores", "Scores", "figures", tuple(scores)),
        Block("weapons", "Weapons", "weapons", tuple(_weapons(fight, who))),
        Block("defenses", "Defenses", "items", tuple(_defenses(fight, who))),
        Block("skills", "Skills", "items", tuple(skills)),
        Block("gear", "Gear", "items", tuple(_gear(fight, who))),
        note_block(who.note),
    )


def _fighting(fight: Fight, who: Character) -> Iterator[Cell]:
    now, full = figures(fight, who), who.scores["sta"]
    yield Cell("stamina", "Stamina", str(who.stamina), f"of {full}", ("stamina", "sta", "burns"))
    if who.kind == "robot":
        yield figure("level", "Level", who.level)
    if who.attack:
        yield figure("attack", "ATT", who.attack)
    derived: dict[str, object] = {"ps": punching_score(fight.rulebook, who), "im": now.initiative}
    bases = {"rw": who.scores["dex"], "m": max(who.scores["dex"], who.scores["str"])}
    for name, score in bases.items():
        if name in who.printed:
            yield figure(name, name.upper(), read(who, name), "printed")
        elif not who.attack:
            base = figure(name, name.upper(), half_up(score), "+ skill")
            # Zebulon has no base in points: the skill gives the column.
            by_column = base._replace(value="\N{MIDDLE DOT}", detail="by skill")
            yield by_column if fight.is_on("zebulon") else base
    if (who.blow.number or (who.attacks and who.kind == "creature")) and "ps" not in who.printed:
        del derived["ps"]
    for name, value in derived.items():
        detail = "printed" if who.printed.get(name) == value else ""
        if name in who.printed and not detail:
            detail = f"of {who.printed[name]}"
        yield figure(name, name.upper(), value, detail)
    yield Cell("move", "Move", f"{now.walk}/{now.run}", "m a turn", ("speed",))


def damage_of(way: WeaponChances) -> str:
    if way.maximum is not None:
        return f"max {way.maximum}" if way.maximum else ""
    if way.least != way.most:
        return f"{way.least.number}\N{EN DASH}{way.most}"
    if way.most.number:
        return str(way.most)
    return so_many(way.most.bonus, "points") if way.most.bonus else ""


def _weapons(fight: Fight, who: Character) -> Iterator[Cell]:
    places = {each.id: each.place for each in own_attacks(who) if not who.carried(each.id)}
    for way in weapon_chances(fight, who):
        if way.id in places:
            yield _own_attack(who, places[way.id], way)
            continue
        carried, thrown = who.carried(way.id), bool(way.chances[0].band)
        detail = ammunition(fight, who, carried) if carried else ""
        fields = tuple(f"{way.id}.{each}" for each in CARRIED)
        if carried:
            others = (each for each in sharing(fight.rulebook, who, way.id) if each is not carried)
            fields += tuple(f"{each.id}.spare" for each in others)
        if way.id == "unarmed":
            fields = ("blow", "reach", "venom")
            if any(who.venom):
                detail = f"venom {read(who, 'venom')}"
        ident = f"{way.id}.{'shot' if thrown else 'blow'}"
        yield Cell(ident, way.name, damage_of(way), detail, fields, way.chances)


def _own_attack(who: Character, place: int, way: WeaponChances) -> Cell:
    own = who.attacks[place]
    detail = ", ".join([*([f"{own.rate} a turn"] if own.rate > 1 else []), *attack_extras(own)])
    fields = entry_fields("attacks", place)
    return Cell(f"attacks.{place + 1}", way.name, damage_of(way), detail, fields, way.chances)


def _defenses(fight: Fight, who: Character) -> Iterator[Cell]:
    book, body = fight.rulebook, who.body
    for name, label in (("immune", "Immune to"), ("half", "Half from")):
        if kinds := read(who, name):
            yield figure(name, label, ", ".join(kinds))
    if who.screen:
        screen = book.defenses[who.screen]
        state = "off" if not screen_is_on(who) else "on" if works(screen, body) else "no power"
        yield Cell("screen", screen.name, state, fields=("screen", "screen_on"))
    if who.suit:
        suit = book.defenses[who.suit]
        left, full = _left(suit.points - body.suit_wear, suit.points) if suit.points else ("", "")
        yield Cell("suit", suit.name, left, full, ("suit", "suit_wear"))
    if worn := armoring(fight, who):
        for row, wear, points in worn.layers:
            slot = wear.removesuffix("_wear")
            yield Cell(slot, row.name, *_left(points, row.points), (slot, wear, "mixed", "bare"))
    else:
        for slot, name in (("armor", who.armor), ("liner", who.liner)):
            if name:
                yield Cell(slot, book.armor[name].name, detail="its rule is off")
    if who.power:
        left = so_many(body.seu, "SEU")
        yield Cell("power", book.power[who.power].name, left, fields=("power", "seu"))


def _left(points: int, full: int) -> tuple[str, str]:
    return (str(points), f"of {full}") if points > 0 else ("ruined", "")


def _gear(fight: Fight, who: Character) -> Iterator[Cell]:
    for each in who.gear:
        yield Cell(f"gear.{each}", fight.rulebook.gear[each].name, fields=("gear",))
    for name in _COUNTS:
        if count := read(who, name):
            yield figure(name, CHARACTER[name].label, count)
    if who.equipment:
        yield Cell("equipment", who.equipment, fields=("equipment",))
