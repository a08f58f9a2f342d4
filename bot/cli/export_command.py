"""`croupier export`: a server's balances, as a CSV on standard output."""

import argparse
import sys

from bot.cli.options import add_config, config_of, guild_id
from bot.parsing.balances.files import write_balances
from bot.refusal import Refusal
from bot.store import bulk, servers
from bot.store.connections import reading


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--guild", type=guild_id, required=True, metavar="ID", help="the server")
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    database = config_of(args).database
    with reading(database) as db:
        if servers.load(db, args.guild) is None:
            raise Refusal("{path} holds no server {guild}. Check the id.", path=database, guild=args.guild)
        if bulk.pending(db, args.guild):
            raise Refusal("An import or a new season is half applied. The bot finishes it when it runs; export then.")
        sys.stdout.write(write_balances(bulk.bankrolls(db, args.guild)))
    return 0
