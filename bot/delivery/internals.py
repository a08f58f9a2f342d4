"""The uses of discord.py's internals on the way out, which are why its version is capped."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import aiohttp
import discord
import msgspec
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.ui.layout import Component, Form, Layout
from bot.value import Value

_UPDATE = discord.InteractionResponseType.message_update.value
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_TAKEN = 204
_PATIENCE = aiohttp.ClientTimeout(sock_connect=30, sock_read=30)
_REPLY = "/webhooks/{webhook_id}/{webhook_token}/messages/"
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value


class _FinishedView(discord.ui.LayoutView):
    """discord.py never stores one of these, as it counts as stopped."""

    # discord.py gives a private view a time-out, which a stopped one has no use for.
    timeout: Any = None

    def __init__(self, layout: Layout) -> None:
        self._components = layout.components

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(component["type"] != 1 for component in self._components)

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class _FinishedModal(discord.ui.Modal):
    def __init__(self, form: Form) -> None:
        super().__init__(title=form.title, custom_id=form.custom_id)
        self._fields = form.fields
        self.stop()

    def to_components(self) -> list[Component]:
        return self._fields


def as_view(layout: Layout) -> discord.ui.LayoutView:
    """The layout, in the wrapper that discord.py sends."""
    return _FinishedView(layout)


def as_modal(form: Form) -> discord.ui.Modal:
    return _FinishedModal(form)


def answers(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """What was filled into a form."""
    data: Any = interaction.data
    fields = [label["component"] for label in data["components"]]
    return {field["custom_id"]: field.get("value") or "".join(field.get("values") or ()) for field in fields}


def use_api(base: str) -> None:
    Route.BASE = base.rstrip("/")


def use_gateway(url: str) -> None:
    """With a shard count, discord.py would ignore the address that the API gives."""
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


def silence_voice_warnings() -> None:
    """The bot has no voice, so discord.py need not warn that it cannot."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Token(Value):
    """All that it takes to edit and follow up an interaction's reply. The whole of one would be kept for each table."""

    id: int
    secret: str
    follow_up: int = 0  # the reply, if it is not the interaction's original message

    def interaction(self, client: discord.Client) -> discord.Interaction[Any]:
        bare: Any = {"id": self.id, "token": self.secret, "application_id": client.application_id}
        bare |= {"type": discord.InteractionType.component.value, "version": 1, "attachment_size_limit": 0}
        return discord.Interaction(data=bare, state=client._connection)

    async def edit(self, client: discord.Client, what: str | Layout) -> None:
        await _request(client, self._route("PATCH", client), _message(what))

    async def delete(self, client: discord.Client) -> None:
        await _request(client, self._route("DELETE", client))

    def _route(self, method: str, client: discord.Client) -> Route:
        message = self.follow_up or "@original"
        return Route(method, _REPLY + str(message), webhook_id=client.application_id, webhook_token=self.secret)


def clicked_message(interaction: discord.Interaction[Any]) -> int:
    """0 for a command."""
    data: Any = interaction.data
    return int(data.get("message_id", 0))


def is_on_public_table(interaction: discord.Interaction[Any]) -> bool:
    data: Any = interaction.data
    return bool(data.get("on_public_table"))


async def send_update(interaction: discord.Interaction[Any], what: str | Layout) -> None:
    """`interaction.response.edit_message`, without asking for the message back and rebuilding it.

    Nearly every click is answered so. discord.py's way costs a quarter more, so it takes over only if the try fails.
    """
    payload, adapter = {"type": _UPDATE, "data": _message(what)}, async_context.get()
    session: Any = _session(interaction.client)
    # A simulated Discord has an adapter of its own.
    if isinstance(adapter, AsyncWebhookAdapter):
        api = yarl.URL(Route.BASE)
        path = api.raw_path.rstrip("/") + _CALLBACK.format(webhook_id=interaction.id, webhook_token=interaction.token)
        body = aiohttp.BytesPayload(msgspec.json.encode(payload), content_type="application/json")
        with suppress(OSError):
            response = await session.post(api.with_path(path, encoded=True), data=body, timeout=_PATIENCE)
            if response.status == _TAKEN:
                response.release()
                return
            session = _Tried(session, response)
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    await adapter.request(route, session, payload=payload)


class _Tried:
    """A session whose first request has been made already."""

    def __init__(self, session: aiohttp.ClientSession, response: aiohttp.ClientResponse) -> None:
        self._session, self._responses = session, [response]

    def request(self, *arguments: Any, **options: Any) -> Any:
        return self._responses.pop() if self._responses else self._session.request(*arguments, **options)


def _message(what: str | Layout) -> dict[str, Any]:
    if isinstance(what, Layout):
        return {"components": what.components, "flags": _COMPONENTS_V2, "allowed_mentions": {"parse": []}}
    return {"content": what, "components": [], "allowed_mentions": {"parse": []}}


def _request(client: discord.Client, route: Route, payload: dict[str, Any] | None = None) -> Awaitable[object]:
    return async_context.get().request(route, _session(client), payload=payload)


def _session(client: discord.Client) -> aiohttp.ClientSession:
    return client.http._HTTPClient__session  # type: ignore[attr-defined, no-any-return]
