"""How a chase ends: those who flee get away, or one of the drivers spins out."""

from sfcore.model.actions import Act, Edit
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.model.vehicle import Vehicle
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.distance import carrier
from sfcore.rules.vehicles.speed import top_speed
from sfcore.tactics.attack_choice import best_attack
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.crews import Crew
from sfcore.tactics.likeness import Mover
from sfcore.tactics.stances import STAY_PUT
from sfcore.tactics.thrift import HOPELESS

# How far ahead of every enemy those who flee have got away, and how far if nobody can follow.
GETAWAY, HEAD_START = 500, 300
# A quarry that spins out is caught by a pursuer this near.
CAUGHT = 250
# Nobody keeps after a quarry that would take more turns than this to catch.
_LONGEST_PURSUIT = 8


def getting_away(battle: Battle, piece: Mover) -> Edit | None:
    """Leaving the fight, if they are clear. A driver takes the vehicle, and everyone aboard."""
    foes = battle.foes(piece)
    if not foes or foes[0][0] <= HEAD_START:
        return None
    runner = battle.fight.ride(piece) or piece
    if isinstance(runner, Vehicle):
        if not runner.craft.under_way or (runner.driver or piece.id) != piece.id:
            return None
        speed = runner.craft.speed
    else:
        speed = pace(battle.fight, runner, "running")
    near = ((meters, battle.mover(ident)) for meters, ident in foes if meters <= GETAWAY)
    if any(
        _follows(battle, foe, speed, m) or _has_a_shot(battle, foe, piece, m) for m, foe in near
    ):
        return None
    return Edit((runner.id,), {"gone": "fled"})


def gain_on(fight: Fight, hunter: Mover, speed: int) -> int:
    """The most meters that they can make up, before they tire of it, on one at this speed."""
    best = (
        top_speed(fight, hunter) if isinstance(hunter, Vehicle) else pace(fight, hunter, "running")
    )
    return _LONGEST_PURSUIT * (best - speed)


def _follows(battle: Battle, foe: Mover, speed: int, meters: int) -> bool:
    hunter = battle.fight.ride(foe) or foe
    return battle.stance(hunter) not in STAY_PUT and gain_on(battle.fight, hunter, speed) >= meters


def _has_a_shot(battle: Battle, foe: Mover, piece: Mover, meters: int) -> bool:
    choice = isinstance(foe, Character) and best_attack(battle, foe, piece, meters)
    return bool(choice and choice.option.chance >= HOPELESS)


def spun_out(battle: Battle, driver: Character) -> Proposal | None:
    """If they have just lost control and stopped, a quarry is caught and a pursuer gives up."""
    fight, ride = battle.fight, battle.fight.vehicles[driver.body.aboard]
    if ride.craft.speed or ride.driver != driver.id or not ride.craft.has("recovering"):
        return None
    if not (foes := battle.foes(driver)):
        return None
    crew, (meters, ident) = Crew(battle, ride), foes[0]
    foe = carrier(fight, battle.mover(ident))
    if battle.stance(ride) == "flee":
        if meters > CAUGHT or not (isinstance(foe, Vehicle) and foe.is_up):
            return None
        why = f"caught by {foe.name}"
        if not (crew.has_ammunition or driver.side == players_side(fight)):
            return Proposal(driver.id, (Edit((ride.id,), {"gone": "surrendered"}),), why=why)
        return Proposal(driver.id, (crew.ordered("attack"), Act(driver.id, "wait")), why=why)
    outrun = isinstance(foe, Vehicle) and foe.craft.speed > ride.craft.acceleration
    if not (outrun and crew.has_only_runners_left):
        return None
    why = f"spun out, and has lost {foe.name}"
    return Proposal(driver.id, (crew.ordered("hold"), Act(driver.id, "wait")), why=why)
