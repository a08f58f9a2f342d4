"""Snapshots and tournaments as JSON.

Every field is stored under its name, with the format's version on top. An older document goes through
`bot.store.upgrades` before it is read.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from pydantic import BaseModel

T = TypeVar("T")
Document: TypeAlias = dict[str, Any]

# Raise it, and add the upgrade steps, when a stored shape changes after a release.
VERSION = 3
_HEAD = f'{{"version":{VERSION},'
MOST_MODELS = 8192
# By id, as a model is slow to hash. Each is kept with its JSON, so that no other can take its id.
_written: dict[int, tuple[BaseModel, msgspec.Raw]] = {}


def _write_model(model: BaseModel) -> msgspec.Raw:
    """Rules, clocks and options are pydantic models, as staff type them. Like a `Value`, they leave defaults out."""
    if (known := _written.get(id(model))) is None:
        if len(_written) >= MOST_MODELS:
            _written.clear()
        known = _written[id(model)] = model, msgspec.Raw(model.model_dump_json(exclude_defaults=True))
    return known[1]


_ENCODER = msgspec.json.Encoder(enc_hook=_write_model)


class Unreadable(ValueError):
    """A stored document that is damaged, or from a later release."""


class Codec(Generic[T]):
    """Writes and reads one kind of document. `steps[n]` turns version n into version n + 1."""

    def __init__(self, shape: Any, steps: Mapping[int, Callable[[Document], Document]]) -> None:
        self.steps = steps
        self._decoder: msgspec.json.Decoder[T] = msgspec.json.Decoder(shape, dec_hook=_read_model)

    def write(self, value: T) -> str:
        return _HEAD + _ENCODER.encode(value).decode()[1:]

    def read(self, text: str) -> T:
        try:
            return self._decoder.decode("{" + text[len(_HEAD) :] if text.startswith(_HEAD) else self._upgraded(text))
        except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise Unreadable(str(error)) from error

    def _upgraded(self, text: str) -> bytes:
        document = msgspec.json.decode(text)
        version = document.pop("version")
        while version != VERSION:
            document, version = self.steps[version](document), version + 1
        return _ENCODER.encode(document)


def _read_model(model: type[BaseModel], fields: Document) -> BaseModel:
    return model.model_validate(fields)
