"""Looking back: a player's rounds, one round move by move, and what is known of a shoe."""

from collections.abc import Sequence

from bot.blackjack.cards import Card
from bot.blackjack.chips import Player
from bot.blackjack.moves import Move, legal_moves
from bot.blackjack.round import HandIndex, Phase, Play, Round
from bot.casino.records.proofs import Verdict
from bot.casino.records.reports import Entry, History, Mistakes, PastRound
from bot.store.rulings import Ruling
from bot.strategy.review import Mistake
from bot.table.table import View
from bot.ui.cards import TEXT
from bot.ui.layout import MOST_CHARACTERS, Layout, button, file, length, page, row
from bot.ui.notation import Notation
from bot.ui.pages.advice import hand_name, move_name
from bot.ui.pages.profile import CHOICES
from bot.ui.pages.scores import pager, share_button
from bot.ui.pages.staff import ruling
from bot.ui.table.felt import round_lines
from bot.ui.table.hands import MOVE_NAMES, stake
from bot.ui.table.rewards import reward_text, sums
from bot.ui.table.side_bets import side_bet_stakes
from bot.ui.words import Words, stamp
from bot.value import replace


def history(_: Words, history: History) -> Layout:
    heading = f"## {_('Your rounds')}"
    waiting = [reward_text(_, each) for each in history.waiting]
    if not history.entries:
        return page([heading, *waiting, _("None yet. Play one with /blackjack.")])
    numbers = [entry.played.round for entry in history.entries]
    opens = [button(str(number), f"round:{number}:{history.page}") for number in numbers]
    rows = [row(*opens[first : first + 5]) for first in range(0, len(opens), 5)]
    lines = [heading, *waiting, *(line for entry in history.entries for line in _entry(_, entry))]
    lines.append(f"-# {_('Press a number to see that round move by move.')}")
    return page(lines, *rows, pager(_, "history", history.page, history.more))


def _entry(_: Words, entry: Entry) -> list[str]:
    played = entry.played
    result = f"`{played.round}` **{_.signed(played.net)}**"
    if played.balance is None:
        return [f"{result} · {_('tournament')} · {stamp(played.at)}"]
    beside = [reward_text(_, each) for each in entry.rewards]
    if entry.elsewhere:
        beside.append(_("Elsewhere since the round before: {chips}", chips=f"**{_.signed(entry.elsewhere)}**"))
    result += f"{sums(_, entry.rewards)} → {_.chips(played.balance)} · {stamp(played.at)}"
    return [result, *(f"-# ↳ {each}" for each in beside)]


def past_round(
    full: Notation, past: PastRound, mistakes: Mistakes = (), back_to: int | None = None, shared: bool = False
) -> Layout:
    _ = full.words
    names = {seat: past.names[player] for seat, player in enumerate(past.players) if player in past.names}
    nameless = {seat: None if seat in names else player for seat, player in enumerate(past.players)}
    for notation in replace(full, names=names, mentions=nameless).briefer():
        ending, moves = _replayed(notation, past, mistakes)
        lines = [f"**{_('Round {number}', number=past.number)}** · {stamp(past.at, 'f')}", *ending]
        lines += [*(ruling(_, each) for each in past.rulings), *_numbered(_, moves)]
        if length("\n".join(lines)) < MOST_CHARACTERS - 200:
            break
    buttons = [] if back_to is None else [button(_("Back"), f"history:{back_to}")]
    buttons.append(button(_("Verify shoe {number}", number=past.shoe), f"verify:{past.shoe}"))
    if not shared:
        buttons.append(share_button(_, f"round:{past.number}"))
    return page(lines, row(*buttons))


def _replayed(notation: Notation, past: PastRound, mistakes: Mistakes) -> tuple[list[str], list[str]]:
    """The table at the round's end, and all that was pressed."""
    _ = notation.words
    payouts = " · ".join(f"{notation.name(seat)} **{notation.signed(net)}**" for seat, net in enumerate(past.nets))
    if not past.steps:
        return [_("This round's record is damaged, so only its payouts can be shown."), payouts], []
    *before, final = past.steps
    if past.sealed:
        sealed = _("The cards stay sealed until shoe {number} is finished.", number=past.shoe)
        lines = [sealed, *_stakes(notation, final), payouts]
        moves = [_play(notation, final, play, sealed=True) for play in final.plays]
    else:
        lines = round_lines(notation, final)
        paired = zip(final.plays, before, strict=True)
        moves = [_play(notation, round_, play, cards=past.cards) for play, round_ in paired]
    if final.phase == Phase.VOID:
        lines.append(f"**{_('This round is void. Every stake went back.')}**")
    return lines, _told(notation, final, moves, mistakes, past.sealed)


def open_round(notation: Notation, view: View, round_: Round, rulings: list[Ruling]) -> Layout:
    """For the floor. It is made from the same public view as the table."""
    _ = notation.words
    lines = [
        f"**{_('Round {number}', number=view.number)}** · {_('in play')}",
        *round_lines(replace(notation, faces=TEXT), round_),
        *(ruling(_, each) for each in rulings),
    ]
    moves = [_play(notation, round_, play) for play in round_.plays]
    return page(lines + _numbered(_, _told(notation, round_, moves, ())))


def _numbered(_: Words, moves: list[str]) -> list[str]:
    return [f"### {_('Moves')}", *(f"{number}. {move}" for number, move in enumerate(moves, 1))] if moves else []


def _stakes(notation: Notation, round_: Round) -> list[str]:
    """In place of a sealed round's hands."""
    return [
        f"`{box.number}` " + " · ".join(f"{notation.name(bet.player)} {notation.chips(bet.stake)}" for bet in box.bets)
        for box in round_.boxes
    ]


