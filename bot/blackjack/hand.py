"""A box, the bets on it, and its hands."""

from collections.abc import Iterable

from bot.blackjack.cards import Card, Total, is_blackjack, total
from bot.blackjack.chips import Player
from bot.blackjack.side_bets import SideBet
from bot.value import Value


class Bet(Value):
    """One player's bet on one box."""

    player: Player
    stake: int
    follows: bool = True  # a backer's choice about doubles and splits
    insurance: int = 0
    raised: int = 0  # added to the insurance after a double or split
    even_money: bool = False
    side_bets: tuple[SideBet, ...] = ()  # only an owner has any

    @property
    def beside(self) -> int:
        """What lies beside the hands' stakes: insurance and side bets."""
        staked = self.insurance + self.raised
        for side_bet in self.side_bets:
            staked += side_bet.stake
        return staked


class Hand(Value):
    """
    >>> Hand(("As", "6d")).total
    Total(points=17, soft=True)
    >>> Hand(("As", "Kd")).blackjack, Hand(("As", "Kd"), split=True).blackjack
    (True, False)
    """

    cards: tuple[Card, ...]
    stakes: tuple[int, ...] = ()  # what each bet on the box risks here
    split: bool = False
    doubled: bool = False
    stood: bool = False
    surrendered: bool = False
    timed_out: bool = False  # the time-out rule played it
    # How often the house has added each bettor's opening stake. A count, so that it gives no secret bet away.
    free: int = 0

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
    def untouched(self) -> bool:
        """Whether it is as it was dealt, with its first move to come."""
        return len(self.cards) == 2 and not (self.split or self.stood or self.surrendered or self.blackjack)

    @property
    def split_ace(self) -> bool:
        """Whether it is a split ace with its second card."""
        return self.split and len(self.cards) == 2 and self.cards[0][0] == "A"

    def carries(self, bettor: int) -> bool:
        """Whether the bet at this index rides on it. A backer who stays behind on a split is on the first hand only."""
        return bool(self.stakes[bettor] or self.free)


class Box(Value):
    """Here a backer has stayed behind on a double, and the owner has insured.

    >>> bets = Bet(player=1, stake=1000, insurance=500), Bet(player=2, stake=2000, follows=False)
    >>> box = Box(1, bets, (Hand(("6s", "5d", "Th"), stakes=(2000, 2000), doubled=True),))
    >>> box.owner, box.staked(0), box.staked(1)
    (1, 2500, 2000)
    """

    number: int  # as shown at the table, from 1
    bets: tuple[Bet, ...]  # the owner's comes first
    hands: tuple[Hand, ...] = ()

    @property
    def owner(self) -> Player:
        return self.bets[0].player

    def paid_on(self, hand: Hand, bettor: int) -> int:
        """What a win of this hand pays on: what the bet at this index risks there, and its free stakes."""
        return hand.stakes[bettor] + hand.free * self.bets[bettor].stake

    def on_hands(self, bettor: int) -> int:
        """What the bet at this index has grown to on the hands."""
        # A loop is quicker than `sum` for one hand, and a click asks this dozens of times.
        staked = 0
        for hand in self.hands:
            staked += hand.stakes[bettor]
        return staked

    def staked(self, bettor: int) -> int:
        """All that the bet at this index puts at risk, before the deal or after it."""
        bet = self.bets[bettor]
        staked = self.on_hands(bettor) if self.hands else bet.stake
        return staked + bet.beside if bet.insurance or bet.side_bets else staked


def stakes_on(boxes: Iterable[Box]) -> dict[Player, int]:
    """All that each player has on these boxes, in order from the left."""
    staked: dict[Player, int] = {}
    for box in boxes:
        for bettor, bet in enumerate(box.bets):
            staked[bet.player] = staked.get(bet.player, 0) + box.staked(bettor)
    return staked
