"""A tournament table's bet buttons, and what its view and its proofs keep back."""

from bot.tournament.heat import SECRET
from tests.club import buttons, said
from tests.events import LOSS, PUSH, WIN, begin, cards, hand


def view_of(club, thread):
    [view] = [session.view for session in club.bot.casino.sessions.values() if session.channel == thread.id]
    return view


def stakes(club, thread, *members):
    staked = view_of(club, thread).round.stakes
    return [staked[member.id] / 100 for member in members]


async def test_the_maximum_and_the_same_again_take_one_tap_and_stop_at_the_stack(club):
    club.stack(f"{cards(LOSS, WIN)} {cards(PUSH, PUSH)} {cards(PUSH, PUSH)}")
    thread, (first, second) = await begin(club, 2, stack="700", minimum="10", maximum="500")
    assert buttons(club.table(thread)) == ["10", "100", "250", "Max", "Bet…", "Standings"]
    for labels, wanted in ((("Max", "250"), [500, 250]), (("Same bet",) * 2, [200, 250]), (("Max",) * 2, [200, 500])):
        for member, label in zip((first, second), labels, strict=True):
            await member.press(label, club.table(thread))
        assert stakes(club, thread, first, second) == wanted
        await hand(club, thread, [], [(first, 0), (second, 0)])
    assert len(buttons(club.table(thread))) == 7
    assert "no seat" in said(await club.ann.press("Same bet", club.table(thread)))


async def test_the_view_has_no_fast_bet_before_the_deal(club):
    thread, (first, _) = await begin(club, 2)
    await first.fill("Bet…", on=club.table(thread), amount="437")
    view = view_of(club, thread)
    assert view.seating.bets == {first.id: SECRET} and "43700" not in repr(view).replace(str(first.id), "")


async def test_a_retired_shoe_keeps_its_seed_until_the_tournament_is_over(club):
    await club.rules(decks=1, cut_card=10)
    club.stack(cards(PUSH, PUSH))
    thread, (first, second) = await begin(club, 2)
    await hand(club, thread, [(first, 10), (second, 10)])
    [(seed, retired)] = club.query("SELECT seed, retired FROM shoes")
    reply = await first.slash("verify", round=1)
    assert retired and not reply.response.attachments and seed not in str([r.json for r in club.env.http_requests])
    asked = (await club.boss.slash("tournament cancel")).response
    await club.boss.press(buttons(asked)[0], asked)
    [proof] = (await first.slash("verify", round=1)).response.attachments
    assert seed in (await proof.read()).decode()
