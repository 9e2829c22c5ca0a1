"""What a side did when it was run, in the order that it happened."""

from collections.abc import Sequence
from itertools import groupby

from sfcore.event_kinds import EventKind
from sfcore.model.events import Event
from sfcore.wording.lines import SENTENCES
from sfcore.wording.phrases import Phrase, attackers, targets_of, together

# With more attackers, targets or different moves than this, they are told more briefly.
_A_FEW = 6
_SHOTS: set[EventKind] = {"hit", "miss"}
_ON_FOOT: set[EventKind] = {
    "goes-walking",
    "goes-running",
    "goes-dodging",
    "squad-walking",
    "squad-running",
}
_NO_EFFECT: set[EventKind] = {"no-effect", "vehicle-immune", "wings-hit", "wall-unharmed"}
# In a large side these would break the shots up into a line each.
_BY_THE_WAY: set[EventKind] = {"reloads", "thinks-again", "left-out", "windows-open"}
NO_HARM: set[EventKind] = {
    "unharmed", "warded-off", "screened-off", "resisted", "immune", "robot-immune", "masked",
    "needles-stopped",
}  # fmt: skip
# Every event that is not quiet is announced, but for these: the steps to an outcome, and the
# losses and the fallen, which are summed up at the end.
_WORKINGS: set[EventKind] = NO_HARM | {
    "so-far", "check-passed", "check-failed", "keeps-control", "fails-control", "loses-control",
    "turns", "slips", "stays-put", "shared", "spread", "struck", "colour-damage",
    "colour-and-punch", "screen-absorbs", "screen-useless", "suit-absorbs", "suit-conducts",
    "grid-absorbs", "hide-absorbs", "armor-stops", "halved", "dives-clear", "keeps-footing",
    "stays-awake", "emptied", "discards", "crash-injury", "unstrapped-injury", "hurt", "burnt",
    "poison", "concussed", "wounded", "lasts", "dead", "destroyed", "wall-damaged", "wall-breached",
    "squad-hurt", "squad-blasted", "squad-holds", "squad-breaks", "squad-destroyed",
    "past-reviving", "dead-for-good", "jammed-straight", "jammed-left", "jammed-right",
}  # fmt: skip


def account(events: Sequence[Event]) -> list[Phrase]:
    told = [e for e in events if e.kind not in _WORKINGS and SENTENCES[e.kind].tone != "quiet"]
    if not told:
        rest = [each for each in events if each.kind not in {"runs-side", "overruled"}]
        return [Phrase(together(rest) if rest else "Nobody has anything left to do.")]
    if len({each.who for each in told if each.kind in _SHOTS}) > _A_FEW:
        told.sort(key=lambda each: each.kind in _BY_THE_WAY)
    scored = {each.who for each in told if each.kind == "hit"}
    phrases: list[Phrase] = []
    for _, own in groupby(_with_idle_hits(told), _family):
        lot = [*own]
        kind = lot[0].kind
        if kind in _SHOTS:
            phrases += map(Phrase, _who_hit_whom(lot, scored))
        elif kind in _ON_FOOT:
            phrases.append(Phrase(together(lot, _A_FEW, "Also on the move: {}.")))
        else:
            harms = SENTENCES[kind].tone in {"hit", "harm", "grave"}
            phrases.append(Phrase(together(lot, len(lot)), "harm" if harms else "plain"))
    return phrases


def _family(event: Event) -> str:
    return "hit" if event.kind in _SHOTS else "on foot" if event.kind in _ON_FOOT else event.kind


def _with_idle_hits(events: Sequence[Event]) -> list[Event]:
    """A hit that did nothing to its one target takes in the event that says so."""
    kept: list[Event] = []
    for each in events:
        last = kept[-1] if kept else each
        if each.kind in _NO_EFFECT and last.kind == "hit" and last.facts["targets"] == each.who:
            kept[-1] = last._replace(facts={**last.facts, "idle": 1})
        else:
            kept.append(each)
    return kept


def _who_hit_whom(shots: Sequence[Event], scored: set[str]) -> list[str]:
    """Whoever has `scored` is not also said to miss."""
    said = []
    for idle in dict.fromkeys("idle" in each.facts for each in shots if each.kind == "hit"):
        hits = [each for each in shots if each.kind == "hit" and ("idle" in each.facts) == idle]
        for lot in _lots(hits):
            effect = ", to no effect" if idle else ""
            said.append((lot[0], f"{attackers(lot, 'hits', 'hit')} {targets_of(lot)}{effect}."))
    if misses := [each for each in shots if each.who not in scored]:
        said.append((misses[0], f"{attackers(misses, 'misses', 'miss')}."))
    return [text for _, text in sorted(said, key=lambda each: shots.index(each[0]))]


def _lots(hits: Sequence[Event]) -> Sequence[Sequence[Event]]:
    """By target, with the targets of the same attackers together."""
    by_target: dict[str, list[Event]] = {}
    for each in hits:
        by_target.setdefault(targets_of([each]), []).append(each)
    by_attackers: dict[str, list[Event]] = {}
    for own in by_target.values():
        by_attackers.setdefault(" ".join(dict.fromkeys(each.who for each in own)), []).extend(own)
    return [*by_attackers.values()] if len(by_attackers) <= _A_FEW else [hits]
