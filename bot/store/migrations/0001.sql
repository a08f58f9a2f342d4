-- Amounts are hundredths of a chip, and times are Unix seconds.
-- Every row but those of `meta` belongs to one guild, and no key is shared between guilds,
-- so a server moves between databases as a plain copy of its rows.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE servers (
    guild INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{}',  -- only what staff changed
    secret BLOB NOT NULL,  -- keys the fingerprints in `holds`
    season INTEGER NOT NULL DEFAULT 1,
    -- The last number given out, of each kind.
    rounds INTEGER NOT NULL DEFAULT 0,
    shoes INTEGER NOT NULL DEFAULT 0,
    tournaments INTEGER NOT NULL DEFAULT 0,
    heats INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE channel_rules (
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,  -- 0 for the whole server
    rules TEXT NOT NULL,
    clocks TEXT NOT NULL,
    PRIMARY KEY (guild, channel)
) STRICT, WITHOUT ROWID;

-- History names a player by their wallet's `id`, so erasing `owner` erases them from all of it.
CREATE TABLE accounts (
    guild INTEGER NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('wallet', 'escrow', 'pool', 'house', 'mint')),
    owner INTEGER,  -- a player, table or tournament; NULL once a player is erased
    balance INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, id),
    UNIQUE (guild, kind, owner),
    CONSTRAINT overdrawn CHECK (balance >= 0 OR kind = 'house' OR kind = 'mint'),
    -- 5 * 10^15 chips: half the bound under which 64-bit sums hold. The rest is for winnings.
    CONSTRAINT minted_out CHECK (balance >= -500000000000000000 OR kind != 'mint')
) STRICT, WITHOUT ROWID;
-- A leaderboard's index ends with the columns of its WHERE, or counting would look up every row.
CREATE INDEX richest ON accounts (guild, balance DESC, id, kind, owner) WHERE kind = 'wallet' AND owner IS NOT NULL;

CREATE TABLE transfers (
    guild INTEGER NOT NULL,
    at INTEGER NOT NULL,
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    reason TEXT NOT NULL,
    about INTEGER  -- the number of a round, tournament or ruling
) STRICT;

-- The only place where a balance changes.
CREATE TRIGGER post AFTER INSERT ON transfers BEGIN
    UPDATE accounts SET balance = balance - NEW.amount WHERE guild = NEW.guild AND id = NEW.source;
    UPDATE accounts SET balance = balance + NEW.amount WHERE guild = NEW.guild AND id = NEW.target;
END;

CREATE TABLE tables (
    guild INTEGER NOT NULL,
    id INTEGER NOT NULL,  -- a cash table's is its channel's; a tournament's heats count from 1
    channel INTEGER NOT NULL,  -- 0 while a heat has no thread
    parent INTEGER NOT NULL,  -- of a thread
    message INTEGER NOT NULL DEFAULT 0,
    busy INTEGER NOT NULL DEFAULT 1,  -- whether a restart must wake it
    snapshot TEXT NOT NULL,
    PRIMARY KEY (guild, id)
) STRICT;
CREATE INDEX tables_by_channel ON tables (guild, channel);
CREATE INDEX busy_tables ON tables (guild, id) WHERE busy;

