"""What a text sets up besides its pieces: the party's vehicle, the range, and cues."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sfcore.files.roster.english import count_of
from sfcore.files.roster.reading import Reading
from sfcore.files.roster.story import pattern
from sfcore.model.actions import Action, AddCue, Edit, Range
from sfcore.model.cues import MOST_CUES
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight
from sfcore.rules.referee.roster import free_ids

_APART = pattern(
    r"# ?m(?:eters?|etres?)? (away|off|distant|ahead|behind|from the(?:m| party| characters))\b"
)


class Start(NamedTuple):
    """How far off the newcomers are. In a chase they are `ahead` or `behind`."""

    meters: int
    where: str

    def __str__(self) -> str:
        where = {"ahead": "ahead of", "behind": "behind"}.get(self.where, "from")
        return f"They start {self.meters:,} m {where} the party."


def start_of(reading: Reading, joining: Fight) -> Start | None:
    """The first range in the opening, for an encounter that has none."""
    mark, said = joining.characters.get(ENTRANCE), _APART.search(reading.opening.read_aloud)
    if not (mark and said) or joining.gaps:
        return None
    foes = any(each.number and each.piece.side not in {"", mark.side} for each in reading.found)
    return Start(count_of(said[1]) or 0, said[2].casefold()) if foes else None


def follow_ups(reading: Reading, joining: Fight) -> list[Action]:
    """The actions to follow the one that adds the pieces to this fight."""
    if joining.evening.role == "party":
        return []
    mine = reading.fight()
    new, _ = free_ids(joining, (*mine.vehicles.values(), *mine.characters.values()))
    copies, mark = reading.ids(), joining.characters.get(ENTRANCE)
    lent = [new[k] for each in reading.found if each.lent for k in copies[each.piece.id]]
    actions: list[Action] = []
    if mark and lent and not mark.aboard:
        actions.append(Edit((lent[0],), {"driver": ENTRANCE}))
    if mark and (start := start_of(reading, joining)):
        foes = [each for each in mine.pieces() if each.side not in {"", mark.side}]
        actions.append(Range(foes[0].side, mark.side, start.meters))
        driven = [new[each.id] for each in mine.vehicles.values() if each in foes and each.driver]
        for foe in driven:
            if lent and start.where in {"ahead", "behind"}:
                chaser, quarry = (foe, lent[0]) if start.where == "behind" else (lent[0], foe)
                actions.append(Range(chaser, quarry, start.meters, chases=True))
    cues = [*_cues(reading, mine, new, joining.turn)]
    return [*actions, *cues[: MOST_CUES - len(joining.cues)]]


def _cues(reading: Reading, mine: Fight, new: Mapping[str, str], now: int) -> Iterator[AddCue]:
    """The text's first turn is this one."""
    copies = reading.ids()
    for found in reading.found:
        targets = copies[found.piece.id]
        rides = {mine.piece(each).aboard or each for each in targets}
        for cue in found.cues:
            leader = next(iter(copies.get(cue.leader, ())), "")
            # Nobody waits to come in for the fall of one who comes with them.
            if leader and cue.does == "arrive" and (mine.piece(leader).aboard or leader) in rides:
                leader = ""
            if targets and cue._replace(leader=leader).has_reason:
                turn, ids = cue.turn and cue.turn + now - 1, tuple(new[k] for k in targets)
                yield AddCue(cue.does, ids, "", turn, cue.damage, new.get(leader, ""), cue.half)
