"""A fight as the tactics follow it: who is up, whom each is after, and how far apart they are."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.actions import Action, Attack
from sfcore.model.character import Character
from sfcore.model.fight import Fight, Piece
from sfcore.rules.combat.in_turn import aftermath
from sfcore.rules.plans import Planned, follow_through, plan
from sfcore.rules.space.distance import range_between
from sfcore.rules.space.sight import sees
from sfcore.rules.space.trails import concealed
from sfcore.tactics.armory import Armory, Option
from sfcore.tactics.likeness import Mover
from sfcore.tactics.line_up import line_up, still_counts
from sfcore.tactics.stances import being_chased, orders_of

# An enemy's range and id, and a list of them with the nearest first.
Foe = tuple[int, str]
Foes = list[Foe]


class Proposal(NamedTuple):
    """What one combatant would do: ordinary actions, in order.

    An attack has the `option` that it was made from. With no actions, `no_range_to` names an
    enemy whose range must be given first.
    """

    who: str
    actions: tuple[Action, ...] = ()
    option: Option | None = None
    no_range_to: str = ""


class Battle:
    def __init__(self, fight: Fight, dice: Dice, armory: Armory | None = None) -> None:
        self.fight = fight
        self.dice = dice
        self.armory = armory or Armory(fight)
        # Each side's combatants in the order in which they act, be they up, down or yet to come.
        whole = fight.with_waiting()
        self.sides = line_up(whole)
        # Nobody hides by the tactics, so with none hidden now there will be none.
        self._hiding = any(each.hidden for each in whole.pieces())
        self._everyone = {each for ids in self.sides.values() for each in ids}
        self.up = {each for each in self._everyone if still_counts(fight, fight.find(each))}
        # Whom each is after, and at what range they last were. Friends go by it to spread out.
        self.aims: dict[str, Foe] = {}
        self.attackers: Counter[str] = Counter()
        # Who is seeing to each patient in this turn.
        self.medics: dict[tuple[int, str], str] = {}
        self._foes: dict[str, Foes] = {}
        self._planned: tuple[Fight, Action, Planned] | None = None
        for who in fight.characters.values():
            if who.last_target and who.id in self.up:
                self.aim(who.id, (0, who.last_target))

    def afresh(self, dice: Dice) -> "Battle":
        """Another playing from here, which shares all that has been worked out."""
        other = copy(self)
        other.dice, other.up, other.medics = dice, {*self.up}, {}
        other.aims, other.attackers = {**self.aims}, self.attackers.copy()
        return other

    def mover(self, ident: str) -> Mover:
        return self.fight.characters.get(ident) or self.fight.vehicles[ident]

    @cached_property
    def _chased(self) -> set[str]:
        return being_chased(self.fight)

    def stance(self, piece: Piece) -> str:
        """With no orders they attack, or flee if they are being chased."""
        if stance := orders_of(self.fight, piece, "stance"):
            return stance
        return "flee" if (piece.aboard or piece.id) in self._chased else "attack"

    def knows_of(self, other: Piece) -> bool:
        return not (self._hiding and concealed(self.fight, other))

    def sees(self, one: Piece, other: Piece) -> bool:
        return self.knows_of(other) and sees(self.fight, one, other)

    def enemies(self, piece: Piece) -> list[Mover]:
        """Those who are up and not hidden, whatever their range. Squads fight only squads."""
        fight, side = self.fight, self.fight.side_of(piece.id)
        ids = (each for name, ids in self.sides.items() if name != side for each in ids)
        movers = (self.mover(each) for each in ids if each in self.up and each not in fight.squads)
        return [each for each in movers if self.knows_of(each)]

    def foes(self, piece: Mover) -> Foes:
        """Those of its `enemies` whose range is known, the nearest first."""
        fight, foes = self.fight, self._foes.get(piece.id)
        if foes is None:
            side = fight.side_of(piece.id)
            ids = (each for name, ids in self.sides.items() if name != side for each in ids)
            others = (fight.characters.get(each) or fight.vehicles.get(each) for each in ids)
            ranges = ((range_between(fight, piece, each), each.id) for each in others if each)
            known = [(meters, each) for meters, each in ranges if meters is not None]
            foes = self._foes[piece.id] = sorted(known, key=lambda foe: foe[0])
        up = self.up
        foes = [foe for foe in foes if foe[1] in up]
        return (
            [each for each in foes if self.knows_of(self.mover(each[1]))] if self._hiding else foes
        )

    def aim(self, ident: str, foe: Foe | None) -> None:
        old = self.aims.pop(ident, None)
        if old:
            self.attackers[old[1]] -= 1
        if foe:
            self.aims[ident] = foe
            self.attackers[foe[1]] += 1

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
            planned = plan(self.fight, action)
        except BadInputError:
            return None
        if any(each.binding for each in planned.objections):
            return None
        self._planned = self.fight, action, planned
        return planned

    def attempt(self, action: Action) -> None:
        """Carry it out, unless the rules forbid it."""
        if planned := self._plan(action):
            self._go_on(follow_through(planned, self.dice))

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
        volley = self.armory.volley(self.fight, option, attack)
        scene, stage = volley.roll(dice), volley.stage
        after = volley.commit(dice, scene)
        if option.explodes or stage.rides:
            self._go_on(aftermath(dice, after))
        elif scene is stage.scene:  # Every shot missed.
            self._go_on(after, ())
        else:
            self._go_on(aftermath(dice, after), stage.victims)

    def _go_on(self, after: Fight, reached: Iterable[str] | None = None) -> None:
        """Take this as the fight, in which anyone, or only those `reached`, may have changed."""
        before, self.fight = self.fight, after
        moved = after.gaps is not before.gaps or after.places is not before.places
        if reached is None:
            people = before.characters
            changed = [c for k, c in after.characters.items() if c is not people.get(k)]
            moved = moved or any(_displaced(people.get(each.id), each) for each in changed)
            reached = [each.id for each in changed]
            if after.vehicles is not before.vehicles or after.squads is not before.squads:
                moved, reached = True, [*reached, *before.vehicles, *after.vehicles, *after.squads]
        for ident in reached:
            if not still_counts(after, after.find(ident)):
                self.up.discard(ident)
                self.aim(ident, None)
            elif ident in self._everyone:
                self.up.add(ident)
        if moved:
            self._foes = {}


def _displaced(old: Character | None, new: Character) -> bool:
    return old is None or old.at != new.at or old.body.aboard != new.body.aboard
