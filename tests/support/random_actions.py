"""Random actions in a fight. To cover a new action, add it to STEPS."""

from sfcore import actions
from sfcore.model.action_limits import ANGLES, MODES
from sfcore.model.character import ABILITIES, MOVES
from sfcore.model.obstacles import MATERIALS, Obstacle
from sfcore.model.orders import STANCES
from sfcore.model.squad import GROUNDS
from sfcore.model.switches import SYSTEMS
from sfcore.model.vehicle import STEERING
from sfcore.model.weapons import weapon_names
from sfcore.rules.activities.deeds import DEEDS
from sfcore.rules.activities.skill_effects import EFFECTS
from sfcore.rules.people.fittings import fittings
from sfcore.rules.referee.recruits import stock
from sfcore.rules.space.maps import MAPS
from sfcore.rules.vehicles.moving import MANEUVERS
from tests.support.random_fights import (
    BOOK,
    HEIGHTS,
    SPEEDS,
    Picker,
    own_attacks,
    random_hide,
    random_mounts,
)

LEGS = ["left", "right", "slip-left", "slip-right"]


def _obstacle(pick):
    kind, (x, y) = pick.one(BOOK.obstacles), pick.point()
    points = ((x + 5, y - 9), (x + 5, y + 9), (x + 12, y))[: 2 + BOOK.obstacles[kind].outline]
    height, material = pick.one([None, 1.0, 80.0]), pick.one(MATERIALS)
    return Obstacle(
        pick.rarely(pick.fight.obstacles), kind, points, height, False, material, "", 20
    )


def _attack(pick):
    by = pick.who()
    weapons = [each for each in pick.owned(by) if each in weapon_names(BOOK)]
    who = pick.fight.characters.get(by)
    weapons += [each.id for each in fittings(pick.fight, who)] * 3 if who else []
    weapon = pick.rarely([*weapon_names(BOOK), "mount-1"], pick.one([*weapons, "unarmed"]))
    dial = weapon in BOOK.weapons and BOOK.weapons[weapon].dial
    return actions.Attack(
        by,
        pick.some(pick.ids(), 1 + pick.flag(4)),
        weapon,
        range=pick.one([2, 10, 30, 120, None]),
        shots=pick.rarely([1, 2, 3], None),
        seu=pick.one([1, 5, 20]) if dial else None,
        mode=pick.rarely(MODES),
        cover=pick.rarely(["none", "soft", "hard"]),
        modifier=pick.one([0, 80]),
        shift=pick.rarely([-12, 9], 0),
        result_shift=pick.rarely([-2, 1], 0),
        hidden=pick.rarely([50, 80, 100], None),
        obscured=pick.rarely(BOOK.soft_cover),
        mounted=pick.rarely([True, False], None),
        compensator=pick.flag(8),
        aimed=pick.flag(8),
        crowd=pick.flag(8),
        bystander=pick.rarely(pick.ids()),
        behind=pick.rarely(pick.fight.characters),
        timer=pick.rarely([1, 3], 0) if weapon in BOOK.grenades else 0,
    )


def _blast(pick):
    load = pick.one([*BOOK.grenades, "parabattery", "acid"])
    return actions.Blast(
        load,
        pick.some(pick.ids()),
        near=pick.rarely([pick.some(pick.ids())], ()),
        far=pick.rarely([pick.some(pick.ids())], ()),
        grams=pick.rarely([50, 200], None),
        timer=pick.one([0, 0, 1, 4]),
        placed=pick.flag(4),
        by=pick.rarely(pick.fight.characters),
        battery=pick.one([1, 4]),
        stray=pick.flag(4),
    )


def _act(pick):
    by, deed = pick.who(), pick.one([*DEEDS, "leave", "take-over"])
    target = pick.vehicle() if deed in {"board", "fight-fire"} else pick.rarely(pick.ids())
    return actions.Act(
        by, deed, target, pick.rarely(["mount-1"], pick.one(pick.owned(by))), pick.one(HEIGHTS)
    )


