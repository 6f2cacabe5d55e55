"""Phalanx's battles from Python: offline worlds, and live play on a daemon.

docs/python.md is the manual, and docs/learning.md is that of training an AI.
"""

from ._library import library_path, version
from .batch import Action, Batch
from .catalogue import (
    AbilityInfo,
    Allowance,
    AuraInfo,
    Catalogue,
    FieldInfo,
    NamedArea,
    PlaceableInfo,
    ResourceInfo,
    StatusInfo,
    TypeInfo,
    UpgradeInfo,
    WeaponInfo,
)
from .clients import Client, Peer, State, Status, ThinClient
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
from .game import Game, GameEventKind, Objective
from .hashes import Hashes
from .landscape import Fog, Ground, Map, ShapeStyle
from .learning import parallel_env
from .notices import Notice, NoticeKind, Outcome, Result, Seat, SeatState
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
    "AbilityInfo",
    "Action",
    "AgentBatch",
    "AgentStyle",
    "Allowance",
    "Area",
    "Array",
    "AuraInfo",
    "Batch",
    "Catalogue",
    "Client",
    "ClosedError",
    "DaemonError",
    "EffectBatch",
    "EffectStyle",
    "EventKind",
    "Feature",
    "FieldInfo",
    "Fog",
    "Footprint",
    "Formation",
    "Frame",
    "Game",
    "GameEventKind",
    "Ground",
    "Hashes",
    "HudEventKind",
    "InputError",
    "Map",
    "NamedArea",
    "NotFoundError",
    "Notice",
    "NoticeKind",
    "Objective",
    "Observation",
    "Order",
    "OrderCode",
    "OrderError",
    "OrderKind",
    "Outcome",
    "Peer",
    "PhalanxError",
    "PlaceableInfo",
    "PopupStyle",
    "RecordedOrder",
    "Recording",
    "ResourceInfo",
    "Result",
    "ScenarioError",
    "Seat",
    "SeatState",
    "Setup",
    "ShapeStyle",
    "SnapshotError",
    "Stance",
    "State",
    "StateError",
    "Status",
    "StatusInfo",
    "Subscription",
    "Task",
    "Team",
    "TeamStyle",
    "TerrainPatch",
    "ThinClient",
    "Transforms",
    "TransportError",
    "TypeInfo",
    "UnitType",
    "Units",
    "UpgradeInfo",
    "WeaponInfo",
    "World",
    "library_path",
    "parallel_env",
    "version",
]
