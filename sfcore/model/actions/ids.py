"""How an action names several pieces, groups or items."""

Ids = tuple[str, ...]
