"""The rows of buttons under any table. `controls` says what may lie in which."""

from bot.blackjack.chips import CHIP
from bot.blackjack.round import Phase
from bot.blackjack.rules import Rules
from bot.table.cash import CashSeating
from bot.table.table import View
from bot.tournament.heat import HeatSeating
from bot.ui.layout import Component, Style, button, row
from bot.ui.notation import Notation
from bot.ui.table import controls
from bot.ui.table.controls import action
from bot.ui.table.extras import Extras
from bot.ui.table.quick_bets import tournament_bets
from bot.ui.table.rewards import daily_button
from bot.ui.words import Words
from bot.value import Value

MOST_BUTTONS = 7


def rows(notation: Notation, view: View, extras: Extras) -> list[Component]:
    """Between rounds, the last one is the foot row."""
    if isinstance(view.seating, HeatSeating):
        return _heat_rows(notation, view, view.seating)
    assert isinstance(view.seating, CashSeating)
    return _cash_rows(notation, view, view.seating, extras)


def _cash_rows(notation: Notation, view: View, seating: CashSeating, extras: Extras) -> list[Component]:
    _, settings = notation.words, notation.settings
    if view.under_way:
        foot = notation.remembered("foot", _foot_in_a_round, view.id, bool(view.private_to), view.cutting)
        return controls.rows(notation, view, foot)
    # Share and Join the table lie on top, where no move's button was.
    top = []
    if view.private_to and view.round and view.round.phase == Phase.SETTLED and not view.round.rules.sealed_record:
        top.append(button(_("Share"), action(view.id, "share", view.bet_prompt)))
    if extras.others_playing:
        top.append(button(_("Join the table"), action(view.id, "join-table", ""), Style.BLUE))
    offer = _Offer(
        view.id,
        view.bet_prompt,
        view.rules,
        bankroll=seating.bankroll or settings.starting_chips * CHIP,
        played=view.round is not None,
        lacks_boxes=seating.lacks_boxes,
        daily=seating.rewards.daily_due,
        room=MOST_BUTTONS - len(top),
    )
    bets = notation.remembered("rows", _bet_rows, offer)
    return [row(*top), *bets] if top else bets


def _foot_in_a_round(notation: Notation, table: int, private: bool, cutting: bool) -> list[Component]:
    _ = notation.words
    more = button(_("More…") if private else _("Join / more…"), action(table, "more", ""))
    return [more] if cutting or not notation.settings.hints else [more, button(_("Hint"), action(table, "hint", ""))]


class _Offer(Value):
    """All that a cash table's betting buttons depend on."""

    table: int
    prompt: str
    rules: Rules
    bankroll: int
    played: bool
    lacks_boxes: bool
    daily: bool
    room: int  # in buttons


def _bet_rows(notation: Notation, offer: _Offer) -> list[Component]:
    _, table, prompt = notation.words, offer.table, offer.prompt
    amounts = controls.amount_buttons(_, action(table, "bet", prompt), offer.rules, offer.bankroll)
    if offer.rules.boxes_to_deal > 1:
        label, style = _.plural("{count} box", "{count} boxes", 2), Style.GREEN if offer.lacks_boxes else Style.GREY
        amounts.insert(0, button(label, action(table, "boxes", prompt, 2), style))
    again = _again(_, table, prompt) if offer.played else [button(_("Bet…"), action(table, "bet?", prompt))]
    foot = [button(_("More…"), action(table, "more", ""))]
    if offer.daily:
        foot.append(daily_button(_))
    # The largest amounts give way, as the panel has them too.
    amounts = amounts[: min(3, offer.room - len(again) - len(foot))]
    return [row(*buttons) for buttons in (amounts, again, foot) if buttons]


def _again(_: Words, table: int, prompt: str) -> list[Component]:
    return [
        button(_("Same bet"), action(table, "same", prompt), Style.GREEN),
        button("½", action(table, "same", prompt, "1/2")),
        button("×2", action(table, "same", prompt, 2)),
    ]


def _heat_rows(notation: Notation, view: View, seating: HeatSeating) -> list[Component]:
    _, round_, prompt = notation.words, view.in_play, view.bet_prompt
    own_seat = button(_own_seat_label(_, seating), action(view.id, "seat", ""))
    # The other stacks are hidden from a player until their own run is over.
    foot = [] if view.private_to else [own_seat]
    if view.under_way:
        if round_ and round_.phase == Phase.PLAY and view.rules.double:
            foot.append(button(_("Double for less…"), action(view.id, "less?", view.prompt)))
        return controls.rows(notation, view, foot)
    if seating.done and view.private_to:
        return [row(own_seat, button(_("Share"), action(view.id, "share-run", "")))]
    if seating.done or seating.last_call:
        return [row(own_seat)]
    rules, bet = view.rules, action(view.id, "bet", prompt)
    amounts = [button(_.roughly(each), f"{bet}{each}", Style.BLUE) for each in tournament_bets(rules.least, rules.most)]
    amounts.append(button(f"{_('Max')} · {_.roughly(rules.most)}", f"{bet}all", Style.BLUE))
    again = [button(_("Same bet"), action(view.id, "same", prompt), Style.GREEN)] if view.round else []
    # These only open a form, so they may lie in the foot row.
    foot.insert(0, button(_("Bet…"), action(view.id, "bet?", prompt)))
    if not seating.fast:
        again.append(button(_("Secret bet…"), action(view.id, "secret?", prompt)))
    return [row(*buttons) for buttons in (amounts, again, foot) if buttons]


def _own_seat_label(_: Words, seating: HeatSeating) -> str:
    """One button does what its presser needs, so that it keeps its id whoever is absent or out."""
    absent = any(each.absent and each.is_in for each in seating.order) and not seating.done
    if absent and seating.may_reenter:
        return _("Standings / Back in")
    if seating.may_reenter:
        return _("Standings / Re-enter")
    return _("Standings / I'm back") if absent else _("Standings")
