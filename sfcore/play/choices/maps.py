"""The maps that a fight can be put on."""

from sfcore.rules.space.maps import MAPS, Map, shipped_map


def maps_on_offer() -> dict[str, Map]:
    return {name: shipped_map(name) for name in MAPS}
