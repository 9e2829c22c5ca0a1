"""Sets of files held in memory, and the zips and folders they come from and go to."""

import gzip
import io
import zipfile
from pathlib import Path

from tools.cache import digest

Files = dict[str, bytes]


def read_folder(folder: Path, prefix: str = "") -> Files:
    """Every file under a folder, except hidden ones and Python's own caches."""
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        prefix + name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unpack(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as source:
        return {item.filename: source.read(item) for item in source.infolist() if not item.is_dir()}


def pack(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip whose bytes depend on the content alone, so an unchanged file keeps its URL."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as target:
        for name in sorted(files):
            item = zipfile.ZipInfo(name)
            item.external_attr = 0o644 << 16
            target.writestr(item, files[name], method, compresslevel=9)
    return buffer.getvalue()


def solid(archive: bytes) -> bytes:
    """The zip compressed as a whole, which saves a quarter where its files are small and alike."""
    return gzip.compress(pack(unpack(archive), zipfile.ZIP_STORED), mtime=0)


def fingerprint(files: Files) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))
