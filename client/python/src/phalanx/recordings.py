"""Reads the recordings that `World.save_recording`, the command line and the daemon write."""

import os
import threading
from collections.abc import Iterator
from dataclasses import MISSING, fields
from typing import Any, NamedTuple, get_args

import numpy as np

from . import _learning_structs, _structs, orders
from ._library import Handle, decode, encode, whole
from .errors import ClosedError
from .orders import Formation, Order, OrderKind, Stance
from .world import World, frozen_world


class RecordedOrder(NamedTuple):
    """Give it to a world at the tick before `tick`, and that does as the recording did."""

    tick: int
    team: int
    order: Order


def _selection_of(struct: Any) -> dict[str, Any]:
    if struct.select == orders._SELECT_REGIMENT:
        return {"regiment": struct.regiment}
    if struct.select == orders._SELECT_UIDS:
        return {"uids": np.array(struct.uids[: struct.uid_count], np.int32)}
    if struct.select == orders._SELECT_AREA:
        area = struct.area
        return {"area_cm": (area.min_x_cm, area.min_y_cm, area.max_x_cm, area.max_y_cm)}
    if struct.select == orders._SELECT_NONE:
        return {"uids": np.empty(0, np.int32)}
    return {}


def _order_of(struct: Any) -> Order:
    kind = get_args(OrderKind)[struct.kind]
    converted = {
        "to_cm": (struct.x_cm, struct.y_cm),
        "facing_deg": struct.facing_deg if struct.flags & orders._FACING else None,
        "queued": bool(struct.flags & orders._QUEUED),
        "pathfind": not struct.flags & orders._STRAIGHT,
        "formation": get_args(Formation)[struct.formation],
        "stance": get_args(Stance)[struct.stance],
        "name": decode(struct.name),
        "arguments": struct.arguments[: struct.argument_count] or None,
        "walk": bool(struct.walk),
    }
    needed, optional = (keywords.split() for keywords in orders._KEYWORDS[kind])
    if kind == "custom":
        optional = [field.name for field in fields(Order) if field.default is not MISSING]
    if kind == "cast" and struct.target:
        optional.remove("to_cm")
    given = _selection_of(struct) if "uids" in optional else {}
    for name in {*needed, *optional} - set(orders._UNITS.split()):
        if name in converted:
            given[name] = converted[name]
        elif name in needed or getattr(struct, name):
            given[name] = getattr(struct, name)
    return Order(kind, **given)


class Recording:
    """A .phx file. Its worlds are frozen: clone one to play on from there."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        handle = Handle("recording", "recording_open", encode(os.fspath(path)))
        self._handle: Handle | None = handle
        self._lock = threading.Lock()  # an order points into the library until the next is read
        info = handle.get("recording_get_info", _learning_structs.recording_info)
        self.last_tick: int = info.last_tick
        self.order_count: int = info.order_count
        self.build = decode(info.build)
        self.warning = decode(info.warning) or None

    def _open(self) -> Handle:
        if self._handle is None:
            raise ClosedError("this recording is closed")
        return self._handle

    def close(self) -> None:
        """Worlds that came from it stay valid."""
        self._handle = None

    def __enter__(self) -> "Recording":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def world(self, tick: int | None = None) -> World:
        """At that tick, or else at the last, with that tick's events."""
        number = self.last_tick if tick is None else whole(tick, "tick", low=0)
        return frozen_world(Handle("world", "recording_open_world", self._open().value, number))

    def ticks(self) -> Iterator[World]:
        """Every tick from 0. Each is checked against its recorded hashes."""
        return map(self.world, range(self.last_tick + 1))

    def orders(self) -> Iterator[RecordedOrder]:
        for number in range(self.order_count):
            with self._lock:
                struct = self._open().get("recording_get_order", _structs.order, number)
                recorded = RecordedOrder(struct.wanted_tick, struct.team, _order_of(struct))
            yield recorded
