"""What a click costs: `python -m benchmarks.clicks [ROW ...] [human] [crowd] [flood] [quick]`.

A row is TABLESxSEATS[:in-turn], or PLAYERSx1:one-channel for own tables. `quick` takes a quarter of the turns.

Croupier and the floor are played in turns of a few seconds, so that a drift of the machine touches both alike.
"""

import asyncio
import gc
import sys
import time
from collections import deque
from contextlib import asynccontextmanager
from statistics import median

import psutil

from benchmarks.common import heading, line, share, stage, tallied, with_card_faces
from bot.gateway.deadline import LEAST_WARY_SECONDS
from tests.rig.players import DropIn, Party, all_press_within_a_second, click, parties, person, sit_down, slash
from tests.rig.state import REAL

SIZES = [
    "1x1",
    "10x1",
    "10x7",
    "200x1",
    "200x7",
    "200x7:in-turn",
    "200x1:one-channel",
    "2000x1",
    "2000x7",
    "2000x7:in-turn",
]
TURNS, TURN_SECONDS = 12, 2
# With more, the queue alone would come near the 3 s deadline, and the run would measure missed replies.
IN_FLIGHT = 200
HUMAN_SECONDS, STOP_SECONDS = 3, 1.5
HIT = "move:1234567890123456789:Hit"  # on the floor's table
FLOOD_A_SECOND = 100


class AnyButton(Party):
    async def sit(self):
        await slash(self.discord, self.place, next(iter(self.people.values())), "blackjack")

    async def step(self):
        asked = await click(self.discord, self.place, next(iter(self.people.values())), HIT)
        if asked.kind:
            self.waits.append(asked.seconds)
        return True


class Run:
    """Counts from when it is made."""

    def __init__(self, discord, bot, people):
        self.discord, self.bot, self.people = discord, bot, people
        self._cpu, self._requests, self._late = bot.cpu_seconds(), discord.requests.total(), discord.late
        self._queue = deque(people)
        for party in people:
            party.waits = []

    async def play(self, seconds, think=0.0):
        await asyncio.gather(*[party.play(seconds, think) for party in self.people])

    async def flat_out(self, seconds):
        """The tables click in turn, as fast as they are answered."""
        end = time.monotonic() + seconds

        async def take_turns():
            while time.monotonic() < end:
                party = self._queue.popleft()
                if not await party.step():
                    await asyncio.sleep(0.01)
                self._queue.append(party)

        await asyncio.gather(*[take_turns() for _ in range(min(len(self.people), IN_FLIGHT))])

    @property
    def waits(self):
        return [wait for party in self.people for wait in party.waits]

    @property
    def late(self):
        return self.discord.late - self._late

    @property
    def cpu(self):
        return (self.bot.cpu_seconds() - self._cpu) / (len(self.waits) + self.late)

    @property
    def requests(self):
        return (self.discord.requests.total() - self._requests) / (len(self.waits) + self.late)


@asynccontextmanager
async def running(tables, seats, floor=False, kind=""):
    pace = "in-turn" if kind == "in-turn" else "together"
    settings = {"command": (sys.executable, "-m", "benchmarks.floor")} if floor else {"rules__pace": pace}
    async with stage(**settings) as (discord, bot):
        people = parties(discord, tables, seats)
        if floor:
            people = [AnyButton(discord, party.place, party.people.values()) for party in people]
        elif kind == "one-channel":
            people = [DropIn(discord, people[0].place, person()) for _ in people]
        await with_card_faces(discord, bot)
        await sit_down(people)
        await _warm(people, 1 if floor else seats)
        if not floor:
            await slash(discord, people[0].place, next(iter(people[0].people.values())), "rules")
            await tallied(bot)
            # On a busy machine the rush to sit down leaves it acknowledging first.
            await asyncio.sleep(LEAST_WARY_SECONDS)
        yield Run(discord, bot, people)
        assert floor or bot.faults() == []
        assert not any(place.parent for place in discord.places.values()), "a thread was made"


async def _warm(people, seats):
    """Until every table has its shoe, and they are out of step. All end together, so that no clock runs out later."""
    steps = {party: seats + party.discord.random.randrange(2 * seats) for party in people}
    for left in range(3 * seats, 0, -1):
        playing = [party for party in people if steps[party] >= left]
        for first in range(0, len(playing), IN_FLIGHT):
            await asyncio.gather(*[party.step() for party in playing[first : first + IN_FLIGHT]])


