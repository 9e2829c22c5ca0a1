"""One action of the log in a line: what was done, what came of it, and everyone who dropped."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sfcore.event_kinds import EventKind
from sfcore.model import actions
from sfcore.model.actions import Action, Damage, EndTurn, Recruit, RunSide
from sfcore.model.character import Character
from sfcore.model.events import Event
from sfcore.model.fields import listed
from sfcore.model.fight import Piece
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.play.journal import Entry
from sfcore.wording.account import NO_HARM, account
from sfcore.wording.lines import line_for
from sfcore.wording.phrases import MOST_SAID, Phrase, attackers, names_in, targets_of, together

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
    "pinned", "poisoned", "set-alight", "revived", "surgery-works", "surgery-fails", "no-effect",
    "vehicle-immune", "drops", "drops-too-far",
}  # fmt: skip
_STATUS = {"unconscious": "unconscious", "coma": "in a coma", "dead": "dead"}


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
        chief, phrases = [], account(entry.events)
    else:
        phrases = [Phrase(_shots(shots) if shots else together(chief))]
        results = [e for e in events if e.kind in _RESULTS and not any(e is each for each in chief)]
        phrases += [
            Phrase(together([each for each in results if each.kind == kind]), "harm")
            for kind in dict.fromkeys(each.kind for each in results)
        ]
    # A line that already says how much was lost is not said twice.
    said = {each.who for each in chief[:MOST_SAID] if each.kind in _LOSSES}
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


def _shots(shots: Sequence[Event]) -> str:
    hits = [each for each in shots if each.kind == "hit"]
    if len(shots) == 1:
        return line_for(shots[0]).text
    if not hits:
        return f"{attackers(shots, 'misses', 'miss')} {targets_of(shots)} {len(shots)} times."
    return f"{attackers(shots, 'hits', 'hit')} {targets_of(hits)} with {len(hits)} of {len(shots)}."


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
    if names := names_in(e for e in events if e.kind in NO_HARM and e.who not in worse):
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
