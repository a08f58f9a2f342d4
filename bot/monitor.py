"""The optional /health and /metrics endpoints. Figures are read at a scrape, so a click pays for none."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.client import Croupier


class _Figures(Collector):
    def __init__(self, bot: Croupier) -> None:
        self._bot = bot

    def collect(self) -> Iterator[Metric]:
        bot, store = self._bot, self._bot.casino.store
        interactions = CounterMetricFamily(
            "croupier_interactions", "Interactions, by what became of them", labels=["kind"]
        )
        for kind, count in bot.tally.items():
            interactions.add_metric([kind], count)
        yield interactions
        yield CounterMetricFamily("croupier_commits", "Durable commits", store.commits)
        yield GaugeMetricFamily("croupier_database_writable", "1 unless the last write failed", store.healthy)
        yield GaugeMetricFamily("croupier_tables", "Tables in memory", len(bot.casino.sessions))
        yield GaugeMetricFamily("croupier_tasks", "asyncio tasks", len(asyncio.all_tasks()))
        yield GaugeMetricFamily("croupier_servers", "Servers that the bot is in", len(bot.guilds))
        yield GaugeMetricFamily("croupier_shards_connected", "Shards that are connected", len(bot.connected))


@asynccontextmanager
async def monitor(bot: Croupier) -> AsyncIterator[None]:
    registry = CollectorRegistry()
    registry.register(_Figures(bot))
    ProcessCollector(registry=registry)

    async def health(request: web.Request) -> web.Response:
        if len(bot.connected) < len(bot.shard_ids or range(bot.shard_count or 1)):
            return web.Response(status=503, text="not connected to Discord\n")
        if not bot.casino.store.healthy:
            return web.Response(status=503, text="the database cannot be written\n")
        return web.Response(text="ok\n")

    async def metrics(request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, bot.config.monitor.host, bot.config.monitor.port).start()
        yield
    finally:
        await runner.cleanup()
