"""The range of an attack: asked for once, and then changed for the sides or for one pair."""

import json

from referee.ui.form import Beside, Chip, Control, Form, stepper
from sfcore.model.actions import Attack
from sfcore.model.fields import FARTHEST
from sfcore.model.fight import Piece
from sfcore.play.choices.ranges import QUICK_RANGES, scope_of, unknown_between
from sfcore.play.choices.targets import LineOfFire
from sfcore.wording.ranges import both, how_far


def ask_range(form: Form, one: Piece, other: Piece) -> None:
    """Each choice takes effect at once."""
    unknown = unknown_between(form.fight, one, other)
    chips = [form.button(f"{meters} m", unknown.given(meters)) for meters in QUICK_RANGES]
    form.hint = how_far(form.fight, *unknown)
    form.chips(form.hint, chips)
    form.beside = Beside(quick=chips)


def has_range(form: Form, *lines: LineOfFire) -> bool:
    """Whether the fight or the referee has given it. If not, this asks."""
    unknown = next((each for each in lines if each.known is None), None)
    if unknown is None:
        return True
    if form.draft.text("range").strip():
        form.note("This is the first range between them, so it holds from now on.")
        return True
    # The box comes first, as it does once the range is known, so that it stays under the finger.
    form.add(Control("number", "Range", "range", unit="m", keys="numeric", placeholder="?"))
    ask_range(form, unknown.who, unknown.target)
    return False


def range_to(form: Form, line: LineOfFire, attack: Attack, *fellows: LineOfFire) -> Attack:
    """The range that the fight knows fills itself in. `fellows` are the rest of a group's lines.

    A number in the box is every member's range. It is empty while each uses their own.
    """
    known = {each.known for each in (line, *fellows)}
    own = sorted(each for each in known if each is not None)
    label = "Range, by the map" if line.on_the_map else "Range"
    number = form.draft.number("range", label, line.usual, (0, FARTHEST), 5, "m")
    meters = number.value
    apart = len(own) == len(known) > 1
    each_their_own = apart and not form.draft.text("range").strip()
    box = stepper(number, meters)
    if apart:
        box = box._replace(text="" if each_their_own else box.text, placeholder="Own")
    form.add(box)
    shown = f"{own[0]}\N{EN DASH}{own[-1]} m" if each_their_own else f"{meters} m"
    form.beside = Beside(box.chips, shown, "by the map" if line.on_the_map else "range")
    if each_their_own:
        form.note(f"Each at their own range, {own[0]} to {own[-1]} m. Give one to use it for all.")
    _bands(form, line, meters, None if each_their_own else line.band(meters))
    if each_their_own or known == {meters}:
        # Left out, the rules find each target's own range.
        return attack._replace(range=None)
    return attack._replace(range=meters, for_sides=len(known) == 1 and _for_sides(form, line))


def _bands(form: Form, line: LineOfFire, meters: int, band: str | None) -> None:
    chips = [
        Chip("range", json.dumps(top), band_name(each), each == band, f"{top} m")
        for each, top in line.weapon.bands.items()
    ]
    if (slant := line.with_height(meters)) is not None:
        chips.append(Chip("range", json.dumps(slant), "Add the height", detail=f"{slant} m"))
    verified = line.weapon.tag_of("ranges") == "book" or line.weapon.id not in form.book.weapons
    form.chips("Band, up to", chips, "" if verified else f"weapons.{line.weapon.id}")


def band_name(band: str) -> str:
    return band.replace("-", " ").capitalize()


def _for_sides(form: Form, line: LineOfFire) -> bool:
    """A changed range is the sides', unless these two already had one of their own."""
    fight = form.fight
    scope = scope_of(fight, line.who, line.target) if form.draft.actor else None
    if scope is None:
        return False
    choices = {
        "sides": ("Both sides", both(fight, *scope.sides)),
        "pair": ("This pair", both(fight, *scope.pair)),
    }
    chosen = form.choice(
        "range_for", "The new range is for", choices, "pair" if scope.apart else ""
    )
    other = next(each for each in choices if each != chosen)
    switch = Chip("range_for", json.dumps(other), "")
    form.beside = form.beside._replace(whose=choices[chosen][0].lower(), switch=switch)
    return chosen == "sides"
