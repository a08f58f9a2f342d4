"""A stand-in for Discord on loopback. It holds the messages, and enforces deadlines and rate limits."""

import asyncio
import random
import time
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from tests.rig import payloads
from tests.rig.gateway import LOGINS_A_DAY, Gateway

TOKEN = "stand-in.token.not-a-secret"
DEADLINE_SECONDS = 3
EPHEMERAL = 64
ORIGINAL = "/webhooks/{app}/{token}/messages/@original"


@dataclass
class Weather:
    """What goes wrong, each as the chance for one request."""

    slow: float = 0  # held up before or after it takes effect, so that requests overtake each other
    limited: float = 0
    broken: float = 0  # a 500, before or after it takes effect
    dropped: float = 0
    slowest_seconds: float = 1.2
    token_seconds: float = 900


@dataclass(eq=False)
class Place:
    id: int
    guild: int
    name: str
    parent: int = 0
    forbidden: bool = False
    last_message: int = 0
    messages: dict = field(default_factory=dict)  # the public ones


@dataclass(eq=False)
class Asked:
    """An interaction, and what became of it."""

    id: int
    place: Place
    message: dict | None  # its "@original"
    sent: float
    answered: asyncio.Future
    kind: int | None = None  # of its reply
    seconds: float | None = None
    body: dict | None = None
    followups: list = field(default_factory=list)


class Refused(Exception):
    def __init__(self, status, code, headers=None, **extra):
        self.response = reply({"message": f"refused with {code}", "code": code, **extra}, status, headers)


def reply(body, status=200, headers=None):
    return web.Response(body=orjson.dumps(body), status=status, headers=headers, content_type="application/json")


def too_many(seconds, everywhere=False):
    return Refused(429, 0, {"Via": "1.1 stand-in"}, retry_after=seconds, **{"global": everywhere})


