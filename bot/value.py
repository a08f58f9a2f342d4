"""The bases of what the game makes and stores. A stored name that no longer exists is a missing upgrade step."""

from typing import TypeVar, dataclass_transform

import msgspec
from msgspec import field
from msgspec.structs import asdict, replace

__all__ = ["Changing", "Value", "asdict", "field", "replace", "retouch"]

V = TypeVar("V", bound="Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A hand, a round, a table. It never changes: `replace` makes the next one, so the collector can ignore it.

    A click makes and stores dozens of these, which msgspec does several times faster than named tuples allow.
    A field that has its default is not stored, so the defaults are part of the stored format.
    """


def retouch(value: V, **changes: object) -> V:
    """`replace` that keeps the value's cached properties. It is for fields on which none of them depends."""
    retouched = replace(value, **changes)
    retouched.__dict__.update(value.__dict__)
    return retouched


class Changing(msgspec.Struct, forbid_unknown_fields=True):
    """A tournament or a league, which is loaded, changed in place and saved within one transaction."""
