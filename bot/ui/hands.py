"""A round as lines of text: the dealer, then each box with its stakes, cards, totals and results."""

from bot.blackjack.cards import FACE_DOWN, Card, is_blackjack, total
from bot.blackjack.hand import Bet, Box, Hand
from bot.blackjack.moves import Move
from bot.blackjack.refusal import N_
from bot.blackjack.round import Phase, Round
from bot.blackjack.settlement import Outcome, insurance_net, outcome
from bot.tournament.heat import SECRET
from bot.ui.look import Look
from bot.ui.words import Words

MOVE_NAMES = {
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
}
# Each has a sign and words, so that colour is never the only way to tell.
_OUTCOMES = {
    Outcome.BLACKJACK: ("🌟", N_("blackjack pays {pays}")),
    Outcome.DEALER_BUST: ("✅", N_("wins, dealer bust")),
    Outcome.HIGHER: ("✅", N_("beats {dealer}")),
    Outcome.TIE: ("🤝", N_("tie")),
    Outcome.LOWER: ("❌", N_("loses to {dealer}")),
    Outcome.BUST: ("💥", N_("bust")),
    Outcome.DEALER_BLACKJACK: ("❌", N_("loses to blackjack")),
    Outcome.SURRENDERED: ("🏳️", N_("surrendered")),
}
# Up to this many hands, every card is drawn large. Beyond it, only the dealer's and the hand on turn.
ROOMY = 2
# Up to this many boxes, a phone has room for a blank line above each.
SPACED = 4


def holding(_: Words, cards: tuple[Card, ...]) -> str:
    points, soft = total(cards)
    return _("soft {points}", points=points) if soft else _("hard {points}", points=points)


def round_lines(look: Look, round_: Round) -> list[str]:
    roomy = sum([len(box.hands) for box in round_.boxes]) <= ROOMY
    lines, gap = _dealer_lines(look, round_), "\n" * (len(round_.boxes) <= SPACED)
    for b, box in enumerate(round_.boxes):
        playing = round_.phase == Phase.PLAY and round_.turn[0] == b
        lines.append(gap + _box_line(look, round_, box, playing))
        for h, hand in enumerate(box.hands):
            on_turn = playing and round_.turn[1] == h
            cards, state = look.cards(hand.cards), _state(look, round_, box, hand, on_turn)
            if roomy or on_turn:
                lines += [f"## {cards}", state] if round_.over else [f"## {cards} {state}"]
            else:
                lines.append(f"{cards} {state}")
    if round_.exposed:
        _ = look.words
        lines.append(_("Face up, the next card out: {card}", card=look.faces[round_.exposed]))
    return lines


def _dealer_lines(look: Look, round_: Round) -> list[str]:
    _, cards = look.words, round_.dealer
    points = total(cards).points
    if not round_.over:
        return [f"**{_('Dealer')}**", f"## {look.cards((*cards, FACE_DOWN) if round_.hole else cards)}"]
    state = _("Blackjack") if is_blackjack(cards) else f"{points}, {_('bust')}" if points > 21 else points
    return [f"**{_('Dealer')}** · {state}", f"## {look.cards(cards)}"]


def stake(look: Look, amount: int) -> str:
    _ = look.words
    return f"🔒 {_('secret')}" if amount == SECRET else look.chips(amount)


def _box_line(look: Look, round_: Round, box: Box, playing: bool) -> str:
    _ = look.words
    owner, *backers = [_staked(look, round_, box, i, bet) for i, bet in enumerate(box.bets)]
    line = f"{'👉 ' * playing}**{box.number} · {look.name(box.owner)}** · {owner}"
    if not backers:
        return line
    behind = [f"{look.name(bet.player)} {staked}" for bet, staked in zip(box.bets[1:], backers, strict=True)]
    return f"{line}\n-# {_('Behind: {bets}', bets=' · '.join(behind))}"


def _staked(look: Look, round_: Round, box: Box, index: int, bet: Bet) -> str:
    _ = look.words
    if bet.stake == SECRET:
        return stake(look, SECRET) + (f", {_('insured')}" if bet.insurance else "")
    staked = look.chips(box.on_hands(index))
    if bet.even_money:
        return f"{staked}, {_('even money')}"
    if not bet.insurance:
        return staked
    if round_.phase == Phase.SETTLED:
        amount = look.signed(insurance_net(bet, round_.dealer))
    else:
        amount = look.chips(bet.insurance + bet.raised)
    return f"{staked} 🛡️{amount}" if look.brief else f"{staked}, {_('insurance {amount}', amount=amount)}"


def _state(look: Look, round_: Round, box: Box, hand: Hand, on_turn: bool) -> str:
    _, points = look.words, hand.total.points
    if len(hand.cards) == 1:
        return ""
    doubled = "" if not hand.doubled else " ×2" if look.brief else f" · {_('doubled')}"
    if round_.phase == Phase.SETTLED or hand.bust or hand.surrendered:
        sign, why = _OUTCOMES[outcome(hand, round_.dealer)]
        if box.bets[0].even_money:
            sign, why = "✅", N_("even money")
        said = _(why, dealer=total(round_.dealer).points, pays=round_.rules.blackjack_pays)
        return f"**{points}**{doubled} {sign}" + ("" if look.brief else f" {said}")
    if hand.blackjack:
        return f"**{_('Blackjack')}**"
    if hand.finished:
        return f"**{points}**{doubled}" + ("" if hand.doubled or look.brief else f" · {_('stands')}")
    return holding(_, hand.cards) if on_turn else f"**{holding(_, hand.cards)}**"
