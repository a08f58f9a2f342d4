"""Every answer to an interaction. Each works whether or not the interaction has been acknowledged first."""

import asyncio
import io
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord

from bot.delivery.internals import Token, as_modal, as_view, clicked_message, send_update
from bot.delivery.requests import FAILURES, NO_PINGS, code_of
from bot.ui.layout import Component, Form, Layout, row

Interaction: TypeAlias = discord.Interaction[Any]

LONGEST_TEXT = 2000
ALREADY_ACKNOWLEDGED = 40060


@dataclass(slots=True)
class Answer:
    """How far an interaction has been answered."""

    begun: bool = False
    taken: bool = False  # by Discord, so the player will not read "This interaction failed"
    shown: bool = False  # there is more than an acknowledgement
    acknowledgement: asyncio.Task[None] | None = None
    thinking: bool = False  # a command's acknowledgement is a message that says so
    private: bool = True
    follow_up: int = 0  # the message that stands in for the first reply, if one had to
    on_taken: Callable[[], object] | None = None

    def note_taken(self) -> None:
        self.taken = True
        if self.on_taken:
            self.on_taken()


def answer_to(interaction: Interaction) -> Answer:
    answer: Answer | None = interaction.extras.get("answer")
    if answer is None:
        answer = interaction.extras["answer"] = Answer()
    return answer


def token_of(interaction: Interaction) -> Token:
    """For editing its reply later. Ask once it has one."""
    return Token(interaction.id, interaction.token, answer_to(interaction).follow_up)


async def acknowledge(interaction: Interaction, private: bool = True) -> None:
    """Returns once Discord has taken it, and raises if the player has seen it fail. A second call sends nothing.

    A command shows "thinking" until its reply, which costs least if `private` foretells it. A click shows nothing.
    """
    answer = answer_to(interaction)
    if not answer.begun:
        answer.begun, answer.private = True, private
        answer.acknowledgement = asyncio.create_task(_defer(interaction, answer))
    if answer.acknowledgement:
        await answer.acknowledgement


async def _defer(interaction: Interaction, answer: Answer) -> None:
    answer.thinking = not clicked_message(interaction)
    try:
        await interaction.response.defer(ephemeral=answer.private, thinking=answer.thinking)
    except discord.HTTPException as error:
        # After a server error discord.py tries again, though the first try may have got through.
        if code_of(error) != ALREADY_ACKNOWLEDGED:
            raise
    answer.note_taken()


async def _begin(interaction: Interaction) -> Answer:
    answer = answer_to(interaction)
    answer.begun = True
    if answer.acknowledgement:
        await answer.acknowledgement
    return answer


async def reply(
    interaction: Interaction,
    what: str | Layout,
    *buttons: Component,
    private: bool = True,
    files: Mapping[str, bytes] | None = None,
    pings: discord.AllowedMentions = NO_PINGS,
) -> int:
    """A new message. Returns its id."""
    message: dict[str, Any] = {"view": as_view(what)} if isinstance(what, Layout) else {"content": what[:LONGEST_TEXT]}
    message["allowed_mentions"] = pings
    if buttons:
        message["view"] = as_view(Layout(row(*buttons)))
    attached = [discord.File(io.BytesIO(data), name) for name, data in (files or {}).items()]
    answer = await _begin(interaction)
    is_first, answer.shown = not answer.shown, True
    if not answer.taken:
        posted = await interaction.response.send_message(ephemeral=private, files=attached, **message)
        answer.note_taken()
        return posted.message_id or 0
    was_thinking, answer.thinking = answer.thinking, False
    if was_thinking:
        # An edit notifies nobody, and cannot change who sees the message.
        if private == answer.private and pings is NO_PINGS:
            return (await interaction.edit_original_response(attachments=attached, **message)).id
        # While it is thinking, Discord would take a follow-up for an edit.
        await token_of(interaction).edit(interaction.client, "…")
    follow_up = await interaction.followup.send(ephemeral=private, files=attached, wait=True, **message)
    if was_thinking:
        with suppress(*FAILURES):
            await interaction.delete_original_response()
    if is_first:
        answer.follow_up = follow_up.id
    return follow_up.id


async def update_message(interaction: Interaction, what: str | Layout) -> None:
    """Replaces the clicked message, or the interaction's first reply if it has one. Text takes the buttons away."""
    answer = await _begin(interaction)
    answer.shown, answer.thinking = True, False
    if answer.taken:
        await token_of(interaction).edit(interaction.client, what)
    else:
        await send_update(interaction, what)
        answer.note_taken()


async def show_form(interaction: Interaction, form: Form) -> None:
    """Only a first answer can be a form, so its button's route must end in "?", which is never acknowledged first."""
    answer = await _begin(interaction)
    await interaction.response.send_modal(as_modal(form))
    answer.note_taken()
