"""What is worked out from the rounds: each player's history, totals and habits."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from bot.store import rows
from bot.store.database import Db
from bot.strategy.review import Habit, Mistake

ALL_TIME = "all"
_SUMS = ", ".join(
    f"{column} = {column} + excluded.{column}"
    for column in ("rounds", "hands", "wins", "losses", "blackjacks", "net", "edge", "mistakes", "moves", "wrong_moves")
)
# A tie neither extends a streak nor ends it.
_STREAK = "iif(streak * excluded.streak < 0, excluded.streak, streak + excluded.streak)"


class Totals(NamedTuple):
    rounds: int = 0
    hands: int = 0
    wins: int = 0
    losses: int = 0
    blackjacks: int = 0
    net: int = 0
    best_win: int = 0
    streak: int = 0
    best_streak: int = 0
    worst_streak: int = 0
    edge: float = 0
    mistakes: int = 0
    points: int = 0
    closing: int | None = None
    moves: int = 0  # that they chose themselves
    wrong_moves: int = 0
    best_round: int = 0  # the one that won the most for its stake
    best_return: int = 0  # what it won on a hundred


class Played(NamedTuple):
    round: int
    at: int
    net: int
    balance: int | None


class HabitCost(NamedTuple):
    habit: Habit
    times: int
    cost: int


def totals(db: Db, guild: int, period: str, wallet: int) -> Totals:
    return rows.load(db, "totals", Totals, guild=guild, period=period, wallet=wallet) or Totals()


def add_rounds(db: Db, guild: int, played: Iterable[tuple[tuple[str, str, str], int, Totals]]) -> None:
    """Each is its periods, its player's wallet and the totals of that one round. The oldest comes first."""
    db.executemany(
        f"""INSERT INTO totals (guild, period, wallet, {rows.columns(Totals)})
            SELECT ?, column1, ?{", ?" * len(Totals._fields)} FROM (VALUES (?), (?), (?)) WHERE TRUE
            ON CONFLICT DO UPDATE SET {_SUMS},
                best_win = max(best_win, excluded.best_win),
                streak = {_STREAK},
                best_streak = max(best_streak, {_STREAK}),
                worst_streak = max(worst_streak, -{_STREAK}),
                best_round = iif(excluded.best_return > best_return, excluded.best_round, best_round),
                best_return = max(best_return, excluded.best_return)""",
        [(guild, wallet, *round_, *periods) for periods, wallet, round_ in played],
    )


def mark_tallied(db: Db, guild: int, numbers: list[int]) -> set[int]:
    """Returns those that were not tallied before, so that none counts twice."""
    marked = db.execute(
        """UPDATE rounds SET tallied = 1
           WHERE guild = ? AND number IN (SELECT value FROM json_each(?)) AND tallied = 0 RETURNING number""",
        (guild, str(numbers)),
    )
    return {number for (number,) in marked}


def add_plays(db: Db, guild: int, plays: Iterable[tuple[int, Played]]) -> None:
    """Each with its player's wallet."""
    db.executemany(
        "INSERT OR IGNORE INTO plays (guild, wallet, round, at, net, balance) VALUES (?, ?, ?, ?, ?, ?)",
        [(guild, wallet, play.round, play.at, play.net, play.balance) for wallet, play in plays],
    )


def add_habits(db: Db, guild: int, mistakes: Iterable[tuple[int, Mistake]]) -> None:
    """Each with its player's wallet."""
    db.executemany(
        """INSERT INTO habits (guild, wallet, kind, total, upcard, played, best, times, cost)
           VALUES (:guild, :wallet, coalesce(:kind, ''), :total, :upcard, :played, :best, 1, :cost)
           ON CONFLICT DO UPDATE SET times = times + 1, cost = cost + excluded.cost""",
        [
            mistake.habit._asdict() | {"guild": guild, "wallet": wallet, "cost": mistake.cost}
            for wallet, mistake in mistakes
        ],
    )


def add_points(db: Db, guild: int, periods: Iterable[str], points: list[tuple[int, int]]) -> None:
    db.executemany(
        """INSERT INTO totals (guild, period, wallet, points) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET points = points + excluded.points""",
        [(guild, period, *won) for period in periods for won in points],
    )


def costliest_habits(db: Db, guild: int, wallet: int, most: int) -> list[HabitCost]:
    found = db.execute(
        """SELECT nullif(kind, '') AS kind, total, upcard, played, best, times, cost FROM habits
           WHERE guild = ? AND wallet = ? ORDER BY cost DESC LIMIT ?""",
        (guild, wallet, most),
    )
    return [HabitCost(times=row.pop("times"), cost=row.pop("cost"), habit=Habit(**row)) for row in rows.as_dicts(found)]


def cost_of_habits(db: Db, guild: int, wallet: int) -> int:
    [(cost,)] = db.execute("SELECT coalesce(sum(cost), 0) FROM habits WHERE guild = ? AND wallet = ?", (guild, wallet))
    return int(cost)


def balance_before(db: Db, guild: int, wallet: int, number: int) -> int | None:
    """What the player's last cash round before this one left them."""
    found = db.execute(
        """SELECT balance FROM plays WHERE guild = ? AND wallet = ? AND round < ? AND balance IS NOT NULL
           ORDER BY round DESC LIMIT 1""",
        (guild, wallet, number),
    )
    return next((balance for (balance,) in found), None)


def history(db: Db, guild: int, wallet: int, skip: int = 0, most: int = -1, oldest: bool = False) -> list[Played]:
    """Newest first, or else `oldest`."""
    found = db.execute(
        f"""SELECT round, at, net, balance FROM plays WHERE guild = ? AND wallet = ?
            ORDER BY round {"ASC" if oldest else "DESC"} LIMIT ?, ?""",
        (guild, wallet, skip, most),
    )
    return rows.read(Played, found)


def bankrolls(db: Db, guild: int, wallet: int, every: int) -> list[tuple[int, int]]:
    """The time and the balance after one in `every` of a player's rounds, oldest first."""
    own, values = "FROM plays WHERE guild = :guild AND wallet = :wallet", {"guild": guild, "wallet": wallet}
    [(numbers,)] = db.execute(f"SELECT json_group_array(round) {own} AND balance IS NOT NULL", values)
    select = f"SELECT at, balance {own} AND round IN (SELECT value FROM json_each(:chosen)) ORDER BY round"
    return rows.pairs(db, select, values | {"chosen": str(sorted(msgspec.json.decode(numbers))[::every])})


def has_totals(db: Db, guild: int, period: str) -> bool:
    query = "SELECT 1 FROM totals WHERE guild = ? AND period = ? AND rounds > 0 LIMIT 1"
    return bool(db.execute(query, (guild, period)).fetchall())


def turnout(db: Db, guild: int, period: str) -> tuple[int, int]:
    """The hands that were played, and by how many players."""
    query = "SELECT coalesce(sum(hands), 0), count(*) FROM totals WHERE guild = ? AND period = ? AND hands > 0"
    [(hands, players)] = db.execute(query, (guild, period))
    return hands, players
