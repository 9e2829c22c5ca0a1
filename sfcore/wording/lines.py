"""Putting an event into words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sfcore.dice import Rolled
from sfcore.model.events import Event, Modifier
from sfcore.model.fields import listed, so_many
from sfcore.model.fight import TURNS_A_MINUTE, TURNS_AN_HOUR
from sfcore.rules.core.scene import COLOURS
from sfcore.wording.care import CARE
from sfcore.wording.combat import COMBAT
from sfcore.wording.map import MAPPING
from sfcore.wording.say import Say, Tone
from sfcore.wording.skills import SKILL_USE
from sfcore.wording.squads import SQUADS
from sfcore.wording.turns import PROMPTS, TABLE_TALK, YES_OR_NO
from sfcore.wording.variants import ON_COLUMN, VARIANTS
from sfcore.wording.vehicles import VEHICLES

SENTENCES = COMBAT | VARIANTS | VEHICLES | SQUADS | SKILL_USE | CARE | MAPPING | TABLE_TALK


class RollLine(NamedTuple):
    """A roll in words: `2d10`, `16 + 9 = 25`. `number` is its place among the action's answers."""

    number: int
    name: str
    dice: str
    sum: str
    faces: tuple[int, ...]
    picked: bool

    def __str__(self) -> str:
        return (
            f"{self.name}: {self.sum}" if self.picked else f"{self.name}, {self.dice}: {self.sum}"
        )


class Bar(NamedTuple):
    """A strike column: the highest roll of each colour, and the roll, or 0 if none was shown."""

    tops: tuple[int, ...]
    stand_in: bool
    roll: int = 0

    @property
    def spans(self) -> list[tuple[str, int, int]]:
        """Each colour that some roll gives, with its lowest and highest."""
        tops = (*self.tops, 100)
        every = zip((*COLOURS, "white"), (1, *(top + 1 for top in tops)), tops, strict=False)
        return [(colour, low, top) for colour, low, top in every if low <= top]


class Marks(NamedTuple):
    """The locations to mark on a body plan."""

    plan: str
    struck: str = ""
    injured: tuple[str, ...] = ()


class Line(NamedTuple):
    """`source` is the `table.row` that the result was read from, if any.

    A line that tells a `choice` has its place among the action's answers.
    """

    text: str
    means: str
    tone: Tone
    rule: str
    source: str
    rolls: tuple[RollLine, ...]
    modifiers: tuple[Modifier, ...]
    bar: Bar | None = None
    marks: Marks | None = None
    choice: int | None = None


