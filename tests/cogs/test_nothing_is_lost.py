"""Restarts, deleted messages and channels, busy chat, and a Discord that fails."""

import sqlite3
from contextlib import closing

import pytest

from tests.club import said, text

# Under German rules with a cut, this round passes through every phase.
CARDS = "6s 9s Ah 5d 7d 9c Kc Kh"
STEPS = [
    ("ann", "10"), ("bob", "10"), ("ann", "Pass"), ("bob", "Pass"), ("ann", "Insure"), ("bob", "No thanks"),
    ("ann", "Double"), ("bob", "Hit"), ("bob", "Call the floor"), (None, 60), ("ann", "Raise insurance"),
]  # fmt: skip


@pytest.mark.parametrize("before", range(len(STEPS) + 1))
async def test_a_restart_in_any_phase_goes_on_from_the_old_message(club, before):
    await club.rules(preset="german")
    await club.boss.ask("casino more-rules", cut=True)
    await club.boss.ask("casino settings", floor_role=club.guild.create_role("Floor"))
    club.stack(CARDS)
    await club.ann.sit()
    await club.bob.sit()
    for number, (who, label) in enumerate([*STEPS, (None, 0)]):
        if number == before:
            message = club.table().id
            await club.restart(downtime=600)
            assert club.table().id == message
        await (getattr(club, who).press(label) if who else club.wait(label))
    assert (club.ann.chips, club.bob.chips) == (1000, 990)
    assert club.query("SELECT count(*) FROM shoes") == [(1,)]


async def test_the_same_shoe_goes_on_after_a_restart_with_a_fresh_clock(club):
    club.stack("2s 9h 3d 8c")
    await club.ann.bet(10)
    await club.wait(290)
    await club.restart(downtime=50)
    await club.wait(290)
    [(seed,)] = club.query("SELECT seed FROM shoes")
    await club.ann.press("Hit")
    assert club.query("SELECT seed FROM shoes") == [(seed,)]
    assert "307 cards" in club.shows()
    assert seed not in str(club.env.http_requests)


async def test_commands_are_synced_only_when_they_changed(club):
    await club.restart()
    assert sum(request.method == "PUT" for request in club.env.http_requests) == 1


