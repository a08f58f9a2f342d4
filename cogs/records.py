"""For looking back: /leaderboard, /stats, /history and /verify."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.blackjack.chips import Player
from bot.casino.economy.bankroll import check_may_play
from bot.casino.records import names, proofs, reports
from bot.casino.records.profile import Profile, profile
from bot.casino.records.reports import Leaderboard
from bot.casino.session import NoTable
from bot.client import Croupier
from bot.delivery.members import MOST_PASSES
from bot.delivery.replies import reply
from bot.delivery.requests import FAILURES
from bot.refusal import Refusal
from bot.ui.layout import Layout, text
from bot.ui.names import one_line
from bot.ui.pages import history, scores
from bot.ui.pages.profile import feats_page, figures_page, profile_page, shared_profile
from bot.ui.pictures import charts
from bot.value import replace
from cogs.base import Cog, Interaction, Visit, choices, route
from cogs.staking import table_in_use

Number = Range[int, 1, 10**12]
ReadBoard: TypeAlias = Callable[[], Awaitable[Leaderboard]]

# A second tap within this time would post the same thing twice.
SHARE_SECONDS = 60


class Records(Cog):
    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._shared: dict[tuple[object, ...], float] = {}
        # The latest leaderboard of each player, by server, while its players are being looked up.
        self._checking: dict[tuple[int, Player], Visit] = {}

    @app_commands.command(description="Who leads on this server")
    @app_commands.describe(by="What to rank by", period="Over which time", season="The number of an earlier season")
    @app_commands.choices(by=choices(scores.MEASURES), period=choices(scores.PERIODS))
    @app_commands.guild_only()
    async def leaderboard(
        self, interaction: Interaction, by: str = "balance", period: str = "season", season: Number | None = None
    ) -> None:
        visit = await Visit.of(interaction)
        await self.bot.statistician.tally(visit.guild)
        await note_names(visit)
        await self._show_board(visit, visit.tell, _board(visit, by, period, season or 0, 0))

    @route("board")
    async def board_page(self, visit: Visit, by: str, period: str, season: str, page: str) -> None:
        await self._show_board(visit, visit.turn_page, _board(visit, by, period, int(season), int(page)))

    @route("share-board")
    async def share_board(self, visit: Visit, by: str, period: str, season: str, page: str) -> None:
        board = await _board(visit, by, period, int(season), int(page))()
        layout = scores.leaderboard(visit.public_words, visit.server, board, shared=True)
        await self._share(visit, ("board", by, period, season, page), layout)

    async def _show_board(self, visit: Visit, show: Callable[[Layout], Awaitable[None]], read: ReadBoard) -> None:
        self._checking.pop((visit.guild, visit.player), None)
        board = await read()
        await show(scores.leaderboard(visit.words, visit.server, board))
        self._checking[visit.guild, visit.player] = visit
        self.casino.background.spawn(self._check_board(visit, board, read))

    async def _check_board(self, visit: Visit, shown: Leaderboard, read: ReadBoard) -> None:
        """Puts a page right if its players have new names or have left. Asking Discord first would be slow."""
        key, board = (visit.guild, visit.player), shown
        with suppress(Refusal, *FAILURES):
            for _ in range(MOST_PASSES):
                players = [each.player for each in board.rows]
                if self._checking.get(key) is visit and await self.bot.roster.check(visit.guild, players):
                    board = await read()
            if board != shown and self._checking.get(key) is visit:
                await visit.turn_page(scores.leaderboard(visit.words, visit.server, board))
        if self._checking.get(key) is visit:
            del self._checking[key]

    @app_commands.command(description="Your level, feats and figures")
    @app_commands.describe(player="Whose, if not your own")
    @app_commands.guild_only()
    async def stats(self, interaction: Interaction, player: discord.Member | None = None) -> None:
        visit, whose = await Visit.of(interaction), player or interaction.user
        if whose.bot:
            raise Refusal("Bots do not play, and hold no chips.")
        await note_names(visit, whose)
        shown = await _profile(visit, whose.id, whose.display_name)
        await visit.tell(profile_page(visit.words, visit.server.settings, shown, own=whose.id == visit.player))

    @route("profile")
    async def open_profile(self, visit: Visit, player: str = "") -> None:
        """A button that names no player is for one's own, and leaves its message as it is."""
        shown = await _profile(visit, int(player or visit.player))
        layout = profile_page(visit.words, visit.server.settings, shown, own=shown.player == visit.player)
        await (visit.turn_page(layout) if player else visit.tell(layout))

    @route("feats")
    async def open_feats(self, visit: Visit, player: str) -> None:
        await visit.turn_page(feats_page(visit.words, await _profile(visit, int(player))))

    @route("figures")
    async def open_figures(self, visit: Visit, player: str) -> None:
        layout, files = await _figures(visit, int(player))
        await visit.tell(layout, files=files)

    @route("share-profile")
    async def share_profile(self, visit: Visit) -> None:
        layout = shared_profile(visit.public_words, visit.server.settings, await _profile(visit, visit.player))
        await self._share(visit, ("profile",), layout)

    @route("share-stats")
    async def share_stats(self, visit: Visit) -> None:
        await self._share(visit, ("stats",), *await _figures(visit, visit.player, shared=True))

    @route("share-round")
    async def share_round(self, visit: Visit, number: str) -> None:
        past = await reports.past_round(self.casino, visit.guild, number=int(number), reader=None)
        notation = replace(visit.notation(), words=visit.public_words)
        await self._share(visit, ("round", number), history.past_round(notation, past, shared=True))

    async def _share(
        self, visit: Visit, what: tuple[str, ...], layout: Layout, files: dict[str, bytes] | None = None
    ) -> None:
        await check_may_play(self.casino, visit.guild, visit.player)
        now, key, _ = self.casino.clock(), (visit.channel, visit.player, *what), visit.public_words
        self._shared = {other: at for other, at in self._shared.items() if now - at < SHARE_SECONDS}
        if key in self._shared:
            raise Refusal("You have just shared that here.")
        self._shared[key] = now
        by = text(f"-# {_('Shared by {name}', name=scores.named(visit.player, visit.actor.name))}")
        await reply(visit.interaction, Layout(by, *layout.components), private=False, files=files)

    @app_commands.command(description="Your rounds, and any one of them move by move")
    @app_commands.describe(round="The number of a round")
    @app_commands.guild_only()
    async def history(self, interaction: Interaction, round: Number | None = None) -> None:
        visit = await Visit.of(interaction)
        await note_names(visit)
        await visit.tell(await (past_round(visit, round) if round else _history(visit, 0)))

    @route("look")
    async def look_at_round(self, visit: Visit, number: str) -> None:
        """Answers in private, as the button is on a public message that must stay as it is."""
        await visit.tell(await past_round(visit, int(number)))

    @route("history")
    async def history_page(self, visit: Visit, page: str) -> None:
        await visit.turn_page(await _history(visit, int(page)))

    @route("round")
    async def open_round(self, visit: Visit, number: str, page: str) -> None:
        await visit.turn_page(await past_round(visit, int(number), int(page)))

    @app_commands.command(description="Check that a shoe was fixed before the bets, and dealt as it lay")
    @app_commands.describe(round="The number of a round", shoe="The number of a shoe")
    @app_commands.guild_only()
    async def verify(self, interaction: Interaction, round: Number | None = None, shoe: Number | None = None) -> None:
        visit = await Visit.of(interaction)
        if round and shoe:
            raise Refusal("Name a round or a shoe, not both.")
        if round:
            shoe = await proofs.shoe_of_round(self.casino, visit.guild, round)
        elif shoe is None:
            try:
                session = await table_in_use(visit)
            except NoTable:
                session = await visit.table_here()
            if session.view.shoe is None:
                await visit.tell(history.before_the_first_deal(visit.words, await proofs.show_first_hash(session)))
                return
            shoe = session.view.shoe.number
        await self.verify_shoe(visit, str(shoe))

    @route("verify")
    async def verify_shoe(self, visit: Visit, number: str) -> None:
        verdict = await proofs.verify(self.casino, visit.guild, int(number))
        files = {history.proof_name(verdict): verdict.proof.model_dump_json(indent=1).encode()} if verdict.proof else {}
        await visit.tell(history.verdict(visit.words, verdict), files=files)


