"""A table's live message, from its public view."""

from bot.blackjack.cash import Seating
from bot.blackjack.table import View
from bot.tournament.heat import Board
from bot.ui import cash_table, controls, heat_table
from bot.ui.hands import round_lines
from bot.ui.layout import FELT, GOLD, GREY, MOST_CHARACTERS, RULE, Layout, length, panel, text
from bot.ui.look import Look
from bot.ui.rules_text import rules_name


def render(view: View, full: Look, line: int | None = None) -> Layout:
    seating = view.seating
    assert isinstance(seating, Seating | Board)
    for look in full.briefer():
        if isinstance(seating, Seating):
            title, status = cash_table.title(look, view), cash_table.status(look, view, seating)
        else:
            title, status = heat_table.title(look, seating), heat_table.status(look, view, seating, line)
        felt = text(f"**{title}**", *_small_print(look, view), *(round_lines(look, view.round) if view.round else ()))
        rail = text(*status)
        if (over := length(felt["content"] + rail["content"]) - MOST_CHARACTERS) <= 0:
            break
    else:
        felt["content"] = felt["content"][: -over - 1] + "…"
    rows = (
        cash_table.rows(look, view, seating) if isinstance(seating, Seating) else heat_table.rows(look, view, seating)
    )
    colour = FELT if view.in_play else GOLD if view.round else GREY
    return Layout(panel(felt, RULE, rail, *rows, controls.hit_and_stand(look.words, view), colour=colour))


def _small_print(look: Look, view: View) -> list[str]:
    _, rules, shoe = look.words, view.rules, view.shoe
    facts = [rules_name(_, rules), _("bets {least}–{most}", least=_.chips(rules.least), most=_.chips(rules.most))]
    if shoe and shoe.retired:
        facts.append(_("shoe {number} is finished", number=shoe.number))
    elif shoe:
        facts.append(
            _.plural("shoe {number}, {count} card", "shoe {number}, {count} cards", shoe.cards_left, number=shoe.number)
        )
    return [f"-# {' · '.join(facts)}", f"-# {_('Next shoe: {hash}', hash=view.next_hash)}"]
