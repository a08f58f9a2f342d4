"""`croupier verify`: checks the file that /verify attaches, with no network and no database."""

import argparse
import sys
from pathlib import Path

from bot.blackjack.proof import Proof


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a shoe's proof, or - for standard input")


def run(args: argparse.Namespace) -> int:
    data = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
    proof = Proof.parse(data.decode("utf-8-sig"))
    proof.check()
    print(
        f"Shoe {proof.shoe} checks out: its seed, its order, and the cards and payouts of {len(proof.rounds)} rounds."
    )
    if proof.announced:
        print(f"Compare its hash with the one that the table showed beforehand: {proof.hash}")
    else:
        print("It was its table's first shoe, or its first after a restore, so its hash was not shown ahead.")
    return 0
