"""The one question for legality. Buttons, validation, the time-out and the coach all ask it."""

from enum import StrEnum

from bot.blackjack.cards import ACE, VALUE, Card, total
from bot.blackjack.games import GAMES
from bot.blackjack.hand import Hand
from bot.blackjack.rules import Rules
from bot.refusal import N_


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"


# Python 3.11 is slow to find an enum's member, and a click asks about dozens of moves.
MOVES = HIT, STAND, DOUBLE, SPLIT, SURRENDER = tuple(Move)
# These take a second stake, which is the house's if the move `is_free`.
STAKING_MOVES = (DOUBLE, SPLIT)
_TOO_LATE = N_("You can do that only on your first two cards.")


def offered_moves(rules: Rules) -> tuple[Move, ...]:
    """The moves that some hand may make under these rules."""
    absent = {
        DOUBLE: not rules.double,
        SPLIT: rules.split == "no",
        SURRENDER: rules.surrender == "no" and not (rules.double and GAMES[rules.game].rescues_up_to),
    }
    return tuple([move for move in MOVES if not absent.get(move)])


def legal_moves(rules: Rules, hand: Hand, upcard: Card, hands: int = 1) -> tuple[Move, ...]:
    """What the rules allow on one of a box's `hands`. Whether the owner can pay is the round's to say.

    >>> [str(move) for move in legal_moves(Rules(), Hand(("Ts", "6d")), "9h")]
    ['hit', 'stand', 'double', 'surrender']
    """
    if is_finished(rules, hand, hands):
        return ()
    return tuple([move for move in MOVES if _against(move, rules, hand, upcard, hands) is None])


def objection(move: Move, rules: Rules, hand: Hand, upcard: Card, hands: int = 1) -> str | None:
    """Why the move is not allowed, or None if it is."""
    if is_finished(rules, hand, hands):
        return N_("That hand is finished.")
    return _against(move, rules, hand, upcard, hands)


def is_finished(rules: Rules, hand: Hand, hands: int = 1) -> bool:
    """Whether one of a box's `hands` has nothing left to decide."""
    points = total(hand.cards).points
    if hand.stood or hand.surrendered or points >= 21 or (rules.charlie and is_charlie(rules, hand)):
        return True
    if hand.doubled:
        return points > GAMES[rules.game].rescues_up_to
    return hand.split and _takes_one_card(rules, hand) and _against_split(rules, hand, hands) is not None


def is_charlie(rules: Rules, hand: Hand) -> bool:
    return len(hand.cards) >= rules.charlie > 0 and not hand.bust


def is_free(move: Move, rules: Rules, hand: Hand) -> bool:
    """Whether the house adds the stake for this legal move."""
    if move == DOUBLE:
        return GAMES[rules.game].doubles_free(hand)
    return move == SPLIT and GAMES[rules.game].splits_free(hand)


def is_paid_for(move: Move, rules: Rules, hand: Hand) -> bool:
    return move in STAKING_MOVES and not is_free(move, rules, hand)


def is_low(hand: Hand) -> bool:
    points, soft = hand.total
    return points < (18 if soft else 12)


def _against(move: Move, rules: Rules, hand: Hand, upcard: Card, hands: int) -> str | None:
    if hand.doubled:
        return None if move in (STAND, SURRENDER) else N_("After a double you can only stand or surrender.")
    if hand.split and _takes_one_card(rules, hand) and move != SPLIT:
        return None if move == STAND else N_("A split ace takes one card only. Split again, or stand.")
    if move == HIT:
        return None
    if move == STAND:
        return N_("At this table you must draw to hard 12 or soft 18.") if rules.must_draw and is_low(hand) else None
    if move == DOUBLE:
        return _against_double(rules, hand)
    return _against_split(rules, hand, hands) if move == SPLIT else _against_surrender(rules, hand, upcard)


def _takes_one_card(rules: Rules, hand: Hand) -> bool:
    return hand.split_ace and not rules.hit_split_aces


def _against_double(rules: Rules, hand: Hand) -> str | None:
    if not rules.double:
        return N_("There is no doubling at this table.")
    if not GAMES[rules.game].may_double(hand):
        return _TOO_LATE
    if hand.split and not rules.double_after_split:
        return N_("At this table you cannot double after a split.")
    return None


def _against_split(rules: Rules, hand: Hand, hands: int) -> str | None:
    if rules.split == "no":
        return N_("There is no splitting at this table.")
    if len(hand.cards) != 2:
        return _TOO_LATE
    first, second = hand.cards
    if VALUE[first] != VALUE[second]:
        return N_("Only a pair can be split.")
    if rules.split == "rank" and first[0] != second[0]:
        return N_("At this table only two cards of the same rank can be split.")
    if hand.split_ace and not rules.resplit_aces:
        return N_("At this table aces are split only once.")
    if hands >= rules.split_hands:
        return N_("This box has been split as often as the rules allow.")
    return None


def _against_surrender(rules: Rules, hand: Hand, upcard: Card) -> str | None:
    if rules.surrender == "no":
        return N_("There is no surrender at this table.")
    if len(hand.cards) != 2:
        return _TOO_LATE
    if hand.split:
        return N_("You cannot surrender after a split.")
    if rules.surrender == "twelve" and (hand.total != (12, False) or VALUE[upcard] == ACE):
        return N_("At this table you can surrender only a hard 12, and not against an ace.")
    return None
