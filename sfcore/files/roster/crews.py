"""Who the words say is aboard a vehicle, and how fast and high it is going."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from sfcore.errors import BadInputError
from sfcore.files.roster.english import singular, words_of
from sfcore.files.roster.prose import named_in
from sfcore.files.roster.record import Doubt, Found
from sfcore.files.roster.story import Cast, Clause, Sentence, pattern
from sfcore.files.roster.vehicles import types_named
from sfcore.files.roster.vocabulary import Vocabulary
from sfcore.model.character import Character
from sfcore.model.sheets import edited
from sfcore.model.vehicle import Vehicle
from sfcore.model.weapons import weapon_name
from sfcore.rulebook import Rulebook

# What someone is called. A title needs no vehicle to be named with it.
_TITLES = {
    "pilot": pattern(r"\bpilots?\b"),
    "driver": pattern(r"\bdrivers?\b"),
    "gunner": pattern(r"\bgunners?\b"),
    "rider": pattern(r"\b(?:passenger|rider)s?\b"),
}
# What someone does that can only be done aboard, so these need none either.
_ABOARD_ANYTHING = {
    "driver": pattern(r"\bat the wheel\b"),
    "gunner": pattern(r"\b(?:fires?|mans?|operates?|works?) (?:the|its)\b"),
    "rider": pattern(r"\b(?:out|out of|from) (?:the|its|a) (?:\w+ )?window|\b(?:back|front) seat"),
}
# These need the vehicle to be named, since one who `flies` may only fly into a rage.
_ABOARD_WHAT_IS_NAMED = {
    "pilot": pattern(r"\b(?:flies|fly|flying|pilots|piloting|at the controls)\b"),
    "driver": pattern(r"\b(?:drives?|driving|at the controls)\b"),
    "rider": pattern(r"\b(?:rides?|riding|aboard|(?:sits?|is|are|flees?|travels?) in)\b"),
}
_MOUNT = pattern(r"\b(?:turret|(?:door|nose|tail|mounted)[ -]gun)\b")
_NOT_NOW = pattern(r"\b(?:not|never|can|cannot|could|will|would|if|up to|top)\b")
_METERS = r"(\d{1,4}) ?m(?:eters?|etres?)?"
_GOING = {
    "speed": pattern(rf"\b(?:at|and) {_METERS}(?: ?/ ?| per | a )turn"),
    "altitude": pattern(rf"\b{_METERS} (?:up|high|above|overhead)\b|\baltitude of {_METERS}\b"),
}
_FOLLOWS = pattern(r"\b(?:follows?|keeps? pace)\b")
# In `they are in a car when a skimmer passes at 60 m/turn`, that is the skimmer's speed.
_NEW_SUBJECT = pattern(r"\b(?:when|while|as)\b|,(?= an? )")
# No more vehicles than this are tried for one person.
_FEW = 20


class _Fleet:
    """All that was found, as it is being crewed. Seats are still by name."""

    def __init__(self, book: Rulebook, words: Vocabulary, found: Sequence[Found]) -> None:
        self.book, self.words, self.found = book, words, [*found]
        self.vehicles = {
            place: each.piece
            for place, each in enumerate(found)
            if isinstance(each.piece, Vehicle) and not each.from_cells
        }
        self._called: defaultdict[str, list[int]] = defaultdict(list)
        for place, each in self.vehicles.items():
            for word in {each.type, *words_of(each.name.casefold())[-1:]}:
                self._called[word].append(place)
        self._first_few = [*islice(self.vehicles, _FEW)]
        self._last_speed = 0
        self._listed = {name.casefold() for each in found for name in each.riders}

    def named_in(self, text: str) -> list[int]:
        """By their type, or by the last word of their name, as in `the car`."""
        kinds = [each.id for each in types_named(self.words, text)]
        said = dict.fromkeys(kinds or map(singular, words_of(text.casefold())))
        return [place for each in said for place in self._called.get(each, [])[:_FEW]]

    def _described(self, teller: int | None) -> list[int]:
        """The vehicle in whose own note a sentence stands, if it does."""
        return [teller] if teller is not None and teller in self.vehicles else []

    def know_drivers(self, cast: Cast) -> None:
        """`Driven by one thug` is by the Thugs."""
        for place, vehicle in self.vehicles.items():
            if (driver := cast.spoken_of(words_of(vehicle.driver))) is not None:
                self.vehicles[place] = vehicle._replace(driver=self.found[driver].piece.name)
                self._listed.add(self.found[driver].piece.name.casefold())

    def set_going(self, sentence: Sentence) -> None:
        text, teller = sentence
        if _NOT_NOW.search(text):
            return
        own = self._described(teller)
        for field, figure in _GOING.items():
            for said in islice(figure.finditer(text), _FEW):
                subjects = map(self.named_in, reversed(_NEW_SUBJECT.split(text[: said.start()])))
                for place in next(filter(None, subjects), own):
                    self._set(place, field, int(said[said.lastindex or 1]))
        if follows := _FOLLOWS.search(text):
            for place in self.named_in(text[: follows.start()]):
                self._set(place, "speed", self._last_speed)

    def _set(self, place: int, field: str, figure: int) -> None:
        vehicle = self.vehicles[place]
        if field == "speed":
            self._last_speed = figure
        can = field == "speed" or self.book.vehicles[vehicle.type].kind != "ground"
        if can and not getattr(vehicle.craft, field):
            with suppress(BadInputError):
                self.vehicles[place] = edited(self.book, vehicle, {field: figure})

    def posts_in(self, clause: Clause) -> list[tuple[str, int]]:
        """Each post and vehicle that it may give those whom it is about."""
        if _NOT_NOW.search(clause.text) or clause.is_uncertain:
            return []
        named, (sentence, teller) = self.named_in(clause.text), clause.sentence
        own = self._described(teller)
        if own and re.search(r"\bit\b", clause.text):
            named = named or own
        posts = [(post, named) for post in _matching(_ABOARD_WHAT_IS_NAMED, clause.text)]
        if plain := _matching(_ABOARD_ANYTHING, clause.text):
            likely = named or self.named_in(sentence) or own or self._first_few
            posts = [*((post, likely) for post in plain), *posts]
        return [(post, place) for post, places in posts for place in places]

    def posts_by(self, title: str) -> list[tuple[str, int]]:
        posts = _matching(_TITLES, title)
        places = (self.named_in(title) or self._first_few) if posts else []
        return [(post, place) for post in posts for place in places]

    def seat(self, at: int, posts: Sequence[tuple[str, int]], text: str = "") -> None:
        """At the first of these posts that is free, unless they have a seat."""
        one = self.found[at]
        who = one.piece
        seated = one.from_cells or who.aboard or who.name.casefold() in self._listed
        if seated or not isinstance(who, Character) or who.kind == "creature":
            return
        for post, place in posts:
            vehicle = self.vehicles[place]
            kind = self.book.vehicles[vehicle.type]
            if self.found[place].lent:
                continue
            if post == "gunner":
                taken = self._manned(vehicle, who, text)
            elif post == "rider" and (vehicle.driver or kind.seats > 2):
                taken = vehicle, who
            else:
                fits = post == "rider" or (post == "driver") == (kind.kind == "ground")
                room = one.number <= kind.seats or one.number == self.found[place].number
                free = fits and room and not vehicle.driver
                taken = (vehicle._replace(driver=who.name), who) if free else None
            if taken:
                self.vehicles[place], who = taken
                who = who._replace(body=who.body._replace(aboard=vehicle.name))
                one = one._replace(doubts=_settled(one.doubts, self.book, vehicle, post))
                where = "At the gun of" if post == "gunner" else "Aboard"
                said = f"{where} the {kind.name.lower()}, going by the words."
                self.found[at] = one._replace(piece=who).remarking("", said)
                return

    def _manned(
        self, vehicle: Vehicle, who: Character, text: str
    ) -> tuple[Vehicle, Character] | None:
        """The gun that they are said to fire is the vehicle's, and no second one of their own."""
        guns = {each.thing.id for each, _ in named_in(self.words, text, "vehicle")}
        for number, mount in enumerate(vehicle.mounts):
            meant = mount.weapon in guns or _MOUNT.search(text) or not text
            if meant and mount.gunner in {"", who.name}:
                own = tuple(w for w in who.weapons if w.id != mount.weapon or w.id not in guns)
                return vehicle.with_gunner(number, who.name), who._replace(weapons=own)
        return None

    def lend(self, places: Sequence[int]) -> None:
        """The party has the first of these that nobody else is in."""
        ridden = {each.piece.aboard for each in self.found} if places else set()
        for place in places:
            vehicle = self.vehicles[place]
            if not (vehicle.driver or vehicle.name in ridden):
                said = "It is the party's, going by the words."
                self.found[place] = self.found[place]._replace(lent=True).remarking("", said)
                return


