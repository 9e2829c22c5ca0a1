"""What one shot does to a victim whose defenses are in one state of wear, at any stamina."""

from bisect import bisect_left
from collections import defaultdict

from sfcore.analysis.odds.risks import KNOCKOUT, NO_RISK, Anatomy, Shares, both
from sfcore.dice import RoughAnswers
from sfcore.model.character import Body
from sfcore.rules.combat.volley import Shot, portion
from sfcore.rules.core.scene import Share, Victim
from sfcore.rules.people.defenses import defend, ward_off
from sfcore.rules.people.wounds import lose

# The wear that is left, the stamina lost, the risk (None if nothing got through), and the weight.
Wound = tuple[Body, int, int | None, int]
# The steps that it is handed to ask it nothing, but for rolls that odds set aside.
_DICE = RoughAnswers()


class Defenses:
    """For rules under which it does not matter where damage lands."""

    def __init__(self, victim: Victim, worn: Body, shot: Shot) -> None:
        self._victim, self.worn, self._strike = victim, worn, shot.strike
        self.warded = worn if shot.sheltered(victim) else ward_off(_DICE, victim, worn, shot.strike)
        self._wounds: dict[tuple[int, int], list[Wound]] = {}
        # How many questions the rules have been asked, for whoever pays for the work.
        self.asked = 0

    def wounds(self, points: int, places: int) -> list[Wound]:
        """Each way that these points can end, when so many places share them."""
        if (wounds := self._wounds.get((points, places))) is None:
            self.asked += 1
            if self.warded:
                worn, left = self.warded, 0
            else:
                worn, left = defend(_DICE, self._victim, self.worn, points, self._strike)
            wounds = self._past_armor(worn, left, places)
            if self._strike.burns:
                wounds = [*map(self._burnt, wounds)]
            self._wounds[points, places] = wounds
        return wounds

    def count_below(self, rising: list[int], wound: int) -> int:
        """How many of these rising totals let less than this wound through, in one place.

        More points never let fewer through, so halving finds the first that lets enough.
        """
        return bisect_left(rising, wound, key=lambda points: self.wounds(points, 1)[0][1])

    def _burnt(self, wound: Wound) -> Wound:
        """Burns add up as wear does, and enough of them put someone down."""
        worn, lost, risk, ways = wound
        if risk is None:
            return wound
        burnt = lose(_DICE, self._victim, worn, lost, "burnt")
        risk = risk if burnt.active else both(risk, KNOCKOUT)
        return burnt._replace(stamina=worn.stamina), lost, risk, ways

    def _past_armor(self, worn: Body, points: int, places: int) -> list[Wound]:
        del places
        if points:
            victim = self._victim
            worn, points = victim.steps.armor(_DICE, victim, worn, Share(points), self._strike)
        return [(worn, points, NO_RISK if points else None, 1)]


class PlacedDefenses(Defenses):
    """For rules under which it does. Weights are out of the anatomy's, once for each place."""

    def __init__(self, victim: Victim, worn: Body, shot: Shot, anatomy: Anatomy) -> None:
        super().__init__(victim, worn, shot)
        self._anatomy = anatomy

    def _past_armor(self, worn: Body, points: int, places: int) -> list[Wound]:
        victim, anatomy = self._victim, self._anatomy
        if not points:
            return [(worn, 0, None, anatomy.out_of**places)]
        wounds: list[Wound] = []
        for (body, shares), orders in self._shared_out(worn, points, places).items():
            lost = through = sum([each for each, _ in shares])
            if not through:
                bruised = victim.steps.stopped(_DICE, victim, body, points, self._strike)
                lost = body.stamina - bruised.stamina
            for risk, ways in anatomy.risks(shares).items():
                wounds.append((body, lost, risk if through else None, ways * orders))
            self.asked += places
        return wounds

    def _shared_out(self, worn: Body, points: int, places: int) -> dict[tuple[Body, Shares], int]:
        """Armor meets the shares in turn. Orders of zones that end alike are counted together."""
        victim, strike, armor = self._victim, self._strike, self._victim.steps.armor
        landed: dict[tuple[Body, Shares], int] = {(worn, ()): 1}
        for number in range(places):
            share, before, landed = portion(points, places, number), landed, defaultdict(int)
            for (body, shares), orders in before.items():
                for zone, (location, _) in enumerate(self._anatomy.zones):
                    after, through = armor(_DICE, victim, body, Share(share, location), strike)
                    landed[after, tuple(sorted([*shares, (through, zone)]))] += orders
                    self.asked += 1
        return landed
