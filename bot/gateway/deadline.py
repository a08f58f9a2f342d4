"""Nothing is done behind an interaction that its player saw fail.

Discord wants a first answer within 3 s. A bot that keeps up makes that answer the result, in one request. One that
may not acknowledges first, and goes on only if Discord took that. So it is Discord that judges what is late.
"""

import asyncio
import math
from contextlib import suppress
from functools import partial

from bot.casino.casino import Casino
from bot.delivery.replies import Interaction, acknowledge, answer_to
from bot.delivery.requests import FAILURES
from bot.delivery.snowflakes import made_at
from bot.gateway.discord_clock import DiscordClock

# An interaction that took this long to reach its handler, or then to be answered, is acknowledged.
SLOW_SECONDS = 1
# After a sign of slowness, so is every interaction: for as long again as the signs have lasted, within these bounds.
LEAST_WARY_SECONDS, MOST_WARY_SECONDS = 3, 15
# Without an acknowledgement, an older one changes nothing.
LAST_WRITE_SECONDS = 2.4


class Deadline:
    def __init__(self, casino: Casino, clock: DiscordClock) -> None:
        self._casino, self._clock = casino, clock
        # On the event loop's clock.
        self._first_sign = self._last_sign = self._wary_until = -math.inf
        # By id, the oldest first, each with when it is overdue. They share a timer, as one for each would cost more.
        self._unanswered: dict[int, tuple[float, Interaction]] = {}
        self._timer: asyncio.TimerHandle | None = None

    def guard(self, interaction: Interaction) -> None:
        """Stops the current task's writes once the interaction is about to fail."""
        answer, last = answer_to(interaction), made_at(interaction.id) + LAST_WRITE_SECONDS
        self._casino.store.only_while(lambda: answer.taken or self._clock.now() < last)

    async def meet(self, interaction: Interaction) -> None:
        """Comes before the handler. It raises if Discord refuses an acknowledgement."""
        loop, clock, made = asyncio.get_running_loop(), self._clock, made_at(interaction.id)
        age, now = clock.age(made), loop.time()
        self._unanswered[interaction.id] = now + SLOW_SECONDS, interaction
        answer_to(interaction).on_taken = partial(self._unanswered.pop, interaction.id, None)
        self._timer = self._timer or loop.call_later(SLOW_SECONDS, self._acknowledge_overdue)
        if clock.has_slipped() or age > 1.5 * SLOW_SECONDS:
            self._grow_wary()
        if age > SLOW_SECONDS or now < self._wary_until:
            await acknowledge(interaction)
            clock.was_in_time(made, age)

    def _grow_wary(self) -> None:
        now = asyncio.get_running_loop().time()
        if now - self._last_sign > MOST_WARY_SECONDS:
            self._first_sign = now
        self._last_sign = now
        self._wary_until = now + min(max(now - self._first_sign, LEAST_WARY_SECONDS), MOST_WARY_SECONDS)

    def _acknowledge_overdue(self) -> None:
        """Commits are slow, the process was held up, or Discord refused the answer."""
        loop, self._timer = asyncio.get_running_loop(), None
        for due, interaction in list(self._unanswered.values()):
            if due > loop.time():
                self._timer = loop.call_at(due, self._acknowledge_overdue)
                return
            del self._unanswered[interaction.id]
            self._grow_wary()
            self._casino.background.spawn(_acknowledge_if_possible(interaction))


async def _acknowledge_if_possible(interaction: Interaction) -> None:
    # Its handler meets the same error when it replies.
    with suppress(*FAILURES):
        await acknowledge(interaction)
