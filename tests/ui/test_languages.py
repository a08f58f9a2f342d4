import asyncio
import shutil

import discord
import pytest
import simcord.interactions
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from bot.blackjack.chips import CHIP
from bot.casino.settings import Settings
from bot.languages import LANGUAGES, language_of
from bot.ui.words import words
from tests.club import buttons, said
from tests.ui import catalogue, command_limits
from tests.ui.catalogue import forms

OTHERS = [language for language in LANGUAGES if language != "en"]


@pytest.fixture(scope="module")
def wanted():
    return asyncio.run(catalogue.messages())


@pytest.fixture(scope="module")
def commands():
    return asyncio.run(command_limits.translated_commands())


@pytest.fixture
def speak(monkeypatch):
    """SimCord's members always speak English."""
    english = simcord.interactions.base_payload

    def speak(locale):
        def localised(*args, **options):
            record, payload = english(*args, **options)
            return record, payload | {"locale": locale}

        monkeypatch.setattr(simcord.interactions, "base_payload", localised)

    return speak


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_with_the_same_placeholders(wanted, language):
    known = catalogue.read(language)
    assert {(m.id, m.context) for m in known if m.id} == set(wanted), "run python -m tests.ui.catalogue"
    for message in filter(lambda message: message.id, known):
        assert len(forms(message.string)) == (known.num_plurals if message.pluralizable else 1), message.id
        assert not message.fuzzy, message.id
        for text in forms(message.string):
            assert catalogue.fault_in(forms(message.id)[-1], text) is None, message.id


@pytest.mark.parametrize("language", OTHERS)
def test_what_a_message_tells_people_to_type_is_read_in_their_language(language):
    translated = [message for message in catalogue.read(language) if message.id and not message.pluralizable]
    assert [each for m in translated for each in catalogue.unreadable_examples(m.id, m.string, language)] == []
    assert catalogue.unreadable_examples('Try "in 2h".', "„bald“ « 20:00 »", language) == ["bald"]


def test_commands_keep_to_discords_limits(commands):
    assert list(command_limits.faults(commands)) == []


def test_a_commands_size_is_that_of_the_longest_translation_of_each_field():
    command = {"name": "a", "name_localizations": {"de": "abc"}, "description": "de"}
    command |= {"description_localizations": {"fr": "defg"}, "options": [{"name": "h", "description": "i"}]}
    assert command_limits.size(command) == len("abc" + "defg" + "h" + "i")


@pytest.mark.parametrize("language", OTHERS)
def test_a_message_names_a_command_as_its_reader_sees_it(commands, language):
    locale = next(locale.value for locale in discord.Locale if language_of(locale.value) == language)
    names = {command_limits.in_locale(command, "name", locale) for command in commands}
    texts = " ".join(text for message in catalogue.read(language) if message.id for text in forms(message.string))
    assert {"blackjack"} < catalogue.commands_named_in(texts) <= names


@pytest.mark.parametrize(
    ("locale", "language"),
    [("es-ES", "es"), ("es-419", "es"), ("pt-BR", "pt-BR"), ("en-GB", "en"), ("de", "de"), ("ja", None), ("", None)],
)
def test_each_of_discords_locales_reaches_its_language(locale, language):
    assert language_of(locale) == language


def test_one_command_starts_a_language(tmp_path, monkeypatch, wanted):
    shutil.copy(catalogue.VOCABULARIES / "en.toml", tmp_path)
    monkeypatch.setattr(catalogue, "CATALOGUES", tmp_path)
    monkeypatch.setattr(catalogue, "VOCABULARIES", tmp_path)
    catalogue.start("uk")
    catalogue.write("uk", known := catalogue.updated(catalogue.read("uk"), wanted))
    assert catalogue.untranslated(known) == len(wanted)
    assert catalogue.read("uk")["{count} chip"].string == ("", "", "")
    assert (tmp_path / "uk.toml").exists()
    with pytest.raises(SystemExit, match="Discord has no language"):
        catalogue.start("eo")


@pytest.mark.parametrize(
    ("language", "turn", "moves", "net"),
    [
        ("de", "Ann ist dran: 20", ["Karte", "Keine Karte"], "1.025"),
        ("cs", "Ann hraje: 20", ["Karta", "Stát"], "1\xa0025"),
    ],
)
async def test_a_table_speaks_the_servers_language(club, language, turn, moves, net):
    await club.boss.ask("casino settings", language=language)
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet(25)
    assert turn in club.shows()
    assert buttons(club.table())[3:5] == moves
    assert "You have no hand" in said(await club.bob.press(moves[0]))
    await club.ann.press(moves[1])
    assert net in club.shows()


@pytest.mark.parametrize(
    ("locale", "bankroll", "word"),
    [
        ("de", "Du hast 🪙 1.000 Chips.", "alles"),
        ("cs", "Máš 🪙 1\xa0000 žetonů.", "vše"),
        ("ja", "have 🪙 1,000", "all"),
    ],
)
async def test_a_private_reply_speaks_the_players_language(club, speak, locale, bankroll, word):
    speak(locale)
    club.stack("Ts 9h Kd 8c")
    assert bankroll in await club.ann.ask("bankroll")
    await club.ann.bet(word)
    assert "Ann to play" in club.shows()
    assert club.ann.chips == 500


async def test_an_amount_is_read_in_the_language_of_whoever_typed_it(club, speak):
    await club.rules(maximum="1m")
    speak("es-419")
    club.stack("Ts 9h Kd 8c")
    await club.ann.bet("0,5 mil")
    assert club.ann.chips == 500


def test_czech_counts_its_chips():
    counted = [words("cs").money(amount, Settings()).split(maxsplit=1)[1] for amount in (100, 300, 500, 750)]
    assert counted == ["1 žeton", "3 žetony", "5 žetonů", "7,5 žetonu"]


@given(st.sampled_from(list(LANGUAGES)), st.integers(0, 10**13))
def test_amounts_are_written_as_babel_writes_them(language, amount):
    _ = words(language)
    assert _.chips(amount) == format_decimal(f"{amount // CHIP}.{amount % CHIP:02}", locale=_.locale)


async def test_a_currency_name_that_is_too_long_is_refused_in_the_typists_language(club, speak):
    speak("de")
    assert "Kürze es auf 20 Zeichen" in await club.boss.ask("casino settings", currency_name="Taler" * 5)