-- Who has wallet chips on which table. A buy-in stands under minus its tournament's number.
CREATE TABLE stakes (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    PRIMARY KEY (guild, player, table_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE unreadable_tables (
    guild INTEGER NOT NULL,
    id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    snapshot TEXT NOT NULL
) STRICT;

CREATE TABLE shoes (
    guild INTEGER NOT NULL,
    number INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    tournament INTEGER,
    seed TEXT NOT NULL,
    salt INTEGER NOT NULL,
    decks INTEGER NOT NULL,
    announced INTEGER NOT NULL,
    cut INTEGER NOT NULL,
    burnt INTEGER NOT NULL,
    retired INTEGER NOT NULL,
    PRIMARY KEY (guild, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX live_shoes ON shoes (guild, table_id) WHERE NOT retired;

CREATE TABLE rounds (
    guild INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    tournament INTEGER,
    shoe INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- of its first card
    record TEXT NOT NULL,
    players TEXT NOT NULL,  -- [wallet id, net, balance after] for each, from the left
    tallied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, number)
) STRICT;
CREATE INDEX rounds_by_shoe ON rounds (guild, shoe, number);
CREATE INDEX untallied ON rounds (guild, at) WHERE NOT tallied;

-- `plays`, `totals` and `habits` are worked out from `rounds`, away from any click.
CREATE TABLE plays (
    guild INTEGER NOT NULL,
    wallet INTEGER NOT NULL,
    round INTEGER NOT NULL,
    at INTEGER NOT NULL,
    net INTEGER NOT NULL,
    balance INTEGER,  -- NULL in a tournament
    PRIMARY KEY (guild, wallet, round)
) STRICT, WITHOUT ROWID;

CREATE TABLE totals (
    guild INTEGER NOT NULL,
    period TEXT NOT NULL,  -- 'all', 's3' or 'w2027-01'
    wallet INTEGER NOT NULL,
    rounds INTEGER NOT NULL DEFAULT 0,
    hands INTEGER NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    blackjacks INTEGER NOT NULL DEFAULT 0,
    net INTEGER NOT NULL DEFAULT 0,
    best_win INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,  -- rounds won in a row; negative for rounds lost
    best_streak INTEGER NOT NULL DEFAULT 0,
    worst_streak INTEGER NOT NULL DEFAULT 0,
    edge REAL NOT NULL DEFAULT 0,  -- an expected value, not chips
    mistakes INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    closing INTEGER,  -- the bankroll when a season ended
    PRIMARY KEY (guild, period, wallet)
) STRICT, WITHOUT ROWID;
CREATE INDEX top_net ON totals (guild, period, net DESC, wallet, hands) WHERE hands > 0;
CREATE INDEX top_rate ON totals (guild, period, wins * 10000 / hands DESC, wallet, wins, hands) WHERE hands >= 20;
CREATE INDEX top_points ON totals (guild, period, points DESC, wallet) WHERE points > 0;
CREATE INDEX top_closing ON totals (guild, period, closing DESC, wallet) WHERE closing IS NOT NULL;

CREATE TABLE habits (
    guild INTEGER NOT NULL,
    wallet INTEGER NOT NULL,
    habit TEXT NOT NULL,
    times INTEGER NOT NULL,
    cost INTEGER NOT NULL,
    PRIMARY KEY (guild, wallet, habit)
) STRICT, WITHOUT ROWID;

-- A claim is due at the time promised or after the present cooldown, whichever is sooner.
CREATE TABLE purses (
    guild INTEGER NOT NULL,
    wallet INTEGER NOT NULL,
    handouts INTEGER NOT NULL DEFAULT 0,  -- starting chips, dailies and top-ups
    daily_at INTEGER NOT NULL DEFAULT 0,
    daily_due INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    top_up_at INTEGER NOT NULL DEFAULT 0,
    top_up_due INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild, wallet)
) STRICT, WITHOUT ROWID;
CREATE INDEX gifts ON transfers (guild, target, at) WHERE reason = 'gift';

-- What must outlast a player's erasure is kept under a fingerprint of their id, never the id.
CREATE TABLE holds (
    guild INTEGER NOT NULL,
    fingerprint BLOB NOT NULL,
    kind TEXT NOT NULL,
    until INTEGER NOT NULL,
    PRIMARY KEY (guild, fingerprint, kind)
) STRICT, WITHOUT ROWID;

CREATE TABLE erasures (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    PRIMARY KEY (guild, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE rulings (
    guild INTEGER NOT NULL,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    staff INTEGER NOT NULL,  -- wallet ids
    player INTEGER,
    round INTEGER,
    amount INTEGER,
    reason TEXT NOT NULL,
    PRIMARY KEY (guild, number)
) STRICT, WITHOUT ROWID;

-- A change to every wallet, which is certain to finish once its row is here. It is made in slices.
CREATE TABLE sweeps (
    guild INTEGER PRIMARY KEY,
    season INTEGER,  -- the one that is closing; NULL for an import
    reset INTEGER,  -- what every bankroll is set to, if anything
    progress INTEGER NOT NULL DEFAULT 0  -- the last player done
) STRICT;
CREATE TABLE imports (
    guild INTEGER NOT NULL,
    player INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    PRIMARY KEY (guild, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
    guild INTEGER NOT NULL,
    number INTEGER NOT NULL,
    name TEXT NOT NULL,
    over INTEGER NOT NULL,
    busy INTEGER NOT NULL,  -- whether a restart must wake it
    document TEXT NOT NULL,
    PRIMARY KEY (guild, number)
) STRICT;
CREATE INDEX busy_tournaments ON tournaments (guild, number) WHERE busy;
