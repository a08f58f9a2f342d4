"""`croupier audit`: exits 1 on any imbalance."""

import argparse

from bot.cli.options import add_config, config_of
from bot.store import audit
from bot.store.connections import reading


def configure(parser: argparse.ArgumentParser) -> None:
    add_config(parser)


def run(args: argparse.Namespace) -> int:
    with reading(config_of(args).database) as db:
        faults = list(audit.faults(db))
        print(*faults, f"The ledger {'does NOT balance' if faults else 'balances'} ({audit.summary(db)}).", sep="\n")
    return int(bool(faults))
