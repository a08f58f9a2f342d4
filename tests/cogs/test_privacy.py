import json
from pathlib import Path

from tests.club import said, text

DAY = 24 * 3600


async def forget(member):
    reply = (await member.slash("forget-me")).response
    data = json.loads(await reply.attachments[0].read())
    await member.press("Erase my data", on=reply)
    return data, text(reply)


def traces(club, member):
    """In the files themselves, so free pages and the write-ahead log count too."""
    stored = b"".join(path.read_bytes() for path in Path(club.config.database).parent.glob("croupier.db*"))
    return [mark for mark in (str(member.id).encode(), member.id.to_bytes(8), b"Zebedee") if mark in stored]


async def test_forget_me_sends_the_data_and_erases_the_id_once_the_hand_is_settled(club):
    zed = club.member("Zebedee")
    club.stack("Ts 9h Kd 8c  Ts 9s 9h Kd 7d 8c")
    await zed.bet(100)
    await zed.press("Stand")
    await club.boss.slash("floor adjust", player=zed, amount="5", reason=f"sorry {zed.mention}")
    await zed.press("Leave")
    await club.ann.sit()
    await zed.bet(10)
    await club.ann.press("10")
    await club.wait(16)
    data, answer = await forget(zed)
    [server] = data["servers"].values()
    assert (server["balance"], server["rounds"][0]["net"]) == (109500, 10000)
    assert "as soon as" in answer
    assert "being erased" in await zed.ask("daily")
    await club.restart()
    await club.ann.press("Stand")
    assert traces(club, zed) == []
    assert "Former player" in await club.ann.ask("history", round=2)
    assert str(zed.id) not in await club.ann.ask("leaderboard", by="winnings")


async def test_a_tournament_keeps_the_place_but_not_the_player(club):
    zed = club.member("Zebedee")
    await club.boss.slash("tournament create", name="Cup", hands=1, buy_in="100")
    lobby = club.messages()[-1]
    for member in (club.ann, zed):
        await member.press("Join", on=lobby)
    await club.boss.slash("tournament start")
    assert "as soon as" in (await forget(zed))[1]
    await club.wait(600)
    assert traces(club, zed) == []
    assert "Former player" in await club.ann.ask("tournament standings")
    assert club.ann.chips == 1100


async def test_erasure_is_no_way_to_fresh_chips_or_out_of_a_bar(club):
    await club.ann.ask("daily")
    assert "is erased" in (await forget(club.ann))[1]
    assert "You have 🪙 0 chips" in await club.ann.ask("bankroll")
    assert "A top-up" in await club.ann.ask("daily")
    await club.boss.slash("floor bar", player=club.ann, reason="farming", days=30)
    await forget(club.ann)
    assert "barred" in said(await club.ann.bet(10))
    await club.wait(181 * DAY)
    assert club.query("SELECT count(*) FROM holds") == [(0,)]
    assert "1,000" in await club.ann.ask("bankroll")


async def test_a_break_needs_a_confirmation_and_cannot_be_cut_short(club):
    async def take(days):
        await club.ann.press("Start my break", on=(await club.ann.slash("break", days=days)).response)

    await club.bob.sit()
    await club.ann.slash("break", days=7)
    await club.ann.bet(10)
    await take(7)
    assert club.ann.chips == 1000
    await take(1)
    assert "not barred" in await club.boss.ask("floor unbar", player=club.ann)
    await forget(club.ann)
    await club.wait(6 * DAY)
    assert "on a break" in said(await club.ann.sit())
    await club.wait(DAY)
    assert not (await club.ann.sit()).ephemeral


async def test_forget_me_works_in_a_direct_message(club):
    await club.ann.ask("daily")
    user = club.ann.actor.user
    await user.click((await user.slash("forget-me")).response, label="Erase my data")
    assert club.ann.chips is None
