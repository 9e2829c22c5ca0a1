"""A vehicle and its mounts, from words such as `Jetcopter, with a forward machine gun`."""

import re
from collections.abc import Iterator
from typing import Any

from sfcore.errors import BadInputError, quoted, within
from sfcore.files.roster import names
from sfcore.files.roster.arsenal import in_loads
from sfcore.files.roster.conditions import read_condition
from sfcore.files.roster.english import count_of, is_prose, one_line, phrases, sentences, singular
from sfcore.files.roster.figures import is_blank, typed
from sfcore.files.roster.jotting import Doubts
from sfcore.files.roster.labels import VEHICLE_FIELDS, meaning, squashed
from sfcore.files.roster.prose import named_in
from sfcore.files.roster.record import Found, Record
from sfcore.files.roster.vocabulary import Thing, Vocabulary, parts_of
from sfcore.model.fields import whole_number
from sfcore.model.listed import MOST_ENTRIES, full_load, mountable
from sfcore.model.sheets import edited, new_vehicle
from sfcore.rulebook import Rulebook
from sfcore.rules.referee.recruits import LARGEST_GROUP

_BY_LABEL = {squashed(field.label): name for name, field in VEHICLE_FIELDS.items()}
_FIGURES = {
    "top_speed": r"(?:top|max\w*) speed",
    "turn_speed": r"turn(?:ing)? speed",
    "acceleration": r"accel\w*",
    "deceleration": r"(?<!/)decel\w*",
    "altitude": r"altitude",
    "speed": r"(?<!top )(?<!turn )(?<!ing )(?<!max )(?<!mum )(?<!ise )speed|moving at",
}
# Only meters a turn will do, and pages also print kilometers an hour.
_METERS = r":? (?:of )?(\d{1,5})(?!\d| ?k(?:ph|m))"
_CREW = re.compile(
    r"(?i:\b(?:(driver:|pilot:|(?:driven|flown|piloted) by)|gunner:))"
    r" ((?:[\w'\"-]++ ?){1,4}?)(?=[,.;)\n]|$| and | with | at |\w+:)"
)
_RIDERS = re.compile(r"\b(?:passengers?|riders?|aboard|crew): ([^.;\n]++)", re.IGNORECASE)
_AS_RIDERS = re.compile(r"\bwith ([^.,;\n]+?) (?:as (?:a |its )?passengers?|aboard)\b")
_ARCS = {
    "forward": r"forward|front|nose|fixed",
    "rear": r"rear|tail|aft\b",
    "left": r"\bleft|\bport\b",
    "right": r"\bright|starboard",
}
_ARMED = re.compile(r" (?:with|armed|mounting) ")
_ARMING = re.compile(r"\b(?:(?:each|is|are) )?(?:armed with|mounting|fitted with)")
_LONGEST_CELL = 2000
_CARRIED = re.compile(r"\b(?:crew|passengers?|riders?|he|she|his|her)\b(?!:)", re.IGNORECASE)
_ITEM_END = re.compile(r"[,;\n](?![^()]*+\))|\band\b")


def types_named(words: Vocabulary, text: str) -> Iterator[Thing]:
    parts, at = parts_of(text), 0
    while at < len(parts):
        thing, size = words.longest(parts, at)
        if thing and thing.slot == "vehicle":
            yield thing
        at += size


def _type_named(words: Vocabulary, text: str) -> Thing | None:
    return next(types_named(words, text[:200]), None)


def _heading(text: str) -> names.Heading:
    """The name ends where its guns begin, or with its sentence."""
    found = names.heading(sentences(text)[0])
    return found._replace(name=_ARMED.split(found.name)[0])


def heads_a_vehicle(words: Vocabulary, line: str, near: str) -> bool:
    """`near` is the line with the labels below it. `Frontier Explorer` alone is only a title."""
    name, _, rest = _heading(line[:200])
    said = (name, *phrases(rest)[:1])
    if line[0].islower() or is_prose(name) or len(name.split()) > 4:
        return False
    if any((thing := words.find(each)) and thing.slot == "vehicle" for each in said):
        return True
    if not _type_named(words, name) or is_prose(line[:200]):
        return False
    armed = any(mention.thing.slot == "weapon" for mention, _ in named_in(words, near[:400]))
    return armed or bool(re.search(r"speed:? \d", near, re.IGNORECASE))


def armed_in(words: Vocabulary, text: str) -> Iterator[str]:
    """A heading for each vehicle that a sentence arms, as in `a jetcopter armed with a laser`."""
    for sentence in sentences(one_line(text)):
        if not (arming := _ARMING.search(sentence)):
            continue
        parts = sentence[: arming.start()].rstrip(", ").split()
        for size in (2, 1):
            if (thing := words.find(name := " ".join(parts[-size:]))) and thing.slot == "vehicle":
                number = count_of("".join(parts[-size - 1 : -size]))
                yield f"{number or ''} {name}, {sentence[arming.start() :]}".strip()
                break


