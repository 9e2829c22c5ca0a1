"""What drivers and pilots mean to do, by their stance."""

from collections.abc import Iterable, Iterator

from sfcore.model.actions import Action, Edit, Move, Range
from sfcore.model.character import Character
from sfcore.model.fight import Fight
from sfcore.model.place import ahead
from sfcore.model.vehicle import Vehicle
from sfcore.rules.people.abilities import pace
from sfcore.rules.space.chases import in_a_chase
from sfcore.rules.space.distance import height, range_between
from sfcore.rules.space.ways import roof_over, stops_along
from sfcore.rules.vehicles.bumping import comes_alongside
from sfcore.rules.vehicles.control import has_given_up
from sfcore.rules.vehicles.moving import meters_of
from sfcore.rules.vehicles.obstructed import WILL_HIT
from sfcore.tactics.armory import FAIR_CHANCE
from sfcore.tactics.battle import Battle, Proposal
from sfcore.tactics.crews import Crew
from sfcore.tactics.driving import braking, drive
from sfcore.tactics.errands import CLOSE, SLACK, Errand, Lie, has_arrived, lie_of
from sfcore.tactics.escape import gain_on
from sfcore.tactics.flying import LOW, PASSING, fly, glide, land
from sfcore.tactics.likeness import Mover
from sfcore.tactics.pursuit import friend_shoots, keeps_within, would_fire
from sfcore.tactics.stances import STAY_PUT, orders_of
from sfcore.tactics.steering import stopping
from sfcore.tactics.targets import ward_of

_HANDS_ON = frozenset({"charge", "capture"})


def vehicle_move(battle: Battle, vehicle: Vehicle) -> Proposal:
    """Its move if it is yet to make one, with any change of orders, doors or seats."""
    craft = vehicle.craft
    if craft.moved is not None and not craft.crashed:
        return Proposal(vehicle.id)
    crew = Crew(battle, vehicle)
    if not (crew.members or (vehicle.id in battle.up and craft.under_way)):
        return Proposal(vehicle.id)
    stance = battle.stance(vehicle)
    foe = crew.nearest_foe() if stance == "flee" else crew.foe()
    driver = _Driver(battle, vehicle, crew, stance, foe or vehicle)
    return Proposal(vehicle.id, tuple(driver.actions()), why=driver.why)


def _carrier(fight: Fight, piece: Mover) -> Mover:
    return fight.ride(piece) or piece


