"""The goals that daily challenges set. Each takes play at any stake, and none needs a bad move."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import NamedTuple

from bot.blackjack.hand import Hand
from bot.blackjack.rules import Rules
from bot.blackjack.settlement import Outcome
from bot.casino.settings import Server
from bot.refusal import N_
from bot.store.challenges import Progress
from bot.strategy.summary import Summary


class Goal(NamedTuple):
    """One challenge. A round counts once towards it, however many boxes the player has."""

    name: str  # as it is stored
    text: str  # with its target written out, so that each language can get the grammar right
    target: int
    counts: Callable[[Summary], bool]
    in_a_row: bool = False
    needs: Callable[[Rules], bool] = lambda rules: True

    def advanced(self, progress: int, played: Summary) -> int:
        if not played.dealt:
            return progress
        if self.counts(played) and not played.timed_out:
            return min(progress + 1, self.target)
        return 0 if self.in_a_row else progress


def _ended(*results: Outcome) -> Callable[[Summary], bool]:
    return lambda played: any(each.own and each.outcome in results for each in played.hands)


def _well(counts: Callable[[Summary], bool] = lambda played: True) -> Callable[[Summary], bool]:
    return lambda played: played.flawless and counts(played)


def _got_right(is_it: Callable[[Hand], bool]) -> Callable[[Summary], bool]:
    """It takes a decision. A blackjack leaves none, whether it is the player's or a dealer's who has peeked."""
    return _well(lambda played: played.moves > 0 and any(is_it(hand) and not hand.blackjack for hand in played.dealt))


def _is_stiff(hand: Hand) -> bool:
    return 12 <= hand.total.points <= 16 and not hand.total.soft


# A day has one goal of each group: for playing, for playing well, and for a moment of luck.
GROUPS = (
    (
        Goal("play", N_("Play 15 hands"), 15, lambda played: True),
        Goal("win", N_("Win 6 hands"), 6, lambda played: bool(played.won)),
        Goal(
            "dealer-bust",
            N_("See the dealer bust 3 times, with no mistake"),
            3,
            _well(_ended(Outcome.DEALER_BUST)),
        ),
    ),
    (
        Goal("clean", N_("Play 10 hands with no mistake"), 10, _well()),
        Goal("stiff", N_("Get hard 12 to 16 right, 4 times"), 4, _got_right(_is_stiff)),
        Goal("run", N_("Play 5 hands in a row with no mistake"), 5, _well(), in_a_row=True),
        Goal("soft", N_("Get a soft hand right, twice"), 2, _got_right(lambda hand: hand.total.soft)),
    ),
    (
        Goal(
            "double",
            N_("Win a double, with no mistake"),
            1,
            _well(lambda played: any(hand.doubled for hand in played.won)),
            needs=lambda rules: rules.double,
        ),
        Goal(
            "strong",
            N_("Beat a dealer's ten or ace twice"),
            2,
            lambda played: played.dealer[0][0] in "TJQKA" and bool(played.won),
        ),
        Goal("blackjack", N_("Get a blackjack"), 1, lambda played: played.has_blackjack),
        Goal(
            "drawn",
            N_("Win 2 hands after taking a card, with no mistake"),
            2,
            _well(lambda played: any(len(hand.cards) > 2 for hand in played.won)),
        ),
        Goal("tie", N_("Tie with the dealer"), 1, _ended(Outcome.TIE, Outcome.TIE_ON_BUST)),
    ),
)
GOALS = {goal.name: goal for group in GROUPS for goal in group}


def goals_of(day: str, tables: Iterable[Rules]) -> list[Goal]:
    """They can be met at each of these tables. The groups differ in size, so a set comes back after 60 days."""
    number, rules = date.fromisoformat(day).toordinal(), list(tables)
    found = []
    for group in GROUPS:
        turn = number
        while not all(map(group[turn % len(group)].needs, rules)):
            turn += 1
        found.append(group[turn % len(group)])
    return found


def as_of(server: Server, day: str, kept: dict[int, Progress]) -> list[tuple[Goal, Progress]]:
    """One day's challenges. A new time zone cannot replay a day, and new rules cannot pay one twice."""
    day = max([day, *[each.day for each in kept.values()]])
    found = []
    for slot, goal in enumerate(goals_of(day, [terms.rules for terms in server.open_tables().values()])):
        own = kept.get(slot)
        still_holds = own and own.day == day and (own.paid or own.goal == goal.name)
        found.append((goal, own if own and still_holds else Progress(slot, day, goal.name)))
    return found
