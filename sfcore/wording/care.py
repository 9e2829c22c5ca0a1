"""Sentences for what is done after a fight."""

from sfcore.event_kinds import EventKind
from sfcore.wording.say import Say

CARE: dict[EventKind, Say] = {
    "patches-up": Say("{who} patches up {targets}.", "our.patch-up", "hit"),
    "time-taken": Say("That took {turns:time}.", "our.patch-up", "quiet"),
    # No rule tells this one, but a saved log may hold it.
    "leaves-fire": Say("{who} is got clear of the burning {target}.", "our.downtime"),
    "put-out": Say("The fire on {who} is put out.", "our.fires-out", "good"),
    "burns-out": Say("The wreck of {who} burns out.", "our.fires-out"),
    "time-waited": Say("They wait for {turns:time}.", "our.downtime", "hit"),
    "poison-remains": Say(
        "{who} is still {points} short from poison, which takes a stimdose or rest.",
        "heal.surgery-supplies",
    ),
    "loots": Say("{who} takes: {things}.", "our.loot"),
    "packs": Say("{who} packs away: {things}.", "our.loot"),
    "all-reload": Say("Everyone reloads: {number:#weapons}.", "our.resupply", "hit"),
    "recharged": Say("Packs and tanks are filled. The SEU would cost {cost} Cr.", "our.resupply"),
    "restocked": Say("Restocked: {number:#loads}.", "our.resupply", "hit"),
    "restocks": Say("{who} gets: {things}.", "our.resupply"),
    "repairs": Say("Repairs for {targets}.", "our.repairs"),
    "awarded": Say("{points} experience for {targets}.", "our.counts", "good"),
    "rests": Say("They rest{place} for {number:units}.", "our.downtime", "hit"),
}
