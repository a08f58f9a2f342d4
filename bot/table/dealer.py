"""The step: one command, then all that follows from it until somebody has to be asked."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

from bot.blackjack import insurance
from bot.blackjack.chips import Player
from bot.blackjack.moves import Move
from bot.blackjack.round import BetIndex, HandIndex, Phase, Round
from bot.blackjack.shoe import Shoe
from bot.table.table import NO_PLAYER, Moment, Table
from bot.value import replace, retouch

T = TypeVar("T", bound=Table)
Command: TypeAlias = Callable[[T, Moment], T]

# A shoe that lies idle this long is retired, so that a quiet channel gets its proof too.
IDLE_SHOE_SECONDS = 24 * 3600


def step(table: T, command: Command[T], moment: Moment) -> T:
    asked = table.prompt
    if not table.in_play:
        table = _put_away(table.between_rounds(moment), moment)
    table = command(table, moment)
    if moment.actor.interaction:
        table = retouch(table, salt=moment.actor.interaction)
    if not table.in_play:
        table = _open_round(table.between_rounds(moment), moment)
    while (round_ := table.in_play) and (unasked := _without_asking(table, round_, moment)):
        table = with_round(table, unasked, moment)
    return _ask(table, asked, moment)


def refresh(table: T, moment: Moment) -> T:
    """The command that asks for nothing."""
    return table


def fresh_clock(table: T, moment: Moment) -> T:
    """After a restart or an outage, everyone gets their full time again."""
    return replace(table, deadlines={})


def time_out(table: T, moment: Moment) -> T:
    running = {player: deadline for player, deadline in table.deadlines.items() if moment.now < deadline}
    if len(running) == len(table.deadlines):
        return table
    late = [player for player in table.awaited if player not in running]
    table, round_ = replace(table, deadlines=running), table.in_play
    if round_ is None and not table.cutters:
        return replace(table, fresh=False).bets_expired(moment)
    if round_ and round_.phase == Phase.HELD:
        return with_round(table, round_.go_on(shoe_of(table)), moment)
    for player in late:
        table = table.timed_out(player)
    # Nobody waits for them a second time in this round.
    return replace(table, unattended=(*table.unattended, *late))


def with_round(table: T, round_: Round, moment: Moment) -> T:
    """Puts the round's next state on the table, and clears up after it if it is over."""
    if not round_.over:
        return replace(table, round=round_, floor_called=False)
    shoe = replace(shoe_of(table), position=round_.position)
    table = replace(
        table,
        round=round_,
        shoe=shoe,
        retired=shoe.is_spent(table.rules.cut_card),
        rested=moment.now,
        fresh=True,
        unattended=(),
        withdrawn=(),
        early={},
        floor_called=False,
    )
    return table.settled(round_, moment).between_rounds(moment)


def make_move(table: Table, round_: Round, move: Move, at: HandIndex, moment: Moment, less: int = 0) -> Round:
    hold = round_.rules.slips and moment.terms.floor
    return round_.play(move, shoe_of(table), table.funds(moment.chips), at, less=less, hold=hold)


def shoe_of(table: Table) -> Shoe:
    assert table.shoe, "a round is dealt from a shoe"
    return table.shoe


def replace_seeds(table: T, moment: Moment) -> T:
    """Retires the shoe and drops the next seed, as they may be known."""
    return replace(table, retired=True, cutters=(), next_seed=moment.seed(), announced=False)


def _put_away(table: T, moment: Moment) -> T:
    shoe = table.shoe
    if shoe is None or table.retired:
        return table
    if (
        moment.now - table.rested >= IDLE_SHOE_SECONDS
        or not shoe.fits(table.rules)
        or (shoe.position > shoe.burnt and shoe.is_spent(table.rules.cut_card))
    ):
        return replace(table, retired=True, cutters=())
    return table


def _open_round(table: T, moment: Moment) -> T:
    """Shuffles, offers the cut and deals, as far as the table is ready for."""
    boxes = table.ready()
    if not boxes:
        return replace(table, closed=False, cutters=()) if table.closed else table
    if table.stopped:
        return table
    owners = tuple(dict.fromkeys(box.owner for box in boxes))
    if table.shoe is None or table.retired:
        table = _shuffle(table, owners, moment)
    if table.cutters:
        cutters = tuple(player for player in table.cutters if player in owners and player not in table.unattended)
        table = replace(table, cutters=cutters)
        if cutters:
            return table
    shoe = shoe_of(table)
    round_ = Round.deal(table.rules_for_deal(), boxes, shoe, shoe.position)
    table = replace(table, deals=table.deals + 1, number=moment.number("rounds"), closed=False)
    return with_round(table.dealt(moment), round_, moment)


def _shuffle(table: T, owners: tuple[Player, ...], moment: Moment) -> T:
    rules = table.rules
    return replace(
        table,
        shoe=Shoe.for_rules(rules, moment.number("shoes"), table.next_seed, table.salt, table.announced),
        retired=False,
        rested=moment.now,
        next_seed=moment.seed(),
        announced=True,
        closed=True,
        cutters=owners if rules.cut else (),
        callers=(),
    )


def _without_asking(table: Table, round_: Round, moment: Moment) -> Round | None:
    """The round after an answer that is known already, if there is one."""
    if round_.asked:
        moot = tuple(at for at in round_.asked if not _can_answer(table, round_, at, moment))
        return insurance.decline(round_, moot, shoe_of(table)) if moot else None
    if not (table.early or table.unattended):
        return None
    funds = table.funds(moment.chips)
    for owner, at in round_.open_hands.items():
        hand, early = round_.hand_at(at), table.early.get(at[0])
        if early and hand.untouched and early in round_.legal_moves(funds, at):
            return make_move(table, round_, early, at, moment)
        if owner in table.unattended:
            return round_.play(round_.time_out_move(at), shoe_of(table), funds, at, timed_out=True)
    return None


def _can_answer(table: Table, round_: Round, at: BetIndex, moment: Moment) -> bool:
    player = insurance.bet_at(round_, at).player
    if player in table.unattended:
        return False
    if table.is_secret(player) or insurance.offers_even_money(round_, at):
        return True
    return round_.spare(player, table.funds(moment.chips)) >= insurance.cover(round_, at)[0]


def _ask(table: T, asked_before: str, moment: Moment) -> T:
    """Sets the clocks. One that is running can shorten, when company comes, but does not start again."""
    deadlines = {}
    if (seconds := table.allowance()) is not None:
        running = table.deadlines if table.prompt == asked_before else {}
        due, grace = moment.now + seconds, table.grace_until
        for player in table.awaited or (NO_PLAYER,):
            deadlines[player] = max(min(due, running.get(player, due)), grace)
    return retouch(table, deadlines=deadlines)
