"""Reads and commits. Jobs that queue during one commit share the next, and a job that is refused fails alone."""

import asyncio
import logging
import sqlite3
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

import aiosqlite

from bot.refusal import N_, Refusal
from bot.store.connections import connect, connect_to_read

T = TypeVar("T")
Db: TypeAlias = sqlite3.Connection
Job: TypeAlias = Callable[[Db], T]

# This many jobs in one commit mean that the process is busy.
CROWD = 16
# A commit takes no more jobs than this, and starts none once its heavy ones have used this much CPU time.
MOST_JOBS, MOST_SECONDS = 256, 0.1
# The turns of the event loop that take a click from the gateway to the queue.
TURNS_TO_QUEUE = 4
# With these, SQLite may have dropped the whole transaction. Any other error is its job's own.
_DISK_FAULTS = {
    getattr(sqlite3, f"SQLITE_{name}")
    for name in ("BUSY", "CANTOPEN", "CORRUPT", "FULL", "IOERR", "NOMEM", "NOTADB", "PROTOCOL", "READONLY")
}

log = logging.getLogger(__name__)


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("The bank cannot save right now, so nothing was changed. Try again in a moment."))


class TooLate(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That took too long to reach the dealer, so nothing was changed. Try again."))


class _Write(NamedTuple):
    job: Job[Any]
    light: bool
    is_wanted: Callable[[], bool] | None
    follow: Callable[[Any], None] | None
    result: asyncio.Future[Any]

    def end(self, outcome: object) -> None:
        if self.follow:
            try:
                self.follow(outcome)
            except Exception:
                log.exception("A commit could not be followed up")
        if self.result.cancelled():
            return
        if isinstance(outcome, Exception):
            self.result.set_exception(outcome)
        else:
            self.result.set_result(outcome)


class _Batch:
    """The jobs of one commit."""

    def __init__(self) -> None:
        self.outcomes: list[Any] = []  # a result or an error for each job that was run
        self.changed = False
        self._spent = 0.0

    def whole(self, writes: list[_Write], db: Db) -> None:
        self.begin(db)
        try:
            self.work(writes, db)
            self.commit(db)
        finally:
            db.rollback()

    def begin(self, db: Db) -> None:
        db.execute("BEGIN IMMEDIATE")

    def work(self, writes: list[_Write], db: Db) -> None:
        for write in writes:
            if self.outcomes and self._spent > MOST_SECONDS:
                return
            if write.light:
                self.outcomes.append(self._alone(write.job, db))
                continue
            # Not the wall's time: waiting for a busy loop must not make the batches smaller.
            began = time.thread_time()
            self.outcomes.append(self._alone(write.job, db))
            self._spent += time.thread_time() - began

    def _alone(self, job: Job[Any], db: Db) -> Any:
        before = db.total_changes
        db.execute("SAVEPOINT job")
        try:
            outcome = job(db)
            self.changed = self.changed or db.total_changes != before
        except Exception as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS:
                raise
            db.execute("ROLLBACK TO job")
            outcome = error
        db.execute("RELEASE job")
        return outcome

    def commit(self, db: Db) -> None:
        db.execute("COMMIT" if self.changed else "ROLLBACK")


class _Connection(aiosqlite.Connection):
    async def run(self, job: Job[T]) -> T:
        """Runs a whole job on the connection's thread: one hop, however many statements."""
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def transact(self, writes: list[_Write]) -> _Batch:
        batch = _Batch()
        if len(writes) < CROWD:
            await self.run(partial(batch.whole, writes))
            return batch
        # Under load, two threads would pass the interpreter back and forth at every statement, which costs a
        # tenth of a click. So light jobs run here, in memory. The waits for the lock and the disk do not.
        await self.run(batch.begin)
        try:
            for light, some in groupby(writes, lambda write: write.light):
                if light:
                    batch.work(list(some), self._conn)
                else:
                    await self.run(partial(batch.work, list(some)))
            await self.run(batch.commit)
        except BaseException:
            await self.run(lambda db: db.rollback())
            raise
        return batch


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.commits = 0  # that changed something
        self.healthy = True
        self.is_crowded = False  # whether the last commit's jobs came faster than they could be committed
        self._writer = _Connection(partial(connect, path), 64)
        self._reader = _Connection(partial(connect_to_read, path), 64)
        self._scanner = _Connection(partial(connect_to_read, path), 64)
        self._queue: deque[_Write] = deque()
        self._conditions: WeakKeyDictionary[Any, Callable[[], bool]] = WeakKeyDictionary()
        self._flusher: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    async def open(self) -> None:
        await self._writer
        await self._reader
        await self._scanner

    async def __aenter__(self) -> Self:
        await self.open()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Finishes the commits in flight first."""
        if self._flusher:
            await asyncio.wait([self._flusher])
        for connection in (self._scanner, self._reader, self._writer):
            await connection.close()

    @property
    def backlog(self) -> int:
        return len(self._queue)

    def only_while(self, is_wanted: Callable[[], bool]) -> None:
        """From now on, a write by the current task fails with `TooLate` if it is not wanted when its turn comes."""
        self._conditions[asyncio.current_task()] = is_wanted

    def write(
        self, job: Job[T], light: bool = False, follow: Callable[[T | Exception], None] | None = None
    ) -> asyncio.Future[T]:
        """The job's result, once it is durable. If it raises, all that it did is undone.

        A `light` job touches a few rows however large its server is, so it may run on the event loop.
        `follow` is given the result or the error first, even if the caller has been cancelled.
        """
        loop = asyncio.get_running_loop()
        result: asyncio.Future[T] = loop.create_future()
        task = asyncio.current_task(loop)
        self._queue.append(_Write(job, light, self._conditions.get(task) if task else None, follow, result))
        if self._flusher is None:
            # A task of its own, so that cancelling a caller never interrupts a commit.
            self._flusher = loop.create_task(self._flush())
        return result

    async def read(self, job: Job[T]) -> T:
        """A quick read of committed data. It never waits for the writer."""
        return await self._reader.run(partial(_consistently, job))

    async def scan(self, job: Job[T]) -> T:
        """A long read, such as an export. It holds up neither the writer nor quick reads."""
        return await self._scanner.run(partial(_consistently, job))

    async def empty_log(self) -> None:
        """Leaves no old copy of an erased row in the write-ahead log."""
        async with self._writing:
            await self._writer.run(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())

    async def _flush(self) -> None:
        try:
            while writes := self._next_writes():
                outcomes = await self._commit(writes)
                self._queue.extendleft(reversed(writes[len(outcomes) :]))
                self.is_crowded = len(writes) >= 2 * CROWD
                for write, outcome in zip(writes, outcomes, strict=False):
                    write.end(outcome)
                if len(writes) >= CROWD:
                    await self._let_more_queue()
        finally:
            self._flusher = None

    async def _let_more_queue(self) -> None:
        """Under load, waits while jobs keep coming. The more that share a commit, the less each costs."""
        queued = -1
        while queued < len(self._queue) < MOST_JOBS // 2:
            queued = len(self._queue)
            for _ in range(TURNS_TO_QUEUE):
                await asyncio.sleep(0)

    def _next_writes(self) -> list[_Write]:
        writes: list[_Write] = []
        while self._queue and len(writes) < MOST_JOBS:
            write = self._queue.popleft()
            if write.is_wanted is None or write.is_wanted():
                writes.append(write)
            else:
                write.end(TooLate())
        return writes

    async def _commit(self, writes: list[_Write]) -> list[Any]:
        try:
            async with self._writing:
                batch = await self._writer.transact(writes)
        except (sqlite3.Error, ValueError) as error:  # aiosqlite raises ValueError once it is closed
            if self.healthy:
                log.error("The database cannot be written (%s). Play resumes when that clears.", error)
            self.healthy = False
            return [Unavailable() for _ in writes]
        if batch.changed:
            self.commits += 1
            self.healthy = True
        return batch.outcomes


def _consistently(job: Job[T], db: Db) -> T:
    db.execute("BEGIN")
    try:
        return job(db)
    finally:
        db.rollback()
