"""The referee's say over the fog."""

from sfcore.dice import Dice
from sfcore.model.actions import ResetFog, Reveal
from sfcore.model.fight import Fight
from sfcore.model.seen import Seen
from sfcore.rules.core.plan import Plan
from sfcore.rules.space.charts import remembering, whole_chart


def _showing(fight: Fight, ids: tuple[str, ...], *, shown: bool) -> Plan:
    for each in ids:
        fight.piece(each, "targets")
    others = tuple(each for each in fight.seen.revealed if each not in ids)
    revealed = (*others, *dict.fromkeys(ids)) if shown else others

    def run(dice: Dice) -> Fight:
        for each in ids:
            dice.tell("revealed" if shown else "left-to-fog", each)
        return fight._replace(seen=fight.seen._replace(revealed=revealed))

    return Plan(run)


def plan_reveal(fight: Fight, action: Reveal) -> Plan:
    def run(dice: Dice) -> Fight:
        dice.tell("ground-revealed", "")
        return remembering(fight, whole_chart(fight))

    return _showing(fight, action.targets, shown=True) if action.targets else Plan(run)


def plan_reset_fog(fight: Fight, action: ResetFog) -> Plan:
    def run(dice: Dice) -> Fight:
        dice.tell("fog-reset", "")
        return fight._replace(seen=Seen(), glimpses={})

    return _showing(fight, action.targets, shown=False) if action.targets else Plan(run)
