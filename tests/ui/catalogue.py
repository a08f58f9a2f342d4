"""Collects every message that can reach a player.

`python -m tests.ui.catalogue` brings the catalogues up to date. With `nl` after it, it starts that language.
"""

import ast
import asyncio
import re
import shutil
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from string import Formatter

import discord
from babel import Locale
from babel.messages import Catalog, pofile
from discord import app_commands

from bot.client import Croupier
from bot.config import Config
from bot.delivery.translator import NAMES
from bot.languages import CATALOGUES, ENGLISH, LANGUAGES, VOCABULARIES
from bot.parsing.amounts import parse_amount
from bot.parsing.start_times import parse_duration, parse_start
from bot.refusal import Refusal
from cogs.all import COGS

_QUOTED = r'["„“«]\s*([^"„“”«»]+?)\s*["“”»]'
ROOT = Path(__file__).parents[2]
MARKERS = {"_", "N_", "Refusal", "Invalid", "Unclear", "Unreadable", "public_words", "words", "self"}
# These speak only to the operator, in English.
OPERATOR = (
    "bot/cli/",
    "bot/demo/",
    "bot/config.py",
    "bot/text_files.py",
    "bot/store/copies.py",
    "bot/store/schema.py",
    "bot/store/connections.py",
)
# These refuse only a record that the bot did not write.
RECORDS = ("bot/blackjack/cards.py", "bot/blackjack/record.py", "bot/blackjack/replay.py", "bot/blackjack/shoe.py")


def path_of(language):
    return CATALOGUES / f"{language}.po"


def in_source():
    """Each message, with its context and its file."""
    # Babel's own extractor does not look inside f-strings before Python 3.12.
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        markers = {"N_"} if path.relative_to(ROOT).as_posix().startswith(OPERATOR + RECORDS) else MARKERS
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            texts = [arg.value for arg in call.args if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
            if name == "plural":
                yield tuple(texts[:2]), None, path
            elif name in markers and texts:
                yield texts[0], None, path


async def command_tree():
    bot = Croupier(Config(), COGS)
    for cog in COGS:
        await bot.add_cog(cog(bot))
    return bot.tree


async def _in_commands():
    found = []

    class Listener(app_commands.Translator):
        async def translate(self, string, locale, context):
            found.append((string.message, "name" if context.location in NAMES else None))

    tree = await command_tree()
    for command in tree.get_commands():
        await command.get_translated_payload(tree, Listener())
    return [(text, context) for text, context in found if text not in LANGUAGES.values() and not text[0].isdigit()]


async def messages():
    """Each once, as its text and its context."""
    return list(dict.fromkeys([*((text, context) for text, context, _ in in_source()), *await _in_commands()]))


def read(language):
    with path_of(language).open("rb") as file:
        return pofile.read_po(file)


def write(language, catalogue):
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    with path_of(language).open("wb") as file:
        pofile.write_po(file, catalogue, width=120, ignore_obsolete=True)


def updated(catalogue, wanted):
    template = Catalog()
    for text, context in wanted:
        template.add(text, "" if isinstance(text, str) else ("",) * catalogue.num_plurals, context=context)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def untranslated(catalogue):
    return sum(not all(forms(message.string)) for message in catalogue if message.id)


def fault_in(english, translated):
    """What is wrong with one form of a translation, if anything."""
    if not translated:
        return "it is missing"
    try:
        if _placeholders(translated) != _placeholders(english):
            return f"its placeholders must be {sorted(_placeholders(english))}"
    except ValueError:
        return "a brace is not closed"
    for mark in ("**", "`", "\n"):
        if translated.count(mark) != english.count(mark):
            return f"it must have {mark!r} as often as the English"
    return None


def unreadable_examples(english, translated, language):
    """Times and amounts that a translation tells people to type, and that its vocabulary cannot read."""
    quoted = re.findall(_QUOTED, english)
    if not quoted or not all(_is_read(example, ENGLISH) for example in quoted if "{" not in example):
        return []
    return [each for each in re.findall(_QUOTED, translated) if "{" not in each and not _is_read(each, language)]


def _is_read(example, language):
    for parse in (partial(parse_start, now=datetime(2027, 7, 7, tzinfo=UTC)), parse_duration, parse_amount):
        with suppress(Refusal):
            parse(example, languages=[language])
            return True
    return False


def commands_named_in(text):
    return set(re.findall(r"(?<![^\s`(*])/([^\W\d][\w-]+)", text))


def _placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def start(language):
    """An empty catalogue, and English's vocabulary to write over."""
    tags = {tag for locale in discord.Locale for tag in (locale.value, locale.value.partition("-")[0])}
    if language not in tags:
        sys.exit(f"Discord has no language {language}. It has {', '.join(sorted(tags))}.")
    locale = Locale.parse(language, sep="-")
    if not (vocabulary := VOCABULARIES / f"{language}.toml").exists():
        shutil.copy(VOCABULARIES / f"{ENGLISH}.toml", vocabulary)
    about = {"project": "Croupier", "version": "", "msgid_bugs_address": "-", "last_translator": "-"}
    heading = f"# {locale.english_name} for Croupier."
    write(language, Catalog(locale, header_comment=heading, language_team=language, fuzzy=False, **about))


if __name__ == "__main__":
    wanted = asyncio.run(messages())
    for language in sys.argv[1:] or [language for language in LANGUAGES if language != ENGLISH]:
        if not path_of(language).exists():
            start(language)
        write(language, known := updated(read(language), wanted))
        print(f"{path_of(language).relative_to(ROOT)}: {untranslated(known)} to translate")
