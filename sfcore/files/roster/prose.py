"""What a sentence says that its subject carries, and is."""

import re
from collections.abc import Iterator, Sequence

from sfcore.files.roster.english import count_of, word_set
from sfcore.files.roster.vocabulary import KIT, Mention, Thing, Vocabulary, parts_of

_CLAUSE_END = re.compile(r"[;:]|\b(?:but|while|although|though)\b", re.IGNORECASE)
# In `a laser pistol (20 SEU clip)`, that is the clip in it, and no spare.
_ITS_CLIP = re.compile(r"\(\d{1,3}[ -]?(?:seu|round|shot) (?:power|bullet)? ?clip\)", re.IGNORECASE)
# After one of these, a thing in the same clause is somebody else's, or nobody's.
_NOT_THEIRS = word_set(
    "no not never without lost lacks unarmed afraid fears hates against immune wants steal steals "
    "sells offers demands anyone locker crate contains"
)
# So it is after one of these, except in `attacks the party with a sword`.
_OTHERS = word_set("pc pcs player players character characters party")
_THEIRS = word_set(
    "his her its their has have carries carry carrying wears wear wearing wields wield wielding "
    "armed equipped with holds holding draws uses use using swings throws"
)
# Everyday words, which are kit only when somebody is said to have them.
_EVERYDAY = word_set("club chain chair bottle bow whip spear backpack grenade shell")
_NOT_AMMUNITION = frozenset({"set", "setting", "at", "to", "fires", "uses", "for", "after", "in"})
_BEFORE_A_RACE = frozenset({"a", "an", "is", "are", "this", "these"})
_NEAR = 3


def named_in(words: Vocabulary, sentence: str, subject: str = "") -> Iterator[tuple[Mention, bool]]:
    """Each thing that a sentence names, and whether it seems to be its subject's.

    What follows a vehicle is the vehicle's, unless the `subject` is "vehicle" too.
    """
    for clause in _CLAUSE_END.split(_ITS_CLIP.sub("", sentence)):
        parts, at = parts_of(clause), 0
        denied = owned = opposed = False
        while at < len(parts):
            thing, size = words.longest(parts, at)
            before, after = (
                parts[max(0, at - _NEAR) : at],
                "".join(parts[at + size : at + size + 1]),
            )
            others = parts[at] in _OTHERS and (after not in {"with", "and"} or "any" in before)
            if parts[at] in _NOT_THEIRS or others or (thing and thing.slot == "vehicle" != subject):
                denied = True
            elif parts[at] in {"his", "her", "its"} and "no" not in before[-1:]:
                denied = denied and not {"lost", "not", "without"}.isdisjoint(before)
            owned = owned or parts[at] in _THEIRS
            opposed = opposed or denied or parts[at] in {"by", "for", "of", "from", "with", "to"}
            if thing and thing.slot == "race":
                if not opposed and (at < _NEAR or not _BEFORE_A_RACE.isdisjoint(before)):
                    yield Mention(thing, None), True
            elif thing and (mention := _carried(thing, before, after, owned=owned)):
                yield mention, not denied
            at += size


def _carried(thing: Thing, before: Sequence[str], after: str, *, owned: bool) -> Mention | None:
    plain = [each for each in before if each not in {"spare", "extra", "full", "more", "x"}]
    number = count_of(plain[-1]) if plain else None
    if thing.slot == "skill":
        level = count_of(after) if after.isdecimal() else number if "level" in before else None
        return Mention(thing, level) if level is not None and level < 10 else None
    if thing.slot == "load":
        counted = thing.id in {"SEU", "rounds"} and owned and _NOT_AMMUNITION.isdisjoint(before)
        return Mention(thing, number) if number and counted else None
    if thing.slot == "credits":
        return Mention(thing, number) if number and owned else None
    if thing.slot == "armor" and " " not in thing.name and after != "armor":
        return None
    if thing.id in _EVERYDAY and not (owned and after != "of"):
        return None
    return Mention(thing, number) if thing.slot in {*KIT, "clip", "equipment"} else None
