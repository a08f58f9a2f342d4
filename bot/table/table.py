"""What every table has: a shoe, a round, one question, and a clock for each player who is asked.

How bets are made between rounds is left to a kind of table: `CashTable`, or a tournament's `Heat`.
"""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable, Mapping
from typing import Annotated, Literal, Self

from msgspec import StructMeta
from propcache import cached_property
from pydantic import BaseModel, ConfigDict, Field

from bot.blackjack.cards import FACE_DOWN
from bot.blackjack.chips import Player
from bot.blackjack.hand import Box
from bot.blackjack.moves import Move
from bot.blackjack.round import Funds, Phase, Round
from bot.blackjack.rules import Rules
from bot.blackjack.shoe import Shoe, commitment
from bot.table.choice import Choice
from bot.value import Value, field, retouch

# How long a result stays on show before a deal that waits for nobody.
RESULT_SECONDS = 5
# How long a hit that may be a slip is held, and how long once the floor has been called.
HOLD_SECONDS, FLOOR_SECONDS = 5, 60
# Has the clock that is the whole table's, such as for bets.
NO_PLAYER = 0


class Clocks(BaseModel):
    """In seconds."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    bet: Annotated[int, Field(ge=5, le=300)] = 8
    move: Annotated[int, Field(ge=5, le=300)] = 20
    alone: Annotated[int, Field(ge=5, le=3600)] = 300  # for a player whom nobody waits for


class Terms(Value):
    """What the server has set for a table."""

    rules: Rules
    clocks: Clocks
    floor: bool = False  # whether there is a floor manager to call
    other_games: bool = False  # whether the player of an own table may pick its game


class Actor(Value):
    """Who is acting. The default is the house: a clock, or a ruling."""

    player: Player = NO_PLAYER
    name: str = ""
    interaction: int = 0


class Moment(Value):
    """All that a step may know of the world."""

    now: float
    actor: Actor
    terms: Terms
    chips: Funds  # a player's wallet, plus what they had on this table when the step began
    seed: Callable[[], str]
    number: Callable[[Literal["rounds", "shoes"]], int]  # the server's next
    choice: Callable[[], Choice | None] = lambda: None  # the actor's, if they have made one


class ShoeView(Value):
    number: int
    cards_left: int
    retired: bool
    new: bool  # no round before the present one came from it


class Seating(Value):
    """What one kind of table adds to the public view: who sits where, and their bets."""


class View(Value):
    """A table as anyone may see it: no hole card, undealt card, live seed or secret bet."""

    id: int
    private_to: Player
    tournament: int | None
    rules: Rules
    prompt: str
    bet_prompt: str
    deadlines: dict[Player, float]
    allowance: int  # the seconds that a clock is set to now, or 0
    number: int
    round: Round | None
    in_play: Round | None  # the same, unless it is over
    awaited: tuple[Player, ...]
    cutting: bool
    floor_called: bool
    names: dict[Player, str]
    shoe: ShoeView | None
    next_hash: str
    seating: Seating

    @property
    def under_way(self) -> bool:
        """Whether a round has begun, if only with its cut."""
        return self.cutting or self.in_play is not None

    @property
    def deadline(self) -> float | None:
        return min(self.deadlines.values(), default=None)


class _Abstract(StructMeta, ABCMeta):
    """Lets a value have abstract methods."""


# It has a dict for the same reason as a `Round`.
class Table(Value, metaclass=_Abstract, kw_only=True, tag_field="kind", dict=True, gc=True):
    id: int
    rules: Rules
    clocks: Clocks
    next_seed: str
    private_to: Player = NO_PLAYER  # the one player who sees it, if it is not the channel's to see
    announced: bool = False  # whether that seed's hash was on show before anyone bet into its shoe
    salt: int = 0  # the latest interaction
    shoe: Shoe | None = None
    retired: bool = False  # no card will come from `shoe` again
    rested: float = 0  # since when the shoe has lain idle
    deals: int = 0
    number: int = 0  # the server's number for `round`
    round: Round | None = None  # in play, or else the last result
    fresh: bool = False  # that result has only just gone on show
    closed: bool = False  # no more bets are waited for
    cutters: tuple[Player, ...] = ()  # who has yet to be offered the cut
    unattended: tuple[Player, ...] = ()  # whose hands go by the time-out rule
    withdrawn: tuple[Player, ...] = ()  # who may neither move nor add to a stake in this round
    early: dict[int, Move] = field(default_factory=dict)  # first moves given ahead, by box index
    callers: tuple[Player, ...] = ()  # who has called the floor in this shoe
    floor_called: bool = False
    names: dict[Player, str] = field(default_factory=dict)
    deadlines: dict[Player, float] = field(default_factory=dict)

    @cached_property
    def in_play(self) -> Round | None:
        return None if self.round is None or self.round.over else self.round

    @property
    def deadline(self) -> float | None:
        """When the first clock runs out."""
        return min(self.deadlines.values(), default=None)

    @property
    def tournament(self) -> int | None:
        """The event whose stacks are played for. Without one, the stakes are wallet chips."""
        return None

    @property
    def done(self) -> bool:
        """Whether it will never deal again."""
        return False

    @property
    def may_be_shown(self) -> bool:
        return True

    @property
    def grace_until(self) -> float:
        """No clock runs out before this."""
        return 0

    @property
    def bet_prompt(self) -> str:
        return f"b{self.deals}"

    @cached_property
    def prompt(self) -> str:
        """Names the round and what it asks. A button carries it, so that a late click answers nothing else."""
        if self.cutters:
            return f"c{self.deals}"
        if round_ := self.in_play:
            asked = f"{round_.phase[0] if round_.asked else 'p'}{self.deals}"
            # A private message cannot always be edited, so its buttons must not play a hand that it does not show.
            return f"{asked}.{len(round_.plays)}" if self.private_to else asked
        return self.bet_prompt

    @property
    def awaited(self) -> tuple[Player, ...]:
        """Who loses something if their clock runs out."""
        round_ = self.in_play
        if round_ is None:
            return self.cutters[:1]
        if round_.phase == Phase.PLAY:
            return tuple(round_.open_hands)
        return tuple(dict.fromkeys(round_.boxes[b].bets[i].player for b, i in round_.asked))

    def allowance(self) -> int | None:
        """The seconds to answer what the table is asking, or None if no clock runs."""
        round_ = self.in_play
        if self.stopped:
            return None
        if round_ is None and not self.cutters:
            return self.bet_clock()
        if round_ and round_.phase == Phase.HELD:
            return FLOOR_SECONDS if self.floor_called else HOLD_SECONDS
        return self.move_clock()

    def move_clock(self) -> int | None:
        return self.clocks.move if self.is_shared else max(self.clocks.move, self.clocks.alone)

    def view(self) -> View:
        round_ = self.round
        if round_ and round_.hole:
            round_ = retouch(round_, hole=FACE_DOWN)
        round_ = round_ and self.masked(round_)
        return View(
            self.id,
            self.private_to,
            self.tournament,
            self.rules,
            self.prompt,
            self.bet_prompt,
            self.deadlines,
            self.allowance() or 0,
            self.number,
            round_,
            self.in_play and round_,
            self.awaited,
            bool(self.cutters),
            self.floor_called,
            self.names,
            self._shoe_view(),
            commitment(self.next_seed),
            self.seating(),
        )

    def _shoe_view(self) -> ShoeView | None:
        if (shoe := self.shoe) is None:
            return None
        position = round_.position if (round_ := self.in_play) else shoe.position
        new = position == shoe.burnt or bool(self.round and self.round.start == shoe.burnt)
        return ShoeView(shoe.number, max(0, shoe.size - position), self.retired, new)

    def rules_under(self, terms: Terms) -> Rules:
        """What the next round will be played under."""
        return self.rules

    def rules_for_deal(self) -> Rules:
        return self.rules

    def masked(self, round_: Round) -> Round:
        """The round without its secret stakes."""
        return round_

    def is_secret(self, player: Player) -> bool:
        """Whether even what this player can afford must not show."""
        return False

    @property
    def doubles_for_less(self) -> bool:
        return False

    @property
    def stopped(self) -> bool:
        """Whether the clock stands still and no round begins."""
        return False

    def check_may_bet(self, player: Player, prompt: str, secret: bool) -> None:
        """Refuses a bet that no amount would make right, so that nobody fills in a form for it."""

    def remark_on_bet(self, player: Player, prompt: str) -> str:
        """What to tell a player whose bet would only bring them back to the table, and stake nothing."""
        return ""

    def on_the_clock(self) -> tuple[Player, ...]:
        """Who has to press something before a clock runs out."""
        return self.awaited

    def players(self) -> set[Player]:
        """Who is playing here now."""
        return set(self.awaited)

    @property
    def escrow(self) -> Mapping[Player, int]:
        """The wallet chips that each player has on this table."""
        return {}

    @abstractmethod
    def seating(self) -> Seating: ...

    @abstractmethod
    def funds(self, chips: Funds) -> Funds:
        """What each player can put into the round, given `Moment.chips`."""

    @property
    @abstractmethod
    def is_shared(self) -> bool:
        """Whether a slow player would keep anyone waiting."""

    @abstractmethod
    def between_rounds(self, moment: Moment) -> Self:
        """Housekeeping, before and after any command while no round is in play."""

    @abstractmethod
    def ready(self) -> list[Box]:
        """The boxes to deal to, once the time has come."""

    @abstractmethod
    def bet_clock(self) -> int | None: ...

    @abstractmethod
    def bets_expired(self, moment: Moment) -> Self: ...

    @abstractmethod
    def dealt(self, moment: Moment) -> Self: ...

    @abstractmethod
    def settled(self, round_: Round, moment: Moment) -> Self: ...

    @abstractmethod
    def timed_out(self, player: Player) -> Self: ...

    @abstractmethod
    def answered(self, player: Player) -> Self: ...
