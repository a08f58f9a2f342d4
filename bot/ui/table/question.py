"""What a table is asking, of whom, and how long they have."""

from functools import lru_cache

from bot.blackjack.round import Phase
from bot.refusal import N_
from bot.table.table import View
from bot.ui.notation import Notation
from bot.ui.table.hands import points_of
from bot.ui.widths import SMALL, fitting, small_print
from bot.ui.words import Words, stamp

TO_MOVE, TO_BET, TO_ANSWER = N_("{time} to move"), N_("{time} to bet"), N_("{time} to answer")
_ANY_TIME = stamp(0)


def question(notation: Notation, view: View) -> list[str]:
    """In a round, or at the cut."""
    _, round_ = notation.words, view.in_play
    if round_ and round_.phase == Phase.HELD:
        said = _("The table waits for the floor manager") if view.floor_called else _("Was that card a slip?")
        return [f"✋ **{said}**", clock(_, view, N_("Play goes on after {time}"))]
    if round_ and round_.asked:
        asked = _("Insurance? It pays 2:1") if round_.phase == Phase.INSURANCE else _("Raise your insurance?")
        waiting = waiting_for(_, [notation.name(player) for player in view.awaited]) if len(view.names) > 1 else []
        return [f"🛡️ **{asked}**", *waiting, clock(_, view, TO_ANSWER)]
    if round_ and len(view.awaited) > 1:
        return [f"**{_('Play your own hand')}**", clock(_, view, TO_MOVE, _first_to_run_out(notation, view))]
    name = notation.name(view.awaited[0])
    if round_ is None:
        return [f"✂️ **{_('{name} may cut the new shoe', name=name)}**", clock(_, view, TO_ANSWER)]
    [at] = round_.open_hands.values()
    hand = round_.hand_at(at)
    if hand.doubled:
        asked = _("{name} doubled to {points}: stand, or surrender half?", name=name, points=hand.total.points)
    else:
        asked = _("{name} to play: {holding}", name=name, holding=points_of(_, hand))
    return [f"**{asked}**", clock(_, view, TO_MOVE)]


def waiting_for(_: Words, names: list[str]) -> list[str]:
    return small_print([_("Waiting for {names}", names=names[0]), *names[1:]], ", ")


def clock(_: Words, view: View, purpose: str, whose: str = "") -> str:
    """The allowance is in words, as the countdown stands still on some phones."""
    deadline = view.deadline
    return _clock_line(_, view.allowance, purpose, whose).replace(_ANY_TIME, stamp(deadline)) if deadline else ""


@lru_cache(maxsize=4096)
def _clock_line(_: Words, seconds: int, purpose: str, whose: str) -> str:
    if seconds % 60:
        time = _.plural("{count} second", "{count} seconds", seconds)
    else:
        time = _.plural("{count} minute", "{count} minutes", seconds // 60)
    allowance = f"{SMALL}⏱️ {_(purpose, time=time)} · "
    ending = f"{whose} {_ANY_TIME}" if whose else _("ends {when}", when=_ANY_TIME)
    return fitting(allowance + ending, allowance + _ANY_TIME)


def _first_to_run_out(notation: Notation, view: View) -> str:
    """Each move starts its player's clock again, so the countdown may be one player's alone."""
    first = int(view.deadline or 0)
    players = [player for player, deadline in view.deadlines.items() if int(deadline) == first]
    return notation.name(players[0]) if len(players) == 1 else ""
