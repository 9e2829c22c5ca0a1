"""Turn Python source into Pyodide's bytecode, so that no visit has to compile it."""

import base64
import csv
import hashlib
import io
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from tools.archives import Files, fingerprint, pack, read_folder, write_folder
from tools.cache import cached, digest
from tools.paths import NODE_MODULES, ROOT
from tools.shell import run

RUNNER = ROOT / "tools/compile.mjs"
COMPILER = ROOT / "tools/compile_inside.py"
COMPILER_INPUTS = (RUNNER, COMPILER, Path(__file__), NODE_MODULES / "pyodide/package.json")

# What a file can do without. "docstrings" takes asserts too, as `python -OO` does, and "signatures"
# takes the annotations of functions as well. Those of classes always stay.
Trim = Literal["nothing", "docstrings", "signatures"]


def compile_archive(name: str, files: Files, trim: Trim | Callable[[str], Trim]) -> bytes:
    """Zip the files with each .py replaced by its .pyc. `name` is the cache to keep it in."""
    job = {f"{trim(path) if callable(trim) else trim}/{path}": data for path, data in files.items()}
    key = digest(fingerprint(job), *(path.read_bytes() for path in COMPILER_INPUTS))
    return cached(name, key, lambda: pack(_with_true_record(_compile(job))))


def _compile(job: Files) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        write_folder(Path(folder), job)
        run("node", RUNNER, COMPILER, folder)
        results = read_folder(Path(folder))
    return {path.split("/", 1)[1]: data for path, data in results.items() if path[-3:] != ".py"}


def _with_true_record(files: Files) -> Files:
    """A wheel's RECORD lists its files and their hashes, which compiling has changed."""
    record = next((path for path in files if path.endswith(".dist-info/RECORD")), None)
    if record is None:
        return files
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for path, data in files.items():
        checksum = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([path, "", ""] if path == record else [path, f"sha256={checksum}", len(data)])
    return files | {record: text.getvalue().encode()}
