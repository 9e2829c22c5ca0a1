"""Setting the stage for an action's rolls, and committing what they did to the fight."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from sfcore.dice import Dice
from sfcore.errors import BadInputError
from sfcore.model.character import Body, Character
from sfcore.model.conditions import UNROLLED, Condition
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.sheets import repaired
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Craft, Vehicle
from sfcore.rulebook.condition_kinds import WITH_TRAIT
from sfcore.rules.core.scene import Ride, Scene, Target, Victim, Wall
from sfcore.rules.people.falls import fall
from sfcore.rules.people.limbs import hobbled
from sfcore.rules.space.chases import advanced
from sfcore.rules.space.footing import out_of_solids
from sfcore.rules.space.ranges import stepping_off
from sfcore.rules.space.trails import with_trail
from sfcore.rules.variants.pipeline import steps_for

State = TypeVar("State", Body, Craft)


class Stage:
    """The pieces with these ids, the vehicles they ride, and everyone else aboard those."""

    __slots__ = ("fight", "gliders", "rides", "scene", "steps", "victims", "walls")

    def __init__(self, fight: Fight, ids: Iterable[str], place: str = "") -> None:
        self.fight = fight
        self.steps = steps_for(fight.system, fight.options)
        self.victims: dict[str, Victim] = {}
        self.rides: dict[str, Ride] = {}
        self.walls: dict[str, Wall] = {}
        self.bring(ids, place)

    def bring(self, ids: Iterable[str], place: str = "") -> None:
        """Add these before anything is rolled. Those already here keep their places."""
        fight = self.fight
        for ident in ids:
            piece = fight.piece(ident, place)
            if isinstance(piece, Squad):
                raise BadInputError(f"{piece.name} is a squad, which fights only squads", place)
            self._bring(piece)
        self.gliders = [ride for ride in self.rides.values() if ride.type.kind == "glider"]
        self.scene = Scene(
            tuple([victim.character.body for victim in self.victims.values()]),
            tuple([ride.vehicle.craft for ride in self.rides.values()]),
            tuple([fight.structures[wall].points for wall in self.walls]),
            (0,) * len(self.rides),
        )

    def _bring(self, piece: Character | Vehicle | Structure) -> None:
        fight = self.fight
        if isinstance(piece, Structure):
            self.walls.setdefault(piece.id, Wall(piece.id, len(self.walls)))
        elif isinstance(piece, Vehicle):
            if piece.id not in self.rides:
                ride = self.rides[piece.id] = Ride(fight, piece, len(self.rides))
                for occupant in fight.occupants(piece):
                    ride.riders.append(self._victim(occupant))
                    ride.riders[-1].ride = ride
        elif vehicle := fight.ride(piece):
            self._bring(vehicle)
        elif piece.id not in self.victims:
            self._victim(piece)

    def _victim(self, character: Character) -> Victim:
        victim = Victim(self.fight, self.steps, character, len(self.victims))
        self.victims[character.id] = victim
        return victim

    def recast(self, fight: Fight, ids: tuple[str, ...]) -> "Stage":
        """A stage for these. For one person on foot in place of another, it is this one, reset."""
        who = fight.characters.get(ids[0])
        if self.rides or ids[1:] or who is None or who.body.aboard or len(self.victims) != 1:
            return Stage(fight, ids)
        _, victim = self.victims.popitem()
        victim.fight, victim.character, victim.id = fight, who, who.id
        self.fight, self.victims[who.id], self.scene = fight, victim, Scene((who.body,), (), (), ())
        return self

    def target(self, ident: str) -> Target:
        return self.victims.get(ident) or self.rides.get(ident) or self.walls[ident]

    def settle(self, dice: Dice, scene: Scene) -> Scene:
        """What ends every shot: downed glider wearers fall, and then durations are rolled."""
        for glider in self.gliders:
            if dice.follows(glider.id):
                scene = _fall_if_down(dice, glider, scene)
        return scene if scene is self.scene else dice.aside(_roll_durations, scene, self)

    def play(self, dice: Dice, step: Callable[[Scene], Scene]) -> Fight:
        """Run one roll step from start to finish."""
        return self.commit(self.settle(dice, step(self.scene)))

    def change(self, dice: Dice, who: str, step: Callable[[Victim, Body], Body]) -> Fight:
        """Run a roll step on one character's body."""
        victim = self.victims[who]
        return self.play(dice, lambda s: s.with_body(victim, step(victim, s.bodies[victim.place])))

    def commit(self, scene: Scene) -> Fight:
        fight = self.fight
        if scene is self.scene and not self.rides:
            return fight
        changed: list[Piece] = [*scene.squads]
        for victim in self.victims.values():
            if (body := scene.bodies[victim.place]) != victim.character.body:
                changed += _committed(victim, body, scene)
        for ride in self.rides.values():
            if (craft := scene.crafts[ride.place]) != ride.vehicle.craft:
                changed.append(ride.vehicle._replace(craft=craft._replace(track=())))
        for wall in self.walls.values():
            changed.append(fight.structures[wall.id]._replace(points=scene.walls[wall.place]))
        after = fight.put(*changed)
        return self._moves_counted(after, scene) if self.rides else after

    def _moves_counted(self, after: Fight, scene: Scene) -> Fight:
        """The vehicles' paths join their trails, and change the ranges that the fight remembers."""
        fight = self.fight
        for ride in self.rides.values():
            if track := scene.crafts[ride.place].track:
                after = with_trail(after, after.vehicles[ride.id], track)
        for ride in self.rides.values() if fight.gaps else ():
            gained = round(scene.crafts[ride.place].gained) - round(ride.vehicle.craft.gained)
            after = advanced(after, {ride.id: gained}) if gained else after
        for ride in self.rides.values() if fight.gaps else ():
            for rider in ride.riders:
                if scene.bodies[rider.place].aboard != ride.id:
                    after = stepping_off(after, ride.id, after.characters[rider.id])
        return after


