"""Random play under any mix of game and house rules, by players who are short of chips."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.blackjack import insurance
from bot.blackjack.hand import Bet, Box
from bot.blackjack.moves import Move
from bot.blackjack.record import Record, write_down
from bot.blackjack.replay import replay
from bot.blackjack.round import Round
from bot.blackjack.rules import CHARLIES, PRESETS
from bot.blackjack.settlement import nets
from bot.blackjack.shoe import Stacked

SWITCHES = ("resplit_aces", "hit_split_aces", "double_after_split", "must_draw", "backers_must_follow")
RULES = st.builds(
    lambda preset, changes: preset.but(**changes),
    st.sampled_from(list(PRESETS.values())),
    st.fixed_dictionaries(
        {},
        optional={"charlie": st.sampled_from(CHARLIES), "split_hands": st.integers(2, 4)}
        | dict.fromkeys(SWITCHES, st.booleans())
        | {"game": st.sampled_from(["spanish", "free-double"])},
    ),
)


def played(rules, rng):
    """The round when it is over, its cards, and what each player owned."""
    # Few ranks, for many pairs and long hands.
    ranks = rng.sample("AA2345678K", 4)
    cards = Stacked(rng.choices([card for card in rules.deck if card[0] in ranks], k=200))
    boxes = [Box(1, (Bet(0, 10_00), Bet(1, 10_00))), Box(2, (Bet(2, 10_00), Bet(3, 5_00, follows=False)))]
    owned = [rng.choice([10_00, 20_00, 90_00]) for _ in range(4)]
    round_ = Round.deal(rules, boxes, cards)
    while not round_.over:
        if round_.asked:
            round_ = insurance.decline(round_, round_.asked, cards)
            continue
        at = rng.choice(list(round_.open_hands.values()))
        legal = round_.legal_moves(owned.__getitem__, at)
        assert round_.time_out_move(at) in legal
        move = rng.choice([*legal, *(move for move in legal if move in (Move.HIT, Move.SPLIT))])
        round_ = round_.play(move, cards, owned.__getitem__, at)
    return round_, cards, owned


@settings(max_examples=300)
@given(RULES, st.integers())
def test_nobody_stakes_or_loses_more_than_they_own_and_the_record_replays(rules, seed):
    round_, cards, owned = played(rules, random.Random(seed))
    for player, staked in round_.stakes.items():
        assert -nets(round_)[player] <= staked <= owned[player]
    again = replay(Record.model_validate(write_down(round_, cards)))
    assert list(nets(again).values()) == list(nets(round_).values())
    assert (again.dealer, again.cards_used) == (round_.dealer, round_.cards_used)
