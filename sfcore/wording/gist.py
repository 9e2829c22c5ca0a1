"""One action of the log in a line: what was done, what came of it, and everyone who dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from sfcore.event_kinds import EventKind
from sfcore.model import actions
from sfcore.model.actions import Action, Damage, EndTurn, Recruit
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
# In these, each piece does or undergoes a thing of its own.
_EACH_ALONE = (
    actions.GroupAct, actions.Check, actions.Surprise, actions.StraightOn, actions.Walk,
    actions.Advance,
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
        if names := _names(each for each in others if each.who != first.who):
            sentences.append(f"Likewise {listed(names)}.")
    if names := _names(each for lot in lots[_MOST_SAID:] for each in lot):
        sentences.append(f"More for {listed(names)}.")
    return " ".join(sentences)


def _names(events: Iterable[Event]) -> list[str]:
    return list({e.who: e.names[e.who] for e in events if e.who in e.names}.values())


def _shots(shots: Sequence[Event]) -> str:
    attackers = list({each.who: each.names.get(each.who, each.who) for each in shots}.values())
    hits = [each for each in shots if each.kind == "hit"]
    if len(shots) == 1:
        return line_for(shots[0]).text
    who = listed(attackers) if len(attackers) <= _MOST_NAMED else f"{len(attackers)} attackers"
    several = len(attackers) > 1
    if not hits:
        return f"{who} {'miss' if several else 'misses'} {_targets(shots)} {len(shots)} times."
    verb = "hit" if several else "hits"
    return f"{who} {verb} {_targets(hits)} with {len(hits)} of {len(shots)}."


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
