"""Remembers all that players were shown, and holds the database to it."""

import json
import re
from collections import Counter

from bot.blackjack.chips import CHIP
from bot.blackjack.record import write_down
from bot.casino.settings import Settings
from bot.store import tables
from bot.store.connections import reading
from bot.ui.cards import TEXT
from bot.ui.notation import Notation
from bot.ui.table.message import render
from bot.ui.words import words
from tests.rig.players import live_table, read

_ROUND = re.compile(r"^-# .*\bRound ([0-9]+)\b", re.M)
# A player's one amount, or their sum. Among many hands a tie has no amount.
_NET = re.compile(r"\*\*p([0-9]+)\*\*[^\n→]*?\*\*([+−±][0-9.,]+)\*\*[^\n→·]* →")
_STACK = re.compile(r"(?:\\\.|•) (?:\*\*)?p([0-9]+)(?:\*\*)? ([0-9.,]+)")
_HAND = re.compile(r"\*\*Hand ([0-9]+) of")
_CARDS = {shown: card for card, shown in TEXT.items() if card != "??"}


def _amount(shown):
    return round(float(shown.replace("−", "-").replace("±", "").replace(",", "")) * CHIP)


class Witness:
    def __init__(self, discord):
        self.discord = discord
        self.results, self.cards, self.stacks = {}, {}, set()
        self.contradictions = []
        discord.on_message = discord.on_private = self._see

    def _see(self, place, message):
        shown = read(message)[0]
        if found := _ROUND.search(shown):
            key = place.guild, int(found[1])
            cards = Counter(_CARDS[card] for card in re.findall("`[^`]+`", shown) if card in _CARDS)
            self.cards[key] = self.cards.get(key, Counter()) | cards
            nets = {10**17 + int(player): _amount(net) for player, net in _NET.findall(shown)}
            for player, net in nets.items():
                if self.results.setdefault(key, {}).setdefault(player, net) != net:
                    self.contradictions.append(key)
        elif place.parent and _HAND.search(shown):
            self.stacks |= {(place.id, 10**17 + int(player), _amount(stack)) for player, stack in _STACK.findall(shown)}

    def check(self, bot):
        """Every result and stack that was shown stands, and every card that was shown is still in its round."""
        assert bot.faults() == []
        assert self.contradictions == []
        with reading(bot.database) as db:
            owners = {
                (guild, wallet): owner for guild, wallet, owner in db.execute("SELECT guild, id, owner FROM accounts")
            }
            rounds = {
                (guild, number): (json.loads(record), {owners[guild, w]: net for w, net, _ in json.loads(players)})
                for guild, number, record, players in db.execute("SELECT guild, number, record, players FROM rounds")
            }
            raced = set()
            for row in tables.every(db):
                table = row.table
                if table.in_play:
                    rounds[row.guild, table.number] = write_down(table.in_play, table.shoe), None
                raced |= {(row.channel, r.player, stack) for r in getattr(table, "contestants", ()) for stack in r.race}
            [(dealt,)] = db.execute("SELECT coalesce(sum(rounds), 0) FROM servers")
        assert len(rounds) == dealt, "a round that was dealt is neither settled nor in play"
        assert not any(record.get("void") for record, _ in rounds.values())
        for key, cards in self.cards.items():
            assert key in rounds and cards <= Counter(rounds[key][0]["cards"].split()), f"the cards of {key} changed"
        for key, nets in self.results.items():
            assert nets.items() <= (rounds[key][1] or {}).items(), f"the result of {key} changed"
        assert self.stacks <= raced, "a stack that was shown is gone"

    def stale(self, bot):
        """The channels whose message is not just what their stored table renders to."""
        with reading(bot.database) as db:
            views = {
                row.channel: row.table.view() for row in tables.every(db) if row.channel and not row.table.private_to
            }
        return [
            channel
            for channel, view in views.items()
            for wanted in [
                read({"components": render(view, Notation(words("en"), Settings(), TEXT, view.names)).components})
            ]
            for shown in [read(live_table(self.discord.places[channel]) or {})]
            if (shown[0], list(shown[1])) != (wanted[0], list(wanted[1]))
        ]
