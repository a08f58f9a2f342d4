"""Backups, and moving servers between databases."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from bot.refusal import Refusal
from bot.store import rows, servers
from bot.store.connections import connect_to_read, create_private
from bot.store.database import Db

# Set in every backup, so that the mark goes wherever the file is copied.
IS_BACKUP = "is_backup"


def back_up(database: Path, target: Path) -> None:
    """A consistent copy of a live database. It appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with closing(connect_to_read(database)) as source:
            create_private(partial)
            with closing(sqlite3.connect(partial, isolation_level=None)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                servers.set_note(copy, IS_BACKUP, "1")
        partial.replace(target)
    except sqlite3.Error as error:
        raise Refusal("The backup to {path} failed: {cause}.", path=target, cause=error) from None
    finally:
        partial.unlink(missing_ok=True)


def move(source: Db, target: Db, guilds: Iterable[int]) -> None:
    """Copies, then deletes. After a crash between the two, running it again finishes the move.

    Servers from a backup must stay marked as such, so they never share a file with live ones.
    """
    from_backup = servers.note(source, IS_BACKUP)
    if not servers.guilds(target):
        servers.set_note(target, IS_BACKUP, from_backup)
    if servers.note(target, IS_BACKUP) != from_backup:
        raise Refusal(
            "One of these is a backup, and the other is in use. Name a new file with --to. "
            "If these servers have moved since the backup was made, delete that file afterwards."
        )
    for guild in guilds:
        if servers.load(target, guild) is None:
            _copy(source, target, guild)
        elif any(
            _digest(source, table, guild) != _digest(target, table, guild) for table in rows.server_tables(source)
        ):
            raise Refusal("Both databases hold server {guild}, with different data. It was left in both.", guild=guild)
        with source:
            source.execute("BEGIN IMMEDIATE")
            for table in rows.server_tables(source):
                source.execute(f"DELETE FROM {table} WHERE guild = ?", (guild,))


def _copy(source: Db, target: Db, guild: int) -> None:
    # Transfers go before accounts, so that posting them again changes no balance.
    with target:
        target.execute("BEGIN IMMEDIATE")
        for table in sorted(rows.server_tables(source), key=lambda table: table != "transfers"):
            columns = rows.columns_of(source, table)
            insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
            target.executemany(insert, _rows_of(source, table, guild))


def _rows_of(db: Db, table: str, guild: int) -> sqlite3.Cursor:
    return db.execute(f"SELECT {', '.join(rows.columns_of(db, table))} FROM {table} WHERE guild = ?", (guild,))


def _digest(db: Db, table: str, guild: int) -> int:
    """The same for the same rows in any order."""
    return sum(map(hash, _rows_of(db, table, guild)))
