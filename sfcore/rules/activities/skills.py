"""Skill checks: one table and one action for all the skills other than weapons and medicine."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError, one_of, within
from sfcore.event_kinds import EventKind
from sfcore.model.action_limits import MOST_MODIFIER, MOST_THING_LEVEL
from sfcore.model.actions import Skill
from sfcore.model.character import Character
from sfcore.model.events import Modifier
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import skill_name
from sfcore.rulebook import Rulebook
from sfcore.rulebook.skill_rows import Subskill
from sfcore.rules.activities.skill_effects import EFFECTS, Job
from sfcore.rules.combat.melee import reach
from sfcore.rules.core.plan import Objections, check_not_acted, having_acted, objections_to_acting
from sfcore.rules.people.to_hit import row_modifier, skill_label
from sfcore.rules.space.distance import position, range_between, range_to_point


class SkillCheck(NamedTuple):
    """The plan of a skill. Its `chance` is the sum of its `modifiers`, or 100 if it has none."""

    name: str
    chance: int
    modifiers: tuple[Modifier, ...]
    objections: Objections
    run: Callable[[Dice], Fight]

    @property
    def passes(self) -> int:
        """How many faces of d100 succeed."""
        return max(0, min(self.chance, 100))


def _job(fight: Fight, who: Character, row: Subskill, target: str) -> Job | None:
    if not target:
        return None
    if row.id not in EFFECTS:
        raise BadInputError(f"{row.id} acts on nothing in the fight, so it has no target", "target")
    jobs = EFFECTS[row.id].jobs(fight, who)
    return jobs[one_of(target, jobs, "target", EFFECTS[row.id].what)]


def _modifiers(
    book: Rulebook, who: Character, row: Subskill, action: Skill, level: int | None
) -> Iterator[Modifier]:
    yield Modifier(row.name, row.base, row.rule, f"subskills.{row.id}", row.tag_of("base"))
    if own := who.skills.get(row.skill, 0):
        yield Modifier(skill_label(row.skill, own), own * book.figure("skill-bonus"), row.rule)
    if row.against and level:
        yield Modifier(f"Level {level} {row.against}", level * book.figure("thing-level"), row.rule)
    if action.alien:
        yield row_modifier(book.figures, "alien-machine")._replace(label="Alien")
    if action.modifier:
        yield Modifier("Referee's modifier", action.modifier, row.rule)


def _meters_to(fight: Fight, who: Character, target: str) -> int | None:
    if piece := fight.find(target):
        return range_between(fight, who, piece)
    spot = fight.hazards[target].at
    return range_to_point(fight, who, spot) if spot and position(fight, who) else None


def _objections(
    fight: Fight, who: Character, row: Subskill, target: str, job: Job | None
) -> Objections:
    objections = objections_to_acting(fight, who)
    if not who.skills.get(row.skill):
        objections.forbid(
            "unskilled", f"{who.name} has no {skill_name(row.skill)} skill.", row.rule
        )
    if job and job.futile:
        objections.forbid("futile", f"{job.name} is {job.futile}.", "our.skill-effects")
    if job and (meters := _meters_to(fight, who, target) or 0) > reach(fight.rulebook, who):
        text = f"{job.name} was {meters} m away, so {who.name} must close in first."
        objections.remind("far", text, row.rule)
    if _letters(row.kit) not in _letters(who.equipment):
        objections.remind("no-kit", f"{who.name}'s equipment names no {row.kit}.", "skill.kits")
    if not fight.ended:
        check_not_acted(fight, who, objections)
    return objections


def _letters(text: str) -> str:
    """So that `Tech kit` is a techkit."""
    return "".join(filter(str.isalpha, text.casefold()))


def plan_skill(fight: Fight, action: Skill) -> SkillCheck:
    book, who = fight.rulebook, fight.character(action.by, "by")
    row = book.subskills[one_of(action.subskill, book.subskills, "subskill")]
    within(action.level or 0, 0, MOST_THING_LEVEL, "level")
    within(action.modifier, -MOST_MODIFIER, MOST_MODIFIER, "modifier")
    job = _job(fight, who, row, action.target)
    level = job.level if job and action.level is None else action.level
    lines = () if row.automatic else tuple(_modifiers(book, who, row, action, level))
    chance = 100 if row.automatic else sum(each.value for each in lines)

    def run(dice: Dice) -> Fight:
        passed = row.automatic or dice.check("skill", who.id, chance)
        kind: EventKind = "skill-works" if passed else "skill-fails"
        # Naming a hidden target keeps the event from the players.
        on = {"target": action.target} if fight.find(action.target) else {}
        dice.tell(kind, who.id, subskill=row.name, chance=chance, modifiers=lines, **on)
        after = having_acted(fight, who.id)
        return EFFECTS[row.id].works(dice, after, who, action.target) if passed and job else after

    objections = _objections(fight, who, row, action.target, job)
    return SkillCheck(row.name, chance, lines, objections, run)
