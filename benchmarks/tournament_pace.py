"""How long a tournament takes, and how much of that is waiting: `python -m benchmarks.tournament_pace [EVENINGS]`.

In virtual time, so the figures do not depend on the machine. Players come to their table 5 to 30 s after the call,
take 2 to 6 s over each decision, meet a 30 s distraction at 3% of them, and follow the coach. Two of the thirty
vanish: one before the start, and one in the middle of the first stage.
In the open format they come within the first hour.
"""

import asyncio
import sys
from collections import Counter
from statistics import median

from benchmarks.common import heading, line
from bot.blackjack.chips import CHIP
from bot.blackjack.rules import Rules
from bot.parsing.amounts import Amount
from bot.strategy.coach import coach_for
from bot.table import play
from bot.tournament import heat_commands
from tests.tournament.evening import REQUEST_SECONDS, Evening

PLAYERS, MOST_MINUTES, MOST_WAITING = 30, 14.5, 0.70
MOST_RUN_MINUTES = 4
# Each player who vanishes, and the hands that they play first.
VANISH = {1: 0, 2: 5}
COACH = coach_for(Rules())


class TimedEvening(Evening):
    def __init__(self, seed):
        super().__init__(seed)
        self.seated, self.waited, self.finalists = Counter(), Counter(), 0
        self._last_step, self._arrives, self._away = {}, {}, set()

    async def respond(self, table, player):
        heat = (await self.session(table)).table
        if player in VANISH and (heat.played >= VANISH[player] or heat.setup.stage > 1):
            await asyncio.sleep(100)
            return
        arrives = self._arrives.setdefault((table, player), heat.called_at + self.random.uniform(5, 30))
        await asyncio.sleep(max(0, arrives - self.clock()))
        await self.decide(table, player)

    async def decide(self, table, player):
        await asyncio.sleep(self.random.uniform(2, 6) + (30 if self.random.random() < 0.03 else 0))
        heat = (await self.session(table)).table
        round_, prompt = heat.in_play, heat.prompt
        if player not in heat.awaited:
            await self.submit(table, player, heat_commands.come_back)
        elif round_ and round_.asked:
            await self.submit(table, player, play.decline, prompt=prompt)
        elif round_:
            at = round_.open_hands[player]
            legal = round_.legal_moves(heat.funds(None), at)
            move = COACH.best(round_.hand_at(at), round_.dealer[0], len(round_.boxes[at[0]].hands), legal)
            await self.submit(table, player, play.move, prompt=prompt, move=move)
        else:
            stake = min(self.random.choice([10, 25, 100]) * CHIP, heat.chips(heat.contestant(player)) // CHIP * CHIP)
            await self.submit(table, player, heat_commands.bet, prompt=prompt, amount=Amount(stake))

    def watch(self, session, before):
        """A player is at the table from its call until their last hand, and waits whenever they are not asked."""
        seconds, self._last_step[session.id] = self.clock() - self._last_step.get(session.id, 0), self.clock()
        for each in [] if before.stopped else before.contenders():
            self.seated[each.player] += seconds
            if each.player not in before.awaited:
                self.waited[each.player] += seconds
        if before.setup.final:
            self.finalists = len(before.contestants)


class TimedWindow(TimedEvening):
    def __init__(self, seed):
        super().__init__(seed)
        self.minutes = []

    async def join(self, player):
        self._spawn(self._drop_in(player))

    async def _drop_in(self, player):
        await asyncio.sleep(self.random.uniform(1, 3600))
        began, table = self.clock(), await self.play(player)
        self._last_step[table] = began
        while not (run := (await self.session(table)).table).done:
            if run.played >= VANISH.get(player, run.hands):
                return
            await self.decide(table, player)
            await asyncio.sleep(REQUEST_SECONDS)
        self.minutes.append((self.clock() - began) / 60)


def measure_runs(seed):
    evening = TimedWindow(seed)
    assert evening.run(PLAYERS, format="open", window=7200).status == "finished"
    stayed = evening.seated.keys() - VANISH.keys()
    return median(evening.minutes), max(evening.waited[player] / evening.seated[player] for player in stayed)


def measure(seed, pace):
    evening = TimedEvening(seed)
    event = evening.run(PLAYERS, pace=pace)
    assert event.status == "finished" and evening.finalists == 7
    waiting = median(
        evening.waited[player] / seconds for player, seconds in evening.seated.items() if player not in VANISH
    )
    return (event.ended - evening.began) / 60, waiting


def main(evenings):
    heading(
        f"{PLAYERS} players, {evenings} evenings",
        "minutes: median",
        "longest",
        "the median player waits: median",
        "most",
    )
    results = {}
    for pace in ("fast", "in-turn"):
        minutes, waiting = zip(*[measure(seed, pace) for seed in range(evenings)], strict=True)
        results[pace] = median(minutes), median(waiting)
        line(pace, f"{median(minutes):.1f}", f"{max(minutes):.1f}", f"{median(waiting):.0%}", f"{max(waiting):.0%}")
    minutes, waiting = zip(*map(measure_runs, range(evenings)), strict=True)
    line("open, the median entrant", f"{median(minutes):.1f}", f"{max(minutes):.1f}", "", f"{max(waiting):.0%}")
    assert max(minutes) <= MOST_RUN_MINUTES and not max(waiting), "a run is too slow"
    assert results["fast"][0] <= MOST_MINUTES and results["fast"][1] <= MOST_WAITING, "the fast pace is too slow"


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
