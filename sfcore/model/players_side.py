"""Which side is the players'."""

from sfcore.model.fight import Fight

USUAL_PLAYERS = frozenset({"party", "players"})


def players_side(fight: Fight) -> str | None:
    """The side that the referee has marked, or else one called Party. With neither, nobody's."""
    return fight.players or next((s for s in fight.sides if s.lower() in USUAL_PLAYERS), None)
