"""Random commands at a table, legal or not, under random house rules. What must always hold is checked at each step."""

import itertools
import json
import random
from collections import Counter
from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.blackjack.cards import DECK
from bot.blackjack.chips import CHIP
from bot.blackjack.moves import MOVES, Move
from bot.blackjack.record import Record, write_down
from bot.blackjack.replay import replay
from bot.blackjack.round import Phase
from bot.blackjack.rules import PRESETS
from bot.blackjack.settlement import nets
from bot.blackjack.shoe import Shoe
from bot.blackjack.side_bets import SideBet, SideBetKind
from bot.parsing.amounts import Amount
from bot.refusal import Refusal
from bot.store.tables import SNAPSHOTS
from bot.table import betting, dealer, play, seats
from bot.table.cash import CashTable
from bot.table.choice import Choice
from bot.table.table import NO_PLAYER, Actor, Clocks, Moment, Terms
from bot.value import replace
from tests.api import check_limits
from tests.ui.test_table import drawn

PLAYERS = [1, 2, 3, 4]
STAFF = 9
HOUSE_RULES = st.fixed_dictionaries(
    {},
    optional={
        "decks": st.sampled_from([1, 2, 8]),
        "hits_soft_17": st.booleans(),
        "blackjack_pays": st.sampled_from(["6:5", "1:1"]),
        "double_after_split": st.booleans(),
        "even_money": st.booleans(),
        "cut_card": st.sampled_from([10, 90]),
        "boxes": st.integers(2, 7),
        "pace": st.sampled_from(["together", "in-turn"]),
        "side_bets": st.booleans(),
    },
)


