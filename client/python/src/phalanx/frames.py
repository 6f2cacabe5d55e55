"""Render batches as NumPy views. docs/frames.md says what each array means."""

import enum
import functools
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _structs
from ._library import Handle, reals, whole
from ._records import Rows, row_type
from .catalogue import Catalogue, catalogue_of
from .errors import StateError
from .game import Game
from .hashes import Hashes, hashes_of
from .landscape import Fog, Map, ShapeStyle, fog_of, heights_at, map_of, shape_styles_of
from .styles import Setup, setup_of

Floats = npt.NDArray[np.float32]
Words = npt.NDArray[np.uint32]
Styles = npt.NDArray[np.uint16]
Bytes = npt.NDArray[np.uint8]
Flags = npt.NDArray[np.bool_]

_VIEW, _CAMERA, _PLAIN, _OVERVIEW_ONLY, _FOG, _NO_MAP, _OUTLINES = 1, 2, 4, 8, 16, 32, 64
_NO_GAME, _WHOLE_LAST_FRAME = 128, 256


class HudEventKind(enum.IntEnum):
    """The values of `kind` in a frame's `hud_events`."""

    REINFORCED = 0
    UNDER_ATTACK = 1
    LOSSES = 2
    REGIMENT_DESTROYED = 3
    OBSTACLE_LOST = 4


class Array(enum.IntFlag):
    """The arrays that a subscription can ask for."""

    IDENTITY = 1 << 0
    HIDDEN = 1 << 1
    LOCATION = 1 << 2
    ORIENTATION = 1 << 3
    SCALE = 1 << 4
    VELOCITY = 1 << 5
    ANGULAR_VELOCITY = 1 << 6
    INTERPOLATION = 1 << 7
    HEALTH_BAR = 1 << 8
    LOD = 1 << 9
    STYLE = 1 << 10
    DYNAMIC_PARAMETERS = 1 << 11
    ANIMATION_A = 1 << 12
    ANIMATION_B = 1 << 13
    RELATIVE_LOCATION = 1 << 14
    RELATIVE_ROTATION = 1 << 15
    RELATIVE_SCALE = 1 << 16
    POPUPS = 1 << 17
    ATTACHED_EFFECTS = 1 << 18
    BURSTS = 1 << 19
    DOUBLE_LOCATION = 1 << 20
    HUD = 1 << 21


@dataclass(frozen=True, kw_only=True, eq=False)
class Subscription:
    """What frames hold. By default: everything in the battle, with the browser viewer's arrays."""

    arrays: Array | None = None
    view_cm: npt.ArrayLike | None = None
    camera_cm: npt.ArrayLike | None = None
    overview_cells: int = 0
    max_units: int | None = None
    rate_hz: float = 20
    plain: bool = False
    fog: bool = False
    map: bool = True
    outlines: bool = False
    game: bool = True
    whole_last_frame: bool = False


def subscription_struct(wishes: Subscription) -> Any:
    switches = {
        _PLAIN: wishes.plain,
        _FOG: wishes.fog,
        _NO_MAP: not wishes.map,
        _OUTLINES: wishes.outlines,
        _NO_GAME: not wishes.game,
        _WHOLE_LAST_FRAME: wishes.whole_last_frame,
    }
    struct = _structs.new(
        _structs.subscription,
        flags=sum(flag for flag, is_on in switches.items() if is_on),
        arrays=whole(wishes.arrays or 0, "arrays", low=0),
        rate_hz=wishes.rate_hz,
        overview_cells=whole(wishes.overview_cells, "overview_cells", low=0),
    )
    if wishes.max_units is not None:
        struct.max_units = whole(wishes.max_units, "max_units", low=0)
        struct.flags |= _OVERVIEW_ONLY if struct.max_units == 0 else 0
    if wishes.view_cm is not None:
        struct.flags |= _VIEW
        struct.view = tuple(reals(wishes.view_cm, 4, "view_cm"))
    if wishes.camera_cm is not None:
        struct.flags |= _CAMERA
        struct.camera_cm = tuple(reals(wishes.camera_cm, 3, "camera_cm"))
    return struct


