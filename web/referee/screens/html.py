"""Rendering templates, and not rendering again what has not changed."""

from collections.abc import Callable, Hashable
from functools import cache

from markupsafe import Markup

from referee.templating import environment


def render(template: str, **values: object) -> Markup:
    return Markup(environment.get_template(template).render(values))


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


environment.globals["icon"] = icon


class Memo:
    """Keeps the HTML of each slot for as long as its inputs stay equal."""

    def __init__(self) -> None:
        self._before: dict[Hashable, tuple[object, Markup]] = {}
        self._now: dict[Hashable, tuple[object, Markup]] = {}

    def turn_over(self) -> None:
        """Forget the slots that the last paint did not use."""
        self._before, self._now = self._now, {}

    def get(self, slot: Hashable, inputs: object, make: Callable[[], Markup]) -> Markup:
        known = self._before.get(slot)
        if known is None or known[0] != inputs:
            known = inputs, make()
        self._now[slot] = known
        return known[1]


memo = Memo()
