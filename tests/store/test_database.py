import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.blackjack.refusal import Refusal
from bot.store import schema, servers
from bot.store.database import Store, connect


async def test_queued_jobs_share_a_commit_and_a_refused_one_fails_alone(tmp_path):
    def job(number):
        def run(db):
            servers.set_note(db, str(number), "done")
            if number == 1:
                raise Refusal("no")

        return run

    async with Store(tmp_path / "c.db") as store:
        results = await asyncio.gather(*[store.write(job(number)) for number in range(3)], return_exceptions=True)
        assert [isinstance(result, Refusal) for result in results] == [False, True, False]
        assert await store.read(lambda db: db.execute("SELECT key FROM meta").fetchall()) == [("0",), ("2",)]
        assert store.commits == 1
        assert await store.write(lambda db: db.execute("PRAGMA synchronous").fetchall()) == [(2,)]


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
