"""Coming and going at a cash table, and how many boxes a player holds."""

from contextlib import suppress

from bot.blackjack.chips import Player
from bot.blackjack.round import Round
from bot.refusal import N_, Refusal, Stale
from bot.table.cash import CashTable, Spot
from bot.table.choice import Choice
from bot.table.dealer import replace_seeds, shoe_of, with_round
from bot.table.table import Moment
from bot.value import replace, retouch

# A player who has been idle for this long comes back as a newcomer.
LAPSE_SECONDS = 120
# Stands for the player of a private table who has been erased. The table stays for its shoes' proofs.
ERASED = -1


class TableFull(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("Every box at this table is taken. Bet behind a player, or wait for a free one."))


class RulesChanged(Stale):
    def __init__(self) -> None:
        Refusal.__init__(self, N_("The rules here have changed, so nothing was bet. See the table, and bet again."))


def show(table: CashTable, moment: Moment) -> CashTable:
    """The table goes on show. If nobody has bet yet, so does its first shoe's hash in good time."""
    return table if table.escrow else replace(table, announced=True)


def sit(table: CashTable, moment: Moment) -> CashTable:
    """Holds a box, so that the next deal waits for this player."""
    player, table = moment.actor.player, seated(show(table, moment), moment, None, to_bet=False)
    if table.yet_to_bet == (player,) and not table.escrow:
        table = replace(table, bankroll=moment.chips(player))
    if any(spot.stake for spot in table.spots_of(player)):
        return table
    # Boxes that are held already may be out of date: the choice can be changed at the channel's other table.
    return with_boxes(table, moment, choice_of(table, moment))


def seated(
    table: CashTable, moment: Moment, prompt: str | None, to_bet: bool = True, backing: Player | None = None
) -> CashTable:
    """The actor has a seat, and is waited for. A newcomer does not wait for those who have gone."""
    player = moment.actor.player
    if prompt is not None and prompt != table.bet_prompt:
        _check_just_missed(table, player, prompt)
    if to_bet and table.private_to and table.in_play:
        # A bet that was held here would be dealt by the clock, perhaps unseen.
        raise Refusal("Finish your hand first, then bet again.")
    seat = table.seat_of(player)
    if seat.away or (not table.in_play and moment.now - seat.since > LAPSE_SECONDS):
        if not table.wagers:
            # Friends who are gathering sit down first. Anyone else who has let the clock pass has gone.
            gone = [other for other in table.idlers(moment.now) if to_bet or table.seats[other].has_played]
            table = table.stand_up([other for other in gone if other not in (backing, player)], moment)
        table = replace(table, seats=table.seats | {player: replace(seat, away=False, since=moment.now)})
    if table.names.get(player) != moment.actor.name:
        table = replace(table, names=table.names | {player: moment.actor.name})
    return retouch(
        table,
        notes=tuple([note for note in table.notes if note.player != player or note.at == moment.now]),
        unattended=tuple([other for other in table.unattended if other != player or other in table.withdrawn]),
        fresh=False,
    )


def _check_just_missed(table: CashTable, player: Player, prompt: str) -> None:
    """A bet that comes just after the deal is for the next one, unless its player is in that deal already."""
    if int(prompt.partition(".")[2] or 0) != table.edition:
        raise RulesChanged
    round_ = table.in_play
    if round_ is None or prompt != table.prompt_for(table.deals - 1) or player in round_.stakes:
        raise Stale


def free_boxes(table: CashTable) -> list[int]:
    taken = {spot.number for spot in table.spots}
    return [number for number in range(1, table.rules.boxes + 1) if number not in taken]


def choice_of(table: CashTable, moment: Moment) -> Choice:
    """The actor's. One who has never made any keeps what they hold."""
    own = table.spots_of(moment.actor.player)
    held = Choice(len(own), own[0].side_bets) if own else Choice()
    return (moment.choice() or held).under(table.rules)


def with_boxes(table: CashTable, moment: Moment, choice: Choice) -> CashTable:
    """The actor holds one box at least, and as many of those that they chose as can be had."""
    player = moment.actor.player
    own = table.spots_of(player)
    if len(own) == choice.boxes and own[0].side_bets == choice.side_bets:
        return table
    table = table.without_spots(own[choice.boxes :], None, moment) if own else take_box(table, moment)
    with suppress(TableFull):
        while len(table.spots_of(player)) < choice.boxes:
            table = take_box(table, moment)
    spots = [replace(spot, side_bets=choice.side_bets) if spot.owner == player else spot for spot in table.spots]
    return replace(table, spots=tuple(spots))


def take_box(table: CashTable, moment: Moment) -> CashTable:
    """A free box, or else an idle player's, or else for a newcomer somebody's extra one."""
    player = moment.actor.player
    if not free_boxes(table):
        idle = [other for other in table.idlers(moment.now) if other != player and table.spots_of(other)]
        table = table.stand_up(idle[:1], moment)
    if not free_boxes(table):
        most = max((table.spots_of(spot.owner) for spot in table.spots), key=len)
        if table.spots_of(player) or len(most) < 2 or not table.rules.claim_extra_box:
            raise TableFull
        table = table.without_spots(most[-1:], "displaced", moment)
    number = min(free_boxes(table), key=lambda number: number not in table.seats[player].boxes)
    return replace(table, spots=tuple(sorted([*table.spots, Spot(number, player)], key=lambda spot: spot.number)))


def is_at(table: CashTable, player: Player) -> bool:
    return player in table.escrow or not table.seat_of(player).away


