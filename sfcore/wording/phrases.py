"""Several events in a sentence or two."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sfcore.model.events import Event
from sfcore.model.fields import listed
from sfcore.wording.lines import line_for
from sfcore.wording.say import Tone

# With more attackers than this, they are counted and not named.
_MOST_NAMED = 3
MOST_SAID = 3


class Phrase(NamedTuple):
    text: str
    tone: Tone = "plain"


def together(events: Sequence[Event], most: int = MOST_SAID, rest: str = "More for {}.") -> str:
    """What is said of several alike is said once, and past a few sentences the rest are named."""
    alike: dict[str, list[Event]] = {}
    for each in events:
        nameless = each._replace(names={**each.names, each.who: ""})
        alike.setdefault(line_for(nameless).text, []).append(each)
    lots, sentences = list(alike.values()), []
    for first, *others in lots[:most]:
        sentences.append(line_for(first).text)
        names = names_in(each for each in others if each.who != first.who)
        # A sentence may be about someone else, as when several stray shots hit one bystander.
        if names and sentences[-1] not in alike:
            sentences.append(f"Likewise {listed(names)}.")
    if names := names_in(each for lot in lots[most:] for each in lot):
        sentences.append(rest.format(listed(names)))
    return " ".join(sentences)


def names_in(events: Iterable[Event]) -> list[str]:
    return list({e.who: e.names[e.who] for e in events if e.who in e.names}.values())


def attackers(shots: Sequence[Event], does: str, do: str) -> str:
    """Their names or their number, with the verb that agrees."""
    names = list({each.who: each.names.get(each.who, each.who) for each in shots}.values())
    who = listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} attackers"
    return f"{who} {do if names[1:] else does}"


def targets_of(shots: Sequence[Event]) -> str:
    names = {k: each.names.get(k, k) for each in shots for k in str(each.facts["targets"]).split()}
    return listed(names.values()) if names else "the spot"
