"""One round, from the deal to the dealer's last card. A round is a value: each action returns the next."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import TypeAlias, TypeVar, assert_never

from propcache import cached_property

from bot.blackjack.cards import ACE, VALUE, Card, is_blackjack
from bot.blackjack.chips import CHIP, Chips, Player
from bot.blackjack.dealers_hand import dealer_draws, is_live, rides_on_blackjack
from bot.blackjack.hand import Bet, Box, Hand, stakes_on
from bot.blackjack.moves import STAKING_MOVES, Move, is_finished, is_free, is_low, is_paid_for, legal_moves, objection
from bot.blackjack.rules import Rules
from bot.blackjack.shoe import Cards
from bot.refusal import N_, Refusal
from bot.value import Value, replace

T = TypeVar("T")

# All that a player can put into this round, counting what is in it already.
Funds: TypeAlias = Callable[[Player], int]
# The index of a box, and of one of its hands.
HandIndex: TypeAlias = tuple[int, int]
# The index of a box, and of one of its bets.
BetIndex: TypeAlias = tuple[int, int]


class Phase(StrEnum):
    INSURANCE = "insurance"
    PLAY = "play"
    HELD = "held"  # after a bust, so that there is time to call the floor
    RAISE = "raise"
    SETTLED = "settled"
    VOID = "void"


OVER = Phase.SETTLED, Phase.VOID


class Play(Value):
    """One entry in the round's log."""

    at: HandIndex
    move: Move | None  # None where the floor ruled the last hit a slip
    less: int = 0  # what a double for less added
    timed_out: bool = False
    short: tuple[Player, ...] = ()  # who could not have matched their stake just then