def read_vehicle(book: Rulebook, words: Vocabulary, record: Record) -> Found:
    """Raises BadInputError if its type is not known."""
    doubts = Doubts(record.doubts)
    read = _from_cells if record.row else _from_words
    values = read(book, words, record, doubts)
    number, conditions, riders = 1, [], values.pop("riders", ())
    if many := values.pop("number", ""):
        with doubts.about("number", many):
            number = within(whole_number(many), 1, LARGEST_GROUP, "")
    for each in filter(str.strip, values.pop("conditions", "").split(";")):
        with doubts.about("conditions", each):
            conditions.append(read_condition(book, each, "vehicle"))
    vehicle = new_vehicle(book, "unnamed", {"type": values.pop("type", "")})
    vehicle = vehicle._replace(name=book.vehicles[vehicle.type].name)
    for name, value in values.items():
        with doubts.about(name, str(value)):
            if name == "altitude" and value and book.vehicles[vehicle.type].kind == "ground":
                raise BadInputError("it cannot fly")
            vehicle = edited(book, vehicle, {name: value})
    craft = vehicle.craft._replace(conditions=tuple(conditions))
    return Found(vehicle._replace(craft=craft), number, tuple(doubts), riders=riders)


def _from_cells(
    book: Rulebook, words: Vocabulary, record: Record, doubts: Doubts
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for _, label, text in record.entries:
        name = _BY_LABEL.get(squashed(label)) or meaning(label)
        if not text or (is_blank(text) and name not in {"name", "side", "note", "driver"}):
            continue
        if name in {"vehicle", "type"}:
            values["type"] = thing.id if (thing := _type_named(words, text)) else text
        elif name in {"number", "conditions"}:
            values[name] = text
        elif name == "kit" or (name == "mounts" and not text.startswith("{")):
            values.setdefault("mounts", []).extend(
                _mounts(book, words, text[:_LONGEST_CELL], doubts)
            )
        elif name in VEHICLE_FIELDS:
            with doubts.about(name, text):
                values[name] = typed(VEHICLE_FIELDS[name], text)
        elif name != "kind":
            doubts.add("", f"{quoted(f'{label} {text}')} is left out: a vehicle has no such thing.")
    return values


def _from_words(
    book: Rulebook, words: Vocabulary, record: Record, doubts: Doubts
) -> dict[str, Any]:
    name, number, _ = _heading(record.heading)
    lines = (f"{label}: {text}" if label else text for _, label, text in record.entries)
    # The word before a label is cut from it, as in `Top` and `Speed: 200`.
    text = "\n".join((record.heading, *lines))
    text = re.sub(r"(?i)\b(top|turn|turning|cruise|max\w*)\n(?=speed)", r"\1 ", text)
    if len(text) > (longest := VEHICLE_FIELDS["note"].high):
        text = text[:longest]
        doubts.add("note", f"Only the first {longest:,} characters about it are read.")
    kind = _type_named(words, record.heading)
    values: dict[str, Any] = {"type": kind.id if kind else "", "number": number}
    values["name"] = name[:1].upper() + (singular(name) if number else name)[1:]
    for field, label in _FIGURES.items():
        if found := re.search(rf"\b(?:{label}){_METERS}", text, re.IGNORECASE):
            values[field] = int(found[1])
    if re.search(r"\d ?k(?:ph|m/h)", text):
        doubts.add("top_speed", "Speeds in kph are only in the note.", grave=False)
    values["mounts"] = list(_mounts(book, words, text, doubts))
    for driving, who in _CREW.findall(text):
        if driving:
            values["driver"] = who.strip()
        elif free := [each for each in values["mounts"] if "gunner" not in each]:
            free[0]["gunner"] = who.strip()
    rest = one_line(text.partition(name)[2].replace("\n", "; ")).lstrip(".,;: ")
    return values | {"note": rest[:longest], "riders": tuple(_riders(text))}


def _riders(text: str) -> Iterator[str]:
    """`Passengers: 6` and `Crew: none` name nobody."""
    lists = (*_RIDERS.findall(text), *_AS_RIDERS.findall(text))
    for each in (part for listed in lists for part in phrases(listed)):
        name = names.heading(re.sub(r"(?i)^(?:the|both) ", "", each)).name
        if name[:1].isalpha() and not is_blank(name) and not count_of(name):
            yield name


def _mounts(
    book: Rulebook, words: Vocabulary, text: str, doubts: Doubts
) -> Iterator[dict[str, Any]]:
    mounts: list[dict[str, Any]] = []
    guns = mountable(book)
    parts = (each for part in sentences(text) for each in part.split(";"))
    for sentence, item in ((part, each) for part in parts for each in _ITEM_END.split(part)):
        arc = next((k for k, v in _ARCS.items() if re.search(v, item, re.IGNORECASE)), "all")
        # `twin lasers` is two, and the words between a count and its weapon do not matter.
        plain = re.sub(r"(?i)\b(?:\w+-)?(?:mounted|firing)\b|forward|rear|fixed|[:;]", "", item)
        for ((slot, ident, name), number), theirs in named_in(words, f"with {plain}", "vehicle"):
            if slot == "weapon" and theirs and ident in guns and not _CARRIED.search(sentence):
                again = is_prose(item) and any(each["weapon"] == ident for each in mounts)
                count = min(number or (2 if "twin" in item.casefold() else 1), MOST_ENTRIES)
                mounts += [{"weapon": ident, "arc": arc} for _ in range(0 if again else count)]
            elif slot == "load" and mounts and (full := full_load(book, mounts[-1]["weapon"])):
                mounts[-1] |= dict(
                    zip(("loaded", "spare"), in_loads(number or 0, full), strict=True)
                )
            elif slot == "clip" and mounts:
                mounts[-1]["spare"] = number or 1
            elif slot in {"weapon", "screen", "armor"}:
                doubts.add("mounts", f"{name} is named, but is not mounted.")
        if len(mounts) > MOST_ENTRIES:
            break
    yield from mounts
