"""Why each hand won or lost, and what that pays."""

from enum import StrEnum

from bot.blackjack.cards import Card, is_blackjack, total
from bot.blackjack.chips import Player
from bot.blackjack.hand import Bet, Hand
from bot.blackjack.round import Phase, Round
from bot.blackjack.rules import BLACKJACK_PAYS


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    DEALER_BUST = "dealer-bust"
    HIGHER = "higher"
    TIE = "tie"
    LOWER = "lower"
    BUST = "bust"
    DEALER_BLACKJACK = "dealer-blackjack"
    SURRENDERED = "surrendered"


# Hundredths won for a hundred staked. What a blackjack pays is a house rule.
PAYS = {
    Outcome.DEALER_BUST: 100,
    Outcome.HIGHER: 100,
    Outcome.TIE: 0,
    Outcome.LOWER: -100,
    Outcome.BUST: -100,
    Outcome.DEALER_BLACKJACK: -100,
    Outcome.SURRENDERED: -50,
}


def outcome(hand: Hand, dealer: tuple[Card, ...]) -> Outcome:
    if hand.surrendered:
        return Outcome.SURRENDERED
    if hand.bust:
        return Outcome.BUST
    if is_blackjack(dealer):
        return Outcome.TIE if hand.blackjack else Outcome.DEALER_BLACKJACK
    if hand.blackjack:
        return Outcome.BLACKJACK
    mine, theirs = hand.total.points, total(dealer).points
    if theirs > 21:
        return Outcome.DEALER_BUST
    return Outcome.HIGHER if mine > theirs else Outcome.LOWER if mine < theirs else Outcome.TIE


def insurance_net(bet: Bet, dealer: tuple[Card, ...]) -> int:
    insured = bet.insurance + bet.raised
    return 2 * insured if insured and is_blackjack(dealer) else -insured


def nets(round_: Round) -> dict[Player, int]:
    """What each player won or lost in a round that is over, in order from the left."""
    net = {bet.player: 0 for box in round_.boxes for bet in box.bets}
    if round_.phase == Phase.VOID:
        return net
    for box in round_.boxes:
        for hand in box.hands:
            pays = PAYS.get(outcome(hand, round_.dealer), BLACKJACK_PAYS[round_.rules.blackjack_pays])
            for bet, stake in zip(box.bets, hand.stakes, strict=True):
                net[bet.player] += stake if bet.even_money else stake * pays // 100
        for bet in box.bets:
            net[bet.player] += insurance_net(bet, round_.dealer)
    return net
