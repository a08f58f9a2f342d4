"""Tells the few rounds that may have earned something from the many whose tally can wait.

It counts each player on from their last tally as if they made no mistake, which takes no replay and no query.
So it can be too hopeful, but never misses a challenge, a level or a feat.
"""

from typing import NamedTuple

from bot.blackjack.chips import Player
from bot.blackjack.round import Round
from bot.casino.calendar import day_of
from bot.casino.economy.goals import Goal
from bot.casino.records import career
from bot.casino.records.levels import level_of
from bot.casino.settings import Server
from bot.store.careers import Career
from bot.strategy.summary import Summary, unreviewed

# Forgetting a player only costs one early tally.
MOST_PLAYERS = 5000


class Outlook(NamedTuple):
    server: Server  # as it was then, for new settings may set other goals
    day: str
    career: Career
    unmet: list[tuple[Goal, int]]  # each with its progress


class Lookout:
    def __init__(self) -> None:
        # By server and player: their latest round, and their outlook after it unless only a tally can tell.
        self._latest: dict[tuple[int, Player], tuple[int, Outlook | None]] = {}

    def may_have_earned(self, server: Server, now: float, number: int, round_: Round) -> bool:
        """To be asked once of each settled round at a cash table."""
        day, played, earned = day_of(server, now), unreviewed(round_), False
        for player in {box.owner for box in round_.boxes}:
            _, known = self._latest.pop((server.id, player), (0, None))
            outlook = None
            if known and known.server is server and known.day == day:
                outlook = _if_nothing_is_earned(known, played[player])
            self._latest[server.id, player] = number, outlook
            earned = earned or outlook is None
        while len(self._latest) > MOST_PLAYERS:
            del self._latest[next(iter(self._latest))]
        return earned

    def lose_sight(self, guild: int, round_: Round) -> None:
        """For a round that it was not asked about."""
        for box in round_.boxes:
            self._latest.pop((guild, box.owner), None)

    def learn(self, outlooks: dict[Player, Outlook], tallied: set[int]) -> None:
        """From a tally of these rounds. It is out of date for a player who has played on meanwhile."""
        for player, outlook in outlooks.items():
            number, _ = self._latest.get((outlook.server.id, player), (0, None))
            if number in tallied:
                self._latest[outlook.server.id, player] = number, outlook


def _if_nothing_is_earned(before: Outlook, played: Summary) -> Outlook | None:
    after = career.after(before.career, before.day, played)
    if after.feats != before.career.feats or level_of(after.experience) > level_of(before.career.experience):
        return None
    unmet = [(goal, goal.advanced(progress, played)) for goal, progress in before.unmet]
    if any(progress == goal.target for goal, progress in unmet):
        return None
    return Outlook(before.server, before.day, after, unmet)
