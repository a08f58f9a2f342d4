"""The stand-in's gateway: sessions that can be dropped and resumed, one for each shard."""

import asyncio
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.rig import payloads

LOGINS_A_DAY = 1000


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.sockets = {}  # by shard
        self.shard_count = 1
        self.logins_left, self.reset_seconds = LOGINS_A_DAY, 86400
        self.identifies = self.resumes = 0
        self._sequence = 0
        self._up = asyncio.Event()
        self._up.set()

    def socket_of(self, guild):
        return self.sockets.get((guild >> 22) % self.shard_count)

    async def dispatch(self, socket, event, data):
        self._sequence += 1
        with suppress(ConnectionError):
            frame = orjson.dumps({"op": 0, "t": event, "s": self._sequence, "d": data})
            await socket.send_frame(frame, WSMsgType.TEXT)

    async def drop(self, seconds):
        """Closes every session so that it can be resumed, but not for this long."""
        self._up.clear()
        for socket in list(self.sockets.values()):
            await socket.close(code=4000)
        await asyncio.sleep(seconds)
        self._up.set()

    async def serve(self, request):
        await self._up.wait()
        socket = web.WebSocketResponse(compress=False, timeout=0.5)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    await self._take(socket, orjson.loads(frame.data))
        finally:
            self.sockets = {shard: other for shard, other in self.sockets.items() if other is not socket}
        return socket

    async def _take(self, socket, frame):
        if frame["op"] == 1:
            await socket.send_json({"op": 11})
        elif frame["op"] == 2:
            await self._identify(socket, *frame["d"].get("shard", (0, 1)))
        elif frame["op"] == 6:
            self.resumes += 1
            await self.dispatch(socket, "RESUMED", {})
            self.sockets[int(frame["d"]["session_id"])] = socket

    async def _identify(self, socket, shard, count):
        self.identifies, self.logins_left, self.shard_count = self.identifies + 1, self.logins_left - 1, count
        guilds = {}
        for place in self.discord.places.values():
            if (place.guild >> 22) % count == shard:
                guilds.setdefault(place.guild, []).append(place)
        ready = {
            "v": 10,
            "user": payloads.BOT,
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "resume_gateway_url": self.discord.gateway_url,
            "shard": [shard, count],
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
        }
        await self.dispatch(socket, "READY", ready)
        for guild, places in guilds.items():
            await self.dispatch(socket, "GUILD_CREATE", payloads.guild(guild, places))
        self.sockets[shard] = socket
