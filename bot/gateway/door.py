"""Lets in the interactions that are worth trying, no faster than they are worked off.

Dropping one costs next to nothing, which is why an overloaded bot goes on answering at its full rate.
"""

import asyncio
import logging
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import discord

from bot.casino.casino import Casino
from bot.delivery.snowflakes import made_at
from bot.gateway.discord_clock import HOPELESS_SECONDS, DiscordClock
from bot.gateway.internals import divert_interactions
from bot.store.database import MOST_JOBS

Event: TypeAlias = dict[str, Any]

# A burst has come in within this time. A queue that grows longer than it was by then means overload.
BURST_SECONDS = 1
# An older click takes two requests, so in overload it makes way for a new one.
LONGEST_WAIT_SECONDS = 1
# An older one would be answered too late.
LONGEST_WAIT_IN_A_BURST_SECONDS = 2.2
# A click takes some fifteen turns of the event loop, so this bounds the work ahead of it.
EACH_TURN = 16
# In overload, a longer queue would only slow every answer.
LASTING_QUEUE = 4 * EACH_TURN
PROBE_SECONDS, LOG_SECONDS = 1, 60
CAUSES = {"late": "came too late to be answered", "shed": "were shed, as the bot was overloaded"}
_AUTOCOMPLETE = discord.InteractionType.autocomplete.value

log = logging.getLogger(__name__)


class Waiting(NamedTuple):
    event: Event
    made: float


class Door:
    def __init__(
        self,
        client: discord.Client,
        casino: Casino,
        clock: DiscordClock,
        tally: Counter[str],
        shard_of: Callable[[int], int],
    ) -> None:
        self._casino, self._clock, self._tally, self._shard_of = casino, clock, tally, shard_of
        self.closed = False
        # By shard: the time up to which every interaction has come in.
        self.heard: defaultdict[int, float] = defaultdict(float)
        self._parse = divert_interactions(client, self._knock)
        self._waiting: deque[Waiting] = deque()
        self._room = EACH_TURN
        self._logged: dict[str, float] = {}
        self._queued_since = self._probed = 0.0
        self._burst, self._is_shedding = 0, False

    @property
    def has_queue(self) -> bool:
        return bool(self._waiting)

    def note_lost(self, channel: int, why: str) -> None:
        """Its table's clock starts afresh, as the player tried to act. Channel 0 has no table."""
        self._tally[why] += 1
        if channel:
            self._casino.outages.miss(channel)
        if abs((now := self._clock.now()) - self._logged.get(why, 0)) >= LOG_SECONDS:
            self._logged[why] = now
            log.warning("Interactions %s: %d since the start. They changed nothing.", CAUSES[why], self._tally[why])

    def _knock(self, event: Event) -> None:
        if self.closed:
            return
        made = made_at(int(event["id"]))
        if self._clock.age(made) > HOPELESS_SECONDS and not self._takes_as_probe(event):
            self._drop(event, "late")
        elif self._waiting or not self._room:
            if not self._waiting:
                self._queued_since, self._burst = self._clock.now(), 0
                # Shedding empties the queue again and again, and what comes next is no burst.
                self._is_shedding = self._casino.outages.is_overloaded
            self._waiting.append(Waiting(event, made))
        else:
            if self._room == EACH_TURN:
                asyncio.get_running_loop().call_soon(self._next_turn)
            self._let_in(event, made)

    def _takes_as_probe(self, event: Event) -> bool:
        """One a second is tried however old it seems, in case it is our clock that is wrong."""
        now = self._clock.now()
        if event["type"] == _AUTOCOMPLETE or abs(now - self._probed) < PROBE_SECONDS:
            return False
        self._probed = now
        return True

    def _let_in(self, event: Event, made: float) -> None:
        self._room -= 1
        self.heard[self._shard_of(int(event.get("guild_id", 0)))] = made
        self._parse(event)

    def _next_turn(self) -> None:
        loop, waiting = asyncio.get_running_loop(), self._waiting
        if waiting and not self._is_shedding:
            self._is_shedding = self._is_falling_behind()
        if self._is_shedding or self.closed:
            oldest = self._clock.now() - LONGEST_WAIT_SECONDS
            while waiting and (waiting[0].made < oldest or len(waiting) > LASTING_QUEUE or self.closed):
                self._drop(waiting.popleft().event, "shed")
        if self._casino.store.backlog > MOST_JOBS:
            self._room = 0
            loop.call_later(0.005, self._next_turn)
            return
        self._room = EACH_TURN
        if waiting:
            loop.call_soon(self._next_turn)
            while waiting and self._room:
                self._let_in(*waiting.popleft())

    def _is_falling_behind(self) -> bool:
        """A hiccup of the gateway or the host leaves a long queue too, but every click in that can be answered."""
        now, length = self._clock.now(), len(self._waiting)
        if now - self._queued_since <= BURST_SECONDS:
            self._burst = max(self._burst, length)
            return False
        longest_wait = LONGEST_WAIT_SECONDS if length > self._burst else LONGEST_WAIT_IN_A_BURST_SECONDS
        return now - self._waiting[0].made > longest_wait

    def _drop(self, event: Event, why: str) -> None:
        self.note_lost(0 if event["type"] == _AUTOCOMPLETE else int(event.get("channel_id", 0)), why)
