"""A small Universal VTT file of our own, and a picture that will not compress."""

import json
import struct
import zlib
from random import Random


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def vault(**changes):
    """Four squares by two, cut from a larger map. A wall with a door and a window splits it."""
    data = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 4, "y": 2}},
        "line_of_sight": [line((12, 20), (12, 20.5)), line((50, 50), (60, 50))],
        "portals": [
            {"bounds": line((12, 20.5), (12, 21.5)), "closed": True},
            {"bounds": line((12, 21.5), (12, 22)), "closed": False},
        ],
        "image": "",
    }
    return json.dumps(data | changes)


def noisy_png(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    random = Random(1)
    rows = b"".join(b"\0" + random.randbytes(3 * side) for _ in range(side))
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(rows, 0), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))
