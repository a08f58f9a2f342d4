"""The shape of all that is stored as JSON, as lines of text. `python -m tests.store.shapes` pins a new format.

A line is a field's path with one fact about it. Names of classes and the order of fields are not stored, so they
are left out.
"""

import sys
from dataclasses import is_dataclass
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.blackjack.proof import Proof
from bot.blackjack.record import Record
from bot.casino.settings import Settings
from bot.store.bulletins import Bulletin
from bot.store.documents import VERSION
from bot.store.leagues import LEAGUES
from bot.store.tables import SNAPSHOTS
from bot.store.tournaments import EVENTS
from bot.store.warnings import Posted
from bot.table.cash import CashTable
from bot.tournament.event import Event, Notice
from bot.tournament.heat import Heat
from bot.tournament.league import League
from bot.tournament.run import Run

PINS = Path(__file__).parents[1] / "released/shapes"
# These carry a version, and any change needs an upgrade step.
VERSIONED = {"cash": CashTable, "heat": Heat, "run": Run, "event": Event, "league": League}
# Each codec, with the first format that had it.
CODECS = ((SNAPSHOTS, 1), (EVENTS, 1), (LEAGUES, 2))
# These are never upgraded, so they can only gain optional fields and values.
GROWING = {
    "record": Record,
    "proof": Proof,
    "settings": Settings,
    "notice": Notice,
    "bulletin": Bulletin,
    "warning": Posted,
}
BOUNDS = ("ge", "gt", "le", "lt", "min_length", "max_length", "pattern")


def lines(shapes):
    return {line for name, shape in shapes.items() for line in _describe(name, shape)}


def _describe(path, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        yield from _describe(path, parts[0])
        for note in parts[1:]:
            for bound in note.metadata if isinstance(note, FieldInfo) else [note]:
                yield from (f"{path}: {name} {getattr(bound, name)}" for name in BOUNDS if hasattr(bound, name))
    elif origin in (Union, UnionType):
        for part in parts:
            yield from _describe(path, part)
    elif origin is Literal:
        yield from (f"{path}: {getattr(value, 'value', value)!r}" for value in parts)
    elif origin is tuple and ... not in parts:
        for index, part in enumerate(parts):
            yield from _describe(f"{path}[{index}]", part)
    elif len(parts) == 2 and ... not in parts:
        yield from _describe(f"{path}{{key}}", parts[0])
        yield from _describe(f"{path}{{}}", parts[1])
    elif parts:
        yield from _describe(f"{path}[]", parts[0])
    elif issubclass(kind, Enum):
        # A number says nothing by itself, so its name is pinned with it.
        yield from (f"{path}: {each.value!r}" + f" is {each.name}" * isinstance(each.value, int) for each in kind)
    elif issubclass(kind, msgspec.Struct):
        for field in msgspec.structs.fields(kind):
            yield from _describe(f"{path}.{field.name}", field.type)
            if not field.required and kind.__struct_config__.omit_defaults:
                default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
                yield f"{path}.{field.name}: default {msgspec.json.encode(default).decode()}"
    elif issubclass(kind, BaseModel):
        hints = get_type_hints(kind, include_extras=True)
        for name, field in kind.model_fields.items():
            yield from _describe(f"{path}.{name}", hints[name])
            # These leave out a field that has its default. A record's rules start from a preset instead.
            if path.startswith(tuple(VERSIONED)) or (
                path.startswith(("record", "proof")) and not path.endswith(".rules")
            ):
                yield f"{path}.{name}: " + ("required" if field.is_required() else f"default {field.default!r}")
    else:
        assert not hasattr(kind, "_fields"), f"{path} would be stored as a bare array. Make {kind.__name__} a Value."
        assert not is_dataclass(kind), f"The fields of {path} would not be pinned. Make {kind.__name__} a Value."
        yield f"{path}: {kind.__name__}"


def pinned(version, shapes):
    found = (PINS / f"{version}.txt").read_text("utf-8").splitlines()
    return {line for line in found if line.partition(".")[0] in shapes}


if __name__ == "__main__":
    pin = PINS / f"{VERSION}.txt"
    if pin.exists():
        sys.exit(f"Format {VERSION} is pinned. Raise VERSION, or delete {pin} if no release has written that format.")
    pin.parent.mkdir(exist_ok=True)
    pin.write_text("".join(f"{line}\n" for line in sorted(lines(VERSIONED | GROWING))), "utf-8")
