"""Runs inside Pyodide: writes a .pyc beside each .py under /job/TRIM/. See tools/bytecode.py."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path

# The flags of a .pyc that is never compared with its source (PEP 552).
UNCHECKED = (1).to_bytes(4, "little")


def drop_signatures(module: ast.Module) -> None:
    """Each annotated function brings a second one, which only gives its annotations."""
    for node in ast.walk(module):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None


for trim in Path("/job").iterdir():
    for path in sorted(trim.rglob("*.py")):
        source, name = path.read_bytes(), path.relative_to(trim).as_posix()
        tree = ast.parse(source, name)
        if trim.name == "signatures":
            drop_signatures(tree)
        optimize = 0 if trim.name == "nothing" else 2
        code = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
        header = MAGIC_NUMBER + UNCHECKED + source_hash(source)
        path.with_suffix(".pyc").write_bytes(header + marshal.dumps(code))
