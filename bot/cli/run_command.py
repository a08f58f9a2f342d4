"""`croupier run`: the bot, until it is told to stop."""

import argparse
import asyncio
import gc
import logging
import re
import signal
import sys
from collections import Counter
from contextlib import AsyncExitStack, closing

from bot.casino.alarm import Alarm
from bot.cli.connect import reaching
from bot.cli.hosts import check_lasts, check_writable
from bot.cli.options import add_config, config_of
from bot.client import Croupier
from bot.config import Config
from bot.delivery.internals import use_gateway
from bot.gateway.discord_clock import CHECK_SECONDS, steady_clock
from bot.gateway.installs import invite_link
from bot.gateway.logins import wait_for_a_login
from bot.refusal import Refusal
from bot.store import servers
from bot.store.connections import connect, sole_writer
from cogs.all import COGS

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

MOST_REPEATS = 3

log = logging.getLogger("bot")


def configure(parser: argparse.ArgumentParser) -> None:
    add_config(parser)
    parser.add_argument("--sync", action="store_true", help="send the commands to Discord, changed or not")


def run(args: argparse.Namespace) -> int:
    config = config_of(args)
    token = config.find_token()
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    handler.addFilter(_FewRepeats())
    logging.basicConfig(level=config.log_level.upper(), handlers=[handler])
    check_lasts(config)
    check_writable(config.database)
    with sole_writer(config.database), reaching(config), asyncio.Runner(loop_factory=new_event_loop) as runner:
        _check_shards(config)
        runner.run(_serve(Croupier(config, COGS, sync=args.sync, clock=steady_clock()), token))
    return 0


class _Redacting(logging.Formatter):
    """Whatever a library logs, neither the bot's token nor an interaction's gets through."""

    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self._secrets = re.compile(
            rf"{re.escape(token)}|(?:(?<=/webhooks/)|(?<=/interactions/))[0-9]+/[^/\s]+|'token': '[^']*'"
        )

    def format(self, record: logging.LogRecord) -> str:
        return self._secrets.sub("[hidden]", super().format(record))


class _FewRepeats(logging.Filter):
    """In an outage every table has the same trouble. The first few warnings of a kind in each minute tell all."""

    def __init__(self) -> None:
        super().__init__()
        self._minute, self._seen = 0.0, Counter[str]()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        if not 0 <= record.created - self._minute < 60:
            self._minute, self._seen = record.created, Counter()
        kind = str(record.msg)
        self._seen[kind] += 1
        if self._seen[kind] == MOST_REPEATS:
            record.msg = f"{kind} (More of these are left out for up to a minute.)"
        return self._seen[kind] <= MOST_REPEATS


def _check_shards(config: Config) -> None:
    with closing(connect(config.database)) as db:
        strays = [guild for guild in servers.guilds(db) if not config.shards.serves(guild)]
    if strays:
        raise Refusal(
            "{path} holds servers that these shards do not serve ({count}, such as {guild}). "
            "Move them with `croupier move`, or put the shard settings back.",
            path=config.database,
            count=len(strays),
            guild=strays[0],
        )


async def _serve(bot: Croupier, token: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        # Not loop.add_signal_handler, which Windows lacks.
        if number := getattr(signal, name, None):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with bot, AsyncExitStack() as stack:
        if bot.config.monitor.port:
            from bot.monitor import monitor

            await stack.enter_async_context(monitor(bot))
        dealing, stopping = asyncio.create_task(_deal(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait([dealing, stopping], return_when=asyncio.FIRST_COMPLETED)
        if dealing.done():
            dealing.result()
        await bot.close()
        dealing.cancel()
    log.info("Stopped.")


async def _deal(bot: Croupier, token: str) -> None:
    await _keep_time(bot)
    await bot.login(token)
    assert bot.application_id
    print(f"Database: {bot.config.database}\nInvite the bot: {invite_link(bot.application_id)}", flush=True)
    count, gateway = await wait_for_a_login(bot, len(bot.config.shards.ids))
    bot.shard_count = bot.shard_count or count
    use_gateway(gateway)
    _tune_interpreter()
    await bot.connect()


async def _keep_time(bot: Croupier) -> None:
    await bot.clock.check(bot.config.api_base)
    Alarm(bot.casino.background, lambda: _keep_time(bot)).within(CHECK_SECONDS)


def _tune_interpreter() -> None:
    # What is loaded by now lives for good, so the collector need not walk it again and again.
    gc.freeze()
    # Each interaction leaves a few hundred objects in cycles. Collecting those in bulk costs far less.
    gc.set_threshold(50_000, 5, 10)
    # A thread that draws a picture or parses a file hands the interpreter back to the clicks sooner.
    sys.setswitchinterval(0.001)
