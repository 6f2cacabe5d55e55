"""A battle in this process."""

import ctypes
import json
import os
import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
import numpy.typing as npt

from . import _learning_structs, _structs
from ._library import Handle, address_of, call, decode, encode, encode_all, reals, shaped, whole
from ._records import Rows, record, row_type
from .errors import ClosedError, InputError
from .frames import Flags, Frame, Subscription, subscription_struct
from .hashes import Hashes, hashes_of
from .notices import Notice, Result, result_of, take_notices
from .observations import Feature, Observation, observation_struct
from .order_arrays import OrderCodes, order_arrays
from .orders import NameKind, Order, order_struct
from .units import Int32s, Units, field_view

_STOP_AT_END, _KEEP_EVENTS = 1, 2
# Python sees Ctrl-C only between calls.
_TICKS_PER_CALL = 16


@dataclass(frozen=True)
class Team:
    name: str
    alliance: int
    alliance_name: str


@dataclass(frozen=True)
class UnitType:
    name: str
    cost: int
    radius_cm: float
    half_length_cm: float
    speed_cm_s: float
    health: float
    sight_cm: float
    damage: float
    range_cm: float
    cooldown_s: float


def _toml_of(value: object) -> str:
    if isinstance(value, (np.generic, np.ndarray)):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml_of(k)} = {_toml_of(v)}" for k, v in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(_toml_of, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


