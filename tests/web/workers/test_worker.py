"""One worker process."""

import asyncio
import os
from concurrent.futures import Future

from pipsmith.web.workers.worker import Worker


def test_giving_up_on_a_job_that_has_not_begun_does_not_cancel_it_under_loky():
    async def give_up():
        worker, waiting = Worker(), Future()
        await worker.run(os.getpid)
        worker._started.executor.submit = lambda _: waiting
        running = asyncio.create_task(worker.run(os.getpid))
        await asyncio.sleep(0)
        running.cancel()
        await asyncio.wait([running])
        return running.cancelled(), waiting.cancelled(), worker.memory()

    assert asyncio.run(give_up()) == (True, False, 0)
