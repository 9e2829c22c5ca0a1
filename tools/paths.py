"""Where things are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "web"
NODE_MODULES = WEB / "node_modules"
VENV = ROOT / ".venv"
CACHE = ROOT / ".cache"
DIST = Path(os.environ.get("REFEREE_DIST") or ROOT / "dist").resolve()
