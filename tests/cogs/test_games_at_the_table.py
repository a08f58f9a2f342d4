"""Picking another game at one's own table, and playing the other games through the buttons."""

import pytest

from tests.club import button, buttons, said, text


async def pick(member, label, panel=None):
    panel = panel or await member.panel()
    await member.press("Other games…", panel)
    return await member.press(label, panel)


async def test_a_pick_from_any_panel_opens_the_game_at_the_players_own_table_and_lasts(club):
    club.stack("Js 9h Kd 8c " * 3)
    await club.rules(minimum="25")
    await club.ann.slash("table")
    await pick(club.ann, "Spanish blackjack")
    assert "No 10s" in text(club.ann.own) and "No 10s" not in club.shows()
    await club.ann.play("25")
    assert "284 cards" in text(club.ann.own)
    assert "Finish your hand first" in said(
        await pick(club.ann, "Free double", (await club.ann.play("More…")).response)
    )
    await club.ann.play("Stand")
    await club.restart()
    assert "Spanish" in await club.ann.ask("rules")
    await club.ann.play("Same bet")
    await club.ann.play("Stand")
    await pick(club.ann, "The channel's game", (await club.ann.play("More…")).response)
    await club.ann.play("Same bet")
    assert "308 cards" in text(club.ann.own) and club.ann.chips == 1025
    assert (await club.ann.slash("verify", round=1)).response.attachments


async def test_staff_can_turn_the_pick_off(club):
    await club.ann.slash("table")
    await pick(club.ann, "Free double")
    games = await club.ann.panel()
    await club.ann.press("Other games…", games)
    await club.boss.ask("casino settings", own_games=False)
    assert "Other games…" not in buttons(await club.ann.panel())
    assert "turned the other games off" in said(await club.ann.press("Spanish blackjack", games))
    assert "American rules" in text(club.ann.own)


async def test_the_channels_game_is_not_offered_twice(club):
    await club.rules(preset="spanish")
    await club.ann.slash("table")
    assert buttons((await club.ann.choose("Other games…")).response) == ["Free double", "The channel's game"]


async def test_a_game_without_side_bets_says_that_it_drops_them(club):
    club.stack("Js 9h Kd 8c")
    await club.ann.sit()
    await club.ann.choose("Side bets…", pairs="5", poker="")
    await pick(club.ann, "Spanish blackjack")
    assert "these rules have no side bets" in text(club.ann.own)
    await club.ann.play("10")
    assert club.ann.chips == 990


@pytest.mark.parametrize(
    ("cards", "label", "staked", "after"),
    [
        ("6s 9h 5d 8c Ks", "Double · free", 0, 1020),
        ("6s 9h 2d 8c Ks", "Double", 0, 1020),
        ("9s 9h 9d 8c Ks Kd", "Split · free", 990, None),
        ("Ks 9h Kd 8c 9s 9d", "Split", 980, None),
    ],
)
async def test_a_free_move_says_so_on_its_button_and_stakes_nothing(club, cards, label, staked, after):
    await club.rules(preset="free-double")
    club.stack(cards)
    await club.ann.bet(10)
    assert button(club.table(), label)["label"] == label
    await club.ann.press(label)
    assert club.ann.chips == (after or staked)


async def test_a_free_double_needs_no_chips_from_its_owner_or_a_backer(club):
    await club.boss.ask("casino settings", starting_chips="10")
    await club.rules(preset="free-double")
    club.stack("6s 8s 9h 5d 4d 8c Ks")
    await club.ann.sit()
    await club.cy.choose("Bet behind…", box=[f"1 {club.ann.id}"], amount="10", follow=["no"])
    await club.bob.bet(10)
    await club.ann.press("10")
    assert button(club.table(), "Double")["label"] == "Double · free for some"
    assert "you have only 0" in said(await club.bob.press("Double"))
    await club.ann.press("Double")
    await club.bob.press("Stand")
    assert (club.ann.chips, club.cy.chips) == (30, 30)


@pytest.mark.parametrize(("answer", "chips"), [("Surrender", 990), ("Stand", 980), (None, 980)])
async def test_a_low_spanish_double_is_asked_once_more_and_a_time_out_stands(club, answer, chips):
    await club.rules(preset="spanish")
    club.stack("2s 9h 3d Kc 2c 3c")
    await club.ann.bet(10)
    await club.ann.press("Hit")
    await club.wait(200)
    await club.ann.press("Double")
    assert "stand, or surrender half?" in club.shows()
    assert "only stand or surrender" in said(await club.ann.press("Hit"))
    await club.restart()
    await club.wait(200)
    assert "stand, or surrender half?" in club.shows()
    await (club.ann.press(answer) if answer else club.wait(100))
    assert club.ann.chips == chips and "2♠ 3♦ 2♣ 3♣ 10" in club.shows()


async def test_the_rules_follow_a_pick_that_came_after_a_seat_at_the_channels_table(club):
    await club.ann.slash("table")
    await pick(club.ann, "Free double")
    await club.wait(5)
    await club.ann.sit()
    assert "American" in await club.ann.ask("rules")
    await club.wait(5)
    await pick(club.ann, "Spanish blackjack")
    assert "Spanish" in await club.ann.ask("rules")
