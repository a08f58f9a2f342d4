"""The value of a split. Each hand plays as its cards would unsplit, and every card out is counted exactly.

While a hand's play depends on its own cards alone, what the other hands draw makes no difference to its
value. Only their second cards do, since those decide how often the pair is split again.
"""

from math import comb

import numpy as np

from bot.blackjack.cards import TEN
from bot.blackjack.hand import Hand
from bot.blackjack.moves import Move, legal_moves
from bot.blackjack.rules import Rules
from bot.strategy.drawing import Drawing
from bot.strategy.holdings import AFTER, CARDS, COUNTS, NOWHERE, ONE, POINTS, Floats, routes
from bot.strategy.odds import Odds


def split_values(rules: Rules, odds: Odds, play: Drawing, pair: int) -> Floats:
    """By limit and upcard: splitting a pair into at most 2 hands, 3 and so on, resplitting while it can."""
    again = Hand((CARDS[pair], CARDS[pair]), split=True)
    limits = [2] + [
        hands + 1 for hands in range(2, rules.split_hands) if Move.SPLIT in legal_moves(rules, again, CARDS[0], hands)
    ]
    weights = np.array([_weights(limit, 2 * limits[-1] - 3) for limit in limits])
    staked, standing = _one_hand(rules, play, pair)
    rows = np.flatnonzero((staked + standing).any(axis=(1, 2)))

    # Each of the hand's holdings, with one pair card elsewhere on the box, with two, and so on.
    others = np.arange(1, weights.shape[1] + 1)
    gone = (COUNTS[rows] + others[:, None, None] * ONE[pair]).reshape(-1, TEN)
    shape = len(others), len(rows), TEN
    chance = odds.dealt(gone)
    paid = (chance * odds.paid(gone, np.tile(POINTS[rows], len(others)))).reshape(shape)
    risked = (chance * odds.in_play(gone)).reshape(shape)
    net = np.einsum("oru,rsu->osu", paid, standing[rows]) - np.einsum("oru,rsu->osu", risked, staked[rows])

    opening = 2 * ONE[[pair]]
    values: Floats = np.einsum("los,osu->lu", weights, net) / (odds.dealt(opening) * odds.in_play(opening))
    return values


def _one_hand(rules: Rules, play: Drawing, pair: int) -> tuple[Floats, Floats]:
    """The stakes that one split hand puts up and ends with, summed over the orders of its cards.

    Both are by row, by whether the second card matched the first, and by upcard.
    """
    staked = np.zeros((NOWHERE, 2, TEN))
    hitting, standing = np.zeros((2, NOWHERE + 1, 2, TEN))
    for second, row in enumerate(AFTER[pair].tolist()):
        hand, matched = Hand((CARDS[pair], CARDS[second]), split=True), int(second == pair)
        for up, upcard in enumerate(CARDS):
            legal = legal_moves(rules, hand, upcard, hands=rules.split_hands)
            values = {move: play.values[move].item(row, up) for move in legal}
            move = max(values, key=values.__getitem__, default=Move.STAND)
            staked[row, matched, up] = stake = 2 if move == Move.DOUBLE else 1
            ends = row if move == Move.STAND else AFTER[row]
            (hitting if move == Move.HIT else standing)[ends, matched, up] += stake
    hits = play.hits[:, None]
    return staked, standing[:NOWHERE] + routes(hitting[:NOWHERE], hits) * ~hits


def _weights(limit: int, most_others: int) -> Floats:
    """How often a hand counts, by the pair cards known to lie elsewhere and whether its second matched."""
    weights = np.zeros((most_others, 2))

    def deal(hands: int, done: int) -> None:
        # A hand is done because its second card did not match: that is any card, less a matching one.
        counts = (hands - done, hands - done) if hands == limit else (1, 0)
        for matches in range(done + 1):
            weights[hands - 2 + matches] += (-1) ** matches * comb(done, matches) * np.array(counts)
        if hands < limit:
            deal(hands + 1, done)
            if done + 1 < hands:
                deal(hands, done + 1)

    deal(2, 0)
    return weights
