"""Everything that is kept about one player: reading it out, and erasing it."""

from typing import Any

from bot.blackjack.chips import Player
from bot.store.database import Db


def servers_of(db: Db, player: Player) -> list[int]:
    rows = db.execute(
        "SELECT guild FROM servers CROSS JOIN accounts USING (guild) WHERE kind = 'wallet' AND owner = ?", (player,)
    )
    return [guild for (guild,) in rows]


def read_out(db: Db, guild: int, wallet: int) -> dict[str, list[dict[str, Any]]]:
    queries = {
        "transfers": """SELECT at, iif(target = ?2, amount, -amount) AS amount, reason, about FROM transfers
                        WHERE guild = ?1 AND (source = ?2 OR target = ?2)""",
        "rounds": "SELECT round, at, net, balance FROM plays WHERE guild = ?1 AND wallet = ?2",
        "totals": "SELECT * FROM totals WHERE guild = ?1 AND wallet = ?2",
        "habits": "SELECT habit, times, cost FROM habits WHERE guild = ?1 AND wallet = ?2",
        "handouts": "SELECT * FROM purses WHERE guild = ?1 AND wallet = ?2",
        "rulings": """SELECT number, at, kind, staff = ?2 AS made_by_you, round, amount, reason FROM rulings
                      WHERE guild = ?1 AND (player = ?2 OR staff = ?2)""",
    }
    found = {}
    for name, query in queries.items():
        rows = db.execute(query, (guild, wallet))
        columns = [column for column, *_ in rows.description]
        found[name] = [dict(zip(columns, row, strict=True)) for row in rows]
    return found


def request(db: Db, guild: int, player: Player) -> None:
    db.execute("INSERT OR IGNORE INTO erasures VALUES (?, ?)", (guild, player))


def requests(db: Db) -> list[tuple[int, Player]]:
    return db.execute("SELECT guild, player FROM erasures").fetchall()


def periods(db: Db, guild: int) -> list[str]:
    """Skips along the key, where DISTINCT would read every row."""
    found = [""]
    query = "SELECT min(period) FROM totals WHERE guild = ? AND period > ?"
    while period := db.execute(query, (guild, found[-1])).fetchall()[0][0]:
        found.append(period)
    return found[1:]


def erase(db: Db, guild: int, player: Player, wallet: int) -> None:
    """The wallet's number stays in the ledger and in shared rounds, but nothing says whose it was."""
    values = {"guild": guild, "player": player, "wallet": wallet}
    db.executemany(
        "DELETE FROM totals WHERE guild = ? AND period = ? AND wallet = ?",
        [(guild, period, wallet) for period in periods(db, guild)],
    )
    for statement in (
        "UPDATE accounts SET owner = NULL WHERE guild = :guild AND id = :wallet",
        "DELETE FROM plays WHERE guild = :guild AND wallet = :wallet",
        "DELETE FROM habits WHERE guild = :guild AND wallet = :wallet",
        "DELETE FROM purses WHERE guild = :guild AND wallet = :wallet",
        "UPDATE rulings SET reason = '' WHERE guild = :guild AND (player = :wallet OR instr(reason, :player))",
        "DELETE FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :player)",
        "DELETE FROM imports WHERE guild = :guild AND player = :player",
        "DELETE FROM erasures WHERE guild = :guild AND player = :player",
    ):
        db.execute(statement, values)
