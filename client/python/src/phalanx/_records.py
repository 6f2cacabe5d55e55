"""Turns a C struct into the dataclass that has members of the same names."""

import ctypes
import dataclasses
from typing import Any, TypeVar

from ._library import decode

Record = TypeVar("Record")


def record(dataclass: type[Record], struct: Any, **converted: Any) -> Record:
    """`converted` gives the members that take more than a change of type."""
    members = dict(converted)
    for field in dataclasses.fields(dataclass):
        if field.name in members:
            continue
        value = getattr(struct, field.name)
        if isinstance(value, ctypes.Structure):
            members[field.name] = record(field.type, value)
        else:
            members[field.name] = decode(value) if field.type is str else field.type(value)
    return dataclass(**members)
