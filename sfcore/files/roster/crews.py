"""Who the words say is aboard a vehicle, and how fast and high it is going."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from sfcore.errors import BadInputError
from sfcore.files.roster.english import sentences, singular, words_of
from sfcore.files.roster.prose import named_in
from sfcore.files.roster.record import Doubt, Found
from sfcore.files.roster.vehicles import type_named
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.character import Character
from sfcore.model.sheets import edited
from sfcore.model.vehicle import Vehicle
from sfcore.rulebook import Rulebook

# What someone is called. A title needs no vehicle to be named with it.
_TITLES = {
    "pilot": r"\bpilots?\b",
    "driver": r"\bdrivers?\b",
    "gunner": r"\bgunners?\b",
    "rider": r"\b(?:passenger|rider)s?\b",
}
# What someone does that can only be done aboard, so these need none either.
_ABOARD_ANYTHING = {
    "driver": r"\bat the wheel\b",
    "gunner": r"\b(?:fires?|mans?|operates?|works?) (?:the|its)\b",
    "rider": r"\bleans? (?:out of|out|from) (?:the|its|a) (?:\w+ )?window",
}
# These need the vehicle to be named, since one who `flies` may only fly into a rage.
_ABOARD_WHAT_IS_NAMED = {
    "pilot": r"\b(?:flies|fly|flying|pilots|piloting|at the controls)\b",
    "driver": r"\b(?:drives?|driving|at the controls)\b",
    "rider": r"\b(?:rides?|riding|aboard|(?:sits?|is|are) in)\b",
}
_MOUNT = re.compile(r"\b(?:turret|(?:door|nose|tail|mounted)[ -]gun)\b", re.IGNORECASE)
_NOT_NOW = re.compile(r"\b(?:not|never|can|cannot|could|will|would|if|up to|top)\b", re.IGNORECASE)
_GOING = {
    "speed": re.compile(
        r"\bat (\d{1,4}) ?m(?:eters?|etres?)?(?: ?/ ?| per | a )turn", re.IGNORECASE
    ),
    "altitude": re.compile(
        r"\b(\d{1,4}) ?m(?:eters?|etres?)? (?:up|high|above|overhead)\b", re.IGNORECASE
    ),
}
# No more vehicles than this are tried for one person.
_FEW = 20


class _Fleet:
    """The vehicles of a text by their places in it. Their seats are still by name."""

    def __init__(self, book: Rulebook, words: Vocabulary, found: Sequence[Found]) -> None:
        self.book, self.words, self.found = book, words, found
        self.vehicles = {
            place: each.piece
            for place, each in enumerate(found)
            if isinstance(each.piece, Vehicle) and not each.from_cells
        }
        self._called: defaultdict[str, list[int]] = defaultdict(list)
        for place, each in self.vehicles.items():
            for word in {each.type, *words_of(each.name.casefold())[-1:]}:
                self._called[word].append(place)

    def named_in(self, sentence: str) -> list[int]:
        """By their type, or by the last word of their name, as in `the car`."""
        kind = type_named(self.words, sentence)
        said = [kind.id] if kind else map(singular, words_of(sentence.casefold()))
        return next((self._called[each][:_FEW] for each in said if each in self._called), [])

    def set_going(self, place: int, sentence: str) -> None:
        if _NOT_NOW.search(sentence):
            return
        vehicle = self.vehicles[place]
        flies = self.book.vehicles[vehicle.type].kind != "ground"
        for field, pattern in _GOING.items():
            said = pattern.search(sentence)
            if said and not getattr(vehicle.craft, field) and (flies or field == "speed"):
                with suppress(BadInputError):
                    vehicle = edited(self.book, vehicle, {field: int(said[1])})
        self.vehicles[place] = vehicle

    def posts(self, one: Found) -> Iterator[tuple[str, int, str]]:
        """Each post and vehicle that the words may give them, with the sentence that does."""
        told = [each for each in one.told() if not _NOT_NOW.search(each)]
        some = [*islice(self.vehicles, _FEW)]
        for sentence in told:
            named = self.named_in(sentence)
            for deeds, places in (
                (_ABOARD_ANYTHING, named or some),
                (_ABOARD_WHAT_IS_NAMED, named),
            ):
                for post in _matching(deeds, sentence):
                    yield from ((post, place, sentence) for place in places)
        for title in (one.piece.name, *(each for each in told if len(each.split()) <= 2)):
            for post in _matching(_TITLES, title):
                yield from ((post, place, "") for place in self.named_in(title) or some)

    def seated(self, one: Found, who: Character) -> Found:
        """At the first of their posts that is free."""
        for post, place, sentence in self.posts(one):
            vehicle = self.vehicles[place]
            kind = self.book.vehicles[vehicle.type]
            if post == "gunner":
                taken = self._manned(vehicle, who, sentence)
            elif post == "rider" and (vehicle.driver or kind.seats > 2):
                taken = vehicle, who
            else:
                fits = post == "rider" or (post == "driver") == (kind.kind == "ground")
                free = fits and not vehicle.driver and one.number in {1, self.found[place].number}
                taken = (vehicle._replace(driver=who.name), who) if free else None
            if taken:
                self.vehicles[place], who = taken
                where = "At the gun of" if post == "gunner" else "Aboard"
                said = Doubt(
                    "", f"{where} the {kind.name.lower()}, going by the words.", grave=False
                )
                who = who._replace(body=who.body._replace(aboard=vehicle.name))
                return one._replace(piece=who, doubts=(*one.doubts, said))
        return one

    def _manned(
        self, vehicle: Vehicle, who: Character, sentence: str
    ) -> tuple[Vehicle, Character] | None:
        """The gun that they are said to fire is the vehicle's, and no second one of their own."""
        guns = {each.thing.id for each, _ in named_in(self.words, sentence)}
        for number, mount in enumerate(vehicle.mounts):
            meant = mount.weapon in guns or _MOUNT.search(sentence) or not sentence
            if meant and mount.gunner in {"", who.name}:
                own = tuple(w for w in who.weapons if w.id != mount.weapon or w.id not in guns)
                return vehicle.with_gunner(number, who.name), who._replace(weapons=own)
        return None


def _matching(patterns: dict[str, str], text: str) -> list[str]:
    return [post for post, pattern in patterns.items() if re.search(pattern, text, re.IGNORECASE)]


def with_crews(
    book: Rulebook, words: Vocabulary, found: Sequence[Found], scenes: Iterable[str]
) -> list[Found]:
    """`scenes` are the paragraphs that are about nobody in particular."""
    fleet, crewed = _Fleet(book, words, found), [*found]
    if not fleet.vehicles:
        return crewed
    for place in fleet.vehicles:
        for sentence in found[place].told():
            fleet.set_going(place, sentence)
    others = (each.told() for place, each in enumerate(found) if place not in fleet.vehicles)
    for sentence in chain(*map(sentences, scenes), *others):
        if len(named := fleet.named_in(sentence)) == 1:
            fleet.set_going(named[0], sentence)
    listed = {name.casefold() for each in found for name in each.riders}
    listed |= {each.driver.casefold() for each in fleet.vehicles.values()}
    for place, one in enumerate(found):
        who = one.piece
        free = not (one.from_cells or who.aboard or who.name.casefold() in listed)
        if free and isinstance(who, Character) and who.kind != "creature":
            crewed[place] = fleet.seated(one, who)
    for place, vehicle in fleet.vehicles.items():
        crewed[place] = found[place]._replace(piece=vehicle)
    return crewed
