"""What one player sees behind a table's More… button: their own bets, and what is rarely needed."""

from typing import NamedTuple

from bot.blackjack.cards import total
from bot.blackjack.chips import Player
from bot.blackjack.moves import Move
from bot.blackjack.round import Round
from bot.blackjack.rules import MOST_BOXES_EACH, OTHER_GAMES, PRESETS, Rules, with_game
from bot.table.cash import CashSeating, LastHand, Spot
from bot.table.choice import Choice, cut_to
from bot.table.table import View
from bot.ui.games import PRESET_NAMES, difference
from bot.ui.layout import Component, Layout, Style, button, page, row, text
from bot.ui.notation import Notation
from bot.ui.pages.rules import rules_name
from bot.ui.table.controls import action, amount_buttons, standing
from bot.ui.table.felt import round_lines
from bot.ui.table.hands import MOVE_NAMES, points_of
from bot.ui.table.side_bets import side_bet_stakes
from bot.ui.words import Words


class Own(NamedTuple):
    """What the panel knows of its player, beyond the table's view."""

    wallet: int
    choice: Choice
    seated: bool
    last: LastHand | None
    goals: list[str]


def panel(notation: Notation, view: View, player: Player, own: Own, link: str) -> Layout:
    _, rules, prompt, choice = notation.words, view.rules, standing(view.bet_prompt), own.choice.under(view.rules)
    amounts = amount_buttons(_, action(view.id, "bet", prompt), rules, own.wallet)
    bets = [*amounts, button(_("Bet…"), action(view.id, "bet?", prompt))]
    boxes = [
        button(
            _.plural("{count} box", "{count} boxes", count),
            action(view.id, "boxes", prompt, count),
            Style.GREEN if count == choice.boxes else Style.GREY,
        )
        for count in range(1, min(MOST_BOXES_EACH, rules.boxes) + 1)
    ]
    forms, going = [], _deal_now(notation, view, player)
    if rules.takes_side_bets:
        forms.append(button(_("Side bets…"), action(view.id, "side?", "")))
    if rules.bettors_per_box > 1 and not view.private_to:
        forms.append(button(_("Bet behind…"), action(view.id, "behind?", "")))
    if notation.settings.own_tables and notation.settings.own_games:
        going.append(button(_("Other games…"), action(view.id, "games", "")))
    if own.seated and not view.private_to:
        going.append(button(_("Leave"), action(view.id, "leave?", "")))
    lines = [
        f"### {notation.name(player)} · {_.money(own.wallet, notation.settings)}",
        last_hand(notation, own.last) if own.last else "",
        *stakes(notation, view, player),
        _each_bet(notation, choice),
        "" if own.choice.side_bets == choice.side_bets else _("Your side bets are not offered under these rules."),
        *own.goals,
        "" if view.private_to else link,
    ]
    rows = [bets, boxes if len(boxes) > 1 else [], forms, going]
    return page(lines, *[row(*buttons) for buttons in rows if buttons])


def _each_bet(notation: Notation, choice: Choice) -> str:
    _ = notation.words
    if choice == Choice():
        return f"-# {_('Each box is a hand of its own, with the same bet. Choose them first, then bet.')}"
    chosen = [_.plural("{count} box", "{count} boxes", choice.boxes), side_bet_stakes(notation, choice.side_bets)]
    return _("Every bet, until you change it: {choice}", choice=f"**{' + '.join(filter(None, chosen))}**")


def bet_text(notation: Notation, choice: Choice, stake: int) -> str:
    """All that a bet stakes, such as "2 × (243 + Pairs 5) = 496"."""
    _ = notation.words
    if choice == Choice():
        return _.chips(stake)
    each = _.chips(stake)
    if choice.side_bets:
        each = f"{each} + {side_bet_stakes(notation, cut_to(stake, choice.side_bets))}"
    if choice.boxes > 1:
        each = f"{choice.boxes} × ({each})" if choice.side_bets else f"{choice.boxes} × {each}"
    return f"{each} = {_.chips(choice.cost(stake))}"


def games(_: Words, table: int, channel: Rules) -> Layout:
    """The channel's game comes first, and is not offered twice."""
    others = [preset for preset in OTHER_GAMES if not with_game(channel, preset).is_same_game(channel)]
    lines = [f"### {_('Pick a game for your own table')}", f"**{rules_name(_, channel)}** · {_('as in this channel')}"]
    lines += [f"**{_(PRESET_NAMES[preset])}** · {difference(_, PRESETS[preset])}" for preset in others]
    picks = [button(_(PRESET_NAMES[preset]), action(table, "game", "", preset), Style.BLUE) for preset in others]
    return page(lines, row(*picks), row(button(_("The channel's game"), action(table, "game", ""))))


