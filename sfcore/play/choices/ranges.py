"""What the page may offer about ranges with no map."""

from sfcore.rules.space.ranges import parties_of

__all__ = ["parties_of"]
