"""Work that runs in the background worker. Each text that a job yields is sent to the page."""

from collections.abc import Iterator

from referee.odds import chances
from sfcore.files.saves import from_json, load_fight, load_rulebook, to_json, typed
from sfcore.model.actions import Attack


def run(job: str) -> Iterator[str]:
    asked = from_json(job)
    book = load_rulebook(asked["rulebook"])
    fight = load_fight(asked["fight"], lambda _: book)
    yield to_json(chances(fight, typed(asked["attack"], Attack)))
