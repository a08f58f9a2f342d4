"""Daily challenges, played at the table."""

import json
import re
from datetime import date, timedelta

import pytest

from bot.blackjack.rules import PRESETS
from bot.casino.calendar import day_of, end_of_day
from bot.casino.economy import goals
from bot.casino.economy.goals import GROUPS, goals_of
from tests.cogs.test_economy import HOUR, LOSS, WIN

GOALS = {goal.name: goal for group in GROUPS for goal in group}
BLACKJACK = "As 9h Kd 8c "
# For each goal, a round that counts and one that does not.
ROUNDS = {
    "play": ((LOSS, "Stand"), (LOSS, "time-out")),
    "win": ((WIN, "Stand"), (LOSS, "Stand")),
    "dealer-bust": (("Ts 6h 3d Tc Ks ", "Stand"), ("Ts 9h 3d 7c Ks ", "Stand")),
    "clean": ((LOSS, "Stand"), (WIN + "Ks ", "Hit")),
    "stiff": (("Ts 6h 3d Tc 5s ", "Stand"), (WIN, "Stand")),
    "run": ((LOSS, "Stand"), (WIN + "Ks ", "Hit")),
    "soft": (("As 9h 9d 8c ", "Stand"), ("As 9h 2d 8c ", "Stand")),
    "double": (("6s 9h 5d 8c Ks ", "Double"), ("Ts 9h 9d 8c 2s ", "Double")),
    "strong": (("Ts Th Kd 8c ", "Stand"), (WIN, "Stand")),
    "blackjack": ((BLACKJACK, ""), (WIN, "Stand")),
    "drawn": (("Ts 9h 2d 8c 9s ", "Hit"), ("Ts 9h 9d 8c 2s ", "Hit")),
    "tie": (("Ts 9h 7d 8c ", "Stand"), (WIN, "Stand")),
}


@pytest.fixture
async def club(club):
    await club.boss.ask("casino settings", challenge_amount="100")
    await next_day(club)
    return club


async def next_day(club):
    await club.wait(end_of_day(club.bot.casino.servers[club.guild.id], club.now) - club.now)


def set_goals(monkeypatch, *names):
    monkeypatch.setattr(goals, "GROUPS", [(GOALS[name],) for name in names])


async def play(club, rounds):
    club.stack("".join(cards for cards, _ in rounds))
    for _, move in rounds:
        await club.ann.bet(10)
        if move:
            await (club.wait(300) if move == "time-out" else club.ann.press(move))


def paid(club):
    return club.query("SELECT coalesce(sum(amount), 0) / 100 FROM transfers WHERE reason = 'challenge'")[0][0]


@pytest.mark.parametrize("name", GOALS)
async def test_each_goal_is_met_at_the_minimum_bet_and_pays_once_by_itself(club, monkeypatch, name):
    set_goals(monkeypatch, name)
    (counts, does_not), target = ROUNDS[name], GOALS[name].target
    club.stack("".join(cards for cards, _ in [does_not, *[counts] * (target + 1)]))
    await play(club, [("", does_not[1]), *[("", counts[1])] * (target - 1)])
    assert f"· {target - 1}/{target} · +100" in await club.ann.ask("daily")
    assert paid(club) == 0
    for _ in range(2):
        await play(club, [("", counts[1])])
        await club.wait(15)
        assert paid(club) == 100
    assert "100 paid" in await club.ann.ask("daily")


async def test_a_mistake_ends_a_run(club, monkeypatch):
    set_goals(monkeypatch, "run")
    good, bad = ROUNDS["run"]
    await play(club, [good, good, bad, good])
    assert "1/5" in await club.ann.ask("daily")


