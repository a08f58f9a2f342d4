"""`croupier import`: sets a server's balances from a file, while the bot is stopped."""

import argparse
import asyncio
import base64
import time
from pathlib import Path

from bot.blackjack.chips import Chips
from bot.casino.casino import Casino
from bot.casino.economy import imports
from bot.casino.economy.bulk_changes import OPERATOR, BulkChanges
from bot.cli.hosts import check_writable
from bot.cli.options import add_config, config_of, confirm, guild_id
from bot.config import Config
from bot.parsing.balances.columns import WhichColumns, split_names
from bot.parsing.balances.files import MOST_BYTES, Reading, Request, read_balances
from bot.refusal import Refusal
from bot.store.connections import sole_writer
from bot.store.database import Store
from bot.ui.names import one_line
from bot.ui.pages.imports import columns, warnings
from bot.ui.words import words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--guild", type=guild_id, required=True, metavar="ID", help="the server")
    parser.add_argument("file", type=Path, metavar="FILE", help="another bot's JSON, or a CSV of ids and balances")
    parser.add_argument("--columns", default="", metavar="NAMES", help='the columns to add up, such as "wallet + bank"')
    parser.add_argument(
        "--from-server", "--from_server", type=guild_id, default=0, metavar="ID", help="take this server's rows instead"
    )
    parser.add_argument("--debtors-at-zero", action="store_true", help="start players with a negative balance at 0")
    parser.add_argument("--yes", action="store_true", help="apply it without asking")
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    config = config_of(args)
    if not config.shards.serves(args.guild):
        raise Refusal(
            "Server {guild} is not on these shards. Use the config of the process that serves it.", guild=args.guild
        )
    with args.file.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    try:
        reading = read_balances(data, Request(args.guild, _bot_id(config), split_names(args.columns), args.from_server))
    except WhichColumns as question:
        raise Refusal(
            '{question} Name it, or those to add up, as in --columns "{name}".',
            question=question,
            name=question.offers[0].name,
        ) from None
    if reading.first_debt and not args.debtors_at_zero:
        raise Refusal("{cause} To start debtors at 0, pass --debtors-at-zero.", cause=reading.first_debt)
    check_writable(config.database)
    with sole_writer(config.database):
        preview = asyncio.run(_preview(config, args.guild, reading))
        _show(reading, preview)
        if not args.yes:
            confirm("Set these balances?")
        asyncio.run(_apply(config, args.guild, reading))
    print(f"Imported {preview.wallets:,} wallets, with {Chips(preview.total)} chips in all.")
    return 0


def _bot_id(config: Config) -> int:
    """A token starts with its bot's id, in base64. 0 without one."""
    try:
        return int(base64.urlsafe_b64decode(config.find_token().partition(".")[0] + "=="))
    except (Refusal, ValueError):
        return 0


def _show(reading: Reading, preview: imports.Preview) -> None:
    english = words("en")
    print(
        *columns(english, reading, one_line),
        *(["--columns names others to add up."] if reading.left_out else []),
        *(f"  {player}  {Chips(chips)}" for player, chips in reading.first_rows),
        f"{preview.wallets:,} wallets: {preview.new:,} new, {preview.changed:,} changed.",
        f"These players will hold {Chips(preview.total)} chips in all. Now they hold {Chips(preview.replaced)}.",
        *warnings(english, reading, preview, one_line),
        sep="\n",
    )


async def _preview(config: Config, guild: int, reading: Reading) -> imports.Preview:
    async with Store(config.database) as store:
        return await imports.preview(Casino(store, time.time, config.defaults), guild, reading)


async def _apply(config: Config, guild: int, reading: Reading) -> None:
    async with Store(config.database) as store:
        bulk_changes = BulkChanges(Casino(store, time.time, config.defaults))
        await bulk_changes.finish(guild)
        await bulk_changes.import_balances(guild, reading.balances, OPERATOR)
