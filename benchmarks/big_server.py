"""Grows a server on which a few real rounds were played into one with a long history."""

import random
import time
from contextlib import closing
from datetime import UTC, datetime

from bot.blackjack.rules import Rules
from bot.store import leagues, servers, tournaments
from bot.store.connections import connect
from bot.store.ledger import HOUSE, MINT
from bot.store.runs import PLAYED
from bot.table.table import Clocks
from bot.tournament.event import Entrant, Event
from bot.tournament.league import League
from bot.tournament.options import MOST_SEATS, Options
from bot.tournament.placings import Placing

FIRST_PLAYER = 2 * 10**17
# The player who asks has played this share of all rounds.
REGULAR_SHARE = 50
LEAGUE_WEEKS = 6
# Have finished today's daily cup.
CUP_FIELD = 4900

_COUNT = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
_WALLET = f"iif(i % {REGULAR_SHARE} = 0, :regular, :accounts + 1 + i * 7919 % :players)"
_STEPS = [
    f"""{_COUNT.format(":players")} INSERT INTO accounts (guild, id, kind, owner)
        SELECT :guild, :accounts + i, 'wallet', {FIRST_PLAYER} + i FROM n""",
    f"""{_COUNT.format(":players")} INSERT INTO transfers
        SELECT :guild, :now, {MINT}, :accounts + i, 1000000000 + i * 7919 % 99991 * 100, 'start', NULL FROM n""",
    f"""{_COUNT.format(":players")} INSERT INTO purses (guild, wallet, handouts)
        SELECT :guild, :accounts + i, 100000 FROM n""",
    f"""{_COUNT.format(":players")} INSERT INTO totals (guild, period, wallet, rounds, hands, wins, net, points)
        SELECT :guild, value, :accounts + i, 40, 20 + i % 97, i % 20, i * 104729 % 99991, 1 + i % 53
        FROM json_each(:periods), n""",
    # One in a hundred has left the server, and one in two hundred has chips on a table.
    f"""{_COUNT.format(":players")} INSERT INTO members (guild, player, name, departed)
        SELECT :guild, {FIRST_PLAYER} + i, 'm' || i, i % 100 = 0 FROM n""",
    f"""{_COUNT.format(":players")} INSERT INTO stakes (guild, player, table_id, amount)
        SELECT :guild, {FIRST_PLAYER} + i, i, 1000 FROM n WHERE i % 200 = 199""",
    f"""{_COUNT.format(":rounds")} INSERT INTO rounds
        SELECT :guild, :dealt + i, :now - :rounds + i, table_id, NULL, :shoes + 1 + i / 40, 0, record,
               json_array(json_array({_WALLET}, -1000, 100000)), 1
        FROM n CROSS JOIN rounds ON guild = :guild AND number = 1 + i % 20""",
    f"""{_COUNT.format(":rounds / 40 + 1")} INSERT INTO shoes
        (guild, number, table_id, tournament, seed, salt, decks, announced, cut, burnt, retired)
        SELECT :guild, :shoes + i, 1, NULL, lower(hex(randomblob(32))), i, 6, 1, 0, 0, 1 FROM n""",
    f"""{_COUNT.format(":rounds")} INSERT INTO plays
        SELECT :guild, {_WALLET}, :dealt + i, :now - :rounds + i, -1000, 100000 + i * 7919 % 5000 FROM n""",
    f"""{_COUNT.format(":rounds")} INSERT INTO transfers
        SELECT :guild, :now - :rounds + i, iif(value = 'win', {HOUSE}, {_WALLET}),
               iif(value = 'win', {_WALLET}, {HOUSE}), 1000, value, :dealt + i
        FROM n, json_each('["stake", "loss", "win"]')""",
    f"""{_COUNT.format(":players")} INSERT INTO careers (guild, wallet, experience, feats, days)
        SELECT :guild, :accounts + i, 1 + i * 104729 % 99991, 'natural wins-5 right-25', 10 FROM n""",
    # Every fifth round names a reward.
    f"""{_COUNT.format(":rounds")} INSERT INTO rewards
        SELECT :guild, {_WALLET}, :dealt + i, 'challenge', 'play', 10000 FROM n WHERE i % 5 = 0""",
    # One in five wears a badge.
    f"""{_COUNT.format(":players")} INSERT INTO badges
        SELECT :guild, {FIRST_PLAYER} + i, '🍀', 1 FROM n WHERE i % 5 = 0 AND i > 100""",
    # The regular has played a year of daily cups.
    f"""{_COUNT.format(365)} INSERT INTO runs
        SELECT :guild, :asker, -i, 'regular', 0, 1, date(:now - i * 86400, 'unixepoch'), 0, 1, {PLAYED}, 100000, '',
               0, :now - i * 86400, 0, NULL, 1, 0, 0, 0, 1 FROM n""",
    f"""{_COUNT.format(f"min(:players / 20, {CUP_FIELD})")} INSERT INTO runs
        SELECT :guild, {FIRST_PLAYER} + :players + 1 - i, number, 'm', 0, 1, day, 0, 1, {PLAYED}, i * 7919 % 2000 * 100,
               '', 0, :now, 0, NULL, 0, 0, 0, 0, 0 FROM n, tournaments WHERE guild = :guild AND day IS NOT NULL""",
    f"UPDATE totals SET rounds = rounds + :rounds / {REGULAR_SHARE} WHERE guild = :guild AND wallet = :regular",
    "UPDATE servers SET rounds = rounds + :rounds, shoes = shoes + :rounds / 40 + 1 WHERE guild = :guild",
]


