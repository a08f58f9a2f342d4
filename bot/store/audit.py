"""Proves that no chip was lost, made or spent twice, and that the erased are gone."""

from collections import Counter
from collections.abc import Iterator

from bot.blackjack.chips import Chips
from bot.store import personal, runs, servers, tables, tournaments
from bot.store.database import Db
from bot.tournament.heat import Heat


def faults(db: Db) -> Iterator[str]:
    for check in (_sums, _balances, _house, _escrows, _stacks, _erasures):
        yield from check(db)


def summary(db: Db) -> str:
    [counts] = db.execute(
        "SELECT (SELECT count(*) FROM servers), (SELECT count(*) FROM accounts), (SELECT count(*) FROM transfers)"
    )
    return "servers: {:,}, accounts: {:,}, transfers: {:,}".format(*counts)


def _sums(db: Db) -> Iterator[str]:
    for guild, total in db.execute("SELECT guild, sum(balance) AS total FROM accounts GROUP BY 1 HAVING total"):
        yield f"server {guild}: its accounts sum to {Chips(total)}, not 0"
    for guild, kind, owner in db.execute(
        "SELECT guild, kind, owner FROM accounts WHERE balance < 0 AND kind NOT IN ('house', 'mint')"
    ):
        yield f"server {guild}: {kind} {owner} is below zero"


def _balances(db: Db) -> Iterator[str]:
    for guild, account, gap in db.execute(
        """SELECT guild, id, sum(amount) AS gap FROM (
               SELECT guild, id, balance AS amount FROM accounts
               UNION ALL SELECT guild, source, amount FROM transfers
               UNION ALL SELECT guild, target, -amount FROM transfers)
           GROUP BY 1, 2 HAVING gap"""
    ):
        yield f"server {guild}: account {account} differs from its transfers by {Chips(gap)}"


def _house(db: Db) -> Iterator[str]:
    for guild, gap in db.execute(
        """SELECT guild, sum(amount) AS gap FROM (
               SELECT guild, balance AS amount FROM accounts WHERE kind = 'house'
               UNION ALL SELECT guild, json_extract(value, '$[1]') FROM rounds, json_each(players)
               WHERE tournament IS NULL)
           GROUP BY 1 HAVING gap"""
    ):
        yield f"server {guild}: the house differs from the recorded rounds by {Chips(gap)}"


def _escrows(db: Db) -> Iterator[str]:
    """Each escrow and prize pool holds just what is staked there, player by player."""
    due: Counter[tuple[int, str, int]] = Counter()
    staked: Counter[tuple[int, int, int]] = Counter()
    for row in tables.every(db):
        if (table := row.table) is None:
            yield f"server {row.guild}: the snapshot of table {row.id} cannot be read"
            continue
        for player, stake in table.escrow.items():
            due[row.guild, "escrow", row.id] += stake
            staked[row.guild, player, row.id] = stake
    for guild in servers.guilds(db):
        for event in tournaments.every(db, guild):
            due[guild, "pool", event.number] = event.held
            for player, entrant in ({} if event.over or event.window else event.entrants).items():
                staked[guild, player, -event.number] = entrant.paid
            for entry in runs.unsettled(db, guild, event.number):
                staked[guild, entry.player, -event.number] = entry.paid
            prizes = event.window.paid_out if event.window else sum(placing.prize for placing in event.placings)
            if event.status == "finished" and prizes != event.pool:
                yield f"server {guild}: tournament {event.number} paid {Chips(prizes)} of {Chips(event.pool)}"
    for guild, kind, owner, balance in db.execute(
        "SELECT guild, kind, owner, balance FROM accounts WHERE kind IN ('escrow', 'pool')"
    ):
        due[guild, kind, owner] -= balance
    for guild, player, table_id, amount in db.execute("SELECT guild, player, table_id, amount FROM stakes"):
        staked[guild, player, table_id] -= amount
    for (guild, kind, owner), gap in due.items():
        if gap:
            yield f"server {guild}: {kind} {owner} differs from its stakes by {Chips(-gap)}"
    for (guild, player, table_id), gap in staked.items():
        if gap:
            yield f"server {guild}: the stake listed for {player} at {table_id} is off by {Chips(-gap)}"


def _stacks(db: Db) -> Iterator[str]:
    """A tournament table's stacks have moved by just what its recorded rounds paid."""
    recorded = {
        (guild, table): net
        for guild, table, net in db.execute(
            """SELECT guild, table_id, sum(json_extract(value, '$[1]')) FROM rounds, json_each(players)
               WHERE tournament IS NOT NULL GROUP BY 1, 2"""
        )
    }
    for row in tables.every(db):
        if isinstance(heat := row.table, Heat):
            start = heat.setup.stack
            moved = sum(
                r.stack - start - r.rebought + (r.playoff[-1] - start if r.playoff else 0) for r in heat.contestants
            )
            if gap := moved - recorded.get((row.guild, row.id), 0):
                yield f"server {row.guild}: the stacks of heat {row.id} differ from its rounds by {Chips(gap)}"


def _erasures(db: Db) -> Iterator[str]:
    for guild, table in personal.left_behind(db):
        yield f"server {guild}: {table} still holds rows of an erased player"
