"""About how much room text takes on a phone, so that a table can choose words that fit their line.

The figures are pixels, measured in Noto Sans on a screen 390 wide. Discord's own font is a little narrower.
"""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.ui.names import abridged

LINE = 302
SMALL = "-# "
SMALL_SCALE, BOLD_SCALE = 14 / 16, 1.07
EMOJI, COUNTDOWN = 22, 98
LINE_HEIGHT, SMALL_HEIGHT, HEADING_EXTRA = 22.7, 19.3, 10

_NARROW = dict.fromkeys(" .,:;·'!|iljIí\xa0\u202f", 4.2) | dict.fromkeys("()frt-/", 5.8) | dict.fromkeys("_scz?", 7.6)
_WIDE = dict.fromkeys("mwMW…→↳@%жмшщыюЖМШЩЫЮ", 14.0) | dict.fromkeys("0123456789+−±aekvxy", 9.1)
_KNOWN = _NARROW | _WIDE | {"\\": 0.0, "*": 0.0, "`": 2.0}
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_EMOJI_CODE, _COUNTDOWN_CODE = re.compile(r"<a?:[^>]+>"), re.compile(r"<t:[^>]+>")


def width(text: str) -> float:
    """Of one line of markdown. All digits are equally wide, and all emojis, so most lines have been measured before."""
    if "<" in text:
        text = _EMOJI_CODE.sub("🃏", text)
    return _width(text.encode().translate(_ZEROS))


@lru_cache(maxsize=8192)
def _width(encoded: bytes) -> float:
    text = encoded.decode()
    if text.startswith(SMALL):
        return width(text[len(SMALL) :]) * SMALL_SCALE
    letters, countdowns = _COUNTDOWN_CODE.subn("", text)
    runs = letters.split("**")
    plain, bold = sum(map(_letter, "".join(runs[::2]))), sum(map(_letter, "".join(runs[1::2])))
    return countdowns * COUNTDOWN + plain + bold * BOLD_SCALE


@lru_cache(maxsize=4096)
def _letter(letter: str) -> float:
    if letter in _KNOWN:
        return _KNOWN[letter]
    category = unicodedata.category(letter)
    if category in ("Cf", "Mn", "Me"):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return EMOJI if category == "So" else 16
    return 11 if category in ("Lu", "So") else 9.7


def height(text: str) -> float:
    """Of lines that do not wrap."""
    lines, small = text.count("\n") + 1, text.count(SMALL)
    return (lines - small) * LINE_HEIGHT + small * SMALL_HEIGHT + text.count("## ") * HEADING_EXTRA


def lines_taken(text: str) -> int:
    return math.ceil(width(text) / LINE)


def fitting(*choices: str) -> str:
    """The first that fits a line, or else the last."""
    for line in choices[:-1]:
        if width(line) <= LINE:
            return line
    return choices[-1]


def small_print(items: Iterable[str], between: str = " · ") -> list[str]:
    """As many to a line as fit, so that no item is broken in two."""
    lines: list[str] = []
    room = 0.0
    for item in items:
        needed = width(between + item) * SMALL_SCALE
        if needed <= room:
            lines[-1] += between + item
            room -= needed
        else:
            lines.append(SMALL + item)
            room = LINE - width(item) * SMALL_SCALE
    return lines


@lru_cache(maxsize=16384)
def narrowed(name: str, most: int) -> str:
    """Abridged until it is at most this wide in bold."""
    shorter = (abridged(name, length) for length in range(most // 4, 3, -1))
    return next((short for short in shorter if sum(map(_letter, short)) * BOLD_SCALE <= most), abridged(name, 3))
