"""Plays a record through the real engine."""

from collections import deque
from collections.abc import Iterator

from bot.blackjack import insurance, rulings
from bot.blackjack.cards import parse_cards
from bot.blackjack.chips import CHIP, Chips
from bot.blackjack.hand import Bet, Box
from bot.blackjack.moves import Move
from bot.blackjack.record import Bettor, Record
from bot.blackjack.round import BetIndex, Funds, HandIndex, Phase, Round, swap
from bot.blackjack.rules import MOST_BOXES
from bot.blackjack.shoe import Stacked
from bot.blackjack.side_bets import SideBet
from bot.refusal import Refusal
from bot.value import replace

UNLIMITED = 10**30
_BOX_NUMBERS = [str(number) for number in range(1, MOST_BOXES + 1)]


def replay(record: Record) -> Round:
    """The finished round. Its players are indexes into `record.names`."""
    return deque(steps(record), maxlen=1)[0]


def steps(record: Record) -> Iterator[Round]:
    """The round just before each of its moves, and last of all when it is over."""
    names, cards = record.names, Stacked(parse_cards(record.cards))
    _check_names(record, names)
    _check_deck(record, cards)
    held = [int((record.chips or {}).get(name, UNLIMITED)) for name in names]
    funds = held.__getitem__
    round_ = Round.deal(record.rules, _boxes(record, names), cards)
    for player, staked in round_.stakes.items() if record.chips else ():
        if staked > held[player]:
            raise Refusal("{name} stakes more than the {held} held.", name=names[player], held=Chips(held[player]))

    for entry in record.insurance:
        at = _place(record, entry)
        if entry.take == "even-money":
            round_ = insurance.take_even_money(round_, at, cards)
        elif entry.take:
            _expect(round_, Phase.INSURANCE)
            round_ = insurance.insure(round_, at, int(entry.take), cards, funds)
    moves = record.moves.lower().split()
    if round_.phase == Phase.INSURANCE and (moves or not record.void):
        round_ = insurance.decline(round_, round_.asked, cards)

    for number, word in enumerate(moves, 1):
        if round_.over:
            raise Refusal("The round is over before move {number}, {move}.", number=number, move=word)
        yield round_
        if word == "slip":
            round_ = rulings.slip(round_, cards)
            continue
        short = [names.index(entry.who) for entry in record.short if entry.move == number]
        box, slash, word = word.rpartition("/")
        at = _hand(round_, box) if slash else round_.turn
        move, less = _parse_move(word)
        # The table held a bust for the floor if a slip follows it, or if a void does and no card came after it.
        hold = moves[number] == "slip" if number < len(moves) else record.void and _is_last(round_, cards)
        paying = _without(funds, round_, at, short, less) if short else funds
        round_ = round_.play(move, cards, paying, at, less=less, timed_out=number in record.timed_out, hold=hold)

    for bettor in record.raise_insurance:
        _expect(round_, Phase.RAISE)
        at = _place(record, bettor)
        round_ = insurance.insure(round_, at, insurance.cover(round_, at)[1], cards, funds)
    if record.void:
        if round_.over:
            raise Refusal("A round that is over cannot be voided.")
        round_ = rulings.void(round_)
    elif round_.phase == Phase.RAISE:
        round_ = insurance.decline(round_, round_.asked, cards)
    if not round_.over:
        raise Refusal("A move is missing for box {box}.", box=round_.box.number)
    yield round_


def _check_names(record: Record, names: list[str]) -> None:
    for name in (*record.stay_behind, *(entry.who for entry in record.short)):
        if name not in names:
            raise Refusal("{name} has no bet in this round.", name=name)


def _check_deck(record: Record, cards: Stacked) -> None:
    if not (ranks_out := record.rules.ranks_out):
        return
    for card in cards.cards:
        if card[0] in ranks_out:
            raise Refusal("The decks of this game have no {card}.", card=card)
    if record.side_bets:
        raise Refusal("No side bets are offered: they need decks of 52 cards.")


def _boxes(record: Record, names: list[str]) -> list[Box]:
    rules = record.rules
    if not rules.boxes_to_deal <= len(record.boxes) <= MOST_BOXES:
        raise Refusal("These rules deal to {least} to {most} boxes.", least=rules.boxes_to_deal, most=MOST_BOXES)
    boxes = []
    for number, stakes in enumerate(record.boxes, 1):
        if not 1 <= len(stakes) <= rules.bettors_per_box:
            raise Refusal("Box {box} must have 1 to {most} bettors.", box=number, most=rules.bettors_per_box)
        bets = [Bet(names.index(who), int(stake), who not in record.stay_behind) for who, stake in stakes.items()]
        if any(bet.stake == 0 or bet.stake % CHIP for bet in bets):
            raise Refusal("The stakes on box {box} must be whole chips, and more than none.", box=number)
        boxes.append(Box(number, tuple(bets)))
    for entry in record.side_bets:
        if not 1 <= entry.box <= len(boxes):
            raise Refusal("There is no box {box}.", box=entry.box)
        boxes[entry.box - 1] = _with_side_bet(boxes[entry.box - 1], SideBet(entry.kind, int(entry.stake)))
    return boxes


def _with_side_bet(box: Box, side_bet: SideBet) -> Box:
    bet = box.bets[0]
    if any(other.kind == side_bet.kind for other in bet.side_bets):
        raise Refusal("Box {box} has two {kind} bets.", box=box.number, kind=side_bet.kind)
    if not CHIP <= side_bet.stake <= bet.stake or side_bet.stake % CHIP:
        raise Refusal("A side bet on box {box} must be whole chips, from 1 to its owner's stake.", box=box.number)
    return replace(box, bets=swap(box.bets, 0, replace(bet, side_bets=(*bet.side_bets, side_bet))))


def _hand(round_: Round, number: str) -> HandIndex:
    """The first unfinished hand of the box that a move names."""
    if number not in _BOX_NUMBERS[: len(round_.boxes)]:
        raise Refusal("There is no box {box}.", box=number)
    if at := round_.next_hand(int(number) - 1):
        return at
    raise Refusal("Box {box} has no hand left to play.", box=number)


def _place(record: Record, bettor: Bettor) -> BetIndex:
    if not 1 <= bettor.box <= len(record.boxes) or bettor.who not in record.boxes[bettor.box - 1]:
        raise Refusal("{name} has no bet on box {box}.", name=bettor.who, box=bettor.box)
    return bettor.box - 1, list(record.boxes[bettor.box - 1]).index(bettor.who)


def _expect(round_: Round, phase: Phase) -> None:
    if round_.phase != phase:
        raise Refusal("No insurance is on offer for that bet.")


def _parse_move(word: str) -> tuple[Move, int]:
    move, colon, less = word.partition(":")
    try:
        if colon and int(less) < 1:
            raise ValueError(less)
        return Move(move), int(less or 0) * CHIP
    except ValueError:
        raise Refusal("{move} is not a move. Use hit, stand, double, split or surrender.", move=word) from None


def _is_last(round_: Round, cards: Stacked) -> bool:
    """Whether the next card is the last that the record has."""
    return round_.position + 1 == len(cards.cards)


def _without(funds: Funds, round_: Round, at: HandIndex, short: list[int], less: int) -> Funds:
    """Funds under which these players cannot match their stake, though the owner can add `less`."""
    staked = dict(round_.stakes)
    staked[round_.boxes[at[0]].owner] += less
    return lambda player: staked[player] if player in short else funds(player)
