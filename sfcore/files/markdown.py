"""A fight's log as Markdown."""

import re
from collections.abc import Iterable

from sfcore.model.fight import Fight
from sfcore.play.journal import Entry
from sfcore.play.public_log import public_lines
from sfcore.wording import tell
from sfcore.wording.summary import summary

# Marks that format anywhere in a line or make a link, and marks that do so only at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)")


def _as_text(text: str) -> str:
    def escaped(mark: re.Match[str]) -> str:
        numbered = mark.group() in ".)" and mark.string[mark.start() - 1].isdigit()
        plain = numbered and not mark.string[: mark.start()].isdigit()
        return mark.group() if plain else f"\\{mark.group()}"

    return _MARKUP.sub(escaped, " ".join(text.split()))


def _by_turn(title: str, actions: Iterable[tuple[int, list[str]]]) -> list[str]:
    lines, last = [f"# {_as_text(title)}"], 0
    for turn, told in actions:
        if told and turn != last:
            last = turn
            lines += ["", f"## Turn {turn}", ""]
        lines += [f"{'  ' if n else ''}- {_as_text(line)}" for n, line in enumerate(told)]
    return lines


def players_log_as_markdown(fight: Fight, entries: Iterable[Entry]) -> str:
    """What the players were told. The fight's title may give the plot away, so it is left out."""
    told = ((each.turn, [each.text]) for each in public_lines(fight, entries))
    return "\n".join(_by_turn("What happened", told)) + "\n"


def log_as_markdown(fight: Fight, entries: Iterable[Entry]) -> str:
    lines = _by_turn(fight.title or "Fight", ((each.turn, tell(each.events)) for each in entries))
    for heading, items in summary(fight).items():
        lines += ["", f"## {heading}", "", *(f"- {_as_text(item)}" for item in items)]
    return "\n".join(lines) + "\n"