class Transforms:
    """A row for each slot. An array that was not subscribed has no rows."""

    def __init__(self, frame: Handle, struct: Any, count: int) -> None:
        def floats(address: int | None, width: int) -> Floats:
            return frame.view(address, np.float32, count, width)

        self.location = floats(struct.location, 3)
        self.location_double: npt.NDArray[np.float64]
        self.location_double = frame.view(struct.location_double, np.float64, count, 3)
        self.orientation = floats(struct.orientation, 4)
        self.scale = floats(struct.scale, 3)
        self.velocity = floats(struct.velocity, 3)
        self.angular_velocity = floats(struct.angular_velocity, 3)
        self.interpolation = floats(struct.interpolation, 4)
        self.relative_location = floats(struct.relative_location, 3)
        self.relative_rotation = floats(struct.relative_rotation, 4)
        self.relative_scale = floats(struct.relative_scale, 3)


class AgentBatch:
    """Up to 4,096 slots of units and corpses, and the popups over them."""

    def __init__(self, frame: Handle, number: int) -> None:
        batch = frame.get("frame_get_agents", _structs.agent_batch, number)
        self._frame = frame
        slots, popups = batch.slot_count, batch.popup_count
        self.index: int = batch.index
        self.slot_count: int = slots
        self.transforms = Transforms(frame, batch.transforms, slots)
        self.token: npt.NDArray[np.int32] = frame.view(batch.token, np.int32, slots)
        self.hidden: Flags = frame.view(batch.hidden, np.bool_, slots)
        self.health_bar: Floats = frame.view(batch.health_bar, np.float32, slots, 3)
        self.lod: Bytes = frame.view(batch.lod, np.uint8, slots)
        self.style: Styles = frame.view(batch.style, np.uint16, slots)
        self.dynamic_parameters: Words = frame.view(batch.dynamic_parameters, np.uint32, slots, 4)
        self.animation_a: Words = frame.view(batch.animation_a, np.uint32, slots, 4)
        self.animation_b: Words = frame.view(batch.animation_b, np.uint32, slots, 4)
        self.popup_transforms = Transforms(frame, batch.popup_transforms, popups)
        self.popup_values: Floats = frame.view(batch.popup_values, np.float32, popups, 4)

    @property
    def uid(self) -> npt.NDArray[np.int32]:
        """0 in a hidden slot."""
        self._require(self.token, Array.IDENTITY)
        return self.token & np.int32(0x7FFFFFFF)

    @property
    def team(self) -> Words:
        self._require(self.dynamic_parameters, Array.DYNAMIC_PARAMETERS)
        return self.dynamic_parameters[:, 3] >> np.uint32(8) & np.uint32(0xFF)

    @property
    def weapon(self) -> Words:
        """Which of its type's weapons each unit wields."""
        self._require(self.dynamic_parameters, Array.DYNAMIC_PARAMETERS)
        return self.dynamic_parameters[:, 3] >> np.uint32(5) & np.uint32(7)

    @property
    def statuses(self) -> npt.NDArray[np.uint64]:
        """A bit for each of the catalogue's statuses that the unit has."""
        self._require(self.dynamic_parameters, Array.DYNAMIC_PARAMETERS)
        sets = Game(self._frame).status_sets
        return np.asarray(sets[self.dynamic_parameters[:, 3] >> np.uint32(16)])

    @property
    def is_alive(self) -> Flags:
        """False for a corpse or a hidden slot."""
        self._require(self.dynamic_parameters, Array.DYNAMIC_PARAMETERS)
        self._require(self.hidden, Array.HIDDEN)
        is_corpse: Flags = self.dynamic_parameters[:, 3] & 7 == 4
        return ~(self.hidden | is_corpse)

    def _require(self, values: npt.NDArray[Any], array: Array) -> None:
        if len(values) != self.slot_count:
            raise StateError(f"this needs Array.{array.name} in the subscription")


