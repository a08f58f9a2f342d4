"""SimCord, with time that passes only when it is told to."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import simcord

from bot.client import Croupier


class World(simcord.Env):
    """SimCord holds up each action for any timer that is due within seconds, unless it is advancing time.

    A table nearly always has such a timer, so this counts as advancing for good.
    """

    @property
    def _advancing(self) -> bool:
        return True

    @_advancing.setter
    def _advancing(self, advancing: bool) -> None:
        pass


@asynccontextmanager
async def world(bot: Croupier, skip_seconds: float = 0) -> AsyncIterator[World]:
    """`skip_seconds` moves its clock on from 1 January 2026, where it starts."""
    env = World(bot, shard_count=1, settle_timeout=60)
    env.backend.bot_user.name = "Croupier"
    env.backend.clock.advance(skip_seconds)
    try:
        await env.start()
        yield env
    finally:
        await env.shutdown()
        assert isinstance(env.bot, Croupier)
        await env.bot.casino.store.close()
