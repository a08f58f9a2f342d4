"""Who may use a power, and on what. Nobody uses one on a round, event or league in which they have a stake or place."""

from enum import Enum
from typing import NamedTuple

from bot.blackjack.chips import Player
from bot.refusal import N_, Refusal
from bot.store import bars, leagues, ledger, rulings, runs, tournaments
from bot.store.database import Db
from bot.table.table import Table
from bot.tournament.event import Event


class Power(Enum):
    """Each with what is said to someone who lacks it."""

    MANAGE = N_("That takes the Manage Server permission.")
    ADD_PRIZE = N_("An added prize makes new chips, so that takes the Manage Server permission.")
    ORGANISE = N_(
        "That takes the Manage Events or Manage Server permission. To play among friends, try /tournament cup."
    )
    RULE = N_("That takes the floor manager's role or the Manage Server permission.")


class Staff(NamedTuple):
    """A member, with whatever powers they have. Most have none."""

    player: Player
    manages_server: bool = False
    manages_events: bool = False
    has_floor_role: bool = False

    def has(self, power: Power) -> bool:
        return (
            self.manages_server
            or (power is Power.ORGANISE and self.manages_events)
            or (power is Power.RULE and self.has_floor_role)
        )

    def require(self, power: Power) -> None:
        if not self.has(power):
            raise Refusal(power.value)

    def check_outranks(self, other: "Staff") -> None:
        if self.manages_server:
            return
        if other.player == self.player:
            raise Refusal("You cannot rule on yourself. Ask another member of staff.")
        if other.manages_server:
            raise Refusal("It takes the Manage Server permission to rule on someone who has it.")

    def check_round(self, table: Table) -> None:
        if (round_ := table.in_play) and self.player in round_.stakes:
            raise _StakeInRound

    def check_no_shared_round(self, db: Db, guild: int, player: Player) -> None:
        shared = ledger.stakes_of(db, guild, self.player).keys() & ledger.stakes_of(db, guild, player).keys()
        # A prize pool has a negative number.
        if player != self.player and any(table > 0 for table in shared):
            raise _StakeInRound

    def check_event(self, db: Db, guild: int, event: Event, *, favours_nobody: bool = False) -> None:
        """Before the first card, an entrant may give an order that `favours_nobody`: to start, or to call it off."""
        if event.league and _has_result(db, guild, event.league, self.player):
            raise Refusal("You have a place in this league, so another member of staff must do that.")
        if event.over or not _is_entered(db, guild, event, self.player):
            return
        if not event.registering:
            raise Refusal("You are playing in this tournament, so another member of staff must do that.")
        if not favours_nobody:
            raise Refusal("You are entered in this tournament. Leave it first, or ask another member of staff.")

    def check_no_shared_contest(self, db: Db, guild: int, player: Player) -> None:
        """For a ruling that takes a player out of every round, event and league."""
        self.check_no_shared_round(db, guild, player)
        for event in tournaments.unfinished(db, guild):
            if all(_has_place(db, guild, event, each) for each in (self.player, player)):
                raise Refusal(
                    "You both have a place in {name}, so another member of staff must rule on that player.",
                    name=event.options.name,
                )


def check_may_enter(db: Db, guild: int, event: Event, player: Player, now: float) -> None:
    """Or staff could put their rivals out first, and enter afterwards."""
    if event.day or event.invited:
        return
    if rulings.has_disqualified(db, guild, player, event.number):
        raise Refusal("You disqualified a player from this tournament, so you cannot play in it.")
    for barred in bars.given_by(db, guild, player, now):
        if barred in event.dropouts or _has_place(db, guild, event, barred):
            raise Refusal("You barred a player who has a place here, so you cannot play while that bar lasts.")


class _StakeInRound(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("You have a stake in this round, so another floor manager must rule on it."))


def _has_place(db: Db, guild: int, event: Event, player: Player) -> bool:
    return _is_entered(db, guild, event, player) or bool(event.league and _has_result(db, guild, event.league, player))


def _is_entered(db: Db, guild: int, event: Event, player: Player) -> bool:
    """Not in a daily cup: it has no buy-ins, and with most of a server in it nobody could be barred."""
    return not event.day and (player in event.entrants or runs.is_entered(db, guild, event, player))


def _has_result(db: Db, guild: int, league: int, player: Player) -> bool:
    weeks = (tournaments.load(db, guild, number) for number in leagues.load(db, guild, league).events)
    return any(week.status == "finished" and _is_entered(db, guild, week, player) for week in weeks)
