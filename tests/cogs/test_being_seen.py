"""Leaderboards, the share buttons, the weekly post and the end of a season."""

import random
import re

import pytest

from bot.casino.calendar import end_of_week
from bot.store.connections import reading
from bot.store.rankings import Ranking
from tests.club import buttons, said, text
from tests.cogs.test_economy import LOSS, WIN, play

WEEK = 7 * 24 * 3600
DOUBLE = "6s 9h 5d 8c Ks "


@pytest.fixture
async def club(club):
    await to_monday(club)
    return club


async def to_monday(club):
    await club.boss.ask("casino settings")
    await club.wait(end_of_week(club.bot.casino.servers[club.guild.id], club.now) - club.now)


def posts(club, heading="The week", where=None):
    return [message for message in club.messages(where) if f"## {heading}" in text(message)]


async def take_break(member):
    await member.press("Start my break", on=(await member.slash("break", days=30)).response)


async def end_season(club, balances="reset", where=None):
    await club.boss.press(
        f"New season, {balances} balances", on=(await club.boss.slash("casino season", where)).response
    )


async def test_the_leaderboard_counts_staked_chips_as_the_other_places_do(club):
    club.stack(WIN)
    await club.ann.ask("daily")
    await club.bob.ask("daily")
    await club.boss.slash("floor adjust", player=club.ann, amount="1", reason="x")
    await club.ann.bet(500)
    assert "In all: 1,201" in await club.ann.ask("bankroll")
    assert "🥇 Ann · 1,201\n🥈 Bob · 1,200\nYou\n🥈 Bob" in await club.bob.ask("leaderboard")


async def test_ranks_and_pages_agree_with_a_plain_sort(club):
    rng, held = random.Random(4), {}
    await club.boss.slash("tournament create", name="Cup", buy_in="600")
    lobby = club.messages()[-1]
    for number in range(14):
        member, extra = club.member(f"p{number}"), rng.choice([1, 1, 50, 300, 700])
        await club.boss.slash("floor adjust", player=member, amount=str(extra), reason="x")
        held[member.id] = (1000 + extra) * 100
        if number % 2:
            await member.press("Join", on=lobby)
        if number % 5 == 0:
            await club.boss.slash("floor hide", player=member)
            del held[member.id]
    wanted = {player: (1 + sum(other > chips for other in held.values()), chips) for player, chips in held.items()}
    with reading(club.config.database) as db:
        board = Ranking(db, club.guild.id, "balance", "", closed=False)
        rows = [row for skip in (0, 4, 8) for row in board.page(skip, 4)]
        assert {row.player: (row.rank, row.score) for row in rows} == wanted
        assert [row.rank for row in rows] == sorted(rank for rank, _ in wanted.values())
        assert (board.size(), [board.own(row.wallet) for row in rows]) == (11, rows)


async def test_the_leaderboard_learns_names_drops_those_who_left_and_takes_them_back(club):
    odd = club.member("*x* @everyone")
    for member in (odd, club.bob):
        await club.boss.slash("floor adjust", player=member, amount="5", reason="x")
    shown = await club.ann.ask("leaderboard")
    assert "\\*x\\* @\u200beveryone · 1,005" in shown and "Bob" in shown and "<@" not in shown
    user = club.bob.actor.user
    club.guild.remove_member(club.bob.actor)
    asked = len(club.env.http_requests)
    await club.ann.ask("leaderboard")
    assert not [request for request in club.env.http_requests[asked:] if "/members/" in request.path]
    await club.wait(600)
    assert "Bob" not in await club.ann.ask("leaderboard")
    club.bob.actor = club.guild.add_member(user)
    await club.bob.ask("daily")
    assert "🥇 Bob · 1,205" in await club.ann.ask("leaderboard")
    assert club.query("SELECT count(*) FROM members WHERE player = ?", club.ann.id) == [(0,)]


async def test_a_failed_look_up_drops_nobody(club):
    await club.bob.ask("daily")
    club.env.inject_error("GET", "/guilds/*/members/*", status=404, code=10004, times=None)
    assert "Bob" in await club.ann.ask("leaderboard")


async def test_staff_can_hide_a_player_from_every_leaderboard(club):
    club.stack(WIN)
    await play(club.ann, 10)
    assert "off the leaderboards" in text((await club.boss.slash("floor hide", player=club.ann)).response)
    assert "hidden already" in await club.boss.ask("floor hide", player=club.ann)
    for by in ("balance", "winnings"):
        assert "Nobody yet" in await club.ann.ask("leaderboard", by=by)
    await to_monday(club)
    assert posts(club) == []
    await club.boss.slash("floor unhide", player=club.ann)
    assert "Ann · 1,010" in await club.ann.ask("leaderboard")


@pytest.mark.parametrize(
    ("command", "options", "fact"),
    [("leaderboard", {}, "Ann · 2.234"), ("stats", {}, "Guthaben 🪙 2.234"), ("history", {"round": 1}, "Ann +1.234")],
)
async def test_one_button_shares_once_in_the_servers_language(club, command, options, fact):
    await club.rules(maximum="5000")
    await club.boss.slash("floor adjust", player=club.ann, amount="1000", reason="x")
    club.stack(WIN)
    await play(club.ann, 1234)
    await club.boss.slash("floor adjust", player=club.ann, amount="-1000", reason="x")
    await club.boss.ask("casino settings", language="de")
    private = (await club.ann.slash(command, **options)).response
    shared = await club.ann.press("Share", on=private)
    assert not shared.ephemeral and fact in text(club.messages()[-1]) and "von Ann" in text(shared.response)
    assert len(buttons(shared.response)) == (command != "leaderboard")
    assert "just shared" in said(await club.ann.press("Share", on=private))
    await club.wait(60)
    await take_break(club.ann)
    assert "on a break" in said(await club.ann.press("Share", on=private))


