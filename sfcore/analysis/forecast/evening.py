"""A forecast of several encounters in a row, with the party cared for between them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sfcore.analysis.forecast.opening import USUAL_RANGE, Opening, opening
from sfcore.analysis.forecast.playout import Ending, play_out
from sfcore.analysis.forecast.results import (
    ForecastResult,
    Interval,
    Runs,
    fights_in,
    result_of,
    share,
)
from sfcore.analysis.forecast.tally import Fact, Tally, facts_of, line_up
from sfcore.dice import Dice
from sfcore.dice.budget import Sliced
from sfcore.errors import BadInputError, one_of
from sfcore.evening.encounters import begin
from sfcore.evening.party import as_they_stand, party_from
from sfcore.model.actions import PatchUp, ReloadAll, Rest
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.rules.plans import carry_out
from sfcore.tactics.armory import Armory
from sfcore.tactics.battle import Battle
from sfcore.tactics.line_up import still_counts

# The hour lets the stunned wake and the entangled get free.
BETWEEN = (PatchUp(), ReloadAll(), Rest(hours=1))
# Each is "drops" or "dies", with an id in the party.
_Losses = set[tuple[str, str]]


class EveningResult(NamedTuple):
    """In each encounter the party's side is first, and its drops and deaths are those so far.

    `survives` is the chance that every fight ends and none is lost, and `undecided` that none is
    lost but one is a stalemate. `stays_dead` is by each member's id in the last encounter, once
    the medic has done what can be done.
    """

    titles: tuple[str, ...]
    encounters: tuple[ForecastResult, ...]
    survives: Interval
    undecided: Interval
    stays_dead: dict[str, Interval]


class EncounterError(BadInputError):
    """What is wrong with the encounter at this `number` of the list, from 0."""

    def __init__(self, number: int, error: BadInputError) -> None:
        super().__init__(str(error))
        self.number = number


def check_party(home: Fight) -> None:
    if not any(home.pieces()):
        raise BadInputError("nobody is in the party yet; add them on the Party screen")
    if not any(still_counts(home, each) for each in home.pieces()):
        raise BadInputError("nobody in the party is up")


class _Leg:
    """One encounter. `fight` is how it would begin with the party as it stands now."""

    def __init__(
        self, encounter: Fight, fight: Fight, meters: int, fleeing: Collection[str] | None
    ) -> None:
        self.encounter, self.side = encounter, fight.players
        self._meters, self._fleeing = meters, fleeing
        self.start = start = self.opening(fight)
        if self.side not in start.sides:
            raise BadInputError("none of the party would be in it")
        # Each member's id in the party, by their id here.
        self.members = members = fight.evening.members
        own = [each for each in members if each in fight.characters or each in start.everyone]
        sides = {self.side: list(dict.fromkeys([*own, *start.sides[self.side]]))}
        sides |= {side: ids for side, ids in start.sides.items() if side != self.side}
        self.line_up = line_up(start._replace(sides=sides), meters)
        # Plans are kept from run to run, as between the playings of one fight.
        self.armory = Armory(fight)

    def opening(self, fight: Fight) -> Opening:
        if self._fleeing is None:
            return opening(fight, self._meters)
        return opening(fight, self._meters, [s for s in self._fleeing if s in fight.sides])

    def facts(self, start: Opening | None, ending: Ending | None, losses: _Losses) -> set[Fact]:
        """With the `losses` so far. If the party never came to it, the next side listed wins."""
        here = {ident: own for own, ident in self.members.items()}
        facts = {Fact(kind, here[ident]) for kind, ident in losses if ident in here}
        if any(each.kind == "dies" for each in facts):
            facts.add(Fact("anyone-dies", self.side))
        if start and ending:
            return facts | facts_of(self.line_up.sides, start.fight, ending)
        return facts | {Fact("wins", self.line_up.sides[1].name)}


class EveningForecast(Runs):
    """Plays the encounters in order, as often as asked. A seed gives the same runs in any batches.

    With `under_way`, the first is a fight that the party is already in.
    """

    def __init__(
        self,
        home: Fight,
        encounters: Sequence[Fight],
        seed: int | None = None,
        assumed_range: int = USUAL_RANGE,
        fleeing: Collection[str] | None = None,
        *,
        under_way: bool = False,
    ) -> None:
        if not encounters:
            raise BadInputError("there is no encounter to forecast")
        if not under_way:
            check_party(home)
        super().__init__(seed)
        self._home = home
        self._legs: list[_Leg] = []
        for number, each in enumerate(encounters):
            try:
                fight = each if under_way and not number else _begun(each, home)
                self._legs.append(_Leg(each, fight, assumed_range, fleeing))
            except BadInputError as error:
                raise EncounterError(number, error) from None
        for side in fleeing or ():
            one_of(side, {s: s for leg in self._legs for s in leg.start.sides}, "flees", "side")
        self.line_ups = tuple(leg.line_up for leg in self._legs)

    def _run(self, dice: Dice) -> Sliced[set[Fact]]:
        home, lost, facts = self._home, False, set[Fact]()
        so_far = {("dies", each.id) for each in home.characters.values() if each.is_dead}
        for number, leg in enumerate(self._legs):
            start = ending = None
            if not lost and (start := self._start_of(leg, home, first=not number)):
                ending = yield from play_out(start, Battle(start.first_turn, dice, leg.armory))
                so_far |= _losses(leg, ending)
                home = as_they_stand(home, ending.fight)
            lost = ending is None or leg.side not in {*ending.standing, *ending.escaped}
            facts.update(each._replace(leg=number) for each in leg.facts(start, ending, so_far))
            if not lost:
                yield
                home = _cared_for(dice, home)
        if not lost:
            stalled = any(each.kind == "stalemate" for each in facts)
            facts.add(Fact("undecided" if stalled else "survives"))
        dead = {each.id for each in home.pieces() if each.is_dead}
        last = self._legs[-1].members.items()
        return facts | {Fact("stays-dead", own) for own, ident in last if ident in dead}

    def _start_of(self, leg: _Leg, home: Fight, *, first: bool) -> Opening | None:
        """None if nobody is left to fight it."""
        if first:
            return leg.start
        fight = _begun(leg.encounter, home)
        able = any(still_counts(fight, fight.piece(each)) for each in fight.evening.members)
        return leg.opening(fight) if able else None

    @property
    def result(self) -> EveningResult:
        return evening_result(self.tally)


def evening_result(tally: Tally) -> EveningResult:
    counts = Counter(dict(tally.counts))
    runs, party = fights_in(counts), tally.line_ups[-1].sides[0]
    return EveningResult(
        tuple(each.title for each in tally.line_ups),
        tuple(result_of(tally, leg) for leg in range(len(tally.line_ups))),
        share(counts[Fact("survives")], runs),
        share(counts[Fact("undecided")], runs),
        {own: share(counts[Fact("stays-dead", own)], runs) for own in party.members},
    )


def in_a_row(
    fights: Sequence[Fight], seed: int | None, assumed_range: int, fleeing: Collection[str] | None
) -> EveningForecast:
    """The players' side of the first fight goes on to take the players' place in each other."""
    if not (side := players_side(fights[0])):
        raise BadInputError('say whose side goes on, such as players = "crew"', "players")
    one_of(side, fights[0].sides, "players", "side")
    home, first = party_from(fights[0], side, "")
    later = [each._replace(players=players_side(each) or side) for each in fights[1:]]
    return EveningForecast(home, [first, *later], seed, assumed_range, fleeing, under_way=True)


def _begun(encounter: Fight, home: Fight) -> Fight:
    """The fallen come too, and do nothing, so that every run has the same line-up to count."""
    return begin(encounter, home, with_the_fallen=True)


def _losses(leg: _Leg, ending: Ending) -> _Losses:
    """Who dropped and who died, by their ids in the party."""
    fight, members = ending.fight, leg.members
    there = [piece for each in members if (piece := fight.find(each))]
    fighters = [each for each in there if each.id in leg.line_up.sides[0].members]
    dropped = {("drops", members[each]) for each in ending.dropped if each in members}
    return dropped | {("dies", members[each.id]) for each in fighters if each.is_dead}


def _cared_for(dice: Dice, home: Fight) -> Fight:
    for action in BETWEEN:
        home = carry_out(home, action, dice, force=True)
    return home
