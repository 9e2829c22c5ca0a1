"""The name of everything that a rule can tell, so that mypy refuses one that is mistyped.

Saved logs hold these names, so none is ever changed or removed. Each has a sentence in `wording`.
"""

from typing import Literal

EventKind = Literal[
    # Combat
    "absorb-limb", "backblast", "badly-burned", "bounces", "breaks-free", "burnt", "changes-screen",
    "dead", "defends", "destroyed", "dies-in-coma", "discards", "disengages", "dives-clear",
    "dodged", "emptied", "entangled", "explodes", "falls", "floored", "fooled", "freed", "frozen",
    "fuse", "glides-down", "goes-off", "grow-limb", "healed", "hide-absorbs", "hit", "holds-fire",
    "hospital-bill", "hurt", "injured", "jumps", "lasts", "left-out", "lets-go", "limbs", "masked",
    "miss", "needles-stopped", "no-diagnosis", "no-rage", "no-stray", "past-reviving", "pinned",
    "plugs-in", "poison", "poisoned", "rages", "reloads", "resisted", "revived", "robot-immune",
    "screen-absorbs", "screen-idles", "screen-useless", "screened-off", "sees-through",
    "set-alight", "shared", "smoke", "smoke-clears", "spent", "squeezes", "stays-awake",
    "stays-pinned", "stray", "stray-unknown", "suit-absorbs", "suit-ruined", "suit-useless",
    "surgery-fails", "surgery-works", "thrown", "timer-ends", "too-late", "treated", "treats",
    "tumbles", "unharmed", "unplugs", "wakes", "wall-breached", "wall-damaged", "wall-unharmed",
    "warded-off", "wounded",
    # Creatures and mounts
    "halved", "immune", "renewed", "takes-mount", "unmanned", "used",
    # Zebulon and the house rules
    "armor-ruined", "armor-stops", "colour-and-punch", "colour-damage", "concussed", "critical-hit",
    "dead-for-good", "fatal-hit", "grid-absorbs", "keeps-footing", "knocked-down", "limb-disabled",
    "spread",
    "struck", "suit-conducts", "suit-holed", "suit-shredded",
    # Vehicles
    "closes-in", "draws-off",
    "battered", "boards", "bump", "catches-fire", "chase-set", "collides", "control-table",
    "crash-injury", "crashes", "draws-level", "drives", "drops", "drops-too-far", "emergency-stop",
    "ends-upright", "faces", "faces-ahead", "faces-back", "fails-control", "fire-out", "fire-stays",
    "flies", "flies-low", "forced-landing", "forced-to-slow", "forced-turns", "gets-clear",
    "gets-out", "glider-down", "glider-lost", "glides", "going-down", "grounded", "hovers",
    "jammed-left", "jammed-right", "jammed-straight", "jumps-out", "keeps-control", "lands",
    "lands-on-target", "lands-wide", "less-acceleration", "less-top-speed", "less-turn-speed",
    "less-turns", "loses-control", "mishap", "no-driver", "no-effect", "out-of-time", "overturned",
    "parawing", "parawing-fails", "pivots", "range-set", "repaired", "restarts", "reverses",
    "rockets", "rockets-down", "rockets-up", "rolls", "run-down", "safely-down", "skid-turn",
    "skids", "slips", "slowing", "speed-drops", "spins", "spins-in-place", "stays-put",
    "still-burning", "stops", "stunt", "take-over-fails", "takes-off", "takes-over", "thrown-clear",
    "tips-over", "turns", "unstrapped-injury", "vehicle-hit", "vehicle-immune", "wings-hit",
    "wrecked-burning", "chase-ends", "windows-open",
    # Moving among obstacles
    "drops-on-roof", "opens-on-the-way", "over-roof", "paths-meet", "runs-into",
    # Skills, and plain dice
    "changes-sides", "deactivated", "defused", "dice-rolled", "doses-left", "skill-fails",
    "skill-works",
    # After a fight
    "all-reload", "awarded", "leaves-fire", "loots", "packs", "patches-up", "recharged", "repairs",
    "restocked", "restocks", "rests", "time-taken",
    "burns-out", "poison-remains", "put-out", "time-waited",
    # Squads
    "squad-blasted", "squad-breaks", "squad-destroyed", "squad-holds", "squad-hurt",
    "squad-rallies", "squad-running", "squad-stationary", "squad-still-broken", "squad-walking",
    "squads-draw", "squads-win",
    # Cues and cover
    "arrives", "cue-dropped", "cue-leaderless", "cue-put-off", "cue-set", "leaves-cover",
    # The map
    "goes-dodging", "goes-running", "goes-stationary", "goes-walking", "laid-out", "placed",
    "shifted", "slid", "unplaced",
    # Obstacles
    "door-opens", "door-shuts", "drawn", "erased", "map-chosen", "redrawn",
    "bounce-stopped", "bursts-aloft", "gives-way", "ground-decides", "holed", "singled-out",
    "fog-reset", "ground-revealed", "left-to-fog", "revealed",
    # Turns, and the referee's own doings
    "afflicted", "alert", "check-failed", "check-passed", "cleared", "cured", "edited",
    "fight-edited", "fight-ends", "fight-resumes", "gone", "hands-over", "human-bonus",
    "initiative", "join", "joins", "order", "order-tied", "overruled", "removed", "revised",
    "rolled-up", "so-far", "stays-put", "surprised", "turn", "waits", "wears-off", "chosen",
    "sets-out", "comes-back", "uses-back", "runs-side", "slows-to-a-walk", "thinks-again",
]  # fmt: skip
