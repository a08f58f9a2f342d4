"""A channel's table, or a player's own: all bet at once, and the stakes are wallet chips."""

from collections.abc import Iterable, Mapping
from statistics import median_low
from typing import Literal, Self, TypeAlias

from propcache import cached_property

from bot.blackjack.cards import Card
from bot.blackjack.chips import Player
from bot.blackjack.hand import Bet, Box
from bot.blackjack.round import Funds, Phase, Round
from bot.blackjack.rules import Rules, with_game
from bot.blackjack.settlement import nets
from bot.blackjack.side_bets import SideBet
from bot.table.choice import cut_to
from bot.table.rewards import Rewards
from bot.table.table import RESULT_SECONDS, Moment, Seating, Table, Terms
from bot.value import Value, field, replace

NOTE_SECONDS = 30
MOST_NOTES = 4
# Of the players who are not waited for, this many keep their last bet for "Same bet".
MOST_REMEMBERED = 7

Why: TypeAlias = Literal[
    "displaced", "limits", "no-owner", "rules", "too-few", "away", "cut", "fewer-boxes", "not-behind", "no-side-bets"
]


class Spot(Value):
    """A box that is held for the next deal."""

    number: int
    owner: Player
    stake: int = 0
    backers: tuple[Bet, ...] = ()
    side_bets: tuple[SideBet, ...] = ()  # as chosen. `bets` has what is staked on them.

    @property
    def bets(self) -> tuple[Bet, ...]:
        if not self.stake:
            return self.backers
        side_bets = self.side_bets and cut_to(self.stake, self.side_bets)
        return (Bet(self.owner, self.stake, side_bets=side_bets), *self.backers)

    @property
    def staked(self) -> int:
        """By its owner, side bets included."""
        return self.stake + self.bets[0].beside if self.stake and self.side_bets else self.stake

    def cleared(self) -> "Spot":
        return Spot(self.number, self.owner, side_bets=self.side_bets)


class LastHand(Value):
    """A player's part in their last round, as the next deal takes it off the table."""

    hands: tuple[tuple[Card, ...], ...]
    dealer: tuple[Card, ...]
    net: int
    unseen: bool = False  # the clock played it, and they have not been back since


class Seat(Value):
    away: bool = False  # not waited for
    since: float = 0  # when they sat down, or their last round ended
    # The player's bets in their last deal, for "Same bet".
    stake: int = 0
    boxes: tuple[int, ...] = ()
    behind: tuple[tuple[Player, int], ...] = ()  # owner and stake
    follows: bool = True
    last: LastHand | None = None

    @property
    def has_played(self) -> bool:
        return bool(self.stake or self.behind)


class Note(Value):
    """Something that happened to a stake, which the table should say."""

    why: Why
    player: Player
    amount: int
    at: float


class CashSeating(Seating):
    spots: tuple[Spot, ...]
    yet_to_bet: tuple[Player, ...]
    balances: dict[Player, int]
    notes: tuple[Note, ...]
    shared: bool
    bankroll: int
    lacks_boxes: bool  # everyone has bet, and the rules ask for more boxes
    rewards: Rewards


