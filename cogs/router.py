"""Sends each button and form to its handler, turns floods away, and answers every failure."""

import logging
import time
from typing import Any

import discord
from discord import app_commands

from bot.client import Croupier
from bot.delivery.replies import reply
from bot.delivery.requests import FAILURES, cause_of
from bot.refusal import N_, Refusal, Stale
from cogs.base import Cog, Interaction, Visit, own_words

# A user may send this many seconds' worth of commands at once.
BURST_SECONDS = 10
MOST_CLICKS_IN_FLIGHT = 8

log = logging.getLogger(__name__)


class Flooding(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That is too fast. Wait a moment, and try again."))


class Router(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._in_flight: dict[int, int] = {}
        self._rate = bot.config.commands_per_second
        self._paid_until: dict[int, float] = {}
        self._tidied = 0.0
        bot.tree.interaction_check = self._admit_command  # type: ignore[method-assign]
        bot.tree.error(self._command_failed)
        bot.take_click = self._take_click

    def _take_click(self, interaction: Interaction) -> None:
        self.casino.background.spawn(self._click(interaction))

    async def _click(self, interaction: Interaction) -> None:
        data: Any = interaction.data
        name, *parts = data["custom_id"].split(":")
        user, in_flight = interaction.user.id, self._in_flight
        self.bot.tally["click"] += 1
        self.bot.deadline.guard(interaction)
        in_flight[user] = in_flight.get(user, 0) + 1
        try:
            if in_flight[user] > MOST_CLICKS_IN_FLIGHT:
                raise Flooding
            if (handler := self.bot.routes.get(name)) is None:
                raise Stale
            # A form has to be the first answer.
            if name.endswith("?") or await self._is_alive(interaction):
                await handler(interaction if handler.anywhere else await Visit.of(interaction), *parts)
        except Exception as error:
            await self._explain(interaction, error)
        finally:
            in_flight[user] -= 1
            if not in_flight[user]:
                del in_flight[user]

    async def _admit_command(self, interaction: Interaction, /) -> bool:
        self.bot.tally["command"] += 1
        self.bot.deadline.guard(interaction)
        has_turn = self._book_turn(interaction.user.id)
        if interaction.type is discord.InteractionType.autocomplete:
            return has_turn
        if not has_turn:
            await self._explain(interaction, Flooding())
        return has_turn and await self._is_alive(interaction)

    def _book_turn(self, user: int) -> bool:
        """Each command moves the user's next free time later. Once that is too far ahead, they are refused."""
        if not self._rate:
            return True
        now = time.monotonic()
        if now - self._tidied > BURST_SECONDS:
            self._tidied, self._paid_until = now, {u: t for u, t in self._paid_until.items() if t > now}
        booked = max(self._paid_until.get(user, 0), now) + 1 / self._rate
        if booked - now > max(BURST_SECONDS, 1 / self._rate):
            return False
        self._paid_until[user] = booked
        return True

    async def _is_alive(self, interaction: Interaction) -> bool:
        try:
            await self.bot.deadline.meet(interaction)
        except FAILURES:
            self.bot.door.note_lost(interaction.channel_id or 0, "late")
            return False
        return True

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await self._explain(interaction, Refusal("That command has changed. Restart Discord, and try again."))
        elif isinstance(error, app_commands.TransformerError):
            await self._explain(interaction, Refusal("I cannot find {value} on this server.", value=error.value))
        else:
            await self._explain(interaction, getattr(error, "original", error))

    async def _explain(self, interaction: Interaction, error: Exception) -> None:
        _ = own_words(interaction)
        try:
            if isinstance(error, Refusal):
                self.bot.tally["flood" if isinstance(error, Flooding) else "refused"] += 1
                await reply(interaction, _.refusal(error))
            elif isinstance(error, FAILURES):
                raise error
            else:
                self.bot.tally["fault"] += 1
                log.error("An interaction failed", exc_info=error)
                await reply(interaction, _("Something went wrong on our side. Your chips are safe."))
        except FAILURES as failure:
            self.bot.tally["unanswered"] += 1
            log.warning("A reply failed: %s", cause_of(failure))