async def note_names(visit: Visit, *others: discord.abc.User) -> None:
    """Keeps the names that an interaction has brought, for lists to show."""
    seen = {user.id: one_line(user.display_name) for user in (visit.interaction.user, *others)}
    await names.note_seen(visit.bot.casino, visit.guild, seen)


def _board(visit: Visit, by: Any, period: Any, season: int, page: int) -> ReadBoard:
    return lambda: reports.leaderboard(
        visit.bot.casino, visit.guild, player=visit.player, measure=by, period=period, season=season, page=page
    )


async def _profile(visit: Visit, player: Player, name: str = "") -> Profile:
    await visit.bot.statistician.tally(visit.guild)
    name = visit.actor.name if player == visit.player else name
    return await profile(visit.bot.casino, visit.guild, player=player, name=name)


async def _figures(visit: Visit, player: Player, shared: bool = False) -> tuple[Layout, dict[str, bytes]]:
    _, settings, files = visit.public_words if shared else visit.words, visit.server.settings, {}
    whose = await _profile(visit, player)
    stats = await reports.stats(visit.bot.casino, visit.guild, player=player)
    if whose.totals.hands:
        files["bankroll.png"] = await asyncio.to_thread(charts.bankroll, _, stats.bankrolls, settings.zone)
    return figures_page(_, settings, whose, stats, can_share=player == visit.player and not shared), files


async def _history(visit: Visit, page: int) -> Layout:
    await visit.bot.statistician.tally(visit.guild)
    return history.history(
        visit.words, await reports.history(visit.bot.casino, visit.guild, player=visit.player, page=page)
    )


async def past_round(visit: Visit, number: int, back_to: int | None = None) -> Layout:
    await visit.bot.statistician.tally(visit.guild)  # for the names of its players
    past = await reports.past_round(visit.bot.casino, visit.guild, number=number, reader=visit.player)
    return history.past_round(visit.notation(), past, await reports.mistakes_in(past), back_to)
