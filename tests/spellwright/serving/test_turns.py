"""Jobs here end only when the test ends them, so nothing depends on how fast the machine is."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from spellwright.serving.turns import Turns

NEVER = 3600


class Worker:
    def __init__(self, seconds=NEVER):
        self.turns, self.started, self.jobs, self.answers = Turns(seconds), asyncio.Queue(), {}, {}

    async def send(self, name, is_read=True):
        def start():
            self.started.put_nowait(name)
            return self.jobs[name]

        self.jobs[name] = Future()
        self.answers[name] = asyncio.create_task(self.turns.take(start, is_read=is_read))
        await asyncio.sleep(0)

    async def next(self):
        return await asyncio.wait_for(self.started.get(), 30)


def run(story):
    """Gives the story a thread of its own, since Playwright may have left an event loop in this one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, story()).result()


def test_one_runs_at_a_time_with_writes_first_and_each_kind_in_order():
    async def story():
        worker, order = Worker(), []
        for name in ("first", "poll", "cast", "sheet", "edit"):
            await worker.send(name, is_read=name not in ("cast", "edit"))
        for _ in range(5):
            name = await worker.next()
            assert worker.started.empty()
            order.append(name)
            worker.jobs[name].set_result(name.upper())
            assert await worker.answers[name] == name.upper()
        assert order == ["first", "cast", "edit", "poll", "sheet"]

    run(story)


def test_a_slow_job_loses_its_turn_and_still_gives_its_answer():
    async def story():
        worker = Worker(seconds=0.01)
        await worker.send("book")
        await worker.send("poll")
        assert [await worker.next(), await worker.next()] == ["book", "poll"]
        worker.jobs["book"].set_result("PDF")
        assert await worker.answers["book"] == "PDF"

    run(story)


def test_a_job_that_fails_passes_the_turn_on():
    async def story():
        worker = Worker()
        await worker.send("broken")
        await worker.send("poll")
        assert await worker.next() == "broken"
        worker.jobs["broken"].set_exception(RuntimeError())
        with pytest.raises(RuntimeError):
            await worker.answers["broken"]
        assert await worker.next() == "poll"

    run(story)
