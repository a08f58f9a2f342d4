"""Time zones as people name them: "Europe/Prague", "new york", "Wien", "GMT+2", "EST"."""

import re
from collections.abc import Iterable
from datetime import timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global

from bot.languages import LANGUAGES
from bot.parsing.phrase import Phrase
from bot.parsing.vocabulary import fold, vocabulary
from bot.refusal import Invalid

# People write EST in July too, so an abbreviation stands for a place, with its daylight saving.
ABBREVIATIONS = {
    name: zone
    for zone, names in {
        "UTC": "utc gmt z",
        "America/New_York": "et est edt eastern",
        "America/Chicago": "ct cst cdt central",
        "America/Denver": "mt mst mdt mountain",
        "America/Los_Angeles": "pt pst pdt pacific",
        "America/Anchorage": "akst akdt",
        "America/Halifax": "ast adt atlantic",
        "America/St_Johns": "nst ndt",
        "America/Sao_Paulo": "brt",
        "Pacific/Honolulu": "hst",
        "Europe/London": "bst uk",
        "Europe/Lisbon": "wet west",
        "Europe/Berlin": "cet cest",
        "Europe/Athens": "eet eest",
        "Europe/Moscow": "msk",
        "Africa/Johannesburg": "sast",
        "Africa/Lagos": "wat",
        "Africa/Maputo": "cat",
        "Africa/Nairobi": "eat",
        "Asia/Dubai": "gst",
        "Asia/Karachi": "pkt",
        "Asia/Bangkok": "ict",
        "Asia/Kuala_Lumpur": "myt",
        "Asia/Kolkata": "ist",
        "Asia/Jakarta": "wib",
        "Asia/Singapore": "sgt",
        "Asia/Hong_Kong": "hkt",
        "Asia/Manila": "pht",
        "Asia/Tokyo": "jst",
        "Asia/Seoul": "kst",
        "Australia/Perth": "awst",
        "Australia/Adelaide": "acst acdt",
        "Australia/Sydney": "aet aest aedt",
        "Pacific/Auckland": "nzt nzst nzdt",
    }.items()
    for name in names.split()
}
_OFFSET = re.compile(r"(etc/)?(?:utc|gmt)? ?([+−–-]) ?([0-9]{1,2})(?::?(00|30|45)|[.,](5))?")
_WITH_A_TIME = re.compile(
    r"""(?<![a-z])(?:utc|gmt)\ ?[+−–-]\ ?[0-9]{1,2}(?::?[0-9]{2}|[.,]5)?(?![0-9])
      | (?<=:[0-9]{2})\ ?\+[01][0-9]:?[0-9]{2}$""",
    re.VERBOSE,
)
# After a bare time, -09:00 is the end of a span of hours.
_AFTER_AN_ISO_TIME = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:t| (?=.{5}:))[0-9:.]{5,12} ?(-[01][0-9]:?[0-9]{2})$")
# The other regions have zones named Christmas, Easter and Reunion.
_REGIONS = ("Africa/", "America/", "Asia/", "Australia/", "Europe/", "Pacific/Auckland", "Pacific/Honolulu")
_MOST_WORDS = 4
_MOSCOW_HOURS = 3


def parse_zone(typed: str, languages: Iterable[str] = LANGUAGES) -> str:
    """The name to store and show, which parses to itself. A language is loaded only if English does not know the name.

    >>> [parse_zone(typed) for typed in ("prague", "EST", "GMT+2")]
    ['Europe/Prague', 'America/New_York', 'UTC+02:00']
    """
    key = _key(typed)
    if (offset := _offset(key)) is not None:
        return str(timezone(offset))
    place = re.sub(r"(?: standard| daylight| summer)? time$", "", key)
    if zone := ABBREVIATIONS.get(place) or _zones().get(place) or _cities().get(place):
        return zone
    for language in languages:
        if zone := _places(language).get(place):
            return zone
    raise Invalid("{typed} is not a time zone. Name a city, such as Europe/Prague.", typed=typed)


