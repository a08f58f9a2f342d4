"""/casino, for those with Manage Server: settings, rules, seasons, and moving balances in and out."""

import asyncio
from functools import partial
from typing import Any, NamedTuple

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.blackjack.chips import CHIP, Player
from bot.blackjack.refusal import N_, Refusal
from bot.blackjack.rules import BLACKJACK_PAYS, MOST_BOXES, Rules
from bot.casino import balances, sweeper
from bot.casino.alarm import Alarm
from bot.casino.coaching import coach
from bot.casino.settings import Settings, time_zones
from bot.client import Croupier
from bot.store import sweeps
from bot.ui import staff_text
from bot.ui.layout import Style, button, page, row
from bot.ui.requests import FAILURES
from bot.ui.rules_text import PRESET_NAMES, explain
from bot.ui.words import LANGUAGES, one_line, plain
from cogs import suggestions
from cogs.base import Cog, Interaction, Visit, choices, given, packed, route


class _Playable(app_commands.Transformer[Croupier]):
    """A channel or thread that can hold a table, whether or not it is in the cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = ("text", "news", "voice", "forum", "public_thread", "private_thread", "news_thread")
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: Interaction, value: Any, /) -> Any:
        return value


Playable = app_commands.Transform[app_commands.AppCommandChannel, _Playable]
Seconds = Range[int, 5, 300]
Hours = Range[int, 1, 720]

SPLITS = {"value": N_("Equal value"), "rank": N_("Equal rank"), "no": N_("Off")}
SURRENDERS = {"any": N_("Any first two cards"), "twelve": N_("Only a hard 12"), "no": N_("Off")}
INSURANCES = {"up-to-half": N_("Up to half"), "half": N_("Exactly half"), "no": N_("Off")}
CLEARABLE = {
    "channels": N_("Play in every channel"),
    "floor_role": N_("No floor manager's role"),
    "log_channel": N_("No log channel"),
    "currency_name": N_("The usual currency name"),
}
AMOUNTS = ("starting_chips", "daily_amount", "top_up_amount", "gift_limit")
PREVIEW_SECONDS = 600
SCOPE = "Only this channel, not the whole server"


class Pending(NamedTuple):
    """An import that has been previewed."""

    interaction: int
    balances: dict[Player, int]


async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    wanted = typed.strip().casefold().replace(" ", "_")
    return [Choice(name=zone, value=zone) for key, zone in time_zones().items() if wanted in key][:25]


class CasinoCommands(Cog):
    group = app_commands.Group(
        name="casino",
        description="Set up blackjack on this server",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, bot: Croupier) -> None:
        super().__init__(bot)
        self._pending: dict[int, Pending] = {}

    @group.command(description="Show this server's settings, or change them")
    @app_commands.describe(
        starting_chips="What a new player starts with",
        daily_amount="The daily chips; 0 turns them off",
        daily_hours="Hours between two dailies",
        top_up_amount="The top-up for a player with no chips; 0 turns it off",
        top_up_hours="Hours between two top-ups",
        gifts="Which chips players may give",
        gift_limit="What a player may receive in a week; 0 for no limit",
        currency_name="What chips are called here",
        currency_emoji="The emoji beside an amount",
        add_channel="Allow play here. With none listed, play is allowed everywhere",
        remove_channel="Take a channel off that list",
        language="The language of tables and other public messages",
        time_zone="For start times and weeks, such as Europe/Prague",
        floor_role="The role that may use /floor",
        log_channel="Where rulings and changes are posted",
        hints="Whether tables have a Hint button",
        clear="Take a setting back",
    )
    @app_commands.choices(gifts=choices(staff_text.GIFTS), language=choices(LANGUAGES), clear=choices(CLEARABLE))
    @app_commands.autocomplete(time_zone=_zones, **dict.fromkeys(AMOUNTS, suggestions.numbers))
    async def settings(
        self,
        interaction: Interaction,
        starting_chips: str | None = None,
        daily_amount: str | None = None,
        daily_hours: Hours | None = None,
        top_up_amount: str | None = None,
        top_up_hours: Hours | None = None,
        gifts: str | None = None,
        gift_limit: str | None = None,
        currency_name: Range[str, 1, 20] | None = None,
        currency_emoji: Range[str, 1, 60] | None = None,
        add_channel: Playable | None = None,
        remove_channel: Playable | None = None,
        language: str | None = None,
        time_zone: str | None = None,
        floor_role: discord.Role | None = None,
        log_channel: discord.TextChannel | None = None,
        hints: bool | None = None,
        clear: str | None = None,
    ) -> None:
        typed, visit = given(locals()), await _manager(interaction)
        changes = {key: getattr(value, "id", value) for key, value in typed.items() if key in Settings.model_fields}
        changes |= {key: visit.whole_chips(typed[key], zero=True) for key in AMOUNTS if key in typed}
        if currency_name:
            changes["currency_name"] = one_line(currency_name)
        if add_channel or remove_channel:
            listed = {*visit.server.settings.channels, *([add_channel.id] if add_channel else [])}
            if remove_channel and remove_channel.id not in listed:
                raise Refusal("That channel is not on the list. To keep play to some channels, add those.")
            changes["channels"] = sorted(listed - {remove_channel and remove_channel.id})
        if log_channel and not log_channel.permissions_for(log_channel.guild.me).send_messages:
            raise Refusal("I need the permissions View Channel and Send Messages in that log channel.")
        if clear:
            changes[clear] = getattr(self.casino.defaults.settings, clear)
        server = await self.casino.change_settings(visit.guild, changes) if changes else visit.server
        await visit.tell(staff_text.settings_page(visit.words, server))
        await _log_change(visit, changes)

    @group.command(description="Show the rules, limits and clocks, or change them")
    @app_commands.describe(
        channel=SCOPE,
        preset="A set of rules to start from",
        minimum="The smallest bet",
        maximum="The most on one box",
        boxes="How many boxes the table has",
        decks="How many decks are in the shoe",
        hole_card="Whether the dealer has a hole card, and peeks",
        hits_soft_17="Whether the dealer hits a soft 17",
        blackjack_pays="What a blackjack pays",
        double="Whether players may double",
        double_after_split="Whether players may double after a split",
        split="Which pairs may be split",
        surrender="Which hands may surrender",
        insurance="How much may be insured",
        even_money="Whether a blackjack is offered even money",
        cut_card="How much of the shoe is dealt, in percent",
        bet_seconds="Seconds to bet",
        move_seconds="Seconds to move",
        alone_seconds="Seconds for a player whom nobody waits for",
        reset="First drop the rules that were set here",
    )
    @app_commands.choices(
        preset=choices(PRESET_NAMES),
        blackjack_pays=choices({pays: pays for pays in BLACKJACK_PAYS}),
        split=choices(SPLITS),
        surrender=choices(SURRENDERS),
        insurance=choices(INSURANCES),
    )
    @app_commands.autocomplete(minimum=suggestions.numbers, maximum=suggestions.numbers)
    async def rules(
        self,
        interaction: Interaction,
        channel: Playable | None = None,
        preset: str | None = None,
        minimum: str | None = None,
        maximum: str | None = None,
        boxes: Range[int, 1, MOST_BOXES] | None = None,
        decks: Range[int, 1, 8] | None = None,
        hole_card: bool | None = None,
        hits_soft_17: bool | None = None,
        blackjack_pays: str | None = None,
        double: bool | None = None,
        double_after_split: bool | None = None,
        split: str | None = None,
        surrender: str | None = None,
        insurance: str | None = None,
        even_money: bool | None = None,
        cut_card: Range[int, 10, 90] | None = None,
        bet_seconds: Seconds | None = None,
        move_seconds: Seconds | None = None,
        alone_seconds: Range[int, 5, 3600] | None = None,
        reset: bool = False,
    ) -> None:
        await self._change_rules(given(locals()), await _manager(interaction))

    # Discord allows a command 25 options.
    @group.command(name="more-rules", description="Change the rarer rules")
    @app_commands.describe(
        channel=SCOPE,
        split_hands="How many hands a box may be split into",
        must_draw="Whether players must draw to hard 12 or soft 18",
        raise_insurance="Whether insurance can be raised after a double or split",
        boxes_to_deal="How many boxes are needed to deal",
        bettors_per_box="How many players may bet on one box",
        backers_must_follow="Whether backers must follow a double or split",
        claim_extra_box="Whether a newcomer at a full table takes an extra box",
        cut="Whether a player cuts after a shuffle",
        burn="How many cards are burnt after a shuffle",
        sealed_record="Whether earlier rounds stay sealed until the shoe is finished",
        slips="Whether a card drawn in error stays in play",
    )
    async def more_rules(
        self,
        interaction: Interaction,
        channel: Playable | None = None,
        split_hands: Range[int, 2, 4] | None = None,
        must_draw: bool | None = None,
        raise_insurance: bool | None = None,
        boxes_to_deal: Range[int, 1, 2] | None = None,
        bettors_per_box: Range[int, 1, 3] | None = None,
        backers_must_follow: bool | None = None,
        claim_extra_box: bool | None = None,
        cut: bool | None = None,
        burn: Range[int, 0, 10] | None = None,
        sealed_record: bool | None = None,
        slips: bool | None = None,
    ) -> None:
        await self._change_rules(given(locals()), await _manager(interaction))

    async def _change_rules(self, typed: dict[str, Any], visit: Visit) -> None:
        _, channel = visit.words, typed.get("channel")
        where: tuple[int, int] = (channel.id, getattr(channel, "parent_id", 0) or 0) if channel else (0, 0)
        changes = {key: value for key, value in typed.items() if key in (*Rules.model_fields, "preset")}
        changes |= {key: visit.whole_chips(typed[key]) for key in ("minimum", "maximum") if key in typed}
        times = {key.removesuffix("_seconds"): value for key, value in typed.items() if key.endswith("_seconds")}
        reset, (before, clocks, _floor) = typed.get("reset", False), visit.server.terms(*where)
        rules, lines = before, [f"-# {channel.mention if channel else _('The whole server')}"]
        if changes or times or reset:
            rules, clocks = await self.casino.change_rules(visit.guild, *where, changes, times, reset)
            lines.append(f"**{_('Saved. A round in play ends under its old rules.')}**")
        edge, old_edge = (await coach(rules)).edge, (await coach(before)).edge
        if edge != old_edge:
            lines.append(_("The house edge goes from {old} to {new}.", old=_.percent(old_edge), new=_.percent(edge)))
        if edge < 0:
            lines.append(f"⚠️ **{_('These rules favour the player. Good players will gain chips without end.')}**")
        if not channel and (own := [f"<#{scope}>" for scope in visit.server.scopes if scope]):
            lines.append(_("These channels have rules of their own: {channels}", channels=", ".join(own[:20])))
        await visit.tell(page([*lines, *explain(_, rules, clocks, edge)]))
        await _log_change(visit, changes | times | ({"reset": True} if reset else {}))

    @group.command(description="End this season and start the next. Its standings are kept")
    async def season(self, interaction: Interaction) -> None:
        visit = await _manager(interaction)
        _, server = visit.words, visit.server
        start = _.money(server.settings.starting_chips * CHIP, server.settings)
        await visit.tell(
            _(
                "End season {number}? Its standings are kept. "
                "Players can keep their chips, or all start again with {chips}.",
                number=server.season,
                chips=start,
            ),
            button(_("New season, keep balances"), f"season:{server.season}:keep", Style.BLUE),
            button(_("New season, reset balances"), f"season:{server.season}:reset", Style.RED),
        )

    @route("season")
    async def start_season(self, visit: Visit, ending: str, balances: str) -> None:
        await _manager(visit.interaction)
        await visit.interaction.response.defer()
        await self.bot.bookkeeper.catch_up(visit.guild)
        server = await self.bot.sweeper.new_season(visit.guild, int(ending), balances == "reset")
        await visit.interaction.edit_original_response(
            content=visit.words("Season {number} has begun.", number=server.season), view=None
        )
        await _log_change(visit, {"season": server.season, "balances": balances})

    @group.command(name="import", description="Set balances from an UnbelievaBoat JSON file or a CSV, after a preview")
    @app_commands.describe(file="A file with a user id and a balance for each member")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        visit = await _manager(interaction)
        balances.check_size(file.size)
        await visit.think()
        try:
            data = await file.read()
        except FAILURES:
            raise Refusal("Discord did not hand over the file. Try again in a moment.") from None
        _, read = visit.words, await asyncio.to_thread(balances.read_balances, data)
        preview = await self.casino.store.scan(lambda db: sweeper.preview(db, visit.guild, read))
        self._pending[visit.guild] = Pending(interaction.id, read)
        Alarm(self.casino.errands, partial(self._expire, visit.guild, interaction.id)).within(PREVIEW_SECONDS)
        confirm = button(_("Import"), f"import:{interaction.id}", Style.RED)
        await visit.tell(page(staff_text.preview(_, visit.server.settings, preview), row(confirm)))

    async def _expire(self, guild: int, interaction: int) -> Pending | None:
        pending = self._pending.get(guild)
        return self._pending.pop(guild) if pending and pending.interaction == interaction else None

    @route("import")
    async def apply_import(self, visit: Visit, previewed: str) -> None:
        await _manager(visit.interaction)
        if (pending := await self._expire(visit.guild, int(previewed))) is None:
            raise Refusal("That preview is used or out of date. Run /casino import again.")
        _, count = visit.words, len(pending.balances)
        await visit.turn_page(page([_("Importing…")]))
        await self.bot.sweeper.import_balances(visit.guild, pending.balances)
        done = _.plural("{count} wallet was imported.", "{count} wallets were imported.", count)
        await visit.interaction.edit_original_response(view=page([done]))
        await _log_change(visit, {"import": count})

    @group.command(description="Every balance on this server, as a CSV file that imports again")
    async def export(self, interaction: Interaction) -> None:
        visit = await _manager(interaction)
        await visit.think()
        # A half-applied import or reset is no state to hand out.
        await self.bot.sweeper.finish(visit.guild)
        _, csv = (
            visit.words,
            await self.casino.store.scan(lambda db: balances.write_balances(sweeps.bankrolls(db, visit.guild))),
        )
        files = await packed("balances.csv", csv.encode(), interaction.filesize_limit)
        await visit.tell(_("Each balance includes what the player has on tables and in tournaments."), files=files)


async def _manager(interaction: Interaction) -> Visit:
    # Default permissions can be overridden, and do not cover buttons.
    if not interaction.permissions.manage_guild:
        raise Refusal("That takes the Manage Server permission.")
    return await Visit.of(interaction)


async def _log_change(visit: Visit, changes: dict[str, Any]) -> None:
    if changes:
        _, listed = visit.public_words, plain(", ".join(f"{key} = {value}" for key, value in changes.items()))
        await visit.log(_("{staff} changed the casino: {changes}", staff=f"<@{visit.player}>", changes=listed))
