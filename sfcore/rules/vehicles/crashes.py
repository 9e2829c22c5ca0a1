"""Crashes on the ground and from the air, and getting out before one."""

from sfcore.dice import D10, Dice, Pool
from sfcore.event_kinds import EventKind
from sfcore.model.character import Body
from sfcore.model.conditions import UNROLLED
from sfcore.model.vehicle import Craft
from sfcore.rules.core.scene import Ride, Scene, Strike, Victim
from sfcore.rules.people.falls import jump
from sfcore.rules.people.wounds import hurt
from sfcore.rules.space.footing import out_of_solids
from sfcore.rules.vehicles.obstructed import BlockedError, onward

CRASH = Strike("crash", "inertia")
# A vehicle, someone aboard and their body, and the number of dice of injury.
_Crash = tuple[Ride, Victim, Body, int]


def injure_aboard(dice: Dice, ride: Ride, scene: Scene, speed: int, height: int = 0) -> Scene:
    """Everyone aboard rolls their own injuries. Cycle riders are thrown clear."""
    book = ride.book
    number = height // book.figure("height-per-die") + speed // book.figure("speed-per-die")
    for rider in ride.aboard(scene):
        if not dice.follows(rider.id):
            continue
        body = scene.bodies[rider.place]
        if number:
            body = _injure(dice, (ride, rider, body, number))
        if ride.type.cycle:
            dice.tell("thrown-clear", rider.id)
            body = body._replace(aboard="")
        scene = scene.with_body(rider, body)
    return scene


def _injure(dice: Dice, crash: _Crash) -> Body:
    ride, rider, _, number = crash
    if (per_die := ride.type.injury_per_die) >= 0:
        pool = Pool(number, 10, number * per_die)
        return dice.inflict("crash-injury", rider.id, pool, _thrown_about, crash)
    # No die counts for less than 0, so each one matters.
    points = dice.chain(_cushioned_die, 0, ((rider.id, per_die),) * number)
    return _thrown_about(dice, points, crash)


def _thrown_about(dice: Dice, points: int, crash: _Crash) -> Body:
    ride, rider, body, number = crash
    loose = ride.type.kind == "flier" and not rider.character.strapped
    if loose:
        points *= ride.book.figure("unstrapped")
    kind: EventKind = "unstrapped-injury" if loose else "crash-injury"
    dice.tell(kind, rider.id, points=points, dice=number)
    return hurt(dice, rider, body, points, CRASH)


def _cushioned_die(dice: Dice, points: int, cushion: tuple[str, int]) -> int:
    return points + max(0, dice.total("crash-injury", cushion[0], Pool(1, 10, cushion[1])))


def stall(dice: Dice, ride: Ride, craft: Craft) -> Craft:
    """After a collision, or a roll that ends upright, it runs again later and worse."""
    if craft.has("wrecked") or craft.has("overturned"):
        return craft
    loss = ride.book.figure("restart-loss")
    craft = craft._replace(
        acceleration=max(0, craft.acceleration - loss), turn_speed=max(0, craft.turn_speed - loss)
    )
    dice.tell("battered", ride.id, acceleration=craft.acceleration, turn_speed=craft.turn_speed)
    return craft.plus("stalled", UNROLLED, other="restart")


def halted(ride: Ride, craft: Craft) -> Craft:
    crashed = craft.travel(0)._replace(speed=0, braked=0, altitude=0, crashed=True)
    return crashed.plus("shaken", ride.fight.turn)


def collide(dice: Dice, ride: Ride, scene: Scene, speed: int) -> Scene:
    """The vehicle is stopped by an impact at this speed."""
    if ride.type.kind != "ground":
        return crash_from_air(dice, ride, scene, speed)
    dice.tell("collides", ride.id, speed=speed)
    scene = injure_aboard(dice, ride, scene, speed)
    return scene.with_craft(ride, stall(dice, ride, halted(ride, scene.crafts[ride.place])))


def _at_obstacle(dice: Dice, ride: Ride, scene: Scene, blocked: BlockedError) -> Scene:
    dice.tell("runs-into", ride.id, what=blocked.impact.what)
    return scene.with_craft(ride, blocked.craft)._replace(impacts=(*scene.impacts, blocked.impact))


