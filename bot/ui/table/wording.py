"""What a kind of table adds to the round."""

from collections.abc import Mapping

from bot.blackjack.chips import Player
from bot.ui.table.hands import Balance
from bot.value import Value


class Wording(Value):
    title: str
    balances: Mapping[Player, Balance]  # to show after each result
    news: list[str]  # how things stand
    asking: list[str]  # what is wanted now
    details: list[str]  # small print on each player, which a crowded table moves below its bets' buttons
