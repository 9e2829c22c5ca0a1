"""The Fog panel."""

from referee.ui.form import Form
from sfcore.model.actions import Edit, ResetFog, Reveal
from sfcore.model.players_side import players_side
from sfcore.play.fog.lookouts import unseen
from sfcore.rules.space.distance import position


def fill_fog(form: Form) -> None:
    fight = form.fight
    ways = {"On": True, "Off": False}
    switches = (
        form.button(k, Edit((), {"fog": on}))._replace(on=on == fight.fog) for k, on in ways.items()
    )
    form.chips("Fog on the players' view", list(switches))
    if not fight.fog:
        form.hint = "In fog, the players see only what their characters can."
        return
    side = players_side(fight)
    if side is None:
        form.hint = "Mark the players' side under Players, or they will see nothing."
    elif not any(position(fight, each) for each in fight.pieces() if each.side == side):
        form.hint = f"Put {side} on the map, or they will see nothing."
    else:
        form.hint = "They see nothing that is hatched, and no dotted token."
    if fight.evening.role == "fight":
        ground = form.button("Reveal all the ground", Reveal())
        form.chips("What they have seen", [ground, form.button("Reset the fog", ResetFog())])
    shown, fogged = fight.seen.revealed, unseen(fight)
    pieces = (each for each in fight.pieces() if not each.aboard and not each.hidden)
    chips = [
        form.button(each.name, (ResetFog if on else Reveal)((each.id,)))._replace(on=on)
        for each in pieces
        if (on := each.id in shown) or each.id in fogged
    ]
    form.chips("Reveal someone in the fog", chips)
