"""Random play. Set FIGHTS to a large number for a longer search, which is then not seeded."""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from sfcore import EndTurn, RecordedDice, RefereeError, objections, resolve, tell
from sfcore.files.saves import dump_entry, dump_fight, load_entry, load_fight
from sfcore.model.actions import ACTIONS
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for, redone, undone
from sfcore.play.limits import check_fight
from sfcore.wording import prompt_name
from tests.support.random_actions import STEPS, action_in
from tests.support.random_fights import BOOK, fights, randoms

BOOKS = {BOOK.digest: BOOK}.__getitem__


def assert_same(one, other):
    """Mappings are equal in any order, but the order of a roster shows."""
    assert one == other
    assert [list(each) for each in one if isinstance(each, dict)] == [
        list(each) for each in other if isinstance(each, dict)
    ]


class Evening(RuleBasedStateMachine):
    @initialize(fight=fights)
    def set_up(self, fight):
        self.fight, self.past = fight, []

    @rule(random=randoms, force=st.booleans())
    def act(self, random, force):
        for _ in range(3):
            self._act(action_in(self.fight, random), random.getrandbits(32), force)

    def _act(self, action, seed, force):
        before, dice = self.fight, RecordedDice.rolling(seed)
        try:
            refused = any(each.binding for each in objections(before, action))
        except RefereeError:
            return
        if refused and not force:
            return
        # Bad input must show before any dice are rolled, so from here on nothing may be raised.
        outcome = resolve(before, action, dice, force=force)
        assert all(tell(outcome.events))
        assert all(prompt_name(each.question.partition(":")[0]) for each in dice.answers)
        assert resolve(before, action, RecordedDice(dice.answers), force=force) == outcome

        entry = entry_for(before, Attempt(action, tuple(dice.answers), force), outcome)
        stored = load_entry(dump_entry(entry), BOOKS)
        assert stored == entry
        assert_same(undone(outcome.fight, stored), before)
        assert_same(redone(before, stored), outcome.fight)
        # Whatever play can reach must open again.
        check_fight(outcome.fight, before)
        self.fight = outcome.fight
        self.past.append((before, stored))
        self.figures_are_possible()

    @precondition(lambda self: self.past and len(self.past) % 4 == 0)
    @rule()
    def undo(self):
        before, entry = self.past.pop()
        self.fight = undone(self.fight, entry)
        assert_same(self.fight, before)

    @rule(random=randoms)
    def a_skip_is_that_many_turns(self, random):
        turns, seed = random.choice([2, 5, 23]), random.getrandbits(32)
        stepped, dice = self.fight, RecordedDice.rolling(seed)
        for _ in range(turns):
            stepped = resolve(stepped, EndTurn(), dice).fight
        assert_same(resolve(self.fight, EndTurn(turns), RecordedDice.rolling(seed)).fight, stepped)

    @rule()
    def save_and_load(self):
        loaded = load_fight(dump_fight(self.fight), BOOKS)
        assert_same(loaded, self.fight)
        self.fight = loaded

    @invariant()
    def figures_are_possible(self):
        fight = self.fight
        for who in fight.characters.values():
            assert min(who.body.seu, who.body.suit_wear, who.body.burns) >= 0
            assert all(min(each.loaded, each.spare) >= 0 for each in who.weapons)
            assert who.body.aboard in {"", *fight.vehicles}
            assert all(each.kind in BOOK.conditions for each in who.body.conditions)
            assert all(c.until is None or c.until >= fight.turn for c in who.body.conditions)
        for vehicle in fight.vehicles.values():
            craft = vehicle.craft
            assert min(craft.speed, craft.altitude, craft.fuel, craft.turns) >= 0
            assert min(craft.top_speed, craft.turn_speed, craft.acceleration) >= 0
            for mount in vehicle.mounts:
                assert min(mount.loaded, mount.spare) >= 0
                assert not mount.gunner or fight.characters[mount.gunner].aboard == vehicle.id
            assert vehicle.driver in {"", *fight.characters}
            assert all(c.until is None or c.until >= fight.turn for c in craft.conditions)


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=int(os.environ.get("FIGHTS", "80")),
    stateful_step_count=40,
    derandomize="FIGHTS" not in os.environ,
    database=None,
    # Shrinking a whole fight takes minutes, and its seeds get no easier to read.
    phases=[Phase.generate],
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def test_every_kind_of_action_is_played():
    assert set(STEPS) == set(ACTIONS.values())