@lru_cache
def zone_of(name: str) -> tzinfo:
    """For a name that `parse_zone` gave."""
    offset = _offset(_key(name))
    return ZoneInfo(name) if offset is None else timezone(offset)


def suggest_zones(typed: str, languages: Iterable[str] = LANGUAGES) -> list[str]:
    """How this would be read, then the zones whose names hold it."""
    wanted = _key(typed)
    similar = [zone for key, zone in _zones().items() if wanted in key and "/" in key and not key.startswith("etc/")]
    try:
        return list(dict.fromkeys([parse_zone(typed, languages), *similar]))
    except Invalid:
        return similar


def take_zone(phrase: Phrase, language: str) -> tzinfo | None:
    """From a time that is not glossed yet."""
    if found := _AFTER_AN_ISO_TIME.search(phrase.rest):
        phrase.rest = phrase.rest[: found.start(1)]
        return zone_of(parse_zone(found[1], ()))
    if found := phrase.take(_WITH_A_TIME):
        return zone_of(parse_zone(found[0], ()))
    words = list(re.finditer(r"[^\W\d]+(?:/[^\W\d]+)*", phrase.rest))
    for count in range(_MOST_WORDS, 0, -1):
        for first, last in zip(words, words[count - 1 :], strict=False):
            before, name = phrase.rest[: first.start()], phrase.rest[first.start() : last.end()]
            if zone := _named_in_a_time(name, phrase, language, is_first=not before):
                phrase.rest = f"{before} , {phrase.rest[last.end() :]}"
                # Russia counts its zones from Moscow's: "мск+2".
                if zone == "Europe/Moscow" and (hours := phrase.take(r", +(\+ ?[1-9]|-1)$")):
                    return timezone(timedelta(hours=_MOSCOW_HOURS + int(hours[1].replace(" ", ""))))
                return zone_of(zone)
    return None


def _named_in_a_time(name: str, phrase: Phrase, language: str, is_first: bool) -> str | None:
    if name in ABBREVIATIONS:
        # "PT" is a zone, though "pt" is Friday in Polish, "et" is "and" in French, and "čt" is Thursday in Czech.
        is_a_word = name in phrase.vocabulary.times.meanings
        in_capitals = re.search(rf"(?<![^\W\d]){name.upper()}\b(?! [^\W\d]*[A-Z]{{2}})", phrase.typed) is not None
        is_a_zone = (in_capitals and not is_first) if is_a_word else (in_capitals or not is_first)
        return ABBREVIATIONS[name] if is_a_zone and name in phrase.typed.casefold() else None
    if "/" in name:
        return _zones().get(name)
    place = _places(language).get(name) or _cities().get(name, "")
    return place if place.startswith(_REGIONS) and name not in phrase.vocabulary.times.meanings else None


def _key(name: str) -> str:
    return fold(name.replace("_", " "))


def _offset(key: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(key)):
        return None
    offset = timedelta(hours=int(found[3]), minutes=30 if found[5] else int(found[4] or 0))
    # In the zone database, Etc/GMT+2 is two hours behind UTC.
    if (found[2] == "+") == bool(found[1]):
        offset = -offset
    return offset if timedelta(hours=-12) <= offset <= timedelta(hours=14) else None


@cache
def _zones() -> dict[str, str]:
    return {_key(zone): zone for zone in sorted(available_timezones())}


@cache
def _cities() -> dict[str, str]:
    return {key.rpartition("/")[2]: zone for key, zone in reversed(_zones().items())}


@cache
def _places(language: str) -> dict[str, str]:
    own = vocabulary(language)
    cities = {_key(names["city"]): zone for zone, names in own.locale.time_zones.items() if "city" in names}
    # Georgia is a state too.
    countries = {
        _key(own.locale.territories[country]): zones[0]
        for country, zones in get_global("territory_zones").items()
        if len(zones) == 1 and country in own.locale.territories and country not in ("GE", "001")
    }
    return {place: zone for place, zone in (countries | cities).items() if _key(zone) in _zones()} | own.zones
