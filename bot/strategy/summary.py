"""A round as each player had it: what they held, how it ended and how well they played it."""

from collections import defaultdict
from dataclasses import dataclass

from bot.blackjack.cards import Card
from bot.blackjack.chips import Player
from bot.blackjack.hand import Box, Hand
from bot.blackjack.round import Round
from bot.blackjack.settlement import Outcome, outcome, payout
from bot.strategy.coach import Coach
from bot.strategy.review import Mistake, Review, review
from bot.value import Value, replace

NO_REVIEW = Review(0, ())
# It takes this many players for all of them winning to be worth telling.
WHOLE_TABLE = 3


class StakedHand(Value):
    hand: Hand
    outcome: Outcome
    paid: int  # on a hundred
    own: bool  # not a backer's
    box: int


class Summary(Value):
    """The defaults are those of a round of which only the payout is known."""

    net: int
    review: Review = NO_REVIEW
    hands: tuple[StakedHand, ...] = ()
    won: tuple[Hand, ...] = ()  # on their own boxes
    dealt: tuple[Hand, ...] = ()  # the first two cards of their own boxes
    dealer: tuple[Card, ...] = ()
    opening: int = 0  # staked before the deal, side bets included
    moves: int = 0  # that they chose themselves
    timed_out: bool = False
    whole_table_won: bool = False

    @property
    def own_mistakes(self) -> list[Mistake]:
        return [mistake for mistake in self.review.mistakes if not (mistake.backing or mistake.timed_out)]

    @property
    def wrong_moves(self) -> int:
        """Answers to the dealer's offer are no moves."""
        return len([mistake for mistake in self.own_mistakes if mistake.habit.kind is not None])

    @property
    def flawless(self) -> bool:
        return not (self.timed_out or (self.review.mistakes and self.own_mistakes))

    @property
    def has_blackjack(self) -> bool:
        return any(hand.blackjack for hand in self.dealt)


def summarise(rounds: list[Round], coach: Coach, nets: list[int]) -> list[Summary]:
    """One for each player of a replay, given all its `steps` and what each of them was paid."""
    played, paired = unreviewed(rounds[-1]), zip(nets, review(rounds, coach), strict=True)
    return [replace(played[player], net=net, review=reviewed) for player, (net, reviewed) in enumerate(paired)]


def unreviewed(last: Round) -> dict[Player, Summary]:
    """Of a settled round, as if nobody had made a mistake. Their nets are left out."""
    parts: defaultdict[Player, _Part] = defaultdict(_Part)
    for box in last.boxes:
        parts[box.owner].dealt += (_as_dealt(box),)
        for bettor, bet in enumerate(box.bets):
            part = parts[bet.player]
            part.hands += _staked_hands(last, box, bettor)
            part.opening += bet.stake + sum([side_bet.stake for side_bet in bet.side_bets])
    for play in last.plays:
        part = parts[last.boxes[play.at[0]].owner]
        if play.timed_out:
            part.timed_out = True
        elif play.move:
            part.moves += 1
    owners = [part for part in parts.values() if part.dealt]
    all_won = len(owners) >= WHOLE_TABLE and all(each.paid > 0 for part in owners for each in part.hands if each.own)
    return {
        player: Summary(
            net=0,
            hands=part.hands,
            won=tuple([each.hand for each in part.hands if each.own and each.paid > 0]),
            dealt=part.dealt,
            dealer=last.dealer,
            opening=part.opening,
            moves=part.moves,
            timed_out=part.timed_out,
            whole_table_won=all_won,
        )
        for player, part in parts.items()
    }


@dataclass(slots=True)
class _Part:
    """One player's part in a round, while it is being gathered."""

    hands: tuple[StakedHand, ...] = ()
    dealt: tuple[Hand, ...] = ()
    opening: int = 0
    moves: int = 0
    timed_out: bool = False


def _staked_hands(last: Round, box: Box, bettor: int) -> tuple[StakedHand, ...]:
    if box.bets[bettor].even_money:
        return (StakedHand(box.hands[0], Outcome.BLACKJACK, 100, bettor == 0, box.number),)
    dealer, rules = last.dealer, last.rules
    hands = [hand for hand in box.hands if hand.carries(bettor)]
    return tuple(
        [StakedHand(h, outcome(h, dealer, rules), payout(h, dealer, rules), bettor == 0, box.number) for h in hands]
    )


def _as_dealt(box: Box) -> Hand:
    if len(box.hands) > 1:
        return Hand((box.hands[0].cards[0], box.hands[-1].cards[0]))
    return Hand(box.hands[0].cards[:2])