def _whose(notation: Notation, round_: Round, player: Player, at: HandIndex, sealed: bool) -> str:
    """Names a hand as the lines above do: by its player, and by its first cards if they are on more than one."""
    name, box = notation.name(player), round_.boxes[at[0]]
    if sealed:
        return f"`{box.number}` {name}"
    on = [hand for each in round_.boxes for bet in each.bets if bet.player == player for hand in each.hands]
    return f"{name} {notation.cards(round_.hand_at(at).cards[:2])}" if len(on) > 1 else name


def _told(notation: Notation, final: Round, moves: list[str], mistakes: Mistakes, sealed: bool = False) -> list[str]:
    """Side bets and insurance come before the moves, and a raise of the insurance after them."""
    _, aside, taken, raised = notation.words, [], [], []
    for b, box in enumerate(final.boxes):
        for bet in box.bets:
            who = _whose(notation, final, bet.player, (b, 0), sealed)
            if bet.side_bets:
                aside.append(f"{who}: {side_bet_stakes(notation, bet.side_bets)}")
            if bet.even_money:
                taken.append(f"{who}: **{_('Even money')}**")
            if bet.insurance:
                taken.append(f"{who}: **{_('Insurance')}** {stake(notation, bet.insurance)}")
            for mistake in [each for seat, each in mistakes if (seat, each.box, each.play) == (bet.player, b, None)]:
                if mistake.habit.played == "decline":
                    taken.append(f"{who}: **{_('No thanks')}**")
                taken[-1] += f"\n{_mistake(notation, mistake)}"
            if bet.raised > 0:
                raised.append(f"{who}: **{_('Insurance')}** {notation.signed(bet.raised)}")
    for seat, mistake in mistakes:
        if mistake.play is not None:
            moves[mistake.play] += f"\n{_mistake(notation, mistake, seat if mistake.backing else None)}"
    return [*aside, *taken, *moves, *raised]


def _mistake(notation: Notation, mistake: Mistake, backer: Player | None = None) -> str:
    _, cost = notation.words, notation.chips(mistake.cost)
    if backer is not None:
        return f"⚠️ {_('That cost {name} {cost}', name=notation.name(backer), cost=cost)}"
    return f"⚠️ {_('{best} was better · cost {cost}', best=_(CHOICES[mistake.habit.best]), cost=cost)}"


def _play(notation: Notation, round_: Round, play: Play, sealed: bool = False, cards: Sequence[Card] = ()) -> str:
    """With the shoe's `cards`, `round_` is the one in which the move was made, and the line says what was drawn."""
    _ = notation.words
    who = _whose(notation, round_, round_.boxes[play.at[0]].owner, play.at, sealed)
    if play.move is None:
        return f"{who}: {_('the floor rules that hit a slip')}"
    hand = round_.hand_at(play.at)
    move = f"**{move_name(_, play.move, round_.rules, hand) if cards else _(MOVE_NAMES[play.move])}**"
    if play.less:
        move += f" {notation.chips(play.less)}"
    if cards:
        drawn = f" → {notation.faces[cards[round_.position]]}" if play.move in (Move.HIT, Move.DOUBLE) else ""
        may_split = Move.SPLIT in legal_moves(round_.rules, hand, round_.dealer[0], len(round_.boxes[play.at[0]].hands))
        move = f"{hand_name(_, hand, may_split)}, {move}{drawn}"
    return f"{who}: {move} ⏱️ {_('time-out')}" if play.timed_out else f"{who}: {move}"


def proof_name(verdict: Verdict) -> str:
    return f"shoe-{verdict.shoe.number}.json"


def verdict(_: Words, verdict: Verdict) -> Layout:
    shoe, proof = verdict.shoe, verdict.proof
    lines = [f"## {_('Shoe {number}', number=shoe.number)}", f"**{_('Hash')}** `{shoe.hash}`"]
    if shoe.announced:
        lines.append(_("The table showed this hash before anyone bet into this shoe."))
    else:
        lines.append(
            _("This was the table's first shoe, or its first after a restore, so this hash was not shown ahead.")
        )
    upcoming = _next_shoe(_, verdict.next_hash) if verdict.next_hash else ""
    if proof is None and shoe.tournament:
        return page([*lines, _("Its seed is published once its tournament is over."), upcoming])
    if proof is None:
        live = _("It is still in play. Its seed is published once it is finished, or has lain idle for a day.")
        return page([*lines, live, upcoming])
    lines += [
        f"**{_('Seed')}** `{proof.seed}`",
        f"**{_('Salt')}** `{proof.salt}` · **{_('Cut at')}** {proof.cut} · **{_('Burnt')}** {proof.burnt}",
    ]
    if verdict.fault:
        lines.append(f"### ❌ {_.refusal(verdict.fault)}")
    else:
        lines.append(f"### ✅ {_('The seed matches the hash')}")
        lines.append(
            _.plural(
                "{count} round was dealt from it, in the seed's order, and paid by the rules.",
                "{count} rounds were dealt from it, in the seed's order, and paid by the rules.",
                len(proof.rounds),
            )
        )
    lines.append(f"-# {_('Check it yourself: {command}', command=f'`croupier verify {proof_name(verdict)}`')}")
    return page([*lines, upcoming], file(proof_name(verdict)))


def before_the_first_deal(_: Words, next_hash: str) -> Layout:
    return page([_("No card has been dealt at this table yet."), _next_shoe(_, next_hash)])


def _next_shoe(_: Words, next_hash: str) -> str:
    return f"### {_('Next shoe at this table')}\n**{_('Hash')}** `{next_hash}`"
