"""Cover that lasts. Its controls change the characters themselves, and not one attack."""

import json
from collections.abc import Sequence

from referee.ui.form import Chip, Form, sheet_key
from sfcore.model.action_limits import WHOLLY
from sfcore.model.character import Character
from sfcore.model.fight import Piece
from sfcore.play.choices.targets import can_take_cover, degrees_of_hiding


def lasting_cover(form: Form, pieces: Sequence[Piece], label: str = "In cover") -> None:
    """For those of them who are on foot, and not among obstacles."""
    people = can_take_cover(form.fight, pieces)
    if not people:
        return
    form.sheet(people, "cover", label)
    kinds = {each.cover for each in people}
    if not form.fight.is_on("house.cover") or len(kinds) > 1:
        return
    if kinds == {"soft"}:
        names = {"" if k == "ordinary" else k: k.capitalize() for k in form.book.soft_cover}
        form.sheet_choice(people, "cover_thickness", "How thick", names)
    elif kinds == {"hard"}:
        _how_hidden(form, people)


def _how_hidden(form: Form, people: Sequence[Character]) -> None:
    degrees = [each for each in degrees_of_hiding(form.book) if each.counts]
    spans = {f"{each.low}–{each.high}%": (each.low, each.high) for each in degrees}
    spans["All"] = WHOLLY, WHOLLY
    least = degrees[0].low if degrees else 0
    percents, key = [p.cover_percent or least for p in people], sheet_key(people, "cover_percent")
    chips = [
        Chip(key, json.dumps(low), name, all(low <= each <= high for each in percents))
        for name, (low, high) in spans.items()
    ]
    form.chips("Hidden", chips)
