"""Sentences for the map."""

from sfcore.event_kinds import EventKind
from sfcore.wording.say import Say

_ON_FOOT = "our.on-foot"

MAPPING: dict[EventKind, Say] = {
    "placed": Say("{who} is put on the map.", tone="quiet"),
    "slid": Say("{who} is moved {meters} m along the line.", "our.line", "quiet"),
    "shifted": Say("{who} is moved {meters} m on the map.", tone="quiet"),
    "drawn": Say("Drawn on the map: {what}.", tone="quiet"),
    "redrawn": Say("Changed on the map: {what}.", tone="quiet"),
    "map-chosen": Say("The map is now {what}, and everyone is put on it.", tone="quiet"),
    "erased": Say("Erased from the map: {what}.", tone="quiet"),
    "bounce-stopped": Say("It stops at {what}.", "our.map-blast"),
    "bursts-aloft": Say("It is still in the air, {height} m up.", "our.map-blast"),
    "singled-out": Say("{who} can take {points:#points}.", "our.breach", "quiet"),
    "ground-decides": Say("The ground now decides the cover of {who}.", "our.cover-lasts", "quiet"),
    "gives-way": Say("{who} now stands open.", "our.breach"),
    "holed": Say("There is now a hole {meters} m wide in {who}.", "our.breach"),
    "door-opens": Say("Opened: {what}.", "our.obstacles", "quiet"),
    "door-shuts": Say("Shut: {what}.", "our.obstacles", "quiet"),
    "unplaced": Say("{who} is taken off the map.", tone="quiet"),
    "revealed": Say("{who} is shown to the players, despite the fog.", "our.fog", "quiet"),
    "left-to-fog": Say("{who} is left to the fog.", "our.fog", "quiet"),
    "ground-revealed": Say("The players are shown all the ground.", "our.fog", "quiet"),
    "fog-reset": Say("The fog is reset.", "our.fog", "quiet"),
    "laid-out": Say("Everyone is laid out on the map.", tone="quiet"),
    "opens-on-the-way": Say("{who} opens {what}, which takes half a move.", "map.scale"),
    "goes-stationary": Say("{who} stands still.", _ON_FOOT, "quiet"),
    "goes-walking": Say("{who} walks {meters} m.", _ON_FOOT),
    "goes-running": Say("{who} runs {meters} m.", _ON_FOOT),
    "goes-dodging": Say("{who} dodges for {meters} m.", _ON_FOOT),
}
