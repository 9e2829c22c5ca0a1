"""Loose words about a character: lists of what they have, and sentences about them."""

import re
from collections.abc import Iterator

from sfcore.errors import BadInputError, quoted, within
from sfcore.files.roster.english import is_prose, one_line, phrases, sentences
from sfcore.files.roster.jotting import Jotting
from sfcore.files.roster.prose import named_in
from sfcore.files.roster.tokens import unread_figures
from sfcore.files.roster.vocabulary import KIT, Mention, Vocabulary, parts_of
from sfcore.model.character import SKILLS

_ARM = re.compile(r"pistol|rifle|gun\b|laser|grenade|sword|suit\b|screen\b", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
# As in `Beam: 2`, whose number must not count what the next line names.
_LAST_NUMBER = re.compile(r"[\t:] *+(?=\d++\n)")
_OF_THEM = re.compile(r"(?:He|She|They|Each) (?:carr|wear|ha[sv]|is |are )")
_FIELD_OF = {"weapon": "weapons", "clip": "weapons", "load": "weapons", "skill": "skills"}


def read_words(jot: Jotting, text: str, under: str = "") -> None:
    """`under` is `kit` or `skills` for the words that follow such a label."""
    for paragraph in sentences(text):
        for sentence in _lists_apart(jot.words, paragraph):
            listed = _is_list(jot.words, sentence) and not _OF_THEM.match(sentence)
            stopped = sentence.endswith(".") and " " in sentence and sentence.count(",") < 3
            if (stopped and not under and not listed) or (
                is_prose(sentence) and not (under and listed)
            ):
                jot.note(sentence)
                read_sentence(jot, sentence)
            else:
                _read_list(jot, sentence, under)


def read_sentence(jot: Jotting, sentence: str) -> None:
    """What it names waits until it is known whose sentence it is: a beast carries nothing."""
    jot.named += named_in(jot.words, sentence)
    if figures := unread_figures(sentence):
        jot.doubts.add("note", f"The note has a figure that is not used: {quoted(figures)}.")


def _is_list(words: Vocabulary, text: str) -> bool:
    items = phrases(text)
    return 2 * sum(words.mentions(each) is not None for each in items) > len(items)


def _lists_apart(words: Vocabulary, text: str) -> Iterator[str]:
    """A list has no full stop, so a sentence on the next line must be parted from it."""
    lines = text.split("\n")
    starts = (n for n, line in enumerate(lines) if line[:1].isupper() and is_prose(line))
    at = next(starts, 0)
    if at and not is_prose(above := "\n".join(lines[:at])) and _is_list(words, above):
        yield above
        text = "\n".join(lines[at:])
    yield text


def _items(words: Vocabulary, text: str) -> Iterator[str]:
    """A line break ends an item, unless the words on both sides of it make one name."""
    for phrase in phrases(_LAST_NUMBER.sub(" ", _THOUSANDS.sub("", text))):
        item, *lines = phrase.split("\n")
        for line in lines:
            tail = parts_of(item[-60:])
            parts = [*tail, *parts_of(line)]
            spans = (at + words.longest(parts, at)[1] > len(tail) for at in range(len(tail)))
            known = words.mentions(item[-60:]) is not None or words.mentions(line) is not None
            counted = len(tail) == 1 and tail[0].isdecimal()
            if counted or any(spans) or (line[:1].islower() and not known):
                item += f" {line}"
            else:
                yield item
                item = line
        yield item


def _read_list(jot: Jotting, text: str, under: str) -> None:
    others = []
    for item in _items(jot.words, text):
        mentions = jot.words.mentions(item)
        if mentions is None:
            others.append(item)
            _unknown(jot, item, under)
        for mention in mentions or ():
            if mention.thing.slot == "number" and jot.last == "unknown" and others:
                others[-1] += f" ({item})"
            else:
                take(jot, mention, item)
    if under == "kit":
        jot.equipment += others
    elif others:
        jot.note(", ".join(others) if len(others) < len(phrases(text)) else text)


def _unknown(jot: Jotting, item: str, under: str) -> None:
    """An item that is not wholly understood, such as `battered laser rifle`, or `rope`."""
    said, before = quoted(one_line(item)), len(jot.named)
    read_sentence(jot, item)
    jot.last = "unknown"
    if any(mention.thing.slot in KIT for mention, _ in jot.named[before:]):
        return
    if nearest := len(item) < 30 and jot.words.nearest(item):
        jot.doubts.add("weapons", f"{said} is not in the rulebook; did you mean {nearest!r}?")
    elif _ARM.search(item):
        jot.doubts.add("weapons", f"{said} is not in the rulebook, so it has no effect.")
    elif under == "skills":
        jot.doubts.add("skills", f"{said} is not a skill here, so it is in the note.", grave=False)


def take(jot: Jotting, mention: Mention, text: str) -> None:
    with jot.doubts.about(_FIELD_OF.get(mention.thing.slot, mention.thing.slot), text):
        _take(jot, mention)


def _take(jot: Jotting, mention: Mention) -> None:
    (slot, ident, name), number = mention
    last, jot.last = jot.last, slot
    if slot == "weapon":
        jot.arsenal.add(ident, within(1 if number is None else number, 1, 999, ""))
    elif slot == "clip":
        jot.ammunition.append((mention, jot.arsenal.last))
    elif slot == "load":
        _load(jot, mention, last)
    elif slot == "number":
        _count(jot, number or 0, last)
    elif slot == "aside":
        jot.note(name.replace("psa", "PSA") + (f" {number}" if number else ""))
    elif slot in {"equipment", "vehicle"}:
        jot.equipment.append(f"{number} {name}s" if number and number > 1 else name)
    elif slot == "gear":
        jot.values["gear"] = tuple(dict.fromkeys((*jot.values.get("gear", ()), ident)))
    elif slot == "credits":
        jot.set(slot, number or 0)
    elif slot == "skill" and number is None:
        jot.last = ident
        jot.given.setdefault("unrated", []).append(ident)
    elif slot == "skill":
        jot.set(ident, number)
    else:
        jot.set(slot, ident)


def _load(jot: Jotting, mention: Mention, last: str) -> None:
    figure, number = mention.thing.id, mention.number
    if figure == "on_pack":
        jot.arsenal.load(figure, number != 0)
    elif number is None:
        return
    elif last == "power" and figure in {"SEU", "loaded"}:
        jot.set("seu", number)
    elif figure in {"loaded", "spare"}:
        jot.arsenal.load(figure, number)
    elif last != "clip":  # After a clip, it only says how big that is.
        jot.ammunition.append((mention, jot.arsenal.last))


def _count(jot: Jotting, number: int, last: str) -> None:
    """A number standing alone belongs to whatever was named before it."""
    if last == "weapon" and number:
        jot.arsenal.add(jot.arsenal.last, within(number, 1, 999, ""))
    elif last == "clip" and number:
        clips, after = jot.ammunition.pop()
        jot.ammunition.append((clips._replace(number=number), after))
    elif last in SKILLS:
        jot.set(last, number)
    elif last in {"aside", "equipment"}:
        (jot.notes if last == "aside" else jot.equipment)[-1] += f" ({number})"
    elif last in {"name", "race"} and number:
        jot.set("number", number)
    else:
        raise BadInputError("it is not clear what this counts")