def span(turns: int) -> str:
    """A length of time as a referee would say it. It is rounded up, so that it is long enough."""
    if turns <= 10 * TURNS_A_MINUTE:
        return so_many(turns, "turns")
    minutes = -(-turns // TURNS_A_MINUTE)
    hours, over = divmod(minutes, TURNS_AN_HOUR // TURNS_A_MINUTE)
    if not over:
        return so_many(hours, "hours")
    return so_many(minutes, "minutes") if hours < 3 else f"{hours} h {over} min"


def _and_more(turns: int) -> str:
    """An effect of so many turns also covers the one that it began in (`turn.timers`)."""
    return f"this turn and {span(turns)} more" if turns else "this turn"


def is_plural(name: str) -> bool:
    """Whether the name of a side or a group takes a plural verb, as Pirates 2 does."""
    return re.search(r"(?:[^isu\W]s|men|people)(?: \d+)?$", name.lower()) is not None


def prompt_name(ask: str) -> str:
    return PROMPTS[ask]


class _Fact:
    """A fact that knows the format specs of the sentences."""

    __slots__ = ("is_piece", "unit", "value")

    def __init__(self, value: int | str, unit: str, *, is_piece: bool = False) -> None:
        self.is_piece = is_piece
        self.unit = unit
        self.value = value

    def __format__(self, spec: str) -> str:
        value = self.value
        if spec == "time":
            return span(int(value))
        if spec == "more":
            return _and_more(int(value))
        if spec == "units":
            return so_many(int(value), self.unit)
        if spec.startswith("#"):
            return so_many(int(value), spec[1:])
        if spec == "lower":
            return str(value).lower()
        if spec == "side":
            return str(value)[:1].upper() + str(value)[1:] or "The unnamed side"
        if "/" in spec:
            one, several = spec.split("/")
            return several if not self.is_piece and is_plural(str(value)) else one
        return format(value, spec)


def said(event: Event, say: Say) -> tuple[str, str]:
    """The sentence, and what it means, filled in from the event."""
    facts, names = {**event.facts, "who": event.who}, event.names
    for key in ("who", "by", "target"):
        if key in facts:
            facts[key] = names.get(str(facts[key]), facts[key])
    if "targets" in facts:
        ids = str(facts["targets"]).split()
        facts["targets"] = listed(names.get(each, each) for each in ids) if ids else "the spot"
    if "chosen" in facts and "about" in facts:
        facts["ask"] = YES_OR_NO[str(facts["ask"])].format(name=facts["target"], **facts)
        facts["chosen"] = "yes" if facts["chosen"] else "no"
    elif "chosen" in facts:
        facts["ask"] = prompt_name(str(facts["ask"]))
        facts["chosen"] = listed(names.get(each, each) for each in str(facts["chosen"]).split())
    unit, named = str(facts.get("unit", "")), event.who in names
    shown = {k: _Fact(value, unit, is_piece=named and k == "who") for k, value in facts.items()}
    return say.text.format_map(shown), say.means.format_map(shown)


def line_for(event: Event) -> Line:
    say, facts, bar, marks = SENTENCES[event.kind], event.facts, None, None
    if "tops" in facts:
        say = ON_COLUMN.get(event.kind, say)
        read = event.rolls[-1].result.lower() if event.rolls else ""
        if read and read != facts["colour"]:
            event = event._replace(
                facts={**facts, "colour": f"{read}, which counts as {facts['colour']}"}
            )
        tops = tuple(map(int, str(facts["tops"]).split()))
        bar = Bar(tops, bool(facts.get("stand_in")), event.rolls[-1].shown if event.rolls else 0)
    if "plan" in facts:
        injured = tuple(str(facts.get("injured", "")).split())
        marks = Marks(str(facts["plan"]), str(facts.get("location", "")), injured)
    rule, source = str(event.facts.get("rule", say.rule)), str(event.facts.get("source", ""))
    rolls = tuple(map(_roll_line, event.rolls))
    text, means = said(event, say)
    means = f"{means} {why}" if (why := _against_the_chance(event)) else means
    choice = int(facts["answer"]) if event.kind == "chosen" else None
    return Line(text, means, say.tone, rule, source, rolls, event.modifiers, bar, marks, choice)


def _against_the_chance(event: Event) -> str:
    """Why a roll hit or missed when its chance says otherwise."""
    if event.kind not in {"hit", "miss"} or "tops" in event.facts or not event.rolls:
        return ""
    roll = event.rolls[-1]
    if roll.picked or (roll.shown <= int(event.facts["chance"])) == (event.kind == "hit"):
        return ""
    return "So low a roll always hits." if event.kind == "hit" else "So high a roll always misses."


def _roll_line(roll: Rolled) -> RollLine:
    pool = roll.pool
    total = f"{roll.shown:02}" if pool.dice == "d100" else str(roll.shown)
    if roll.picked:
        total = f"picked {roll.result}"
    elif not roll.shown:
        total = f"{roll.result}, by the book"
    elif pool.bonus:
        total += f" {'+' if pool.bonus > 0 else '-'} {abs(pool.bonus)} = {roll.shown + pool.bonus}"
    faces = roll.faces if pool.number > 1 else ()
    return RollLine(roll.number, prompt_name(roll.ask), pool.dice, total, faces, roll.picked)


def sum_of(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(f"{each.label} {each.shown}" for each in modifiers)


def tell(events: Iterable[Event]) -> list[str]:
    """The events as plain text, a line each."""
    told = []
    for line in map(line_for, events):
        workings = filter(None, (sum_of(line.modifiers), *map(str, line.rolls)))
        parts = (line.text, line.means, *(f"[{each}]" for each in workings))
        told.append(" ".join(filter(None, parts)))
    return told
