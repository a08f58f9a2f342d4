"""Keeps each table's one live message showing its newest state.

A click is answered with the table itself, in one request. Two edits in flight can land in either order,
so different states do not fly together if that can be helped, and the message is repaired if they did.

A private table's message can be reached only through an interaction's token. With none, a change waits for its player.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import discord

from bot.blackjack.cards import Card
from bot.casino import own_tables
from bot.casino.casino import Casino
from bot.casino.outages import Unreachable
from bot.casino.session import Screens, Session
from bot.casino.settings import Server
from bot.casino.worker import Worker
from bot.delivery.internals import Token, as_view, clicked_message, is_on_public_table
from bot.delivery.live_message import TOKEN_SECONDS, LiveMessage
from bot.delivery.reminders import Reminder
from bot.delivery.replies import acknowledge, reply, token_of, update_message
from bot.delivery.requests import (
    FAILURES,
    NEEDS_REPOST,
    NO_PINGS,
    Code,
    RequestPacer,
    Slots,
    cause_of,
    code_of,
    is_denied,
    is_refused,
)
from bot.delivery.snowflakes import made_at
from bot.delivery.warnings import Warnings
from bot.table.table import View
from bot.ui.cards import TEXT
from bot.ui.layout import Layout
from bot.ui.notation import Notation
from bot.ui.table.extras import Extras
from bot.ui.table.message import render
from bot.ui.words import Words, words
from bot.value import replace

Interaction: TypeAlias = discord.Interaction[Any]
# Sends a layout. If that made a new message, returns its id.
Request: TypeAlias = Callable[[Layout], Awaitable[int | None]]

# Discord limits edits of older messages through the channel.
EDITABLE_SECONDS = 3600
MOVE_EVERY_SECONDS = 30
# How long a reply waits for an older state to land.
PATIENCE_SECONDS = 0.75
REPAIR_SECONDS = 1
# About a tenth of what a process can do.
FRESH_CLOCKS_A_SECOND = 100
# A table that could not be shown for this long has lost its channel.
UNSHOWN_SECONDS = 1200

log = logging.getLogger(__name__)


class Publisher(Screens):
    def __init__(self, client: discord.Client, casino: Casino, pacer: RequestPacer) -> None:
        self._client, self._casino, self._pacer = client, casino, pacer
        self._turn, self._fresh_clocks = asyncio.Lock(), Slots(casino.clock, FRESH_CLOCKS_A_SECOND)
        self._repairs = Worker(casino.background, "the message of", self._repair, self._give_up, UNSHOWN_SECONDS)
        self.warnings = Warnings(client, casino, pacer)
        casino.watchers.append(lambda session, before: self._screen(session).remind())
        self.faces: dict[Card, str] = TEXT

    def notation(self, server: Server, names: dict[int, str], _: Words | None = None) -> Notation:
        _ = _ or words(server.settings.language)
        badges = {player: server.badge(player) for player in names if player in server.worn}
        return Notation(_, server.settings, self.faces, names, badges=badges)

    async def answer(
        self, interaction: Interaction, session: Session, reader: Words | None = None, anew: bool = False
    ) -> None:
        """Replies with the table: in place of the clicked message, or else, and with `anew`, in a new one."""
        screen, clicked = self._screen(session), 0 if anew else clicked_message(interaction)
        screen.note_chat(getattr(interaction.channel, "last_message_id", None) or 0)
        screen.quiet = False
        if private := bool(session.view.private_to):
            screen.reader = reader
        try:
            if clicked and clicked != session.message:
                if not private:
                    self.redraw(session)
                    await acknowledge(interaction)
                    await token_of(interaction).delete(self._client)
                    return
                # A private table goes where its player is.
                self._moved(session, screen, clicked)
            stays = clicked and not self._should_move(session, screen)
            request = partial(update_message, interaction) if stays else partial(reply, interaction, private=private)
            await self._put(session, screen, request, interaction)
        except FAILURES as error:
            log.warning("A reply at table %s failed: %s", session.id, cause_of(error))

    def take_up_lost_message(self, interaction: Interaction, session: Session) -> bool:
        """If the click is on a table that we posted but never heard the id of, makes that the live one and says so."""
        clicked = clicked_message(interaction)
        if clicked <= session.message or session.view.private_to or not is_on_public_table(interaction):
            return False
        self._moved(session, self._screen(session), clicked)
        self._screen(session).shown = None
        return True

    def let_go(self, session: Session) -> None:
        """A private table's message now shows something else."""
        self._screen(session).token = None

    def redraw(self, session: Session) -> None:
        screen = self._screen(session)
        if not self._shows_newest(session, screen) and self._can_reach(session, screen):
            screen.behind_since, screen.quiet = screen.behind_since or self._casino.clock(), False
            self._repairs.retry(session)

    def redraw_quietly(self, session: Session) -> None:
        screen = self._screen(session)
        quiet = screen.quiet or self.is_current(session)
        self.redraw(session)
        screen.quiet = quiet

    def is_current(self, session: Session) -> bool:
        return session.screen is None or not (self._screen(session).flying or session in self._repairs)

    def _can_reach(self, session: Session, screen: LiveMessage) -> bool:
        return not session.view.private_to or screen.live_token(self._casino.clock()) is not None

    async def wait_to_show(self, session: Session) -> None:
        """After a restart thousands of tables need a redraw, and each one's clock starts only when its turn comes."""
        async with self._turn:
            while self._casino.outages.is_overloaded:  # noqa: ASYNC110 (it ends by time passing, not by an event)
                await asyncio.sleep(1)
            await self._fresh_clocks.take()
        if not session.view.private_to and self._screen(session).live_token(self._casino.clock()) is None:
            await self._pacer.wait_for_a_lull()

    def try_again(self, guild: int, channel: int = 0) -> None:
        """Something has changed on the server, so the tables that could not be shown there may be now."""
        for session in list(self._casino.sessions.values()):
            if (
                session.guild == guild
                and channel in (0, session.channel)
                and self._casino.outages.lost_since(guild, session.channel)
            ):
                self._repairs.schedule(session, self._casino.clock() + REPAIR_SECONDS)

    def _screen(self, session: Session) -> LiveMessage:
        if not isinstance(session.screen, LiveMessage):
            screen = session.screen = LiveMessage()
            if not session.view.private_to:
                check = partial(self.check_it_is_there, session)
                screen.remind = Reminder(self.warnings, session, screen, check).follow
        return session.screen

    def _shows_newest(self, session: Session, screen: LiveMessage) -> bool:
        return screen.shown is session.view and screen.shown_for is session.server

    def _age(self, snowflake: int) -> float:
        return self._casino.clock() - made_at(snowflake)

    def _should_move(self, session: Session, screen: LiveMessage) -> bool:
        """Once chat has pushed the table up, it follows at a new deal or turn, when nobody is about to press it."""
        view, shown, round_ = session.view, screen.shown, session.view.in_play
        if screen.latest_chat <= session.message or screen.flying:
            return False
        if not view.private_to and self._age(session.message) < MOVE_EVERY_SECONDS:
            return False
        if shown is None:
            return bool(round_ and not round_.plays and len(view.awaited) == 1)
        if view.number != shown.number:
            return True
        in_turn = round_ is None or not round_.rules.together
        return in_turn and len(view.awaited) == 1 and view.awaited[0] not in shown.awaited

    async def _put(self, session: Session, screen: LiveMessage, request: Request, asked: Interaction | None) -> None:
        now = self._casino.clock()
        screen.behind_since = screen.behind_since or now
        if screen.flying and screen.flight is not session.view:
            # An interaction that has used up its patience on the way here cannot spare any more.
            since = min(screen.took_off, made_at(asked.id) + PATIENCE_SECONDS) if asked else screen.took_off
            if (patience := since + PATIENCE_SECONDS - now) > 0:
                screen.waiting.append(landed := asyncio.get_running_loop().create_future())
                await asyncio.wait([landed], timeout=patience)
        view, server = session.view, session.server
        layout = self._draw(session, screen)
        if not screen.flying:
            screen.flight, screen.took_off = view, self._casino.clock()
        elif screen.flight is not view:
            screen.flight = None
        screen.flying += 1
        aimed_at = session.message
        try:
            # The other tables of this commit are drawn first. Like work, done in a row, costs the CPU less.
            await asyncio.sleep(0)
            posted = await request(layout)
        except BaseException:
            screen.flight = None
            raise
        else:
            if posted:
                self._moved(session, screen, posted)
            if asked and (posted or aimed_at) == session.message:
                screen.token = token_of(asked)
            self._seen(session, screen, view)
        finally:
            screen.flying -= 1
            if not screen.flying:
                self._landed(session, screen, server)

    def _draw(self, session: Session, screen: LiveMessage) -> Layout:
        view, server = session.view, session.server
        notation, last = self.notation(server, view.names, screen.reader), screen.notation
        notation = screen.notation = (
            last if last and replace(last, memory=None) == notation else replace(notation, memory={})
        )
        if view.private_to and not (view.tournament or view.in_play):
            return render(view, notation, Extras(others_playing=own_tables.others_play_beside(self._casino, session)))
        return render(view, notation)

    def _seen(self, session: Session, screen: LiveMessage, view: View) -> None:
        now = self._casino.clock()
        if screen.is_behind(now):
            session.restart_clock(at_once=False)
        screen.behind_since = None if view is session.view else now
        if not view.private_to:
            self._casino.outages.regain(session.guild, session.channel)

    def _landed(self, session: Session, screen: LiveMessage, server: Server) -> None:
        screen.shown, screen.shown_for = screen.flight, server
        while screen.waiting:
            screen.waiting.pop().set_result(None)
        if self._shows_newest(session, screen):
            screen.behind_since = None
            if session in self._repairs:
                self._repairs.schedule(session, None)
        else:
            screen.behind_since = screen.behind_since or self._casino.clock()
            self._repairs.wake(session, REPAIR_SECONDS)

    def _moved(self, session: Session, screen: LiveMessage, message: int) -> None:
        """Of two public messages, the lower in the channel is the live one."""
        old, token, private = message, None, bool(session.view.private_to)
        if private or message > session.message:
            old, token, screen.token, session.message = session.message, screen.token, None, message
            self._casino.soon(session.save_place)
        if token and self._age(token.id) >= TOKEN_SECONDS:
            token = None
        if old and old != session.message and (token or not private):
            self._casino.background.spawn(self._delete(session.channel, old, token))

    async def _delete(self, channel: int, message: int, token: Token | None) -> None:
        # If this fails, the first click on the old message removes it.
        with suppress(*FAILURES):
            if token:
                await token.delete(self._client)
            else:
                await self._pacer.wait()
                await self._client.get_partial_messageable(channel).get_partial_message(message).delete()

    def check_it_is_there(self, session: Session) -> None:
        """Without a message intent, only an edit can tell us that the message was deleted."""
        self._screen(session).shown_for = None
        self.redraw(session)

    async def _repair(self, session: Session) -> None:
        """Shows a change that no click caused, or puts the message right."""
        screen = self._screen(session)
        if not self._can_reach(session, screen):
            screen.behind_since = None
            return
        # A server that is out of reach has its tables redrawn when it is back.
        if (
            screen.flying
            or not session.table.may_be_shown
            or self._shows_newest(session, screen)
            or self._casino.outages.lost_since(session.guild)
        ):
            return
        token = screen.live_token(self._casino.clock())
        moving = not (screen.quiet or session.view.private_to) and self._needs_new_message(session, screen, token)
        try:
            if moving or token is None:
                # Before the flight, so that no click waits behind the queue.
                await self._pacer.wait()
                if screen.flying or self._shows_newest(session, screen):
                    return
            await self._put(session, screen, partial(self._send, session, None if moving else token, moving), None)
        except FAILURES as error:
            await self._recover(session, screen, error)

    def _needs_new_message(self, session: Session, screen: LiveMessage, token: Token | None) -> bool:
        too_old = token is None and self._age(session.message) > EDITABLE_SECONDS
        # If posting has just failed, an edit may still work.
        renewing = too_old and not session.view.in_play and not self._repairs.trouble(session)
        return not session.message or renewing or self._should_move(session, screen)

    async def _recover(self, session: Session, screen: LiveMessage, error: Exception) -> None:
        screen.latest_chat, code, private = 0, code_of(error), session.view.private_to
        if screen.token and (code in (Code.UNKNOWN_WEBHOOK, Code.BAD_TOKEN) or (private and is_refused(error))):
            screen.token = None
        elif code == Code.UNKNOWN_CHANNEL:
            await self._casino.lose_channel(session.guild, session.channel)
            self._repairs.schedule(session, None)
        elif screen.quiet:
            # The next click on it puts it right.
            self._repairs.schedule(session, None)
            session.forget_screen()
        elif is_denied(error) and session.view.tournament:
            await self._give_up(session)
            self._repairs.schedule(session, None)
        else:
            if is_denied(error):
                await self._give_up(session)
            raise Unreachable(cause_of(error))

    async def _give_up(self, session: Session) -> None:
        """A cash table waits for its channel to come back. A tournament's moves to a new thread."""
        if session.view.private_to or not self._casino.gateway.is_online(session.guild):
            return
        if session.view.tournament:
            await self._casino.lose_channel(session.guild, session.channel)
        else:
            self._casino.outages.lose(session.guild, session.channel)

    async def _send(self, session: Session, token: Token | None, moving: bool, layout: Layout) -> int | None:
        channel = self._client.get_partial_messageable(session.channel)
        if not moving:
            try:
                if token:
                    await token.edit(self._client, layout)
                else:
                    message = channel.get_partial_message(session.message)
                    await message.edit(view=as_view(layout), allowed_mentions=NO_PINGS)
                return None
            except discord.HTTPException as error:
                if error.code not in NEEDS_REPOST or self._screen(session).quiet or session.view.private_to:
                    raise
        # discord.py adds a nonce, so its retries cannot post twice.
        return (await channel.send(view=as_view(layout), allowed_mentions=NO_PINGS)).id