class _Driver:
    """One vehicle's thinking, in one turn. With no enemy outside it, it is its own `foe`."""

    def __init__(
        self, battle: Battle, vehicle: Vehicle, crew: Crew, stance: str, foe: Mover
    ) -> None:
        self.battle, self.fight, self.vehicle, self.crew = battle, battle.fight, vehicle, crew
        self.stance, self.foe = stance, _carrier(battle.fight, foe)
        self.kind = battle.fight.type_of(vehicle).kind
        under_way = isinstance(self.foe, Vehicle) and self.foe.craft.speed > 0
        self.foe_flees = battle.stance(foe) == "flee"
        self.foe_runs = self.foe_flees and (under_way or self.foe is foe)
        self.why = ""

    def actions(self) -> list[Action]:
        if has_given_up(self.fight, self.vehicle):
            self.why = "the driver has surrendered"
            return [*self._halting(for_good=True)]
        if self._in_trouble():
            return self._then_out(self._halting(for_good=True))
        alone = self.foe.id == self.vehicle.id
        if self.stance == "flee" and not alone:
            return self._fleeing()
        if self.stance in STAY_PUT:
            moves = self._halting()
            near = (range_between(self.fight, self.vehicle, self.foe) or 0) <= CLOSE + SLACK
            return self._with_doors(moves, out=near and not (alone or self.crew.content))
        ward = ward_of(self.battle, self.vehicle) if self.stance == "guard" else None
        ward = ward and _carrier(self.fight, ward)
        if ward and range_between(self.fight, self.vehicle, ward):
            return self._with_doors(self._going(Errand(ward, follows=True)))
        if alone:
            return [*self._halting()] if self._nears_a_wall() else []
        if self.foe_flees and (moves := self._closing_up()):
            return self._noted("attack") + self._with_doors(moves)
        return self._pursuing() if self.foe_runs else self._attacking()

    def _closing_up(self) -> list[Move]:
        """On a quarry that stands, but is about to set off. It does not stay back for a shot."""
        foe, craft = self.foe, self.vehicle.craft
        if not isinstance(foe, Vehicle) or foe.craft.under_way:
            return []
        if craft.altitude or not craft.steers or self.battle.stance(foe) != "flee":
            return []
        theirs = vehicle_move(self.battle.afresh(self.battle.dice), foe).actions
        sets_off = any(isinstance(each, Move) for each in theirs)
        moves = self._going(Errand(foe)) if sets_off else []
        return moves if self._goes(moves) else []

    def _nears_a_wall(self) -> bool:
        craft = self.vehicle.craft
        if not (self.fight.obstacles and craft.at and craft.speed):
            return False
        end = ahead(craft.at, craft.heading, stopping(craft, craft.speed) + SLACK)
        return any(
            each.segment.high > craft.altitude for each in stops_along(self.fight, craft.at, end)
        )

    def _in_trouble(self) -> bool:
        craft = self.vehicle.craft
        stuck = not craft.under_way and not (
            craft.fuel if self.kind == "glider" else craft.acceleration
        )
        if craft.crashed or craft.has_any("ailing") or stuck or not craft.top_speed:
            return True
        # A flier that can no longer turn stays up only to flee, or while it has a shot.
        rudderless = self.kind == "flier" and craft.at and not craft.turns
        return bool(rudderless) and self.stance != "flee" and not self.crew.content

    def _fleeing(self) -> list[Action]:
        circles = self.vehicle.craft.steering in {"jammed-left", "jammed-right"}
        moves = self._halting() if circles else self._going(Errand(self.foe, away=True))
        if self._goes(moves):
            return self._noted("flee") + self._with_doors(moves)
        return self._with_doors(moves, out=not self.crew.content)

    def _pursuing(self) -> list[Action]:
        """It breaks off when it can get no shot or bump in, and nor can any friend."""
        fight, vehicle, foe, crew = self.fight, self.vehicle, self.foe, self.crew
        meters = range_between(fight, vehicle, foe) or 0
        if isinstance(foe, Character):
            near = meters <= CLOSE + SLACK + pace(fight, foe, "running")
            if near and crew.members and not (crew.content or crew.has_ammunition):
                return self._then_out(self._halting())
            return self._with_doors(self._going(Errand(foe)), out=not crew.content)
        gain = gain_on(fight, vehicle, foe.craft.speed)
        faster = gain > 0 and keeps_within(fight, vehicle, foe, gain)
        reach = crew.reach
        shoots = reach and (faster or keeps_within(fight, vehicle, foe, reach))
        if shoots and (not faster or keeps_within(fight, vehicle, foe, CLOSE + SLACK)):
            shoots = would_fire(self.battle, crew, vehicle, foe)
        bumps = self._can_bump(foe) and (self.stance in _HANDS_ON or not shoots)
        jammed = self.kind == "ground" and not vehicle.craft.steers and not vehicle.at
        keeps_on = shoots or (
            not jammed and ((bumps and faster) or friend_shoots(self.battle, vehicle, foe))
        )
        if crew.members and not keeps_on:
            if jammed:
                cause = "cannot steer"
            elif faster:
                cause = "cannot bump it"
            else:
                cause = "gains too slowly" if gain > 0 else "cannot gain"
            self.why = f"give up on catching {foe.name} ({cause})"
            # One that could catch up again would otherwise try to, once it had dropped back.
            for_good = [crew.ordered("hold")] if faster and crew.has_only_runners_left else []
            return [*self._with_doors(self._halting()), *for_good]
        if not (vehicle.at and foe.at) and vehicle.id not in in_a_chase(fight):
            # Only in a chase do both moves count, whichever is made first.
            chase = Range(vehicle.id, foe.id, meters, chases=True)
            after = self.battle.supposing(chase)
            if vehicle.id in in_a_chase(after.fight):
                return [chase, *vehicle_move(after, after.fight.vehicles[vehicle.id]).actions]
        errand = Errand(foe, 0 if bumps else CLOSE, follows=True)
        moves = self._going(errand)
        # On the map a quarry's first move writes down that it flees, and a bump could cost it
        # that move. So there is no bump until its stance is known.
        known = not foe.at or orders_of(fight, foe, "stance")
        if bumps and known and moves and foe.craft.speed and not moves[0].maneuver:
            bump = moves[0]._replace(maneuver="bump", target=foe.id)
            moves = [bump] if comes_alongside(fight, bump) else moves
        return self._noted("attack") + self._with_doors(moves)

    def _can_bump(self, foe: Vehicle) -> bool:
        mine, theirs = self.fight.type_of(self.vehicle), self.fight.type_of(foe)
        able = mine.kind == theirs.kind == "ground" and (theirs.cycle or not mine.cycle)
        return able and bool(self.crew.members)

    def _attacking(self) -> list[Action]:
        fight, crew, errand = self.fight, self.crew, Errand(self.foe)
        lie = lie_of(fight, self.vehicle, errand)
        if not crew.members:
            # An unlisted crew has no shot to stop for, and counts only while it is under way.
            return [*self._going(errand)] if not has_arrived(errand, lie) else []
        if self.kind == "glider" and self.vehicle.craft.under_way:
            return [*self._chosen(self._swoop(errand, lie))]
        content = self.stance != "charge" and crew.content
        if not content and height(fight, self.foe) and self._is_outmatched(errand, lie):
            self.stance = "flee"
            return self._noted("flee", anyway=True) + self._with_doors(
                self._going(errand._replace(away=True))
            )
        if self.kind == "ground":
            stays = content or not self.vehicle.craft.steers
            moves = self._halting() if stays else self._going(errand)
            if not (content or self._goes(moves) or crew.has_ammunition):
                return self._noted("attack") + self._then_out(moves)
            return self._noted("attack") + self._with_doors(moves, out=not content)
        if not self.vehicle.craft.under_way and (
            content or self._has_no_use_for_the_air(errand, lie)
        ):
            return self._with_doors([], out=not content)
        return self._with_doors(self._chosen(self._flight(errand, lie, content=content)))

    def _is_outmatched(self, errand: Errand, lie: Lie) -> bool:
        """Whether it can do nothing to an enemy in the air who can still shoot."""
        foe, craft = self.foe, self.vehicle.craft
        if not isinstance(foe, Vehicle) or self.fight.type_of(foe).kind != "flier":
            return False
        level = self.kind == "flier" and craft.altitude == foe.craft.altitude and not craft.speed
        at_its_best = level and self.vehicle.open and has_arrived(errand, lie)
        if at_its_best and self.crew.reach:
            return not self.crew.chance
        return not self.crew.has_ammunition and Crew(self.battle, foe).reach > 0

    def _has_no_use_for_the_air(self, errand: Errand, lie: Lie) -> bool:
        if self.kind == "glider":
            return not (height(self.fight, self.foe) and self.crew.reach)
        near = errand._replace(near=3 * CLOSE)
        at_a_door = lie.there and self.fight.obstacles and roof_over(self.fight, lie.there)
        return has_arrived(near, lie) or bool(at_a_door and lie.meters < 10 * CLOSE)

    def _swoop(self, errand: Errand, lie: Lie) -> Iterator[Move]:
        """Two who each climbed above the other would never come down, so it stays well below."""
        below = height(self.fight, self.foe) - self.fight.rulebook.figure("glijet-climb")
        keeps_up = below > 0 and self.vehicle.craft.altitude < below + LOW and self.crew.reach
        return glide(self.fight, self.vehicle, errand, lie, below if keeps_up else 0)

    def _flight(self, errand: Errand, lie: Lie, *, content: bool) -> Iterator[Move]:
        """Passes while the chance is fair, then a hover close by, and at last a landing."""
        fight, vehicle, crew = self.fight, self.vehicle, self.crew
        craft, theirs = vehicle.craft, height(fight, self.foe)
        if self.kind == "glider":
            return glide(fight, vehicle, errand, lie, LOW)
        hovers = not craft.speed
        if content:
            lines = fight.rulebook.modifiers
            loss = lines["attacker-hovering"].value - lines["attacker-flying"].value
            if hovers and crew.chance - loss < FAIR_CHANCE:
                return self._hovering(errand, lie)
            return fly(fight, vehicle, errand, lie, max(craft.altitude, LOW), PASSING)
        wanted = max(theirs, LOW)
        lowest = craft.altitude <= wanted or (craft.at and roof_over(fight, craft.at))
        tried = hovers and lowest and has_arrived(errand, lie) and not (theirs and crew.chance)
        if self.stance == "charge" or not crew.reach or (tried and not theirs):
            return land(fight, vehicle, errand, lie)
        return fly(fight, vehicle, errand, lie, wanted)

    def _hovering(self, errand: Errand, lie: Lie) -> Iterator[Move]:
        stay = errand._replace(near=int(lie.meters))
        return fly(self.fight, self.vehicle, stay, lie, self.vehicle.craft.altitude)

    def _going(self, errand: Errand) -> list[Move]:
        fight, vehicle = self.fight, self.vehicle
        lie = lie_of(fight, vehicle, errand)
        if self.kind == "ground":
            return self._chosen(drive(fight, vehicle, errand, lie))
        wanted = max(LOW, height(fight, errand.other))
        if self.kind == "glider":
            return self._chosen(glide(fight, vehicle, errand, lie, LOW if errand.away else wanted))
        keeps = errand.away or self.crew.content
        if not keeps and has_arrived(errand, lie) and not (self.crew.reach or wanted > LOW):
            return self._chosen(land(fight, vehicle, errand, lie))
        wanted = max(LOW, vehicle.craft.altitude) if keeps else wanted
        return self._chosen(fly(fight, vehicle, errand, lie, wanted))

    def _halting(self, *, for_good: bool = False) -> list[Move]:
        fight, vehicle = self.fight, self.vehicle
        if not vehicle.craft.under_way:
            return []
        if self.kind == "ground":
            return self._chosen(braking(fight, vehicle))
        here, lie = Errand(vehicle), Lie(0, 0, 0, vehicle.at, in_chase=True)
        if self.kind == "glider":
            return self._chosen(glide(fight, vehicle, here, lie, 0))
        if for_good or not self.crew.reach:
            return self._chosen(land(fight, vehicle, here, lie))
        errand = Errand(self.foe)
        return self._chosen(self._hovering(errand, lie_of(fight, vehicle, errand)))

    def _chosen(self, moves: Iterable[Move]) -> list[Move]:
        """The first that the rules allow and that hits nothing. Staying put needs none."""
        allowed = None
        for move in moves:
            if not (self.vehicle.craft.under_way or self._goes([move])):
                return []
            if (warnings := self.battle.warnings(move)) is not None:
                if WILL_HIT not in warnings:
                    return [move]
                allowed = allowed or move
        return [allowed] if allowed else []

    def _goes(self, moves: list[Move]) -> bool:
        """Whether it is still on its way after these."""
        if not moves:
            return self.vehicle.craft.under_way
        move = moves[0]
        if move.maneuver == "land":
            return False
        aloft = self.vehicle.craft.altitude + move.climb > 0
        return bool(aloft or move.maneuver or meters_of(self.fight, move))

    def _then_out(self, moves: list[Move]) -> list[Action]:
        """The crew gets out once it has stopped."""
        return [*moves] if self._goes(moves) else [*moves, *self.crew.getting_out()]

    def _with_doors(self, moves: list[Move], *, out: bool = False) -> list[Action]:
        """With `out`, the crew of a vehicle that stays put gets out."""
        speed = (moves[0].speed or 0) if moves else self.vehicle.craft.speed
        doors = self.crew.doors(self.foe, speed, flees=self.stance == "flee")
        if out and not (moves or doors or self.vehicle.craft.under_way):
            return self.crew.getting_out()
        return [*moves, *doors]

    def _noted(self, stance: str, *, anyway: bool = False) -> list[Action]:
        """Headings tell who is chased only until someone turns, so the stance is written down."""
        fight, vehicle = self.fight, self.vehicle
        if anyway:
            return [self.crew.ordered(stance)]
        if not vehicle.at or self.kind != "ground" or orders_of(fight, vehicle, "stance"):
            return []
        return [Edit((vehicle.id,), {"stance": stance})] if isinstance(self.foe, Vehicle) else []
