"""One action of the log in a line: what was done, what came of it, and everyone who dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sfcore.event_kinds import EventKind
from sfcore.model import actions
from sfcore.model.actions import Action, Damage, EndTurn, Recruit, RunSide
from sfcore.model.character import Character
from sfcore.model.events import Event
from sfcore.model.fight import Piece
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.journal import Entry
from sfcore.wording.lines import line_for, listed
from sfcore.wording.say import Tone

# With more attackers than this, they are counted and not named.
_MOST_NAMED = 3
_MOST_SAID = 3
# With more targets hit than this, a side's hits are told in one sentence.
_MOST_TARGETS = 6
# In these, each piece does or undergoes a thing of its own.
_EACH_ALONE = (
    actions.GroupAct, actions.Check, actions.Surprise, actions.StraightOn, actions.Walk,
    actions.Advance, actions.Shift,
    actions.Place, actions.Heal, actions.Afflict, actions.Cure, actions.Add, actions.Remove,
    actions.Edit,
)  # fmt: skip
_ASIDES: set[EventKind] = {"overruled", "left-out", "holds-fire", "chosen", "unmanned"}
_LOSSES: set[EventKind] = {"hurt", "burnt", "poison"}
_RUN_OUT: set[EventKind] = {"wakes", "wears-off", "restarts", "too-late", "frozen", "draws-level"}
# What came of it, that neither a loss of stamina nor a drop would show.
_RESULTS: set[EventKind] = {
    "vehicle-hit", "mishap", "control-table", "explodes", "goes-off", "fuse", "stray", "entangled",
    "pinned", "poisoned", "set-alight", "revived", "surgery-works", "surgery-fails",
}  # fmt: skip
# What a side that is run does, other than attack. Each kind has a sentence or two of its own.
_DOINGS: tuple[set[EventKind], ...] = (
    {"arrives", "gone"},
    {"goes-walking", "goes-running", "goes-dodging", "squad-walking", "squad-running"},
    {"drives", "flies", "hovers", "stops", "lands", "glides", "rockets", "reverses"},
    {"disengages", "takes-mount", "bump"},
    {"reloads", "treats", "squeezes", "breaks-free", "stays-pinned"},
    {"takes-over", "take-over-fails", "gets-out", "jumps-out"},
    {"left-out"},
)
_NO_HARM: set[EventKind] = {
    "unharmed", "warded-off", "screened-off", "resisted", "immune", "robot-immune", "masked",
    "needles-stopped",
}  # fmt: skip
_STATUS = {"unconscious": "unconscious", "coma": "in a coma", "dead": "dead"}


class Phrase(NamedTuple):
    text: str
    tone: Tone = "plain"


def gist(entry: Entry) -> list[Phrase]:
    """Nothing for an action with no events."""
    if not entry.events:
        return []
    changed = [
        (each.before, each.after)
        for each in entry.changes
        if isinstance(each.before, Piece) and isinstance(each.after, Piece)
    ]
    action, events = entry.attempt.action, _telling(entry.events)
    shots = [each for each in events if each.kind in {"hit", "miss"}]
    chief = [] if shots else _chief(action, events)
    if isinstance(action, RunSide):
        chief, phrases = [], [*map(Phrase, _account(entry.events, shots))]
    else:
        phrases = [Phrase(_shots(shots) if shots else _together(chief))]
    results = [e for e in events if e.kind in _RESULTS and not any(e is each for each in chief)]
    phrases += [
        Phrase(_together([each for each in results if each.kind == kind]), "harm")
        for kind in dict.fromkeys(each.kind for each in results)
    ]
    # A line that already says how much was lost is not said twice.
    said = {each.who for each in chief[:_MOST_SAID] if each.kind in _LOSSES}
    if losses := [text for old, new in changed if new.id not in said and (text := _loss(old, new))]:
        phrases.append(Phrase(f"Damage: {', '.join(losses)}.", "harm"))
    if isinstance(action, RunSide):
        phrases += _unharmed(events, changed)
    return [*phrases, *_dropped(changed)]


def _telling(events: Sequence[Event]) -> Sequence[Event]:
    """Without the remarks on how it came about, unless they are all there is."""
    return [each for each in events if each.kind not in _ASIDES] or events


def _chief(action: Action, events: Sequence[Event]) -> list[Event]:
    """The events that say what was done."""
    if isinstance(action, EndTurn):
        ended = [each for each in events if each.kind in _RUN_OUT]
        return [*[each for each in events if each.kind == "turn"][-1:], *ended]
    if isinstance(action, Damage):
        return [each for each in events if each.kind in _LOSSES] or [events[-1]]
    if isinstance(action, Recruit):
        return [each for each in events if each.kind in {"join", "joins"}] or [events[0]]
    if not isinstance(action, _EACH_ALONE):
        return [_loudest(events)]
    by_whom: dict[str, list[Event]] = {}
    for each in events:
        by_whom.setdefault(each.who, []).append(each)
    return [own[0] for own in by_whom.values()]


def _loudest(events: Sequence[Event]) -> Event:
    lines = ((each, line_for(each)) for each in events)
    return next((each for each, line in lines if line.text and line.tone != "quiet"), events[0])


def _together(events: Sequence[Event]) -> str:
    """What is said of several alike is said once, and past a few sentences the rest are named."""
    alike: dict[str, list[Event]] = {}
    for each in events:
        nameless = each._replace(names={**each.names, each.who: ""})
        alike.setdefault(line_for(nameless).text, []).append(each)
    lots, sentences = list(alike.values()), []
    for first, *others in lots[:_MOST_SAID]:
        sentences.append(line_for(first).text)
        names = _names(each for each in others if each.who != first.who)
        # A sentence may be about someone else, as when several stray shots hit one bystander.
        if names and sentences[-1] not in alike:
            sentences.append(f"Likewise {listed(names)}.")
    if names := _names(each for lot in lots[_MOST_SAID:] for each in lot):
        sentences.append(f"More for {listed(names)}.")
    return " ".join(sentences)


def _names(events: Iterable[Event]) -> list[str]:
    return list({e.who: e.names[e.who] for e in events if e.who in e.names}.values())


def _shots(shots: Sequence[Event]) -> str:
    hits = [each for each in shots if each.kind == "hit"]
    if len(shots) == 1:
        return line_for(shots[0]).text
    if not hits:
        return f"{_attackers(shots, 'misses', 'miss')} {_targets(shots)} {len(shots)} times."
    return f"{_attackers(shots, 'hits', 'hit')} {_targets(hits)} with {len(hits)} of {len(shots)}."


def _account(events: Sequence[Event], shots: Sequence[Event]) -> list[str]:
    """What a side did when it was run: who went where, and who hit whom."""
    doings = ([each for each in events if each.kind in kinds] for kinds in _DOINGS)
    told = [*(_together(each) for each in doings if each), *_who_hit_whom(shots)]
    rest = [each for each in events if each.kind not in {"runs-side", "overruled"}]
    return told or [_together(rest) if rest else "Nobody has anything left to do."]


def _who_hit_whom(shots: Sequence[Event]) -> Iterator[str]:
    hits = [each for each in shots if each.kind == "hit"]
    by_target: dict[str, list[Event]] = {}
    for each in hits:
        by_target.setdefault(_targets([each]), []).append(each)
    by_attackers: dict[str, list[Event]] = {}
    for own in by_target.values():
        by_attackers.setdefault(" ".join(dict.fromkeys(each.who for each in own)), []).extend(own)
    lots = [*by_attackers.values()]
    for own in lots if len(lots) <= _MOST_TARGETS else [hits]:
        yield f"{_attackers(own, 'hits', 'hit')} {_targets(own)}."
    scored = {each.who for each in hits}
    if misses := [each for each in shots if each.who not in scored]:
        yield f"{_attackers(misses, 'misses', 'miss')}."


def _attackers(shots: Sequence[Event], does: str, do: str) -> str:
    """Their names or their number, with the verb that agrees."""
    names = list({each.who: each.names.get(each.who, each.who) for each in shots}.values())
    who = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} attackers"
    return f"{who} {do if names[1:] else does}"


def _targets(shots: Sequence[Event]) -> str:
    names = {k: each.names.get(k, k) for each in shots for k in str(each.facts["targets"]).split()}
    return listed(names.values()) if names else "the spot"


def _loss(old: Piece, new: Piece) -> str:
    if not old.gauge or not new.gauge or old.gauge[1] != new.gauge[1]:
        return ""
    lost = old.gauge[0] - new.gauge[0]
    if lost <= 0:
        return ""
    return f"{lost} lost from {new.name}" if isinstance(new, Squad) else f"{lost} to {new.name}"


def _unharmed(events: Sequence[Event], changed: Sequence[tuple[Piece, Piece]]) -> Iterator[Phrase]:
    """Those who were hit and are none the worse, so that a hit with no damage is no puzzle."""
    worse = {new.id for old, new in changed if _loss(old, new) or _plight(new)}
    worse |= {each.who for each in events if each.kind in _RESULTS}
    if names := _names(e for e in events if e.kind in _NO_HARM and e.who not in worse):
        yield Phrase(f"No harm to {listed(names)}.", "good")


def _plight(piece: Piece) -> str:
    """Why it is out of the fight, or nothing."""
    if isinstance(piece, Character):
        if piece.kind == "robot" and not piece.body.active:
            return "out of action"
        return _STATUS.get(piece.status, "")
    if isinstance(piece, Vehicle):
        return "wrecked" if piece.is_dead else "crashed" if piece.craft.crashed else ""
    if isinstance(piece, Squad):
        return "wiped out" if piece.is_dead else "broken" if piece.broken else ""
    return "" if piece.is_up else "breached"


def _dropped(changed: Sequence[tuple[Piece, Piece]]) -> Iterator[Phrase]:
    dropped = [(_plight(new), new.name) for old, new in changed if _plight(new) != _plight(old)]
    for plight, number in Counter(plight for plight, _ in dropped if plight).items():
        names = listed(name for each, name in dropped if each == plight)
        verb = ("has", "have") if plight == "crashed" else ("is", "are")
        yield Phrase(f"{names} {verb[number > 1]} {plight}.", "grave")
