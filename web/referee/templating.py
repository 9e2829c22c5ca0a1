"""The Jinja environment of the screens.

The built site holds the templates as compiled modules. A checkout reads their sources.
"""

from pathlib import Path

import jinja2

SOURCES = Path(__file__).with_name("templates")
COMPILED = Path(__file__).with_name("compiled_templates")
INDEX = "index.txt"


class _CompiledLoader(jinja2.ModuleLoader):
    def list_templates(self) -> list[str]:
        return (COMPILED / INDEX).read_text(encoding="utf-8").splitlines()


environment = jinja2.Environment(
    loader=_CompiledLoader(COMPILED) if COMPILED.is_dir() else jinja2.FileSystemLoader(SOURCES),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def load_templates() -> None:
    """Load every template now, so that a snapshot holds them and no tap waits for one."""
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)
