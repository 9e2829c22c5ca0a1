"""Who is yet to move or act, and what each would do. Running the side does just that."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sfcore.model.actions import Action, RunSide, SquadAttack
from sfcore.model.fight import Fight
from sfcore.play.choices.prospect import prospect
from sfcore.rules.core.plan import strikes_back
from sfcore.rules.space.distance import up_to_date
from sfcore.tactics.armory import Armory
from sfcore.tactics.battle import Proposal
from sfcore.tactics.run_side import rehearse


class Line(NamedTuple):
    """One combatant's move or action. `actions` are ordinary ones, to be resolved in order.

    `chance` is the percent to hit of an attack's first roll. With no actions, `no_range_to` is the
    id of an enemy whose range must be given first.
    """

    who: str
    kind: Literal["move", "attack"]
    actions: tuple[Action, ...]
    chance: int | None = None
    no_range_to: str = ""
    why: str = ""


def plan_of(fight: Fight, run: RunSide, armory: Armory | None = None) -> list[Line]:
    """What running a side would do, in order. Attacks are as they would be after the moves."""
    fight = up_to_date(fight)
    moves, actions = rehearse(fight, run, armory)
    return [
        *(Line(each.who, "move", each.actions, why=each.why) for each in moves),
        *_attacks(fight, actions),
    ]


def attacks_are_owed(fight: Fight) -> bool:
    """Whether anyone who dropped on tied initiative has an attack still to make."""
    down = (who for who in fight.characters.values() if strikes_back(fight, who))
    return any(plan_of(fight, RunSide(who.side, (who.id,), moves=False)) for who in down)


def _attacks(fight: Fight, proposals: list[Proposal]) -> Iterator[Line]:
    for who, actions, option, no_range_to, _, why in proposals:
        chance = option.chance if option else None
        if actions and isinstance(actions[0], SquadAttack):
            chance = prospect(fight, actions[0]).hits
        yield Line(who, "attack", actions, chance, no_range_to, why)
