"""Phalanx's battles from Python: offline worlds, and live play on a daemon.

docs/python.md is the manual, and docs/learning.md is that of training an AI.
"""

from ._library import library_path, version
from .batch import Action, Batch
from .clients import (
    Client,
    Notice,
    NoticeKind,
    Outcome,
    Peer,
    Result,
    Seat,
    SeatState,
    State,
    Status,
    ThinClient,
)
from .errors import (
    ClosedError,
    DaemonError,
    InputError,
    NotFoundError,
    OrderError,
    PhalanxError,
    ScenarioError,
    SnapshotError,
    StateError,
    TransportError,
)
from .frames import AgentBatch, Array, EffectBatch, Frame, HudEventKind, Subscription, Transforms
from .hashes import Hashes
from .landscape import Fog, Ground, Map, ShapeStyle
from .learning import parallel_env
from .observations import Feature, Observation
from .order_arrays import OrderCode
from .orders import Formation, Order, OrderKind, Stance, Task
from .recordings import RecordedOrder, Recording
from .styles import (
    AgentStyle,
    Area,
    EffectStyle,
    Footprint,
    PopupStyle,
    Setup,
    TeamStyle,
    TerrainPatch,
)
from .units import SUBCM_PER_CM, EventKind, Units
from .world import Team, UnitType, World

__all__ = [
    "SUBCM_PER_CM",
    "Action",
    "AgentBatch",
    "AgentStyle",
    "Area",
    "Array",
    "Batch",
    "Client",
    "ClosedError",
    "DaemonError",
    "EffectBatch",
    "EffectStyle",
    "EventKind",
    "Feature",
    "Fog",
    "Footprint",
    "Formation",
    "Frame",
    "Ground",
    "Hashes",
    "HudEventKind",
    "InputError",
    "Map",
    "NotFoundError",
    "Notice",
    "NoticeKind",
    "Observation",
    "Order",
    "OrderCode",
    "OrderError",
    "OrderKind",
    "Outcome",
    "Peer",
    "PhalanxError",
    "PopupStyle",
    "RecordedOrder",
    "Recording",
    "Result",
    "ScenarioError",
    "Seat",
    "SeatState",
    "Setup",
    "ShapeStyle",
    "SnapshotError",
    "State",
    "StateError",
    "Status",
    "Stance",
    "Subscription",
    "Task",
    "Team",
    "TeamStyle",
    "TerrainPatch",
    "ThinClient",
    "Transforms",
    "TransportError",
    "UnitType",
    "Units",
    "World",
    "library_path",
    "parallel_env",
    "version",
]
