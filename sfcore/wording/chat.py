"""A result as text for a chat, which the players may be reading."""

from typing import NamedTuple

from sfcore.model.events import Event
from sfcore.model.fight import Fight
from sfcore.model.players_side import players_side
from sfcore.play.fog.lookouts import unseen
from sfcore.play.journal import Entry
from sfcore.play.public_log import is_public
from sfcore.rules.space.trails import concealed
from sfcore.wording.lines import tell

# These may quote a note, or give away what the referee has changed behind the screen.
_REFEREES_OWN = {"edited", "fight-edited", "revealed", "left-to-fog"}


class ChatText(NamedTuple):
    """`left_out` names the kinds of secret that `text` lacks and `whole` has.

    `of_opponents` is whether `text` tells of anyone whose figures the players' view withholds.
    """

    text: str
    whole: str
    left_out: tuple[str, ...]
    of_opponents: bool


def _kept_back(fight: Fight) -> set[str]:
    """The names of all whom the players cannot see."""
    fogged = unseen(fight)
    pieces = (each for each in fight.pieces() if each.id in fogged or concealed(fight, each))
    return {each.name for each in (*pieces, *fight.waiting.pieces())}


def _secret(fight: Fight, event: Event, kept_back: set[str]) -> str:
    # Free text, such as an objection or a list of arrivals, may name anyone.
    said = " ".join(map(str, event.facts.values()))
    named = any(map(fight.waiting.holds, event.names)) or any(name in said for name in kept_back)
    if named or not is_public(fight, event):
        return "what concerns someone hidden"
    if fight.evening.role == "encounter" or event.kind.startswith("cue-"):
        return "what you have prepared"
    return "your own changes" if event.kind in _REFEREES_OWN else ""


def chat_text(fight: Fight, entry: Entry) -> ChatText:
    kept_back = _kept_back(fight)
    left_out = [_secret(fight, each, kept_back) for each in entry.events]
    told = [each for each, secret in zip(entry.events, left_out, strict=True) if not secret]
    if any(roll.picked for each in told for roll in each.rolls):
        left_out.append("the rolls that you picked")
    rolled = (e._replace(rolls=tuple(r for r in e.rolls if not r.picked)) for e in told)
    side = players_side(fight)
    return ChatText(
        "\n".join(filter(None, tell(rolled))),
        "\n".join(filter(None, tell(entry.events))),
        tuple(dict.fromkeys(filter(None, left_out))),
        side is not None and any(fight.side_of(e.who) not in {side, ""} for e in told),
    )
