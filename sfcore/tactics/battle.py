"""A fight as the tactics follow it: who is up, whom each is after, and how far apart they are."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from itertools import compress
from operator import is_not
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Act, Action, Advance, Attack, Initiative, SquadAttack, Walk
from sfcore.model.fight import Fight, Member, Piece
from sfcore.model.vehicle import Vehicle
from sfcore.rules.combat.attacks import plan_attack
from sfcore.rules.combat.in_turn import aftermath
from sfcore.rules.combat.wrestling import part_melees
from sfcore.rules.plans import Planned, plan
from sfcore.rules.space.sight import sees
from sfcore.rules.space.trails import concealed
from sfcore.tactics.armory import Armory, Option
from sfcore.tactics.likeness import Mover
from sfcore.tactics.line_up import line_up, still_counts
from sfcore.tactics.measurements import Foe, Foes, Measurements
from sfcore.tactics.stances import being_chased, orders_of

# These drop and free nobody, so nothing follows them. Only the steps move anyone.
_STEPS, _ROUTINE = (Walk, Advance), ("wait", "reload")


class Proposal(NamedTuple):
    """What one combatant would do: ordinary actions, in order.

    An attack has the `option` that it was made from. With no actions, `no_range_to` names an
    enemy whose range must be given first. `why` is the reason for what would be a puzzle.
    """

    who: str
    actions: tuple[Action, ...] = ()
    option: Option | None = None
    no_range_to: str = ""
    gets_away: bool = False
    why: str = ""


class Battle:
    def __init__(self, fight: Fight, dice: Dice, armory: Armory | None = None) -> None:
        self.fight = fight
        self.dice = dice
        self.armory = armory or Armory(fight)
        # Each side's combatants in the order in which they act, be they up, down or yet to come.
        whole = fight.with_waiting()
        self.sides = line_up(whole)
        # Nobody hides by the tactics, so with none hidden now there will be none.
        self.hiding = any(each.hidden for each in whole.pieces())
        self._everyone = {each for ids in self.sides.values() for each in ids}
        self._movers = {
            side: [each for each in ids if each not in whole.squads]
            for side, ids in self.sides.items()
        }
        self.up = {each for each in self._everyone if still_counts(fight, fight.find(each))}
        # Whom each is after, and at what range they last were. Friends go by it to spread out.
        self.aims: dict[str, Foe] = {}
        self.attackers: defaultdict[str, int] = defaultdict(int)
        # Who is seeing to each patient or driverless vehicle, by the turn.
        self.claims: dict[tuple[int, str], str] = {}
        self._ranges = Measurements()
        self._planned: tuple[Fight, Action, Planned] | None = None
        for who in fight.characters.values():
            if who.last_target and who.id in self.up:
                self.aim(who.id, (0, who.last_target))

    def afresh(self, dice: Dice) -> "Battle":
        """Another playing from here, which shares the line-up and the armory."""
        other = copy(self)
        other.dice, other.up, other.claims = dice, {*self.up}, {}
        other.aims, other.attackers = {**self.aims}, self.attackers.copy()
        other._ranges = self._ranges.copy()
        return other

    def measure_up(self) -> None:
        """Take everyone's ranges now, for all the playings from here to start with."""
        for ident in self.up.difference(self.fight.squads):
            self.foes(self.mover(ident))

    def mover(self, ident: str) -> Mover:
        return self.fight.characters.get(ident) or self.fight.vehicles[ident]

    @cached_property
    def _chased(self) -> set[str]:
        return being_chased(self.fight)

    def stance(self, piece: Member) -> str:
        """With no orders they attack, or flee if they are being chased."""
        if piece.stance and type(piece) is not Vehicle:
            return piece.stance
        if stance := orders_of(self.fight, piece, "stance"):
            return stance
        return "flee" if (piece.aboard or piece.id) in self._chased else "attack"

    def knows_of(self, other: Piece) -> bool:
        return not (self.hiding and concealed(self.fight, other))

    def sees(self, one: Piece, other: Piece) -> bool:
        if self.hiding and concealed(self.fight, other):
            return False
        return not self.fight.obstacles or sees(self.fight, one, other)

    def enemies(self, piece: Piece) -> list[str]:
        """The ids of those on other sides who are up and not hidden. Squads fight only squads."""
        own, ids = piece.side or self.fight.side_of(piece.id), list[str]()
        for side, members in self._movers.items():
            if side != own:
                ids += filter(self.up.__contains__, members)
        return [each for each in ids if self.knows_of(self.mover(each))] if self.hiding else ids

    def meters(self, one: Mover, other: Mover) -> int | None:
        return self._ranges.between(self.fight, one, other)

    def ranges(self, piece: Mover, ids: list[str]) -> Foes:
        """To those of these whose range is known, the nearest first."""
        return self._ranges.nearest_first(self.fight, piece, ids)

    def foes(self, piece: Mover) -> Foes:
        return self.ranges(piece, self.enemies(piece))

    def aim(self, ident: str, foe: Foe | None) -> None:
        """Someone who is down may yet strike back, but is after nobody."""
        old = self.aims.pop(ident, None)
        if old:
            self.attackers[old[1]] -= 1
        if foe and ident in self.up:
            self.aims[ident] = foe
            self.attackers[foe[1]] += 1

    def claim(self, ident: str, job: str) -> bool:
        """Take on a patient or a vehicle for this turn, unless someone else has."""
        return self.claims.setdefault((self.fight.turn, job), ident) == ident

    def allows(self, action: Action) -> bool:
        """Whether the rules allow it now. Doing it next does not plan it again."""
        return self._plan(action) is not None

    def warnings(self, action: Action) -> set[str] | None:
        """The codes of what the rules remind a referee of, or None if they forbid it."""
        planned = self._plan(action)
        return {each.code for each in planned.objections} if planned else None

    def supposing(self, action: Action) -> "Battle":
        """As it would be after an action that needs no dice."""
        other = self.afresh(self.dice)
        other.attempt(action)
        return other

    def _plan(self, action: Action) -> Planned | None:
        if self._planned and self._planned[0] is self.fight and self._planned[1] is action:
            return self._planned[2]
        try:
            planned = self._plan_of(action)
        except BadInputError:
            return None
        if planned.objections and any(each.binding for each in planned.objections):
            return None
        self._planned = self.fight, action, planned
        return planned

    def _plan_of(self, action: Action) -> Planned:
        if isinstance(action, SquadAttack):
            return self.armory.fusillade(self.fight, action)
        return plan(self.fight, action)

    def attempt(self, action: Action) -> None:
        """Carry it out, unless the rules forbid it."""
        planned = self._plan(action)
        if planned is None:
            return
        if isinstance(action, _STEPS):
            self.fight = planned.run(self.dice)
            self._ranges.moved(action.by)
            if any(self.fight.characters[each].body.has("engaged") for each in action.by):
                self.fight = part_melees(self.fight)
        elif isinstance(action, Initiative) or (
            isinstance(action, Act) and action.deed in _ROUTINE
        ):
            self.fight = planned.run(self.dice)
        else:
            self._go_on(aftermath(self.dice, planned.run(self.dice)))

    def do(self, proposal: Proposal) -> None:
        """Carry out a proposal that was made for the fight as it stands."""
        for number, action in enumerate(proposal.actions):
            if not isinstance(action, Attack):
                self.attempt(action)
            elif proposal.option and not number and not action.targets[1:]:
                self._strike(proposal.option, action)
            elif not number or self.fight.piece(action.targets[0]).is_up:
                self.attempt(action)

    def _strike(self, option: Option, attack: Attack) -> None:
        dice = self.dice
        # The log holds on to what it is told of, so it is never told of a plan that is used again.
        if dice.listens:
            volley = plan_attack(self.fight, attack)
        else:
            volley = self.armory.volley(self.fight, option, attack)
        scene, stage = volley.roll(dice), volley.stage
        after = volley.commit(dice, scene)
        hit = scene is not stage.scene
        if option.explodes or (hit and stage.rides) or (option.melee and after.vehicles):
            self._go_on(aftermath(dice, after))
            return
        # Only blows bring two together, and nobody else's range changes.
        if after.gaps is not self.fight.gaps:
            self._ranges.moved((attack.by,))
        self.fight = after
        if hit:
            self.fight = aftermath(dice, after)
            self._count(stage.victims)

    def _go_on(self, after: Fight) -> None:
        """Take this as the fight, in which anyone may have moved, dropped or come round."""
        before, self.fight = self.fight, after
        people = _changed(before.characters, after.characters)
        vehicles = _changed(before.vehicles, after.vehicles)
        self._count(people + vehicles + _changed(before.squads, after.squads))
        moved = after.gaps is not before.gaps or after.places is not before.places
        if moved or any(_spot(before, k) != _spot(after, k) for k in people + vehicles):
            self._ranges = Measurements()

    def _count(self, ids: Iterable[str]) -> None:
        """Any of these may now be up or down."""
        fight = self.fight
        for ident in ids:
            if not still_counts(fight, fight.characters.get(ident) or fight.find(ident)):
                self.up.discard(ident)
                self.aim(ident, None)
            elif ident in self._everyone:
                self.up.add(ident)


def _changed(before: Mapping[str, Piece], after: Mapping[str, Piece]) -> list[str]:
    """The ids of the pieces that are new, gone or not as they were."""
    if after is before:
        return []
    if len(after) != len(before):
        return [*{**before, **after}]
    return [*compress(after, map(is_not, before.values(), after.values()))]


def _spot(fight: Fight, ident: str) -> object:
    if who := fight.characters.get(ident):
        return who.at, who.body.aboard
    vehicle = fight.vehicles.get(ident)
    return vehicle and (vehicle.craft.at, vehicle.craft.altitude)
