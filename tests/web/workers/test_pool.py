"""With real processes."""

import asyncio
import os
import signal
import sys
from functools import partial, wraps

import psutil
import pytest

from pipsmith.store.errors import StaleMove, StoreError
from pipsmith.web.workers import pool as pools
from pipsmith.web.workers.pool import Pool
from pipsmith.web.workers.shares import Share
from pipsmith.web.workers.worker import WorkLost
from tests.web.served import SHARED_WORKERS
from tests.web.workers.jobs import begun, count_call, fail, hold, keep

pytestmark = pytest.mark.slow

ADA, BEN = Share(1, urgent=True), Share(2, urgent=True)
PID = partial(os.getpid)

posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs signals and niceness.")


@pytest.fixture
def pool():
    return Pool(SHARED_WORKERS)


def in_a_loop(test):
    @wraps(test)
    def run(pool, **fixtures):
        async def closed_afterwards():
            try:
                await asyncio.wait_for(test(pool, **fixtures), 120)
            finally:
                await pool.close()

        asyncio.run(closed_afterwards())

    return run


async def until(holds):
    while not holds():
        await asyncio.sleep(0.01)


async def held(pool, share, gate, **how):
    task = asyncio.create_task(pool.run(share, hold(gate), **how))
    await until(lambda: begun(gate))
    return task


@in_a_loop
async def test_equal_requests_are_one_computation(pool, tmp_path):
    call = partial(count_call, tmp_path / "tally")
    assert await asyncio.gather(*(pool.run(Share(n), call) for n in range(40))) == [1] * 40


@pytest.mark.parametrize("error", [StoreError("here", "it is full"), StaleMove()])
@in_a_loop
async def test_an_error_comes_back_with_its_type_and_words(pool, error):
    with pytest.raises(type(error)) as raised:
        await pool.run(ADA, partial(fail, error))
    assert (str(raised.value), vars(raised.value)) == (str(error), vars(error))


@in_a_loop
async def test_a_job_that_kills_its_worker_costs_no_other_job(pool, tmp_path):
    other = await held(pool, BEN, tmp_path / "gate")
    fatal, following = (asyncio.create_task(pool.run(ADA, c)) for c in (partial(os._exit, 1), PID))
    with pytest.raises(WorkLost, match="could not finish"):
        await fatal
    replacement = await following
    (tmp_path / "gate").touch()
    assert await other != replacement


@in_a_loop
async def test_a_worker_that_died_while_idle_costs_nothing(pool):
    first = await pool.run(ADA, PID)
    psutil.Process(first).kill()
    assert await pool.run(ADA, PID) != first


@in_a_loop
async def test_what_workers_cache_is_freed_when_it_passes_their_memory(pool, monkeypatch):
    for worker in SHARED_WORKERS:
        worker.stop()
    monkeypatch.setattr(pools, "MEMORY_BYTES", 0)
    monkeypatch.setattr(pools, "LEAST_WORKER_BYTES", 190_000_000)
    assert [await pool.run(ADA, partial(keep, 60)) for _ in range(3)] == [1, 2, 1]
    with pytest.raises(WorkLost, match="too much memory"):
        await pool.run(ADA, partial(keep, 200))


@in_a_loop
async def test_a_job_that_never_ends_is_given_up(pool, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pools, "JOB_SECONDS", 0.2)
        with pytest.raises(WorkLost, match="gave up"):
            await pool.run(ADA, hold(tmp_path / "gate"))
    assert await pool.run(ADA, partial(sum, [1, 2])) == 3


@posix
@in_a_loop
async def test_a_worker_gives_way_to_the_server_and_ignores_ctrl_c(pool):
    worker = psutil.Process(await pool.run(ADA, PID))
    assert worker.nice() > psutil.Process().nice()
    worker.send_signal(signal.SIGINT)
    assert await pool.run(ADA, PID) == worker.pid


@in_a_loop
async def test_closing_waits_for_no_job_and_tells_those_who_wait(pool, tmp_path):
    worker = psutil.Process(await pool.run(ADA, PID))
    running = await held(pool, ADA, tmp_path / "gate")
    waiting = asyncio.create_task(pool.run(ADA, PID))
    await asyncio.sleep(0)
    await pool.close()
    for each in (running, waiting, pool.run(BEN, PID)):
        with pytest.raises(WorkLost, match="stopping"):
            await each
    await until(lambda: not worker.is_running())


@in_a_loop
async def test_a_coach_warms_up_once_and_holds_up_no_other(pool, tmp_path):
    first = await held(pool, ADA, tmp_path / "gate", coach="slow to start")
    second = asyncio.create_task(pool.run(BEN, PID, coach="slow to start"))
    assert await pool.run(BEN, partial(sum, [1, 2]), coach="another") == 3
    assert (pool.warming("slow to start"), pool.warming("another")) == (True, False)
    (tmp_path / "gate").touch()
    assert await first == await second
    assert not pool.warming("slow to start")


@in_a_loop
async def test_a_coach_of_rollouts_is_not_warmed_up(pool, monkeypatch):
    monkeypatch.setattr(pools, "has_part", lambda package, _: package.endswith("crib"))
    monkeypatch.setattr(pool, "_hand_out", lambda: None)
    pool.start_warming()
    assert [job.coach for job in pool._shares.jobs()] == ["crib", None]
    assert not pool.warming("lockin")
