"""Interactions on a host that does not keep up."""

import math
import re
import sqlite3
import time
from pathlib import Path

import pytest

from bot.refusal import Refusal
from bot.store.connections import connect
from tests.club import buttons, said, text

CALLBACK = "/interactions/*/callback"
ROOT = Path(__file__).parents[2]


def be_wary(club):
    club.bot.deadline._wary_until = math.inf


def refuse_the_next_answer(club):
    club.env.inject_error("POST", CALLBACK, status=404, code=10062)


async def test_a_bot_that_keeps_up_answers_in_one_request(club):
    club.stack("Ts 7d 9h Tc")
    await club.ann.bet(10)
    before = len(club.env.http_requests)
    assert not (await club.ann.press("Stand")).deferred
    assert len(club.env.http_requests) == before + 1


async def test_a_wary_bot_does_nothing_that_discord_has_not_acknowledged(club):
    club.stack("Ts 7d 9h Tc")
    await club.ann.bet(10)
    be_wary(club)
    before = club.query("SELECT * FROM accounts"), club.shows()
    for act in (lambda: club.ann.press("Stand"), lambda: club.ann.slash("daily")):
        refuse_the_next_answer(club)
        assert not (await act()).acknowledged
    assert (club.query("SELECT * FROM accounts"), club.shows()) == before
    assert (await club.ann.press("Stand")).deferred
    assert (club.ann.chips, "Stand" in buttons(club.table())) == (1010, False)
    assert "200" in await club.ann.ask("daily")


async def test_an_answer_that_discord_refused_makes_it_wary_for_a_while(club):
    refuse_the_next_answer(club)
    await club.ann.slash("bankroll")
    await club.wait(1)
    refuse_the_next_answer(club)
    await club.bob.slash("daily")
    assert club.bob.chips is None
    await club.wait(12)
    before = len(club.env.http_requests)
    await club.ann.slash("bankroll")
    assert len(club.env.http_requests) == before + 1


async def test_a_wary_bot_shows_public_replies_to_all_and_refusals_to_one(club):
    be_wary(club)
    assert "not an amount" in said(await club.ann.bet("lots"))
    assert club.messages() == []
    await club.ann.sit()
    assert "Place your bets" in text(club.table())


async def test_a_host_clock_that_is_set_back_locks_nobody_out(club, monkeypatch):
    club.bot.get_cog("Router")._rate = 5
    await club.ann.slash("bankroll")
    monkeypatch.setattr(time, "time", lambda real=time.time: real() - 3600)
    assert "You have" in await club.ann.ask("bankroll")


def test_only_one_module_answers_interactions():
    """Any other would collide with an acknowledgement, and only on a slow host."""
    direct = re.compile(r"interaction\.(response\.\w+\(|followup|(edit|delete)_original_response)")
    sources = [path for package in ("bot", "cogs") for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in sources if direct.search(path.read_text("utf-8"))] == ["replies.py"]


def test_an_old_sqlite_is_refused_with_the_way_out(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match=r"needs 3\.37 or later\. Use a newer"):
        connect(tmp_path / "old.db")
