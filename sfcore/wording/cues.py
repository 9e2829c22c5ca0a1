"""Cues in plain words."""

from sfcore.model.cues import Cue
from sfcore.model.fight import Fight
from sfcore.rules.referee.cues import Due, name_for, subjects, whom

DEEDS = {"arrive": "come in", "flee": "flee", "surrender": "surrender"}


def when(fight: Fight, cue: Cue) -> str:
    whole, reasons = fight.with_waiting(), []
    if cue.turn:
        reasons.append(f"on turn {cue.turn}")
    if cue.damage:
        people = [each for each in subjects(whole, cue) if not each.aboard]
        reasons.append(f"after {cue.damage} damage{' each' if len(people) > 1 else ''}")
    if cue.leader:
        reasons.append(f"when {whole.piece(cue.leader).name} is down")
    if cue.half:
        reasons.append("when half are down")
    return ", or ".join(reasons) or "when you say"


def cue_line(fight: Fight, cue: Cue) -> str:
    """Such as `Pirates: to flee when half are down`."""
    line = f"{whom(fight, cue)}: to {DEEDS[cue.does]} {when(fight, cue)}"
    return f"{line} (put off to turn {cue.put_off})" if cue.put_off > fight.turn else line


def due_words(fight: Fight, due: Due) -> tuple[str, str]:
    """What is to happen, and why."""
    cue, whole = fight.cues[due.cue], fight.with_waiting()
    leader = whole.find(cue.leader)
    fate = f"has {leader.gone}" if leader and leader.gone else "is down"
    why = {
        "turn": f"Due on turn {cue.turn}",
        "leader": f"{leader.name if leader else 'The leader'} {fate}",
        "half": "Half are down",
        "damage": f"{cue.damage} damage taken",
    }
    name = name_for(whole, due.who) if due.reason == "damage" else whom(fight, cue)
    return f"{name} to {DEEDS[cue.does]}", why[due.reason]
