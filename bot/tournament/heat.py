"""One tournament table for one stage: equal stacks, one box each, and a first seat that rotates."""

from functools import lru_cache
from typing import Any, Self

from bot.blackjack.chips import Player
from bot.blackjack.hand import Bet, Box
from bot.blackjack.round import Funds, Phase, Round
from bot.blackjack.rules import Rules
from bot.blackjack.settlement import nets
from bot.refusal import N_, Refusal, Stale
from bot.table.table import RESULT_SECONDS, Moment, Table
from bot.tournament.contestant import Attendance, Contestant, ranked, ranked_by_stack, tied_across
from bot.tournament.heat_setup import (
    ARRIVAL_SECONDS,
    IN_TURN_HAND_SECONDS,
    HeatSetup,
    LobbyAddress,
    hands_in_turn,
    playing_seconds,
)
from bot.tournament.heat_view import SECRET, HeatSeating, without_stakes_of
from bot.value import field, replace

__all__ = ["PLAYOFF_HANDS", "SECRET", "TOURNAMENT_RULES", "Heat", "HeatSeating"]

# What any rules give up at a tournament table: a minimum of boxes, backers, the floor and side bets.
TOURNAMENT_RULES = {"boxes_to_deal": 1, "bettors_per_box": 1, "slips": False, "side_bets": False}
LAST_HANDS = 3
LATE_HANDS = 3
PLAYOFF_HANDS = 3
REENTRY_SECONDS = 30
# For a player who missed their bet, once everyone else has played. The table has waited for them already.
STRAGGLER_SECONDS = 3


