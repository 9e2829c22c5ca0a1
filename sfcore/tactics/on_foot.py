"""How people on foot move, by their stance."""

from sfcore.model.actions import Act, Action, Advance, Edit
from sfcore.model.character import Character, Gait
from sfcore.model.players_side import players_side
from sfcore.rules.combat.melee import opponents, reach
from sfcore.rules.people.abilities import is_wounded, pace
from sfcore.rules.space.chases import in_a_chase
from sfcore.rules.space.distance import party
from sfcore.rules.space.sight import ground_decides
from sfcore.tactics.armory import FAIR_CHANCE
from sfcore.tactics.battle import Battle
from sfcore.tactics.first_aid import at_hand, call_for, within_a_run
from sfcore.tactics.fitted import reach_of_best_blow
from sfcore.tactics.going import Step, among_obstacles, away_from, beside, toward, walk_to
from sfcore.tactics.ground import cover_near, has_cover
from sfcore.tactics.reloading import can_be_fired
from sfcore.tactics.settings import gun_row
from sfcore.tactics.targets import Mark, pick, ward_of

# How near a guard keeps to their ward.
AT_THEIR_SIDE = 5
# Those in cover put up with a chance as low as this before they leave it.
CHANCE_FROM_COVER = FAIR_CHANCE // 2
_STAY_PUT = frozenset({"hold", "take-cover"})


def moves_on_foot(battle: Battle, who: Character) -> tuple[Action, ...]:
    """Nothing, if they stay as they are."""
    stance = battle.stance(who)
    if stance in _STAY_PUT:
        return _holding(battle, who, stance)
    if stance == "flee":
        return _fleeing(battle, who) or _halting(who)
    step = _step(battle, who, stance, pick(battle, who))
    return (step,) if step else _halting(who)


def _halting(who: Character) -> tuple[Action, ...]:
    return (Edit((who.id,), {"moving": "walking"}),) if who.moving == "running" else ()


def _holding(battle: Battle, who: Character, stance: str) -> tuple[Action, ...]:
    fight, actions = battle.fight, _halting(who)
    # A chase carries along whoever has not stopped.
    if who.moving != "stationary" and party(fight, who) in in_a_chase(fight):
        actions = (Advance((who.id,), 0),)
    if stance != "take-cover" or opponents(fight, who):
        return actions
    if not ground_decides(fight, who):
        return actions if who.cover else (*actions, _taking_cover(battle, who))
    mark = pick(battle, who)
    step = mark and _into_cover(battle, who, mark, "running")
    return (step,) if step else actions


def _into_cover(battle: Battle, who: Character, mark: Mark, gait: Gait) -> Step | None:
    """Cover that the ground gives from their target."""
    fight = battle.fight
    if not among_obstacles(battle, who, mark.foe) or opponents(fight, who):
        return None
    return walk_to(who, cover_near(battle, who, mark.foe, pace(fight, who, gait)))


def _taking_cover(battle: Battle, who: Character) -> Action:
    """The stance says that there is some: hard if a friend has found that (`our.taking-cover`)."""
    friends = (each for each in battle.fight.characters.values() if each.side == who.side)
    hard = any(each.cover == "hard" and not each.aboard for each in friends)
    return Edit((who.id,), {"cover": "hard" if hard else "soft"})


def _fleeing(battle: Battle, who: Character) -> tuple[Action, ...]:
    foes = battle.foes(who)
    step = away_from(battle, who, battle.mover(foes[0][1])) if foes else None
    if step is None:
        return ()
    return (Act(who.id, "disengage"), step) if opponents(battle.fight, who) else (step,)


def _step(battle: Battle, who: Character, stance: str, mark: Mark | None) -> Step | None:
    fight, foe = battle.fight, mark.foe if mark else None
    if who.skills.get("medical") and (call := call_for(battle, who, mark, within_a_run)):
        patient, near = fight.characters[call.treat.target], at_hand(fight, who)
        return beside(battle, who, patient, foe, near) if call.meters > near else None
    if stance == "guard":
        ward = ward_of(battle, who)
        if ward:
            return beside(battle, who, ward, foe, AT_THEIR_SIDE)
    if mark is None:
        return None
    if _stays(battle, who, stance, mark):
        if mark.choice is None or mark.choice.option.melee:
            return None
        return _into_cover(battle, who, mark, "walking") if fight.obstacles else None
    shoots = fight.obstacles and stance != "charge"
    return toward(battle, who, mark.foe, sight_within=_gunshot(battle, who) if shoots else 0)


def _gunshot(battle: Battle, who: Character) -> int:
    """The longest range of what they have to shoot or throw."""
    book = battle.fight.rulebook
    guns = (gun_row(book, each.id) for each in who.weapons if can_be_fired(battle, who, each))
    return max((meters for gun in guns if gun for meters in gun.ranges), default=0)


def _stays(battle: Battle, who: Character, stance: str, mark: Mark) -> bool:
    if not who.stance and _hangs_back(battle, who, mark):
        return True
    if battle.stance(mark.foe) == "flee":
        return not mark.fair and _is_outrun(battle, who, mark)
    if stance == "charge":
        return False
    if who.attacks and mark.meters > reach_of_best_blow(battle.fight, who):
        return False
    if mark.content:
        return True
    tolerable = mark.choice is not None and mark.choice.option.chance >= CHANCE_FROM_COVER
    return tolerable and bool(who.cover or has_cover(battle.fight, who, mark.foe))


def _hangs_back(battle: Battle, who: Character, mark: Mark) -> bool:
    """Unasked, a player's character leaves no cover, and the badly wounded do not close in."""
    fight = battle.fight
    if is_wounded(who) and who.kind == "person":
        # When only the wounded are left, someone has to end it.
        left = (fight.characters.get(each) for each in battle.up)
        weaker = isinstance(mark.foe, Character) and who.stamina < mark.foe.stamina
        if weaker or any(each and not is_wounded(each) for each in left):
            return not opponents(fight, who)
    if not (who.cover or (fight.obstacles and mark.choice)) or who.side != players_side(fight):
        return False
    return bool(who.cover or has_cover(fight, who, mark.foe)) and not opponents(fight, who)


def _is_outrun(battle: Battle, who: Character, mark: Mark) -> bool:
    """Whether an enemy in plain sight is more than a run away, and at least as fast."""
    fight, run = battle.fight, pace(battle.fight, who, "running")
    foe = fight.ride(mark.foe) or mark.foe
    theirs = pace(fight, foe, "running") if isinstance(foe, Character) else foe.craft.speed
    if fight.obstacles and isinstance(foe, Character) and foe.moving != "running":
        return False  # They may be cornered.
    far = mark.meters > run + reach(fight.rulebook, who)
    return far and theirs >= run and battle.sees(who, mark.foe)
