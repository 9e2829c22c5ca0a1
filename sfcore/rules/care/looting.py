"""Taking what the fallen carry, and who gets it (`our.loot`)."""

from collections import Counter
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import one_of
from sfcore.model.actions import Loot
from sfcore.model.character import Carried, Character
from sfcore.model.fight import Fight
from sfcore.model.sheet_fields import CARRIED, CHARACTER
from sfcore.model.sheets import edited, read
from sfcore.model.spares import clip_for, keeper_of_the_next, spares_for
from sfcore.model.weapons import arm, needs_pack, ranged_row
from sfcore.rules.care.baggage import packed, unpacked
from sfcore.rules.care.company import living_in, most_skilled, somebody
from sfcore.rules.care.spoils import Find, carried_by, clips_of, counted, fallen, finds
from sfcore.rules.core.plan import Objections, Plan
from sfcore.rules.people.hand_over import belongings, handed


class Share(NamedTuple):
    """Who takes what. What is `packed` goes on their list of other equipment."""

    taker: str
    name: str
    packed: bool


def takers(fight: Fight, by: str = "") -> list[Character]:
    """The one who is named, or else the players' side if any is up. People come before robots."""
    if by:
        return [fight.character(by, "by")]
    alive = [each for each in living_in(fight) if each.kind != "creature" and not each.gone]
    if not (fight.players and any(each.fighting for each in alive)):
        alive = [each for each in alive if each.fighting]
    return [each for each in alive if each.kind == "person"] or alive


def _skill_with(fight: Fight, who: Character, weapon: str) -> int:
    gun = None if weapon in fight.rulebook.melee_weapons else ranged_row(fight.rulebook, weapon)
    return who.skills.get(gun.skill if gun else "melee", 0)


def _state(who: Character, find: Find) -> int:
    """Higher for one in better condition than another of its kind."""
    if weapon := who.carried(find.id):
        return weapon.loaded
    wear = {who.suit: who.body.suit_wear, who.armor: who.body.armor_wear}
    wear |= {who.liner: who.body.liner_wear, who.power: -who.body.seu}
    return -wear.get(find.id, 0)


