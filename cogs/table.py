"""Coming to a table: /blackjack and /table, and the ways between the channel's table and a player's own."""

from functools import partial

from discord import app_commands

from bot.casino import bets, own_tables
from bot.casino.economy.bankroll import check_may_play
from bot.casino.session import OwnTablesOff, Session, TableAddress
from bot.parsing.amounts import Amount
from bot.refusal import Refusal
from bot.table import betting, dealer, seats
from bot.table.cash import CashTable, LastHand
from bot.ui.layout import page
from bot.ui.table import private
from bot.ui.table.rewards import reward_text
from cogs import suggestions
from cogs.base import Cog, Interaction, Visit, route
from cogs.panel import panel
from cogs.staking import bring_back, cash_table, held, link, overflow, stake, step_away
from cogs.taps import bring, show, submit, tap


class Tables(Cog):
    @app_commands.command(description="Take a seat at this channel's table, and bet")
    @app_commands.describe(bet="Your stake, such as 50, 1.5k, half or all")
    @app_commands.autocomplete(bet=suggestions.stakes)
    @app_commands.guild_only()
    async def blackjack(self, interaction: Interaction, bet: str | None = None) -> None:
        visit = await Visit.of(interaction)
        await self._arrive(visit, visit.amount(bet) if bet else None)

    @route("play")
    async def play(self, visit: Visit) -> None:
        await self._arrive(visit, None)

    async def _arrive(self, visit: Visit, amount: Amount | None) -> None:
        shared = await visit.table_here()
        if shared.view.tournament:
            raise Refusal("This is a tournament table. Use its buttons, or play in another channel.")
        own, preferred = await own_tables.find(self.casino, visit.guild, visit.channel, visit.player)
        if own and own.view.under_way:
            await bring_back(visit, own, with_bet=amount is not None)
            return
        missed = {session: told for session in (shared, own) if session and (told := _missed(visit, session))}
        try:
            await self._join(visit, shared, amount, preferred and visit.server.settings.own_tables)
        except seats.TableFull:
            await overflow(visit, shared, amount)
        except betting.MustWait:
            await overflow(visit, shared, amount)
            await step_away(visit, shared)
        for session, told in missed.items():
            await visit.tell(page(told))
            await submit(visit, session, seats.see_last_hand)

    async def _join(self, visit: Visit, shared: Session, amount: Amount | None, at_once: bool) -> None:
        # A table that is on show has told the player its rules, and the bet is under those.
        before, prompt = shared.view, shared.view.bet_prompt if shared.message else None
        were_busy = _others_are_busy(visit, shared)
        if at_once and were_busy and not amount and not seats.is_at(cash_table(shared), visit.player):
            raise betting.MustWait
        command: dealer.Command[CashTable] = seats.sit
        if amount and at_once and visit.player not in shared.table.escrow:
            command = partial(betting.bet_if_dealt_at_once, amount=amount, prompt=prompt)
        elif amount:
            command = bets.bet(shared.table, prompt, amount)
        if not await stake(visit, shared, command, shown=True):
            return
        round_ = shared.view.round
        is_dealt = round_ and shared.view.number != before.number and visit.player in round_.stakes
        if is_dealt or not (were_busy or _others_are_busy(visit, shared)):
            await bring(visit, shared)
        else:
            self.bot.publisher.redraw(shared)
            await visit.tell(held(visit, shared) if amount else await panel(visit, shared))

    @app_commands.command(description="Bring this channel's table to the bottom of the chat")
    @app_commands.guild_only()
    async def table(self, interaction: Interaction) -> None:
        visit = await Visit.of(interaction)
        session, _ = await visit.table_here(), visit.words
        own, _preferred = await own_tables.find(self.casino, visit.guild, visit.channel, visit.player)
        if own and (own.view.under_way or _unseen(visit, own)):
            await submit(visit, own, seats.see_last_hand, shown=True)
            await bring(visit, own)
        elif _others_are_busy(visit, session):
            self.bot.publisher.check_it_is_there(session)
            await visit.tell(f"{_('Others are pressing its buttons, so the table stays put.')} {link(visit, session)}")
        else:
            await submit(visit, session, dealer.refresh if session.view.tournament else seats.show, shown=True)
            await bring(visit, session)

    @tap("deal-now")
    async def deal_now(self, visit: Visit, table: str, *_: str) -> None:
        """Between the two steps the stake is in the player's wallet, so a crash there loses nothing."""
        shared = await visit.table(table)
        if not visit.server.settings.own_tables:
            raise OwnTablesOff
        own = await own_tables.beside(self.casino, shared, visit.player)
        if own.view.under_way:
            await bring_back(visit, own, with_bet=True)
            return
        try:
            amount = Amount(seats.held_stake(cash_table(shared), visit.player))
        except Refusal as refusal:
            # If it has been dealt, their clock is running there.
            await visit.tell(f"{visit.words.refusal(refusal)} {link(visit, shared)}")
            return
        await submit(visit, shared, seats.take_back_bet)
        if await stake(visit, own, bets.bet(own.table, None, amount), True, own_tables.preferring(visit.player, True)):
            await show(visit, own)

    @tap("join-table")
    async def join_table(self, visit: Visit, table: str, *_: str) -> None:
        own = await visit.table(table)
        shared = await self.casino.session(TableAddress(visit.guild, own.channel))
        if await stake(visit, shared, seats.sit, along=own_tables.preferring(visit.player, False)):
            self.bot.publisher.let_go(own)
            await visit.turn_page(await panel(visit, shared))

    @tap("share")
    async def share(self, visit: Visit, table: str, prompt: str, _: str) -> None:
        own = await visit.table(table)
        await check_may_play(self.casino, visit.guild, visit.player)
        await submit(visit, own, partial(seats.share, prompt=prompt))
        notation = self.bot.publisher.notation(visit.server, own.view.names)
        await visit.announce(private.shared(next(notation.briefer()), own.view))


def _unseen(visit: Visit, session: Session) -> LastHand | None:
    """The player's last hand there, if the clock played it and they have not been back since."""
    last = cash_table(session).seat_of(visit.player).last
    return last if last and last.unseen else None


def _missed(visit: Visit, session: Session) -> list[str]:
    """That hand, and the rewards that its result named, as no later one names them again."""
    if (last := _unseen(visit, session)) is None:
        return []
    rewards = [each for each in cash_table(session).rewards.named if each.player == visit.player]
    return [private.last_hand(visit.notation(), last), *[reward_text(visit.words, each) for each in rewards]]


def _others_are_busy(visit: Visit, session: Session) -> bool:
    """Whether a new message would pull the buttons from under somebody whose clock is running."""
    return bool(session.message) and any(player != visit.player for player in session.table.on_the_clock())