class Heat(Table, kw_only=True, tag="heat"):
    setup: HeatSetup
    lots: str
    contestants: tuple[Contestant, ...]  # by seat
    hands: int
    played: int = 0
    last_hands: bool = False  # the time cap has cut `hands` short
    first: int = 0  # the seat that bets and plays first
    bets: dict[Player, int] = field(default_factory=dict)
    forced: tuple[Player, ...] = ()  # whose bet is the minimum because they made none in time
    secret: tuple[Player, ...] = ()  # in this hand
    playoff: tuple[Player, ...] = ()
    reentry_lapsed: bool = False
    rivals: tuple[int, ...] = ()  # in accumulation, the largest stacks at the other tables
    lobby: LobbyAddress | None = None
    opened: bool = False  # it has a thread, and may be shown there
    called: bool = False  # the players have been mentioned since it last stopped
    called_at: float = 0
    arriving: tuple[Player, ...] = ()  # called, and not heard from since
    paused: bool = False
    done: bool = False
    cancelled: bool = False
    spent: float = 0  # seconds of play, towards the time cap
    mark: float = 0  # when `spent` was last brought up to date

    def contestant(self, player: Player) -> Contestant | None:
        return next((contestant for contestant in self.contestants if contestant.player == player), None)

    def own_contestant(self, player: Player) -> Contestant:
        contestant = self.contestant(player)
        if contestant is None or contestant.removed:
            raise Refusal("You have no seat at this tournament table.")
        return contestant

    def changing(self, player: Player, **changes: Any) -> Self:
        changed = [replace(each, **changes) if each.player == player else each for each in self.contestants]
        return replace(self, contestants=tuple(changed))

    def chips(self, contestant: Contestant) -> int:
        return contestant.playoff[-1] if contestant.player in self.playoff else contestant.stack

    def order(self) -> list[Contestant]:
        return ranked_by_stack(self.contestants) if self.setup.overall else ranked(self.contestants, self.lots)

    def stacks(self) -> list[int]:
        """Of those whose place depends on their stack."""
        return [each.stack for each in self.contestants if each.attendance == Attendance.PLAYED]

    def open_ties(self) -> list[Player]:
        return tied_across(self.order(), self.setup.lines)

    def contenders(self) -> list[Contestant]:
        """Who is in the next hand, from the first seat."""
        seats = self.contestants[self.first :] + self.contestants[: self.first]
        if not self.playoff:
            return [each for each in seats if each.is_in]
        tied = [each for each in seats if each.player in self.playoff and not each.removed]
        return [each for each in tied if each.playoff[-1] >= self.rules.least]

    @property
    def is_fast_hand(self) -> bool:
        """Whether this hand's bets are made at once and hidden, and its boxes played together."""
        in_turn = hands_in_turn(self.hands, self.setup.fast, self.setup.final)
        return self.setup.fast and not self.playoff and (not in_turn or self.hands - self.played > in_turn)

    def bettors(self) -> list[Contestant]:
        """Whose bet the table is waiting for."""
        if self.done or self.in_play or self.cutters or not self._has_a_hand_left():
            return []
        yet_to_bet = [each for each in self.contenders() if each.player not in self.bets]
        return [each for each in yet_to_bet if not each.absent] if self.is_fast_hand else yet_to_bet[:1]

    def last_call(self) -> list[Contestant]:
        """Those whose bust has just ended the table, unless they re-enter."""
        if not self.takes_reentries or self.reentry_lapsed or self.in_play or self._has_a_hand_left():
            return []
        bust = [each for each in self.contestants if each.may_reenter and each.left_after == self.played]
        return [each for each in bust if not each.absent]

    def to_call(self) -> list[Player]:
        """Whom a call to the table mentions."""
        return [each.player for each in (*self.contenders(), *self.last_call())]

    def check_may_bet(self, player: Player, prompt: str, secret: bool) -> None:
        contestant = self.own_contestant(player)
        if self.stopped and not self.done:
            raise Refusal("This table is paused. Bets go on when it resumes.")
        if self.done or self.in_play or prompt != self.bet_prompt:
            raise Stale
        if player in self.bets:
            raise Refusal("You have made your bet for this hand, and it is final.")
        if contestant not in self.contenders() or self.last_call():
            raise Refusal("You are not in this hand.")
        if secret and self.is_fast_hand:
            raise Refusal("In this hand every bet is hidden. Keep your secret bet for the hands that go in turn.")
        if secret and contestant.secret_used:
            raise Refusal("You have used your secret bet for this stage.")
        if not self.is_fast_hand and contestant not in self.bettors():
            raise Refusal("Bets are made in turn, and it is not your turn yet.")

    def remark_on_bet(self, player: Player, prompt: str) -> str:
        contestant = self.own_contestant(player)
        if prompt != self.bet_prompt or self.stopped:
            return ""
        if player in self.forced:
            return N_("Your time had run out, so you bet the minimum. The table waits for you again.")
        if contestant.absent and not self.is_fast_hand and contestant in self.contenders():
            return N_("The table waits for you again. Bet when it is your turn.")
        return ""

    @property
    def tournament(self) -> int:
        return self.setup.tournament

    @property
    def may_be_shown(self) -> bool:
        return self.opened

    @property
    def takes_latecomers(self) -> bool:
        return self.setup.stage == 1 and self.deals < min(LATE_HANDS, self.hands) and not (self.done or self.playoff)

    @property
    def takes_reentries(self) -> bool:
        return self.setup.reentry and self.hands - self.deals >= LAST_HANDS and not (self.done or self.playoff)

    @property
    def awaited(self) -> tuple[Player, ...]:
        return tuple([each.player for each in self.bettors() or self.last_call()]) or super().awaited

    @property
    def grace_until(self) -> float:
        late = self.arriving and any(player in self.arriving for player in self.awaited)
        return self.called_at + ARRIVAL_SECONDS if late else 0

    @property
    def doubles_for_less(self) -> bool:
        return True

    @property
    def stopped(self) -> bool:
        return self.done or self.paused or not self.called

    def rules_for_deal(self) -> Rules:
        return _at_pace(self.rules, self.is_fast_hand)

    def is_secret(self, player: Player) -> bool:
        return player in self.secret

    @property
    def is_shared(self) -> bool:
        return True

    def masked(self, round_: Round) -> Round:
        return without_stakes_of(self.secret, round_) if self.secret and not round_.over else round_

    def seating(self) -> HeatSeating:
        fast = self.is_fast_hand
        return HeatSeating(
            setup=self.setup,
            hand=min(self.played + 1, self.hands),
            hands=self.hands,
            fast=fast,
            last_hands=self.last_hands,
            next_elimination=self._next_elimination(),
            playoff=self.playoff,
            order=tuple(self.order()),
            rivals=self.rivals,
            bets={player: SECRET if fast or player in self.secret else stake for player, stake in self.bets.items()},
            last_call=bool(self.last_call()),
            lobby=self.lobby,
            opened=self.opened,
            paused=self.stopped and not self.done,
            done=self.done,
            cancelled=self.cancelled,
            may_reenter=self.takes_reentries and any(each.may_reenter for each in self.contestants),
            takes_latecomers=self.takes_latecomers,
        )

    def funds(self, chips: Funds) -> Funds:
        return {contestant.player: self.chips(contestant) for contestant in self.contestants}.__getitem__

    def between_rounds(self, moment: Moment) -> Self:
        table = self._concluded()
        while not table.stopped and (bettors := table.bettors()) and bettors[0].absent:
            table = table._forcing(bettors[0].player)
        # Nobody waits for an absent player to cut, either.
        absent = [each.player for each in table.contestants if each.absent and each.player not in table.unattended]
        return replace(table, unattended=(*table.unattended, *absent)) if absent else table

    def ready(self) -> list[Box]:
        if self.done or self.fresh or self.bettors() or not self._has_a_hand_left():
            return []
        return [
            Box(self.contestants.index(each) + 1, (Bet(each.player, self.bets.get(each.player, self.rules.least)),))
            for each in self.contenders()
            if each.player in self.bets or each.absent
        ]

    def bet_clock(self) -> int | None:
        return self.clocks.bet if self.bettors() else REENTRY_SECONDS if self.last_call() else RESULT_SECONDS

    def move_clock(self) -> int | None:
        only_stragglers = self.awaited and all(map(self._missed_their_bet, self.awaited))
        return STRAGGLER_SECONDS if only_stragglers else super().move_clock()

    def _missed_their_bet(self, player: Player) -> bool:
        """In the hand that is being played together."""
        contestant = self.contestant(player)
        return bool(self.in_play and self.is_fast_hand and contestant and not contestant.acted)

    def bets_expired(self, moment: Moment) -> Self:
        if self.last_call():
            return replace(self, reentry_lapsed=True)
        table = self
        for bettor in self.bettors():
            if bettor.player not in self.deadlines:
                table = table.timed_out(bettor.player)._forcing(bettor.player)
        return table

    def _forcing(self, player: Player) -> Self:
        return replace(self, bets=self.bets | {player: self.rules.least}, forced=(*self.forced, player))

    def dealt(self, moment: Moment) -> Self:
        return replace(self, bets={}, forced=())

    def settled(self, round_: Round, moment: Moment) -> Self:
        if round_.phase == Phase.VOID:
            return replace(self, secret=())
        net, played, contestants = nets(round_), self.played + 1, list(self.contestants)
        for seat, each in enumerate(contestants):
            if each.player in net and self.playoff:
                contestants[seat] = each.after_playoff_hand(net[each.player])
            elif each.player in net:
                contestants[seat] = each.after_hand(net[each.player], played, self.rules.least)
        table = replace(
            self,
            contestants=tuple(contestants),
            played=played,
            first=round_.boxes[0].number % len(contestants),
            secret=(),
            # An outage is not play, so a hand counts for three minutes at most.
            spent=self.spent + min(moment.now - self.mark, 2 * IN_TURN_HAND_SECONDS),
            mark=moment.now,
        )
        return table if self.playoff else table._without_the_shortest()._within_the_time_cap()

    def _next_elimination(self) -> int:
        """The hand after which the shortest stack leaves, or 0. One that a tie put off is due after every hand."""
        to_come = self.setup.eliminations[sum(each.eliminated for each in self.contestants) :]
        hand = max(to_come[0], self.played + 1) if to_come else 0
        return hand if hand <= self.hands and not (self.playoff or self.done) else 0

    def _without_the_shortest(self) -> Self:
        due = sum(hand <= self.played for hand in self.setup.eliminations)
        left = sorted(self.contenders(), key=lambda each: each.stack)
        if due <= sum(each.eliminated for each in self.contestants) or len(left) <= self._survivors():
            return self
        if no_shows := [each for each in left if each.is_no_show]:
            return self.changing(no_shows[0].player, left_after=self.played, eliminated=True)
        playing = [each for each in left if each.attendance == Attendance.PLAYED]
        if left[0] in playing and len(playing) <= self._survivors():
            # Everyone who would outlast them has yet to turn up.
            return self
        if left[0].stack < left[1].stack:
            return self.changing(left[0].player, left_after=self.played, eliminated=True)
        # A tie that would end the table goes to its playoff now. Any other waits for a hand that parts them.
        return replace(self, hands=self.played) if len(left) - 1 == self._survivors() else self

    def _within_the_time_cap(self) -> Self:
        too_slow = self.spent >= playing_seconds(self.hands, self.setup.fast, self.setup.final)
        if too_slow and self.hands > self.played + LAST_HANDS and not self.setup.overall:
            return replace(self, hands=self.played + LAST_HANDS, last_hands=True)
        return self

    def _survivors(self) -> int:
        """With this many left, there is nothing more to play for."""
        return 0 if self.setup.overall else 1 if self.setup.final or self.playoff else self.setup.places

    def _has_a_hand_left(self) -> bool:
        """The first hand is played however few are left, so that everyone has one to be judged on."""
        return self.played < self.hands and len(self.contenders()) > (self._survivors() if self.played else 0)

    def _concluded(self) -> Self:
        if self.done or self._has_a_hand_left() or self.last_call():
            return self
        table = replace(self, bets={}, forced=(), secret=(), cutters=(), hands=self.played)
        if not (tied := self.open_ties()):
            return replace(table, done=True, retired=True)
        # Whoever went out before the last hand has no reason to be watching still.
        gone = any(each.left_after < self.played or each.absent for each in self.contestants if each.player in tied)
        for player in tied:
            table = table.changing(player, playoff=(self.setup.stack,), misses=0)
        called = self.called and not gone
        return replace(table, playoff=tuple(tied), hands=self.played + PLAYOFF_HANDS, called=called, unattended=())

    def timed_out(self, player: Player) -> Self:
        contestant = self.contestant(player)
        assert contestant
        return self if self._missed_their_bet(player) else self.changing(player, misses=contestant.misses + 1)

    def answered(self, player: Player) -> Self:
        table = self.changing(player, misses=0, acted=True, ever_acted=True)
        return replace(
            table,
            arriving=tuple([other for other in self.arriving if other != player]),
            unattended=tuple([other for other in self.unattended if other != player]),
        )


@lru_cache(maxsize=256)
def _at_pace(rules: Rules, fast: bool) -> Rules:
    return rules.but(pace="together" if fast else "in-turn")
