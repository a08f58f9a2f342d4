"""What the house edge and each mistake cost the players of a round. The rest of a result is luck."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from bot.blackjack.cards import ACE, VALUE
from bot.blackjack.chips import Player
from bot.blackjack.hand import Hand
from bot.blackjack.moves import Move, is_paid_for
from bot.blackjack.round import Phase, Play, Round, follows
from bot.strategy.chart import Kind, line, rank_of
from bot.strategy.coach import Coach
from bot.strategy.side_bets import side_bet_edges
from bot.value import Value, replace

Choice: TypeAlias = Move | Literal["double-for-less", "insurance", "even-money", "decline"]


class Habit(NamedTuple):
    """A way to go wrong. An answer to the dealer's offer has no `kind`, and a `total` of 0."""

    kind: Kind | None
    total: int  # as in the chart: a pair goes by one of its cards, with 11 for aces
    upcard: str  # "2" to "9", "T" or "A"
    played: Choice
    best: Choice


class Mistake(Value):
    habit: Habit
    cost: int  # in hundredths, and more than none
    backing: bool = False  # it was the box owner's move
    timed_out: bool = False  # it was the clock's
    box: int = 0  # an index into the round's boxes
    play: int | None = None  # an index into its plays; None for an answer to the dealer's offer


class Review(Value):
    staked: int  # opening stakes, of which the house edge takes its share
    mistakes: tuple[Mistake, ...]
    edge: float = 0  # that share and the side bets'; not rounded, as on a small stake it is a few hundredths

    @property
    def cost(self) -> int:
        return sum([mistake.cost for mistake in self.mistakes])


def review(rounds: list[Round], coach: Coach) -> list[Review]:
    """One for each player of a replay, given all its `steps`. The coach is the one for its rules."""
    last = rounds[-1]
    players = range(len(last.stakes))
    if last.phase == Phase.VOID:
        return [Review(0, ()) for _ in players]
    staked, side_edge = [0 for _ in players], [0.0 for _ in players]
    for box in last.boxes:
        for bet in box.bets:
            staked[bet.player] += bet.stake
            for side_bet in bet.side_bets:
                side_edge[bet.player] += side_bet.stake * side_bet_edges(last.rules.decks)[side_bet.kind]
    found = list(_offers(rounds[0], last, coach)) if VALUE[last.dealer[0]] == ACE else []
    for round_, play, move in reversed(list(_decisions(rounds))):
        found += _judge(round_, play, move, coach)
    return [
        Review(
            stake,
            tuple([m for who, m in found if who == player and m.cost > 0]),
            stake * coach.edge + side_edge[player],
        )
        for player, stake in enumerate(staked)
    ]


def _decisions(rounds: list[Round]) -> Iterator[tuple[Round, Play, Move]]:
    """The moves that count, last first, each with the round that it was made in."""
    slipped = False
    for round_, play in zip(rounds[-2::-1], reversed(rounds[-1].plays), strict=True):
        move = play.move
        if move is None:
            slipped = True
            continue
        # A slip makes its hit a stand, and takes back every stand since.
        if slipped and move == Move.STAND:
            continue
        if slipped and move == Move.HIT:
            slipped, move = False, Move.STAND
        # Whoever sees the next card face up knows more than the coach.
        if round_.exposed is None:
            yield round_, play, move


def _judge(round_: Round, play: Play, move: Move, coach: Coach) -> Iterator[tuple[Player, Mistake]]:
    rules, box, hand, upcard = round_.rules, round_.boxes[play.at[0]], round_.hand_at(play.at), round_.dealer[0]
    values = coach.values(hand, upcard, len(box.hands))
    if not play.less and values.get(move) == max(values.values()):
        return

    def worth(move: Move, share: float) -> float:
        """To someone who adds this share of their stake, if the move is paid for."""
        if share == 1 or not is_paid_for(move, rules, hand):
            return values[move]
        # The added stake is worth half of the move on a hand whose stake is the player's own.
        added = coach.values(replace(hand, free=0), upcard, len(box.hands))[move] / 2
        return values[move] - (1 - share) * added

    short = box.owner in play.short
    open_to = [other for other in values if not (short and is_paid_for(other, rules, hand))]
    best = max(open_to, key=values.__getitem__)
    share = play.less / box.bets[0].stake if play.less else 1
    if worth(move, share) >= values[best]:
        return
    kind, total = line(hand, as_pair=Move.SPLIT in (move, best))
    habit = Habit(kind, total, rank_of(upcard), "double-for-less" if share < 1 else move, best)
    for bettor, bet in enumerate(box.bets):
        backing = bettor > 0
        if backing:
            # A backer matches the whole stake or none of it, whatever the owner adds.
            matched = 1 if follows(rules, bet, play.short) else 0
            lost = worth(best, matched) - worth(move, matched)
        else:
            lost = values[best] - worth(move, share)
        cost = round(box.paid_on(hand, bettor) * lost)
        yield bet.player, Mistake(habit, cost, backing, play.timed_out, play.at[0], len(round_.plays))


def _offers(first: Round, last: Round, coach: Coach) -> Iterator[tuple[Player, Mistake]]:
    """The cost of each answer to an ace. It is below zero for a good one."""
    for b, (dealt, box) in enumerate(zip(first.boxes, last.boxes, strict=True)):
        value = coach.insurance_value(dealt.hands[0])
        for bet in box.bets:
            if bet.insurance:
                # A raise is made on all the cards that the box has by then.
                seen = Hand(tuple([card for hand in box.hands for card in hand.cards]))
                raised = bet.raised and bet.raised * coach.insurance_value(seen).insurance
                yield bet.player, _answer(b, "insurance", "decline", -bet.insurance * value.insurance - raised)
            if bet.even_money and value.even_money:
                yield bet.player, _answer(b, "even-money", "decline", -bet.stake * value.even_money)
            elif value.even_money:
                yield bet.player, _answer(b, "decline", "even-money", bet.stake * value.even_money)


def _answer(box: int, played: Choice, best: Choice, cost: float) -> Mistake:
    return Mistake(Habit(None, 0, "A", played, best), round(cost), box=box)
