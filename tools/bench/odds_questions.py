"""Questions that both sfcore and icepool answer. This runs inside the page's Pyodide."""

import gc
import json
import sys
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import Any, NamedTuple

from sfcore import Attack, Fight, Odds, Pool, load_scenario
from sfcore.dice.exact import totals
from sfcore.model.actions import Crash
from tools.bench import odds_rivals as rival

_ANN = """
[characters.ann]
dex = 50
skills = { beam = 2, projectile = 2, gyrojet = 2, thrown = 2 }
weapons = ["laser-rifle", "gyrojet-rifle", "auto-rifle", "needler-rifle", "fragmentation-grenade"]
"""
_COPTER = """
vehicles.copter = { type = "jetcopter", speed = 30, altitude = 75, driver = "a" }
characters.a = {}
characters.b = { aboard = "copter", sta = 55 }
characters.c = { aboard = "copter", strapped = false, sta = 70 }
characters.d = { aboard = "copter", suit = "skeinsuit", sta = 30 }
"""
_ALBEDO = 'screen = "albedo-screen"\nsuit = "albedo-suit"\npower = "beltpack"\n'
_INERTIA = 'screen = "inertia-screen"\nsuit = "skeinsuit"\npower = "beltpack"\n'
# It has no point-blank band, so a bonus brings it to the same chance.
_GYROJET: dict[str, Any] = {"weapon": "gyrojet-rifle", "shots": 3, "modifier": 10}


class Question(NamedTuple):
    name: str
    ours: Callable[[], object]
    theirs: Callable[[], object]


def _duel(bob: str = "", rules: str = "") -> Fight:
    return load_scenario(f"{rules}\n{_ANN}\n[characters.bob]\n{bob}").fight


def _down(fight: Fight, weapon: str = "laser-rifle", **fields: Any) -> Callable[[], object]:  # noqa: ANN401
    attack = Attack("ann", ("bob",), weapon, range=2, **fields)
    return lambda: Odds(fight, attack).down


def _each_down(fight: Fight, action: Attack | Crash, ids: tuple[str, ...]) -> object:
    odds = Odds(fight, action)
    return [odds.of(each).down for each in ids]


def _total(number: int) -> list[int]:
    return [ways for _, ways in totals(Pool(number)).weights]


def targets() -> list[Question]:
    """The ten that the speed target is set on. Those of a shot ask for the chance to drop."""
    albedo = partial(rival.defended, strike=rival.albedo, bears=rival.albedo_bears)
    three = ("bob", "cy", "di")
    crowd = _duel("sta = 12\n[characters.cy]\nsta = 14\n[characters.di]\nsta = 16")
    burst = Attack("ann", three, "auto-rifle", range=2, mode="burst")
    zebulon = _duel(rules='system = "zebulon"')
    column = zebulon.rulebook.columns.values()
    name = Odds(zebulon, Attack("ann", ("bob",), "laser-rifle", range=2)).column
    tops = next(each.cells for each in column if each.name == name)
    return [
        Question("20d10", partial(_total, 20), partial(rival.total, 20)),
        Question("100d10", partial(_total, 100), partial(rival.total, 100)),
        Question("One shot of 7d10", _down(_duel(), seu=7), partial(rival.one_shot, 7, 45)),
        Question("Two of 7d10", _down(_duel(), seu=7, shots=2), partial(rival.two_shots, 7, 45)),
        Question(
            "Two of 10d10, screen and suit",
            _down(_duel(_ALBEDO + "seu = 6\nsuit_wear = 70"), seu=10, shots=2),
            partial(albedo, 2, 10, (45, 6, 30)),
        ),
        Question(
            "Two of 20d10, screen and suit",
            _down(_duel(_ALBEDO + "seu = 20"), seu=20, shots=2),
            partial(albedo, 2, 20, (45, 20, 100)),
        ),
        Question(
            "Three of 3d10, screen and suit",
            _down(_duel(_INERTIA + "seu = 4\nstamina = 15"), **_GYROJET),
            partial(rival.defended, 3, 3, (15, 4, 50), rival.inertia, rival.inertia_bears),
        ),
        Question(
            "A burst at three",
            partial(_each_down, crowd, burst, three),
            partial(rival.burst, (12, 14, 16)),
        ),
        Question(
            "A flier's crash, four aboard",
            partial(_each_down, load_scenario(_COPTER).fight, Crash("copter"), tuple("abcd")),
            partial(rival.crash, (45, 55, 35, 60)),
        ),
        Question(
            "Two Zebulon shots",
            _down(zebulon, seu=5, shots=2),
            partial(rival.zebulon, tops, 50, 45),
        ),
    ]


def others() -> list[Question]:
    """Questions beyond the ten. The last takes none of the short cuts."""
    return [
        Question(
            "One shot of 20d10", _down(_duel("sta = 100"), seu=20), partial(rival.one_shot, 20, 100)
        ),
        Question(
            "Three of 3d10, a failing suit",
            _down(_duel('suit = "skeinsuit"\nsuit_wear = 35'), **_GYROJET),
            partial(rival.defended, 3, 3, (45, 0, 15), rival.inertia, rival.inertia_bears),
        ),
        Question(
            "A grenade, dodge and suit",
            _down(_duel('suit = "skeinsuit"\nsta = 18'), "fragmentation-grenade"),
            partial(rival.grenade, 18),
        ),
        Question(
            "Three anesthetic needles",
            _down(_duel(), "needler-rifle", mode="stun", shots=3),
            partial(rival.needles, 3, 45),
        ),
    ]


def _caches() -> list[Any]:
    modules = [m for name, m in sys.modules.items() if name.startswith(("sfcore", "icepool"))]
    return [f for module in modules for f in vars(module).values() if hasattr(f, "cache_clear")]


def race(runs: int) -> str:
    """For each group of questions: each one's name, and both sides' times in milliseconds."""
    groups = [targets(), others()]
    caches = _caches()
    gc.collect()
    gc.freeze()

    def timed(ask: Callable[[], object]) -> float:
        # The page's clock is coarse, so quick questions are asked until the total can be read.
        spent, asked = 0.0, 0
        while spent < 0.03:
            for each in caches:
                each.cache_clear()
            start = perf_counter()
            ask()
            spent, asked = spent + perf_counter() - start, asked + 1
        return 1000 * spent / asked

    def turns(question: Question) -> tuple[object, ...]:
        if question.ours() != question.theirs():
            raise AssertionError(f"the answers to {question.name} differ")
        times = [(timed(question.ours), timed(question.theirs)) for _ in range(runs)]
        return question.name, *zip(*times, strict=True)

    return json.dumps([list(map(turns, group)) for group in groups])
