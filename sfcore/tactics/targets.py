"""Whom each goes for."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.melee import opponents, reach
from sfcore.rules.space.distance import range_between
from sfcore.tactics.attack_choice import Choice, best_attack
from sfcore.tactics.battle import Battle, Foe, Foes
from sfcore.tactics.likeness import Mover
from sfcore.tactics.line_up import still_counts
from sfcore.tactics.stances import orders_of

# Fire is spread over the enemies who are at most so many times as far away as the nearest.
ABOUT_AS_NEAR = 1.5
# Someone who can do nothing to an enemy in range looks at so many more.
_MOST_WEIGHED = 6


class Mark(NamedTuple):
    """An enemy, their range, and the best attack on them from here."""

    foe: Mover
    meters: int
    choice: Choice | None

    @property
    def fair(self) -> bool:
        return self.choice is not None and self.choice.fair


def _worth_attacking(battle: Battle, ident: str) -> Mover | None:
    """The piece, if it is up and not hidden. A vehicle is, while anyone aboard is."""
    fight = battle.fight
    piece = fight.characters.get(ident) or fight.vehicles.get(ident)
    if piece is None or not battle.knows_of(piece):
        return None
    if isinstance(piece, Vehicle) and ident not in battle.up:
        manned = any(still_counts(fight, each) for each in fight.occupants(piece))
        return piece if piece.is_up and manned else None
    return piece if ident in battle.up else None


def chosen_target(battle: Battle, piece: Mover) -> Mover | None:
    ident = orders_of(battle.fight, piece, "target")
    return _worth_attacking(battle, ident) if ident not in {"", piece.id, piece.aboard} else None


def ward_of(battle: Battle, piece: Mover) -> Mover | None:
    """Whom a guard stays with, even when they are down."""
    fight, ident = battle.fight, orders_of(battle.fight, piece, "ward")
    ward = fight.characters.get(ident) or fight.vehicles.get(ident)
    return ward if ward and ward.id != piece.id and not ward.gone else None


def no_range_to(battle: Battle, piece: Mover) -> str:
    """An enemy whose range must be given before the tactics can choose, if there is one."""
    fight, chosen = battle.fight, chosen_target(battle, piece)
    enemies = [chosen] if chosen else battle.enemies(piece)
    known = any(range_between(fight, piece, each) is not None for each in enemies)
    return enemies[0].id if enemies and not known else ""


def _spread(battle: Battle, foes: Foes, own: str) -> Iterator[str]:
    """First, of those about as near as any, the one whom the fewest others are after."""
    if foes:
        farthest, attackers = foes[0][0] * ABOUT_AS_NEAR, battle.attackers
        near = [ident for meters, ident in foes if meters <= farthest]
        yield min(near, key=lambda each: (attackers[each] - (each == own), each != own))
        yield from (ident for _, ident in foes)


def _threats(battle: Battle, ward: Mover) -> Iterator[str]:
    """Those who are after the ward, and then those nearest to them."""
    foes = [ident for _, ident in battle.foes(ward)]
    aims = battle.aims
    yield from (each for each in foes if each in aims and aims[each][1] == ward.id)
    yield from foes[:1]


def _candidates(battle: Battle, who: Character, own: str) -> Iterator[str]:
    """After their own target, in the order in which they would be thought of."""
    if battle.stance(who) == "guard" and (ward := ward_of(battle, who)):
        yield from _threats(battle, ward)
    foes = battle.foes(who)
    in_sight = foes
    if battle.fight.obstacles:
        in_sight = [foe for foe in foes if battle.sees(who, battle.mover(foe[1]))]
    yield from _spread(battle, in_sight or foes, own)


def _mark(battle: Battle, who: Character, foe: Mover | None) -> Mark | None:
    meters = range_between(battle.fight, who, foe) if foe else None
    if foe is None or meters is None:
        return None
    return Mark(
        foe, meters, best_attack(battle, who, foe, meters) if battle.sees(who, foe) else None
    )


def pick(battle: Battle, who: Character) -> Mark | None:
    """Their target, which their friends then take into account. None if they know of nobody."""
    mark = _picked(battle, who)
    aim = (mark.meters, mark.foe.id) if mark else None
    if battle.aims.get(who.id) != aim:
        battle.aim(who.id, aim)
    return mark


def _picked(battle: Battle, who: Character) -> Mark | None:
    if (who.target or who.aboard) and (chosen := chosen_target(battle, who)):
        return _mark(battle, who, chosen)
    aim: Foe = battle.aims.get(who.id, (0, ""))
    own = aim[1]
    if who.body.conditions and (melee := [each.id for each in opponents(battle.fight, who)]):
        hostile = [each for each in melee if battle.fight.side_of(each) != who.side]
        own = own if own in hostile or not hostile else hostile[0]
    kept = None
    if own and not (who.stance == "guard" and who.ward) and battle.fight.side_of(own) != who.side:
        kept = _mark(battle, who, _worth_attacking(battle, own))
        # They keep to a target whom they can hit, or are gaining on.
        if kept and (kept.fair or reach(battle.fight.rulebook, who) < kept.meters < aim[0]):
            return kept
    return _new_mark(battle, who, own) or kept


def _new_mark(battle: Battle, who: Character, own: str) -> Mark | None:
    """They pass over anyone in range whom they can do nothing to, such as the immune."""
    fight, weighed = battle.fight, dict[str, Mark]()
    for ident in islice(_candidates(battle, who, own), _MOST_WEIGHED):
        if ident not in weighed and (mark := _mark(battle, who, battle.mover(ident))):
            if mark.choice or mark.meters > battle.armory.kit(fight, who).edges[-1]:
                return (
                    mark if mark.choice else _to_close_with(battle, who, [*weighed.values(), mark])
                )
            weighed[ident] = mark
    return _to_close_with(battle, who, [*weighed.values()]) if weighed else None


def _to_close_with(battle: Battle, who: Character, marks: list[Mark]) -> Mark:
    arm = reach(battle.fight.rulebook, who)
    return next((each for each in marks if each.meters > arm), marks[0])
