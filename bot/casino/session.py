"""A table that is in memory: its one writer and its one deadline."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

from bot.blackjack import rulings
from bot.blackjack.chips import Player
from bot.blackjack.moves import Move
from bot.blackjack.rules import Rules
from bot.casino import loading
from bot.casino.alarm import HOUR, BackgroundTasks, Clock
from bot.casino.outages import Gateway, Outages
from bot.casino.settings import Server
from bot.casino.teller import Teller
from bot.casino.worker import Worker
from bot.refusal import N_, Refusal, Stale
from bot.store import ledger, tables
from bot.store.database import Db, Store, TooLate, Unavailable
from bot.table import dealer, play, seats
from bot.table.cash import CashTable
from bot.table.table import Actor, Moment, Table, Terms, View
from bot.value import replace

# Runs in a step's transaction, and is given the table as it was before. It may refuse.
Along: TypeAlias = Callable[[Db, Server, float, Table], object]

NOBODY = Actor()
IDLE_SECONDS = 60
# A cash table that nobody can see is wound up after this long, so that its stakes are not held for good.
UNSEEN_SECONDS = HOUR


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("There is no table here now. Open one with /blackjack."))


class OwnTablesOff(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("Staff have turned own tables off. Play at the channel's table with /blackjack."))


class TableAddress(NamedTuple):
    """Where a table is. The id of a channel's table is the channel's."""

    guild: int
    table: int
    channel: int = 0  # given only to open a cash table that does not exist yet
    parent: int = 0


class Screen(Protocol):
    """What is known of the message that shows a table."""

    def allows_time_out(self, now: float) -> bool:
        """Whether the players have been shown the question, and have had their warning."""

    def put_away(self) -> None:
        """Lets go of all that points back at it."""


class Screens:
    """Where tables are shown. This one shows nothing, for a casino without Discord."""

    def redraw(self, session: "Session") -> None:
        """Shows a change that no click caused."""

    def redraw_quietly(self, session: "Session") -> None:
        """The same for a table that nobody is waiting at, which is edited if it can be, and never posted again."""

    def is_current(self, session: "Session") -> bool:
        """Whether there is nothing left to do for the table's message."""
        return True

    async def wait_to_show(self, session: "Session") -> None:
        """Returns when a change to the table would be shown without delay."""


class Venue(Protocol):
    """What a session needs of its casino."""

    store: Store
    clock: Clock
    background: BackgroundTasks
    clocks: Worker["Session"]
    servers: dict[int, Server]
    outages: Outages
    screens: Screens
    gateway: Gateway

    def soon(self, chore: Callable[[], Awaitable[object]]) -> None: ...

    async def server(self, guild: int) -> Server: ...

    def is_connected(self, guild: int) -> bool: ...

    def stepped(self, session: "Session", before: Table, shown: bool) -> None: ...

    def forget(self, session: "Session") -> None: ...


