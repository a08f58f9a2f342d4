"""More clicks than one process can answer: `python -m benchmarks.overload [TIMES ...] [real]`.

Every table clicks in its turn, answered or not, so the load does not ease when the bot falls behind. At the peak
each clicks every 3 s, which is when a player whose click failed would try again. `real` adds Discord's delays.
"""

import asyncio
import gc
import itertools
import sys
import time
from contextlib import closing

from benchmarks.clicks import Run
from benchmarks.common import heading, line, share, stage, with_card_faces
from bot.store.connections import connect_to_read
from tests.rig.players import click, parties, sit_down
from tests.rig.standin import DEADLINE_SECONDS
from tests.rig.state import INSTANT, REAL

RATED = 650
PEAK_SECONDS, AFTER_SECONDS = 30, 10
FLAT_OUT_TURNS, FLAT_OUT_SECONDS = 4, 3
# Longer than a table waits for its turn at the rated load, and shorter than the peak.
CLOCK_SECONDS = 25
NORMAL_SECONDS = 0.5


class Crowd:
    def __init__(self, discord, db, tables):
        self.discord, self.db, self.turns = discord, db, itertools.cycle(tables)
        self.clicks, self.tasks = [], set()
        self.failed, self.took_effect = set(), set()

    async def press(self, rate, seconds):
        began, sent = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - began) < seconds:
            for _ in range(int(elapsed * rate) - sent):
                self.tasks.add(task := asyncio.create_task(self._click(next(self.turns))))
                task.add_done_callback(self.tasks.discard)
                sent += 1
            await asyncio.sleep(0.005)
        return began

    async def _click(self, party):
        for who, custom_id in party.next_clicks()[:1]:
            asked = await click(self.discord, party.place, who, custom_id, patience=0)
            self.clicks.append((asked.sent, asked.seconds))
            if asked.kind is None:
                self.failed.add(asked.id)
                # A table keeps the id of the last click that changed it.
                query = "SELECT snapshot ->> '$.salt' FROM tables WHERE guild = ? AND id = ?"
                if self.db.execute(query, (party.place.guild, party.place.id)).fetchall() == [(asked.id,)]:
                    self.took_effect.add(asked.id)


async def best_rate(discord, bot, tables):
    """The best of a few turns, as one may meet the statistics being worked out."""
    run, counts = Run(discord, bot, tables), []
    for _ in range(FLAT_OUT_TURNS):
        before = len(run.waits)
        await run.flat_out(FLAT_OUT_SECONDS)
        counts.append(len(run.waits) - before)
    return max(counts) / FLAT_OUT_SECONDS


async def overload(times, delays):
    clocks = {f"clocks__{clock}": CLOCK_SECONDS for clock in ("move", "alone")}
    async with stage(**clocks) as (discord, bot):
        tables = parties(discord, int(RATED * times * (DEADLINE_SECONDS + 0.1)), 1)
        await with_card_faces(discord, bot)
        await sit_down(tables)
        # The stand-in's own collections would count as missed replies.
        gc.disable()
        with closing(connect_to_read(bot.database)) as db:
            crowd = Crowd(discord, db, tables)
            # A table's first click shuffles a shoe, which would lower the best rate.
            await crowd.press(RATED, len(tables) / RATED)
            best, discord.delays = await best_rate(discord, bot, tables), delays
            await crowd.press(RATED, len(tables) / RATED)
            before, logged, since = bot.megabytes(), len(bot.log.splitlines()), time.time()
            began = await crowd.press(RATED * times, PEAK_SECONDS)
            memory = bot.megabytes()
            ended = await crowd.press(RATED, AFTER_SECONDS)
            memory = max(memory, bot.megabytes())
            await asyncio.gather(*crowd.tasks)
        [(timed_out,)] = bot.query("SELECT count(*) FROM rounds WHERE record LIKE '%timed_out%' AND at >= ?", since)
        assert bot.faults() == []
        gc.enable()

        peak = [seconds for sent, seconds in crowd.clicks if began <= sent < ended]
        answered = [seconds for seconds in peak if seconds is not None]
        normal = NORMAL_SECONDS + delays.request[1]
        slow = [sent for sent, seconds in crowd.clicks if seconds is None or seconds > normal]
        # One that the bot tried to answer with the table may have been committed after it had failed.
        took_effect = crowd.took_effect | (crowd.failed & discord.updated_late)
        line(
            f"{times} ×: {len(peak) / PEAK_SECONDS:,.0f}",
            f"{len(answered) / PEAK_SECONDS:,.0f}, {len(answered) / PEAK_SECONDS / best:.0%} of {best:,.0f}",
            f"{share(answered, 0.99):.1f} s",
            f"{max(0, max(slow, default=0) - ended):.1f} s",
            f"{len(took_effect)} of {len(crowd.failed):,}",
            timed_out,
            f"{memory / before - 1:+.0%}",
            len(bot.log.splitlines()) - logged,
        )


if __name__ == "__main__":
    heading(
        "clicks a second",
        "answered in time, beside the best rate",
        "99th percentile",
        "normal again after",
        "failed, and took effect",
        "time-outs",
        "memory",
        "log lines",
    )
    for factor in [float(each) for each in sys.argv[1:] if each != "real"] or [3.5, 5, 8]:
        asyncio.run(overload(factor, REAL if "real" in sys.argv else INSTANT))
