"""Phalanx's battles from Python: offline worlds, and live play on a daemon.

docs/python.md is the manual.
"""

from ._library import library_path, version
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
from .orders import Formation, Order, OrderKind, Stance, Task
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
    "AgentBatch",
    "AgentStyle",
    "Area",
    "Array",
    "Client",
    "ClosedError",
    "DaemonError",
    "EffectBatch",
    "EffectStyle",
    "EventKind",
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
    "Order",
    "OrderError",
    "OrderKind",
    "Outcome",
    "Peer",
    "PhalanxError",
    "PopupStyle",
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
    "version",
]
