"""Getting a coach without holding up the event loop."""

import asyncio
from weakref import WeakKeyDictionary, WeakValueDictionary

from bot.blackjack.rules import Rules
from bot.strategy.coach import Coach, coach_for

# Whatever `coach_for` still has in its cache, so that asking again costs no hop to a thread.
_ready: WeakValueDictionary[Rules, Coach] = WeakValueDictionary()
_one_at_a_time: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()


async def coach(rules: Rules) -> Coach:
    if known := _ready.get(rules):
        return known
    # Many tables may ask for the same new rules at once. All but the first then find them cached.
    async with _one_at_a_time.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        found = _ready[rules] = _ready.get(rules) or await asyncio.to_thread(coach_for, rules)
    return found
