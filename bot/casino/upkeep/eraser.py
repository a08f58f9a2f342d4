"""Erases a player once nothing of theirs is in play, and again if a backup brings them back."""

import re
import secrets
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.blackjack.chips import Player
from bot.casino.alarm import DAY
from bot.casino.casino import Casino
from bot.casino.economy import challenges, gifts
from bot.casino.economy.wallets import FOR_GOOD
from bot.casino.session import NoTable, Session, TableAddress
from bot.casino.settings import Server
from bot.casino.shop.role_keeper import RoleKeeper
from bot.casino.tournaments.director import Director
from bot.casino.upkeep.marks import REMEMBER_DAYS, Mark, Marks
from bot.casino.worker import Worker
from bot.store import claims, holds, ledger, personal, servers, tables, tournaments
from bot.store.database import Db
from bot.store.ledger import MINT, Transfer
from bot.table import seats
from bot.table.table import Moment, Table
from bot.value import replace

CHECK_SECONDS = 30


class Request(NamedTuple):
    guild: int
    player: Player

    def __str__(self) -> str:
        """For the log, which must not keep their id."""
        return f"a player in server {self.guild}"


class Eraser:
    def __init__(self, casino: Casino, director: Director, roles: RoleKeeper, marks: Marks) -> None:
        self._casino, self._director, self._roles, self._marks = casino, director, roles, marks
        self._worker = Worker(casino.background, "the erasure of", self._attend)
        casino.watchers.append(self._watch)

    def wake(self) -> None:
        self._casino.soon(self._resume)

    async def erase(self, player: Player) -> bool:
        """On every server. Returns whether it is all done already. Asking twice does no harm."""
        casino = self._casino
        until = int(casino.clock()) + REMEMBER_DAYS * DAY
        guilds = await casino.store.scan(partial(personal.servers_of, player=player))
        for guild in guilds:
            await casino.transact(guild, partial(_request, player=player, until=until))
            casino.soon(self._write_marks)
            await self._worker.run(Request(guild, player))
        return all(other != player for _, other in await casino.store.read(personal.erasure_requests))

    async def _resume(self) -> None:
        casino, now = self._casino, self._casino.clock()
        marks = await self._marks.in_force(now)
        for mark, player in await casino.store.scan(partial(_missed, marks=marks, now=now)):
            await casino.transact(mark.guild, partial(_repeat, mark=mark, player=player))
        casino.soon(self._write_marks)
        for request in await casino.store.read(personal.erasure_requests):
            self._worker.wake(Request(*request))

    async def _write_marks(self) -> None:
        await self._marks.add(await self._casino.store.scan(partial(_taken, now=self._casino.clock())))

    def _watch(self, session: Session, before: Table) -> None:
        for request in self._worker:
            ended = request.guild == session.guild and not session.table.in_play and before.in_play
            if ended and request.player in ended.stakes:
                self._worker.wake(request)

    async def _attend(self, request: Request) -> float | None:
        store = self._casino.store
        if request not in await store.read(personal.erasure_requests):
            return None
        if not await self._erase(*request):
            return self._casino.clock() + CHECK_SECONDS
        await store.empty_log()
        return None

    async def _erase(self, guild: int, player: Player) -> bool:
        store = self._casino.store
        wallet = await store.read(lambda db: ledger.find(db, guild, "wallet", player))
        # Tournaments keep the player's place under this number, which leads to nobody.
        alias = -wallet.id if wallet else -(2**32 + secrets.randbits(32))
        # Timed roles end first, as the bot cannot take one back from a player whom it has forgotten.
        roles_ended = await self._roles.release(guild, player)
        playing = await self._director.withdraw(guild, player)
        for row in await store.scan(lambda db: tables.mentioning(db, guild, player)):
            with suppress(NoTable):
                session = await self._casino.session(TableAddress(guild, row.id))
                if session.table.tournament is None:
                    playing = await _leave_cash_table(session, player) or playing
                elif not playing:
                    await session.submit(partial(_rename_at_table, player=player, alias=alias), shown=True)
        if playing or not roles_ended:
            return False
        # One at a time, as a regular's tournaments together would hold up every table.
        for event in await store.scan(lambda db: tournaments.mentioning(db, guild, player)):
            await store.write(partial(_rename_in_event, guild=guild, number=event.number, player=player, alias=alias))
        erased = await self._casino.transact(guild, partial(_finish, player=player, alias=alias))
        if erased:
            self._casino.servers[guild].worn.pop(player, None)
        return erased