async def beside_the_floor(sizes, turns):
    heading(
        "tables × seats", "clicks", "floor CPU", "our CPU", "ratio", "floor reply", "our reply", "requests", "missed"
    )
    for size in sizes:
        size, _, kind = size.partition(":")
        tables, seats = map(int, size.split("x"))
        async with running(tables, seats, floor=True) as floor, running(tables, seats, kind=kind) as ours:
            # A long pause of the stand-in's collector would make the bot acknowledge first.
            gc.freeze()
            for _ in range(turns):
                for run in (floor, ours):
                    # One player alone takes a breath between clicks.
                    await (run.play(TURN_SECONDS, 0.02) if tables == 1 else run.flat_out(TURN_SECONDS))
            await tallied(ours.bot)
            line(
                f"{tables:,} × {seats} {kind}".strip(),
                f"{len(ours.waits):,}",
                *(f"{run.cpu * 1000:.2f} ms" for run in (floor, ours)),
                f"{ours.cpu / floor.cpu:.2f}",
                *(f"{median(run.waits) * 1000:,.1f} ms" for run in (floor, ours)),
                f"{ours.requests:.3f}",
                ours.late,
            )


async def at_a_human_pace():
    heading("2,000 tables, a click every 3 s at each", "clicks", "median", "99th percentile", "slowest", "missed")
    for seats, stops in ((1, ()), (7, ()), (7, (10, 25, 40))):
        async with running(2000, seats) as run:
            gc.freeze()
            await asyncio.gather(run.play(45, HUMAN_SECONDS), *[_stop(run.bot, at) for at in stops])
            times = [f"{share(run.waits, fraction) * 1000:,.0f} ms" for fraction in (0.5, 0.99, 1)]
            host = f", and the host stops {len(stops)} times for {STOP_SECONDS} s" if stops else ""
            line(f"{seats} at a table{host}", f"{len(run.waits):,}", *times, run.late)


async def _stop(bot, at):
    await asyncio.sleep(at)
    (process := psutil.Process(bot.process.pid)).suspend()
    await asyncio.sleep(STOP_SECONDS)
    process.resume()


async def seven_at_once():
    heading("with Discord's delays", "clicks", "median", "slowest", "failed")
    async with stage(REAL, double_tap_seconds=0.5) as (discord, bot):
        tables, answers = parties(discord, 10, 7, together=True), []
        await bot.start()
        await sit_down(tables)
        for _ in range(20):
            await asyncio.sleep(1)
            answers += await all_press_within_a_second(tables)
    waits = [asked.seconds for asked in answers if asked.kind == 7]
    times = [f"{share(waits, fraction):.2f} s" for fraction in (0.5, 1)]
    line("all seven press within a second", len(answers), *times, len(answers) - len(waits))


async def beside_a_flood():
    async def flood(seconds):
        async with asyncio.TaskGroup() as group:
            for _ in range(seconds * FLOOD_A_SECOND):
                answers.append(group.create_task(slash(run.discord, run.people[0].place, flooder, "leaderboard")))
                await asyncio.sleep(1 / FLOOD_A_SECOND)

    heading("10 tables", "median", "99th percentile")
    async with running(10, 1) as run:
        flooder, answers, calm, flooded = person(), [], [], []
        for _ in range(TURNS):
            for waits, seconds in ((calm, 0), (flooded, TURN_SECONDS)):
                turn = Run(run.discord, run.bot, run.people)
                await asyncio.gather(turn.play(TURN_SECONDS, 0.1), flood(seconds))
                waits += turn.waits
        refusals = [each.result().seconds for each in answers if "too fast" in str(each.result().body)]
        during = f"a click, while one user sends {FLOOD_A_SECOND} commands a second"
        for name, waits in {"a click": calm, during: flooded, "that user's refusals": refusals}.items():
            line(name, *[f"{share(waits, fraction) * 1000:.1f} ms" for fraction in (0.5, 0.99)])


if __name__ == "__main__":
    others = {"human": at_a_human_pace, "crowd": seven_at_once, "flood": beside_a_flood}
    wanted = [each for each in sys.argv[1:] if each != "quick"] or [*SIZES, *others]
    if sizes := [each for each in wanted if each not in others]:
        asyncio.run(beside_the_floor(sizes, TURNS // 4 if "quick" in sys.argv else TURNS))
    for name in filter(others.get, wanted):
        asyncio.run(others[name]())
