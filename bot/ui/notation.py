"""How one message is drawn: in which language, with which cards, and how briefly."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from bot.blackjack.cards import Card
from bot.blackjack.chips import Player
from bot.casino.settings import Settings
from bot.ui.cards import BARE, TEXT
from bot.ui.names import NAME_LENGTH, abridged, plain, told_apart
from bot.ui.widths import narrowed
from bot.ui.words import Words
from bot.value import Value, replace

T = TypeVar("T")

# In pixels. The first leaves a phone's line room for a badge, four cards and a result.
NAME_WIDTHS = 92, 44


class Notation(Value):
    words: Words
    settings: Settings
    faces: dict[Card, str]
    names: dict[Player, str]
    brief: bool = False
    mentions: dict[int, Player | None] | None = None  # who sat where in a record, which keeps no names
    badges: dict[Player, str] | None = None
    memory: dict[object, tuple[object, Any]] | None = None  # of what one live message drew in this notation

    def remembered(self, slot: object, draw: Callable[..., T], *facts: object) -> T:
        """`draw(self, *facts)`. A click changes little of a table, so most of it is as it was drawn last."""
        if self.memory is None:
            return draw(self, *facts)
        last = self.memory.get(slot)
        if last is None or last[0] != facts:
            last = self.memory[slot] = facts, draw(self, *facts)
        drawn: T = last[1]
        return drawn

    def briefer(self) -> Iterator["Notation"]:
        """This notation with a table's short names, then ever shorter ones, for what does not fit a message."""
        usual, narrowest = NAME_WIDTHS
        # Not the notation itself: it holds this memory, and an idle process would not collect the cycle.
        yield (short := replace(self, names=self.remembered("names", _short_names, usual)))
        yield replace(short, faces=TEXT, memory=None)
        yield replace(short, faces=BARE, brief=True, badges=None, memory=None)
        yield replace(self, names=_short_names(self, narrowest), faces=BARE, brief=True, badges=None, memory=None)

    def cards(self, cards: tuple[Card, ...]) -> str:
        # A card's emoji has a margin of its own.
        between = "" if cards and self.faces[cards[0]][0] == "<" else " "
        return between.join(map(self.faces.__getitem__, cards))

    def name(self, player: Player) -> str:
        if self.mentions and (user := self.mentions[player]):
            return f"<@{user}>"
        return _shown(self.names.get(player) or self.words("Former player"))

    def badged(self, player: Player) -> str:
        """The name in bold, after any badge."""
        badge = self.badges.get(player) if self.badges else None
        return f"{badge or ''}**{self.name(player)}**"

    def chips(self, amount: int) -> str:
        return self.words.roughly(amount) if self.brief else self.words.chips(amount)

    def signed(self, amount: int) -> str:
        return self.words.signed(amount, self.brief)


@lru_cache(maxsize=16384)
def _shown(name: str) -> str:
    # A name that is abridged already may have a number after it.
    return plain(abridged(name, NAME_LENGTH + len(" #10")))


def _short_names(notation: Notation, width: int) -> dict[Player, str]:
    short = {player: narrowed(abridged(name, NAME_LENGTH), width) for player, name in notation.names.items()}
    return told_apart(short)
