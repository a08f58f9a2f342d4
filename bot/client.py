"""The bot: start-up, wiring and shutdown."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.casino.alarm import Clock
from bot.casino.casino import Casino
from bot.casino.economy.bulk_changes import BulkChanges
from bot.casino.leagues.director import LeagueDirector
from bot.casino.outages import Unreachable
from bot.casino.records.statistician import Statistician
from bot.casino.shop.role_keeper import RoleKeeper
from bot.casino.tournaments.director import Director
from bot.casino.upkeep.backups import DailyBackups
from bot.casino.upkeep.eraser import Eraser
from bot.casino.upkeep.marks import Marks
from bot.casino.upkeep.restore import recover
from bot.config import Config
from bot.delivery.bulletin_sender import BulletinSender
from bot.delivery.card_emojis import card_emojis
from bot.delivery.channels import Channels
from bot.delivery.double_taps import DoubleTaps
from bot.delivery.event_channel import DiscordEventChannel
from bot.delivery.greeter import Greeter
from bot.delivery.league_sender import LeagueSender, word_for_final
from bot.delivery.log_channel import LOG_LINES, send_log_line
from bot.delivery.members import Roster
from bot.delivery.publisher import Publisher
from bot.delivery.requests import FAILURES, NO_PINGS, RequestPacer, cause_of
from bot.delivery.roles import DiscordRoles
from bot.delivery.translator import commands_state, sync_translated
from bot.gateway.connection_check import ConnectionCheck
from bot.gateway.deadline import Deadline
from bot.gateway.discord_clock import DiscordClock, wall_clock
from bot.gateway.door import Door
from bot.gateway.installs import fit_to_installs
from bot.gateway.shards import ShardedBot
from bot.store import servers
from bot.store.database import Store

CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
SHUTDOWN_SECONDS = 3

log = logging.getLogger(__name__)


class Croupier(ShardedBot):
    def __init__(
        self,
        config: Config,
        cogs: Iterable[Callable[["Croupier"], commands.Cog]],
        *,
        sync: bool = False,
        clock: Clock = wall_clock,
    ) -> None:
        shards: dict[str, Any] = {"shard_count": config.shards.count, "shard_ids": list(config.shards.ids)}
        self.clock = DiscordClock(clock)
        casino = Casino(Store(config.database), self.clock.now, config.defaults)
        super().__init__(
            casino,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            # A command that works anywhere says so itself.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            # The clocks start when a shard is ready, and nothing here needs every server cached first.
            guild_ready_timeout=0.5,
            **(shards if config.shards.count else {}),
        )
        self.config, self._cog_types, self._sync = config, cogs, sync
        self.pacer = RequestPacer(clock, len(config.shards.ids) / config.shards.count if config.shards.count else 1)
        self.publisher = Publisher(self, casino, self.pacer)
        # Handlers of buttons and forms, by the first word of their custom_id.
        self.routes: dict[str, Any] = {}
        self.double_taps = DoubleTaps(casino.clock, config.double_tap_seconds)
        self.take_click: Callable[[Any], None] = lambda interaction: None
        self.tally: Counter[str] = Counter()
        self.door = Door(self, casino, self.clock, self.tally, self.shard_of)
        self.deadline = Deadline(casino, self.clock)
        casino.screens = self.publisher
        casino.gateway = ConnectionCheck(self, casino, self.door, self.connected, self.shard_of)
        self._build_services()

    def _build_services(self) -> None:
        casino, config = self.casino, self.config
        channels = Channels(self, self.pacer)
        casino.outbox.register(LOG_LINES, partial(send_log_line, casino, channels))
        self.event_channel = DiscordEventChannel(casino, channels)
        self.director = Director(casino, self.event_channel)
        # The last is for a backup that is run where it lies.
        folders = config.backup_folder, config.database.parent / "backups", config.database.parent
        erased, self._bought = Marks("erased", *folders), Marks("bought", *folders)
        self.role_keeper = RoleKeeper(casino, DiscordRoles(self, casino, self.pacer), self._bought)
        self.league_director = LeagueDirector(casino, self.director, word_for_final)
        LeagueSender(casino, channels, self.role_keeper)
        self.statistician = Statistician(casino)
        self.bulk_changes = BulkChanges(casino)
        self.roster = Roster(self, casino, self.pacer)
        BulletinSender(casino, channels, self.publisher, self.roster, self._close_books)
        self.eraser = Eraser(casino, self.director, self.role_keeper, erased)
        self.backups = DailyBackups(casino, config.backup_folder, config.backups.keep, erased, self._bought)
        self.greeter = Greeter(casino, channels)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        # Handled as a background task, not as an event, so that a shutdown waits for its reply.
        if event == "interaction" and args[0].type in CLICKS:
            self.take_click(args[0])
        elif event != "socket_event_type":  # It comes before every other, and nothing here listens for it.
            super().dispatch(event, *args, **kwargs)

    async def setup_hook(self) -> None:
        casino, config = self.casino, self.config
        await casino.store.open()
        await self.add_cogs()
        await self._sync_commands()
        await self._take_up_work()
        if config.card_emojis:
            casino.soon(self._fetch_faces)

    async def _take_up_work(self) -> None:
        """That which needs only the database."""
        casino, now = self.casino, self.casino.clock()
        bought = await self._bought.in_force(now)
        if await casino.store.write(lambda db: recover(db, casino.defaults, now, bought)):
            log.warning("This database is a backup. Open stakes went back, and every live seed was replaced.")
        await self.bulk_changes.wake()
        self.statistician.wake()
        self.eraser.wake()
        self.backups.wake()

    async def resume(self, ours: Callable[[int], bool]) -> None:
        await super().resume(ours)
        await self.director.wake(ours)
        await self.role_keeper.wake(ours)
        await self.league_director.wake(ours)

    async def _close_books(self, guild: int) -> None:
        await self.statistician.catch_up(guild)
        await self.bulk_changes.finish(guild)

    async def add_cogs(self) -> None:
        for cog in self._cog_types:
            await self.add_cog(cog(self))
        assert self.application
        fit_to_installs(self.tree, self.application)

    async def _sync_commands(self) -> None:
        """Only when they changed: Discord limits how often."""
        tree, store = self.tree, self.casino.store
        state = json.dumps([self.application_id, self.config.api_base, commands_state(tree)])
        digest = hashlib.sha256(state.encode()).hexdigest()
        if self._sync or digest != await store.read(lambda db: servers.note(db, "commands")):
            try:
                await sync_translated(tree)
            except FAILURES as error:
                log.error("The commands could not be synced, and will be at the next start: %s", cause_of(error))
                return
            await store.write(lambda db: servers.set_note(db, "commands", digest))
            log.info("Synced %d commands.", len(tree.get_commands()))

    async def _fetch_faces(self) -> None:
        try:
            self.publisher.faces = await card_emojis(self, self.pacer)
        except FAILURES as error:
            raise Unreachable(f"tables show text cards until the faces are uploaded: {cause_of(error)}") from None

    async def on_guild_channel_update(
        self, before: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        self.publisher.try_again(after.guild.id)

    # Any of these may have given back a permission. Discord tells a bot of changes to its own member.
    on_guild_role_update = on_member_update = on_guild_channel_update

    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        self.publisher.try_again(thread.guild_id, thread.thread_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.director.lose_channel(channel.guild.id, channel.id)
        await self.casino.lose_channel(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.casino.lose_channel(thread.guild_id, thread.thread_id)

    async def close(self) -> None:
        """Takes no new click, and lets the commits and replies in flight finish."""
        self.connected.clear()
        self.door.closed = True
        await self.casino.background.stop(SHUTDOWN_SECONDS)
        await self.casino.store.close()
        await super().close()
