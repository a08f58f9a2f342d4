"""For one player: the private panel behind a table's More… button."""

from functools import partial

from bot.blackjack.side_bets import SideBetKind
from bot.casino import bets, own_tables
from bot.casino.session import Session
from bot.delivery.internals import answers
from bot.delivery.replies import show_form
from bot.table import betting, seats
from bot.table.choice import Choice
from bot.ui.layout import Layout, page
from bot.ui.table import forms, private
from bot.ui.table.controls import NEXT_DEAL
from bot.value import replace
from cogs.base import Cog, Visit, route
from cogs.staking import cash_table, for_next_deal, held, link, notation_at, stake, step_away
from cogs.taps import show, submit, tap
from cogs.wallet import goal_lines


class Panels(Cog):
    @tap("more")
    async def open(self, visit: Visit, table: str, *_: str) -> None:
        await visit.tell(await panel(visit, await visit.table(table)))

    @tap("mine")
    async def go_back(self, visit: Visit, table: str, *_: str) -> None:
        await visit.turn_page(await panel(visit, await visit.table(table)))

    @tap("boxes")
    async def set_boxes(self, visit: Visit, table: str, prompt: str, count: str) -> None:
        session = await visit.table(table)
        await _choose(visit, session, prompt, replace(await _choice(visit, session), boxes=int(count)))

    @tap("side?")
    async def ask_side_bets(self, visit: Visit, table: str, *_: str) -> None:
        session = await visit.table(table)
        form = forms.side_bets(visit.words, session.view, (await _choice(visit, session)).side_bets)
        await show_form(visit.interaction, form)

    @route("side!")
    async def set_side_bets(self, visit: Visit, table: str, prompt: str) -> None:
        session, filled = await visit.table(table), answers(visit.interaction)
        amounts = {kind: visit.exact(filled.get(kind, "").strip() or "0", zero=True) for kind in SideBetKind}
        side_bets = betting.side_bets_of(amounts, session.view.rules)
        await _choose(visit, session, prompt, replace(await _choice(visit, session), side_bets=side_bets))

    @tap("behind?")
    async def ask_behind(self, visit: Visit, table: str, *_: str) -> None:
        session = await visit.table(table)
        spots, seat = cash_table(session).spots, cash_table(session).seat_of(visit.player)
        await show_form(visit.interaction, forms.behind(visit.words, session.view, spots, visit.player, seat))

    @route("behind!")
    async def bet_behind(self, visit: Visit, table: str, prompt: str) -> None:
        session, filled = await visit.table(table), answers(visit.interaction)
        (box, owner), amount = map(int, filled["box"].split()), visit.amount(filled["amount"])
        follows, prompt = filled.get("follow") != "no", for_next_deal(session, prompt)
        command = partial(betting.bet_behind, box=box, owner=owner, amount=amount, follows=follows, prompt=prompt)
        if await stake(visit, session, command):
            await visit.turn_page(held(visit, session))

    @tap("games")
    async def list_games(self, visit: Visit, table: str, *_: str) -> None:
        session = await visit.table(table)
        await visit.turn_page(private.games(visit.words, session.id, session.terms.rules))

    @tap("game")
    async def pick_game(self, visit: Visit, table: str, _: str, preset: str) -> None:
        there = await visit.table(table)
        own = await own_tables.beside(self.casino, there, visit.player)
        if await stake(visit, own, partial(seats.pick_game, preset=preset), shown=True):
            await show(visit, own)
            if there is not own:
                await step_away(visit, there)

    @tap("leave?")
    async def ask_to_leave(self, visit: Visit, table: str, *_: str) -> None:
        view = (await visit.table(table)).view
        if view.in_play and visit.player in view.in_play.next_hands:
            await visit.turn_page(private.before_leaving(visit.words, view))
        else:
            await self._leave(visit, table)

    @tap("leave!")
    async def leave(self, visit: Visit, table: str, *_: str) -> None:
        await self._leave(visit, table)

    async def _leave(self, visit: Visit, table: str) -> None:
        _ = visit.words
        await submit(visit, await visit.table(table), seats.leave)
        await visit.turn_page(page([_("You have left the table.")]))


async def panel(visit: Visit, session: Session) -> Layout:
    wallet, choice = await bets.wallet_and_choice(visit.bot.casino, visit.guild, visit.player, session.channel)
    table, view = cash_table(session), session.view
    seated, last = seats.is_at(table, visit.player), table.seat_of(visit.player).last
    own = private.Own(wallet, choice, seated, last, await goal_lines(visit))
    return private.panel(notation_at(visit, session), view, visit.player, own, link(visit, session))


async def _choice(visit: Visit, session: Session) -> Choice:
    _wallet, choice = await bets.wallet_and_choice(visit.bot.casino, visit.guild, visit.player, session.channel)
    return choice


async def _choose(visit: Visit, session: Session, prompt: str, choice: Choice) -> None:
    """A panel stays open for the next choice. A table's own button is answered with the table."""
    command = partial(betting.choose, choice=choice, prompt=for_next_deal(session, prompt))
    in_panel = prompt.startswith(NEXT_DEAL)
    if await stake(visit, session, command, not in_panel, bets.keeping(visit.player, session.channel, choice)):
        await (visit.turn_page(await panel(visit, session)) if in_panel else show(visit, session))
