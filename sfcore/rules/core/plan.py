"""What planning an action gives: the rules' objections to it, and the way to carry it out."""

from collections.abc import Callable
from typing import NamedTuple

from sfcore.dice import Dice
from sfcore.errors import Objection
from sfcore.model.actions import Attack
from sfcore.model.character import Body, Carried, Character
from sfcore.model.fight import Fight, Piece
from sfcore.model.orders import Setting
from sfcore.rulebook.condition_kinds import WITH_TRAIT, ConditionKind

_LEFT_TO_DO: dict[ConditionKind, str] = {
    "pinned": ", and can only try to break free",
    "surprised": ", and may only move or take cover",
}


class Objections(list[Objection]):
    def forbid(self, code: str, text: str, rule: str) -> None:
        self.append(Objection(code, text, rule))

    def remind(self, code: str, text: str, rule: str) -> None:
        self.append(Objection(code, text, rule, binding=False))


class Plan(NamedTuple):
    run: Callable[[Dice], Fight]
    objections: list[Objection] | tuple[()] = ()


def objections_to_acting(fight: Fight, who: Character) -> Objections:
    """What stands in the way of this character doing anything at all."""
    objections = Objections()
    body = who.body
    if not body.active and not strikes_back(fight, who):
        state = "in a coma" if body.status == "coma" else body.status
        objections.forbid("down", f"{who.name} is {state}.", "dmg.death")
    if who.gone:
        objections.forbid("gone", f"{who.name} has {who.gone}.", "turn.sequence")
    for kind in WITH_TRAIT["cannot-act"] if body.conditions else ():
        if body.has(kind):
            text = f"{who.name} is {kind.replace('-', ' ')}{_LEFT_TO_DO.get(kind, '')}."
            objections.forbid(kind, text, fight.rulebook.conditions[kind].rule)
    return objections


def check_not_acted(fight: Fight, who: Character, objections: Objections) -> None:
    if who.acted_on == fight.turn:
        objections.remind("acted", f"{who.name} has already acted this turn.", "turn.sequence")


def check_alive(target: Piece, objections: Objections) -> None:
    if isinstance(target, Character) and target.is_dead:
        state = "destroyed" if target.kind == "robot" else "dead"
        objections.remind("corpse", f"{target.name} is already {state}.", "dmg.death")


def strikes_back(fight: Fight, who: Character) -> bool:
    """On tied initiative damage is held, so someone dropped this turn still acts."""
    return who.down_on == fight.turn and who.side in fight.tied and who.acted_on != fight.turn


def can_still_act(fight: Fight, piece: Piece) -> bool:
    """Up, or dropped with an attack still held."""
    if isinstance(piece, Character) and not piece.gone and strikes_back(fight, piece):
        return True
    return piece.is_up


def having_acted(fight: Fight, who: str) -> Fight:
    return fight.put(fight.characters[who]._replace(acted_on=fight.turn))


def having_attacked(
    fight: Fight, who: Character, attack: Attack, weapons: tuple[Carried, ...], body: Body
) -> Fight:
    """An attack draws the weapon, and gives away the attacker and any vehicle they hid in."""
    if who.hidden or who.holstered:
        who = who._replace(hidden=False, holstered=False)
    if not attack.proposed:
        setting = Setting._make(getattr(attack, name) for name in Setting._fields)
        who = who._replace(last_setting=setting)
    target = attack.targets[0] if attack.targets else who.last_target
    who = who._replace(weapons=weapons, body=body, acted_on=fight.turn, last_target=target)
    fight = fight.put(who)
    if body.aboard and (ride := fight.ride(who)) and ride.hidden:
        return fight.put(ride._replace(hidden=False))
    return fight
