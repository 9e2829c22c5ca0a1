"""Initiative, the steps of a turn, and its end."""

from typing import NamedTuple

from sfcore.model.actions.ids import Ids


class Surprise(NamedTuple):
    targets: Ids
    modifier: int = 0


class Initiative(NamedTuple):
    """A side uses its best IM, unless it has one of the `leaders`. An `order` skips the roll."""

    leaders: Ids = ()
    order: Ids = ()


class NextStep(NamedTuple):
    """Move on in the turn sequence, or go straight `to` a step."""

    to: int | None = None


class Pass(NamedTuple):
    """They give up this turn's action, or only its `move`. A vehicle goes on as it was.

    `declined` has the key of the move that each was offered, which is then not offered again.
    """

    by: Ids
    move: bool = False
    declined: tuple[str, ...] = ()


class RunSide(NamedTuple):
    """A side heeds its cues, moves and acts by its tactics, or `only` these pieces and groups do.

    Whoever has moved or acted this turn does not do so again.
    """

    side: str
    only: Ids = ()
    moves: bool = True
    attacks: bool = True


class EndTurn(NamedTuple):
    """End this turn and start the next, `turns` times over."""

    turns: int = 1