def _matching(patterns: Mapping[str, re.Pattern[str]], text: str) -> list[str]:
    return [post for post, each in patterns.items() if each.search(text)]


def _settled(
    doubts: Sequence[Doubt], book: Rulebook, vehicle: Vehicle, post: str
) -> tuple[Doubt, ...]:
    """Without any that is only about whose the vehicle's gun is, once they are its gunner."""
    guns = tuple(f": {weapon_name(book, each.weapon).lower()}." for each in vehicle.mounts)
    return tuple(each for each in doubts if post != "gunner" or not each.text.endswith(guns))


def with_crews(
    book: Rulebook,
    words: Vocabulary,
    cast: Cast,
    told: Sequence[Sentence],
    clauses: Sequence[Clause],
) -> list[Found]:
    """What someone is said to do comes first, then the party's vehicle, and then titles."""
    fleet = _Fleet(book, words, cast.found)
    if not fleet.vehicles:
        return fleet.found
    fleet.know_drivers(cast)
    for sentence in told:
        fleet.set_going(sentence)
    for clause in clauses:
        for place in clause.who:
            fleet.seat(place, fleet.posts_in(clause), clause.text)
    theirs = (each for each in clauses if each.players)
    fleet.lend([place for clause in theirs for _, place in fleet.posts_in(clause)])
    for place, one in enumerate(cast.found):
        fleet.seat(place, fleet.posts_by(one.piece.name))
    for text, teller in told:
        if teller is not None and len(text.split()) <= 2:  # As in `Slag (Human driver)`.
            fleet.seat(teller, fleet.posts_by(text))
    for place, vehicle in fleet.vehicles.items():
        fleet.found[place] = fleet.found[place]._replace(piece=vehicle)
    return fleet.found
