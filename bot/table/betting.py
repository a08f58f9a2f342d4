"""Bets at a cash table. All of them work in mid-round too, for the next deal."""

from bisect import bisect_right
from collections.abc import Mapping
from fractions import Fraction

from bot.blackjack.chips import CHIP, Chips, Player
from bot.blackjack.hand import Bet
from bot.blackjack.round import require
from bot.blackjack.rules import MOST_BOXES_EACH, Rules
from bot.blackjack.side_bets import SideBet, SideBetKind
from bot.parsing.amounts import Amount
from bot.refusal import N_, Refusal
from bot.table.cash import CashTable, Spot
from bot.table.choice import Choice
from bot.table.seats import TableFull, choice_of, seated, with_boxes
from bot.table.table import Moment
from bot.value import replace


class MustWait(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("This table cannot deal at once."))


def bet(table: CashTable, moment: Moment, *, amount: Amount, prompt: str | None = None) -> CashTable:
    """Sets the stake on each of the player's boxes. It never adds to one, so a double click is harmless."""
    table = seated(table, moment, prompt)
    return _staked(table, moment, amount, choice_of(table, moment))


def bet_if_dealt_at_once(table: CashTable, moment: Moment, *, amount: Amount, prompt: str | None) -> CashTable:
    table = bet(table, moment, amount=amount, prompt=prompt)
    if table.in_play or table.cutters or table.yet_to_bet:
        raise MustWait
    return table


def stake_on_each(amount: Amount, rules: Rules, spare: int, choice: Choice) -> int:
    """What goes on each of a player's boxes. A share is of all that the bet puts at risk, up to the maximum."""
    stake = amount.chips(spare, (rules.least, rules.most))
    if amount.share is not None:
        require(rules.least, spare)
        if choice != Choice() and stake < (least := choice.cost(rules.least)):
            raise Refusal(
                "That share is {share}, and the smallest bet with your boxes and side bets takes {cost}. "
                "Bet more, or change them under More…",
                share=Chips(stake),
                cost=Chips(least),
            )
        stake = bisect_right(range(CHIP, rules.most + 1, CHIP), stake, key=choice.cost) * CHIP
    check_limits(rules, stake)
    require(stake, spare)
    if (cost := choice.cost(stake)) > spare:
        raise Refusal(
            "With all your boxes and side bets that takes {cost}, and you have only {spare}. "
            "Bet less, or change them under More…",
            cost=Chips(cost),
            spare=Chips(spare),
        )
    return stake


def _staked(table: CashTable, moment: Moment, amount: Amount, choice: Choice) -> CashTable:
    """The table says so if less is staked than the player chose."""
    player = moment.actor.player
    spare = moment.chips(player) - table.escrow.get(player, 0) + staked_on(table.spots_of(player))
    stake = stake_on_each(amount, table.rules, spare, choice)
    table = with_boxes(table, moment, choice)
    own = table.spots_of(player)
    spots = [replace(spot, stake=stake) if spot.owner == player else spot for spot in table.spots]
    notes = [note for note in table.notes if note.player != player or note.why not in ("fewer-boxes", "cut")]
    table = replace(table, spots=tuple(spots), notes=tuple(notes))
    if len(own) < choice.boxes:
        table = table.noting("fewer-boxes", [Bet(player, stake * len(own))], moment)
    if any(side_bet.stake > stake for side_bet in choice.side_bets):
        table = table.noting("cut", [Bet(player, stake)], moment)
    return table.within_limits("displaced", moment) if any(spot.backers for spot in own) else table


def staked_on(own: list[Spot]) -> int:
    """What their owner has on these boxes already, which a new bet replaces."""
    return sum([spot.staked for spot in own])


