"""The one way that text reaches a player: translated, with numbers in their language's form."""

from functools import cache, lru_cache

from babel import Locale
from babel.numbers import format_compact_decimal, format_decimal, get_decimal_symbol, get_group_symbol

from bot.blackjack.chips import CHIP, Chips
from bot.casino.settings import Channels, Settings, Time
from bot.refusal import Refusal
from bot.ui.catalogues import catalogue
from bot.ui.names import plain


class Words:
    """Call it to translate. By custom it is named `_`, which is how the catalogues find their messages."""

    def __init__(self, language: str) -> None:
        self.language, self.locale = language, Locale.parse(language, sep="-")
        self._catalogue = catalogue(language)
        self._translate = cache(self._catalogue.gettext)
        # A table draws the same few stakes again and again.
        self.chips = lru_cache(maxsize=1024)(self._chips)
        self._point = get_decimal_symbol(self.locale)
        self._group = get_group_symbol(self.locale)

    def __call__(self, message: str, /, **facts: object) -> str:
        text = self._translate(message)
        return text.format(**facts) if facts else text

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        return self._catalogue.ngettext(one, many, count).format(count=self.number(count), **facts)

    def name(self, name: str) -> str:
        """Of a command or one of its options."""
        return self._catalogue.pgettext("name", name)

    def number(self, count: int) -> str:
        return str(count) if -1000 < count < 1000 else f"{count:,}".replace(",", self._group)

    def _chips(self, amount: int) -> str:
        """Exact, where Babel's own formatting would cost more than the rest of a click's text."""
        whole, part = divmod(abs(amount), CHIP)
        text = f"{self.number(whole)}{self._point}{part:02}".rstrip("0") if part else self.number(whole)
        return f"−{text}" if amount < 0 else text

    def signed(self, amount: int, roughly: bool = False) -> str:
        text = self.roughly(amount) if roughly else self.chips(amount)
        return f"+{text}" if amount > 0 else text if amount else "±0"

    def roughly(self, amount: int) -> str:
        """1.2M, where there is no room for every digit."""
        if abs(amount) < 100_000 * CHIP:
            return self.chips(amount)
        return format_compact_decimal(amount // CHIP, locale=self.locale, fraction_digits=1)

    def percent(self, fraction: float, digits: int = 2) -> str:
        return format_decimal(fraction, self._percent(digits), locale=self.locale).replace("-", "−")

    def _percent(self, digits: int) -> str:
        return str(self.locale.percent_formats[None].pattern).replace("0", f"0.{'0' * digits}".rstrip("."))

    def money(self, amount: int, settings: Settings) -> str:
        """An amount in the server's currency."""
        if settings.currency_name:
            text = f"{self.chips(amount)} {plain(settings.currency_name)}"
        elif amount % CHIP:
            text = self("{amount} chips", amount=self.chips(amount))
        else:
            text = self.plural("{count} chip", "{count} chips", amount // CHIP)
        return f"{settings.currency_emoji} {text}".strip()

    def refusal(self, refusal: Refusal) -> str:
        return self(refusal.message, **{name: self._fact(fact) for name, fact in refusal.facts.items()})

    def _fact(self, fact: object) -> str:
        match fact:
            case Chips():
                return self.chips(fact)
            case Time():
                return f"{stamp(fact, 'f')} ({stamp(fact)})"
            case Channels():
                return ", ".join(f"<#{channel}>" for channel in fact)
            case Refusal():
                return self.refusal(fact)
            case int():
                return self.number(fact) if fact >= 10_000 else str(fact)
            case _:
                return plain(str(fact)[:200])


@cache
def words(language: str) -> Words:
    return Words(language)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rstrip()}…"


def stamp(time: float, style: str = "R") -> str:
    """Discord shows this in the reader's time zone, and counts it down with no edit."""
    return f"<t:{int(time)}:{style}>"


def message_url(guild: int, channel: int, message: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}/{message}"
