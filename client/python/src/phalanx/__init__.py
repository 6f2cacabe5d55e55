"""Phalanx's battles from Python: offline worlds, and live play on a daemon.

docs/python.md is the manual.
"""

from ._library import library_path, version
from .clients import Client, Notice, Peer, Result, Seat, Status, ThinClient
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
from .frames import AgentBatch, Array, EffectBatch, Frame, Subscription, Transforms
from .hashes import Hashes
from .orders import Formation, Order, OrderKind, Task
from .styles import Setup
from .units import SUBCM_PER_CM, EventKind, Units
from .world import Team, UnitType, World

__all__ = [
    "SUBCM_PER_CM",
    "AgentBatch",
    "Array",
    "Client",
    "ClosedError",
    "DaemonError",
    "EffectBatch",
    "EventKind",
    "Formation",
    "Frame",
    "Hashes",
    "InputError",
    "NotFoundError",
    "Notice",
    "Order",
    "OrderError",
    "OrderKind",
    "Peer",
    "PhalanxError",
    "Result",
    "ScenarioError",
    "Seat",
    "Setup",
    "SnapshotError",
    "StateError",
    "Status",
    "Subscription",
    "Task",
    "Team",
    "ThinClient",
    "Transforms",
    "TransportError",
    "UnitType",
    "Units",
    "World",
    "library_path",
    "version",
]
