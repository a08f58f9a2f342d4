from itertools import islice, pairwise
from statistics import mean, stdev

import pytest

from bot.blackjack.rules import PRESETS
from bot.blackjack.settlement import nets
from bot.strategy.simulation import deal, play_batch


def test_a_shoe_is_burnt_and_then_dealt_until_the_cut_card_is_out():
    rounds = list(islice(deal(PRESETS["czech"].but(cut_card=50), "seed"), 200))
    assert sum(round_.start == 3 for round_ in rounds) > 5
    for last, next_ in pairwise(rounds):
        assert next_.start == (3 if last.position > 156 else last.position)


def test_the_error_is_by_round_as_boxes_share_a_dealer():
    rules = PRESETS["german"]
    rounds = list(islice(deal(rules, "7:0"), 400))
    lost = [-nets(round_)[0] / 200 for round_ in rounds]
    tally = play_batch(rules, seed=7, rounds=400, first=0)
    assert {len(round_.boxes) for round_ in rounds} == {2}
    assert (tally.edge, tally.error) == pytest.approx((mean(lost), stdev(lost) / 20))


@pytest.mark.parametrize(("pays", "taken"), [("3:2", False), ("1:1", True)])
def test_even_money_is_taken_only_where_it_pays(pays, taken):
    rounds = islice(deal(PRESETS["classic"].but(even_money=True, blackjack_pays=pays), "seed"), 2000)
    offered = [r.boxes[0] for r in rounds if r.dealer[0][0] == "A" and r.boxes[0].hands[0].blackjack]
    assert {box.bets[0].even_money for box in offered} == {taken}
