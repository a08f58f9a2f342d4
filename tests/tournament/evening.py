"""Whole tournaments in virtual time: the real director, tables and SQL, with no Discord, thread or disk."""

import asyncio
import itertools
import random
import selectors
import sqlite3
from contextlib import closing, suppress
from functools import partial
from unittest.mock import patch

from bot.blackjack.rules import Rules
from bot.casino.casino import Casino
from bot.casino.session import TableAddress
from bot.casino.settings import Defaults
from bot.casino.staff import Staff
from bot.casino.tournaments.director import Director
from bot.casino.tournaments.entries import Entries
from bot.casino.tournaments.organising import Organising
from bot.refusal import Refusal
from bot.store import audit, runs, tournaments
from bot.store.schema import migrate
from bot.table.table import Actor, Clocks
from bot.tournament.options import LEAST_BET_SECONDS, Options

GUILD, CHANNEL, STAFF = 1, 10**6, Staff(10**5, True, True)
REQUEST_SECONDS = 0.25
LONGEST_SECONDS = 24 * 3600


class _Selector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        """Time jumps to the next timer."""
        self.now += timeout + 1e-6
        return []


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._time = _Selector()
        super().__init__(self._time)

    def time(self):
        return self._time.now


class _Store:
    """Runs each job at once, in memory."""

    is_crowded = False

    def __init__(self, db):
        self.db = db

    def write(self, job, light=False, follow=lambda outcome: None):
        done = asyncio.get_running_loop().create_future()
        self.db.execute("BEGIN")
        try:
            done.set_result(job(self.db))
            self.db.commit()
        except Exception as error:
            self.db.rollback()
            done.set_exception(error)
        follow(done.exception() or done.result())
        return done

    async def read(self, job):
        return job(self.db)

    scan = read


class _Channel:
    """Takes as long over each request as Discord does."""

    def __init__(self):
        self._threads = itertools.count(CHANNEL + 1)

    async def show_lobby(self, standings):
        return await asyncio.sleep(REQUEST_SECONDS, 1)

    async def announce(self, post):
        await asyncio.sleep(REQUEST_SECONDS)

    async def open_thread(self, event, session):
        return await asyncio.sleep(REQUEST_SECONDS, next(self._threads))

    async def call_players(self, session):
        await asyncio.sleep(REQUEST_SECONDS)

    async def list_event(self, standings, wanted):
        return 0


class Evening:
    """One tournament. A subclass says in `respond` what a player does when a table asks them."""

    def __init__(self, seed):
        self.random, self._shuffles = random.Random(seed), random.Random(f"shuffles {seed}")
        self._channel, self._thinking, self._tasks = _Channel(), set(), set()

    def run(self, players, rules=None, **options):
        """Plays it to the end, and returns the event."""
        rules = rules or Rules()
        with (
            closing(sqlite3.connect(":memory:", isolation_level=None)) as self.db,
            patch("secrets.token_hex", lambda size: self._shuffles.randbytes(size).hex()),
            asyncio.Runner(loop_factory=_Loop) as runner,
        ):
            migrate(self.db)
            runner.run(
                self._play(players, Options(name="Cup", rules=rules, clocks=Clocks(bet=LEAST_BET_SECONDS), **options))
            )
            assert list(audit.faults(self.db)) == []
            self.wallets = dict(self.db.execute("SELECT owner, balance FROM accounts WHERE kind = 'wallet'"))
            return runs.whole(self.db, GUILD, self.event)

    async def _play(self, players, options):
        self._over = asyncio.Event()
        await self._boot()
        await self.staff.create(CHANNEL, options, self.clock() + 60)
        for player in range(1, players + 1):
            await self.join(player)
        await self.staff.give("start", 1)
        self.began = self.clock()
        self._spawn(self.meanwhile())
        await asyncio.wait_for(self._over.wait(), LONGEST_SECONDS)
        for task in self._tasks:
            if task.done():
                task.result()

    async def _boot(self):
        self.casino = Casino(_Store(self.db), self.clock, Defaults())
        self.director = Director(self.casino, self._channel)
        self.casino.outbox.register(tournaments.NEWS, self._channel.announce)
        self.staff = Organising(self.director, GUILD, STAFF)
        self.director.on_over.append(lambda guild, event: self._over.set())
        self.casino.watchers += [self.watch, self._ask]
        await self.casino.wake(lambda guild: True)
        await self.director.wake(lambda guild: True)

    async def restart(self):
        """As after a kill: all that is in memory is lost."""
        await self.casino.background.stop(0)
        await self._boot()

    def clock(self):
        return 1.8e9 + asyncio.get_running_loop().time()

    @property
    def event(self):
        return tournaments.load(self.db, GUILD, 1)

    async def join(self, player):
        await Entries(self.director, GUILD, Actor(player, f"Player {player}")).join(1, lambda role: True)

    async def play(self, player):
        """Returns the table of their run."""
        return (await Entries(self.director, GUILD, Actor(player, f"Player {player}")).play(1, lambda role: True)).id

    async def session(self, table):
        return await self.casino.session(TableAddress(GUILD, table))

    async def submit(self, table, player, command, **arguments):
        with suppress(Refusal):
            await (await self.session(table)).submit(partial(command, **arguments), Actor(player))

    def _spawn(self, work):
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task):
        if task.cancelled() or task.exception() is None:
            self._tasks.discard(task)
        else:
            self._over.set()

    def _ask(self, session, before):
        for player in () if session.table.stopped or session.table.private_to else session.view.awaited:
            if (session.id, player) not in self._thinking:
                self._thinking.add((session.id, player))
                self._spawn(self._answer(session.id, player))

    async def _answer(self, table, player):
        while not (heat := (await self.session(table)).table).stopped and player in heat.awaited:
            await self.respond(table, player)
        self._thinking.discard((table, player))

    async def respond(self, table, player):
        raise NotImplementedError

    async def meanwhile(self):
        """What else happens once play has begun."""

    def watch(self, session, before):
        """Is told of each step at each table."""