def _move(pick):
    vehicle = pick.fight.vehicles.get(pick.vehicle())
    kind = pick.fight.type_of(vehicle).kind if vehicle else "ground"
    leg = actions.Leg(pick.one(SPEEDS), pick.one(LEGS))
    return actions.Move(
        vehicle.id if vehicle else "nothing",
        speed=pick.one([None, None, *SPEEDS]),
        turns=pick.one([0, 0, 1, -2, 7]),
        slips=pick.rarely([1, -2], 0),
        climb=pick.rarely([20, -20, -200], 0),
        maneuver=pick.one(["", *MANEUVERS[kind]]),
        target=pick.vehicle(),
        route=pick.rarely([(leg,), (leg, leg)], ()),
    )


def _edit(pick):
    person = {
        "stamina": pick.one([-40, 0, 5, 45]),
        "aboard": pick.one(["", pick.vehicle()]),
        "moving": pick.one(MOVES),
        "gone": pick.one(["", "fled"]),
        "hidden": pick.flag(),
        "cover": pick.one(["", "soft", "hard"]),
        "cover_percent": pick.one([0, 80, 100]),
        "cover_thickness": pick.one(["", *BOOK.soft_cover]),
        "power": pick.one(["", "beltpack"]),
        "weapons": list(pick.some(weapon_names(BOOK))),
        "kind": pick.one(["person", "robot", "creature"]),
        "at": pick.one([None, [3, 4.5]]),
        "armor": pick.one(["", *BOOK.armor]),
        "liner": pick.one(["", "mesh"]),
        "body_plan": pick.one(["", "amorphous", "quadruped"]),
        "vitals": pick.flag(),
        "rw": pick.one(["", "--", 80]),
        "ps": pick.one(["", 0, 9]),
        "credits": pick.one([0, 500]),
        "attacks": own_attacks(pick),
        "stance": pick.one(STANCES),
        "target": pick.one(pick.ids()),
        "ward": pick.one(pick.ids()),
        "attacks.1.uses": pick.one([0, 1]),
        **random_hide(pick),
    }
    vehicle = {
        "speed": pick.one(SPEEDS),
        "altitude": pick.one(HEIGHTS),
        "type": pick.one(BOOK.vehicles),
        "driver": pick.one(["", pick.who()]),
        "steering": pick.one(STEERING),
        "open": pick.flag(),
        "crashed": pick.flag(),
        "mounts": random_mounts(pick, [pick.who()]),
        "mounts.1.gunner": pick.who(),
        "gone": pick.one(["", "fled"]),
    }
    fight = {"terrain": pick.one(["", *BOOK.terrain]), "wind": pick.one([1, 3]), "title": "Raid"}
    fight |= {"notes": "Two\nlines", "read_aloud": "<b>Dusk</b>"}
    fight |= {"system": pick.one(SYSTEMS), "options": pick.options()}
    targets, values = pick.one([((pick.who(),), person), ((pick.vehicle(),), vehicle), ((), fight)])
    return actions.Edit(targets, {name: values[name] for name in pick.some(values)})


def _condition(pick):
    row = pick.one(BOOK.conditions.values())
    return (pick.vehicle() if row.on == "vehicle" else pick.who(),), row.id


def _add(pick):
    vehicle = pick.fight.vehicles.get(pick.vehicle())
    if vehicle and pick.flag():
        return actions.Add(tuple(pick.fight.occupants(vehicle)), (vehicle,))
    return actions.Add(tuple(pick.fight.characters.values())[:2])


def _skill(pick):
    subskill = pick.one(pick.rarely([BOOK.subskills], EFFECTS))
    by = pick.fight.characters.get(pick.who())
    jobs = EFFECTS[subskill].jobs(pick.fight, by) if by and subskill in EFFECTS else {}
    target = pick.one(jobs) if jobs else pick.rarely(pick.ids())
    level = pick.rarely([0, 6], None)
    return actions.Skill(
        by.id if by else "", subskill, level, target, pick.flag(), pick.one([0, 80])
    )


