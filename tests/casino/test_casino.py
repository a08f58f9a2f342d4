"""The engine on its own, where steps can overlap as they cannot on SimCord."""

import asyncio
import gc
from functools import partial

import pytest

from bot.blackjack.chips import CHIP
from bot.casino.casino import Casino
from bot.casino.session import TableAddress
from bot.casino.settings import Defaults
from bot.parsing.amounts import Amount
from bot.store import audit
from bot.store.database import Store
from bot.table import betting, seats
from bot.table.table import Actor

DAY = 24 * 3600


@pytest.fixture
async def casino(tmp_path):
    async with Store(tmp_path / "c.db") as store:
        casino = Casino(store, lambda: 0, Defaults())
        yield casino
        assert await store.read(lambda db: list(audit.faults(db))) == []


async def test_a_table_has_one_session_however_many_ask_at_once(casino):
    sessions = await asyncio.gather(*[casino.session(TableAddress(1, 5, 5)) for _ in range(5)])
    assert len(set(sessions)) == 1


async def test_the_table_follows_the_commit_though_the_caller_is_cancelled(casino):
    session = await casino.session(TableAddress(1, 5, 5))
    await session.submit(seats.sit, Actor(8, "Bob"))
    bet = asyncio.create_task(session.submit(partial(betting.bet, amount=Amount(10 * CHIP)), Actor(7, "Ann")))
    await asyncio.sleep(0)
    bet.cancel()
    await session.submit(seats.sit, Actor(9, "Cy"))
    assert session.table.escrow == {7: 10 * CHIP}


async def test_an_idle_table_leaves_memory_and_comes_back(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    await club.ann.press("Stand")
    await club.wait(61)
    # The writer's thread holds on to its last job.
    await club.ann.ask("daily")
    gc.collect()
    assert len(club.bot.casino.sessions) == 0
    await club.ann.press("Same bet")
    assert "Round 2" in club.shows()


async def test_daily_backups_rotate(club):
    club.config = club.config.model_copy(update={"backups": club.config.backups.model_copy(update={"keep": 2})})
    await club.restart()
    await club.wait(3 * DAY + 3600)
    assert sorted(path.name for path in club.config.backup_folder.iterdir()) == [
        "croupier-daily-2026-01-03.db",
        "croupier-daily-2026-01-04.db",
    ]
