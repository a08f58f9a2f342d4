"""One step of a table, inside its transaction.

The step reads balances in the transaction that then moves them, so no other table or gift can come
between. The transfers are worked out from the table before and after, so an escrow cannot drift from
its stakes, whatever the command was.
"""

import secrets
from functools import partial
from typing import Literal

from bot.blackjack.chips import Player
from bot.blackjack.record import write_down
from bot.blackjack.round import Round
from bot.blackjack.settlement import nets
from bot.casino.economy import wallets
from bot.casino.records import rewards
from bot.casino.settings import Server
from bot.store import choices, claims, ledger, rounds, runs, servers, tables
from bot.store.database import Db
from bot.store.ledger import HOUSE, Account, Transfer
from bot.table import dealer
from bot.table.cash import CashTable
from bot.table.table import Actor, Moment, Table, Terms
from bot.tournament.run import Run
from bot.value import replace


def new_seed() -> str:
    return secrets.token_hex(32)


class Teller:
    def __init__(self, db: Db, server: Server, table: Table, escrow: int, now: float, channel: int = 0) -> None:
        self.db, self.server, self.before, self.escrow, self.now = db, server, table, escrow, now
        self._channel, self._staked = channel, table.escrow
        self._wallets: dict[Player, Account] = {}

    def admit(self, player: Player) -> None:
        wallets.admit(self.db, self.server, player, self.now)
        self._wallet(player)

    def step(self, command: dealer.Command[Table], actor: Actor, terms: Terms) -> Table:
        before = self.before
        choice = partial(choices.load, self.db, self.server.id, actor.player, self._channel)
        moment = Moment(self.now, actor, terms, self._chips, new_seed, self._number, choice)
        after = dealer.step(before, command, moment)
        played = before.in_play or after.deals > before.deals
        ended = after.round if played and not after.in_play else None
        won = nets(ended) if ended else {}
        self._move_chips(after, ended, won)
        self._file(after, ended, won)
        if ended and isinstance(after, CashTable):
            players = {player: self._wallet(player).id for player in won}
            named = rewards.collect(self.db, self.server, self.now, after.number, players, own=bool(after.private_to))
            after = replace(after, rewards=named)
        if isinstance(after, Run) and after.done and not before.done:
            after = replace(after, progress=runs.finish(self.db, self.server.id, after, self.now))
        tables.save(self.db, self.server.id, after)
        return after

    def _wallet(self, player: Player) -> Account:
        if player not in self._wallets:
            self._wallets[player] = wallets.wallet(self.db, self.server, player, self.now)
        return self._wallets[player]

    def _chips(self, player: Player) -> int:
        return self._wallet(player).balance + self._staked.get(player, 0)

    def _number(self, kind: Literal["rounds", "shoes"]) -> int:
        return servers.next_number(self.db, self.server.id, kind)

    def _move_chips(self, after: Table, ended: Round | None, won: dict[Player, int]) -> None:
        before, staked, escrow = self._staked, after.escrow, self.escrow
        if after.tournament or (staked == before and not ended):
            return
        played = ended.stakes if ended else {}
        transfers, changed = [], {}
        for player in {**before, **staked, **played}:
            was, now = before.get(player, 0), staked.get(player, 0)
            if more := now + played.get(player, 0) - was:
                transfers.append(Transfer(self._wallet(player).id, escrow, more, "stake" if more > 0 else "return"))
            if now != was:
                changed[player] = now
        for player, net in won.items():
            wallet = self._wallet(player).id
            transfers += [
                Transfer(escrow, HOUSE, max(-net, 0), "loss", after.number),
                Transfer(escrow, wallet, played[player] + min(net, 0), "return", after.number),
                Transfer(HOUSE, wallet, max(net, 0), "win", after.number),
            ]
        ledger.post(self.db, self.server.id, self.now, transfers)
        ledger.set_stakes(self.db, self.server.id, after.id, changed)
        for player, net in won.items():
            if net:
                claims.write_off_lost_handouts(self.db, self.server.id, self._wallet(player).id, just_won=max(net, 0))

    def _file(self, after: Table, ended: Round | None, won: dict[Player, int]) -> None:
        shoe, old, guild = after.shoe, self.before.shoe, self.server.id
        if shoe is None:
            return
        tournament = after.tournament
        if old is None or (shoe.number, shoe.cut, after.retired) != (old.number, old.cut, self.before.retired):
            rounds.file_shoe(self.db, guild, after.id, tournament, shoe, after.retired)
        if ended:
            seats = [
                rounds.PlayerResult(self._wallet(player).id, net, None if tournament else self._chips(player) + net)
                for player, net in won.items()
            ]
            record = write_down(ended, shoe)
            filed = rounds.StoredRound(
                after.number, int(self.now), after.id, tournament, shoe.number, ended.start, record, seats
            )
            rounds.file_round(self.db, guild, filed)