async def test_daily_shows_three_whether_or_not_chips_are_due_and_staff_can_size_or_end_them(club):
    first, second = await club.ann.ask("daily"), await club.ann.ask("daily")
    assert "Day 1" in first and "You have had your daily" in second
    assert first.count("⬜") == second.count("+100") == 3
    await club.boss.ask("casino settings", challenge_amount="2k")
    assert (await club.ann.ask("daily")).count("+2,000") == 3
    await club.boss.ask("casino settings", challenge_amount="0")
    assert "challenges" not in await club.ann.ask("daily")


async def test_a_reward_is_a_handout_survives_a_restart_and_comes_again_the_next_day(club, monkeypatch):
    set_goals(monkeypatch, "blackjack")
    club.stack(BLACKJACK * 2)
    await club.ann.bet(10)
    await club.restart()
    assert "1,115" in await club.ann.ask("bankroll")
    assert "You can give 15 now" in await club.ann.ask("give", player=club.bob, amount="16")
    await next_day(club)
    assert "0/1" in await club.ann.ask("daily")
    await club.ann.bet(10)
    await club.wait(15)
    assert paid(club) == 200


async def test_no_change_of_zone_or_rules_and_no_erasure_pays_a_day_twice(club, monkeypatch):
    monkeypatch.setattr(goals, "GROUPS", [(GOALS["blackjack"]._replace(needs=lambda r: r.double), GOALS["blackjack"])])
    club.stack(BLACKJACK * 5)

    async def blackjack():
        await club.ann.bet(10)
        await club.wait(15)

    await blackjack()
    await club.rules(double=False)
    await blackjack()
    for zone in ("Honolulu", "UTC"):
        await club.boss.ask("casino settings", time_zone=zone)
        await blackjack()
    await club.ann.press("Erase my data", on=(await club.ann.slash("forget-me")).response)
    assert club.query("SELECT * FROM challenges") == []
    assert "⬜" not in await club.ann.ask("daily")
    await blackjack()
    assert paid(club) == 100


async def test_a_backer_earns_nothing_and_a_break_silences_them(club, monkeypatch):
    set_goals(monkeypatch, "blackjack")
    club.stack(BLACKJACK)
    await club.ann.sit()
    await club.bob.choose("Bet behind…", box=[f"1 {club.ann.id}"], follow=["yes"], amount="10")
    await club.ann.bet(10)
    await club.wait(15)
    await club.ann.press("Start my break", on=(await club.ann.slash("break", days=1)).response)
    assert (club.ann.chips, club.bob.chips) == (1115, 1015)
    assert "challenges" not in await club.ann.ask("daily")


async def test_a_day_ends_at_midnight_in_the_servers_zone(club):
    await club.boss.ask("casino settings", time_zone="Tokyo")
    server, now = club.bot.casino.servers[club.guild.id], club.now
    assert f"New ones come <t:{int(now) + 15 * HOUR}:R>" in await club.ann.ask("daily")
    assert day_of(server, now + 15 * HOUR) > day_of(server, now + 14 * HOUR)


def test_each_goals_words_have_its_target():
    said = {goal.text.replace("twice", "2 times"): goal.target for goal in GOALS.values()}
    assert all(re.search(rf"\b{target}\b", words) for words, target in said.items() if target > 1)


def test_goals_change_every_day_and_ask_only_what_the_rules_allow():
    days = [str(date(2027, 1, 1) + timedelta(n)) for n in range(60)]
    assert len({tuple(goals_of(day, [PRESETS["american"]])) for day in days}) == 60
    assert all(GOALS["double"] not in goals_of(day, [PRESETS["american"], PRESETS["classic"]]) for day in days)


async def test_progress_and_the_listed_name_are_in_a_players_file(club, monkeypatch):
    set_goals(monkeypatch, "win")
    await play(club, [(WIN, "Stand")])
    file = (await club.ann.slash("forget-me")).response.attachments[0]
    [own] = json.loads(await file.read())["servers"].values()
    assert [(each["goal"], each["progress"]) for each in own["challenges"]] == [("win", 1)]
    assert [each["name"] for each in own["members"]] == ["Ann"]
