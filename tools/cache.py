"""Slow results kept in .cache/, safe when several builds run at once."""

import hashlib
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tools.paths import CACHE

KEEP_UNUSED_SECONDS = 24 * 60 * 60


def digest(*parts: bytes | str) -> str:
    """A short name for this content."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:12]


@contextmanager
def lock(name: str) -> Iterator[None]:
    """Keep other builds out. Windows has no flock, so there it is one build at a time."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def cached(name: str, key: str, make: Callable[[], bytes]) -> bytes:
    """Return `make()`, calling it only for a key not seen before."""
    folder = CACHE / name
    entry = folder / key
    with lock(name):
        if not entry.exists():
            folder.mkdir(exist_ok=True)
            partial = folder / "partial"
            partial.write_bytes(make())
            partial.replace(entry)
        entry.touch()
        for other in folder.iterdir():
            if time.time() - other.stat().st_mtime > KEEP_UNUSED_SECONDS:
                other.unlink()
        return entry.read_bytes()
