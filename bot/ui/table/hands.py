"""A box as lines of text, with its player's name first, and the words and signs for a hand."""

from typing import NamedTuple

from bot.blackjack.cards import Card, total
from bot.blackjack.chips import Player
from bot.blackjack.hand import Bet, Box, Hand
from bot.blackjack.moves import Move, is_finished
from bot.blackjack.round import Phase
from bot.blackjack.rules import Rules
from bot.blackjack.settlement import Outcome, hand_net, insurance_net, outcome, pays
from bot.refusal import N_
from bot.tournament.heat import SECRET
from bot.ui.games import unusual_result
from bot.ui.notation import Notation
from bot.ui.table.side_bets import side_bet_result
from bot.ui.widths import SMALL, fitting
from bot.ui.words import Words
from bot.value import Value

MOVE_NAMES = {
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
}


class Telling(NamedTuple):
    """How an outcome is told. The signs differ in shape, so that colour is never the only way to tell."""

    sign: str
    word: str  # among many hands
    why: str  # where there is room, unless the game has a reason of its own


OUTCOMES = {
    Outcome.BLACKJACK: Telling("🌟", N_("Blackjack"), N_("blackjack pays {pays}")),
    Outcome.TWENTY_ONE: Telling("✅", N_("won"), ""),
    Outcome.CHARLIE: Telling("✅", N_("won"), ""),
    Outcome.DEALER_BUST: Telling("✅", N_("won"), N_("wins, dealer bust")),
    Outcome.HIGHER: Telling("✅", N_("won"), N_("beats {dealer}")),
    Outcome.TIE: Telling("🤝", N_("tie"), N_("tie")),
    Outcome.TIE_ON_BUST: Telling("🤝", N_("tie"), ""),
    Outcome.LOWER: Telling("❌", N_("lost"), N_("loses to {dealer}")),
    Outcome.BUST: Telling("💥", N_("bust"), N_("bust")),
    Outcome.DEALER_BLACKJACK: Telling("❌", N_("lost"), N_("loses to blackjack")),
    Outcome.SURRENDERED: Telling("🏳️", N_("surrendered"), N_("surrendered")),
}
EVEN_MONEY = Telling("✅", N_("won"), "")
DECIDING, NEXT, STANDING, TIMED_OUT = "⏳", "👈", "✋", "💤"


def points_of(_: Words, hand: Hand, finished: bool = False) -> str:
    """Only a hand that can still draw is called soft."""
    points, soft = hand.total
    return _("soft {points}", points=points) if soft and not finished else str(points)


def stake(notation: Notation, amount: int) -> str:
    _ = notation.words
    return f"🔒 {_('secret')}" if amount == SECRET else notation.chips(amount)


class Balance(Value):
    """What follows a player's amount in a result."""

    text: str = ""  # such as " 🎯+100 → 1,085"
    signs: str = ""  # of its rewards alone, for a line that has no room for the text


NO_BALANCE = Balance()


class Scene(Value):
    """All that a box's lines need to know of the rest of the round."""

    phase: Phase
    dealer: tuple[Card, ...]
    rules: Rules
    roomy: bool


def special_reason(_: Words, scene: Scene, hand: Hand) -> str:
    """Where the totals alone would mislead."""
    if not hand.stakes[0] and pays(outcome(hand, scene.dealer, scene.rules), scene.rules) < 0:
        return _("free bet, nothing lost")
    return unusual_result(_, hand, scene.dealer, scene.rules)


def box_lines(
    notation: Notation, scene: Scene, box: Box, pointed_at: int | None, balance: Balance, short: tuple[Player, ...]
) -> str:
    owner, lines = box.bets[0], []
    for h, hand in enumerate(box.hands):
        who = "↳" if h and not scene.roomy else notation.badged(owner.player)
        if scene.roomy:
            lines.append(_large_hand(notation, scene, box, hand, who, h == pointed_at, balance.text))
        elif scene.phase == Phase.SETTLED:
            lines.append(_settled_hand(notation, scene, owner, hand, who, balance))
        else:
            lines.append(_open_hand(notation, scene, box, hand, who, h == pointed_at))
    if beside := _beside(notation, scene, owner):
        lines.append(f"{SMALL}↳ {' · '.join(beside)}")
    for bettor in range(1, len(box.bets)):
        lines.append(f"{SMALL}↳ {_backer(notation, scene, box, bettor, short)}")
    return "\n".join(lines)


def _telling(scene: Scene, owner: Bet, hand: Hand) -> Telling:
    return EVEN_MONEY if owner.even_money else OUTCOMES[outcome(hand, scene.dealer, scene.rules)]


def _bet_on(notation: Notation, hand: Hand) -> tuple[str, str]:
    """In words, and more briefly."""
    _, risked = notation.words, stake(notation, hand.stakes[0])
    if not hand.stakes[0]:
        return _("free bet"), _("free")
    if hand.free:
        risked += f" + {_('free')}"
    return _("bet {amount}", amount=risked), risked


