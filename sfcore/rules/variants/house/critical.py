"""Critical Hit Damage: enough in one place knocks out, kills or disables."""

from collections.abc import Sequence

from sfcore.dice import Band, Dice
from sfcore.model.character import Body, Character
from sfcore.model.events import Modifier
from sfcore.rulebook import Rulebook
from sfcore.rulebook.variant_rows import Critical
from sfcore.rules.core.scene import Aim, Hit, Share, ToHit, Victim
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.abilities import has_trait, passes
from sfcore.rules.people.limbs import OUT, body_plan
from sfcore.rules.people.wounds import knock_out, tell_death

_LIMBS = frozenset({"arm", "leg", "tail", "limb"})


def _worst(victim: Victim, part: str, points: int) -> Critical | None:
    full = victim.character.scores["sta"]
    rows = (row for row in victim.book.criticals.values() if row.part == part)
    reached = [row for row in rows if 100 * points + row.inclusive > row.percent * full]
    return max(reached, key=lambda row: row.percent) if reached and points else None


def is_spared(book: Rulebook, who: Character) -> bool:
    """Whether they suffer only limb criticals, unless the referee says otherwise."""
    return who.kind == "robot" or has_trait(book, who, "elastic")


def _vital(dice: Dice, victim: Victim, body: Body, part: str, points: int) -> Body:
    if (row := _worst(victim, part, points)) is None:
        return body
    facts = {"where": part, "points": points, "source": f"criticals.{row.id}"}
    if row.effect == "dead":
        dice.tell("fatal-hit", victim.id, **facts)
        if part == "head" and victim.character.kind != "robot":
            dice.tell("dead-for-good", victim.id)
            return body._replace(stamina=0).plus("past-reviving")
        tell_death(dice, victim)
        return body._replace(stamina=0)
    dice.tell("critical-hit", victim.id, needs=body.stamina, **facts)
    if passes(dice, "critical-save", victim, body, "sta"):
        dice.tell("stays-awake", victim.id, rule=row.rule)
        return body
    if row.effect == "coma":
        return knock_out(victim, body, "coma")
    return knock_out(victim, body, f"{part}-blow", times=points)


def _limbs(dice: Dice, body: Body, wounds: tuple[Victim, Sequence[Share]]) -> Body:
    victim, shares = wounds
    for points, location, limb in shares:
        if (
            location is None
            or location.part not in _LIMBS
            or (location.part == "limb" and not limb)
        ):
            continue
        if _worst(victim, "limb", points) and (
            row := victim.book.conditions.get(location.id + OUT)
        ):
            dice.tell(
                "limb-disabled",
                victim.id,
                where=f"limb numbered {limb}" if limb else location.name.lower(),
                means=row.note,
                plan=body_plan(victim.book, victim.character),
                injured=location.id,
            )
            body = body.plus(row.id, other=str(limb or ""))
    return body


def _aftermath(dice: Dice, victim: Victim, body: Body, shares: Sequence[Share]) -> Body:
    vitals = victim.character.vitals or not is_spared(victim.book, victim.character)
    for part in ("head", "chest") if vitals else ():
        points = sum([e.points for e in shares if e.location and e.location.part == part])
        if points and (body := _vital(dice, victim, body, part, points)).stamina <= 0:
            return body
    return dice.aside_roughly(_limbs, body, (victim, shares))


def _no_lucky_blow(bands: tuple[Band[Hit | None], ...], top: int) -> tuple[Band[Hit | None], ...]:
    """The lowest rolls are plain hits. A blunt weapon and martial arts keep their knock-outs."""
    first = bands[0]
    if not first.outcome or not first.outcome.knockout:
        return bands
    return Band(min(top, first.top), Hit(), "Hit"), *bands[first.top <= top :]


def _apply(steps: Steps) -> Steps:
    def to_hit(aim: Aim, modifiers: Sequence[Modifier]) -> ToHit:
        plain = steps.to_hit(aim, modifiers)
        top = aim.fight.rulebook.figure("knocks-out")
        return plain._replace(bands=_no_lucky_blow(plain.bands, top))

    return steps._replace(to_hit=to_hit, aftermath=_aftermath)


RULE = Rule(
    "house.critical",
    _apply,
    safe_for=ShortCut.PLACED_WOUNDS | ShortCut.ROUGH_ODDS | ShortCut.KEPT_PLANS,
)
