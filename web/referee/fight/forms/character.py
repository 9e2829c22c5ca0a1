"""What a character, or a group, can do in a fight."""

import json
from collections.abc import Callable, Sequence

from referee.action.forms import attack as panel
from referee.action.forms.cover import lasting_cover
from referee.action.forms.ranges import has_range, range_to
from referee.fight.forms.skills import fill_skill
from referee.fight.state import CHOSEN
from referee.ui.form import Chip, Form
from sfcore.model.actions import (
    Act,
    Attack,
    Check,
    Fall,
    GroupAttack,
    HandOver,
    Muster,
    Throw,
    Treat,
)
from sfcore.model.character import ABILITIES, Character
from sfcore.model.fields import listed, named
from sfcore.model.fight import Piece
from sfcore.model.sheet_fields import HIGHEST
from sfcore.play.choices.adjusting import Adjusted, adjusted
from sfcore.play.choices.deeds import deeds_open_to, items_for, patients, vehicles_for
from sfcore.play.choices.ground import weak_points_in_sight
from sfcore.play.choices.groups import doers, group_act, group_deeds
from sfcore.play.choices.targets import LineOfFire, deciding_lines, known_out_of_reach
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.arsenal import Armament, arsenal
from sfcore.rules.combat.group_attacks import group_attack
from sfcore.rules.space.distance import position, range_to_point
from sfcore.wording.armaments import in_brief

_ITEMS = {"change-screen": "Screen", "glide": "Gravity"}
_DEEDS = {
    "break-free": "Break free",
    "squeeze": "Hurt the one held",
    "release": "Let go",
    "plug": "Power cord",
    "take-over": "Take the controls",
    "leave": "Get out",
    "fight-fire": "Fight a fire",
    "disengage": "Leave melee",
    "rage": "Battle rage",
    "spot-holo": "See through a holo screen",
    "wait": "Do nothing",
    "check": "Ability check",
    "treat": "Treat someone",
    "fall": "Fall or jump",
    "hand-over": "Hand over gear",
    "muster": "Join the squad grid",
}


def _armed(
    form: Form, attackers: Sequence[Character], targets: Sequence[Piece]
) -> tuple[Attack, Weapon | None]:
    """The attack as its weapon's controls set it, and that weapon if it is fired or thrown."""
    held = _weapon(form, attackers)
    # Each of a group takes one target.
    own = targets if len(attackers) == 1 else targets[:1]
    attack = Attack(held.who.id, tuple(each.id for each in own), held.id)
    ranged = held.ranged
    if ranged and held.melee:
        far = targets and known_out_of_reach(form.fight, held.who, targets[0])
        uses = {"strike": "Strike", "throw": "Throw"}
        if form.choice("use", "Use", uses, "throw" if far else "strike") == "strike":
            ranged = None
    if ranged:
        return panel.weapon_settings(form, attack, ranged), ranged
    return panel.melee_settings(form, attack, held.blows), None


def _lawfully_armed(
    form: Form, who: Character, targets: Sequence[Piece]
) -> tuple[Attack, Weapon | None]:
    """Settings that are only remembered give way to the rules, for this attack alone."""
    notes, wanted = form.adjustments, form.draft.text("weapon")
    if wanted not in {"", "at-hand", *arsenal(form.fight, who)}:
        notes.append(f"{who.name} no longer has the weapon that they last used.")
        form.draft = form.draft.without("weapon", "mode", "shots", "mounted")
    proposed = False
    while True:
        form.sections.clear()
        attack, ranged = _armed(form, [who], targets)
        boxes = form.draft.boxes
        as_set = attack._replace(
            two_weapons=bool(ranged and ranged.pistol and boxes.get("two_weapons")),
            mounted=bool(boxes["mounted"]) if "mounted" in boxes else None,
        )
        mended, settings, said = adjusted(form.fight, as_set, form.draft.words(CHOSEN))
        proposed |= mended.proposed
        if set(said) <= set(notes):
            break
        notes += said
        form.draft = form.draft.setting(settings)
    return attack._replace(proposed=proposed), ranged


