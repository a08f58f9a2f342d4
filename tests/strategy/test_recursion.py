"""Against a slow, plain recursion that shares no code with the coach. Cards are numbers, and an ace is 1."""

import random
from functools import cache

import pytest

from bot.blackjack.hand import Hand
from bot.blackjack.rules import Rules
from bot.strategy.coach import coach_for

RULES = {
    "six decks": Rules(),
    "one deck": Rules(decks=1, hits_soft_17=True),
    "early surrender": Rules(decks=2, hole_card=False),
    "must draw": Rules(decks=1, hole_card=False, must_draw=True, surrender="no", double=False),
    "must draw after a peek": Rules(decks=8, must_draw=True, surrender="twelve"),
}


def count(cards):
    soft = 1 in cards and sum(cards) <= 11
    return sum(cards) + 10 * soft, soft


def plus(cards, *more):
    return tuple(sorted(cards + more))


class Plain:
    """With a peek, the hole card is dealt first and stays unknown: each draw is weighed by what it may be."""

    def __init__(self, rules, up):
        self.rules, self.up = rules, up
        self.ruled_out = {1: 10, 10: 1}.get(up) if rules.hole_card else None
        self.shoe, self.dealer, self.hit = cache(self.shoe), cache(self.dealer), cache(self.hit)

    def shoe(self, gone, but=None):
        left = {
            card: self.rules.decks * (16 if card == 10 else 4) - gone.count(card) - (card == self.up)
            for card in range(1, 11)
            if card != but
        }
        size = sum(left.values())
        return [(card, number / size) for card, number in left.items() if number]

    def draws(self, gone):
        if not self.ruled_out:
            return self.shoe(gone)
        chances = {}
        for hole, first in self.shoe(gone, but=self.ruled_out):
            for card, then in self.shoe((*gone, hole)):
                chances[card] = chances.get(card, 0) + first * then
        return chances.items()

    def dealer(self, gone, drawn, mine):
        theirs, soft = count((self.up, *drawn))
        if theirs > 21:
            return 1
        if theirs == 21 and len(drawn) == 1:
            return -1
        if theirs > 17 or (theirs == 17 and not (soft and self.rules.hits_soft_17)):
            return (mine > theirs) - (mine < theirs)
        shoe = self.shoe(plus(gone, *drawn), but=None if drawn else self.ruled_out)
        return sum(chance * self.dealer(gone, plus(drawn, card), mine) for card, chance in shoe)

    def stand(self, cards, aside=()):
        return -1 if sum(cards) > 21 else self.dealer(plus(cards, *aside), (), count(cards)[0])

    def hit(self, cards):
        return sum(chance * max(self.values(plus(cards, card)).values()) for card, chance in self.draws(cards))

    def values(self, cards):
        points, soft = count(cards)
        if points >= 21:
            return {"stand": self.stand(cards)}
        values = {"hit": self.hit(cards)}
        if not (self.rules.must_draw and points < (18 if soft else 12)):
            values["stand"] = self.stand(cards)
        if len(cards) == 2 and self.rules.double:
            values["double"] = 2 * sum(p * self.stand(plus(cards, card)) for card, p in self.draws(cards))
        twelve = (points, soft) == (12, False) and self.up != 1
        if len(cards) == 2 and (self.rules.surrender == "any" or (self.rules.surrender == "twelve" and twelve)):
            values["surrender"] = -0.5
        return values

    def split_hand(self, cards, aside):
        """One hand of a split, with these cards known to lie on the others."""
        if len(cards) == 1:
            return sum(p * self.split_hand(plus(cards, card), aside) for card, p in self.draws(cards + aside))
        if aside[0] == 1:
            return self.stand(cards, aside)
        values = self.values(cards)
        values.pop("surrender", None)
        if not self.rules.double_after_split:
            values.pop("double", None)
        move = max(values, key=values.get)
        if move == "stand":
            return self.stand(cards, aside)
        after = self.split_hand if move == "hit" else lambda *args: 2 * self.stand(*args)
        return sum(p * after(plus(cards, card), aside) for card, p in self.draws(cards + aside))


def card(value):
    return "A23456789T"[value - 1] + "s"


def ask(rules, cards, up, split=False, hands=1):
    return coach_for(rules).values(Hand(tuple(map(card, cards)), split=split), card(up), hands)


@pytest.mark.parametrize("name", RULES)
def test_hands_of_three_cards_and_more(name):
    rules, rng, checked = RULES[name], random.Random(name), 0
    while checked < 8:
        up, *cards = rng.sample([min(rank, 10) for rank in range(1, 14)] * 4, rng.randint(4, 7))
        if sum(cards) >= 11 and count(cards)[0] < 21:
            assert ask(rules, cards, up) == pytest.approx(Plain(rules, up).values(plus((), *cards)), abs=1e-12)
            checked += 1


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize(
    ("up", "hands"),
    [(10, [(1, 6), (1, 2, 4), (1, 7), (4, 6), (2, 3, 5), (2, 10)]), (1, [(5, 7), (6, 10)]), (5, [(2, 4, 5)])],
)
def test_low_hands_and_first_two_cards(name, up, hands):
    rules = RULES[name]
    plain = Plain(rules, up)
    for cards in hands:
        assert ask(rules, cards, up) == pytest.approx(plain.values(cards), abs=1e-12), cards


@pytest.mark.parametrize(("name", "doubles"), [("one deck", True), ("early surrender", False), ("must draw", True)])
@pytest.mark.parametrize(("pair", "up"), [(1, 1), (7, 9), (8, 10), (9, 7)])
def test_a_single_split(name, doubles, pair, up):
    rules = RULES[name].but(double_after_split=doubles)
    expected = pytest.approx(2 * Plain(rules, up).split_hand((pair,), (pair,)), abs=1e-12)
    assert ask(rules.but(split_hands=2), (pair, pair), up)["split"] == expected
    if pair != 1:
        assert ask(rules, (pair, pair), up, split=True, hands=3)["split"] == expected