class Haul:
    """The fight as things are taken, with the `shares` so far."""

    def __init__(self, fight: Fight, action: Loot) -> None:
        people = somebody(takers(fight, action.by))
        self.fight, self.side = fight, people[0].side
        self.shares: Counter[Share] = Counter()
        self._ids = [each.id for each in people if each.side == self.side]
        # Whether the referee has said that this taker is to have this thing.
        self._chosen = bool(action.by and action.items)

    def take(self, find: Find) -> None:
        """A chosen taker who can use one leaves the rest for others."""
        if find.kind == "credits":
            self._share_out(find)
            return
        sources = sorted(fallen(self.fight, self.side), key=lambda who: -_state(who, find))
        for source in sources:
            own = [each.number for each in carried_by(self.fight, source) if each.key == find.key]
            if not own:
                continue
            part = find._replace(number=sum(own))
            if find.kind in {"thrown", "clips", "doses", "other"}:
                self._leave(_without(self.fight, source, part))
                self._count_out(part)
            elif not self._put_to_use(source, part):
                self._stow(source, part)
            elif self._chosen:
                return

    @property
    def _people(self) -> list[Character]:
        return [self.fight.characters[each] for each in self._ids]

    def _leave(self, source: Character) -> None:
        fight = self.fight
        if fight.evening.role == "party":
            self.fight = fight._replace(spoils={**fight.spoils, source.id: source})
        else:
            self.fight = fight.put(source)

    def _give(self, taker: Character, find: Find, *, is_packed: bool = False) -> None:
        self.fight = self.fight.put(taker)
        if find.number:
            self.shares[Share(taker.id, find.name, is_packed)] += find.number

    def _pack(self, find: Find) -> None:
        bearer = max(self._people, key=lambda each: (each.fighting, each.scores["str"]))
        self._give(packed(bearer, find.name, find.number), find, is_packed=True)

    def _share_out(self, find: Find) -> None:
        for source in fallen(self.fight, self.side):
            self._leave(source._replace(credits=0))
        each, odd = divmod(find.number, len(self._ids))
        for place, who in enumerate(self._people):
            self._add(who, find._replace(number=each + 1 if place < odd else each))

    def _add(self, who: Character, find: Find) -> None:
        """To the count of credits or doses. What the sheet has no room for is packed."""
        number = min(find.number, CHARACTER[find.id].high - read(who, find.id))
        more = edited(self.fight.rulebook, who, {find.id: read(who, find.id) + number})
        self._give(more, find._replace(number=number))
        if number < find.number:
            self._pack(find._replace(number=find.number - number))

    def _count_out(self, find: Find) -> None:
        if find.kind == "doses":
            self._add(most_skilled(self._people, "medical") or self._people[0], find)
            return
        book = self.fight.rulebook
        for given in range(find.number):
            if not (users := self._users(find)):
                self._pack(find._replace(number=find.number - given))
                return
            if find.kind == "thrown":
                who, weapon = min(users, key=lambda pair: pair[1].loaded)
                weapon = weapon._replace(loaded=weapon.loaded + 1)
            else:
                who, weapon = min(users, key=lambda pair: spares_for(book, pair[0], pair[1].id))
                weapon = weapon._replace(spare=weapon.spare + 1)
            self._give(who.carrying(weapon), find._replace(number=1))

    def _users(self, find: Find) -> list[tuple[Character, Carried]]:
        """Those who could take one more to throw or to load, each with the weapon in question."""
        book, people = self.fight.rulebook, self._people
        if find.kind == "thrown":
            best = max(each.skills.get("thrown", 0) for each in people)
            throwers = [each for each in people if each.skills.get("thrown", 0) == best]
            held = [(each, each.carried(find.id) or Carried(find.id)) for each in throwers]
            return [pair for pair in held if pair[1].loaded < CARRIED["loaded"].high]
        held = [
            (who, keeper_of_the_next(book, who, each.id))
            for who in (people if find.kind == "clips" else ())
            for each in who.weapons
            if clip_for(book, each.id) == find.id
        ]
        return [pair for pair in held if pair[1].spare < CARRIED["spare"].high]

    def _wants(self, who: Character, source: Character, find: Find) -> bool:
        """Unasked, nobody gives up a different thing, or takes one that is no good to them."""
        book = self.fight.rulebook
        if find.id in belongings(self.fight, who):
            return find.kind != "weapon" and _state(source, find) > _state(who, find)
        if self._chosen or find.kind == "gear":
            return True
        if find.kind == "weapon":
            powered = who.power or not needs_pack(book, find.id)
            return bool(powered and (_skill_with(self.fight, who, find.id) or not who.weapons))
        if find.kind == "suit":
            return not (who.suit or 0 < book.defenses[find.id].points <= source.body.suit_wear)
        if find.kind == "screen":
            return bool(who.power) and not who.screen
        return not (who.power if find.kind == "power" else who.armor or who.liner)

    def _put_to_use(self, source: Character, find: Find) -> bool:
        """Whether anyone did. What they wore in its place is left on the list."""
        wanting = [each for each in self._people if self._wants(each, source, find)]
        if not wanting:
            return False
        if find.kind == "weapon":
            taker = max(wanting, key=lambda each: _skill_with(self.fight, each, find.id))
        else:
            taker = min(
                wanting, key=lambda w: (find.id in belongings(self.fight, w), _state(w, find))
            )
        source, taker = handed(self.fight, source, taker, find.id)
        self._leave(source)
        self._give(taker, find)
        return True

    def _stow(self, source: Character, find: Find) -> None:
        """A weapon's spares, and a full load that someone can use, are counted out as clips."""
        book = self.fight.rulebook
        self._leave(_without(self.fight, source, find))
        self._pack(find)
        if weapon := source.carried(find.id):
            clips = clips_of(book, find.id, weapon.spare)
            if 0 < arm(book, find.id).ammo <= weapon.loaded and self._users(clips):
                clips = clips._replace(number=weapon.spare + 1)
            self._count_out(clips)


def _without(fight: Fight, who: Character, find: Find) -> Character:
    book = fight.rulebook
    match find.kind:
        case "weapon" | "thrown":
            return who._replace(weapons=tuple(each for each in who.weapons if each.id != find.id))
        case "clips":
            fitting = (each for each in who.weapons if clip_for(book, each.id) == find.id)
            return edited(book, who, {f"{each.id}.spare": 0 for each in fitting})
        case "gear":
            return who._replace(gear=tuple(each for each in who.gear if each != find.id))
        case "doses":
            return who._replace(doses=0)
        case "other":
            return unpacked(who, find.name)
    return edited(book, who, {"liner" if find.id == who.liner else find.kind: ""})


def haul(fight: Fight, action: Loot) -> Haul:
    taken = Haul(fight, action)
    on_offer = finds(fight, taken.side)
    for key in dict.fromkeys(action.items or on_offer):
        one_of(key, on_offer, "items", "item")
        # Spare clips may have gone with their weapons by now.
        if find := finds(taken.fight, taken.side).get(key):
            taken.take(find)
    # Everything includes what was taken off to make room.
    for find in () if action.items else finds(taken.fight, taken.side).values():
        taken.take(find)
    return taken


def plan_loot(fight: Fight, action: Loot) -> Plan:
    taken, objections = haul(fight, action), Objections()
    if not taken.shares:
        objections.forbid("needless", "The fallen carry nothing.", "our.loot")

    def run(dice: Dice) -> Fight:
        told: dict[tuple[str, bool], list[str]] = {}
        for share, number in taken.shares.items():
            told.setdefault((share.taker, share.packed), []).append(counted(share.name, number))
        for (taker, is_packed), things in told.items():
            dice.tell("packs" if is_packed else "loots", taker, things=", ".join(things))
        return taken.fight

    return Plan(run, objections)
