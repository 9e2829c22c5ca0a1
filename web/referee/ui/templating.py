"""The Jinja environment of the screens.

The built site holds the templates as compiled modules in an archive. A checkout has sources.
"""

from collections.abc import MutableMapping
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import jinja2.runtime
from markupsafe import Markup, escape

PACKAGE = Path(__file__).parent.parent
COMPILED = Path(__file__).with_name("compiled_templates")
INDEX = "index.txt"


class _CompiledLoader(jinja2.ModuleLoader):
    def list_templates(self) -> list[str]:
        index = files("referee.ui") / COMPILED.name / INDEX
        return index.read_text(encoding="utf-8").splitlines()


def _sources() -> jinja2.BaseLoader:
    """The name "map/token.html" is the file map/templates/token.html."""
    folders = sorted(PACKAGE.glob("*/templates"))
    return jinja2.PrefixLoader(
        {each.parent.name: jinja2.FileSystemLoader(each) for each in folders}
    )


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each render copies these, and Jinja's own chain of them is slow to copy."""
        return {**self.globals, **d} if d else self.globals


_LONGEST_REMEMBERED = 200
_NOTHING = Markup("")
_remembered = lru_cache(maxsize=4096)(escape)


def _escape(value: object) -> Markup:
    """The same as `escape`, which has no C speed-ups in Pyodide and was a third of each render."""
    if type(value) is Markup:
        return value
    if type(value) is int or (type(value) is str and len(value) <= _LONGEST_REMEMBERED):
        return _remembered(value)
    # An `if` with no `else` gives this. A name that is missing gives a stricter kind.
    return _NOTHING if type(value) is jinja2.Undefined else escape(value)


# Each template takes it from here when it is loaded.
vars(jinja2.runtime)["escape"] = _escape

environment = _Environment(
    loader=_sources() if PACKAGE.is_dir() else _CompiledLoader(COMPILED),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)


def load_templates() -> None:
    """Load every template now, so that a snapshot holds them and no tap waits for one."""
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)
