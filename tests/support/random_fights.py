"""Random fights, with people, vehicles, squads and a door."""

from hypothesis import strategies as st

from sfcore import Pool
from sfcore.model.armaments import ARCS
from sfcore.model.character import TRADES
from sfcore.model.listed import mountable
from sfcore.model.switches import SYSTEMS
from sfcore.model.weapons import weapon_names
from sfcore.rulebook import standard_rulebook
from sfcore.rulebook.harms import HARMS
from sfcore.rules.people.hand_over import belongings
from tests.support.table import set_up

BOOK = standard_rulebook()
SPEEDS = [0, 10, 20, 60, 80, 120, 250]
HEIGHTS = [0, 5, 10, 75, 150]


class Picker:
    """Draws small choices. Most fit the fight, or nearly every action would be refused."""

    def __init__(self, random, fight=None):
        self.random = random
        self.fight = fight

    def one(self, choices):
        return self.random.choice([*choices] or ["nobody"])

    def rarely(self, choices, usual=""):
        return self.one(choices) if self.flag(5) else usual

    def flag(self, one_in=2):
        return self.random.randrange(one_in) == one_in - 1

    def some(self, choices, most=2):
        return tuple(self.one(choices) for _ in range(self.random.randint(1, most)))

    def who(self):
        return self.one(self.fight.characters)

    def vehicle(self):
        return self.one(self.fight.vehicles)

    def ids(self):
        return [each.id for each in self.fight.pieces()]

    def square(self):
        return self.random.randint(0, 4), self.random.randint(0, 4)

    def options(self):
        one_in = self.one([1, 2, 2, 50])
        return [each for each in BOOK.options if self.flag(one_in)]

    def point(self):
        return float(self.one(SPEEDS)), self.one([28.0, 30.0, 45.5])

    def pool(self):
        return self.one([Pool(0, 10, 14), Pool(2), Pool(9), Pool(0, 10, 0)])

    def owned(self, ident):
        who = self.fight.characters.get(ident)
        return belongings(self.fight, who) if who else {}


def own_attacks(pick):
    def one(name):
        return {
            "name": name,
            "chance": pick.one([0, 90]),
            "damage": pick.one(["0", "7", "1d5", "3d10"]),
            "reach": pick.one([0, 12]),
            "ranges": pick.one([[], [10, 30, 200]]),
            "venom": pick.rarely(["S5/T3"]),
            "hold": pick.flag(4),
            "rate": pick.one([1, 2]),
            "uses": pick.one([0, 1, 3]),
            "renews": pick.one([0, 1]),
            "harm": pick.one(["", *pick.some(HARMS, 1)]),
        }

    return [one(name) for name in ("bite", "Spit")[: pick.one([0, 1, 2])]]


def random_hide(pick):
    return {name: pick.rarely([[*pick.some(HARMS, 4)]], []) for name in ("immune", "half")}


def random_mounts(pick, gunners):
    weapons = pick.some(mountable(BOOK))[: pick.one([0, 1, 2])]
    gunners = ["", *gunners]
    return [
        {"weapon": each, "arc": pick.one(ARCS), "gunner": pick.one(gunners), "spare": 1}
        for each in weapons
    ]


def _person(pick, side, aboard=""):
    return {
        "side": side,
        "aboard": aboard,
        "group": pick.rarely([side]),
        "kind": pick.rarely(["robot"], "person"),
        "race": pick.one(["dralasite", *BOOK.races]),
        "limbs": pick.one([4, 4, 0, 1, 5]),
        "armor": pick.rarely(BOOK.armor),
        "bare": pick.rarely([["head", "limb"]], []),
        "sta": pick.one([15, 45, 90]),
        "dex": pick.one([45, 100]),
        "skills": {"beam": 4, "thrown": 4, "medical": pick.one([0, 4]), pick.one(TRADES): 6},
        "printed": pick.rarely([{"rw": 69, "m": 47, "ps": 4, "im": 7}, {"rw": "--", "im": 0}], {}),
        "cover": pick.rarely(["soft", "hard"]),
        "doses": pick.one([0, 1]),
        "weapons": ["laser-rifle", *pick.some(weapon_names(BOOK), 3)],
        "suit": pick.one(["", "skeinsuit", "albedo-suit", "gridsuit", "maser-mesh"]),
        "screen": pick.one(["", "albedo-screen", "inertia-screen"]),
        "power": pick.one(["", "beltpack", "backpack"]),
        "gear": pick.one([[], ["parawing"]]),
        "strapped": pick.flag(),
        "attacks": pick.rarely([own_attacks(pick)], []),
        **random_hide(pick),
        **({"at": list(pick.point())} if pick.flag() else {}),
    }


def random_fight(random):
    pick = Picker(random)
    pieces = {"ann": _person(pick, "red"), "bob": _person(pick, "blue")}
    for ident, kinds in (("car", ["ground"]), ("craft", ["flier"]), ("wing", ["glider", "ground"])):
        row = pick.one(each for each in BOOK.vehicles.values() if each.kind in kinds)
        side = pick.one(["red", "blue"])
        pieces[ident] = {
            "type": row.id,
            "speed": pick.one(SPEEDS),
            "altitude": 0 if row.kind == "ground" else pick.one(HEIGHTS),
            "open": pick.flag(),
            "driver": f"{ident}-driver",
            **({"at": [pick.one(SPEEDS), 30]} if pick.flag(4) else {}),
        }
        pieces[f"{ident}-driver"] = _person(pick, side)
        if row.seats > 1:
            pieces[f"{ident}-rider"] = _person(pick, side, ident)
        pieces[ident]["mounts"] = random_mounts(
            pick, [k for k in pieces if k.startswith(f"{ident}-")]
        )
    for number, side in enumerate(("red", "blue")):
        unit = {"type": pick.one(BOOK.squads), "side": side, "square": [number, 0]}
        pieces[f"{side}-unit"] = unit
    return set_up(system=pick.one(SYSTEMS), options=pick.options(), door={"points": 40}, **pieces)


# One seed stands for a whole fight or action, which is many times quicker than a draw a field.
randoms = st.randoms(use_true_random=True)
fights = randoms.map(random_fight)
