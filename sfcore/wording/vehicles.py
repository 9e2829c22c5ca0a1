"""Sentences for vehicles and fliers."""

from sfcore.event_kinds import EventKind
from sfcore.wording.say import Say

_TABLE, _AIR, _CONTROL = "veh.damage-table", "air.damage-table", "veh.control-results"
_JAMMED = "It turns 45 degrees {way} after every {{meters}} m. It can change speed, but not steer."
_FIRE = "Everyone inside takes {fire} damage at the start of each turn."

VEHICLES: dict[EventKind, Say] = {
    "no-effect": Say("{who}: No Effect.", _TABLE),
    "vehicle-hit": Say("{who}: {result}.", _TABLE, "hit"),
    "mishap": Say("{who}: {result}.", _TABLE, "hit"),
    "vehicle-immune": Say("That does nothing to {who}.", "veh.immune"),
    "wings-hit": Say("A hit on the wings does nothing.", "air.glijet"),
    "less-turn-speed": Say("Turn speed falls from {before} to {after} m/turn.", _TABLE, "harm"),
    "less-acceleration": Say("Acceleration falls from {before} to {after} m/turn.", _TABLE, "harm"),
    "less-top-speed": Say("Top speed falls from {before} to {after} m/turn.", _TABLE, "harm"),
    "less-turns": Say("Its 45-degree turns fall from {before} to {after} a move.", _AIR, "harm"),
    "jammed-straight": Say("The steering jams straight.", _TABLE, "harm", "It cannot turn."),
    "jammed-left": Say("The steering jams left.", _TABLE, "harm", _JAMMED.format(way="left")),
    "jammed-right": Say("The steering jams right.", _TABLE, "harm", _JAMMED.format(way="right")),
    "slowing": Say(
        "{who} is losing power.",
        _TABLE,
        "harm",
        "It slows by at least {amount} m/turn each turn until it stops.",
    ),
    "catches-fire": Say("{who} is on fire.", "veh.burning", "grave", _FIRE),
    "still-burning": Say("{who} is already on fire.", "odd.repeat"),
    "spins": Say(
        "{who} spins for {meters} m and stops.",
        _CONTROL,
        "harm",
        "Nobody is hurt, but nobody aboard can shoot again this turn. It can drive off next turn.",
    ),
    "spins-in-place": Say("{who} is spun round where it stands.", "odd.stopped", "harm"),
    "faces": Say("It ends up facing {degrees} degrees to the {way}.", "gren.direction"),
    "faces-ahead": Say("It ends up facing the same way as before.", "gren.direction"),
    "faces-back": Say("It ends up facing the opposite way.", "gren.direction"),
    "skids": Say("{who} skids {meters} m, and slows to {speed} m/turn.", _CONTROL, "harm"),
    "speed-drops": Say("{who} steadies at {speed} m/turn.", _CONTROL),
    "rolls": Say("{who} rolls for {meters} m, from {speed} m/turn.", _CONTROL, "grave"),
    "tips-over": Say("{who} is knocked over.", "odd.stopped", "grave"),
    "ends-upright": Say("{who} ends upright.", _CONTROL),
    "overturned": Say("{who} ends overturned.", _CONTROL, "grave", "It is out of the fight."),
    "wrecked-burning": Say("{who} is wrecked and burning.", _CONTROL, "grave", _FIRE),
    "battered": Say(
        "{who} is battered.",
        "veh.restart",
        "harm",
        "Acceleration is now {acceleration}, and turn speed {turn_speed}.",
    ),
    "restarts": Say("{who} runs again.", "veh.restart", "good"),
    "runs-into": Say("{who} hits {what}.", "our.map-crash", "grave"),
    "paths-meet": Say(
        "The path of {who} meets {target}. The Map offers the collision.", "our.paths-meet"
    ),
    "windows-open": Say("The windows of {who} are now open.", "odd.windows"),
    "over-roof": Say("{who} gets no lower than the roof, at {height} m.", "our.map-heights"),
    "drops-on-roof": Say(
        "{who} drops {meters} m, but is only {height} m above a roof.", "our.map-heights", "harm"
    ),
    "collides": Say("{who} crashes at {speed} m/turn.", "veh.collision", "grave"),
    "crash-injury": Say("The crash does {points} damage to {who}.", "veh.injury"),
    "unstrapped-injury": Say(
        "Not strapped in, {who} suffers double crash damage: {points}.", "air.crash"
    ),
    "thrown-clear": Say("{who} is thrown clear.", _CONTROL),
    "gets-clear": Say("{who} leaps clear.", "veh.collision", "good"),
    "run-down": Say("{who} is run down at {speed} m/turn.", "veh.collision", "hit"),
    "keeps-control": Say(
        "{who} keeps control.", "check.ability", "good", "The check needed {score} or less."
    ),
    "fails-control": Say(
        "{who} fails the check.", "check.ability", "harm", "It needed {score} or less."
    ),
    "no-driver": Say("Nobody is at the controls of {who}.", "veh.driver-down", "harm"),
    "loses-control": Say("{who} goes out of control.", "veh.control-table", "harm"),
    "control-table": Say("{who} loses control: {result}.", "veh.control-table", "hit"),
    "drops": Say("{who} drops {meters} m, and pulls out at {height} m.", _AIR, "harm"),
    "drops-too-far": Say("{who} drops {meters} m, but is only {height} m up.", _AIR, "harm"),
    "crashes": Say(
        "{who} crashes from {height} m at {speed} m/turn.",
        "air.crash",
        "grave",
        "It will not fly again without extensive repairs.",
    ),
    "safely-down": Say("{who} is on the ground, so there is no control to lose.", "our.landed"),
    "grounded": Say(
        "{who} is grounded.", "our.landed", "harm", "It cannot take off until repaired."
    ),
    "forced-landing": Say(
        "{who} must land, and has {turns:more}.",
        _AIR,
        "harm",
        "If not, it crashes as turn {until} ends.",
    ),
    "going-down": Say(
        "{who} is out of control.",
        "odd.two-turns",
        "grave",
        "It flies straight on, and crashes as turn {until} ends.",
    ),
    "out-of-time": Say("Time runs out for {who}.", _AIR, "harm"),
    "parawing": Say(
        "{who} gets away by parawing at {height} m.",
        "air.parawing",
        "good",
        "It sinks {sink} m a turn.",
    ),
    "parawing-fails": Say(
        "{who} jumps from {height} m, too low for a parawing.", "air.parawing", "harm"
    ),
    "jumps-out": Say("{who} jumps out.", "fall.from-vehicle"),
    "gets-out": Say("{who} gets out.", "our.boarding"),
    "boards": Say("{who} boards {target}.", "our.boarding"),
    "glider-down": Say("{who} drops out of the sky.", "odd.glijet-down", "grave"),
    "glider-lost": Say("{who} falls to the ground, empty.", "odd.glijet-down"),
    "takes-over": Say("{who} takes the controls of {target}.", "veh.take-over", "good"),
    "take-over-fails": Say("{who} cannot get to the controls of {target}.", "veh.take-over"),
    "fire-out": Say("{who} puts out the fire in {target}.", "veh.fight-fire", "good"),
    "fire-stays": Say("{who} cannot put out the fire in {target}.", "veh.fight-fire"),
    "repaired": Say("{who} is repaired.", tone="good"),
    "closes-in": Say("{who} closes {meters} m on {target}.", "our.line"),
    "draws-off": Say("{who} draws {meters} m away from {target}.", "our.line"),
    "drives": Say("{who} drives at {speed} m/turn.", "veh.accel"),
    "stops": Say("{who} comes to a stop.", "veh.decel"),
    "stays-put": Say("{who} stays where it is.", "veh.decel"),
    "forced-to-slow": Say("{who} has to slow to {speed} m/turn.", "odd.top-speed", "harm"),
    "reverses": Say("{who} backs up {meters} m.", "veh.reverse"),
    "turns": Say("{who} turns {degrees} degrees {way}.", "veh.turn"),
    "forced-turns": Say("Jammed steering swings {who} {degrees} degrees {way}.", "odd.jam", "harm"),
    "slips": Say("{who} slips {meters} m sideways.", "veh.slip"),
    "pivots": Say("{who} pivots {degrees} degrees {way}.", "veh.pivot"),
    "skid-turn": Say("{who} throws a skid turn over {meters} m.", "veh.skid-turn"),
    "emergency-stop": Say("{who} brakes hard, to stop in {meters} m.", "veh.emergency-stop"),
    "bump": Say("{who} bumps {target}.", "veh.bump", "hit"),
    "stunt": Say("{who} tries a stunt.", "veh.stunt"),
    "flies": Say("{who} flies at {speed} m/turn, {height} m up.", "air.movement"),
    "hovers": Say("{who} hovers at {height} m.", "air.movement"),
    "takes-off": Say("{who} takes off: {speed} m/turn, {height} m up.", "air.movement"),
    "lands": Say("{who} lands.", "air.movement", "good"),
    "flies-low": Say("{who} hugs the ground to stay unseen.", "air.movement"),
    "glides": Say("{who} glides {speed} m, down to {height} m.", "air.glijet"),
    "rockets": Say(
        "{who} flies {speed} m, down to {height} m. Fuel left: {fuel}.", "odd.glijet-level"
    ),
    "rockets-down": Say("{who} comes in under power. Fuel left: {fuel}.", "odd.glijet-landing"),
    "rockets-up": Say("{who} climbs to {height} m. Fuel left: {fuel}.", "air.glijet"),
    "lands-on-target": Say("{who} lands on target.", "air.glijet", "good"),
    "lands-wide": Say("{who} lands {meters} m off target. Direction: {direction}.", "air.glijet"),
    "range-set": Say("{who} and {target} are {meters} m apart.", tone="quiet"),
    "chase-set": Say("{who} {who:chases/chase} {target}, {meters} m behind.", "our.chase"),
    "chase-ends": Say("The chase ends, with {who} and {target} {meters} m apart.", "our.chase"),
    "draws-level": Say("{who} has caught up with {target}.", "our.chase", "hit"),
}
