"""Who is in a fight for the tactics, and in what order they act."""

from sfcore.model.character import Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight, Member
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle


def still_counts(fight: Fight, piece: object) -> bool:
    """Whether it still counts for its side. A vehicle stands for a crew that is not listed."""
    if isinstance(piece, Character):
        body = piece.body
        if not body.conditions:
            return body.stamina > 0 and not piece.gone
        tangle = body.has("entangled")
        stuck = tangle and (tangle.until is None or tangle.until > fight.turn + 1)
        return piece.fighting and not stuck
    if isinstance(piece, Vehicle):
        return piece.is_up and piece.craft.under_way
    return isinstance(piece, Squad) and piece.fighting


def combatants(fight: Fight) -> list[Member]:
    """All who fight for themselves, up or down, as they are listed."""
    squads = list(fight.squads.values()) if fight.is_on("house.squad") else []
    # A character who has taken to the squad grid fights there, as a unit of one.
    absent = {ENTRANCE, *(each.id.removesuffix("-unit") for each in squads)}
    people = [each for each in fight.characters.values() if each.id not in absent]
    fled = {each.id for each in fight.vehicles.values() if each.gone}
    crewed = {each.aboard for each in fight.characters.values()}
    unlisted = [v for v in fight.vehicles.values() if v.side and v.has_unlisted_crew]
    return [
        *(each for each in people if each.aboard not in fled),
        *(each for each in unlisted if each.id not in crewed),
        *squads,
    ]


def _precedence(piece: Member) -> tuple[int, tuple[int, ...], tuple[str, ...]]:
    """The quickest are first. Only those who are much alike keep the order of the list."""
    if isinstance(piece, Character):
        figures = [piece.scores["rs"], piece.scores["sta"], piece.scores["dex"], piece.attack]
        figures += (sum(piece.skills.values()), sum(piece.printed.values()))
        kit = (*(each.id for each in piece.weapons), piece.suit, piece.screen, piece.armor)
        return 0, tuple(-each for each in figures), kit
    if isinstance(piece, Vehicle):
        return 1, (), (piece.type,)
    return 2, (-piece.im, -piece.started, -piece.sta, -piece.dex), (piece.weapon, piece.heavy)


def line_up(fight: Fight) -> dict[str, list[str]]:
    """The ids of each side's combatants, in the order in which they act."""
    everyone = combatants(fight)
    sides: dict[str, list[str]] = {each.side: [] for each in everyone}
    for each in sorted(everyone, key=_precedence):
        sides[each.side].append(each.id)
    return sides
