"""Whatever the fight, reused plans play as `resolve` does, and a seed repeats a run."""

import os
from random import Random

import pytest

from sfcore import Fight, Forecast, RandomDice, actions, load_scenario, play_scenario, resolve
from sfcore.analysis.forecast import playout
from sfcore.analysis.forecast.opening import opening
from sfcore.files.scenario import examples
from sfcore.model.obstacles import Obstacle
from sfcore.model.switches import presets
from sfcore.model.weapons import weapon_names
from sfcore.rulebook import standard_rulebook
from sfcore.rules.core.steps import ShortCut
from sfcore.rules.space.distance import range_between
from sfcore.rules.variants.pipeline import RULES
from sfcore.tactics.armory import Armory
from sfcore.tactics.battle import Battle
from sfcore.tactics.line_up import still_counts
from sfcore.tactics.turns import propose_move
from tests.support.table import set_up
from tests.support.tactics import best, played_out
from tests.support.trial_rules import EASY_PREY, listed, under
from tools.bench.line_ups import fight_of

BOOK = standard_rulebook()
LINE_UPS = int(os.environ.get("LINE_UPS", "24"))
EXAMPLES = [
    "street-gunfight",
    "skimmer-chase",
    "copter-and-glijets",
    "zebulon-brawl",
    "squad-battle",
    "gunship-hunt",
]


class Unremembering(Battle):
    """Takes no short cut, and works out afresh all that a battle keeps, to check it."""

    def do(self, proposal):
        super().do(proposal._replace(option=None))
        fight, everyone = self.fight, (each for ids in self.sides.values() for each in ids)
        assert self.up == {each for each in everyone if still_counts(fight, fight.find(each))}

    def meters(self, one, other):
        assert super().meters(one, other) == range_between(self.fight, one, other)
        return super().meters(one, other)

    def foes(self, piece):
        kept = super().foes(piece)
        ranges = ((range_between(self.fight, piece, self.mover(k)), k) for k in self.enemies(piece))
        assert sorted(kept) == sorted(each for each in ranges if each[0] is not None)
        return kept


def random_fight(seed):
    random, dice = Random(seed), RandomDice(seed)
    rules = random.choice(presets(BOOK))
    fight = Fight(BOOK, system=rules.system, options=rules.options)
    kinds = [*BOOK.opponents, *BOOK.opponents, *BOOK.robots, *BOOK.creatures]
    rides = (
        [each for each in BOOK.vehicles if each != "parawing"] + [*BOOK.armed_vehicles] * 2
        if seed % 3 == 0
        else []
    )

    def do(action):
        return resolve(fight, action, dice, force=True).fight

    for side in "ABABC"[: random.randint(2, 5)]:
        recruit = actions.Recruit(random.choice(kinds), random.randint(1, 2), side)
        if rides and random.random() < 0.6:
            moving = {"speed": random.choice((0, 40)), "altitude": random.choice((0, 30))}
            recruit = recruit._replace(riding=random.choice(rides), **moving)
        fight = do(recruit)
    for who in random.sample(list(fight.characters), 2):
        fight = do(actions.Edit((who,), {"weapons": random.sample(list(weapon_names(BOOK)), 3)}))
    return do(actions.LayOut()) if seed % 4 == 0 else fight


def assert_same_fights(fight, fights, meters=20, fleeing=None):
    start = opening(fight, meters, fleeing)
    quick, plain = RandomDice(1), RandomDice(1)
    reusing, planning = Armory(start.fight), Armory(start.fight, reuse=False)
    for _ in range(fights):
        reused = played_out(start, quick, reusing)
        assert reused == played_out(start, plain, planning, Unremembering)


