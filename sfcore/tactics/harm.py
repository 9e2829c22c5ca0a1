"""How much good a hit should do, judged by trial hits under the real rules."""

from collections.abc import Hashable
from typing import NamedTuple

from sfcore.dice import RandomDice
from sfcore.model.character import Body, Character
from sfcore.model.conditions import Condition, find
from sfcore.model.sheet_fields import MOST_STAMINA
from sfcore.rules.combat.volley import Volley
from sfcore.rules.core.scene import Scene, coloured
from sfcore.tactics.likeness import Builds, Mover, seat, spent

TRIALS = 12
# What these are worth, where dropping the target is 1.
DAMAGED_VEHICLE, HELD, WORN_DEFENSE = 0.5, 0.25, 0.01


class Harm(NamedTuple):
    """The share of a drop that one hit brings, and the most stamina that it could take."""

    share: float
    worst: int = 0


class Harms:
    """A hit is tried on the foe unhurt, less any spent defense, so wounds change nothing."""

    def __init__(self, builds: Builds) -> None:
        self._builds = builds
        self._known: dict[Hashable, Harm] = {}

    def of(self, volley: Volley, foe: Mover) -> Harm:
        shot, fight = volley.shots[0], volley.stage.fight
        strike, holds = shot.strike, shot.aim.attack.mode == "wrestle" or bool(shot.strike.holder)
        # More poison or another hold adds nothing to one that they already have.
        already = _afflictions(foe) if strike.venom[0] or holds else ()
        target = None
        if isinstance(foe, Character):
            target = self._builds.number(foe), spent(fight.rulebook, foe)
        shelter = seat(fight, foe), shot.aim.attacker.aboard == (foe.aboard or foe.id)
        key = strike._replace(holder=""), holds, already, target, shelter
        if key not in self._known:
            self._known[key] = _tried(volley, foe, already)
        return self._known[key]


def _afflictions(foe: Mover) -> tuple[str, ...]:
    return tuple(kind for kind in ("poisoned", "pinned") if find(foe.conditions, kind))


def _trials(volley: Volley, scene: Scene) -> list[Scene]:
    shot, hit = volley.shots[0], coloured(volley.stage.fight.rulebook, "green")
    # Each has its own dice, or a crash or a bystander in one would change the rolls of the next.
    return [shot.hit(RandomDice(seed), scene, hit) for seed in range(TRIALS)]


def _tried(volley: Volley, foe: Mover, already: tuple[str, ...]) -> Harm:
    stage = volley.stage
    if not isinstance(foe, Character):
        place = stage.rides[foe.id].place
        damaged = sum(each.worst[place] > 0 for each in _trials(volley, stage.scene))
        return Harm(DAMAGED_VEHICLE * damaged / TRIALS)
    victim, (suit, screen) = stage.victims[foe.id], spent(stage.fight.rulebook, foe)
    body = Body(
        foe.scores["sta"],
        suit_wear=MOST_STAMINA if suit else 0,
        seu=0 if screen else MOST_STAMINA,
        aboard=foe.aboard,
    )
    after = [
        each.bodies[victim.place] for each in _trials(volley, stage.scene.with_body(victim, body))
    ]
    losses = [_lost(body, each, already, stage.fight.turn) for each in after]
    shares = [_share(body, each, lost, already) for each, lost in zip(after, losses, strict=True)]
    pool = volley.shots[0].strike.pool
    most = pool.top + pool.bonus
    return Harm(sum(shares) / TRIALS, max(*losses, most) if any(losses) else 0)


def _lost(before: Body, after: Body, already: tuple[str, ...], turn: int) -> int:
    """Poison that is yet to work counts too, unless it is among what they have `already`."""
    poison: Condition | None = None if "poisoned" in already else after.has("poisoned")
    to_come = poison.amount * (poison.until - turn) if poison and poison.until else 0
    return before.stamina - after.stamina + to_come


def _share(before: Body, after: Body, lost: int, already: tuple[str, ...]) -> float:
    if not after.active or after.has("entangled"):
        return 1
    worn = after._replace(conditions=()) != before
    held = HELD if after.has("pinned") and "pinned" not in already else 0
    return max(min(1, lost / before.stamina + held), WORN_DEFENSE if worn else 0)
