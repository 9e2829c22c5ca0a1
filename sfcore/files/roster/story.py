"""The sentences of a text as clauses, each with whom it is about, wherever it stands."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple

from sfcore.files.roster.english import (
    COUNTS,
    GRAMMAR,
    count_of,
    sentences,
    singular,
    word_set,
    words_of,
)
from sfcore.files.roster.record import Found

# A word that so many names share tells none of them apart.
_COMMON = 30
_ARTICLES = word_set("a an the as both all of their his her its then now more other remaining")
_THE_PLAYERS = word_set("character characters party pc pcs player players")
# These stand for the last one spoken of, for the last one named, and for whoever's block it is.
_PRONOUNS = word_set("he she it they each")
_LOOKING_BACK = word_set("which who rest others")
_THE_TELLER = word_set("creature beast animal robot man woman human dralasite vrusk yazirian")


def pattern(text: str) -> re.Pattern[str]:
    """In any case of letters. `#` stands for a number, in figures or in words."""
    return re.compile(text.replace("#", rf"\b(\d{{1,4}}|{'|'.join(COUNTS)})\b"), re.IGNORECASE)


_CONDITION = pattern(
    r"\b(?:if|when|once|after|as soon as|should|(?:on|at the start of)(?=(?: the \w+)? turn))\b"
)
_CONDITION_ENDS = pattern(r",|\bturn \d+\b(?!,)|\bturns\b(?!,)")
_JOINT = pattern(r",? (?:and|while) |,? (?=(?:which|who) )")
_MORE = pattern(r"# more\b")


class Sentence(NamedTuple):
    """`teller` is the place of the piece in whose note it stands. The opening has none."""

    text: str
    teller: int | None


class Clause(NamedTuple):
    """It is about those at the places `who`, or so many `more` like them, or the `players`."""

    sentence: Sentence
    text: str
    condition: str
    who: tuple[int, ...]
    more: int
    players: bool

    @property
    def is_uncertain(self) -> bool:
        return self.condition.casefold().startswith(("if", "should"))


def sentences_in(opening: str, found: Sequence[Found]) -> list[Sentence]:
    """A spreadsheet's cells are taken at their word, so a row has none."""
    notes = ((place, f.piece.note) for place, f in enumerate(found) if not f.from_cells)
    return [
        Sentence(part.strip(), teller)
        for teller, text in ((None, opening), *notes)
        for sentence in sentences(text)
        for part in re.split(r";|\n\n", sentence)
        if part.strip()
    ]


def _telling(word: str) -> str:
    """A lone capital counts, as in `Pirate A`."""
    return singular(word.casefold()) if word.isupper() or word.casefold() not in GRAMMAR else ""


class Cast:
    """Whom some words speak of, as `the captain` does of Captain Voss. It answers with places."""

    def __init__(self, found: Sequence[Found]) -> None:
        self.found = found
        names = [{*map(_telling, words_of(each.piece.name))} - {""} for each in found]
        self._sizes = [*map(len, names)]
        self._having: defaultdict[str, list[int]] = defaultdict(list)
        for place, name in enumerate(names):
            for word in name:
                self._having[word].append(place)

    def spoken_of(self, words: Sequence[str]) -> int | None:
        """The name with most of these words, and then the shortest. None in a tie."""
        having = (self._having.get(word, []) for word in {*map(_telling, words)})
        shared = Counter(place for places in having if len(places) < _COMMON for place in places)
        ranks = sorted((-number, self._sizes[place], place) for place, number in shared.items())
        tied = len(ranks) > 1 and ranks[0][:2] == ranks[1][:2]
        return ranks[0][2] if ranks and not tied else None

    def _last_named(self, text: str) -> tuple[int, ...]:
        for word in reversed(words_of(text)):
            if (place := self.spoken_of([word])) is not None:
                return (place,)
        return ()

    def clauses(self, told: Sequence[Sentence]) -> Iterator[Clause]:
        last: tuple[int, ...] = ()
        for before, sentence in zip((None, *told), told, strict=False):
            if not before or before.teller != sentence.teller:
                last = () if sentence.teller is None else (sentence.teller,)
            for half in re.split(r",? \bbut\b", sentence.text):
                for clause in self._clauses_of(sentence, half.strip(), last):
                    last = clause.who or last
                    yield clause

    def _clauses_of(self, sentence: Sentence, text: str, last: tuple[int, ...]) -> Iterator[Clause]:
        main, condition = _apart(text)
        said, waiting = condition if text.startswith(condition) else "", list[int]()
        clause = Clause(sentence, "", condition, last, 0, players=False)
        for part in _JOINT.split(main):
            words = words_of(part)
            rest = [*dropwhile(lambda w: w.casefold() in _ARTICLES or count_of(w), words)]
            name = [*takewhile(lambda word: _telling(word) in self._having, rest)]
            first = "".join(rest[:1]).casefold()
            if name and (place := self.spoken_of(name)) is not None:
                waiting.append(place)
                if name == rest:  # As in `Pim and Rex ride`.
                    continue
                more = _MORE.search(part)
                clause = clause._replace(
                    who=tuple(waiting), more=count_of(more[1]) or 0 if more else 0
                )
            elif first in _PRONOUNS:
                clause = clause._replace(who=self._agreeing(first, clause.who, sentence.teller))
            elif first in _LOOKING_BACK or part.casefold().startswith("the other "):
                clause = clause._replace(who=self._last_named(said) or clause.who)
            elif first in _THE_TELLER and sentence.teller is not None:
                clause = clause._replace(who=(sentence.teller,))
            elif rest != words or not part[:1].islower():  # Otherwise a verb goes on from the last.
                clause = clause._replace(who=(), players=first in _THE_PLAYERS)
            said, waiting = f"{said} {part}", []
            yield clause._replace(text=part, players=clause.players and not clause.who)

    def _agreeing(self, pronoun: str, last: tuple[int, ...], teller: int | None) -> tuple[int, ...]:
        """`He` is never a group."""
        several = len(last) != 1 or self.found[last[0]].number > 1
        return (teller,) if pronoun in {"he", "she"} and several and teller is not None else last


def _apart(text: str) -> tuple[str, str]:
    """What happens, and on what condition."""
    if not (opens := _CONDITION.search(text)):
        return text, ""
    if opens.start() or not (ends := _CONDITION_ENDS.search(text)):
        return text[: opens.start()].strip(", "), text[opens.start() :]
    return text[ends.end() :].strip(), text[: ends.end()]
