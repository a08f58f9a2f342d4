"""`croupier move`: hands servers from one process's database to another's, while both are stopped."""

import argparse
import re
from contextlib import closing
from pathlib import Path

from bot.cli.options import add_config, config_of, guild_id
from bot.config import Shards
from bot.refusal import Refusal
from bot.store import copies, servers
from bot.store.connections import connect, connect_to_read, sole_writer


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--to", type=Path, required=True, metavar="FILE", help="the database to move them into")
    which = parser.add_mutually_exclusive_group(required=True)
    which.add_argument("--guild", type=guild_id, action="append", metavar="ID", help="one server; may be repeated")
    which.add_argument("--shards", type=_shards, metavar="FIRST-LAST/COUNT", help="every server on these shards")
    add_config(parser)


def _shards(typed: str) -> Shards:
    found = re.fullmatch(r"([0-9]+)(?:-([0-9]+))?/([0-9]+)", typed)
    try:
        if found:
            return Shards(first=int(found[1]), last=int(found[2] or found[1]), count=int(found[3]))
    except ValueError:
        pass
    raise argparse.ArgumentTypeError("write shards 2 and 3 of 4 as 2-3/4; they count from 0")


def run(args: argparse.Namespace) -> int:
    database = config_of(args).database
    if database.resolve() == args.to.resolve():
        raise Refusal("That is the same database. Name another with --to.")
    with sole_writer(database), sole_writer(args.to):
        with closing(connect_to_read(database)) as db:
            held = servers.guilds(db)
        if missing := [guild for guild in args.guild or () if guild not in held]:
            raise Refusal("{path} holds no server {guild}. Check the id.", path=database, guild=missing[0])
        moving = sorted(set(args.guild or filter(args.shards.serves, held)))
        with closing(connect(database)) as source, closing(connect(args.to)) as target:
            copies.move(source, target, moving)
    print(f"Moved {len(moving):,} of {len(held):,} servers to {args.to}.")
    return 0
