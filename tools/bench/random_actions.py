"""Seeded, random, legal actions that have odds."""

import json
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from sfcore import Attack, BadInputError, Fight, objections
from sfcore.analysis.odds.exact import Risky
from sfcore.files.scenario import load_scenario
from sfcore.model.actions import Crash, Fall, Mishap, Move
from sfcore.model.switches import SYSTEMS
from sfcore.model.weapons import weapon_names
from sfcore.rulebook import standard_rulebook
from sfcore.rules.combat.arsenal import armament

BOOK = standard_rulebook()


class Case(NamedTuple):
    kind: str
    fight: Fight
    action: Risky


def _table(name: str, **fields: Any) -> str:  # noqa: ANN401
    return "\n".join([f"[{name}]", *(f"{k} = {json.dumps(v)}" for k, v in fields.items()), ""])


def _victim(random: Random, ident: str, **more: Any) -> str:  # noqa: ANN401
    def worn(choices: list[str]) -> str:
        return random.choice(choices) if random.random() < 0.5 else ""

    suits, screens = (
        [each.id for each in BOOK.defenses.values() if each.slot == slot]
        for slot in ("suit", "screen")
    )
    return _table(
        f"characters.{ident}",
        side="them",
        race=random.choice([*BOOK.races]),
        sta=random.choice([30, 45, 45, 60, 80]),
        suit=worn(suits),
        screen=worn(screens),
        armor=worn([*BOOK.armor]),
        power="beltpack",
        **more,
    )


def _fight(random: Random, *, house: bool) -> Fight:
    """Ann, three people on foot, and three vehicles with a driver and perhaps a passenger."""
    share = random.choice([0.5, 1]) if house else 0
    options = [each for each in BOOK.options if random.random() < share]
    text = f"system = {json.dumps(random.choice([*SYSTEMS]))}\noptions = {json.dumps(options)}\n"
    weapons = [random.choice([*weapon_names(BOOK)]), "laser-rifle", "auto-rifle"]
    text += _table("characters.ann", side="us", dex=60, power="backpack", weapons=weapons)
    for number in range(3):
        text += _victim(random, f"man{number}") + _victim(random, f"driver{number}")
        row = random.choice([each for each in BOOK.vehicles.values() if each.kind != "glider"])
        text += _table(
            f"vehicles.ride{number}",
            type=row.id,
            speed=random.choice([0, 30, 80]),
            altitude=random.choice([10, 75]) if row.kind == "flier" else 0,
            driver=f"driver{number}",
        )
        if row.seats > 1 and random.random() < 0.5:
            text += _victim(random, f"rider{number}", aboard=f"ride{number}")
    return load_scenario(text).fight


def _attack(random: Random, fight: Fight) -> tuple[str, Attack]:
    ann = fight.characters["ann"]
    held = armament(fight, ann, random.choice([ann.weapons[0].id, *(w.id for w in ann.weapons)]))
    mode = random.choice([*(held.shots or held.blows).values()])
    whom = random.choice(["man", "man", "man", "ride", "ride", "driver"])
    targets = tuple(f"{whom}{number}" for number in range(random.choice([1, 1, 2, 3])))
    meters = random.choice([5, 20, 40]) if held.shots else 1
    attack = random.choice([*held.attacks(Attack("ann", targets, held.id, meters), mode)])
    family = held.ranged.family if held.ranged and held.shots else "melee"
    return f"{family} {attack.mode} at a {whom}".replace("  ", " "), attack


def _action(random: Random, fight: Fight) -> tuple[str, Risky]:
    if random.random() < 0.85:
        return _attack(random, fight)
    others: list[Risky] = [
        Move("ride0", fight.vehicles["ride0"].craft.speed + 10, random.randint(0, 4)),
        Crash("ride0", random.choice(["", "ride1", "man0"])),
        Mishap("ride0"),
        Fall("man0", random.choice([5, 20, 60])),
    ]
    action = random.choice(others)
    return type(action).__name__.lower(), action


def cases(number: int, seed: int, *, house: bool) -> Iterator[Case]:
    random = Random(seed)
    while number:
        with suppress(BadInputError, IndexError):
            fight = _fight(random, house=house)
            kind, action = _action(random, fight)
            if not any(each.binding for each in objections(fight, action)):
                number -= 1
                yield Case(kind, fight, action)
