"""What players and the floor do at any table, from the cut to the last card."""

from collections.abc import Mapping
from typing import TypeVar

from bot.blackjack import insurance, rulings
from bot.blackjack.chips import CHIP, HALF_CHIP, Player
from bot.blackjack.moves import Move
from bot.blackjack.round import BetIndex, HandIndex, Phase, Round
from bot.parsing.amounts import Amount
from bot.refusal import N_, Refusal, Stale
from bot.table.dealer import make_move, shoe_of, with_round
from bot.table.table import Moment, Table
from bot.value import replace, retouch

T = TypeVar("T", bound=Table)


def move(table: T, moment: Moment, *, prompt: str, move: Move, less: Amount | None = None) -> T:
    """Plays the actor's own hand."""
    round_, player = _asking(table, prompt), moment.actor.player
    table = _attend(table, player)
    at = own_hand(round_, player)
    if round_.phase != Phase.PLAY or not (round_.rules.together or at == round_.turn):
        raise Refusal("It is not your turn.")
    added = 0
    if move == Move.DOUBLE and table.doubles_for_less and (stake := round_.cost(move, at)):
        most = min(stake, round_.spare(player, table.funds(moment.chips)) // CHIP * CHIP)
        added = less.chips(most, (CHIP, most)) if less else most
        added = max(added, CHIP) if added != stake else 0
    return with_round(table, make_move(table, round_, move, at, moment, added), moment)


def move_ahead(table: T, moment: Moment, *, number: int, box: int, move: Move) -> T:
    """Gives the first move of a box whose turn has yet to come."""
    round_, table = _untouched(table, moment, number, box), _attend(table, moment.actor.player)
    round_.check(move, table.funds(moment.chips), (box, 0))
    return replace(table, early=table.early | {box: move})


def take_back(table: T, moment: Moment, *, number: int, box: int) -> T:
    _untouched(table, moment, number, box)
    return replace(table, early={other: move for other, move in table.early.items() if other != box})


def _untouched(table: Table, moment: Moment, number: int, box: int) -> Round:
    round_ = table.in_play
    if round_ is None or table.number != number or not round_.hand_at((box, 0)).untouched:
        raise Refusal("The first move of that hand has been played already.")
    if round_.boxes[box].owner != moment.actor.player:
        raise Stale
    return round_


class NoHand(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("You have no hand in this round. Bet on the next deal to get one."))


def own_hand(round_: Round, player: Player) -> HandIndex:
    """The hand that the player decides for now, or will next."""
    if at := round_.next_hands.get(player):
        return at
    if any(box.owner == player for box in round_.boxes):
        raise Refusal("You have no hand left to play in this round.")
    if player in round_.stakes:
        raise Refusal("You are betting behind, so the owner of the box decides.")
    raise NoHand


def offers_to(round_: Round, player: Player) -> tuple[BetIndex, ...]:
    places = tuple(at for at in round_.asked if insurance.bet_at(round_, at).player == player)
    if not places:
        raise Refusal("You have no insurance offer to answer.")
    return places


def insure(table: T, moment: Moment, *, prompt: str, amounts: Mapping[int, Amount] | None = None) -> T:
    """Insures the player's bets as far as they can pay, or by `amounts` for each box. A share is of the stake."""
    round_, player, funds = _asking(table, prompt), moment.actor.player, table.funds(moment.chips)
    for taken, at in enumerate(offers_to(round_, player)):
        (least, most), spare = insurance.cover(round_, at), round_.spare(player, funds)
        if amounts is None:
            amount = 0 if taken and spare < least else max(least, min(most, spare // HALF_CHIP * HALF_CHIP))
        elif typed := amounts.get(round_.boxes[at[0]].number):
            amount = typed.chips(round_.boxes[at[0]].on_hands(at[1]), (least, most), HALF_CHIP)
            if typed.share:
                amount = max(least, min(amount, most, spare // HALF_CHIP * HALF_CHIP))
        else:
            continue
        if amount:
            round_ = insurance.insure(round_, at, amount, shoe_of(table), funds)
        else:
            round_ = insurance.decline(round_, (at,), shoe_of(table))
    return with_round(_attend(table, player), round_, moment)


def even_money(table: T, moment: Moment, *, prompt: str) -> T:
    round_, player = _asking(table, prompt), moment.actor.player
    places = offers_to(round_, player)
    for at in [at for at in places if insurance.offers_even_money(round_, at)] or places:
        round_ = insurance.take_even_money(round_, at, shoe_of(table))
    return with_round(_attend(table, player), round_, moment)


def decline(table: T, moment: Moment, *, prompt: str) -> T:
    round_, player = _asking(table, prompt), moment.actor.player
    declined = insurance.decline(round_, offers_to(round_, player), shoe_of(table))
    return with_round(_attend(table, player), declined, moment)


class OutsideTheShoe(Refusal):
    def __init__(self, size: int) -> None:
        super().__init__(N_("Cut at a card from 1 to {last}."), last=size - 1)


def cut(table: T, moment: Moment, *, prompt: str, at: int | None) -> T:
    """Cuts the fresh shoe at a card, or passes."""
    if table.prompt != prompt or not table.cutters:
        raise Stale
    if moment.actor.player != table.cutters[0]:
        raise Refusal("The cut is on offer to another player. It goes to the box owners from the left.")
    shoe, table = shoe_of(table), _attend(table, moment.actor.player)
    if at is None:
        return replace(table, cutters=table.cutters[1:])
    if not 0 < at < shoe.size:
        raise OutsideTheShoe(shoe.size)
    return replace(table, shoe=replace(shoe, cut=at), cutters=())


def call_floor(table: T, moment: Moment, *, prompt: str) -> T:
    round_, player = _asking(table, prompt), moment.actor.player
    if round_.phase != Phase.HELD or table.floor_called:
        raise Stale
    if player not in round_.stakes:
        raise Refusal("Only a player in this round can call the floor.")
    if player in table.callers:
        raise Refusal("You have called the floor once in this shoe already.")
    return replace(table, callers=(*table.callers, player), floor_called=True, deadlines={})


def rule_slip(table: T, moment: Moment) -> T:
    round_ = rulings.slip(_before_the_floor(table), shoe_of(table))
    # Early moves were given before the card was on offer.
    return with_round(replace(table, early={}, deadlines={}), round_, moment)


def rule_void(table: T, moment: Moment) -> T:
    return with_round(table, rulings.void(_before_the_floor(table)), moment)


def _before_the_floor(table: Table) -> Round:
    if table.in_play is None:
        raise Refusal("No round is in play here. To put a finished one right, adjust a wallet.")
    return table.in_play


def _asking(table: Table, prompt: str) -> Round:
    round_ = table.in_play
    if round_ is None or table.prompt != prompt:
        raise Stale
    return round_


def _attend(table: T, player: Player) -> T:
    """The player has acted, so they are waited for again, with a fresh clock."""
    if player in table.withdrawn:
        raise Refusal("You are no longer at this table, so your hand is played for you.")
    if player in table.unattended:
        table = replace(table, unattended=tuple(other for other in table.unattended if other != player))
    deadlines = {other: deadline for other, deadline in table.deadlines.items() if other != player}
    return retouch(table, deadlines=deadlines).answered(player)
