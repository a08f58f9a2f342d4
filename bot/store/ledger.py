"""Accounts and transfers. A balance changes only by a transfer, inside the database."""

import sqlite3
from collections.abc import Iterable
from typing import Literal, TypeAlias

from bot.blackjack.chips import Player
from bot.refusal import Refusal
from bot.store import rows
from bot.store.database import Db
from bot.value import Value

Kind: TypeAlias = Literal["wallet", "escrow", "pool", "house", "mint"]

# Every server's first two accounts.
MINT, HOUSE = 1, 2
TRANSFER_COLUMNS = "guild, at, source, target, amount, reason, about"


class Account(Value):
    id: int
    balance: int


class Transfer(Value):
    source: int
    target: int
    amount: int  # a negative one runs the other way, and 0 is left out
    reason: str
    about: int | None = None


def find(db: Db, guild: int, kind: Kind, owner: int) -> Account | None:
    query = "SELECT id, balance FROM accounts WHERE guild = ? AND kind = ? AND owner = ?"
    found = db.execute(query, (guild, kind, owner)).fetchall()
    return Account(*found[0]) if found else None


def open_account(db: Db, guild: int, kind: Kind, owner: int) -> Account:
    [(number,)] = db.execute(
        """INSERT INTO accounts (guild, id, kind, owner)
           VALUES (:guild, coalesce((SELECT max(id) FROM accounts WHERE guild = :guild), 0) + 1, :kind, :owner)
           RETURNING id""",
        {"guild": guild, "kind": kind, "owner": owner},
    )
    return Account(number, 0)


def account(db: Db, guild: int, kind: Kind, owner: int) -> Account:
    return find(db, guild, kind, owner) or open_account(db, guild, kind, owner)


def owner_of(db: Db, guild: int, wallet: int) -> Player | None:
    """None for a player who has been erased."""
    return owners(db, guild, [wallet]).get(wallet)


def owners(db: Db, guild: int, wallets: list[int]) -> dict[int, Player]:
    """By wallet, without players who have been erased."""
    found = db.execute(
        """SELECT value, owner FROM json_each(?) CROSS JOIN accounts ON guild = ? AND accounts.id = value
           WHERE kind = 'wallet' AND owner IS NOT NULL""",
        (str(wallets), guild),
    )
    return dict(found)


def post(db: Db, guild: int, now: float, transfers: Iterable[Transfer]) -> None:
    at = int(now)
    entries = [
        (guild, at, each.source, each.target, each.amount, each.reason, each.about)
        if each.amount > 0
        else (guild, at, each.target, each.source, -each.amount, each.reason, each.about)
        for each in transfers
        if each.amount
    ]
    try:
        db.executemany(f"INSERT INTO transfers ({TRANSFER_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", entries)
    except sqlite3.IntegrityError as error:
        if "overdrawn" in str(error):
            raise Refusal("There are not enough chips for that.") from None
        if "minted_out" in str(error):
            raise Refusal("This server holds as many chips as it can. Staff can start a new season.") from None
        raise


def set_stakes(db: Db, guild: int, table: int, stakes: dict[Player, int]) -> None:
    for player, amount in stakes.items():
        if amount:
            db.execute(
                "INSERT OR REPLACE INTO stakes (guild, player, table_id, amount) VALUES (?, ?, ?, ?)",
                (guild, player, table, amount),
            )
        else:
            db.execute("DELETE FROM stakes WHERE guild = ? AND player = ? AND table_id = ?", (guild, player, table))


def stakes_of(db: Db, guild: int, player: Player) -> dict[int, int]:
    """By table."""
    return dict(db.execute("SELECT table_id, amount FROM stakes WHERE guild = ? AND player = ?", (guild, player)))


def stakes_on(db: Db, guild: int, table: int) -> dict[Player, int]:
    return dict(db.execute("SELECT player, amount FROM stakes WHERE guild = ? AND table_id = ?", (guild, table)))


def staked_by_wallet(db: Db, guild: int) -> dict[int, int]:
    select = """SELECT id, sum(amount) FROM stakes CROSS JOIN accounts USING (guild)
                WHERE guild = :guild AND kind = 'wallet' AND owner = player GROUP BY player"""
    return dict(rows.pairs(db, select, {"guild": guild}))