def with_body(fight: Fight, character: Character, body: Body) -> Character:
    """The character in a new state, with the turn noted on which they were hit, fell or died."""
    old, turn = character.body, fight.turn
    died = (turn if old.stamina > 0 else character.died_on) if body.stamina <= 0 else None
    if body.conditions:
        if old.stamina <= 0 < body.stamina:
            body = body.minus("past-reviving", *WITH_TRAIT["keeps-revivable"])
        if body.has("floored"):
            body, character = body.minus("floored"), character._replace(prone=True)
        if body.has("right-arm-out") and not old.has("right-arm-out"):
            # A dropped weapon is as slow to bring to bear as a holstered one.
            character = character._replace(holstered=True)
    character = character._replace(
        body=body,
        hit_on=turn if body.stamina < old.stamina else character.hit_on,
        down_on=None if body.active else (turn if old.active else character.down_on),
        died_on=died,
    )
    return hobbled(fight.rulebook, character) if body.conditions else character


def _committed(victim: Victim, body: Body, scene: Scene) -> list[Piece]:
    fight = victim.fight
    character = with_body(fight, victim.character, body)
    if not victim.ride or body.aboard:
        return [character]
    left = scene.crafts[victim.ride.place]
    opened = body.has("parawing")
    if not opened:
        return [character._replace(at=left.at and out_of_solids(fight, left.at))]
    book, ident = fight.rulebook, fight.free_id(f"{character.id}-parawing")
    craft = repaired(book, "parawing", left).at_turn_start()
    craft = craft._replace(speed=craft.top_speed, altitude=opened.amount, moved=0)
    name = f"{character.name}'s parawing"
    return [
        character._replace(body=body.minus("parawing")._replace(aboard=ident)),
        Vehicle(ident, name, "parawing", craft, driver=character.id, hidden=character.hidden),
    ]


def _fall_if_down(dice: Dice, glider: Ride, scene: Scene) -> Scene:
    craft = scene.crafts[glider.place]
    wearers = glider.aboard(scene)
    if craft.under_way and not (glider.vehicle.has_unlisted_crew or wearers):
        dice.tell("glider-lost", glider.id)
        return scene.with_craft(glider, craft._replace(speed=0, altitude=0, crashed=True))
    for wearer in wearers:
        body = scene.bodies[wearer.place]
        if craft.under_way and not body.active:
            dice.tell("glider-down", wearer.id, height=craft.altitude)
            scene = scene.with_body(wearer, fall(dice, wearer, body, craft.altitude))
            scene = scene.with_craft(glider, craft._replace(speed=0, altitude=0, crashed=True))
    return scene


def _roll_durations(dice: Dice, scene: Scene, stage: Stage) -> Scene:
    for victim in stage.victims.values():
        body = scene.bodies[victim.place]
        if body.conditions and _unrolled(body):
            timed = _timed(dice, stage.fight, victim.id, body, wanted=body.stamina > 0)
            scene = scene.with_body(victim, timed)
    for ride in stage.rides.values():
        if _unrolled(craft := scene.crafts[ride.place]):
            scene = scene.with_craft(ride, _timed(dice, stage.fight, ride.id, craft, wanted=True))
    return scene


def _unrolled(state: Body | Craft) -> list[Condition]:
    return [each for each in state.conditions if each.until == UNROLLED]


def _timed(dice: Dice, fight: Fight, who: str, state: State, *, wanted: bool) -> State:
    for unrolled in _unrolled(state):
        state = state._replace(conditions=tuple(c for c in state.conditions if c != unrolled))
        if wanted:
            row = fight.rulebook.durations[unrolled.other]
            turns = dice.total(f"{row.id}-time", who, row.dice) * row.turns * (unrolled.amount or 1)
            means = fight.rulebook.conditions[row.condition].note
            dice.tell("lasts", who, what=row.name.lower(), turns=turns, means=means, rule=row.rule)
            state = state.plus(row.condition, fight.turn + turns)
    return state
