"""The Shot screen's pieces. Every target stays on the bench, with its damage, until it is reset."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from referee.shot.setup import (
    ALTITUDE,
    DRIVER,
    RIDE,
    SHOOTER,
    SIDES,
    SPEED,
    VEHICLE,
    WALL,
    Setup,
    slot_for,
)
from sfcore.errors import BadInputError
from sfcore.evening.carrying import carried_over
from sfcore.model.character import Body, Character
from sfcore.model.fight import Fight, Piece, Structure
from sfcore.model.sheets import new_character, new_vehicle
from sfcore.rules.referee.change_rulebook import revised

FALLER = "faller"
# Those on foot are one lot, but only as many of them as the set-up asks for are in view.
_CROWD = "target"


def only(fight: Fight, pieces: Iterable[Piece]) -> Fight:
    """The fight with these pieces and no others."""
    return fight._replace(characters={}, vehicles={}, structures={}, gaps={}, places={}).put(
        *pieces
    )


def under(bench: Fight, rules: Fight) -> Fight:
    """The bench by today's rules. Whatever uses a row that is gone is left out."""
    bench = bench._replace(system=rules.system, options=rules.options)
    if bench.rulebook == rules.rulebook:
        return bench
    bench = bench._replace(hazards={})
    fit: list[Piece] = []
    for lot in _lots(bench):
        with suppress(BadInputError):
            fit += revised(only(bench, lot), rules.rulebook).pieces()
    return only(bench._replace(rulebook=rules.rulebook), fit)


def _lots(bench: Fight) -> Iterable[list[Piece]]:
    """The pieces that stand or fall together, such as a vehicle and its crew."""
    lots: dict[str, list[Piece]] = {}
    for piece in bench.pieces():
        lots.setdefault(_lot_of(piece.id), []).append(piece)
    return lots.values()


def _lot_of(ident: str) -> str:
    """A parawing's id starts with its wearer's, so it goes with them."""
    for role in (VEHICLE, DRIVER, "passenger-"):
        if role in ident:
            return ident.partition(role)[0] + VEHICLE
    return SHOOTER if ident == RIDE else ident.partition("-")[0]


def target_ids(bench: Fight, setup: Setup) -> list[str]:
    """Those that the set-up asks for: a vehicle and then its crew, or people, or a wall."""
    if setup.vehicle:
        slot = slot_for(bench, setup.vehicle)
        passengers = (f"{slot}passenger-{n}" for n in range(1, setup.number))
        return [slot + VEHICLE, slot + DRIVER, *passengers]
    if setup.what == "fall":
        return [FALLER]
    if setup.target == WALL:
        return [WALL]
    return [_CROWD, *(f"{_CROWD}-{n}" for n in range(2, setup.number + 1))]


def in_view(fight: Fight, setup: Setup) -> list[Piece]:
    """The targets, and the parawings that any of them hang from."""
    targets = [fight.piece(each) for each in target_ids(fight, setup)]
    rides = (fight.ride(each) for each in targets)
    return list({each.id: each for each in (*targets, *filter(None, rides))}.values())


def same_lots(ids: Iterable[str], others: Iterable[str]) -> bool:
    """Whether each of these stands or falls with one of the others."""
    return set(map(_lot_of, ids)) <= set(map(_lot_of, others))


def around(bench: Fight, ids: Collection[str]) -> Fight:
    """The part of the bench that has these pieces, their lots and the grenades thrown at them."""
    lots = set(map(_lot_of, ids)) - {_CROWD}
    part = only(bench, (p for p in bench.pieces() if p.id in ids or _lot_of(p.id) in lots))
    hazards = {
        key: each
        for key, each in bench.hazards.items()
        if not each.targets or any(map(part.find, each.targets))
    }
    return part._replace(hazards=hazards)


def put_back(bench: Fight, part: Fight, played: Fight) -> Fight:
    """The bench once that part of it has been played. For the rest, time has stood still."""
    turns = played.turn - bench.turn

    def now(piece: Piece) -> Piece | None:
        if part.find(piece.id):
            return played.find(piece.id)
        return carried_over(piece, turns) if turns and not isinstance(piece, Structure) else piece

    fight = only(played, [*filter(None, map(now, bench.pieces())), *played.pieces()])
    for key, each in bench.hazards.items():
        if key not in part.hazards:
            ident = fight.free_id(each.kind) if key in fight.hazards else key
            paused = each._replace(id=ident, since=each.since + turns, until=each.until + turns)
            fight = fight._replace(hazards={**fight.hazards, ident: paused})
    return fight


def staged(bench: Fight, setup: Setup) -> Fight:
    """The bench with the shooter as the set-up has them, and any target that it still lacks."""
    wanted = target_ids(bench, setup)
    fight = bench
    if setup.vehicle:
        # Fewer aboard than before: the others leave, with their parawings.
        lot, pieces = _lot_of(wanted[0]), bench.pieces()
        riding = {*wanted, *(p.aboard for each in wanted if (p := bench.find(each)))}
        fight = only(bench, (p for p in pieces if p.id in riding or _lot_of(p.id) != lot))
    for ident in wanted:
        if not fight.find(ident):
            fight = fight.put(_new_target(fight, setup, ident, wanted))
    if wall := fight.structures.get(WALL):
        fight = fight.put(wall._replace(full=max(wall.full, wall.points)))
    if not setup.weapon:
        return fight
    ride = [new_vehicle(bench.rulebook, RIDE, setup.ride)] if setup.ride else []
    others = (each for each in fight.pieces() if each.id != RIDE)
    return only(fight, [*others, *ride]).put(_shooter(bench, setup))


def _new_target(fight: Fight, setup: Setup, ident: str, wanted: list[str]) -> Piece:
    book = fight.rulebook
    if ident == WALL:
        # It starts with the most points that the lightest structure can have.
        dice = next(iter(book.structures.values())).dice
        return Structure(WALL, "Wall", dice.top + dice.bonus, dice.top + dice.bonus)
    number = wanted.index(ident)
    if not setup.vehicle:
        if not number:
            return new_character(book, ident, {"side": SIDES[1], "name": "Target"})
        first = fight.characters[wanted[0]]
        whole = Body(first.scores["sta"], seu=first.body.seu)
        return first._replace(id=ident, name=f"Target {number + 1}", body=whole, died_on=None)
    row = book.vehicles[setup.vehicle]
    flies = row.kind != "ground"
    if not number:
        values = {"type": row.id, "name": row.name, "driver": wanted[1], "speed": SPEED}
        return new_vehicle(book, ident, values | {"altitude": ALTITUDE if flies else 0})
    driver = "Pilot" if flies else "Rider" if row.cycle else "Driver"
    name = driver if number == 1 else f"Passenger {number - 1}"
    return new_character(book, ident, {"name": name, "side": SIDES[1], "aboard": wanted[0]})


def _shooter(bench: Fight, setup: Setup) -> Character:
    """They are made afresh, but for what is left in the weapon or the pack that they last fired."""
    new = new_character(bench.rulebook, SHOOTER, setup.shooter)
    old = bench.characters.get(SHOOTER)
    if old and old.power and old.power == new.power:
        new = new._replace(body=new.body._replace(seu=old.body.seu))
    if old and (used := old.carried(setup.weapon)):
        new = new.carrying(new.weapons[0]._replace(loaded=used.loaded, spare=used.spare))
    return new
