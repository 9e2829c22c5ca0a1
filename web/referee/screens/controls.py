"""A form's controls as HTML."""

from functools import lru_cache
from html import escape

from markupsafe import Markup

from referee.form import Chip, Control, Form
from referee.screens.html import memo, render

# What a switch that is on sends when tapped. A folded section names those in its heading.
_SWITCHED_ON = "false"


def controls(form: Form, column: int = 0) -> Markup:
    sections = []
    for section in form.sections:
        if section.column == column and section.controls:
            parts = [_control(section.title, n, each) for n, each in enumerate(section.controls)]
            on = [
                chip.label
                for control in section.controls
                for chip in control.chips
                if chip.on and chip.value == _SWITCHED_ON and not chip.key.startswith("sheet/")
            ]
            sections.append((section, Markup("").join(parts), ", ".join(on)))
    return render("parts/sections.html", sections=sections)


def _control(section: str, number: int, control: Control) -> Markup:
    def make() -> Markup:
        chips = "".join(map(_chip, control.chips)) if control.kind == "chips" else ""
        return render("parts/control.html", control=control, chips=Markup(chips))

    return memo.get(("control", section, control.label or number), control, make)


@lru_cache(maxsize=2048)
def _chip(chip: Chip) -> str:
    """Not a template, because a sheet has hundreds and a template's escaping is the slow part."""
    state = "" if chip.on is None else f' aria-pressed="{"true" if chip.on else "false"}"'
    detail = f" <small>{escape(chip.detail)}</small>" if chip.detail else ""
    sends = f'data-do="{chip.command}" data-key="{escape(chip.key)}" value="{escape(chip.value)}"'
    return f"<button {sends}{state}>{escape(chip.label)}{detail}</button>"