def _request(db: Db, server: Server, now: float, *, player: Player, until: int) -> None:
    personal.request_erasure(db, server.id, player)
    holds.put(db, server.id, server.fingerprint(player), "erasing", FOR_GOOD)
    holds.put(db, server.id, server.fingerprint(player), "erased", until)


def _taken(db: Db, now: float) -> list[Mark]:
    """The erasures that this database knows of."""
    return [Mark(guild, fingerprint.hex(), until) for guild, fingerprint, until in holds.of_kind(db, "erased", now)]


def _missed(db: Db, marks: list[Mark], now: float) -> list[tuple[Mark, Player | None]]:
    """The erasures in this database's servers that came after it was copied, each with its player if it has them."""
    known = {(mark.guild, mark.about): mark.until for mark in _taken(db, now)}
    later = sorted(mark for mark in marks if mark.until > known.get((mark.guild, mark.about), 0))
    found = []
    for guild in {mark.guild for mark in later}:
        if server := servers.load(db, guild):
            players = {holds.fingerprint(server.secret, player).hex(): player for player in personal.ids_in(db, guild)}
            found += [(mark, players.get(mark.about)) for mark in later if mark.guild == guild]
    return found


def _repeat(db: Db, server: Server, now: float, *, mark: Mark, player: Player | None) -> None:
    if player:
        _request(db, server, now, player=player, until=mark.until)
    holds.put(db, server.id, bytes.fromhex(mark.about), "erased", mark.until)


async def _leave_cash_table(session: Session, player: Player) -> bool:
    """Returns whether they still have a hand in play there."""
    view = await session.submit(partial(seats.forget, player=player))
    # That step may have played their hand out, and put its result on show.
    if view.round and player in view.round.stakes:
        view = await session.submit(partial(seats.forget, player=player))
    return bool(view.round and player in view.round.stakes)


def _renamed(document: str, player: Player, alias: int) -> str:
    return re.sub(rf"(?<![0-9]){player}(?![0-9])", str(alias), document)


def _rename_at_table(table: Table, moment: Moment, *, player: Player, alias: int) -> Table:
    nameless = replace(table, names={other: name for other, name in table.names.items() if other != player})
    return tables.SNAPSHOTS.read(_renamed(tables.SNAPSHOTS.write(nameless), player, alias))


def _rename_in_event(db: Db, guild: int, number: int, player: Player, alias: int) -> None:
    event = tournaments.load(db, guild, number)
    event.forget_name(player)
    tournaments.rewrite(db, guild, tournaments.EVENTS.read(_renamed(tournaments.EVENTS.write(event), player, alias)))


def _finish(db: Db, server: Server, now: float, *, player: Player, alias: int) -> bool:
    guild, fingerprint = server.id, server.fingerprint(player)
    if ledger.stakes_of(db, guild, player):
        return False
    for event in tournaments.mentioning(db, guild, player):
        _rename_in_event(db, guild, event.number, player, alias)
    if wallet := ledger.find(db, guild, "wallet", player):
        _keep_cooldowns(db, server, now, player, wallet.id)
        ledger.post(db, guild, now, [Transfer(wallet.id, MINT, wallet.balance, "erasure")])
    holds.lift(db, guild, fingerprint, "erasing")
    personal.erase(db, guild, player, wallet.id if wallet else None, alias)
    return True


def _keep_cooldowns(db: Db, server: Server, now: float, player: Player, wallet: int) -> None:
    """Keeps the cooldowns under a fingerprint, so that erasing oneself does not bring free chips."""
    fingerprint, claimed = server.fingerprint(player), claims.load(db, server.id, wallet)
    held = holds.in_force(db, server.id, fingerprint, now)
    cooldowns: dict[holds.Hold, float] = {
        "started": held.get("erased", now + REMEMBER_DAYS * DAY),
        "daily": claimed.daily_due,
        "top-up": claimed.top_up_due,
        "gifts": claims.last_received(db, server.id, wallet) + gifts.LIMIT_SECONDS,
        **challenges.hold_until(db, server, now, wallet),
    }
    for kind, until in cooldowns.items():
        if until > max(now, held.get(kind, 0)):
            holds.put(db, server.id, fingerprint, kind, until)
