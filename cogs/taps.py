"""A table's buttons: the guard against double taps, and the step that a tap makes."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any, TypeAlias

from bot.casino.session import Along, Session
from bot.delivery.snowflakes import made_at
from bot.refusal import Refusal, Stale
from bot.table import dealer
from bot.table.seats import RulesChanged
from bot.table.table import NO_PLAYER
from cogs.base import Visit, route

Handler: TypeAlias = Callable[..., Awaitable[None]]


def tap(name: str) -> Callable[[Handler], Handler]:
    """A route for a button whose custom_id goes on with its table. A double tap does nothing."""

    def guard(handler: Handler) -> Handler:
        @wraps(handler)
        async def guarded(cog: Any, visit: Visit, table: str, *parts: str) -> None:
            taps, key, made = visit.bot.double_taps, (visit.channel, visit.player), made_at(visit.interaction.id)
            if (this := await taps.begin(key, (name, *parts), made)) is None:
                if taps.was_meant(key, made):
                    raise Refusal("Discord is slow. That tap came before the answer to your last, so it did nothing.")
                await visit.acknowledge()
                return
            try:
                await handler(cog, visit, table, *parts)
            except Stale as refusal:
                await _catch_up(visit, await visit.table(table), refusal)
            finally:
                taps.end(this)

        return route(name)(guarded)

    return guard


async def _catch_up(visit: Visit, session: Session, refusal: Stale) -> None:
    """A private message is often out of date, as nothing but a click can reach it for long."""
    if session.view.private_to != visit.player:
        raise refusal
    if isinstance(refusal, RulesChanged):
        await act(visit, session, dealer.refresh)
        raise refusal
    await show(visit, session)


async def show(visit: Visit, session: Session) -> None:
    """Answers with the table, in place of the message that was clicked."""
    await visit.bot.publisher.answer(visit.interaction, session, visit.words if session.view.private_to else None)


async def bring(visit: Visit, session: Session) -> None:
    """Answers with the table in a new message."""
    await visit.bot.publisher.answer(visit.interaction, session, visit.words, anew=True)


async def act(visit: Visit, session: Session, command: dealer.Command[Any], staking: bool = False) -> None:
    """One step, answered with the table itself."""
    await submit(visit, session, command, staking, shown=True)
    await show(visit, session)


async def submit(
    visit: Visit,
    session: Session,
    command: dealer.Command[Any],
    staking: bool = False,
    shown: bool = False,
    along: Along | None = None,
) -> None:
    if session.view.private_to not in (NO_PLAYER, visit.player):
        raise Stale
    if was_lost := visit.bot.publisher.take_up_lost_message(visit.interaction, session):
        # First, or a crash could leave the player before a message that no restart redraws.
        await session.save_place()
    try:
        await session.submit(command, visit.actor, staking=staking, shown=shown, along=along)
    except Refusal as refusal:
        _mend(visit, session, refusal, was_lost)
        raise


def _mend(visit: Visit, session: Session, refusal: Refusal, was_lost: bool) -> None:
    """The click may have been refused because its message is out of date."""
    casino, view = visit.bot.casino, session.view
    if not view.in_play and session.message and view.rules != session.next_rules:
        casino.soon(partial(session.submit, dealer.refresh))
    elif was_lost or (isinstance(refusal, Stale) and session.screen is None):
        visit.bot.publisher.redraw(session)
