"""The languages that Croupier speaks: English, and each one that has a catalogue."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

ENGLISH = "en"
CATALOGUES = files("bot") / "ui" / "locales"
VOCABULARIES = files("bot") / "parsing" / "vocabularies"


def _name(language: str) -> str:
    """Babel knows it too, but only by loading all that it has on the language."""
    return str(tomllib.loads((VOCABULARIES / f"{language}.toml").read_text("utf-8"))["name"])


_TRANSLATED = sorted(file.name.removesuffix(".po") for file in CATALOGUES.iterdir() if file.name.endswith(".po"))
# Each one's name for itself, by its tag.
LANGUAGES = {language: _name(language) for language in (ENGLISH, *_TRANSLATED)}


@cache
def language_of(locale: str) -> str | None:
    """Ours for one of Discord's locales, such as es for es-419. None if we do not speak it."""
    return next((tag for tag in (locale, locale.partition("-")[0]) if tag in LANGUAGES), None)


def then_english(languages: Iterable[str]) -> list[str]:
    """The order in which something typed is tried."""
    return list(dict.fromkeys([*languages, ENGLISH]))
