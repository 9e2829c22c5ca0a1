"""The cue strip under the turn bar, and the referee's notes where they are only read."""

from markupsafe import Markup

from referee.fight.state import FightDesk
from referee.ui.html import render
from sfcore.model.fight import Fight
from sfcore.play.choices.cues import due_cues, live_cues
from sfcore.wording.cues import cue_line, due_words

_VERBS = {"arrive": "Bring in", "flee": "Flee", "surrender": "Surrender"}


def with_cue_strip(bar: Markup, desk: FightDesk) -> Markup:
    """The strip has its room from the first cue on, so that nothing moves when one falls due."""
    fight = desk.fight
    if fight.evening.role != "fight" or not (fight.cues or desk.had_cues):
        return bar
    due = [] if fight.ended else list(due_cues(fight))
    if not due:
        lines = [cue_line(fight, each) for each in live_cues(fight)]
        return render("fight/cue_strip.html", bar=bar, due=None, lines=lines)
    what, why = due_words(fight, due[0])
    view = {"what": what, "why": why, "verb": _VERBS[fight.cues[due[0].cue].does]}
    return render("fight/cue_strip.html", bar=bar, due=due[0].cue, more=len(due) - 1, **view)


def briefing(fight: Fight, *, in_full: bool = False) -> Markup:
    """What is read aloud stands open until the fight is under way. `in_full` opens everything."""
    if not (fight.notes or fight.read_aloud or (in_full and fight.cues)):
        return Markup("")
    acted = any(each.acted_on for each in fight.characters.values())
    return render(
        "fight/briefing.html",
        read_aloud=fight.read_aloud,
        notes=fight.notes,
        starting=in_full or not (fight.turn > 1 or fight.order or acted),
        in_full=in_full,
        cues=[cue_line(fight, each) for each in fight.cues.values()] if in_full else [],
    )