class CashTable(Table, kw_only=True, tag="cash"):
    spots: tuple[Spot, ...] = ()
    seats: dict[Player, Seat] = field(default_factory=dict)
    balances: dict[Player, int] = field(default_factory=dict)  # just after the last result
    notes: tuple[Note, ...] = ()
    bankroll: int = 0  # a typical player's, which the quick bets suit
    edition: int = 0  # how often the game's rules have changed
    shared_deal: int = 0  # the last one whose result its player showed to the channel
    rewards: Rewards = Rewards()  # of the result on show
    pick: str = ""  # the preset that an own table's player chose in place of the channel's game

    @property
    def bet_prompt(self) -> str:
        return self.prompt_for(self.deals)

    def prompt_for(self, deals: int) -> str:
        """A bet names the rules that were on show, so that it is never dealt under others."""
        return f"b{deals}.{self.edition}" if self.edition else f"b{deals}"

    def seat_of(self, player: Player) -> Seat:
        return self.seats.get(player) or Seat(away=True)

    def spots_of(self, player: Player) -> list[Spot]:
        return [spot for spot in self.spots if spot.owner == player]

    @cached_property
    def wagers(self) -> Mapping[Player, int]:
        """The stakes that wait for the next deal."""
        staked: dict[Player, int] = {}
        for spot in self.spots:
            if spot.stake:
                staked[spot.owner] = staked.get(spot.owner, 0) + spot.staked
            for bet in spot.backers:
                staked[bet.player] = staked.get(bet.player, 0) + bet.stake
        return staked

    @cached_property
    def escrow(self) -> Mapping[Player, int]:
        if (round_ := self.in_play) is None:
            return self.wagers
        dealt = round_.stakes
        if not self.wagers:
            return dealt
        return {**dealt, **{player: dealt.get(player, 0) + stake for player, stake in self.wagers.items()}}

    @cached_property
    def yet_to_bet(self) -> tuple[Player, ...]:
        wagers = self.wagers
        return tuple([player for player, seat in self.seats.items() if not seat.away and player not in wagers])

    def seating(self) -> CashSeating:
        waiting = self.yet_to_bet
        lacks_boxes = not waiting and 0 < self._staked_boxes() < self.rules.boxes_to_deal
        return CashSeating(
            self.spots, waiting, self.balances, self.notes, self.is_shared, self.bankroll, lacks_boxes, self.rewards
        )

    def funds(self, chips: Funds) -> Funds:
        held = self.wagers
        if self.withdrawn and (round_ := self.in_play):
            staked = round_.stakes
            held = {**held, **{player: chips(player) - staked[player] for player in self.withdrawn if player in staked}}
        return (lambda player: chips(player) - held.get(player, 0)) if held else chips

    @cached_property
    def is_shared(self) -> bool:
        return len(self.players()) > 1

    def on_the_clock(self) -> tuple[Player, ...]:
        return self.awaited or (self.yet_to_bet if self.deadline and not self.in_play else ())

    def players(self) -> set[Player]:
        return {player for player, seat in self.seats.items() if not seat.away}

    def rules_under(self, terms: Terms) -> Rules:
        return with_game(terms.rules, self.pick) if self.pick and terms.other_games else terms.rules

    def between_rounds(self, moment: Moment) -> Self:
        table, rules, clocks = self, self.rules_under(moment.terms), moment.terms.clocks
        if self.notes and moment.now - self.notes[0].at > NOTE_SECONDS:
            table = replace(table, notes=tuple(n for n in self.notes if moment.now - n.at <= NOTE_SECONDS))
        if self.rules is rules and self.clocks is clocks:
            return table
        if not self.rules.is_same_game(rules):
            table = replace(table.returning_stakes("rules", moment), edition=self.edition + 1)
        table = replace(table, rules=rules, clocks=clocks)
        return table.within_limits("limits", moment)

    def ready(self) -> list[Box]:
        if (not self.closed and (self.fresh or self.yet_to_bet)) or not self._enough_boxes():
            return []
        return [Box(spot.number, spot.bets) for spot in self.spots if spot.stake]

    def _staked_boxes(self) -> int:
        return len([spot for spot in self.spots if spot.stake])

    def _enough_boxes(self) -> bool:
        return self._staked_boxes() >= self.rules.boxes_to_deal

    def bet_clock(self) -> int | None:
        if not self.wagers:
            return None
        if not self.yet_to_bet and self._enough_boxes():
            return RESULT_SECONDS
        return self.clocks.bet if self.is_shared else self.clocks.alone

    def bets_expired(self, moment: Moment) -> Self:
        if self._enough_boxes():
            return replace(self, closed=True)
        return self.stand_up(self.yet_to_bet, moment).returning_stakes("too-few", moment)

    def returning_stakes(self, why: Why, moment: Moment) -> Self:
        returned = [Bet(player, staked) for player, staked in self.wagers.items()]
        cleared = replace(self, spots=tuple(spot.cleared() for spot in self.spots))
        return cleared.noting(why, returned, moment)

    def dealt(self, moment: Moment) -> Self:
        table = self.stand_up(self.yet_to_bet, moment)
        table = table.without_spots([spot for spot in table.spots if not spot.stake], "no-owner", moment)
        playing = table.wagers
        others = sorted(
            [each for each in table.seats.items() if each[0] not in playing], key=lambda each: each[1].since
        )
        seats = {player: replace(seat, away=True) for player, seat in others[-MOST_REMEMBERED:]}
        for player in playing:
            own = table.spots_of(player)
            behind = [(spot.owner, bet) for spot in table.spots for bet in spot.backers if bet.player == player]
            seats[player] = Seat(
                away=player in self.unattended,
                stake=own[0].stake if own else 0,
                boxes=tuple([spot.number for spot in own]),
                behind=tuple([(owner, bet.stake) for owner, bet in behind]),
                follows=behind[0][1].follows if behind else self.seats[player].follows,
            )
        named = seats.keys() | {note.player for note in table.notes}
        return replace(
            table,
            spots=tuple([spot.cleared() for spot in table.spots]),
            seats=seats,
            rewards=Rewards(goals=self.rewards.goals),
            names={player: name for player, name in self.names.items() if player in named},
        )

    def settled(self, round_: Round, moment: Moment) -> Self:
        net = nets(round_)
        balances = {player: moment.chips(player) + won for player, won in net.items()}
        seats = {}
        for player, seat in self.seats.items():
            if player in net and round_.phase == Phase.SETTLED:
                seat = replace(seat, last=_last_hand(round_, player, net[player]))
            seats[player] = replace(seat, since=moment.now) if player in net or not seat.away else seat
        table = replace(self, balances=balances, bankroll=median_low(balances.values()), seats=seats)
        # A bet that was held for a silent player would have the next deal wait for them again.
        for player in [player for player, seat in seats.items() if seat.away]:
            table = table.without_bets_of(player, "away", moment)
        return table

    def timed_out(self, player: Player) -> Self:
        return self._marked(player, away=True)

    def answered(self, player: Player) -> Self:
        return self._marked(player, away=False)

    def _marked(self, player: Player, away: bool) -> Self:
        seat = self.seats.get(player)
        if seat is None or seat.away == away:
            return self
        return replace(self, seats=self.seats | {player: replace(seat, away=away)})

    def idlers(self, now: float) -> list[Player]:
        """Who has had a whole betting clock to bet in, and has not."""
        late = () if self.in_play else self.yet_to_bet
        return [player for player in late if now - self.seats[player].since > self.clocks.bet]

    def stand_up(self, players: Iterable[Player], moment: Moment) -> Self:
        """Stops waiting for these players, and frees the boxes on which they have no stake."""
        table = self
        for player in players:
            idle = [spot for spot in table.spots if spot.owner == player and not spot.stake]
            table = table.timed_out(player).without_spots(idle, "no-owner", moment)
        return table

    def without_spots(self, gone: list[Spot], why: Why | None, moment: Moment) -> Self:
        """Frees boxes. Their stakes go back, and the table says `why` of the owners'."""
        if not gone:
            return self
        table = replace(self, spots=tuple(spot for spot in self.spots if spot not in gone))
        if why:
            table = table.noting(why, [spot.bets[0] for spot in gone if spot.stake], moment)
        return table.noting("no-owner", [bet for spot in gone for bet in spot.backers], moment)

    def without_bets_of(self, player: Player, why: Why | None, moment: Moment) -> Self:
        """Frees the player's boxes, and takes their bets from behind others."""
        table = self.without_spots(self.spots_of(player), why, moment)
        if not (behind := [bet for spot in table.spots for bet in spot.backers if bet.player == player]):
            return table
        spots = [replace(spot, backers=tuple(b for b in spot.backers if b.player != player)) for spot in table.spots]
        table = replace(table, spots=tuple(spots))
        return table.noting(why, behind, moment) if why else table

    def within_limits(self, why: Why, moment: Moment) -> Self:
        """Returns the stakes that do not fit: the owner's comes first, then backers as they came."""
        rules, spots, returned = self.rules, [], []
        table = self.without_spots([spot for spot in self.spots if spot.number > rules.boxes], why, moment)
        for spot in table.spots:
            if spot.stake and not rules.least <= spot.stake <= rules.most:
                returned.append(spot.bets[0])
                spot = replace(spot, stake=0)
            if spot.side_bets and not rules.takes_side_bets:
                spot = replace(spot, side_bets=())
                if spot.number == table.spots_of(spot.owner)[0].number:
                    table = table.noting("no-side-bets", [Bet(spot.owner, 0)], moment)
            room, backers = rules.most - (spot.stake or rules.least), list[Bet]()
            for bet in spot.backers:
                fits = rules.least <= bet.stake <= room and len(backers) + 1 < rules.bettors_per_box
                if fits:
                    backers.append(bet)
                    room -= bet.stake
                else:
                    returned.append(bet)
            spots.append(replace(spot, backers=tuple(backers)) if spot.backers else spot)
        return replace(table, spots=tuple(spots)).noting(why, returned, moment)

    def noting(self, why: Why, bets: Iterable[Bet], moment: Moment) -> Self:
        notes = tuple(Note(why, bet.player, bet.stake + bet.beside, moment.now) for bet in bets)
        return replace(self, notes=(self.notes + notes)[-MOST_NOTES:]) if notes else self


def _last_hand(round_: Round, player: Player, net: int) -> LastHand:
    boxes = [box for box in round_.boxes for bet in box.bets if bet.player == player]
    unseen = any(hand.timed_out for box in boxes if box.owner == player for hand in box.hands)
    return LastHand(tuple([hand.cards for box in boxes for hand in box.hands]), round_.dealer, net, unseen)
