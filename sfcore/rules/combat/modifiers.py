"""The modifiers that a ranged attack's situation gives: the shooter's, and the targets'."""

from collections.abc import Iterator, Sequence

from sfcore.model.character import Body, Character
from sfcore.model.events import Modifier
from sfcore.rulebook import Rulebook
from sfcore.rulebook.rows import Weapon
from sfcore.rules.combat.ground_cover import cover_from_ground
from sfcore.rules.combat.lasting_cover import against
from sfcore.rules.core.scene import Aim, Ride, Scene, Target, Victim
from sfcore.rules.core.steps import Steps
from sfcore.rules.people.abilities import attacks_wounded, has_trait
from sfcore.rules.people.to_hit import modifier
from sfcore.rules.space.blast_areas import behind_smoke
from sfcore.rules.space.distance import heading_straight


def attacker_state(aim: Aim) -> Iterator[Modifier]:
    """What counts in any attack, ranged or melee."""
    book, who = aim.fight.rulebook, aim.attacker
    if attacks_wounded(aim.fight, who):
        yield modifier(book, "wounded")
    if who.body.has("coughing"):
        yield modifier(book, "coughing")
    if aim.attack.modifier:
        yield Modifier("Referee's modifier", aim.attack.modifier, "check.ability")
    if aim.attack.shift:
        yield Modifier("Referee's shift", aim.attack.shift, "zeb.shift", unit="CS")
    if aim.attack.result_shift:
        yield Modifier("Result shift", aim.attack.result_shift, "zeb.result-shift", unit="RS")


def shooter_modifiers(aim: Aim, steps: Steps) -> Iterator[Modifier]:
    book, attack = aim.fight.rulebook, aim.attack
    if attack.scope and scope_helps(aim.band):
        closer = steps.range(book, steps.closer(aim.band))
        yield closer._replace(label=f"{closer.label}, by scope", rule="hit.scope")
    else:
        yield steps.range(book, aim.band)
    if (movement := modifier(book, _shooter_movement(aim))).value:
        yield movement
    if attack.aimed:
        yield modifier(book, "aim")
    if aim.burst:
        yield modifier(book, "burst")
    yield from steps.recoil(aim)
    if isinstance(arm := aim.arm, Weapon) and arm.to_hit:
        yield Modifier(arm.name, arm.to_hit, arm.rule, f"weapons.{arm.id}", arm.tag_of("to_hit"))
    wrong_hand = attack.wrong_hand or aim.attacker.body.has("right-arm-out")
    if wrong_hand and not has_trait(book, aim.attacker, "ambidextrous"):
        yield modifier(book, "wrong-hand")
    if attack.two_weapons:
        yield modifier(book, "two-weapons")
    yield from attacker_state(aim)


def scope_helps(band: str) -> bool:
    return band not in {"point-blank", "short"}


def _shooter_movement(aim: Aim) -> str:
    fight = aim.fight
    vehicle = fight.ride(aim.attacker)
    if vehicle is None:
        return f"attacker-{aim.attacker.moving}"
    craft, kind = vehicle.craft, fight.type_of(vehicle).kind
    if not craft.under_way:
        return f"attacker-{aim.attacker.moving}" if kind == "glider" else "attacker-stationary"
    if kind == "ground":
        fast = craft.speed > fight.rulebook.figure("fast-vehicle")
        return "attacker-fast-vehicle" if fast else "attacker-vehicle"
    return "attacker-flying" if craft.speed or kind == "glider" else "attacker-hovering"


def target_modifiers(
    aim: Aim, steps: Steps, targets: Sequence[Target], scene: Scene
) -> list[Modifier]:
    """With several targets of one roll, the worst of each kind of modifier counts for all."""
    kinds = zip(*(_one_target(aim, steps, target, scene) for target in targets), strict=True)
    worst = [min(kind, key=lambda line: line.value if line else 0) for kind in kinds]
    shown_at_zero = {"modifiers.target-head-on", "modifiers.target-hovering"}
    return [line for line in worst if line and (line.value or line.source in shown_at_zero)]


def _one_target(aim: Aim, steps: Steps, target: Target, scene: Scene) -> list[Modifier | None]:
    """Movement, cover, size and posture."""
    aim = against(aim, target)
    book, attack = aim.fight.rulebook, aim.attack
    cover = "" if attack.cover == "none" else attack.cover
    screen = "smoke" if behind_smoke(aim.fight, aim.attacker, target.id) else ""
    movement, size, prone = "target-stationary", "", ""
    if isinstance(target, Ride):
        movement = _vehicle_movement(aim, target, scene)
    elif isinstance(target, Victim):
        body, ride = scene.bodies[target.place], target.ride
        size = f"size-{target.character.size}"
        if ride and body.aboard and (ride.type.kind != "glider" or _flying(ride, scene)):
            movement = _riding(ride, scene)
            if _shields(aim, ride):
                cover = "hard"
        else:
            movement = _on_foot(book, target.character, body)
            prone = "prone" if target.character.prone else ""
        screen = "smoke" if body.has("in-smoke") else "a crowd" if attack.crowd else screen
    covers = [steps.cover(aim, cover), cover_from_ground(aim, steps, target.id)]
    screened = (screen or attack.obscured) and attack.cover != "none"
    if screened and (soft := steps.cover(aim, "soft")):
        # The referee chose no such cover, so the line says where it comes from.
        covers.append(soft._replace(label=f"{soft.label} from {screen}") if screen else soft)
    best = min(filter(None, covers), key=lambda line: line.value, default=None)
    lines = [modifier(book, name) if name else None for name in (movement, size, prone)]
    return [lines[0], best, *lines[1:]]


def _shields(aim: Aim, ride: Ride) -> bool:
    """Whether the vehicle is hard cover. The referee may lower an open flier's, or waive any."""
    inside_too = aim.attacker.body.aboard == ride.id
    if ride.type.cycle or ride.type.kind == "glider" or inside_too or aim.attack.cover == "none":
        return False
    return ride.type.kind == "ground" or not aim.attack.cover


def _flying(ride: Ride, scene: Scene) -> bool:
    return scene.crafts[ride.place].under_way


def _riding(ride: Ride, scene: Scene) -> str:
    craft = scene.crafts[ride.place]
    if not craft.under_way:
        return ""
    if ride.type.kind == "ground":
        return "target-vehicle"
    return "target-flying" if craft.speed or ride.type.kind == "glider" else "target-hovering"


def _vehicle_movement(aim: Aim, ride: Ride, scene: Scene) -> str:
    movement = _riding(ride, scene) or "target-stationary"
    if movement == "target-vehicle" and (
        aim.attack.head_on or heading_straight(aim.fight, aim.attacker, ride.vehicle)
    ):
        return "target-head-on"
    return movement


def _on_foot(book: Rulebook, character: Character, body: Body) -> str:
    if not body.active or body.has_any("immobile"):
        return "target-stationary"
    if character.kind == "creature" and character.moving == "running":
        for pace in ("very-fast", "fast", "medium"):
            if character.speed >= book.paces[pace].value:
                return f"animal-{pace}"
        return "target-walking"
    return f"target-{character.moving}"
