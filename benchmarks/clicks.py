"""What a click costs, beside the floor: `python -m benchmarks.clicks [TABLESxSEATS ...]`."""

import asyncio
import sys
from statistics import median
from typing import NamedTuple

from benchmarks.common import heading, line, share, stage, tallied, with_card_faces
from tests.rig.players import Party, click, parties, sit_down, slash

SIZES = ["1x1", "10x1", "10x7", "200x1", "200x7", "2000x1", "2000x7"]
SECONDS = 13
ROUNDS = 3  # of floor then ours, so that a drift of the machine touches both
HUMAN_SECONDS = 3


class Run(NamedTuple):
    cpu: float  # seconds for each click
    waits: list
    requests: float
    late: int


class AnyButton(Party):
    async def sit(self):
        await slash(self.discord, self.place, next(iter(self.people.values())), "blackjack")

    async def step(self):
        asked = await click(self.discord, self.place, next(iter(self.people.values())), "move")
        self.clicks += bool(asked.kind)
        self.waits += [asked.seconds] * bool(asked.kind)
        return True


async def run(tables, seats, floor=False, think=0.0, seconds=SECONDS):
    settings = {"command": (sys.executable, "-m", "benchmarks.floor")} if floor else {}
    async with stage(**settings) as (discord, bot):
        people = parties(discord, tables, seats)
        if floor:
            people = [AnyButton(discord, party.place, party.people.values()) for party in people]
        await with_card_faces(discord, bot)
        await sit_down(people)
        # Until every table has its shoe and its connection, and the tables are out of step with each other.
        for first in range(0, tables, 200):
            await asyncio.gather(*[_warm(party, seats) for party in people[first : first + 200]])
        await (asyncio.sleep(0) if floor else tallied(bot))
        for party in people:
            party.clicks, party.waits = 0, []
        cpu, requests, late = bot.cpu_seconds(), discord.requests.total(), discord.late
        await asyncio.gather(*[party.play(seconds, think) for party in people])
        requests, late = discord.requests.total() - requests, discord.late - late
        await (asyncio.sleep(0) if floor else tallied(bot))
        clicks = sum(party.clicks for party in people)
        assert floor or bot.faults() == []
        waits = [wait for party in people for wait in party.waits]
        return Run((bot.cpu_seconds() - cpu) / clicks, waits, requests / (clicks + late), late)


async def _warm(party, seats):
    for _ in range(seats + party.discord.random.randrange(2 * seats)):
        await party.step()


async def main(sizes):
    heading("tables × seats", "floor CPU", "our CPU", "ratio (range)", "floor reply", "our reply", "requests a click")
    for size in sizes:
        tables, seats = map(int, size.split("x"))
        # One player takes a breath between clicks. More tables click as fast as they are answered.
        think = 0.02 if tables == 1 else 0
        pairs = [[await run(tables, seats, floor, think) for floor in (True, False)] for _ in range(ROUNDS)]
        floors, ours = zip(*pairs, strict=True)
        ratios = [our.cpu / floor.cpu for floor, our in pairs]
        line(
            f"{tables:,} × {seats}",
            *(f"{median(r.cpu for r in runs) * 1000:.2f} ms" for runs in (floors, ours)),
            f"{median(ratios):.2f} ({min(ratios):.2f}–{max(ratios):.2f})",
            *(f"{median(median(r.waits) for r in runs) * 1000:,.1f} ms" for runs in (floors, ours)),
            f"{max(r.requests for r in ours):.3f}",
        )


async def at_a_human_pace():
    heading("2,000 tables, a click every 3 s at each", "clicks", "median", "99th percentile", "slowest", "missed")
    for seats in (1, 7):
        done = await run(2000, seats, think=HUMAN_SECONDS, seconds=45)
        times = [f"{share(done.waits, fraction) * 1000:,.0f} ms" for fraction in (0.5, 0.99, 1)]
        line(f"{seats} at a table", f"{len(done.waits):,}", *times, done.late)


if __name__ == "__main__":
    if sys.argv[1:] != ["human"]:
        asyncio.run(main(sys.argv[1:] or SIZES))
    if sys.argv[1:] in ([], ["human"]):
        asyncio.run(at_a_human_pace())
