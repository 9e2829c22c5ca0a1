"""A form's controls as HTML."""

from functools import partial

from markupsafe import Markup

from referee.form import Control, Form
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
    make = partial(render, "parts/control.html", control=control)
    return memo.get(("control", section, control.label or number), control, make)