class Session:
    def __init__(self, casino: Venue, server: Server, row: tables.Row, table: Table, escrow: int) -> None:
        self.casino, self.guild, self.id = casino, server.id, row.id
        self.channel, self.parent, self.message = row.channel, row.parent, row.message
        self.table, self.view = table, table.view()
        self.screen: Screen | None = None
        self._escrow, self._busy = escrow, bool(row.busy)
        self._lock = asyncio.Lock()
        # Players could not act for a while, so the clock starts afresh instead of running out.
        self._interrupted = True
        self._is_set_aside = False
        casino.clocks.wake(self, 0 if table.deadline else IDLE_SECONDS)

    def __repr__(self) -> str:
        return f"table {self.id} in server {self.guild}"

    @property
    def server(self) -> Server:
        return self.casino.servers[self.guild]

    @property
    def terms(self) -> Terms:
        terms = self.server.terms(self.channel, self.parent)
        return replace(terms, other_games=self.server.settings.own_games) if self.table.private_to else terms

    @property
    def next_rules(self) -> Rules:
        """An idle table takes up a change only at its next step."""
        return self.table.rules_under(self.terms)

    async def submit(
        self,
        command: dealer.Command[Any],
        actor: Actor = NOBODY,
        *,
        staking: bool = False,
        along: Along | None = None,
        shown: bool = False,
    ) -> View:
        """Commits one step. With `shown`, the caller puts the result on screen itself."""

        def afresh(table: Table, moment: Moment) -> Any:
            return command(dealer.fresh_clock(table, moment), moment)

        def job(db: Db) -> Table:
            if self._is_set_aside:
                raise NoTable
            server, before = self.server, self.table
            teller = Teller(db, server, before, self._escrow, now, self.channel)
            if staking:
                self._check_open(server)
                teller.admit(actor.player)
            after = teller.step(afresh if interrupted else command, actor, self.terms)
            if not self._busy:
                tables.set_busy(db, self.guild, self.id, True)
            if along:
                along(db, server, now, before)
            return after

        await self._lock.acquire()
        now, interrupted = self.casino.clock(), self.is_interrupted()
        self._interrupted = False
        # Not the lines after the await: the table must follow the commit even if the caller is cancelled.
        await self.casino.store.write(job, along is None, partial(self._adopt, shown, interrupted))
        return self.view

    def _check_open(self, server: Server) -> None:
        if self.table.tournament:
            return
        server.check_open(self.channel, self.parent)
        if self.table.private_to and not server.settings.own_tables:
            raise OwnTablesOff

    def _adopt(self, shown: bool, interrupted: bool, outcome: Table | Exception) -> None:
        self._lock.release()
        if isinstance(outcome, Exception):
            self._interrupted |= interrupted or isinstance(outcome, Unavailable | TooLate)
            return
        before, self.table = self.table, outcome
        self._busy = True
        # A step that changes nothing in public, such as an early move, keeps the very same view.
        if (view := self.table.view()) != self.view:
            self.view = view
        self.casino.clocks.schedule(self, self.table.deadline or self.casino.clock() + IDLE_SECONDS)
        self.casino.stepped(self, before, shown)

    async def own_moves(self, player: Player) -> tuple[tuple[int, int], tuple[Move, ...]]:
        """The hand that a player decides for now or next, and what they can do with it. For their eyes only."""
        found = await self.casino.store.read(lambda db: ledger.find(db, self.guild, "wallet", player))
        table = self.table
        if (round_ := table.in_play) is None:
            raise Stale
        at, chips = play.own_hand(round_, player), (found.balance if found else 0) + table.escrow.get(player, 0)
        if len(round_.boxes[at[0]].hands[at[1]].cards) < 2:
            raise Stale
        return at, round_.legal_moves(table.funds(lambda _: chips), at)

    def restart_clock(self, at_once: bool = True) -> None:
        """Gives everyone their full time again: at once, or else at the next step or when the time runs out."""
        self._interrupted = True
        if deadline := self.table.deadline:
            self.casino.clocks.schedule(self, self.casino.clock() if at_once else deadline)

    def is_interrupted(self) -> bool:
        if not self.table.private_to and self.channel in (missed := self.casino.outages.missed):
            missed.remove(self.channel)
            self._interrupted = True
        return self._interrupted

    async def move_to(self, channel: int, message: int) -> None:
        self.channel, self.message = channel, message
        try:
            await self.save_place()
        except Unavailable:
            self.casino.soon(self.save_place)

    async def save_place(self) -> None:
        await self.casino.store.write(
            lambda db: tables.place(db, self.guild, self.id, self.channel, self.message), light=True
        )

    async def tick(self) -> float | None:
        """The clock's job. A step sets the next run itself."""
        if (deadline := self.table.deadline) is None:
            return await self._rest()
        if await self._run_clock(deadline):
            return None
        # Soon at first, as the usual cause is a heartbeat on its way.
        now = self.casino.clock()
        return now + min(max((now - deadline) / 2, 0.1), IDLE_SECONDS) if now >= deadline else now + 2

    async def set_aside(self) -> None:
        """For a table that cannot go on. It runs none of the game's code, where the fault may lie."""

        def job(db: Db) -> None:
            if row := tables.load(db, self.guild, self.id):
                loading.set_aside(db, row, self.casino.clock())

        async with self._lock:
            await self.casino.store.write(job)
            self._is_set_aside = True
        self.forget_screen()
        self.casino.forget(self)

    async def _run_clock(self, deadline: float) -> bool:
        """A clock runs only while its players can see it and act. Returns False if it has to wait."""
        casino, now = self.casino, self.casino.clock()
        # A private message needs no permission in its channel.
        lost = casino.outages.lost_since(self.guild, 0 if self.table.private_to else self.channel)
        if lost is not None and now - lost >= UNSEEN_SECONDS and not self.table.tournament:
            await self.submit(_wind_up)
        elif not casino.is_connected(self.guild) or (self.screen and not self.screen.allows_time_out(now)):
            return False
        elif self.is_interrupted():
            await casino.screens.wait_to_show(self)
            if self._interrupted:
                await self.submit(dealer.refresh)
        elif now >= deadline and casino.gateway.has_heard(self.guild, deadline):
            await self.submit(dealer.time_out)
        else:
            return False
        return True

    def forget_screen(self) -> None:
        if self.screen:
            self.screen.put_away()
        self.screen = None

    def _is_on_show(self) -> bool:
        return self.casino.screens.is_current(self)

    async def _rest(self) -> float | None:
        """Once the screen shows the last state, there is no next run. Nothing else keeps a session in memory."""
        if self._lock.locked() or not self._is_on_show():
            return self.casino.clock() + IDLE_SECONDS
        self._busy = False
        await self.casino.store.write(lambda db: tables.set_busy(db, self.guild, self.id, False), light=True)
        if not self._busy and self._is_on_show():
            # It points back at the session, and an idle process would not collect the cycle.
            self.forget_screen()
        return None


def _wind_up(table: CashTable, moment: Moment) -> CashTable:
    """Its players could not act, so the round is void and every stake goes back."""
    if round_ := table.in_play:
        table = dealer.with_round(table, rulings.void(round_), moment)
    return seats.close(table, moment)
