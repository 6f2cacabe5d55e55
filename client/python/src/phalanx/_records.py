"""Turns C structs into dataclasses and NumPy rows that have members of the same names."""

import ctypes
import dataclasses
import functools
from typing import Any, TypeVar, get_args

import numpy as np
import numpy.typing as npt

from . import _structs
from ._library import decode

Record = TypeVar("Record")
Rows = npt.NDArray[np.void]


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


def name_of(number: int, names: object) -> str:
    """`names` is a Literal in the order of its numbers, which ends with one for all others."""
    known: tuple[str, ...] = get_args(names)
    return known[min(number, len(known) - 1)]


@functools.cache
def row_type(struct: str) -> np.dtype[np.void]:
    """For an array of such structs, with their reserved members out of sight."""
    whole_row: Any = np.dtype(_structs.ALL[struct])
    visible: np.dtype[np.void] = whole_row[[name for name in whole_row.names if name != "reserved"]]
    return visible
