"""What a module says that someone will do: when they give up or come in, and how a gun is set."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from sfcore.errors import quoted
from sfcore.files.roster.english import COUNTS, GRAMMAR, count_of, singular, words_of
from sfcore.files.roster.prose import named_in
from sfcore.files.roster.record import Doubt, Found
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.character import Character, wounded_at
from sfcore.model.cues import Cue
from sfcore.model.orders import Setting
from sfcore.rulebook import Rulebook


def _pattern(text: str) -> re.Pattern[str]:
    """`#` stands for a number, in figures or in words."""
    return re.compile(text.replace("#", rf"\b(\d{{1,3}}|{'|'.join(COUNTS)})\b"), re.IGNORECASE)


_DEEDS = {
    "surrender": _pattern(r"\b(?:surrenders?|gives? (?:up|in)|yields?)\b"),
    "flee": _pattern(r"\b(?:flees?|retreats?|withdraws?|runs? (?:away|off|for)|breaks? off)\b"),
    "arrive": _pattern(r"\b(?:arrives?|(?:comes?|rush(?:es)?|bursts?) in|joins? the fight)\b"),
}
_DENIED = _pattern(
    r"\b(?:not|never|cannot|nor|refuses?|unless)\b|n't\b|\b(?:characters|party|PCs)\b"
)
_CONDITION = _pattern(
    r"\b(?:if|when|once|after|as soon as|should|(?:on|at the start of)(?=(?: the \w+)? turn))\b"
)
_LOSES = _pattern(r"\b(?:los|tak|suffer)\w+ (more than |over |at least )?#(?= or more| \w*\b)")
_POINTS = _pattern(r"\b(?:points?|stamina|sta|damage)\b")
_LEFT = _pattern(r"\b(?:(?:reduced|down|drops?|falls?) to|(below|under)) #")
_BADLY = _pattern(
    r"\bhalf (?:of )?(?:\w+ )?(?:stamina|sta)\b|\b(?:badly|seriously) (?:wounded|hurt)"
)
_WOUNDED = _pattern(r"\b(?:wounded|hurt|hit|injured)\b")
_DOWN = _pattern(r"\b(?:falls?|dies?|drops?|killed|dead|down|slain|defeated|knocked out)\b")
_HALF = _pattern(r"\bhalf\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_TURN = _pattern(rf"\bturn #|# turns?\b|\b({'|'.join(_ORDINALS)}|\d{{1,3}}(?=..\b))\w* turn\b")
_SET_ON = _pattern(r"\b(?:set (?:on|at|to|for)|setting(?: of)?) #")
# A word that so many names share tells none of them apart.
_COMMON = 30


def _telling(text: str) -> set[str]:
    """A lone capital counts, as in `Pirate A`."""
    words = (each for each in words_of(text) if each.isupper() or each.casefold() not in GRAMMAR)
    return {singular(each.casefold()) for each in words}


class _Names:
    """Whom some words speak of, as `the captain` does of Captain Voss."""

    def __init__(self, found: Sequence[Found]) -> None:
        self._sizes = [len(_telling(each.piece.name)) for each in found]
        self._having: defaultdict[str, list[int]] = defaultdict(list)
        for place, each in enumerate(found):
            for word in _telling(each.piece.name):
                self._having[word].append(place)

    def spoken_of(self, text: str) -> int | None:
        """The place of the name with most of these words, and then the shortest. None in a tie."""
        having = (self._having.get(word, []) for word in _telling(text))
        shared = Counter(place for places in having if len(places) < _COMMON for place in places)
        ranks = sorted((-number, self._sizes[place], place) for place, number in shared.items())
        tied = len(ranks) > 1 and ranks[0][:2] == ranks[1][:2]
        return ranks[0][2] if ranks and not tied else None


def with_orders(book: Rulebook, words: Vocabulary, found: Sequence[Found]) -> list[Found]:
    """Each with the cues and the dial that the words give. The pieces have their ids already."""
    names, ordered = _Names(found), [*found]
    for place, teller in enumerate(found):
        if not isinstance(who := teller.piece, Character):
            continue
        for sentence in teller.told():
            ordered[place] = _with_dial(book, words, ordered[place], who, sentence)
            for does, doers, condition in _deeds(sentence):
                named = names.spoken_of(doers)
                at = place if named is None else named
                other = names.spoken_of(condition)
                leader = "" if other is None else _leader(found[at], found[other], does)
                ordered[at] = _with_cue(ordered[at], does, condition, leader, sentence)
    return ordered


def _leader(doer: Found, other: Found, does: str) -> str:
    """Nobody waits for their own fall, or to come in for that of one who comes with them."""
    one, two = doer.piece, other.piece
    together = does == "arrive" and (one.aboard or one.id) == (two.aboard or two.id)
    return "" if one.id == two.id or together or other.number > 1 else two.id


def _deeds(sentence: str) -> Iterator[tuple[str, str, str]]:
    """What is done, the words before it that may say by whom, and on what condition."""
    for clause in re.split(r"\bbut\b", sentence):
        if not (opens := _CONDITION.search(clause)):
            continue
        main, condition = clause[: opens.start()], clause[opens.start() :]
        if not any(each.search(main) for each in _DEEDS.values()):
            condition, _, main = condition.partition(",")
        for does, deed in _DEEDS.items():
            if said := deed.search(main):
                # In `he guards Voss and flees`, it is not Voss who does.
                doers = re.split(r"\band\b|,", main[: said.start()])[-1]
                if not _DENIED.search(doers):
                    yield does, doers, condition
                break


def _with_cue(found: Found, does: str, condition: str, leader: str, sentence: str) -> Found:
    cue = Cue(does, turn=_turn(condition), leader=leader if _DOWN.search(condition) else "")
    if does != "arrive" and isinstance(found.piece, Character):
        damage = 0 if leader else _damage(found.piece, condition)
        half = found.number > 1 and not damage and bool(_HALF.search(condition))
        cue = cue._replace(damage=damage, half=half)
    if not cue.has_reason:
        doubt = Doubt("note", f"No cue could be made of {quoted(sentence)}.", grave=False)
        return found._replace(doubts=(*found.doubts, doubt))
    return found._replace(cues=(*found.cues, cue))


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


def _with_dial(
    book: Rulebook, words: Vocabulary, found: Found, who: Character, sentence: str
) -> Found:
    """It is for the last gun with a dial that is named before it, or else for their first."""
    if not (said := _SET_ON.search(sentence)):
        return found
    named = [each.thing.id for each, _ in named_in(words, sentence[: said.start()])]
    ids = (*reversed(named), *(each.id for each in who.weapons))
    guns = (book.weapons[each] for each in ids if each in book.weapons and who.carried(each))
    gun, seu = next((each for each in guns if each.dial), None), count_of(said[1]) or 0
    if gun is None:
        return found
    if gun.dial[0] <= seu <= gun.dial[-1]:
        found = found._replace(piece=who._replace(last_setting=Setting(gun.id, "", gun.rate, seu)))
        doubt = Doubt("weapons", f"The {gun.name.lower()} is set on {seu} SEU.", grave=False)
    else:
        doubt = Doubt("weapons", f"The {gun.name.lower()} cannot be set on {seu} SEU.")
    return found._replace(doubts=(*found.doubts, doubt))
