"""What a module says that someone will do: give up, come in or hide, and how a gun is set."""

import re
from collections.abc import Iterable, Sequence

from sfcore.errors import quoted
from sfcore.files.roster.english import count_of, words_of
from sfcore.files.roster.prose import named_in
from sfcore.files.roster.record import Found
from sfcore.files.roster.story import Cast, Clause, pattern
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.character import Character, wounded_at
from sfcore.model.cues import Cue
from sfcore.model.orders import Setting
from sfcore.rulebook import Rulebook
from sfcore.rules.referee.recruits import LARGEST_GROUP

_DEEDS = {
    "surrender": pattern(r"\b(?:surrenders?|gives? (?:up|in)|yields?)\b"),
    "flee": pattern(
        r"\b(?:flees?|retreats?|withdraws?|escapes?|breaks? off"
        r"|(?:runs?|fly|flies|drives?) (?:away|off))\b"
    ),
    "arrive": pattern(
        r"\b(?:arrives?|appears?|emerges?|shows? up|(?:comes?|rush(?:es)?|bursts?) in"
        r"|joins? the fight)\b"
    ),
}
_DENIED = pattern(r"\b(?:not|never|cannot|nor|refuses?|unless)\b|n't\b")
_HIDDEN = pattern(r"\b(?:is|are|lies?) (?:hidden|in hiding)\b")
_LOSES = pattern(r"\b(?:los|tak|suffer)\w+ (more than |over |at least )?#(?= or more| \w*\b)")
_POINTS = pattern(r"\b(?:points?|stamina|sta|damage)\b")
_LEFT = pattern(r"\b(?:(?:reduced|down|drops?|falls?) to|(below|under)) #")
_BADLY = pattern(
    r"\bhalf (?:of )?(?:\w+ )?(?:stamina|sta)\b|\b(?:badly|seriously) (?:wounded|hurt)"
)
_WOUNDED = pattern(r"\b(?:wounded|hurt|hit|injured)\b")
_DOWN = pattern(r"\b(?:falls?|dies?|drops?|killed|dead|down|slain|defeated|knocked out)\b")
_HALF = pattern(r"\bhalf\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_TURN = pattern(rf"\bturn #|# turns?\b|\b({'|'.join(_ORDINALS)}|\d{{1,3}}(?=..\b))\w* turn\b")
_SET_ON = pattern(r"\b(?:set (?:on|at|to|for)|setting(?: of)?) #")


def with_orders(
    book: Rulebook, words: Vocabulary, cast: Cast, found: Sequence[Found], clauses: Iterable[Clause]
) -> list[Found]:
    """With what the clauses give each, and then any reinforcements. A cue names its leader."""
    ordered = [*found]
    for clause in clauses:
        if clause.players or _DENIED.search(clause.text):
            continue
        does = next((k for k, deed in _DEEDS.items() if deed.search(clause.text)), "")
        for place in clause.who:
            one = _hidden(_with_dial(book, words, ordered[place], clause.text), clause)
            if does == "arrive" and clause.more and clause.condition:
                ordered.append(_with_cue(cast, _extra(one, clause.more), does, clause))
            elif does and clause.condition:
                one = _with_cue(cast, one, does, clause)
            elif _turn(clause.condition) and not clause.is_uncertain:
                one = _uncued(one, clause)
            ordered[place] = one
        if does and clause.condition and not clause.who:
            place = clause.sentence.teller or 0
            ordered[place] = _uncued(ordered[place], clause)
    return ordered


def _extra(one: Found, number: int) -> Found:
    """So many more of the same, on foot."""
    piece = one.piece._replace(name=f"Extra {one.piece.name.lower()}"[:60])
    if isinstance(piece, Character):
        piece = piece._replace(group="", note="", body=piece.body._replace(aboard=""))
    else:
        piece = piece.recrewed({})
    return Found(piece, min(number, LARGEST_GROUP)).remarking("", f"The same as {one.piece.name}.")


def _hidden(one: Found, clause: Clause) -> Found:
    if clause.condition or not _HIDDEN.search(clause.text):
        return one
    return one._replace(piece=one.piece._replace(hidden=True)).remarking("", "Starts hidden.")


def _uncued(one: Found, clause: Clause) -> Found:
    return one.remarking(
        "note", f"No cue could be made of {quoted(clause.sentence.text.rstrip('.'))}."
    )


def _with_cue(cast: Cast, one: Found, does: str, clause: Clause) -> Found:
    """Each part of `if Voss falls or half are down` is a reason."""
    cue = Cue(does, turn=_turn(clause.condition))
    for reason in re.split(r" or (?!more|less)", clause.condition):
        place = cast.spoken_of(words_of(reason))
        named = None if place is None else cast.found[place]
        other = named if named and named.piece.name != one.piece.name else None
        if other and other.number == 1 and _DOWN.search(clause.condition):
            cue = cue._replace(leader=other.piece.name)
        elif not other and does != "arrive" and isinstance(one.piece, Character):
            damage = cue.damage or _damage(one.piece, reason)
            half = one.number > 1 and not damage and bool(_HALF.search(reason))
            cue = cue._replace(damage=damage, half=cue.half or half)
    return one._replace(cues=(*one.cues, cue)) if cue.has_reason else _uncued(one, clause)


def _turn(condition: str) -> int:
    """After three turns is on the fourth."""
    if not (said := _TURN.search(condition)):
        return 0
    on, after, nth = said.groups()
    if nth and nth.casefold() in _ORDINALS:
        return _ORDINALS.index(nth.casefold()) + 1
    number = count_of(on or after or nth) or 0
    return number + 1 if after else number


def _damage(who: Character, condition: str) -> int:
    full = who.scores["sta"]
    if _BADLY.search(condition):
        return full - wounded_at(full)
    if not _POINTS.search(condition):
        return 1 if _WOUNDED.search(condition) and not _HALF.search(condition) else 0
    if said := _LOSES.search(condition):
        number = count_of(said[2]) or 0
        return number + 1 if said[1] and "least" not in said[1] else number
    if said := _LEFT.search(condition):
        lost = full - (count_of(said[2]) or 0)
        return max(0, lost + 1 if said[1] else lost)
    return 0


def _with_dial(book: Rulebook, words: Vocabulary, one: Found, text: str) -> Found:
    """It is for the last gun with a dial that is named before it, or else for their first."""
    who, said = one.piece, _SET_ON.search(text)
    if not (said and isinstance(who, Character)):
        return one
    named = [each.thing.id for each, _ in named_in(words, text[: said.start()])]
    ids = (*reversed(named), *(each.id for each in who.weapons))
    guns = (book.weapons[each] for each in ids if each in book.weapons and who.carried(each))
    gun, seu = next((each for each in guns if each.dial), None), count_of(said[1]) or 0
    if gun is None:
        return one
    name = gun.name.lower()
    if not gun.dial[0] <= seu <= gun.dial[-1]:
        return one.remarking("weapons", f"The {name} cannot be set on {seu} SEU.", grave=True)
    one = one._replace(piece=who._replace(last_setting=Setting(gun.id, "", gun.rate, seu)))
    return one.remarking("weapons", f"The {name} is set on {seu} SEU.")
