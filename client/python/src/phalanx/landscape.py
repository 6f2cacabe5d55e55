"""The map, the looks of obstacles and terrain patches, and the fog.

A grid is indexed [row, column]. Its rows run along x, from the lowest y, and its origin is its
corner with the lowest x and y.
"""

import ctypes
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

from ._library import Handle, call, whole
from ._records import record
from .errors import InputError


@dataclass(frozen=True, eq=False)
class ShapeStyle:
    """`outline_cm` has a row for each point of a polygon or a line, if outlines are subscribed."""

    name: str
    style: str
    colour: int
    outline_cm: npt.NDArray[np.float32]
    line_width_cm: float


@dataclass(frozen=True)
class Ground:
    name: str
    style: str
    colour: int
    height_cm: float
    blocks_walkers: bool


@dataclass(frozen=True, eq=False)
class Map:
    """Each tile indexes `grounds`. The levels run from 0 at `lowest_cm` to 65,535 at `highest_cm`."""

    origin_cm: tuple[float, float]
    tile_cm: float
    grounds: list[Ground]
    tiles: npt.NDArray[np.uint8]
    height_levels: npt.NDArray[np.uint16]
    lowest_cm: float
    highest_cm: float


@dataclass(frozen=True, eq=False)
class Fog:
    """Nothing outside the grid is in sight."""

    origin_cm: tuple[float, float]
    cell_cm: float
    is_seen: npt.NDArray[np.bool_]


def shape_styles_of(frame: Handle, structs: Any, count: int) -> list[ShapeStyle]:
    return [
        record(ShapeStyle, it, outline_cm=frame.view(it.outline_cm, np.float32, it.point_count, 2))
        for it in structs[:count]
    ]


def map_of(frame: Handle, landscape: Any) -> Map | None:
    if not landscape.tiles:
        return None
    levels = landscape.height_rows, landscape.height_columns
    return record(
        Map,
        landscape,
        origin_cm=(landscape.map_origin_x_cm, landscape.map_origin_y_cm),
        grounds=[record(Ground, it) for it in landscape.grounds[: landscape.ground_count]],
        tiles=frame.view(landscape.tiles, np.uint8, landscape.map_rows, landscape.map_columns),
        height_levels=frame.view(landscape.height_levels, np.uint16, *levels),
    )


def fog_of(frame: Handle, landscape: Any) -> Fog:
    return Fog(
        (landscape.fog_origin_x_cm, landscape.fog_origin_y_cm),
        landscape.fog_cell_cm,
        frame.view(landscape.fog_seen, np.bool_, landscape.fog_rows, landscape.fog_columns),
    )


def heights_at(frame: Handle, places_cm: npt.ArrayLike) -> npt.NDArray[np.float64]:
    places = np.ascontiguousarray(places_cm, dtype=np.float64)
    if places.shape[-1] != 2:
        raise InputError("places_cm must be an x and a y, or rows of them")
    heights = np.empty(places.shape[:-1], np.float64)
    call(
        "frame_get_heights",
        frame.value,
        ctypes.c_void_p(places.ctypes.data),
        whole(heights.size, "the number of places"),
        ctypes.c_void_p(heights.ctypes.data),
    )
    return heights
