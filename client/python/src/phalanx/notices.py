"""What clients and offline worlds both tell: notices, and the result."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from . import _structs
from ._library import Handle, decode
from ._records import name_of, record
from .hashes import Hashes, hashes_of
from .orders import OrderKind

# Each is in the order of its numbers in phalanx.h, with "unknown" for a newer library's.
NoticeKind = Literal[
    "none",
    "order_sealed",
    "order_refused",
    "pause_granted",
    "pause_refused",
    "desync",
    "resynced",
    "seat_vacated",
    "message",
    "order_failed",
    "disconnected",
    "reconnected",
    "order_lost",
    "unknown",
]
SeatState = Literal[
    "empty", "loading", "unready", "ready", "away", "holding", "bot", "forfeited", "unknown"
]
Outcome = Literal[
    "undecided", "won", "lost", "drew", "surrendered", "forfeited", "abandoned", "unknown"
]


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    team: int | None
    sequence: int
    tick: int
    reason: str
    detail: str
    order_kind: OrderKind | None = None
    has_sequence: bool = False
    place_cm: tuple[float, float] | None = None


@dataclass(frozen=True)
class Seat:
    name: str
    alliance_name: str
    player: str
    state: SeatState
    is_required: bool
    pauses_left: int
    grace_left_ms: int
    outcome: Outcome
    units_alive: int
    orders: int
    pauses: int
    disconnects: int


@dataclass(frozen=True)
class Result:
    tick: int
    hashes: Hashes
    cause: str
    winner: str | None
    detail: str
    seats: list[Seat]
    ending: str | None = None


def _notice_of(struct: Any) -> Notice:
    kind = name_of(struct.kind, NoticeKind)
    order_kinds = dict(enumerate(get_args(OrderKind))) if kind == "order_failed" else {}
    return record(
        Notice,
        struct,
        kind=kind,
        team=None if struct.team < 0 else struct.team,
        order_kind=order_kinds.get(struct.order_kind),
        place_cm=(struct.x_cm, struct.y_cm) if struct.has_place else None,
    )


def take_notices(source: Handle, function: str) -> list[Notice]:
    taken = []
    while (struct := source.get(function, _structs.notice)).kind:
        taken.append(_notice_of(struct))
    return taken


def result_of(struct: Any, seats: list[Seat]) -> Result:
    return record(
        Result,
        struct,
        hashes=hashes_of(struct.state_hash, struct.grid_hash),
        winner=decode(struct.winner) or None,
        seats=seats,
        ending=decode(struct.ending) or None,
    )
