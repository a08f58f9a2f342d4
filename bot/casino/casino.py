"""The servers and tables that are in memory, over one store."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from bot.casino.alarm import BackgroundTasks, Clock
from bot.casino.loading import load
from bot.casino.outages import Gateway, Outages
from bot.casino.outbox import Outbox
from bot.casino.session import NoTable, Screens, Session, TableAddress
from bot.casino.settings import Defaults, Server, amended
from bot.casino.staff import Power, Staff
from bot.casino.worker import Worker
from bot.store import servers, tables
from bot.store.database import Db, Store
from bot.table import dealer, seats
from bot.table.table import Table
from bot.tournament import heat_commands

T = TypeVar("T")
Chore: TypeAlias = Callable[[], Awaitable[object]]

# Of a server's idle tables, only the newest are redrawn after a change. A click puts any other right.
MOST_REFRESHED = 50
# A table whose clock has failed for this long is set aside, so that its stakes go back.
BROKEN_SECONDS = 600


class Casino:
    def __init__(self, store: Store, clock: Clock, defaults: Defaults) -> None:
        self.store, self.clock, self.defaults = store, clock, defaults
        self.background = BackgroundTasks(clock)
        self.screens, self.gateway = Screens(), Gateway()
        self.clocks = Worker(self.background, "the clock of", Session.tick, Session.set_aside, BROKEN_SECONDS)
        self._chores: Worker[Chore] = Worker(self.background, "the chore", _do)
        self.outages, self.outbox = Outages(clock), Outbox(self)
        # Told of each committed step, with the table as it was before.
        self.watchers: list[Callable[[Session, Table], None]] = []
        # Told of each server whose settings or season have changed, or who may play there.
        self.server_watchers: list[Callable[[int], None]] = []
        self.servers: dict[int, Server] = {}
        # A session lives while its clock is set or a caller holds it, so a table never has two writers.
        self.sessions: WeakValueDictionary[tuple[int, int], Session] = WeakValueDictionary()

    def soon(self, chore: Chore) -> None:
        """Has a single piece of work done in the background, and tried again if it fails."""
        self._chores.wake(chore)

    async def attempt(self, chore: Chore) -> None:
        """The same, but it returns after the first try, whether or not that worked."""
        await self._chores.run(chore)

    def is_connected(self, guild: int) -> bool:
        """Whether a server's players can reach us."""
        return self.gateway.is_online(guild) and self.outages.lost_since(guild) is None

    async def server(self, guild: int) -> Server:
        if guild not in self.servers:
            stored = await self.store.write(lambda db: servers.load_or_create(db, guild), light=True)
            self.servers.setdefault(guild, Server.of(guild, stored, self.defaults))
        return self.servers[guild]

    async def transact(self, guild: int, job: Callable[[Db, Server, float], T], light: bool = False) -> T:
        server, now = await self.server(guild), self.clock()
        return await self._write(lambda db: job(db, server, now), light)

    def _write(self, job: Callable[[Db], T], light: bool = False) -> Awaitable[T]:
        """For a job that may add to the outbox."""
        return self.store.write(job, light, lambda _: self.outbox.look())

    async def look_up(self, guild: int, job: Callable[[Db, Server, float], T]) -> T:
        server, now = await self.server(guild), self.clock()
        return await self.store.read(lambda db: job(db, server, now))

    async def scan(self, guild: int, job: Callable[[Db, Server, float], T]) -> T:
        server, now = await self.server(guild), self.clock()
        return await self.store.scan(lambda db: job(db, server, now))

    async def session(self, address: TableAddress) -> Session:
        if session := self.sessions.get(address[:2]):
            return session
        server, now = await self.server(address.guild), self.clock()
        loaded = await self.store.write(
            lambda db: load(db, server, now, address.table, address.channel, address.parent), light=True
        )
        if loaded is None:
            raise NoTable
        if (session := self.sessions.get(address[:2])) is None:
            session = self.sessions[address[:2]] = Session(self, self.servers[address.guild], *loaded)
        return session

    async def session_in(self, guild: int, channel: int, parent: int, create: bool = True) -> Session:
        """The table that a command in this channel means: a tournament's while it plays, else the cash table."""
        if parent:
            for row in await self.store.read(lambda db: tables.in_channel(db, guild, channel)):
                if row.id != channel and (table := row.table) and not table.done:
                    return await self.session(TableAddress(guild, row.id))
        if create:
            (await self.server(guild)).check_open(channel, parent)
        return await self.session(TableAddress(guild, channel, channel if create else 0, parent))

    def stepped(self, session: Session, before: Table, shown: bool) -> None:
        if not shown:
            self.screens.redraw(session)
        for watcher in self.watchers:
            watcher(session, before)

    def forget(self, session: Session) -> None:
        self.sessions.pop((session.guild, session.id), None)
        self.server_changed(session.guild)

    async def wake(self, ours: Callable[[int], bool]) -> None:
        """After a restart or an outage: every table that was in use gets a fresh clock and a fresh screen."""
        self.outbox.look()
        for key in self.outbox.posts:
            if ours(key.guild):
                self.outbox.posts.retry(key)
        for session in list(self.sessions.values()):
            if ours(session.guild):
                session.restart_clock()
                if session.screen:
                    self.screens.redraw(session)
        for guild, table in await self.store.read(tables.busy):
            if ours(guild) and (guild, table) not in self.sessions:
                self.soon(partial(self._wake, TableAddress(guild, table)))

    async def _wake(self, address: TableAddress) -> None:
        with suppress(NoTable):
            session = await self.session(address)
            if session.table.deadline is None:
                await self.screens.wait_to_show(session)
                self.screens.redraw(session)

    async def lose_channel(self, guild: int, channel: int) -> None:
        """A cash table there is played out and settled. A tournament's waits for a new thread."""
        for table in await self.store.read(lambda db: tables.under(db, guild, channel)):
            await self.attempt(partial(self._close, TableAddress(guild, table)))

    async def _close(self, address: TableAddress) -> None:
        try:
            session = await self.session(address)
        except NoTable:
            return
        if not session.table.tournament:
            await session.move_to(session.channel, 0)
            # The second step retires the shoe, once the first has ended the round.
            for _ in range(2):
                await session.submit(seats.close, shown=True)
        elif not session.table.private_to:
            await session.move_to(0, 0)
            await session.submit(partial(heat_commands.set_open, opened=False), shown=True)

    async def change_server(self, guild: int, change: Callable[[Db, Server], object]) -> Server:
        """Commits a change to a server's row, and updates the copy in memory and its tables."""

        def job(db: Db) -> Server:
            change(db, Server.of(guild, servers.load_or_create(db, guild), self.defaults))
            return Server.of(guild, servers.load_or_create(db, guild), self.defaults)

        server = await self._write(job)
        before, self.servers[guild] = self.servers.get(guild), server
        self._refresh_tables(before, server)
        self.server_changed(guild)
        return server

    def server_changed(self, guild: int) -> None:
        for watcher in self.server_watchers:
            watcher(guild)

    async def change_settings(self, guild: int, changes: dict[str, Any], staff: Staff | None = None) -> Server:
        """With no `staff`, the change is the bot's own, such as for a channel that was deleted."""
        if staff:
            staff.require(Power.MANAGE)

        def change(db: Db, server: Server) -> None:
            settings = amended(server.settings, changes)
            servers.save_settings(db, guild, settings.model_dump_json(include={*server.changed, *changes}))

        return await self.change_server(guild, change)

    def _refresh_tables(self, before: Server | None, server: Server) -> None:
        in_memory = [session for session in list(self.sessions.values()) if session.guild == server.id]
        for session in in_memory:
            if session.message and not session.table.tournament:
                self.soon(partial(self._refresh, session))
            elif session.message and not session.table.done:
                self.screens.redraw(session)
        done = {session.id for session in in_memory}
        self.soon(lambda: self._refresh_idle(before, server, done))

    async def _refresh(self, session: Session) -> None:
        await session.submit(dealer.refresh, shown=True)
        (self.screens.redraw if session.table.deadline else self.screens.redraw_quietly)(session)

    async def _refresh_idle(self, before: Server | None, server: Server, done: set[int]) -> None:
        places = await self.store.read(lambda db: tables.cash_on_show(db, server.id))
        changed = [
            table
            for table, parent in places
            if not before or _look(before, table, parent) != _look(server, table, parent)
        ]
        for table in changed[:MOST_REFRESHED]:
            if table not in done:
                with suppress(NoTable):
                    session = await self.session(TableAddress(server.id, table))
                    await self.screens.wait_to_show(session)
                    await self._refresh(session)


async def _do(chore: Chore) -> None:
    await chore()


def _look(server: Server, channel: int, parent: int) -> tuple[object, ...]:
    """All that a server's settings put on show at an idle table."""
    return server.terms(channel, parent).rules, server.settings.language
