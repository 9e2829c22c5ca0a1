"""Runs inside Pyodide: writes a .pyc beside each .py under /job/OPTIMIZE/."""

import py_compile
from pathlib import Path

for level in Path("/job").iterdir():
    for source in sorted(level.rglob("*.py")):
        py_compile.compile(
            str(source),
            cfile=f"{source}c",
            dfile=source.relative_to(level).as_posix(),
            doraise=True,
            optimize=int(level.name),
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
