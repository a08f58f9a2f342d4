"""Why each hand won or lost, and what that pays."""

from enum import StrEnum

from bot.blackjack.cards import Card, is_blackjack, total
from bot.blackjack.chips import Player
from bot.blackjack.games import GAMES
from bot.blackjack.hand import Bet, Box, Hand
from bot.blackjack.moves import is_charlie
from bot.blackjack.round import Phase, Round
from bot.blackjack.rules import BLACKJACK_PAYS, Rules


class Outcome(StrEnum):
    BLACKJACK = "blackjack"
    TWENTY_ONE = "twenty-one"  # in a game where it wins at once
    CHARLIE = "charlie"
    DEALER_BUST = "dealer-bust"
    HIGHER = "higher"
    TIE = "tie"
    TIE_ON_BUST = "tie-on-bust"  # in a game where the dealer's 22 ties
    LOWER = "lower"
    BUST = "bust"
    DEALER_BLACKJACK = "dealer-blackjack"
    SURRENDERED = "surrendered"


# A blackjack's is one of the rules.
_PAYS = {
    **dict.fromkeys((Outcome.HIGHER, Outcome.DEALER_BUST, Outcome.TWENTY_ONE, Outcome.CHARLIE), 100),
    **dict.fromkeys((Outcome.TIE, Outcome.TIE_ON_BUST), 0),
    Outcome.SURRENDERED: -50,
    **dict.fromkeys((Outcome.LOWER, Outcome.BUST, Outcome.DEALER_BLACKJACK), -100),
}


def pays(result: Outcome, rules: Rules) -> int:
    """Hundredths won for a hundred staked.

    >>> pays(Outcome.BLACKJACK, Rules()), pays(Outcome.SURRENDERED, Rules())
    (150, -50)
    """
    return BLACKJACK_PAYS[rules.blackjack_pays] if result == Outcome.BLACKJACK else _PAYS[result]


def outcome(hand: Hand, dealer: tuple[Card, ...], rules: Rules) -> Outcome:
    if hand.surrendered:
        return Outcome.SURRENDERED
    mine, theirs, game = total(hand.cards).points, total(dealer).points, GAMES[rules.game]
    if mine > 21:
        return Outcome.BUST
    blackjack = mine == 21 and hand.blackjack
    if game.wins_at_once(hand):
        return Outcome.BLACKJACK if blackjack else Outcome.TWENTY_ONE
    if theirs == 21 and is_blackjack(dealer):
        return Outcome.TIE if blackjack else Outcome.DEALER_BLACKJACK
    if blackjack:
        return Outcome.BLACKJACK
    if rules.charlie and is_charlie(rules, hand):
        return Outcome.CHARLIE
    if theirs > 21:
        return Outcome.TIE_ON_BUST if game.ties_with_all(theirs) else Outcome.DEALER_BUST
    return Outcome.HIGHER if mine > theirs else Outcome.LOWER if mine < theirs else Outcome.TIE


def payout(hand: Hand, dealer: tuple[Card, ...], rules: Rules) -> int:
    """Hundredths won for a hundred staked on this hand."""
    bonus = GAMES[rules.game].bonus(hand)
    return bonus.pays if bonus else pays(outcome(hand, dealer, rules), rules)


def insurance_net(bet: Bet, dealer: tuple[Card, ...]) -> int:
    insured = bet.insurance + bet.raised
    return 2 * insured if insured and is_blackjack(dealer) else -insured


def hand_net(bet: Bet, stake: int, hand: Hand, dealer: tuple[Card, ...], rules: Rules) -> int:
    """What a bet that risks `stake` on one hand won or lost there. A free stake can only win."""
    paid = 100 if bet.even_money else payout(hand, dealer, rules)
    return (stake + hand.free * bet.stake if paid > 0 else stake) * paid // 100


def bet_net(box: Box, bettor: int, dealer: tuple[Card, ...], rules: Rules) -> int:
    """What the box's bet at this index won or lost in all."""
    bet = box.bets[bettor]
    net = insurance_net(bet, dealer) if bet.insurance else 0
    for hand in box.hands:
        net += hand_net(bet, hand.stakes[bettor], hand, dealer, rules)
    for side_bet in bet.side_bets:
        net += side_bet.net
    return net


def nets(round_: Round) -> dict[Player, int]:
    """What each player won or lost in a round that is over, in order from the left."""
    net = {bet.player: 0 for box in round_.boxes for bet in box.bets}
    for box in () if round_.phase == Phase.VOID else round_.boxes:
        for bettor, bet in enumerate(box.bets):
            net[bet.player] += bet_net(box, bettor, round_.dealer, round_.rules)
    return net
