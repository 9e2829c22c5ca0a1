"""The attack panel, which the Shot screen and the fight share."""

from collections.abc import Mapping, Sequence

from referee.action.forms import house
from referee.action.forms.cover import lasting_cover
from referee.ui.form import Form
from sfcore.model.action_limits import LONGEST_TIMER, MOST_GRAMS, MOST_MODIFIER
from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.model.fields import named
from sfcore.model.fight import Piece
from sfcore.play.choices.ground import ground_decides
from sfcore.play.choices.targets import LineOfFire
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.arsenal import Extras, Mode, armament, fire_modes, goes_by_weight, loads

# What belongs to one attack, and is forgotten when the attacker or the target changes.
SITUATION = (
    "range", "range_for", "cover", "modifier", "aimed", "scope", "opportunity", "head_on",
    "from_behind", "crowd", "bystander", "behind", "near", "far", "timer", "shift", "result_shift",
    "obscured", "percent_hidden",
)  # fmt: skip
SETTINGS = (
    "weapon", "mode", "seu", "shots", "load", "grams", "wrong_hand", "two_weapons", "mounted",
    "compensator",
)  # fmt: skip
BY_THE_GROUND = {"": "By the map", "none": "None", "soft": "Soft", "hard": "Hard"}


def weapon_settings(form: Form, attack: Attack, weapon: Weapon) -> Attack:
    """Mode, dial, shots and load."""
    book = form.book
    names = {"single": "Single shots", "burst": "Burst", "stun": "Stun"}
    if weapon.needles:
        names |= {"single": "Barbed", "stun": "Anesthetic"}
    modes = fire_modes(weapon)
    mode = modes[form.choice("mode", "Setting", {each: names[each] for each in modes})]
    attack = attack._replace(mode=mode.name)
    if mode.dial:
        limits = mode.dial[0], mode.dial[-1]
        attack = attack._replace(seu=form.number("seu", "Dial", 5, limits, unit="SEU"))
    if not mode.one_roll:
        usual = min(len(attack.targets) or 1, mode.rate)
        shots = form.counted("shots", "Shots", range(1, mode.rate + 1), usual)
        attack = attack._replace(shots=shots, targets=attack.targets[:shots])
    if rows := loads(book, attack.weapon, weapon):
        attack = attack._replace(load=form.choice("load", "Load", short_names(named(rows))))
    if goes_by_weight(book, attack.weapon):
        attack = attack._replace(grams=grams(form))
    return attack


def short_names(grenades: dict[str, str]) -> dict[str, str]:
    return {key: name.removesuffix(" grenade") for key, name in grenades.items()}


def grams(form: Form) -> int:
    one = form.book.figure("charge-grams")
    return form.number("grams", "Charge", one, (one, MOST_GRAMS), one, "g")


def timer(form: Form) -> int:
    return form.number("timer", "Timer", 0, (0, LONGEST_TIMER), unit="turns")


def situation(
    form: Form,
    line: LineOfFire,
    attack: Attack,
    others: Sequence[Character],
    targets: Sequence[Piece] = (),
) -> Attack:
    """Cover, aim and the rarer modifiers. `others` are those who might be hit by accident.

    Cover is set on the `targets`, and lasts. With none, in a vehicle or among obstacles, it is
    for this shot.
    """
    meters = line.usual if attack.range is None else attack.range
    extras = armament(form.fight, line.who, attack.weapon).extras(attack, meters)
    on_foot = isinstance(line.target, Character) and not line.target.aboard
    if targets and on_foot and not ground_decides(form.fight, line.target):
        lasting_cover(form, targets, "Cover")
    else:
        attack = _cover_for_this_shot(form, line, attack)
    cover = next((each.chips for each in form.sections[-1].controls if each.label == "Cover"), ())
    form.beside = form.beside._replace(cover=cover)
    attack = house.mount(form, free_modifier(form, attack), extras)
    if extras.aim:
        attack = attack._replace(aimed=form.flag("aimed", "Careful aim"))
    if attack.aimed and extras.scope:
        attack = attack._replace(scope=form.flag("scope", "Scope"))
    if line.head_on:
        form.note("By the map, it is heading straight toward or away.")
    elif line.head_on is not None:
        attack = attack._replace(head_on=form.flag("head_on", "Straight toward or away"))
    return _rarer(form, line, attack, extras, others)


def _cover_for_this_shot(form: Form, line: LineOfFire, attack: Attack) -> Attack:
    covers = {"": "None", "soft": "Soft", "hard": "Hard"}
    if ground_decides(form.fight, line.target):
        covers = BY_THE_GROUND
    elif line.covered_by_vehicle:
        covers = {"": "The vehicle", "soft": "Soft", "none": "None"}
    attack = attack._replace(cover=form.choice("cover", "Cover", covers))
    return house.cover_detail(form, attack, vehicle=line.covered_by_vehicle)


def _rarer(
    form: Form, line: LineOfFire, attack: Attack, extras: Extras, others: Sequence[Character]
) -> Attack:
    melee = line.brawlers
    form.section("More", folded=True)
    attack = attack._replace(
        wrong_hand=form.flag("wrong_hand", "Wrong hand"),
        two_weapons=extras.two_weapons and form.flag("two_weapons", "Two weapons"),
        opportunity=form.flag("opportunity", "Opportunity shot"),
        crowd=extras.crowd and form.flag("crowd", "Into a crowd or melee", usual=bool(melee)),
    )
    names = {each.id: each.name for each in others}
    if attack.crowd:
        usual = melee[0].id if melee else ""
        bystander = form.choice("bystander", "A stray shot hits", {"": "Anyone", **names}, usual)
        attack = attack._replace(bystander=bystander)
    if extras.backblast:
        behind = form.choice("behind", "In the backblast", {"": "Nobody", **names})
        attack = attack._replace(behind=behind)
    if extras.timer:
        attack = attack._replace(timer=timer(form))
    if attack.grams:
        near, far = blast_rings(form, names)
        attack = attack._replace(near=near, far=far)
    return attack


def blast_rings(form: Form, names: dict[str, str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return (
        form.several("near", "Elsewhere in the blast, for half damage", names),
        form.several("far", "Within twice the blast, and may be stunned", names),
    )


def free_modifier(form: Form, attack: Attack) -> Attack:
    if form.fight.is_on("zebulon"):
        return house.shifts(form, attack)
    return attack._replace(modifier=modifier(form))


def modifier(form: Form) -> int:
    return form.number("modifier", "Your modifier", 0, (-MOST_MODIFIER, MOST_MODIFIER), 5)


def melee_settings(form: Form, attack: Attack, modes: Mapping[str, Mode]) -> Attack:
    names = {"melee": "Strike", "stun": "Stun", "wrestle": "Wrestle"}
    mode = form.choice("mode", "Setting", {each: names[each] for each in modes})
    most = modes[mode].rate
    blows = form.counted("shots", "Attacks", range(1, most + 1), most)
    attack = attack._replace(mode=mode, shots=blows, targets=attack.targets[:blows])
    return free_modifier(form, attack)._replace(from_behind=form.flag("from_behind", "From behind"))