class World:  # pylint: disable=too-many-public-methods
    """An offline battle, or a frozen tick of one, which can be read and cloned."""

    _handle: Handle | None = None
    # Of this tick, once they have been asked for.
    _frozen: Handle | None = None
    _units: Units | None = None

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        toml: str | None = None,
        overrides: Mapping[str, object] | None = None,
        bots: Iterable[int | str] = (),
        threads: int | None = 1,
    ) -> None:
        """Loads a scenario's file or text, or else the embedded battle of 10,000 units.

        `overrides` are as for --set. `bots` are the teams that the built-in bot plays. With
        `threads=None` it takes every CPU.
        """
        settings = encode_all(f"{key}={_toml_of(v)}" for key, v in (overrides or {}).items())
        options = _structs.new(
            _structs.world_options,
            threads=thread_count(threads),
            path=None if path is None else encode(os.fspath(path)),
            toml=None if toml is None else encode(toml),
            overrides=settings,
            override_count=len(settings),
        )
        self._adopt(Handle("world", "world_load", ctypes.byref(options)))
        for team in [bots] if isinstance(bots, str) else bots:
            self.set_bot(team)

    def _adopt(self, handle: Handle, is_frozen: bool = False) -> "World":
        self._handle = handle
        self._is_frozen = is_frozen
        # Held while pointers into a world that another thread might step are being read.
        self._lock = threading.RLock()
        return self

    def _forget_the_tick(self) -> None:
        self._frozen = None
        self._units = None

    def _open(self) -> Handle:
        if self._handle is None:
            raise ClosedError("this world is closed")
        return self._handle

    def _change(self, function: str, *arguments: Any) -> None:
        with self._lock:
            self._forget_the_tick()
            call(function, self._open().value, *arguments)

    def _frozen_tick(self) -> Handle:
        with self._lock:
            if self._frozen is None:
                live = self._open()
                self._frozen = (
                    live if self._is_frozen else Handle("world", "world_freeze", live.value)
                )
            return self._frozen

    def close(self) -> None:
        """Frees the world. Arrays that came from it stay valid."""
        with self._lock:
            self._handle = None
            self._forget_the_tick()

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Changing it

    def step(self, ticks: int = 1, *, stop_at_end: bool = False) -> None:
        """Simulates that many ticks, and gathers their `events`.

        Past the battle's end, its outcome stays as it is.
        """
        flags = _STOP_AT_END if stop_at_end else 0
        with self._lock:
            self._change("world_step_many", min(whole(ticks, "ticks", 0), _TICKS_PER_CALL), flags)
            for left in range(ticks - _TICKS_PER_CALL, 0, -_TICKS_PER_CALL):
                if stop_at_end and self.is_finished:
                    break
                self._change("world_step_many", min(left, _TICKS_PER_CALL), flags | _KEEP_EVENTS)

    def order(self, team: int | str, order: Order) -> None:
        """Checks the order now, and applies it in the next step."""
        struct = order_struct(order, team, self._find_id)
        call("world_order", self._open().value, ctypes.byref(struct))

    def order_units(
        self,
        uids: npt.ArrayLike,
        kinds: OrderCodes,
        *,
        to_cm: npt.ArrayLike | None = None,
        targets: npt.ArrayLike | None = None,
        queued: bool = False,
        pathfind: bool = True,
    ) -> None:
        """An order for each unit, from its own team. One value in place of an array is for all."""
        shape = (np.size(uids),)
        flags, arrays = order_arrays(shape, kinds, to_cm, targets, queued, pathfind)
        arrays["uids"] = shaped(uids, np.int32, shape, "uids")
        struct = _structs.new(_learning_structs.unit_orders, count=shape[0], flags=flags, **arrays)
        call("world_order_units", self._open().value, ctypes.byref(struct))

    def set_bot(self, team: int | str, plays: bool = True) -> None:
        """Lets the built-in bot give that team's orders, or stops it."""
        call("world_set_bot", self._open().value, self._find_id("team", team), int(plays))

    def reset(self, seed: int | None = None, *, positions_cm: npt.ArrayLike | None = None) -> None:
        """Back to tick 0, with a new seed or the present one.

        `positions_cm` has x and y for each unit, in place of the scenario's.
        """
        chosen = ctypes.c_uint64(self.seed if seed is None else whole(seed, "seed", 0, 2**63 - 1))
        if positions_cm is None:
            self._change("world_reset", chosen)
            return
        shape = np.shape(positions_cm)
        if len(shape) != 2 or shape[1] != 2:
            raise InputError(f"positions_cm must have the shape (units, 2), not {shape}")
        positions = shaped(positions_cm, np.float64, shape, "positions_cm")
        self._change("world_reset_at", chosen, positions, shape[0])

    def restore(self, snapshot: bytes) -> None:
        """Takes on a snapshot's scenario and state."""
        data = memoryview(snapshot).tobytes()
        self._change("world_restore", data, ctypes.c_size_t(len(data)))

    # Copying it

    def clone(self) -> "World":
        """An offline world that goes on from here, with the same bots and waiting orders."""
        return World.__new__(World)._adopt(Handle("world", "world_clone", self._open().value))

    def __copy__(self) -> "World":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "World":
        return self.clone()

    def snapshot(self) -> bytes:
        """The scenario and the state, for `restore` here or in another process."""
        return self._bytes("world_snapshot")

    def __getstate__(self) -> dict[str, Any]:
        own = ("_handle", "_is_frozen", "_lock", "_frozen", "_units")
        others = {name: value for name, value in vars(self).items() if name not in own}
        return {"packed": self._bytes("world_pack"), "attributes": others}

    def __setstate__(self, state: dict[str, Any]) -> None:
        packed = state["packed"]
        vars(self).update(state["attributes"])
        self._adopt(Handle("world", "world_unpack", packed, ctypes.c_size_t(len(packed))))

    def _bytes(self, function: str) -> bytes:
        address, size = ctypes.c_void_p(), ctypes.c_size_t()
        with self._lock:
            call(function, self._open().value, ctypes.byref(address), ctypes.byref(size))
            return ctypes.string_at(address, size.value)

    def save_recording(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Writes the battle so far, for `Recording`, the command line and the viewer."""
        file = encode(os.fspath(path))
        call("world_save_recording", self._open().value, file, int(overwrite))

    # Reading it

    def _info(self, member: str) -> Any:
        with self._lock:
            return getattr(self._open().get("world_get_info", _structs.world_info), member)

    @property
    def name(self) -> str:
        return decode(self._info("name"))

    @property
    def warnings(self) -> list[str]:
        return decode(self._info("warnings")).splitlines()

    @property
    def seed(self) -> int:
        return int(self._info("seed"))

    @property
    def tick(self) -> int:
        return int(self._info("tick"))

    @property
    def tick_rate_hz(self) -> int:
        return int(self._info("tick_rate_hz"))

    @property
    def time_limit_ticks(self) -> int:
        return int(self._info("time_limit_ticks"))

    @property
    def is_finished(self) -> bool:
        return bool(self._info("is_finished"))

    @property
    def winner(self) -> str | None:
        """An alliance, which for a team on its own is the team's name."""
        return decode(self._info("winner")) or None

    def result(self) -> Result:
        """How the battle ended, with no seats. Raises StateError until it has."""
        with self._lock:
            return result_of(self._open().get("world_get_result", _structs.result), [])

    def notices(self) -> list[Notice]:
        """Takes every team's messages and failed orders, oldest first."""
        with self._lock:
            return take_notices(self._open(), "world_next_notice")

    @property
    def teams(self) -> list[Team]:
        return self._descriptions(Team, "team", _structs.team)

    @property
    def types(self) -> list[UnitType]:
        return self._descriptions(UnitType, "type", _structs.unit_type)

    def _descriptions(self, kind: type, name: str, struct: _structs.Struct) -> list[Any]:
        with self._lock:
            numbers = range(self._info(f"{name}_count"))
            return [record(kind, self._open().get(f"world_get_{name}", struct, n)) for n in numbers]

    def team_id(self, name: str) -> int:
        return self._find_id("team", name)

    def type_id(self, name: str) -> int:
        return self._find_id("type", name)

    def regiment_id(self, name: str) -> int:
        return self._find_id("regiment", name)

    def _find_id(self, kind: NameKind, key: int | str) -> int:
        return find_id(self._open(), kind, key)

    def hashes(self) -> Hashes:
        state, grid = ctypes.c_uint64(), ctypes.c_uint64()
        call("world_get_hashes", self._open().value, ctypes.byref(state), ctypes.byref(grid))
        return hashes_of(state.value, grid.value)

    @property
    def units(self) -> Units:
        with self._lock:
            if self._units is None:
                self._units = Units(self._frozen_tick())
            return self._units

    @property
    def events(self) -> Rows:
        """Those of every tick of the last step, as a structured array."""
        frozen, address, count = self._frozen_tick(), ctypes.c_void_p(), ctypes.c_uint32()
        call("world_get_events", frozen.value, ctypes.byref(address), ctypes.byref(count))
        return frozen.view(address.value, row_type("event"), count.value)

    def field(self, table: str, name: str) -> Int32s:
        """One column of one table, built in or an extension's."""
        return field_view(self._frozen_tick(), table, name)

    def field_names(self) -> list[tuple[str, str]]:
        """Every (table, name) that `field` knows."""
        with self._lock:
            numbers = range(self._info("field_count"))
            fields = [self._open().get("world_get_field", _structs.field, n) for n in numbers]
            return [(decode(field.table), decode(field.name)) for field in fields]

    def units_in(self, area_cm: npt.ArrayLike) -> Int32s:
        """The UIDs, rising, of the units whose centres lie in (x0, y0, x1, y1)."""
        area = _structs.area(*reals(area_cm, 4, "area_cm"))
        return self._query("world_query_area", ctypes.byref(area))

    def units_at(self, point_cm: npt.ArrayLike, reach_cm: float = 0) -> Int32s:
        """The UIDs, nearest first, of the units whose bodies come that close to the point."""
        numbers = [*reals(point_cm, 2, "point_cm"), reach_cm]
        return self._query("world_query_point", *map(ctypes.c_double, numbers))

    def _query(self, function: str, *where: Any) -> Int32s:
        with self._lock:
            uids, count = np.empty(self._info("unit_count"), np.int32), ctypes.c_uint32()
            address = ctypes.c_void_p(uids.ctypes.data)
            call(function, self._open().value, *where, address, len(uids), ctypes.byref(count))
        return uids[: count.value].copy()

    def visibility(self) -> Flags:
        """Indexed [team, row of `units`]: whether that team sees that unit."""
        with self._lock:
            seen_by = np.empty(self._info("unit_count"), np.uint32)
            call("world_get_visibility", self._open().value, address_of(seen_by), len(seen_by))
            teams = np.arange(self._info("team_count"), dtype=np.uint32)
        seen: Flags = (seen_by >> teams[:, None] & 1).astype(np.bool_)
        return seen

    def observe(
        self,
        *,
        friends: int = 4,
        enemies: int = 4,
        scale_cm: float = 1000,
        through_fog: bool = False,
    ) -> Observation:
        """For each row of `units`: itself, its nearest friends, and the nearest enemies in sight."""
        options = observation_struct(friends, enemies, scale_cm, through_fog)
        with self._lock:
            shape = (self._info("unit_count"), 1 + friends + enemies)
            seen = Observation(np.empty((*shape, len(Feature)), np.float32), np.empty(shape, "i4"))
            arrays = map(address_of, seen)
            call("world_observe", self._open().value, ctypes.byref(options), *arrays, shape[0])
        return seen

    # Drawing it

    def subscribe(self, subscription: Subscription, team: int | str | None = None) -> None:
        """Chooses what frames hold, and whose fog of war applies to them."""
        viewer = -1 if team is None else self._find_id("team", team)
        struct = subscription_struct(subscription)
        call("world_subscribe", self._open().value, viewer, ctypes.byref(struct))

    def frame(self) -> Frame:
        return Frame(Handle("frame", "world_open_frame", self._open().value))


def frozen_world(handle: Handle) -> World:
    return World.__new__(World)._adopt(handle, is_frozen=True)


def thread_count(threads: int | None) -> int:
    return -1 if threads is None else whole(threads, "threads", 1, 256)


def find_id(world: Handle, kind: NameKind, key: int | str) -> int:
    if not isinstance(key, str):
        return whole(key, kind)
    found, number = ctypes.c_int32(), get_args(NameKind).index(kind)
    call("world_find_id", world.value, number, encode(key), ctypes.byref(found))
    return found.value
