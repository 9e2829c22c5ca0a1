"""Where each stat block starts and ends among the tokens, and what its name is."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from sfcore.errors import quoted
from sfcore.files.roster import names
from sfcore.files.roster.english import (
    GRAMMAR,
    breaks_off,
    count_of,
    is_prose,
    one_line,
    phrases,
    sentences,
    words_of,
)
from sfcore.files.roster.labels import meaning, squashed
from sfcore.files.roster.record import Doubt, Entry, Record
from sfcore.files.roster.tokens import LONG_VALUED, MID_LINE, NEW_PARAGRAPH, Token
from sfcore.files.roster.vehicles import armed_in, heads_a_vehicle
from sfcore.files.roster.vocabulary import Vocabulary

# These may stand between a name and its scores.
_OPENERS = frozenset({"race", "type", "number", "size", "move", "side", "group"})
# What a vehicle's own labels mean: its weapons, and its speeds.
_SPECS = frozenset({"kit", "move"})
# Longer than this, and the test for a wrapped line would read a whole chapter again at each line.
_TAIL = 300
_SHORT_LINE = 60


class _Start(NamedTuple):
    """A block starts at token `at`, and its entries at `body`.

    It is `sure` if it starts one even though no score has come again.
    """

    at: int
    body: int
    heading: str = ""
    sure: bool = False
    doubt: str = ""


def blocks(words: Vocabulary, tokens: Sequence[Token]) -> tuple[list[Entry], list[Record]]:
    """What comes before the first block, and the blocks. One with no name has no heading."""
    tokens = list(_with_races_labelled(words, list(_unwrapped(tokens))))
    starts = list(_starts(words, tokens))
    ends = [*(each.at for each in starts), len(tokens)]
    before, records = _with_vehicles(words, tokens[: ends[0]])
    for start, end in zip(starts, ends[1:], strict=True):
        body = tokens[start.body : end]
        last = max(n for n, token in enumerate(body) if token.scores)
        tail, vehicles = _with_vehicles(words, body[last + 1 :])
        doubts = [Doubt("name", start.doubt)] if start.doubt else []
        entries = _entries([*body[: last + 1], *tail])
        records += [Record(tokens[start.at].line, start.heading, entries, doubts), *vehicles]
    return _entries(before), records


def _unwrapped(tokens: Sequence[Token]) -> Iterator[Token]:
    """Lines that plainly run on are joined, and a sentence that has scores stands by itself."""
    joined: list[Token] = []
    for token in tokens:
        if joined and not token.label and token.place != MID_LINE and _runs_on(joined[-1], token):
            joined[-1] = _joined(joined[-1], token)
        else:
            joined.append(token)
    for token, after in zip(joined, [*joined[1:], None], strict=False):
        leads = after and after.label and _follows_closely(after)
        if leads and not token.label and len(parts := sentences(token.text)) > 1:
            yield token._replace(text=" ".join(parts[:-1]))
            yield Token(token.line + token.text.count("\n"), "", parts[-1], MID_LINE)
        else:
            yield token


def _with_races_labelled(words: Vocabulary, tokens: Sequence[Token]) -> Iterator[Token]:
    """In `Dorn (Vrusk, RW 50`, the race is the first thing in the brackets, and not of the name."""
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        lead, _, aside = token.text.rpartition("(")
        opens = not token.label and lead.strip() and ")" not in aside and after and after.scores
        aside = aside.strip(" ,;:")
        if opens and [each.thing.slot for each in words.mentions(aside) or ()] == ["race"]:
            yield token._replace(text=lead.rstrip())
            yield Token(token.line, "Race", aside, MID_LINE, bracketed=True)
        else:
            yield token


def _follows_closely(token: Token) -> bool:
    return token.place == MID_LINE or token.bracketed


def _joined(token: Token, more: Token) -> Token:
    if token.text.endswith("-") and token.text[-2:-1].islower() and more.text[0].islower():
        return token._replace(text=token.text[:-1] + more.text)
    return token._replace(text=f"{token.text}\n{more.text}")


def _runs_on(token: Token, after: Token) -> bool:
    tail = token.text[-_TAIL:]
    if token.label and meaning(token.label) not in {*LONG_VALUED, "damage", "type"}:
        return False
    if breaks_off(tail.rpartition("\n")[2]) or (tail.endswith("-") and after.text[0].islower()):
        return True
    if tail.endswith((".", "!", "?", ":")) or not is_prose(tail):
        return False
    return after.text[0].islower() or (after.place != NEW_PARAGRAPH and tail.split()[-1].istitle())


def _starts(words: Vocabulary, tokens: Sequence[Token]) -> Iterator[_Start]:
    """A block starts where a name leads to scores, or where a score comes again."""
    seen: dict[str, str] | None = None
    floor = 0
    for at, token in enumerate(tokens):
        if not (scores := token.scores):
            continue
        start = _start(words, tokens, floor, at)
        if seen is None or start.sure or _comes_again(tokens, at, seen, named=bool(start.heading)):
            yield start
            seen = {}
        seen |= scores
        floor = at + 1


def _comes_again(tokens: Sequence[Token], at: int, seen: dict[str, str], *, named: bool) -> bool:
    """With no new name, the same figure again is no news: `DEX/RS 50/60, IM/RS 6/60`."""
    if not named:
        return any(seen.get(name, figure) != figure for name, figure in tokens[at].scores.items())
    run = takewhile(lambda each: each.label, tokens[at : at + 12])
    return any(name in seen for each in run for name in each.scores)


def _start(words: Vocabulary, tokens: Sequence[Token], floor: int, at: int) -> _Start:
    """The best name for the scores at `at`, looking back no farther than `floor`."""
    weak: _Start | None = None
    adjoining = True
    for n in range(at - 1, floor - 1, -1):
        token = tokens[n]
        if meaning(token.label) == "name":
            return _Start(n, n + 1, token.text, sure=True)
        if token.label:
            continue
        inline = adjoining and bool(tokens[n + 1].label) and _follows_closely(tokens[n + 1])
        rank = names.strength(words, token.text)
        if inline and (found := _inline(words, tokens, floor, n, rank)):
            return found
        adjoining = False
        if token.place != MID_LINE and rank == names.STRONG:
            start = weak if weak and weak.sure else _titled(words, tokens, floor, n)
            apart = (each for each in tokens[start.body : at] if each.place == NEW_PARAGRAPH)
            if names.is_a_place(start.heading):
                return start._replace(doubt="The name seems to be that of a place.")
            if any(not each.label and is_prose(each.text) for each in apart):
                return start._replace(doubt="The name is from a heading well above the scores.")
            return start
        if token.place != MID_LINE and rank and not (weak and weak.sure):
            weak = _Start(n, n + 1, token.text, sure=token.place == NEW_PARAGRAPH and floor > 0)
        elif not weak and (name := names.introduced(sentences(token.text)[0])):
            weak = _Start(n, n, name, doubt="The name is taken from a sentence.")
    while not weak and at > floor and meaning(tokens[at - 1].label) in _OPENERS:
        at -= 1
    return weak or _Start(at, at)


def _inline(
    words: Vocabulary, tokens: Sequence[Token], floor: int, at: int, rank: int
) -> _Start | None:
    """The start of a block whose scores follow these words on their line."""
    token = tokens[at]
    text = token.text.removeprefix("and ")
    if names.is_a_pronoun(text):
        return _spoken_of(words, tokens, floor, at)
    sure = token.place != MID_LINE or tokens[at + 1].bracketed
    titled = at > floor and not tokens[at - 1].label
    above = names.heading(tokens[at - 1].text).name if titled else ""
    if rank and not (is_prose(text) or names.introduced(text)):
        below_a_name = titled and names.strength(words, tokens[at - 1].text) == names.STRONG
        if rank == names.WEAK and below_a_name and words.mentions(names.heading(text).name):
            return None
        start = _Start(at, at + 1, text, sure)
    elif is_prose(text) or text != token.text or len(text.split()) > 3:
        name = names.subject(words, text)
        if not name:
            return None
        # `Jax has` says nothing but the name.
        plain = set(words_of(text.casefold())) - GRAMMAR <= set(words_of(name.casefold()))
        doubt = "" if plain else "The name is taken from a sentence."
        start = _Start(at, at + 1 if plain else at, name, sure, doubt)
    else:
        return None
    if _heads(above, names.heading(start.heading).name):
        start = start._replace(at=at - 1, doubt="", sure=True)
    # The words after the brackets finish a sentence that the name began.
    rest = next((each for each in tokens[at + 1 : at + 20] if not each.label), None)
    if tokens[at + 1].bracketed and rest and rest.text[0].islower():
        listed = words.mentions("".join(phrases(rest.text)[:1]))
        return start if listed else start._replace(body=at)
    return start


def _heads(above: str, name: str) -> bool:
    """Whether the line above only says the name again, as `Pirate Captain Voss` may of Voss."""
    theirs, mine = words_of(above.casefold()), words_of(name.casefold())
    longer = theirs[-len(mine) :] == mine and not (is_prose(above) or above.isupper())
    return bool(above) and (squashed(above) == squashed(name) or longer)


def _spoken_of(words: Vocabulary, tokens: Sequence[Token], floor: int, at: int) -> _Start | None:
    """The start of a block like `Two pirates wait. Each has`, unless a heading names one person."""
    if at == floor or tokens[at - 1].label:
        return None
    name = names.antecedent(tokens[at].text, tokens[at - 1].text)
    above = tokens[at - 2].text if at - 2 >= floor and not tokens[at - 2].label else ""
    titled = names.strength(words, above) == names.STRONG and not names.is_a_place(above)
    if not name or (titled and not names.heading(name).number):
        return None
    return _Start(at - 1, at - 1, name, sure=True, doubt="The name is taken from a sentence.")


def _titled(words: Vocabulary, tokens: Sequence[Token], floor: int, at: int) -> _Start:
    """The start of a block with a name on this line, unless its paragraph began with another."""
    token, top = tokens[at], at
    while top > floor and tokens[top].place != NEW_PARAGRAPH:
        top -= 1
        if not tokens[top].label and is_prose(tokens[top].text):
            break
    first = tokens[top]
    apart = first.place == NEW_PARAGRAPH
    if top < at and apart and not first.label and names.strength(words, first.text) == names.STRONG:
        described = words.mentions(names.heading(token.text).name)
        doubt = "" if described else f"The name could also be {quoted(token.text)}."
        return _Start(top, top + 1, first.text, sure=True, doubt=doubt)
    return _Start(at, at + 1, token.text, sure=token.place == NEW_PARAGRAPH)


def _with_vehicles(
    words: Vocabulary, tokens: Sequence[Token]
) -> tuple[Sequence[Token], list[Record]]:
    """The tokens before the first vehicle, and the vehicles. These have no scores to go by."""
    starts = []
    for at, token in enumerate(tokens):
        listed = at > 0 and meaning(tokens[at - 1].label) == "kit" and token.place != NEW_PARAGRAPH
        if not token.label and token.place != MID_LINE and not listed:
            below = (each for each in tokens[at + 1 : at + 5] if meaning(each.label) in _SPECS)
            near = " ".join(f"{each.label} {each.text}" for each in (token, *below))
            if heads_a_vehicle(words, token.text, near):
                starts.append(at)
    records = [
        Record(tokens[at].line, tokens[at].text, _entries(tokens[at + 1 : end]), vehicle=True)
        for at, end in pairwise([*starts, len(tokens)])
    ]
    before = tokens[: starts[0]] if starts else tokens
    doubts = [Doubt("type", "It is taken from a sentence.")]
    told = [
        Record(token.line, heading, (), doubts, vehicle=True)
        for token in before
        if not token.label
        for heading in armed_in(words, token.text)
    ]
    return before, [*told, *records]


def _entries(tokens: Sequence[Token]) -> list[Entry]:
    """Each value with the lines that carry it on, and each sentence in one piece."""
    merged: list[Token] = []
    begun: int | None = None
    tokens = list(_without_bare_pronouns(tokens))
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        if begun is not None and not token.label and token.text[0].islower():
            merged[begun] = _joined(merged[begun], token)
            continue
        if merged and not token.label and _carries_on(merged[-1], token):
            merged[-1] = _joined(merged[-1], token)
        else:
            merged.append(token)
        if not token.label:
            begun = len(merged) - 1 if after and after.bracketed and not merged[-1].label else None
    return [Entry(each.line, one_line(each.label), each.text) for each in merged]


def _without_bare_pronouns(tokens: Sequence[Token]) -> Iterator[Token]:
    """Without its scores, `Each has` joins the rest of its sentence, or else says nothing."""
    lead: list[str] = []
    for token in tokens:
        if token.label:
            yield token
        elif names.is_a_pronoun(token.text):
            lead = re.sub(r"(?: an?)?:?$", "", one_line(token.text), count=1).split()
        elif lead and token.text == "and":
            continue
        elif lead and token.text[0].islower():
            rest = token.text.removeprefix("and ")
            first = rest.split()[0]
            has_it = first in {"a", "an", "the"} or count_of(first)
            yield token._replace(text=" ".join([*(lead if has_it else lead[:-1]), rest]))
            lead = []
        else:
            yield token
            lead = []


def _carries_on(token: Token, after: Token) -> bool:
    name = meaning(token.label)
    if after.place == MID_LINE:
        return False
    if after.text[0].islower():
        return not name or name in {*LONG_VALUED, "damage"}
    if name in {"special", "defense"}:
        return len(after.text) < _SHORT_LINE and not after.text.endswith(".")
    return after.place != NEW_PARAGRAPH and name in {"", "kit", "skills", "note"}
