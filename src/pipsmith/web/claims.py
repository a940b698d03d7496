"""Keeps a claim for as long as its work goes on."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from pipsmith.store.claims import Claim
from pipsmith.store.errors import StoreError

LOOK_SECONDS = 0.5
"""How often a claim is renewed, and how often a process that waits for one tries again."""


@asynccontextmanager
async def holding(claim: Claim, done: Callable[[], int] = lambda: 0) -> AsyncIterator[None]:
    """For a claim that has been taken. If it is lost meanwhile, work is only done twice."""
    over = asyncio.Event()

    async def keep() -> None:
        while not over.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(over.wait(), LOOK_SECONDS)
            with suppress(StoreError):
                if not over.is_set():
                    await asyncio.to_thread(claim.take, done())
        await release(claim)

    # It is not cancelled, as a renewal that was under way would then follow the release.
    keeping = asyncio.create_task(keep())
    try:
        yield
    finally:
        over.set()
        await asyncio.shield(keeping)


async def release(claim: Claim) -> None:
    with suppress(StoreError):  # It will lapse.
        await asyncio.to_thread(claim.release)
