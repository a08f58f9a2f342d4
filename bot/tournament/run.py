"""One entrant's go at an open event: a table to themselves, with no clock but the window's."""

from bot.blackjack.chips import Player
from bot.refusal import Refusal
from bot.table.table import Moment
from bot.tournament.contestant import Contestant
from bot.tournament.heat import Heat
from bot.tournament.heat_view import HeatSeating, Progress
from bot.value import replace


class Run(Heat, kw_only=True, tag="run"):
    planned: int  # how many hands everyone has; `hands` drops to those played when it ends early
    progress: Progress | None = None  # as it was when the run ended

    @property
    def entrant(self) -> Contestant:
        return self.contestants[0]

    @property
    def unplayed(self) -> int:
        """The hands that they had the chips for, and left."""
        return self.planned - self.played if self.entrant.is_in else 0

    @property
    def final_stack(self) -> int:
        """Each hand that was not played costs the minimum bet, so stopping early gains nothing."""
        return max(0, self.entrant.stack - self.unplayed * self.rules.least)

    @property
    def is_fast_hand(self) -> bool:
        return True

    @property
    def is_shared(self) -> bool:
        return False

    def bet_clock(self) -> None:
        return None

    def move_clock(self) -> None:
        return None

    def check_may_bet(self, player: Player, prompt: str, secret: bool) -> None:
        if self.done:
            raise Refusal("Your run is over. Everyone has one.")
        super().check_may_bet(player, prompt, secret)

    def seating(self) -> HeatSeating:
        seating = replace(super().seating(), hands=self.planned, takes_latecomers=False, progress=self.progress)
        return replace(seating, order=(replace(self.entrant, stack=self.final_stack),)) if self.done else seating


def close(run: Run, moment: Moment) -> Run:
    """A hand that has been bet on goes by the time-out rule, and no other is dealt."""
    if run.done:
        return run
    return replace(run, hands=run.deals + len(run.bets), fresh=False, unattended=(run.entrant.player,))