def run_into(dice: Dice, ride: Ride, scene: Scene, blocked: BlockedError) -> Scene:
    """The end of any move that an obstacle has cut short."""
    scene = collide(dice, ride, _at_obstacle(dice, ride, scene, blocked), blocked.impact.speed)
    return scene.with_craft(ride, scene.crafts[ride.place].plus("recovering", ride.fight.turn))


def roll_over(dice: Dice, ride: Ride, scene: Scene, *, burns: bool) -> Scene:
    craft = scene.crafts[ride.place]
    speed = craft.speed
    dice.tell("rolls" if speed else "tips-over", ride.id, meters=speed // 2, speed=speed)
    try:
        craft = halted(ride, onward(dice, ride, craft, speed // 2, sliding=True))
    except BlockedError as blocked:
        # The roll's injuries are those of a collision at this speed, and are not suffered twice.
        scene, craft = _at_obstacle(dice, ride, scene, blocked), halted(ride, blocked.craft)
    scene = injure_aboard(dice, ride, scene, speed)
    if burns:
        dice.tell("wrecked-burning", ride.id, fire=str(ride.book.pool("fire")))
        return scene.with_craft(ride, craft.minus("stalled").plus("wrecked").plus("burning"))
    ending = ride.book.roll_ending.bands
    if speed and dice.lookup("roll-ending", ride.id, D10, ending).effect == "upright":
        dice.tell("ends-upright", ride.id)
        return scene.with_craft(ride, stall(dice, ride, craft))
    dice.tell("overturned", ride.id)
    return scene.with_craft(ride, craft.minus("stalled").plus("overturned"))


def crash_from_air(dice: Dice, ride: Ride, scene: Scene, speed: int | None = None) -> Scene:
    """Those who want to, and can, jump first. The rest fall with it."""
    craft = scene.crafts[ride.place]
    speed = craft.speed if speed is None else speed
    dice.tell("crashes", ride.id, height=craft.altitude, speed=speed)
    scene = bail_out(dice, ride, scene)
    scene = injure_aboard(dice, ride, scene, speed, craft.altitude)
    wreck = halted(ride, craft).minus("forced-landing", "going-down", "low-flying")
    if ride.obstructed and wreck.at:
        wreck = wreck._replace(at=out_of_solids(ride.fight, wreck.at))
    return scene.with_craft(ride, wreck.plus("wrecked"))


def parawing_works(rider: Victim, craft: Craft) -> bool:
    high_enough = craft.altitude >= rider.book.figure("parawing-height")
    return high_enough and _has_parawing(rider)


def _has_parawing(rider: Victim) -> bool:
    in_use = rider.ride is not None and rider.ride.type.id == "parawing"
    return "parawing" in rider.character.gear and not in_use


def bail_out(dice: Dice, ride: Ride, scene: Scene) -> Scene:
    craft = scene.crafts[ride.place]
    able = [each for each in ride.aboard(scene) if scene.bodies[each.place].active]
    if not able or ride.type.kind != "flier":
        return scene
    winged = tuple(each.id for each in able if parawing_works(each, craft))
    jumpers = dice.choose("bail-out", ride.id, tuple(each.id for each in able), winged)
    for rider in able:
        # Odds follow anyone with a parawing: it costs no roll, and may leave the controls empty.
        if rider.id in jumpers and (rider.id in winged or dice.follows(rider.id)):
            scene = leave(dice, rider, scene, craft)
    return scene


def leave(dice: Dice, rider: Victim, scene: Scene, craft: Craft) -> Scene:
    """Get out, whatever the speed and height."""
    body = scene.bodies[rider.place]._replace(aboard="")
    if parawing_works(rider, craft):
        dice.tell("parawing", rider.id, height=craft.altitude, sink=rider.book.figure("glide-sink"))
        # Committing the scene turns this mark into a glider of their own.
        return scene.with_body(rider, body.plus("parawing", amount=craft.altitude))
    if not craft.under_way:
        dice.tell("gets-out", rider.id)
        return scene.with_body(rider, body)
    failed = craft.altitude and _has_parawing(rider)
    kind: EventKind = "parawing-fails" if failed else "jumps-out"
    dice.tell(kind, rider.id, height=craft.altitude, speed=craft.speed)
    return scene.with_body(rider, jump(dice, rider, body, craft.altitude, craft.speed))
