"""Nothing that ships imports a module that the site leaves out, however late it would do so."""

import re
from encodings import normalize_encoding
from encodings.aliases import aliases
from importlib.util import resolve_name

import pytest

from tools import application, stdlib, vendor
from tools.archives import read_folder, unpack
from tools.paths import ROOT

# Pyodide's Python is newer than the one that may run this, so `ast` cannot be used.
IMPORT = re.compile(
    r"^([ \t]*)(?:from ([\w.]+) )?import (\([^)]*\)|[\w., ]+)[ \t]*(?:#.*)?$", re.MULTILINE
)
CODEC = re.compile(r"""(?:\.(?:en|de)code\(|encoding ?= ?)["']([\w-]+)["']""")
# Imports inside a function or a branch that the page never reaches.
NEVER_REACHED = {
    "_sitebuiltins": {"pydoc"},  # help()
    "asyncio.events": {"asyncio"},  # On Windows
    "concurrent.futures": {"concurrent"},  # Pools of processes and of interpreters
    "email.message": {"email"},  # EmailMessage, where package metadata uses Message
    "heapq": {"doctest"},  # Run as a script
    "jinja2.environment": {"jinja2"},  # For type checkers
    "micropip._compat": {"micropip"},  # Outside Pyodide
    "micropip._vendored.packaging.src.packaging._manylinux": {"ctypes"},  # On Linux
    "pathlib": {"urllib"},  # file: addresses
    "platform": {"ctypes", "plistlib"},  # On Android and macOS
    "sfcore.analysis.forecast.cores": {"concurrent", "multiprocessing"},  # The command
    "site": {"_pyrepl"},  # At a prompt
}


def imports(path, source):
    """Each module that it may import, and whether it does so as soon as it is loaded."""
    package = path.rpartition("/")[0].replace("/", ".")
    for indent, origin, names in IMPORT.findall(source):
        prefix = f"{resolve_name(origin, package)}." if origin else ""
        for name in re.findall(r"(?:^|[(,])\s*([\w.]+)", re.sub("#.*", "", names)):
            yield prefix + name, not indent


@pytest.fixture(scope="module")
def library():
    return unpack((vendor.PYODIDE / "python_stdlib.zip").read_bytes())


@pytest.fixture(scope="module")
def sources(library):
    others = vendor.libraries() | vendor.pyscript_package() | unpack(vendor.micropip_wheel())
    files = stdlib.shipped(library | others) | application.sources()
    files |= read_folder(ROOT / "sfcore", "sfcore/")
    return {path: data.decode() for path, data in files.items() if path.endswith(".py")}


def test_every_way_to_write_an_import_is_seen():
    source = "import a.b as c, d\ndef f():\n    from . import (\n  e,  # g\n  h)\nfrom ..i import j"
    assert list(imports("x/y/z.py", source)) == [
        ("a.b", True), ("d", True), ("x.y.e", False), ("x.y.h", False), ("x.i.j", True),
    ]  # fmt: skip


def test_nothing_imports_what_is_left_out(sources):
    found = [
        (stdlib.module_of(path), module, at_once)
        for path, source in sources.items()
        for module, at_once in imports(path, source)
        if stdlib.is_left_out(module)
    ]
    assert [each for each in found if each[2]] == []
    late = {}
    for importer, module, _ in found:
        late.setdefault(importer, set()).add(module.partition(".")[0])
    assert late == NEVER_REACHED


def test_every_codec_that_is_named_ships(sources):
    named = {
        normalize_encoding(n.lower()) for each in sources.values() for n in CODEC.findall(each)
    }
    assert "utf_8_sig" in named
    assert [n for n in named if stdlib.is_left_out(f"encodings.{aliases.get(n, n)}")] == []
