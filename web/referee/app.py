"""All that the page knows. Commands change `App.state`, and a refresh works out the rest."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from referee.action.foresight import Foresight
from referee.action.state import Desk, new_id
from referee.browser.host import Device, Host
from referee.browser.worker import Worker
from referee.fight.state import FightDesk
from referee.forecast.state import ForecastBoard, Run, evening_told, fight_told
from referee.importing.state import Intake, PreviewDesk
from referee.library.state import ENTRY, Browsing, EntryDesk
from referee.map.collision_offers import Offers
from referee.map.hit_chances import HitChances
from referee.map.sightlines import Sightlines
from referee.odds.best_shot import BestShot, Ranking
from referee.odds.state import OddsBoard
from referee.party.dealing import Dealer
from referee.rulebook.state import RulesDesk
from referee.rulebook.usage import Usage
from referee.sharing.state import Arrival
from referee.shot.state import ShotDesk
from referee.storage.store import Store
from referee.ui.form import Form
from referee.up_next.state import UpNext
from sfcore.evening.party import as_they_stand
from sfcore.files.library import dump_kept
from sfcore.model.fight import Fight
from sfcore.rulebook import Rulebook
from sfcore.wording.forecast import EveningReport, Report

# The screens on which something is played.
PLAY_SCREENS = frozenset({"party", "fight", "map", "shot"})


class Notice(NamedTuple):
    """A message at the foot of the page, perhaps with a way to take back what it reports."""

    text: str
    bad: bool = False
    undo: Callable[[], None] | None = None
    undo_label: str = "Undo"
    # Text that the browser would not put on the clipboard, shown to be copied by hand.
    to_copy: str = ""


@dataclass
class State:
    """All that a command can change. Every field is a frozen value, so a copy costs nothing."""

    rules: RulesDesk
    shot: ShotDesk
    open_fight: FightDesk | None = None
    party: FightDesk | None = None
    # The party's encounters, and the fight that it is in or came from, other than the open one.
    at_hand: tuple[FightDesk, ...] = ()
    # The id of the party that is wanted. Saving reads it in.
    party_id: str = ""
    screen: str = "shot"
    # The last of the `PLAY_SCREENS` shown, which is where the next visit starts.
    home: str = ""
    # What follows the screen's name in the URL fragment.
    place: str = ""
    # The ids of the folds that are open. One that is shut is left empty, which is quicker.
    unfolded: frozenset[str] = frozenset()
    intake: Intake = field(default_factory=Intake)
    browsing: Browsing = field(default_factory=Browsing)
    entry: EntryDesk | None = None
    offers: Offers = field(default_factory=Offers)
    # The background work that the referee has asked for.
    ranking: Ranking | None = None
    forecast: Run | None = None
    evening: Run | None = None
    # The link or file that is being previewed.
    arrival: Arrival | None = None
    notice: Notice | None = None
    # The stored fight that is being read.
    opening: str = ""

    @property
    def desks(self) -> list[Desk]:
        """Those that are stored, each with its log. One transaction writes them all."""
        return [each for each in (self.open_fight, self.party, *self.at_hand, self.shot) if each]

    @property
    def entry_key(self) -> str:
        """Of the Library entry that is on screen, if one is."""
        on_entry = self.screen == "library" and self.place.startswith(ENTRY)
        return self.place.removeprefix(ENTRY) if on_entry else ""

    def find(self, ident: str) -> FightDesk | None:
        desks = (self.open_fight, self.party, *self.at_hand)
        return next((each for each in desks if each and each.id == ident), None)

    @property
    def wanted(self) -> list[str]:
        """The ids of the desks that the party needs at hand."""
        if self.party is None:
            return []
        evening = self.party.fight.evening
        return [*filter(None, (evening.away, evening.came_from)), *evening.encounters]

    @property
    def encounters(self) -> list[FightDesk]:
        listed = self.party.fight.evening.encounters if self.party else ()
        return [desk for each in listed if (desk := self.find(each))]

    @property
    def party_now(self) -> Fight | None:
        """The party as it stands, with whatever has befallen it in the fight that it is in."""
        if (party := self.party) is None:
            return None
        away = self.find(party.fight.evening.away)
        if away and away.fight.evening.party == party.id:
            return as_they_stand(party.fight, away.fight)
        return party.fight

    @property
    def on_show(self) -> FightDesk | None:
        """The fight that the players may be shown, which is never one still being prepared."""
        desk = self.open_fight
        return desk if desk and desk.fight.evening.role == "fight" else None

    @property
    def back_home(self) -> Fight | None:
        """The party, if the fight on show is the one that it last came back from."""
        desk, home = self.on_show, self.party.fight if self.party else None
        back = desk and home and desk.fight.ended and home.evening.came_from == desk.id
        return home if back else None


class App:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.store = Store(host)
        self.device = Device()
        rules = RulesDesk.new()
        self.state = State(rules, ShotDesk.new(rules.fight))
        # What the dice of the latest tap came from, and a report of the last unexpected error.
        self.seed = 0
        self.report = ""
        # The rest follows from the state, at each refresh.
        self.form = Form(rules.fight, rules.draft)
        self.foresight = Foresight()
        self.worker = Worker(host)
        self.odds = OddsBoard(self.worker)
        self.best_shot = BestShot(self.worker)
        self.forecast = ForecastBoard(self.worker, "forecast", Report, fight_told)
        self.evening = ForecastBoard(self.worker, "evening", EveningReport, evening_told)
        self.hit_chances = HitChances()
        self.sightlines = Sightlines()
        self.dealer = Dealer()
        self.usage = Usage()
        self.up_next = UpNext()

    @property
    def default_rules(self) -> Fight:
        """A fight with no pieces. A new fight starts from it, and the Shot screen plays by it."""
        return self.state.rules.fight

    @property
    def fight_desk(self) -> FightDesk | None:
        """The party's on its own screen, and otherwise the open one.

        In the Library it is the one chosen there, or else the one that the referee came from.
        """
        state = self.state
        if state.screen != "library":
            return state.party if state.screen == "party" else state.open_fight
        if state.browsing.adding_to:
            return state.find(state.browsing.adding_to)
        if state.home != "party":
            return state.open_fight
        away = state.party.fight.evening.away if state.party else ""
        return state.find(away) if away else state.party

    @property
    def joining(self) -> Fight:
        """What newcomers would join: the party, the open fight, or else a new fight."""
        desk = self.fight_desk
        return desk.fight if desk and not desk.fight.ended else self.default_rules

    @property
    def hiding(self) -> bool | None:
        """Whether newcomers would start hidden. None where they cannot."""
        desk = self.fight_desk
        return desk.hiding if desk and desk.fight.evening.role != "party" else None

    @property
    def rulebook(self) -> Rulebook:
        return self.joining.rulebook

    @property
    def desk(self) -> Desk:
        """The one on screen."""
        state = self.state
        if state.screen == "rules":
            return state.rules
        if (state.screen, state.place) == ("library", "import"):
            return state.intake.desk(self.joining)
        if state.entry and state.entry.id == state.entry_key:
            return state.entry
        return (state.screen != "shot" and self.fight_desk) or state.shot

    @property
    def in_a_fight(self) -> bool:
        desk = self.state.open_fight
        return self.state.screen != "shot" and desk is not None and not desk.fight.ended

    def put(self, desk: Desk) -> None:
        """The desk takes its place. The Shot and Rules screens share one set of switches."""
        state = self.state
        if isinstance(desk, FightDesk):
            if desk.fight.evening.role == "party":
                state.party = desk
            elif any(each.id == desk.id for each in state.at_hand):
                state.at_hand = tuple(desk if e.id == desk.id else e for e in state.at_hand)
            else:
                self.sit_at(desk)
        elif isinstance(desk, ShotDesk):
            state.shot = desk
            if desk.rules is not state.rules.fight:
                state.rules = replace(state.rules, fight=desk.rules)
        elif isinstance(desk, PreviewDesk):
            state.intake = state.intake.after(desk, self.joining)
        elif isinstance(desk, EntryDesk):
            if state.entry and desk.fight is not state.entry.fight:
                self.store.set("kept", {desk.id: dump_kept(desk.kept)})
                desk = replace(desk, stored=self.store.entry(desk.id))
            state.entry = desk
        elif isinstance(desk, RulesDesk):
            state.rules = desk
            if desk.fight is not state.shot.rules:
                state.shot = replace(state.shot, rules=desk.fight)

    def sit_at(self, desk: FightDesk) -> None:
        """Open a fight or an encounter. Its party comes with it."""
        state, before = self.state, self.state.open_fight
        others = filter(None, (*state.at_hand, before))
        state.at_hand = tuple(e for e in others if e.id != desk.id and e.id in state.wanted)
        state.open_fight = desk
        party = desk.fight.evening.party
        if party and not (before and before.id == desk.id) and party in self.store.titles("party"):
            self.choose_party(party)

    def choose_party(self, ident: str) -> None:
        """What belongs to another party is put away."""
        state = self.state
        if ident != state.party_id:
            state.party_id, state.party, state.at_hand = ident, None, ()
            if state.open_fight and state.open_fight.fight.evening.party not in {"", ident}:
                state.open_fight = None

    def take_up(self, party: FightDesk) -> None:
        self.choose_party(party.id)
        self.put(party)

    def title_of(self, ident: str) -> str:
        if desk := self.state.find(ident):
            return desk.fight.title
        header = self.store.headers.get(ident)
        return header.title if header else "Missing"

    def notify(
        self, text: str, *, bad: bool = False, undo: Callable[[], None] | None = None
    ) -> None:
        self.state.notice = Notice(text, bad, undo)

    def undo_in_fight(self) -> None:
        if desk := self.fight_desk:
            self.put(desk.undo())

    def undo_on(self, ident: str) -> None:
        if desk := self.state.find(ident):
            self.put(desk.undo())

    def _open_new(self, fight: Fight) -> FightDesk:
        titles = self.store.titles("fight").values()
        numbered = (f"Fight {n}" for n in count(1))
        title = fight.title or next(each for each in numbered if each not in titles)
        desk = FightDesk(new_id(), fight._replace(title=title))
        self.sit_at(desk)
        return desk

    def open(self, desk: FightDesk) -> None:
        """Go to a fight or an encounter: on the Map screen, if it has a map."""
        self.sit_at(desk)
        self.show("map" if desk.fight.obstacles or desk.picture else "fight")

    def begin(self, fight: Fight) -> None:
        self._open_new(fight)
        self.show("fight")

    def fight_to_join(self) -> FightDesk:
        """The desk of `joining`, begun now if it is a new fight. The next newcomers join it too."""
        desk = self.fight_desk
        if desk is None or desk.fight.ended:
            desk = self._open_new(self.default_rules)
            self.state.browsing = self.state.browsing._replace(adding_to=desk.id)
        return desk

    def show_desk(self, desk: Desk) -> None:
        if waiting := next((each for each in self.state.at_hand if each.id == desk.id), None):
            self.sit_at(waiting)
        self.show("party" if desk.fight.evening.role == "party" else "fight")

    def arrive(self, screen: str, place: str = "") -> None:
        self.state.screen, self.state.place = screen, place
        if screen in PLAY_SCREENS:
            self.state.home = screen
            self.state.browsing = self.state.browsing._replace(adding_to="", side="")

    def show(self, screen: str, place: str = "") -> None:
        self.arrive(screen, place)
        self.host.show(f"{screen}/{place}" if place else screen)


# A command that has to wait for storage gives what is left to do.
Task = Coroutine[object, object, None] | None
# A control names its command in `data-do`, and sends a key and a value.
Command = Callable[[App, str, str], Task]


def in_fight(command: Callable[[App, FightDesk, str], Task]) -> Command:
    """A command that needs an open fight, or on the Party screen the party."""

    def run(app: App, _key: str, value: str) -> Task:
        desk = app.fight_desk
        return command(app, desk, value) if desk else None

    return run


def on_fight(change: Callable[[FightDesk, str], FightDesk]) -> Command:
    """A command that only changes that desk."""
    return in_fight(lambda app, desk, value: app.put(change(desk, value)))
