"""The uses of discord.py's internals on the way in.

Left alone, discord.py rebuilds the clicked message with every component. We need only its id, and what it is.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord.gateway import DiscordWebSocket
from discord.shard import EventItem, EventType

from bot.ui.table.message import TABLE_ID

_EPHEMERAL = discord.MessageFlags(ephemeral=True).value


async def gateway_facts(client: discord.Client) -> tuple[int, str, Any]:
    """The advised number of shards, the gateway's address, and the day's logins."""
    return await client.http.get_bot_gateway()


def hold_logins(client: discord.AutoShardedClient, shard: int, hold: Callable[[Callable[[], None]], None]) -> None:
    """Each time that the shard is about to log in again, `hold` is given the call that lets it.

    discord.py's own hook runs on an open connection, is cancelled after 60 s, and holds up every other shard.
    """
    worker = client.shards[shard]._parent
    put = worker._queue_put

    def take(item: EventItem) -> None:
        if item.type in (EventType.identify, EventType.reconnect):
            client.dispatch("shard_disconnect", shard)
            hold(lambda: put(item))
        else:
            put(item)

    worker._queue_put = take


class Connection:
    """A shard's present connection to the gateway."""

    def __init__(self, socket: DiscordWebSocket) -> None:
        self._socket = socket

    @staticmethod
    def of(client: discord.Client, shard: int) -> "Connection | None":
        """None on a simulated Discord, which has none to lose."""
        socket = client._get_websocket(shard_id=shard)
        return Connection(socket) if isinstance(socket, DiscordWebSocket) else None

    async def echoes(self, seconds: float) -> bool:
        """Whether a heartbeat is acknowledged in that time."""
        keeper: Any = self._socket._keep_alive
        if keeper is None:
            return False
        echoed, ack = asyncio.Event(), keeper.ack

        def acknowledged() -> None:
            ack()
            echoed.set()

        keeper.ack = acknowledged
        with suppress(OSError, discord.ConnectionClosed):
            async with asyncio.timeout(seconds):
                await self._socket.send_heartbeat(keeper.beat())
                await echoed.wait()
        del keeper.ack
        return echoed.is_set()

    def is_silent_for(self, seconds: float) -> bool:
        keeper = self._socket._keep_alive
        return keeper is not None and time.perf_counter() - keeper._last_recv >= seconds

    async def drop(self) -> None:
        """With a code that lets discord.py resume the session."""
        await self._socket.close(4000)


def divert_interactions(client: discord.Client, take: Callable[[Any], None]) -> Callable[[Any], None]:
    """`take` gets each INTERACTION_CREATE before discord.py spends any time on it. Returns the way to pass one on."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda event: take(_without_message(event))

    def pass_on(event: Any) -> None:
        _note_last_message(client, event)
        parse(event)

    return pass_on


def _without_message(event: Any) -> Any:
    if "message" in event:
        event = event.copy()
        message = event.pop("message")
        event["data"] = event["data"] | {"message_id": message["id"], "on_public_table": _is_public_table(message)}
    return event


def _is_public_table(message: Any) -> bool:
    parts = message.get("components")
    return bool(parts) and parts[0].get("id") == TABLE_ID and not message.get("flags", 0) & _EPHEMERAL


def _note_last_message(client: discord.Client, event: Any) -> None:
    """discord.py prefers its cached channel, which without a message intent never learns of new messages."""
    channel, guild = event.get("channel") or {}, client.get_guild(int(event.get("guild_id", 0)))
    latest = channel.get("last_message_id")
    if guild and latest and (cached := guild.get_channel_or_thread(int(channel["id"]))):
        cached.last_message_id = int(latest)  # type: ignore[union-attr]
