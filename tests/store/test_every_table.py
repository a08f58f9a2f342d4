"""Each table of the schema is accounted for: in the privacy policy, the /forget-me file, erasure, backups and a move.

A new table fails here until it is listed below. If it is about players, describe it in docs/privacy.md.
"""

from contextlib import closing
from pathlib import Path

import pytest

from bot.store import audit, copies, ledger, personal, rows, servers
from bot.store.connections import connect

GUILD, PLAYER, OTHER = 1, 456074443980800028, 456074443980800029
POLICY = " ".join((Path(__file__).parents[2] / "docs" / "privacy.md").read_text("utf-8").split())

# Rows that are one player's, by a column `player` or `wallet`, each with the policy's words for them.
OWN_ROWS = {
    "badges": "badges",
    "careers": "experience, level, feats",
    "challenges": "progress in the day's challenges",
    "choices": "choice of boxes and side bets",
    "erasures": "as soon as your open hands and tournaments are over",
    "gifts_received": "gifts that you received",
    "habits": "mistakes",
    "imports": "staff import your wallet",
    "league_calls": "leagues whose weekly call you asked for",
    "members": "whether you have left the server",
    "own_tables": "your own tables",
    "plays": "your rounds",
    "practice": "accuracy at `/practice`",
    "purses": "when you claimed chips",
    "rewards": "rewards",
    "role_grants": "roles that you bought or won",
    "runs": "runs in open tournaments and daily cups",
    "stakes": "your stakes",
    "totals": "statistics",
    "trophies": "trophies",
}
# Rows that are shared, with a column that can hold a player's id.
MENTIONS = {
    "outbox": ("body", "posts that have yet to be sent"),
    "rulings": ("staff", "rulings on you or by you"),
    "tables": ("snapshot", "to show it at tables"),
    "tournaments": ("document", "a cup that you started"),
    "unreadable_tables": ("snapshot", "to show it at tables"),
}
# These know a player only by their wallet's number, which `accounts` ties to them until erasure, or by a fingerprint.
INDIRECT = {
    "accounts": "your balance",
    "holds": "keyed fingerprint",
    "rounds": "your rounds",
    "transfers": "each movement of your chips",
}
IMPERSONAL = {"badge_prices", "channel_rules", "leagues", "offers", "servers", "shoes", "sweeps"}


@pytest.fixture
def db(tmp_path):
    with closing(connect(tmp_path / "source.db")) as db:
        servers.load_or_create(db, GUILD)
        yield db


def add_row(db, table, **known):
    filler = {"INTEGER": 1, "REAL": 1.0, "TEXT": "x", "BLOB": b"x"}
    columns = db.execute("SELECT name, type FROM pragma_table_info(?)", (table,))
    rows.save(db, table, {name: known.get(name, filler[kind]) for name, kind in columns.fetchall()})


def count(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0]


def test_each_table_is_listed_as_what_it_is(db):
    tables = rows.server_tables(db)
    assert sorted(tables) == sorted([*OWN_ROWS, *MENTIONS, *INDIRECT, *IMPERSONAL])
    keyed = {table for table in tables if {"player", "wallet"} & set(rows.columns_of(db, table))}
    assert keyed - {"rulings"} == set(OWN_ROWS)


def test_the_policy_describes_each():
    described = OWN_ROWS | INDIRECT | {table: words for table, (_, words) in MENTIONS.items()}
    assert [table for table, words in described.items() if words not in POLICY] == []


@pytest.mark.parametrize("table", OWN_ROWS)
def test_a_players_own_rows_are_in_their_file_and_only_theirs_are_erased(db, table):
    wallets = {player: ledger.open_account(db, GUILD, "wallet", player).id for player in (PLAYER, OTHER)}
    empty = personal.read_out(db, GUILD, PLAYER, wallets[PLAYER])
    for player, wallet in wallets.items():
        add_row(db, table, player=player, wallet=wallet)
    if table != "erasures":  # it holds nothing but the id
        assert personal.read_out(db, GUILD, PLAYER, wallets[PLAYER]) != empty
    personal.erase(db, GUILD, PLAYER, wallets[PLAYER], alias=-1)
    assert (count(db, table), personal.servers_of(db, PLAYER), personal.servers_of(db, OTHER)) == (1, [], [GUILD])


@pytest.mark.parametrize("table", MENTIONS)
def test_a_mention_is_enough_to_be_found_for_an_erasure_and_after_a_restore(db, table):
    add_row(db, table, **{MENTIONS[table][0]: PLAYER})
    assert (personal.servers_of(db, PLAYER), PLAYER in personal.ids_in(db, GUILD)) == ([GUILD], True)
    if table not in ("tables", "tournaments"):  # their documents are rewritten first, by the eraser
        personal.erase(db, GUILD, PLAYER, None, alias=-1)
        assert personal.servers_of(db, PLAYER) == []


@pytest.mark.parametrize("table", ["careers", "rewards"])
def test_the_audit_finds_rows_that_outlived_their_player(db, table):
    wallet = ledger.open_account(db, GUILD, "wallet", PLAYER).id
    personal.erase(db, GUILD, PLAYER, wallet, alias=-1)
    assert list(audit.faults(db)) == []
    add_row(db, table, wallet=wallet)
    assert list(audit.faults(db)) == [f"server {GUILD}: {table} still holds rows of an erased player"]


def test_every_table_is_backed_up_and_moves_with_its_server(db, tmp_path):
    tables = rows.server_tables(db)
    for table in set(tables) - {"servers", "accounts"}:
        add_row(db, table)
    before = {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    copies.back_up(tmp_path / "source.db", tmp_path / "backup.db")
    with closing(connect(tmp_path / "target.db")) as target, closing(connect(tmp_path / "backup.db")) as backup:
        copies.move(db, target, [GUILD])
        for copy in (target, backup):
            assert {table: copy.execute(f"SELECT * FROM {table}").fetchall() for table in tables} == before
    assert all(before.values()) and not any(count(db, table) for table in tables)
