"""Views of one tick's units."""

import enum
import functools

import numpy as np
import numpy.typing as npt

from . import _structs
from ._library import Handle, encode

SUBCM_PER_CM = 256
_DIRECTION_LENGTH = 16384

Int32s = npt.NDArray[np.int32]
Reals = npt.NDArray[np.float64]


class EventKind(enum.IntEnum):
    """The values of an event's `kind`."""

    SPAWN = 0
    STRIKE = 1
    LAUNCH = 2
    IMPACT = 3
    HIT = 4
    DEATH = 5
    OBSTACLE_HIT = 6
    OBSTACLE_DESTROYED = 7
    HEAL = 8
    CAST = 9
    ROUT = 10
    RALLY = 11
    BUILT = 12
    UPGRADE = 13


def field_view(frozen: Handle, table: str, name: str) -> Int32s:
    found = frozen.get("world_find_field", _structs.field, encode(table), encode(name))
    return frozen.view(found.values, np.int32, found.count)


class _Column:
    _name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, units: "Units", owner: type | None = None) -> Int32s:
        if units is None:
            return self  # for help() and the like
        columns = units._columns
        view = units._frozen.view(getattr(columns, self._name), np.int32, columns.count)
        units.__dict__[self._name] = view
        return view


class Units:
    """The living units of one tick, by UID. No step or close changes or frees these arrays.

    The integer ones are read-only views of the library's memory. The rest are worked out from them.
    """

    uid = _Column()
    team = _Column()
    type = _Column()
    regiment = _Column()
    x_subcm = _Column()
    y_subcm = _Column()
    facing_x = _Column()
    facing_y = _Column()
    velocity_x_subcm_per_tick = _Column()
    velocity_y_subcm_per_tick = _Column()
    health_milli = _Column()
    task = _Column()
    goal_x_subcm = _Column()
    goal_y_subcm = _Column()
    quarry = _Column()
    arrived = _Column()
    target = _Column()

    def __init__(self, frozen: Handle) -> None:
        self._frozen = frozen
        self._columns = frozen.get("world_get_units", _structs.units)

    def __len__(self) -> int:
        return int(self._columns.count)

    def field(self, name: str) -> Int32s:
        """Any field by name, such as an extension's."""
        return field_view(self._frozen, "units", name)

    @functools.cached_property
    def position_cm(self) -> Reals:
        return _pairs(self.x_subcm, self.y_subcm, 1 / SUBCM_PER_CM)

    @functools.cached_property
    def goal_cm(self) -> Reals:
        return _pairs(self.goal_x_subcm, self.goal_y_subcm, 1 / SUBCM_PER_CM)

    @functools.cached_property
    def velocity_cm_s(self) -> Reals:
        rate_hz = self._frozen.get("world_get_info", _structs.world_info).tick_rate_hz
        x, y = self.velocity_x_subcm_per_tick, self.velocity_y_subcm_per_tick
        return _pairs(x, y, rate_hz / SUBCM_PER_CM)

    @functools.cached_property
    def facing(self) -> Reals:
        return _pairs(self.facing_x, self.facing_y, 1 / _DIRECTION_LENGTH)

    @functools.cached_property
    def health(self) -> Reals:
        return _read_only(self.health_milli / 1000.0)


def _pairs(x: Int32s, y: Int32s, scale: float) -> Reals:
    return _read_only(np.stack([x * scale, y * scale], axis=1))


def _read_only(array: Reals) -> Reals:
    """Every reader in the tick gets this very array."""
    array.setflags(write=False)
    return array
