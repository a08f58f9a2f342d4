"""A server on SimCord with the real bot and a real database, driven as its members would."""

import re

import discord
from simcord.actors import _component_interaction
from simcord.components import walk_components
from simcord.results import ResponseMessage

from bot.blackjack import shoe
from bot.blackjack.cards import DECK, deck_without
from bot.blackjack.chips import CHIP
from bot.client import Croupier
from bot.store import audit
from bot.store.connections import reading
from bot.ui.table.message import TABLE_ID
from cogs.all import COGS


def parts(message):
    return list(walk_components(message.components))


def text(message):
    """What a reader sees, with markdown's emphasis and the suits' variation selectors dropped."""
    said = [message.content, *(part["content"] for part in parts(message) if part["type"] == 10)]
    return re.sub(r"(?<!\\)(\*\*|`)|\ufe0e", "", "\n".join(filter(None, said)))


def buttons(message, enabled=True):
    """Their labels, without any price."""
    shown = [part for part in parts(message) if part["type"] == 2 and not (enabled and part.get("disabled"))]
    return [part["label"].partition(" · ")[0] for part in shown]


def button(message, label):
    found = [part for part in parts(message) if label in (name := part.get("label", ""), name.partition(" · ")[0])]
    assert found, f"no {label} among {buttons(message)} in {text(message)}"
    return found[0]


def said(result):
    """The private line that an action was answered with."""
    message = result.followups[-1] if result.followups else result.response
    assert message.ephemeral, text(message)
    return text(message)


class Member:
    def __init__(self, club, actor):
        self.club, self.actor, self.id, self.mention = club, actor, actor.id, actor.mention

    async def slash(self, command, /, where=None, **options):
        options = {name: value.actor if isinstance(value, Member) else value for name, value in options.items()}
        return await self.actor.slash(where or self.club.channel, command, **options)

    async def ask(self, command, /, **options):
        return said(await self.slash(command, **options))

    async def bet(self, amount, where=None):
        return await self.slash("blackjack", where, bet=str(amount))

    async def sit(self, where=None):
        return await self.slash("blackjack", where)

    async def press(self, label, on=None):
        on = on or self.club.table()
        return await self.actor.click(on, custom_id=button(on, label)["custom_id"])

    def own_tables(self, where=None):
        """The copies of a private table that this member can see, oldest first."""
        return [message for message in self.club.tables(where, self.id) if message.ephemeral]

    @property
    def own(self):
        return self.own_tables()[-1]

    async def play(self, label):
        """Presses a button of their private table."""
        return await self.press(label, self.own)

    async def panel(self, where=None):
        """The private one behind the table's More… button."""
        table = self.club.table(where)
        return (await self.press("More…" if "More…" in buttons(table) else "Join / more…", table)).response

    async def choose(self, label, **values):
        """Presses a button of the panel, and fills in its form if there are `values`."""
        panel = await self.panel()
        return await (self.fill(label, panel, **values) if values else self.press(label, panel))

    async def leave(self):
        panel = await self.panel()
        await self.press("Leave", panel)
        if "Leave now" in buttons(panel):
            await self.press("Leave now", panel)

    async def fill(self, label, on=None, **values):
        shown = await self.press(label, on)
        assert shown.modal, said(shown)
        return await self.actor.submit_modal(shown, {name.lstrip("_"): value for name, value in values.items()})

    async def press_unseen(self, custom_id, on=None):
        """A click from a client that still shows a button which the message no longer has."""
        on = on or self.club.table()
        stored = self.club.env.backend.get_message(on.channel_id, on.id)
        return await _component_interaction(self.actor, stored, {"custom_id": custom_id, "component_type": 2})

    @property
    def chips(self):
        rows = self.club.query("SELECT balance FROM accounts WHERE kind = 'wallet' AND owner = ?", self.id)
        return rows[0][0] / CHIP if rows else None


class Club:
    def __init__(self, env, config, monkeypatch):
        self.env, self.config, self._stacked = env, config, []
        # The greeting has tests of its own, which restart the bot.
        env.bot.extra_events.pop("on_new_server", None)
        self.guild = env.create_guild("Friday Club")
        self.channel = self.guild.create_text_channel("blackjack")
        self.ann, self.bob, self.cy = map(self.member, ["Ann", "Bob", "Cy"])
        self.boss = self.member("Boss", manage_guild=True)
        self._shuffle = shoe.shuffle
        monkeypatch.setattr(shoe, "shuffle", self._stacked_shuffle)

    def _stacked_shuffle(self, seed, salt, decks, pack, deck_size):
        deck = DECK if deck_size == len(DECK) else deck_without("T")
        top = bytes(deck.index(card) for card in self._stacked if card in deck)
        return top + self._shuffle(seed, salt, decks, pack, deck_size)[len(top) :]

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        """By the bot's clock."""
        with self.env._bot_scope():
            return self.bot.casino.clock()

    def member(self, name, roles=(), **permissions):
        if permissions:
            roles = [*roles, self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
        return Member(self, self.guild.add_member(self.env.create_user(name), roles=roles))

    def stack(self, cards):
        """Lays these cards on top of every shoe, under those that were stacked before."""
        self._stacked += cards.split()

    async def rules(self, **options):
        assert "Saved" in await self.boss.ask("casino rules", **options)

    def messages(self, where=None, viewer=None):
        """The public ones and the viewer's own, oldest first."""
        stored = self.env.backend.messages.get((where or self.channel).id, {}).values()
        return [ResponseMessage(self.env, m) for m in sorted(stored, key=lambda m: m.id) if m.visible_to(viewer)]

    def tables(self, where=None, viewer=None):
        return [m for m in self.messages(where, viewer) if any(part.get("id") == TABLE_ID for part in parts(m))]

    def table(self, where=None):
        [live] = self.tables(where)
        return live

    def shows(self, where=None):
        return text(self.table(where))

    def custom_id(self, label, where=None):
        return button(self.table(where), label)["custom_id"]

    async def wait(self, seconds):
        await self.env.advance_time(seconds + 0.001)

    async def restart(self, downtime=0):
        """As after a kill: nothing is saved on the way out."""
        old = self.bot
        old.casino.background.stopped = True
        await self.env.advance_time(downtime)
        await old.casino.store.close()
        await self.env.restart_bot(Croupier(self.config, COGS))

    def query(self, statement, *values):
        with reading(self.config.database) as db:
            return db.execute(statement, values).fetchall()

    def faults(self):
        with reading(self.config.database) as db:
            return list(audit.faults(db))
