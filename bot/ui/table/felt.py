"""A round as lines of text: the dealer, the boxes, and the notes and sums below them."""

from collections.abc import Mapping

from bot.blackjack.cards import FACE_DOWN, is_blackjack, total
from bot.blackjack.chips import Player
from bot.blackjack.games import GAMES
from bot.blackjack.moves import Move
from bot.blackjack.round import OVER, Phase, Round
from bot.blackjack.settlement import nets
from bot.ui.notation import Notation
from bot.ui.table.hands import NO_BALANCE, TIMED_OUT, Balance, Scene, box_lines, special_reason
from bot.ui.widths import small_print

# Up to this many hands, their cards are drawn large.
ROOMY = 2


def is_roomy(round_: Round) -> bool:
    return len(round_.boxes) <= ROOMY and sum([len(box.hands) for box in round_.boxes]) <= ROOMY


def round_lines(notation: Notation, round_: Round) -> list[str]:
    hands, more = felt(notation, round_, {})
    return hands + more


def felt(notation: Notation, round_: Round, balances: Mapping[Player, Balance]) -> tuple[list[str], list[str]]:
    """The hands with their notes and sums. And small print for when there is room, such as more balances."""
    _, roomy = notation.words, is_roomy(round_)
    scene = Scene(round_.phase, round_.dealer, round_.rules, roomy)
    lines = [notation.remembered("dealer", _dealer_line, scene, bool(round_.hole))]
    pointed_at = dict(round_.open_hands.values()) if roomy else _worth_pointing_at(round_)
    results = nets(round_) if round_.phase == Phase.SETTLED else {}
    simple, left_off = _with_one_amount(round_) if results else set(), []
    for b, box in enumerate(round_.boxes):
        balance = balances.get(box.owner, NO_BALANCE) if simple and box.owner in simple else NO_BALANCE
        short = _too_short_to_follow(round_, b) if len(box.bets) > 1 else ()
        lines.append(notation.remembered(box.number, box_lines, scene, box, pointed_at.get(b), balance, short))
        if balance.text and balance.text not in lines[-1]:
            left_off.append(f"**{notation.name(box.owner)}**{balance.text}")
    if round_.exposed:
        lines.append(_("Face up, the next card out: {card}", card=notation.faces[round_.exposed]))
    sums = [
        _sum(notation, player, net) + balances.get(player, NO_BALANCE).text
        for player, net in results.items()
        if player not in simple
    ]
    if roomy:
        return lines + sums, []
    notes = _footnotes(notation, scene, round_)
    if not (notes or sums or left_off):
        return lines, []
    # A tournament has no balances, and its standings tell what the sums would.
    below, kept = small_print(notes + sums + left_off), len(small_print(notes + sums if balances else notes))
    return lines + below[:kept], below[kept:]


def _sum(notation: Notation, player: Player, net: int) -> str:
    _, name, amount = notation.words, notation.name(player), notation.signed(net)
    return f"{name} {amount}" if notation.brief else _("{name} in all {net}", name=f"**{name}**", net=f"**{amount}**")


def _footnotes(notation: Notation, scene: Scene, round_: Round) -> list[str]:
    """What a hand's one line has no room to explain."""
    _ = notation.words
    reasons: dict[str, dict[str, None]] = {}
    for box in round_.boxes if scene.phase == Phase.SETTLED else ():
        for hand in box.hands:
            if reason := special_reason(_, scene, hand):
                reasons.setdefault(reason, {})[notation.name(box.owner)] = None
    notes = [f"{', '.join(names)}: {reason}" if len(names) <= ROOMY else reason for reason, names in reasons.items()]
    if any(play.timed_out for play in round_.plays):
        notes.append(f"{TIMED_OUT} {_('timed out')}")
    return notes


def _worth_pointing_at(round_: Round) -> dict[int, int]:
    """By box, the hand that a move would go to. A sign on every open hand would tell nobody anything."""
    open_hands, owners = round_.open_hands, [box.owner for box in round_.boxes]
    return {
        b: h
        for player, (b, h) in open_hands.items()
        if len(open_hands) == 1 or len(round_.boxes[b].hands) > 1 or owners.count(player) > 1
    }


def _too_short_to_follow(round_: Round, b: int) -> tuple[Player, ...]:
    """The backers of a box who had too few chips for one of its doubles or splits."""
    raises = [play for play in round_.plays if play.at[0] == b and play.move in (Move.DOUBLE, Move.SPLIT)]
    return tuple([player for play in raises for player in play.short])


def _with_one_amount(round_: Round) -> set[Player]:
    """Those whose whole result is one hand of their own. The rest have a sum."""
    riders = [bet.player for box in round_.boxes for bet in box.bets for _hand in box.hands]
    return {box.owner for box in round_.boxes if riders.count(box.owner) == 1 and not box.bets[0].beside}


def _dealer_line(notation: Notation, scene: Scene, has_hole_card: bool) -> str:
    _, cards = notation.words, scene.dealer
    if scene.phase not in OVER:
        return f"## {_('Dealer')} {notation.cards((*cards, FACE_DOWN) if has_hole_card else cards)}"
    points = total(cards).points
    state = _("Blackjack") if is_blackjack(cards) else str(points)
    if points > 21 and not GAMES[scene.rules.game].ties_with_all(points):
        state += f" {_('bust')}"
    return f"## {_('Dealer')} {notation.cards(cards)} {state}"