class StandIn:
    def __init__(self, seed=0):
        self.random, self.weather, self.gateway = random.Random(seed), Weather(), Gateway(self)
        self.places, self.asked, self.files, self.emojis = {}, {}, {}, []
        self.requests = Counter()  # by route
        self.over_limit = self.late = 0
        self.on_message = lambda place, message: None
        self._last_id, self._nonces = 0, {}
        self._windows = defaultdict(deque)

    async def __aenter__(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_get("/gateway/", self.gateway.serve)
        app.router.add_get("/files/{name}", self._file)
        for route, handler in self._routes().items():
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", self._guarded(route, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_base, self.gateway_url = f"http://{self.address}/api/v10", f"ws://{self.address}/gateway/"
        return self

    async def __aexit__(self, *error):
        await self._runner.cleanup()

    def snowflake(self):
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - 1420070400000) << 22)
        return self._last_id

    def channel(self, guild, name="blackjack", parent=0):
        place = Place(self.snowflake(), guild, name, parent)
        self.places[place.id] = place
        return place

    def attachment(self, name, data):
        self.files[name], url = data, f"http://{self.address}/files/{name}"
        return {"id": "7", "filename": name, "size": len(data), "url": url, "proxy_url": url}

    async def interact(self, kind, place, person, data, message=None):
        """Returns once it is answered or its deadline has passed. Without a gateway, it fails at once."""
        loop = asyncio.get_running_loop()
        asked = Asked(self.snowflake(), place, message, time.perf_counter(), loop.create_future())
        if socket := self.gateway.socket_of(place.guild):
            self.asked[asked.id] = asked
            sent = payloads.interaction(asked.id, kind, place, person, data) | ({"message": message} if message else {})
            deadline = loop.call_later(DEADLINE_SECONDS, asked.answered.cancel)
            await self.gateway.dispatch(socket, "INTERACTION_CREATE", sent)
            await asyncio.wait([asked.answered])
            deadline.cancel()
            self.late += asked.kind is None
            if len(self.asked) > 50_000:
                self.asked = dict(list(self.asked.items())[-25_000:])
        return asked

    def _routes(self):
        message = "/channels/{channel}/messages/{message}"
        return {
            "GET /users/@me": lambda *_: payloads.BOT,
            "GET /oauth2/applications/@me": lambda *_: payloads.application(),
            "GET /gateway/bot": self._gateway,
            "PUT /applications/{app}/commands": lambda *_: [],
            "GET /applications/{app}/emojis": lambda *_: {"items": self.emojis},
            "POST /applications/{app}/emojis": self._add_emoji,
            "POST /interactions/{id}/{token}/callback": self._callback,
            "POST /webhooks/{app}/{token}": self._follow_up,
            f"PATCH {ORIGINAL}": lambda path, body: self._edit(*self._original(path), body),
            f"DELETE {ORIGINAL}": lambda path, body: self._delete(*self._original(path)),
            "POST /channels/{channel}/messages": lambda path, body: self._post(self._place(path), body),
            f"PATCH {message}": lambda path, body: self._edit(*self._message(path), body),
            f"DELETE {message}": lambda path, body: self._delete(*self._message(path)),
            "GET /channels/{channel}": lambda path, body: payloads.channel(self._place(path)),
            "POST /channels/{channel}/threads": self._add_thread,
            "PUT /channels/{channel}/thread-members/{user}": lambda *_: {},
        }

    def _guarded(self, route, handler):
        by_token, in_play = "{token}" in route, "{token}" in route or "{channel}" in route

        async def handle(request):
            self.requests[route] += 1
            try:
                if request.content_type == "multipart/form-data":
                    body = orjson.loads((await request.post())["payload_json"])
                else:
                    body = orjson.loads(await request.read() or b"{}")
                headers = None if by_token else self._admit(route, request)
                if in_play:
                    await self._interfere(request)
                answer = handler(request.match_info, body)
                silent = route.endswith("callback") and "with_response" not in request.query
                result = web.Response(status=204) if silent else reply(answer, headers=headers)
                if in_play:
                    await self._interfere(request, done=True)
                return result
            except Refused as refused:
                return refused.response
            except ConnectionError:
                return web.Response(status=400)

        return handle

    def _admit(self, route, request):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refused(401, 0)
        self._count("global", 50, 1)
        return self._count((route, request.match_info["channel"]), 5, 5) if "/messages" in route else None

    def _count(self, bucket, limit, seconds):
        window, now = self._windows[bucket], time.monotonic()
        # A window opens with its first request, and empties when it ends.
        if window and window[0] <= now - seconds:
            window.clear()
        if len(window) >= limit:
            self.over_limit += 1
            raise too_many(window[0] + seconds - now, bucket == "global")
        window.append(now)
        facts = {"Limit": limit, "Remaining": limit - len(window), "Reset-After": window[0] + seconds - now}
        return {f"X-RateLimit-{name}": str(value) for name, value in facts.items()}

    async def _interfere(self, request, done=False):
        weather, roll = self.weather, self.random.random
        if weather.slow and roll() < weather.slow / 2:
            await asyncio.sleep(roll() * weather.slowest_seconds)
        if weather.limited and not done and roll() < weather.limited:
            raise too_many(0.3)
        if weather.broken and roll() < weather.broken / 2:
            raise Refused(500, 0)
        if weather.dropped and roll() < weather.dropped / 2 and request.transport:
            request.transport.abort()
            raise ConnectionResetError

    def _gateway(self, path, body):
        gateway = self.gateway
        limit = {"total": LOGINS_A_DAY, "remaining": gateway.logins_left, "reset_after": gateway.reset_seconds * 1000}
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": limit | {"max_concurrency": 1}}

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    def _add_emoji(self, path, body):
        self.emojis.append({"id": str(self.snowflake()), "name": body["name"]})
        return self.emojis[-1]

    def _add_thread(self, path, body):
        parent = self._place(path)
        return payloads.channel(self.channel(parent.guild, body["name"], parent.id))

    def _callback(self, path, body):
        asked = self.asked.get(int(path["id"]))
        if asked and asked.kind:
            raise Refused(400, 40060)
        if asked is None or asked.answered.done():
            raise Refused(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        if kind == 7:
            self._edit(asked.place, asked.message, data)
        elif kind in (4, 5):
            asked.message = self._post(asked.place, data)
        asked.kind, asked.body, asked.seconds = kind, data, time.perf_counter() - asked.sent
        asked.answered.set_result(None)
        answer = {"interaction": {"id": str(asked.id), "type": 3}}
        if kind in (4, 7):
            answer["interaction"]["response_message_id"] = asked.message["id"]
            answer["resource"] = {"type": kind, "message": asked.message}
        return answer

    def _by_token(self, path):
        asked = self.asked.get(int(path["token"].removeprefix("token-")))
        if asked is None or asked.kind is None:
            raise Refused(404, 10015)
        if time.perf_counter() - asked.sent > self.weather.token_seconds:
            raise Refused(401, 50027)
        return asked

    def _original(self, path):
        asked = self._by_token(path)
        return asked.place, asked.message

    def _follow_up(self, path, body):
        asked = self._by_token(path)
        asked.followups.append(self._post(asked.place, body))
        return asked.followups[-1]

    def _place(self, path):
        if (place := self.places.get(int(path["channel"]))) is None:
            raise Refused(404, 10003)
        if place.forbidden:
            raise Refused(403, 50001)
        return place

    def _message(self, path):
        place = self._place(path)
        return place, place.messages.get(path["message"])

    def _post(self, place, body):
        if (nonce := body.get("nonce")) in self._nonces:
            return self._nonces[nonce]
        message = payloads.message(self.snowflake(), place, body)
        if nonce and body.get("enforce_nonce"):
            self._nonces[nonce] = message
        if not message["flags"] & EPHEMERAL:
            place.messages[message["id"]], place.last_message = message, int(message["id"])
            self.on_message(place, message)
        return message

    def _edit(self, place, message, body):
        if message is None or not (message["flags"] & EPHEMERAL or message["id"] in place.messages):
            raise Refused(404, 10008)
        message.update({key: body[key] for key in ("content", "components") if body.get(key) is not None})
        if not message["flags"] & EPHEMERAL:
            self.on_message(place, message)
        return message

    def _delete(self, place, message):
        if message is None or place.messages.pop(message["id"], None) is None:
            raise Refused(404, 10008)
        return {}
