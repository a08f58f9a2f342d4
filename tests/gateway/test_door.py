"""The door on its own, where interactions can come faster than on any stand-in."""

import asyncio
from collections import Counter
from types import SimpleNamespace

import pytest
from discord.utils import DISCORD_EPOCH

from bot.casino.casino import Casino
from bot.casino.settings import Defaults
from bot.delivery.requests import RequestPacer
from bot.gateway.discord_clock import DiscordClock
from bot.gateway.door import EACH_TURN, LASTING_QUEUE, Door
from bot.store.database import Store


class Entrance:
    def __init__(self, folder):
        self.now, self.entered, self.tally = 1.8e9, [], Counter()
        self.parsers = {"INTERACTION_CREATE": lambda event: self.entered.append(event["channel_id"])}
        client = SimpleNamespace(_connection=self, get_guild=lambda guild: None)
        clock = DiscordClock(lambda: self.now)
        self.casino = Casino(Store(folder / "c.db"), clock.now, Defaults())
        self.door = Door(client, self.casino, clock, self.tally, lambda guild: 0)

    def knock(self, channels):
        made = (int(self.now * 1000) - DISCORD_EPOCH) << 22
        for channel in channels:
            self.parsers["INTERACTION_CREATE"]({"id": made, "type": 3, "channel_id": channel})

    async def drain(self, turns=100):
        for _ in range(turns):
            await asyncio.sleep(0)


@pytest.fixture
def entrance(tmp_path):
    return Entrance(tmp_path)


async def test_a_burst_is_let_in_whole_and_in_order_a_few_at_a_time(entrance):
    entrance.knock(range(1000))
    assert len(entrance.entered) == EACH_TURN
    await entrance.drain()
    assert (entrance.entered, entrance.tally) == (list(range(1000)), {})


@pytest.mark.parametrize(("seconds", "more"), [(1.1, 0), (1.1, 100), (2, 100)])
async def test_a_burst_that_takes_seconds_to_work_off_loses_no_click(entrance, seconds, more):
    entrance.knock(range(1000))
    await entrance.drain(turns=20)
    entrance.now += seconds
    entrance.knock(range(1000, 1000 + more))
    await entrance.drain()
    assert (entrance.entered, entrance.tally) == (list(range(1000 + more)), {})


async def test_a_burst_that_cannot_be_answered_in_time_makes_way_for_new_clicks(entrance):
    entrance.knock(range(1000))
    await entrance.drain(turns=20)
    entered = [*entrance.entered]
    entrance.now += 2.5
    entrance.knock(range(1000, 1010))
    await entrance.drain()
    assert entrance.entered == [*entered, *range(1000, 1010)]
    assert entrance.tally == {"shed": 1000 - len(entered)}


async def test_a_queue_that_goes_on_growing_keeps_only_its_newest_and_each_channel_that_lost_a_click_is_noted(entrance):
    entrance.knock(range(500))
    await entrance.drain(turns=1)
    entrance.now += 1.1
    entrance.knock(range(500, 1000))
    await entrance.drain()
    assert entrance.entered == [*range(2 * EACH_TURN), *range(1000 - LASTING_QUEUE, 1000)]
    assert entrance.casino.outages.is_overloaded
    assert entrance.casino.outages.missed == set(range(1000)) - set(entrance.entered)


@pytest.mark.parametrize(
    ("seconds", "overloaded", "let_in"),
    [(0.1, True, [*range(EACH_TURN), *range(500 - LASTING_QUEUE, 500)]), (2, False, list(range(500)))],
)
async def test_the_next_queue_is_a_burst_only_once_the_overload_is_over(entrance, seconds, overloaded, let_in):
    entrance.knock(range(1000))
    entrance.now += 2.5
    await entrance.drain()
    entrance.entered.clear()
    entrance.now += seconds
    assert entrance.casino.outages.is_overloaded == overloaded
    entrance.knock(range(500))
    await entrance.drain()
    assert entrance.entered == let_in


@pytest.mark.parametrize(("share", "seconds"), [(1, 6), (1 / 4, 24), (1 / 80, 480)])
async def test_a_process_takes_its_share_of_the_requests(monkeypatch, share, seconds):
    waits = []

    async def sleep(wait):
        waits.append(wait)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    pacer = RequestPacer(lambda: sum(waits), share)
    for _ in range(241):
        await pacer.wait()
    assert sum(waits) == pytest.approx(seconds)
