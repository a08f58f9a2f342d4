"""Turns recorded rounds into histories, totals, challenges and careers, a little later, so no click waits for it."""

import asyncio
import logging
from collections import defaultdict
from functools import partial

from bot.blackjack.chips import Player
from bot.blackjack.record import Record
from bot.blackjack.replay import steps
from bot.blackjack.round import Phase
from bot.blackjack.settlement import Outcome
from bot.casino.calendar import day_of, end_of_week, week_of
from bot.casino.casino import Casino
from bot.casino.coaching import coach
from bot.casino.economy import challenges
from bot.casino.records import career
from bot.casino.records.lookout import Lookout, Outlook
from bot.casino.session import Session
from bot.casino.settings import Server
from bot.casino.worker import Worker
from bot.store import bulletins, careers, ledger, members, rounds, statistics
from bot.store.database import Db
from bot.store.rounds import StoredRound
from bot.store.statistics import ALL_TIME, Played, Totals
from bot.strategy.summary import Summary, summarise
from bot.table.table import Table

DELAY_SECONDS = 15
# With this many tables in use, urgent rounds wait a moment to share a tally. Seeing a result and betting takes longer.
BUSY_TABLES, BUSY_DELAY_SECONDS = 20, 0.75
# Rounds in one transaction: few enough that a click never waits long behind them.
BATCH = 64
# They share their commits. With more, the clicks would wait for a whole bot's tallies at once.
SERVERS_AT_ONCE = 8
# They cost less in a row, and a click waits for no more than this many.
REPLAYS_IN_A_ROW = 16
# The pause between two slices of past play.
SLICE_SECONDS = 0.05

log = logging.getLogger(__name__)


def periods(server: Server, at: float) -> tuple[str, str, str]:
    """All time, the season and the week."""
    return ALL_TIME, f"s{server.season}", week_of(server, at)


class Statistician:
    def __init__(self, casino: Casino) -> None:
        self._casino, self._lookout = casino, Lookout()
        self._tallies = Worker(casino.background, "the statistics of server", self._tally_some)
        self._past_play = Worker(casino.background, "the past play of server", self._count_past_play)
        self._turns = asyncio.Semaphore(SERVERS_AT_ONCE)
        casino.watchers.append(self._watch)

    def wake(self) -> None:
        """Takes up what was left undone when the bot last stopped."""
        self._casino.soon(self._resume)

    async def tally(self, guild: int) -> None:
        """Before showing figures. It does one batch, which on all but the busiest servers is everything."""
        if guild in self._tallies:
            await self._casino.attempt(partial(self._tally_batch, guild))

    async def catch_up(self, guild: int) -> None:
        """For figures that must be complete. It raises if they cannot be made so."""
        while await self._tally_batch(guild) == BATCH:
            pass

    async def _resume(self) -> None:
        behind = await self._casino.store.read(rounds.guilds_with_untallied)
        for place, guild in enumerate(behind):
            self._tallies.wake(guild, DELAY_SECONDS * place / len(behind))
        for place, guild in enumerate(await self._casino.store.read(careers.guilds_with_uncounted)):
            self._past_play.wake(guild, place * SLICE_SECONDS)

    def _watch(self, session: Session, before: Table) -> None:
        table, round_ = session.table, session.table.round
        if round_ is None or not round_.over or not (before.in_play or table.deals > before.deals):
            return
        counts = table.tournament is None and round_.phase == Phase.SETTLED
        # On the second, so that many servers' tallies share a commit.
        delay = DELAY_SECONDS - self._casino.clock() % 1
        # What a round has earned must be there for the next result to name.
        if counts and self._casino.store.is_crowded:
            # The clicks come first. A reward is still named, if a result or two later.
            self._lookout.lose_sight(session.guild, round_)
        elif counts and self._lookout.may_have_earned(session.server, self._casino.clock(), table.number, round_):
            delay = BUSY_DELAY_SECONDS if len(self._casino.sessions) >= BUSY_TABLES else 0
        self._tallies.wake(session.guild, delay)

    async def _tally_some(self, guild: int) -> float | None:
        if self._casino.outages.is_overloaded:
            return self._casino.clock() + DELAY_SECONDS
        async with self._turns:
            return self._casino.clock() if await self._tally_batch(guild) == BATCH else None

    async def _count_past_play(self, guild: int) -> float | None:
        if not await career.count_past_play(self._casino, guild):
            return None
        # Servers take turns, so that many together are no more load than one.
        return self._casino.clock() + SLICE_SECONDS * len(list(self._past_play))

    async def _tally_batch(self, guild: int) -> int:
        """Returns its size."""
        filed = await self._casino.store.read(lambda db: rounds.untallied(db, guild, BATCH))
        summaries: dict[int, list[Summary]] = {}
        names: dict[Player, str] = {}
        for count, each in enumerate(filed, 1):
            if each.tournament is None and not each.record.get("void"):
                summaries[each.number] = await _summaries(guild, each)
            if session := self._casino.sessions.get((guild, each.table)):
                names |= session.table.names
            if count % REPLAYS_IN_A_ROW == 0:
                await asyncio.sleep(0)
        if not filed:
            return 0
        enter = partial(_enter, filed=filed, summaries=summaries, names=names)
        outlooks = await self._casino.transact(guild, enter, light=True)
        self._lookout.learn(outlooks, set(summaries))
        return len(filed)


