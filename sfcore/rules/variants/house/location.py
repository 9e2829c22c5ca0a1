"""Hit Location: a d20 says where the damage lands."""

from sfcore.dice import Dice, Pool
from sfcore.rulebook.variant_rows import Location
from sfcore.rules.core.scene import Share, Victim
from sfcore.rules.core.steps import Rule, ShortCut, Steps
from sfcore.rules.people.limbs import body_plan, locations

D20 = Pool(1, 20)
# Only a hit on one of these can put someone down, so odds need not tell the others apart.
VITAL = frozenset({"head", "chest"})


def _which_limb(dice: Dice, _: int, victim: Victim) -> int:
    limbs = victim.character.limbs
    return dice.total("which-limb", victim.id, Pool(1, limbs)) if limbs > 1 else limbs


def _locate(dice: Dice, victim: Victim, points: int) -> Share:
    book, who = victim.book, victim.character
    table = locations(book, who)

    def kind(row: Location) -> tuple[bool, str]:
        return row.id in who.bare, row.id if row.part in VITAL else ""

    row = dice.lookup_roughly("location", victim.id, D20, table.bands, kind)
    limb = dice.aside_roughly(_which_limb, 0, victim) if row.part == "limb" else 0
    if dice.listens:
        dice.tell(
            "struck",
            victim.id,
            points=points,
            where=f"limb numbered {limb}" if limb else row.name.lower(),
            plan=body_plan(book, who),
            location=row.id,
            source=f"{table.id}.{row.id}",
        )
    return Share(points, row, limb)


def _apply(steps: Steps) -> Steps:
    return steps._replace(
        locate=_locate,
        places=lambda book, strike, hit: (
            max(1, book.figure("blast-locations"))
            if strike.source == "blast"
            else steps.places(book, strike, hit)
        ),
    )


RULE = Rule(
    "house.location",
    _apply,
    safe_for=ShortCut.PLACED_WOUNDS | ShortCut.ROUGH_ODDS | ShortCut.KEPT_PLANS,
)
