"""Orders, which offline worlds and clients take alike."""

import ctypes
import enum
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Literal, get_args

import numpy as np
import numpy.typing as npt

from . import _structs
from ._library import encode, number_of, reals, whole
from .errors import InputError

# In the order of their numbers in phalanx.h.
OrderKind = Literal[
    "move",
    "attack_move",
    "attack_unit",
    "attack_obstacle",
    "stop",
    "hold",
    "patrol",
    "set_formation",
    "spawn",
    "surrender",
    "open_obstacle",
    "close_obstacle",
    "place_obstacle",
    "destroy_obstacle",
    "custom",
    "attack_regiment",
    "set_stance",
    "cast",
    "train",
    "research",
    "cancel",
    "set_rally",
]
Formation = Literal["none", "line", "column", "wedge", "box"]
Stance = Literal["defensive", "aggressive", "hold_ranks", "skirmish", "hold_fire"]
NameKind = Literal["team", "type", "regiment", "obstacle"]
_SELECT_NONE, _SELECT_REGIMENT, _SELECT_UIDS, _SELECT_AREA, _SELECT_ALL = range(5)
_QUEUED, _STRAIGHT, _FACING = 1, 2, 4

_UNITS = "regiment uids area_cm"
_MARCH = f"{_UNITS} queued pathfind facing_deg frontage_cm walk"
# The keywords that each kind needs, and the others that it takes. A custom order takes any.
_KEYWORDS = {
    "move": ("to_cm", _MARCH),
    "attack_move": ("to_cm", _MARCH),
    "patrol": ("to_cm", _MARCH),
    "attack_unit": ("target", f"{_UNITS} queued pathfind"),
    "attack_obstacle": ("obstacle", f"{_UNITS} queued pathfind"),
    "stop": ("", f"{_UNITS} queued"),
    "hold": ("", f"{_UNITS} queued"),
    "set_formation": ("formation", f"{_UNITS} spacing_cm facing_deg frontage_cm"),
    "spawn": ("type to_cm", "count facing_deg"),
    "surrender": ("", ""),
    "open_obstacle": ("obstacle", ""),
    "close_obstacle": ("obstacle", ""),
    "place_obstacle": ("obstacle to_cm", "facing_deg"),
    "destroy_obstacle": ("obstacle", ""),
    "custom": ("name", ""),
    "attack_regiment": ("target_regiment", f"{_UNITS} queued pathfind walk"),
    "set_stance": ("stance", _UNITS),
    "cast": ("name", f"{_UNITS} to_cm target"),
    "train": ("type", f"{_UNITS} count"),
    "research": ("name", _UNITS),
    "cancel": ("", f"{_UNITS} count"),
    "set_rally": ("to_cm", _UNITS),
}

IdFinder = Callable[[NameKind, int | str], int]


class Task(enum.IntEnum):
    """What a unit is doing about its orders."""

    IDLE = 0
    MOVE = 1
    ATTACK_MOVE = 2
    ATTACK_UNIT = 3
    ATTACK_OBSTACLE = 4
    HOLD = 5
    PATROL = 6


@dataclass(frozen=True, eq=False)
class Order:
    """One of `regiment`, `uids` and `area_cm` picks the units; with none, it is the whole team."""

    kind: OrderKind
    _: KW_ONLY
    regiment: int | str | None = None
    uids: npt.ArrayLike | None = None
    area_cm: npt.ArrayLike | None = None
    to_cm: npt.ArrayLike | None = None
    facing_deg: float | None = None
    queued: bool = False
    pathfind: bool = True
    target: int | None = None
    obstacle: int | str | None = None
    formation: Formation | None = None
    spacing_cm: float | None = None
    type: int | str | None = None
    count: int | None = None
    name: str | None = None
    arguments: Sequence[int] | None = None
    frontage_cm: float | None = None
    walk: bool = False
    target_regiment: int | str | None = None
    stance: Stance | None = None

    def __post_init__(self) -> None:
        number_of(self.kind, get_args(OrderKind), "kind")
        needed, optional = (keywords.split() for keywords in _KEYWORDS[self.kind])
        for field in fields(self)[1:]:
            is_given = getattr(self, field.name) is not field.default
            if field.name in needed and not is_given:
                raise InputError(f"the order {self.kind} needs {field.name}")
            if is_given and field.name not in needed + optional and self.kind != "custom":
                raise InputError(f"the order {self.kind} takes no {field.name}")


def _int32s(values: npt.ArrayLike, name: str) -> Any:
    array = np.asarray(values).ravel()
    narrowed = array.astype(np.int32) if array.dtype.kind in "iu" or not array.size else None
    if narrowed is None or not np.array_equal(array, narrowed):
        raise InputError(f"{name} must be 32-bit integers, such as units.uid[mask]")
    return (ctypes.c_int32 * narrowed.size).from_buffer_copy(narrowed.tobytes())


def _selection(order: Order, find_id: IdFinder) -> dict[str, Any]:
    if sum(part is not None for part in (order.regiment, order.uids, order.area_cm)) > 1:
        raise InputError("give only one of regiment, uids and area_cm")
    if order.regiment is not None:
        return {"select": _SELECT_REGIMENT, "regiment": find_id("regiment", order.regiment)}
    if order.uids is not None:
        uids = _int32s(order.uids, "uids")
        return {"select": _SELECT_UIDS, "uids": uids, "uid_count": len(uids)}
    if order.area_cm is not None:
        return {"select": _SELECT_AREA, "area": tuple(reals(order.area_cm, 4, "area_cm"))}
    return {"select": _SELECT_ALL}


def order_struct(order: Order, team: int | str, find_id: IdFinder, wanted_tick: int = 0) -> Any:
    arguments = _int32s(() if order.arguments is None else order.arguments, "arguments")
    x_cm, y_cm = (0, 0) if order.to_cm is None else reals(order.to_cm, 2, "to_cm")
    has_facing = order.facing_deg is not None
    return _structs.new(
        _structs.order,
        kind=number_of(order.kind, get_args(OrderKind), "kind"),
        team=find_id("team", team),
        flags=_QUEUED * bool(order.queued)
        | _STRAIGHT * (not order.pathfind)
        | _FACING * has_facing,
        target=whole(order.target or 0, "target"),
        x_cm=x_cm,
        y_cm=y_cm,
        facing_deg=order.facing_deg or 0,
        spacing_cm=order.spacing_cm or 0,
        formation=number_of(order.formation or "none", get_args(Formation), "formation"),
        obstacle=find_id("obstacle", 0 if order.obstacle is None else order.obstacle),
        type=find_id("type", 0 if order.type is None else order.type),
        count=whole(1 if order.count is None else order.count, "count", low=1),
        name=encode(order.name or ""),
        arguments=arguments,
        argument_count=len(arguments),
        wanted_tick=whole(wanted_tick, "wanted_tick", low=0),
        frontage_cm=order.frontage_cm or 0,
        walk=bool(order.walk),
        target_regiment=find_id(
            "regiment", 0 if order.target_regiment is None else order.target_regiment
        ),
        stance=number_of(order.stance or "defensive", get_args(Stance), "stance"),
        **_selection(order, find_id),
    )
