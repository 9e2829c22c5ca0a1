"""The chance to hit each enemy on the map. In a crowd it follows the tap, and never delays it."""

from collections.abc import Mapping

from referee.fight.state import FightDesk
from referee.ui.form import Form
from sfcore.analysis.map.hit_chances import chance_to_hit, enemy_tokens, mark_for
from sfcore.errors import BadInputError
from sfcore.model.actions import Attack, SquadAttack
from sfcore.model.fight import Fight
from sfcore.rules.combat.arsenal import fired_row
from sfcore.rules.space.distance import carrier, position

_AT_ONCE = 8
Attacks = Mapping[str, Attack | SquadAttack]


def attacks_to_weigh(desk: FightDesk, form: Form) -> Attacks:
    """The drafted attack as it would be made on each enemy, by their id."""
    fight, action, aiming = desk.fight, form.action, form.aiming
    if desk.panel != "attack" or position(fight, actor := desk.actors[0]) is None:
        return {}
    if actor.id not in fight.squads and not (aiming and fired_row(fight, aiming)):
        return {}
    chosen = carrier(fight, desk.targets[0]).id if desk.targets else ""
    attacks: dict[str, Attack | SquadAttack] = {}
    for enemy in enemy_tokens(fight, actor):
        if enemy.id == chosen and isinstance(action, Attack | SquadAttack):
            attacks[enemy.id] = action
        elif aiming:
            attacks[enemy.id] = aiming._replace(targets=(mark_for(fight, enemy),))
        else:
            attacks[enemy.id] = SquadAttack(actor.id, enemy.id)
    return attacks


class HitChances:
    def __init__(self) -> None:
        self._fight: Fight | None = None
        self._attacks: Attacks = {}
        self._known: dict[Attack | SquadAttack, int | None] = {}
        self.waiting: list[Attack | SquadAttack] = []

    def follow(self, fight: Fight, attacks: Attacks) -> None:
        if fight is not self._fight:
            self._fight, self._known = fight, {}
        self._attacks = attacks
        self.waiting = [each for each in attacks.values() if each not in self._known]
        if len(self.waiting) <= _AT_ONCE:
            self.work()

    @property
    def shown(self) -> dict[str, int | None]:
        """Those that are known so far, by the enemy's id. None is out of range."""
        known = self._known
        return {ident: known[each] for ident, each in self._attacks.items() if each in known}

    def work(self) -> bool:
        """True if there is news."""
        waiting, self.waiting = self.waiting, []
        if self._fight:
            try:
                self._known |= {each: chance_to_hit(self._fight, each) for each in waiting}
            except BadInputError:
                self._attacks = {}  # The readout says what is wrong with the attack.
        return bool(waiting)