def again(stake: int, times: Fraction | int, rules: Rules) -> Amount:
    """Halved or doubled, a stake stays within the limits."""
    return Amount(stake if times == 1 else min(max(int(stake * times) // CHIP * CHIP, rules.least), rules.most))


def same_bet(table: CashTable, moment: Moment, *, prompt: str, times: Fraction | int = 1) -> CashTable:
    """The player's last stakes again. A bet behind that cannot be repeated holds up none of the others."""
    table, player = seated(table, moment, prompt), moment.actor.player
    seat, rules = table.seats[player], table.rules
    if not seat.has_played:
        raise Refusal("You have no earlier bet at this table. Pick an amount.")
    if seat.stake:
        table = _staked(table, moment, again(seat.stake, times, rules), choice_of(table, moment))
    used: list[int] = []
    for owner, stake in seat.behind:
        amount = again(stake, times, rules)
        try:
            box = next((spot.number for spot in table.spots_of(owner) if spot.number not in used), None)
            if box is None:
                raise Refusal("The player you bet behind has no box now. Pick another, or take a box of your own.")
            table = bet_behind(table, moment, box=box, owner=owner, amount=amount, follows=seat.follows)
            used.append(box)
        except Refusal:
            if not seat.stake and not used and (owner, stake) == seat.behind[-1]:
                raise
            table = table.noting("not-behind", [Bet(player, amount.exact)], moment)
    return table


def choose(table: CashTable, moment: Moment, *, choice: Choice, prompt: str | None = None) -> CashTable:
    """Puts a new choice on the player's boxes, and on a bet that is held. At a full table it only waits for them."""
    if not 0 < choice.boxes <= MOST_BOXES_EACH:
        raise Refusal("A player may own {most} boxes at most.", most=MOST_BOXES_EACH)
    joined, choice = seated(table, moment, prompt, to_bet=False), choice.under(table.rules)
    own = table.spots_of(moment.actor.player)
    if own and own[0].stake:
        return _staked(joined, moment, Amount(own[0].stake), choice)
    try:
        return with_boxes(joined, moment, choice)
    except TableFull:
        return table


def side_bets_of(amounts: Mapping[SideBetKind, int], rules: Rules) -> tuple[SideBet, ...]:
    if not rules.takes_side_bets:
        raise Refusal("There are no side bets at this table.")
    if max(amounts.values()) > rules.most:
        raise Refusal("A side bet can be as large as your bet: {most} at most.", most=Chips(rules.most))
    return tuple(SideBet(kind, amounts[kind]) for kind in SideBetKind if amounts.get(kind))


def bet_behind(
    table: CashTable,
    moment: Moment,
    *,
    box: int,
    owner: Player,
    amount: Amount,
    follows: bool,
    prompt: str | None = None,
) -> CashTable:
    table, player, rules = seated(table, moment, prompt, backing=owner), moment.actor.player, table.rules
    spot = next((spot for spot in table.spots if (spot.number, spot.owner) == (box, owner)), None)
    if spot is None:
        raise Refusal("That player no longer has box {box}. Pick another box.", box=box)
    if owner == player:
        raise Refusal("That box is your own. Bet behind another player.")
    others = [bet for bet in spot.backers if bet.player != player]
    room = rules.most - (spot.stake or rules.least) - sum(bet.stake for bet in others)
    if len(others) + 1 >= rules.bettors_per_box or room < rules.least:
        raise Refusal("Box {box} has no room for another stake. Pick another box.", box=box)
    spare = moment.chips(player) - table.escrow.get(player, 0)
    spare += sum(bet.stake for bet in spot.backers if bet.player == player)
    stake = amount.chips(spare, (rules.least, room))
    if stake > room and amount.share is None:
        raise Refusal(
            "The stakes on a box may come to {maximum} together, which leaves {room} for you.",
            maximum=Chips(rules.most),
            room=Chips(room),
        )
    stake = min(stake, room)
    require(max(stake, rules.least), spare)
    check_limits(rules, stake)
    backed = replace(spot, backers=(*others, Bet(player, stake)))
    # Whether to follow is one choice for all of a player's bets, as in a record.
    spots = tuple(
        replace(each, backers=tuple(replace(b, follows=follows) if b.player == player else b for b in each.backers))
        for each in [backed if each is spot else each for each in table.spots]
    )
    return replace(table, spots=spots, seats=table.seats | {player: replace(table.seats[player], follows=follows)})


def check_limits(rules: Rules, stake: int) -> None:
    if stake < rules.least:
        raise Refusal("The minimum bet at this table is {minimum}.", minimum=Chips(rules.least))
    if stake > rules.most:
        raise Refusal("The maximum bet at this table is {maximum}.", maximum=Chips(rules.most))
    assert stake % CHIP == 0, "the parser gives whole chips"
