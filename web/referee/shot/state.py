"""The desk of the Shot screen.

Setting up goes in the log like any change, but with no events. Undo and a corrected die pass over
those entries to the last result, and what was set up since then stays.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from referee.action.state import Desk, Rolls
from referee.shot.bench import (
    FALLER,
    around,
    in_view,
    only,
    put_back,
    same_lots,
    staged,
    target_ids,
    under,
)
from referee.shot.setup import SHOOTER, VEHICLE, Setup, read_setup
from referee.ui.draft import Draft
from sfcore.dice import Answer
from sfcore.errors import BadInputError
from sfcore.files.saves import dump_fight, load_fight
from sfcore.files.scenario import Scenario
from sfcore.model.actions import Action, Attack, Edit
from sfcore.model.events import Event
from sfcore.model.fight import Fight, Piece
from sfcore.model.sheets import edited
from sfcore.play.attempt import Attempt, Prompt
from sfcore.play.journal import Entry
from sfcore.play.reloading import loaded_for
from sfcore.play.resolve import Outcome, resolve

# It is stored like a fight, under an id that no fight has.
SHOT_ID = "000000000000"
# Its log would otherwise grow for as long as the app is used.
_LONGEST_LOG, _KEPT_OF_LOG = 400, 100


@dataclass(frozen=True, kw_only=True)
class ShotDesk(Desk):
    """`rules` has the Rules screen's switches and rulebook, which this screen always plays by.

    `unharmed` is the bench as it was set up, with nothing rolled, which is what Reset brings back.
    """

    rules: Fight
    unharmed: Fight

    @classmethod
    def new(cls, rules: Fight) -> Self:
        return cls(SHOT_ID, rules, rules=rules, unharmed=rules)

    @cached_property
    def _bench(self) -> Fight:
        return under(self.fight, self.rules)

    @cached_property
    def setup(self) -> Setup:
        return read_setup(self._bench, self.draft)

    @cached_property
    def _staged(self) -> Fight:
        return staged(self._bench, self.setup)

    @property
    def in_play(self) -> Fight:
        return self._staged

    def ready_for(self, action: Action) -> Fight:
        return _loaded(self.in_play, action)

    @property
    def targets(self) -> list[Piece]:
        return in_view(self.in_play, self.setup)

    @property
    def is_marked(self) -> bool:
        """Whether there is anything for Reset to take away."""
        harmed = (self.fight.find(each.id) != self.unharmed.find(each.id) for each in self.targets)
        return any(harmed) or bool(around(self.in_play, self._watched).hazards)

    @property
    def _watched(self) -> list[str]:
        shooter = [SHOOTER] if self.setup.weapon else []
        return [*shooter, *target_ids(self.in_play, self.setup)]

    @property
    def result_number(self) -> int:
        numbers = reversed(range(self.log.cursor))
        return next((number for number in numbers if self.log[number].events), -1)

    def put(self, key: str, value: object) -> Self:
        if key.startswith("sheet/"):
            return super().put(key, value)
        draft = self.draft
        if key in {"weapon", "skill"}:
            draft = draft.without("mode", "mounted")
        if key in {"what", "target", "type"}:
            draft = replace(draft, refused={})
        if self.setup.vehicle:
            # It stays the target for as long as it can be, whether or not its chip was tapped.
            draft = draft.setting({"type": self.setup.vehicle})
        desk = self.drafting(draft.setting({key: value}))
        if desk.setup.vehicle not in {"", self.setup.vehicle}:
            return desk.drafting(desk.draft.without("aboard"))  # Each vehicle keeps its own crew.
        return desk

    def aiming_like(self, attack: Attack) -> Self:
        ids, fight = target_ids(self.in_play, self.setup), self.in_play
        vehicle = fight.vehicles.get(ids[0])
        aim: dict[str, object] = {"crowd_of": "1"}
        if vehicle and fight.type_of(vehicle).kind != "glider":
            aim = {"target": "passenger", "seat": attack.targets[0], "type": vehicle.type}
            if attack.targets == (vehicle.id,):
                aim = {"target": fight.type_of(vehicle).kind, "type": vehicle.type}
        desk = super().aiming_like(attack)
        return desk.drafting(desk.draft.setting(aim))

    def start(self, action: Action, *, force: bool = False, by_hand: bool = False) -> Self:
        desk = self.drafting(self.draft)
        if isinstance(action, Edit):
            return desk._edited(action)
        desk = replace(desk._set_up(self.in_play), by_hand=by_hand)
        return desk.run(Attempt(action, force=force))

    def advanced(
        self, fight: Fight, attempt: Attempt, rolls: Rolls, corrected: Entry | None
    ) -> tuple[Attempt, Outcome | Prompt]:
        """Only those in view take part. A result that is corrected keeps to those it was about."""
        ids = [each for event in corrected.events for each in event.names] if corrected else []
        if same_lots(ids, self._watched):
            ids += self._watched
        part = around(fight, ids)
        attempt, result = super().advanced(_loaded(part, attempt.action), attempt, rolls, corrected)
        if isinstance(result, Outcome):
            result = result._replace(fight=put_back(fight, part, result.fight))
        return attempt, result

    def _edited(self, edit: Edit) -> Self:
        if not edit.targets:
            return replace(self, rules=edited(self.rules.rulebook, self.rules, edit.values))
        if edit.values.get("screen") and not self.in_play.characters[edit.targets[0]].power:
            edit = edit._replace(values={**edit.values, "power": "beltpack"})
        desk = self._set_up(self.in_play)
        return replace(
            desk.logging(_after(desk.fight, edit), edit=edit), unharmed=_after(desk.unharmed, edit)
        )

    def _set_up(self, fight: Fight) -> Self:
        """Put on the bench what the form has only been showing."""
        return replace(self.logging(fight), unharmed=self._unharmed_for(fight))

    def _unharmed_for(self, fight: Fight) -> Fight:
        unharmed = under(self.unharmed, self.rules)
        new = (each for each in fight.pieces() if not self._bench.find(each.id))
        lacking = (each for each in self.targets if not unharmed.find(each.id))
        return unharmed.put(*lacking, *new)

    def taken_back(self) -> Self:
        number = self.result_number
        if number < 0:
            return self
        desk = self.wound_to(number)
        for later in range(number + 1, self.log.cursor):
            desk = desk._setting_up_again(self.log[later])
        return desk

    def _setting_up_again(self, entry: Entry) -> Self:
        edit = entry.attempt.action
        assert isinstance(edit, Edit)
        added = (c.after for c in entry.changes if c.key and c.before is None)
        fight = self.fight.put(
            *(p for p in added if isinstance(p, Piece) and not self.fight.find(p.id))
        )
        with suppress(BadInputError):  # It was made to something that the result had brought.
            fight = _after(fight, edit)
        return self.logging(fight, edit=edit)

    def reset(self) -> Self:
        """The target as it was set up, and the shooter with a full load."""
        desk = self.drafting(self.draft)._set_up(self.in_play)
        gone = {SHOOTER, *(each.id for each in self.targets)}
        whole = [desk.unharmed.piece(each) for each in target_ids(desk.fight, self.setup)]
        fight = only(desk.fight, (p for p in desk.fight.pieces() if p.id not in gone)).put(*whole)
        lit = around(desk.fight, self._watched).hazards
        others = {key: each for key, each in fight.hazards.items() if key not in lit}
        fight = staged(fight._replace(hazards=others), self.setup)
        first = whole[0]
        said = Event("edited", first.id, {"changes": "as it was set up"}, {first.id: first.name})
        return desk.logging(fight, said)

    def playing(self, example: Scenario) -> Self:
        """The example's first step, by its own rules and dice. Its pieces replace the bench."""
        step, fight = example.steps[0], example.fight._replace(title="")
        attack, shooter = step.action, fight.characters[SHOOTER]
        assert isinstance(attack, Attack)
        vehicle, weapon = fight.vehicles[VEHICLE], fight.rulebook.weapons[attack.weapon]
        values = {
            "skill": weapon.skill,
            "weapon": weapon.id,
            "seu": attack.seu,
            "shots": str(attack.shots or 1),
            "range": attack.range,
            "dex": shooter.scores["dex"],
            "level": shooter.skills[weapon.skill],
            "target": fight.type_of(vehicle).kind,
            "type": vehicle.type,
        }
        joins = Event("joins", vehicle.id, names={vehicle.id: vehicle.name})
        desk = self.drafting(Draft().setting(values)).logging(fight, joins)
        desk = replace(desk, unharmed=fight, by_hand=False)
        return desk.run(Attempt(attack, tuple(Answer(shown=each) for each in step.dice or ())))

    def papers(self) -> dict[str, Any]:
        return super().papers() | {"unharmed": dump_fight(self.unharmed)}

    def with_papers(self, papers: Mapping[str, Any]) -> Self:
        desk = replace(self, unharmed=self.fight)
        if "unharmed" in papers:
            desk = replace(self, unharmed=self._read(papers["unharmed"]))
        if len(self.log) > _LONGEST_LOG:
            desk = replace(desk, log=self.log.newest(_KEPT_OF_LOG))
        return super(ShotDesk, desk).with_papers(papers)

    def from_setting(self, papers: Mapping[str, Any]) -> Self:
        """Take up `setting/shot`, which holds a Shot screen that has no log."""
        desk = replace(self, fight=self._read(papers["fight"])).with_papers(papers)
        if desk.draft.text("what") != "fall" or desk.roll:
            return desk
        fights = [each.characters.get("target") for each in (desk.fight, desk.unharmed)]
        hurt, whole = ([each._replace(id=FALLER)] if each else [] for each in fights)
        return replace(desk, fight=only(desk.fight, hurt), unharmed=only(desk.unharmed, whole))

    def _read(self, text: str) -> Fight:
        return load_fight(text, lambda _: self.fight.rulebook)


def _loaded(fight: Fight, action: Action) -> Fight:
    """Reloading is part of the shot, so Cancel and Undo take it back too."""
    return loaded_for(fight, action) if isinstance(action, Attack) else fight


def _after(fight: Fight, edit: Edit) -> Fight:
    return resolve(fight, edit, force=True).fight