async def test_nobody_times_out_while_the_gateway_is_down(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    with club.env._bot_scope():
        club.bot.dispatch("shard_disconnect", 0)
    await club.wait(400)
    with club.env._bot_scope():
        club.bot.dispatch("shard_resumed", 0)
    await club.wait(290)
    assert "Ann to play" in club.shows()
    await club.wait(11)
    assert club.ann.chips == 1010


async def test_a_deleted_table_reposts_itself(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    club.env.backend.delete_message(club.channel.id, club.table().id)
    await club.wait(20)
    await club.ann.press("Stand")
    assert club.ann.chips == 1010


async def test_a_deleted_channel_is_played_out_and_settled(club):
    club.stack("5s Ah 4d 6c 9s")
    await club.ann.bet(10)
    await club.bob.bet(50)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (club.ann.chips, club.bob.chips) == (1010, 1000)
    assert club.query("SELECT retired FROM shoes") == [(1,)]


async def test_table_brings_the_one_live_message_to_the_bottom(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    await club.bob.actor.send(club.channel, "hello")
    await club.ann.slash("table")
    assert club.messages()[-1].id == club.table().id
    await club.ann.press("Stand")
    assert club.ann.chips == 1010


async def test_the_table_follows_the_chat_at_a_new_deal_and_at_a_modest_rate(club):
    async def chat_then(label):
        await club.bob.actor.send(club.channel, "hello")
        await club.ann.press(label)
        return club.messages()[-1].id == club.table().id

    club.stack("2s 9h 3d 8c 4s  Ts 9h Kd 8c  Ts 9h Kd 8c")
    await club.ann.bet(10)
    await club.wait(40)
    assert not await chat_then("Hit")
    assert not await chat_then("Stand")
    assert await chat_then("Same bet")
    assert not await chat_then("Stand")
    assert not await chat_then("Same bet")


async def test_a_failed_reply_changes_no_result_and_is_repaired(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    club.env.inject_error("POST", "/interactions/*")
    club.env.inject_error("PATCH", "/webhooks/*", times=2)
    await club.ann.press("Stand")
    assert (club.ann.chips, "Ann to play" in club.shows()) == (1010, True)
    await club.wait(5)
    assert "Ann +10" in club.shows()


async def test_a_result_that_was_never_shown_appears_after_a_restart(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    club.env.inject_error("POST", "/interactions/*")
    await club.ann.press("Stand")
    await club.restart()
    assert "Ann +10" in club.shows()


async def test_a_locked_database_is_reported_and_play_resumes(club, errors):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    with closing(sqlite3.connect(club.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "nothing was changed" in said(await club.ann.press("Stand"))
    assert "database is locked" in errors()[0]
    await club.wait(301)
    assert "Ann to play" in club.shows()
    await club.ann.press("Stand")
    assert club.ann.chips == 1010


async def test_an_unreadable_snapshot_is_kept_aside_and_its_stakes_go_back(club, errors):
    club.stack("Ts 9h Kd 8c")
    other = club.guild.create_text_channel("other")
    await club.ann.bet(10)
    await club.bob.bet(10, other)
    with closing(sqlite3.connect(club.config.database)) as db, db:
        db.execute("UPDATE tables SET snapshot = '{torn' WHERE id = ?", (club.channel.id,))
    await club.restart()
    assert "cannot be read" in errors()[0]
    assert club.query("SELECT snapshot FROM unreadable_tables") == [("{torn",)]
    assert (club.ann.chips, "Place your bets" in club.shows()) == (1000, True)
    await club.bob.press("Stand", on=club.table(other))
    assert club.bob.chips == 1010


async def test_card_faces_are_uploaded_once_and_then_used(club):
    club.config = club.config.model_copy(update={"card_emojis": True})
    club.stack("Ts 9h Kd 8c")
    for _ in range(2):
        await club.restart()
        await club.wait(2)
    await club.ann.bet(10)
    assert "<:10_of_spades:" in club.shows() and "<:face_down:" in club.shows()
    assert sum(r.method == "POST" and r.path.endswith("/emojis") for r in club.env.http_requests) == 53


async def test_a_flood_of_commands_is_refused_for_that_user_alone(club):
    club.config = club.config.model_copy(update={"commands_per_second": 0.01})
    await club.restart()
    assert "1,000" in await club.ann.ask("bankroll")
    assert "too fast" in await club.ann.ask("bankroll")
    assert "1,000" in await club.bob.ask("bankroll")


async def test_a_click_on_an_old_copy_of_the_table_counts_and_removes_the_copy(club):
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(10)
    club.env.inject_error("DELETE", "*", status=400)
    await club.ann.slash("table")
    old, _ = club.tables()
    await club.ann.press("Stand", on=old)
    await club.wait(1)
    assert club.ann.chips == 1010 and "Ann +10" in club.shows()


async def test_a_fault_of_ours_is_logged_and_moves_no_chip(club, errors, monkeypatch):
    club.stack("6s 9h 5d 8c Th")
    await club.ann.bet(100)
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.tables.save", lambda *_: 1 / 0)
        assert "Your chips are safe" in said(await club.ann.press("Double"))
    assert (club.ann.chips, errors()) == (900, ["An interaction failed"])
    await club.ann.press("Double")
    assert club.ann.chips == 1200


async def test_a_button_that_no_release_has_is_refused(club):
    await club.ann.sit()
    assert "moved on" in said(await club.ann.press_unseen("juggle:1"))


async def test_a_stale_press_brings_back_a_message_that_was_posted_just_before_a_crash(club, monkeypatch):
    club.stack("Ts 9h 9d 8c")
    await club.ann.bet(10)
    with monkeypatch.context() as crash:
        crash.setattr("bot.delivery.publisher.Publisher._moved", lambda *_: None)
        await club.ann.slash("table")
    _known, lost = club.tables()
    await club.restart()
    await club.wait(310)
    assert "+10" not in text(club.tables()[-1]) and club.ann.chips == 1010
    await club.ann.press("Stand", on=lost)
    await club.wait(2)
    assert [each.id for each in club.tables()] == [lost.id] and "+10" in club.shows()
    assert club.query("SELECT message FROM tables") == [(lost.id,)]