def leave(table: CashTable, moment: Moment) -> CashTable:
    """Takes back what is not dealt yet. A dealt stake is played out by the time-out rule."""
    player = moment.actor.player
    if not is_at(table, player) or (player not in table.seats and player in table.unattended):
        raise Refusal("You are not at this table.")
    return _walk_away(table, moment, player)


def unseat(table: CashTable, moment: Moment, *, player: Player) -> CashTable:
    """For a player who may not play on: as if they left, and nothing more of theirs is staked."""
    table = _walk_away(table, moment, player)
    return replace(table, withdrawn=(*table.withdrawn, player)) if table.in_play else table


def _walk_away(table: CashTable, moment: Moment, player: Player) -> CashTable:
    table = give_up_seat(table, moment, player=player)
    if (round_ := table.in_play) is None:
        return table
    early = {box: move for box, move in table.early.items() if round_.boxes[box].owner != player}
    return replace(table, unattended=(*table.unattended, player), early=early)


def held_stake(table: CashTable, player: Player) -> int:
    """On each of the player's boxes, for the next deal."""
    own = table.spots_of(player)
    if not own or not own[0].stake:
        raise Refusal("That bet is no longer waiting: it has been dealt, or has gone back to you.")
    return own[0].stake


def take_back_bet(table: CashTable, moment: Moment) -> CashTable:
    """Frees the boxes of a player who takes their held bet to their own table."""
    player = moment.actor.player
    # It is the last bet that they made here, so it is the one for "Same bet".
    seat = replace(table.seat_of(player), stake=held_stake(table, player))
    table = replace(table.without_spots(table.spots_of(player), None, moment), seats=table.seats | {player: seat})
    return step_away(table, moment)


def step_away(table: CashTable, moment: Moment) -> CashTable:
    """Nobody waits for a player who has gone to their own table, unless they still have a stake here."""
    player = moment.actor.player
    return table if player in table.escrow else _unhurried(table.stand_up([player], moment))


def _unhurried(table: CashTable) -> CashTable:
    """A clock that was shortened for company starts afresh once that has gone."""
    return table if table.is_shared else replace(table, deadlines={})


def give_up_seat(table: CashTable, moment: Moment, *, player: Player) -> CashTable:
    seats = {other: seat for other, seat in table.seats.items() if other != player}
    return _unhurried(replace(table.without_bets_of(player, None, moment), seats=seats))


def see_last_hand(table: CashTable, moment: Moment) -> CashTable:
    seat = table.seats.get(moment.actor.player)
    if seat is None or seat.last is None:
        return table
    seen = replace(seat, last=replace(seat.last, unseen=False))
    return replace(table, seats=table.seats | {moment.actor.player: seen})


def pick_game(table: CashTable, moment: Moment, *, preset: str) -> CashTable:
    """At a player's own table. With no preset it deals the channel's game."""
    if preset and not moment.terms.other_games:
        raise Refusal("Staff have turned the other games off here.")
    if table.in_play:
        raise Refusal("Finish your hand first, then pick another game.")
    table, player = sit(table, moment), moment.actor.player
    # They sit down afresh, so this counts as the table that they are playing at.
    return replace(table, pick=preset, seats=table.seats | {player: replace(table.seats[player], since=moment.now)})


def share(table: CashTable, moment: Moment, *, prompt: str) -> CashTable:
    """A private result is shown to the channel once. Under a sealed record, a post would keep its cards."""
    if table.prompt != prompt or table.round is None or table.round.rules.sealed_record:
        raise Stale
    if table.shared_deal == table.deals:
        raise Refusal("You have shared this result already.")
    return replace(table, shared_deal=table.deals)


def forget(table: CashTable, moment: Moment, *, player: Player) -> CashTable:
    """Removes every trace of a player, or as much as a round in play allows. The others keep their result."""
    table = unseat(table, moment, player=player) if is_at(table, player) else table
    if table.round and player in table.round.stakes:
        if table.in_play:
            return table
        table = replace(table, round=_nameless(table.round, player))
    if table.private_to == player:
        table = replace(replace_seeds(table, moment), private_to=ERASED, round=None)
    seats = {
        other: replace(seat, behind=tuple(bet for bet in seat.behind if bet[0] != player))
        for other, seat in table.seats.items()
        if other != player
    }
    return replace(
        table,
        seats=seats,
        names={other: name for other, name in table.names.items() if other != player},
        balances={other: chips for other, chips in table.balances.items() if other != player},
        notes=tuple(note for note in table.notes if note.player != player),
        rewards=table.rewards.without(player),
        callers=tuple(other for other in table.callers if other != player),
        cutters=tuple(other for other in table.cutters if other != player),
        unattended=tuple(other for other in table.unattended if other != player),
        withdrawn=tuple(other for other in table.withdrawn if other != player),
    )


def _nameless(round_: Round, player: Player) -> Round:
    alias = min(0, *round_.stakes) - 1
    boxes = tuple(
        replace(box, bets=tuple(replace(bet, player=alias) if bet.player == player else bet for bet in box.bets))
        for box in round_.boxes
    )
    return replace(round_, boxes=boxes, plays=tuple(replace(play, short=()) for play in round_.plays))


def close(table: CashTable, moment: Moment) -> CashTable:
    """The channel is gone: stakes not yet dealt go back, and the round is played out without anyone."""
    table = replace(table, spots=(), seats={})
    if (round_ := table.in_play) is None:
        return replace_seeds(table, moment)
    # Only a held round moves on here. The step plays the rest.
    return with_round(replace(table, unattended=tuple(round_.stakes), early={}), round_.go_on(shoe_of(table)), moment)