# It has a dict, so that what a click asks again and again is worked out once.
class Round(Value, dict=True, gc=True):
    """Two boxes against a seven. They play together, so the second may take the next card.

    >>> from bot.blackjack.hand import Bet
    >>> from bot.blackjack.settlement import nets
    >>> from bot.blackjack.shoe import Stacked
    >>> cards, funds = Stacked("Ts 9h 7c 9d 3s Kd 8c".split()), lambda player: 100 * CHIP
    >>> boxes = [Box(1, (Bet(player=1, stake=10 * CHIP),)), Box(2, (Bet(player=2, stake=20 * CHIP),))]
    >>> round_ = Round.deal(Rules(), boxes, cards).play(Move.HIT, cards, funds, at=(1, 0))
    >>> round_.hand_at((1, 0)).cards
    ('9h', '3s', '8c')
    >>> nets(round_.play(Move.STAND, cards, funds).play(Move.STAND, cards, funds))
    {1: 1000, 2: 2000}
    """

    rules: Rules
    boxes: tuple[Box, ...]
    dealer: tuple[Card, ...]  # face up
    hole: Card | None
    start: int  # positions in the shoe
    position: int
    phase: Phase
    turn: HandIndex = (0, 0)  # the first unfinished hand from the left
    asked: tuple[BetIndex, ...] = ()  # bets that have yet to answer an insurance offer
    plays: tuple[Play, ...] = ()
    last_hit: HandIndex | None = None  # while no later card is out
    exposed: Card | None = None  # a card drawn in error, lying face up as the next one out

    @staticmethod
    def deal(rules: Rules, boxes: Sequence[Box], cards: Cards, start: int = 0) -> "Round":
        count = len(boxes)
        upcard, position = cards.card(start + count), start + 2 * count + 1
        dealt = tuple(
            [_dealt(box, (cards.card(at), cards.card(at + count + 1)), upcard) for at, box in enumerate(boxes, start)]
        )
        hole = cards.card(position) if rules.hole_card else None
        asked = _offered(rules, dealt) if VALUE[upcard] == ACE else ()
        position += rules.hole_card
        return Round(rules, dealt, (upcard,), hole, start, position, Phase.INSURANCE, asked=asked).go_on(cards)

    @property
    def box(self) -> Box:
        """The box whose turn it is."""
        return self.boxes[self.turn[0]]

    @property
    def hand(self) -> Hand:
        """The hand whose turn it is."""
        return self.boxes[self.turn[0]].hands[self.turn[1]]

    @property
    def over(self) -> bool:
        return self.phase in OVER

    @property
    def cards_used(self) -> int:
        return self.position - self.start

    def hand_at(self, at: HandIndex) -> Hand:
        return self.boxes[at[0]].hands[at[1]]

    def next_hand(self, box: int) -> HandIndex | None:
        """The first unfinished hand of the box at this index."""
        hands = self.boxes[box].hands
        for h, hand in enumerate(hands):
            if not (hand.stood or is_finished(self.rules, hand, len(hands))):
                return box, h
        return None

    @cached_property
    def next_hands(self) -> Mapping[Player, HandIndex]:
        """For each owner who has a hand left, the first from the left."""
        found: dict[Player, HandIndex] = {}
        for b in range(self.turn[0], len(self.boxes)):
            if at := self.next_hand(b):
                found.setdefault(self.boxes[b].owner, at)
        return found

    @property
    def open_hands(self) -> Mapping[Player, HandIndex]:
        """The hands that may move now, by owner. This is all that the two paces differ in."""
        if self.phase != Phase.PLAY:
            return {}
        return self.next_hands if self.rules.together else {self.box.owner: self.turn}

    @cached_property
    def stakes(self) -> Mapping[Player, int]:
        return stakes_on(self.boxes)

    def spare(self, player: Player, funds: Funds) -> int:
        """What the player can still add to this round."""
        return funds(player) - self.stakes.get(player, 0)

    def cost(self, move: Move, at: HandIndex) -> int:
        """What the owner adds for a legal move."""
        return self.boxes[at[0]].bets[0].stake if is_paid_for(move, self.rules, self.hand_at(at)) else 0

    def legal_moves(self, funds: Funds, at: HandIndex | None = None, for_less: bool = False) -> tuple[Move, ...]:
        """The moves of the hand on turn, or of the one `at`. With `for_less`, one chip can double."""
        b, h = at = at or self.turn
        box = self.boxes[b]
        spare = self.spare(box.owner, funds)

        def can_pay(move: Move) -> bool:
            cost = self.cost(move, at)
            return not cost or spare >= (CHIP if for_less and move == Move.DOUBLE else cost)

        return tuple(filter(can_pay, legal_moves(self.rules, box.hands[h], self.dealer[0], len(box.hands))))

    def time_out_move(self, at: HandIndex) -> Move:
        """What is played for someone who is not there."""
        hand, hands = self.hand_at(at), len(self.boxes[at[0]].hands)
        draws = is_low(hand) and not objection(Move.HIT, self.rules, hand, self.dealer[0], hands)
        return Move.HIT if draws else Move.STAND

    def check(self, move: Move, funds: Funds, at: HandIndex, less: int = 0) -> None:
        """Refuses a move that `legal_moves` does not list, and says why."""
        box = self.boxes[at[0]]
        hand = box.hands[at[1]]
        if reason := objection(move, self.rules, hand, self.dealer[0], len(box.hands)):
            raise Refusal(reason)
        stake = box.bets[0].stake
        if less and (move != Move.DOUBLE or less % CHIP or not 0 < less <= stake):
            raise Refusal("Double for whole chips, up to your stake of {stake}.", stake=Chips(stake))
        if is_paid_for(move, self.rules, hand):
            require(less or stake, self.spare(box.owner, funds))
        elif less:
            raise Refusal("That double is free, so it takes no amount.")

    def play(
        self,
        move: Move,
        cards: Cards,
        funds: Funds,
        at: HandIndex | None = None,
        *,
        less: int = 0,
        timed_out: bool = False,
        hold: bool = False,
    ) -> "Round":
        """A move on the hand on turn, or on the one `at`. With `hold`, a bust waits before another card is drawn."""
        b, h = at = at or self.turn
        box = self.boxes[b]
        if self.phase != Phase.PLAY:
            raise Refusal("No hand is waiting for a move.")
        if at != self.turn and at != self.open_hands.get(box.owner):
            raise Refusal("Box {box} must wait for a hand to its left.", box=box.number)
        self.check(move, funds, at, less)
        short = self._short(box, box.hands[h], funds)
        hands, drew = self._after(box, box.hands[h], move, cards, less, short)
        if timed_out:
            hands = tuple([replace(hand, timed_out=True) for hand in hands])
        hit = move == Move.HIT
        played = replace(
            self,
            boxes=swap(self.boxes, b, Box(box.number, box.bets, swap(box.hands, h, *hands))),
            plays=(*self.plays, Play(at, move, less, timed_out, short)),
            position=self.position + drew,
            last_hit=at if hit else None if drew else self.last_hit,
            exposed=None if drew else self.exposed,
        )
        played = played._after_move(b, cards, hold and hit and hands[0].bust)
        if move not in STAKING_MOVES:
            # They are asked for at every move, and need not be added up again.
            played.__dict__["stakes"] = self.stakes
        return played

    def _short(self, box: Box, hand: Hand, funds: Funds) -> tuple[Player, ...]:
        """Who on this hand could not pay for a double or split."""
        short: tuple[Player, ...] = ()
        for bettor, bet in enumerate(box.bets):
            if self.spare(bet.player, funds) < bet.stake and hand.carries(bettor):
                short += (bet.player,)
        moves = legal_moves(self.rules, hand, self.dealer[0], len(box.hands)) if short else ()
        return short if moves and any(is_paid_for(move, self.rules, hand) for move in moves) else ()

    def _after(
        self, box: Box, hand: Hand, move: Move, cards: Cards, less: int, short: tuple[Player, ...]
    ) -> tuple[tuple[Hand, ...], bool]:
        """What becomes of the hand, and whether it drew a card."""
        match move:
            case Move.STAND:
                return (replace(hand, stood=True),), False
            case Move.HIT:
                return (replace(hand, cards=(*hand.cards, cards.card(self.position))),), True
            case Move.DOUBLE:
                added, free = self._matched(box, hand, move, less, short)
                stakes = tuple([stake + more for stake, more in zip(hand.stakes, added, strict=True)])
                drawn = (*hand.cards, cards.card(self.position))
                return (Hand(drawn, stakes, hand.split, doubled=True, free=hand.free + free),), True
            case Move.SPLIT:
                added, free = self._matched(box, hand, move, less, short)
                first = Hand(hand.cards[:1], hand.stakes, split=True, free=hand.free)
                return (first, Hand(hand.cards[1:], added, split=True, free=free)), False
            case Move.SURRENDER:
                return (replace(hand, surrendered=True),), False
            case _:
                assert_never(move)

    def _matched(
        self, box: Box, hand: Hand, move: Move, less: int, short: tuple[Player, ...]
    ) -> tuple[tuple[int, ...], int]:
        """What each bet adds for a double or split, and how many free stakes the house adds."""
        if is_free(move, self.rules, hand):
            return tuple([0 for _ in box.bets]), 1
        backers = [
            bet.stake if hand.carries(bettor) and follows(self.rules, bet, short) else 0
            for bettor, bet in enumerate(box.bets[1:], 1)
        ]
        return (less or box.bets[0].stake, *backers), 0

    def with_hand(self, at: HandIndex, hand: Hand) -> "Round":
        box = self.boxes[at[0]]
        return replace(self, boxes=swap(self.boxes, at[0], replace(box, hands=swap(box.hands, at[1], hand))))

    def go_on(self, cards: Cards) -> "Round":
        """Does the dealer's part until somebody has to be asked, or the round is over."""
        if self.asked:
            return self
        if self.phase == Phase.RAISE:
            return self._dealer_plays(cards)
        if self.phase == Phase.INSURANCE and self.hole and is_blackjack((*self.dealer, self.hole)):
            return self._dealer_plays(cards)
        return self._after_move(self.turn[0], cards, hold=False)

    def _after_move(self, box: int, cards: Cards, hold: bool) -> "Round":
        """Gives a split hand of this box its second card when it is due, and moves the turn on."""
        at = self._unfinished_from(box)
        hand = self.hand_at(at) if at else None
        if hold and (hand is None or len(hand.cards) == 1):
            return replace(self, phase=Phase.HELD)
        if at and hand and len(hand.cards) == 1:
            dealt = self.with_hand(at, replace(hand, cards=(*hand.cards, cards.card(self.position))))
            dealt = replace(dealt, position=self.position + 1, last_hit=None, exposed=None)
            return dealt._after_move(box, cards, hold=False)
        if box > self.turn[0] or (self.turn == at and self.phase == Phase.PLAY):
            return self
        if at:
            return replace(self, phase=Phase.PLAY, turn=at)
        if asked := self._may_raise():
            return replace(self, phase=Phase.RAISE, asked=asked)
        return self._dealer_plays(cards)

    def _unfinished_from(self, box: int) -> HandIndex | None:
        for b in range(box, len(self.boxes)):
            if at := self.next_hand(b):
                return at
        return None

    def _may_raise(self) -> tuple[BetIndex, ...]:
        if not self.rules.raise_insurance:
            return ()
        return tuple(
            (b, i)
            for b, box in enumerate(self.boxes)
            for i, bet in enumerate(box.bets)
            if bet.insurance and box.on_hands(i) > bet.stake
        )

    def _dealer_plays(self, cards: Cards) -> "Round":
        dealer, position = self.dealer, self.position
        live = any(is_live(self.rules, hand) for box in self.boxes for hand in box.hands)
        if self.hole:
            dealer += (self.hole,)
        elif live or rides_on_blackjack(self.rules, self.boxes, dealer[0]):
            dealer, position = (*dealer, cards.card(position)), position + 1
        while live and dealer_draws(self.rules, dealer):
            dealer, position = (*dealer, cards.card(position)), position + 1
        return replace(
            self, dealer=dealer, hole=None, position=position, phase=Phase.SETTLED, last_hit=None, exposed=None
        )


