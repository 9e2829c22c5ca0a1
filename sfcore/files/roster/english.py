"""The little grammar that tells a sentence from a list, and cuts either into its parts."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"twenty": 20}
# A name or a list may have these.
JOINERS = word_set("a an the of and or with in on to for from at by plus")
# Only a sentence has these.
_TELLING = word_set(
    "he she it they him her them his its their you your we who whom whose which that this these "
    "those there here is are was were be been has have had does do can cannot could would should "
    "may must not if when while unless until once because but than then also each both carries "
    "carry wears wear wields wield uses use behind into inside my now"
)
GRAMMAR = JOINERS | _TELLING
_OPEN_ENDS = GRAMMAR | {"The", "An"}
_LONGEST_ITEM = 7
_WORD = re.compile(r"[^\W_]++(?:['\u2019-][^\W_]++)*+")
_BREAKS = re.compile(
    r"[,;:()\[\]&+•\t]|\.(?!\S)|\b(?:and|with|plus)\b|\bw/|\s[-\u2013\u2014]\s", re.IGNORECASE
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b(?:Dr|Mr|Ms|Lt|St|No|Cr)\.)(?<!\b(?:Mrs|Col|Sgt|Maj|Gen|Cpl|Pvt|Adm)\.)"
    r"(?<!\b(?:Capt|Prof|Cmdr)\.)(?<!^[A-Z]\.)\s++(?=[\"\u201c]?[A-Z\d])"
)
# The first ending that fits is the one taken off.
_PLURALS = (
    (r"(?<!speci)(?<=m)en$", "an"),
    (r"(?<=[rmlp])ies$", "y"),
    (r"(?:(?<=l)|(?<=ie))ves$", "f"),
    (r"(?:(?<=ch|sh|ss)|(?<=x))es$", ""),
    (r"(?<=\w\w)(?<![sui'])s$", ""),
)


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


def phrases(text: str) -> list[str]:
    parts = (each.strip(" \n-\u2013\u2014") for each in _BREAKS.split(text))
    return [each for each in parts if each]


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text.strip())


def is_prose(text: str) -> bool:
    words = text.casefold().replace(",", " ").replace(".", " ").split()
    if not _TELLING.isdisjoint(words):
        return True
    lines = text.split("\n") if JOINERS.isdisjoint(words) else [text]
    longest = max((len(each.split()) for line in lines for each in phrases(line)), default=0)
    return longest > _LONGEST_ITEM or (
        len(words) > 3 and text.rstrip().endswith(".") and not {"the", "a"}.isdisjoint(words)
    )


def breaks_off(text: str) -> bool:
    """Whether a line cannot be the end of what it says."""
    last = "".join(text.rsplit(None, 1)[-1:])
    return last.endswith((",", "/", "&")) or last in _OPEN_ENDS or text.count("(") > text.count(")")


def count_of(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 7 else COUNTS.get(word.casefold())


def one_line(text: str) -> str:
    return " ".join(text.split())


def singular(name: str) -> str:
    """One of several, as `Pirate` is of `Pirates`, and `Guard of the gate` of its guards."""
    noun, *rest = re.split(r"(?= (?:of|in|with|from) )", name, maxsplit=1, flags=re.IGNORECASE)
    for ending, one in _PLURALS:
        if found := re.search(ending, noun, re.IGNORECASE):
            return "".join((noun[: found.start()], one.upper() if noun.isupper() else one, *rest))
    return name
