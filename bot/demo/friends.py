"""The demo's computer players. They see only the public view, follow the coach, and let a person bet first."""

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.blackjack.chips import CHIP, Player
from bot.casino.casino import Casino
from bot.casino.coaching import coach
from bot.casino.session import Session
from bot.casino.worker import Worker
from bot.parsing.amounts import Amount
from bot.refusal import Refusal
from bot.table import betting, dealer, play, seats
from bot.table.cash import CashSeating, CashTable
from bot.table.table import Actor, Moment, Table, View
from bot.tournament import heat_commands
from bot.tournament.heat import HeatSeating

# Each takes their own time, between these two.
BETTING_SECONDS, THINKING_SECONDS = (0.2, 1.0), (1.0, 3.0)
# Long enough for a person to read the result of a tournament's last hand.
READING_SECONDS = (3.0, 4.0)


class Friends:
    def __init__(self, casino: Casino, friends: Sequence[Actor]) -> None:
        self._casino, self._friends = casino, {friend.player: friend for friend in friends}
        self._turns: Worker[tuple[Session, Player]] = Worker(casino.background, "the computer player", self._act)
        casino.watchers.append(self._watch)

    async def take_seats(self, session: Session) -> None:
        """A table stops waiting for idle players, so they sit down again just before the person may bet."""
        table = session.table
        if isinstance(table, CashTable) and not table.escrow:
            waited_for = set(table.yet_to_bet) - set(table.idlers(self._casino.clock() + 1))
            for friend in list(self._friends.values())[: table.rules.boxes - 1]:
                if friend.player not in waited_for:
                    with suppress(Refusal):
                        await session.submit(_sit_again, friend, staking=True, shown=True)

    def _watch(self, session: Session, before: Table) -> None:
        view = session.view
        if view.in_play:
            pause = THINKING_SECONDS
        else:
            pause = READING_SECONDS if isinstance(view.seating, HeatSeating) and view.round else BETTING_SECONDS
        for player in self._due(view):
            self._turns.wake((session, player), random.uniform(*pause))

    def _due(self, view: View) -> set[Player]:
        seating, asked = view.seating, view.awaited
        if isinstance(seating, CashSeating) and not (view.in_play or view.cutting):
            person_has_bet = any(bet.player not in self._friends for spot in seating.spots for bet in spot.bets)
            asked = seating.yet_to_bet if person_has_bet else ()
        return self._friends.keys() & asked

    async def _act(self, turn: tuple[Session, Player]) -> None:
        session, player = turn
        view = session.view
        is_cash_bet = isinstance(view.seating, CashSeating) and not view.in_play
        for command in await _choices(session, player) if player in self._due(view) else ():
            with suppress(Refusal):
                await session.submit(command, self._friends[player], staking=is_cash_bet)
                return


def _sit_again(table: CashTable, moment: Moment) -> CashTable:
    player = moment.actor.player
    table = seats.give_up_seat(table, moment, player=player)
    return seats.sit(table, moment) if moment.chips(player) >= table.rules.least else table


async def _choices(session: Session, player: Player) -> list[dealer.Command[Any]]:
    """What the player wants to do, and then what they do if they cannot afford it."""
    view = session.view
    round_, seating, rules = view.in_play, view.seating, view.rules
    if view.cutting:
        return [partial(play.cut, prompt=view.prompt, at=None)]
    if round_ and round_.asked:
        return [partial(play.decline, prompt=view.prompt)]
    if round_:
        at, legal = await session.own_moves(player)
        best = (await coach(rules)).best(round_.hand_at(at), round_.dealer[0], len(round_.boxes[at[0]].hands), legal)
        return [partial(play.move, prompt=view.prompt, move=best)]
    wanted = random.choice((1, 2, 3, 5)) * rules.least
    bet: Callable[..., Any] = betting.bet
    if isinstance(seating, HeatSeating):
        # They chase the leader, the harder the fewer hands are left.
        own = next(contestant for contestant in seating.order if contestant.player == player)
        wanted += max(0, seating.order[0].stack - own.stack) // max(1, seating.hands - seating.hand + 1)
        bet = heat_commands.bet
    amounts = min(wanted, rules.most) // CHIP * CHIP, rules.least
    return [partial(bet, prompt=view.bet_prompt, amount=Amount(amount)) for amount in amounts]