class EffectBatch:
    """Up to 2,048 slots of projectiles and other attached effects, and the bursts."""

    def __init__(self, frame: Handle, number: int) -> None:
        batch = frame.get("frame_get_effects", _structs.effect_batch, number)
        slots, bursts = batch.slot_count, batch.burst_count
        self.index: int = batch.index
        self.slot_count: int = slots
        self.own_world = bool(batch.own_world)
        self.transforms = Transforms(frame, batch.transforms, slots)
        self.identity: Words = frame.view(batch.identity, np.uint32, slots, 2)
        self.hidden: Flags = frame.view(batch.hidden, np.bool_, slots)
        self.is_free: Flags = frame.view(batch.is_free, np.bool_, slots)
        self.style: Styles = frame.view(batch.style, np.uint16, slots)
        self.burst_transforms = Transforms(frame, batch.burst_transforms, bursts)
        self.burst_style: Styles = frame.view(batch.burst_style, np.uint16, bursts)


class Frame:
    """One moment's batches. Its read-only arrays outlast the world or client that it came from."""

    def __init__(self, frame: Handle) -> None:
        self._frame = frame
        self._info = info = frame.get("frame_get_info", _structs.frame_info)
        self.sequence: int = info.sequence
        self.tick: int = info.tick
        has_hashes = info.state_hash != 0 or info.grid_hash != 0
        self.hashes: Hashes | None = (
            hashes_of(info.state_hash, info.grid_hash) if has_hashes else None
        )
        self.time_since_tick_s: float = info.time_since_tick_s
        self.is_overview_only = bool(info.is_overview_only)
        self.dropped_popups: int = info.dropped_popups
        self.dropped_bursts: int = info.dropped_bursts

        self.obstacles = self._rows("obstacle")
        self.hud_teams = self._rows("hud_team")
        self.hud_regiments = self._rows("hud_regiment")
        self.hud_orders = self._rows("hud_order")
        self.hud_events = self._rows("hud_event")

        cells = info.overview_rows, info.overview_columns
        self.overview_count: Bytes = frame.view(info.overview_count, np.uint8, *cells)
        self.overview_team: Bytes = frame.view(info.overview_team, np.uint8, *cells)
        self.overview_cell_cm: float = info.overview_cell_cm
        self.overview_origin_cm: tuple[float, float]
        self.overview_origin_cm = info.overview_origin_x_cm, info.overview_origin_y_cm

    @functools.cached_property
    def agents(self) -> list[AgentBatch]:
        return [AgentBatch(self._frame, n) for n in range(self._info.agent_batch_count)]

    @functools.cached_property
    def effects(self) -> list[EffectBatch]:
        return [EffectBatch(self._frame, n) for n in range(self._info.effect_batch_count)]

    @functools.cached_property
    def setup(self) -> Setup:
        return setup_of(self._frame.get("frame_get_setup", _structs.setup))

    @functools.cached_property
    def catalogue(self) -> Catalogue:
        """It is the same in every frame of a match."""
        return catalogue_of(self._frame.get("frame_get_catalogue", _structs.catalogue))

    @functools.cached_property
    def game(self) -> Game:
        """It needs Array.HUD in the subscription, as the default one has."""
        return Game(self._frame)

    @functools.cached_property
    def obstacle_styles(self) -> list[ShapeStyle]:
        """Each obstacle's `style` indexes these."""
        landscape = self._landscape
        return shape_styles_of(
            self._frame, landscape.obstacle_styles, landscape.obstacle_style_count
        )

    @functools.cached_property
    def terrain_styles(self) -> list[ShapeStyle]:
        """One for each of `setup.terrain`."""
        landscape = self._landscape
        return shape_styles_of(self._frame, landscape.terrain_styles, landscape.terrain_style_count)

    @functools.cached_property
    def map(self) -> Map | None:
        return map_of(self._frame, self._landscape)

    @functools.cached_property
    def fog(self) -> Fog:
        """It has no cells unless it is subscribed, and the stream is under fog of war."""
        return fog_of(self._frame, self._landscape)

    def ground_height_cm(self, places_cm: npt.ArrayLike) -> npt.NDArray[np.float64]:
        """At an x and a y, or at each row of them."""
        return heights_at(self._frame, places_cm)

    @functools.cached_property
    def _landscape(self) -> Any:
        return self._frame.get("frame_get_landscape", _structs.landscape)

    def _rows(self, name: str) -> Rows:
        address, count = getattr(self._info, name + "s"), getattr(self._info, name + "_count")
        return self._frame.view(address, row_type(name), count)
