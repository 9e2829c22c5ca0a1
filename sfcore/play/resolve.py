"""The one way a fight changes: an action and its dice give the next fight and what happened."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sfcore.dice import Dice, Note, RecordedDice
from sfcore.errors import BadInputError, Objection
from sfcore.model.actions import Action, RunSide
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.fog.upkeep import with_fog_kept
from sfcore.play.limits import check_fight, check_values
from sfcore.rules import plans
from sfcore.rules.plans import Planned, follow_through
from sfcore.rules.space import distance
from sfcore.rules.space.trails import concealed
from sfcore.rules.turn import progress
from sfcore.tactics.run_side import plan_run_side

# The facts of an event that hold an id.
_SUBJECTS = ("by", "target")


class Outcome(NamedTuple):
    fight: Fight
    events: tuple[Event, ...]


def plan(fight: Fight, action: Action) -> Planned:
    if isinstance(action, RunSide):
        return plan_run_side(fight, action)
    return plans.plan(fight, action)


def objections(fight: Fight, action: Action) -> list[Objection]:
    """What the rules have against the action. Only a `binding` objection stops it."""
    return list(plan(fight, action).objections)


def resolve(
    fight: Fight, action: Action, dice: Dice | Iterable[int] | None = None, *, force: bool = False
) -> Outcome:
    """Carry out an action. The fight that was passed in is left as it is.

    `dice` is a source, or one number for each roll, or None to roll at random. Raises
    BadInputError, ForbiddenError unless `force` is set, and UnansweredError if dice run short.
    """
    if not isinstance(dice, Dice):
        given = RecordedDice.rolling() if dice is None else RecordedDice(dice)
        outcome = resolve(fight, action, given, force=force)
        if given.waiting:
            unused = ", ".join(str(each.shown) for each in reversed(given.waiting))
            raise BadInputError(f"left over: {unused}", "dice")
        return outcome
    told = len(dice.notes)
    after = follow_through(plan(distance.up_to_date(fight), action), dice, force=force)
    after = progress.following(fight, action, after)
    after, events = with_fog_kept(fight, after, events_of(dice.notes[told:], after, fight))
    try:
        check_fight(after, fight)
        check_values(events)
    except BadInputError as error:
        raise BadInputError(f"that would take the fight past its limits ({error})") from None
    return Outcome(after, events)


def events_of(notes: Iterable[Note], *fights: Fight) -> tuple[Event, ...]:
    """The notes as events. Their subjects are looked up in each of the fights in turn."""
    whole = [each.with_waiting() for each in fights]
    return tuple(_event(note, whole) for note in notes)


def _event(note: Note, fights: Sequence[Fight]) -> Event:
    facts = dict(note.facts)
    modifiers = facts.pop("modifiers", ())
    subjects = [note.who, *(facts[key] for key in _SUBJECTS if key in facts)]
    subjects += [roll.who for roll in note.rolls]
    subjects += facts.get("chosen", "").split()
    if "targets" in facts:
        subjects += [each.id for each in facts["targets"]]
        facts["targets"] = " ".join(each.id for each in facts["targets"])
    names, places, secret = {}, {}, False
    for ident in subjects:
        for fight in fights:
            if piece := fight.find(ident):
                names[ident], places[ident] = piece.name, distance.position(fight, piece)
                secret = secret or concealed(fight, piece)
                break
    start = places.get(note.who) if note.kind in {"hit", "miss"} else None
    ends = map(places.get, facts.get("targets", "").split())
    lines = tuple((start, end) for end in ends if end and end != start) if start else ()
    return Event(note.kind, note.who, facts, names, note.rolls, modifiers, secret, lines)
