"""What a cash table adds to the round: balances, and the next deal's bets."""

from bot.blackjack.chips import Player
from bot.blackjack.hand import Bet
from bot.blackjack.round import Phase
from bot.table.cash import CashSeating, Spot
from bot.table.rewards import Rewards
from bot.table.table import View
from bot.ui.notation import Notation
from bot.ui.table.felt import is_roomy
from bot.ui.table.hands import Balance
from bot.ui.table.notes import NOTES
from bot.ui.table.question import TO_BET, clock, question, waiting_for
from bot.ui.table.rewards import SIGNS, beside_balance, goals_line, reward_lines
from bot.ui.table.side_bets import side_bet_stakes
from bot.ui.table.wording import Wording
from bot.ui.widths import SMALL, small_print


def wording(notation: Notation, view: View, seating: CashSeating) -> Wording:
    _, round_ = notation.words, view.round
    title = _("Round {number}", number=view.number) if round_ else _("Blackjack")
    if view.private_to:
        title = f"{_('Your own table')} · {title}" if round_ else _("Your own table")
    news = [
        SMALL + _(NOTES[note.why], name=notation.name(note.player), amount=notation.chips(note.amount))
        for note in seating.notes
    ]
    if goals := goals_line(_, seating.rewards.goals):
        news.append(goals)
    bets = notation.remembered("bets", _bets, seating.spots)
    if view.in_play or view.cutting:
        held = small_print([_("Next deal: {bets}", bets=bets[0]), *bets[1:]]) if bets else []
        return Wording(title, {}, news, question(notation, view), held)
    if round_ and round_.phase == Phase.VOID:
        news.insert(0, f"**{_('This round is void. Every stake went back.')}**")
    if round_:
        news = reward_lines(notation, seating.rewards, is_roomy(round_)) + news
    if seating.lacks_boxes:
        asking = [f"**{_('Two boxes are needed to deal')}**"]
        if not view.private_to:
            asking.append(_("Take another box, or wait for a friend."))
    else:
        asking = [f"**{_('Place your bet') if view.private_to else _('Place your bets')}**"]
    details = small_print([_("Bets: {bets}", bets=bets[0]), *bets[1:]]) if bets else []
    details += _yet_to_bet(notation, view, seating)
    balances = notation.remembered("balances", _balances, seating.balances, seating.rewards)
    return Wording(title, balances, news, [*asking, clock(_, view, TO_BET)], details)


def _balances(notation: Notation, balances: dict[Player, int], rewards: Rewards) -> dict[Player, Balance]:
    shown = {}
    for player, chips in balances.items():
        signs = "".join({SIGNS[each.kind]: None for each in rewards.named if each.player == player and each.chips})
        text = f"{beside_balance(notation, rewards, player)} → {notation.chips(chips)}"
        shown[player] = Balance(text, signs and f" {signs}")
    return shown


def _yet_to_bet(notation: Notation, view: View, seating: CashSeating) -> list[str]:
    """Just after a result it goes without saying, unless somebody's next bet is more than one stake."""
    _, chosen = notation.words, _chosen(notation, seating.spots)
    if view.private_to:
        return [SMALL + _("With every bet: {more}", more=more) for more in chosen.values()]
    is_news = not view.round or any(spot.stake for spot in seating.spots)
    if not (chosen or (is_news and seating.yet_to_bet)):
        return []
    names = [
        f"{notation.name(player)} ({chosen[player]})" if player in chosen else notation.name(player)
        for player in dict.fromkeys([*seating.yet_to_bet, *chosen])
    ]
    return waiting_for(_, names)


def _chosen(notation: Notation, spots: tuple[Spot, ...]) -> dict[Player, str]:
    """The extra boxes and side bets that a tap on an amount would stake as well."""
    _, chosen, owners = notation.words, {}, [spot.owner for spot in spots]
    for spot in spots:
        boxes = owners.count(spot.owner)
        if not spot.stake and (boxes > 1 or spot.side_bets):
            several = _.plural("{count} box", "{count} boxes", boxes) if boxes > 1 else ""
            more = [several, side_bet_stakes(notation, spot.side_bets)]
            chosen[spot.owner] = ", ".join(filter(None, more))
    return chosen


def _bets(notation: Notation, spots: tuple[Spot, ...]) -> list[str]:
    said, owners = [], [spot.owner for spot in spots]
    for index, spot in enumerate(spots):
        if spot.stake and owners.index(spot.owner) == index:
            boxes = owners.count(spot.owner)
            stake = notation.chips(spot.stake) if boxes == 1 else f"{boxes} × {notation.chips(spot.stake)}"
            aside = f" + {side_bet_stakes(notation, spot.bets[0].side_bets)}" if spot.side_bets else ""
            said.append(f"{notation.name(spot.owner)} **{stake}**{aside}")
        for bet in spot.backers:
            said.append(_behind(notation, bet, spot.owner))
    return said


def _behind(notation: Notation, bet: Bet, owner: Player) -> str:
    _, name, stake = notation.words, notation.name(bet.player), notation.chips(bet.stake)
    if notation.brief:
        return f"↳ {name} {stake}"
    behind = _("{name} {stake} behind {owner}", name=name, stake=f"**{stake}**", owner=notation.name(owner))
    return behind if bet.follows else f"{behind}, {_('stays on one stake')}"
