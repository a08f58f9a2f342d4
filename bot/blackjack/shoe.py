"""The committed shuffle. docs/fairness.md explains the scheme."""

import hashlib
import hmac
from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

from bot.blackjack.cards import Card, deck_without
from bot.blackjack.rules import Rules
from bot.refusal import Refusal
from bot.value import Value


class Cards(Protocol):
    """What a round draws from."""

    def card(self, position: int, /) -> Card: ...


class Shoe(Value):
    """Its order follows from the seed and the salt, so it holds no cards, only a position.

    >>> from bot.value import replace
    >>> shoe = Shoe(number=1, seed="00" * 32, salt=7, decks=1)
    >>> replace(shoe, cut=10).card(0) == shoe.card(10)
    True
    >>> replace(shoe, position=40).is_spent(cut_card=75)
    True
    """

    number: int
    seed: str  # 32 bytes, in hex
    salt: int
    decks: int
    announced: bool = True  # whether the seed's hash was on show before anyone bet into it
    cut: int = 0
    burnt: int = 0
    position: int = 0  # of the next card, counting burnt ones
    ranks_out: str = ""  # of every deck

    @staticmethod
    def for_rules(rules: Rules, number: int, seed: str, salt: int, announced: bool = True) -> "Shoe":
        """Freshly shuffled, with its cards burnt."""
        return Shoe(
            number, seed, salt, rules.decks, announced, burnt=rules.burn, position=rules.burn, ranks_out=rules.ranks_out
        )

    def fits(self, rules: Rules) -> bool:
        """Whether it holds the cards that these rules deal."""
        return self.decks == rules.decks and self.ranks_out == rules.ranks_out

    @property
    def size(self) -> int:
        return self.decks * len(deck_without(self.ranks_out))

    def card(self, position: int, /) -> Card:
        """Past the last card, dealing goes on from the next pack of the same seed, uncut."""
        deck = deck_without(self.ranks_out)
        size = self.decks * len(deck)
        pack = position // size
        index = (position if pack else position + self.cut) % size
        return deck[shuffle(self.seed, self.salt, self.decks, pack, len(deck))[index]]

    def is_spent(self, cut_card: int) -> bool:
        """Whether the cut card, at this depth in percent, is out."""
        return self.position * 100 > self.size * cut_card


class Stacked(Value):
    """Known cards from the top, as in a record."""

    cards: Sequence[Card]

    def card(self, position: int, /) -> Card:
        if position >= len(self.cards):
            raise Refusal("The round needs more cards than the {count} given.", count=len(self.cards))
        return self.cards[position]


@lru_cache(maxsize=16384)
def shuffle(seed: str, salt: int, decks: int, pack: int, deck_size: int) -> bytes:
    """One shuffled pack, as indexes into a deck: a byte a card keeps every live shoe in the cache."""
    keyed = hmac.new(bytes.fromhex(seed), b"%d:%d:" % (salt, pack), "sha256")

    def digest(i: int) -> bytes:
        # A copy spares setting the key up again for each card.
        card = keyed.copy()
        card.update(b"%d" % i)
        return card.digest()

    return bytes([i % deck_size for i in sorted(range(decks * deck_size), key=digest)])


@lru_cache(maxsize=16384)
def commitment(seed: str) -> str:
    """The hash that is published before the seed's shoe comes into play."""
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()