def last_hand(notation: Notation, last: LastHand) -> str:
    _ = notation.words
    hands = " · ".join([f"{notation.cards(cards)} **{total(cards).points}**" for cards in last.hands])
    dealer, net = f"{notation.cards(last.dealer)} **{total(last.dealer).points}**", f"**{_.signed(last.net)}**"
    heading = _("Time ran out on your last hand, so it was played for you:") if last.unseen else _("Your last hand:")
    return f"{heading}\n{_('{hands} against {dealer}: {net}', hands=hands, dealer=dealer, net=net)}"


def held(notation: Notation, view: View, player: Player, link: str) -> Layout:
    """The answer to a bet at the channel's table, when that is not the table itself."""
    _, lines = notation.words, [*stakes(notation, view, player), link]
    if now := _deal_now(notation, view, player):
        return page([*lines, f"-# {_('Or play this bet at once, at a table of your own.')}"], row(*now))
    return page(lines)


def _deal_now(notation: Notation, view: View, player: Player) -> list[Component]:
    _ = notation.words
    if view.private_to or not notation.settings.own_tables:
        return []
    if not any(spot.owner == player and spot.stake for spot in _spots(view)):
        return []
    return [button(_("Deal me now"), action(view.id, "deal-now", ""), Style.GREEN)]


def _spots(view: View) -> tuple[Spot, ...]:
    assert isinstance(view.seating, CashSeating)
    return view.seating.spots


def stakes(notation: Notation, view: View, player: Player) -> list[str]:
    """What the player has in this round, and on the next deal."""
    _, spots, round_, coming = notation.words, _spots(view), view.in_play, []
    if own := [spot for spot in spots if spot.owner == player and spot.stake]:
        stake = f"**{_.chips(own[0].stake)}**"
        coming.append(_.plural("{stake} on {count} box", "{stake} on each of {count} boxes", len(own), stake=stake))
        if side_bets := own[0].bets[0].side_bets:
            coming.append(side_bet_stakes(notation, side_bets))
    for owner, bet in [(spot.owner, bet) for spot in spots for bet in spot.backers if bet.player == player]:
        behind = _("{stake} behind {owner}", stake=f"**{_.chips(bet.stake)}**", owner=notation.name(owner))
        coming.append(behind if bet.follows else f"{behind}, {_('stays on one stake')}")
    staked = round_.stakes.get(player) if round_ else None
    return [
        *([_("In this round: {stake}", stake=f"**{_.chips(staked)}**")] if staked else []),
        _("Next deal: {bets}", bets=" · ".join(coming or [_("no bet yet")])),
    ]


def shared(notation: Notation, view: View) -> Layout:
    """A private table's result, for the channel."""
    _ = notation.words
    assert view.round
    said = _("{name} played round {number} at their own table", name=notation.name(view.private_to), number=view.number)
    return Layout(text(*round_lines(notation, view.round), f"-# {said}"), row(button(_("Play"), "play")))


def before_leaving(_: Words, view: View) -> Layout:
    said = _(
        "Your hand is still in play. If you leave now, it draws to 12 (or a soft 18) and stands, and the bet counts."
    )
    stay, leave = (
        button(_("Stay"), action(view.id, "mine", "")),
        button(_("Leave now"), action(view.id, "leave!", ""), Style.RED),
    )
    # The way back goes where Leave just was.
    return page([said], row(leave), row(stay))


def ahead(notation: Notation, view: View, round_: Round, box: int, move: Move, given: bool) -> Layout:
    """A first move for a box whose turn has yet to come: `given` already, or still to be confirmed."""
    _, hand, name = notation.words, round_.hand_at((box, 0)), notation.words(MOVE_NAMES[move])
    held = _("Your hand: {cards}", cards=f"{notation.cards(hand.cards)} **{points_of(_, hand)}**")
    if given:
        said = _("Noted: **{move}** is your first move when your turn comes.", move=name)
        return page([held, said], row(button(_("Take it back"), f"back!:{view.id}:{view.number}:{box}")))
    said = _("It is not your turn yet. **{move}** could bust this hand, so nothing is noted.", move=name)
    anyway = button(_("{move} anyway", move=name), f"ahead:{view.id}:{view.number}:{box}:{move}")
    return page([held, said], row(anyway))
