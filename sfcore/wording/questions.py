"""The roll or the choice that an action is waiting on, in words."""

from sfcore.dice import DeclaredShot, Question
from sfcore.model.fields import listed
from sfcore.model.fight import Fight
from sfcore.wording.lines import prompt_name
from sfcore.wording.turns import YES_OR_NO


def _name(fight: Fight, ident: str) -> str:
    """Someone may have come in, or opened a parawing, since the action began."""
    piece = fight.with_waiting().find(ident)
    return piece.name if piece else ident


def question_words(fight: Fight, question: Question) -> str:
    """Such as `To hit`, `Who jumps?` or `Does it stop at the low wall?`."""
    if len(question.options) != 1:
        return prompt_name(question.ask)
    name = _name(fight, question.options[0])
    return YES_OR_NO[question.ask].format(name=name, about=question.about)


def option_names(fight: Fight, question: Question) -> dict[str, str]:
    return {each: _name(fight, each) for each in question.options}


def which_shot(shot: DeclaredShot) -> str:
    return f"{'blow' if shot.blows else 'shot'} {shot.number} of {shot.of}"


def already_down(fight: Fight, shot: DeclaredShot) -> str:
    names = [_name(fight, each) for each in shot.targets]
    verb = "are" if names[1:] else "is"
    rule = "blows are all struck" if shot.blows else "shots are all fired"
    return f"{listed(names)} {verb} already {shot.down}, but declared {rule}."
