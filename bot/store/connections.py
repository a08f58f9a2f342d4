"""Opening a database's file: in private, with the schema checked, and by one writer at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

from bot.refusal import Refusal
from bot.store.schema import check_version, is_current, migrate

# The first with STRICT tables.
OLDEST_SQLITE = (3, 37)
# A locked database must be reported well within the 3 s that Discord gives a reply.
BUSY_SECONDS = 0.5


def create_private(path: Path) -> None:
    """Only its owner may read a file that holds live seeds. SQLite gives its side files the same mode."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if not path.exists():
        path.touch(mode=0o600)
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        if file.exists() and file.stat().st_mode & 0o077:
            file.chmod(0o600)


def connect(path: Path) -> sqlite3.Connection:
    """The one writing connection, with the schema up to date."""
    create_private(path)
    with _opening(path, "rw") as db:
        check_version(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA temp_store = MEMORY")
        # 16 MB holds the busy tables, and nothing is written before the commit.
        db.execute("PRAGMA cache_size = -16000")
        db.execute("PRAGMA cache_spill = OFF")
        # The same pages change again and again, so a longer log means less to copy. It costs no durability.
        db.execute("PRAGMA wal_autocheckpoint = 4000")
        migrate(db)
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    if not path.is_file():
        raise Refusal("There is no database at {path}. Name it with --database.", path=path)
    with _opening(path, "ro") as db:
        if check_version(db, path) == 0:
            raise Refusal("{path} is not a Croupier database.", path=path)
    return db


@contextmanager
def _opening(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            "This Python has SQLite {version}, and Croupier needs {oldest} or later. "
            "Use a newer system, a Python from python.org or uv, or the Docker image.",
            version=sqlite3.sqlite_version,
            oldest=".".join(map(str, OLDEST_SQLITE)),
        )
    db = None
    try:
        uri = f"{path.resolve().as_uri()}?mode={mode}"
        db = sqlite3.connect(
            uri, timeout=BUSY_SECONDS, isolation_level=None, cached_statements=256, uri=True, check_same_thread=False
        )
        yield db
    except (sqlite3.Error, Refusal) as error:
        if db:
            db.close()
        if isinstance(error, Refusal):
            raise
        raise Refusal("The database at {path} cannot be opened: {cause}.", path=path, cause=error) from None


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One consistent view for a command-line tool, whether or not the bot is running.

    A database of an earlier release is read through a migrated copy, so that release can still open it.
    """
    # SQLite keeps a database with no name in a temporary file, which it deletes.
    with closing(connect_to_read(path)) as stored, closing(sqlite3.connect("", isolation_level=None)) as copy:
        try:
            db = stored if is_current(stored) else copy
            if db is copy:
                stored.backup(copy)
                migrate(copy)
            db.execute("BEGIN")
            yield db
        except sqlite3.DatabaseError as error:
            raise Refusal("The database at {path} cannot be read: {cause}.", path=path, cause=error) from None


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Two writers can corrupt a WAL database, and would deal from the same shoes."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    lock = filelock.FileLock(f"{path.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Refusal("Another Croupier process is using {path}. Stop it first.", path=path) from None
    try:
        yield
    finally:
        lock.release()