class Game:
    """A table and its players' chips, with no store."""

    def __init__(self, rules, rng):
        self.rng, self.now, self.terms = rng, 0.0, Terms(rules, Clocks(), floor=True)
        self.chips = {player: rng.choice([45, 130, 5000]) * CHIP for player in PLAYERS}
        self.numbers, self.next_card = itertools.count(1), {}
        self.table = CashTable(id=1, rules=rules, clocks=Clocks(), next_seed=self.seed())

    def seed(self):
        return self.rng.randbytes(32).hex()

    def moment(self, player):
        actor = Actor(player, f"p{player}", self.rng.randrange(10**6))
        return Moment(self.now, actor, self.terms, self.chips.__getitem__, self.seed, lambda _: next(self.numbers))

    def any_choice(self):
        side_bets = [SideBet(kind, self.rng.choice([1, 12]) * CHIP) for kind in SideBetKind if self.rng.random() < 0.4]
        return Choice(self.rng.randint(1, 3), tuple(side_bets))

    def any_command(self):
        rng, table = self.rng, self.table
        player, asked = rng.choice([*PLAYERS, *table.awaited * 12]), {"prompt": table.prompt}
        amount, bets = Amount(rng.choice([10, 15, 40, 490]) * CHIP), {"prompt": table.bet_prompt}
        spot = rng.choice(table.spots) if table.spots else None
        between = [
            *[partial(betting.bet, amount=amount, **bets)] * 4,
            partial(betting.same_bet, **bets),
            partial(betting.same_bet, times=rng.choice([Fraction(1, 2), 2]), **bets),
            partial(betting.bet, amount=Amount(share=Fraction(rng.choice([1, 2]), 2)), **bets),
            *[partial(betting.choose, choice=self.any_choice(), **bets)] * 2,
            seats.sit,
            seats.take_back_bet,
            partial(betting.bet_if_dealt_at_once, amount=amount, **bets),
        ]
        if spot:
            behind = {"box": spot.number, "owner": spot.owner, "follows": rng.random() < 0.5}
            between += [partial(betting.bet_behind, amount=amount, **behind)] * 2
        during = [partial(play.move, move=move, **asked) for move in (*MOVES, Move.SPLIT, Move.SPLIT, Move.HIT)]
        during += [partial(each, **asked) for each in (play.insure, play.even_money, play.decline, play.call_floor)]
        if table.in_play:
            ahead = {"number": table.number, "box": rng.randrange(len(table.in_play.boxes))}
            during += [partial(play.move_ahead, move=rng.choice(MOVES), **ahead), partial(play.take_back, **ahead)]
        during += [partial(play.cut, at=rng.choice([None, 7]), **asked)]
        roll = rng.random()
        if roll < 0.08 and table.deadline:
            self.now = table.deadline
            return 0, dealer.time_out
        if roll < 0.2:
            rarer = [(STAFF, play.rule_void), (player, seats.leave), (STAFF, partial(seats.unseat, player=player))]
            return rng.choice([(STAFF, play.rule_slip)] * 9 + rarer)
        return player, rng.choice(during if (table.in_play or table.cutters) and roll < 0.9 else between)

    def step(self, player, command):
        before = self.table
        try:
            after = self.table = dealer.step(before, command, self.moment(player))
        except Refusal:
            return
        if after.round and after.round.over and (before.in_play or after.deals > before.deals):
            self.settle(after.round, after.shoe)
        self.check(after)
        if before.in_play and after.number == before.number:
            was, now = before.round.stakes, after.round.stakes
            assert all(was.get(player) == now.get(player) for player in before.withdrawn)

    def settle(self, round_, shoe):
        for player, net in nets(round_).items():
            assert -round_.stakes[player] <= net <= 100 * round_.stakes[player]
            self.chips[player] += net
        # Each card of the shoe is dealt once, in order, and lands on the table.
        assert round_.start == self.next_card.get(shoe.number, shoe.burnt)
        self.next_card[shoe.number] = round_.position
        on_table = Counter(
            [*round_.dealer, *(card for box in round_.boxes for hand in box.hands for card in hand.cards)]
        )
        taken = Counter(map(shoe.card, range(round_.start, round_.position)))
        assert on_table == taken or (round_.phase == Phase.VOID and (taken - on_table).total() == 1)
        again = replay(Record.parse(json.dumps(write_down(round_, shoe))))
        assert (list(nets(again).values()), again.dealer) == (list(nets(round_).values()), round_.dealer)
        assert again.cards_used == round_.cards_used

    def check(self, table):
        assert all(0 < staked <= self.chips[player] for player, staked in table.escrow.items())
        assert SNAPSHOTS.read(SNAPSHOTS.write(table)) == table
        for value in filter(None, (table, table.round, table.view().round)):
            assert vars(value) == {name: getattr(replace(value), name) for name in vars(value)}
        assert bool(table.deadline) == bool(table.escrow)
        rules = table.rules
        for spot in table.spots:
            assert all(rules.least <= bet.stake for bet in spot.bets) and len(spot.bets) <= rules.bettors_per_box
            assert sum(bet.stake for bet in spot.bets) <= rules.most
            assert all(side.stake <= bet.stake and rules.takes_side_bets for bet in spot.bets for side in bet.side_bets)
        if round_ := table.in_play:
            # The view is the same whatever the hidden cards and the live seed are.
            hole = round_.hole and self.rng.choice(DECK)
            other = replace(table, round=replace(round_, hole=hole), shoe=replace(table.shoe, seed=self.seed()))
            assert other.view() == table.view()
            assert table.next_seed not in repr(table.view())
            assert set(table.deadlines) == set(table.awaited or [NO_PLAYER])
            funds = table.funds(self.chips.__getitem__)
            for at in round_.open_hands.values():
                assert round_.legal_moves(funds, at) == tuple(m for m in MOVES if self.allows(round_, m, at, funds))
        check_limits(drawn(table.view()))

    def allows(self, round_, move, at, funds):
        try:
            round_.play(move, self.table.shoe, funds, at)
        except Refusal:
            return False
        return True


@pytest.mark.parametrize("preset", PRESETS)
@settings(max_examples=20)
@given(HOUSE_RULES, st.integers(0, 2**32))
def test_what_always_holds(preset, house_rules, seed):
    game = Game(PRESETS[preset].but(**house_rules), random.Random(seed))
    for _ in range(250):
        game.step(*game.any_command())
    assert game.table.deals > 0
    # Left alone, every round ends and the table goes quiet.
    for _ in range(40):
        if game.table.deadline:
            game.now = game.table.deadline
            game.step(0, dealer.time_out)
    assert (game.table.deadline, game.table.escrow) == (None, {})


def test_a_dry_shoe_goes_on_from_the_next_pack():
    shoe = Shoe(1, "ab" * 32, 7, decks=1, cut=5)
    first, second = ([shoe.card(position) for position in range(start, start + 52)] for start in (0, 52))
    assert sorted(first) == sorted(second) == sorted(DECK)
    assert first != second
