"""The values of standing, hitting and doubling, for every holding against every upcard."""

from typing import NamedTuple

import numpy as np

from bot.blackjack.hand import Hand
from bot.blackjack.moves import Move, objection
from bot.blackjack.rules import Rules
from bot.strategy.holdings import AFTER, BY_LENGTH, CARDS, COUNTS, HOLDINGS, POINTS, Flags, Floats, padded
from bot.strategy.odds import Odds


class Drawing(NamedTuple):
    values: dict[Move, Floats]  # by row and upcard, whether or not the move is legal
    hits: Flags  # where a hand that can only hit or stand should hit


def drawing(rules: Rules, odds: Odds) -> Drawing:
    # In terms of what is paid back, a bust and a dealer blackjack are both 0, with or without a peek.
    stand = odds.paid(COUNTS, POINTS)
    next_card = odds.next_card(COUNTS)
    may_hit, may_stand = _legal(rules, Move.HIT), _legal(rules, Move.STAND)
    hit, best = np.zeros_like(stand), padded(stand)
    hits = np.zeros(stand.shape, dtype=np.bool_)
    for rows in reversed(BY_LENGTH):
        hit[rows] = np.einsum("ruc,rcu->ru", next_card[rows], best[AFTER[rows]])
        hits[rows] = may_hit[rows] & (~may_stand[rows] | (hit[rows] > stand[rows]))
        best[rows] = np.where(hits[rows], hit[rows], stand[rows])
    one_card = np.einsum("ruc,rcu->ru", next_card, padded(stand)[AFTER])
    in_play = odds.in_play(COUNTS)
    values = {Move.HIT: hit / in_play - 1, Move.STAND: stand / in_play - 1, Move.DOUBLE: 2 * (one_card / in_play - 1)}
    return Drawing(values, hits)


def _legal(rules: Rules, move: Move) -> Flags:
    # The upcard has no say in whether a hand may hit or stand.
    return np.array([[objection(move, rules, Hand(cards), CARDS[0]) is None] for cards in HOLDINGS])
