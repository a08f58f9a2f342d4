"""The buttons for what a table asks in a round.

A message is anchored at its foot, so a row is known by its place from the bottom. A second tap lands on whatever
has come to that place, so each holds one kind of thing:

- the foot row: buttons that only open something in private, and the answers to an offer;
- the two above it: the moves, or between rounds the table's small print;
- above those: bets and the cut, or in play the hands.
"""

from collections.abc import Sequence
from typing import TypeAlias

from bot.blackjack import insurance
from bot.blackjack.cards import Card
from bot.blackjack.hand import Hand
from bot.blackjack.moves import Move, is_free, legal_moves, offered_moves
from bot.blackjack.round import Phase, Round
from bot.blackjack.rules import Rules
from bot.table.table import View
from bot.ui.layout import Component, Style, button, row
from bot.ui.notation import Notation
from bot.ui.table.hands import MOVE_NAMES
from bot.ui.table.quick_bets import quick_bets
from bot.ui.words import Words

# A move, and whether it is free.
OpenMove: TypeAlias = tuple[Move, bool]

NEXT_DEAL = "next"
_USUAL_MOVES = {Move.HIT: Style.GREEN, Move.STAND: Style.RED}


def action(table: int, name: str, prompt: str, argument: object = "") -> str:
    return f"{name}:{table}:{prompt}:{argument}"


def standing(bet_prompt: str) -> str:
    """A panel can stay open for many rounds. Its bets are for the next deal, under the rules that it was opened for."""
    return NEXT_DEAL + "".join(bet_prompt.partition(".")[1:])


def amount_buttons(_: Words, bet: str, rules: Rules, bankroll: int) -> list[Component]:
    """`bet` is the action that each adds its amount to."""
    amounts = quick_bets(rules.least, rules.most, bankroll)
    return [button(_.roughly(amount), f"{bet}{amount}", Style.BLUE) for amount in amounts]


def rows(notation: Notation, view: View, extras: Sequence[Component]) -> list[Component]:
    """For the cut, an offer or the moves. `extras` are one or two buttons that only open something."""
    _, round_, prompt = notation.words, view.in_play, view.prompt
    if round_ is None:
        cuts = [
            button(_("Cut"), action(view.id, "cut", prompt, "anywhere"), Style.BLUE),
            button(_("Cut at…"), action(view.id, "cut?", prompt)),
            button(_("Pass"), action(view.id, "cut", prompt, "pass")),
        ]
        return [row(*buttons) for buttons in (cuts, extras) if buttons]
    if round_.asked:
        return _offer_rows(_, view, round_, extras)
    if round_.phase == Phase.HELD:
        extras = [*extras[:1], button(_("Call the floor"), action(view.id, "floor", prompt), Style.BLUE)]
    moves = notation.remembered(
        "rows", _move_rows, action(view.id, "move", prompt), round_.rules, _open_moves(notation, round_)
    )
    return [*moves, row(*extras)] if extras else moves


def _move_rows(notation: Notation, play: str, rules: Rules, open_moves: set[OpenMove]) -> list[Component]:
    # Never greyed out: a press says why the move is not allowed.
    _, above = notation.words, []
    for move in offered_moves(rules):
        if move not in _USUAL_MOVES:
            label, free, paid = _(MOVE_NAMES[move]), (move, True) in open_moves, (move, False) in open_moves
            if free:
                label += f" · {_('free for some') if paid else _('free')}"
            above.append(button(label, f"{play}{move}", Style.BLUE if free or paid else Style.GREY))
    usual = row(*[button(_(MOVE_NAMES[move]), f"{play}{move}", style) for move, style in _USUAL_MOVES.items()])
    return [row(*above), usual] if above else [usual]


def _open_moves(notation: Notation, round_: Round) -> set[OpenMove]:
    """The rarer moves of the hands that are played next."""
    found: set[OpenMove] = set()
    for at in round_.next_hands.values():
        hands = round_.boxes[at[0]].hands
        found |= notation.remembered(at, _rarer_moves, round_.rules, hands[at[1]], round_.dealer[0], len(hands))
    return found


def _rarer_moves(notation: Notation, rules: Rules, hand: Hand, upcard: Card, hands: int) -> set[OpenMove]:
    moves = legal_moves(rules, hand, upcard, hands)
    return {(move, is_free(move, rules, hand)) for move in moves if move not in _USUAL_MOVES}


def _offer_rows(_: Words, view: View, round_: Round, extras: Sequence[Component]) -> list[Component]:
    # Those who have answered still count, so that no button moves while the others choose.
    prompt, first_offer = view.prompt, round_.phase == Phase.INSURANCE
    bets = [(b, i) for b, box in enumerate(round_.boxes) for i in range(len(box.bets))] if first_offer else round_.asked
    answers, forms = [button(_("No thanks"), action(view.id, "decline", prompt))], []
    if round_.rules.insurance != "no":
        costs: dict[int, int] = {}
        for at in bets:
            bet = insurance.bet_at(round_, at)
            cost = bet.stake // 2 if first_offer else insurance.cover(round_, at)[1]
            costs[bet.player] = costs.get(bet.player, 0) + cost
        least, most = min(costs.values()), max(costs.values())
        price = _.roughly(most) if 0 < least == most else _("half your bet")
        label = _("Insure") if first_offer else _("Raise insurance")
        answers.append(button(f"{label} · {price}", action(view.id, "insure", prompt), Style.BLUE))
        if len(bets) > len(costs) or (first_offer and round_.rules.insurance == "up-to-half"):
            forms.append(button(_("Insure for…"), action(view.id, "insure?", prompt)))
    if any(insurance.offers_even_money(round_, at) for at in bets):
        answers.append(button(_("Even money"), action(view.id, "even", prompt), Style.BLUE))
    return [row(*buttons) for buttons in (forms, extras, answers) if buttons]
