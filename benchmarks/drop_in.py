"""What a drop-in player waits for: `python -m benchmarks.drop_in [PLAYERS]`.

The real bot on SimCord, through its commands and buttons, in virtual time. Players arrive in one channel, play one to
four hands by the coach's advice, and go without a word. They take 2 to 6 s over each command and tap. Then all come
a second time. A hand's time is the whole visit's, divided by its hands. The shoes are seeded.
"""

import asyncio
import heapq
import random
import secrets
import sys
import tempfile
from pathlib import Path
from statistics import median

import pytest

from benchmarks.common import heading, line
from benchmarks.pace import coached, plenty, thinking_seconds
from bot.client import Croupier
from bot.config import Config
from bot.demo.world import world
from bot.ui.table.hands import MOVE_NAMES
from cogs.all import COGS
from tests.club import Club, buttons

# How often a player who has nothing to press looks at the table.
GLANCE_SECONDS = 0.25
MOST_SECONDS = {"first": 12, "later": 10}


class Visit:
    def __init__(self, club, member, rng):
        self.club, self.member, self.rng = club, member, rng
        self.hands = rng.randint(1, 4)
        self.offer = None  # the private message with Deal me now
        self.tapped = 0  # the hand for which they pressed it
        self.first_cards = self.seconds = None
        self.rounds = {}  # the session of each that they were dealt into

    def think(self):
        return thinking_seconds(self.rng, distracted=0)

    async def press(self, session, label):
        await (self.member.play(label) if session.view.private_to else self.member.press(label))

    async def command(self):
        reply = (await self.member.bet(10)).response
        if "Deal me now" in buttons(reply):
            self.offer = reply

    async def play(self):
        """Yields the seconds to its next look at Discord."""
        club, member, began = self.club, self.member, self.club.now
        yield self.think()
        asked = club.now
        await self.command()
        for hand in range(1, self.hands + 1):
            tap_at = club.now + self.think()
            while len(self.rounds) < hand:
                if self.offer and club.now >= tap_at:
                    await member.press("Deal me now", self.offer)
                    self.offer, self.tapped = None, hand
                else:
                    yield GLANCE_SECONDS
            number, session = max(self.rounds.items())
            if hand == 1:
                self.first_cards = club.now - asked
            while session.view.in_play and session.view.number == number:
                if member.id not in session.view.awaited:
                    yield GLANCE_SECONDS
                    continue
                yield self.think()
                move = coached(session.table, member.id, plenty).keywords.get("move")
                await self.press(session, MOVE_NAMES[move] if move else "No thanks")
            if hand < self.hands:
                yield self.think()
                # One who has missed the deal finds no Same bet.
                await (self.command() if session.view.in_play else self.press(session, "Same bet"))
        self.seconds = club.now - began


async def wave(club, members, every, rng):
    visits = {member.id: Visit(club, member, rng) for member in members}

    def note_deal(session, before):
        if session.table.deals > before.deals:
            for player in session.view.round.stakes:
                visits[player].rounds[session.view.number] = session

    club.bot.casino.watchers.append(note_deal)
    due = [(club.now + number * every, number, visit.play()) for number, visit in enumerate(visits.values())]
    while due:
        at, number, steps = heapq.heappop(due)
        if at > club.now:
            await club.env.advance_time(at - club.now)
        if (seconds := await anext(steps, None)) is not None:
            heapq.heappush(due, (club.now + seconds, number, steps))
    club.bot.casino.watchers.remove(note_deal)
    return list(visits.values())


async def evening(players, every):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "token_bytes", random.Random(players).randbytes)
        config = Config(database=Path(folder, "croupier.db"), card_emojis=False, backups={"keep": 0})
        async with world(Croupier(config, COGS)) as env:
            club, rng = Club(env, config, patch), random.Random(every)
            members = [club.member(f"Player {number}") for number in range(players)]
            await env.settle()
            first = await wave(club, members, every, rng)
            yield "first", first
            await club.wait(600)
            # Whoever has never had to wait has not been offered the choice. They come too, but are not counted.
            again = await wave(club, members, every, rng)
            yield "later", [visit for visit, before in zip(again, first, strict=True) if before.tapped]
            env.raise_errors()
            assert club.faults() == [] and not club.channel.threads


async def main(players):
    heading("an arrival every", "visit", "cards in the reply", "after one tap", "median wait", "longest", "a hand")
    missed = []
    for every in (20, 3):
        async for which, visits in evening(players, every):
            waits = [visit.first_cards for visit in visits]
            at_once, tapped = sum(wait < GLANCE_SECONDS for wait in waits), sum(visit.tapped == 1 for visit in visits)
            a_hand = sum(visit.seconds for visit in visits) / sum(visit.hands for visit in visits)
            shares = [f"{count} of {len(visits)}" for count in (at_once, tapped)]
            line(f"{every} s", which, *shares, f"{median(waits):.1f} s", f"{max(waits):.1f} s", f"{a_hand:.1f} s")
            if a_hand > MOST_SECONDS[which] or (which == "later" and at_once < len(visits)):
                missed.append((every, which))
    assert not missed, f"too slow: {missed}"


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 120))