def _cue(pick):
    does, side = pick.one(["arrive", "flee", "surrender"]), pick.rarely(["red", "blue"])
    cue = actions.AddCue(does, () if side else pick.some(pick.ids()), side, pick.one([0, 1, 3]))
    cue = cue._replace(leader=pick.rarely(pick.ids()))
    return cue if does == "arrive" else cue._replace(damage=pick.one([0, 5]), half=pick.flag())


def _hand_over(pick):
    by = pick.who()
    return actions.HandOver(by, pick.who(), pick.one(pick.owned(by)))


def _whom(pick):
    return pick.rarely([pick.some(pick.ids())], ())


STEPS = {
    actions.Attack: _attack,
    actions.GroupAttack: lambda p: actions.GroupAttack((_attack(p), _attack(p))),
    actions.Throw: lambda p: actions.Throw(
        p.who(), p.one(BOOK.grenades), p.point(), grams=p.rarely([200], None), timer=p.one([0, 2])
    ),
    actions.Blast: _blast,
    actions.Act: _act,
    actions.GroupAct: lambda p: actions.GroupAct((_act(p), _act(p))),
    actions.Treat: lambda p: actions.Treat(p.who(), p.one(BOOK.treatments), p.who(), p.flag()),
    actions.Check: lambda p: actions.Check(p.some(p.fight.characters), p.one(ABILITIES)),
    actions.Skill: _skill,
    actions.RollDice: lambda p: actions.RollDice(p.one(["d100", "2d10-1d5+3", "1d10x5", "2d"])),
    actions.Move: _move,
    actions.StraightOn: lambda _: actions.StraightOn(),
    actions.Walk: lambda p: actions.Walk(p.some(p.fight.characters), p.point()),
    actions.Place: lambda p: actions.Place(
        p.some(p.ids()), p.rarely([None], p.point()), p.one([None, 90, 360])
    ),
    actions.LayOut: lambda _: actions.LayOut(),
    actions.Crash: lambda p: actions.Crash(
        p.vehicle(), p.one(["", *p.ids()]), p.one(ANGLES), p.one([None, p.point()])
    ),
    actions.Mishap: lambda p: actions.Mishap(
        p.vehicle(), p.one(["", *BOOK.vehicle_damage, *BOOK.flier_damage, *BOOK.control])
    ),
    actions.Repair: lambda p: actions.Repair(p.vehicle()),
    actions.Fall: lambda p: actions.Fall(p.who(), p.one([3, 20, 40]), p.flag()),
    actions.Damage: lambda p: actions.Damage(
        p.some(p.ids()), p.pool(), p.one(["none", "inertia", "albedo"]), p.flag()
    ),
    actions.Heal: lambda p: actions.Heal(p.some(p.fight.characters), p.pool()),
    actions.Afflict: lambda p: actions.Afflict(
        *_condition(p), p.one([None, 0, 2, 30]), p.one([0, 1, 5])
    ),
    actions.Cure: lambda p: actions.Cure(*_condition(p)),
    actions.Add: _add,
    actions.Recruit: lambda p: actions.Recruit(
        p.one(stock(BOOK)), p.one([1, 2]), p.one(["", "red"]), hidden=p.flag(), rolled=p.flag()
    )._replace(
        aboard=p.rarely(p.fight.vehicles),
        riding=p.rarely([*BOOK.vehicles, *BOOK.armed_vehicles]),
        altitude=30,
    ),
    actions.Remove: lambda p: actions.Remove(
        p.some([*p.ids(), *p.fight.hazards, *p.fight.waiting.characters])
    ),
    actions.Edit: _edit,
    actions.Revise: lambda p: actions.Revise(),
    actions.HandOver: _hand_over,
    actions.PatchUp: lambda p: actions.PatchUp(
        _whom(p), p.rarely(p.fight.characters), p.rarely([(f"{p.who()}.first-aid",)], ()), p.flag()
    ),
    actions.Loot: lambda p: actions.Loot(
        p.rarely([p.some(p.owned(p.who()))], ()), p.one(["", p.who()])
    ),
    actions.ReloadAll: lambda p: actions.ReloadAll(_whom(p), p.flag()),
    actions.Recharge: lambda p: actions.Recharge(_whom(p)),
    actions.Restock: lambda p: actions.Restock(_whom(p)),
    actions.RepairAll: lambda p: actions.RepairAll(_whom(p), p.flag()),
    actions.Award: lambda p: actions.Award(p.one([0, 3]), _whom(p)),
    actions.Rest: lambda p: actions.Rest(p.one([0, 1]), p.one([0, 0, 2]), _whom(p), p.flag()),
    actions.Range: lambda p: actions.Range(
        *(p.rarely(p.fight.sides, p.one(p.ids())) for _ in range(2)), p.one(SPEEDS), p.flag()
    ),
    actions.Shift: lambda p: actions.Shift(p.some(p.ids()), p.one([-500, 5, 30]), p.one(p.ids())),
    actions.Advance: lambda p: actions.Advance(
        p.some(p.fight.characters), p.one([-30, -5, 0, 10, 30]), p.rarely(p.ids(), "")
    ),
    actions.SquadAttack: lambda p: actions.SquadAttack(
        p.one(p.fight.squads), p.one(p.fight.squads)
    ),
    actions.SquadMove: lambda p: actions.SquadMove(p.one(p.fight.squads), p.square()),
    actions.Paint: lambda p: actions.Paint((p.square(), p.square()), p.one(GROUNDS)),
    actions.Draw: lambda p: actions.Draw((_obstacle(p), _obstacle(p)), p.flag(9)),
    actions.UseMap: lambda p: actions.UseMap(p.one(MAPS)),
    actions.Erase: lambda p: actions.Erase(p.some(p.fight.obstacles)),
    actions.OpenDoor: lambda p: actions.OpenDoor(p.one(p.fight.obstacles), p.flag()),
    actions.SingleOut: lambda p: actions.SingleOut(p.one(p.fight.obstacles), p.point()),
    actions.Reveal: lambda p: actions.Reveal(p.rarely([(p.who(),)], ())),
    actions.ResetFog: lambda p: actions.ResetFog(p.rarely([(p.who(),)], ())),
    actions.Muster: lambda p: actions.Muster(p.who()),
    actions.Surprise: lambda p: actions.Surprise(p.some(p.fight.characters)),
    actions.Initiative: lambda p: actions.Initiative(p.rarely([(p.who(),)], ())),
    actions.AddCue: _cue,
    actions.Heed: lambda p: actions.Heed(p.one(p.fight.cues)),
    actions.PutOff: lambda p: actions.PutOff(p.one(p.fight.cues)),
    actions.DropCue: lambda p: actions.DropCue(p.one(p.fight.cues)),
    actions.RunSide: lambda p: actions.RunSide(
        p.one(p.fight.sides), p.rarely([p.some(p.ids(), 1)], ()), not p.flag(4), not p.flag(4)
    ),
    actions.Pass: lambda p: actions.Pass(tuple(p.ids()), p.flag()),
    actions.NextStep: lambda p: actions.NextStep(p.rarely([0, 3], None)),
    actions.EndTurn: lambda p: actions.EndTurn(p.one([1, 1, 1, 3, 25, 1200])),
}
# These do the most, so they come up the most.
_KINDS = [*STEPS, *[actions.Attack, actions.Move, actions.Act, actions.Mishap, actions.EndTurn] * 2]


def action_in(fight, random):
    return STEPS[random.choice(_KINDS)](Picker(random, fight))
