"""The end of a squad turn: breaking, rallying, and who has won."""

from sfcore.dice import Dice
from sfcore.event_kinds import EventKind
from sfcore.model.fight import Fight
from sfcore.model.squad import Squad


def must_check(fight: Fight, squad: Squad) -> bool:
    shaken = squad.lost_on == fight.turn and squad.bodies * 2 <= squad.started
    return squad.is_up and (squad.broken or shaken)


def unsettled(fight: Fight) -> bool:
    """Whether the end of this turn changes any unit."""
    squads = fight.squads.values()
    return any(must_check(fight, each) or each.moving != "stationary" for each in squads)


def winners(fight: Fight) -> list[str] | None:
    """The side that has won, no side for a draw, or None while the battle goes on."""
    sides = dict.fromkeys(each.side for each in fight.squads.values())
    holding = [s for s in sides if any(u.side == s and u.fighting for u in fight.squads.values())]
    return holding if len(holding) < 2 <= len(sides) else None


def end_squad_turn(dice: Dice, fight: Fight) -> Fight:
    after = fight.put(*(_settled(dice, fight, each) for each in fight.squads.values()))
    losses = any(each.lost_on == fight.turn for each in fight.squads.values())
    if (won := winners(after)) is not None and (losses or won != winners(fight)):
        dice.tell("squads-win" if won else "squads-draw", "", side="".join(won))
    return after


def _settled(dice: Dice, fight: Fight, squad: Squad) -> Squad:
    broken = squad.broken
    if must_check(fight, squad):
        broken = not dice.check("morale", squad.id, squad.morale)
        if squad.broken:
            kind: EventKind = "squad-still-broken" if broken else "squad-rallies"
        else:
            kind = "squad-breaks" if broken else "squad-holds"
        dice.tell(kind, squad.id, morale=squad.morale)
    unchanged = broken == squad.broken and squad.moving == "stationary"
    return squad if unchanged else squad._replace(broken=broken, moving="stationary")