def _large_hand(notation: Notation, scene: Scene, box: Box, hand: Hand, who: str, deciding: bool, balance: str) -> str:
    _, owner, finished = notation.words, box.bets[0], is_finished(scene.rules, hand, len(box.hands))
    if scene.phase == Phase.SETTLED:
        net = hand_net(owner, hand.stakes[0], hand, scene.dealer, scene.rules)
        said = [f"{who} **{notation.signed(net)}**{balance}"]
    else:
        said = [who, _bet_on(notation, hand)[0]]
    if scene.phase == Phase.SETTLED or hand.bust or hand.surrendered:
        sign, _word, why = _telling(scene, owner, hand)
        usual = why and _(why, dealer=total(scene.dealer).points, pays=scene.rules.blackjack_pays)
        said.append(special_reason(_, scene, hand) or usual)
    elif not finished:
        sign = DECIDING if deciding else ""
    else:
        sign = "🌟" if hand.blackjack else "" if hand.timed_out else STANDING
    if hand.doubled:
        said.append(_("doubled"))
    if hand.timed_out:
        said.append(f"{TIMED_OUT} {_('timed out')}")
    about = f"{sign} {' · '.join(filter(None, said))}".lstrip()
    return f"## {notation.cards(hand.cards)} {points_of(_, hand, finished)}\n{about}"


def _open_hand(notation: Notation, scene: Scene, box: Box, hand: Hand, who: str, pointed_at: bool) -> str:
    _, finished = notation.words, is_finished(scene.rules, hand, len(box.hands))
    held = f"{who} {notation.cards(hand.cards)} **{points_of(_, hand, finished)}**"
    if finished and (hand.bust or hand.surrendered or hand.blackjack):
        sign, word, _why = OUTCOMES[outcome(hand, (), scene.rules)]
        state, short = f" {_(word)}", f" {sign}"
    elif finished:
        state = short = f" {TIMED_OUT if hand.timed_out else STANDING}"
    else:
        state = short = f" {NEXT}" if pointed_at else ""
    bet, amount = _bet_on(notation, hand)
    tersest = f"{held}{short} · {amount}"
    return tersest if notation.brief else fitting(f"{held}{state} · {bet}", f"{held}{state} · {amount}", tersest)


def _settled_hand(notation: Notation, scene: Scene, owner: Bet, hand: Hand, who: str, balance: Balance) -> str:
    """The balance is left off if it would break the line, and the word gives way to its sign only after that."""
    _, (sign, word, _why) = notation.words, _telling(scene, owner, hand)
    net = hand_net(owner, hand.stakes[0], hand, scene.dealer, scene.rules)
    held = f"{who} {notation.cards(hand.cards)}"
    points = f" {hand.total.points}"
    bold = "" if notation.brief else "**"
    amount = f" {bold}{notation.signed(net)}{bold}" if net else ""
    if hand.timed_out:
        amount += f" {TIMED_OUT}"
    signed = f"{held}{points} {sign}{amount}"
    if notation.brief:
        return signed + balance.text
    worded = f"{held}{'' if hand.blackjack and sign == '🌟' else points} {_(word)}{amount}"
    shorter = [line + balance.signs for line in (worded, f"{held} {_(word)}{amount}", signed)]
    return fitting(worded + balance.text, *shorter)


def _backer(notation: Notation, scene: Scene, box: Box, bettor: int, short: tuple[Player, ...]) -> str:
    _, bet = notation.words, box.bets[bettor]
    name, staked = notation.name(bet.player), notation.chips(box.on_hands(bettor))
    said = [f"{name} {staked}" if notation.brief else _("{name} bets {stake} behind", name=name, stake=staked)]
    if not notation.brief:
        if not (bet.follows or scene.rules.backers_must_follow):
            said.append(_("stays on one stake"))
        elif bet.player in short:
            said.append(_("could not pay to follow"))
    return " · ".join(said + _beside(notation, scene, bet))


def _beside(notation: Notation, scene: Scene, bet: Bet) -> list[str]:
    """A bet's insurance, even money and side bets."""
    _, said = notation.words, []
    if bet.side_bets and scene.phase != Phase.VOID:
        said = [side_bet_result(notation, each) for each in bet.side_bets]
    if bet.even_money:
        said.append(_("even money"))
    elif bet.insurance == SECRET:
        said.append(_("insured"))
    elif bet.insurance:
        settled = scene.phase == Phase.SETTLED
        amount = (
            notation.signed(insurance_net(bet, scene.dealer)) if settled else notation.chips(bet.insurance + bet.raised)
        )
        said.append(f"🛡️{amount}" if notation.brief else _("insurance {amount}", amount=amount))
    return said
