"""Whom the odds must follow to answer a question about one piece.

Given the rolls that they share, to hit and for damage, each vehicle with those aboard and each
person on foot fares apart from the rest. So the work for five is five times that for one.
"""

from collections.abc import Sequence
from typing import TypeVar

from sfcore.dice import Band, Pool, RoughAnswers
from sfcore.rules.combat.volley import Shot
from sfcore.rules.core.scene import Ride, Target, Victim
from sfcore.rules.stage import Stage

T = TypeVar("T")


def exposed(shots: Sequence[Shot], ident: str) -> bool:
    """Whether the shots might strike them, other than through a crash."""
    return any(_strikes(shot, ident) for shot in shots)


def _strikes(shot: Shot, ident: str) -> bool:
    if shot.strike.grenade or ident == shot.aim.attack.bystander:
        return True
    return any(each.id == ident for each in shot.targets)


def followed(shots: Sequence[Shot], *about: Target) -> set[str]:
    """The ids of these, and of all whose fate bears on theirs."""
    ids = {ident for each in about for ident in _bound_up_with(shots, each)}
    # The chance of a later shot depends on what has become of all its targets.
    for shot in reversed(shots[1:]):
        if any(_strikes(shot, ident) for ident in ids):
            ids.update(ident for each in shot.targets for ident in _bound_up_with(shots, each))
    return ids


def _bound_up_with(shots: Sequence[Shot], target: Target) -> list[str]:
    ride = target.ride if isinstance(target, Victim) else target
    if not isinstance(ride, Ride):
        return [target.id]
    # One blast strikes a vehicle before its driver, but a glider falls with its wearer.
    too_late = len(shots) == 1 and shots[0].strike.grenade and ride.type.kind != "glider"
    driver = ride.vehicle.driver
    if driver and not too_late and exposed(shots, driver):
        return [target.id, ride.id, driver]
    return [target.id, ride.id]


def hits_alike(shots: Sequence[Shot], stage: Stage, ids: set[str]) -> bool:
    """Whether, of these, only vehicles can be struck. They take no notice of how well."""
    return all(
        each in stage.rides or (each in stage.victims and not exposed(shots, each)) for each in ids
    )


class AnyHit(RoughAnswers):
    """Follows one hit for all the colours and lucky rolls."""

    def lookup(self, ask: str, who: str, pool: Pool, bands: Sequence[Band[T]]) -> T:
        if ask == "to-hit":
            return self.lookup_roughly(ask, who, pool, bands, bool)
        return super().lookup(ask, who, pool, bands)
