"""The name of every condition, so that mypy refuses one that is mistyped, and what each does.

Each has a row in the `conditions` table, which gives its wording and how long it lasts.
"""

from typing import Literal, get_args

ConditionKind = Literal[
    # Characters
    "alight", "broken-arm", "broken-leg", "burned", "changing-screen", "coma", "coughing",
    "dazzled", "defending", "encumbered", "engaged", "entangled", "freezing", "frozen",
    "grid-loaded", "growing-limb", "had-first-aid", "had-stimdose", "in-smoke", "numbed",
    "past-reviving", "pinned", "plugging-in", "poisoned", "raging", "splinted", "sprained",
    "staydose", "surprised", "unconscious",
    "deactivated", "had-surgery", "renewing",
    # Disabled limbs
    "left-arm-out", "left-leg-out", "left-rear-leg-out", "limb-out", "right-arm-out",
    "right-leg-out", "right-rear-leg-out", "tail-out",
    # Vehicles
    "burning", "forced-landing", "going-down", "grounded", "low-flying", "overturned", "recovering",
    "reversing", "shaken", "slowing", "stalled", "wrecked",
    # These last only from a roll to its commit, and so have no row.
    "floored", "parawing",
]  # fmt: skip

Trait = Literal[
    "out-cold",  # Down, though alive.
    "cannot-act",  # The rules object to any action.
    "immobile",  # Cannot move, and is a stationary target.
    "limps",  # Half speed, however many of these there are.
    "keeps-revivable",  # The dead can be revived while it lasts, and reviving ends it.
    "freeze-field",  # Stops a coma from killing.
    "hospital-cures",  # A day in hospital ends it.
    "halted",  # The vehicle is out of the fight.
    "stopping",  # The vehicle will come to a halt, whatever its driver does.
    "ends-in-crash",  # A flier crashes when the time is up.
    "ailing",  # A crew that runs itself gives the vehicle up.
    "grave",  # Its badge stands out.
    "shown-on-dead",  # Its badge still matters on the dead.
    "medical-record",  # It bears only on treatment, so its badge is on the card alone.
    "ends-quietly",  # Its end is not news.
    "passing",  # It belongs to one moment of one fight, so the library drops it.
]

# A condition that is not here does only what the rules that name it say.
TRAITS: dict[ConditionKind, set[Trait]] = {
    "unconscious": {"out-cold", "grave"},
    "coma": {"out-cold", "hospital-cures", "grave"},
    "burned": {"out-cold", "hospital-cures", "grave"},
    "deactivated": {"out-cold", "grave"},
    "poisoned": {"hospital-cures"},
    "alight": {"hospital-cures", "shown-on-dead"},
    "in-smoke": {"passing"},
    "entangled": {"cannot-act", "immobile"},
    "pinned": {"cannot-act", "immobile", "passing"},
    "engaged": {"ends-quietly", "passing"},
    "defending": {"ends-quietly", "passing"},
    "surprised": {"cannot-act", "ends-quietly", "passing"},
    "sprained": {"limps", "hospital-cures"},
    "broken-leg": {"immobile", "hospital-cures"},
    "splinted": {"limps", "hospital-cures"},
    "broken-arm": {"hospital-cures"},
    "had-first-aid": {"medical-record", "ends-quietly"},
    "had-stimdose": {"medical-record", "ends-quietly"},
    "had-surgery": {"medical-record", "ends-quietly"},
    "staydose": {"keeps-revivable"},
    "freezing": {"keeps-revivable", "freeze-field", "hospital-cures", "shown-on-dead"},
    "frozen": {"keeps-revivable", "freeze-field", "hospital-cures", "shown-on-dead"},
    "burning": {"ailing", "grave"},
    "slowing": {"stopping", "ailing"},
    "forced-landing": {"stopping", "ends-in-crash", "ailing"},
    "going-down": {"stopping", "ends-in-crash", "grave"},
    "grounded": {"stopping", "ailing"},
    "stalled": {"halted"},
    "overturned": {"halted", "grave"},
    "wrecked": {"halted", "grave"},
    "shaken": {"ends-quietly", "passing"},
    "recovering": {"ends-quietly", "passing"},
    "reversing": {"ends-quietly"},
    "grid-loaded": {"ends-quietly"},
}

# The conditions that have each trait, in the order of the table.
WITH_TRAIT: dict[Trait, tuple[ConditionKind, ...]] = {
    trait: tuple(kind for kind, traits in TRAITS.items() if trait in traits)
    for trait in get_args(Trait)
}
