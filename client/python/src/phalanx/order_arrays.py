"""An order for each of many units, as parallel arrays."""

import enum
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

from ._library import number_of, shaped
from .orders import _QUEUED, _STRAIGHT


class OrderCode(enum.IntEnum):
    """The kinds of order that go in arrays."""

    NONE = -1  # the unit goes on as if nobody had spoken to it
    MOVE = 0
    ATTACK_MOVE = 1
    ATTACK_UNIT = 2
    ATTACK_OBSTACLE = 3
    STOP = 4
    HOLD = 5
    PATROL = 6
    ATTACK_REGIMENT = 15


# An array of OrderCode, or one for all, also by the name that `Order` takes.
OrderCodes: TypeAlias = npt.ArrayLike | str


def order_arrays(
    shape: tuple[int, ...],
    kinds: OrderCodes | None,
    to_cm: npt.ArrayLike | None,
    targets: npt.ArrayLike | None,
    queued: bool,
    pathfind: bool,
) -> tuple[int, dict[str, Any]]:
    """The flags, and the pointers by their members' names, which the caller must keep alive."""
    if isinstance(kinds, str):
        names = [code.name.lower() for code in OrderCode]
        kinds = list(OrderCode)[number_of(kinds, names, "kinds")]
    return _QUEUED * bool(queued) | _STRAIGHT * (not pathfind), {
        "kinds": shaped(kinds, np.int32, shape, "kinds"),
        "to_cm": shaped(to_cm, np.float64, (*shape, 2), "to_cm"),
        "targets": shaped(targets, np.int32, shape, "targets"),
    }
