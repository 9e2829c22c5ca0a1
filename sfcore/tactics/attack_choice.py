"""Which of the attacks open to someone they make on one enemy."""

from math import dist
from typing import NamedTuple

from sfcore.model.actions import Attack
from sfcore.model.character import Character
from sfcore.rules.people.fittings import own_attacks
from sfcore.rules.space.distance import range_between
from sfcore.tactics.armory import FAIR_CHANCE, Option
from sfcore.tactics.battle import Battle
from sfcore.tactics.grenades import enemies_caught
from sfcore.tactics.likeness import Mover, brawlers

# The share of a drop that a punch is taken for by someone who wants only a knockout.
_KNOCKOUT = 0.1
# A burst covers neighbors within so many meters (`hit.burst`).
_BURST_WIDTH = 10
# The stances that do not simply take the most harmful attack.
_PARTICULAR = frozenset({"capture", "charge"})


class Choice(NamedTuple):
    """An option, and whom or what it is aimed at. `worth` counts all whom a blast would catch."""

    option: Option
    at: Mover
    worth: float


def best_attack(battle: Battle, who: Character, foe: Mover, meters: int) -> Choice | None:
    """The referee's last choice if it still makes sense, or what should do the most harm.

    That may be to the foe's vehicle.
    """
    stance = battle.stance(who)
    best = _best_at(battle, who, foe, meters, stance)
    fight = battle.fight
    ride = fight.ride(foe) if fight.vehicles and stance != "capture" else None
    if ride and ride.id != who.body.aboard and fight.type_of(ride).kind != "glider":
        other = _best_at(battle, who, ride, meters, stance)
        if other and not (best and (best.worth >= other.worth or who.last_setting)):
            return other
    return best


def _best_at(battle: Battle, who: Character, foe: Mover, meters: int, stance: str) -> Choice | None:
    options, last, plain = battle.armory.ranking(battle.fight, who, foe, meters)
    if plain and stance not in _PARTICULAR:
        return Choice(options[0], foe, options[0].worth) if options else None
    if stance == "charge":
        options = [each for each in options if each.melee] or options
    best = None
    for option in options:
        # Only a captor's scruples, or a blast among many on the map, can upset the ranking.
        if best is None or stance == "capture" or (option.explodes and foe.at):
            worth = _worth(battle, who, foe, meters, option, stance)
            if worth > (best.worth if best else 0):
                best = Choice(option, foe, worth)
    if last is None or (best and last.chance < min(FAIR_CHANCE, best.option.chance)):
        return best
    safe = not last.explodes or enemies_caught(battle, who, foe, meters, last)
    return Choice(last, foe, last.worth) if safe else best


def _worth(
    battle: Battle, who: Character, foe: Mover, meters: int, option: Option, stance: str
) -> float:
    """Only a captor wrestles."""
    if stance == "capture":
        worth = _worth_to_a_captor(option, foe)
    else:
        worth = 0 if option.pattern.mode == "wrestle" else option.worth
    if worth and option.explodes:
        return worth * enemies_caught(battle, who, foe, meters, option)
    return worth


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
    fight, (option, foe, _) = battle.fight, choice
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
