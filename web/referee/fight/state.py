"""The desk of a fight: who is acting, at whom, and which panel is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from referee.action.forms.attack import SETTINGS, SITUATION
from referee.action.state import Desk, Rolls
from referee.card.state import with_block_open
from referee.fight.panels import PANELS, tabs_for
from referee.ui.draft import Draft, Value
from sfcore.errors import BadInputError
from sfcore.evening.carrying import members_of
from sfcore.files.universal_vtt import FloorPlan
from sfcore.model import actions
from sfcore.model.actions import Action, Add, Attack, Edit, GroupAttack, Recruit
from sfcore.model.character import Character
from sfcore.model.evening import ENTRANCE
from sfcore.model.fight import Fight, Piece
from sfcore.model.obstacles import given_fields, new_obstacle
from sfcore.model.squad import Squad
from sfcore.play.agenda import moves_have_begun, players_move_first
from sfcore.play.attempt import Attempt, Prompt
from sfcore.play.choices.cues import held_back
from sfcore.play.choices.groups import able
from sfcore.play.journal import Entry
from sfcore.play.resolve import Outcome
from sfcore.rules.combat.arsenal import armament
from sfcore.rules.turn.initiative import sequence
from sfcore.rules.vehicles.coasting import bound_to_hit

GROUP = "group:"
LOG_PAGE = 12
_MOST_SET_ASIDE = 3
# Keys of the draft: the row whose cover is being chosen, and the settings that the referee has
# chosen for this attack, as against those that are only remembered.
COVERING = "covering"
CHOSEN = "chosen"
_ABOUT_FOG = actions.Reveal | actions.ResetFog
# The map shows what these did, so their result does not rise over it.
_PLAIN_TO_SEE = (
    actions.Reveal,
    actions.ResetFog,
    actions.Place,
    actions.LayOut,
    actions.Walk,
    actions.Advance,
    actions.Paint,
    actions.StraightOn,
    actions.Pass,
    actions.Draw,
    actions.Erase,
    actions.OpenDoor,
    actions.UseMap,
)
_NEWS_AFTER_A_FIGHT = (
    actions.PatchUp,
    actions.RepairAll,
    actions.Rest,
    actions.EndTurn,
    actions.Award,
)
_KEPT_WHILE_ADDING = ("shelf", "side", "new_side", "number", "skill", "find")
_ABOUT_CUES = (actions.AddCue, actions.Heed, actions.PutOff, actions.DropCue)


class MapFile(NamedTuple):
    """A map that has been read, and waits to be told the size of its squares."""

    name: str
    plan: FloorPlan
    picture: str


@dataclass(frozen=True)
class FightDesk(Desk):
    # How each attacker last set their weapon, and under `panel:NAME` how a panel was last set.
    habits: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    # The groups that are folded, or unfolded, against their usual way.
    flipped: frozenset[str] = frozenset()
    log_shown: int = LOG_PAGE
    # Whether newcomers start hidden, whichever way they come in.
    hiding: bool = False
    # The referee's picture under the map, as a data URL.
    picture: str = ""
    # The pictures that Undo or Redo would bring back, by the fight's `map_id`.
    set_aside: Mapping[str, str] = field(default_factory=dict)
    map_file: MapFile | None = None
    # The cue strip keeps its room after the last cue has gone.
    had_cues: bool = field(default=False, compare=False)

    def pieces(self, name: str) -> list[Piece]:
        """Those of this name in the fight, or else those who are waiting to come in."""
        return named(self.fight, name) or named(self.fight.with_waiting(), name)

    def is_waiting(self, pieces: list[Piece]) -> bool:
        return bool(pieces) and self.fight.waiting.holds(pieces[0].id)

    @property
    def in_play(self) -> Fight:
        waiting = self.fight.cues and self.is_waiting(self.actors)
        return self.fight.with_waiting() if waiting else self.fight

    @property
    def actors(self) -> list[Piece]:
        return self.pieces(self.draft.actor)

    @property
    def targets(self) -> list[Piece]:
        """A group stands for those of it who are still up."""
        chosen = (able(self.fight, named(self.fight, name)) for name in self.draft.targets)
        return list({each.id: each for pieces in chosen for each in pieces}.values())

    @property
    def tabs(self) -> dict[str, str]:
        actors = self.actors
        if self.draft.actor == ENTRANCE and actors:
            return {"entrance": "Where the party comes in"}
        if self.is_waiting(actors):
            return {"sheet": "Sheet"}
        return tabs_for(actors, self.fight.evening.role)

    @property
    def panel(self) -> str:
        chosen = self.draft.panel
        if tabs := self.tabs:
            return chosen if chosen in tabs else next(iter(tabs))
        if chosen in PANELS:
            return chosen
        peopled = self.fight.cues or any(each.id != ENTRANCE for each in self.fight.pieces())
        return "" if peopled else "add"

    def open_panel(self, panel: str) -> Self:
        """A tab of the actor's, or a panel of the table's, which a second tap shuts."""
        if panel in self.tabs:
            return self.drafting(replace(self.draft, panel=panel, refused={}))
        if panel == self.panel:
            return self.drafting(Draft())
        return self.drafting(Draft(panel=panel, boxes=self.habits.get(f"panel:{panel}", {})))

    def remembering(self, whose: str, boxes: Mapping[str, Value]) -> Self:
        return replace(self, habits={**self.habits, whose: boxes})

    def tap(self, name: str, drafted: Action | None) -> Self:
        """The first tap chooses who acts. While they attack, a tap on an enemy is the target."""
        pieces = self.pieces(name)
        if not pieces or name == self.draft.actor:
            return self.drafting(Draft())
        if self.would_target(pieces[0]):
            return self.drafting(self._targeting(name, drafted))
        return self.choosing(name)

    def choosing(self, name: str) -> Self:
        """Another acts, on the same tab if that is not the attack."""
        stays = self.panel if self.actors and self.panel != "attack" else ""
        # With no map, people on foot far more often shoot than move.
        on_the_line = any(isinstance(p, Character) and not p.at for p in self.pieces(name))
        if not on_the_line and self.is_time_to_move():
            stays = "move"
        elif stays == "move" and on_the_line:
            stays = ""
        return self.drafting(Draft(name, panel=stays, boxes=self.habits.get(name, {})))

    def is_time_to_move(self) -> bool:
        """A side whose move came round by itself may as well stay where it is, and shoot."""
        if players_move_first(self.fight) or moves_have_begun(self.fight):
            return True
        if sequence(self.fight)[self.fight.step].kind != "move":
            return False
        latest = map(self.log.__getitem__, reversed(range(self.log.cursor)))
        try:
            cause = next((e for e in latest if any(c.field == "step" for c in e.changes)), None)
        except BadInputError:  # The entry is damaged.
            return False
        return cause is None or isinstance(cause.attempt.action, actions.NextStep)

    def would_target(self, piece: Piece) -> bool:
        if self.panel != "attack" or self.is_waiting([piece]):
            return False
        actor = self.actors[0]
        if isinstance(actor, Squad) != isinstance(piece, Squad):
            return False
        sides = self.fight.side_of(actor.id), self.fight.side_of(piece.id)
        return sides[0] != sides[1] or not sides[0] or self.draft.is_on("anyone")

    def _targeting(self, name: str, drafted: Action | None) -> Draft:
        """More taps add targets while the attack can take more. Otherwise they change it."""
        chosen = self.draft.targets
        if name in chosen:
            return replace(self.draft, targets=tuple(each for each in chosen if each != name))
        if isinstance(drafted, GroupAttack) or (
            isinstance(drafted, Attack) and (drafted.shots is None or drafted.shots > len(chosen))
        ):
            return replace(self.draft, targets=(*chosen, name))
        return replace(self.draft.without(*SITUATION), targets=(name,), refused={})

    def put(self, key: str, value: object) -> Self:
        if key not in SETTINGS:
            return super().put(key, value)
        draft = self.draft.without("mode", "shots", "mounted") if key == "weapon" else self.draft
        chosen = [each for each in draft.words(CHOSEN) if each in draft.boxes and each != key]
        desk = self.drafting(draft.setting({CHOSEN: [*chosen, key]}))
        return super(FightDesk, desk).put(key, value)

    def change_of(self, ids: tuple[str, ...], name: str, value: object) -> Action:
        chosen = self.fight.obstacles.get(ids[0]) if ids and self.panel == "paint" else None
        if chosen is None:
            return super().change_of(ids, name, value)
        fields = given_fields(chosen) | {name: value}
        return actions.Draw((new_obstacle(self.fight.rulebook, chosen.id, fields),))

    def aiming_like(self, attack: Attack) -> Self:
        aim: dict[str, object] = {"weapon": attack.weapon, "targets": attack.targets}
        held = armament(self.fight, self.fight.characters[attack.by], attack.weapon)
        aim["use"] = "strike" if attack.mode in held.blows else "throw"
        if held.improvised:
            aim |= {"weapon": "at-hand", "at_hand": attack.weapon}
        desk = super().aiming_like(attack)
        return desk.drafting(desk.draft.setting(aim))

    def start(self, action: Action, *, force: bool = False, by_hand: bool = False) -> Self:
        evening = self.fight.evening
        renaming = isinstance(action, Edit) and action.values.keys() == {"title"}
        if evening.away and not renaming:
            raise BadInputError("the party is in a fight, so make that change there")
        if self.fight.ended and isinstance(action, Add | Recruit):
            raise BadInputError("this fight has ended; carry on fighting, or start a new one")
        if evening.role == "party":
            action = _joining(action, side=self.fight.players, hidden=False)
        elif self.hiding:
            action = _joining(action, hidden=True)
        if self._needs_a_warning(action):
            ends = isinstance(action, actions.EndTurn)
            return self.drafting(Draft(panel="in-the-way", boxes={"ends": ends}))
        # The Add panel that opened by itself stays open after the first newcomer.
        desk = (
            replace(self, draft=replace(self.draft, panel="add")) if self.panel == "add" else self
        )
        return super(FightDesk, desk).start(action, force=force, by_hand=by_hand)

    def _needs_a_warning(self, action: Action) -> bool:
        """Whether a vehicle that is left to go on would crash, and the page has not said so."""
        if not isinstance(action, actions.EndTurn | actions.StraightOn):
            return False
        skipping = self.panel == "turn" and self.draft.boxes.get("turn") == "skip"
        return not (skipping or self.panel == "in-the-way") and bool(bound_to_hit(self.fight))

    def finished(self, action: Action) -> Self:
        desk, draft = super().finished(action), self.draft
        if isinstance(action, _ABOUT_CUES):
            # What was being drafted goes on, unless it was this cue.
            draft = Draft(panel="notes") if isinstance(action, actions.AddCue) else draft
            return replace(desk, draft=draft, had_cues=True, result_shown=False)
        if isinstance(action, Attack | GroupAttack) and draft.actor:
            desk = desk.remembering(draft.actor, _habit(draft, action))
        if isinstance(action, actions.Range | actions.Shift) and draft.panel != "turn":
            # The strip shows it, and what was being drafted goes on at the new range.
            return replace(desk, draft=draft.without("range", "range_for"), result_shown=False)
        if isinstance(action, Recruit) or draft.panel == "add":
            return desk.drafting(self._after_adding(action))
        if self.fight.evening.role == "party" and not self.panel:
            # After a fight one tap follows another, and the screen shows what most of them did.
            return replace(desk, result_shown=isinstance(action, _NEWS_AFTER_A_FIGHT))
        if isinstance(action, _PLAIN_TO_SEE):
            desk = replace(desk, result_shown=False)
            if self.panel == "paint":
                return replace(desk, draft=replace(draft, plot=()))
        by_the_way = isinstance(action, actions.RollDice | actions.OpenDoor | _ABOUT_FOG)
        if by_the_way or (isinstance(action, Edit) and "ended" not in action.values):
            return desk
        # In a fight the bar at the foot of a phone tells the outcome, so nothing need rise.
        rises = desk.result_shown and self.fight.evening.role != "fight"
        return replace(desk, draft=Draft(), result_shown=rises)

    def _after_adding(self, action: Action) -> Draft:
        fight, draft = self.fight, Draft(panel="add", boxes=self.draft.only(*_KEPT_WHILE_ADDING))
        if not isinstance(action, Recruit) or not (action.rolled or action.name):
            return draft
        newcomer = list(fight.characters.values())[-1]
        if action.rolled:
            # There the rolled points can be moved.
            return with_block_open(Draft(newcomer.id, panel="sheet"), [newcomer], "scores")
        ride = fight.ride(newcomer)
        if ride and len(fight.occupants(ride)) < fight.type_of(ride).seats:
            return draft.setting({"arrive": ride.id})
        return draft

    def knowing(self, identities: Mapping[str, str]) -> Self:
        """With these identities on the pieces of these ids. It is no step of play."""
        whole = self.fight.with_waiting()
        pieces = (each for each in members_of(whole) if each.id in identities)
        known = [
            p._replace(identity=new) for p in pieces if p.identity != (new := identities[p.id])
        ]
        return replace(self, fight=held_back(whole.put(*known)) if known else self.fight)

    def run(self, attempt: Attempt, *, corrects: bool = False, also: Rolls | None = None) -> Self:
        return super().run(attempt, corrects=corrects, also=also).with_picture_of_its_map(self)

    @property
    def first_map_brings_fog(self) -> bool:
        """Players must not see behind its walls, unless the referee has said that they may."""
        played = (each.attempt.action for each in self.log.done())
        said = (each for each in played if isinstance(each, Edit) and "fog" in each.values)
        return not (self.fight.obstacles or any(said))

    def advanced(
        self, fight: Fight, attempt: Attempt, rolls: Rolls, corrected: Entry | None
    ) -> tuple[Attempt, Outcome | Prompt]:
        attempt, result = super().advanced(fight, attempt, rolls, corrected)
        mapped = isinstance(attempt.action, actions.UseMap)
        if mapped and isinstance(result, Outcome) and self.first_map_brings_fog:
            result = result._replace(fight=result.fight._replace(fog=True))
        return attempt, result

    def with_picture_of_its_map(self, before: "FightDesk") -> Self:
        if self.fight.map_id == before.fight.map_id:
            return self
        aside = {**before.set_aside, before.fight.map_id: before.picture}
        picture = aside.pop(self.fight.map_id, "")
        kept = [(key, each) for key, each in aside.items() if each][-_MOST_SET_ASIDE:]
        return replace(self, picture=picture, set_aside=dict(kept))

    def wound_to(self, cursor: int) -> Self:
        """Undoing what came before a piece was kept does not make it somebody else."""
        desk = super().wound_to(cursor).with_picture_of_its_map(self)
        if abs(cursor - self.log.cursor) != 1:
            return desk  # An id may have passed to another piece on the way.
        everyone = members_of(self.fight.with_waiting())
        return desk.knowing({p.id: p.identity for p in everyone if p.identity})

    def papers(self) -> dict[str, Any]:
        own = {"habits": self.habits, "flipped": sorted(self.flipped), "hiding": self.hiding}
        return super().papers() | own

    def with_papers(self, papers: Mapping[str, Any]) -> Self:
        habits = {k: Draft().setting(v).boxes for k, v in papers.get("habits", {}).items()}
        flipped = frozenset(map(str, papers.get("flipped", ())))
        desk = super().with_papers(papers)
        hiding = bool(papers.get("hiding", desk.draft.is_on("hidden")))
        return replace(desk, habits=habits, flipped=flipped, hiding=hiding)


def named(fight: Fight, name: str) -> list[Piece]:
    if not name.startswith(GROUP):
        return [piece] if (piece := fight.find(name)) else []
    group = name.removeprefix(GROUP)
    return [each for each in fight.characters.values() if each.group == group]


def _habit(draft: Draft, made: Attack | GroupAttack) -> Mapping[str, Value]:
    """A weapon that had to give way is forgotten, so the notice of that is not given again."""
    meant = draft.text("weapon")
    if isinstance(made, Attack) and meant not in {"", "at-hand", made.weapon}:
        return {"weapon": made.weapon}
    return draft.only(*SETTINGS)


def _joining(action: Action, *, hidden: bool, side: str = "") -> Action:
    """The action with any newcomers hidden or not, and on this side if one is given."""
    if isinstance(action, Recruit):
        return action._replace(hidden=hidden, side=side or action.side)
    if not isinstance(action, Add):
        return action
    return action._replace(
        characters=tuple(c._replace(hidden=hidden, side=side or c.side) for c in action.characters),
        vehicles=tuple(v._replace(hidden=hidden, side=side or v.side) for v in action.vehicles),
        squads=tuple(s._replace(hidden=hidden, side=side or s.side) for s in action.squads),
    )