class TooFewChips(Refusal):
    def __init__(self, cost: int, spare: int) -> None:
        super().__init__(N_("That takes {cost}, and you have only {spare}."), cost=Chips(cost), spare=Chips(spare))
        self.spare = spare


def _dealt(box: Box, cards: tuple[Card, Card], upcard: Card) -> Box:
    bets = box.bets
    if side_bets := bets[0].side_bets:
        bets = swap(bets, 0, replace(bets[0], side_bets=tuple([bet.decided(cards, upcard) for bet in side_bets])))
    return Box(box.number, bets, (Hand(cards, tuple([bet.stake for bet in bets])),))


def _offered(rules: Rules, boxes: tuple[Box, ...]) -> tuple[BetIndex, ...]:
    """The bets that are offered insurance or even money against an ace."""
    return tuple(
        (b, i)
        for b, box in enumerate(boxes)
        if rules.insurance != "no" or (rules.even_money and box.hands[0].blackjack)
        for i in range(len(box.bets))
    )


def follows(rules: Rules, backer: Bet, short: tuple[Player, ...]) -> bool:
    """Whether a backer matches a double or split that is paid for."""
    return (backer.follows or rules.backers_must_follow) and backer.player not in short


def require(cost: int, spare: int) -> None:
    if cost > spare:
        raise TooFewChips(cost, spare)


def swap(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    return items[:index] + new + items[index + 1 :]