def fill_attack(form: Form, attackers: Sequence[Character], targets: Sequence[Piece]) -> None:
    fight, alone = form.fight, len(attackers) == 1
    attack, ranged = (
        _lawfully_armed(form, attackers[0], targets) if alone else _armed(form, attackers, targets)
    )
    # The form is set by one who has the weapon, and so the chance shown is theirs.
    who = fight.characters[attack.by]
    attackers = [who, *(each for each in attackers if each.id != who.id)]
    if ranged and not who.aboard:
        form.sheet(attackers, "moving", "Moving")
    form.aiming = attack
    if not targets:
        form.hint = "Now tap the target."
        lasting_cover(form, attackers)
        form.flag("anyone", "Aim at own side")
        _walls(form, who)
        if ranged and ranged.grenades and position(fight, who):
            _throw(form, who, attack)
        return
    if ranged:
        named_few = len(targets) <= 3
        form.section(
            "At " + (listed(t.name for t in targets) if named_few else f"{len(targets)} targets")
        )
        line = LineOfFire(fight, who, targets[0], ranged)
        aimed_at = targets if len(attackers) > 1 else targets[: len(attack.targets)]
        deciding, *fellows = deciding_lines(line, attackers, aimed_at)
        if not has_range(form, deciding, *fellows):
            return
        attack = range_to(form, deciding, attack, *fellows)
        if isinstance(targets[0], Character) and not targets[0].aboard:
            form.sheet([t for t in targets if isinstance(t, Character)], "moving", "Target moving")
        chosen = {who.id, *attack.targets}
        others = [each for each in fight.characters.values() if each.id not in chosen]
        attack = panel.situation(form, line, attack, others, aimed_at)
        form.flag("anyone", "Aim at own side")
    form.action = attack
    if len(attackers) > 1:
        volley = group_attack(fight, attack, attackers, [each.id for each in targets])
        form.action = each_as_able(form, volley, [adjusted(fight, a) for a in volley.attacks])


def each_as_able(form: Form, volley: GroupAttack, mended: Sequence[Adjusted]) -> GroupAttack:
    if notes := [each.notes for each in mended if each.notes]:
        others = f" And {len(notes) - 1} more of them likewise." if notes[1:] else ""
        form.adjustments.append(" ".join(notes[0]) + others)
    return volley._replace(attacks=tuple(each.attack for each in mended))


def _walls(form: Form, who: Character) -> None:
    chips = [
        Chip("", json.dumps(at), name, None, f"{meters} m, {points} points", "aim-at-wall")
        for _, _, at, meters, _, name, points in weak_points_in_sight(form.fight, who)
    ]
    form.chips("Or breach", chips)


def _throw(form: Form, who: Character, attack: Attack) -> None:
    form.hint = "Now tap the target, or a spot on the map."
    if spot := form.draft.spot:
        form.section(f"At a spot {range_to_point(form.fight, who, spot)} m away")
        attack = panel.free_modifier(form, attack)._replace(timer=panel.timer(form))
        if form.fight.obstacles:
            attack = attack._replace(cover=form.choice("cover", "Cover", panel.BY_THE_GROUND))
        settings = {name: getattr(attack, name) for name in Throw._fields if name != "at"}
        form.action = Throw(at=spot, **settings)


def _weapon(form: Form, people: Sequence[Character]) -> Armament:
    """Of a group's weapons, each as its first bearer has it."""
    every: dict[str, Armament] = {}
    loads: dict[str, list[str]] = {}
    for who in people:
        for weapon, held in arsenal(form.fight, who, improvised=not every).items():
            every.setdefault(weapon, held)
            if not held.improvised:
                loads.setdefault(weapon, []).append(in_brief(held))

    def left(weapon: str) -> str:
        own = loads.get(weapon, [])
        if 0 < len(own) < len(people):
            return f"{len(own)} of {len(people)}"
        return "ammunition varies" if len(set(own)) > 1 else "".join(own[:1])

    weapons = {k: (held.name, left(k)) for k, held in every.items() if not held.improvised}
    at_hand = {k: held.name for k, held in every.items() if held.improvised}
    if at_hand:
        weapons["at-hand"] = "Improvised", ""
    usual = next(iter(weapons))
    if usual in form.book.thrown:
        carried = (each.id for each in people[0].weapons)
        usual = next((each for each in carried if each not in form.book.thrown), usual)
    chosen = form.choice("weapon", "Weapon", weapons, usual)
    return every[form.choice("at_hand", "With", at_hand) if chosen == "at-hand" else chosen]


