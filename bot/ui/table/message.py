"""A table's live message, from its public view."""

from collections.abc import Mapping

from bot.blackjack.chips import Player
from bot.blackjack.round import Round
from bot.blackjack.rules import Rules
from bot.table.cash import CashSeating
from bot.table.table import ShoeView, View
from bot.tournament.heat import HeatSeating
from bot.ui.games import difference
from bot.ui.layout import MOST_CHARACTERS, Layout, length, text
from bot.ui.notation import Notation
from bot.ui.pages.rules import limits_text, rules_name
from bot.ui.table import buttons, cash, heat
from bot.ui.table.extras import Extras
from bot.ui.table.felt import felt
from bot.ui.table.hands import Balance
from bot.ui.table.wording import Wording
from bot.ui.widths import SMALL, SMALL_HEIGHT, fitting, height, lines_taken, small_print
from bot.ui.words import Words

# The component id that tells a table from the bot's other messages.
TABLE_ID = 21
# In pixels: what a phone shows at once, and what the message's header and a row of buttons take of that.
SCREEN, HEADER, ROW = 560, 66, 40
# Between rounds this many lines of small print lie where the moves were, so that a second tap finds nothing to press.
SPACER_LINES = 4
BLANK_LINE = f"{SMALL}\u200b"
# Half of the SHA-256, which is 128 bits.
HASH_DIGITS = 32
NO_EXTRAS = Extras()


def render(view: View, full: Notation, extras: Extras = NO_EXTRAS) -> Layout:
    for notation in full.briefer():
        rows = buttons.rows(notation, view, extras)
        upper, lower = _texts(notation, view, SCREEN - HEADER - ROW * len(rows))
        if (over := _excess(*upper, *lower)) <= 0:
            break
    else:
        longest = upper.index(max(upper, key=len))
        upper[longest] = upper[longest][: -over - 1] + "…"
    first, *rest = map(text, upper)
    return Layout(first | {"id": TABLE_ID}, *rest, *rows[:-1], *map(text, lower), *rows[-1:])


def _texts(notation: Notation, view: View, room: float) -> tuple[list[str], list[str]]:
    """The blocks of text above the buttons, and any that lies above only their last row."""
    said = _wording(notation, view)
    if view.round:
        hands, optional, taken = notation.remembered("felt", _felt, view.round, said.balances)
    else:
        hands, optional, taken = f"## {said.title}", [], height("## ")
    asking, hashes = _block(*said.asking), _next_hash(notation, view)
    game = notation.remembered("game", _game, view.rules, view.tournament is not None)
    usual = [*game, *notation.remembered("shoe", _round_and_shoe, said.title, view.shoe)]
    room -= taken + height(asking)
    if view.in_play:
        # Nothing parts the hands from the buttons, and the usual small print gives way to them.
        top = [*hashes, *said.news, *said.details]
        spare = max(0, int(room / SMALL_HEIGHT) - len(top))
        air = BLANK_LINE if spare > len(usual) else ""
        return list(filter(None, [_block(*usual[:spare], *top, air), hands, asking])), []
    news = [_older_rules(notation.words, view), *said.news]
    spare = int(room / SMALL_HEIGHT) - sum(map(lines_taken, news))
    details, spacer = said.details, [*usual, *hashes]
    if len(optional) + len(details) + SPACER_LINES > spare:
        kept = max(0, SPACER_LINES - len(details) - len(hashes))
        details, spacer = [], [*details, *usual[:kept], *hashes]
        optional = optional[: max(0, spare - max(SPACER_LINES, len(spacer)))]
    blanks = [BLANK_LINE] * (SPACER_LINES - len(spacer))
    return [_block(hands, *optional), _block(*news, asking, *details)], [_block(*blanks[:1], *spacer, *blanks[1:])]


def _wording(notation: Notation, view: View) -> Wording:
    if isinstance(view.seating, HeatSeating):
        return heat.wording(notation, view, view.seating)
    assert isinstance(view.seating, CashSeating)
    return cash.wording(notation, view, view.seating)


def _block(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _excess(*texts: str) -> int:
    # No character counts more than twice, so most tables need no exact count.
    return 0 if 2 * sum(map(len, texts)) <= MOST_CHARACTERS else sum(map(length, texts)) - MOST_CHARACTERS


def _felt(notation: Notation, round_: Round, balances: Mapping[Player, Balance]) -> tuple[str, list[str], float]:
    lines, optional = felt(notation, round_, balances)
    hands = "\n".join(lines)
    return hands, optional, height(hands)


def _game(notation: Notation, rules: Rules, in_tournament: bool) -> list[str]:
    _ = notation.words
    unusual = small_print(filter(None, difference(_, rules).split(" · ")))
    return [f"{SMALL}{rules_name(_, rules, in_tournament)} · {limits_text(_, rules)}", *unusual]


def _older_rules(_: Words, view: View) -> str:
    """For a result that has outlived its rules."""
    if not view.round or view.round.rules is view.rules or view.round.rules.is_same_game(view.rules):
        return ""
    old, new = rules_name(_, view.round.rules), rules_name(_, view.rules)
    if old == new:
        return f"⚠️ {_('The rules have changed since that round. See /rules.')}"
    return "⚠️ " + _("That round was played under {old}. Now in force: **{new}**. See /rules.", old=old, new=new)


def _next_hash(notation: Notation, view: View) -> list[str]:
    """It shows when it is new, and again before anyone bets into its shoe."""
    if view.shoe and not (view.shoe.new or view.shoe.retired):
        return []
    return [notation.remembered("hash", _hash_line, view.next_hash[:HASH_DIGITS])]


def _hash_line(notation: Notation, digits: str) -> str:
    _ = notation.words
    return fitting(SMALL + _("Next: {hash}", hash=digits), f"{SMALL}⏭️ {digits}")


def _round_and_shoe(notation: Notation, title: str, shoe: ShoeView | None) -> list[str]:
    return small_print([title, _shoe(notation.words, shoe)])


def _shoe(_: Words, shoe: ShoeView | None) -> str:
    if shoe is None:
        return _("new shoe")
    if shoe.retired:
        return _("Shoe {number} is finished", number=shoe.number)
    return _.plural(
        "Shoe {number} ({count} card)", "Shoe {number} ({count} cards)", shoe.cards_left, number=shoe.number
    )
