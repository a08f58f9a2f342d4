"""A box, the bets on it, and its hands."""

from typing import NamedTuple

from bot.blackjack.cards import Card, Total, is_blackjack, total
from bot.blackjack.chips import Player


class Bet(NamedTuple):
    player: Player
    stake: int
    follows: bool = True  # a backer's choice about doubles and splits
    insurance: int = 0
    raised: int = 0  # added to the insurance after a double or split
    even_money: bool = False


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    stakes: tuple[int, ...] = ()  # one for each bet on the box; 0 for a backer who is not on this hand
    split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def blackjack(self) -> bool:
        return not self.split and is_blackjack(self.cards)

    @property
    def bust(self) -> bool:
        return total(self.cards).points > 21

    @property
    def live(self) -> bool:
        """Whether its result depends on the dealer's total."""
        return not (self.surrendered or self.bust or self.blackjack)

    @property
    def finished(self) -> bool:
        return (
            self.stood
            or self.doubled
            or self.surrendered
            or total(self.cards).points >= 21
            or (self.split and len(self.cards) == 2 and self.cards[0][0] == "A")
        )


class Box(NamedTuple):
    number: int  # as shown at the table, from 1
    bets: tuple[Bet, ...]  # the owner's comes first
    hands: tuple[Hand, ...] = ()

    @property
    def owner(self) -> Player:
        return self.bets[0].player

    def on_hands(self, bettor: int) -> int:
        """What the bet at this index has grown to, insurance aside."""
        # Not `sum`: a click asks this dozens of times, nearly always of one hand.
        staked = 0
        for hand in self.hands:
            staked += hand.stakes[bettor]
        return staked
