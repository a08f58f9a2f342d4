"""A click's answer is first tried without discord.py, which must then deal with a failure as if it were its own."""

import asyncio
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from discord.http import Route

from bot.delivery.internals import send_update


async def answer_with(statuses, monkeypatch, requests):
    async def callback(request):
        requests.append((request.path, request.content_type, await request.json()))
        if (status := statuses[len(requests) - 1]) == 204:
            return web.Response(status=status)
        body = b'{"code": 10062, "retry_after": 0.05}'
        return web.Response(status=status, body=body, headers={"Via": "proxy", "Content-Type": "application/json"})

    api = web.Application()
    api.router.add_post("/api/v10/interactions/7/secret/callback", callback)
    async with TestServer(api) as server, aiohttp.ClientSession() as session, asyncio.timeout(10):
        monkeypatch.setattr(Route, "BASE", str(server.make_url("/api/v10")))
        client = SimpleNamespace(http=SimpleNamespace(_HTTPClient__session=session))
        await send_update(SimpleNamespace(id=7, token="secret", client=client), "♠")


@pytest.mark.parametrize("statuses", [[204], [429, 204], [500, 204]])
async def test_the_same_answer_is_sent_until_it_is_taken(monkeypatch, statuses):
    await answer_with(statuses, monkeypatch, requests := [])
    assert requests == [requests[0]] * len(statuses)
    assert requests[0][2]["data"]["content"] == "♠"


async def test_a_refused_answer_is_not_sent_again(monkeypatch):
    with pytest.raises(discord.NotFound, match="10062"):
        await answer_with([404], monkeypatch, requests := [])
    assert len(requests) == 1
