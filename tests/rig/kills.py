"""kill -9 at random moments, under load. `python -m tests.rig.kills [KILLS]` is the long run.

The load is cash tables at both paces, side bets, own tables, the other games, a tournament, a league, open events,
the daily cup and the shop. Now and then the bot stays down for a whole window, and once that takes it past midnight.
"""

import asyncio
import json
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from bot.blackjack.rules import OTHER_GAMES
from tests.rig import payloads
from tests.rig.forked import ForkedBot
from tests.rig.league import Leagues
from tests.rig.players import (
    DropIn,
    Field,
    Party,
    answer,
    guild_id,
    live_table,
    parties,
    person,
    press,
    read,
    sit_down,
    slash,
)
from tests.rig.process import until
from tests.rig.runners import WINDOW_SECONDS, Runners
from tests.rig.shoppers import Shoppers, owner
from tests.rig.standin import StandIn
from tests.rig.state import INSTANT, REAL
from tests.rig.witness import Witness

KILLS_A_DATABASE, KILLS_A_WINDOW = 50, 5
DAY = 24 * 3600
# So that a short run on a slow machine, too, has every kind of round.
FIRST_STEPS = 12
OVERDUE = "SELECT 1 FROM tournaments WHERE NOT over AND json_extract(document, '$.window.closes') < ?"


class SideBettors(Party):
    """They set both side bets once, and from then on press Same bet."""

    async def sit(self):
        await super().sit()
        for each in self.people.values():
            panel = (await press(self.discord, self.place, each, "More…")).reply
            form = (await press(self.discord, self.place, each, "Side bets…", panel)).body
            fields = [field | {"component": field["component"] | {"value": "5"}} for field in form["components"]]
            await self.discord.interact(5, self.place, each, form | {"components": fields}, panel)

    def next_clicks(self):
        buttons = read(live_table(self.place, seen=True) or {})[1]
        instead = {buttons.get("10"): buttons["Same bet"]} if "Same bet" in buttons else {}
        return [(who, instead.get(custom_id, custom_id)) for who, custom_id in super().next_clicks()]


class Load:
    def __init__(self, discord, solo_tables):
        def channel():
            return discord.channel(guild_id(0))

        self.discord = discord
        self.in_turn = Party(discord, discord.channel(guild_id(99)), [person() for _ in range(3)])
        side_bettors = SideBettors(discord, channel(), [person() for _ in range(3)], together=True)
        self.tables = [*parties(discord, solo_tables, 1), *parties(discord, 2, 4, together=True)]
        self.games = {game: Party(discord, channel(), [person(), person()], together=True) for game in OTHER_GAMES}
        busy = channel()
        self.drop_ins = [DropIn(discord, busy, person()) for _ in range(6)]
        self.tables += [self.in_turn, side_bettors, *self.games.values(), *self.drop_ins]
        self.cups, self.leagues = Field(discord, channel(), 9, hands=2), Leagues(discord, channel(), 3)
        self.shoppers = Shoppers(discord, channel())
        self.runners = Runners(discord, discord.channel(guild_id(98)))

    async def set_up(self, bot):
        self.leagues.bot, place = bot, self.in_turn.place
        assert "Saved" in await answer(await slash(self.discord, place, owner(), "casino rules", pace="in-turn"))
        for game, party in self.games.items():
            chosen = {"preset": game, "channel": payloads.channel(party.place)}
            assert "Saved" in await answer(await slash(self.discord, party.place, owner(), "casino rules", **chosen))
        await self.shoppers.open_shop()
        await sit_down([party for party in self.tables if party not in self.drop_ins])
        # One at a time, so that all but the first find a hand in play.
        for party in self.drop_ins:
            await party.sit()
        await self.shoppers.buy()
        await self.shoppers.buy_a_badge()
        for _ in range(FIRST_STEPS):
            await self.runners.enter()
            await asyncio.gather(self.runners.step(), *[party.step() for party in self.tables])

    async def run(self):
        """Until it is cancelled."""

        async def repeat(*steps):
            while True:
                for step in steps:
                    await step()
                await asyncio.sleep(0.02)

        async with asyncio.TaskGroup() as group:
            for buy in (self.shoppers.buy, self.shoppers.buy_a_badge):
                group.create_task(repeat(buy))
            for field in (self.cups, self.leagues, self.runners):
                group.create_task(repeat(field.enter, field.step))
            for party in self.tables:
                group.create_task(party.play(60, think=0.02))

    async def next_answer(self):
        """Waits for the next answer to a click, so that a kill falls on a bot that is at work."""

        def answers():
            return sum(len(party.waits) for party in self.tables)

        before = answers()
        await until(lambda: answers() > before, what="an answer after the restart", every=0.005)

    async def finish(self):
        """Plays every open hand, the tournament and the league to their ends."""
        self.leagues.starts_another = False
        for party in self.tables:
            party.betting = False

        async def play_out(field):
            while not field.is_over():
                await field.enter()
                await asyncio.gather(field.step(), asyncio.sleep(0.02))

        async def play_hands(party):
            await party.look()
            while party.next_clicks() or not others.done():
                await asyncio.gather(party.step(), asyncio.sleep(0.05))

        async with asyncio.timeout(180):
            others = asyncio.gather(play_out(self.cups), play_out(self.leagues))
            await asyncio.gather(others, *map(play_hands, self.tables))


