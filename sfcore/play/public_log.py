"""The players' log. An event is told only if it has a sentence here, and then only by its names."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from sfcore.event_kinds import EventKind
from sfcore.model.character import Character
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.play.journal import Entry
from sfcore.rules.space.trails import concealed

HITS, MISSES = "{who} hits {targets}.", "{who} misses {targets}."
HURT, DOWN = "{who} is hurt.", "{who} is down."
_KINDS_BY_SENTENCE: dict[str, list[EventKind]] = {
    HITS: ["hit"],
    MISSES: ["miss"],
    "The stray shot hits {target}.": ["stray"],
    HURT: ["hurt", "burnt", "poison", "concussed"],
    "{who} is unharmed.": ["unharmed", "warded-off", "screened-off", "resisted", "immune"],
    DOWN: ["dead", "dead-for-good", "past-reviving", "destroyed", "badly-burned"],
    "{who} comes round.": ["wakes", "revived"],
    "{who} dives for cover.": ["dodged", "dives-clear", "gets-clear"],
    "{who} is on fire.": ["set-alight", "catches-fire", "wrecked-burning"],
    "{who} is entangled.": ["entangled"],
    "{who} succeeds at a task.": ["skill-works"],
    "{who} fails at a task.": ["skill-fails"],
    "{who} shuts down.": ["deactivated"],
    "{who} reloads.": ["reloads"],
    "{who} takes a mounted weapon.": ["takes-mount"],
    "{by} treats {who}.": ["treats"],
    "{by} pins {who}.": ["pinned"],
    "{who} breaks free.": ["breaks-free"],
    "{who} is knocked down.": ["floored", "knocked-down"],
    "{who} falls.": ["falls", "glider-down"],
    "{who} is breached.": ["wall-breached"],
    "{who} stands open.": ["gives-way"],
    "There is an explosion.": ["explodes"],
    "A grenade goes off.": ["goes-off"],
    "It bounces.": ["bounces"],
    "Smoke spreads.": ["smoke"],
    "The smoke clears.": ["smoke-clears"],
    "{who} opens a door.": ["opens-on-the-way"],
    "{who} walks.": ["goes-walking", "squad-walking"],
    "{who} runs.": ["goes-running", "goes-dodging", "squad-running"],
    "{who} drives on.": ["drives"],
    "{who} backs up.": ["reverses"],
    "{who} stops.": ["stops", "emergency-stop", "skid-turn"],
    "{who} turns.": ["turns", "pivots", "forced-turns"],
    "{who} bumps {target}.": ["bump"],
    "{who} is damaged.": ["vehicle-hit", "wall-damaged"],
    "{who} skids.": ["skids"],
    "{who} spins.": ["spins", "spins-in-place"],
    "{who} rolls over.": ["rolls", "tips-over"],
    "{who} crashes.": ["collides", "crashes"],
    "{who} is run down.": ["run-down"],
    "{who} is thrown clear.": ["thrown-clear"],
    "{who} flies on.": ["flies", "rockets", "glides"],
    "{who} hovers.": ["hovers"],
    "{who} climbs.": ["takes-off", "rockets-up"],
    "{who} drops.": ["drops"],
    "{who} is going down.": ["going-down"],
    "{who} lands.": ["lands", "lands-on-target", "lands-wide"],
    "{who} jumps out.": ["jumps-out", "parawing", "parawing-fails"],
    "{who} gets out.": ["gets-out"],
    "{who} boards {target}.": ["boards"],
    "{who} takes the controls of {target}.": ["takes-over"],
    "{who} fails to take the controls of {target}.": ["take-over-fails"],
    "{who} has {how}.": ["gone"],
    "{who} has caught up with {target}.": ["draws-level"],
    "{who} comes under fire.": ["squad-hurt", "squad-blasted"],
    "{who} is wiped out.": ["squad-destroyed"],
    "{who} breaks.": ["squad-breaks"],
    "{who} rallies.": ["squad-rallies"],
}
PUBLIC = {kind: text for text, kinds in _KINDS_BY_SENTENCE.items() for kind in kinds}
_MOVING: list[EventKind] = [
    "goes-walking", "goes-running", "drives", "reverses", "turns", "flies", "takes-off", "hovers",
]  # fmt: skip
MOVES = frozenset(PUBLIC[kind] for kind in _MOVING)


class Told(NamedTuple):
    """A sentence, with the `form` that it was made from and the name of `who` it is about."""

    form: str
    who: str
    text: str


class PublicLine(NamedTuple):
    """What the players saw of one action."""

    turn: int
    told: tuple[Told, ...]

    @property
    def text(self) -> str:
        return " ".join(each.text for each, _ in groupby(self.told))


def is_public(fight: Fight, event: Event) -> bool:
    """Someone who has been hidden since drops out of the log as well."""
    pieces = filter(None, map(fight.find, event.names))
    return not event.secret and not any(concealed(fight, each) for each in pieces)


def _told(event: Event) -> Told:
    def names(ids: object) -> str:
        return " and ".join(event.names[each] for each in str(ids).split() if each in event.names)

    subjects = {key: names(event.facts.get(key, "")) for key in ("by", "target", "targets")}
    subjects["targets"] = subjects["targets"] or "the spot"
    form, who = PUBLIC[event.kind], event.names.get(event.who, "")
    return Told(form, who, form.format(who=who, how=event.facts.get("how"), **subjects))


def _dropped(entry: Entry) -> Iterator[str]:
    """The ids of those whom the action took off their feet, however it did."""
    for _, _, before, after, _ in entry.changes:
        both = isinstance(before, Character) and isinstance(after, Character)
        if both and before.body.active and not after.body.active:
            yield after.id


def _sentences(fight: Fight, entry: Entry) -> Iterator[Told]:
    events = [each for each in entry.events if is_public(fight, each)]
    last = {each.who: each for each in events}
    dropped = last.keys() & _dropped(entry)
    for event in events:
        form, falls = PUBLIC.get(event.kind), event.who in dropped
        if form and not (falls and form in {HURT, DOWN}):
            yield _told(event)
        if falls and event is last[event.who]:
            yield _told(event._replace(kind="dead"))


def public_lines(fight: Fight, entries: Iterable[Entry]) -> Iterator[PublicLine]:
    for entry in entries:
        if told := tuple(_sentences(fight, entry)):
            yield PublicLine(entry.turn, told)
