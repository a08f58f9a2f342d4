"""Start times as people type them: "20:00", "in 2h", "friday 8pm ET", "zítra v 18:30", "amanhã às 20h".

A time is read in one language at a time. Each part is taken out of it in turn, and what is left refuses it.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from babel.dates import format_skeleton, format_time

from bot.languages import LANGUAGES, then_english
from bot.parsing.dates import Days, take_date, take_days, take_distance, take_short_date
from bot.parsing.phrase import Phrase, Unclear, Unreadable
from bot.parsing.time_zones import take_zone
from bot.parsing.times_of_day import (
    regularise,
    since_midnight,
    take_bare_clock,
    take_marked_clock,
    take_part_of_day,
)
from bot.parsing.vocabulary import fold, vocabulary
from bot.parsing.waits import seconds_in
from bot.refusal import Refusal

LONGEST = 100
FURTHEST = timedelta(days=366)
# A suggestion's name goes on after this, and some clients send the name in place of the value.
NOTE = " · "
# Offered for a day that comes with no time.
USUAL_HOURS = (18, 20)
# "In 2" is as likely to be hours as minutes.
FEWEST_MINUTES = 5

_FRACTIONS = {"¼": "25", "½": "5", "¾": "75"}


def parse_start(text: str, now: datetime, languages: Iterable[str] = ()) -> datetime | None:
    """The next such time in `now`'s time zone, or None for "when full".

    It is read in the first of `languages` that can read it, or else in English.
    """
    assert now.tzinfo
    text, order = text.partition(NOTE)[0], then_english(languages)
    folded = _folded(text)
    if stamp := re.fullmatch(r"<t:([0-9]{10})(?::[a-z])?>", folded):
        return _the_one([datetime.fromtimestamp(int(stamp[1]), UTC)], text, now, order[0])
    # "10. Oktober" is no English, but it can be only one day, whoever pastes it.
    others = [language for language in LANGUAGES if re.search(r"\b[0-9]{1,2}\. [^\W\d]{3}", folded)]
    for language in [*order, *others]:
        with suppress(Unreadable):
            readings = _readings(Phrase(folded, text, vocabulary(language)), now, language)
            return None if readings is None else _the_one(readings, text, now, order[0])
    raise Unreadable(text)


def parse_duration(text: str, languages: Iterable[str] = ()) -> float:
    """In seconds: "90 min", "a day", "2 Wochen"."""
    with suppress(Unreadable):
        folded = _folded(text.partition(NOTE)[0])
        for language in then_english(languages):
            phrase = Phrase(folded, text, vocabulary(language))
            phrase.gloss()
            if seconds := seconds_in(phrase.rest):
                return seconds
    raise Refusal('"{typed}" is not a length of time. Try "30 min", "6h" or "3d".', typed=text[:80])


def written(start: datetime, now: datetime, language: str) -> str:
    """In a form that reads back as the same time."""
    own, start = vocabulary(language), start.astimezone(now.tzinfo)
    day = format_skeleton("MMMEd" if start.year == now.year else "yMMMEd", start.date(), locale=own.locale)
    return f"{day}, {format_time(start.time(), 'short' if own.twelve_hour else 'HH:mm', locale=own.locale)}"


def _folded(text: str) -> str:
    typed = re.sub("(?:([0-9]+) ?)?([¼½¾])", lambda found: f"{found[1] or 0}.{_FRACTIONS[found[2]]}", text[:LONGEST])
    # Folding would turn 1² into 12.
    if len(text) > LONGEST or any(unicodedata.category(letter) == "No" for letter in typed):
        raise Unreadable(text)
    # A phone copies a message with its markdown escapes.
    return fold(re.sub("[º°ª]", ".", typed.replace("\\", "")).strip(" \"'“”„«»¡¿"))


def _the_one(readings: Sequence[datetime], text: str, now: datetime, language: str) -> datetime:
    ahead = _ahead(readings, now)
    if not ahead and any(start.timestamp() <= now.timestamp() for start in readings):
        raise Refusal("{typed} is in the past. Name a later time.", typed=text)
    if not ahead:
        raise Refusal("{typed} is more than a year away. Name an earlier time.", typed=text)
    if len({start.timestamp() for start in readings}) > 1:
        raise Unclear(
            "{typed} can be read in more than one way. Type the one that you mean: {readings}",
            ahead,
            typed=text,
            readings=" / ".join(written(start, now, language) for start in ahead[:4]),
        )
    return ahead[0]


def _ahead(readings: Iterable[datetime], now: datetime) -> list[datetime]:
    stamps = sorted({start.timestamp() for start in readings})
    within = [stamp for stamp in stamps if 0 < stamp - now.timestamp() <= FURTHEST.total_seconds()]
    return [datetime.fromtimestamp(stamp, now.tzinfo) for stamp in within]


def _readings(phrase: Phrase, now: datetime, language: str) -> list[datetime] | None:
    if phrase.vocabulary.times.gloss(phrase.rest) == "FULL":
        return None
    zone = take_zone(phrase, language)
    phrase.replace(r"(?<=[0-9]{4}-[0-9]{2}-[0-9]{2})t(?=[0-9])", " ")
    phrase.gloss()
    if not zone:
        _check_date_or_time(phrase, now)
    # "D'ici 20h" is by eight as well as in twenty hours.
    phrase.replace(r"WITHIN(?= (?:1[3-9]|2[0-3])(?: H\b|:))", "PERHAPS IN")
    phrase.replace("WITHIN", "IN")
    if word := re.search(r"PERHAPS (\w+)", phrase.rest):
        either = [phrase.rest.replace(word[0], meaning) for meaning in (word[1], "")]
        if readings := _of_each(either, phrase, now, zone):
            return readings
    return _as_a_wait_or_a_time(phrase, now, zone)


def _as_a_wait_or_a_time(phrase: Phrase, now: datetime, zone: tzinfo | None) -> list[datetime]:
    waits = [] if zone else _waits(phrase)
    after_waiting = [now.astimezone(UTC) + min(timedelta(seconds=seconds), 2 * FURTHEST) for seconds in waits]
    if phrase.vocabulary.h_is_clock and re.search(r"(?:DAYS|WEEKS) (?:, )?(?:1[3-9]|2[0-3]) H\b", phrase.rest):
        # "Dans 2 jours 20h" is no wait of 68 hours.
        return _on_the_calendar(phrase, now, zone)
    # Alone, "20h" and "1h30" are times of day too.
    if not (clock := re.fullmatch(r"([01]?[0-9]|2[0-4])(?:\.[0-9]{2})? H(?: [0-5][0-9]( MINUTES)?)?", phrase.rest)):
        return after_waiting or _on_the_calendar(phrase, now, zone)
    if (phrase.vocabulary.h_is_clock or "." in clock[0]) and (int(clock[1]) > 12 or clock[1].startswith("0")):
        return _on_the_calendar(phrase, now, zone)
    return after_waiting if clock[2] and waits else after_waiting + _on_the_calendar(phrase, now, zone)


def _of_each(glosses: Iterable[str], phrase: Phrase, now: datetime, zone: tzinfo | None) -> list[datetime]:
    """The readings of those ways to take a phrase that make sense."""
    readings = []
    for gloss in glosses:
        with suppress(Refusal):
            readings += _as_a_wait_or_a_time(Phrase(gloss.strip(), phrase.typed, phrase.vocabulary), now, zone)
    return readings


def _check_date_or_time(phrase: Phrase, now: datetime) -> None:
    """Refuses "16.01", and "saturday 17" if the 17th is a Saturday."""
    said = re.fullmatch(r"((?:THE )?WEEKDAY[0-6] (?:, )?)?(0?[1-9]|[12][0-9]|3[01])(?:\.(0[1-9]|1[0-2]))?", phrase.rest)
    if not said or not (said[1] or said[3]):
        return
    weekday, day, month = said.groups("")
    on = f"{day}.{month}." if month else f"{day} TH"
    as_a_date = _of_each([f"{weekday}{on} {USUAL_HOURS[-1]}:00"], phrase, now, None)
    if as_a_date or not weekday:
        raise Unclear(
            "{typed} could be a date or a time. Write a time with a colon, as in 20:00.",
            _ahead(as_a_date + _of_each([phrase.rest.replace(".", ":")], phrase, now, None), now),
            typed=phrase.typed,
        )


def _waits(phrase: Phrase) -> list[float]:
    """Each number of seconds that it can mean, if it is a time from now."""
    # Russian's "minutes in 10" is in about ten.
    gloss = re.sub(r"^(MINUTES|HOURS|H) IN ([0-9]+)$", r"IN \2 \1", phrase.rest)
    # "After 8" is no wait, as it has no unit.
    gloss = re.sub(r"^AFTER (?=.*[A-Z])", "IN ", gloss)
    said = re.fullmatch(r"(?:TODAY )?(?:IN |\+ ?)(.+?)(?: LATER)?|(.*[A-Z].*) LATER", gloss)
    if not said:
        # With no "in", 1:30, "2000 hours" and "ore 20" are times of day.
        is_wait = re.match(r"(?![0-9]+:|[0-9]{4} H)(?:[0-9]|HALF|H(?:OURS)? AND)", phrase.rest)
        seconds = seconds_in(phrase.rest) if is_wait else None
        return [seconds] if seconds else []
    wait = said[1] or said[2]
    if re.fullmatch("[0-9]{1,3}", wait):
        return [int(wait) * 60] if int(wait) >= FEWEST_MINUTES else [int(wait) * 60, int(wait) * 3600]
    # "1.30h" is written for an hour and a half too.
    either = [wait, re.sub(r"^([0-9])[.,](15|30|45) (?:H|HOURS)$", r"\1:\2", wait)]
    return [seconds for seconds in map(seconds_in, either) if seconds is not None]


def _on_the_calendar(phrase: Phrase, now: datetime, zone: tzinfo | None) -> list[datetime]:
    here = now.astimezone(zone or now.tzinfo)
    phrase.replace("SAME", f"{here:%I:%M} {'AM' if here.hour < 12 else 'PM'}")
    regularise(phrase)
    part = take_part_of_day(phrase)
    distance = take_distance(phrase)
    on, in_figures = take_date(phrase)
    clock = take_marked_clock(phrase)
    on = on or take_short_date(phrase, has_clock=clock is not None)
    clock = clock or take_bare_clock(phrase)
    days = take_days(phrase, on, in_figures, distance)
    # "Ore 20" and "saat 20" have a word for the hour before it.
    if re.sub(r"\b(?:AT|THE|H|HOURS)\b|[,. ]", "", phrase.rest) or not (clock or days.are_named):
        raise Unreadable(phrase.typed)
    if clock is None:
        usual = [timedelta(hours=hour) for hour in USUAL_HOURS]
        raise Unclear(
            "{typed} has no time of day. Add one, such as 20:00.",
            _ahead(_starts(days, usual, here, phrase.typed), now),
            typed=phrase.typed,
        )
    offsets = since_midnight(clock, part, in_figures or not phrase.vocabulary.twelve_hour, phrase.typed)
    if offsets[0] > timedelta(hours=24, minutes=59) or (offsets[0].days and here.hour < 6):
        offsets = _in_the_small_hours(offsets[0], days, part.follows, here)
    starts = _starts(days, offsets, here, phrase.typed)
    # In the afternoon, "today at 8" has only one reading left.
    return (_ahead(starts, now) or starts) if days.days == 0 else starts


def _in_the_small_hours(offset: timedelta, days: Days, night_follows: bool, here: datetime) -> list[timedelta]:
    """For a time after midnight that was given as a time of the night before."""
    same_day = offset - timedelta(days=1)
    if days.days == 0 or not days.are_named:
        is_this_night = datetime.combine(here.date(), time(), here.tzinfo) + same_day > here
        return [same_day if is_this_night else offset]
    # "Friday night at 1" is on Saturday, but "friday at 1 at night" may not be.
    return [same_day, offset] if night_follows else [offset]


def _starts(days: Days, offsets: list[timedelta], here: datetime, typed: str) -> list[datetime]:
    def start_on(day: date, offset: timedelta) -> datetime:
        return datetime.combine(day, time(), here.tzinfo) + offset

    readings = days.readings(here.date(), typed)
    readings = [dates for dates in readings if days.weekday in (None, dates[0].weekday())]
    if not readings:
        raise Refusal("The weekday and the date in {typed} do not agree. Check them.", typed=typed)
    starts = []
    for dates in readings:
        for offset in offsets:
            each = [start_on(day, offset) for day in dates]
            starts.append(next((start for start in each if start.timestamp() > here.timestamp()), each[0]))
    if all(start.astimezone(UTC).astimezone(here.tzinfo).time() != start.time() for start in starts):
        raise Refusal("The clocks go forward that night, and skip {typed}. Name another time.", typed=typed)
    return starts