async def survive(folder, kills, seed, delays=REAL):
    async with StandIn(seed, delays) as discord:
        witness, chance, done = Witness(discord), discord.random, Counter(kills=kills)
        discord.host_ahead = time.time() % DAY + 1.5 * WINDOW_SECONDS
        # Every other run has enough tables to crowd the commits.
        load = Load(discord, 60 if seed % 2 else 4)
        settings = {"server__starting_chips": 10**6, "clocks__move": 120, "clocks__bet": 120, "backups__keep": 0}
        async with ForkedBot(discord, folder, **settings) as bot:
            await load.set_up(bot)
            for kill in range(kills):
                running = asyncio.create_task(load.run())
                await load.next_answer()
                await asyncio.sleep(chance.uniform(0, 1.2))
                await bot.kill()
                running.cancel()
                await asyncio.wait([running])
                assert running.cancelled(), running.exception()
                witness.check(bot)
                load.leagues.check()
                load.shoppers.check(bot)
                load.shoppers.check_badges(bot)
                load.runners.check(bot)
                if kill % KILLS_A_WINDOW == 0:
                    discord.host_ahead -= WINDOW_SECONDS + 60
                    load.runners.window_closed()
                if chance.random() < 0.1:
                    # One more, while it is starting.
                    await bot.launch()
                    await asyncio.sleep(chance.uniform(0.01, 0.3))
                    await bot.kill()
                await bot.start()

            await load.finish()
            await until(lambda: not load.shoppers.owed(bot), 60, what="every sale being finished")
            await until(lambda: not witness.stale(bot), 60, what="every table showing its newest state", every=0.2)
            await until(lambda: not bot.query(OVERDUE, discord.now()), 60, what="every window being closed")
            witness.check(bot)
            done.update(badges=load.shoppers.check_badges(bot))
            done.update(runs=load.runners.check(bot), open_events=load.runners.closed(bot))
            assert (await bot.run("audit"))[0] == 0
            assert bot.errors() == []
            done.update(_rounds(bot), results_shown=len(witness.results), leagues=load.leagues.check())
            done.update(sales=load.shoppers.check(bot), sales_cut_short=len(load.shoppers.cut_short))
            [(done["tournaments"],)] = bot.query("SELECT sum(over) FROM tournaments")
            return done


def _rounds(bot):
    """So that a run shows that each kind was really played."""
    kinds = Counter()
    private = set(bot.query("SELECT guild, id FROM tables WHERE private"))
    for guild, table, stored in bot.query("SELECT guild, table_id, record FROM rounds WHERE tournament IS NULL"):
        record = json.loads(stored)
        kinds["rounds"] += 1
        kinds["at_own_tables"] += (guild, table) in private
        if record["rules"] in OTHER_GAMES:
            kinds[record["rules"]] += 1
        kinds["with_side_bets"] += "side_bets" in record
        if len(record["boxes"]) > 1 and record["moves"]:
            kinds["together" if "/" in record["moves"] else "in_turn"] += 1
    return kinds


def _one_database(seed, kills):
    with tempfile.TemporaryDirectory() as folder:
        # Without delays, more of the kills fall in the middle of a commit.
        try:
            done = asyncio.run(survive(folder, kills, seed, INSTANT if seed % 4 < 2 else REAL))
        except Exception:
            # The pool would say nothing until every other database is done.
            print(f"seed {seed} failed:\n{traceback.format_exc()}", flush=True)
            raise
    print(f"seed {seed}: {dict(done)}", flush=True)
    return done


if __name__ == "__main__":
    total, began = int(sys.argv[1]) if len(sys.argv) > 1 else 1000, time.monotonic()
    shares = [min(KILLS_A_DATABASE, total - first) for first in range(0, total, KILLS_A_DATABASE)]
    with ProcessPoolExecutor(2) as pool:
        done = sum(pool.map(_one_database, range(len(shares)), shares), Counter())
    print(f"All checks held, in {time.monotonic() - began:.0f} s:", dict(done))
