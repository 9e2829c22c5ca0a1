"""host.work runs referee.jobs in background workers."""

import pytest

from tools import visits

JOBS = """
import itertools

closed = 0

def run(job):
    global closed
    if job == "endless":
        try:
            yield from map(str, itertools.count())
        finally:
            closed += 1
    elif job == "closed":
        yield f"closed {closed}"
    elif job == "broken":
        raise LookupError("no such job")
    else:
        yield from job.split()
"""


@pytest.fixture(scope="module")
def jobs_site(build_variant):
    return build_variant({"referee/jobs.py": JOBS})


@pytest.fixture
def page(new_context, server, jobs_site, come_back):
    server.folders["/app/"] = jobs_site
    page = new_context().new_page()
    page.clock.install()
    come_back(page, server)
    page.evaluate("window.heard = []")
    return page


def work(page, job):
    page.evaluate(
        "(job) => host.work(job, (text) => heard.push(text), (why) => heard.push(`error ${why}`))",
        job,
    )


def wait_to_hear(page, text):
    visits.wait_until(page, f"heard.some((line) => line.includes({text!r}))")
    return page.evaluate("heard")


def test_each_result_arrives_in_order_and_a_newer_job_takes_over(page):
    work(page, "endless")
    wait_to_hear(page, "10")
    work(page, "one two three")
    heard = wait_to_hear(page, "three")
    assert heard == [*map(str, range(len(heard) - 3)), "one", "two", "three"]

    work(page, "closed")
    assert wait_to_hear(page, "closed") == [*heard, "closed 1"]
    assert len(page.workers) == 1


def test_a_cancelled_job_stops_and_an_idle_worker_is_let_go(page):
    work(page, "endless")
    wait_to_hear(page, "10")
    [worker] = page.workers
    page.clock.run_for(120_000)
    assert page.workers == [worker], "a busy worker is kept"

    heard = page.evaluate("host.cancelWork(), [...heard]")
    for _ in range(100):  # the minute starts when the worker reports that it has stopped
        page.clock.fast_forward(61_000)
        page.wait_for_timeout(50)
        if not page.workers:
            break
    assert page.workers == []

    work(page, "again")
    assert wait_to_hear(page, "again") == [*heard, "again"]


def test_a_second_worker_runs_beside_the_first_and_is_let_go_sooner(page):
    work(page, "first")
    page.evaluate("host.work('second', (text) => heard.push(text), console.error, 1)")
    wait_to_hear(page, "first")
    wait_to_hear(page, "second")
    first, _ = page.workers
    for _ in range(4):
        page.wait_for_timeout(200)
        page.clock.fast_forward(11_000)
    page.wait_for_timeout(200)
    assert page.workers == [first]


def test_a_job_that_fails_says_why_and_the_next_one_runs(page):
    work(page, "broken")
    assert "LookupError: no such job" in wait_to_hear(page, "error")[0]
    work(page, "mended")
    assert wait_to_hear(page, "mended")[1:] == ["mended"]


def test_a_worker_that_cannot_load_says_so(page, server, errors):
    server.faults["worker-*.js"] = "missing"
    page.reload()
    visits.wait_ready(page).evaluate("window.heard = []")
    work(page, "anything")
    assert wait_to_hear(page, "error") == ["error The background worker did not load."]
    errors.clear()  # the browser's report of the missing file
