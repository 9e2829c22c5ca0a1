"""The game's tables as data, each figure with where it comes from."""

from sfcore.rulebook.book import Rulebook, standard_rulebook
from sfcore.rulebook.table import Row, Table

__all__ = ["Row", "Rulebook", "Table", "standard_rulebook"]
