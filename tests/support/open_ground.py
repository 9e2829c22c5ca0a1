"""Fights with no obstacles, which stay as they are when the examples change."""

from tools.bench.measures.growth import FIGHTS


def on_open_ground(name):
    return (FIGHTS / f"{name}.toml").read_text(encoding="utf-8")
