"""How long a round takes: `python -m benchmarks.pace [ROUNDS]`.

The real table, in virtual time, so the figures do not depend on the machine. Players take 2 to 6 s over each
decision, their bet included, and follow the coach. A distraction adds 30 s, after which they carry on.
"""

import itertools
import random
import sys
from contextlib import suppress
from functools import partial

from benchmarks.common import heading, line
from bot.blackjack.chips import CHIP
from bot.blackjack.rules import Rules
from bot.parsing.amounts import Amount
from bot.refusal import Refusal
from bot.strategy.coach import coach_for
from bot.table import betting, dealer, play, seats
from bot.table.cash import CashTable
from bot.table.table import NO_PLAYER, Actor, Clocks, Moment, Terms

FRIENDS = 6
# The share of decisions that meet a distraction, and the most that a round of six may then take.
MOST_SECONDS = {0: 18, 0.03: 23}
COACH = coach_for(Rules())


def thinking_seconds(rng, distracted):
    return rng.uniform(2, 6) + 30 * (rng.random() < distracted)


def coached(table, player, funds):
    """What the coach would press in a round that is waiting for this player."""
    round_ = table.in_play
    if round_.asked:
        return partial(play.decline, prompt=table.prompt)
    at = round_.open_hands[player]
    hand, hands = round_.hand_at(at), len(round_.boxes[at[0]].hands)
    move = COACH.best(hand, round_.dealer[0], hands, round_.legal_moves(funds, at))
    return partial(play.move, prompt=table.prompt, move=move)


def plenty(player):
    return 10**6 * CHIP


class Friends:
    def __init__(self, count, pace, distracted):
        self.players, self.distracted = range(1, count + 1), distracted
        self.rng, self.numbers, self.terms = random.Random(count), itertools.count(1), Terms(Rules(pace=pace), Clocks())
        self.table = CashTable(id=1, rules=self.terms.rules, clocks=self.terms.clocks, next_seed=self.seed())
        self.now = self.thought = 0.0
        self.hands = 0
        self.presses = {}  # when each player who is thinking will press
        for player in self.players:
            self.step(player, seats.sit)

    def seed(self):
        return self.rng.randbytes(32).hex()

    def step(self, player, command):
        moment = Moment(self.now, Actor(player), self.terms, plenty, self.seed, lambda _: next(self.numbers))
        before = self.table
        with suppress(Refusal):
            self.table = dealer.step(before, command, moment)
        if self.table.deals > before.deals:
            self.hands += len(self.table.round.boxes)

    def wants(self, player):
        """Who has been left out of a round, or played for, bets on the next one as soon as they are back."""
        table = self.table
        if player in table.awaited:
            return coached(table, player, plenty)
        is_playing = table.in_play and not table.seats[player].away
        if not is_playing and player not in table.wagers:
            return partial(betting.bet, amount=Amount(10 * CHIP))
        return None

    def play(self, rounds):
        while self.table.deals <= rounds:
            for player in self.players:
                if player not in self.presses and self.wants(player):
                    self.thought += (seconds := thinking_seconds(self.rng, self.distracted))
                    self.presses[player] = self.now + seconds
            due = self.presses | ({NO_PLAYER: self.table.deadline} if self.table.deadline else {})
            player, self.now = min(due.items(), key=lambda each: each[1])
            self.presses.pop(player, None)
            if command := self.wants(player) if player else dealer.time_out:
                self.step(player, command)
        return self


def main(rounds):
    heading(f"{rounds:,} rounds", "distractions", "a round", "waiting", "hands played, of those possible")
    seconds, shares = {}, {}
    for distracted in MOST_SECONDS:
        for name, count, pace in (
            ("alone", 1, "together"),
            ("six in turn", FRIENDS, "in-turn"),
            ("six together", FRIENDS, "together"),
        ):
            friends = Friends(count, pace, distracted).play(rounds)
            seconds[name, distracted] = friends.now / rounds
            waiting, played = (
                max(0, 1 - friends.thought / friends.now / count),
                friends.hands / count / friends.table.deals,
            )
            shares[name, distracted] = played
            line(name, f"{distracted:.0%}", f"{friends.now / rounds:.1f} s", f"{waiting:.0%}", f"{played:.1%}")
    for distracted, most in MOST_SECONDS.items():
        together = seconds["six together", distracted]
        assert together <= most and 2 * together <= seconds["six in turn", distracted], "the table is too slow"
        assert shares["six together", distracted] >= 0.9, "friends miss too many deals"


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
