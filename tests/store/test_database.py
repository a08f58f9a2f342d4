import asyncio
import sqlite3
import threading
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from bot.refusal import Refusal
from bot.store import database, schema, servers
from bot.store.connections import connect
from bot.store.database import CROWD, MOST_JOBS, Store, TooLate, Unavailable

few_or_a_crowd = pytest.mark.parametrize("count", [3, CROWD])


async def write_notes(store, count, error=None):
    """Each job writes its number, and job 1 then raises `error`."""

    def job(db, number):
        servers.set_note(db, str(number), "done")
        if number == 1 and error:
            raise error

    return await asyncio.gather(
        *[store.write(partial(job, number=n), light=n % 4 > 0) for n in range(count)], return_exceptions=True
    )


async def notes(store):
    return await store.read(lambda db: {int(key) for (key,) in db.execute("SELECT key FROM meta")})


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    monkeypatch.setattr(database, "MOST_SECONDS", 60)


@few_or_a_crowd
async def test_queued_jobs_share_a_commit_and_a_refused_one_fails_alone(tmp_path, count):
    async with Store(tmp_path / "c.db") as store:
        refusal = Refusal("no")
        assert await write_notes(store, count, refusal) == [None, refusal] + [None] * (count - 2)
        assert await notes(store) == set(range(count)) - {1}
        assert store.commits == 1
        assert await store.write(lambda db: db.execute("PRAGMA synchronous").fetchall()) == [(2,)]


@few_or_a_crowd
async def test_a_disk_fault_fails_every_job_of_its_commit_and_no_later_one(tmp_path, count, errors):
    async with Store(tmp_path / "c.db") as store:
        fault = sqlite3.OperationalError("disk I/O error")
        fault.sqlite_errorcode = sqlite3.SQLITE_IOERR_WRITE
        results = await write_notes(store, count, fault)
        assert ({type(result) for result in results}, await notes(store)) == ({Unavailable}, set())
        await asyncio.gather(write_notes(store, count), store.empty_log())
        assert (await notes(store), store.healthy) == (set(range(count)), True)
    assert len(errors()) == 1


@few_or_a_crowd
@pytest.mark.parametrize("statement", ["SELECT * FROM nowhere", f"SELECT abs({-(2**63)})"])
async def test_a_job_with_an_sql_error_fails_alone(tmp_path, count, statement):
    async with Store(tmp_path / "c.db") as store:
        wrong = store.write(lambda db: (servers.set_note(db, "999", "done"), db.execute(statement).fetchall()))
        assert await write_notes(store, count) == [None] * count
        assert isinstance(wrong.exception(), sqlite3.OperationalError)
        assert (await notes(store), store.healthy) == (set(range(count)), True)


async def test_a_long_queue_is_committed_in_order_and_in_bounded_batches(tmp_path):
    done = []

    def job(db, number):
        servers.set_note(db, str(number), "done")
        done.append((number, store.commits))

    async with Store(tmp_path / "c.db") as store:
        await asyncio.gather(*[store.write(partial(job, number=n), light=True) for n in range(3 * MOST_JOBS)])
    assert [number for number, _ in done] == list(range(3 * MOST_JOBS))
    assert max(Counter(commit for _, commit in done).values()) <= MOST_JOBS


async def test_slow_jobs_do_not_share_a_commit(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MOST_SECONDS", -1)
    async with Store(tmp_path / "c.db") as store:
        await write_notes(store, CROWD + 2)
        assert (await notes(store), store.commits) == (set(range(CROWD + 2)), CROWD + 2)


async def test_only_light_jobs_run_on_the_event_loop(tmp_path):
    async with Store(tmp_path / "c.db") as store:
        lightness = [n % 5 > 0 for n in range(2 * CROWD)]
        threads = await asyncio.gather(*[store.write(lambda db: threading.get_ident(), light) for light in lightness])
    assert [thread == threading.get_ident() for thread in threads] == lightness


async def test_it_is_crowded_only_for_the_jobs_of_a_large_commit(tmp_path):
    async with Store(tmp_path / "c.db") as store:
        for count, crowded in ((CROWD, False), (MOST_JOBS, True), (1, False)):
            seen = set()
            note = partial(lambda seen, _: seen.add(store.is_crowded), seen)
            await asyncio.gather(*[store.write(lambda db: None, follow=note) for _ in range(count)])
            assert seen == {crowded}


async def test_a_write_that_is_no_longer_wanted_is_not_made(tmp_path):
    async def impatient():
        store.only_while(lambda: False)
        await store.write(lambda db: servers.set_note(db, "9", "done"))

    async with Store(tmp_path / "c.db") as store:
        late, others = await asyncio.gather(impatient(), write_notes(store, 2), return_exceptions=True)
        assert (type(late), others, await notes(store)) == (TooLate, [None, None], {0, 1})


@pytest.mark.parametrize(
    ("change", "cause"),
    [("PRAGMA user_version = 99", "newer Croupier"), ("PRAGMA application_id = 1", "not a Croupier")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(tmp_path, change, cause):
    path = tmp_path / "c.db"
    with closing(connect(path)) as db:
        db.execute(change)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        connect(path)
    assert path.read_bytes() == before


def test_a_failed_migration_leaves_the_database_as_it_was(tmp_path, monkeypatch):
    path, released = tmp_path / "c.db", schema._migrations()
    connect(path).close()
    monkeypatch.setattr(schema, "_migrations", lambda: [*released, "DROP TABLE meta; SELECT 1 FROM nowhere"])
    with pytest.raises(Refusal, match="nowhere"):
        connect(path)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM meta").fetchone() == (0,)
        assert db.execute("PRAGMA user_version").fetchone() == (len(released),)
