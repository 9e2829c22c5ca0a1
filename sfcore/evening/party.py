"""The party between fights, which is a fight with no enemy, and how it comes back from one."""

from sfcore.dice import Dice, Rehearsal
from sfcore.evening.carrying import at_ease, carried_over, members_of
from sfcore.model.character import Character
from sfcore.model.evening import Evening
from sfcore.model.fight import Fight, Member
from sfcore.model.squad import Squad
from sfcore.model.vehicle import Vehicle
from sfcore.rules.care.company import fires_out
from sfcore.rules.care.spoils import can_be_searched, has_lost_the_field
from sfcore.rules.referee.change_rulebook import revised
from sfcore.rules.referee.roster import relinked
from sfcore.rules.space.grid import free_square
from sfcore.rules.turn.timers import worn_off

USUAL_SIDE = "Party"
_UNHEARD = Rehearsal()


def side_of_party(home: Fight) -> str:
    return home.players or USUAL_SIDE


def new_party(rules: Fight, title: str, side: str = USUAL_SIDE) -> Fight:
    """With nobody in it yet, under the rules of this fight."""
    real_dice = (side,) if side in rules.real_dice else ()
    home = Fight(rules.rulebook, title, rules.system, rules.options, real_dice=real_dice)
    return home._replace(players=side, evening=Evening("party"))


def belonging(fight: Fight, side: str) -> list[Member]:
    """The party in a fight: its members, and whoever has joined its side or been taken by it."""
    evening, lent = fight.evening, {each.id for each in _lent(fight, side)}

    def belongs(piece: Member) -> bool:
        if isinstance(piece, Vehicle) and piece.type == "parawing":
            return False
        if piece.id in evening.members:
            return True
        if isinstance(piece, Vehicle) and piece.driver in evening.members:
            return piece.id not in lent
        # A unit of one only stands for a character on the squad grid.
        if isinstance(piece, Squad) and piece.id.removesuffix("-unit") in fight.characters:
            return False
        return piece.id not in evening.locals and fight.side_of(piece.id) == side

    return [each for each in members_of(fight) if belongs(each)]


def _lent(fight: Fight, side: str) -> list[Vehicle]:
    return [v for v in fight.vehicles.values() if v.id in fight.evening.locals and v.side == side]


def on_loan(home: Fight, fight: Fight) -> list[Vehicle]:
    """What the encounter lent the party and it has not kept, each as it would be at home."""
    kept = {(each.name, each.type) for each in home.vehicles.values()}
    side, offered = side_of_party(home), []
    for each in _lent(fight, fight.players or side):
        piece = _at_home(_UNHEARD, each, home.turn - fight.turn)
        if isinstance(piece, Vehicle) and not each.is_dead and (each.name, each.type) not in kept:
            offered.append(piece.recrewed({})._replace(side=side, abandoned=True))
    return offered


def _at_home(dice: Dice, piece: Member, turns: int) -> Member:
    return fires_out(dice, at_ease(carried_over(piece, turns)))


def as_they_stand(home: Fight, fight: Fight, dice: Dice = _UNHEARD) -> Fight:
    """The party as it would be if it came back from the fight now.

    The time that the fight took has passed, also for members who were not in it. The `dice` roll
    nothing, and are told what has run out.
    """
    side = side_of_party(home)
    home = revised(home, home.rulebook.with_rows_of(fight.rulebook))
    coming, ids = belonging(fight, fight.players or side), {}
    taken = home
    for each in coming:
        ids[each.id] = fight.evening.members.get(each.id) or taken.free_id(each.id)
        taken = taken.put(each._replace(id=ids[each.id]))
    now, came = home.turn + fight.turn - 1, set(ids.values())
    stayed = home._replace(characters={k: v for k, v in home.characters.items() if k not in came})
    waited = worn_off(dice, stayed, now, counted=False).characters.values()
    back = home.put(*waited)._replace(turn=now)
    for each in coming:
        piece = _at_home(dice, relinked(each, ids), home.turn - 1)._replace(side=side)
        back = back.put(_settled(back, piece, home, came))
    real_dice = (side,) if (fight.players or side) in fight.real_dice else ()
    return _seats_checked(back)._replace(real_dice=real_dice)


def _settled(back: Fight, piece: Member, home: Fight, came: set[str]) -> Member:
    if isinstance(piece, Squad):
        others = back._replace(squads={k: v for k, v in back.squads.items() if k != piece.id})
        x, y = free_square(others, (0, 0))
        return piece._replace(x=x, y=y)
    if not isinstance(piece, Character) or not (was := home.characters.get(piece.id)):
        return piece
    # Their seat in a vehicle that was left behind is still theirs.
    aboard = piece.aboard or (was.aboard if was.aboard not in came else "")
    return piece._replace(group=was.group, body=piece.body._replace(aboard=aboard))


def _seats_checked(home: Fight) -> Fight:
    """A driver who came back in something else is not at these controls."""
    drivers = ((each, home.characters.get(each.driver)) for each in home.vehicles.values())
    return home.put(
        *(v._replace(driver="", abandoned=True) for v, who in drivers if who and who.aboard != v.id)
    )


def spoils_of(fight: Fight, side: str) -> dict[str, Character]:
    """Those of the other sides who can be searched. A field that is lost gives none."""
    if has_lost_the_field(fight, side):
        return {}
    own = {each.id for each in belonging(fight, side)}
    return {
        who.id: carried_over(who, 0)._replace(body=who.body._replace(aboard="", conditions=()))
        for who in fight.characters.values()
        if who.id not in own and can_be_searched(fight, who, side)
    }


def set_out(home: Fight, fight_id: str) -> Fight:
    """From now the party is in that fight. What it did not take from the last one is left."""
    return home._replace(evening=home.evening._replace(away=fight_id), spoils={})


def come_back(home: Fight, fight: Fight, dice: Dice = _UNHEARD) -> Fight:
    evening, played = home.evening, fight.evening.encounter
    done = tuple(dict.fromkeys((*evening.played, played))) if played else evening.played
    evening = evening._replace(away="", came_from=evening.away, played=done)
    spoils = spoils_of(fight, fight.players or side_of_party(home))
    return as_they_stand(home, fight, dice)._replace(evening=evening, spoils=spoils)


def as_at_home(fight: Fight, home: Fight) -> Fight:
    """A fight that the party has come back from, with its members as they now are."""
    for here, there in fight.evening.members.items():
        was, now = fight.find(here), home.find(there)
        if isinstance(was, Character) and isinstance(now, Character):
            now = carried_over(now, fight.turn - home.turn)
            now = now._replace(body=now.body._replace(aboard=was.aboard), at=was.at)
            same = now._replace(heading=was.heading, hidden=was.hidden, gone=was.gone)
            fight = fight.put(same._replace(id=was.id, side=was.side))
        elif isinstance(was, Vehicle) and isinstance(now, Vehicle):
            craft = carried_over(now, fight.turn - home.turn).craft
            craft = craft._replace(at=was.at, heading=was.heading)
            fight = fight.put(was._replace(craft=craft))
    return fight


def party_from(fight: Fight, side: str, title: str) -> tuple[Fight, Fight]:
    """A new party of one side of the fight, and the fight as one that the party is in."""
    fight = fight._replace(players=side, evening=Evening())
    members = {each.id: each.id for each in belonging(fight, side)}
    home = new_party(fight, title, side)
    # The fight's turns so far are counted when the party comes back, like the rest of them.
    home = as_they_stand(home, fight)._replace(turn=home.turn)
    return home, fight._replace(evening=Evening(members=members))