# In 45 a trial hit crashes a truck, and in 75 someone who has dropped strikes back.
@pytest.mark.parametrize("seed", sorted({*range(LINE_UPS), 45, 75}))
def test_reused_plans_give_the_same_fights(seed):
    fleeing = ["A"] if seed % 5 == 0 else None
    assert_same_fights(random_fight(seed), 4, (2, 12, 40, 150)[seed // 2 % 4], fleeing)


def random_squads(seed):
    """Units of any type among painted squares, and in some fights a low wall and smoke."""
    random = Random(seed)
    squares = random.sample([(x, y) for x in range(-5, 6) for y in range(-3, 4)], 30)
    squads = {
        f"unit-{n}": {
            "type": random.choice([*BOOK.squads]),
            "side": side,
            "square": [*squares.pop()],
        }
        for n, side in enumerate("ABABAB")
    }
    system = random.choice(["alpha-dawn", "zebulon"])
    fight = fight_of({"system": system, "options": ["house.squad"], "squads": squads})
    steps = [actions.Paint(tuple(squares[n::2]), kind) for n, kind in enumerate(("soft", "hard"))]
    if seed % 2:
        steps += [
            actions.Draw((Obstacle("wall", "low-wall", ((2.0, -12.0), (2.0, 3.0))),)),
            actions.Blast("smoke-grenade", at=(0.0, 10.0)),
        ]
    for step in steps:
        fight = resolve(fight, step, RandomDice(seed), force=True).fight
    return fight


@pytest.mark.parametrize("seed", range(LINE_UPS // 3))
def test_reused_salvos_give_the_same_squad_battles(seed):
    assert_same_fights(random_squads(seed), 4)


@pytest.mark.parametrize("seed", range(LINE_UPS))
def test_a_forecast_moves_each_as_running_their_side_would(seed, monkeypatch):
    """All that it carries from turn to turn is whom each is after."""

    def checked(battle, ident):
        anew = Battle(battle.fight, battle.dice, battle.armory)
        anew.aims, anew.attackers = {**battle.aims}, battle.attackers.copy()
        anew.claims = {**battle.claims}
        proposal = propose_move(battle, ident)
        assert proposal == propose_move(anew, ident)
        return proposal

    monkeypatch.setattr(playout, "propose_move", checked)
    played_out(opening(random_fight(seed), (12, 40, 70)[seed % 3]), RandomDice(seed))


def skirmish(**rules):
    guns = {"weapons": ["auto-rifle", "laser-pistol", "knife"], "dex": 60}
    worn = {"armor": "leather", "suit": "skeinsuit", "suit_wear": 40}
    sides = {"ann": {"side": "A", **guns}, "bob": {"side": "B", **guns, **worn}}
    return set_up(
        **sides, cy={"side": "A", "weapons": ["sword"], "screen": "albedo-screen"}, **rules
    )


def test_a_rule_that_says_nothing_is_planned_afresh():
    with listed(EASY_PREY):
        assert_same_fights(under(EASY_PREY, skirmish()), 10)


def plans_that_differ(fight):
    """The fields of a character that change the best attack and yet leave its kept plan in use.

    Each field that play changes is tried alone, so a new field or rule needs no line here.
    """
    start, dice = opening(fight, 12, None), RandomDice(2)
    fight, keeping, planning = start.fight, Armory(start.fight), Armory(start.fight, reuse=False)
    endings = [played_out(start, dice, keeping).fight for _ in range(4)]
    found = set()
    for ident, was in fight.characters.items():
        for name, changed in (c for end in endings for c in _changes(was, end.characters[ident])):
            after = fight.put(changed)
            for pair in (("ann", "bob"), ("bob", "ann")) if changed.body.active else ():
                kept, fresh = (best(after, 12, each, *pair) for each in (keeping, planning))
                if (kept and (kept.chance, kept.pattern[2:])) != (
                    fresh and (fresh.chance, fresh.pattern[2:])
                ):
                    found.add(name)
    return found


def _changes(was, now):
    for name, old, new in zip(was._fields, was, now, strict=True):
        if name == "body":
            yield from ((part, was._replace(body=body)) for part, body in _changes(old, new))
        elif old != new:
            yield name, was._replace(**{name: new})


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_each_rule_is_safe_for_kept_plans_if_it_claims_to_be(rule):
    fight = under(rule, skirmish())
    assert not plans_that_differ(fight)
    assert_same_fights(fight, 2)


def test_a_false_claim_to_kept_plans_is_caught():
    with listed(EASY_PREY._replace(safe_for=ShortCut.KEPT_PLANS)):
        assert "stamina" in plans_that_differ(under(EASY_PREY, skirmish()))


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_can_be_forecast(name):
    fight = play_scenario(load_scenario(examples()[name])).fight
    assert_same_fights(fight, 3)
    whole = Forecast(fight, seed=5).play(6).result
    assert whole == Forecast(fight, seed=5).play(1).play(3).play(2).result
    assert whole != Forecast(fight, seed=6).play(6).result
    endings = [whole.all_down, whole.stalemate, *(s.wins for s in whole.sides)]
    assert sum(
        each.value for each in (*endings, *(s.gets_away for s in whole.sides))
    ) == pytest.approx(1)