def grow(database, guild, regular, players, rounds):
    """The new rows have the shape of real ones, but are no real history: they would not pass an audit."""
    with closing(connect(database)) as db:
        [(accounts, wallet, dealt, shoes)] = db.execute(
            """SELECT max(id), max(iif(owner = ?, id, 0)), servers.rounds, shoes
               FROM accounts JOIN servers USING (guild) WHERE guild = ?""",
            (regular, guild),
        )
        known = {"guild": guild, "regular": wallet, "accounts": accounts, "dealt": dealt, "shoes": shoes}
        wanted = {"players": players, "rounds": rounds, "now": int(time.time()), "asker": regular}
        periods = {"periods": f'["all", "s1", "{datetime.now(UTC):w%G-%V}"]'}
        db.execute("PRAGMA cache_size = -1000000")
        db.execute("BEGIN")
        for step in _STEPS:
            db.execute(step, known | wanted | periods)
        _past_league(db, guild, min(players // 2, MOST_SEATS))
        db.execute("COMMIT")


def forget_levels(database):
    """Leaves every player's rounds to be counted, as the migration that brought levels does."""
    with closing(connect(database)) as db:
        db.execute(
            """UPDATE careers SET experience = 0, past_rounds = totals.rounds FROM totals
               WHERE totals.guild = careers.guild AND period = 'all' AND totals.wallet = careers.wallet"""
        )


def _past_league(db, guild, seats):
    options = Options(name="Past", seats=seats, rules=Rules(), clocks=Clocks())
    league = League(number=1, options=options, channel=1, weeks=LEAGUE_WEEKS, best=4, scheduled=0, status="finished")
    for week in range(LEAGUE_WEEKS):
        field = random.Random(week).sample(range(FIRST_PLAYER + 1, FIRST_PLAYER + 1 + seats), seats)
        league.events.append(number := servers.next_number(db, guild, "tournaments"))
        event = Event(number=number, options=options, channel=1, status="finished")
        event.entrants = {player: Entrant(name=f"m{player - FIRST_PLAYER}", paid=0) for player in field}
        event.placings = [Placing(player, 1, 0, place=at + 1, points=seats - at) for at, player in enumerate(field)]
        tournaments.save(db, guild, event)
        tournaments.put_to_rest(db, guild, number)
    leagues.save(db, guild, league)