def fill_deed(form: Form, people: Sequence[Character]) -> None:
    fight, who, alone = form.fight, people[0], len(people) == 1
    deeds = deeds_open_to(fight, who) if alone else group_deeds(fight, people)
    names = {deed: _DEEDS.get(deed, deed.replace("-", " ").capitalize()) for deed in deeds}
    deed = form.choice("deed", "Action", names)
    form.verb = names[deed]
    if deed == "check":
        fill_check(form, *people)
    elif deed in _OTHERS:
        _OTHERS[deed](form, who)
    else:
        act = _with_details(form, doers(fight, people, deed), deed)
        form.action = act if alone else group_act(fight, act, people)


def _with_details(form: Form, people: Sequence[Character], deed: str) -> Act:
    act, usual = Act(people[0].id, deed), None
    if rides := {each.id: each.name for each in vehicles_for(form.fight, people[0], deed)}:
        act = act._replace(target=form.choice("ride", "Vehicle", rides))
    if deed == "glide":
        meters = form.number("height", "From a height of", 20, (0, HIGHEST), 5, "m")
        act, usual = act._replace(meters=meters), "1.0"
    if items := {k: name for who in people for k, name in items_for(form.fight, who, deed).items()}:
        act = act._replace(item=form.choice("item", _ITEMS.get(deed, "Weapon"), items, usual))
        if deed == "reload" and not people[1:]:
            form.verb = f"Reload the {items[act.item].lower()}"
    return act


def fill_check(form: Form, *people: Character) -> None:
    ability = form.choice("ability", "Ability", {each: each.upper() for each in ABILITIES}, "rs")
    form.action = Check(tuple(each.id for each in people), ability, panel.modifier(form))


def _treat(form: Form, who: Character) -> None:
    needy = patients(form.fight, who)
    if not needy:
        form.hint = "Nobody needs treating."
        return
    names = {k: (each.who.name, "{} of {}".format(*each.who.gauge)) for k, each in needy.items()}
    patient, treatments = needy[form.choice("patient", "Patient", names)]
    rows = {row.id: row for row in treatments}
    row = rows[form.choice("treatment", "Treatment", named(rows.values()))]
    form.verb = f"{row.name} for {patient.name}"
    form.action = Treat(
        patient.id,
        row.id,
        who.id if row.medic or who.fighting else "",
        hospital=bool(row.chance) and form.flag("hospital", "In a hospital"),
        alien=bool(row.chance) and form.flag("alien", "Animal or unfamiliar alien"),
    )


def _fall(form: Form, who: Character) -> None:
    meters = form.number("height", "Height", 10, (1, HIGHEST), unit="m")
    form.action = Fall(who.id, meters, form.flag("jump", "Jumps on purpose"))


def _hand_over(form: Form, who: Character) -> None:
    item = form.choice("item", "Item", items_for(form.fight, who, "hand-over"))
    others = {each.id: each.name for each in form.fight.characters.values() if each is not who}
    form.action = HandOver(who.id, form.choice("taker", "To", others), item)


def _muster(form: Form, who: Character) -> None:
    form.note("A unit of one takes their place on the grid.")
    form.action = Muster(who.id)


_OTHERS: dict[str, Callable[[Form, Character], None]] = {
    "skill": fill_skill,
    "treat": _treat,
    "fall": _fall,
    "hand-over": _hand_over,
    "muster": _muster,
}