async def _summaries(guild: int, filed: StoredRound) -> list[Summary]:
    nets = [seat.net for seat in filed.seats]
    try:
        record = Record.model_validate(filed.record)
        return summarise(list(steps(record)), await coach(record.rules), nets)
    except Exception as error:
        # Whatever is wrong with this round, every later one must still be tallied.
        log.warning(
            "Round %s of server %s cannot be replayed, so only its payout counts: %r", filed.number, guild, error
        )
        return [Summary(net) for net in nets]


def _enter(
    db: Db,
    server: Server,
    now: float,
    *,
    filed: list[StoredRound],
    summaries: dict[int, list[Summary]],
    names: dict[Player, str],
) -> dict[Player, Outlook]:
    """Returns how each player now stands."""
    guild = server.id
    new = statistics.mark_tallied(db, guild, [each.number for each in filed])
    owners = ledger.owners(db, guild, list({seat.wallet for each in filed for seat in each.seats}))
    plays, habits, totals = [], [], []
    weeks: dict[str, StoredRound] = {}
    days: defaultdict[int, dict[str, list[Summary]]] = defaultdict(dict)
    for each in filed:
        spans, day = periods(server, each.at), day_of(server, each.at)
        for index, seat in enumerate(each.seats):
            if each.number not in new or seat.wallet not in owners:
                continue
            plays.append((seat.wallet, Played(each.number, each.at, seat.net, seat.balance)))
            if each.number in summaries:
                summary = summaries[each.number][index]
                habits += [(seat.wallet, mistake) for mistake in summary.own_mistakes]
                weeks.setdefault(spans[-1], each)
                days[seat.wallet].setdefault(day, []).append(summary)
                totals.append((spans, seat.wallet, _totals(each.number, summary)))
    for week, first in weeks.items():
        bulletins.add_week(db, guild, now, week, end_of_week(server, first.at), first.number)
    statistics.add_plays(db, guild, plays)
    statistics.add_habits(db, guild, habits)
    members.save_seen(db, guild, {player: names.get(player, "") for player in owners.values()})
    statistics.add_rounds(db, guild, totals)
    return {owners[w]: _advance(db, server, now, owners[w], w, played) for w, played in days.items()}


def _advance(
    db: Db, server: Server, now: float, player: Player, wallet: int, days: dict[str, list[Summary]]
) -> Outlook:
    before = after = careers.load(db, server.id, wallet)
    for day, played in days.items():
        for each in played:
            after = career.after(after, day, each)
        set_that_day = challenges.advance(db, server, now, player, wallet, day, played)
        if set_that_day and all(challenge.paid for challenge in set_that_day):
            after = career.with_feats(after, ["hat-trick"])
    career.save(db, server.id, wallet, before, after)
    return Outlook(server, day, after, [(each.goal, each.progress) for each in set_that_day if not each.paid])


def _totals(number: int, played: Summary) -> Totals:
    net, paid = played.net, [hand.paid for hand in played.hands]
    won = max(net * 100 // played.opening, 0) if played.opening else 0
    return Totals(
        rounds=1,
        hands=len(paid),
        wins=sum([each > 0 for each in paid]),
        losses=sum([each < 0 for each in paid]),
        blackjacks=sum([hand.outcome == Outcome.BLACKJACK for hand in played.hands]),
        net=net,
        best_win=max(net, 0),
        streak=(net > 0) - (net < 0),
        best_streak=int(net > 0),
        worst_streak=int(net < 0),
        edge=played.review.edge,
        mistakes=played.review.cost,
        moves=played.moves,
        wrong_moves=played.wrong_moves,
        best_round=number if won else 0,
        best_return=won,
    )
