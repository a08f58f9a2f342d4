"""`croupier move`."""

import shutil
from pathlib import Path

import pytest

from bot.store import copies, servers
from bot.store.connections import reading
from tests.cli.test_balances import CASES, WALLETS, A


@pytest.fixture
def two_servers(croupier):
    for guild in (1, 2):
        croupier("import", "--guild", guild, CASES / "plain.csv", "--yes")


def test_a_move_that_was_interrupted_is_finished_by_running_it_again(croupier, two_servers):
    shutil.copy("chips.db", "before.db")
    assert croupier("move", "--guild", 2, "--to", "second.db") == (0, "Moved 1 of 2 servers to second.db.\n")
    # As if it had died between the copy and the deletion.
    shutil.copy("before.db", "chips.db")
    assert croupier("move", "--guild", 2, "--to", "second.db")[0] == 0
    assert "holds no server 2" in croupier("move", "--guild", 2, "--to", "second.db")[1]
    assert croupier("export", "--guild", 1) == (0, WALLETS)
    shutil.copy("second.db", "chips.db")
    assert (croupier("export", "--guild", 2), croupier("audit")[0]) == ((0, WALLETS), 0)


def test_a_server_that_differs_in_the_two_databases_is_left_in_both(croupier, two_servers):
    shutil.copy("chips.db", "second.db")
    Path("later.csv").write_text(f"id,balance\n{A},7")
    croupier("import", "--guild", 2, "later.csv", "--yes")
    before = croupier("export", "--guild", 2)
    status, printed = croupier("move", "--guild", 2, "--to", "second.db")
    assert (status, "left in both" in printed, croupier("export", "--guild", 2)) == (1, True, before)


def test_nothing_moves_into_the_same_database_or_a_backup(croupier, two_servers):
    assert "same database" in croupier("move", "--guild", 2, "--to", "chips.db")[1]
    croupier("backup", "copy.db")
    assert "is a backup" in croupier("move", "--guild", 2, "--to", "copy.db")[1]
    assert croupier("export", "--guild", 2) == (0, WALLETS)


def test_a_backup_from_before_a_move_sheds_the_servers_that_moved(croupier, two_servers):
    croupier("backup", "before.db")
    croupier("move", "--guild", 2, "--to", "second.db")
    shutil.copy("before.db", "chips.db")
    assert "Name a new file" in croupier("move", "--guild", 2, "--to", "second.db")[1]
    assert croupier("move", "--guild", 2, "--to", "stale.db")[0] == 0
    for path, guild in (("chips.db", 1), ("stale.db", 2)):
        with reading(Path(path)) as db:
            assert (servers.guilds(db), servers.note(db, copies.IS_BACKUP)) == ([guild], "1")
