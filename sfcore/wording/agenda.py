"""What is up next, in words: the one tap that does it all, and a group's lines as one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sfcore.model.actions import Attack, Initiative, RunSide
from sfcore.model.fields import listed
from sfcore.model.fight import Fight, Member
from sfcore.play.agenda import Agenda
from sfcore.play.up_next import Line
from sfcore.rules.combat.arsenal import armament
from sfcore.wording.up_next import line_words, orders_words

_MOST_NAMED = 4
_MOST_SAID = 2


def lead_words(fight: Fight, agenda: Agenda) -> tuple[str, str]:
    """The name of the tap, and a few words on what it does."""
    lead = agenda.lead
    if isinstance(lead, Initiative):
        return "Roll initiative", f"to begin turn {fight.turn}"
    if not isinstance(lead, RunSide):
        return "End turn", "all have acted"
    kinds = Counter(each.kind for each in (*agenda.lines, *agenda.later))
    doing = (f"{number} to {'move' if k == 'move' else 'act'}" for k, number in kinds.items())
    return f"Run {lead.side or 'those with no side'}", ", ".join(doing)


def lines_words(fight: Fight, lines: Sequence[Line]) -> str:
    """Such as `3: automatic pistol at Ann and Bo. 1: reload the automatic pistol`."""
    if not lines[1:]:
        return line_words(fight, lines[0])
    alike: dict[tuple[str, bool], list[Line]] = {}
    for line in lines:
        first = line.actions[0] if line.actions else None
        key = (
            (first.weapon, True) if isinstance(first, Attack) else (line_words(fight, line), False)
        )
        alike.setdefault(key, []).append(line)
    said = [
        (len(own), _fire(fight, own) if attacks else words)
        for (words, attacks), own in alike.items()
    ]
    if not said[1:]:
        return said[0][1]
    # Counting one last kind would take a line, just as saying it does.
    most = _MOST_SAID if said[_MOST_SAID + 1 :] else len(said)
    rest = sum(number for number, _ in said[most:])
    parts = [f"{words} ({number})" for number, words in said[:most]]
    return ". ".join([*parts, f"And {rest} more"] if rest else parts)


def _fire(fight: Fight, lines: Sequence[Line]) -> str:
    attacks = [each for line in lines for each in line.actions if isinstance(each, Attack)]
    whole, first = fight.with_waiting(), attacks[0]
    names = [whole.piece(k).name for k in dict.fromkeys(t for a in attacks for t in a.targets)]
    weapon = armament(whole, whole.characters[first.by], first.weapon).name
    return f"{weapon} at {listed(names) if len(names) <= _MOST_NAMED else f'{len(names)} targets'}"


def chances(lines: Iterable[Line]) -> str:
    """Such as `35` or `25–40`, or nothing if none of them has a chance."""
    known = sorted({each.chance for each in lines if each.chance is not None})
    return f"{known[0]}–{known[-1]}" if known[1:] else "".join(map(str, known))


def shared_orders(fight: Fight, members: Iterable[Member]) -> str:
    alike = {(m.stance, m.target, m.ward, getattr(m, "one_shot", False)): m.id for m in members}
    said = {orders_words(fight, each) for each in alike.values()}
    return "Orders vary" if len(said) > 1 else "".join(said)
