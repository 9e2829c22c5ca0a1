"""Dice with which nobody drops, so that nothing can change a plan on the way."""

from sfcore import RecordedDice


class Missing(RecordedDice):
    def lookup(self, ask, who, pool, bands):
        return bands[-1].outcome if ask in {"to-hit", "stray"} else bands[0].outcome

    def total(self, ask, who, pool):
        return pool.number + pool.bonus
