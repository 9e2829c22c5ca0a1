"""Which of the attacks open to someone they make on one enemy."""

from math import dist
from typing import NamedTuple

from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.rules.people.fittings import own_attacks
from sfcore.rules.space.distance import position, range_between
from sfcore.tactics.armory import FAIR_CHANCE, Option, Ranking
from sfcore.tactics.battle import Battle
from sfcore.tactics.grenades import enemies_caught, is_safe
from sfcore.tactics.likeness import Mover, brawlers

# The share of a drop that a punch is taken for by someone who wants only a knockout.
_KNOCKOUT = 0.1
# A burst covers neighbors within so many meters (`hit.burst`).
_BURST_WIDTH = 10


class Choice(NamedTuple):
    """An option, and whom or what it is aimed at."""

    option: Option
    at: Mover


def best_attack(battle: Battle, who: Character, foe: Mover, meters: int) -> Choice | None:
    """The referee's last choice if it still makes sense, or what should do this foe the most harm.

    That may be to their vehicle: if it stands still, only with no fair shot at them.
    """
    fight, stance = battle.fight, battle.stance(who)
    best = _best_at(battle, who, foe, meters, stance)
    ride = fight.ride(foe) if fight.vehicles and stance != "capture" else None
    if ride and ride.id != who.body.aboard and fight.type_of(ride).kind != "glider":
        idle = best and best.worth and best.chance >= FAIR_CHANCE and not ride.craft.under_way
        other = None if idle else _best_at(battle, who, ride, meters, stance)
        if other and not (best and (best.worth >= other.worth or who.last_setting)):
            return Choice(other, ride)
    return best and Choice(best, foe)


def _best_at(battle: Battle, who: Character, foe: Mover, meters: int, stance: str) -> Option | None:
    ranking = battle.armory.ranking(battle.fight, who, foe, meters)
    best, last = None, ranking.as_before
    for option in suited(ranking, foe, stance):
        if not option.explodes or is_safe(battle, who, foe, meters, option.pattern):
            best = option
            break
    if last is None or (best and last.chance < min(FAIR_CHANCE, best.chance)):
        return best
    return last if not last.explodes or is_safe(battle, who, foe, meters, last.pattern) else best


def suited(ranking: Ranking, foe: Mover, stance: str) -> list[Option]:
    """The options that suit the stance, best first. Only a captor wrestles."""
    if stance == "charge":
        return [each for each in ranking.options if each.melee] or ranking.options
    if stance != "capture":
        return ranking.options
    gentle = (o._replace(worth=_worth_to_a_captor(o, foe)) for o in ranking.options + ranking.holds)
    return sorted((each for each in gentle if each.worth), key=lambda each: -each.worth)


def or_a_grenade(battle: Battle, who: Character, choice: Choice, meters: int) -> Choice:
    """On the map a throw counts for each enemy in the blast, and so may beat the choice for one."""
    fight, (best, foe) = battle.fight, choice
    if best.explodes or not (foe.at and position(fight, who)):
        return choice
    ranking, most = battle.armory.ranking(fight, who, foe, meters), best.worth
    if best is ranking.as_before:
        return choice
    for option in suited(ranking, foe, battle.stance(who)):
        if option.explodes:
            worth = option.worth * enemies_caught(battle, who, foe.at, option.pattern)
            if worth > most and is_safe(battle, who, foe, meters, option.pattern):
                best, most = option, worth
    return Choice(best, foe)


def _worth_to_a_captor(option: Option, foe: Mover) -> float:
    """Stunners, gas, tanglers and holds, and needles or bare hands while they could not kill."""
    blows, worst = option.pattern.shots or 1, option.harm.worst
    if not (worst and isinstance(foe, Character)):
        return option.worth
    if blows * worst >= foe.stamina:
        return 0
    if option.pattern.weapon == "unarmed":
        return option.chance * blows * _KNOCKOUT
    return option.worth if option.pattern.mode == "stun" else 0


def attacks_for(battle: Battle, who: Character, choice: Choice, meters: int) -> tuple[Attack, ...]:
    """The chosen attack. A creature or a robot follows it with its others that can reach."""
    fight, (option, foe) = battle.fight, choice
    bystander = brawlers(fight, who, foe)[0] if option.pattern.crowd else ""
    first = option.attack(who.id, foe.id, bystander)
    if first.mode == "burst" and not (bystander or who.last_setting) and _is_overkill(option, foe):
        return (_widened(battle, who, first, foe),)
    if not who.attacks[1:] or battle.stance(who) == "capture":
        return (first,)
    unused, others = {each.id for each in own_attacks(who)}, brawlers(fight, who, foe)
    if first.weapon not in unused:
        return (first,)
    attacks = []
    for each in (option, *battle.armory.ranking(fight, who, foe, meters).options):
        # Careful aim is for a single shot, and what has few uses is not wasted.
        if each is option or (
            each.chance >= FAIR_CHANCE and not (each.pattern.aimed or first.aimed)
        ):
            if each.pattern.weapon in unused:
                attacks.append(each.attack(who.id, foe.id, others[0] if others else ""))
            unused.discard(each.pattern.weapon)
    return tuple(attacks)


def _is_overkill(option: Option, foe: Mover) -> bool:
    return isinstance(foe, Character) and 2 * foe.body.stamina <= option.harm.worst


def _widened(battle: Battle, who: Character, burst: Attack, foe: Mover) -> Attack:
    """A burst takes in as many neighbors as its shared damage should still drop."""
    fight, book = battle.fight, battle.fight.rulebook
    gun = book.weapons.get(burst.weapon)
    if gun is None or not isinstance(foe, Character) or foe.aboard:
        return burst

    extra, most = book.figure("burst-extra-dice"), book.figure("burst-targets")
    # What each of two, three and so on would take, on average.
    shares = ((gun.burst_dice + n * extra) * (gun.sides + 1) / 2 / (n + 1) for n in range(1, most))
    people, share = [foe], next(shares, 0.0)
    for _, ident in battle.foes(who) if foe.body.stamina <= share else ():
        other = fight.characters.get(ident)
        weak = (
            other and other is not foe and max(other.stamina, *(p.stamina for p in people)) <= share
        )
        if other and weak and _beside(battle, who, foe, other):
            people.append(other)
            share = next(shares, 0.0)
    return burst._replace(targets=tuple(each.id for each in people)) if people[1:] else burst


def _beside(battle: Battle, who: Character, foe: Character, other: Character) -> bool:
    """With no map, neighbors are those of one group at one range. None may be harder to hit."""
    fight = battle.fight
    alike = (other.cover, other.moving, other.prone) == (foe.cover, foe.moving, foe.prone)
    if not alike or other.aboard or brawlers(fight, who, other) or not battle.sees(who, other):
        return False
    here, there = (range_between(fight, who, each) or 0 for each in (foe, other))
    if foe.at and other.at:
        return there <= here and dist(foe.at, other.at) <= _BURST_WIDTH / 2
    return bool(foe.group) and other.group == foe.group and here == there
