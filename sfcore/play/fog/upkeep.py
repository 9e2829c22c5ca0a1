"""What an action changes in the fog. Only `resolve` does this, so a forecast never pays for it."""

from collections.abc import Iterator, Sequence
from math import ceil, dist

from sfcore.event_kinds import EventKind
from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.model.place import Point, Stretch, between, to_the_cm
from sfcore.play.fog.ground import chart_of
from sfcore.play.fog.lookouts import Watch, eyes_of, lookouts
from sfcore.rules.space.charts import MOST_PASSED, remembering
from sfcore.rules.space.distance import carrier, height
from sfcore.rules.space.sight import Spot

# Someone on the move looks round every so many meters, and so many times at most. From the air the
# view changes slowly.
_STRIDE = 2
_MOST_LOOKS, _MOST_LOOKS_ALOFT = 12, 3
_AT_A_PLACE: set[EventKind] = {"explodes", "goes-off", "smoke", "smoke-clears"}


def with_fog_kept(
    before: Fight, after: Fight, events: Sequence[Event]
) -> tuple[Fight, tuple[Event, ...]]:
    """The fight with what was seen remembered, and its paths and events secret where unseen."""
    if before.fog and before.obstacles and before.evening.role == "fight":
        after = _remembered(before, after)
    if any(after.find(each) is None for each in after.seen.revealed):
        still_here = tuple(filter(after.find, after.seen.revealed))
        after = after._replace(seen=after.seen._replace(revealed=still_here))
    if not after.fog:
        return after, tuple(events)
    # Whoever has just been dropped saw what did it.
    watchers = filter(None, (after.find(each.id) for each in (*lookouts(before), *lookouts(after))))
    then, now = Watch(before), Watch(after, watchers)
    told = (_as_seen(each, then, now) for each in events)
    return _with_secret_paths(before, after, now), tuple(told)


def _new_path(before: Fight, after: Fight, ident: str) -> list[Stretch]:
    old, new = before.trails.get(ident, ()), after.trails.get(ident, ())
    return [] if old is new else [each for each in new if each not in old]


def _view_changes(before: Fight, after: Fight) -> bool:
    """Whether a door has opened or shut. A wall that is drawn counts as there all along."""
    if after.obstacles is before.obstacles:
        return False
    doors = (each.open != before.obstacles.get(k, each).open for k, each in after.obstacles.items())
    return bool(before.seen.passed) or any(doors)


def _remembered(before: Fight, after: Fight) -> Fight:
    """What was in view is stored only when the view is about to be lost."""
    passed = _passed(before, after) if after.fog else ()
    stays = eyes_of(before, lookouts(before)) == eyes_of(after, lookouts(after))
    if stays and after.fog and not passed and not _view_changes(before, after):
        return after
    after = remembering(after, chart_of(before))
    return after._replace(seen=after.seen._replace(passed=tuple((*each,) for each in passed)))


def _passed(before: Fight, after: Fight) -> Sequence[Spot]:
    spots: dict[Spot, None] = {}
    carriers = (carrier(before, each) for each in lookouts(before))
    for mover in {each.id: each for each in carriers}.values():
        up = min(height(before, mover), height(after, after.find(mover.id) or mover))
        path = _new_path(before, after, mover.id)
        spots |= {
            Spot(at, up): None for at in _along(path, _MOST_LOOKS_ALOFT if up else _MOST_LOOKS)
        }
    return list(spots)[:: ceil(len(spots) / MOST_PASSED) or 1]


def _along(path: Sequence[Stretch], most: int) -> Iterator[Point]:
    """Evenly spaced points, and each corner, short of the path's end."""
    lengths = [dist(each.start, each.end) for each in path]
    stride = max(_STRIDE, sum(lengths) / most)
    for each, meters in zip(path, lengths, strict=True):
        steps = ceil(meters / stride)
        for step in range(1 if each is path[0] else 0, steps):
            yield to_the_cm(between(each.start, each.end, step / steps))


def _with_secret_paths(before: Fight, after: Fight, watch: Watch) -> Fight:
    """A stretch that starts or ends in the fog would point to where it went."""
    changed = {}
    for ident, trail in after.trails.items():
        piece, path = after.find(ident), _new_path(before, after, ident)
        if piece and path and not watch.is_own(piece) and ident not in after.seen.revealed:
            up = height(after, piece)
            lost = {s for s in path if not (watch.covers(s.start, up) and watch.covers(s.end, up))}
            changed[ident] = tuple(s._replace(secret=True) if s in lost else s for s in trail)
    return after._replace(trails={**after.trails, **changed}) if changed else after


def _as_seen(event: Event, then: Watch, now: Watch) -> Event:
    return event if _seen(event, then, now) else event._replace(secret=True)


def _seen(event: Event, then: Watch, now: Watch) -> bool:
    """Each of its subjects was in sight as the action began or as it ended."""
    if event.kind in _AT_A_PLACE and not event.names:
        before, after = then.fight, now.fight
        clouds = {*before.hazards.values()} ^ {*after.hazards.values()}
        places = [each.at for each in clouds]
        places += [each.at for each in after.bursts if each not in before.bursts]
        return all(now.covers(at) for at in places if at)
    if event.lines and not all(map(now.sees, event.names)):
        return False  # Its line would point to where they are now.
    return all(now.sees(each) or then.sees(each) for each in event.names)
