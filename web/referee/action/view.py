"""The readout: the chance and its workings, the big button, the dice prompt and the outcome."""

import json
from collections.abc import Container, Iterable
from functools import partial

from markupsafe import Markup

from referee.action.foresight import needs
from referee.action.state import Desk
from referee.app import App
from referee.odds.view import at_a_glance
from referee.ui.diagrams import body_diagram, colour_bar
from referee.ui.html import memo, render
from sfcore.model.actions import RunSide
from sfcore.model.events import Event
from sfcore.model.fields import listed
from sfcore.play.journal import Entry
from sfcore.wording import line_for
from sfcore.wording.agenda import lead_words
from sfcore.wording.gist import gist
from sfcore.wording.lines import Bar
from sfcore.wording.phrases import Phrase
from sfcore.wording.questions import already_down, option_names, question_words, which_shot

# While a side is being run, only so many events are told under the keypad.
_LATELY = 5
# So many lines of a result are in sight in the least room that it gets.
_AT_A_GLANCE = 3


def story(events: Iterable[Event], *, amendable: bool = False) -> Markup:
    """Events in words, each with its dice. An `amendable` roll is a button that asks it again."""
    draw = {"colour_bar": colour_bar, "body_diagram": body_diagram}
    return render("action/story.html", lines=map(line_for, events), amendable=amendable, **draw)


def readout(app: App) -> Markup:
    to_hit = app.foresight.to_hit
    return render(
        "action/readout.html",
        verb=app.form.verb,
        lead=_lead(app),
        outcome=_outcome(app),
        opened=app.desk.result_shown,
        adjustments=app.form.adjustments,
        beside=app.form.beside,
        waiting=app.desk.roll is not None,
        odds=at_a_glance(app),
        bar=colour_bar(Bar(to_hit.tops, to_hit.stand_in)) if to_hit and to_hit.column else "",
        **app.foresight._asdict(),
    )


def _lead(app: App) -> tuple[str, str] | None:
    """The command and the words for what is up next. There is no command while it lacks a range.

    They have a phone's big button. Again has it only while the result is open to be read.
    """
    listed = app.up_next.listed
    if listed is None or not app.up_next.in_use or (app.form.action and app.desk.result_shown):
        return None
    if listed.decided:
        return "end-fight", "End the fight"
    command = "" if listed.agenda.lacks_a_range else "next-lead"
    return command, lead_words(listed.fight, listed.agenda)[0]


def _outcome(app: App) -> list[Phrase]:
    """The last result for the foot of a phone, the gravest first."""
    entry = app.desk.result
    return _gravest_first(entry) if entry and app.up_next.in_use else []


def toll(desk: Desk) -> list[Phrase]:
    """The harm that a long result ends in, to be read before it where there is little room."""
    entry = desk.result
    if entry is None or desk.roll or len(entry.events) <= _AT_A_GLANCE:
        return []
    phrases = _gravest_first(entry)
    if isinstance(entry.attempt.action, RunSide) and len(phrases) <= _AT_A_GLANCE:
        return []
    return [each for each in phrases if each.tone in {"grave", "harm"}]


def _gravest_first(entry: Entry) -> list[Phrase]:
    return memo.get("outcome", entry, lambda: sorted(gist(entry), key=_gravity))


def _gravity(phrase: Phrase) -> int:
    return {"grave": 0, "harm": 1}.get(phrase.tone, 2)


def prompt(desk: Desk) -> Markup:
    """The roll or the choice that the action is waiting on."""
    if (roll := desk.roll) is None:
        return Markup("")
    question, fight = roll.prompt.question, roll.fight
    roller = fight.find(question.who)
    events, is_a_side = roll.prompt.events, isinstance(roll.attempt.action, RunSide)
    targets = [piece.name for each in question.targets if (piece := fight.find(each))]
    ticked = json.loads(roll.digits) if question.options and roll.digits else [*question.default]
    options = [
        (name, each in ticked, json.dumps(sorted({*ticked} ^ {each})))
        for each, name in option_names(fight, question).items()
    ]
    shot = question.shot
    return render(
        "action/prompt.html",
        question=question,
        name=question_words(fight, question),
        shot=which_shot(shot) if shot else "",
        wasted=already_down(fight, shot) if shot and shot.is_wasted else "",
        roller=roller.name if roller else "",
        targets=listed(targets) if targets else "",
        needs=needs(question),
        printed=any(band.printed for band in question.bands),
        number=len(roll.attempt.answers),
        digits=roll.digits,
        refusal=roll.refusal,
        doubted=roll.doubted,
        options=options,
        everyone=json.dumps(question.options),
        ticked=json.dumps(ticked),
        so_far=story(events[-_LATELY:] if is_a_side else events, amendable=True),
    )


def latest(desk: Desk, unfolded: Container[str] = ()) -> Markup:
    """The last result in full. That of running a side is an account, which unfolds to it."""
    entry = desk.result
    if entry is None or desk.roll or not entry.events:
        return Markup("")
    if not isinstance(entry.attempt.action, RunSide):
        return memo.get("latest", entry, lambda: story(entry.events, amendable=True))
    fold = f"dice-{desk.result_number}"
    inputs = entry, fold, fold in unfolded
    return memo.get("account", inputs, partial(_account, entry, fold, unfolded=fold in unfolded))


def _account(entry: Entry, fold: str, *, unfolded: bool) -> Markup:
    every_die = story(entry.events, amendable=True) if unfolded else ""
    more = "Every die" if any(each.rolls for each in entry.events) else "In full"
    return render("action/account.html", phrases=gist(entry), fold=fold, more=more, story=every_die)
