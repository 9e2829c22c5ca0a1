"""The players' last result, cut to what can be read from across a table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sfcore.model.fields import listed
from sfcore.play.public_log import DOWN, HITS, HURT, MISSES, MOVES, Told

_MOST_SENTENCES = 5
_MOST_NAMED = 4
_MOST_HITS = 2


def headline(told: Sequence[Told]) -> tuple[str, ...]:
    """A short result is told whole. A long one, such as a whole side's, is summed up."""
    sentences = tuple(dict.fromkeys(each.text for each in told))
    if len(sentences) <= _MOST_SENTENCES:
        return sentences
    down = _names(told, DOWN)
    hurt = [name for name in _names(told, HURT) if name not in down]
    chief = [*_shots(told), *_all(hurt, "hurt"), *_all(down, "down")]
    others = [each for each in told if each.form not in {HITS, MISSES, HURT, DOWN}]
    rest = list(dict.fromkeys(each.text for each in others if each.form not in MOVES))
    if not chief and (moved := list(dict.fromkeys(e.who for e in others if e.form in MOVES))):
        rest += _all(moved, "on the move")
    return (*chief, *rest)[:_MOST_SENTENCES]


def _names(told: Sequence[Told], form: str) -> list[str]:
    return list(dict.fromkeys(each.who for each in told if each.form == form))


def _shots(told: Sequence[Told]) -> Iterator[str]:
    counts = Counter(each.form for each in told)
    hits, misses = counts[HITS], counts[MISSES]
    if 0 < hits <= _MOST_HITS:
        yield from dict.fromkeys(each.text for each in told if each.form == HITS)
        if misses:
            yield "One attack misses." if misses == 1 else f"{misses} attacks miss."
    elif hits:
        yield f"{hits} of {hits + misses} attacks hit."
    elif misses:
        yield "One attack misses." if misses == 1 else f"All {misses} attacks miss."


def _all(names: list[str], state: str) -> list[str]:
    if not names:
        return []
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
    return [f"{listed(names)} {'are' if names[1:] else 'is'} {state}."]
