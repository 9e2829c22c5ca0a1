"""Whom each goes for."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sfcore.model.character import Character
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.melee import opponents, reach
from sfcore.tactics.armory import FAIR_CHANCE
from sfcore.tactics.attack_choice import Choice, best_attack
from sfcore.tactics.battle import Battle
from sfcore.tactics.ground import can_get_at
from sfcore.tactics.likeness import Mover
from sfcore.tactics.line_up import still_counts
from sfcore.tactics.measurements import Foe, Foes
from sfcore.tactics.reloading import is_getting_ready
from sfcore.tactics.stances import orders_of

# Fire is spread over the enemies who are at most so many times as far away as the nearest.
ABOUT_AS_NEAR = 1.5
# Someone who can do nothing to an enemy in range looks at so many more.
_MOST_WEIGHED = 6
# An attack is feeble if it should bring less than this percent of a drop in a turn. Another enemy
# is then preferred, whom they would harm at least so many times as much.
_FEEBLE, _FAR_BETTER = 5, 2


class Mark(NamedTuple):
    """An enemy, their range, the best attack on them from here, and whether its chance is fair.

    They are `content` if it is, or if they need only reload or wait for a slow weapon.
    """

    foe: Mover
    meters: int
    choice: Choice | None
    fair: bool
    content: bool

    @property
    def worth(self) -> float:
        """The percent of a drop to expect of a turn, if the chance is fair."""
        return self.choice.option.worth if self.fair and self.choice else 0

    @property
    def is_at_an_idle_hull(self) -> bool:
        at = self.choice.at if self.choice else None
        return isinstance(at, Vehicle) and not at.craft.under_way


def worth_attacking(battle: Battle, ident: str) -> Mover | None:
    """The piece, if it is up and not hidden. A vehicle is, while anyone aboard is."""
    fight = battle.fight
    piece = fight.characters.get(ident) or fight.vehicles.get(ident)
    if piece is None or (battle.hiding and not battle.knows_of(piece)):
        return None
    if ident in battle.up:
        return piece
    crew = fight.occupants(piece) if isinstance(piece, Vehicle) and piece.is_up else ()
    return piece if any(still_counts(fight, each) for each in crew) else None


def chosen_target(battle: Battle, piece: Mover) -> Mover | None:
    ident = orders_of(battle.fight, piece, "target")
    return worth_attacking(battle, ident) if ident not in {"", piece.id, piece.aboard} else None


def ward_of(battle: Battle, piece: Mover) -> Mover | None:
    """Whom a guard stays with, even when they are down."""
    fight, ident = battle.fight, orders_of(battle.fight, piece, "ward")
    ward = fight.characters.get(ident) or fight.vehicles.get(ident)
    return ward if ward and ward.id != piece.id and not ward.gone else None


def no_range_to(battle: Battle, piece: Mover) -> str:
    """An enemy whose range must be given before the tactics can choose, if there is one."""
    chosen = chosen_target(battle, piece)
    enemies = [chosen.id] if chosen else battle.enemies(piece)
    known = any(battle.meters(piece, battle.mover(each)) is not None for each in enemies)
    return enemies[0] if enemies and not known else ""


def _spread(battle: Battle, foes: Foes, own: str) -> Iterator[str]:
    """First, of those about as near as any, the one whom the fewest others are after."""
    if foes:
        farthest, attackers = foes[0][0] * ABOUT_AS_NEAR, battle.attackers
        near = [ident for meters, ident in foes if meters <= farthest]
        fewest = min(near, key=attackers.__getitem__)
        yield own if own in near and attackers[own] - 1 <= attackers[fewest] else fewest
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
    if battle.fight.obstacles:
        in_sight = [foe for foe in foes if battle.sees(who, battle.mover(foe[1]))]
        foes = in_sight or _hunted(battle, who, foes, own)
    yield from _spread(battle, foes, own)


def _hunted(battle: Battle, who: Character, foes: Foes, own: str) -> Foes:
    """With nobody in sight they keep after one whom they can get at, and so never turn back."""
    ordered = sorted(foes, key=lambda foe: foe[1] != own)[:_MOST_WEIGHED]
    found = (foe for foe in ordered if can_get_at(battle.fight, who, battle.mover(foe[1])))
    return [*islice(found, 1)] or foes[:1]


def _mark(battle: Battle, who: Character, foe: Mover | None) -> Mark | None:
    meters = battle.meters(who, foe) if foe else None
    if foe is None or meters is None:
        return None
    choice = best_attack(battle, who, foe, meters) if battle.sees(who, foe) else None
    fair = choice is not None and choice.option.chance >= FAIR_CHANCE
    return Mark(foe, meters, choice, fair, fair or is_getting_ready(battle, who, meters))


def pick(battle: Battle, who: Character) -> Mark | None:
    """Their target, which their friends then take into account. None if they know of nobody."""
    before = battle.aims.get(who.id)
    if (who.target or who.body.aboard) and (chosen := chosen_target(battle, who)):
        mark = _mark(battle, who, chosen)
    else:
        mark = _own_pick(battle, who, before or (0, ""))
        if battle.fight.vehicles and mark and mark.is_at_an_idle_hull:
            others = (each for each in _marks(battle, who, mark) if not each.is_at_an_idle_hull)
            mark = next((each for each in others if each.choice and each.choice.option.worth), mark)
    aim = (mark.meters, mark.foe.id) if mark else None
    if aim != before:
        battle.aim(who.id, aim)
    return mark


def _own_pick(battle: Battle, who: Character, before: Foe) -> Mark | None:
    """They keep to a target whom they can hit or are gaining on, unless they are guarding."""
    fight, (was, own) = battle.fight, before
    if who.body.conditions and (
        melee := [e.id for e in opponents(fight, who) if e.side != who.side]
    ):
        own = own if own in melee else melee[0]
    foe = worth_attacking(battle, own) if own else None
    if foe is None or (foe.side or fight.side_of(own)) == who.side:
        return _new_mark(battle, who, None)
    kept = _mark(battle, who, foe)
    settled = kept and (
        kept.content or (reach(fight.rulebook, who) < kept.meters < was and battle.sees(who, foe))
    )
    return kept if settled and not who.ward else _new_mark(battle, who, kept)


def _marks(battle: Battle, who: Character, kept: Mark | None) -> Iterator[Mark]:
    """The first few who would be thought of, each weighed only when asked for."""
    own, seen = kept.foe.id if kept else "", set[str]()
    for ident in islice(_candidates(battle, who, own), _MOST_WEIGHED):
        if ident not in seen:
            seen.add(ident)
            if mark := kept if ident == own else _mark(battle, who, battle.mover(ident)):
                yield mark


def _new_mark(battle: Battle, who: Character, kept: Mark | None) -> Mark | None:
    """They pass over anyone in range whom they can do little or nothing to, such as the immune."""
    marks, passed = _marks(battle, who, kept), list[Mark]()
    for mark in marks:
        if 0 < mark.worth < _FEEBLE:
            return next((each for each in marks if each.worth >= _FAR_BETTER * mark.worth), mark)
        if mark.choice or mark.content:
            return mark
        passed.append(mark)
        if mark.meters > battle.armory.armed(battle.fight, who).edges[-1]:
            break
    # They close in on the first whom that could help with.
    arm = reach(battle.fight.rulebook, who)
    return next((each for each in passed if each.meters > arm), passed[0] if passed else kept)
