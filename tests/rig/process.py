"""The bot as a process of its own, pointed at the stand-in."""

import asyncio
import os
import re
import socket
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from bot.store import audit
from bot.store.connections import reading
from tests.rig.standin import TOKEN

ROOT = Path(__file__).parents[2]
CROUPIER = (sys.executable, "-m", "bot")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def until(condition, seconds=30, what="the condition", every=0.02):
    deadline = time.monotonic() + seconds
    while not (met := condition()):
        assert time.monotonic() < deadline, f"{what} did not hold within {seconds} s"
        await asyncio.sleep(every)
    return met


class Bot:
    def __init__(self, discord, folder, name="croupier", command=(*CROUPIER, "run"), **settings):
        self.discord, self.command, self.folder = discord, command, Path(folder)
        self.database, self.log_file = self.folder / f"{name}.db", self.folder / f"{name}.log"
        self.settings = {"api_base": discord.api_base, "database": self.database, "card_emojis": False}
        # Scripted players tap as soon as they see a reply.
        self.settings |= {"double_tap_seconds": 0} | settings
        self.process = None

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("CROUPIER_")}
        own = {f"CROUPIER_{key.upper()}": str(value) for key, value in self.settings.items()}
        # The empty config file keeps the settings of whoever runs this out of it.
        (self.folder / "empty.toml").touch()
        own |= {"DISCORD_TOKEN": TOKEN, "CROUPIER_CONFIG": str(self.folder / "empty.toml"), "PYTHONPATH": str(ROOT)}
        return inherited | own

    async def launch(self):
        with self.log_file.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command, env=self.environment, stdout=log, stderr=log, cwd=self.folder
            )

    async def start(self):
        before = set(self.discord.gateway.sockets.values())
        await self.launch()
        await until(
            lambda: set(self.discord.gateway.sockets.values()) - before or self.process.returncode is not None, 60
        )
        assert self.process.returncode is None, self.log

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.process.wait()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *error):
        await self.kill()

    async def run(self, *arguments, typed="", **environment):
        """Another `croupier` command with the same settings. Returns its status and all that it printed."""
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *CROUPIER, *map(str, arguments), env=self.environment | environment, stdin=pipe, stdout=pipe, stderr=pipe
        )
        try:
            printed = await asyncio.wait_for(process.communicate(typed.encode()), 60)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
        return process.returncode, b"".join(printed).decode()

    @property
    def log(self):
        return self.log_file.read_text("utf-8")

    def errors(self):
        return re.findall(r"^.*(?: ERROR | CRITICAL |Traceback).*", self.log, re.MULTILINE)

    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    def query(self, statement, *values):
        with reading(self.database) as db:
            return db.execute(statement, values).fetchall()

    def faults(self):
        with reading(self.database) as db:
            return list(audit.faults(db))