async def test_nobody_shares_the_statistics_of_another(club):
    club.stack(WIN)
    await play(club.ann, 10)
    profile = (await club.bob.slash("stats", player=club.ann)).response
    assert buttons(profile) == ["Figures", "Feats"]
    assert buttons((await club.bob.press("Figures", on=profile)).response) == []
    own = (await club.ann.press("Figures", on=(await club.ann.slash("stats")).response)).response
    shared = (await club.ann.press("Share", on=own)).response
    assert not shared.ephemeral and "Statistics · Ann" in text(shared) and len(shared.attachments) == 1


async def test_a_week_with_play_gets_one_post_where_most_was_played(club):
    quiet = club.guild.create_text_channel("quiet")
    club.stack(WIN + DOUBLE + (LOSS * 19) + WIN + "Ks")
    await club.cy.bet(300, quiet)
    await club.cy.press("Stand", on=club.table(quiet))
    await play(club.ann, 200)
    await play(club.bob, 10, "Double")
    for _ in range(19):
        await play(club.bob, 10)
    await play(club.bob, 10, "Hit")
    await club.restart()
    await to_monday(club)
    [post] = posts(club)
    assert text(post) == (
        "## The week at the tables\n-# 23 hands · 3 players\n"
        "### Biggest winners\n🥇 Cy · +300\n🥈 Ann · +200\n"
        "### Best hand\nBob · 2× the stake\n## 6♠ 5♦ K♠ 21\nDealer 9♥ 8♣ 17 · doubled\n"
        "### Most accurate\nBob · 95.2%"
    )
    assert "Round 3" in said(await club.cy.press("See the best hand", on=post))
    await club.restart()
    await club.wait(2 * WEEK)
    assert (len(posts(club)), posts(club, where=quiet)) == (1, [])


async def test_staff_can_move_the_post_or_turn_it_off_and_a_break_keeps_a_name_out(club):
    news = club.guild.create_text_channel("news")
    await club.boss.ask("casino settings", weekly_channel=news)
    club.stack(WIN * 3)
    await play(club.ann, 200)
    await play(club.bob, 100)
    await take_break(club.ann)
    await club.restart(downtime=WEEK + 3600)
    [post] = posts(club, where=news)
    assert "🥇 Bob" in text(post) and "Ann" not in text(post)
    await play(club.bob, 100)
    await club.boss.ask("casino settings", weekly_post=False)
    await to_monday(club)
    assert (len(posts(club, where=news)), posts(club)) == (1, [])


@pytest.mark.parametrize(("status", "times", "posted"), [(503, 1, 1), (503, None, 0), (403, None, 0)])
async def test_a_post_that_fails_is_tried_again_but_not_for_ever(club, status, times, posted):
    log = club.guild.create_text_channel("log")
    await club.boss.ask("casino settings", log_channel=log)
    club.stack(WIN)
    await play(club.ann, 10)
    await club.wait(3600)
    path, before = f"/channels/{club.channel.id}/messages", len(club.env.http_requests)
    club.env.inject_error("POST", path, status=status, times=times)
    await club.wait(2 * WEEK)
    tries = [request for request in club.env.http_requests[before:] if request.path == path]
    assert len(posts(club)) == posted
    assert len(tries) in ([1] if status == 403 else [2] if times else range(30, 70))
    assert ("could not post" in text(club.messages(log)[-1])) == (status == 403)
    assert club.query("SELECT * FROM outbox") == []


async def test_a_seasons_end_is_announced_to_the_players_with_its_champions(club):
    office = club.guild.create_text_channel("office")
    await club.boss.ask("casino settings", weekly_post=False, log_channel=office)
    club.stack(WIN + LOSS)
    await play(club.ann, 100)
    await play(club.bob, 50)
    await end_season(club, where=office)
    [post] = posts(club, "Season 1 is over")
    assert "### Champions\n🥇 Ann · 1,100\n🥈 Bob · 950\n### Biggest winners\n🥇 Ann · +100" in text(post)
    assert "Season 2 has begun.\nEveryone starts again with 🪙 1,000 chips" in text(post)
    assert "ended season 1, and reset every balance" in text(club.messages(office)[-1])


async def test_a_seasons_end_is_announced_after_a_kill_and_where_nobody_has_played(club, monkeypatch):
    monkeypatch.setattr(club.bot.casino.outbox, "look", lambda: None)
    await end_season(club, "keep")
    assert posts(club, "Season 1") == []
    await club.restart()
    await club.wait(10)
    assert "Everyone keeps their balance" in text(posts(club, "Season 1")[0])


async def test_a_seasons_post_has_the_servers_own_currency(club):
    await club.boss.ask("casino settings", currency_name="gold")
    club.stack(WIN)
    await play(club.ann, 100)
    await end_season(club, "keep")
    post = text(posts(club, "Season 1")[0])
    assert "Ann · 1,100 gold" in post and "Ann · +100 gold" in post and "chips" not in post


async def test_all_who_are_level_with_the_last_champion_are_named(club):
    for member in (club.ann, club.bob, club.cy, club.member("Di")):
        await member.ask("daily")
    await club.boss.slash("floor adjust", player=club.boss, amount="1", reason="x")
    await end_season(club)
    assert re.findall("🥇 (\\w+)", text(posts(club, "Season 1")[0])) == ["Ann", "Bob", "Cy", "Di"]
