"""Finds the C library, calls it, and owns its handles."""

import atexit
import ctypes
import functools
import operator
import os
import sys
import weakref
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, SupportsIndex, TypeVar

import numpy as np
import numpy.typing as npt

from . import _structs
from .errors import BY_CODE, InputError, PhalanxError

API_VERSION = 4
_FILE_NAME = "phalanx.dll" if sys.platform == "win32" else "libphalanx.so.1"
_FAREWELL_MS = 2000

Choice = TypeVar("Choice")


def _places() -> list[str]:
    if chosen := os.environ.get("PHALANX_LIBRARY"):
        return [chosen]
    package = Path(__file__).resolve().parent
    # One that somebody has put there, perhaps with extensions, comes before the wheel's own.
    folders = [package, Path(sys.prefix, "lib")]
    # After `pip install -e`, the package has a second folder for what was built.
    folders += [Path(folder, "bundled").resolve() for folder in sys.modules[__package__].__path__]
    if package.parts[-4:-1] == ("client", "python", "src"):
        folders.append(package.parents[3] / "build" / "lib")
    files = [folder / _FILE_NAME for folder in folders]
    return [str(file) for file in files if file.exists()] + [_FILE_NAME]


@functools.cache
def _load() -> ctypes.CDLL:
    """Passes over an older library, such as one that an earlier install has left behind."""
    unfit: list[str] = []
    for place in _places():
        try:
            library = ctypes.CDLL(place)
            found_version = library.phalanx_api_version()
        except (OSError, AttributeError) as error:
            if unfit and place == _FILE_NAME:
                break
            raise PhalanxError(
                f"cannot load Phalanx's C library: {error}. "
                f"Install Phalanx, or set PHALANX_LIBRARY to the path of {_FILE_NAME}."
            ) from None
        if found_version >= API_VERSION and hasattr(library, "phalanx_batch_open"):
            for function in library.phalanx_last_error, library.phalanx_version:
                function.restype = ctypes.c_char_p
            return library
        unfit.append(place)
    raise PhalanxError(f"{unfit[0]} is the thin library, or older than this package")


def library_path() -> str:
    """The C library that is in use: a path, or a name that the system's loader has found."""
    return _load()._name


def version() -> str:
    """The C library's release."""
    return decode(_load().phalanx_version())


def call(name: str, *arguments: Any) -> None:
    """An argument is a ctypes object or bytes; a plain int goes as 32 bits."""
    library = _load()
    if code := getattr(library, "phalanx_" + name)(*arguments):
        raise BY_CODE.get(code, PhalanxError)(decode(library.phalanx_last_error()))


class Handle:
    """A handle of the C library, which is closed when nothing refers to this any more."""

    def __init__(self, kind: str, opener: str, *arguments: Any) -> None:
        self.value = ctypes.c_void_p()
        call(opener, *arguments, ctypes.byref(self.value))
        self.close = weakref.finalize(self, getattr(_load(), f"phalanx_{kind}_close"), self.value)
        # Another exit handler may still read arrays, so only clients are closed at exit.
        self.close.atexit = False
        if kind == "client":
            _clients.add(self)

    def get(self, function: str, struct: _structs.Struct, *arguments: Any) -> Any:
        filled = _structs.new(struct)
        call(function, self.value, *arguments, ctypes.byref(filled))
        return filled

    def view(self, address: int | None, dtype: npt.DTypeLike, *shape: int) -> npt.NDArray[Any]:
        """A read-only array over memory that stays where it is, which keeps this handle open."""
        if not address:
            return np.empty((0, *shape[1:]), dtype)
        return np.asarray(_Memory(self, address, np.dtype(dtype), shape)).view(dtype)


class _Memory:
    def __init__(
        self, owner: Handle, address: int, dtype: np.dtype[Any], shape: Sequence[int]
    ) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "data": (address, True),
            "typestr": dtype.str,
            "shape": shape,
        }


_clients: weakref.WeakSet[Handle] = weakref.WeakSet()


@atexit.register
def _say_farewell() -> None:
    for client in list(_clients):
        _load().phalanx_client_close(client.value)  # finalizers no longer run
    if _load.cache_info().currsize:
        _load().phalanx_wait_for_threads(_FAREWELL_MS)


def decode(text: bytes | None) -> str:
    return (text or b"").decode(errors="replace")


def encode(text: str) -> bytes:
    if "\0" in text:
        raise InputError("a text cannot hold a NUL character")
    return text.encode(errors="surrogateescape")


def encode_all(texts: Iterable[str]) -> Any:
    encoded = [encode(text) for text in texts]
    return (ctypes.c_char_p * len(encoded))(*encoded)


def whole(value: SupportsIndex, name: str, low: int = -(2**31), high: int = 2**31 - 1) -> int:
    """ctypes would silently wrap a number that does not fit."""
    number = operator.index(value)
    if not low <= number <= high:
        raise InputError(f"{name} must be from {low} to {high}, not {number}")
    return number


def number_of(choice: Choice, choices: Sequence[Choice], name: str) -> int:
    if choice not in choices:
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {choice!r}")
    return choices.index(choice)


def reals(values: npt.ArrayLike, count: int, name: str) -> list[float]:
    array = np.asarray(values, dtype=np.float64)
    if array.shape != (count,):
        raise InputError(f"{name} must be {count} numbers")
    return [float(value) for value in array]


def shaped(
    values: npt.ArrayLike | None, dtype: type[np.generic], shape: tuple[int, ...], name: str
) -> Any:
    """A pointer to the values in that type and shape, which keeps them alive; null for None."""
    if values is None:
        return ctypes.c_void_p()
    given = np.asarray(values)
    is_whole = np.dtype(dtype).kind in "iu"
    if given.size and given.dtype.kind not in ("iu" if is_whole else "iuf"):
        raise InputError(f"{name} must be {'integers' if is_whole else 'numbers'}")
    array = given.astype(dtype, copy=False)
    if is_whole and array is not given and not np.array_equal(array, given):
        raise InputError(f"{name} must fit in {np.dtype(dtype).name}")
    if array.shape != shape:
        try:
            array = np.broadcast_to(array, shape)
        except ValueError:
            raise InputError(f"{name} must have the shape {shape}, not {given.shape}") from None
    return address_of(np.ascontiguousarray(array))


def address_of(array: npt.NDArray[Any]) -> Any:
    """It keeps the array alive, but a struct that holds its value does not."""
    return array.ctypes.data_as(ctypes.c_void_p)
