"""Whatever `resolve` accepts can be saved and opened."""

import os
from contextlib import suppress
from random import Random

import pytest

from sfcore import BadInputError, EndTurn, RecordedDice, RefereeError, resolve
from sfcore.files.saves import dump_entry, dump_fight, load_entry, load_fight
from sfcore.files.validation import check_log
from sfcore.model.fight import Gap
from sfcore.model.sheet_fields import fields_of
from sfcore.model.sheets import edited
from sfcore.play.attempt import Attempt
from sfcore.play.journal import entry_for
from sfcore.play.limits import LAST_TURN, check_fight
from tests.support.random_actions import action_in
from tests.support.random_fights import BOOK, random_fight
from tests.support.table import play, set_up
from tests.support.vehicles import crewed

BOOKS = {BOOK.digest: BOOK}.__getitem__


def reopened(fight):
    check_fight(opened := load_fight(dump_fight(fight), BOOKS))
    return opened


def at_the_limits(fight, random):
    """With some figures of every piece as high or as low as can be typed."""
    for piece in list(fight.pieces()):
        numbers = {name: each for name, each in fields_of(piece).items() if each.kind == "number"}
        chosen = random.sample([*numbers], min(4, len(numbers)))
        values = {name: random.choice([numbers[name].low, numbers[name].high]) for name in chosen}
        with suppress(BadInputError):
            check_fight(changed := fight.put(edited(BOOK, piece, values)))
            fight = changed
    return fight


@pytest.mark.parametrize("seed", range(int(os.environ.get("FIGHTS", "15"))))
def test_forced_play_at_the_limits_opens_again(seed):
    random = Random(seed)
    fight = at_the_limits(random_fight(random), random)
    for _ in range(25):
        action, dice = action_in(fight, random), RecordedDice.rolling(random.getrandbits(32))
        try:
            outcome = resolve(fight, action, dice, force=True)
        except RefereeError:
            continue
        entry = dump_entry(entry_for(fight, Attempt(action), outcome))
        fight = reopened(outcome.fight)
        check_log(fight, [load_entry(entry, BOOKS)], [])


def test_what_could_not_be_opened_is_refused():
    with pytest.raises(BadInputError, match=r"past its limits \(turn: must be"):
        resolve(set_up(ann={})._replace(turn=LAST_TURN), EndTurn())


def test_a_parawing_can_open_in_a_full_fight():
    fight = crewed("jetcopter", pat={"gear": ["parawing"]}, speed=200, altitude=500)
    bob = set_up(bob={}).characters["bob"]
    full = fight.put(*(bob._replace(id=f"bob-{n}") for n in range(1000 - len([*fight.pieces()]))))
    falling = play(full, "leave", by="pat")
    assert len([*reopened(falling).pieces()]) == 1001


def test_a_21st_limb_and_the_gap_after_a_very_long_chase_open():
    fight = set_up(ann={"race": "dralasite"}, bob={})
    fight = fight.put(fight.characters["ann"]._replace(limbs=21))
    fight = fight._replace(gaps={"ann bob": Gap(("ann", "bob"), 2000 * 600 * 3000)})
    assert reopened(fight) == fight


@pytest.mark.parametrize("damage", [{"race": "ghost"}, {"limbs": -1}, {"name": "x" * 20_000}])
def test_a_damaged_piece_is_refused_wherever_it_stands_among_its_likes(damage):
    fight = crewed()
    sound = next(iter(fight.characters.values()))
    for place in range(3):
        likes = [sound._replace(id=f"like-{number}") for number in range(3)]
        likes[place] = likes[place]._replace(**damage)
        for known in (None, fight):
            with pytest.raises(BadInputError):
                check_fight(fight.put(*likes), known)
